//! `oddball diff`.

use std::path::PathBuf;

use super::input::Overrides;
use super::output::show;
use super::{Exit, ExitStatus};

/// Say what changes for someone who follows the tree; exit 1 if anything does
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddball diff manual-2026.yaml manual-2027.yaml")]
pub struct Diff {
    /// The earlier strategy file
    old: PathBuf,
    /// The later one
    new: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl Diff {
    pub fn run(self) -> Exit {
        super::answering(self.json, &self.new, || {
            let diff = self.overrides.load(&self.old)?.diff(&self.overrides.load(&self.new)?)?;
            show(&if self.json { diff.to_json() + "\n" } else { diff.to_string() })?;
            Ok(if diff.is_empty() { ExitStatus::Success } else { ExitStatus::Refuted })
        })
    }
}
