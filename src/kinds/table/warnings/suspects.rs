//! Warnings for a table that was likely meant otherwise than it was read.
//!
//! Nothing is guessed when a table is read, since a wrong guess would be a wrong proof. Here guesses do no harm:
//! each is a warning with the setting that would make it true, and it stops once that setting is given.

use itertools::Itertools;

use super::survey::Survey;
use super::{parts, values};
use crate::diagnostic::Diagnostic;
use crate::kinds::table::column::Column;
use crate::kinds::table::meaning::Meaning;
use crate::kinds::table::roles::Roles;
use crate::kinds::table::spreadsheet::sheet::Sheet;
use crate::puzzle::Settings;

/// `columns` are the tests as they were read.
pub fn warnings(
    settings: &Settings,
    sheet: &Sheet,
    roles: &Roles,
    meaning: &Meaning,
    columns: &[Column],
) -> Vec<Diagnostic> {
    const MOST: usize = 1000;
    let survey = Survey::new(settings, sheet, roles, meaning, columns);
    let marks = values::unknown_marks(&survey);
    // Any other advice would name columns by headings that are none.
    if let Some(header) = sheet.data_as_header().filter(|_| !survey.is_set("header")) {
        return [header].into_iter().chain(marks).collect();
    }
    let (false_tests, tests): (Vec<_>, Vec<_>) = roles
        .questions
        .iter()
        .map(|&column| parts::false_test(&survey, column).ok_or(column))
        .partition_result();
    let layout = [
        parts::cover_page(&survey).or_else(|| parts::single_column(&survey)),
        parts::first_column(&survey),
        parts::row_of_costs(&survey),
    ];
    let layout = layout.into_iter().flatten().chain(false_tests.into_iter().take(MOST));
    layout.chain(marks).chain(values::readings(&survey, &tests)).collect()
}
