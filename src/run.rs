//! The one place where the verifier and the search meet: a `rule` in a strategy proposes its questions.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Stop;
use oddball_rules::strategy::Strategy;
use oddball_search::{Searchable, by_rule};

use crate::verify::{Run, verify};

/// Verifies a strategy, with the rules in it worked out unless `stop` says to give up.
pub fn run(puzzle: &dyn Searchable, strategy: &Strategy, stop: &Stop) -> Result<Run, Diagnostic> {
    verify(puzzle, strategy, &|rule, at, work| by_rule(puzzle, rule, at, work, stop))
}
