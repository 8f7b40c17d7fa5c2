//! `oddball import`.

use std::path::PathBuf;

use super::output::{Destination, remark};
use super::{Exit, Status, input};
use crate::program::Loader;
use crate::source::Source;
use crate::text::counted;

/// Read a published tree of guesses as a strategy file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  oddball import salet.tree --puzzle wordle.yaml -o salet.yaml")]
pub struct Import {
    /// Marked paths, comma-separated paths or nested JSON, told apart by content
    tree: PathBuf,
    /// The file whose puzzle and limit the tree is for
    #[arg(long, value_name = "FILE")]
    puzzle: PathBuf,
    #[command(flatten)]
    destination: Destination,
}

impl Import {
    pub fn run(self) -> Exit {
        self.destination.spare(&self.tree)?;
        let program = Loader::new(input::read).without_strategy().load(&self.puzzle)?;
        let tree = Source::read(&self.tree, &input::read)?;
        let (text, skipped) = program.import(&tree.name, tree.text.as_bytes(), self.destination.folder())?;
        self.destination.write(text)?;
        if skipped > 0 {
            remark(&format!(
                "note: passed over {} whose secret is not among the puzzle's answers\n",
                counted(skipped, "line")
            ));
        }
        Ok(Status::Success)
    }
}
