//! Finding questions: by a rule, or optimally. `docs/solving.md` explains the method to users.
//!
//! The naive algorithm is: the best value of a state is the least, over all questions, of what the question
//! costs plus the best values of its parts. The rest only avoids work that cannot change that value.
//!
//! - [`Space`] is a kind's view of states and questions, with lower bounds, and symmetries folded away.
//! - `branch` is the one branch and bound, over any space.
//! - `fill` drives it: a greedy tree first, then improvement from the leaves up, so that it can stop at any time.
//!
//! Nothing found here is shown to anyone before `verify` has run it.

pub mod bounds;
mod branch;
mod clock;
mod fill;
mod forest;
mod guessing;
mod listed;
mod memo;
mod rule;
mod searcher;
mod space;
mod tally;

pub use clock::{Clock, Stopped};
pub use fill::{Filling, Gap, Objective, Progress, Task, fill, first_fit};
pub use forest::Forest;
pub use guessing::{BLOCK, Guessable, Lane, guesser};
pub use listed::Listed;
#[cfg(test)]
pub use rule::advise;
pub use rule::{Ballot, run};
pub use searcher::{Goal, Searcher, searcher};
pub use space::{Choice, Menu, NEVER, Probe, Room, Space, Split, Value};

use crate::diagnostic::Diagnostic;
use crate::puzzle::{Case, Puzzle};

/// What a kind brings to the rules and the search.
pub trait Searchable: Puzzle {
    /// Offers the legal questions in the puzzle's order. One that splits like an earlier one may be left out.
    fn nominate(&self, ballot: &mut Ballot<Self>) -> Result<(), Diagnostic>;

    /// The questions that the rules and the search try, in words, if `check` accepts others that could do
    /// better. Every claim that rests on a search then says so.
    fn scope(&self) -> Option<&'static str> {
        None
    }

    fn halve(&self, _cases: &[Case]) -> Option<Self::Question> {
        None
    }

    /// A search of the kind's [`Space`] that remembers at most `memory` bytes.
    fn searcher(&self, memory: usize) -> Box<dyn Searcher<Self> + '_>;
}

/// The words that confine a claim about strategies to a [`scope`](Searchable::scope).
pub fn confined(scope: Option<&str>) -> String {
    scope.map(|scope| format!(", using only {scope}")).unwrap_or_default()
}

/// Enough for the short searches behind a hint.
pub const SMALL_MEMORY: usize = 32 << 20;
