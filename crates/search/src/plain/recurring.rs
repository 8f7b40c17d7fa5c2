//! Where what is hidden moves, play can come back to a state, so a search from the top might never end.
//!
//! Instead every state that play can reach is listed, and they are solved from the ends backward, the cheapest
//! first: Dijkstra's algorithm, as Knuth extended it to moves with several outcomes. A state that is never
//! reached that way cannot be won, however long one plays.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Amount, Partition, Situation, is_finished};
use rustc_hash::FxHashMap;

use super::{Plain, State};
use crate::{Limits, Meter, NEVER, Probe, Space};

/// The most numbers that the states and their moves may take together.
const MOST_NUMBERS: usize = 1 << 25;

pub struct Solved {
    numbers: FxHashMap<(Box<[u32]>, u32), usize>,
    /// For each state that can be won: the least worst cost, and the question that gives it.
    best: Vec<Option<(Amount, u32)>>,
}

/// A question in a state, and how many of its parts are not yet solved.
struct Move {
    state: usize,
    question: u32,
    cost: Amount,
    open: usize,
}

impl Solved {
    pub fn new(space: &Plain, meter: &Meter) -> Result<Self, Diagnostic> {
        let mut solved = Self { numbers: FxHashMap::default(), best: Vec::new() };
        let (mut moves, leading_to) = solved.explore(space, meter)?;
        let entry = |own: &Move, below| Reverse((own.cost + below, own.state, own.question));
        let mut queue: BinaryHeap<_> =
            moves.iter().filter(|own| own.open == 0).map(|own| entry(own, 0)).collect();
        solved.best.resize(leading_to.len(), None);
        while let Some(Reverse((cost, state, question))) = queue.pop() {
            if solved.best[state].is_some() {
                continue;
            }
            solved.best[state] = Some((cost, question));
            // Costs only rise, so the last part to be solved is the dearest.
            for &index in &leading_to[state] {
                moves[index].open -= 1;
                queue.extend((moves[index].open == 0).then(|| entry(&moves[index], cost)));
            }
        }
        Ok(solved)
    }

    /// Numbers the states. Returns every legal move, and for each state the moves that it is a part of.
    fn explore(&mut self, space: &Plain, meter: &Meter) -> Result<(Vec<Move>, Vec<Vec<usize>>), Diagnostic> {
        let puzzle = space.puzzle;
        let start = space.state(Situation { cases: &Vec::from_iter(0..puzzle.cases()), path: &[] });
        self.numbers.extend(space.key(&start).map(|(key, _)| (key, 0)));
        let (mut moves, mut leading_to, mut size) = (Vec::new(), vec![Vec::new()], 0);
        let (mut pending, mut partition) = (vec![(0, start)], Partition::default());
        while let Some((number, state)) = pending.pop() {
            let questions = space.questions.iter().map(|(question, _)| question).zip(0..);
            for (question, index) in questions.filter(|own| puzzle.objection(&state.path, own.0).is_none()) {
                meter.tick(200 * state.cases.len() as u64).map_err(|_| Diagnostic::stopped())?;
                partition.split(puzzle, state.at(), question)?;
                let mut open = 0;
                partition.for_each(state.at(), question, true, |outcome, part| {
                    if Some(outcome) == space.hit || is_finished(puzzle, part) {
                        return;
                    }
                    let part = space.state(part);
                    let Some((key, _)) = space.key(&part) else { return };
                    let own = *self.numbers.entry(key).or_insert_with(|| {
                        size += part.cases.len() + 8 * part.path.len();
                        pending.push((leading_to.len(), part));
                        leading_to.push(Vec::new());
                        leading_to.len() - 1
                    });
                    leading_to[own].push(moves.len());
                    open += 1;
                });
                moves.push(Move { state: number, question: index, cost: space.cost(&state, index), open });
                size += 12 + 2 * open;
                if size > MOST_NUMBERS {
                    let what = "what is hidden can move into too many states to search";
                    return Err(Diagnostic::too_large(what, "make the puzzle smaller"));
                }
            }
        }
        Ok((moves, leading_to))
    }

    pub fn best(&self, space: &Plain, state: &State) -> Option<(Amount, u32)> {
        self.best[*self.numbers.get(&space.key(&space.state(state.at()))?.0)?]
    }

    /// Only the worst case is minimised, so a state's value says only whether it keeps to the limits.
    pub fn probe(&self, space: &Plain, state: &State, limits: Limits) -> Probe<u32> {
        let has_costs = space.puzzle.cost_unit().is_some();
        let most = if has_costs { limits.cost } else { limits.cost.min(limits.steps.into()) };
        match self.best(space, state).filter(|&(cost, _)| cost <= most) {
            None => Probe::AtLeast(NEVER),
            // The cheapest tree may not be the shortest. But with few steps left, a search does end.
            Some(_) if has_costs && limits.steps < u32::MAX => Probe::AtLeast(0),
            Some((_, question)) => Probe::Exact(0, question),
        }
    }
}
