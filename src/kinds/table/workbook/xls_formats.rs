//! The number formats of an `.xls` file, which `calamine` does not hand out. Without them `50%` is `0.5`.
//!
//! The file is a run of records, each a type, a length and its fields; the names here are those of [MS-XLS].

use std::io::{self, Cursor, Read};

use rustc_hash::FxHashMap;

use super::shown::Format;

const FORMULA: u16 = 0x06;
const EOF: u16 = 0x0a;
const BOUND_SHEET: u16 = 0x85;
const MUL_RK: u16 = 0xbd;
const XF: u16 = 0xe0;
const NUMBER: u16 = 0x203;
const RK: u16 = 0x27e;
const FORMAT: u16 = 0x41e;
const BUILT_IN: [(u16, &str); 6] = [(1, "0"), (2, "0.00"), (3, "0"), (4, "0.00"), (9, "0%"), (10, "0.00%")];

#[derive(Default)]
pub struct Formats {
    by_id: FxHashMap<u16, Option<Format>>,
    /// The id of the format at each row and column that holds a number.
    cells: FxHashMap<(u32, u32), u16>,
}

impl Formats {
    /// Of the sheet with this index. A file older than Excel 97 gives none.
    pub fn read(bytes: &[u8], sheet: usize) -> io::Result<Self> {
        let (mut stream, mut file) = (Vec::new(), cfb::CompoundFile::open(Cursor::new(bytes))?);
        let Ok(mut workbook) = file.open_stream("Workbook") else { return Ok(Self::default()) };
        workbook.read_to_end(&mut stream)?;

        let mut formats = Self::default();
        formats.by_id.extend(BUILT_IN.map(|(id, code)| (id, Format::parse(code))));
        let (mut styles, mut starts) = (Vec::new(), Vec::new());
        for (kind, fields) in records(&stream) {
            match kind {
                XF => styles.push(word(fields, 2)),
                BOUND_SHEET => starts.push(usize::from(word(fields, 0)) | usize::from(word(fields, 2)) << 16),
                FORMAT => drop(formats.by_id.insert(word(fields, 0), Format::parse(&code(fields)))),
                _ => {}
            }
        }
        let cells = starts.get(sheet).and_then(|&start| stream.get(start..)).unwrap_or_default();
        for (kind, fields) in records(cells) {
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
        Ok(formats)
    }

    pub fn at(&self, row: u32, column: u32) -> Option<&Format> {
        self.by_id.get(self.cells.get(&(row, column))?)?.as_ref()
    }
}

/// The records up to the first end of a part.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let kind = word(stream, 0);
        let fields;
        (fields, stream) = stream.get(4..)?.split_at_checked(word(stream, 2).into())?;
        (kind != EOF).then_some((kind, fields))
    })
}

fn word(bytes: &[u8], at: usize) -> u16 {
    bytes.get(at..at + 2).map_or(0, |pair| u16::from_le_bytes([pair[0], pair[1]]))
}

/// After the id and the length, a flag says whether a character takes two bytes.
fn code(fields: &[u8]) -> String {
    match fields.get(4..) {
        Some([0, narrow @ ..]) => narrow.iter().copied().map(char::from).collect(),
        Some([_, wide @ ..]) => encoding_rs::UTF_16LE.decode_without_bom_handling(wide).0.into_owned(),
        _ => String::new(),
    }
}
