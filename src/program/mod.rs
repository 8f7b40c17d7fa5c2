//! The public face: a file, loaded and compiled, with its operations. Each has a file or a folder of
//! its own here.

mod advice;
mod alternatives;
mod appraisal;
mod certificate;
mod check;
mod classify;
mod code;
mod count;
mod diff;
mod doubts;
mod errors;
mod file;
mod fixed;
mod gaps;
mod import;
mod incumbent;
mod journal;
pub mod key;
mod loader;
mod mend;
mod next;
mod options;
mod outline;
mod paths;
mod pictures;
mod rewrite;
mod risk;
mod schema;
mod searching;
mod solution;
mod solve;
pub mod tables;

use std::fmt;
use std::sync::Arc;

pub use advice::{Advice, Choice};
pub use alternatives::Campaign;
pub use appraisal::Terms;
pub use certificate::Certified;
pub use classify::Cells;
pub use count::{Count, CountOptions};
use file::File;
pub use incumbent::Incumbent;
use itertools::Itertools;
pub use journal::JournalStore;
pub use loader::Loader;
pub use loader::read_from_disk;
pub use next::NextOptions;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::Source;
use oddball_rules::strategy::{Action, Strategy};
use oddball_rules::{Case, Tolerance};
use oddball_search::{AnyPuzzle, not_with_odds};
pub use options::{Progress, SolveOptions};
pub use paths::{folder_of, links, relative_path};
pub use risk::Front;
pub use schema::schema;
pub use solution::{Solution, Status};
pub use solve::Watcher;

use crate::dag::{Dag, Sharing};
use crate::explain::{self, Evidence, Trace};
use crate::play::{Detour, Game, Guide, Hunt, Mode, Walk};
use crate::verify::Run;
use crate::write;

/// A puzzle and a compiled strategy for it.
pub struct Program {
    file: File,
    puzzle: Arc<dyn AnyPuzzle>,
    strategy: Strategy,
    /// What reading the puzzle found, and what compiling the strategy did.
    #[doc(hidden)]
    pub findings: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
    /// What was left out of the strategy, as the puzzle no longer has it.
    pruned: Vec<Diagnostic>,
    /// What was inferred about the puzzle, in words.
    read: Vec<String>,
    stale: Option<Box<doubts::Stale>>,
}

impl Program {
    /// Replays the case with this name, such as `8 light` or `5,13`.
    pub fn trace(&self, case: &str) -> Result<Trace, Error> {
        let case = self.case(case)?;
        Ok(explain::trace(&self.evidence(&self.run(&self.strategy)?), case))
    }

    /// Starts at the first question, to follow the strategy one outcome at a time.
    ///
    /// ```
    /// let program = oddball::Program::parse("{puzzle: {kind: weighing, balls: 3, odd: heavy}, strategy: rule parts}")?;
    /// let mut walk = program.walk()?;
    /// assert_eq!(walk.question().as_deref(), Some("1 vs 2"));
    /// walk.follow("balance")?;
    /// assert_eq!(walk.answer().as_deref(), Some("3 heavy"));
    /// # Ok::<(), oddball::Error>(())
    /// ```
    pub fn walk(&self) -> Result<Walk<'_>, Error> {
        let Self { puzzle, strategy, .. } = self.written();
        Walk::new(&**puzzle, strategy, self.written().run(strategy)?)
    }

    /// The explicit strategy as a graph.
    pub fn dag(&self) -> Result<Dag, Error> {
        let written = self.written();
        Ok(written.dag_of(&written.strategy, &written.run(&written.strategy)?, Sharing::Merged))
    }

    #[doc(hidden)]
    pub fn name(&self) -> &str {
        &self.file.source.name
    }

    /// The name of a case drawn by `seed`, unless the puzzle has none.
    #[doc(hidden)]
    pub fn random_case(&self, seed: u64) -> Option<String> {
        fastrand::Rng::with_seed(seed).choice(0..self.puzzle.cases()).map(|case| self.puzzle.show_case(case))
    }

    /// A game of this puzzle, unless it has no case.
    #[doc(hidden)]
    pub fn game(&self, mode: Mode) -> Result<Option<Box<dyn Game + '_>>, Error> {
        let hunt = |seed| {
            self.refuse_doubts()?;
            self.refuse_odds()?;
            Hunt::new(&*self.puzzle, self.file.limit, seed).map_err(|error| self.placed(error))
        };
        Ok(Some(match mode {
            _ if self.puzzle.cases() == 0 => return Ok(None),
            Mode::Guide => Box::new(Detour::new(Guide(self.walk()?), Box::new(|steps| self.way_on(steps)))),
            Mode::Hide(seed) => Box::new(hunt(Some(seed))?),
            Mode::Adversary => Box::new(hunt(None)?),
        }))
    }

    /// The questions that each case is asked, one comma-separated line for each of its paths.
    #[doc(hidden)]
    pub fn paths(&self) -> Result<String, Error> {
        self.refuse_stale()?;
        let run = self.run(&self.strategy)?;
        let ends = run.ids().flat_map(|id| run.slice(&run[id].solved).iter().map(move |&case| (case, id)));
        let line = |(_, end)| {
            let questions = run.lineage(end).into_iter().filter_map(|id| run[id].question.as_ref());
            questions.map(|question| self.puzzle.show_question(question)).collect_vec()
        };
        Ok(write::csv(ends.sorted_unstable().map(line)))
    }

    /// The same file and strategy, with another puzzle that has the same terms.
    fn with_puzzle(&self, other: Option<Arc<dyn AnyPuzzle>>) -> Self {
        Self {
            puzzle: other.unwrap_or_else(|| self.puzzle.clone()),
            ..self.with_errors(self.file.errors.clone())
        }
    }

    /// Where the strategy leaves its work to a `rule`, or with `deduce` to that too: the first such word, and its line.
    #[doc(hidden)]
    pub fn shortcut(&self, deduce: bool) -> Option<(&'static str, usize)> {
        let found = self.strategy.graph.node_weights().filter_map(|node| match node.action {
            Action::Rule(_) => Some((node.span, "rule")),
            Action::Deduce if deduce => Some((node.span, "deduce")),
            _ => None,
        });
        found.min().map(|(span, word)| (word, self.file.source.line_number(span.start as usize)))
    }

    fn run(&self, strategy: &Strategy) -> Result<Run, Error> {
        self.weighed_run(strategy).map_err(|error| self.placed(error))
    }

    fn weighed_run(&self, strategy: &Strategy) -> Result<Run, Diagnostic> {
        let mut run = crate::run::run(&*self.puzzle, strategy, &|| false)?;
        if self.may_err() {
            run.weigh(
                &*self.puzzle,
                strategy,
                self.file.errors.as_ref().map_or(&Tolerance::NONE, |errors| &errors.tolerance),
            )?;
        }
        Ok(run)
    }

    /// Whether anything speaks of wrong answers, so that their chances are worked out.
    fn may_err(&self) -> bool {
        self.file.errors.is_some() || self.puzzle.has_odds() || self.puzzle.has_penalties()
    }

    fn refuse_odds(&self) -> Result<(), Error> {
        Error::unless(Vec::from_iter(self.may_err().then(not_with_odds)), ())
    }

    fn placed(&self, error: Diagnostic) -> Error {
        error.within(&self.file.source).into()
    }

    fn evidence<'a>(&'a self, run: &'a Run) -> Evidence<'a> {
        Evidence { puzzle: &*self.puzzle, strategy: &self.strategy, run, limit: self.file.limit }
    }

    fn dag_of(&self, strategy: &Strategy, run: &Run, sharing: Sharing) -> Dag {
        Dag::of(&*self.puzzle, strategy, run, self.file.limit, sharing)
    }

    fn case(&self, name: &str) -> Result<Case, Error> {
        let name = Source::new("", name);
        self.puzzle.case(name.text.trim()).map_err(|why| Diagnostic::new(Code::BadAnswer, why).into())
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Program").field(&self.name()).finish()
    }
}
