//! `oddball check`.

use std::io;
use std::path::{Path, PathBuf};

use unicode_width::UnicodeWidthStr;

use super::input::{self, Overrides};
use super::output::{complain, show};
use super::solve::Search;
use super::watch::watch;
use super::{Exit, ExitStatus};
use crate::diagnostic::{Code, Diagnostic, Verdict, io_reason};
use crate::program::{Program, SolveOptions};
use crate::report::Report;
use crate::source::ReadFile;
use crate::text::{counted, decimal, grouped, printable};

/// Run every case through each strategy, and prove or refute it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball check twelve-balls.yaml\n  oddball check homework/ --puzzle task.yaml"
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
    /// Check again whenever a file, or one that it names, changes
    #[arg(long)]
    watch: bool,
    /// Also search for the optimum, and compare each strategy with it
    #[arg(long)]
    compare: bool,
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
            let fresh = SolveOptions { fresh: true, ..SolveOptions::default() };
            let optimum = program.ok().filter(|_| self.compare).and_then(|program| {
                self.search
                    .run(&program, fresh, &self.search.deadline())
                    .map_err(|error| complain(&error))
                    .ok()
            });
            show(&if self.json {
                let mut object = report.json();
                optimum.inspect(|optimum| object["optimum"] = optimum.json());
                format!("{object}\n")
            } else {
                let comparison = optimum.map(|optimum| optimum.compared_with(&report)).unwrap_or_default();
                format!("{}{}{comparison}", if rows.is_empty() { "" } else { "\n" }, report.render(true))
            })?;
            rows.push(row(&report));
        }
        if !self.json && (rows.len() > 1 || self.files.iter().any(|path| path.is_dir())) {
            show(&table(&rows))?;
        }
        Ok(rows.iter().map(|row| row.0.into()).max().unwrap_or(ExitStatus::Invalid))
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
    paths.sort();
    Ok(paths)
}

/// A verdict, and the cells that stand around it in the table.
type Row = (Verdict, [String; 6]);

fn row(report: &Report) -> Row {
    let figure = |text: String| if report.checked.is_some() { text } else { "-".to_owned() };
    let cells = [
        printable(&report.file).into_owned(),
        report.verdict().to_string(),
        figure(grouped(report.cases())),
        figure(grouped(report.failed())),
        figure(report.worst().to_string()),
        report.mean().map_or("-".to_owned(), decimal),
    ];
    (report.verdict(), cells)
}

fn table(rows: &[Row]) -> String {
    let heading = ["file", "verdict", "cases", "failed", "worst", "mean"].map(String::from);
    let lines =
        || [(None, &heading)].into_iter().chain(rows.iter().map(|(verdict, cells)| (Some(*verdict), cells)));
    let widths: [usize; 6] =
        std::array::from_fn(|column| lines().map(|(_, cells)| cells[column].width()).max().unwrap_or(0));
    let mut out = String::from("\n");
    for (verdict, [file, word, figures @ ..]) in lines() {
        let style = verdict.map(Verdict::style).unwrap_or_default();
        out += &format!("{file}{}  {style}{word:<7}{style:#}", " ".repeat(widths[0] - file.width()));
        out.extend(figures.iter().zip(&widths[2..]).map(|(cell, width)| format!("  {cell:>width$}")));
        out.push('\n');
    }
    let count = |verdict| rows.iter().filter(|row| row.0 == verdict).count();
    let [proved, refuted, invalid] = [Verdict::Proved, Verdict::Refuted, Verdict::Invalid].map(count);
    out + &format!("{}: {proved} proved, {refuted} refuted, {invalid} invalid\n", counted(rows.len(), "file"))
}
