//! What is doubtful about a table: rows that no test separates, tests that add nothing, odd cells.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::{Code, Diagnostic};
use crate::kinds::table::roles::Roles;
use crate::kinds::table::spreadsheet::origin::Holder;
use crate::kinds::table::spreadsheet::remedy::Remedy;
use crate::kinds::table::spreadsheet::sheet::Sheet;
use crate::kinds::table::{Column, Table};
use crate::puzzle::{Case, Model};
use crate::text::{counted, fold, quote, some_of};

/// Of each sort. Finding the place of each takes time, and nobody reads more.
const MOST_WARNINGS: usize = 1000;
const TOTALS: [&str; 4] = ["total", "totals", "grand total", "sum"];

/// The groups of cases that agree in every column but not in their answers.
pub fn ties(table: &Table) -> Vec<Vec<Case>> {
    let cells = |case: Case| table.columns.iter().map(move |column| column.cell(case));
    let sorted = (0..table.cases()).sorted_by(|&a, &b| cells(a).cmp(cells(b))).collect_vec();
    let groups = sorted.chunk_by(|&a, &b| cells(a).eq(cells(b))).filter(|group| !table.share_a_class(group));
    groups.map(<[Case]>::to_vec).sorted_unstable().collect()
}

/// `grouped` says whether the rows of each of `ties` are answered together.
pub fn rows(
    table: &Table,
    sheet: &Sheet,
    roles: &Roles,
    ties: &[Vec<Case>],
    grouped: bool,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let rows_of = |group: &Vec<Case>| {
        group.iter().map(|&case| table.row_of[case as usize] as usize).dedup().collect_vec()
    };
    for (tie, rows) in
        ties.iter().map(|tie| (tie, rows_of(tie))).unique_by(|tie| tie.1.clone()).take(MOST_WARNINGS)
    {
        let names =
            some_of(rows.iter().map(|&row| quote(table.names.name(table.rows[row].name))).unique(), 20);
        let warning = sheet.error(
            Code::Indistinguishable,
            Some(rows[0]),
            roles.name,
            format!("no test separates {names}"),
        );
        let warning = table.doubts(tie[0], tie[1]).into_iter().fold(warning, Diagnostic::note);
        warnings.push(warning.hint(if grouped {
            "they are answered together".into()
        } else {
            Remedy::set("ties", "group").after("add a test that does; to answer them together, ")
        }));
    }
    for row in (0..table.rows.len()).duplicates_by(|&row| table.rows[row].name).take(MOST_WARNINGS) {
        let message =
            format!("the name {} is on several rows", quote(table.names.name(table.rows[row].name)));
        warnings.push(
            sheet
                .error(Code::DuplicateName, Some(row), roles.name, message)
                .hint("they count as cases of one name; rename one if that is a slip"),
        );
    }

    let last = sheet.rows() - 1;
    let name = sheet.cell(last, roles.name);
    if TOTALS.contains(&fold(name).trim_end_matches(':')) {
        let message = format!("the last row, {}, counts as a case like any other", quote(name));
        let warning = sheet.error(Code::TotalsRow, Some(last), roles.name, message);
        warnings.push(warning.hint("if it only adds up the rows above, remove it"));
    }
    warnings
}

/// While the table `is_suspect`, a test that seems idle may yet be needed, so no flag is offered to ignore it.
pub fn columns(
    table: &Table,
    sheet: &Sheet,
    roles: &Roles,
    blank_is_set: bool,
    is_suspect: bool,
) -> Vec<Diagnostic> {
    let (mut warnings, mut by_partition) = (Vec::new(), FxHashMap::default());
    for (column, &place) in
        table.columns.iter().zip(&roles.questions).sorted_by_key(|(column, _)| column.cost)
    {
        if warnings.len() >= MOST_WARNINGS {
            break;
        }
        let heading = quote(sheet.columns.name(place));
        let blanks =
            (0..sheet.rows()).filter(|&row| !blank_is_set && sheet.cell(row, place).is_empty()).collect_vec();
        if let Some(&row) = blanks.first() {
            let message =
                format!("{heading} has {}, read as the outcome `blank`", counted(blanks.len(), "empty cell"));
            let mut warning = sheet.error(Code::BlankCell, Some(row), place, message);
            if blanks.len() == sheet.rows() && matches!(sheet.origin.holder, Holder::Workbook(_)) {
                warning = warning
                    .hint("if they hold formulas, open and save the workbook, so that it has their values");
            }
            let hint = Remedy::set("blank", "any").after("if it may show any value, ");
            warnings.push(warning.hint(hint.and("; or give in place of `any` the value that it means")));
        }
        if column.reading.is_some() {
            continue;
        }
        warnings.extend(look_alikes(column, sheet.match_case).map(|(first, second)| {
            let row = (0..sheet.rows()).find(|&row| sheet.cell(row, place).contains(second));
            let message =
                format!("{} and {} count as different outcomes of {heading}", quote(first), quote(second));
            sheet
                .error(Code::DuplicateName, row, place, message)
                .hint("spell them alike if they mean the same")
        }));
        // Values are numbered as they first appear, so columns that split alike have the same cells.
        let twin = *by_partition.entry((&column.cells, &column.sets, &column.setups)).or_insert(place);
        let idle = match () {
            () if table.cases() > 1 && column.values.len() == 1 => "is the same in every row".to_owned(),
            () if twin != place && table.cases() > 1 => {
                format!("splits the rows just as {} does, and costs no less", quote(sheet.columns.name(twin)))
            }
            () => continue,
        };
        warnings.push(
            sheet
                .error(
                    Code::UselessQuestion,
                    None,
                    place,
                    format!("the test {heading} adds nothing: it {idle}"),
                )
                .hint(if is_suspect {
                    "if that still holds once the other warnings are settled, list it under `ignore`".into()
                } else {
                    roles.ignoring(sheet, place).after("")
                }),
        );
    }
    warnings
}

/// The first two values that differ only in a last full stop, in Markdown's emphasis, or in the form of their letters.
fn look_alikes(column: &Column, match_case: bool) -> Option<(&str, &str)> {
    let mut seen = FxHashMap::default();
    column.values.iter().find_map(|value| {
        let unmarked =
            ["**", "*", "_", "`"].iter().find_map(|&mark| value.strip_prefix(mark)?.strip_suffix(mark));
        let unmarked = unmarked.filter(|inner| inner.contains(char::is_alphanumeric)).unwrap_or(value);
        let plain: String = unmarked.trim_end_matches('.').nfkc().collect();
        let plain = if match_case { plain } else { fold(&plain) };
        Some((seen.insert(plain, value)?, value))
    })
}
