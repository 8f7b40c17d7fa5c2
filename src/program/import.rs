//! `import`: a chart or a published tree as a strategy file.

use std::path::Path;
use std::sync::Arc;

use oddball_base::diagnostic::Error;
use oddball_base::source::Source;

use super::{Loader, Program};
use crate::dag::Dag;
use crate::import::{self, Imported, PassedOver};

impl Program {
    /// Reads a flowchart, a numbered key or a published tree of guesses as a strategy for this puzzle. Returns
    /// a complete file, to be saved in `folder`, and how much was passed over: the lines of a tree whose secret
    /// is no case of the puzzle, or the places in a chart on which `oddball import` would print a note.
    pub fn import(
        &self,
        name: &str,
        tree: &[u8],
        folder: impl AsRef<Path>,
    ) -> Result<(String, usize), Error> {
        let (text, passed_over) =
            self.import_source(&Source::from_bytes(name, tree)?, None, folder.as_ref(), false)?;
        Ok((text, passed_over.lines + passed_over.remarks.len()))
    }

    /// Of several charts, `chosen` says which, from 1.
    #[doc(hidden)]
    pub fn import_source(
        &self,
        tree: &Arc<Source>,
        chosen: Option<usize>,
        folder: &Path,
        in_place: bool,
    ) -> Result<(String, PassedOver), Error> {
        let imported = import::import(&*self.puzzle, tree, chosen).map_err(|error| error.within(tree))?;
        self.with_imported(imported, tree, folder, in_place)
    }

    /// A file for a chart that has no puzzle, with the table that it implies.
    #[doc(hidden)]
    pub fn import_alone(chart: &Arc<Source>, chosen: Option<usize>) -> Result<(String, PassedOver), Error> {
        let implied = import::alone(chart, chosen).map_err(|error| error.within(chart))?;
        let program = Loader::default().parse(&implied.puzzle())?;
        let imported = implied.strategy(&*program.puzzle).map_err(|error| error.within(chart))?;
        let (text, passed_over) = program.with_imported(imported, chart, Path::new(""), false)?;
        let unreached = implied.unreached();
        let key = if unreached.is_empty() || text.contains("\nnodes:\n") { "" } else { "nodes:\n" };
        Ok((text + key + &unreached, passed_over))
    }

    fn with_imported(
        &self,
        imported: Imported,
        source: &Arc<Source>,
        folder: &Path,
        in_place: bool,
    ) -> Result<(String, PassedOver), Error> {
        let Imported { strategy, notes, passed_over } = imported;
        let dag = Dag::as_written(&*self.puzzle, &strategy, &notes);
        let run = self.weighed_run(&strategy).map_err(|error| error.within(source))?;
        passed_over.unasked.check(&*self.puzzle, &strategy, &run).map_err(|error| error.within(source))?;
        Ok((self.rewritten(&run, &dag, folder, in_place)?, passed_over))
    }
}
