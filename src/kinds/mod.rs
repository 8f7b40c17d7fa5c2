//! The kinds of puzzle, one module each.

pub mod custom;
mod defined;
#[cfg(test)]
mod forking;
pub mod hurkle;
#[cfg(test)]
mod laws;
pub mod logic;
mod lying;
pub mod mastermind;
mod priors;
mod registry;
pub mod table;
pub mod weighing;
pub mod wordle;

pub use defined::{Defined, Puzzle};
pub use registry::{KINDS, Reader, Registered};

use crate::diagnostic::Error;
use crate::fuzz::Vary;
use crate::puzzle::{Setting, Settings, Vocabulary};

/// All that a kind must be to be registered.
pub trait Kind: Vary + Sized + 'static {
    const NAME: &str;
    const SETTINGS: &[Setting];
    const VOCABULARY: &Vocabulary;
    /// What `oddball new` prints.
    const STARTER: &str;
    /// The limit of a file that gives none.
    const LIMIT: Option<u32> = None;
    /// The strategy of a file that gives none. An empty one is a gap, even where `todo` is a word of the puzzle.
    const STRATEGY: &str = "";

    fn read(settings: &mut Settings) -> Result<Self, Error>;
}
