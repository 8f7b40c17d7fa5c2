//! `oddball check`.

use std::io;
use std::path::{Path, PathBuf};

use oddball::front::aligned;
use oddball::front::diagnostic::io_reason;
use oddball::front::source::ReadFile;
use oddball::{Code, Diagnostic, Program, Report, SolveOptions};

use super::closing::{self, Standing};
use super::gates::Gates;
use super::input::{self, Overrides};
use super::output::{complain, show};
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
        let listed = || self.files.iter().flat_map(|path| strategy_files(path)).flatten().collect();
        if self.watch { watch(listed, |read| self.once(read)) } else { self.once(&input::read) }
    }

    fn once(&self, read: &ReadFile) -> Exit {
        let mut rows = Vec::new();
        for found in self.files.iter().flat_map(|path| strategy_files(path)) {
            let program = found.and_then(|path| {
                self.overrides
                    .loader(read)
                    .load(&path)
                    .map_err(|error| Report::invalid(path.display().to_string(), error).into())
            });
            let report = program.as_ref().map_or_else(|report| (**report).clone(), Program::check);
            let mut fresh = SolveOptions::default();
            fresh.fresh = true;
            let search = program.ok().filter(|_| self.compare);
            let search = search.map(|program| self.search.solve(&program, &fresh, &self.search.deadline()));
            let failure = search.as_ref().and_then(|search| search.as_ref().err()).cloned();
            let search = search.map(|search| search.map_err(|error| complain(&error)));
            let gates = self.gates.judge(&report, search.as_ref());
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
        Ok(rows.iter().map(|row| row.status).max().unwrap_or(ExitStatus::Invalid))
    }
}

/// `path` itself, or the YAML files below it in order of name. A folder that gives none is reported.
fn strategy_files(path: &Path) -> Vec<Result<PathBuf, Box<Report>>> {
    let trouble = |folder: &Path, message: String| {
        let error =
            Diagnostic::new(Code::Io, message).hint("name a folder that holds `.yaml` or `.yml` files");
        Err(Box::new(Report::invalid(folder.display().to_string(), error.into())))
    };
    let (mut found, mut pending) = (Vec::new(), vec![path.to_owned()]);
    while let Some(next) = pending.pop() {
        match next.is_dir().then(|| entries(&next)) {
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
fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = entry.path();
        let is_yaml = path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"));
        if !entry.file_name().to_string_lossy().starts_with('.')
            && (entry.file_type()?.is_dir() || is_yaml && !path.is_dir())
        {
            paths.push(path);
        }
    }
    paths.sort_unstable();
    Ok(paths)
}
