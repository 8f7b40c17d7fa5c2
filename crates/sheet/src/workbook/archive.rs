//! The zip archive that an `.xlsx` or `.ods` file is.

use std::io::{self, Cursor, Read, Write};

use oddball_base::diagnostic::Diagnostic;
use oddball_base::limits;
use zip::ZipArchive;

use super::refusals::{SHRINK, damaged};

pub const MOST_UNPACKED: u64 = 256 << 20;

/// In one part. A cell takes two or three, and an empty one with a style takes one.
const MOST_ELEMENTS: usize = 1 << 24;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Unpacks everything once to count it, as the sizes that an archive declares can be false.
pub fn open(bytes: &[u8]) -> Result<Archive<'_>, Diagnostic> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MOST_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let name = String::from_utf8_lossy(part.name_raw()).to_ascii_lowercase();
        let lists_sheets = name.ends_with("workbook.xml") || name.ends_with(".rels");
        let mut census = Census::default();
        let size = io::copy(&mut part.take(left + 1), &mut census).map_err(damaged)?;
        left = left
            .checked_sub(size)
            .ok_or_else(|| Diagnostic::too_large("the workbook unpacks to more than 256 MB", SHRINK))?;
        let is_xml = name.ends_with(".xml") || lists_sheets;
        if is_xml
            && (census.elements > MOST_ELEMENTS >> (4 * u32::from(lists_sheets))
                || census.longest > limits::FILE_BYTES)
        {
            return Err(Diagnostic::too_large("the workbook has too many cells, texts or sheets", SHRINK));
        }
    }
    Ok(archive)
}

/// Counts the elements of XML, far faster than they can be parsed.
#[derive(Default)]
struct Census {
    elements: usize,
    /// About how many bytes have passed since the last tag, and the most that ever did.
    stretch: usize,
    longest: usize,
}

impl Write for Census {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let pairs = bytes.iter().zip(bytes.iter().skip(1));
        let opened = pairs.filter(|&(&a, &b)| (a == b'<') & (b != b'/')).count();
        self.elements += opened;
        self.stretch = if opened > 0 { 0 } else { self.stretch + bytes.len() };
        self.longest = self.longest.max(self.stretch);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The text of the part with this name, if there is one.
pub fn part(archive: &mut Archive, name: &str) -> Result<Option<String>, Diagnostic> {
    let Some(index) = archive.index_for_name(name) else { return Ok(None) };
    io::read_to_string(archive.by_index(index).map_err(damaged)?).map(Some).map_err(damaged)
}
