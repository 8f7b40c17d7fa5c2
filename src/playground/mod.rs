//! The front end for the page in `playground/`, as `cli` is for the terminal: a request in and a reply out, as JSON.
//!
//! This is no part of the promised API, and changes with the page. `playground/web/protocol.ts` has the types.

mod findings;
mod jobs;
mod pictures;
mod play;
mod tables;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::kinds::logic::Logic;
use crate::kinds::{KINDS, Kind};
use crate::program::Loader;
use crate::report::Report;

/// What the page does for a request while it runs.
pub trait Host: Sync {
    /// The bytes of a file, if the page has it.
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// Whether the user wants the result as it stands. This is asked often.
    fn stopped(&self) -> bool;
    /// Hears where a search stands.
    fn searching(&self, best: Option<f64>, lower_bound: f64);
    /// Hears how many alternatives have been tried.
    fn tried(&self, count: u32);
}

#[derive(Deserialize)]
struct Request {
    /// The strategy file, or for `table` the spreadsheet.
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
        Command::Table { settings } => Ok(tables::starter(file, &settings, &read)?.into()),
        Command::Set { settings } => tables::set(file, &settings, &read),
        Command::Check => Ok(check(&loader, file)),
        Command::Render(picture) => picture.draw(&loader.load(file)?),
        Command::Solve(search) => search.solve(loader, file, host),
        Command::Fuzz { tries, seed } => jobs::fuzz(&loader.load(file)?, tries, seed, host),
        Command::Clues => jobs::clues(&loader, file, host),
        Command::Position { steps, question } => {
            play::position(&loader.without_strategy().load(file)?, &steps, &question)
        }
        Command::Next(next) => next.advise(&loader.without_strategy().load(file)?, host),
    }
}

fn check(loader: &Loader, file: &Path) -> Value {
    let invalid = |error| Report::invalid(file.to_string_lossy(), error);
    let mut reply = findings::report(&loader.load(file).map_or_else(invalid, |program| program.check()));
    let is_logic = loader.inspect(file, &[], |kind, _| Ok(kind == Logic::NAME));
    reply["hasClues"] = is_logic.is_ok_and(|(is_logic, _)| is_logic).into();
    reply
}
