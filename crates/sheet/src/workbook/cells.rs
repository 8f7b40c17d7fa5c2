//! What the readers of all formats share: the choice of a sheet, and its cells.

use std::cmp::Reverse;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::limits;
use oddball_base::text::{Names, quote, some_of};

use super::merged::{self, Area, Place};
use super::refusals::{MOST_CELLS, SHRINK, damaged, too_many_cells};

/// The sheet that is read.
pub struct Chosen {
    pub index: usize,
    pub name: String,
    /// The other sheets that show, unless this one was asked for.
    pub others: Vec<String>,
}

/// `sheets` has each one's name, and whether it shows as a grid of cells.
pub fn choose(sheets: &[(String, bool)], wanted: Option<&str>) -> Result<Chosen, Diagnostic> {
    let chosen = |index: usize, others| Chosen { index, name: sheets[index].0.clone(), others };
    let Some(wanted) = wanted else {
        let mut shown = sheets.iter().positions(|&(_, shows)| shows);
        let first =
            shown.next().or((!sheets.is_empty()).then_some(0)).ok_or_else(|| damaged("it has no sheet"))?;
        return Ok(chosen(first, shown.map(|index| sheets[index].0.clone()).collect()));
    };
    let names: Names = sheets.iter().map(|(name, _)| name.trim()).collect();
    let found = names.find(wanted).map(|index| names.name(index));
    let index = sheets.iter().position(|(name, _)| Some(name.trim()) == found).ok_or_else(|| {
        Diagnostic::new(Code::BadPuzzle, format!("the workbook has no sheet {}", quote(wanted)))
            .hint(format!("its sheets are {}", some_of(names.iter().map(quote), 50)))
    })?;
    Ok(chosen(index, Vec::new()))
}

/// A column as a spreadsheet names it: `A` for 0, `AA` for 26.
pub fn letters(column: usize) -> String {
    let digits: Vec<usize> = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1)).collect();
    digits.iter().rev().map(|digit| char::from(b'A' + (digit % 26) as u8)).collect()
}

/// The cells that hold something, in any order.
#[derive(Default)]
pub struct Cells {
    text: String,
    places: Vec<Place>,
    pub merged: Vec<Area>,
}

impl Cells {
    pub fn put(&mut self, row: u32, column: u32, shown: &str) -> Result<(), Diagnostic> {
        if shown.is_empty() {
            return Ok(());
        }
        if self.places.len() == MOST_CELLS || self.text.len() + shown.len() > limits::FILE_BYTES {
            return Err(too_many_cells());
        }
        let start = self.text.len() as u32;
        self.text += shown;
        self.places.push((row, column, start..self.text.len() as u32));
        Ok(())
    }

    /// Of the cells that were given twice, only the later ones.
    pub fn overwritten(mut self) -> Self {
        self.places.sort_unstable_by_key(|(row, column, part)| (*row, *column, Reverse(part.start)));
        self.places.dedup_by_key(|&mut (row, column, _)| (row, column));
        self
    }

    pub fn into_csv(mut self) -> Result<String, Diagnostic> {
        const ROWS: u32 = 1 << 20;
        self.places.sort_by_key(|&(row, column, _)| (row, column));
        merged::spread(&mut self.places, &self.merged)?;
        let (mut csv, mut last, mut gaps, mut bytes) = (String::new(), None, 0, 0);
        for (row, column, part) in self.places {
            if row >= ROWS || last == Some((row, column)) {
                return Err(damaged("a cell is given twice, or lies below the last row"));
            }
            let (last_row, last_column) = last.replace((row, column)).unwrap_or_default();
            let commas = if row == last_row { column - last_column } else { column } as usize;
            // Empty cells before one that holds something take room too.
            (gaps, bytes) = (commas.saturating_add(gaps), bytes + part.len());
            if gaps > 2 * MOST_CELLS {
                let what = format!(
                    "the sheet has more than 2^23 cells, counting the empty ones to the left of those such as {}{}",
                    letters(column as usize),
                    row + 1
                );
                return Err(Diagnostic::too_large(what, SHRINK));
            } else if bytes > limits::FILE_BYTES {
                return Err(too_many_cells());
            }
            csv.extend(std::iter::repeat_n('\n', (row - last_row) as usize));
            csv.extend(std::iter::repeat_n(',', commas));
            let cell = &self.text[part.start as usize..part.end as usize];
            if cell.contains([',', '"', '\n', '\r']) {
                csv += &format!("\"{}\"", cell.replace('"', "\"\"").replace(['\n', '\r'], " "));
            } else {
                csv += cell;
            }
        }
        Ok(csv + "\n")
    }
}

#[test]
fn columns_are_lettered_as_in_a_spreadsheet() {
    assert_eq!([0, 25, 26, 701, 702, 16_383].map(letters), ["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
}
