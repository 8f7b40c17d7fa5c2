//! The expressions of a `custom` puzzle: a subset of Python's, with Python's meaning.
//!
//! Text goes through `lex` and `parse` to a tree, in which `compile` replaces each name by a slot. The
//! `machine` walks that tree, millions of times for one puzzle, so it never calls the allocator: a value is two
//! words that are copied, and lists lie in one `heap`, which is cut back after each evaluation. As there is no
//! recursion, only loops and lists can make work, and each pays for it before it is done. `columns` walks
//! the same tree once for all the cases.

mod advice;
mod arithmetic;
mod columns;
mod combinatorics;
mod compile;
mod datum;
mod distinct;
mod functions;
mod heap;
mod lex;
mod lookup;
mod loops;
mod machine;
mod membership;
mod order;
mod parse;
mod scalars;
mod sequences;
mod slips;
mod syntax;
#[cfg(test)]
mod tests;

pub use columns::Columns;
pub use compile::Compiler;
pub use datum::Datum;
pub use distinct::{Distinct, MOST_VALUES};
pub use heap::{Evaluated, Value};
pub use lex::is_word;
pub use machine::Machine;
pub use scalars::Role;
pub use slips::{Origin, Survey};
pub use syntax::{Expr, Variables};
