//! `oddball count`.

use std::path::PathBuf;

use oddball::CountOptions;
use oddball::front::text::{counted, printable};

use super::deadline::{Deadline, seconds};
use super::input::{self, Overrides};
use super::output::{cannot_write, misuse, remark, save, show};
use super::{Exit, ExitStatus, progress};

/// Count the strategies that keep the limit, and list some
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball count twelve-balls.yaml --fresh\n  oddball count puzzle.yaml --list 5 --out five"
)]
pub struct Count {
    /// A strategy file. What is written is kept, and the ways to fill its gaps are counted.
    file: PathBuf,
    /// Keep nothing of the written strategy
    #[arg(long)]
    fresh: bool,
    /// Also write this many strategies, as unlike each other as can be found
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=10_000))]
    list: Option<u16>,
    /// The folder for those [default: standard output]
    #[arg(long, short, value_name = "DIR", requires = "list")]
    out: Option<PathBuf>,
    /// Stop after this long with a lower bound; 0 has no end
    #[arg(long, value_name = "SECONDS", default_value_t = 60.0, value_parser = seconds)]
    time: f64,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl Count {
    pub fn run(self) -> Exit {
        super::answering(self.json, &self.file, || self.count())
    }

    fn count(&self) -> Exit {
        if self.json && self.list.is_some() && self.out.is_none() {
            return Err(misuse("with `--json`, the strategies of `--list` need a folder", "add `--out DIR`"));
        }
        let deadline = Deadline::after(self.time);
        let stop = || deadline.has_passed();
        let loader = self.overrides.loader(input::read).until(&stop);
        let program = if self.fresh { loader.without_strategy() } else { loader }.load(&self.file)?;
        if let Some(out) = &self.out {
            std::fs::create_dir_all(out).map_err(|error| cannot_write(out, &error))?;
        }
        let mut options = CountOptions::default();
        (options.fresh, options.list) = (self.fresh, self.list.unwrap_or(0).into());
        options.folder = self.out.clone().unwrap_or_default();
        let spinner = progress::bar(None).with_message("counting; Ctrl-C gives a lower bound");
        let count = program.count(&options, stop)?;
        spinner.finish_and_clear();

        let summary = if self.json { count.to_json() + "\n" } else { count.to_string() };
        match &self.out {
            Some(out) => {
                // A file that is there may be one that the user has changed since.
                let names = (1..).map(|number| out.join(format!("strategy-{number:02}.yaml")));
                for (text, path) in count.listed().iter().zip(names.filter(|path| !path.exists())) {
                    save(&path, text.as_bytes())?;
                }
                show(&summary)?;
                let (files, folder) = (counted(count.listed().len(), "strategy"), out.to_string_lossy());
                remark(&format!("saved {files} in {}\n", printable(&folder)));
            }
            None if self.list.is_some() => {
                show(&count.listed().join("---\n"))?;
                remark(&summary);
            }
            None => show(&summary)?,
        }
        Ok(match count.strategies().as_deref() {
            None => ExitStatus::Undecided,
            Some("0") => ExitStatus::Refuted,
            Some(_) => ExitStatus::Success,
        })
    }
}
