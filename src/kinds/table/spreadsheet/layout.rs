//! From the records of a text to a header and its rows: drops titles, and turns the grid if it is to be turned.

use itertools::Itertools;

use super::record::Record;
use super::workbook::letters;
use crate::diagnostic::Diagnostic;
use crate::source::Source;
use crate::text::is_fence;

#[derive(Clone, Copy)]
pub struct Layout {
    pub header: bool,
    pub transposed: bool,
}

impl Layout {
    /// The header and the rows among `records`, which have their places in `text`.
    pub fn arrange(
        self,
        mut records: Vec<Record>,
        text: &Source,
    ) -> Result<(Record, Vec<Record>), Diagnostic> {
        records.retain(|row| row.filled().next().is_some() && !(row.len() == 1 && is_fence(row.cell(0))));
        records.drain(..self.titles(&records, text));
        // Letters count empty columns too, as a spreadsheet does, but not the empty rows of a turned grid.
        let mut rows = if self.transposed { transposed(&records)? } else { records };
        let mut header = Record::default();
        if !self.header {
            let used = used_fields(&rows);
            for field in 0..used.last().map_or(0, |last| last + 1) {
                let name = used.binary_search(&field).map_or(String::new(), |_| letters(field));
                header.push(&name, rows[0].place(field));
            }
        } else if !rows.is_empty() {
            header = rows.remove(0);
        }
        Ok((header, rows))
    }

    /// How many rows stand above the header: lone cells, or short rows that an empty line sets apart. Any
    /// other row is taken for the header, and if that is wrong it is too short and gets an error. Where data
    /// comes first, a title needs both signs, as a row of blank cells must not be lost.
    fn titles(self, rows: &[Record], text: &Source) -> usize {
        let starts_with_data = !self.header && !self.transposed;
        let rows = &rows[..rows.len().min(30)];
        let width = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
        let margin = rows.iter().filter_map(|row| row.filled().next()).min();
        // The corner of a header may be empty, which over two columns leaves a lone cell.
        let is_lone = |row: &Record| {
            width > 1 && row.filled().count() == 1 && (width > 2 || row.filled().next() == margin)
        };
        let is_short = |row: &&Record| is_lone(row) || !starts_with_data && 2 * row.filled().count() <= width;
        let line = |row: &Record| text.line_number(row.place(0).start as usize);
        let after_gap = |&count: &usize| line(&rows[count]) > line(&rows[count - 1]) + 1;
        let short = rows.iter().take_while(is_short).count().min(rows.len().saturating_sub(1));
        let set_apart = (1..=short).rfind(after_gap).unwrap_or(0);
        set_apart + rows[set_apart..].iter().take_while(|row| !starts_with_data && is_lone(row)).count()
    }
}

/// The fields in which some record holds something, in order.
pub fn used_fields<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<usize> {
    let mut used = Vec::new();
    for record in records {
        used.resize(used.len().max(record.len()), false);
        record.filled().for_each(|field| used[field] = true);
    }
    used.into_iter().positions(|used| used).collect()
}

/// Short rows are filled up, so a few long ones among them could make a vast grid.
fn transposed(records: &[Record]) -> Result<Vec<Record>, Diagnostic> {
    const MOST_CELLS: u64 = 1 << 24;
    let used = used_fields(records);
    if used.len() as u64 * records.len() as u64 > MOST_CELLS {
        let what = "the transposed table has more than 2^24 cells";
        return Err(Diagnostic::too_large(what, "delete stray cells, or turn the table in a spreadsheet"));
    }
    let column = |field: usize| {
        let mut row = Record::default();
        records.iter().for_each(|record| row.push(record.cell(field), record.place(field)));
        row
    };
    Ok(used.into_iter().map(column).collect())
}
