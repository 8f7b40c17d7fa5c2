//! The words that a strategy reserves, which a kind must keep its own names apart from.

use std::borrow::Cow;

use oddball_base::text::keyword;

/// The format reserves these in every kind, whether or not the kind gives them a meaning.
pub const KEYWORDS: [&str; 5] = ["deduce", "todo", "impossible", "mirror", "done"];

/// The key of a node that makes a repair.
pub const DO: &str = "do";

/// The rest of `do: swap the fan`.
pub fn after_do(text: &str) -> Option<&str> {
    text.split_once([' ', ':'])
        .filter(|(word, _)| keyword(word) == DO)
        .map(|(_, rest)| rest.trim_start_matches([' ', ':']))
}

pub fn first_word(text: &str) -> (Cow<'_, str>, &str) {
    let (first, rest) =
        text.split_once([' ', '_', '-']).filter(|(_, rest)| !rest.is_empty()).unwrap_or((text, ""));
    (keyword(first), rest.trim())
}

/// Whether `text`, standing alone as a node, is something other than an answer or a guess.
pub fn is_keyword(text: &str) -> bool {
    match first_word(text) {
        (word, "") => KEYWORDS.contains(&&*word),
        (word, _) => word == "goto" || word == "rule",
    }
}
