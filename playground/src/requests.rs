//! A request in and a reply out, as JSON. `web/protocol.ts` has the types.

use std::io;
use std::path::{Path, PathBuf};

use oddball::front::key::{self, Clock};
use oddball::front::source::{ReadFile, Source};
use oddball::front::tables::{self, Edited, Named};
use oddball::front::{Grid, KINDS, Kind, Logic, Table, count_charts, folder_of};
use oddball::{Code, Diagnostic, Error, Loader, Program, Report};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::findings::{self, uncoloured};
use crate::{jobs, pictures, play, proofs, studies};

/// How many of the rows that a key gets wrong are named.
const MOST_NAMED: usize = 12;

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
    /// In place of the file's own.
    limit: Option<u32>,
    errors: Option<String>,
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
    Settings,
    Chart(Chart),
    Files,
    Cells { sheet: Option<String>, most: usize },
    Mend,
    Check,
    Render(pictures::Picture),
    Solve(jobs::Search),
    Couplets { confirm: usize },
    Why { minimize: jobs::Minimize },
    Certify { certificate: String },
    Front,
    Count { fresh: bool },
    Report { add: Option<PathBuf>, seconds: f64 },
    Diff { old: PathBuf },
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

fn run(Request { file, limit, errors, command }: Request, host: &dyn Host) -> Result<Value, Error> {
    let read =
        |path: &Path| host.read(&path.to_string_lossy()).ok_or_else(|| io::Error::other("no such file"));
    let stop = || host.stopped();
    let (file, mut loader) = (Path::new(&file), Loader::new(read).until(&stop));
    if limit.is_some() {
        loader = loader.limit(limit);
    }
    if let Some(bound) = errors {
        loader = loader.errors(&bound);
    }
    let clock = Clock { seconds: &|| host.seconds(), stop: &stop };
    let edited = |Edited { file, text }| json!({"file": file, "text": text});
    match command {
        Command::Starters => {
            Ok(KINDS.iter().map(|kind| json!({"kind": kind.name, "text": kind.starter})).collect())
        }
        Command::Table { settings } => Ok(key::first(file, &settings, &read, clock)?.into()),
        Command::Set { settings } => tables::set(file, &settings, &read).map(edited),
        Command::Repoint { name, sheet } => tables::repoint(file, &name, sheet, &read).map(edited),
        Command::Settings => Ok(json!(tables::offered(file, &read)?)),
        Command::Chart(chart) => chart.import(file, &read),
        Command::Files => Ok(files(&tables::named(file, &read))),
        Command::Cells { sheet, most } => Ok(cells(file, sheet.as_deref(), most, &read)),
        Command::Mend => key::mend(file, &read, clock)
            .map(|mended| json!({"text": mended.yaml(), "claim": mended.claim()})),
        Command::Check => Ok(check(&loader, file, &read)),
        Command::Render(picture) => picture.draw(&loader.load(file)?),
        Command::Couplets { confirm } => pictures::couplets(&loader.load(file)?, confirm),
        Command::Why { minimize } => proofs::why(&loader.without_strategy().load(file)?, minimize, host),
        Command::Certify { certificate } => proofs::certify(
            &loader.load(file)?,
            &certificate,
            &Source::read(Path::new(&certificate), &read)?.text,
            host,
        ),
        Command::Front => studies::front(&loader.without_strategy().load(file)?, host),
        Command::Count { fresh } => studies::count(loader, file, fresh, host),
        Command::Report { add, seconds } => {
            let program = loader.load(file)?;
            let wider = add.map(|table| program.widened(&table, &read)).transpose()?;
            studies::report(&program, wider.as_ref(), clock, seconds)
        }
        Command::Diff { old } => {
            Ok(uncoloured(&loader.load(old)?.diff(&loader.load(file)?)?.to_string()).into())
        }
        Command::Solve(search) => search.solve(loader, file, host),
        Command::Fuzz { tries, seed } => jobs::fuzz(&loader.load(file)?, file, tries, seed, host),
        Command::Clues => jobs::clues(&loader, file, host),
        Command::Position { steps, question } => {
            play::position(&loader.without_strategy().load(file)?, &steps, &question)
        }
        Command::Next(next) => next.advise(&loader.without_strategy().load(file)?, host),
    }
}

#[derive(Deserialize)]
struct Chart {
    /// Which of several, from 1.
    chosen: Option<usize>,
    /// The strategy file with the puzzle, unless that is the table which the chart implies.
    puzzle: Option<PathBuf>,
}

impl Chart {
    /// The strategy file, with the notes on it; or only how many charts there are, unless one is chosen or alone.
    fn import(self, file: &Path, read: &ReadFile) -> Result<Value, Error> {
        let source = Source::read(file, read)?;
        let charts = count_charts(&source);
        let (text, passed_over) = match &self.puzzle {
            _ if charts != 1 && self.chosen.is_none() => return Ok(json!({"charts": charts})),
            Some(path) => {
                let program = Loader::new(read).without_strategy().load(path)?;
                program.import_source(&source, self.chosen, &folder_of(path), true)?
            }
            None => Program::import_alone(&source, self.chosen)?,
        };
        Ok(json!({"text": text, "notes": passed_over.notes(&source)}))
    }
}

/// The cells of a table as they are written, unless it is no plain grid or has more than `most`.
fn cells(file: &Path, sheet: Option<&str>, most: usize, read: &ReadFile) -> Value {
    let grid = read(file).ok().and_then(|bytes| Grid::read(&file.to_string_lossy(), &bytes, sheet, most));
    let Some(Grid { lead, delimiter, rows, starts, is_workbook }) = grid else { return Value::Null };
    json!({"lead": lead, "delimiter": delimiter, "rows": rows, "starts": starts, "isWorkbook": is_workbook})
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
    let damage = may_be_damaged.then(|| key::damage(file, read)).flatten();
    reply["damage"] =
        damage.map(|rows| json!({"count": rows.len(), "rows": rows[..rows.len().min(MOST_NAMED)]})).into();
    reply["hasClues"] = (named.kind == Logic::NAME).into();
    reply["isTable"] = (named.kind == Table::NAME).into();
    reply["files"] = files(&named);
    reply
}
