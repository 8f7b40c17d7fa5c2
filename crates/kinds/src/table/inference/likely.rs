//! A reading that is only likely never makes two rows alike: `unknown` may be what a display shows.

use std::collections::BTreeMap;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::text::{fold, quote};
use oddball_sheet::remedy::Remedy;
use rustc_hash::FxHashMap;

use super::Arranged;
use super::cells::{Cell, Cells, Rule};
use super::log::{Log, Way};
use super::probe::Probe;
use super::spelling::evened;
use super::test::Test;

/// What may be all that tells two rows apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Difference {
    Read(Rule),
    LetterCase,
    Remark,
}

/// Gathers, from pairs of rows that no test separates, the cells that might have.
pub struct Review<'a> {
    arranged: &'a Arranged,
    /// Each with whether it is a reading.
    tests: Vec<(Cells<'a>, bool)>,
    remarks: Vec<u32>,
    heeds_case: bool,
    /// For each column, the first pair of rows with such a difference; the first of the two has the cell.
    found: BTreeMap<(u32, Difference), [u32; 2]>,
}

impl<'a> Review<'a> {
    pub fn new(arranged: &'a Arranged, tests: &mut [Test<'a>], log: &Log) -> Self {
        let Arranged { roles, given, sheet, .. } = arranged;
        let kept = tests.iter_mut().filter_map(|test| Some((test.cells.take()?, test.choices.is_none())));
        Self {
            arranged,
            tests: kept.filter(|_| !sheet.layout.is_literal).collect(),
            remarks: roles.shown.iter().copied().filter(|column| !given.ignored.contains(column)).collect(),
            heeds_case: !log.is_set("match case"),
            found: BTreeMap::new(),
        }
    }

    /// Whether there is any likely reading at all.
    pub fn is_needed(&self) -> bool {
        !self.tests.is_empty() || !self.remarks.is_empty()
    }

    /// Takes in two rows with different answers that can show the same in every test.
    pub fn compare(&mut self, a: u32, b: u32) {
        let Arranged { sheet, given, .. } = self.arranged;
        let mut note = |column, difference, rows: [u32; 2]| {
            let first = self.found.entry((column, difference)).or_insert(rows);
            *first = rows.min(*first);
        };
        for (cells, is_reading) in &self.tests {
            let (own, other) = (cells.in_row(a), cells.in_row(b));
            let is_surely_open = |cell: &Cell| cell.is_gap() && !cell.rule.is_likely();
            if own.text == other.text || is_surely_open(own) || is_surely_open(other) {
                continue;
            }
            let [own_text, other_text] = [own, other].map(|cell| evened(&cell.text));
            let is_sure = given.sure.have(cells.column);
            if fold(&own_text) == fold(&other_text) {
                if own_text != other_text && self.heeds_case && !is_reading && !own.is_gap() {
                    note(cells.column, Difference::LetterCase, [a.max(b), a.min(b)]);
                }
            } else if let Some(rule) =
                [own.rule, other.rule].into_iter().max().filter(|rule| rule.is_likely())
            {
                if !is_sure {
                    note(
                        cells.column,
                        Difference::Read(rule),
                        if own.rule == rule { [a, b] } else { [b, a] },
                    );
                }
            } else if !is_sure && are_synonyms(own, other, *is_reading) {
                note(cells.column, Difference::Read(Rule::Synonym), [a.max(b), a.min(b)]);
            }
        }
        for &column in &self.remarks {
            if fold(sheet.cell(a as usize, column)) != fold(sheet.cell(b as usize, column)) {
                note(column, Difference::Remark, [a.min(b), a.max(b)]);
            }
        }
    }

    pub fn report(self, log: &mut Log) {
        let Arranged { sheet, roles, .. } = self.arranged;
        let tests: FxHashMap<_, _> = self.tests.iter().map(|(cells, _)| (cells.column, cells)).collect();
        for (&(column, difference), &[row, other]) in &self.found {
            let names = [row, other].map(|row| quote(sheet.cell(row as usize, roles.name)));
            let note = format!("read that way, no test separates {} from {}", names[0], names[1]);
            let heading = sheet.columns.name(column);
            let Some(cells) = tests.get(&column) else {
                log.doubt(remark(Probe { sheet, column }, row, roles.name, log).note(note));
                continue;
            };
            let cell = Cell { row, text: "".into(), ..*cells.in_row(row) };
            let beside = quote(cells.in_row(other).written);
            let Difference::Read(rule) = difference else {
                let doubt =
                    cells.doubt(&cell, &format!("may be the same as {beside}, or differ by its letter case"));
                log.doubt(either_case(doubt.note(note)));
                continue;
            };
            let sure = Way::new("if that is what it means", "sure", heading);
            let (what, way) = match rule {
                Rule::Empty | Rule::LikelyNotRecorded => {
                    ("likely means \"not recorded\"".to_owned(), Way::unknown(&cell))
                }
                Rule::WholeRange => {
                    ("is likely a range".to_owned(), Way::new("if it is", "readings", heading))
                }
                Rule::Synonym => (format!("likely means the same as {beside}"), sure),
                Rule::Remarked => ("is likely a value with a remark".to_owned(), sure),
                _ => ("likely stands for several values".to_owned(), sure),
            };
            let mut doubt = cells.doubt(&cell, &what).note(note);
            if roles.questions.iter().all(|&test| sheet.cell(row as usize, test).is_empty()) {
                doubt = doubt.hint("if the row is a subheading or a footnote, remove it");
            }
            log.doubt_column(doubt, &format!("{rule:?}"), heading, vec![way, Way::literal(cells)]);
        }
    }
}

/// Such as `TRUE` and `yes`, or `1.1` and `1.10`, which may be two versions. `1 kΩ` is surely `1000 Ω`.
fn are_synonyms(a: &Cell, b: &Cell, is_reading: bool) -> bool {
    let is_bare = |cell: &Cell| cell.text.chars().all(|c| c.is_ascii_digit() || c == '.' || c == ',');
    match is_reading {
        true => is_bare(a) && is_bare(b),
        false => {
            [a, b].iter().all(|cell| matches!(cell.rule, Rule::AsWritten | Rule::Markup | Rule::Synonym))
        }
    }
}

fn remark(probe: Probe, row: u32, name: u32, log: &Log) -> Diagnostic {
    let heading = [probe.heading()];
    let as_remark = log.adding("show", &heading).after("if it is no test, ");
    let as_test = log.adding("sure", &heading).after("if it is a test, ");
    let lead = format!("to find it from {}, ", quote(probe.sheet.columns.name(name)));
    let doubt = probe
        .doubt(Some(row as usize), "likely holds remarks, which are never asked")
        .hint(as_remark)
        .hint(as_test);
    doubt.hint(Remedy::set("name", heading[0]).after(&lead))
}

fn either_case(doubt: Diagnostic) -> Diagnostic {
    doubt
        .hint(Remedy::set("match case", "true").after("if they differ, "))
        .hint(Remedy::set("match case", "false").after("if they are the same, "))
}

/// Two answers that are taken for one need not be told apart, so the verdict always depends on it.
pub fn answers(Arranged { sheet, roles, .. }: &Arranged, log: &mut Log) {
    if roles.answer == roles.name || sheet.layout.is_literal || log.is_set("match case") {
        return;
    }
    let mut firsts = FxHashMap::default();
    for (row, answer) in
        (0..sheet.rows()).map(|row| (row, sheet.cell(row, roles.answer))).unique_by(|it| it.1)
    {
        let first = *firsts.entry(fold(answer)).or_insert(answer);
        if evened(first) != evened(answer) {
            let message =
                format!("the answers {} and {} differ only in letter case", quote(first), quote(answer));
            return log.doubt(either_case(sheet.error(
                Code::DoubtfulTable,
                Some(row),
                roles.answer,
                message,
            )));
        }
    }
}
