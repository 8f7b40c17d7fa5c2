//! Finding questions: by a rule, or optimally.

mod rule;

pub use rule::{Ballot, advise};

use crate::diagnostic::Diagnostic;
use crate::puzzle::{Case, Puzzle};

/// What a kind brings to the rules.
pub trait Searchable: Puzzle {
    /// Offers the legal questions in the puzzle's order. One that splits like an earlier one may be left out.
    fn nominate(&self, ballot: &mut Ballot<Self>) -> Result<(), Diagnostic>;

    fn halve(&self, _cases: &[Case]) -> Option<Self::Question> {
        None
    }
}
