//! The front end for the page in `playground/`, as `cli` is for the terminal: a request in and a reply out, as JSON.
//!
//! This is no part of the promised API, and changes with the page. `playground/web/protocol.ts` has the types.

mod findings;
mod jobs;
mod keys;
mod pictures;
mod play;
mod suggestions;
mod tables;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};
use tables::Named;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::kinds::logic::Logic;
use crate::kinds::table::Table;
use crate::kinds::{KINDS, Kind};
use crate::program::Loader;
use crate::report::Report;
use crate::source::ReadFile;

/// What the page does for a request while it runs.
pub trait Host: Sync {
    /// The bytes of a file, if the page has it.
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// Whether the user wants the result as it stands. This is asked often.
    fn stopped(&self) -> bool;
    /// Hears where a search stands.
    fn searching(&self, best: Option<f64>, lower_bound: f64);
    /// How long the request has run.
    fn seconds(&self) -> f64;
    /// Takes the file with the best strategy so far.
    fn found(&self, text: &str);
    /// Hears how many alternatives have been tried.
    fn tried(&self, count: u32);
}

#[derive(Deserialize)]
struct Request {
    /// The strategy file, or for `table` and `cells` the spreadsheet.
    #[serde(default)]
    file: String,
    #[serde(flatten)]
    command: Command,
}

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
enum Command {
    Starters,
    Table { settings: Vec<String> },
    Set { settings: Vec<String> },
    Repoint { name: String, sheet: bool },
    Files,
    Cells { sheet: Option<String>, most: usize },
    Mend,
    Check,
    Render(pictures::Picture),
    Solve(jobs::Search),
    Fuzz { tries: u32, seed: u32 },
    Clues,
    Position { steps: Vec<String>, question: String },
    Next(play::Next),
}

/// The reply to a request: `{"value": ...}`, or `{"errors": [...]}`.
pub fn answer(request: &str, host: &dyn Host) -> String {
    let request =
        serde_json::from_str(request).map_err(|error| Diagnostic::new(Code::Syntax, error.to_string()));
    match request.map_err(Error::from).and_then(|request| run(request, host)) {
        Ok(value) => json!({"value": value}),
        Err(error) => json!({"errors": findings::list(&error.0)}),
    }
    .to_string()
}

fn run(Request { file, command }: Request, host: &dyn Host) -> Result<Value, Error> {
    let read =
        |path: &Path| host.read(&path.to_string_lossy()).ok_or_else(|| io::Error::other("no such file"));
    let stop = || host.stopped();
    let (file, loader) = (Path::new(&file), Loader::new(read).until(&stop));
    match command {
        Command::Starters => {
            Ok(KINDS.iter().map(|kind| json!({"kind": kind.name, "text": kind.starter})).collect())
        }
        Command::Table { settings } => Ok(keys::first(file, &settings, &read, host)?.into()),
        Command::Set { settings } => tables::set(file, &settings, &read),
        Command::Repoint { name, sheet } => tables::repoint(file, &name, sheet, &read),
        Command::Files => Ok(files(&tables::named(file, &read))),
        Command::Cells { sheet, most } => Ok(tables::cells(file, sheet.as_deref(), most, &read)),
        Command::Mend => keys::mend(file, &read, host),
        Command::Check => Ok(check(&loader, file, &read)),
        Command::Render(picture) => picture.draw(&loader.load(file)?),
        Command::Solve(search) => search.solve(loader, file, host),
        Command::Fuzz { tries, seed } => jobs::fuzz(&loader.load(file)?, file, tries, seed, host),
        Command::Clues => jobs::clues(&loader, file, host),
        Command::Position { steps, question } => {
            play::position(&loader.without_strategy().load(file)?, &steps, &question)
        }
        Command::Next(next) => next.advise(&loader.without_strategy().load(file)?, host),
    }
}

fn files(named: &Named) -> Value {
    let table = named.table.as_ref().map(|(name, sheet)| json!({"name": name, "sheet": sheet}));
    json!({"named": named.files, "table": table})
}

fn check(loader: &Loader, file: &Path, read: &ReadFile) -> Value {
    let invalid = |error| Report::invalid(file.to_string_lossy(), error);
    let report = loader.load(file).map_or_else(invalid, |program| program.check());
    let (mut reply, named) = (findings::report(&report), tables::named(file, read));
    let may_be_damaged = named.kind == Table::NAME && !report.findings.is_empty();
    reply["damage"] = may_be_damaged.then(|| keys::damage(file, read)).flatten().into();
    reply["hasClues"] = (named.kind == Logic::NAME).into();
    reply["files"] = files(&named);
    reply
}
