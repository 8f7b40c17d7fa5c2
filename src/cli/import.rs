//! `oddball import`.

use std::path::PathBuf;

use oddball::front::source::Source;
use oddball::{Loader, Program};

use super::output::{Destination, remark};
use super::render::remark_if_named_as_a_picture;
use super::{Exit, ExitStatus, input};

/// Read a flowchart, a numbered key or a published tree as a strategy file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  oddball import chart.drawio -o tree.yaml\n  oddball import wiki.md --puzzle kettle.yaml -o tree.yaml\n  oddball import salet.tree --puzzle wordle.yaml -o salet.yaml"
)]
pub struct Import {
    /// Mermaid, DOT, draw.io, a key, a tree from scikit-learn, a Markdown page that holds one, paths of guesses or nested JSON, told apart by content
    tree: PathBuf,
    /// The file whose puzzle and limit the tree is for [default: the table that the chart implies]
    #[arg(long, value_name = "FILE")]
    puzzle: Option<PathBuf>,
    /// Which of several charts in the file, from 1
    #[arg(long, value_name = "N")]
    chart: Option<usize>,
    #[command(flatten)]
    destination: Destination,
}

impl Import {
    pub fn run(self) -> Exit {
        let ((program, tree), out) =
            self.destination.reserve(self.puzzle.as_deref(), &input::read, |read| {
                let program =
                    self.puzzle.as_ref().map(|path| Loader::new(read).without_strategy().load(path));
                Ok((program.transpose()?, Source::read(&self.tree, read)?))
            })?;
        let in_place = self.puzzle.as_ref().is_some_and(|path| self.destination.is(path));
        let (text, passed_over) = match program {
            Some(program) => program.import_source(&tree, self.chart, &self.destination.folder(), in_place),
            None => Program::import_alone(&tree, self.chart),
        }?;
        out.write(text)?;
        remark_if_named_as_a_picture(&self.destination);
        tree.encoding_warning().inspect(|warning| remark(&format!("{}\n", warning.render(true))));
        passed_over.notes(&tree).iter().for_each(|note| remark(&format!("note: {note}\n")));
        Ok(ExitStatus::Success)
    }
}
