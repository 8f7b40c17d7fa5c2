//! Explores around a strategy. Random trees teach nothing, as next to none of them works; so proptest
//! generates a short list of *edits*, which also shrinks well, and each edited strategy is verified.

mod breeder;
mod campaign;
mod edits;
mod fingerprint;
mod places;
mod regrow;
mod repair;
mod summary;

pub use breeder::{Breeder, Variant};
pub use campaign::campaign;
pub use edits::{Edit, edits};
use fastrand::Rng;
pub use summary::{Alternative, Summary};

use crate::puzzle::{Notation, Outcome};
use crate::search::Searchable;

/// The small changes that a kind's questions allow.
pub trait Vary: Notation + Searchable {
    /// A question near this one: a ball moved, a guess shifted, another column.
    fn nudge(&self, question: &Self::Question, rng: &mut Rng) -> Option<Self::Question>;

    /// The same question put so that each outcome becomes its [`opposite`](crate::puzzle::Puzzle::opposite).
    fn reversed(&self, _question: &Self::Question) -> Option<Self::Question> {
        None
    }

    /// A symmetry of the whole puzzle.
    fn relabelling(&self, _rng: &mut Rng) -> Option<Relabelling<'_, Self>> {
        None
    }
}

pub struct Relabelling<'p, P: Vary> {
    pub description: String,
    pub question: Renaming<'p, P::Question>,
    pub answer: Renaming<'p, P::Answer>,
    pub outcome: Renaming<'p, Outcome>,
}

type Renaming<'p, T> = Box<dyn Fn(&T) -> T + 'p>;

/// Another of the numbers below `count`, if there is one.
pub fn other_than(number: u32, count: u32, rng: &mut Rng) -> Option<u32> {
    (count > 1).then(|| (number + rng.u32(1..count)) % count)
}
