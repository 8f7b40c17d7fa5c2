//! Playing a puzzle by typed lines. A game does no I/O: it is given a line and says what follows.

mod coach;
mod detour;
mod guide;
mod hunt;
mod position;
mod walk;

pub use detour::{Detour, Way};
pub use guide::Guide;
pub use hunt::Hunt;
pub use position::{Move, Position};
pub use walk::Walk;

/// Who does what.
#[derive(Clone, Copy)]
pub enum Mode {
    /// The strategy asks, and the user reports the outcomes.
    Guide,
    /// The user asks about a secret drawn by this seed.
    Hide(u64),
    /// The user asks, and the outcomes are as unhelpful as they can consistently be.
    Adversary,
}

pub trait Game {
    fn introduction(&self) -> Vec<String>;

    /// What to show before the next line is read, or how the game ended.
    fn turn(&self) -> Turn;

    /// The answer to a line that the user typed.
    fn reply(&mut self, line: &str) -> Vec<String>;
}

#[derive(Clone)]
#[doc(hidden)]
pub enum Turn {
    Prompt(String),
    Over { lines: Vec<String>, won: bool },
}
