//! Rescues the comments and notes of text that is about to be rewritten.

use super::scalar::{Context, scalar};
use crate::document::Value;
use crate::source::offset_in;
use crate::text::{keyword, printable};
use crate::yaml::scan;

/// For each line of `text`, the comment that ends it, with a space before it unless it starts the line; or nothing.
pub fn comments(text: &str) -> impl Iterator<Item = &str> {
    let mut starts = scan::marks(text, 0).filter(|mark| mark.symbol == b'#').map(|mark| mark.at).peekable();
    text.lines().map(move |line| {
        let start = offset_in(text, line).unwrap_or_default();
        let comment = starts.next_if(|&at| at < start + line.len()).map_or(line.len(), |at| at - start);
        &line[comment - usize::from(comment < line.len() && line[..comment].ends_with([' ', '\t']))..]
    })
}

/// `comments`, and the notes in `value` that `rewritten` lacks, as one comment each.
pub fn rescued<'t>(comments: impl Iterator<Item = &'t str>, value: &Value, rewritten: &str) -> Vec<String> {
    let comments = comments.filter(|comment| !comment.is_empty()).map(|comment| comment.trim().to_owned());
    let is_kept = |note: &str| {
        note.lines().all(|line| rewritten.contains(line))
            || rewritten.contains(&*scalar(note, Context::Block))
    };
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
