//! `oddball check`.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use oddball::front::aligned;
use oddball::front::diagnostic::io_reason;
use oddball::front::source::ReadFile;
use oddball::front::text::{printable, some_of};
use oddball::{Code, Diagnostic, Program, Report};

use super::closing::{self, Standing};
use super::gates::Gates;
use super::input::{self, Overrides};
use super::output::{complain, remark, show};
use super::search::Search;
use super::watch::watch;
use super::{Exit, ExitStatus};

/// Run every case through each strategy, and prove or refute it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball check twelve-balls.yaml\n  oddball check homework/ --puzzle task.yaml --csv\n  oddball check faults.yaml --deny-warnings --compare --within 10"
)]
pub struct Check {
    /// Strategy files, folders of them, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Print only the closing table, as CSV: a row for each file, with its main mistake
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Check again whenever a file, or one that it names, changes
    #[arg(long)]
    watch: bool,
    /// Also search for the optimum, and compare each strategy with it
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    gates: Gates,
    #[command(flatten, next_help_heading = "The search of --compare")]
    search: Search,
}

impl Check {
    pub fn run(self) -> Exit {
        let listed =
            || self.files.iter().flat_map(|path| strategy_files(path, &mut Vec::new())).flatten().collect();
        if self.watch { watch(listed, |read| self.once(read)) } else { self.once(&input::read) }
    }

    fn once(&self, read: &ReadFile) -> Exit {
        let (mut rows, mut others, named) = (Vec::new(), Vec::new(), RefCell::new(BTreeSet::new()));
        let read = &|path: &Path| read(path).inspect(|_| named.borrow_mut().extend(path.canonicalize()));
        for found in self.files.iter().flat_map(|path| strategy_files(path, &mut others)) {
            let program = found.and_then(|path| {
                self.overrides
                    .loader(read)
                    .load(&path)
                    .map_err(|error| Report::invalid(path.display().to_string(), error).into())
            });
            let report = program.as_ref().map_or_else(|report| (**report).clone(), Program::check);
            let mut fresh = self.search.options();
            fresh.fresh = true;
            let search = program.as_ref().ok().filter(|_| self.compare);
            let search = search.map(|program| self.search.solve(program, &fresh, &self.search.deadline()));
            let failure = search.as_ref().and_then(|search| search.as_ref().err()).cloned();
            let search = search.map(|search| search.map_err(|error| complain(&error)));
            let gates = program
                .map(|program| self.gates.judge(&program, &report, search.as_ref()))
                .unwrap_or_default();
            let optimum = search.and_then(Result::ok);
            let comparison = optimum.as_ref().map(|optimum| optimum.compared_with(&report));
            if self.json {
                let mut object = report.json();
                optimum.inspect(|optimum| object["optimum"] = optimum.json());
                gates.iter().for_each(|gate| object["gates"][gate.flag] = gate.passed().into());
                show(&format!("{object}\n"))?;
            } else if !self.csv {
                let mut more = Vec::from_iter(comparison.clone().map(|words| ("optimum", words)));
                more.extend(gates.iter().map(|gate| ("gate", gate.to_string())));
                let gap = if rows.is_empty() { "" } else { "\n" };
                show(&format!("{gap}{}{}\n", report.render(true).trim_end_matches('\n'), aligned(&more)))?;
            }
            rows.push(Standing::new(&report, &gates, comparison, failure.as_ref()));
        }
        if self.csv {
            show(&closing::csv(&rows, self.compare))?;
        } else if !self.json && (rows.len() > 1 || self.files.iter().any(|path| path.is_dir())) {
            show(&closing::table(&rows))?;
        }
        // A table that a strategy names is no hand-in.
        others.retain(|path| path.canonicalize().is_ok_and(|path| !named.borrow().contains(&path)));
        if !others.is_empty() {
            let names =
                some_of(others.iter().map(|path| printable(&path.to_string_lossy()).into_owned()), 30);
            remark(&format!("note: only `.yaml` and `.yml` files were checked, and not {names}\n"));
        }
        Ok(rows.iter().map(|row| row.status).max().unwrap_or(ExitStatus::Invalid))
    }
}

/// `path` itself, or the YAML files below it in order of name. A folder that gives none is reported. Its other files go to
/// `others`.
fn strategy_files(path: &Path, others: &mut Vec<PathBuf>) -> Vec<Result<PathBuf, Box<Report>>> {
    let trouble = |folder: &Path, message: String| {
        let error =
            Diagnostic::new(Code::Io, message).hint("name a folder that holds `.yaml` or `.yml` files");
        Err(Box::new(Report::invalid(folder.display().to_string(), error.into())))
    };
    let (mut found, mut pending) = (Vec::new(), vec![path.to_owned()]);
    while let Some(next) = pending.pop() {
        match next.is_dir().then(|| entries(&next, others)) {
            None => found.push(Ok(next)),
            Some(Ok(entries)) => pending.extend(entries.into_iter().rev()),
            Some(Err(error)) => {
                found.push(trouble(&next, format!("cannot read `{}`: {}", next.display(), io_reason(&error))))
            }
        }
    }
    if found.is_empty() {
        found.push(trouble(path, format!("`{}` holds no strategy file", path.display())));
    }
    found
}

/// Hidden entries are passed over, and so are links to folders, which could loop.
fn entries(folder: &Path, others: &mut Vec<PathBuf>) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = entry.path();
        let is_yaml = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"));
        match entry.file_type()?.is_dir() || is_yaml && !path.is_dir() {
            _ if entry.file_name().to_string_lossy().starts_with('.') => {}
            true => paths.push(path),
            false => others.extend(path.is_file().then_some(path)),
        }
    }
    paths.sort_unstable();
    others.sort_unstable();
    Ok(paths)
}
