//! The public face: a file, loaded and compiled, with its operations.
//!
//! This is where the kind of puzzle is erased. There is one dynamic call for a whole operation, and
//! everything beneath it is generic.

mod alternatives;
mod compiled;
mod file;
mod loader;
mod outline;
mod pictures;
mod registry;
mod rewrite;
mod schema;
mod solution;
mod solve;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use alternatives::Campaign;
pub(crate) use file::relative_path;
pub use loader::Loader;
pub(crate) use loader::read_from_disk;
use proptest::strategy::Strategy;
pub(crate) use registry::KINDS;
pub(crate) use schema::schema;
pub(crate) use solution::Watcher;
pub use solution::{Solution, SolveOptions, Status};

use crate::dag::Dag;
use crate::diagnostic::Error;
use crate::explain::Trace;
use crate::fuzz::{self, Alternative, Summary};
use crate::import::PassedOver;
use crate::play::{Game, Mode};
use crate::render::RenderOptions;
use crate::report::Report;
use crate::source::Source;

/// A puzzle and a compiled strategy for it.
pub struct Program(Box<dyn Operations>);

/// What every kind can do.
trait Operations: Send + Sync {
    fn file(&self) -> &file::File;
    fn check(&self) -> Result<Report, Error>;
    fn solve(&self, options: &SolveOptions, watcher: &Watcher) -> Result<Solution, Error>;
    fn trace(&self, case: &str) -> Result<Trace, Error>;
    fn random_case(&self, seed: u64) -> Option<String>;
    fn campaign(&self, campaign: &Campaign) -> Result<Summary, Error>;
    fn breed(&self) -> Result<alternatives::Breed<'_>, Error>;
    fn dag(&self) -> Result<Dag, Error>;
    fn render(&self, options: &RenderOptions) -> Result<String, Error>;
    fn import(
        &self,
        tree: &Arc<Source>,
        folder: &Path,
        in_place: bool,
    ) -> Result<(String, PassedOver), Error>;
    fn to_yaml(&self, folder: &Path, in_place: bool) -> Result<String, Error>;
    fn confirm(&self, text: &str, folder: &Path, report: &Report) -> Result<(), Error>;
    fn game(&self, mode: Mode) -> Result<Option<Box<dyn Game + '_>>, Error>;
    fn paths(&self) -> Result<String, Error>;
}

impl Program {
    /// Loads a file from the disk, with the files that it names.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new(read_from_disk).load(path)
    }

    /// Loads YAML text that names no other file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let path = Path::new("strategy.yaml");
        let read = |asked: &Path| {
            if asked == path { Ok(text.into()) } else { Err(std::io::ErrorKind::NotFound.into()) }
        };
        Loader::new(read).load(path)
    }

    /// Runs every case through the strategy.
    pub fn check(&self) -> Report {
        self.0.check().unwrap_or_else(|error| Report::invalid(self.name(), error))
    }

    /// Keeps what is written and fills every gap optimally.
    ///
    /// The search calls `stop` often, from several threads, and returns the best that it has once that is true.
    ///
    /// ```
    /// use oddball::{Program, SolveOptions, Status};
    ///
    /// let program = Program::parse("puzzle: {kind: weighing, balls: 39}")?;
    /// let solution = program.solve(&SolveOptions::default(), || false)?;
    /// assert_eq!((solution.status(), solution.report().worst()), (Status::Optimal, 4));
    /// # Ok::<(), oddball::Error>(())
    /// ```
    pub fn solve(&self, options: &SolveOptions, stop: impl Fn() -> bool + Sync) -> Result<Solution, Error> {
        self.solve_watched(options, &Watcher { stop: &stop, progress: &|_, _| {} })
    }

    pub(crate) fn solve_watched(&self, options: &SolveOptions, watcher: &Watcher) -> Result<Solution, Error> {
        self.0.solve(options, watcher)
    }

    /// A proptest generator of strategies a few edits away from this one. A failure shrinks to fewer edits.
    ///
    /// ```
    /// use oddball::proptest::prelude::*;
    /// use oddball::{Program, Verdict};
    ///
    /// let program = Program::parse("{puzzle: {kind: weighing, balls: 12}, limit: 3}")?;
    /// let alternatives = program.alternatives()?;
    /// proptest!(|(alternative in &alternatives)| {
    ///     // Whatever works takes all three weighings for every case.
    ///     let report = alternative.report();
    ///     prop_assert!(report.verdict() != Verdict::Proved || report.total() == 72);
    /// });
    /// # Ok::<(), oddball::Error>(())
    /// ```
    pub fn alternatives(&self) -> Result<impl Strategy<Value = Alternative> + '_, Error> {
        let breed = self.0.breed()?;
        Ok(fuzz::edits().prop_filter_map("too large", move |edits| breed(&edits)))
    }

    pub(crate) fn campaign(&self, campaign: &Campaign) -> Result<Summary, Error> {
        self.0.campaign(campaign)
    }

    /// Replays the case with this name, such as `8 light` or `5,13`.
    pub fn trace(&self, case: &str) -> Result<Trace, Error> {
        self.0.trace(case)
    }

    /// The explicit strategy as a graph.
    pub fn dag(&self) -> Result<Dag, Error> {
        self.0.dag()
    }

    /// The explicit strategy as a complete file, to be saved in `folder`: paths in it lead from there.
    pub fn to_yaml(&self, folder: impl AsRef<Path>) -> Result<String, Error> {
        self.0.to_yaml(folder.as_ref(), false)
    }

    /// Draws the strategy, with its faults if it has any.
    pub fn render(&self, options: &RenderOptions) -> Result<String, Error> {
        self.0.render(options)
    }

    /// The same below the comments and notes of this file, which it is to replace.
    pub(crate) fn to_yaml_in_place(&self, folder: &Path) -> Result<String, Error> {
        self.0.to_yaml(folder, true)
    }

    pub(crate) fn read_back(&self, text: &str, folder: &Path, report: &Report) -> Result<(), Error> {
        self.0.confirm(text, folder, report)
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.file().source.name
    }

    /// The name of a case drawn by `seed`, unless the puzzle has none.
    pub(crate) fn random_case(&self, seed: u64) -> Option<String> {
        self.0.random_case(seed)
    }

    /// Reads a published tree of guesses as a strategy for this puzzle. Returns a complete file, to be saved
    /// in `folder`, and how many lines were passed over because their secret is no case of the puzzle.
    pub fn import(
        &self,
        name: &str,
        tree: &[u8],
        folder: impl AsRef<Path>,
    ) -> Result<(String, usize), Error> {
        let (text, passed_over) =
            self.import_source(&Source::from_bytes(name, tree)?, folder.as_ref(), false)?;
        Ok((text, passed_over.lines))
    }

    pub(crate) fn import_source(
        &self,
        tree: &Arc<Source>,
        folder: &Path,
        in_place: bool,
    ) -> Result<(String, PassedOver), Error> {
        self.0.import(tree, folder, in_place)
    }

    /// A game of this puzzle, unless it has no case.
    pub(crate) fn game(&self, mode: Mode) -> Result<Option<Box<dyn Game + '_>>, Error> {
        self.0.game(mode)
    }

    /// The questions that each case is asked, one comma-separated line each.
    pub(crate) fn paths(&self) -> Result<String, Error> {
        self.0.paths()
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Program").field(&self.name()).finish()
    }
}

fn folder_of(path: &Path) -> PathBuf {
    path.parent().unwrap_or(path).to_owned()
}
