//! Weighings for the rules and the search. There are far too many to list, so both spaces make them lazily,
//! up to balls that are interchangeable.

use super::one_odd::OneOdd;
use super::several_odd::SeveralOdd;
use super::{Ball, Pans, Weighing};
use crate::diagnostic::Diagnostic;
use crate::search::{Ballot, Room, Searchable, Searcher, searcher};

impl Searchable for Weighing {
    fn nominate(&self, ballot: &mut Ballot<Self>) -> Result<(), Diagnostic> {
        if self.count == 1 { OneOdd(self).nominate(ballot) } else { SeveralOdd(self).nominate(ballot) }
    }

    fn searcher(&self, memory: usize) -> Box<dyn Searcher<Self> + '_> {
        if self.count == 1 {
            searcher(self, OneOdd(self), memory)
        } else {
            searcher(self, SeveralOdd(self), memory)
        }
    }
}

/// Evens the pans with balls known to be normal.
pub fn balanced(mut left: Vec<Ball>, mut right: Vec<Ball>, normal: impl Iterator<Item = Ball>) -> Pans {
    let lacking = left.len().abs_diff(right.len());
    if left.len() < right.len() { &mut left } else { &mut right }.extend(normal.take(lacking));
    left.sort_unstable();
    right.sort_unstable();
    Pans::new(left, right)
}

/// The most of `cases` that a useful weighing may leave on one branch.
pub fn largest_part(cases: u32, room: Room) -> u32 {
    room.steps.checked_sub(1).map_or(0, |after| 3u32.saturating_pow(after)).min(cases - 1)
}
