//! The edits that proptest generates.

use oddball_rules::strategy::Strategy;
use proptest::prelude::{Just, Strategy as Generator, any, prop_oneof};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Relabel,
    Reverse,
    Nudge,
    /// Two branches of a question change places.
    Exchange,
    Answer,
    Drop,
    Regrow,
    /// The whole strategy is drawn from the count.
    Draw,
    /// Regrows the smallest subtree around the first failure that can be finished.
    Mend,
}

/// `seed` decides where the change is made, and how.
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    pub change: Change,
    pub seed: u64,
}

/// A list shrinks by losing edits. The edits themselves do not shrink, as no seed is simpler than another.
pub fn edits() -> impl Generator<Value = Vec<Edit>> {
    let change = prop_oneof![
        4 => Just(Change::Relabel),
        3 => Just(Change::Reverse),
        10 => Just(Change::Nudge),
        5 => Just(Change::Exchange),
        1 => Just(Change::Answer),
        1 => Just(Change::Drop),
        6 => Just(Change::Regrow),
        3 => Just(Change::Draw),
    ];
    let edit = (change, any::<u64>()).prop_map(|(change, seed)| Edit { change, seed });
    proptest::collection::vec(edit.no_shrink(), 1..=3)
}

/// A changed strategy, the change in words, and how many nodes it wrote.
pub type Edited = (Strategy, String, usize);
