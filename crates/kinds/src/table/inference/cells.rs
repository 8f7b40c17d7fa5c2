//! The different cells of one column, each read once however often it occurs.

use std::borrow::Cow;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::text::{fold, plain_dashes, quote};
use oddball_sheet::sheet::Sheet;
use rustc_hash::FxHashMap;

use super::spelling::plain;
use super::vocabulary::{CAPITALS, DASHES, LIKELY_NOT_RECORDED, NOT_RECORDED};
use crate::table::meaning::Meaning;

pub struct Cells<'a> {
    pub sheet: &'a Sheet,
    pub column: u32,
    pub is_literal: bool,
    /// Whether `?` and the like mean "not recorded".
    pub has_usual_marks: bool,
    /// In the order in which they first occur, and which of them each row holds.
    pub list: Vec<Cell<'a>>,
    pub of_row: Vec<u32>,
}

pub struct Cell<'a> {
    pub written: &'a str,
    /// Without its markup; for an empty cell, what `blank` says that it means.
    pub text: Cow<'a, str>,
    /// The first row that holds it, and how many do.
    pub row: u32,
    pub count: u32,
    /// How it is read, as far as that is known yet.
    pub rule: Rule,
}

/// How a cell was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    AsWritten,
    /// A setting says that it may show anything, or that it lists values.
    SetUnknown,
    SetList,
    Markup,
    NotRecorded,
    Either,
    Bracketed,
    Unticked,
    Synonym,
    // These are only likely.
    LikelyNotRecorded,
    Empty,
    Listed,
    Negated,
    Hedged,
    Remarked,
    WholeRange,
}

impl Rule {
    pub fn is_likely(self) -> bool {
        self >= Self::LikelyNotRecorded
    }
}

impl<'a> Cells<'a> {
    pub fn of(sheet: &'a Sheet, column: u32, meaning: &'a Meaning, is_literal: bool) -> Self {
        let (mut list, mut numbers) = (Vec::<Cell>::new(), FxHashMap::default());
        let number = |row: usize| {
            let written = sheet.cell(row, column);
            let number = *numbers.entry(written).or_insert_with(|| {
                let (text, rule) = meant(written, meaning, is_literal);
                list.push(Cell { written, text, row: row as u32, count: 0, rule });
                list.len() as u32 - 1
            });
            list[number as usize].count += 1;
            number
        };
        let of_row = (0..sheet.rows()).map(number).collect();
        Self {
            sheet,
            column,
            is_literal,
            has_usual_marks: !is_literal && meaning.has_usual_marks,
            list,
            of_row,
        }
    }

    pub fn heading(&self) -> &'a str {
        self.sheet.columns.name(self.column)
    }

    /// Those that say something.
    pub fn known(&self) -> impl Iterator<Item = &Cell<'a>> + Clone {
        self.list.iter().filter(|cell| !cell.is_gap())
    }

    pub fn in_row(&self, row: u32) -> &Cell<'a> {
        &self.list[self.of_row[row as usize] as usize]
    }

    /// An error at the first place of `cell`, whose message starts by naming it.
    pub fn error(&self, code: Code, cell: &Cell, what: &str) -> Diagnostic {
        let named = if cell.written.is_empty() { "an empty cell".to_owned() } else { quote(cell.written) };
        let message = format!("{named} in {} {what}", quote(self.heading()));
        self.sheet.error(code, Some(cell.row as usize), self.column, message)
    }

    pub fn doubt(&self, cell: &Cell, what: &str) -> Diagnostic {
        self.error(Code::DoubtfulTable, cell, what)
    }
}

impl Cell<'_> {
    /// Whether it may show anything.
    pub fn is_gap(&self) -> bool {
        matches!(self.rule, Rule::SetUnknown | Rule::NotRecorded | Rule::LikelyNotRecorded | Rule::Empty)
    }

    pub fn is_dash(&self) -> bool {
        self.text.len() <= 9 && DASHES.have(&plain_dashes(&self.text))
    }
}

/// What a cell says, apart from the rest of its column.
fn meant<'a>(written: &'a str, meaning: &'a Meaning, is_literal: bool) -> (Cow<'a, str>, Rule) {
    let text = if is_literal { written.into() } else { plain(written) };
    let is_stripped = text != written;
    let given = if meaning.is_unknown(written) {
        None
    } else {
        meaning.known(if text.is_empty() { "" } else { written })
    };
    let rule = match given {
        None => Rule::SetUnknown,
        Some(value) if text.is_empty() && !value.is_empty() => return (value.into(), Rule::AsWritten),
        Some(_) if is_stripped && meaning.is_unknown(&text) => Rule::SetUnknown,
        Some(_) => {
            let unmarked = if is_stripped { Rule::Markup } else { Rule::AsWritten };
            mark(&text).filter(|_| !is_literal && meaning.has_usual_marks).unwrap_or(unmarked)
        }
    };
    (text, rule)
}

/// The rule for a mark that means "not recorded".
pub fn mark(text: &str) -> Option<Rule> {
    // There may be millions of numbers.
    if text.starts_with(|c: char| c.is_ascii_digit()) || text.len() > 20 {
        return None;
    }
    let is_formula_error = text.starts_with('#') && text.ends_with(['!', '?']) || text.starts_with("Err:5");
    let word = fold(text);
    match () {
        () if text.is_empty() => Some(Rule::Empty),
        () if text.chars().all(|c| "?？".contains(c)) || is_formula_error => Some(Rule::NotRecorded),
        () if NOT_RECORDED.have(&word) => Some(Rule::NotRecorded),
        () => (CAPITALS.have(text) || LIKELY_NOT_RECORDED.have(&word)).then_some(Rule::LikelyNotRecorded),
    }
}
