//! Checks a certificate: an argument that no strategy for a puzzle does better than some figure.
//!
//! It is what a sceptic must read to trust `optimal` and `impossible`, so it is kept small and plain. It knows a
//! puzzle only by its [`Rules`](oddball_rules::Rules), and shares nothing with the search. `docs/certificates.md`
//! specifies the format.
//!
//! The *value* of a state of play is the least that any strategy can achieve from there. Each line of a certificate
//! gives a lower bound for one value, by a rule, and rests only on lines before it.
//!
//! - `format` is the text, and `game` is what a state is and what the questions do to it.
//! - `counting` and `symmetry` are two of the arguments. `proof` has the others, and keeps what is established.
//! - `replay` reads the lines in turn.

mod counting;
pub mod format;
mod game;
mod proof;
mod replay;
mod symmetry;

pub use counting::Counter;
pub use game::{Game, Key, Split, State, Survey};
use oddball_rules::Amount;
pub use proof::{Lemma, Proof, Rule};
pub use replay::{Checked, Rejection, check};
use serde::{Deserialize, Serialize};
pub use symmetry::orbits;

/// The value of a state from which no strategy finishes.
pub const NEVER: Amount = Amount::MAX;

/// What a value measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// The cost of the dearest path.
    Worst,
    /// The cost of each path times its weight, summed.
    Mean,
}
