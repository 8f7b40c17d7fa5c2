//! A search for a tree within the limits, among [`Pools`]. What it fails to find may well exist.

use std::cmp::Reverse;

use fastrand::Rng;
use itertools::Itertools;
use oddball_rules::{Case, Model, Question, Situation, partition};

use super::pools::Pools;
use crate::bounds::depth;
use crate::{Candidate, Candidates, Goal, Limits, Meter, NEVER, SMALL_MEMORY, Space, Split, Total, searcher};

/// How many questions a state may try in the first search, the second, and so on.
const WIDTHS: [usize; 6] = [1, 2, 4, 8, 16, 64];
const DRAWS_EACH: usize = 32;
/// As a failure proves nothing, the searches give up after about a second in all.
const WORK: u64 = 1_500_000_000;

/// The puzzle's laws are timeless, and it has no hit.
pub fn fitting_tree(
    puzzle: &dyn Model,
    pools: &Pools,
    at: Situation,
    limits: Limits,
    meter: &Meter,
) -> Option<Vec<Question>> {
    let meter = &meter.rationed(WORK);
    WIDTHS.into_iter().find_map(|width| {
        let search = searcher(puzzle, Tailored { puzzle, pools, width }, SMALL_MEMORY);
        search.search(at, limits, Goal::Any, NEVER, meter).tree
    })
}

struct Tailored<'p> {
    puzzle: &'p dyn Model,
    pools: &'p Pools<'p>,
    width: usize,
}

impl Space for Tailored<'_> {
    type State = Vec<Case>;
    type Move = Question;
    type Key = Vec<Case>;

    fn state(&self, at: Situation) -> Vec<Case> {
        at.cases.iter().copied().sorted_unstable().collect()
    }

    fn question(&self, _: Situation, question: &Question) -> Question {
        question.clone()
    }

    fn size(&self, cases: &Vec<Case>) -> usize {
        cases.len()
    }

    fn key(&self, cases: &Vec<Case>) -> Option<(Vec<Case>, usize)> {
        Some((cases.clone(), size_of_val(&cases[..])))
    }

    fn bound(&self, cases: &Vec<Case>, limits: Limits) -> Total {
        let least = depth(self.puzzle.answers(cases) as u64, self.puzzle.branching());
        if least.is_some_and(|least| least <= limits.steps) { 0 } else { NEVER }
    }

    fn candidates<'a>(
        &'a self,
        cases: &Vec<Case>,
        limits: Limits,
        _: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self> {
        let at = Situation { cases, path: &[] };
        let sample = self.pools.sample(at, DRAWS_EACH * self.width, Rng::with_seed(self.width as u64), meter);
        let fitting = sample.filter_map(|question| {
            let Split { cost, paid, parts } = self.split(cases, &question, limits);
            let fits = |(_, part): &(_, Vec<Case>)| self.bound(part, limits.after(cost)) == 0;
            (paid < NEVER && limits.allows(cost) && parts.iter().all(fits)).then_some((parts, question))
        });
        let moves = fitting.unique_by(|(parts, _)| parts.clone()).take(self.width).collect_vec();
        Candidates::of(moves.into_iter().map(|(_, chosen)| Candidate { chosen, bound: 0, bound_of_rest: 0 }))
    }

    fn split(&self, cases: &Vec<Case>, question: &Question, _: Limits) -> Split<Vec<Case>> {
        let mut parts = partition(self.puzzle, Situation { cases, path: &[] }, question).unwrap_or_default();
        let paid = if parts.len() > 1 { 0 } else { NEVER };
        parts.retain(|(_, cases)| !self.puzzle.settled(Situation { cases, path: &[] }));
        parts.sort_by_key(|part| Reverse(part.1.len()));
        Split { cost: self.puzzle.cost(&[], question), paid, parts }
    }
}
