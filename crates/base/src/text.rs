//! Matching what people type, and wording what they read.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Display;

use itertools::Itertools;
use rustc_hash::FxHashMap;

fn is_dash(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// Undoes the dashes and ellipses that word processors substitute.
pub fn plain_dashes(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.replace(is_dash, "-").replace('…', "..").into() }
}

/// Text without the curly quotes around it, which YAML takes for letters.
pub fn uncurled(text: &str) -> &str {
    let inner = text.strip_prefix(['“', '‘', '„']).and_then(|rest| rest.strip_suffix(['”', '’', '“']));
    inner.unwrap_or(text)
}

/// As a superscript or a subscript, so that a 10 with a raised 3 is not 103.
pub fn shifted(text: &str, is_raised: bool) -> String {
    let shifted = if is_raised {
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"
    } else {
        "₀₁₂₃₄₅₆₇₈₉₊₋₋"
    };
    let shift =
        |c| "0123456789+-−".chars().zip(shifted.chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
    text.chars().map(shift).collect()
}

/// Whether a line opens or closes a block of code in Markdown, as text copied from a page may.
pub fn is_fence(line: &str) -> bool {
    line.trim().strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

/// The form in which users' own names are compared once an exact match has failed.
pub fn fold(text: &str) -> String {
    // Most cells are one plain word.
    if text.bytes().all(|byte| byte.is_ascii_graphic()) {
        return text.to_ascii_lowercase();
    }
    plain_dashes(text).split_whitespace().join(" ").to_lowercase().replace(['‘', '’'], "'")
}

/// The form in which keys and keywords are compared: folded, with `_` and `-` between words as a space.
pub fn keyword(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b',') {
        return text.into();
    }
    let folded: Vec<char> = fold(text).chars().collect();
    let letter_at = |i: usize| folded.get(i).is_some_and(|c| c.is_alphanumeric());
    let joins = |i: usize| matches!(folded[i], '_' | '-') && letter_at(i.wrapping_sub(1)) && letter_at(i + 1);
    (0..folded.len()).map(|i| if joins(i) { ' ' } else { folded[i] }).collect()
}

/// A list of users' names, looked up exactly first and then ignoring case if that leaves one.
#[derive(Clone, Debug, Default)]
pub struct Names {
    list: Vec<String>,
    exact: FxHashMap<String, u32>,
    /// `None` where several names fold alike.
    folded: FxHashMap<String, Option<u32>>,
}

impl Names {
    /// The index of `name`, which is added if it is new.
    pub fn intern(&mut self, name: &str) -> u32 {
        if let Some(index) = self.find_exact(name) {
            return index;
        }
        let index = self.list.len() as u32;
        self.list.push(name.to_owned());
        self.exact.insert(name.to_owned(), index);
        self.folded.entry(fold(name)).and_modify(|only| *only = None).or_insert(Some(index));
        index
    }

    /// Lets `other` find a name, unless it finds one already.
    pub fn alias(&mut self, other: &str, index: u32) {
        self.folded.entry(fold(other)).or_insert(Some(index));
    }

    pub fn find_exact(&self, name: &str) -> Option<u32> {
        self.exact.get(name).copied()
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        let folded = || (!self.list.is_empty()).then(|| *self.folded.get(&fold(name))?).flatten();
        self.find_exact(name).or_else(folded)
    }

    pub fn name(&self, index: u32) -> &str {
        &self.list[index as usize]
    }

    pub fn len(&self) -> u32 {
        self.list.len() as u32
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.list.iter().map(String::as_str)
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<I: IntoIterator<Item = S>>(list: I) -> Self {
        let mut names = Self::default();
        for name in list {
            names.intern(name.as_ref());
        }
        names
    }
}

thread_local! {
    static IS_UNADVISED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `read` with no search for suggestions, for a caller that tries many spellings and drops the errors.
pub fn unadvised<T>(read: impl FnOnce() -> T) -> T {
    let before = IS_UNADVISED.replace(true);
    let result = read();
    IS_UNADVISED.set(before);
    result
}

/// The known word that `typed` is most likely a slip for.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and a suggestion is not worth a long wait.
    const LONGEST: usize = 60;
    const MOST_COMPARED: usize = 2000;
    if IS_UNADVISED.get() {
        return None;
    }
    let typed = fold(typed);
    let length = typed.chars().count();
    if length > LONGEST {
        return None;
    }
    let distance = |word: &str| strsim::osa_distance(&typed, &fold(word));
    let scored = known.into_iter().take(MOST_COMPARED).filter(|w| w.len() <= 4 * LONGEST);
    let (least, word) = scored.map(|w| (distance(w), w)).min_by_key(|&(distance, _)| distance)?;
    (least <= length.div_ceil(3) && least < length).then_some(word)
}

/// "did you mean ...?" if a known word is close, and otherwise a list of what is allowed.
pub fn suggest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str, IntoIter: Clone>) -> String {
    let known = known.into_iter();
    match closest(typed, known.clone()) {
        Some(word) => format!("did you mean {}?", quote(word)),
        None if IS_UNADVISED.get() => String::new(),
        None => format!(
            "write one of {}",
            with_more(known.clone().take(12).map(quote).join(", "), known.count().saturating_sub(12))
        ),
    }
}

/// Users' text inside a message.
pub fn quote(text: impl AsRef<str>) -> String {
    format!("`{}`", shorten(text.as_ref(), 80))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// "a, b, c and 4 more".
pub fn some_of(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).join(", ");
    with_more(shown, items.count())
}

pub fn with_more(shown: String, more: usize) -> String {
    if more == 0 { shown } else { format!("{shown} and {} more", grouped(more as u64)) }
}

pub const SET_UP: &str = "Set-up: ";
/// Leads a note in a chart, so that it is never read back as part of a term.
pub const NOTE: &str = "Note: ";

/// What must be done before a question, as a sentence; empty if nothing.
pub fn setting_up(setups: &[String]) -> String {
    if setups.is_empty() {
        String::new()
    } else {
        format!("{SET_UP}{}.", setups.join("; ").trim_end_matches('.'))
    }
}

/// A count with its noun: "1 guess", "1,024 guesses".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {}", grouped(count), if count == 1 { noun.to_owned() } else { plural(noun) })
}

pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o'])) {
        Some(stem) => format!("{stem}ies"),
        None if noun.ends_with(['s', 'h']) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// A number with commas between thousands.
pub fn grouped(number: impl ToString) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// A number to at most four decimals, without trailing zeros.
pub fn decimal(number: f64) -> String {
    format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A chance to four figures, which is never rounded to nothing or to certainty.
pub fn percent(chance: f64) -> String {
    match format!("{:.3e}", 100.0 * chance).parse().unwrap_or(0.0) {
        100.0 if chance < 1.0 - 1e-12 => "over 99.99%".to_owned(),
        tiny @ ..1e-6 if tiny > 0.0 => format!("{tiny:e}%"),
        rounded => format!("{rounded}%"),
    }
}

/// As people would say it: to two figures, or else whole.
pub fn rounded(number: f64) -> String {
    decimal(if number < 10.0 { format!("{number:.1e}").parse().unwrap_or(number) } else { number.round() })
}

pub const YES_AND_NO: [[&str; 3]; 2] = [["yes", "y", "true"], ["no", "n", "false"]];

/// A reply to a question.
pub fn reply(text: &str) -> Option<bool> {
    let word = keyword(text);
    YES_AND_NO.iter().position(|words| words.contains(&&*word)).map(|side| side == 0)
}

/// The value of a setting or a flag that is on or off.
pub fn switch(text: &str) -> Option<bool> {
    match &*keyword(text) {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" => Some(false),
        _ => None,
    }
}

pub const CURRENCIES: [char; 5] = ['$', '£', '€', '¥', '₹'];

/// Whether an outcome goes before its opposite, so that every question has the two in one order.
pub fn is_affirmative(outcome: &str) -> bool {
    ["yes", "y", "true", "+", "positive", "present"].iter().any(|word| word.eq_ignore_ascii_case(outcome))
}

/// One line that a terminal or a picture shows as it is: no control characters, no change of direction.
pub fn printable(text: &str) -> Cow<'_, str> {
    let hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(hidden) {
        return text.into();
    }
    let shown = |c: char| if c.is_whitespace() { ' ' } else { char::REPLACEMENT_CHARACTER };
    text.chars().map(|c| if hidden(c) { shown(c) } else { c }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keywords_ignore_case_spacing_and_joiners_but_keep_signs() {
        assert_eq!(keyword("Same  Way"), "same way");
        assert_eq!(keyword("left_heavier"), "left heavier");
        assert_eq!(keyword("north–east"), "north east");
        assert_eq!(keyword("-3"), "-3");
    }

    #[test]
    fn a_name_matches_loosely_only_when_that_leaves_one() {
        let names: Names = ["Ab", "AB", "Cd"].into_iter().collect();
        assert_eq!([names.find("AB"), names.find("ab"), names.find("cD")], [Some(1), None, Some(2)]);
    }

    #[test]
    fn only_near_misses_are_suggested() {
        assert_eq!(closest("orge", ["giant", "ogre"]), Some("ogre"));
        assert_eq!(closest("x", ["y"]), None);
    }

    #[test]
    fn counts_read_as_english() {
        assert_eq!(counted(1234567, "guess"), "1,234,567 guesses");
        assert_eq!(counted(2, "strategy"), "2 strategies");
        assert_eq!(counted(1, "case"), "1 case");
    }
}
