//! A compiler, verifier and solver for decision trees.
//!
//! A YAML file holds a puzzle and a strategy for it. [`Program`] compiles the strategy to a DAG and runs
//! every hidden case through it.
//!
//! ```
//! use oddball::{Program, Verdict};
//!
//! let program = Program::parse("
//! puzzle: {kind: weighing, balls: 3, odd: light}
//! limit: 1
//! strategy: {weigh: 1 vs 2, left: 2 light, right: 1 light, balance: 3 light}
//! ")?;
//! let report = program.check();
//! assert_eq!((report.verdict(), report.cases(), report.worst()), (Verdict::Proved, 3, 1));
//! # Ok::<(), oddball::Error>(())
//! ```
//!
//! A puzzle of your own takes one small trait, [`Puzzle`].
//!
//! Without the default feature `cli`, the library needs none of the command line's dependencies.

#![warn(missing_docs)]

// A module imports only from its own group and those above; `tests/suite/layers.rs` holds it to that.
mod compile;
mod defined;
mod import;
mod report;
mod verify;

mod run;

mod codegen;
mod dag;
mod explain;
mod render;
mod write;

mod fuzz;
mod play;

mod program;

#[cfg(test)]
mod tests;

#[doc(hidden)]
pub mod front;

pub use dag::{Dag, Edge, Node, NodeKind};
pub use defined::Puzzle;
pub use explain::Trace;
pub use fuzz::Alternative;
pub use oddball_base::diagnostic::{Code, Diagnostic, Error, Verdict};
pub use oddball_rules::Settings;
pub use oddball_search::Objective;
/// The graph library in which a [`Dag`] is given.
pub use petgraph;
pub use play::Walk;
pub use program::{
    Advice, Certified, Choice, Count, CountOptions, Front, Loader, NextOptions, Program, Progress, Solution,
    SolveOptions, Status,
};
/// The property-testing library whose generator [`Program::alternatives`] returns.
pub use proptest;
pub use render::{Direction, Format, RenderOptions};
pub use report::Report;
