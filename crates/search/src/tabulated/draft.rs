//! A tree without the matrix, for when that is too large or time has run out: each node asks the best of a
//! sample of the questions. It proves nothing beyond what counting does.

use fastrand::Rng;
use oddball_rules::{Ending, Model, Partition, Question, Situation};

use super::pools::Pools;
use super::tailored::fitting_tree;
use crate::bounds::{Shape, weigh_apart};
use crate::rule::entropy;
use crate::searcher::{Request, Searched};
use crate::{Goal, Limits, Meter, NEVER, Searcher, Stopped, Total};

/// The outcomes worked out for each level of the tree, while there is time and after it has run out.
const SAMPLED: [u32; 2] = [1 << 22, 1 << 15];
const DRAWS: usize = 8;
/// The work allowed once time has run out: about a second.
const OVERTIME: u64 = 1_000_000_000;

/// Stands behind a search, or in its place.
pub struct Drafting<'p> {
    puzzle: &'p dyn Model,
    questions: Vec<Question>,
    /// In the place of the questions, if they are too many to list.
    pools: Option<Pools<'p>>,
    exact: Option<Box<dyn Searcher + 'p>>,
    overtime: Meter<'static>,
}

impl<'p> Drafting<'p> {
    pub fn new(
        puzzle: &'p dyn Model,
        questions: Vec<Question>,
        exact: Option<Box<dyn Searcher + 'p>>,
    ) -> Self {
        Self { puzzle, questions, pools: None, exact, overtime: Meter::of_work(OVERTIME) }
    }

    /// The puzzle's laws are timeless, and it has no hit.
    pub fn among(puzzle: &'p dyn Model, pools: Pools<'p>) -> Self {
        Self { pools: Some(pools), ..Self::new(puzzle, Vec::new(), None) }
    }

    /// The most information for the cost, among the first `sampled` questions that tell anything.
    fn best_of(
        &self,
        sampled: u32,
        at: Situation,
        rng: &mut Rng,
        meter: &Meter,
    ) -> Result<Option<Question>, Stopped> {
        // A prime above the number of questions, so that its multiples reach each of them once.
        const STRIDE: u64 = 11_400_714_819_323_198_549;
        let (puzzle, count) = (self.puzzle, self.questions.len() as u64);
        // Few cases can be split in few ways, and a small sample has them all.
        let mut left = (sampled / puzzle.cases()).clamp(1, 16 << at.cases.len().min(24));
        let mut number = rng.u64(..);
        let (mut partition, mut best) = (Partition::default(), None);
        let listed = (0..count).map(|_| {
            number = (number % count + STRIDE) % count;
            self.questions[number as usize].clone()
        });
        let draws = (left as usize).min(DRAWS);
        for question in
            listed.chain(self.pools.iter().flat_map(|pools| pools.sample(at, draws, rng.fork(), meter)))
        {
            meter.tick(200 * at.cases.len() as u64)?;
            // Whether every question can be worked out is not known, so nothing is claimed.
            partition.split(puzzle, at, &question).map_err(|_| Stopped)?;
            if partition.parts().len() < 2 || puzzle.objection(at, &question).is_some() {
                continue;
            }
            let weights = partition.parts().map(|(_, cases)| puzzle.weight(Situation { cases, ..at }));
            let score = entropy(weights) / (puzzle.cost(at.path, &question) as f64).max(1e-9);
            best = best.filter(|&(_, best)| best >= score).or(Some((question, score)));
            left -= 1;
            if left == 0 {
                break;
            }
        }
        // That no pool of a sample tells anything proves nothing.
        if best.is_none() && self.pools.is_some() {
            Err(Stopped)
        } else {
            Ok(best.map(|(question, _)| question))
        }
    }
}

impl Searcher for Drafting<'_> {
    fn bound(&self, at: Situation, limits: Limits) -> Total {
        if let Some(exact) = &self.exact {
            return exact.bound(at, limits);
        }
        let (puzzle, mut cases) = (self.puzzle, at.cases.to_vec());
        cases.sort_unstable_by_key(|&case| puzzle.class(case));
        let cost = self.questions.iter().map(|question| puzzle.cost(&[], question)).min();
        let cost = cost.unwrap_or(puzzle.cost_unit().is_none().into());
        let weights = &mut Default::default();
        weigh_apart(puzzle, Situation { cases: &cases, ..at }, weights);
        Shape::of(puzzle).least(weights, std::iter::repeat(cost), limits)
    }

    fn greedy(&self, at: Situation, limits: Limits, meter: &Meter) -> Result<Option<Question>, Stopped> {
        // Without the table, a game may not be known to be countable, and so its last guess is asked for too.
        if self.exact.is_none()
            && self.puzzle.settled(at)
            && let Ending::Guess(guess) = self.puzzle.ending_of(at.cases)
        {
            return Ok(Some(guess));
        }
        let rng = &mut Rng::with_seed(at.path.len() as u64);
        let in_time = meter.tick(0).and_then(|()| match &self.exact {
            Some(exact) => exact.greedy(at, limits, meter),
            None => self.best_of(SAMPLED[0], at, rng, meter),
        });
        in_time.or_else(|Stopped| self.best_of(SAMPLED[1], at, rng, &self.overtime))
    }

    fn settle(&self, at: Situation, request: Request, meter: &Meter) -> Searched {
        match &self.exact {
            Some(exact) => exact.settle(at, request, meter),
            None if self.bound(at, request.limits) >= request.budget => {
                Searched { tree: None, complete: true }
            }
            None => {
                let pools =
                    self.pools.as_ref().filter(|_| request.goal == Goal::Any && request.budget == NEVER);
                let tree =
                    pools.and_then(|pools| fitting_tree(self.puzzle, pools, at, request.limits, meter));
                Searched { complete: tree.is_some(), tree }
            }
        }
    }

    fn polish(&self) -> u64 {
        self.exact.as_ref().map_or(0, |exact| exact.polish())
    }

    fn openings(&self, at: Situation, most: usize, meter: &Meter) -> Vec<Question> {
        self.exact.as_ref().map(|exact| exact.openings(at, most, meter)).unwrap_or_default()
    }

    fn sample(&self, at: Situation, limits: Limits, rng: &mut Rng, meter: &Meter) -> Option<Question> {
        match &self.exact {
            Some(exact) => exact.sample(at, limits, rng, meter),
            None => self.best_of(SAMPLED[1], at, rng, &meter.rationed(OVERTIME)).ok()?,
        }
    }

    fn forget(&self) {
        self.exact.iter().for_each(|exact| exact.forget());
    }
}
