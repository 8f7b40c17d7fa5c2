//! What the readers of connectives, simple statements and sums share.

use oddball_base::limits;

use super::grid::Grid;
use super::words::{Miss, Read, after, after_any, expect};

#[derive(Clone, Copy)]
pub struct Parser<'g> {
    pub grid: &'g Grid,
    depth: usize,
}

impl<'g> Parser<'g> {
    pub fn new(grid: &'g Grid) -> Self {
        Self { grid, depth: 0 }
    }

    pub fn deeper<'t>(self, text: &'t str) -> Result<Self, Miss<'t>> {
        if self.depth < limits::NESTING {
            return Ok(Self { depth: self.depth + 1, ..self });
        }
        let miss = Miss::wrong(
            text,
            &text[text.ceil_char_boundary(1)..],
            "the statement nests more than 128 deep",
            "split it into several clues",
        );
        Err(Miss { too_large: true, ..miss })
    }
}

/// A statement must be followed by a connective or an end.
pub fn can_follow(rest: &str) -> bool {
    matches!(rest.trim(), "" | "." | "?")
        || after_any(rest, &["and", "or", "then", "xor", "iff", ")", ","]).is_some()
}

/// Items apart by commas, up to and past the closing parenthesis.
pub fn list<'t, T>(mut text: &'t str, read: impl Fn(&'t str) -> Read<'t, T>) -> Read<'t, Vec<T>> {
    let mut items = Vec::new();
    loop {
        let (item, rest) = read(text)?;
        items.push(item);
        match after(rest, ",") {
            Some(next) => text = next,
            None => return Ok((items, expect(rest, ")")?)),
        }
    }
}
