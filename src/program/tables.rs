//! The files that a strategy names: which they are, and the settings that lead to a table.

use std::cell::RefCell;
use std::io;
use std::path::Path;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::{ReadFile, Source};
use oddball_base::yaml;
use oddball_base::yaml::{Context, Edits, scalar};
use oddball_kinds::Kind;
use oddball_kinds::table::{Table, headings, is_matrix};
use oddball_rules::{Form, Setting};
use serde::Serialize;

use super::Loader;

/// Reads files as `read` does, but for one that has this `text`.
pub fn reading_as<'a>(
    file: &'a Path,
    text: &'a str,
    read: &'a ReadFile,
) -> impl Fn(&Path) -> io::Result<Vec<u8>> + 'a {
    move |path| if path == file { Ok(text.into()) } else { read(path) }
}

/// What `oddball new table` writes, without a strategy. For a table that cannot be read it is a bare file, whose
/// check says why.
pub fn starter(table: &Path, settings: &[String], read: &ReadFile) -> Result<String, Error> {
    let mut text =
        format!("puzzle:\n  kind: table\n  file: {}\n", scalar(&table.to_string_lossy(), Context::Flow));
    // One at a time, so that a later setting replaces an earlier one.
    for setting in settings {
        text = with_settings(&Source::new("", &text), std::slice::from_ref(setting))?;
    }
    let nameless = Path::new("");
    let loader = Loader::new(reading_as(nameless, &text, read));
    Ok(loader.table_starter(nameless).unwrap_or_else(|_| text.clone()))
}

/// The files that `file` leads to, itself first; the one that is a table, with its sheet; and the kind.
#[doc(hidden)]
pub struct Named {
    pub files: Vec<String>,
    pub table: Option<(String, Option<String>)>,
    pub kind: String,
}

/// It builds no puzzle, so it is quick, and errors elsewhere in the file do not matter.
pub fn named(file: &Path, read: &ReadFile) -> Named {
    const fn setting(spellings: &'static [&'static str]) -> Setting {
        Setting { spellings, form: Form::Any, help: "" }
    }
    const SOUGHT: &[Setting] =
        &[setting(&["file"]), setting(&["answers"]), setting(&["guesses"]), setting(&["sheet"])];
    let (files, mut table, mut kind) = (RefCell::new(Vec::new()), None, String::new());
    let noting =
        |path: &Path| read(path).inspect(|_| files.borrow_mut().push(path.to_string_lossy().into_owned()));
    let _ = Loader::new(noting).inspect(file, SOUGHT, |name, settings| {
        let [path, ..] =
            ["file", "answers", "guesses"].map(|key| Some(settings.bytes(settings.get(key)?).ok()?.0));
        // A matrix has no cells to edit.
        let path = path.filter(|_| !settings.get("file").is_some_and(|file| is_matrix(settings, file)));
        (table, kind) = (path.map(|path| (path, settings.text("sheet").map(str::to_owned))), name.to_owned());
        Ok(())
    });
    Named { files: files.into_inner().into_iter().unique().collect(), table, kind }
}

/// What a form for a table's settings starts from.
#[derive(Serialize)]
#[doc(hidden)]
pub struct Offered {
    headings: Vec<String>,
    /// Each setting that is given, with its value unless that is a list or a mapping.
    given: Vec<(&'static str, Option<String>)>,
}

/// The same for the table of `file`.
pub fn offered(file: &Path, read: &ReadFile) -> Result<Offered, Error> {
    let offered = Loader::new(read).inspect(file, Table::SETTINGS, |_, settings| {
        let keys = Table::SETTINGS.iter().map(|setting| setting.spellings[0]);
        let given =
            keys.filter_map(|key| Some((key, settings.get(key)?.as_text().map(str::to_owned)))).collect();
        Ok(Offered { given, headings: headings(settings)? })
    });
    Ok(offered?.0)
}

/// A file's name, and the text that it should now have.
#[derive(Debug, PartialEq)]
#[doc(hidden)]
pub struct Edited {
    pub file: String,
    pub text: String,
}

/// The file that holds the puzzle of `file`, with these settings. A key alone takes its setting out.
pub fn set(file: &Path, settings: &[String], read: &ReadFile) -> Result<Edited, Error> {
    let holder = holder(file, read)?;
    let text = with_settings(&*Source::read(Path::new(&holder), read)?, settings)?;
    Ok(Edited { file: holder, text })
}

/// The same with the table of this `name`, which lies beside the old one. Only a workbook has a `sheet`.
pub fn repoint(file: &Path, name: &str, keeps_sheet: bool, read: &ReadFile) -> Result<Edited, Error> {
    let holder = holder(file, read)?;
    let path = Path::new(name).strip_prefix(Path::new(&holder).parent().unwrap_or(Path::new("")));
    let setting =
        format!("file: {}", scalar(path.ok().and_then(Path::to_str).unwrap_or(name), Context::Flow));
    let source = Source::new("", &with_settings(&*Source::read(Path::new(&holder), read)?, &[setting])?);
    let (document, mut edits) = (yaml::read(&source)?, Edits::new(&source));
    let sheet = document.entry("puzzle").and_then(|puzzle| puzzle.value.entry("sheet"));
    sheet.filter(|_| !keeps_sheet).inspect(|sheet| edits.replace(sheet, ""));
    Ok(Edited { file: holder, text: edits.apply().unwrap_or_else(|| source.text.clone()) })
}

fn holder(file: &Path, read: &ReadFile) -> Result<String, Error> {
    Ok(Loader::new(read).inspect(file, &[], |_, given| Ok(given.source.name.clone()))?.0)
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
