//! Lists as people write them on an arrow or in a box: `a, b or c`.

use std::ops::Range;

use itertools::Itertools;

/// No item of a list runs over more parts than this.
const LONGEST: usize = 8;

/// `text` as a list of things that `reads` accepts, each as long as it can be, since one may hold a separator.
pub fn pieces(text: &str, reads: impl Fn(&str) -> bool) -> Option<Vec<&str>> {
    if reads(text) {
        return Some(vec![text]);
    }
    // An item may start with another separator, as `/var full` does.
    let by_words = || text.split(" or ").map(|item| reads(item).then_some(item)).collect();
    longest_pieces(text, &reads).or_else(by_words)
}

fn longest_pieces<'t>(text: &'t str, reads: &dyn Fn(&str) -> bool) -> Option<Vec<&'t str>> {
    let (parts, mut pieces) = (parts(text), Vec::new());
    let mut rest = &parts[..];
    while let Some(first) = rest.first() {
        let piece = |count: usize| &text[first.start..rest[count - 1].end];
        let count =
            (1..=rest.len().min(LONGEST)).rev().find(|&count| count < parts.len() && reads(piece(count)))?;
        pieces.push(piece(count));
        rest = &rest[count..];
    }
    (!pieces.is_empty()).then_some(pieces)
}

/// What lies between `or`, commas, bars and slashes. One between digits is part of a number.
pub fn parts(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let separator = |at: usize| match bytes[at] {
        b',' | b'/' | b'|' if !(is_digit(at.wrapping_sub(1)) && is_digit(at + 1)) => Some((at, at + 1)),
        _ => bytes[at..].get(..4).filter(|word| word.eq_ignore_ascii_case(b" or ")).map(|_| (at + 1, at + 3)),
    };
    let separators =
        [(0, 0)].into_iter().chain((0..text.len()).filter_map(separator)).chain([(text.len(), 0)]);
    let between = separators.tuple_windows().map(|((_, start), (end, _))| {
        let part = text[start..end].trim_start();
        end - part.len()..end - part.len() + part.trim_end().len()
    });
    between.filter(|part| !part.is_empty()).collect()
}
