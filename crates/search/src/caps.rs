//! The one loop that finds a least worst case. It asks whether anything keeps to a cap, until the lower bound
//! meets the best that was found.
//!
//! Which cap is quickest to decide depends on the search. So each lists its approaches, and they take turns, with
//! more work in every round.

use oddball_rules::Amount;

/// The caps that are not yet decided.
#[derive(Clone, Copy, PartialEq)]
pub struct Open {
    pub low: Amount,
    pub high: Amount,
}

pub struct Approach<T: Capped> {
    /// The cap to try after so many setbacks in this turn; `None` ends the turn.
    pub cap: fn(&T, Open, u32) -> Option<Amount>,
    /// Tries that cap, with at most so much work.
    pub attempt: fn(&mut T, Amount, u64) -> Result<(), T::Halt>,
    /// It gets the work of a round, divided by this.
    pub divisor: u64,
}

pub trait Capped {
    /// Why the whole search ends early.
    type Halt;

    fn open(&mut self) -> Option<Open>;
}

/// An attempt that narrows nothing is a setback.
pub fn narrow<T: Capped>(
    search: &mut T,
    approaches: &[Approach<T>],
    rounds: impl Iterator<Item = u64>,
) -> Result<(), T::Halt> {
    let mut open = search.open();
    for (work, approach) in rounds.flat_map(|work| approaches.iter().map(move |approach| (work, approach))) {
        let mut setbacks = 0;
        while let Some(cap) = open.and_then(|open| (approach.cap)(search, open, setbacks)) {
            let ending = (approach.attempt)(search, cap, work / approach.divisor);
            setbacks += u32::from(std::mem::replace(&mut open, search.open()) == open);
            ending?;
        }
        if open.is_none() {
            break;
        }
    }
    Ok(())
}

/// Endless rounds, each with `growth` times the work of the one before.
pub fn rounds(first: u64, growth: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(first), move |work| Some(work.saturating_mul(growth)))
}
