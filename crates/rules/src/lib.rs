//! All that [oddball](https://docs.rs/oddball) knows of a puzzle: its [`Rules`], what it declares about them
//! ([`Model`]), and its terms ([`Notation`]).
//!
//! Something is hidden, and each possibility is a *case*. Asking a *question* shows an *outcome*, which
//! rules some cases out. The puzzle is over when the cases left are *settled*, as they are if they share an
//! *answer*, or in a game, when a guess *hits*. The questions and outcomes so far are the *path*.
//!
//! In most puzzles a case has one outcome for each question, and the path changes nothing. Three things make
//! room for the rest. A case may show several outcomes, and so take several branches. What a question shows and
//! costs, and whether it is legal, may depend on the path. And what is hidden may move.
//!
//! The traits are object-safe and take cases in batches, so the engine is compiled once and a dynamic call
//! is paid for each question, not for each case.

mod band;
mod board;
pub mod characters;
pub mod keywords;
mod model;
mod notation;
mod partition;
mod rules;
mod settings;
mod steps;
pub mod strategy;
mod term;

pub use band::{Band, Cut};
pub use board::{Board, Mark, Piece};
pub use model::{Laws, Model, is_finished, is_skipped};
pub use notation::{Gauge, Image, Notation, Vocabulary};
pub use partition::{Partition, follow, partition};
pub use rules::{
    Ending, Forks, Judgement, RelativeKey, Rules, Tolerance, is_ending, is_named, observe_each, path_cost,
    weight_of,
};
pub use settings::{Form, Inferred, Setting, Settings, whole_number};
pub use steps::Steps;
pub use term::Term;

/// A hidden case, numbered from 0.
pub type Case = u32;
/// What a question shows, in a numbering of the puzzle's own.
pub type Outcome = u32;
/// Weights, costs and their sums, as exact scaled integers.
pub type Amount = u128;
pub type Question = Term;
pub type Answer = Term;
pub type Step = (Question, Outcome);
/// Cases, each with an outcome that it can show.
pub type Seen = Vec<(Outcome, Case)>;

/// A point in play: the cases still possible, and how it was reached. If they move, they are as they are now.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub cases: &'a [Case],
    pub path: &'a [Step],
}

impl Situation<'_> {
    /// Whether some step so far has asked a question of which this holds.
    pub fn has_asked(self, is_it: impl Fn(&Question) -> bool) -> bool {
        self.path.iter().any(|step| is_it(&step.0))
    }
}

/// Whether cases of this total weight can each pay `cost` with every sum staying exact, and far below the
/// value that the search gives to what cannot be done.
pub fn sums_fit(weight: Amount, cost: Amount) -> bool {
    weight.checked_mul(cost).is_some_and(|most| most < 1 << 98)
}
