//! Rescues the comments and notes of text that is about to be rewritten.

use crate::document::Value;
use crate::text::{keyword, printable};

/// The comment that ends a line, with a space before it unless it starts the line; or nothing.
pub fn comment(line: &str) -> &str {
    let outside_quotes = |&(at, _): &(usize, _)| line[..at].matches('"').count().is_multiple_of(2);
    let after_text = || line.match_indices(" #").find(outside_quotes).map_or("", |(at, _)| &line[at..]);
    if line.starts_with('#') { line } else { after_text() }
}

/// The comments of `lines`, and the notes in `value` that `rewritten` lacks, as one comment each.
pub fn rescued<'t>(lines: impl Iterator<Item = &'t str>, value: &Value, rewritten: &str) -> Vec<String> {
    let comments =
        lines.map(comment).filter(|comment| !comment.is_empty()).map(|comment| comment.trim().to_owned());
    let lost = notes(value).into_iter().filter(|note| !rewritten.contains(note));
    comments.chain(lost.map(|note| format!("# {}", printable(note)))).collect()
}

/// The notes at any depth. This recurses no deeper than the document nests.
fn notes(value: &Value) -> Vec<&str> {
    let entries = value.as_map().unwrap_or_default().iter();
    entries
        .flat_map(|entry| {
            if keyword(&entry.key) == "note" {
                Vec::from_iter(entry.value.as_text())
            } else {
                notes(&entry.value)
            }
        })
        .collect()
}
