//! Weighings for the rules and the search. There are far too many to list, so the spaces make them lazily,
//! up to balls that are interchangeable.

use super::direction::Direction;
use super::one_odd::OneOdd;
use super::several_odd::SeveralOdd;
use super::{Identify, Weighing};
use crate::diagnostic::Diagnostic;
use crate::search::{Meter, Scorer, Searchable, Searcher, searcher};

impl Searchable for Weighing {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        if self.count == 1 {
            OneOdd(self).offer_questions(scorer)
        } else {
            SeveralOdd(self).offer_questions(scorer)
        }
    }

    fn searcher(&self, memory: usize, _: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        Ok(match (self.count, self.identify) {
            (1, Identify::Direction) => searcher(self, Direction(OneOdd(self)), memory),
            (1, _) => searcher(self, OneOdd(self), memory),
            _ => searcher(self, SeveralOdd(self), memory),
        })
    }
}
