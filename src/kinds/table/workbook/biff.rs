//! What `calamine` does not tell of an `.xls` file: the number formats, without which `50%` is `0.5`, and how
//! much text it would make by giving each cell its own copy of a shared string.
//!
//! The file is a run of records, each a type, a length and its fields; the names here are those of [MS-XLS].

use std::io::{self, Cursor, Read};

use rustc_hash::FxHashMap;

use super::shown::Format;

const FORMULA: u16 = 0x06;
const EOF: u16 = 0x0a;
const CONTINUE: u16 = 0x3c;
const BOUND_SHEET: u16 = 0x85;
const MUL_RK: u16 = 0xbd;
const XF: u16 = 0xe0;
const SST: u16 = 0xfc;
const LABEL_SST: u16 = 0xfd;
const NUMBER: u16 = 0x203;
const RK: u16 = 0x27e;
const FORMAT: u16 = 0x41e;
const BOF: u16 = 0x809;
const BUILT_IN: [(u16, &str); 6] = [(1, "0"), (2, "0.00"), (3, "0"), (4, "0.00"), (9, "0%"), (10, "0.00%")];

#[derive(Default)]
pub struct Formats {
    by_id: FxHashMap<u16, Option<Format>>,
    /// The id of the format at each row and column that holds a number.
    cells: FxHashMap<(u32, u32), u16>,
}

/// The records of a workbook. A file older than Excel 97 gives none.
pub struct Stream(Vec<u8>);

impl Stream {
    pub fn read(bytes: &[u8]) -> io::Result<Self> {
        let mut stream = Vec::new();
        if let Ok(mut workbook) = cfb::CompoundFile::open(Cursor::new(bytes))?.open_stream("Workbook") {
            workbook.read_to_end(&mut stream)?;
        }
        Ok(Self(stream))
    }

    fn sheets(&self) -> impl Iterator<Item = &[u8]> {
        let bounds = records(&self.0).filter(|record| record.0 == BOUND_SHEET);
        bounds.map(|(_, fields)| self.0.get(long(fields, 0)..).unwrap_or_default())
    }

    /// Whether the records of all sheets, with their shared strings copied, take at most `bytes`.
    pub fn fits(&self, bytes: usize) -> bool {
        let lengths = self.shared_lengths();
        let size = |(kind, fields): (u16, &[u8])| {
            let shared = lengths.get(long(fields, 6)).filter(|_| kind == LABEL_SST);
            4 + fields.len() + shared.unwrap_or(&0)
        };
        self.sheets().flat_map(records).map(size).try_fold(bytes, usize::checked_sub).is_some()
    }

    /// The characters in each shared string. One that goes on in the next record says its width again there.
    fn shared_lengths(&self) -> Vec<usize> {
        let table = records(&self.0).skip_while(|record| record.0 != SST).enumerate();
        let mut parts =
            table.map_while(|(index, (kind, fields))| (index == 0 || kind == CONTINUE).then_some(fields));
        let mut rest = parts.next().and_then(|first| first.get(8..)).unwrap_or_default();
        let next = || {
            while rest.is_empty() {
                rest = parts.next()?;
            }
            let (length, mut flags) = (usize::from(word(rest, 0)), *rest.get(2)?);
            let (has_runs, has_phonetics) = (usize::from(flags & 8 > 0), usize::from(flags & 4 > 0));
            let mut trailer = (has_phonetics * long(rest, 3 + 2 * has_runs))
                .saturating_add(4 * has_runs * usize::from(word(rest, 3)));
            rest = rest.get(3 + 2 * has_runs + 4 * has_phonetics..)?;
            let mut left = length;
            while left << (flags & 1) > rest.len() {
                left -= rest.len() >> (flags & 1);
                (flags, rest) = parts.next()?.split_first().map(|(flags, rest)| (*flags, rest))?;
            }
            rest = &rest[left << (flags & 1)..];
            while trailer > rest.len() {
                trailer -= rest.len();
                rest = parts.next()?;
            }
            rest = &rest[trailer..];
            Some(length)
        };
        std::iter::from_fn(next).collect()
    }

    /// Of the sheet with this index.
    pub fn formats(&self, sheet: usize) -> Formats {
        let mut formats = Formats::default();
        formats.by_id.extend(BUILT_IN.map(|(id, code)| (id, Format::parse(code))));
        let mut styles = Vec::new();
        for (kind, fields) in records(&self.0) {
            match kind {
                XF => styles.push(word(fields, 2)),
                FORMAT => drop(formats.by_id.insert(word(fields, 0), Format::parse(&code(fields)))),
                _ => {}
            }
        }
        for (kind, fields) in self.sheets().nth(sheet).into_iter().flat_map(records) {
            // A run of numbers has 6 bytes for each, which start with its style.
            let count = match kind {
                NUMBER | RK | FORMULA => 1,
                MUL_RK => fields.len().saturating_sub(6) / 6,
                _ => 0,
            };
            for index in 0..count {
                let place = (word(fields, 0).into(), u32::from(word(fields, 2)) + index as u32);
                let id = styles.get(usize::from(word(fields, 4 + 6 * index)));
                formats.cells.extend(id.filter(|&&id| id != 0).map(|&id| (place, id)));
            }
        }
        formats
    }
}

impl Formats {
    pub fn at(&self, row: u32, column: u32) -> Option<&Format> {
        self.by_id.get(self.cells.get(&(row, column))?)?.as_ref()
    }
}

/// The records of the part that starts here, with those of any chart inside it.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    let mut depth = 0;
    std::iter::from_fn(move || {
        let kind = word(stream, 0);
        let fields;
        (fields, stream) = stream.get(4..)?.split_at_checked(word(stream, 2).into())?;
        depth += i32::from(kind == BOF) - i32::from(kind == EOF);
        (kind != EOF || depth > 0).then_some((kind, fields))
    })
}

fn word(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]))
}

fn long(bytes: &[u8], at: usize) -> usize {
    usize::from(word(bytes, at)) | usize::from(word(bytes, at + 2)) << 16
}

/// After the id and the length, a flag says whether a character takes two bytes.
fn code(fields: &[u8]) -> String {
    match fields.get(4..) {
        Some([0, narrow @ ..]) => narrow.iter().copied().map(char::from).collect(),
        Some([_, wide @ ..]) => encoding_rs::UTF_16LE.decode_without_bom_handling(wide).0.into_owned(),
        _ => String::new(),
    }
}
