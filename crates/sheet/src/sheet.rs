//! A table's cells, by row and by named column.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::Source;
use oddball_base::text::{Names, quote, suggest};

use crate::layout::{Layout, used_fields};
use crate::origin::{Holder, Origin};
use crate::record::Record;
use crate::tables;

pub struct Sheet {
    pub origin: Origin,
    pub delimiter: char,
    pub layout: Layout,
    /// Whether values that differ only in letter case are kept apart.
    pub match_case: bool,
    /// The rows above the header that were dropped.
    pub titles: Vec<Record>,
    pub(super) header: Record,
    pub(super) rows: Vec<Record>,
    /// The headings, and for each the field that holds its cells. The column of `numbers` has none.
    pub columns: Names,
    fields: Vec<usize>,
    /// `row 1`, `row 2` and so on, where no column names the rows.
    numbers: Record,
}

/// A row below the header, or the header itself.
pub type Row = Option<usize>;

impl Sheet {
    /// `table` picks one of several.
    pub fn read(origin: Origin, layout: Layout, table: Option<&str>) -> Result<Self, Vec<Diagnostic>> {
        let placed = |error| vec![origin.locate(error)];
        let (delimiter, mut records) = tables::pick(&origin, layout, table).map_err(placed)?;
        let titles = records.drain(..layout.titles(&records, &origin.text)).collect();
        let (header, rows) = layout.arrange(records).map_err(placed)?;
        let (columns, fields, numbers, match_case) = Default::default();
        let mut sheet =
            Self { origin, delimiter, layout, match_case, titles, header, rows, columns, fields, numbers };
        if sheet.rows.is_empty() {
            let hint = sheet
                .origin
                .other_sheets()
                .unwrap_or("write a line of headings, and a row for each case".into());
            return Err(vec![sheet.error(Code::BadPuzzle, None, 0, "the table has no rows").hint(hint)]);
        }
        let mut errors = sheet.name_columns();
        if !errors.is_empty() {
            errors[0].0.hints.extend(sheet.origin.other_sheets());
            // Data taken for headings is the one cause of them all.
            return Err(match sheet.data_as_header() {
                Some(cause) => vec![cause, errors[0].clone()],
                None => errors,
            });
        }
        // Short rows count in full.
        if sheet.rows.len() as u64 * sheet.fields.len() as u64 > 1 << 27 {
            let error = Diagnostic::too_large("the table has more than 2^27 cells", "delete stray cells");
            return Err(vec![sheet.locate(error, &sheet.header, sheet.header.len())]);
        }
        Ok(sheet)
    }

    /// Of cells that no text was split for. The headings differ, and have their places in the first source.
    pub fn of([headings, text]: [Arc<Source>; 2], header: Record, rows: Vec<Record>) -> Self {
        Self {
            origin: Origin { text, holder: Holder::Matrix(headings) },
            delimiter: ',',
            layout: Layout { header: true, transposed: false, is_literal: true },
            match_case: false,
            titles: Vec::new(),
            columns: header.cells().collect(),
            fields: (0..header.len()).collect(),
            numbers: Record::default(),
            header,
            rows,
        }
    }

    fn name_columns(&mut self) -> Vec<Diagnostic> {
        const MOST_ERRORS: usize = 20;
        let mut errors = Vec::new();
        for (index, field) in used_fields(self.rows.iter().chain([&self.header])).into_iter().enumerate() {
            if errors.len() == MOST_ERRORS {
                break;
            }
            let heading = self.header.cell(field).split_whitespace().join(" ");
            let at = |record, message: String| {
                self.locate(Diagnostic::new(Code::BadPuzzle, message), record, field)
            };
            if heading.is_empty() && index > 0 {
                let row = self.rows.iter().find(|row| !row.cell(field).is_empty()).unwrap_or(&self.header);
                let error = at(row, format!("the cell {} has no heading above it", quote(row.cell(field))));
                errors.push(error.hint("give the column a heading, or delete the cell; quote a cell that holds the delimiter; put an empty line below a title"));
            } else if self.columns.find_exact(&heading).is_some() {
                errors.push(
                    at(&self.header, format!("the heading {} is repeated", quote(&heading)))
                        .hint("give each column its own"),
                );
            } else {
                self.columns.intern(&heading);
                self.fields.push(field);
            }
        }
        errors
    }

    /// Adds a last column, under `heading`, that numbers the rows.
    pub fn number_rows(&mut self, heading: &str) -> u32 {
        for (row, number) in self.rows.iter().zip(1..) {
            self.numbers.push(&format!("row {number}"), row.place(0));
        }
        self.columns.intern(heading)
    }

    /// The columns that stand in the file.
    pub fn written_columns(&self) -> Range<u32> {
        0..self.fields.len() as u32
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn cell(&self, row: usize, column: u32) -> &str {
        match self.fields.get(column as usize) {
            Some(&field) => self.rows[row].cell(field),
            None => self.numbers.cell(row),
        }
    }

    /// The number of `text` among the `values` of a column, to which it is added if it is new.
    pub fn value(&self, values: &mut Names, text: &str) -> u32 {
        let known = if self.match_case { values.find_exact(text) } else { values.find(text) };
        known.unwrap_or_else(|| values.intern(&text.split_whitespace().join(" ")))
    }

    /// The column that a setting or a question names.
    pub fn column(&self, name: &str) -> Result<u32, (String, String)> {
        self.columns.find(name).ok_or_else(|| {
            (format!("the table has no column {}", quote(name)), suggest(name, self.columns.iter()))
        })
    }

    /// Takes a row that is no case out of the table, with a cell for each column.
    pub fn take_row(&mut self, row: usize) -> Record {
        let (taken, mut cells) = (self.rows.remove(row), Record::default());
        self.fields.iter().for_each(|&field| cells.push(taken.cell(field), taken.place(field)));
        cells
    }

    /// A finding that points at a cell.
    pub fn error(&self, code: Code, row: Row, column: u32, message: impl Into<String>) -> Diagnostic {
        let field = self.fields.get(column as usize).copied().unwrap_or(0);
        if let (Holder::Matrix(headings), None) = (&self.origin.holder, row) {
            return Diagnostic::new(code, message).at(self.header.place(field)).within(headings);
        }
        self.locate(Diagnostic::new(code, message), row.map_or(&self.header, |row| &self.rows[row]), field)
    }

    pub fn locate(&self, finding: Diagnostic, record: &Record, field: usize) -> Diagnostic {
        self.origin.locate_beyond(finding.at(record.place(field)), (field + 1).saturating_sub(record.len()))
    }
}
