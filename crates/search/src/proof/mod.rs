//! Finds the lemmas of a certificate. The main search forgets its reasons, and has bounds of a kind's own, so this is
//! a second one: it knows the value to reach, and argues only by the rules that the checker has.

mod closed;
mod mean;
mod worst;
mod write;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_certify::format::MOST_CASES;
use oddball_certify::{Game, Key, Lemma, Measure, NEVER, Proof, Rule, State, Survey, orbits};
use oddball_rules::{Amount, Case, Question};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Meter, Searchable, Searcher};

/// The questions that still differ, where a survey of more cases has shown which.
type Live<'a> = Option<&'a [Question]>;

pub struct Prover<'p> {
    puzzle: &'p dyn Searchable,
    pub proof: Proof<'p>,
    /// For each lemma, those that it rests on.
    grounds: Vec<Vec<usize>>,
    /// For some states, a figure that their value is below.
    ceilings: FxHashMap<Key, Amount>,
    /// The lemmas that last defeated a question. They often defeat the next.
    killers: Vec<usize>,
    /// Permutations of all the cases, some of which may be symmetries of a state.
    permutations: Option<Vec<Vec<Case>>>,
    /// Where what is hidden moves: what knows the states that cannot be won, and the attempts that are under way.
    searcher: Option<Box<dyn Searcher + 'p>>,
    under_way: FxHashSet<(Key, Amount)>,
    /// The room that all this takes, in numbers.
    size: usize,
    meter: &'p Meter<'p>,
}

impl<'p> Prover<'p> {
    pub fn new(puzzle: &'p dyn Searchable, measure: Measure, meter: &'p Meter<'p>) -> Self {
        let (grounds, ceilings, killers, permutations) = Default::default();
        Self {
            puzzle,
            proof: Proof::new(Game::new(puzzle, measure)),
            grounds,
            ceilings,
            killers,
            permutations,
            searcher: None,
            under_way: FxHashSet::default(),
            size: 0,
            meter,
        }
    }

    /// Whether the value of the state is at least `target`. If so, a lemma now says that.
    pub fn prove(&mut self, state: &State, target: Amount) -> Result<bool, Diagnostic> {
        Ok(self.raise(state, target, None)? >= target)
    }

    /// A bound that a lemma gives the state. It falls short of `target` only if the value does, and a mean is then exact.
    fn raise(&mut self, state: &State, target: Amount, live: Live) -> Result<Amount, Diagnostic> {
        let (game, known) = (&self.proof.game, self.proof.known(state).0);
        let key = game.key(state);
        if known >= target
            || game.is_over(state)
            || self.ceilings.get(&key).is_some_and(|&ceiling| ceiling <= target)
        {
            return Ok(known);
        }
        self.size += 60 + 3 * state.cases.len() + 6 * state.path.len();
        if self.size > 2 * MOST_CASES {
            return Err(Diagnostic::too_large(
                "the argument takes more than 2 GB to find",
                "make the puzzle smaller",
            ));
        }
        if self.puzzle.moves()
            && let Some(bound) = self.without_circling(state, target)?
        {
            return Ok(bound);
        }
        let game = &self.proof.game;
        let survey = match live {
            Some(questions) => game.survey_of(state, questions, self.meter)?,
            None => game.survey(state, self.meter)?,
        };
        let (counted, measure) = (survey.counter.bound(game, state), game.measure);
        if counted > known {
            self.establish(state, counted, Rule::Counting, Vec::new());
        }
        if counted < target {
            // A path can be as long as the puzzle has cases, so the stack grows on the heap.
            stacker::maybe_grow(64 << 10, 1 << 20, || match measure {
                Measure::Worst => self.defeat_all(state, &survey, target),
                Measure::Mean => self.sum_all(state, &survey, target),
            })?;
        }
        if self.puzzle.moves() {
            self.under_way.remove(&(key.clone(), target));
        }
        let bound = self.proof.known(state).0;
        if bound < target {
            self.ceilings.insert(key, if measure == Measure::Mean { bound + 1 } else { target });
        }
        Ok(bound)
    }

    fn establish(&mut self, state: &State, at_least: Amount, rule: Rule, mut grounds: Vec<usize>) {
        grounds.sort_unstable();
        grounds.dedup();
        self.size += 2 * grounds.len();
        self.grounds.push(grounds);
        self.proof.add(Lemma { state: state.clone(), at_least, rule });
    }

    /// If some of the cases cannot be finished by themselves, no other question need be tried.
    fn is_hopeless(&mut self, state: &State, part: &State, live: Live) -> Result<bool, Diagnostic> {
        let few = State { cases: part.cases.clone(), ..state.clone() };
        let may_be = state.within.is_none()
            && !self.puzzle.moves()
            && few.cases.len() < state.cases.len()
            && self.proof.contains(state, &few);
        if !may_be || self.raise(&few, NEVER, live)? < NEVER {
            return Ok(false);
        }
        let lemma = self.proof.known(&few).1;
        lemma.into_iter().for_each(|lemma| self.establish(state, NEVER, Rule::Subset(lemma), vec![lemma]));
        Ok(true)
    }

    /// Some symmetries of the state, and the first split of each orbit under them.
    fn unlike(&mut self, state: &State, survey: &Survey) -> (Vec<Vec<Case>>, Vec<usize>) {
        /// With fewer cases, looking takes longer than it saves.
        const LEAST: usize = 6;
        let all = || (Vec::new(), (0..survey.splits.len()).collect());
        if !survey.is_whole || state.cases.len() < LEAST {
            return all();
        }
        let permutations = self.permutations.get_or_insert_with(|| {
            let exchanges = self.puzzle.exchanges(self.meter);
            // Two together may keep what each alone does not, such as two pegs with their colours.
            let pairs = exchanges
                .iter()
                .take(12)
                .array_combinations()
                .map(|[a, b]| a.iter().map(|&case| b[case as usize]).collect());
            exchanges.iter().cloned().chain(pairs).collect()
        });
        let images = |permutation: &Vec<Case>| {
            let inside = |&case: &Case| {
                Some(permutation[case as usize]).filter(|image| state.cases.binary_search(image).is_ok())
            };
            state.cases.iter().map(inside).collect::<Option<Vec<_>>>().filter(|images| *images != state.cases)
        };
        let symmetries = permutations.iter().filter_map(images).unique().take(12).collect_vec();
        match orbits(&self.proof.game, state, survey, &symmetries) {
            Ok(orbits) if !orbits.iter().all_unique() => (symmetries, orbits.into_iter().unique().collect()),
            _ => all(),
        }
    }
}

/// The questions of a survey, if they serve for any of its parts.
fn live(survey: &Survey) -> Option<Vec<Question>> {
    survey.is_whole.then(|| survey.splits.iter().map(|split| split.question.clone()).collect())
}
