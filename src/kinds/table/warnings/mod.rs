//! What is doubtful about a table that could be read. No warning changes how it is read.

mod alike;
mod parts;
mod review;
mod survey;
mod suspects;
mod values;

pub use review::ties;

use super::Table;
use super::meaning::Meaning;
use super::roles::Roles;
use super::spreadsheet::sheet::Sheet;
use crate::diagnostic::Diagnostic;
use crate::puzzle::{Case, Settings};

/// `ties` are the cases with different answers that no test separates.
pub fn all(
    settings: &Settings,
    table: &Table,
    sheet: &Sheet,
    roles: &Roles,
    meaning: &Meaning,
    ties: &[Vec<Case>],
    groups_ties: bool,
) -> Vec<Diagnostic> {
    let mut warnings = suspects::warnings(settings, sheet, roles, meaning, &table.columns);
    let (is_suspect, blank_is_set) = (!warnings.is_empty(), meaning.known("") != Some(""));
    warnings.extend(review::rows(table, sheet, roles, ties, groups_ties));
    warnings.extend(review::columns(table, sheet, roles, blank_is_set, is_suspect));
    warnings.extend(alike::warnings(table, sheet, roles, ties, meaning.either));
    warnings.extend(sheet.swallowed_rows());
    warnings
}
