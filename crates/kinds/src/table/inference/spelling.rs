//! The parts of one cell: its markup, its list of values, its remark. Nothing here looks at another cell.

use std::borrow::Cow;

use itertools::Itertools;
use oddball_base::text::{fold, plain_dashes};
use unicode_normalization::UnicodeNormalization;

use super::vocabulary::{EXCEPTIONS, HEDGES, SEPARATORS};

/// A cell without emphasis, links, footnote signs and tags. A `<br>` becomes a line break.
pub fn plain(cell: &str) -> Cow<'_, str> {
    const TAGS: [&str; 6] = ["b", "i", "em", "strong", "code", "kbd"];
    // Far longer than any value, and what follows takes more than one pass.
    const LONGEST: usize = 1000;
    if cell.len() > LONGEST || !cell.contains(['*', '_', '`', '[', '<', '†', '‡', '\\', '&']) {
        return cell.into();
    }
    let mut text = cell.to_owned();
    for tag in ["<br>", "<br/>", "<br />", "<BR>"] {
        text = text.replace(tag, "\n");
    }
    for tag in TAGS {
        text = text.replace(&format!("<{tag}>"), "").replace(&format!("</{tag}>"), "");
    }
    while let Some((before, (_, after))) = around(&text, "[^", "]") {
        text = format!("{before}{after}");
    }
    while let Some((link, (_, after))) = around(&text, "](", ")")
        && let Some((before, shown)) = link.rsplit_once('[')
        && !shown.is_empty()
    {
        text = format!("{before}{shown}{after}");
    }
    for mark in ["**", "`"] {
        while let Some((before, (inner, after))) = around(&text, mark, mark).filter(|it| !it.1.0.is_empty()) {
            text = format!("{before}{inner}{after}");
        }
    }
    let text = html_escape::decode_html_entities(text.trim().trim_end_matches(['†', '‡']));
    let inner = ["__", "_", "*"].iter().find_map(|mark| text.strip_prefix(mark)?.strip_suffix(mark));
    let text = inner.filter(|inner| !inner.starts_with(['*', '_'])).unwrap_or(&text);
    let text =
        ["+", "-", "*", "_"].iter().fold(text.to_owned(), |text, c| text.replace(&format!("\\{c}"), c));
    // A cell that is only a mark is a value, but one that is only space is empty.
    match text.trim() {
        "" if !cell.contains(['<', '&']) => cell.into(),
        text => text.to_owned().into(),
    }
}

/// What stands before `open`, between it and `close`, and after that.
fn around<'a>(text: &'a str, open: &str, close: &str) -> Option<(&'a str, (&'a str, &'a str))> {
    let (before, rest) = text.split_once(open)?;
    Some((before, rest.split_once(close)?))
}

/// The same for texts that only a typesetter can tell apart, such as `µ` and `μ`, or `-` and `−`.
pub fn evened(text: &str) -> String {
    let text = plain_dashes(text).split_whitespace().join(" ");
    if text.is_ascii() {
        return text;
    }
    // `10³` is not `103`.
    let is_kept = |c: char| c.is_numeric() && !('０'..='９').contains(&c);
    text.chars()
        .map(|c| if is_kept(c) { c.to_string() } else { std::iter::once(c).nfkc().collect() })
        .collect()
}

/// The same for `non-motile` and `nonmotile`, for `grey` and `gray`, and for `0x0a` and `0xa`.
pub fn run_together(text: &str) -> String {
    if let Some(digits) = text.strip_prefix("0x") {
        return format!("0x{}", digits.trim_start_matches('0'));
    }
    // A lone letter may be a code of its own, as in `a-b`.
    let words = text.split([' ', '-']).collect_vec();
    let are_words = words.iter().all(|word| word.len() > 1 && word.chars().all(char::is_alphabetic));
    if are_words { words.concat().replace("gray", "grey") } else { text.to_owned() }
}

/// The items of `[a, b]` or `{a, b}`, without any quotes.
pub fn bracketed(cell: &str) -> Option<Vec<&str>> {
    let inner = [('[', ']'), ('{', '}')].iter().find_map(|&(a, b)| cell.strip_prefix(a)?.strip_suffix(b))?;
    let items = inner.split([',', ';']).map(|item| item.trim().trim_matches(['\'', '"'])).collect_vec();
    (!inner.contains(['[', ']', '{', '}']) && !items.contains(&"")).then_some(items)
}

/// The parts of `white or pink`; one, if it is no list. A bracket is never cut.
pub fn listed(cell: &str) -> Vec<&str> {
    let (mut parts, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, c) in cell.char_indices() {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            // The slash of a closing tag parts nothing.
            _ if depth == 0 && at >= start && !cell[..at].ends_with('<') => {
                let is_here =
                    |it: &&&str| cell.get(at..at + it.len()).is_some_and(|own| own.eq_ignore_ascii_case(it));
                if let Some(separator) = SEPARATORS.iter().find(is_here) {
                    parts.push(cell[start..at].trim());
                    start = at + separator.len();
                }
            }
            _ => {}
        }
    }
    parts.push(cell[start..].trim());
    parts.retain(|part| !part.is_empty());
    if let [first, _, ..] = &mut parts[..] {
        *first = first.strip_prefix("either ").or(first.strip_prefix("Either ")).unwrap_or(first);
    }
    if parts.len() > 1 { parts } else { vec![cell] }
}

/// The parts between the user's own `separator`. If that is a word, it cuts no other word.
pub fn parted<'a>(cell: &'a str, separator: &str, cuts_words: bool) -> Vec<&'a str> {
    let is_word = |c: Option<char>| c.is_some_and(char::is_alphanumeric) && separator.is_ascii();
    let cuts = cell.match_indices(separator).map(|(at, _)| at).filter(|&at| {
        let joins_before = is_word(separator.chars().next()) && is_word(cell[..at].chars().next_back());
        let joins_after =
            is_word(separator.chars().next_back()) && is_word(cell[at + separator.len()..].chars().next());
        cuts_words || !joins_before && !joins_after
    });
    let mut start = 0;
    let part = |end: usize| cell[std::mem::replace(&mut start, end + separator.len())..end].trim();
    cuts.chain([cell.len()]).map(part).filter(|part| !part.is_empty()).collect()
}

/// `red`, of `not red` or `not(red)`.
pub fn negated(cell: &str) -> Option<&str> {
    if let Some(value) = excepted(cell) {
        return Some(value);
    }
    let rest = cell.get(..3).filter(|word| word.eq_ignore_ascii_case("not")).map(|_| &cell[3..])?;
    let bracketed = rest.trim_start().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    bracketed.or(rest.strip_prefix(' ')).map(str::trim)
}

/// `red`, of `any but red`.
pub fn excepted(cell: &str) -> Option<&str> {
    let after =
        |lead: &str| cell.split_at_checked(lead.len()).filter(|(own, _)| own.eq_ignore_ascii_case(lead));
    EXCEPTIONS.iter().find_map(after).map(|(_, value)| value.trim())
}

/// `white`, of `usually white`, `white, usually` or `white?`.
pub fn hedged(cell: &str) -> Option<&str> {
    let first = cell.split_once(' ').filter(|(word, _)| HEDGES.have(&fold(word))).map(|(_, rest)| rest);
    let last = || cell.rsplit_once(' ').filter(|(_, word)| HEDGES.have(&fold(word).replace(['(', ')'], "")));
    first
        .or(cell.strip_suffix('?'))
        .or_else(|| Some(last()?.0.trim_end_matches(',')))
        .map(str::trim)
        .filter(|value| !value.is_empty())
}

/// The value before a star, a footnote or a remark in brackets, and that remark. `Fe(II)` has none.
pub fn remarked(cell: &str) -> Option<(&str, &str)> {
    let footnoted = cell.strip_suffix("</sup>").and_then(|rest| rest.split_once("<sup>"));
    // `10<sup>3</sup>` has an exponent.
    if let Some(parts) =
        footnoted.filter(|(value, _)| !value.is_empty() && !value.ends_with(char::is_numeric))
    {
        return Some(parts);
    }
    let unraised = cell.trim_end_matches(|c| "⁰¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈᵉ".contains(c));
    if unraised.len() < cell.len() && !unraised.is_empty() && !unraised.ends_with(char::is_numeric) {
        return Some((unraised, &cell[unraised.len()..]));
    }
    let starred = cell.trim_end_matches('*');
    let (value, remark) = match cell.strip_suffix([')', ']']) {
        _ if starred.len() < cell.len() => (starred, ""),
        Some(rest) => rest.split_once(['(', '[']).filter(|(value, remark)| {
            !value.ends_with(char::is_alphanumeric) || cell.ends_with(']') && remark.parse::<u8>().is_ok()
        })?,
        None => return None,
    };
    Some((value.trim(), remark)).filter(|(value, _)| !value.is_empty())
}

#[test]
fn markup_goes_and_a_lone_mark_stays() {
    for cell in ["**on**", "`on`", "on[^1]", "on†", "on<br>", "_on_", "<b>on</b>", "[on](a.md)", "**on**[^a]"]
    {
        assert_eq!(plain(cell), "on", "{cell}");
    }
    for cell in ["*", "**", "***", "****", "†", "_", "a_b_c", "< 3", "[a, b]", "R&D"] {
        assert_eq!(plain(cell), cell);
    }
}

#[test]
fn a_word_is_never_cut() {
    assert_eq!(listed("whorled, or opposite (rarely a, b)"), ["whorled", "opposite (rarely a, b)"]);
    assert_eq!(parted("whorled or opposite", "or", false), ["whorled", "opposite"]);
}
