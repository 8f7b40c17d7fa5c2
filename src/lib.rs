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

// Some of the library serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// A module imports only from its own group and those above; `tests/suite/layers.rs` holds it to that.
mod limits;
mod number;
mod source;
mod text;

mod diagnostic;
mod document;

mod puzzle;
mod report;
mod strategy;
mod yaml;

mod compile;
mod import;
mod verify;

mod search;

mod codegen;
mod dag;
mod explain;
mod render;
mod write;

mod fuzz;
mod play;

mod kinds;

mod program;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod playground;

pub use dag::{Dag, Edge, Node, NodeKind};
pub use diagnostic::{Code, Diagnostic, Error, Verdict};
pub use explain::Trace;
pub use fuzz::Alternative;
pub use kinds::Puzzle;
/// The graph library in which a [`Dag`] is given.
pub use petgraph;
pub use play::Walk;
pub use program::{Advice, Choice, Loader, NextOptions, Program, Progress, Solution, SolveOptions, Status};
/// The property-testing library whose generator [`Program::alternatives`] returns.
pub use proptest;
pub use puzzle::Settings;
pub use render::{Direction, Format, RenderOptions};
pub use report::Report;
pub use search::Objective;
