//! The words of a clue: keywords, values and categories. A name can hold anything, so there are no tokens;
//! each reader takes the rest of the text and gives back what follows.

use itertools::Itertools;
use oddball_base::text::{closest, plain_dashes, plural, quote, some_of};

use super::grid::{Grid, Item};

/// Why a reading failed, and at which words.
#[derive(Clone)]
pub struct Miss<'t> {
    pub at: &'t str,
    /// How much text was left: the reading that got furthest has the most to say.
    pub left: usize,
    pub message: String,
    pub hint: String,
    /// The words were understood, and are wrong.
    pub firm: bool,
    pub too_large: bool,
}

pub type Read<'t, T> = Result<(T, &'t str), Miss<'t>>;

impl<'t> Miss<'t> {
    pub fn expected(what: &str, rest: &'t str, hint: impl Into<String>) -> Self {
        let rest = rest.trim_start();
        let found = if rest.is_empty() { "the end".to_owned() } else { quote(first_word(rest)) };
        let after_word = &rest[first_word(rest).len()..];
        let miss = Self::wrong(rest, after_word, format!("expected {what}, found {found}"), hint);
        Self { firm: false, left: rest.len(), ..miss }
    }

    /// About the words from `start` to just before `rest`.
    pub fn wrong(start: &'t str, rest: &'t str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        let at = start[..start.len() - rest.len()].trim();
        Self {
            at,
            left: rest.len(),
            message: message.into(),
            hint: hint.into(),
            firm: true,
            too_large: false,
        }
    }

    /// The more telling of two; on a tie, the first.
    pub fn or(self, other: Self) -> Self {
        let rank = |miss: &Self| (miss.too_large, miss.firm, std::cmp::Reverse(miss.left));
        if rank(&other) > rank(&self) { other } else { self }
    }
}

fn first_word(text: &str) -> &str {
    let end = text.find(|c: char| c.is_whitespace() || "(),".contains(c)).unwrap_or(text.len());
    &text[..text.ceil_char_boundary(end.max(1))]
}

/// What follows `phrase` at the start of `text`, ignoring case and the width of spaces.
pub fn after<'t>(text: &'t str, phrase: &str) -> Option<&'t str> {
    let mut rest = text;
    for word in phrase.split_whitespace() {
        rest = rest.trim_start();
        for wanted in word.chars() {
            let found = rest.chars().next()?;
            let plain = |c: char| plain_dashes(&c.to_string()).replace('’', "'").to_lowercase();
            let alike = if found.is_ascii() && wanted.is_ascii() {
                found.eq_ignore_ascii_case(&wanted)
            } else {
                plain(found) == plain(wanted)
            };
            rest = rest.get(found.len_utf8()..).filter(|_| alike)?;
        }
        if word.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric) {
            return None;
        }
    }
    Some(rest)
}

pub fn after_any<'t>(text: &'t str, phrases: &[&str]) -> Option<&'t str> {
    phrases.iter().find_map(|phrase| after(text, phrase))
}

pub fn expect<'t>(text: &'t str, phrase: &str) -> Result<&'t str, Miss<'t>> {
    after(text, phrase).ok_or_else(|| Miss::expected(&quote(phrase), text, format!("add `{phrase}`")))
}

/// The names that start `text`: the longest, and of those the exact ones if there are any.
fn longest<'t, 'n>(
    text: &'t str,
    names: impl Iterator<Item = (usize, &'n str)>,
) -> Option<(Vec<usize>, &'t str)> {
    let text = text.trim_start();
    // The name decides where the quotes close, as it may hold quotes itself: `5'10"`.
    let quoted = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')]
        .iter()
        .find_map(|&(open, close)| Some((text.strip_prefix(open)?, close)));
    let matches = names.filter_map(|(index, name)| {
        let inside = quoted
            .and_then(|(inner, close)| Some((inner, after(inner, name)?.trim_start().strip_prefix(close)?)));
        let (start, rest) = inside.or_else(|| Some((text, after(text, name)?)))?;
        Some((index, rest, start.starts_with(name)))
    });
    let best = matches.min_set_by_key(|&(_, rest, exact)| (rest.len(), !exact));
    let rest = best.first()?.1;
    Some((best.into_iter().map(|(index, ..)| index).collect(), rest))
}

impl Grid {
    pub fn category<'t>(&self, text: &'t str) -> Read<'t, usize> {
        let names = self.categories.iter().map(|category| category.name.as_str());
        longest(text, names.clone().enumerate())
            .map(|(found, rest)| (found[0], rest))
            .ok_or_else(|| unknown("category", text, names))
    }

    /// A value, perhaps as `category:value` or as a plural.
    pub fn item<'t>(&self, start: &'t str) -> Read<'t, Item> {
        let named = |items: std::ops::Range<Item>| items.map(|item| (item, self.items[item].name.as_str()));
        let prefix =
            longest(start, self.categories.iter().map(|category| category.name.as_str()).enumerate());
        let narrowed = prefix
            .and_then(|(found, rest)| Some((self.categories[found[0]].items.clone(), after(rest, ":")?)));
        let (items, text) = narrowed.unwrap_or((0..self.items.len(), start));
        let plural = || {
            let plurals = named(items.clone())
                .filter(|&(item, _)| !self.is_unique(item))
                .map(|(item, name)| (item, plural(name)))
                .collect_vec();
            longest(text, plurals.iter().map(|(item, name)| (*item, name.as_str())))
        };
        match longest(text, named(items.clone())).or_else(plural) {
            Some((found, rest)) if found.len() == 1 => Ok((found[0], rest)),
            Some((found, rest)) => {
                let spellings = found.iter().map(|&item| quote(self.spell(item))).join(" or ");
                let typed = quote(text[..text.len() - rest.len()].trim());
                Err(Miss::wrong(
                    text,
                    rest,
                    format!("{typed} could be more than one value"),
                    format!("write {spellings}"),
                ))
            }
            None => Err(unknown("value", text, named(items).map(|(_, name)| name))),
        }
    }

    /// A value as it must be written to be read back in any statement.
    pub fn spell(&self, item: Item) -> String {
        const KEYWORDS: [&str; 24] = [
            "a", "an", "the", "is", "are", "has", "uses", "not", "and", "or", "if", "then", "xor", "iff",
            "no", "some", "every", "either", "neither", "of", "before", "after", "between", "exactly",
        ];
        let info = &self.items[item];
        let is_joint = |text: &str| after_any(text, &["is", "and"]).is_some();
        // A value `A` would pass for an article before a value such as `and`.
        let extends = |other: &str| {
            after(other, &info.name).is_some_and(is_joint)
                || info.name.eq_ignore_ascii_case("a") && is_joint(other)
        };
        let is_odd = info
            .name
            .split_whitespace()
            .any(|word| word.len() > 1 && KEYWORDS.contains(&&*word.to_lowercase()))
            || info.name.contains(['(', ')', ',', ':', '"'])
            || self.items.iter().any(|other| extends(&other.name));
        let mark = if !is_odd {
            ""
        } else if info.name.contains('"') {
            "'"
        } else {
            "\""
        };
        let is_shared = self.items.iter().filter(|other| other.name == info.name).count() > 1;
        let prefix =
            if is_shared { format!("{}:", self.categories[info.category].name) } else { String::new() };
        format!("{prefix}{mark}{}{mark}", info.name)
    }
}

fn unknown<'t, 'n>(what: &str, text: &'t str, names: impl Iterator<Item = &'n str> + Clone) -> Miss<'t> {
    let text = text.trim_start();
    // A name may be several words, so each run of up to three is a candidate for a slip.
    let ends = text
        .char_indices()
        .take(80)
        .filter(|&(_, c)| c.is_whitespace() || "(),".contains(c))
        .map(|(at, _)| at)
        .chain([text.len()]);
    let near = ends.take(3).find_map(|end| closest(&text[..end], names.clone()));
    let hint = near.map_or_else(
        || format!("write one of {}", some_of(names.clone().map(quote), 12)),
        |name| format!("did you mean {}?", quote(name)),
    );
    Miss::expected(&format!("a {what}"), text, hint)
}
