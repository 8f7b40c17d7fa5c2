//! The kinds of puzzle, one module each.

pub mod hurkle;
#[cfg(test)]
mod laws;
pub mod logic;
pub mod mastermind;
pub mod table;
pub mod weighing;
pub mod wordle;

use crate::diagnostic::Error;
use crate::fuzz::Vary;
use crate::puzzle::{Setting, Settings};

/// All that a kind must be to be registered in `program`.
pub trait Kind: Vary {
    const NAME: &str;
    const SETTINGS: &[Setting];
    /// What `oddball new` prints.
    const STARTER: &str;
    /// The limit of a file that gives none.
    const LIMIT: Option<u32> = None;
    /// The strategy of a file that gives none. An empty one is a gap, even where `todo` is a word of the puzzle.
    const STRATEGY: &str = "";

    fn read(settings: &mut Settings) -> Result<Self, Error>;

    /// Puzzles that people solve by mistake for this one, each with the words that follow "this works if".
    fn easier(&self) -> Vec<(&'static str, Self)> {
        Vec::new()
    }
}
