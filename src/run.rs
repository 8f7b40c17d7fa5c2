//! The one place where the verifier and the search meet: a `rule` in a strategy proposes its questions.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::limits;
use oddball_base::source::Stop;
use oddball_rules::strategy::Strategy;
use oddball_rules::{Case, Model};
use oddball_search::{Searchable, by_rule};

use crate::verify::{Run, too_many_nodes, verify};

/// Verifies a strategy, with the rules in it worked out unless `stop` says to give up.
pub fn run(puzzle: &dyn Searchable, strategy: &Strategy, stop: &Stop) -> Result<Run, Diagnostic> {
    verify(puzzle, strategy, &|rule, at, work| {
        if has_too_many_answers(puzzle, at.cases) {
            return Err(too_many_nodes());
        }
        by_rule(puzzle, rule, at, work, stop)
    })
}

/// Each answer will need a node, so with more than there may be nodes there is no point in starting.
pub fn has_too_many_answers(puzzle: &dyn Model, cases: &[Case]) -> bool {
    cases.len() > limits::NODES && puzzle.answers(cases) > limits::NODES
}
