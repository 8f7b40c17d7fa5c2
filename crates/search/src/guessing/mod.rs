//! The fast space for guessing games: equal costs, and an ending by a hit.
//!
//! Outcomes are tabulated, a row for each case, so that the processor's vector instructions can rate every
//! guess at once. A guess that splits `n` cases into `p` parts needs at least `3n - p` steps in all, one
//! fewer if it can hit, since a part of `k` cases takes at least `2k - 1` more. `weighted` does the same with priors.

mod by_size;
mod kernels;
mod panel;
mod rating;
mod shortlist;
mod space;
mod state;
#[cfg(test)]
mod tests;
mod weighted;

pub use kernels::{BLOCK, Lane, Lanes};
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Forks, Model, Outcome, Question, Situation, Step};

use self::by_size::BySize;
use self::shortlist::shortlist;
use self::space::Guessing;
use self::weighted::Weighted;
use super::{Plain, Scorer, Searcher, searcher};
use crate::Meter;
use crate::gates::PANEL_BYTES;

/// A game in which each case has a guess that hits it alone. Its questions
/// are numbers, and its outcomes are numbered from 0 to the hit.
pub trait Guessable: Model {
    fn guesses(&self) -> u32;

    /// Writes the outcome of every guess for this case. `row` is padded to whole blocks.
    fn tabulate(&self, case: Case, row: Lanes);

    /// Drops the guesses that a symmetry of `cases`, which are sorted, turns into an earlier guess.
    fn drop_symmetric(&self, _cases: &[Case], _guesses: &mut Vec<u32>) {}

    /// Clears, in a set of guesses, the bits of those that this step makes illegal.
    fn narrow(&self, _guess: u32, _outcome: Outcome, _legal: &mut [u64]) {}
}

/// The guesses that are legal after a path, a bit each; `None` if all always are.
fn legal_after(puzzle: &dyn Guessable, path: &[Step]) -> Option<Vec<u64>> {
    let guesses = (!puzzle.laws().always_legal).then(|| puzzle.guesses())?;
    let word = |base: u32| u64::MAX >> (base + 64).saturating_sub(guesses);
    let mut legal = Vec::from_iter((0..guesses).step_by(64).map(word));
    path.iter().for_each(|(guess, outcome)| puzzle.narrow(guess.number(), *outcome, &mut legal));
    Some(legal)
}

/// The most cases whose outcomes fit one table. Sixteen bits must count them.
fn most_cases<L>(puzzle: &dyn Guessable) -> usize {
    (PANEL_BYTES / size_of::<L>() / (puzzle.guesses() as usize).next_multiple_of(BLOCK)).min(u16::MAX.into())
}

/// Offers a rule every guess, or where they can be tabulated, only those that it might choose.
pub fn offer_guesses(puzzle: &dyn Guessable, scorer: &mut Scorer) -> Result<(), Diagnostic> {
    let at = scorer.situation;
    let shortlist = match puzzle.hit() {
        Some(..=255) if at.cases.len() <= most_cases::<u8>(puzzle) => shortlist::<u8>,
        Some(..=65_535) if at.cases.len() <= most_cases::<u16>(puzzle) => shortlist::<u16>,
        _ => return scorer.try_all(&mut (0..puzzle.guesses()).map(Question::from)),
    };
    scorer.book(u64::from(puzzle.guesses()) * at.cases.len() as u64)?;
    scorer.try_all(&mut shortlist(puzzle, scorer.rule, at).into_iter().map(Question::from))
}

/// The fast space where its bounds hold and its table fits, and otherwise the general one.
pub fn guesser(puzzle: &dyn Guessable, memory: usize) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
    let symmetry = Box::new(|cases: &[Case], guesses: &mut Vec<u32>| puzzle.drop_symmetric(cases, guesses));
    // This also checks that the sums of the weights stay exact.
    let general = Plain::new(puzzle, Some(symmetry), &Meter::of_work(u64::MAX))?;
    if puzzle.cost_unit().is_some() || puzzle.forks() != Forks::Never {
        return Ok(searcher(puzzle, general, memory));
    }
    let fast = match puzzle.hit() {
        Some(16..=255) => Some(tabulating::<u8>(puzzle, memory)),
        // Sixteen bits hold a few outcomes as one bit each, or many as numbers.
        Some(0..=65_535) => Some(tabulating::<u16>(puzzle, memory)),
        _ => None,
    };
    Ok(match fast {
        Some((fast, most_cases)) if puzzle.cases() as usize <= most_cases => fast,
        _ => {
            let slow = searcher(puzzle, general, if fast.is_some() { memory / 8 } else { memory });
            Box::new(BySize { puzzle, fast, slow })
        }
    })
}

/// A search of the fast space, and the most cases that it can take.
fn tabulating<L: Lane>(puzzle: &dyn Guessable, memory: usize) -> (Box<dyn Searcher + '_>, usize) {
    let most_cases = most_cases::<L>(puzzle);
    let plain = Guessing::<L>::new(puzzle, most_cases);
    if !puzzle.has_priors() {
        return (searcher(puzzle, plain, memory), most_cases);
    }
    let weights =
        (0..puzzle.cases()).map(|case| puzzle.weight(Situation { cases: &[case], path: &[] })).collect();
    (searcher(puzzle, Weighted { plain, weights }, memory), most_cases)
}
