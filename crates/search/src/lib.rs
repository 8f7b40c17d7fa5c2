//! Finding questions: by a rule, or optimally. `docs/method.md` explains the method to users.
//!
//! The naive algorithm is: the best value of a state is the least, over all questions, of what the question
//! costs plus the best values of its parts. The rest only avoids work that cannot change that value.
//!
//! - [`Space`] is a kind's view of states and questions, with lower bounds, and symmetries folded away.
//! - `branch` is the one branch and bound, over any space.
//! - [`rows`] is a search of its own for tables where such bounds say little.
//! - `fill` drives either: a greedy tree first, then improvement from the leaves up, so that it can stop at any time.
//! - `openings` follows the first questions of either, so that a long search can be resumed and shared.
//! - `ranking` asks either about each question of a situation, for the best few.
//! - [`risk`] is the search for trees that may be wrong. A bound on errors couples siblings, so it is one of its own.
//! - [`count`] counts the strategies, by the groups of cases that they form.
//! - [`proof`] goes over the ground again once a value is known, and keeps its reasons for a certificate.
//!
//! No strategy found here is shown to anyone before `verify` has run it.

pub mod bounds;
mod branch;
mod caps;
mod choices;
pub mod count;
mod designer;
mod fill;
mod fixed;
mod gates;
mod grower;
mod guessing;
mod lies;
mod matrix;
mod memo;
mod openings;
mod plain;
pub mod proof;
mod ranking;
pub mod risk;
pub mod rows;
mod rule;
mod searcher;
mod set;
mod space;
mod symmetry;
mod tabulated;
mod task;
mod tree;
mod vary;
mod volume;

pub use branch::Goal;
pub use choices::{Choices, listed_choices};
pub use designer::{Designer, Questions, telling};
pub use fill::{fill, first_fit};
pub use fixed::{Planned, plan};
pub use grower::{Gap, Grower};
pub use guessing::{BLOCK, Guessable, Lane, Lanes, guesser, offer_guesses};
pub use lies::{Lies, Source, refuse_if_too_large, suspects};
pub use matrix::Matrix;
use oddball_base::diagnostic::{Code, Diagnostic};
pub use oddball_base::meter::{Meter, Stopped};
use oddball_base::source::Stop;
use oddball_rules::strategy::Rule;
use oddball_rules::{Case, Model, Notation, Question, Situation};
pub use openings::{Journal, Opening, OpeningLog, Shard};
use plain::Plain;
pub use ranking::{Line, Ranker, Ranking};
pub use rule::Scorer;
pub use searcher::{Request, Searched, Searcher, searcher};
pub use space::{Candidate, Candidates, Limits, NEVER, Probe, Space, Split, Total};
pub use tabulated::{Atom, Drafting, Pools, Tabulable, Tabulator, exchanges};
pub use task::{Bounds, FillResult, Objective, Task};
pub use vary::{AnyPuzzle, Equipment, Relabelling, Swap, Vary, other_than};
pub use volume::{Suspect, VolumeBound, Volumes};

/// What a kind brings to the rules and the search.
pub trait Searchable: Notation + Choices {
    /// Offers the legal questions in the puzzle's order. One that splits like an earlier one may be left out.
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic>;

    /// Works out whatever the kind must know before it can declare all the laws that hold.
    fn prepare(&self, _meter: &Meter) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Whether a fixed plan may be sought. Its search counts, and takes the order of the questions not to matter.
    fn has_plans(&self) -> bool {
        self.laws().countable && self.laws().must_tell
    }

    /// What stands in for the list of questions, in a kind whose questions are too many.
    fn designer(&self) -> Option<&dyn Designer> {
        None
    }

    /// What stands in for it when strategies are counted.
    fn interchangeable(&self) -> Option<&dyn count::Interchangeable> {
        None
    }

    /// The puzzle as rows and columns, if it is a table in which any test may be made at any time.
    fn tabular(&self) -> Option<&dyn rows::Tabular> {
        None
    }

    /// Permutations of the cases that are symmetries, and their own inverses. They need not be all.
    fn exchanges(&self, _meter: &Meter) -> Vec<Vec<Case>> {
        Vec::new()
    }

    /// If outcomes may be false: the puzzle in which none is, and how many may be.
    fn truthful(&self) -> Option<(&dyn Searchable, u32)> {
        None
    }

    /// The questions that the rules and the search try, in words, if `check` accepts others that could do
    /// better. Every claim that rests on a search then says so.
    fn scope(&self) -> Option<&'static str> {
        None
    }

    /// The question of one of the kind's [own rules](oddball_rules::Vocabulary::rules).
    fn own_rule(&self, _name: &str, _at: Situation) -> Option<Question> {
        None
    }

    /// A search of the kind's [`Space`] that remembers at most `memory` bytes. It fails if the outcomes of
    /// some question cannot be worked out, or `meter` runs out while they are.
    fn searcher(&self, memory: usize, meter: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic>;
}

/// The search that needs only the rules. It is the one for a puzzle that has no faster.
pub fn plain<'p>(
    puzzle: &'p dyn Model,
    memory: usize,
    meter: &Meter,
) -> Result<Box<dyn Searcher + 'p>, Diagnostic> {
    Ok(searcher(puzzle, Plain::new(puzzle, None, meter)?, memory))
}

/// The same for one who cannot do some tests.
pub fn plain_without<'p>(
    puzzle: &'p dyn Model,
    skipped: &[Question],
    memory: usize,
    meter: &Meter,
) -> Result<Box<dyn Searcher + 'p>, Diagnostic> {
    Ok(searcher(puzzle, Plain::without(puzzle, None, skipped, meter)?, memory))
}

/// The question that a rule asks, if there is a useful one. The outcomes that it works out are added to `work`.
pub fn by_rule(
    puzzle: &dyn Searchable,
    rule: Rule,
    at: Situation,
    work: &mut u64,
    stop: &Stop,
) -> Result<Option<Question>, Diagnostic> {
    match rule {
        _ if stop() => Err(Diagnostic::stopped()),
        // A kind's own rules know nothing of lies.
        Rule::Own(name) if puzzle.truthful().is_none() => Ok(puzzle.own_rule(name, at)),
        rule => {
            let mut scorer = Scorer::new(puzzle, rule, at, work, stop);
            puzzle.offer_questions(&mut scorer).map(|()| scorer.best())
        }
    }
}

/// What [`Searchable::searcher`] says where weights are rounded. Only [`risk`] searches such a puzzle.
pub fn not_with_odds() -> Diagnostic {
    let error = Diagnostic::new(
        Code::BadPuzzle,
        "this is not built for tests that err, or answers that may be wrong",
    );
    error.hint("take the odds, `penalty` and `errors` out of the file, or check and solve it as it is")
}

/// The words that confine a claim about strategies to a [`scope`](Searchable::scope).
pub fn confined(scope: Option<&str>) -> String {
    scope.map(|scope| format!(", using only {scope}")).unwrap_or_default()
}

/// What a search may remember, unless it is told otherwise.
pub const USUAL_MEMORY: usize = 256 << 20;
/// Enough for the short searches behind a hint.
pub const SMALL_MEMORY: usize = 32 << 20;
