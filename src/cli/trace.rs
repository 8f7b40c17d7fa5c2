//! `oddball trace`.

use std::path::PathBuf;

use super::input::{Overrides, any_seed};
use super::output::show;
use super::{Exit, ExitStatus};

/// Replay one case step by step
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball trace twelve-balls.yaml 8 light\n  oddball trace hurkle.yaml 5,13"
)]
pub struct Trace {
    /// The strategy file
    file: PathBuf,
    /// The hidden case; a random one if left out
    #[arg(allow_hyphen_values = true)]
    case: Option<String>,
    /// More words of the case, so that it needs no quotes
    #[arg(hide = true)]
    more: Vec<String>,
    /// Chooses the random case
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    overrides: Overrides,
}

impl Trace {
    pub fn run(self) -> Exit {
        let program = self.overrides.load(&self.file)?;
        let given = self.case.map(|case| itertools::join([case].into_iter().chain(self.more), " "));
        let Some(case) = given.or_else(|| program.random_case(self.seed.unwrap_or_else(any_seed))) else {
            show(&program.check().render(true))?;
            return Ok(ExitStatus::Refuted);
        };
        let trace = program.trace(&case)?;
        show(&trace.to_string())?;
        Ok(if trace.failure().is_some() { ExitStatus::Refuted } else { ExitStatus::Success })
    }
}
