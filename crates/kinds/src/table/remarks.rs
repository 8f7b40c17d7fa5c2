//! The columns that are never asked, but shown with the answer.

use itertools::Itertools;
use oddball_base::text::{fold, some_of};
use oddball_sheet::sheet::Sheet;

/// For each such column, its heading and a cell for each row.
#[derive(Clone)]
pub struct Remarks(Vec<(String, Vec<Box<str>>)>);

impl Remarks {
    pub fn of(sheet: &Sheet, columns: &[u32]) -> Self {
        let cells = |column| {
            (0..sheet.rows()).map(|row| sheet.cell(row, column).split_whitespace().join(" ").into()).collect()
        };
        Self(columns.iter().map(|&column| (sheet.columns.name(column).to_owned(), cells(column))).collect())
    }

    /// A line for each column in which one of the `rows` says something.
    pub fn lines(&self, rows: impl Iterator<Item = u32> + Clone) -> Vec<String> {
        const MOST: usize = 3;
        let line = |(heading, cells): &(String, Vec<Box<str>>)| {
            let said = rows.clone().map(|row| &cells[row as usize]).filter(|cell| !cell.is_empty());
            Some(some_of(said.unique(), MOST)).filter(|said| !said.is_empty()).map(|said| {
                if fold(heading).trim_end_matches('s') == "note" {
                    said
                } else {
                    format!("{heading}: {said}")
                }
            })
        };
        self.0.iter().filter_map(line).collect()
    }
}
