//! Text as it was read from a file, and places in it.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

/// How the library gets at a file. The caller supplies it, so the core does no I/O of its own.
pub type ReadFile<'a> = dyn Fn(&Path) -> io::Result<Vec<u8>> + 'a;

/// The caller's word that time is up. Long jobs ask it often, from any thread.
pub type Stop<'a> = dyn Fn() -> bool + Sync + 'a;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Whether the lines ended as on Windows.
    pub crlf: bool,
    /// Whether the bytes were not UTF-8 and had no mark, so that Windows-1252 was assumed.
    pub assumed_1252: bool,
    /// The text with only its line ends evened out, if that differs.
    typed: Option<String>,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    /// Evens out what editors vary and readers cannot see: line ends, odd spaces and the form of accents.
    pub fn new(name: impl Into<String>, text: &str) -> Arc<Self> {
        Arc::new(Self::evened(name.into(), text))
    }

    fn evened(name: String, text: &str) -> Self {
        let crlf = text.contains("\r\n");
        let typed =
            if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() };
        let (text, typed) = match (!typed.is_ascii()).then(|| even(&typed)) {
            Some(text) if text != typed => (text, Some(typed)),
            _ => (typed, None),
        };
        Self { name, text, crlf, assumed_1252: false, typed, line_starts: OnceLock::new() }
    }

    /// Decodes UTF-8, UTF-16 with a byte-order mark, or else Windows-1252, as spreadsheets save it.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Arc<Self> {
        let unmarked: &Encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
        let (text, encoding, _) = unmarked.decode(bytes);
        // DOS ends a file with Ctrl-Z.
        let text = text.trim_end().strip_suffix('\x1a').unwrap_or(&text);
        Arc::new(Self { assumed_1252: encoding == WINDOWS_1252, ..Self::evened(name.into(), text) })
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let breaks = self.text.match_indices('\n').map(|(at, _)| at as u32 + 1);
            std::iter::once(0).chain(breaks).collect()
        })
    }

    /// The number, from 1, of the line that holds `offset`.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset)
    }

    /// The line that holds `offset`, without its line break.
    pub fn line_range(&self, offset: usize) -> Range<usize> {
        let (starts, number) = (self.line_starts(), self.line_number(offset));
        starts[number - 1] as usize..starts.get(number).map_or(self.text.len(), |&next| next as usize - 1)
    }

    /// The column, in characters from 1, of `offset`.
    pub fn column(&self, offset: usize) -> usize {
        let offset = self.text.floor_char_boundary(offset);
        self.text[self.line_range(offset).start..offset].chars().count() + 1
    }

    /// Where `part` lies, if it is a slice of this text.
    pub fn span_of(&self, part: &str) -> Option<Span> {
        offset_in(&self.text, part).map(|start| (start..start + part.len()).into())
    }

    /// What the path in the scalar at `span` may mean, the likeliest first. To a file system odd spaces and
    /// the form of accents do matter, so it is first as it was typed.
    pub fn spellings(&self, path: &str, span: Span) -> Vec<String> {
        // Between quotes and escapes, a scalar is as it stands in the text.
        let mut rest = self.text.get(span.range()).unwrap_or_default();
        let restore = |piece: &'_ str| {
            let plain = piece.trim_end_matches(['\'', '"', '\\']);
            let Some(at) = rest.find(plain) else { return piece.to_owned() };
            let typed = self.span_of(&rest[at..at + plain.len()]).and_then(|span| self.as_typed(span));
            rest = &rest[at + plain.len()..];
            typed.unwrap_or(plain).to_owned() + &piece[plain.len()..]
        };
        let typed: String = path.split_inclusive(['\'', '"', '\\']).map(restore).collect();
        let path = path.trim();
        [&typed, typed.trim(), path, &path.nfd().collect::<String>()]
            .into_iter()
            .unique()
            .map(str::to_owned)
            .collect()
    }

    /// A part of one line as it was typed, with any odd spaces at its ends.
    fn as_typed(&self, span: Span) -> Option<&str> {
        let line = self.typed.as_ref()?.split('\n').nth(self.line_number(span.start as usize) - 1)?;
        let cuts = line.char_indices().map(|(at, _)| at).chain([line.len()]).collect_vec();
        let [start, end] = [span.start, span.end].map(|offset| {
            let before = offset as usize - self.line_range(span.start as usize).start;
            cuts[cuts.partition_point(|&cut| even(&line[..cut]).len() <= before) - 1]
        });
        let is_odd = |c: char| !c.is_ascii() && even(&c.to_string()).trim().is_empty();
        let wide = line[..start].trim_end_matches(is_odd).len()
            ..line.len() - line[end..].trim_start_matches(is_odd).len();
        (even(&line[start..end]) == self.text[span.range()]).then(|| &line[wide])
    }
}

fn even(text: &str) -> String {
    let visible =
        text.chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}')).nfc();
    visible.map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c }).collect()
}

/// Where `part` starts, if it is a slice of `whole`.
pub fn offset_in(whole: &str, part: &str) -> Option<usize> {
    let start = part.as_ptr().addr().checked_sub(whole.as_ptr().addr())?;
    (start + part.len() <= whole.len()).then_some(start)
}

/// A hash of `bytes` and of what came `before`, which is the same on every machine and in every release.
pub fn digest(before: u128, bytes: &[u8]) -> u128 {
    siphasher::sip128::SipHasher13::new_with_key(&before.to_le_bytes()).hash(bytes).as_u128()
}
