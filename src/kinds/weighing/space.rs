//! Weighings for the rules and the search. There are far too many to list, so the spaces make them lazily,
//! up to balls that are interchangeable.

use super::direction::Direction;
use super::one_odd::OneOdd;
use super::several_odd::SeveralOdd;
use super::{Identify, Weighing};
use crate::diagnostic::Diagnostic;
use crate::search::{Ballot, Searchable, Searcher, searcher};

impl Searchable for Weighing {
    fn nominate(&self, ballot: &mut Ballot<Self>) -> Result<(), Diagnostic> {
        if self.count == 1 { OneOdd(self).nominate(ballot) } else { SeveralOdd(self).nominate(ballot) }
    }

    fn searcher(&self, memory: usize) -> Box<dyn Searcher<Self> + '_> {
        match (self.count, self.identify) {
            (1, Identify::Direction) => searcher(self, Direction(OneOdd(self)), memory),
            (1, _) => searcher(self, OneOdd(self), memory),
            _ => searcher(self, SeveralOdd(self), memory),
        }
    }
}
