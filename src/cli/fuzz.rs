//! `oddball fuzz`.

use std::path::{Path, PathBuf};

use oddball::front::text::printable;
use oddball::front::{Campaign, Summary};
use oddball::{Alternative, Error, Program};

use super::deadline::{Deadline, seconds};
use super::input::{self, Overrides, any_seed};
use super::output::{cannot_write, save, show};
use super::{Exit, ExitStatus, disk, progress};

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
    /// Stop after this long with what is settled; 0 has no end
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = seconds)]
    time: f64,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl Fuzz {
    pub fn run(self) -> Exit {
        super::answering(self.json, &self.file, || {
            let deadline = Deadline::after(self.time);
            let stop = || deadline.has_passed();
            let program = self.overrides.loader(input::read).until(&stop).load(&self.file)?;
            let folders = self.out.as_ref().map(|out| ["proved", "refuted"].map(|name| out.join(name)));
            for folder in folders.iter().flatten() {
                let made =
                    std::fs::create_dir_all(folder).and_then(|()| disk::probe(&folder.join("seed.yaml")));
                made.map_err(|error| cannot_write(folder, &error))?;
            }
            let bar = progress::bar(Some(self.cases));
            let folder = folders.as_ref().map_or(Path::new("."), |folders| &folders[0]);
            let summary = program.campaign(&Campaign {
                in_place: false,
                tries: self.cases,
                seed: self.seed.unwrap_or_else(any_seed),
                folder,
                stop: &stop,
                progress: &|tried| bar.set_position(tried),
            })?;
            bar.finish_and_clear();
            if let Some(folders) = &folders {
                save_all(&program, &summary, folders)?;
            }
            // The repair lies one folder below DIR too, so that the paths in it hold.
            let repair = self.out.as_ref().zip(summary.repair.as_ref());
            let saved = repair
                .map(|(out, repair)| save_repair(&program, repair, &out.join("repair"), summary.seed))
                .transpose()?;
            show(&if self.json {
                summary.to_json(program.name()) + "\n"
            } else {
                let whole = match (saved, &summary.repair) {
                    (Some(path), _) => {
                        format!("  saved in full as {}\n", printable(&path.display().to_string()))
                    }
                    (None, Some(_)) => "  `--out DIR` saves it in full\n".to_owned(),
                    (None, None) => String::new(),
                };
                summary.render(program.name()) + &whole
            })?;
            Ok(ExitStatus::Success)
        })
    }
}

/// The names hold the seed, so that one run does not overwrite another's finds.
fn save_all(program: &Program, summary: &Summary, [proved, refuted]: &[PathBuf; 2]) -> Result<(), Error> {
    let keep = |folder: &Path, name: String, alternative: &Alternative| {
        save_confirmed(program, alternative, &folder.join(format!("seed-{}-{name}.yaml", summary.seed)))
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

fn save_repair(program: &Program, repair: &Alternative, folder: &Path, seed: u64) -> Result<PathBuf, Error> {
    let path = folder.join(format!("seed-{seed}.yaml"));
    std::fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
    save_confirmed(program, repair, &path).map(|()| path)
}

fn save_confirmed(program: &Program, alternative: &Alternative, path: &Path) -> Result<(), Error> {
    let figures = alternative.report().figures().cloned().unwrap_or_default();
    let text = alternative.yaml();
    program.read_back(&path.display().to_string(), text, path.parent().unwrap_or(path), &figures)?;
    // The file that is being fuzzed may be a find of an earlier run with this seed.
    if disk::is_same_file(path, Path::new(program.name())) {
        return disk::write_aside(path, text.as_bytes())
            .map(drop)
            .map_err(|error| cannot_write(path, &error));
    }
    save(path, text.as_bytes())
}
