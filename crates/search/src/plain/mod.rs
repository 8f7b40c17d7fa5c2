//! The space that is made from the rules alone: a state is a list of cases, and outcomes are worked out on demand.
//! It serves any puzzle whose questions are listed, and takes only the shortcuts that its [`Laws`] allow.
//!
//! Where the path never matters and nothing moves, three of those hold: a question is asked at most once on a
//! path, one that fails to split a state fails for its parts too, and symmetries of the cases are symmetries of the
//! state. Otherwise a state is known by its cases and its history.

mod cures;
mod flow;
mod graph;
mod recurring;

use std::sync::{Arc, OnceLock};

use itertools::Either;
use oddball_base::diagnostic::{Diagnostic, broken_law};
use oddball_rules::{
    Amount, Case, Ending, Forks, Laws, Model, Partition, Question, Situation, Step, is_finished, is_skipped,
    sums_fit,
};
use smallvec::SmallVec;

use self::cures::Cures;
use self::recurring::Solved;
use crate::bounds::Shape;
use crate::rule::entropy;
use crate::{Candidate, Candidates, Limits, Meter, NEVER, Probe, Space, Split, Total};

/// Drops, from the numbers of some questions, those that a symmetry of the cases turns into an earlier one.
pub type Symmetry<'p> = Box<dyn Fn(&[Case], &mut Vec<u32>) + Send + Sync + 'p>;

pub struct Plain<'p> {
    puzzle: &'p dyn Model,
    /// Each with the least that it costs.
    questions: Vec<(Question, Amount)>,
    symmetry: Option<Symmetry<'p>>,
    laws: Laws,
    paths_matter: bool,
    hit: Option<u32>,
    all: Arc<Live>,
    /// Where a hit can end several answers, what stands in for counting them.
    cures: Option<Cures>,
    /// Where states can recur, all are solved at the start.
    solved: Option<Solved>,
    /// The first outcome that could not be worked out.
    failure: OnceLock<Diagnostic>,
}

/// The questions that may still split a state.
struct Live {
    /// The cheapest first.
    questions: Vec<u32>,
    /// The most parts, besides the hit, that any of them makes.
    branching: u32,
    /// The most cases that any of them hits.
    hits: usize,
}

pub struct State {
    /// Sorted by class, and then by number.
    cases: Vec<Case>,
    /// Kept only where it matters.
    path: Vec<Step>,
    live: Arc<Live>,
    /// A question of `live` that has just been asked.
    asked: Option<u32>,
}

impl State {
    fn at(&self) -> Situation<'_> {
        Situation { cases: &self.cases, path: &self.path }
    }
}

impl<'p> Plain<'p> {
    pub fn new(
        puzzle: &'p dyn Model,
        symmetry: Option<Symmetry<'p>>,
        meter: &Meter,
    ) -> Result<Self, Diagnostic> {
        Self::without(puzzle, symmetry, &[], meter)
    }

    pub fn without(
        puzzle: &'p dyn Model,
        symmetry: Option<Symmetry<'p>>,
        skipped: &[Question],
        meter: &Meter,
    ) -> Result<Self, Diagnostic> {
        let mut listed = puzzle.list_questions(meter)?;
        listed.retain(|question| !is_skipped(puzzle, skipped, question));
        let (start, laws) =
            (Situation { cases: &Vec::from_iter(0..puzzle.cases()), path: &[] }, puzzle.laws());
        let paths_matter =
            puzzle.history(start).is_some() || puzzle.forks() != Forks::Never || !laws.are_timeless();
        if puzzle.moves() && (laws.countable || puzzle.forks() == Forks::ByChance) {
            return Err(broken_law("a case that moves is counted, or has odds"));
        }
        let all_costs =
            listed.iter().fold(0, |sum: Amount, question| sum.saturating_add(puzzle.cost(&[], question)));
        let least = |question: &Question| {
            if paths_matter { puzzle.least_cost(question) } else { puzzle.cost(&[], question) }
        };
        let questions: Vec<_> = listed.iter().map(|question| (question.clone(), least(question))).collect();
        if !sums_fit(puzzle.weight(start), all_costs) {
            let what = "the weights and costs are too large to add up exactly";
            return Err(Diagnostic::too_large(what, "round them to a dozen digits"));
        }
        let mut by_cost: Vec<u32> = (0..questions.len() as u32).collect();
        by_cost.sort_unstable_by_key(|&index| (questions[index as usize].1, index));
        let all = Arc::new(Live { questions: by_cost, branching: puzzle.branching(), hits: usize::MAX });
        let symmetry = symmetry.filter(|_| !paths_matter);
        let (hit, failure) = (puzzle.hit(), OnceLock::new());
        let has_cures = hit.is_some() && !laws.countable && !puzzle.moves();
        let cures = has_cures.then(|| Cures::new(puzzle, &questions, meter)).transpose()?;
        let mut plain =
            Self { puzzle, questions, symmetry, laws, paths_matter, hit, all, cures, solved: None, failure };
        plain.solved = puzzle.moves().then(|| Solved::new(&plain, meter)).transpose()?;
        Ok(plain)
    }

    fn cost(&self, state: &State, index: u32) -> Amount {
        let (question, cost) = &self.questions[index as usize];
        if self.paths_matter { self.puzzle.cost(&state.path, question) } else { *cost }
    }

    /// Says whether the outcomes could be worked out.
    fn split_by(&self, state: &State, question: &Question, partition: &mut Partition) -> bool {
        partition.split(self.puzzle, state.at(), question).map_err(|error| self.failure.set(error)).is_ok()
    }

    /// Splits a state by a question, and shows `look` each part.
    fn parts(&self, state: &State, index: u32, partition: &mut Partition, look: impl FnMut(u32, Situation)) {
        let question = &self.questions[index as usize].0;
        self.split_by(state, question, partition);
        partition.for_each(state.at(), question, self.paths_matter, look);
    }

    /// No path pays less than if it asked the cheapest questions in order.
    fn counted(&self, at: Situation, live: &Live, asked: Option<u32>, limits: Limits) -> Total {
        let unasked = live.questions.iter().filter(|&&index| Some(index) != asked);
        let unasked = unasked.map(|&index| self.questions[index as usize].1);
        if let Some(cures) = &self.cures {
            return cures.bound(self.puzzle, at, live, unasked, limits);
        }
        let costs = if self.paths_matter {
            // A cost of the user's own may fall to nothing.
            Either::Left(std::iter::repeat_n(Amount::from(self.puzzle.cost_unit().is_none()), 1 << 16))
        } else {
            Either::Right(unasked)
        };
        let shape = Shape { branching: live.branching, hits: self.hit.is_some() };
        let weights = &mut SmallVec::new();
        if self.laws.countable {
            self.puzzle.weights_by_answer(at, weights);
        }
        shape.least(weights, costs, limits)
    }

    /// Shows `visit` each legal question that is worth trying, with its parts. Returns the live questions.
    fn survey(&self, state: &State, meter: &Meter, mut visit: impl FnMut(u32, &Partition)) -> Arc<Live> {
        let mut useful = state.live.questions.clone();
        if let Some(symmetry) = &self.symmetry {
            symmetry(&state.cases, &mut useful);
        }
        let (mut branching, mut hits, mut partition) = (0, 0, Partition::default());
        useful.retain(|&index| {
            let question = &self.questions[index as usize].0;
            let is_telling = (!self.paths_matter || self.puzzle.objection(state.at(), question).is_none())
                && !self.tick(state, meter)
                && self.split_by(state, question, &mut partition)
                && partition.is_telling(self.puzzle, state.at(), question);
            if is_telling {
                branching =
                    branching.max(partition.parts().len() as u32 - u32::from(partition.has(self.hit)));
                hits = partition
                    .parts()
                    .filter(|part| Some(part.0) == self.hit)
                    .fold(hits, |most, part| most.max(part.1.len()));
                visit(index, &partition);
            }
            is_telling
        });
        match &self.symmetry {
            _ if self.paths_matter => self.all.clone(),
            Some(_) => Arc::new(Live { questions: state.live.questions.clone(), branching, hits }),
            None => Arc::new(Live { questions: useful, branching, hits }),
        }
    }

    /// Books one pass over the cases, and says whether the meter has run out.
    fn tick(&self, state: &State, meter: &Meter) -> bool {
        meter.tick(30 * state.cases.len() as u64).is_err()
    }

    /// The value of cases that share their answer: nothing, or in a game, that of the guess which hits them.
    fn finish(&self, at: Situation, limits: Limits) -> Total {
        let Some(Ending::Guess(guess)) =
            self.hit.filter(|_| self.laws.countable).map(|_| self.puzzle.ending(at.cases[0]))
        else {
            return 0;
        };
        let cost = self.puzzle.cost(at.path, &guess);
        let is_allowed = limits.allows(cost) && self.puzzle.objection(at, &guess).is_none();
        if is_allowed { cost * self.puzzle.weight(at) } else { NEVER }
    }
}

impl Space for Plain<'_> {
    type State = State;
    type Move = u32;
    /// The cases, and then any history.
    type Key = (Box<[u32]>, u32);

    fn state(&self, at: Situation) -> State {
        let mut cases = at.cases.to_vec();
        cases.sort_unstable_by_key(|&case| (self.puzzle.class(case), case));
        let path = if self.paths_matter { at.path.to_vec() } else { Vec::new() };
        State { cases, path, live: self.all.clone(), asked: None }
    }

    fn question(&self, _: Situation, &index: &u32) -> Question {
        self.questions[index as usize].0.clone()
    }

    fn size(&self, state: &State) -> usize {
        state.cases.len()
    }

    fn key(&self, state: &State) -> Option<(Self::Key, usize)> {
        let history = self.puzzle.history(state.at()).unwrap_or_default();
        let numbers: Box<[u32]> = [&state.cases[..], &history].concat().into();
        let bytes = 16 + size_of_val(&*numbers);
        Some(((numbers, history.len() as u32), bytes))
    }

    fn bound(&self, state: &State, limits: Limits) -> Total {
        self.counted(state.at(), &state.live, state.asked, limits)
    }

    fn probe(&self, state: &State, limits: Limits, _: Total) -> Probe<u32> {
        self.solved.as_ref().map_or(Probe::AtLeast(0), |solved| solved.probe(self, state, limits))
    }

    fn failure(&self) -> Option<&Diagnostic> {
        self.failure.get()
    }

    fn candidates<'a>(
        &'a self,
        state: &State,
        limits: Limits,
        _: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self> {
        let mut useful = Vec::new();
        let live = self.survey(state, meter, |index, _| useful.push((index, self.cost(state, index))));
        let (weight, mut partition, mut ranked) =
            (self.puzzle.weight(state.at()), Partition::default(), Vec::new());
        useful.retain(|&(_, cost)| limits.allows(cost));
        for (index, cost) in useful.into_iter().take_while(|_| !self.tick(state, meter)) {
            let (mut bound, mut squares) = (weight * cost, 0);
            self.parts(state, index, &mut partition, |outcome, part| {
                if Some(outcome) != self.hit {
                    bound += self.counted(part, &live, Some(index), limits.after(cost));
                    squares += (part.cases.len() as u64).pow(2);
                }
            });
            ranked.push((bound.min(NEVER), squares, index));
        }
        ranked.sort_unstable();
        let prepared = State { cases: state.cases.clone(), path: state.path.clone(), live, asked: None };
        let moves =
            ranked.into_iter().map(|(bound, _, chosen)| Candidate { chosen, bound, bound_of_rest: bound });
        Candidates { prepared: Some(prepared), ..Candidates::of(moves) }
    }

    fn split(&self, state: &State, &index: &u32, limits: Limits) -> Split<State> {
        let cost = self.cost(state, index);
        let (mut paid, mut parts) = (self.puzzle.weight(state.at()) * cost, Vec::new());
        self.parts(state, index, &mut Partition::default(), |outcome, part| match () {
            () if Some(outcome) == self.hit => {}
            () if is_finished(self.puzzle, part) => paid += self.finish(part, limits.after(cost)),
            () => {
                let (cases, path) = (part.cases.to_vec(), part.path.to_vec());
                parts.push((outcome, State { cases, path, live: state.live.clone(), asked: Some(index) }));
            }
        });
        parts.sort_unstable_by_key(|(outcome, part)| (std::cmp::Reverse(part.cases.len()), *outcome));
        Split { cost, paid, parts }
    }

    /// The most information for the cost, which needs no bounds and so suits large tables.
    fn greedy(&self, state: &State, limits: Limits, meter: &Meter) -> Option<u32> {
        if let Some(solved) = &self.solved {
            return solved.greedy(self, state, limits);
        }
        // Questions that need not tell could go on for ever.
        if !self.laws.must_tell && limits.steps == 0 {
            return None;
        }
        let (mut best, mut weights) = (None, Vec::new());
        self.survey(state, meter, |index, partition| {
            weights.clear();
            let (question, mut cured) = (&self.questions[index as usize].0, 0);
            partition.for_each(state.at(), question, self.paths_matter, |outcome, part| {
                weights.push(self.puzzle.weight(part));
                cured += if Some(outcome) == self.hit && self.cures.is_some() {
                    weights[weights.len() - 1]
                } else {
                    0
                };
            });
            // Those whom it cures would have had to pay for some cure anyway.
            let wasted = 1.0 - cured as f64 / weights.iter().sum::<Amount>().max(1) as f64;
            // Rows of weight 0 go by their number, so that they still get a sensible tree.
            let information = match weights.iter().filter(|&&weight| weight > 0).count() {
                0 | 1 => 1e-9 * entropy(partition.parts().map(|(_, cases)| cases.len() as Amount)),
                _ => entropy(weights.iter().copied()),
            };
            let score = information / (self.cost(state, index) as f64 * wasted).max(1e-9)
                + if partition.has(self.hit) { 1e-6 } else { 0.0 };
            best = best.filter(|&(_, best)| best >= score).or(Some((index, score)));
        });
        best.map(|(index, _)| index)
    }
}
