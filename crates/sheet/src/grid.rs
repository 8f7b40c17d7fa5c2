//! Every cell of a file as it is written, titles and empty rows included, for an editor.

use itertools::Itertools;

use crate::origin::Holder;
use crate::record::Record;
use crate::{dialect, open, split};

pub struct Grid {
    /// A first line such as `sep=;`.
    pub lead: String,
    pub delimiter: char,
    pub rows: Vec<Vec<String>>,
    /// The line and the column at which each cell starts.
    pub starts: Vec<Vec<[usize; 2]>>,
    pub is_workbook: bool,
}

impl Grid {
    /// `None` for more than `most` cells, and for a text that would lose something as a grid: a page of Markdown,
    /// or one with a stray quote.
    pub fn read(name: &str, bytes: &[u8], sheet: Option<&str>, most: usize) -> Option<Self> {
        let origin = open::decode(name, bytes, sheet).ok()?;
        let (source, is_workbook) = (&origin.text, matches!(origin.holder, Holder::Workbook(_)));
        let (text, start) = (&source.text, dialect::declaration(&source.text).0);
        let delimiter = if is_workbook { ',' } else { dialect::records(text, true).ok()?.0 };
        let records = split::csv(text, start, delimiter).take(most + 1);
        let records: Vec<Record> =
            records.map(|(record, stray)| stray.is_none().then_some(record)).collect::<Option<_>>()?;
        let width = records.iter().map(Record::len).max()?;
        let start_of = |record: &Record, field| {
            let at = record.place(field).start as usize;
            [source.line_number(at), source.column(at)]
        };
        let is_page = delimiter == '|' || text.lines().any(split::is_rule);
        (!is_page && (width > 1 || start > 0) && width * records.len() <= most).then(|| Self {
            lead: text[..start].to_owned(),
            delimiter,
            rows: records.iter().map(|record| record.cells().map(str::to_owned).collect()).collect(),
            starts: records
                .iter()
                .map(|it| (0..it.len()).map(|field| start_of(it, field)).collect_vec())
                .collect(),
            is_workbook,
        })
    }
}
