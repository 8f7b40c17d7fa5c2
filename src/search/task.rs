//! What the search is asked to do, and what it answers.

use super::{Gap, Meter, Searcher};
use crate::puzzle::{Amount, Case, Model};
use crate::strategy::Strategy;

/// What `solve` minimises: steps, or cost where questions have costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The most that any case takes.
    Worst,
    /// The mean, weighted by the priors.
    Mean,
}

/// Both are in the objective's unit, and include the part that was kept: a worst cost, or a total value.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub best: Option<Amount>,
    pub lower_bound: Amount,
}

pub enum Filling {
    Found {
        strategy: Strategy,
        optimal: bool,
    },
    /// No question separates these cases.
    Inseparable(Vec<Case>),
    /// No tree for this gap fits the limit.
    OverLimit(usize),
    Unknown,
}

pub struct Task<'a> {
    pub puzzle: &'a dyn Model,
    pub searcher: &'a dyn Searcher,
    pub gaps: &'a [Gap],
    pub limit: Option<u32>,
    pub objective: Objective,
    /// The objective's figure for what is kept, the paths to the gaps included.
    pub kept: Amount,
    pub meter: &'a Meter<'a>,
    pub report: &'a dyn Fn(Bounds),
}
