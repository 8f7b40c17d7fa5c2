//! The fast space for guessing games: equal priors, equal costs, and an ending by a hit.
//!
//! Outcomes are tabulated, a row for each case, so that the processor's vector instructions can rate every
//! guess at once. A guess that splits `n` cases into `p` parts needs at least `3n - p` steps in all, one
//! fewer if it can hit, since a part of `k` cases takes at least `2k - 1` more.

mod kernels;
mod matrix;
mod rating;
mod space;
mod state;

use fastrand::Rng;
pub use kernels::{BLOCK, Lane};

use super::searcher::Searched;
use super::{Clock, Goal, Listed, Room, Searcher, Stopped, Value, searcher};
use crate::puzzle::{Case, Outcome, Puzzle, Situation};

/// The most bytes for one table of outcomes.
const MOST_BYTES: usize = 128 << 20;

/// A puzzle whose questions are numbered guesses, and whose outcomes are numbered from 0 to the hit.
pub trait Guessable: Puzzle<Question = u32> {
    fn guesses(&self) -> u32;

    /// Writes the outcome of every guess for this case. `row` is padded to whole blocks.
    fn tabulate<L: Lane>(&self, case: Case, row: &mut [L]);

    /// Drops the guesses that a symmetry of `cases`, which are sorted, turns into an earlier guess.
    fn drop_symmetric(&self, _cases: &[Case], _guesses: &mut Vec<u32>) {}

    /// Clears, in a set of guesses, the bits of those that this step makes illegal.
    fn narrow(&self, _guess: u32, _outcome: Outcome, _legal: &mut [u64]) {}
}

pub fn guesser<P: Guessable>(puzzle: &P, memory: usize) -> Box<dyn Searcher<P> + '_> {
    let row = |lane_bytes: usize| (puzzle.guesses() as usize).next_multiple_of(BLOCK) * lane_bytes;
    let listed = || {
        let symmetry = (!puzzle.restricts()).then_some(P::drop_symmetric as fn(&P, &[Case], &mut Vec<u32>));
        searcher(puzzle, Listed::new(puzzle, (0..puzzle.guesses()).collect(), symmetry), memory / 8)
    };
    let (fast, most_cases) = match puzzle.hit().unwrap_or(0) {
        16..=255 => (
            searcher(puzzle, space::Guessing::<P, u8>::new(puzzle, MOST_BYTES / row(1)), memory),
            MOST_BYTES / row(1),
        ),
        // Sixteen bits hold a few outcomes as one bit each, or many as numbers.
        0..16 | 256..=65_535 => (
            searcher(puzzle, space::Guessing::<P, u16>::new(puzzle, MOST_BYTES / row(2)), memory),
            MOST_BYTES / row(2),
        ),
        _ => return listed(),
    };
    if puzzle.cases() as usize <= most_cases {
        fast
    } else {
        Box::new(BySize { fast, slow: listed(), most_cases })
    }
}

/// Tabulates where the table fits, and works outcomes out on demand where it does not.
struct BySize<'p, P> {
    fast: Box<dyn Searcher<P> + 'p>,
    slow: Box<dyn Searcher<P> + 'p>,
    most_cases: usize,
}

impl<P: Puzzle> BySize<'_, P> {
    fn suited(&self, situation: Situation<P>) -> &dyn Searcher<P> {
        if situation.cases.len() <= self.most_cases { &*self.fast } else { &*self.slow }
    }
}

impl<P: Puzzle> Searcher<P> for BySize<'_, P> {
    fn floor(&self, situation: Situation<P>, room: Room) -> Value {
        self.suited(situation).floor(situation, room)
    }

    fn hunch(
        &self,
        situation: Situation<P>,
        room: Room,
        clock: &Clock,
    ) -> Result<Option<P::Question>, Stopped> {
        self.suited(situation).hunch(situation, room, clock)
    }

    fn search(
        &self,
        situation: Situation<P>,
        room: Room,
        goal: Goal,
        budget: Value,
        clock: &Clock,
    ) -> Searched<P> {
        self.suited(situation).search(situation, room, goal, budget, clock)
    }

    fn openings(&self, situation: Situation<P>, most: usize, clock: &Clock) -> Vec<P::Question> {
        self.suited(situation).openings(situation, most, clock)
    }

    fn sample(
        &self,
        situation: Situation<P>,
        room: Room,
        rng: &mut Rng,
        clock: &Clock,
    ) -> Option<P::Question> {
        self.suited(situation).sample(situation, room, rng, clock)
    }

    fn forget(&self) {
        self.fast.forget();
        self.slow.forget();
    }
}
