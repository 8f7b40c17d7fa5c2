//! The kinds of puzzle, one module each.

pub mod custom;
pub mod hurkle;
pub mod logic;
mod lying;
pub mod mastermind;
mod priors;
mod registry;
pub mod table;
pub mod weighing;
pub mod wordle;

use oddball_base::diagnostic::Error;
use oddball_rules::{Setting, Settings, Vocabulary};
use oddball_search::Vary;
pub use registry::{KINDS, Reader, Registered};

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
