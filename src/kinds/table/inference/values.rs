//! A column of outcomes: which values each cell may show.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::cells::{Cell, Cells, Rule, mark};
use super::log::{Log, Way};
use super::spelling::{bracketed, evened, hedged, listed, negated, parted, plain, remarked};
use super::vocabulary::{EITHER, HEDGES, LIKELY_EITHER, MINUS, NO, PLUS, TICKS, Words, YES};
use crate::kinds::table::choices::Choices;
use crate::kinds::table::column::Column;
use crate::kinds::table::meaning::Meaning;
use crate::kinds::table::spreadsheet::remedy::Remedy;
use crate::number;
use crate::puzzle::Outcome;
use crate::text::{fold, quote, some_of};

/// Each with the value that stands for it.
const OPPOSITES: [[(Words, &str); 2]; 2] = [[(PLUS, "+"), (MINUS, "-")], [(YES, "yes"), (NO, "no")]];

/// What one cell may show.
#[derive(Default)]
struct Shows {
    named: Vec<String>,
    /// Any value of the column too, but for those with these keys.
    all_but: Option<Vec<String>>,
}

impl Shows {
    fn just<S: Into<String>>(named: impl IntoIterator<Item = S>) -> Self {
        Self { named: named.into_iter().map(Into::into).collect(), all_but: None }
    }

    fn anything() -> Self {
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
struct Context<'a> {
    meaning: &'a Meaning<'a>,
    is_literal: bool,
    match_case: bool,
    /// For the key of each value that a cell is or names, how many different cells do.
    mentions: FxHashMap<String, u32>,
    /// The two opposite values, if most of the column is one or the other.
    opposites: Option<[&'static str; 2]>,
    /// Whether most cells are one character, so that `{01}` lists two.
    has_symbols: bool,
}

impl<'a> Context<'a> {
    fn of(cells: &Cells, meaning: &'a Meaning) -> Self {
        let (is_literal, match_case) = (cells.is_literal, cells.sheet.match_case);
        let mut context = Self {
            meaning,
            is_literal,
            match_case,
            mentions: FxHashMap::default(),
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
            let keys = parts.map(|part| context.key(stem(part))).chain([key.clone()]).unique().collect_vec();
            keys.into_iter().for_each(|key| *context.mentions.entry(key).or_default() += 1);
        }
        let unbracketed = cells.known().filter(|cell| !cell.text.starts_with(['{', '(', '[']));
        context.has_symbols = unbracketed.clone().all(|cell| cell.text.chars().count() == 1);
        context.opposites = OPPOSITES.iter().map(|pair| pair.map(|side| side.1)).find(|pair| {
            let sure = cells.known().filter(|cell| !EITHER.have(&fold(&cell.text)));
            let signs = sure.clone().filter(|cell| pair.contains(&&*context.key(stem(&cell.text))));
            // Alone, `y` or `n` is as likely a letter among letters, and `-` a gap among words.
            let is_clear = signs.clone().any(|cell| !["y", "n", "-"].contains(&&*fold(&cell.text)))
                || signs.clone().count() == sure.clone().count()
                    && (signs.clone().count() > 1 || pair[0] == "+");
            let rows = |cells: &mut dyn Iterator<Item = &Cell>| cells.map(|cell| cell.count).sum::<u32>();
            let (signs, all) = (rows(&mut signs.clone()), rows(&mut sure.clone()));
            is_clear && signs > 0 && 2 * signs >= all
        });
        context
    }

    /// Spellings with one key are one value.
    fn key(&self, text: &str) -> String {
        if self.is_literal {
            return if self.match_case { text.split_whitespace().join(" ") } else { fold(text) };
        }
        let text = if self.match_case { evened(text) } else { fold(&evened(text)) };
        let word = text.strip_suffix('.').filter(|word| word.ends_with(char::is_alphabetic)).unwrap_or(&text);
        let word = word.trim_end_matches('\u{fe0f}');
        let side = OPPOSITES.iter().flatten().find(|side| side.0.have(word)).map(|side| side.1.to_owned());
        // `0E1` and `0E2` are codes.
        let number = || number::decimal(word).filter(|_| !word.contains(['e', 'E'])).map(number::show);
        side.or_else(number).unwrap_or_else(|| word.to_owned())
    }

    /// Whether a cell other than the one that is being read has this value.
    fn is_elsewhere(&self, value: &str) -> bool {
        self.mentions.get(&self.key(value)).is_some_and(|&cells| cells > 1)
    }

    fn is_sign(&self, value: &str) -> bool {
        self.opposites.is_some_and(|pair| pair.contains(&&*self.key(value)))
    }

    fn cell(&self, text: &str) -> (Shows, Option<Rule>) {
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
            return (any_of(&parts), Some(Rule::Listed));
        }
        self.part(text)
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
            (_, _, Some(value), _) if self.is_elsewhere(value) => {
                (Shows { all_but: Some(vec![self.key(value)]), ..Shows::just([text]) }, Some(Rule::Negated))
            }
            (.., Some((value, _))) if is_gap(value) => (Shows::anything(), Some(Rule::Remarked)),
            (Some(pair), _, _, Some((value, _))) if EITHER.have(&fold(value)) => {
                (Shows::just(pair), Some(Rule::Either))
            }
            (.., Some((value, remark))) => {
                let named = self.named_in(remark);
                match remark.is_empty()
                    || self.is_elsewhere(value)
                    || self.is_sign(value)
                    || !named.is_empty()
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

/// The value that a part of a cell is about.
fn stem(part: &str) -> &str {
    hedged(part).or(negated(part)).or(remarked(part).map(|(value, _)| value)).unwrap_or(part)
}

/// The states in `{01}` or `(0 1)`, as a matrix of characters writes them.
fn symbols(text: &str) -> Option<Vec<char>> {
    let inner = [('{', '}'), ('(', ')')].iter().find_map(|&(a, b)| text.strip_prefix(a)?.strip_suffix(b))?;
    let symbols = inner.chars().filter(|c| *c != ' ').collect_vec();
    (symbols.len() > 1 && symbols.iter().all(char::is_ascii_alphanumeric)).then_some(symbols)
}

/// The values of a column, and those that each row may show. It settles the rule of each cell.
pub fn read(cells: &mut Cells, meaning: &Meaning, log: &mut Log) -> (Column, Choices) {
    let has_ticks = cells.known().next().is_some() && cells.known().all(|cell| TICKS.have(&fold(&cell.text)));
    for cell in cells.list.iter_mut().filter(|cell| has_ticks && cell.rule == Rule::Empty) {
        cell.rule = Rule::Unticked;
    }
    let context = Context::of(cells, meaning);
    let read = |cell: &mut Cell| {
        let (shows, rule) = match () {
            () if cell.is_gap() => (Shows::anything(), None),
            () if cell.text.is_empty() => (Shows::just(["blank"]), None),
            () => context.cell(&cell.text),
        };
        cell.rule = rule.unwrap_or(cell.rule);
        shows
    };
    let shows = cells.list.iter_mut().map(read).collect_vec();

    // A value takes its place from the first cell that names it, and its spelling from the first that is just it.
    let mut spellings = FxHashMap::default();
    for cell in cells.list.iter().filter(|cell| matches!(cell.rule, Rule::AsWritten | Rule::Markup)) {
        spellings.entry(context.key(&cell.text)).or_insert(&*cell.text);
    }
    let (mut column, mut numbers) = (Column::default(), FxHashMap::<String, Outcome>::default());
    let mut number = |value: &String| {
        *numbers.entry(context.key(value)).or_insert_with_key(|key| {
            let spelling = spellings.get(key).copied().filter(|text| !text.is_empty()).unwrap_or(value);
            column.values.intern(&spelling.split_whitespace().join(" "))
        })
    };
    let named =
        shows.iter().map(|shows| shows.named.iter().map(&mut number).unique().collect_vec()).collect_vec();
    if column.values.len() == 0 {
        column.values.intern("blank");
    }
    let set = |(named, shows): (Vec<Outcome>, &Shows)| match shows.all_but.as_deref() {
        None => Some(named),
        Some([]) => None,
        Some(keys) => {
            let left_out = keys.iter().filter_map(|key| numbers.get(key)).collect_vec();
            Some(
                (0..column.values.len()).filter(|it| named.contains(it) || !left_out.contains(&it)).collect(),
            )
        }
    };
    let sets = named.into_iter().zip(&shows).map(set).collect_vec();

    for (cell, set) in cells.list.iter_mut().zip(&sets) {
        let names = || set.iter().flatten().map(|&value| column.values.name(value));
        if let Some(&[value]) = set.as_deref()
            && !cell.written.is_empty()
            && !cell.written.split_whitespace().eq(column.values.name(value).split(' '))
        {
            column.spellings.extend([cell.written, &cell.text].map(|text| (fold(text), value)));
            if cell.rule == Rule::AsWritten && !cells.is_literal {
                cell.rule = Rule::Synonym;
            }
        }
        log.count(cell, || match names().count() {
            0 => "may show any value".to_owned(),
            1 => format!("is the outcome {}", names().map(quote).join("")),
            _ => format!("may show any of {}", some_of(names().map(quote), 5)),
        });
    }
    if !cells.is_literal {
        doubts(cells, &context, log);
    }
    let choices = Choices::new(sets, cells.of_row.clone(), column.values.len());
    (column, choices)
}

fn doubts(cells: &Cells, context: &Context, log: &mut Log) {
    const MOST_ODD: usize = 5;
    let keys = || cells.known().map(|cell| context.key(&cell.text));
    if let Some(empty) = cells.list.iter().find(|cell| cell.rule == Rule::Empty)
        && let Some([_, other]) = context.opposites.filter(|pair| keys().all(|key| key == pair[0]))
    {
        let what = format!("may mean `{other}`, or that nothing was recorded");
        let blank = Remedy::set("blank", other).after(&format!("if it means `{other}`, "));
        let ways = vec![Way::unknown(empty), Way::literal(cells)];
        log.doubt_column(cells.doubt(empty, &what).hint(blank), &what, cells.heading(), ways);
    }
    let is_unread =
        |cell: &&Cell| matches!(cell.rule, Rule::AsWritten | Rule::Markup) && !cell.written.is_empty();
    if context.opposites == Some(["+", "-"]) {
        for odd in cells.known().filter(is_unread).filter(|cell| !context.is_sign(&cell.text)).take(MOST_ODD)
        {
            let what = "is neither `+` nor `-`, and may be an outcome of its own or either of them";
            log.doubt_cell(cells, odd, what, &[Way::new("if it may show either", "unknown", odd.written)]);
        }
    } else if let Some(dash) = cells.known().filter(is_unread).find(|cell| cell.is_dash())
        && cells.has_usual_marks
        && !keys().any(|key| key.starts_with('+'))
        && cells.known().any(|cell| !cell.is_dash())
    {
        let what = "may mean not recorded, not applicable, or that nothing is seen";
        log.doubt_cell(cells, dash, what, &[Way::unknown(dash)]);
    }
}
