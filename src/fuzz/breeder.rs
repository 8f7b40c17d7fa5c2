//! Makes a list of edits to a strategy, and verifies the result.

use fastrand::Rng;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::{Source, Stop};
use oddball_rules::strategy::Strategy;
use oddball_search::{AnyPuzzle, Meter, SMALL_MEMORY, Searcher};

use super::census::Census;
use super::edits::{Change, Edit, Edited};
use crate::verify::Run;

/// The work allowed for counting the strategies: a few tenths of a second.
const COUNTING: u64 = 300_000_000;

/// An edited strategy, with its run.
pub struct Variant {
    pub strategy: Strategy,
    pub run: Run,
    /// The edits in words.
    pub story: Vec<String>,
    /// How many nodes the edits wrote.
    pub extent: usize,
}

impl Variant {
    pub fn of(puzzle: &dyn AnyPuzzle, strategy: Strategy) -> Result<Self, Diagnostic> {
        Ok(Self {
            run: crate::run::run(puzzle, &strategy, &|| false)?,
            strategy,
            story: Vec::new(),
            extent: 0,
        })
    }

    /// The variant that follows from one more edit.
    pub fn edited(
        &self,
        puzzle: &dyn AnyPuzzle,
        (strategy, words, extent): Edited,
    ) -> Result<Self, Diagnostic> {
        let story = self.story.iter().cloned().chain([words]).collect();
        Ok(Self { story, extent: self.extent + extent, ..Self::of(puzzle, strategy)? })
    }
}

/// Makes variants of one strategy.
pub struct Breeder<'a> {
    pub puzzle: &'a dyn AnyPuzzle,
    pub limit: Option<u32>,
    pub searcher: Box<dyn Searcher + 'a>,
    /// Absent where the strategies cannot be counted, or not quickly.
    pub census: Option<Census<'a>>,
    pub source: &'a Source,
    pub base: Variant,
    /// Whether the file had no strategy, so that the base was grown at random.
    pub from_nothing: bool,
    pub stop: &'a Stop<'a>,
}

impl<'a> Breeder<'a> {
    pub fn new(
        puzzle: &'a dyn AnyPuzzle,
        strategy: &Strategy,
        limit: Option<u32>,
        source: &'a Source,
        seed: u64,
        stop: &'a Stop<'a>,
    ) -> Result<Self, Diagnostic> {
        // A slow rule is worked out once, and not again for every variant.
        const QUICK: u64 = 20_000;
        let run = crate::run::run(puzzle, strategy, stop)?;
        let from_nothing = run[0].question.is_none() && !run.failures.is_empty();
        let base =
            Variant::of(puzzle, if run.work > QUICK { run.unfolded(strategy) } else { strategy.clone() })?;
        let searcher = puzzle.searcher(SMALL_MEMORY, &Meter::new(stop, 1))?;
        let census = Census::new(puzzle, limit, &Meter::new(stop, 1).rationed(COUNTING)).ok().flatten();
        let mut breeder = Self { puzzle, limit, searcher, census, source, base, from_nothing, stop };
        if from_nothing {
            let random = breeder.regrow(&breeder.base, 0, &mut Rng::with_seed(seed));
            if let Some(strategy) = random.map(|(strategy, ..)| strategy).or_else(|| breeder.grow_soundly()) {
                breeder.base = Variant::of(puzzle, strategy)?;
            }
        }
        // What was grown in haste is not what the seed gives.
        if from_nothing && stop() { Err(Diagnostic::stopped()) } else { Ok(breeder) }
    }

    /// The base with `edits` made in turn.
    pub fn breed(&self, edits: &[Edit]) -> Result<Variant, Diagnostic> {
        let mut latest = None;
        for &edit in edits {
            latest = self.apply(latest.as_ref().unwrap_or(&self.base), edit)?.or(latest);
        }
        latest.map_or_else(|| Variant::of(self.puzzle, self.base.strategy.clone()), Ok)
    }

    /// `None` if the strategy offers no place for the edit.
    pub fn apply(&self, before: &Variant, edit: Edit) -> Result<Option<Variant>, Diagnostic> {
        let rng = &mut Rng::with_seed(edit.seed);
        // A kind that lacks a change gets another in its place.
        let fallback = [Change::Regrow].into_iter().filter(|_| edit.change != Change::Mend);
        let edited =
            [edit.change].into_iter().chain(fallback).find_map(|change| self.change(before, change, rng));
        edited.map(|edited| before.edited(self.puzzle, edited)).transpose()
    }
}
