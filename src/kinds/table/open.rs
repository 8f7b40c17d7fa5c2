//! From the settings to the sheet that they name.

use super::sheet::Sheet;
use crate::diagnostic::{Code, Error};
use crate::puzzle::Settings;
use crate::source::Source;

pub fn sheet(settings: &mut Settings) -> Result<Sheet, Error> {
    read(settings).map_err(|error| Error([std::mem::take(&mut settings.findings), error.0].concat()))
}

fn read(settings: &mut Settings) -> Result<Sheet, Error> {
    let (text, host) = match (settings.get("file"), settings.get("csv")) {
        (Some(path), None) => (settings.file(path)?, None),
        (None, Some(text)) => {
            text.text(Code::BadPuzzle, "the table, in a `|` block")?;
            (Source::new("", text.as_untrimmed_text()), Some((settings.source.clone(), text.span)))
        }
        _ => {
            return Err(settings
                .error("csv", "a table needs either `file` or `csv`")
                .hint("name a CSV file, or write the table below `csv: |`")
                .into());
        }
    };
    let mut sheet = Sheet::read(text, host).map_err(Error)?;
    sheet.match_case = settings.flag("match case") == Some(true);
    Ok(sheet)
}
