//! Spells differently what the parser would misread or refuse, and keeps track of the places.
//!
//! - After an anchor's name is used twice, `serde_yaml` lets the next anchor capture its aliases. So each
//!   later use gets a name of its own.
//! - JSON writes an emoji as two escapes, `\ud83d\ude00`, where YAML has one.
//! - A long key needs a `?` before it, which files of the first release lack.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::scan::{self, LONGEST_KEY};
use crate::source::{Span, offset_in};

/// The text that the parser gets.
pub struct Patched {
    pub text: String,
    /// Where each change ends, here and in the original.
    ends: Vec<(usize, usize)>,
}

impl Patched {
    pub fn new(original: &str) -> Self {
        let (mut text, mut ends, mut done) = (String::new(), Vec::new(), 0);
        let mut changes = changes(original);
        changes.sort_by_key(|(range, _)| (range.start, range.end));
        for (range, new) in changes {
            text.extend([&original[done..range.start], &new]);
            done = range.end;
            ends.push((text.len(), done));
        }
        Self { text: text + &original[done..], ends }
    }

    /// The offset in the original that `offset` stands for.
    pub fn original(&self, offset: usize) -> usize {
        let passed = &self.ends[..self.ends.partition_point(|&(end, _)| end <= offset)];
        passed.last().map_or(offset, |&(here, there)| offset - here + there)
    }

    /// Where `part` lies in the original, if it is a slice of this text.
    pub fn span_of(&self, part: &str) -> Option<Span> {
        let start = self.original(offset_in(&self.text, part)?);
        Some((start..start + part.len()).into())
    }
}

fn changes(text: &str) -> Vec<(Range<usize>, String)> {
    let (mut changes, mut uses) = (Vec::new(), FxHashMap::<&str, usize>::default());
    for mark in scan::marks(text, 0) {
        let insert = |at: usize, new: String| (at..at, new);
        match mark.symbol {
            b'&' | b'*' if mark.end > mark.at + 1 => {
                let count = uses.entry(&text[mark.at + 1..mark.end]).or_default();
                *count += usize::from(mark.symbol == b'&');
                changes.extend((*count > 1).then(|| insert(mark.end, format!("--use-{count}"))));
            }
            b'"' => changes.extend(surrogate_pairs(text, mark.at..mark.end)),
            b':' if mark.end - mark.at > LONGEST_KEY
                && !text[..mark.at].trim_end_matches(' ').ends_with('?') =>
            {
                let lead = text[..mark.at].trim_end_matches([' ', '-']);
                if mark.depth > 0 {
                    changes.push(insert(mark.at, "? ".into()));
                } else if lead.is_empty() || lead.ends_with('\n') {
                    changes.push(insert(mark.at, "? ".into()));
                    changes.push(insert(mark.end - 1, format!("\n{}", " ".repeat(mark.at - lead.len()))));
                }
            }
            _ => {}
        }
    }
    changes
}

fn surrogate_pairs(text: &str, quoted: Range<usize>) -> Vec<(Range<usize>, String)> {
    let unit = |at: usize| u16::from_str_radix(text.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut pairs, mut at) = (Vec::new(), quoted.start);
    while at < quoted.end {
        let pair = || char::decode_utf16([unit(at)?, unit(at + 6)?]).next()?.ok();
        if let Some(letter @ '\u{10000}'..) = pair() {
            pairs.push((at..at + 12, format!("\\U{:08x}", u32::from(letter))));
        }
        at += if text.as_bytes()[at] == b'\\' { 2 } else { 1 };
    }
    pairs
}
