//! A grid of cells as a table: finds the header, and drops what is empty.

use std::sync::Arc;

use itertools::Itertools;

use super::dialect;
use super::record::Record;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};
use crate::text::{Names, is_fence, quote, suggest};

pub struct Sheet {
    origin: Origin,
    pub delimiter: char,
    /// Whether values that differ only in letter case are kept apart.
    pub match_case: bool,
    header: Record,
    rows: Vec<Record>,
    /// The headings, and for each the field that holds its cells.
    pub columns: Names,
    fields: Vec<usize>,
}

/// The text in which the cells have their places.
struct Origin {
    text: Arc<Source>,
    /// The file and the place that hold the text, if it was written inline.
    host: Option<(Arc<Source>, Span)>,
}

/// A row below the header, or the header itself.
pub type Row = Option<usize>;

impl Sheet {
    pub fn read(text: Arc<Source>, host: Option<(Arc<Source>, Span)>) -> Result<Self, Vec<Diagnostic>> {
        let origin = Origin { text, host };
        let (delimiter, records) =
            dialect::records(&origin.text.text).map_err(|error| vec![origin.locate(error)])?;
        Self::new(origin, delimiter, records)
    }

    fn new(origin: Origin, delimiter: char, mut rows: Vec<Record>) -> Result<Self, Vec<Diagnostic>> {
        rows.retain(|row| row.filled().next().is_some() && !(row.len() == 1 && is_fence(row.cell(0))));
        let titles = Self::titles(&rows, &origin.text);
        let header = rows.drain(..rows.len().min(titles + 1)).next_back().unwrap_or_default();
        let mut sheet = Self {
            origin,
            delimiter,
            match_case: false,
            header,
            rows,
            columns: Names::default(),
            fields: Vec::new(),
        };
        if sheet.rows.is_empty() {
            return Err(vec![
                sheet
                    .error(Code::BadPuzzle, None, 0, "the table has no rows")
                    .hint("write a line of headings, and a row for each case"),
            ]);
        }
        let errors = sheet.name_columns();
        if errors.is_empty() { Ok(sheet) } else { Err(errors) }
    }

    /// How many rows stand above the header: lone cells, or short rows that an empty line sets apart. Any
    /// other row is taken for the header, and if that is wrong it is too short and gets an error.
    fn titles(rows: &[Record], text: &Source) -> usize {
        let rows = &rows[..rows.len().min(30)];
        let width = rows.iter().map(|row| row.filled().count()).max().unwrap_or(0);
        let margin = rows.iter().filter_map(|row| row.filled().next()).min();
        // The corner of a header may be empty, which over two columns leaves a lone cell.
        let is_lone = |row: &Record| {
            width > 1 && row.filled().count() == 1 && (width > 2 || row.filled().next() == margin)
        };
        let is_short = |row: &&Record| is_lone(row) || 2 * row.filled().count() <= width;
        let line = |row: &Record| text.line_number(row.place(0).start as usize);
        let after_gap = |&count: &usize| line(&rows[count]) > line(&rows[count - 1]) + 1;
        let short = rows.iter().take_while(is_short).count().min(rows.len().saturating_sub(1));
        let set_apart = (1..=short).rfind(after_gap).unwrap_or(0);
        set_apart + rows[set_apart..].iter().take_while(|row| is_lone(row)).count()
    }

    fn name_columns(&mut self) -> Vec<Diagnostic> {
        let used =
            self.rows.iter().chain([&self.header]).flat_map(Record::filled).unique().sorted().collect_vec();
        let mut errors = Vec::new();
        for (index, &field) in used.iter().enumerate() {
            let heading = self.header.cell(field).split_whitespace().join(" ");
            let at = |record, message: String| {
                self.locate(Diagnostic::new(Code::BadPuzzle, message), record, field)
            };
            if heading.is_empty() && index > 0 {
                let row = self.rows.iter().find(|row| row.filled().contains(&field)).unwrap_or(&self.header);
                let error = at(row, format!("the cell {} has no heading above it", quote(row.cell(field))));
                errors.push(error.hint("give the column a heading; quote a cell that holds the delimiter; put an empty line below a title"));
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

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn cell(&self, row: usize, column: u32) -> &str {
        self.rows[row].cell(self.fields[column as usize])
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

    /// A finding that points at a cell.
    pub fn error(&self, code: Code, row: Row, column: u32, message: impl Into<String>) -> Diagnostic {
        let field = self.fields.get(column as usize).copied().unwrap_or(0);
        self.locate(Diagnostic::new(code, message), row.map_or(&self.header, |row| &self.rows[row]), field)
    }

    fn locate(&self, finding: Diagnostic, record: &Record, field: usize) -> Diagnostic {
        self.origin.locate(finding.at(record.place(field)))
    }
}

impl Origin {
    /// Moves a finding from its place in the text to the file that holds it.
    fn locate(&self, finding: Diagnostic) -> Diagnostic {
        let span = finding.0.span.unwrap_or_default();
        let Some((host, place)) = &self.host else { return finding.within(&self.text) };
        // The lines of a `|` block stand unchanged, after some indentation, on the lines below it.
        let line = self.text.line_range(span.start as usize);
        let below = host.text[place.start as usize..].lines().nth(self.text.line_number(line.start));
        let copy = below
            .filter(|below| below.ends_with(&self.text.text[line.clone()]))
            .and_then(|below| host.span_of(below));
        let shifted = |copy: Span| Span {
            start: copy.end - (line.end as u32 - span.start),
            end: copy.end - (line.end as u32 - span.end),
        };
        finding.at(copy.map_or(*place, shifted)).within(host)
    }
}
