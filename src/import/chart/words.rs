//! What people put around the words of a box or an arrow: numbering, emoji and remarks.

use itertools::Itertools;
use oddball_base::text::{keyword, reply};
use unicode_properties::UnicodeEmoji;

/// Without its numbering and its emoji, unless nothing else is there.
pub fn plain(text: &str) -> String {
    // Unicode counts digits, `#` and `©` as emoji, and not the ticks.
    let is_picture = |c: char| c > 'ÿ' && c.is_emoji_char_or_emoji_component() || "✓✗✘".contains(c);
    let words = text.split(is_picture).flat_map(str::split_whitespace).join(" ");
    let words =
        words.split_once(' ').filter(|(first, _)| is_numbering(first)).map_or(&*words, |(_, rest)| rest);
    let after_step = words
        .splitn(3, ' ')
        .collect_tuple()
        .filter(|&(step, number, _)| keyword(step) == "step" && is_numbering(number));
    let words = after_step.map_or(words, |(.., rest)| rest);
    if words.is_empty() { text.trim() } else { words }.to_owned()
}

/// `2.`, `2a)` or `Q2:`.
fn is_numbering(word: &str) -> bool {
    let Some(mark) = word.strip_prefix('Q').unwrap_or(word).strip_suffix(['.', ')', ':']) else {
        return false;
    };
    let number = mark.strip_suffix(|c: char| c.is_ascii_lowercase()).unwrap_or(mark);
    number.len() <= 3 && number.parse::<u16>().is_ok()
}

/// Without words in brackets at its end, as in `Yes (even a little)`.
pub fn unremarked(text: &str) -> &str {
    let split = text.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    split
        .filter(|(_, remark)| remark.contains(char::is_alphabetic))
        .map_or(text, |(words, _)| words.trim_end())
}

pub fn yes_or_no(text: &str) -> Option<bool> {
    reply(bare(unremarked(&plain(text))))
}

/// Without the punctuation and emphasis around it.
pub fn bare(text: &str) -> &str {
    text.trim_start_matches(['*', '¿', '¡']).trim_end_matches(['?', '.', ':', '!', '*', '？', ' '])
}
