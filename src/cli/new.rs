//! `oddball new`.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;

use super::output::{Destination, misuse};
use super::{Exit, ExitStatus, input};
use crate::kinds::{KINDS, table};
use crate::program::relative_path;
use crate::source::Source;

/// Print a commented starter file that is proved as it stands
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball new weighing -o mine.yaml\n  oddball new table faults.csv -o faults.yaml"
)]
pub struct New {
    /// The kind of puzzle
    #[arg(value_parser = PossibleValuesParser::new(KINDS.iter().map(|kind| kind.name)), ignore_case = true)]
    kind: String,
    /// For a table: the spreadsheet whose columns to list
    #[arg(value_name = "CSV")]
    table: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
}

impl New {
    pub fn run(self) -> Exit {
        if let Some(out) = self.destination.path().filter(|out| out.is_file()) {
            return Err(misuse(
                format!("`{}` exists already", out.display()),
                "give `-o` another name, or remove the file",
            ));
        }
        let kind = KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(&self.kind)).unwrap_or(&KINDS[0]);
        self.destination.write(match &self.table {
            None => kind.starter.to_owned(),
            Some(path) if kind.name == "table" => table::starter(
                Source::read(path, &input::read)?,
                &relative_path(path, self.destination.folder()),
            )?,
            Some(_) => {
                return Err(misuse(
                    "only a table starts from a spreadsheet",
                    "write `oddball new table FILE.csv`",
                ));
            }
        })?;
        Ok(ExitStatus::Success)
    }
}
