//! One row of cells, each with its place, whatever sort of file it came from.

use itertools::Itertools;
use oddball_base::source::Span;

#[derive(Default)]
pub struct Record {
    /// The cells run together, as a table may have millions.
    text: String,
    /// Where each cell ends in `text`, and its place in the file.
    cells: Vec<(u32, Span)>,
}

impl Record {
    pub fn push(&mut self, cell: &str, place: Span) {
        self.text += cell.trim();
        self.cells.push((self.text.len() as u32, place));
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Empty past the end of the row.
    pub fn cell(&self, field: usize) -> &str {
        let Some(&(end, _)) = self.cells.get(field) else { return "" };
        &self.text[field.checked_sub(1).map_or(0, |before| self.cells[before].0 as usize)..end as usize]
    }

    /// The part of a cell that lies on its first line; past the end of the row, the last cell's.
    pub fn place(&self, field: usize) -> Span {
        self.cells.get(field).or(self.cells.last()).map(|&(_, place)| place).unwrap_or_default()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|field| self.cell(field))
    }

    /// The fields that hold something.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        self.cells().positions(|cell| !cell.is_empty())
    }
}
