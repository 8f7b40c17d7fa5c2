//! The zip archive that an `.xlsx` or `.ods` file is.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::cells::{SHRINK, damaged};
use crate::diagnostic::Diagnostic;

pub const MOST_UNPACKED: u64 = 256 << 20;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Unpacks everything once to count it, as the sizes that an archive declares can be false.
pub fn open(bytes: &[u8]) -> Result<Archive<'_>, Diagnostic> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MOST_UNPACKED;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(left + 1), &mut io::sink()).map_err(damaged)?;
        left = left
            .checked_sub(size)
            .ok_or_else(|| Diagnostic::too_large("the workbook unpacks to more than 256 MB", SHRINK))?;
    }
    Ok(archive)
}

/// The text of the part with this name, if there is one.
pub fn part(archive: &mut Archive, name: &str) -> Result<Option<String>, Diagnostic> {
    let Some(index) = archive.index_for_name(name) else { return Ok(None) };
    io::read_to_string(archive.by_index(index).map_err(damaged)?).map(Some).map_err(damaged)
}
