//! The questions among which a player chooses.

use oddball_rules::{Question, Situation};

use crate::{Limits, Meter, Questions, Searchable, Stopped, Total};

/// What a kind brings to a ranking. A search may pass over a question that is no better than another, but a
/// ranking may not, as that one can still come second.
pub trait Choices {
    /// The questions within the search's scope, in the puzzle's order. Some may be illegal, or tell nothing.
    /// Of those that a symmetry of the situation turns into each other, one is enough. The list may end early
    /// once `meter` has run out.
    fn choices<'a>(&'a self, at: Situation, meter: &'a Meter) -> Result<Questions<'a>, Stopped>;

    /// A lower bound for the value after a question, for a kind that can give one without a pass over the cases.
    /// They come sorted.
    fn foresee(&self, _at: Situation, _question: &Question, _limits: Limits) -> Total {
        0
    }
}

/// The choices of a kind that lists its questions.
pub fn listed_choices<'a>(puzzle: &dyn Searchable, meter: &Meter) -> Result<Questions<'a>, Stopped> {
    Ok(Box::new(puzzle.list_questions(meter).map_err(|_| Stopped)?.into_iter()))
}
