//! The command line: the only code that prints, exits or writes to the disk. The Python package includes it too.

mod certify;
mod check;
mod closing;
mod clues;
mod compile;
mod count;
mod deadline;
mod diff;
mod disk;
mod fuzz;
mod gates;
mod graphviz;
mod import;
pub mod input;
mod journal;
mod new;
mod next;
pub mod output;
mod play;
pub mod posed;
mod progress;
pub mod render;
mod report;
mod reservation;
pub mod search;
mod signals;
mod solve;
pub mod spreadsheet;
mod trace;
mod watch;

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, Parser, Subcommand};
use oddball::{Error, Report, Verdict};
use serde_json::json;

/// Compile, prove, draw and optimise decision trees
#[derive(Parser)]
#[command(name = "oddball", version, max_term_width = 100, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Example:
  oddball new weighing > mine.yaml
  oddball check mine.yaml

Exit status: 0 proved or done, 1 refuted or impossible, 2 invalid input, 3 undecided in the time given";

#[derive(Subcommand)]
enum Command {
    #[command(visible_alias = "validate")]
    Check(check::Check),
    Trace(trace::Trace),
    Compile(compile::Compile),
    Render(render::Render),
    Solve(solve::Solve),
    Certify(certify::Certify),
    Next(next::Next),
    Count(count::Count),
    Clues(clues::Clues),
    Fuzz(fuzz::Fuzz),
    Import(import::Import),
    Report(report::Report),
    Diff(diff::Diff),
    Play(play::Play),
    New(new::New),
    /// Print the JSON Schema of strategy files, for editors
    #[command(after_help = "Example:\n  oddball schema > oddball.schema.json")]
    Schema,
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(oddball completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// The exit statuses, in rising order of trouble.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    Success = 0,
    Refuted = 1,
    Invalid = 2,
    Undecided = 3,
}

impl From<Verdict> for ExitStatus {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Proved => Self::Success,
            Verdict::Refuted => Self::Refuted,
            _ => Self::Invalid,
        }
    }
}

impl From<&Error> for ExitStatus {
    fn from(error: &Error) -> Self {
        if error.is_stop() { Self::Undecided } else { Self::Invalid }
    }
}

/// How a command ends. An error is printed.
type Exit = Result<ExitStatus, Error>;

/// Runs a command, and gives its exit status.
pub fn main(arguments: impl Iterator<Item = OsString>) -> u8 {
    signals::survive_size_limit();
    let exit = match Arguments::parse_from(spreadsheet::with_switches_joined(arguments)).command {
        Command::Check(command) => command.run(),
        Command::Trace(command) => command.run(),
        Command::Compile(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Import(command) => command.run(),
        Command::Report(command) => command.run(),
        Command::Diff(command) => command.run(),
        Command::New(command) => command.run(),
        Command::Play(command) => command.run(),
        Command::Schema => output::show(&oddball::front::schema()).map(|()| ExitStatus::Success),
        Command::Completions { shell } => completions(shell),
        Command::Certify(command) => command.run(),
        Command::Clues(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Fuzz(command) => command.run(),
        Command::Next(command) => command.run(),
        Command::Solve(command) => command.run(),
    };
    exit.unwrap_or_else(|error| output::complain(&error)) as u8
}

/// With `--json`, an error too is answered with an object on standard output.
fn answering(json: bool, file: &Path, command: impl FnOnce() -> Exit) -> Exit {
    command().or_else(|error| {
        if !json {
            return Err(error);
        }
        let status = ExitStatus::from(&error);
        let mut object = Report::invalid(file.display().to_string(), error).json();
        if status == ExitStatus::Undecided {
            // Nothing is known to be wrong with the file.
            let (file, findings) = (&object["file"], &object["findings"]);
            object = json!({"file": file, "status": "unknown", "complete": false, "findings": findings});
        }
        output::show(&format!("{object}\n"))?;
        Ok(status)
    })
}

fn completions(shell: clap_complete::Shell) -> Exit {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "oddball", &mut script);
    output::Destination { out: None }.write(script).map(|()| ExitStatus::Success)
}

impl From<oddball::Status> for ExitStatus {
    fn from(status: oddball::Status) -> Self {
        match status {
            oddball::Status::Optimal | oddball::Status::BestFound => Self::Success,
            oddball::Status::Impossible => Self::Refuted,
            _ => Self::Undecided,
        }
    }
}
