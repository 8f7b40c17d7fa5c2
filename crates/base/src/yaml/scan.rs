//! Finds YAML's own punctuation, as opposed to the same characters in quotes, comments and plain text.

use crate::diagnostic::Diagnostic;
use crate::limits;

/// YAML wants a `?` before a key of more than 1,024 bytes. This leaves room for its quotes and spaces.
pub const LONGEST_KEY: usize = 1000;

/// Refuses deep brackets and endless values before the parser sees them: it takes quadratic time on the
/// first and thirty times the file's size in memory on the second.
pub fn check_size(text: &str) -> Result<(), Diagnostic> {
    let mut values = 0;
    for mark in marks(text, 0) {
        if mark.depth > limits::NESTING {
            return Err(super::too_deep().at((mark.at..mark.end).into()));
        }
        values += usize::from(if mark.depth > 0 { b"[{," } else { b":-?" }.contains(&mark.symbol));
    }
    if values > limits::NODES { Err(super::too_many_values().at(Default::default())) } else { Ok(()) }
}

/// A piece of YAML's syntax.
#[derive(Clone, Copy)]
pub struct Mark {
    /// A bracket, a comma, `-` or `?`; or it stands for an anchor (`&`), an alias (`*`), a comment (`#`),
    /// text in double quotes (`"`), or a key up to and with its `:`.
    pub symbol: u8,
    pub at: usize,
    pub end: usize,
    /// How many brackets are open after it.
    pub depth: usize,
}

/// The marks of `text`, which starts at a key or a value, inside `depth` brackets.
pub fn marks(text: &str, depth: usize) -> impl Iterator<Item = Mark> {
    Scanner { bytes: text.as_bytes(), at: 0, line: 0, depth, in_plain: false, node: None, margin: None }
}

struct Scanner<'t> {
    bytes: &'t [u8],
    at: usize,
    /// Where the current line starts.
    line: usize,
    depth: usize,
    /// Inside an unquoted scalar, where quotes, and outside brackets also brackets, are mere text.
    in_plain: bool,
    /// Where the current key or value starts, if on this line.
    node: Option<usize>,
    /// The column of the latest key or `-` outside brackets. Its text goes on over any deeper lines.
    margin: Option<usize>,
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

    /// Whether the line that starts at `line` is blank or deeper than the margin.
    fn goes_on(&self, line: usize) -> bool {
        let indent = self.bytes[line..].iter().take_while(|&&byte| byte == b' ').count();
        self.margin.is_some_and(|margin| indent > margin) || self.blank_at(line + indent)
    }

    /// Skips the lines of a `|` or `>` block.
    fn skip_block(&mut self) {
        while self.at < self.bytes.len() && self.goes_on(self.at + 1) {
            self.at += 1;
            self.skip_while(|byte| byte != b'\n');
        }
    }

    /// Ends a key or a value with the mark that starts at `at`.
    fn part(&mut self, symbol: u8, at: usize) -> Option<Mark> {
        if self.depth == 0 && b":-?".contains(&symbol) {
            self.margin = Some(at - self.line);
        }
        (self.in_plain, self.node) = (false, None);
        self.mark(symbol, at)
    }

    fn mark(&self, symbol: u8, at: usize) -> Option<Mark> {
        Some(Mark { symbol, at, end: self.at, depth: self.depth })
    }
}

impl Iterator for Scanner<'_> {
    type Item = Mark;

    fn next(&mut self) -> Option<Mark> {
        let mut opens_block = false;
        loop {
            let (at, symbol) = (self.at, *self.bytes.get(self.at)?);
            self.at += 1;
            let (bracketed, node) = (self.depth > 0, self.node.unwrap_or(at));
            if !symbol.is_ascii_whitespace() {
                self.node = Some(node);
            }
            match symbol {
                b'\n' if std::mem::take(&mut opens_block) => {
                    self.at = at;
                    self.skip_block();
                }
                b'\n' => {
                    (self.line, self.node) = (self.at, None);
                    self.in_plain = self.in_plain && (bracketed || self.goes_on(self.at));
                }
                b' ' | b'\t' => {}
                b'#' if !self.in_plain || self.blank_at(at - 1) => {
                    self.skip_while(|byte| byte != b'\n');
                    let comment = self.part(symbol, at);
                    if opens_block {
                        self.skip_block();
                    }
                    return comment;
                }
                _ if opens_block => {}
                b':' if self.blank_at(self.at) || bracketed && !self.in_plain => {
                    return self.part(symbol, node);
                }
                b'-' | b'?' if !self.in_plain && self.blank_at(self.at) => return self.part(symbol, at),
                b'-' if at == self.line && self.bytes[at..].starts_with(b"---") && self.blank_at(at + 3) => {
                    (self.at, self.node) = (at + 3, None)
                }
                b'!' if !self.in_plain => self.skip_while(|byte| !b" \t\n,[]{}".contains(&byte)),
                b'&' | b'*' if !self.in_plain => {
                    self.skip_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
                    return self.mark(symbol, at);
                }
                b'\'' if !self.in_plain => self.skip_quoted(symbol),
                b'"' if !self.in_plain => {
                    self.skip_quoted(symbol);
                    return self.mark(symbol, at);
                }
                b'|' | b'>' if !self.in_plain && !bracketed => opens_block = true,
                b'[' | b'{' if bracketed || !self.in_plain => {
                    self.depth += 1;
                    return self.part(symbol, at);
                }
                b']' | b'}' | b',' if bracketed => {
                    self.depth -= usize::from(symbol != b',');
                    return self.part(symbol, at);
                }
                _ => self.in_plain = true,
            }
        }
    }
}

#[test]
fn only_structural_marks_count() {
    let text = "a: it's [plain\n  'and &on\nb: | # c\n  [[ # block\nc: &x {d: \"]\", e: [*x]} # [comment\n";
    let symbols: Vec<u8> = marks(text, 0).map(|mark| mark.symbol).collect();
    assert_eq!(symbols, b"::#:&{:\",:[*]}#");
}
