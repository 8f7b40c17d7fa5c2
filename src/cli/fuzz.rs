//! `oddball fuzz`.

use std::path::{Path, PathBuf};

use super::input::{Overrides, any_seed};
use super::output::{cannot_write, save, show};
use super::{Exit, Status, progress};
use crate::diagnostic::Error;
use crate::fuzz::{Alternative, Summary};
use crate::program::Campaign;

/// Edit and regrow a strategy at random: what else works, what is fragile, how it breaks
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddball fuzz twelve-balls.yaml --cases 5000 --seed 1 --out alternatives")]
pub struct Fuzz {
    /// The strategy file; one with only a puzzle is fuzzed from nothing
    file: PathBuf,
    /// How many alternatives to try
    #[arg(long, value_name = "N", default_value_t = 1000)]
    cases: u64,
    /// The same seed gives the same output [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Save a varied few in DIR/proved and DIR/refuted
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl Fuzz {
    pub fn run(self) -> Exit {
        super::answering(self.json, &self.file, || {
            let program = self.overrides.load(&self.file)?;
            let folders = self.out.as_ref().map(|out| ["proved", "refuted"].map(|name| out.join(name)));
            for folder in folders.iter().flatten() {
                std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
            }
            progress::catch_interrupt();
            let bar = progress::bar(Some(self.cases));
            let go_on = |tried| {
                bar.set_position(tried);
                !progress::interrupted()
            };
            let folder = folders.as_ref().map_or(Path::new("."), |folders| &folders[0]);
            let summary = program.campaign(&Campaign {
                tries: self.cases,
                seed: self.seed.unwrap_or_else(any_seed),
                folder,
                go_on: &go_on,
            })?;
            bar.finish_and_clear();
            if let Some(folders) = &folders {
                save_all(&summary, folders)?;
            }
            show(&if self.json {
                summary.to_json(program.name()) + "\n"
            } else {
                summary.render(program.name())
            })?;
            Ok(Status::Success)
        })
    }
}

/// The names hold the seed, so that one run does not overwrite another's finds.
fn save_all(summary: &Summary, [proved, refuted]: &[PathBuf; 2]) -> Result<(), Error> {
    let keep = |folder: &Path, name: String, alternative: &Alternative| {
        save(&folder.join(format!("seed-{}-{name}.yaml", summary.seed)), alternative.yaml().as_bytes())
    };
    let best =
        summary.best.iter().filter(|&best| summary.works.iter().all(|other| other.yaml() != best.yaml()));
    for (alternative, number) in summary.works.iter().chain(best).take(summary.distinct as usize).zip(1..) {
        keep(proved, format!("{number:02}"), alternative)?;
    }
    for (code, _, examples) in &summary.breaks {
        examples
            .iter()
            .zip(1..)
            .try_for_each(|(example, number)| keep(refuted, format!("{code}-{number}"), example))?;
    }
    Ok(())
}
