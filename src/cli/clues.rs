//! `oddball clues`.

use std::path::PathBuf;

use oddball::Loader;
use oddball::front::Audit;

use super::deadline::{Deadline, seconds};
use super::output::{Destination, show};
use super::render::{encode, picture_of};
use super::{Exit, ExitStatus, input};

/// Solve a logic puzzle and audit its clues
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball clues goblins.yaml -o grid.svg\n  oddball clues goblins.yaml --why 'Som is giant'"
)]
pub struct Clues {
    /// A file whose puzzle is of the kind `logic`
    file: PathBuf,
    /// Show a minimal set of clues that forces this statement
    #[arg(long, value_name = "STATEMENT")]
    why: Option<String>,
    /// List every solution that was counted
    #[arg(long)]
    all: bool,
    /// Stop after this many seconds, with what is settled; 0 for no end
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds)]
    time: f64,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// Also draw the tick-and-cross grid, as SVG, PNG or PDF
    #[arg(short, long = "output", value_name = "OUT")]
    out: Option<PathBuf>,
}

impl Clues {
    pub fn run(self) -> Exit {
        super::answering(self.json, &self.file, || {
            let picture = Destination { out: self.out.clone() };
            let format = picture_of("the grid", &picture)?;
            let ((subject, title), out) =
                picture.reserve(None, &input::read, |read| Loader::new(read).clues(&self.file))?;
            let deadline = Deadline::after(self.time);
            let audit = Audit::new(subject, self.why.as_deref(), &|| deadline.has_passed())?;
            let name = self.file.display().to_string();
            if self.out.is_some() {
                let title = title.as_ref().unwrap_or(&name);
                out.write(encode(oddball::front::clue_grid(&audit, title), format, title)?)?;
            }
            if self.out.is_none() || picture.path().is_some() {
                show(&if self.json {
                    audit.to_json(&name, self.all) + "\n"
                } else {
                    audit.render(&name, self.all)
                })?;
            }
            Ok(match audit.has_one_solution() {
                Some(true) => ExitStatus::Success,
                Some(false) => ExitStatus::Refuted,
                None => ExitStatus::Undecided,
            })
        })
    }
}
