//! A quick look at one column, before anything is known of its role.

use std::borrow::Cow;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number;
use oddball_base::text::{fold, quote};
use oddball_sheet::quantity::{self, Marks};
use oddball_sheet::sheet::{Row, Sheet};
use oddball_sheet::units;

use super::cells::mark;
use super::spelling::plain;
use super::vocabulary::{CODES, DASHES, NO, YES};

/// What sort of cells a column has shows in this many.
const SAMPLE: usize = 500;

#[derive(Clone, Copy)]
pub struct Probe<'a> {
    pub sheet: &'a Sheet,
    pub column: u32,
}

/// A heading or the name of a row as the lists have it: `**Cost (min):**` is `cost`.
pub fn label(text: &str) -> String {
    let text = fold(&plain(text));
    let text = text.trim_end_matches(':');
    let stem = text.strip_suffix([')', ']']).and_then(|rest| rest.split_once(['(', '[']));
    stem.map_or(text, |(stem, _)| stem).trim_end_matches([' ', '%']).to_owned()
}

pub fn is_gap(cell: &str) -> bool {
    mark(cell).is_some() || DASHES.have(&fold(cell))
}

/// Whether it is a number or a range, with any unit.
pub fn is_number(cell: &str) -> bool {
    let is_fraction = || number::written(cell, '.').is_some();
    quantity::read(cell, Marks::Either).map_or_else(|_| is_fraction(), |_| true)
}

impl<'a> Probe<'a> {
    pub fn heading(self) -> &'a str {
        self.sheet.columns.name(self.column)
    }

    pub fn label(self) -> String {
        label(self.heading())
    }

    /// The column as the subject of a sentence.
    pub fn subject(self) -> String {
        if self.heading().is_empty() { "the unnamed column".to_owned() } else { quote(self.heading()) }
    }

    pub fn cells(self) -> impl Iterator<Item = Cow<'a, str>> + Clone {
        (0..self.sheet.rows()).map(move |row| plain(self.sheet.cell(row, self.column)))
    }

    /// A sample of the cells that say something.
    pub fn known(self) -> impl Iterator<Item = Cow<'a, str>> + Clone {
        self.cells().take(SAMPLE).filter(|cell| !is_gap(cell))
    }

    pub fn repeats(self) -> bool {
        !self.cells().filter(|cell| !cell.is_empty()).all_unique()
    }

    pub fn is_numeric(self) -> bool {
        self.known().next().is_some() && self.known().all(|cell| is_number(&cell))
    }

    pub fn is_mostly_numeric(self) -> bool {
        2 * self.known().filter(|cell| is_number(cell)).count() > self.known().count()
    }

    pub fn is_whole(self) -> bool {
        self.cells().all(|cell| cell.trim_end_matches(['.', ')']).parse::<u64>().is_ok())
    }

    /// Whether it counts the rows from 1.
    pub fn counts(self) -> bool {
        self.cells()
            .zip(1..)
            .all(|(cell, row): (_, u64)| cell.trim_end_matches(['.', ')']).parse() == Ok(row))
    }

    pub fn is_measured(self) -> bool {
        let has_unit =
            |cell: &str| quantity::read(cell, Marks::Either).is_ok_and(|it| units::is_known(&it.unit));
        self.is_numeric()
            && self.known().any(|cell| cell.contains(['.', ',']) || cell.contains(' ') && has_unit(&cell))
    }

    pub fn is_yes_no(self) -> bool {
        self.known()
            .map(|cell| fold(&cell))
            .all(|cell| YES.have(&cell) || NO.have(&cell) || ["0", "1", "+", "t", "f"].contains(&&*cell))
    }

    pub fn has_codes(self) -> bool {
        CODES.iter().any(|word| fold(self.heading()).contains(word))
    }

    /// Whether it could name the rows: each has words of its own.
    pub fn has_names(self) -> bool {
        !self.repeats()
            && self.cells().all(|cell| !cell.is_empty() && cell != "?")
            && !self.is_mostly_numeric()
            && !self.is_yes_no()
            && self.known().any(|cell| cell.len() > 1)
    }

    /// Three cells or more, all different, of six words on average.
    pub fn is_free_text(self) -> bool {
        let words: usize = self.known().map(|cell| cell.split_whitespace().count()).sum();
        let cells = self.known().count();
        cells > 2 && words >= 6 * cells && self.cells().filter(|cell| !is_gap(cell)).all_unique()
    }

    pub fn doubt(self, row: Row, what: &str) -> Diagnostic {
        self.sheet.error(Code::DoubtfulTable, row, self.column, format!("{} {what}", self.subject()))
    }
}
