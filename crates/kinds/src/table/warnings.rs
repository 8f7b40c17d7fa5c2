//! What is worth knowing about a table that was read rightly: rows that no test separates, tests that add nothing.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::text::{quote, some_of};
use oddball_rules::{Case, Rules};
use oddball_sheet::remedy::Remedy;
use oddball_sheet::sheet::Sheet;
use rustc_hash::FxHashMap;

use super::Table;
use super::inference::Log;
use super::roles::Roles;

/// Of each sort. Finding the place of each takes time, and nobody reads more.
const MOST_WARNINGS: usize = 1000;

/// The groups of cases that agree in every column but not in their answers. A repair picks its rows out, so they are in none.
pub fn ties(table: &Table) -> Vec<Vec<Case>> {
    let cells = |case: Case| table.columns.iter().map(move |column| column.cell(case));
    let sorted = table.named_cases().sorted_by(|&a, &b| cells(a).cmp(cells(b))).collect_vec();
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
    let (mut warnings, ties) =
        (Vec::new(), if table.repairs.last_resort.is_some() && !grouped { &[] } else { ties });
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
    warnings
}

pub fn columns(table: &Table, sheet: &Sheet, roles: &Roles, log: &Log) -> Vec<Diagnostic> {
    let (mut warnings, mut by_partition) = (Vec::new(), FxHashMap::default());
    for (column, &place) in
        table.columns.iter().zip(&roles.questions).sorted_by_key(|(column, _)| column.cost)
    {
        if warnings.len() >= MOST_WARNINGS {
            break;
        }
        let heading = quote(sheet.columns.name(place));
        if column.reading.is_some() || !column.odds.is_empty() || table.needs.can_forbid() {
            continue;
        }
        // Values are numbered as they first appear, so columns that split alike have the same cells.
        let twin = *by_partition.entry((&column.cells, &column.sets, &column.setups)).or_insert(place);
        let idle = match () {
            () if table.cases() > 1 && column.values.len() == 1 => "is the same in every row".to_owned(),
            () if twin != place && table.cases() > 1 => {
                format!("splits the rows just as {} does, and costs no less", quote(sheet.columns.name(twin)))
            }
            () => continue,
        };
        let warning = sheet.error(
            Code::UselessQuestion,
            None,
            place,
            format!("the test {heading} adds nothing: it {idle}"),
        );
        warnings.push(warning.hint(log.adding("ignore", &[sheet.columns.name(place)])));
    }
    warnings
}
