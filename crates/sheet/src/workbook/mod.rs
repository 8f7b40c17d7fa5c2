//! One sheet of a workbook as CSV text, from which a table is then read like any other.
//!
//! A cell becomes the text that it shows, though with all the digits of its number. Row 7 becomes line 7, so
//! that a finding can name its cell. A small workbook can stand for a vast one: it is packed, it repeats cells,
//! and one far cell spans a large rectangle. So only the cells that hold something are kept, and each step counts
//! what it makes.

mod archive;
mod biff;
mod cells;
mod format;
mod merged;
mod ods;
mod ods_numbers;
mod refusals;
mod shown;
mod xls;
mod xlsx;

use std::sync::Arc;

pub use cells::{Chosen, letters};
use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Source;

/// The text of a cell whose formula was saved without its value.
pub const UNSAVED: &str = "#UNSAVED!";

const ZIP: &[u8] = b"PK\x03\x04";
/// The compound file of Office up to 2003.
const COMPOUND: &[u8] = b"\xd0\xcf\x11\xe0";

/// The bytes tell, since an export often has the extension of another format.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND)
}

/// The sheet that is `wanted`, or else the first that is not hidden, and its text.
pub fn read(file: &str, bytes: &[u8], wanted: Option<&str>) -> Result<(Chosen, Arc<Source>), Diagnostic> {
    let (sheet, cells) = if bytes.starts_with(COMPOUND) {
        xls::read(bytes, wanted)?
    } else {
        let mut archive = archive::open(bytes)?;
        match archive::part(&mut archive, "content.xml")? {
            Some(content) => {
                let styles = archive::part(&mut archive, "styles.xml")?.unwrap_or_default();
                ods::read(&content, &styles, wanted)?
            }
            None => xlsx::read(bytes, &mut archive, wanted)?,
        }
    };
    Ok((sheet, Source::new(file, &cells.into_csv()?)))
}

#[cfg(test)]
mod tests;
