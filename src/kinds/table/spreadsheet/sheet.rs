//! A table's cells, by row and by named column.

use std::ops::Range;

use itertools::Itertools;

use super::dialect;
use super::layout::{Layout, used_fields};
use super::origin::{Holder, Origin};
use super::record::Record;
use super::remedy::Remedy;
use crate::diagnostic::{Code, Diagnostic};
use crate::kinds::table::quantity::Marks;
use crate::number::{decimal, is_grouped_by, sure_point};
use crate::text::{Names, fold, quote, suggest};

pub struct Sheet {
    pub origin: Origin,
    pub delimiter: char,
    pub layout: Layout,
    /// Whether values that differ only in letter case are kept apart.
    pub match_case: bool,
    header: Record,
    rows: Vec<Record>,
    /// The headings, and for each the field that holds its cells. The column of `numbers` has none.
    pub columns: Names,
    fields: Vec<usize>,
    /// `row 1`, `row 2` and so on, where no column names the rows.
    numbers: Record,
}

/// A row below the header, or the header itself.
pub type Row = Option<usize>;

impl Sheet {
    pub fn read(origin: Origin, layout: Layout) -> Result<Self, Vec<Diagnostic>> {
        let text = &origin.text;
        let cut = match origin.holder {
            Holder::Workbook(_) => dialect::cut(&text.text, 0, ','),
            _ => dialect::records(&text.text, layout.header),
        };
        let (delimiter, records) = cut.map_err(|error| vec![origin.locate(error)])?;
        let (header, rows) = layout.arrange(records, text).map_err(|error| vec![origin.locate(error)])?;
        let (columns, fields, numbers) = Default::default();
        let mut sheet =
            Self { origin, delimiter, layout, match_case: false, header, rows, columns, fields, numbers };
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
    pub fn number_rows(&mut self, heading: &str) {
        self.columns.intern(heading);
        for (row, number) in self.rows.iter().zip(1..) {
            self.numbers.push(&format!("row {number}"), row.place(0));
        }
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

    /// Warns if most headings could be cells of their columns: they occur below, or are numbers above numbers.
    pub fn data_as_header(&self) -> Option<Diagnostic> {
        const SAMPLE: usize = 200;
        let number = |cell: &str| decimal(&cell.replace(',', "."));
        let fields = self.header.filled().take(SAMPLE).collect_vec();
        let is_data = |&&field: &&usize| {
            let heading = fold(self.header.cell(field));
            let below =
                self.rows.iter().take(SAMPLE).map(|row| row.cell(field)).filter(|cell| !cell.is_empty());
            let numbers = below.clone().filter(|cell| number(cell).is_some()).count();
            number(&heading).is_some() && 2 * numbers > below.clone().count()
                || below.map(fold).contains(&heading)
        };
        // Tests may be headed by their numbers, or by years.
        let numbers = fields.iter().filter_map(|&field| number(self.header.cell(field))).collect_vec();
        let counts_up = numbers.len() > 1
            && numbers.len() + 1 >= fields.len()
            && numbers.iter().tuple_windows().all(|(a, b)| a.is_integer() && *a == b - 1);
        let like_data = fields.iter().filter(is_data).count();
        let is_suspect =
            like_data > 1 && 2 * like_data >= fields.len() || like_data == 1 && fields.len() == 2;
        (self.layout.header && is_suspect && !counts_up).then(|| {
            let first = if self.layout.transposed { "column" } else { "row" };
            let message = format!("the first {first} looks like data, but was read as the headings");
            let warning = self.locate(Diagnostic::new(Code::SuspectLayout, message), &self.header, fields[0]);
            warning.hint(Remedy::set("header", "false").after("if there are no headings, "))
        })
    }

    /// The number of `text` among the `values` of a column, to which it is added if it is new.
    pub fn value(&self, values: &mut Names, text: &str) -> u32 {
        let known = if self.match_case { values.find_exact(text) } else { values.find(text) };
        known.unwrap_or_else(|| values.intern(&text.split_whitespace().join(" ")))
    }

    /// Warns of the first cell whose lines would each make a full row, had two stray quotes not joined them.
    pub fn swallowed_rows(&self) -> Option<Diagnostic> {
        let width = self.header.len();
        let looks_like_rows = |row: &Record, field: usize| {
            let lines = row.cell(field).split('\n').count();
            let parts = row.cell(field).split(self.delimiter);
            // A comma in a sentence has a space after it.
            lines > 1
                && width > 1
                && parts.clone().count() + row.len() - 1 == lines * (width - 1) + 1
                && (lines > 2 || parts.skip(1).any(|part| !part.starts_with(' ')))
        };
        let (row, field) = self
            .rows
            .iter()
            .find_map(|row| Some((row, (0..row.len()).find(|&field| looks_like_rows(row, field))?)))?;
        let warning =
            Diagnostic::new(Code::SuspectLayout, "quotes make one cell of lines that look like rows");
        Some(
            self.locate(warning, row, field)
                .hint("if they are rows, remove the quotes; an inch mark is written `\"6\"\"\"`"),
        )
    }

    /// The column that a setting or a question names.
    pub fn column(&self, name: &str) -> Result<u32, (String, String)> {
        self.columns.find(name).ok_or_else(|| {
            (format!("the table has no column {}", quote(name)), suggest(name, self.columns.iter()))
        })
    }

    /// A workbook's numbers always have a decimal point, which must not be taken for a thousands mark because the
    /// texts among them have decimal commas.
    pub fn check_points(&self, column: u32) -> Result<(), Diagnostic> {
        let mut cells = (0..self.rows()).map(|row| self.cell(row, column));
        let has_commas = matches!(self.origin.holder, Holder::Workbook(_))
            && Marks::of(cells.clone(), ',') == Marks::Comma;
        let is_doubtful = |cell: &str| is_grouped_by(cell, '.') && sure_point(cell).is_none();
        let Some(row) = has_commas.then(|| cells.position(is_doubtful)).flatten() else { return Ok(()) };
        let message = format!(
            "{} could hold a decimal point or a thousands mark, as other cells have decimal commas",
            quote(self.cell(row, column))
        );
        Err(self
            .error(Code::BadPuzzle, Some(row), column, message)
            .hint("write those cells with decimal points, and this one without a thousands mark"))
    }

    /// A finding that points at a cell.
    pub fn error(&self, code: Code, row: Row, column: u32, message: impl Into<String>) -> Diagnostic {
        let field = self.fields.get(column as usize).copied().unwrap_or(0);
        self.locate(Diagnostic::new(code, message), row.map_or(&self.header, |row| &self.rows[row]), field)
    }

    fn locate(&self, finding: Diagnostic, record: &Record, field: usize) -> Diagnostic {
        self.origin.locate_beyond(finding.at(record.place(field)), (field + 1).saturating_sub(record.len()))
    }
}
