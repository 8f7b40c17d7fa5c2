//! What the search is asked to do, and what it answers.

use oddball_base::diagnostic::Diagnostic;
use oddball_rules::strategy::Strategy;
use oddball_rules::{Amount, Case, Forks, Model};

use crate::{Gap, Journal, Meter, NEVER, Searcher, Shard};

/// What `solve` minimises: steps, or cost where questions have costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The most that any case takes.
    Worst,
    /// The mean, weighted by the priors.
    Mean,
    /// The chance of a wrong answer.
    Errors,
    /// The mean, plus the expected penalty of a wrong answer.
    Risk,
}

impl Objective {
    /// The worst case, or the mean where there are priors, or the risk where there are penalties.
    #[doc(hidden)]
    pub fn usual(puzzle: &dyn Model) -> Self {
        match () {
            () if puzzle.has_penalties() => Self::Risk,
            () if puzzle.has_priors() && puzzle.forks() != Forks::ByChoice => Self::Mean,
            () => Self::Worst,
        }
    }

    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Self> {
        [Self::Worst, Self::Mean, Self::Errors, Self::Risk].into_iter().find(|own| own.name() == name)
    }

    /// As JSON and `--minimize` spell it.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Worst => "worst",
            Self::Mean => "mean",
            Self::Errors => "errors",
            Self::Risk => "risk",
        }
    }

    #[doc(hidden)]
    pub fn in_words(self, has_costs: bool) -> &'static str {
        match (self, has_costs) {
            (Self::Worst, false) => "worst case",
            (Self::Worst, true) => "worst cost",
            (Self::Mean, false) => "mean",
            (Self::Mean, true) => "expected cost",
            (Self::Errors, _) => "error rate",
            (Self::Risk, _) => "risk",
        }
    }
}

/// Values are in the objective's unit, and include the part that was kept: a worst cost, or a total value.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub best: Option<Amount>,
    pub lower_bound: Amount,
    /// Of the gap that is being searched: how many first questions are done, and of how many if that is known.
    pub openings: (usize, Option<usize>),
    /// Whether the search ended with some of its own first questions unsettled.
    pub cut_short: bool,
}

pub enum FillResult {
    Found {
        strategy: Strategy,
        optimal: bool,
    },
    /// No question separates these cases.
    Inseparable(Vec<Case>),
    /// No tree for this gap fits the limit.
    OverLimit(usize),
    /// No strategy comes under the value to beat.
    Unbeaten,
    /// Some outcome could not be worked out.
    Failed(Diagnostic),
    Unknown,
}

/// Is offered the strategy as it stands, and hears whether a long search may follow.
pub type Draft<'a> = dyn Fn(bool, &dyn Fn() -> Strategy) + Sync + 'a;

pub struct Task<'a> {
    pub puzzle: &'a dyn Model,
    pub searcher: &'a dyn Searcher,
    pub gaps: &'a [Gap],
    pub limit: Option<u32>,
    pub objective: Objective,
    /// The objective's figure for what is kept, the paths to the gaps included.
    pub kept: Amount,
    /// Only strategies with a lower figure are wanted.
    pub beat: Amount,
    pub journal: Option<&'a dyn Journal>,
    pub shard: Option<Shard>,
    pub meter: &'a Meter<'a>,
    pub report: &'a (dyn Fn(Bounds) + Sync),
    pub draft: &'a Draft<'a>,
}

impl<'a> Task<'a> {
    /// For the least worst case, without a limit and with nothing kept.
    pub fn new(puzzle: &'a dyn Model, searcher: &'a dyn Searcher, gaps: &'a [Gap], meter: &'a Meter) -> Self {
        Self {
            puzzle,
            searcher,
            gaps,
            limit: None,
            objective: Objective::Worst,
            kept: 0,
            beat: NEVER,
            journal: None,
            shard: None,
            meter,
            report: &|_| {},
            draft: &|_, _| {},
        }
    }
}
