//! What `solve` and `next` settle before they search: the objective, the threads, and that the job is not too large.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::Stop;
use oddball_rules::{Case, Forks, Situation};
use oddball_search::{Meter, Objective};

use super::Program;
use super::errors::why_no_errors;

const MOST_THREADS: usize = 256;

/// Runs `job` with a meter for that many threads: by default one for each core, and one if no more can be had.
pub fn on_threads<T: Send>(threads: Option<usize>, stop: &Stop, job: impl Fn(&Meter) -> T + Sync) -> T {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = threads.unwrap_or_else(cores).clamp(1, MOST_THREADS);
    match (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
        Some(Ok(pool)) => pool.install(|| job(&Meter::new(stop, threads))),
        _ => job(&Meter::new(stop, 1)),
    }
}

impl Program {
    pub(super) fn objective(&self, wanted: Option<Objective>) -> Result<Objective, Diagnostic> {
        if wanted == Some(Objective::Mean) && self.puzzle.forks() == Forks::ByChoice {
            let why = "an opponent chooses the outcomes, so there are no odds for a mean";
            return Err(Diagnostic::new(Code::BadPuzzle, why).hint("minimise the worst case"));
        }
        let why = match wanted {
            Some(Objective::Risk) if !self.puzzle.has_penalties() => {
                Some("the risk needs a `penalty` for a wrong answer")
            }
            Some(Objective::Errors) => why_no_errors(&*self.puzzle),
            _ => None,
        };
        if let Some(why) = why {
            return Err(Diagnostic::new(Code::BadPuzzle, why).hint("minimise the worst case or the mean"));
        }
        Ok(wanted.unwrap_or(Objective::usual(&*self.puzzle)))
    }

    pub(super) fn refuse_too_many_answers(&self, cases: &[Case]) -> Result<(), Diagnostic> {
        let what = "the strategy would have more than 5 million nodes";
        let is_too_many = crate::run::has_too_many_answers(&*self.puzzle, cases);
        if is_too_many { Err(Diagnostic::too_large(what, "make the puzzle smaller")) } else { Ok(()) }
    }

    pub(super) fn refuse_too_many_lies(&self, at: Situation) -> Result<(), Diagnostic> {
        self.puzzle
            .truthful()
            .map_or(Ok(()), |(truthful, lies)| oddball_search::refuse_if_too_large(truthful, lies, at))
    }
}
