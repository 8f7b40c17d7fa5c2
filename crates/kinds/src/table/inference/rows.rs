//! Rows that are no cases: footnotes, totals and costs.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number;
use oddball_base::text::{fold, quote};
use oddball_sheet::record::Record;
use oddball_sheet::remedy::Remedy;
use oddball_sheet::sheet::Sheet;

use super::costs::{RowOfCosts, as_a_case};
use super::log::Log;
use super::probe::{Probe, is_gap, is_number, label};
use super::spelling::plain;
use super::vocabulary::{ANSWERS, AVERAGES, COSTS, FOOTNOTES, TESTS, TOTALS, Words};

/// Takes them out of the sheet. `given` are the columns that the settings make the name or the answer.
pub fn infer(sheet: &mut Sheet, given: &[u32], log: &mut Log) -> Option<RowOfCosts> {
    let is_named = |&column: &u32| {
        let (probe, first) = (Probe { sheet, column }, Probe { sheet, column: 0 });
        let label = probe.label();
        column == 0 || column == 1 && first.is_mostly_numeric() || ANSWERS.have(&label) || label == "name"
    };
    let labels = given.iter().copied().chain(sheet.written_columns().filter(is_named)).unique().collect_vec();
    while sheet.rows() > 1 && is_footnote(sheet, sheet.rows() - 1) {
        let footnote = sheet.take_row(sheet.rows() - 1);
        log.say(format!("{} is a footnote", quote(text_of(&footnote))));
    }
    let costs = costs(sheet, &labels, log);
    totals(sheet, &labels, log);
    if costs.is_none() {
        stray_numbers(sheet, &labels, log);
    }
    costs
}

/// A first column headed `test` lists the tests, as in many tables of bacteria.
pub fn turned(sheet: &Sheet, log: &Log) -> Option<Diagnostic> {
    let first = Probe { sheet, column: 0 };
    let is_open = ["transposed", "name", "answer"].iter().all(|key| !log.is_set(key));
    (is_open && sheet.written_columns().len() > 2 && TESTS.have(&first.label())).then(|| {
        first
            .doubt(None, "may list the tests, with a column for each case")
            .hint(Remedy::set("transposed", "true").after("if it does, "))
            .hint(Remedy::set("transposed", "false").after("if each row is a case, "))
    })
}

pub fn text_of(row: &Record) -> String {
    row.cells().filter(|cell| !cell.is_empty()).join(", ")
}

fn is_footnote(sheet: &Sheet, row: usize) -> bool {
    let text = fold(sheet.cell(row, 0));
    let is_starred = text.starts_with('*') && !text.ends_with('*') && text.contains(' ');
    sheet.written_columns().len() > 1
        && sheet.written_columns().skip(1).all(|column| sheet.cell(row, column).is_empty())
        && (is_starred || FOOTNOTES.iter().any(|start| text.starts_with(start)))
}

/// The one of `labels` in which the row has such a name.
fn named(sheet: &Sheet, row: usize, labels: &[u32], names: Words) -> Option<u32> {
    labels.iter().copied().find(|&column| {
        let cell = sheet.cell(row, column);
        // There may be millions of rows.
        let starts = |name: &str| {
            let start = cell.trim_start_matches(['*', '_', '`']).get(..name.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(name))
        };
        names.iter().any(starts) && names.have(&label(cell))
    })
}

/// The cells of a row that say something, but for its name.
fn filled(sheet: &Sheet, row: usize, name: u32) -> impl Iterator<Item = u32> + Clone {
    sheet.written_columns().filter(move |&column| column != name && !is_gap(&plain(sheet.cell(row, column))))
}

fn has_number(sheet: &Sheet, row: usize, column: u32) -> bool {
    is_number(&plain(sheet.cell(row, column)))
}

/// Whether the other rows of a column mostly hold words. Beside `x`, the empty cell is one too.
fn has_words(sheet: &Sheet, row: usize, column: u32) -> bool {
    const SAMPLE: usize = 200;
    let others = (0..sheet.rows())
        .filter(|&other| other != row)
        .take(SAMPLE)
        .map(|row| plain(sheet.cell(row, column)));
    let others = others.filter(|cell| !is_gap(cell));
    2 * others.clone().filter(|cell| is_number(cell)).count() <= others.count()
}

fn costs(sheet: &mut Sheet, labels: &[u32], log: &mut Log) -> Option<RowOfCosts> {
    let candidate = |row| {
        let name = named(sheet, row, labels, COSTS)?;
        let numbers = filled(sheet, row, name).filter(|&column| has_number(sheet, row, column)).collect_vec();
        let is_over_words = numbers.iter().any(|&column| has_words(sheet, row, column));
        let is_all_numbers = !numbers.is_empty() && numbers.len() == filled(sheet, row, name).count();
        (sheet.rows() > 1 && (is_over_words || is_all_numbers)).then_some((row, name, is_over_words))
    };
    let found = (0..sheet.rows()).filter_map(candidate).take(2).collect_vec();
    let &(row, name, is_over_words) = found.first()?;
    if let Some(&(second, name, _)) = found.get(1) {
        let doubt = sheet.error(Code::DoubtfulTable, Some(second), name, "this is a second row of costs");
        log.doubt(doubt.hint("keep the one that `solve` should minimise").hint(as_a_case()));
        sheet.take_row(second);
    }
    Some(RowOfCosts { cells: sheet.take_row(row), name, is_over_words })
}

fn totals(sheet: &mut Sheet, labels: &[u32], log: &mut Log) {
    while let Some(last) = sheet.rows().checked_sub(1).filter(|&last| last > 0)
        && let Some(name) = named(sheet, last, labels, TOTALS)
    {
        let shown = quote(sheet.cell(last, name));
        let is_filled = |&column: &u32| column != name && !sheet.cell(last, column).is_empty();
        match sheet.written_columns().filter(is_filled).find(|&column| has_words(sheet, last, column)) {
            None if is_below_the_others(sheet, last, name) => {
                let message = format!("the row {shown} does not add up the others");
                let doubt = sheet.error(Code::DoubtfulTable, Some(last), name, message);
                log.doubt(doubt.hint("if it is no case, remove it").hint(as_a_case()));
            }
            None => log.say(format!("the row {shown} adds up the others, and is no case")),
            Some(column) => {
                let heading = quote(sheet.columns.name(column));
                let message =
                    format!("the row {shown} may add up the others, but it has a cell in {heading}");
                let doubt = sheet.error(Code::DoubtfulTable, Some(last), column, message);
                log.doubt(doubt.hint("if it is no case, remove it").hint(as_a_case()));
            }
        }
        sheet.take_row(last);
    }
    let last = sheet.rows() - 1;
    if let Some(name) = named(sheet, last, labels, AVERAGES).filter(|_| last > 1)
        && filled(sheet, last, name).all(|column| has_number(sheet, last, column))
    {
        let message = format!("the row {} may sum up the others", quote(sheet.cell(last, name)));
        let doubt = sheet.error(Code::DoubtfulTable, Some(last), name, message);
        log.doubt(doubt.hint("if it is no case, remove it").hint(as_a_case()));
    }
}

/// Whether a row has a number that no sum could be, as it is less than each of those above it.
fn is_below_the_others(sheet: &Sheet, last: usize, name: u32) -> bool {
    filled(sheet, last, name).any(|column| {
        let number = |row| number::decimal(sheet.cell(row, column)).filter(|number| *number > 0.into());
        number(last).is_some_and(|total| (0..last).all(|row| number(row).is_some_and(|own| own > total)))
    })
}

/// A first or last row with a number in every column of words, under a name that is not on the list.
fn stray_numbers(sheet: &Sheet, labels: &[u32], log: &mut Log) {
    let Some(&name) = labels.first().filter(|_| sheet.rows() > 2) else { return };
    for row in [0, sheet.rows() - 1] {
        let is_only_number =
            |column| (0..sheet.rows()).all(|other| other == row || !has_number(sheet, other, column));
        let cells = filled(sheet, row, name).filter(|column| !labels.contains(column));
        let is_like_costs = COSTS.are_in(sheet.cell(row, name)) || TOTALS.are_in(sheet.cell(row, name));
        let alone = || cells.clone().filter(|&column| is_only_number(column)).count();
        if cells.clone().all(|column| has_number(sheet, row, column))
            && alone() + usize::from(is_like_costs) > 1
        {
            let message =
                format!("the row {} has numbers where the others have words", quote(sheet.cell(row, name)));
            let doubt: Diagnostic = sheet.error(Code::DoubtfulTable, Some(row), name, message);
            let as_written = Remedy::set("literal", "all").after("if it is a case, ");
            log.doubt(
                doubt
                    .hint(
                        "if they are what the tests cost, name the row `cost`; if they are totals, remove it",
                    )
                    .hint(as_written),
            );
        }
    }
}
