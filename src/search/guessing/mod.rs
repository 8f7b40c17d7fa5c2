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
pub use kernels::{BLOCK, Lane, Row};

use super::searcher::{Quest, Searched};
use super::{Limits, Listed, Meter, Searcher, Stopped, Total, searcher};
use crate::diagnostic::Diagnostic;
use crate::puzzle::{Case, Forks, Model, Outcome, Question, Situation};

/// The most bytes for one table of outcomes.
const MOST_BYTES: usize = 128 << 20;

/// A game of equal priors and equal costs, in which each case has a guess that hits it alone. Its questions
/// are numbers, and its outcomes are numbered from 0 to the hit.
pub trait Guessable: Model {
    fn guesses(&self) -> u32;

    /// Writes the outcome of every guess for this case. `row` is padded to whole blocks.
    fn tabulate(&self, case: Case, row: Row);

    /// Drops the guesses that a symmetry of `cases`, which are sorted, turns into an earlier guess.
    fn drop_symmetric(&self, _cases: &[Case], _guesses: &mut Vec<u32>) {}

    /// Clears, in a set of guesses, the bits of those that this step makes illegal.
    fn narrow(&self, _guess: u32, _outcome: Outcome, _legal: &mut [u64]) {}
}

/// The fast space where its bounds hold and its table fits, and otherwise the general one.
pub fn guesser(puzzle: &dyn Guessable, memory: usize) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
    let fitting =
        |lane_bytes: usize| MOST_BYTES / lane_bytes / (puzzle.guesses() as usize).next_multiple_of(BLOCK);
    let listed = |memory| {
        let symmetry =
            Box::new(|cases: &[Case], guesses: &mut Vec<u32>| puzzle.drop_symmetric(cases, guesses));
        let guesses = (0..puzzle.guesses()).map(Question::from).collect();
        Listed::new(puzzle, guesses, Some(symmetry)).map(|space| searcher(puzzle, space, memory))
    };
    let is_plain = !puzzle.has_priors() && puzzle.cost_unit().is_none() && puzzle.forks() == Forks::Never;
    let (fast, most_cases) = match puzzle.hit().filter(|_| is_plain) {
        Some(16..=255) => {
            (searcher(puzzle, space::Guessing::<u8>::new(puzzle, fitting(1)), memory), fitting(1))
        }
        // Sixteen bits hold a few outcomes as one bit each, or many as numbers.
        Some(0..=65_535) => {
            (searcher(puzzle, space::Guessing::<u16>::new(puzzle, fitting(2)), memory), fitting(2))
        }
        _ => return listed(memory),
    };
    if puzzle.cases() as usize <= most_cases {
        return Ok(fast);
    }
    Ok(Box::new(BySize { fast, slow: listed(memory / 8)?, most_cases }))
}

/// Tabulates where the table fits, and works outcomes out on demand where it does not.
struct BySize<'p> {
    fast: Box<dyn Searcher + 'p>,
    slow: Box<dyn Searcher + 'p>,
    most_cases: usize,
}

impl BySize<'_> {
    fn suited(&self, situation: Situation) -> &dyn Searcher {
        if situation.cases.len() <= self.most_cases { &*self.fast } else { &*self.slow }
    }
}

impl Searcher for BySize<'_> {
    fn bound(&self, situation: Situation, limits: Limits) -> Total {
        self.suited(situation).bound(situation, limits)
    }

    fn greedy(
        &self,
        situation: Situation,
        limits: Limits,
        meter: &Meter,
    ) -> Result<Option<Question>, Stopped> {
        self.suited(situation).greedy(situation, limits, meter)
    }

    fn settle(&self, situation: Situation, quest: Quest, meter: &Meter) -> Searched {
        self.suited(situation).settle(situation, quest, meter)
    }

    fn openings(&self, situation: Situation, most: usize, meter: &Meter) -> Vec<Question> {
        self.suited(situation).openings(situation, most, meter)
    }

    fn sample(&self, situation: Situation, limits: Limits, rng: &mut Rng, meter: &Meter) -> Option<Question> {
        self.suited(situation).sample(situation, limits, rng, meter)
    }

    fn forget(&self) {
        self.fast.forget();
        self.slow.forget();
    }
}
