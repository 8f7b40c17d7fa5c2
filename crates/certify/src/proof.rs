//! The bounds that are established, and the rules by which a further one follows.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::meter::Meter;
use oddball_rules::{Amount, Case, Question};
use rustc_hash::FxHashMap;

use crate::{Game, Key, NEVER, Split, State, Survey, orbits};

/// A lower bound for the value of a state.
pub struct Lemma {
    pub state: State,
    pub at_least: Amount,
    pub rule: Rule,
}

pub enum Rule {
    Counting,
    /// A strategy for these cases would serve for those of an earlier lemma.
    Subset(usize),
    /// Every question comes to so much. With symmetries, one of each orbit is enough.
    Questions(Vec<Vec<Case>>),
    /// Every question can lead to a state that has no strategy, by any lemma, even this one or a later one. Of all such
    /// states none can have a strategy, as the shortest would need a shorter.
    Closed,
}

/// Why a lemma does not follow.
pub enum Flaw {
    /// The rule gives only so much, and if it is for a question, this one.
    Weak(Amount, Option<Question>),
    Misused(&'static str),
}

pub struct Proof<'r> {
    pub game: Game<'r>,
    pub lemmas: Vec<Lemma>,
    /// The strongest lemma of each state.
    known: FxHashMap<Key, usize>,
}

impl<'r> Proof<'r> {
    pub fn new(game: Game<'r>) -> Self {
        Self { game, lemmas: Vec::new(), known: FxHashMap::default() }
    }

    /// Takes the lemma on trust.
    pub fn add(&mut self, lemma: Lemma) {
        if self.known(&lemma.state).0 < lemma.at_least {
            self.known.insert(self.game.key(&lemma.state), self.lemmas.len());
        }
        self.lemmas.push(lemma);
    }

    /// The best bound that a lemma gives a state, and which does.
    pub fn known(&self, state: &State) -> (Amount, Option<usize>) {
        let lemma = self.known.get(&self.game.key(state)).copied();
        (lemma.map_or(0, |lemma| self.lemmas[lemma].at_least), lemma)
    }

    /// What a question comes to at least. Each part has the better of its lemma and what counting gives.
    pub fn value(&self, state: &State, survey: &Survey, split: &Split) -> Amount {
        let bound = |part: State| self.known(&part).0.max(survey.counter.bound(&self.game, &part));
        self.game.value(state, split.cost, self.game.parts(state, split).map(bound))
    }

    /// Whether a strategy for `state` is sure to serve for `part`.
    pub fn contains(&self, state: &State, part: &State) -> bool {
        part.cases.iter().all(|case| state.cases.binary_search(case).is_ok())
            && self.game.key(&State { cases: part.cases.clone(), path: state.path.clone(), ..*state })
                == self.game.key(part)
            && !self.game.rules.shares_answers()
    }

    /// What is wrong with a lemma, given those that there are.
    pub(crate) fn flaw(
        &self,
        Lemma { state, at_least, rule }: &Lemma,
        meter: &Meter,
    ) -> Result<Option<Flaw>, Diagnostic> {
        let (bound, question) = match rule {
            _ if self.game.is_over(state) => (0, None),
            Rule::Counting => (self.game.survey(state, meter)?.counter.bound(&self.game, state), None),
            &Rule::Subset(part) if self.contains(state, &self.lemmas[part].state) => {
                (self.lemmas[part].at_least, None)
            }
            Rule::Subset(_) => {
                return Ok(Some(Flaw::Misused(
                    "that line is not about some of these cases in the same state",
                )));
            }
            Rule::Closed if *at_least != NEVER => {
                return Ok(Some(Flaw::Misused("`closed` shows only `null`")));
            }
            Rule::Questions(_) | Rule::Closed => {
                let symmetries = if let Rule::Questions(symmetries) = rule { &symmetries[..] } else { &[] };
                let survey = self.game.survey(state, meter)?;
                let orbits = match orbits(&self.game, state, &survey, symmetries) {
                    Ok(orbits) => orbits,
                    Err(why) => return Ok(Some(Flaw::Misused(why))),
                };
                let mut values = vec![0; orbits.len()];
                for (split, &orbit) in survey.splits.iter().zip(&orbits) {
                    values[orbit] = self.value(state, &survey, split).max(values[orbit]);
                }
                let best = orbits.into_iter().min_by_key(|&orbit| values[orbit]);
                best.map_or((NEVER, None), |best| (values[best], Some(survey.splits[best].question.clone())))
            }
        };
        Ok((bound < *at_least).then_some(Flaw::Weak(bound, question)))
    }
}
