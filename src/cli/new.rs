//! `oddball new`.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use oddball::front::DELTA_FILES;
use oddball::front::KINDS;
use oddball::front::yaml::escape_controls;
use oddball::{Error, Loader, Report};

use super::output::{Destination, misuse, remark};
use super::posed::{Posed, is_stream};
use super::render::remark_if_named_as_a_picture;
use super::spreadsheet::TableFlags;
use super::{Exit, ExitStatus, input};

/// Print a commented starter file that is proved as it stands
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball new weighing -o mine.yaml\n  oddball new table faults.csv -o faults.yaml"
)]
pub struct New {
    /// The kind of puzzle
    #[arg(value_parser = PossibleValuesParser::new(KINDS.iter().map(|kind| kind.name)), ignore_case = true)]
    kind: String,
    /// For a table: the spreadsheet whose columns to list, or `-` for standard input
    #[arg(value_name = "FILE")]
    table: Option<PathBuf>,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    flags: TableFlags,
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
            None if !self.flags.are_given() => kind.starter.to_owned(),
            Some(path) if kind.name == "table" => self.for_table(path)?,
            _ => {
                return Err(misuse(
                    "only a table starts from a spreadsheet, and only then takes its flags",
                    "write `oddball new table FILE.csv`",
                ));
            }
        })?;
        remark_if_named_as_a_picture(&self.destination);
        Ok(ExitStatus::Success)
    }

    /// The starter, whose findings are printed. Those in the cells leave it a sound start, so only a flag
    /// that is wrong stops it.
    fn for_table(&self, path: &Path) -> Result<String, Error> {
        // The table is the only other file, or DELTA's three are; and the folder of OUT may not exist to lead to it.
        let kept = input::keeping(path);
        let read = |wanted: &Path| match wanted
            .file_name()
            .filter(|name| DELTA_FILES.iter().any(|own| name.eq_ignore_ascii_case(own)))
        {
            Some(name) => {
                input::read(&if path.is_dir() { path.join(name) } else { path.with_file_name(name) })
            }
            None => kept(path),
        };
        let starter = |posed: Posed| {
            let loader = Loader::new(posed.or(&read));
            let text = loader.table_starter(&posed.name).map_err(|error| posed.unwritten(error, path))?;
            let text =
                text + "# A quick tree. `oddball solve --fresh` finds the best one.\nstrategy: rule gain\n";
            Ok::<_, Error>(Posed { text, name: posed.name.clone() })
        };
        let named =
            starter(self.flags.naming(path, (!is_stream(path)).then_some(&self.destination.folder())))?;
        let findings = match Loader::new(named.or(&read)).load(&named.name) {
            Ok(program) => program.findings,
            Err(error) if self.flags.are_given() => return Err(named.unwritten(error, path)),
            Err(error) => error.0,
        };
        for finding in Report::invalid("", Error(findings)).render_findings(true) {
            remark(&(finding + "\n\n"));
        }
        let text = if is_stream(path) { starter(self.flags.holding(path, &read)?)? } else { named }.text;
        Ok(escape_controls(&text).unwrap_or(text))
    }
}
