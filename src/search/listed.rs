//! The space that suits any puzzle whose questions can be listed: a state is a list of cases, and outcomes
//! are worked out on demand. It knows priors, costs, shared answers, hits and forbidden questions.

use std::sync::Arc;

use smallvec::SmallVec;

use super::tally::{Part, Tally, entropy};
use super::{Choice, Clock, Menu, NEVER, Room, Space, Split, Value, bounds};
use crate::puzzle::{Amount, Case, Outcome, Puzzle, Situation, partition};

/// Drops, from the numbers of some questions, those that a symmetry of the cases turns into an earlier one.
pub type Symmetry<P> = fn(&P, &[Case], &mut Vec<u32>);

pub struct Listed<'p, P: Puzzle> {
    puzzle: &'p P,
    questions: Vec<P::Question>,
    symmetry: Option<Symmetry<P>>,
    all: Arc<Live>,
}

/// The questions that may still split a state. A question that fails to split it fails for its parts too.
struct Live {
    /// The cheapest first.
    questions: Vec<u32>,
    /// The most parts, besides the hit, that any of them makes.
    branching: u32,
}

pub struct State<P: Puzzle> {
    /// Sorted by class, and then by number.
    cases: Vec<Case>,
    live: Arc<Live>,
    /// A question of `live` that has just been asked.
    asked: Option<u32>,
    /// Kept only where it can make a question illegal.
    path: Vec<(P::Question, Outcome)>,
}

impl<'p, P: Puzzle> Listed<'p, P> {
    pub fn new(puzzle: &'p P, questions: Vec<P::Question>, symmetry: Option<Symmetry<P>>) -> Self {
        debug_assert!(
            puzzle.hit().is_none() || !puzzle.has_priors() && puzzle.cost_unit().is_none(),
            "the bound for hits is unweighted"
        );
        debug_assert!(
            symmetry.is_none() || !puzzle.restricts(),
            "a symmetry of the cases need not keep a question legal"
        );
        let mut by_cost: Vec<u32> = (0..questions.len() as u32).collect();
        by_cost.sort_by_key(|&index| puzzle.cost(&questions[index as usize]));
        Self {
            puzzle,
            questions,
            symmetry,
            all: Arc::new(Live { questions: by_cost, branching: puzzle.branching() }),
        }
    }

    fn cost(&self, index: u32) -> Amount {
        self.puzzle.cost(&self.questions[index as usize])
    }

    fn weight(&self, cases: &[Case]) -> Amount {
        cases.iter().map(|&case| self.puzzle.weight(case)).sum()
    }

    /// Sorts `cases` by outcome into `shown`, and yields the parts.
    fn parts<'s>(
        &self,
        index: u32,
        cases: &[Case],
        shown: &'s mut Vec<(Outcome, Case)>,
    ) -> impl Iterator<Item = &'s [(Outcome, Case)]> + Clone + use<'s, P> {
        shown.clear();
        shown.extend(
            cases.iter().map(|&case| (self.puzzle.outcome(&self.questions[index as usize], case), case)),
        );
        shown.sort_by_key(|&(outcome, _)| outcome);
        shown.chunk_by(|a, b| a.0 == b.0)
    }

    /// No tree is shallower than Huffman's over the answers, and none pays less on a level than if each
    /// path asked the cheapest questions in order. Filling the levels from the top gives the least sum.
    fn bound(
        &self,
        cases: impl ExactSizeIterator<Item = Case>,
        live: &Live,
        asked: Option<u32>,
        room: Room,
    ) -> Value {
        if self.puzzle.hit().is_some() {
            return bounds::hitting(cases.len() as u64, live.branching, room.steps);
        }
        let (mut weights, mut last) = (SmallVec::<[Amount; 32]>::new(), None);
        for case in cases {
            if last.replace(self.puzzle.class(case)) != last {
                weights.push(0);
            }
            *weights.last_mut().unwrap_or(&mut 0) += self.puzzle.weight(case);
        }
        let Some(depth) = bounds::depth(weights.len() as u64, live.branching) else { return NEVER };
        let costs =
            live.questions.iter().filter(|&&index| Some(index) != asked).map(|&index| self.cost(index));
        if depth == 0 {
            return 0;
        }
        if depth > room.steps || costs.clone().take(depth as usize).sum::<Amount>() > room.cost {
            return NEVER;
        }
        let whole: Amount = weights.iter().sum();
        let (mut left, mut total) = (bounds::huffman(&mut weights, live.branching), 0);
        for cost in costs {
            total += cost * left.min(whole);
            left = left.saturating_sub(whole);
            if left == 0 {
                break;
            }
        }
        total
    }

    /// Shows `visit` each legal question that is worth trying, with its parts. Returns the live questions.
    fn survey(&self, state: &State<P>, clock: &Clock, mut visit: impl FnMut(u32, &[Part])) -> Live {
        let is_legal = |&index: &u32| {
            state.path.is_empty()
                || self.puzzle.objection(&state.path, &self.questions[index as usize]).is_none()
        };
        let legal: Vec<u32> = state.live.questions.iter().copied().filter(is_legal).collect();
        let mut useful = legal.clone();
        if let Some(symmetry) = self.symmetry {
            symmetry(self.puzzle, &state.cases, &mut useful);
        }
        let (mut branching, mut tally) = (0, Tally::default());
        useful.retain(|&index| {
            let cases = if self.tick(state, clock) { &[] } else { &state.cases[..] };
            let parts = tally.parts(self.puzzle, &self.questions[index as usize], cases);
            branching =
                branching.max(parts.iter().filter(|part| Some(part.outcome) != self.puzzle.hit()).count());
            (parts.len() > 1).then(|| visit(index, parts)).is_some()
        });
        Live { questions: if self.symmetry.is_some() { legal } else { useful }, branching: branching as u32 }
    }

    /// Books one pass over the cases, and says whether the clock has run out.
    fn tick(&self, state: &State<P>, clock: &Clock) -> bool {
        clock.tick(30 * state.cases.len() as u64).is_err()
    }
}

impl<P: Puzzle> Space for Listed<'_, P> {
    type Puzzle = P;
    type State = State<P>;
    type Move = u32;
    type Key = Box<[Case]>;

    fn state(&self, situation: Situation<P>) -> State<P> {
        let mut cases = situation.cases.to_vec();
        cases.sort_unstable_by_key(|&case| (self.puzzle.class(case), case));
        let path = if self.puzzle.restricts() { situation.path.to_vec() } else { Vec::new() };
        State { cases, live: self.all.clone(), asked: None, path }
    }

    fn question(&self, _: &[Case], &index: &u32) -> P::Question {
        self.questions[index as usize].clone()
    }

    fn size(&self, state: &State<P>) -> usize {
        state.cases.len()
    }

    fn key(&self, state: &State<P>) -> Option<(Box<[Case]>, usize)> {
        (!self.puzzle.restricts()).then(|| (state.cases[..].into(), 16 + size_of_val(&state.cases[..])))
    }

    fn floor(&self, state: &State<P>, room: Room) -> Value {
        self.bound(state.cases.iter().copied(), &state.live, state.asked, room)
    }

    fn menu<'a>(&'a self, state: &State<P>, room: Room, _: Value, clock: &'a Clock) -> Menu<'a, Self> {
        let mut useful = Vec::new();
        let live = self.survey(state, clock, |index, _| useful.push(index));
        let (weight, mut shown, mut ranked) = (self.weight(&state.cases), Vec::new(), Vec::new());
        for index in useful
            .into_iter()
            .filter(|&index| room.allows(self.cost(index)))
            .take_while(|_| !self.tick(state, clock))
        {
            let (mut floor, mut squares) = (weight * self.cost(index), 0);
            for part in self
                .parts(index, &state.cases, &mut shown)
                .filter(|part| Some(part[0].0) != self.puzzle.hit())
            {
                floor += self.bound(
                    part.iter().map(|&(_, case)| case),
                    &live,
                    Some(index),
                    room.after(self.cost(index)),
                );
                squares += part.len() * part.len();
            }
            ranked.push((floor.min(NEVER), squares, index));
        }
        ranked.sort_unstable();
        let prepared =
            State { cases: state.cases.clone(), live: Arc::new(live), asked: None, path: state.path.clone() };
        let choices = ranked.into_iter().map(|(floor, _, chosen)| Choice { chosen, floor, onward: floor });
        Menu { prepared: Some(prepared), ..Menu::of(choices) }
    }

    fn split(&self, state: &State<P>, &index: &u32, room: Room) -> Split<State<P>> {
        let (question, cost) = (&self.questions[index as usize], self.cost(index));
        let (mut paid, mut parts) = (self.weight(&state.cases) * cost, Vec::new());
        for (outcome, cases) in partition(self.puzzle, question, &state.cases) {
            if !self.puzzle.settled(&cases) {
                let step = self.puzzle.restricts().then(|| (question.clone(), outcome));
                let path = state.path.iter().cloned().chain(step).collect();
                parts.push((outcome, State { cases, live: state.live.clone(), asked: Some(index), path }));
            } else if self.puzzle.hit().is_some_and(|hit| hit != outcome) {
                paid += bounds::hitting(1, 1, room.after(cost).steps);
            }
        }
        parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.cases.len()));
        Split { cost, paid, parts }
    }

    /// The most information for the cost, which needs no bounds and so suits large tables.
    fn hunch(&self, state: &State<P>, _: Room, clock: &Clock) -> Option<u32> {
        let mut best = None;
        self.survey(state, clock, |index, parts| {
            let hits = parts.iter().any(|part| Some(part.outcome) == self.puzzle.hit());
            // Rows of weight 0 go by their number, so that they still get a sensible tree.
            let is_weightless = parts.iter().filter(|part| part.weight > 0).count() < 2;
            let information =
                entropy(parts.iter().map(|part| if is_weightless { part.size.into() } else { part.weight }));
            let score = information * if is_weightless { 1e-9 } else { 1.0 } / self.cost(index) as f64
                + if hits { 1e-6 } else { 0.0 };
            best = best.filter(|&(_, best)| best >= score).or(Some((index, score)));
        });
        best.map(|(index, _)| index)
    }
}
