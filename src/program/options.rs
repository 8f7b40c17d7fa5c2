//! What `solve` is asked, and what it tells while it runs.

use std::path::PathBuf;
use std::sync::Arc;

use oddball_base::number::Number;
use oddball_search::{Objective, Shard, USUAL_MEMORY};

use super::journal::JournalStore;

/// How to [`solve`](crate::Program::solve).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SolveOptions {
    /// By default the worst case, or the mean where there are priors, or the risk where there are penalties.
    pub objective: Option<Objective>,
    /// Keep nothing of the written strategy.
    pub fresh: bool,
    /// Seek a fixed plan: questions to ask in one batch, whatever their outcomes. It keeps nothing either.
    pub fixed: bool,
    /// How many threads to use; by default one for each core. The result does not depend on it.
    pub threads: Option<usize>,
    /// The most bytes that the search may remember.
    pub memory: usize,
    /// Where the result will be saved: the paths in it lead from that file's folder.
    pub output: Option<PathBuf>,
    /// Seek only strategies whose objective is lower.
    #[doc(hidden)]
    pub beat: Option<Number>,
    #[doc(hidden)]
    pub journal: Option<Arc<dyn JournalStore>>,
    #[doc(hidden)]
    pub shard: Option<Shard>,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            objective: None,
            fresh: false,
            fixed: false,
            threads: None,
            memory: USUAL_MEMORY,
            output: None,
            beat: None,
            journal: None,
            shard: None,
        }
    }
}

/// Where a running search stands. Both figures are values of the objective.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// That of the best strategy so far, once there is one.
    pub best: Option<f64>,
    /// No strategy does better than this.
    pub lower_bound: f64,
    /// How many first questions are done, and of how many if that is known.
    #[doc(hidden)]
    pub openings: (usize, Option<usize>),
}
