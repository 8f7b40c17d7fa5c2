//! CSV text as a spreadsheet saved it: finds the delimiter and the header, and drops what is empty.

use std::sync::Arc;

use csv::StringRecord;
use itertools::Itertools;

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};
use crate::text::{Names, quote, suggest};

pub struct Sheet {
    text: Arc<Source>,
    /// The file and the place that hold the text, if it was written inline.
    host: Option<(Arc<Source>, Span)>,
    pub delimiter: u8,
    header: StringRecord,
    rows: Vec<StringRecord>,
    /// The headings, and for each the field that holds its cells.
    pub columns: Names,
    fields: Vec<usize>,
}

/// A row below the header, or the header itself.
pub type Row = Option<usize>;

fn records(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    // Text that is in memory and is valid UTF-8 gives no errors.
    reader
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
}

fn filled(record: &StringRecord) -> impl Iterator<Item = usize> {
    record.iter().positions(|cell| !cell.trim().is_empty())
}

/// The reader leaves the quotes on a cell that follows a space, as in `oak, "lobed"`.
fn trimmed(cell: &str) -> &str {
    let inner = cell.trim().strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| cell.starts_with(' ') && !inner.contains('"')).unwrap_or(cell).trim()
}

/// The one that cuts the most lines into one number of fields, and then the one that cuts more.
fn delimiter(text: &str) -> u8 {
    let score = |&delimiter: &u8| {
        let widths =
            records(text, delimiter).take(50).map(|record| record.len()).filter(|&width| width > 1).counts();
        widths.into_iter().map(|(width, lines)| (lines, width)).max()
    };
    let declared =
        text.strip_prefix("sep=").and_then(|rest| rest.bytes().next()).filter(u8::is_ascii_punctuation);
    declared.or_else(|| [b'\t', b';', b','].into_iter().max_by_key(score)).unwrap_or(b',')
}

impl Sheet {
    pub fn read(text: Arc<Source>, host: Option<(Arc<Source>, Span)>) -> Result<Self, Vec<Diagnostic>> {
        let delimiter = delimiter(&text.text);
        let declares = usize::from(text.text.starts_with("sep="));
        let mut rows = records(&text.text, delimiter)
            .skip(declares)
            .filter(|row| filled(row).next().is_some())
            .collect_vec();
        let mut sheet = Self {
            text,
            host,
            delimiter,
            header: StringRecord::new(),
            rows: Vec::new(),
            columns: Names::default(),
            fields: Vec::new(),
        };
        let titles = sheet.titles(&rows);
        sheet.header = rows.drain(..rows.len().min(titles + 1)).next_back().unwrap_or_default();
        sheet.rows = rows;
        if sheet.rows.is_empty() {
            return Err(vec![
                sheet
                    .error(Code::BadPuzzle, None, 0, "the table has no rows")
                    .hint("write a line of headings, and a row for each case"),
            ]);
        }
        let errors = [sheet.name_columns(), sheet.unclosed_quote().into_iter().collect()].concat();
        if errors.is_empty() { Ok(sheet) } else { Err(errors) }
    }

    /// How many rows stand above the header: lone cells, or short rows that an empty line sets apart. Any
    /// other row is taken for the header, and if that is wrong it is too short and gets an error.
    fn titles(&self, rows: &[StringRecord]) -> usize {
        let rows = &rows[..rows.len().min(30)];
        let width = rows.iter().map(|row| filled(row).count()).max().unwrap_or(0);
        let margin = rows.iter().filter_map(|row| filled(row).next()).min();
        // The corner of a header may be empty, which over two columns leaves a lone cell.
        let is_lone = |row: &StringRecord| {
            width > 1 && filled(row).count() == 1 && (width > 2 || filled(row).next() == margin)
        };
        let is_short = |row: &&StringRecord| is_lone(row) || 2 * filled(row).count() <= width;
        let line = |row: &StringRecord| self.text.line_number(self.start(row));
        let after_gap = |&count: &usize| line(&rows[count]) > line(&rows[count - 1]) + 1;
        let short = rows.iter().take_while(is_short).count().min(rows.len().saturating_sub(1));
        let set_apart = (1..=short).rfind(after_gap).unwrap_or(0);
        set_apart + rows[set_apart..].iter().take_while(|row| is_lone(row)).count()
    }

    fn name_columns(&mut self) -> Vec<Diagnostic> {
        let used = self.rows.iter().chain([&self.header]).flat_map(filled).unique().sorted().collect_vec();
        let mut errors = Vec::new();
        for (index, &field) in used.iter().enumerate() {
            let heading = trimmed(self.header.get(field).unwrap_or_default()).split_whitespace().join(" ");
            let at = |record, message: String| {
                self.locate(Diagnostic::new(Code::BadPuzzle, message), record, field)
            };
            if heading.is_empty() && index > 0 {
                let row = self.rows.iter().find(|row| filled(row).contains(&field)).unwrap_or(&self.header);
                let error = at(
                    row,
                    format!(
                        "the cell {} has no heading above it",
                        quote(row.get(field).unwrap_or_default().trim())
                    ),
                );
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

    /// The reader lets an open quote swallow the rest of the file.
    fn unclosed_quote(&self) -> Option<Diagnostic> {
        let last = self.rows.last()?;
        let cell = &self.text.text[self.span(last, last.len() - 1).start as usize..];
        let error = Diagnostic::new(Code::Syntax, "this quote is never closed")
            .hint("add the closing `\"`, or remove this one");
        (cell.starts_with('"') && cell.matches('"').count() % 2 == 1)
            .then(|| self.locate(error, last, last.len() - 1))
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    pub fn cell(&self, row: usize, column: u32) -> &str {
        trimmed(self.rows[row].get(self.fields[column as usize]).unwrap_or_default())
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

    fn start(&self, record: &StringRecord) -> usize {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        self.text.text.len() - self.text.text[start..].trim_start_matches('\n').len()
    }

    /// The part of a field that lies on its first line.
    fn span(&self, record: &StringRecord, field: usize) -> Span {
        let (mut start, mut quoted, mut passed) = (self.start(record), false, 0);
        let bytes = self.text.text.as_bytes();
        for at in self.start(record)..bytes.len() {
            quoted ^= bytes[at] == b'"' && (bytes[start] == b'"' || quoted);
            let ends = bytes[at] == self.delimiter && !quoted;
            if passed == field && (ends || bytes[at] == b'\n') || bytes[at] == b'\n' && !quoted {
                return (start..at).into();
            }
            if ends {
                (start, passed) = (at + 1, passed + 1);
            }
        }
        (start..bytes.len()).into()
    }

    fn locate(&self, finding: Diagnostic, record: &StringRecord, field: usize) -> Diagnostic {
        let span = self.span(record, field);
        let Some((host, place)) = &self.host else { return finding.at(span).within(&self.text) };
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
