//! Values that count as one though they are spelt apart, and values that count as two though they mean one.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Hint};
use crate::kinds::table::Table;
use crate::kinds::table::roles::Roles;
use crate::kinds::table::spreadsheet::remedy::Remedy;
use crate::kinds::table::spreadsheet::sheet::Sheet;
use crate::number;
use crate::puzzle::Case;
use crate::text::{Names, fold, quote};

/// At most one warning of each sort for a column.
pub fn warnings(
    table: &Table,
    sheet: &Sheet,
    roles: &Roles,
    ties: &[Vec<Case>],
    either: Option<&str>,
) -> Vec<Diagnostic> {
    const MOST: usize = 1000;
    let cells = |column, either| Cells { table, sheet, column, either };
    // Two answers taken for one need not be told apart, so the verdict always depends on it.
    let answers = cells(roles.answer, None);
    let answers =
        (roles.answer != roles.name).then(|| answers.merged(0..sheet.rows(), |_, _| true)).flatten();
    let readings = table.columns.iter().zip(table.questions.iter());
    let readings =
        readings.filter(|(column, _)| column.reading.is_some()).map(|(_, name)| name).collect_vec();
    let tests = table.columns.iter().zip(&roles.questions).flat_map(|(column, &place)| {
        let cells = cells(place, either);
        let rows_of = |tie: &Vec<Case>| {
            tie.iter().map(|&case| table.row_of[case as usize] as usize).dedup().collect_vec()
        };
        let in_a_tie = || ties.iter().find_map(|tie| cells.merged(rows_of(tie), |_, _| true));
        let symbols =
            cells.merged(0..sheet.rows(), |value, answers_differ| answers_differ && is_symbol(value));
        [symbols.or_else(in_a_tie), cells.kept_apart(&column.values, &readings)]
    });
    answers.into_iter().chain(tests.flatten()).take(MOST).collect()
}

/// In a genotype or a unit, such as `Aa` or `mV`, letter case has a meaning. In a word it is a slip.
fn is_symbol(value: &str) -> bool {
    let has_inner_capital = value.chars().tuple_windows().any(|(a, b)| a.is_lowercase() && b.is_uppercase());
    has_inner_capital || value.chars().count() == 2 && !["no", "on", "ok", "up"].contains(&&*fold(value))
}

/// One column as it is spelt.
struct Cells<'a> {
    table: &'a Table,
    sheet: &'a Sheet,
    column: u32,
    either: Option<&'a str>,
}

impl Cells<'_> {
    fn values(&self, row: usize) -> Vec<&str> {
        let cell = self.sheet.cell(row, self.column);
        self.either.map_or_else(|| vec![cell], |separator| cell.split(separator).map(str::trim).collect())
    }

    /// The first two spellings of one value in `rows` that matter, given whether their rows' answers differ.
    fn merged(
        &self,
        rows: impl IntoIterator<Item = usize>,
        matters: impl Fn(&str, bool) -> bool,
    ) -> Option<Diagnostic> {
        if self.sheet.match_case {
            return None;
        }
        let (mut spellings, mut firsts) = (FxHashMap::default(), FxHashMap::default());
        let values =
            rows.into_iter().flat_map(|row| self.values(row).into_iter().map(move |value| (row, value)));
        for (row, value) in values {
            let answer = self.table.rows[row].answer;
            let (first, its_answer) = *spellings
                .entry(value)
                .or_insert_with(|| *firsts.entry(fold(value)).or_insert((value, answer)));
            let differ = first != value && !first.split_whitespace().eq(value.split_whitespace());
            if differ && [first, value].iter().any(|value| matters(value, answer != its_answer)) {
                let hint = Remedy::switch_on("match case")
                    .after("spell them alike if they mean the same; otherwise ");
                return Some(self.warning(Some(row), [first, value], "one value").hint(hint));
            }
        }
        None
    }

    /// The first two values that are one number, or one of yes and no.
    fn kept_apart(&self, values: &Names, readings: &[&str]) -> Option<Diagnostic> {
        let meaning = |value: &str| match &*fold(value) {
            "y" | "yes" | "true" => Some(Err(true)),
            "n" | "no" | "false" => Some(Err(false)),
            _ => number::written(value, '.').map(Ok),
        };
        let mut seen = FxHashMap::default();
        let pair = values.iter().find_map(|value| Some([seen.insert(meaning(value)?, value)?, value]))?;
        let row = (0..self.sheet.rows()).find(|&row| self.values(row).contains(&pair[1]));
        let mut hint = Hint::from("spell them alike if they mean the same");
        if values.iter().all(|value| matches!(meaning(value), Some(Ok(_)))) {
            let remedy = Remedy::add("readings", readings, &[self.sheet.columns.name(self.column)]);
            hint = hint.and(remedy.after("; to compare them as numbers, "));
        }
        Some(self.warning(row, pair, "different values").hint(hint))
    }

    fn warning(&self, row: Option<usize>, pair: [&str; 2], what: &str) -> Diagnostic {
        let [first, second, heading] = [pair[0], pair[1], self.sheet.columns.name(self.column)].map(quote);
        self.sheet.error(
            Code::AlikeValues,
            row,
            self.column,
            format!("{first} and {second} count as {what} of {heading}"),
        )
    }
}
