//! The words and the punctuation of a NEXUS file, without its comments.

use std::sync::Arc;

use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Source;
use oddball_base::text::uncurled;

use crate::matrix::{mistake, tidy};

#[derive(Clone, Copy)]
pub struct Token<'s> {
    /// A slice of the source, with any quotes.
    pub text: &'s str,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn is(self, word: &str) -> bool {
        self.text.eq_ignore_ascii_case(word)
    }

    pub fn is_punctuation(self) -> bool {
        self.text.len() == 1 && PUNCTUATION.contains(self.text)
    }

    /// What it says. Outside quotes, `_` is a space.
    pub fn word(self) -> String {
        tidy(&match self.text.as_bytes() {
            [b'\'', .., b'\''] => self.text[1..self.text.len() - 1].replace("''", "'"),
            [b'"', .., b'"'] => self.text[1..self.text.len() - 1].to_owned(),
            _ if self.text.starts_with(['‘', '“']) => uncurled(self.text).to_owned(),
            _ => self.text.replace('_', " "),
        })
    }
}

/// `-` and `+` are punctuation too, but people write `Rosa_x-alba`, and in a matrix each symbol stands alone anyway.
const PUNCTUATION: &str = "(){}/,;=";

pub fn tokens(source: &Arc<Source>) -> Result<Vec<Token<'_>>, Diagnostic> {
    const MOST: usize = 1 << 24;
    let (mut tokens, mut rest, mut starts_line) = (Vec::new(), &*source.text, true);
    while let Some(first) = rest.chars().next() {
        let end = match first {
            '[' => {
                let mut depth = 0;
                let closes = |c| {
                    depth += i32::from(c == '[') - i32::from(c == ']');
                    depth == 0
                };
                rest.find(closes).map(|at| at + 1)
            }
            '\'' => {
                let mut quotes = rest.match_indices('\'').map(|(at, _)| at + 1).skip(1).step_by(2);
                quotes.find(|&end| !rest[end..].starts_with('\''))
            }
            '"' => rest[1..].find('"').map(|at| at + 2),
            // A word processor curls the quotes. Within a word, `’` is an apostrophe.
            '‘' | '“' => {
                let mut ends =
                    rest.match_indices(if first == '‘' { '’' } else { '”' }).map(|(at, own)| at + own.len());
                ends.find(|&end| !rest[end..].starts_with(char::is_alphanumeric))
            }
            _ if first.is_whitespace() || PUNCTUATION.contains(first) => Some(first.len_utf8()),
            _ => rest
                .find(|c: char| c.is_whitespace() || c == '[' || PUNCTUATION.contains(c))
                .or(Some(rest.len())),
        };
        let end =
            end.ok_or_else(|| mistake(source, rest, format!("this `{first}` is never closed"), "close it"))?;
        if tokens.len() == MOST {
            return Err(Diagnostic::too_large("the file has more than 2^24 words", "split the matrix"));
        } else if first != '[' && !first.is_whitespace() {
            tokens.push(Token { text: &rest[..end], starts_line: std::mem::take(&mut starts_line) });
        }
        (starts_line, rest) = (starts_line || first == '\n', &rest[end..]);
    }
    Ok(tokens)
}
