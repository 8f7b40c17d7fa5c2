//! `oddball compile`.

use std::path::PathBuf;

use super::input::Overrides;
use super::output::Destination;
use super::{Exit, Status};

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
        let program = self.overrides.load(&self.file)?;
        let by_name =
            if self.destination.extension().as_deref() == Some("json") { Format::Json } else { Format::Yaml };
        let format = self.format.unwrap_or(by_name);
        if format != Format::Yaml {
            self.destination.spare(&self.file)?;
        }
        self.destination.write(match format {
            Format::Yaml => program.to_yaml(self.destination.folder())?,
            Format::Json => program.dag()?.to_json() + "\n",
            Format::Paths => program.paths()?,
        })?;
        self.destination.remark_if_named_as_a_picture();
        Ok(Status::Success)
    }
}
