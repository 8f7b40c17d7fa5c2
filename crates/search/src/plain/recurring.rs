//! Where what is hidden moves, play can come back to a state, so a search from the top might never end.
//!
//! Instead every state that play can reach is listed, and the [`Graph`] of them is solved. Play may go on from one that
//! is finished, so its moves are listed too.

use std::collections::VecDeque;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Forks, Model, Partition, Situation, is_finished};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::flow::{Bits, Flow, members};
use super::graph::{Graph, Tree};
use super::{Plain, State};
use crate::{Limits, Meter, NEVER, Probe, Space};

/// What the states and their moves may take together.
const MOST_BYTES: usize = 1 << 30;
/// For each state, besides its key.
const BYTES_EACH: usize = 160;

pub struct Solved {
    flow: Option<Flow>,
    /// By the bits of its cases if there is a flow; otherwise by the cases and the history.
    numbers: FxHashMap<Bits, u32>,
    /// For each state that can be won: the tree of least worst cost and, if there are odds, that of least value.
    safest: Vec<Option<Tree>>,
    cheapest: Vec<Option<Tree>>,
}

fn book(meter: &Meter, work: usize, bytes: usize) -> Result<(), Diagnostic> {
    if bytes > MOST_BYTES {
        let what = "the sets of states that play can reach take more than 1 GB";
        return Err(Diagnostic::too_large(what, "make the puzzle smaller"));
    }
    meter.tick(work as u64).map_err(|_| Diagnostic::stopped())
}

fn listed_key(puzzle: &dyn Model, at: Situation) -> Bits {
    let cases = &at.cases.iter().copied().sorted_unstable().collect_vec();
    let history = puzzle.history(Situation { cases, ..at }).unwrap_or_default();
    let numbers = cases.iter().copied().chain([Case::MAX]).chain(history).collect_vec();
    numbers
        .chunks(2)
        .map(|pair| pair.iter().fold(1, |word, &number| word << 32 | u64::from(number)))
        .chain([numbers.len() as u64])
        .collect()
}

impl Solved {
    pub fn new(space: &Plain, meter: &Meter) -> Result<Self, Diagnostic> {
        let (puzzle, start) =
            (space.puzzle, Situation { cases: &Vec::from_iter(0..space.puzzle.cases()), path: &[] });
        let has_odds = puzzle.forks() == Forks::Never;
        let is_timeless = !has_odds && puzzle.history(start).is_none() && space.laws.always_legal;
        let flow = if is_timeless { Flow::of(puzzle, &space.questions, meter)? } else { None };
        let (mut numbers, mut graph) = (FxHashMap::default(), Graph::default());
        match &flow {
            Some(flow) => explore_bits(space, flow, &mut numbers, &mut graph, meter)?,
            None => explore(space, start, &mut numbers, &mut graph, meter)?,
        }
        let safest = graph.solve(numbers.len(), |tree| tree.cost);
        let cheapest = if has_odds { graph.solve(numbers.len(), |tree| tree.value) } else { Vec::new() };
        Ok(Self { flow, numbers, safest, cheapest })
    }

    fn trees(&self, space: &Plain, state: &State) -> [Option<Tree>; 2] {
        let bits = self.flow.as_ref().map(|flow| flow.bits(state.cases.iter().copied()));
        let number = self.numbers.get(&bits.unwrap_or_else(|| listed_key(space.puzzle, state.at())));
        [&self.safest, &self.cheapest].map(|trees| *trees.get(*number? as usize)?)
    }

    pub fn greedy(&self, space: &Plain, state: &State, limits: Limits) -> Option<u32> {
        let [safest, cheapest] = self.trees(space, state);
        cheapest.filter(|tree| tree.fits(limits)).or(safest).map(|tree| tree.question)
    }

    /// Where neither tree will do, few steps are left, and so a search does end.
    pub fn probe(&self, space: &Plain, state: &State, limits: Limits) -> Probe<u32> {
        let has_costs = space.puzzle.cost_unit().is_some();
        let most = if has_costs { limits.cost } else { limits.cost.min(limits.steps.into()) };
        match self.trees(space, state) {
            [safest, _] if safest.is_none_or(|tree| tree.cost > most) => Probe::AtLeast(NEVER),
            // Against an opponent there is only the first, and its value is 0.
            [_, Some(tree)] | [Some(tree), None] if tree.fits(limits) => {
                Probe::Exact(tree.value, tree.question)
            }
            // A cap on cost alone is set only for the worst case, where the mean need not be the least.
            [Some(tree), _] if limits.steps == u32::MAX => Probe::Exact(tree.value, tree.question),
            [_, cheapest] => Probe::AtLeast(cheapest.map_or(0, |tree| tree.value)),
        }
    }
}

fn explore(
    space: &Plain,
    start: Situation,
    numbers: &mut FxHashMap<Bits, u32>,
    graph: &mut Graph,
    meter: &Meter,
) -> Result<(), Diagnostic> {
    let (puzzle, mut choices, mut partition, mut bytes) =
        (space.puzzle, FxHashMap::default(), Partition::default(), 0);
    let mut pending = VecDeque::from([space.state(start)]);
    numbers.insert(listed_key(puzzle, start), 0);
    for own in 0.. {
        let Some(state) = pending.pop_front() else { break };
        graph.weights.extend((puzzle.forks() == Forks::Never).then(|| puzzle.weight(state.at())));
        let (questions, mut met) = (space.questions.iter().map(|own| &own.0).zip(0..), FxHashSet::default());
        for (question, index) in questions.filter(|own| puzzle.objection(state.at(), own.0).is_none()) {
            book(meter, 500 + 30 * state.cases.len() * (1 + state.path.len()), bytes + graph.bytes())?;
            partition.split(puzzle, state.at(), question)?;
            let mut parts = SmallVec::<[u32; 4]>::new();
            partition.for_each(state.at(), question, true, |outcome, part| {
                if Some(outcome) != space.hit {
                    let next = numbers.len() as u32;
                    let number = *numbers.entry(listed_key(puzzle, part)).or_insert_with(|| {
                        bytes += BYTES_EACH + 12 * part.cases.len() + 16 * part.path.len();
                        pending.push_back(space.state(part));
                        next
                    });
                    parts.extend((!is_finished(puzzle, part)).then_some(number));
                }
            });
            let cost = space.cost(&state, index);
            let choice = *choices.entry((index, cost)).or_insert_with(|| {
                graph.choices.push((index, cost));
                graph.choices.len() as u32 - 1
            });
            if met.insert((cost, parts.clone())) {
                graph.add(own, choice, &parts);
            }
        }
    }
    Ok(())
}

fn explore_bits(
    space: &Plain,
    flow: &Flow,
    numbers: &mut FxHashMap<Bits, u32>,
    graph: &mut Graph,
    meter: &Meter,
) -> Result<(), Diagnostic> {
    let (puzzle, start) = (space.puzzle, flow.bits(0..space.puzzle.cases()));
    let is_over = |set: &Bits| {
        puzzle.names()
            && is_finished(
                puzzle,
                Situation { cases: &members(set).map(|state| state as Case).collect_vec(), path: &[] },
            )
    };
    graph.choices = space
        .questions
        .iter()
        .zip(0..)
        .map(|((question, _), index)| (index, puzzle.cost(&[], question)))
        .collect();
    let (mut finished, mut pending) = (vec![is_over(&start)], VecDeque::from([start.clone()]));
    numbers.insert(start, 0);
    for own in 0.. {
        let Some(set) = pending.pop_front() else { break };
        book(
            meter,
            1000 + 10 * space.questions.len(),
            numbers.len() * (BYTES_EACH + 16 * set.len()) + graph.bytes(),
        )?;
        flow.expand(&set, |question, parts| {
            let mut open = SmallVec::<[u32; 4]>::new();
            for part in parts.iter().filter(|part| part.iter().any(|&word| word != 0)) {
                let number = numbers.get(part).copied().unwrap_or_else(|| {
                    numbers.insert(part.clone(), finished.len() as u32);
                    pending.push_back(part.clone());
                    finished.push(is_over(part));
                    finished.len() as u32 - 1
                });
                open.extend((!finished[number as usize]).then_some(number));
            }
            graph.add(own, question, &open);
        });
    }
    Ok(())
}
