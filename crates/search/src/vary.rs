//! The small changes from which the fuzzer makes its edits.

use fastrand::Rng;
use oddball_rules::{Answer, Outcome, Question};

use crate::Searchable;

/// The small changes that a puzzle and its questions allow. This is the last of a kind's traits.
pub trait Vary: Searchable {
    /// A question near this one: a ball moved, a guess shifted, another column.
    fn nudge(&self, question: &Question, rng: &mut Rng) -> Option<Question>;

    /// The same question put with its sides swapped, and what each outcome then becomes.
    fn reversed(&self, _question: &Question) -> Option<(Question, Swap)> {
        None
    }

    /// A symmetry of the whole puzzle.
    fn relabelling(&self, _rng: &mut Rng) -> Option<Relabelling<'_>> {
        None
    }

    /// Puzzles that people solve by mistake for this one, each with the words that follow "this works if".
    fn easier(&self) -> Vec<(&'static str, Box<dyn AnyPuzzle>)> {
        Vec::new()
    }
}

/// A puzzle of any kind, with all that the engine can ask of it.
pub trait AnyPuzzle: Vary {}

impl<P: Vary> AnyPuzzle for P {}

pub type Swap = fn(Outcome) -> Outcome;

pub struct Relabelling<'p> {
    pub description: String,
    pub question: Renaming<'p, Question>,
    pub answer: Renaming<'p, Answer>,
    pub outcome: Renaming<'p, Outcome>,
}

type Renaming<'p, T> = Box<dyn Fn(&T) -> T + 'p>;

/// Another of the numbers below `count`, if there is one.
pub fn other_than(number: u32, count: u32, rng: &mut Rng) -> Option<u32> {
    (count > 1).then(|| (number + rng.u32(1..count)) % count)
}
