//! From a spreadsheet to a strategy file, and the settings that its findings offer.

use std::path::Path;

use serde_json::{Value, json};

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::kinds::Kind;
use crate::kinds::table::{self, Table};
use crate::program::Loader;
use crate::source::{ReadFile, Source};
use crate::write::{Context, Edits, scalar};
use crate::yaml;

/// What `oddball new table` writes. For a table that cannot be read it is a
/// bare file, whose check says why.
pub fn starter(table: &Path, settings: &[String], read: &ReadFile) -> Result<String, Error> {
    let mut text =
        format!("puzzle:\n  kind: table\n  file: {}\n", scalar(&table.to_string_lossy(), Context::Flow));
    // One at a time, so that a later setting replaces an earlier one.
    for setting in settings {
        text = with_settings(&Source::new("", &text), std::slice::from_ref(setting))?;
    }
    let nameless = Path::new("");
    let loader = Loader::new(|path| if path == nameless { Ok(text.clone().into()) } else { read(path) });
    let starter = loader.inspect(nameless, Table::SETTINGS, |_, settings| table::starter(settings));
    Ok(starter.map_or_else(|_| format!("{text}strategy: rule gain\n"), |(starter, _)| starter))
}

/// The file that holds the puzzle of `file`, with these settings.
pub fn set(file: &Path, settings: &[String], read: &ReadFile) -> Result<Value, Error> {
    let (holder, _) = Loader::new(read).inspect(file, &[], |_, given| Ok(given.source.name.clone()))?;
    let text = with_settings(&*Source::read(Path::new(&holder), read)?, settings)?;
    Ok(json!({"file": holder, "text": text}))
}

fn with_settings(source: &Source, settings: &[String]) -> Result<String, Error> {
    let (document, mut edits) = (yaml::read(source)?, Edits::new(source));
    let puzzle = document.entry("puzzle").filter(|_| !edits.is_flow(&document));
    let text = puzzle.and_then(|puzzle| edits.set(puzzle, settings)).and_then(|()| edits.apply());
    text.filter(|text| yaml::read(&Source::new("", text)).is_ok()).ok_or_else(|| {
        let error =
            Diagnostic::new(Code::Syntax, "the setting could not be added to this file as it is written");
        error.hint(format!("under `puzzle`, write `{}`", settings.join("` and `"))).into()
    })
}
