//! From the records of a text to a header and its rows: drops titles, and turns the grid if it is to be turned.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Source;
use oddball_base::text::fold;

use crate::record::Record;
use crate::workbook::letters;

#[derive(Clone, Copy)]
pub struct Layout {
    pub header: bool,
    pub transposed: bool,
    /// Whether the rows are taken as they stand, and all as one table.
    pub is_literal: bool,
}

impl Layout {
    /// The header and the rows among `records`, which have no title.
    pub fn arrange(self, records: Vec<Record>) -> Result<(Record, Vec<Record>), Diagnostic> {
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

    /// How many rows stand above the header: lone cells, dated titles, or short rows that an empty line sets apart. Any
    /// other row is taken for the header, and if that is wrong it is too short and gets an error. Where data
    /// comes first, a title needs both signs, as a row of blank cells must not be lost.
    pub fn titles(self, rows: &[Record], text: &Source) -> usize {
        let starts_with_data = !self.header && !self.transposed;
        let rows = &rows[..rows.len().min(30)];
        let width = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
        let margin = rows.iter().filter_map(|row| row.filled().next()).min();
        // The corner of a header may be empty, which over two columns leaves a lone cell.
        let is_lone = |row: &Record| {
            width > 1 && row.filled().count() == 1 && (width > 2 || row.filled().next() == margin)
        };
        let is_comment = |row: &Record| row.cell(0).starts_with("# ") && row.filled().count() < width;
        let is_lone = |row: &Record| {
            is_lone(row) || !self.is_literal && (is_comment(row) || is_dated_title(row, width))
        };
        let is_short = |row: &&Record| is_lone(row) || !starts_with_data && 2 * row.filled().count() <= width;
        let after_gap = |&count: &usize| is_set_apart(&rows[count - 1], &rows[count], text);
        let short = rows.iter().take_while(is_short).count().min(rows.len().saturating_sub(1));
        let set_apart = (1..=short).rfind(after_gap).unwrap_or(0);
        set_apart + rows[set_apart..].iter().take_while(|row| !starts_with_data && is_lone(row)).count()
    }
}

/// Whether an empty line lies between two records.
pub fn is_set_apart(above: &Record, below: &Record, text: &Source) -> bool {
    let line = |row: &Record| text.line_number(row.place(0).start as usize);
    line(below) > line(above) + 1 + above.cells().map(|cell| cell.matches('\n').count()).sum::<usize>()
}

/// Such as `Kettle faults,2024-03-01,rev B`. Headings may be dates or revisions too, but then there are several.
fn is_dated_title(row: &Record, width: usize) -> bool {
    const REVISIONS: &str = "rev revision v ver version issue edition";
    const DATES: &str = "date dated updated revised printed as of last on";
    const MONTHS: &str =
        "january february march april may june july august september october november december";
    let mut cells = row.cells().filter(|cell| !cell.is_empty()).map(fold);
    let Some(title) = cells.next() else { return false };
    let is_narrow = row.filled().count() < width;
    let rest = cells.join(" ");
    let stamp = if is_narrow && !title.contains(' ') { format!("{title} {rest}") } else { rest.clone() };
    let words = |text: &str| {
        text.split([' ', ':', ',']).filter(|word| !word.is_empty()).map(str::to_owned).collect_vec()
    };
    let stem = |word: &String| word.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').to_owned();
    let is_revision = |word: &&String| REVISIONS.split(' ').contains(&&*stem(word));
    let is_date = |word: &&String| {
        let is_month = stem(word).len() > 2 && MONTHS.split(' ').any(|month| month.starts_with(&stem(word)));
        is_month
            || word.starts_with(|c: char| c.is_ascii_digit()) && word.matches(['-', '/', '.']).count() == 2
    };
    let is_part = |word: &String| {
        word.len() == 1
            || word.starts_with(|c: char| c.is_ascii_digit())
            || is_revision(&word)
            || is_date(&word)
            || DATES.split(' ').contains(&&**word)
    };
    let (stamp, rest) = (words(&stamp), words(&rest));
    let counts = [stamp.iter().filter(is_revision).count(), stamp.iter().filter(is_date).count()];
    let is_year =
        is_narrow && rest.len() == 1 && rest[0].parse().is_ok_and(|year: u32| (1900..2100).contains(&year));
    let has_number =
        rest.iter().any(|word| word.contains(|c: char| c.is_ascii_digit()) || word.len() == 1 && word != "v");
    (is_narrow || title.contains(' '))
        && !row.cell(0).is_empty()
        && rest.iter().all(is_part)
        && has_number
        && (is_year || counts.iter().max() == Some(&1))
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
