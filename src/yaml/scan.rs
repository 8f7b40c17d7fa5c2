//! Finds YAML's own brackets and commas, as opposed to those in quotes, comments and plain text.

use crate::diagnostic::Diagnostic;
use crate::limits;

/// Refuses deep brackets and endless values before the parser sees them: it takes quadratic time on the
/// first and thirty times the file's size in memory on the second.
pub fn check_size(text: &str) -> Result<(), Diagnostic> {
    let (mut scanner, mut bracketed) = (marks(text, 0), 0);
    for mark in scanner.by_ref() {
        if mark.depth > limits::NESTING {
            return Err(super::too_deep().at((mark.at..mark.at + 1).into()));
        }
        bracketed += usize::from(!b"]}".contains(&mark.symbol));
    }
    if scanner.values + bracketed > limits::NODES {
        Err(super::too_many_values().at(Default::default()))
    } else {
        Ok(())
    }
}

/// A bracket or a comma of a bracketed collection.
#[derive(Clone, Copy)]
pub struct Mark {
    pub at: usize,
    pub symbol: u8,
    /// How many brackets are open after it.
    pub depth: usize,
}

/// The marks of `text`, which starts at a key or a value, inside `depth` brackets.
pub fn marks(text: &str, depth: usize) -> Scanner<'_> {
    Scanner { bytes: text.as_bytes(), at: 0, line: 0, depth, in_plain: false, values: 0 }
}

pub struct Scanner<'t> {
    bytes: &'t [u8],
    at: usize,
    /// Where the current line starts.
    line: usize,
    depth: usize,
    /// Inside an unquoted scalar, where quotes, and outside brackets also brackets, are mere text.
    in_plain: bool,
    /// How many keys and items have started outside brackets.
    values: usize,
}

impl Scanner<'_> {
    fn skip_while(&mut self, keep: impl Fn(u8) -> bool) {
        self.at += self.bytes[self.at..].iter().take_while(|&&byte| keep(byte)).count();
    }

    fn blank_at(&self, at: usize) -> bool {
        self.bytes.get(at).is_none_or(u8::is_ascii_whitespace)
    }

    fn skip_quoted(&mut self, quote: u8) {
        while let Some(&byte) = self.bytes.get(self.at) {
            self.at = (self.at + if byte == b'\\' && quote == b'"' { 2 } else { 1 }).min(self.bytes.len());
            if byte == quote {
                return;
            }
        }
    }

    /// Skips the lines of a `|` or `>` block: those that are blank or deeper than the line that opens it.
    fn skip_block(&mut self) {
        let indent = |at: usize| self.bytes[at..].iter().take_while(|&&byte| byte == b' ').count();
        let (outer, mut at) = (indent(self.line), self.at);
        loop {
            at += self.bytes[at..].iter().take_while(|&&byte| byte != b'\n').count();
            if at == self.bytes.len() || indent(at + 1) <= outer && !self.blank_at(at + 1 + indent(at + 1)) {
                break;
            }
            at += 1;
        }
        self.at = at;
    }
}

impl Iterator for Scanner<'_> {
    type Item = Mark;

    fn next(&mut self) -> Option<Mark> {
        loop {
            let (at, symbol) = (self.at, *self.bytes.get(self.at)?);
            self.at += 1;
            let bracketed = self.depth > 0;
            match symbol {
                b'\n' => (self.line, self.in_plain) = (self.at, self.in_plain && bracketed),
                b' ' | b'\t' => {}
                b'#' if at == 0 || self.blank_at(at - 1) => self.skip_while(|byte| byte != b'\n'),
                b':' if self.blank_at(self.at) || !self.in_plain => {
                    (self.in_plain, self.values) = (false, self.values + usize::from(!bracketed))
                }
                b'-' | b'?' if !self.in_plain && self.blank_at(self.at) => self.values += 1,
                b'-' if at == self.line && self.bytes[at..].starts_with(b"--- ") => self.at += 2,
                b'&' | b'!' if !self.in_plain => self.skip_while(|byte| !b" \t\n,[]{}".contains(&byte)),
                b'"' | b'\'' if !self.in_plain => self.skip_quoted(symbol),
                b'|' | b'>' if !self.in_plain && !bracketed => self.skip_block(),
                b'[' | b'{' if bracketed || !self.in_plain => {
                    (self.depth, self.in_plain) = (self.depth + 1, false);
                    return Some(Mark { at, symbol, depth: self.depth });
                }
                b']' | b'}' | b',' if bracketed => {
                    (self.depth, self.in_plain) = (self.depth - usize::from(symbol != b','), false);
                    return Some(Mark { at, symbol, depth: self.depth });
                }
                _ => self.in_plain = true,
            }
        }
    }
}

#[test]
fn only_structural_brackets_count() {
    let text = "a: it's [plain\nb: |\n  [[ block\nc: {d: \"]\", e: [f]} # [comment\n";
    let symbols: Vec<u8> = marks(text, 0).map(|mark| mark.symbol).collect();
    assert_eq!(symbols, b"{,[]}");
}
