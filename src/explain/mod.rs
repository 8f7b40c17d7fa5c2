//! Puts a [`Run`](crate::verify::Run) into figures and words.
//!
//! The run already holds every path and every failure, so nothing here can change a verdict. Failures at one
//! place in the text make one finding: it counts their cases, names a few, and replays the first. Advice is
//! then worked out for just those cases, within a set amount of work.

pub mod argument;
mod failures;
mod figures;
pub mod impossible;
mod replay;
mod rescue;
mod trace;
mod warnings;

pub use failures::{failure, failures, failures_by_visit};
#[cfg(test)]
pub use figures::steps_and_costs;
pub use figures::{as_tests, certainty, counting_bound, figures, tests_on};
use oddball_rules::Notation;
use oddball_rules::strategy::Strategy;
pub use rescue::{lost_limits, rescue};
pub use trace::{Trace, trace};
pub use warnings::warnings;

use crate::verify::Run;

/// A run, with what it was a run of.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub puzzle: &'a dyn Notation,
    pub strategy: &'a Strategy,
    pub run: &'a Run,
    pub limit: Option<u32>,
}
