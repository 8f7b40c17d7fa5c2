//! The small changes from which the fuzzer makes its edits, and a report its comparisons.

use std::sync::Arc;

use fastrand::Rng;
use oddball_rules::{Amount, Answer, Case, Outcome, Question};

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

    fn equipment(&self) -> Option<&dyn Equipment> {
        None
    }
}

/// A puzzle whose tests can be taken away or priced anew. They go by their places among its `test_names`.
pub trait Equipment {
    /// Without these tests. Rows that are then alike are answered together if `groups_ties` or its settings say so.
    fn changed(&self, gone: &[u32], groups_ties: bool) -> Arc<dyn AnyPuzzle>;

    /// `None` if it has no costs, or the sums would be too large.
    fn priced(&self, test: u32, hundredths: Amount) -> Option<Arc<dyn AnyPuzzle>>;

    fn price(&self, test: u32) -> Option<f64>;

    /// What a case is, even if it ends by a repair.
    fn answer_of(&self, case: Case) -> &str;

    /// Each answer with each of its cells in a test, sorted.
    fn cells(&self, test: u32) -> Vec<(&str, String)>;

    /// The outcome of a question for a row with this cell, if it has one; or why the cell is no number.
    fn reply(&self, question: &Question, cell: &str) -> Result<Option<Outcome>, String>;

    /// The row and the test of each cell of these cases that is not recorded.
    fn unrecorded(&self, cases: &[Case]) -> Vec<(&str, &str)>;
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
