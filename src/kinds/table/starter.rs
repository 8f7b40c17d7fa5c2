//! A starter file for a given spreadsheet.

use std::sync::Arc;

use itertools::Itertools;

use super::amounts;
use super::sheet::Sheet;
use crate::diagnostic::Error;
use crate::source::Source;
use crate::text::{counted, fold, printable, shorten, some_of};
use crate::write::{Context, scalar};

const PRIOR_WORDS: [&str; 6] = ["prior", "probability", "chance", "likelihood", "frequency", "weight"];

/// Lists the columns found, and is proved as it stands. `path` is how the file is to name the table.
pub fn starter(table: Arc<Source>, path: &str) -> Result<String, Error> {
    let sheet = Sheet::read(table, None).map_err(Error)?;
    let heading = |column: u32| scalar(sheet.columns.name(column), Context::Flow);
    let describe = |column: u32| {
        let values = (0..sheet.rows())
            .map(|row| sheet.cell(row, column))
            .filter(|cell| !cell.is_empty())
            .unique_by(|cell| fold(cell));
        printable(&format!("#   {}: {}", heading(column), some_of(values.map(|value| shorten(value, 24)), 5)))
            .into_owned()
    };
    let is_prior = |&column: &u32| {
        PRIOR_WORDS.contains(&&*fold(sheet.columns.name(column))) && amounts::priors(&sheet, column).is_ok()
    };
    let weight = (1..sheet.columns.len()).find(is_prior);
    let tests = (1..sheet.columns.len()).filter(|&column| Some(column) != weight);
    Ok(format!(
        "# The table has {rows}, and these columns:
{columns}
version: 1
puzzle:
  kind: table
  file: {path}
  # name: {name} # The column that names a row.
  # answer: {name} # The column to find out.
  {weight} # How likely each row is.
  # ignore: [] # Further columns that are not tests.
  # costs: {{{costs}}}
  # either: / # A cell `a/b` may show either value.
  # blank: any # What an empty cell means.
  ties: group # Rows that no test separates are answered together.
# A quick tree. `oddball solve --fresh` finds the best one.
strategy: rule entropy
",
        rows = counted(sheet.rows(), "row"),
        columns = (0..sheet.columns.len()).map(describe).join("\n"),
        path = scalar(path, Context::Block),
        name = heading(0),
        weight =
            weight.map_or("# weight: COLUMN".to_owned(), |column| format!("weight: {}", heading(column))),
        costs = tests.map(|column| format!("{}: 1", heading(column))).join(", "),
    ))
}
