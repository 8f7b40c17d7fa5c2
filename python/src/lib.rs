//! The native half of the Python package. Keywords arrive as the command line's flags, and results leave as its JSON.

#[path = "../../src/cli/mod.rs"]
mod cli;
mod job;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Parser;
use oddball::front::key::Clock;
use oddball::front::tables::reading_as;
use oddball::front::{Cells, Language, Terms, folder_of, read_from_disk};
use oddball::{Error, Format, Loader, NextOptions, RenderOptions, SolveOptions, Verdict};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use self::cli::input::Overrides;
use self::cli::output::misuse;
use self::cli::posed::Posed;
use self::cli::search::Search;
use self::cli::spreadsheet::TableFlags;
use self::job::{Job, attempt, run};

#[derive(Parser)]
#[command(no_binary_name = true)]
struct Flags {
    #[arg(long)]
    fresh: bool,
    #[arg(long)]
    fixed: bool,
    #[arg(long)]
    prune: bool,
    #[arg(long, default_value_t = 1)]
    top: usize,
    #[arg(long)]
    review: bool,
    #[arg(long)]
    secret: Option<String>,
    #[arg(long)]
    add: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    table: TableFlags,
}

#[derive(Parser)]
#[command(no_binary_name = true)]
struct RenderFlags {
    #[command(flatten)]
    render: cli::render::Render,
}

fn parse<T: Parser>(flags: &[String]) -> Result<T, Error> {
    T::try_parse_from(flags).map_err(|error| {
        let text = error.to_string();
        let message = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
        misuse(message, "each keyword is a flag of the command, with `_` for `-`")
    })
}

/// A file on the disk, or the text of a strategy or a table under such a name; and the flags.
#[derive(FromPyObject)]
struct Input {
    path: PathBuf,
    text: Option<String>,
    is_table: bool,
    flags: Vec<String>,
}

impl Input {
    fn read(&self) -> impl Fn(&Path) -> std::io::Result<Vec<u8>> {
        |path| match &self.text {
            Some(text) if path == self.path => Ok(text.clone().into()),
            _ => read_from_disk(path),
        }
    }

    fn load(&self, job: &Job, reads_strategy: bool) -> Result<(oddball::Program, Flags), Error> {
        let (flags, read, stop) = (parse::<Flags>(&self.flags)?, self.read(), || job.is_stopped());
        job.allow(flags.search.seconds());
        let program = if self.is_table {
            let posed = Posed { name: "table".into(), ..flags.table.holding(&self.path, &read)? };
            flags.overrides.loader(posed.or(&read)).until(&stop).load(&posed.name)
        } else {
            flags.table.open(&self.path, &flags.overrides, &read, &stop, |loader| {
                if reads_strategy && !flags.fresh && !flags.fixed {
                    loader
                } else {
                    loader.without_strategy()
                }
                .pruning(flags.prune)
            })
        };
        Ok((program?, flags))
    }
}

impl Flags {
    fn solving(&self) -> SolveOptions {
        let mut options = self.search.options();
        (options.fresh, options.fixed) = (self.fresh, self.fixed);
        options
    }
}

/// The JSON, and the file if a strategy was found, to lie at `output`. After Ctrl-C, they go with the exception as `found`.
#[pyfunction]
fn solve(input: Input, output: PathBuf, progress: &Bound<PyAny>) -> PyResult<(String, Option<String>)> {
    let (found, interruption) = attempt(progress.py(), Some(progress), |job| {
        let (program, flags) = input.load(job, true)?;
        let mut options = flags.solving();
        options.output = Some(output);
        let solution =
            program.solve_with_progress(&options, || job.is_stopped(), |progress| job.tell(progress))?;
        Ok((solution.to_json(), solution.yaml().map(str::to_owned)))
    });
    let Some(interruption) = interruption else { return found };
    interruption.value(progress.py()).setattr("found", found.ok())?;
    Err(interruption)
}

/// The JSON, and the same in words.
#[pyfunction]
fn check(py: Python, input: Input) -> PyResult<(String, String)> {
    run(py, |job| {
        let report = input.load(job, true)?.0.check();
        match report.verdict() {
            Verdict::Invalid => Err(Error(report.findings)),
            _ => Ok((report.to_json(), report.to_string())),
        }
    })
}

#[pyfunction]
fn next(py: Python, input: Input, steps: Vec<String>) -> PyResult<(String, String)> {
    run(py, |job| {
        let ((program, flags), mut options) = (input.load(job, false)?, NextOptions::default());
        let SolveOptions { objective, threads, memory, .. } = flags.solving();
        (options.objective, options.threads, options.memory) = (objective, threads, memory);
        (options.top, options.review, options.secret) = (flags.top, flags.review, flags.secret);
        let advice =
            program.next(&Vec::from_iter(steps.iter().map(String::as_str)), &options, || job.is_stopped())?;
        Ok((advice.to_json(), advice.render(false)))
    })
}

/// As JSON, text and HTML.
#[pyfunction]
fn report(py: Python, input: Input) -> PyResult<(String, String, String)> {
    run(py, |job| {
        let (program, flags) = input.load(job, true)?;
        let wider = flags.add.as_ref().map(|table| program.widened(table, &read_from_disk)).transpose()?;
        let clock = Clock { seconds: &|| job.seconds(), stop: &|| job.is_stopped() };
        let terms = Terms { options: flags.solving(), clock, end: flags.search.seconds(), progress: &|_| {} };
        let appraisal = program.appraise(wider.as_ref(), terms)?;
        Ok((appraisal.to_json(), appraisal.brief().text(), appraisal.brief().html()))
    })
}

/// A strategy file that has been read.
#[pyclass(frozen, module = "oddball._native")]
struct Program {
    program: Mutex<oddball::Program>,
    path: PathBuf,
    text: String,
}

impl Program {
    fn with<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&oddball::Program) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        run(py, |_| work(&self.program.lock().unwrap_or_else(std::sync::PoisonError::into_inner)))
    }
}

#[pymethods]
impl Program {
    #[new]
    fn new(py: Python, path: PathBuf, text: String) -> PyResult<Self> {
        let program = run(py, |_| Loader::new(reading_as(&path, &text, &read_from_disk)).load(&path))?;
        Ok(Self { program: program.into(), path, text })
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        self.with(py, |program| cli::output::save(&path, program.moved(&folder_of(&path))?.as_bytes()))
    }

    fn svg(&self, py: Python, depth: Option<u32>) -> PyResult<String> {
        let mut options = RenderOptions::default();
        (options.format, options.depth) = (Format::Svg, depth);
        self.with(py, |program| program.render(&options))
    }

    /// Does what `oddball render` does with these flags.
    fn render(&self, py: Python, flags: Vec<String>) -> PyResult<()> {
        let flags = [flags, vec!["--".into(), self.path.to_string_lossy().into()]].concat();
        run(py, |_| {
            parse::<RenderFlags>(&flags)?
                .render
                .once(&reading_as(&self.path, &self.text, &read_from_disk))
                .map(drop)
        })
    }

    fn code(&self, py: Python, language: &str) -> PyResult<String> {
        self.with(py, |program| {
            let language = match language {
                "python" => Language::Python,
                "js" | "javascript" => Language::JavaScript,
                "c" => Language::C,
                "rust" => Language::Rust,
                _ => return Err(misuse("there is no such language", "write `python`, `js`, `c` or `rust`")),
            };
            let unproved =
                || misuse("only a proved strategy is compiled to code", "`oddball.check` says what is wrong");
            program.code(language)?.ok_or_else(unproved)
        })
    }

    fn asked(&self, py: Python) -> PyResult<Vec<(String, bool)>> {
        self.with(py, oddball::Program::asked)
    }

    /// The ending of each row, and for each ending its answers and the chance of each true one.
    fn classify(
        &self,
        py: Python,
        headings: Vec<String>,
        columns: Vec<Packed>,
        rows: usize,
    ) -> PyResult<(Vec<usize>, Vec<Ending>)> {
        let unpack = |(distinct, bytes): Packed| match distinct {
            None => {
                Cells::Numbers(bytes.as_chunks().0.iter().map(|&bytes| f64::from_ne_bytes(bytes)).collect())
            }
            Some(cells) => Cells::Coded(
                cells,
                bytes.as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes)).collect(),
            ),
        };
        let columns = Vec::from_iter(columns.into_iter().map(unpack));
        let (places, endings) = self.with(py, |program| program.classify(&headings, &columns, rows))?;
        Ok((places, endings.into_iter().map(|ending| (ending.answers, ending.chances)).collect()))
    }
}

/// Floats; or the distinct cells, and a place among them for each row.
type Packed = (Option<Vec<Option<String>>>, PyBackedBytes);
type Ending = (Vec<String>, Vec<(String, f64)>);

/// The text of a file, in whichever encoding.
#[pyfunction]
fn read(py: Python, path: PathBuf) -> PyResult<String> {
    run(py, |_| Ok(oddball::front::source::Source::read(&path, &read_from_disk)?.text.clone()))
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| cli::main(arguments.into_iter()))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Program, check, main, next, read, report, solve};
}
