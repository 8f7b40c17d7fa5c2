//! The states of play, and what the questions do to them.

use std::borrow::Cow;
use std::cell::OnceCell;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::meter::Meter;
use oddball_rules::{Amount, Case, Ending, Forks, Outcome, Question, Rules, Situation, Step};
use rustc_hash::FxHashSet;

use crate::{Counter, Measure};

/// In one state: half a gigabyte.
const MOST_OUTCOMES: usize = 1 << 26;

#[derive(Clone)]
pub struct State {
    /// Those still possible, rising.
    pub cases: Vec<Case>,
    /// A way here. It tells which lies and lives are left and what is paid; if that is nothing, it is empty.
    pub path: Vec<Step>,
    /// The most steps that may still be taken.
    pub within: Option<u32>,
}

/// States with equal keys have the same value.
pub type Key = (Vec<Case>, Option<Vec<u32>>, Option<u32>);

impl State {
    pub fn at(&self) -> Situation<'_> {
        Situation { cases: &self.cases, path: &self.path }
    }
}

/// What one question does.
pub struct Split {
    pub question: Question,
    pub cost: Amount,
    /// The cases that can show each outcome, but for the hit. If they move, they are as they are after it.
    pub parts: Vec<(Outcome, Vec<Case>)>,
}

impl Split {
    /// Its cost and its parts, whatever their outcomes, with each case turned into its `image`.
    pub fn pattern(&self, image: impl Fn(Case) -> Case) -> (Amount, Vec<Vec<Case>>) {
        let parts = self
            .parts
            .iter()
            .map(|(_, cases)| cases.iter().map(|&case| image(case)).sorted_unstable().collect());
        (self.cost, parts.sorted_unstable().collect())
    }
}

/// All the questions, tried in one state.
pub struct Survey {
    /// Those that a best strategy may ask. One that can leave the state as it was is not among them.
    pub splits: Vec<Split>,
    /// It holds for this state, and for all that follow it.
    pub counter: Counter,
    /// Whether the splits are all that there are, each once, and would be the same after any path.
    pub is_whole: bool,
}

pub struct Game<'r> {
    pub rules: &'r dyn Rules,
    pub measure: Measure,
    /// Whether each case has one outcome for each question, and neither it nor the path changes anything.
    is_timeless: bool,
    questions: OnceCell<Vec<Question>>,
}

impl<'r> Game<'r> {
    pub fn new(rules: &'r dyn Rules, measure: Measure) -> Self {
        let start = Situation { cases: &Vec::from_iter(0..rules.cases()), path: &[] };
        let is_timeless = rules.history(start).is_none() && rules.forks() == Forks::Never && !rules.moves();
        Self { rules, measure, is_timeless, questions: OnceCell::new() }
    }

    pub fn start(&self, limit: Option<u32>) -> State {
        State { cases: (0..self.rules.cases()).collect(), path: Vec::new(), within: limit }
    }

    pub fn key(&self, state: &State) -> Key {
        (state.cases.clone(), self.rules.history(state.at()), state.within)
    }

    /// Whether an answer can be named.
    pub fn is_over(&self, state: &State) -> bool {
        self.rules.settled(state.at()) && matches!(self.rules.ending_of(&state.cases), Ending::Name(_))
    }

    /// The state that each part of a split is.
    pub fn parts<'a>(&'a self, state: &'a State, split: &'a Split) -> impl Iterator<Item = State> + 'a {
        split.parts.iter().map(|(outcome, cases)| {
            let step = (!self.is_timeless).then(|| (split.question.clone(), *outcome));
            let path = state.path.iter().cloned().chain(step).collect();
            State { cases: cases.clone(), path, within: state.within.map(|steps| steps.saturating_sub(1)) }
        })
    }

    /// The states that some cases, which rise, can be in once they have shown the outcome of a step.
    pub fn moved(&self, cases: impl Iterator<Item = Case>, step: &Step) -> Result<Vec<Case>, Diagnostic> {
        if !self.rules.moves() {
            return Ok(cases.collect());
        }
        let mut next = Vec::new();
        cases.into_iter().try_for_each(|case| self.rules.step_on(case, step, &mut next))?;
        Ok(next.into_iter().sorted_unstable().dedup().collect())
    }

    /// What a question of this cost comes to in a state, given the values of its parts.
    pub fn value(&self, state: &State, cost: Amount, parts: impl Iterator<Item = Amount>) -> Amount {
        match self.measure {
            Measure::Worst => parts.max().unwrap_or(0).saturating_add(cost),
            Measure::Mean => parts.fold(cost * self.rules.weight(state.at()), Amount::saturating_add),
        }
    }

    pub fn survey(&self, state: &State, meter: &Meter) -> Result<Survey, Diagnostic> {
        let (questions, is_folded) =
            match self.rules.list_unlike(&state.cases, &self.rules.lies_left(state.at())) {
                Some(unlike) => (Cow::Owned(unlike?), true),
                None => (Cow::Borrowed(self.questions(meter)?), false),
            };
        let survey = self.survey_of(state, &questions, meter)?;
        Ok(Survey { is_whole: survey.is_whole && !is_folded, ..survey })
    }

    fn questions(&self, meter: &Meter) -> Result<&[Question], Diagnostic> {
        if self.questions.get().is_none() {
            let _ = self.questions.set(self.rules.list_questions(meter)?);
        }
        Ok(self.questions.get().map_or(&[], Vec::as_slice))
    }

    /// The same if these are all the questions.
    pub fn survey_of(
        &self,
        state: &State,
        questions: &[Question],
        meter: &Meter,
    ) -> Result<Survey, Diagnostic> {
        let (rules, hit) = (self.rules, self.rules.hit());
        let (mut splits, mut seen, mut patterns, mut outcomes) =
            (Vec::new(), Vec::new(), FxHashSet::default(), 0);
        let mut counter =
            Counter { branching: 1, hits: 0, cheapest: Amount::from(rules.cost_unit().is_none()) };
        let history = rules.history(state.at());
        for question in questions {
            seen.clear();
            rules.observe(state.at(), question, &mut seen)?;
            meter.tick(500 + 50 * seen.len() as u64).map_err(|_| Diagnostic::stopped())?;
            outcomes += seen.len();
            if outcomes > MOST_OUTCOMES {
                return Err(Diagnostic::too_large(
                    "the questions times the cases are more than 2^26",
                    "make the puzzle smaller",
                ));
            }
            seen.sort_unstable();
            let parts = seen.chunk_by(|a, b| a.0 == b.0).filter(|part| Some(part[0].0) != hit);
            let part = |part: &[(Outcome, Case)]| {
                let cases = self.moved(part.iter().map(|shown| shown.1), &(question.clone(), part[0].0))?;
                Ok::<_, Diagnostic>((part[0].0, cases))
            };
            let parts = parts.map(part).try_collect()?;
            let split = Split { question: question.clone(), cost: rules.cost(&state.path, question), parts };
            // A question that is forbidden now may be allowed later, so it counts too.
            let hits = seen.iter().filter(|shown| Some(shown.0) == hit).map(|shown| rules.class(shown.1));
            counter.hits = counter.hits.max(hits.sorted_unstable().dedup().count() as u128);
            counter.branching = counter.branching.max(split.parts.len() as u128);

            let is_same = |part: State| part.cases == state.cases && rules.history(part.at()) == history;
            let is_idle = split.parts.iter().any(|part| part.1.len() == state.cases.len())
                && self.parts(state, &split).any(is_same);
            let is_legal = state.within != Some(0) && rules.objection(state.at(), question).is_none();
            if is_legal && !is_idle && (!self.is_timeless || patterns.insert(split.pattern(|case| case))) {
                splits.push(split);
            }
        }
        if self.is_timeless {
            counter.cheapest = splits.iter().map(|split| split.cost).min().unwrap_or(0);
        }
        Ok(Survey { splits, counter, is_whole: self.is_timeless })
    }
}
