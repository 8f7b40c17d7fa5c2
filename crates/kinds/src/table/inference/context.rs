//! What one cell of words may show, in the light of the rest of its column.

use itertools::Itertools;
use oddball_base::number;
use oddball_base::text::fold;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{Cell, Cells, Rule, mark};
use super::scales;
use super::spelling::{
    bracketed, evened, excepted, hedged, listed, negated, parted, plain, remarked, run_together,
};
use super::vocabulary::{EITHER, HEDGES, LIKELY_EITHER, MINUS, NO, PAIRS, PLUS, Words, YES};
use crate::table::meaning::Meaning;

/// Each with the value that stands for it.
const OPPOSITES: [[(Words, &str); 2]; 2] = [[(PLUS, "+"), (MINUS, "-")], [(YES, "yes"), (NO, "no")]];

/// What one cell may show.
#[derive(Default)]
pub struct Shows {
    pub named: Vec<String>,
    /// Any value of the column too, but for those with these keys.
    pub all_but: Option<Vec<String>>,
}

impl Shows {
    pub fn just<S: Into<String>>(named: impl IntoIterator<Item = S>) -> Self {
        Self { named: named.into_iter().map(Into::into).collect(), all_but: None }
    }

    pub fn anything() -> Self {
        Self { named: Vec::new(), all_but: Some(Vec::new()) }
    }

    fn or(mut self, other: Self) -> Self {
        self.named.extend(other.named);
        self.all_but = match (self.all_but, other.all_but) {
            (Some(own), Some(other)) => Some(own.into_iter().filter(|key| other.contains(key)).collect()),
            (own, other) => own.or(other),
        };
        self
    }
}

/// What the whole column says about each of its cells.
pub struct Context<'a> {
    meaning: &'a Meaning<'a>,
    is_literal: bool,
    match_case: bool,
    /// For the key of each value that a cell is or names, how many different cells do.
    mentions: FxHashMap<String, u32>,
    /// The keys of those that stand somewhere without a remark.
    unremarked: FxHashSet<String>,
    /// Whether it holds only two states, such as `on` and `off`, and marks for either.
    is_binary: bool,
    /// The two opposite values, if most of the column is one or the other.
    pub opposites: Option<[&'static str; 2]>,
    /// Whether most cells are one character, so that `{01}` lists two.
    has_symbols: bool,
}

impl<'a> Context<'a> {
    pub fn of(cells: &Cells, meaning: &'a Meaning) -> Self {
        let (is_literal, match_case) = (cells.is_literal, cells.sheet.match_case);
        let mut context = Self {
            meaning,
            is_literal,
            match_case,
            mentions: FxHashMap::default(),
            unremarked: FxHashSet::default(),
            is_binary: false,
            opposites: None,
            has_symbols: false,
        };
        if is_literal {
            return context;
        }
        let spellings = cells.known().map(|cell| (context.key(&cell.text), &*cell.text)).collect_vec();
        for (key, text) in spellings.iter().unique_by(|spelling| &spelling.0) {
            let parts = bracketed(text).unwrap_or_else(|| listed(text));
            // `I/O error` and `I/O timeout` share no value.
            let parts =
                parts.iter().filter(|part| part.len() > 1 || parts.iter().all(|part| part.len() == 1));
            context.unremarked.extend(parts.clone().map(|part| context.key(part)).collect_vec());
            let keys = parts.map(|part| context.key(stem(part))).chain([key.clone()]).unique().collect_vec();
            keys.into_iter().for_each(|key| *context.mentions.entry(key).or_default() += 1);
        }
        let unbracketed = cells.known().filter(|cell| !cell.text.starts_with(['{', '(', '[']));
        let lengths = unbracketed.map(|cell| cell.text.chars().count());
        context.has_symbols =
            lengths.dedup().eq([1]) || spellings.iter().all(|(_, text)| symbols(text).is_some());
        let states = spellings.iter().map(|(key, _)| &**key).filter(|key| !is_either_state(key));
        let states = states.unique().take(3).sorted_unstable().join(" ");
        context.is_binary = PAIRS.have(&states);
        context.opposites = OPPOSITES.iter().map(|pair| pair.map(|side| side.1)).find(|pair| {
            let sure = cells.known().filter(|cell| !EITHER.have(&fold(&cell.text)));
            let is_sign = |cell: &&Cell| pair.contains(&&*context.key(stem(&cell.text)));
            let signs = sure.clone().filter(is_sign);
            // Alone, `y` or `n` is as likely a letter among letters, and `-` a gap among words.
            let is_clear = signs.clone().any(|cell| !["y", "n", "-"].contains(&&*fold(&cell.text)))
                || signs.clone().count() == sure.clone().count()
                    && (signs.clone().count() > 1 || pair[0] == "+");
            let rows = |cells: &mut dyn Iterator<Item = &Cell>| cells.map(|cell| cell.count).sum::<u32>();
            // `(+)` and `-b` are no signs, but belong among them.
            let is_near = |cell: &&Cell| pair[0] == "+" && is_marked_sign(&cell.text) && !is_sign(cell);
            let near = rows(&mut sure.clone().filter(is_near));
            let (signs, all) = (rows(&mut signs.clone()), rows(&mut sure.clone()));
            is_clear && signs > 0 && 2 * (signs + near) >= all
        });
        context
    }

    /// Spellings with one key are one value.
    pub fn key(&self, text: &str) -> String {
        if self.is_literal {
            return if self.match_case { text.split_whitespace().join(" ") } else { fold(text) };
        }
        let text = if self.match_case { evened(text) } else { fold(&evened(text)) };
        let word = text.strip_suffix('.').filter(|word| word.ends_with(char::is_alphabetic)).unwrap_or(&text);
        let word = word.trim_end_matches('\u{fe0f}');
        let side = OPPOSITES.iter().flatten().find(|side| side.0.have(word)).map(|side| side.1.to_owned());
        // `0E1` and `0E2` are codes.
        let number = || number::decimal(word).filter(|_| !word.contains(['e', 'E'])).map(number::show);
        side.or_else(number).unwrap_or_else(|| run_together(word))
    }

    /// Whether a cell other than the one that is being read has this value.
    fn is_elsewhere(&self, value: &str) -> bool {
        self.mentions.get(&self.key(value)).is_some_and(|&cells| cells > 1)
    }

    pub fn is_sign(&self, value: &str) -> bool {
        self.opposites.is_some_and(|pair| pair.contains(&&*self.key(value)))
    }

    pub fn cell(&self, text: &str) -> (Shows, Option<Rule>) {
        let any_of =
            |parts: &[&str]| parts.iter().map(|part| self.part(part).0).fold(Shows::default(), Shows::or);
        let either = self.meaning.either.map(|separator| parted(text, separator, self.meaning.cuts_words));
        // `unknown: []` makes `n/a` an outcome, and it is still one word.
        let either = either.filter(|parts| !parts.is_empty() && parts[..] != [text]);
        if let Some(parts) = either.filter(|_| self.meaning.cuts_words || mark(text).is_none()) {
            return (any_of(&parts), Some(Rule::SetList));
        }
        if self.is_literal {
            return (Shows::just([text]), None);
        }
        if let (Some(pair), true) = (self.opposites, EITHER.have(&fold(text))) {
            return (Shows::just(pair), Some(Rule::Either));
        }
        if self.is_binary && is_either_state(&fold(text)) {
            return (Shows::anything(), Some(Rule::Hedged));
        }
        if let Some(passed) = scales::passed(text, |value| self.mentions.contains_key(&self.key(value))) {
            return (Shows::just(passed), Some(Rule::Listed));
        }
        if let Some(symbols) = symbols(text).filter(|_| self.has_symbols) {
            return (Shows::just(symbols), Some(Rule::Bracketed));
        }
        // `[+]` is no list, but a weak or a late reaction.
        let is_list =
            |items: &Vec<&str>| items.len() > 1 || !self.is_sign(items[0]) && self.is_elsewhere(items[0]);
        if let Some(items) = bracketed(text).filter(is_list) {
            return (any_of(&items), Some(Rule::Bracketed));
        }
        let parts = listed(text);
        let is_value = |part: &&str| match self.mentions.get(&self.key(stem(part))) {
            Some(&cells) if part.len() == 1 && parts.iter().any(|part| part.len() > 1) => cells > 0,
            _ => self.is_elsewhere(stem(part)) || self.is_sign(stem(part)),
        };
        if parts.len() > 1
            && hedged(text).is_none_or(|rest| listed(rest).len() > 1)
            && parts.iter().any(is_value)
        {
            return (any_of(&parts).or(Shows::just(self.completed(&parts))), Some(Rule::Listed));
        }
        self.part(text)
    }

    /// The values of the column that a list may stand for if its parts share a word: `dark green`, of `dark red or green`.
    fn completed(&self, parts: &[&str]) -> Vec<String> {
        let [first, .., last] = parts else { return Vec::new() };
        let (lead, tail) = (first.rsplit_once(' '), last.split_once(' '));
        let led =
            lead.into_iter().flat_map(|(lead, _)| parts.iter().map(move |part| format!("{lead} {part}")));
        let tailed =
            tail.into_iter().flat_map(|(_, tail)| parts.iter().map(move |part| format!("{part} {tail}")));
        led.chain(tailed).filter(|value| self.mentions.contains_key(&self.key(value))).collect()
    }

    /// A cell, or one part of a list.
    fn part(&self, text: &str) -> (Shows, Option<Rule>) {
        if self.meaning.is_unknown(text) {
            return (Shows::anything(), None);
        }
        if self.is_literal {
            return (Shows::just([text]), None);
        }
        let text = &*plain(text);
        let is_gap = |text: &str| self.meaning.has_usual_marks && mark(text).is_some();
        let word = fold(text);
        match (self.opposites, hedged(text), negated(text), remarked(text)) {
            _ if is_gap(text) => (Shows::anything(), None),
            (Some(pair), ..) if EITHER.have(&word) || LIKELY_EITHER.have(&word) || HEDGES.have(&word) => {
                (Shows::just(pair), Some(Rule::Hedged))
            }
            (pair, Some(value), ..) => {
                let named = Shows::just([value]).or(Shows::just(pair.into_iter().flatten()));
                (named.or(Shows::anything()), Some(Rule::Hedged))
            }
            (_, _, Some(value), _)
                if self.is_elsewhere(value) || excepted(text).is_some() && !word.starts_with("never") =>
            {
                (Shows { all_but: Some(vec![self.key(value)]), ..Shows::just([text]) }, Some(Rule::Negated))
            }
            (.., Some((value, _))) if is_gap(value) => (Shows::anything(), Some(Rule::Remarked)),
            (Some(pair), _, _, Some((value, _))) if EITHER.have(&fold(value)) => {
                (Shows::just(pair), Some(Rule::Either))
            }
            (.., Some((value, remark))) => {
                let named = self.named_in(remark);
                // In `slow (1 s on, 1 s off)`, the remark offers no other value.
                let offers = !named.is_empty() && !remark.contains(char::is_numeric);
                match remark.is_empty()
                    || self.unremarked.contains(&self.key(value))
                    || self.is_sign(value)
                    || offers
                {
                    true => (Shows::just([value.to_owned()]).or(Shows::just(named)), Some(Rule::Remarked)),
                    false => (Shows::just([text]), None),
                }
            }
            _ => (Shows::just([text]), None),
        }
    }

    /// The values of the column that stand in a remark.
    fn named_in(&self, remark: &str) -> Vec<String> {
        const MOST_WORDS: usize = 4;
        let words = remark.split([' ', ',', ';', '/', ':']).filter(|word| !word.is_empty()).collect_vec();
        let phrases = (1..=MOST_WORDS).flat_map(|length| words.windows(length).map(|words| words.join(" ")));
        phrases
            .filter(|phrase| self.mentions.contains_key(&self.key(phrase)) || self.is_sign(phrase))
            .collect()
    }
}

/// A truth table has `X` for a state that does not matter.
fn is_either_state(word: &str) -> bool {
    word == "x" || EITHER.have(word) || LIKELY_EITHER.have(word)
}

/// Such as `(+)` or `-b`, but not a grade such as `++`.
fn is_marked_sign(text: &str) -> bool {
    text.len() <= 4 && text.matches(['+', '-']).count() == 1 && !text.contains(char::is_numeric)
}

/// The value that a part of a cell is about.
fn stem(part: &str) -> &str {
    hedged(part).or(negated(part)).or(remarked(part).map(|(value, _)| value)).unwrap_or(part)
}

/// The states in `{01}` or `(0 1)`, as a matrix of characters writes them.
fn symbols(text: &str) -> Option<Vec<char>> {
    let inner = [('{', '}'), ('(', ')')].iter().find_map(|&(a, b)| text.strip_prefix(a)?.strip_suffix(b))?;
    let symbols = inner.chars().filter(|c| *c != ' ').collect_vec();
    (symbols.len() > 1 && symbols.iter().all(char::is_ascii_alphanumeric) && symbols.iter().all_unique())
        .then_some(symbols)
}
