//! Rescues the comments and notes of text that is about to be rewritten.

use crate::document::Value;
use crate::text::{keyword, printable};

/// For each line of `text`, the comment that ends it, with a space before it unless it starts the line; or nothing.
pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    // While in a `|` or `>` block, the indentation of the line that opened it.
    let mut block = None;
    text.lines().map(move |line| {
        let indent = line.len() - line.trim_start().len();
        if block.is_some_and(|outer| indent > outer || line.trim().is_empty()) {
            return "";
        }
        let outside_quotes = |&(at, _): &(usize, _)| line[..at].matches('"').count().is_multiple_of(2);
        let after_text = || line.match_indices(" #").find(outside_quotes).map_or(line.len(), |(at, _)| at);
        let (code, comment) = line.split_at(if line.starts_with('#') { 0 } else { after_text() });
        let opener = code.trim_end().trim_end_matches(['+', '-']).strip_suffix(['|', '>']);
        block = opener.filter(|before| before.trim_end().ends_with([':', '-'])).map(|_| indent);
        comment
    })
}

/// `comments`, and the notes in `value` that `rewritten` lacks, as one comment each.
pub fn rescued<'t>(comments: impl Iterator<Item = &'t str>, value: &Value, rewritten: &str) -> Vec<String> {
    let comments = comments.filter(|comment| !comment.is_empty()).map(|comment| comment.trim().to_owned());
    let is_kept = |note: &str| note.lines().all(|line| rewritten.contains(line));
    let lost = notes(value).into_iter().filter(|note| !is_kept(note));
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
