//! Excel's format up to 2003. The names of the records are those of [MS-XLS].
//!
//! `calamine` does not serve here. It drops the number formats, so `50%` is `0.5`; it fills the rectangle of
//! every sheet; and it panics on some damaged records.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, WINDOWS_1252};
use oddball_base::diagnostic::Diagnostic;
use rustc_hash::FxHashMap;

use super::UNSAVED;
use super::biff::{Record, records};
use super::cells::{Cells, Chosen, choose};
use super::format::Format;
use super::merged::Area;
use super::refusals::damaged;
use super::shown;

const FORMULA: u16 = 0x06;
const EOF: u16 = 0x0a;
const DATE_1904: u16 = 0x22;
const FILE_PASS: u16 = 0x2f;
const CODE_PAGE: u16 = 0x42;
const BOUND_SHEET: u16 = 0x85;
const MUL_RK: u16 = 0xbd;
const RICH_LABEL: u16 = 0xd6;
const XF: u16 = 0xe0;
const MERGE_CELLS: u16 = 0xe5;
const SST: u16 = 0xfc;
const LABEL_SST: u16 = 0xfd;
const RECALC_ID: u16 = 0x1c1;
const NUMBER: u16 = 0x203;
const LABEL: u16 = 0x204;
const BOOL_ERR: u16 = 0x205;
const STRING: u16 = 0x207;
const RK: u16 = 0x27e;
const FORMAT: u16 = 0x41e;
const BOF: u16 = 0x809;

pub fn read(bytes: &[u8], wanted: Option<&str>) -> Result<(Chosen, Cells), Diagnostic> {
    let (stream, broken) = (stream(bytes).map_err(damaged)?, || damaged("a record is damaged"));
    let formats = (0..=58).map(|id| (id, Format::parse(built_in(id)))).collect();
    let mut book = Book { formats, ..Book::default() };
    for record in part(&stream) {
        match record? {
            Record { kind: FILE_PASS, .. } => return Err(damaged("it has a password")),
            record => book.learn(record).ok_or_else(broken)?,
        }
    }
    let sheet = choose(&book.sheets, wanted)?;
    let (mut cells, mut place) = (Cells::default(), (0, 0));
    for record in part(stream.get(book.starts[sheet.index]..).unwrap_or_default()) {
        let record = record?;
        if record.kind == MERGE_CELLS {
            cells.merged.extend(areas(record));
            continue;
        }
        let texts = book.texts(record, &mut place).ok_or_else(broken)?;
        for (text, column) in texts.iter().zip(place.1..) {
            cells.put(place.0, column, text)?;
        }
    }
    Ok((sheet, cells.overwritten()))
}

fn stream(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(bytes))?, Vec::new());
    let name = if file.is_stream("Book") && !file.is_stream("Workbook") { "Book" } else { "Workbook" };
    file.open_stream(name)?.take(bytes.len() as u64).read_to_end(&mut stream)?;
    Ok(stream)
}

/// The records of the part that starts here, without those of any chart inside it.
fn part(stream: &[u8]) -> impl Iterator<Item = Result<Record<'_>, Diagnostic>> {
    let (mut records, mut depth) = (records(stream), 0);
    std::iter::from_fn(move || {
        let own = records.find(|record| {
            depth += i32::from(record.kind == BOF) - i32::from(record.kind == EOF);
            depth <= 1
        });
        match own {
            Some(Record { kind: EOF, .. }) if depth == 0 => None,
            Some(record) if depth == 1 => Some(Ok(record)),
            _ => Some(Err(damaged("a sheet lacks its start or its end"))),
        }
    })
}

fn areas(mut record: Record) -> impl Iterator<Item = Area> {
    let count = record.word().unwrap_or(0);
    let mut span = move || Some(u32::from(record.word()?)..u32::from(record.word()?) + 1);
    (0..count).map_while(move |_| Some(Area { rows: span()?, columns: span()? }))
}

/// What holds for all the sheets.
#[derive(Default)]
struct Book {
    /// In a file older than Excel 97.
    code_page: Option<&'static Encoding>,
    is_1904: bool,
    /// Whether it names the version of Excel that calculated it.
    is_calculated: bool,
    /// Each one's name and whether it shows, and where its records start.
    sheets: Vec<(String, bool)>,
    starts: Vec<usize>,
    /// The number formats by their ids, and the id that each style has.
    formats: FxHashMap<u16, Format>,
    styles: Vec<u16>,
    shared: Vec<String>,
}

impl Book {
    fn learn(&mut self, mut record: Record) -> Option<()> {
        match record.kind {
            BOF => self.code_page = (record.word()? == 0x500).then_some(WINDOWS_1252),
            CODE_PAGE if self.code_page.is_some() => {
                self.code_page = Some(codepage::to_encoding(record.word()?)?)
            }
            DATE_1904 => self.is_1904 = record.word()? == 1,
            RECALC_ID => self.is_calculated = true,
            XF => self.styles.push(record.word().and(record.word())?),
            FORMAT => {
                let id = record.word()?;
                let length = if self.code_page.is_some() { record.byte()?.into() } else { record.word()? };
                self.formats.insert(id, Format::parse(&record.text(length.into(), self.code_page)?));
            }
            BOUND_SHEET => {
                self.starts.push(record.long()? as usize);
                let [state, sort, length] = record.bytes()?;
                self.sheets.push((record.text(length.into(), self.code_page)?, state & 3 == 0 && sort == 0));
            }
            SST => {
                record.bytes::<8>()?;
                while !record.fields.is_empty() || record.go_on().is_some() {
                    self.shared.push(self.text(&mut record)?);
                }
            }
            _ => {}
        }
        Some(())
    }

    /// What the cells of a record show. They stand side by side from the `place` that this sets.
    fn texts(&self, mut record: Record, place: &mut (u32, u32)) -> Option<Vec<String>> {
        match record.kind {
            // The value of the formula before it.
            STRING => return Some(vec![self.text(&mut record)?]),
            FORMULA | MUL_RK | RICH_LABEL | LABEL_SST | NUMBER | LABEL | BOOL_ERR | RK => {}
            _ => return Some(Vec::new()),
        }
        *place = (record.word()?.into(), record.word()?.into());
        let count = if record.kind == MUL_RK { record.fields.len() / 6 } else { 1 };
        (0..count).map(|_| self.cell(&mut record)).collect()
    }

    fn cell(&self, record: &mut Record) -> Option<String> {
        let style = record.word()?;
        let format = self.styles.get(usize::from(style)).and_then(|id| self.formats.get(id));
        let text = |text: &str| format.map_or(text.into(), |format| format.text(text)).into_owned();
        let number = |value| format.map_or_else(|| shown::plain(value), |it| it.number(value, self.is_1904));
        match record.kind {
            LABEL | RICH_LABEL => Some(text(&self.text(record)?)),
            LABEL_SST => Some(text(self.shared.get(record.long()? as usize)?)),
            BOOL_ERR => record.bytes().map(|[value, is_error]| constant(value, is_error > 0)),
            RK | MUL_RK => Some(number(record.packed_number()?)),
            _ => Some(match record.bytes::<8>()? {
                [sort @ (1 | 2), _, value, .., 0xff, 0xff] => constant(value, sort == 2),
                // `xlwt` gives every formula the empty text, and sets none of the flags after it.
                [3, .., 0xff, 0xff] if !self.is_calculated && record.fields.starts_with(&[0; 6]) => {
                    UNSAVED.into()
                }
                [.., 0xff, 0xff] => String::new(),
                bits => number(f64::from_le_bytes(bits)),
            }),
        }
    }

    fn text(&self, record: &mut Record) -> Option<String> {
        let length = record.word()?;
        record.text(length.into(), self.code_page)
    }
}

fn constant(value: u8, is_error: bool) -> String {
    let text = match (is_error, value) {
        (false, 0) => "FALSE",
        (false, _) => "TRUE",
        (_, 0x00) => "#NULL!",
        (_, 0x07) => "#DIV/0!",
        (_, 0x0f) => "#VALUE!",
        (_, 0x17) => "#REF!",
        (_, 0x1d) => "#NAME?",
        (_, 0x24) => "#NUM!",
        _ => "#N/A",
    };
    text.to_owned()
}

/// As much of the format with this id as matters, where the file does not give it.
fn built_in(id: u16) -> &'static str {
    match id {
        5 | 6 | 41 | 42 => "0",
        7 | 8 | 43 | 44 => "0.00",
        27..=36 | 50..=58 => "yyyy-mm-dd",
        _ => ssfmt::format_code_from_id(id.into()).unwrap_or("General"),
    }
}
