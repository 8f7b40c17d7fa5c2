//! `oddball compile`.

use std::path::PathBuf;

use super::input::{self, Overrides};
use super::output::Destination;
use super::render::remark_if_named_as_a_picture;
use super::{Exit, ExitStatus};
use crate::report::inert;

/// Write the explicit strategy, with rules, plans, mirrors and deductions worked out
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball compile hurkle.yaml -o explicit.yaml\n  oddball compile hurkle.yaml --format json"
)]
pub struct Compile {
    /// The strategy file
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// By default `json` if OUT ends in `.json`, and otherwise `yaml`
    #[arg(long)]
    format: Option<Format>,
    #[command(flatten)]
    overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A strategy file
    Yaml,
    /// The DAG as nodes and edges
    Json,
    /// One line of questions for each case that is solved
    Paths,
}

impl Compile {
    pub fn run(self) -> Exit {
        let (destination, file) = (&self.destination, &self.file);
        let by_name =
            if destination.extension().as_deref() == Some("json") { Format::Json } else { Format::Yaml };
        let format = self.format.unwrap_or(by_name);
        let replaceable = (format == Format::Yaml).then_some(file.as_path());
        let program =
            destination.sparing(replaceable, &input::read, |read| self.overrides.loader(read).load(file))?;
        let text = match format {
            Format::Yaml => program.explicit(destination.folder(), destination.is(file))?,
            Format::Json => format!("{}\n", inert(&program.dag()?.to_json())),
            Format::Paths => program.paths()?,
        };
        destination.write(text)?;
        remark_if_named_as_a_picture(destination);
        Ok(ExitStatus::Success)
    }
}
