//! A stored strategy always opens, even if its puzzle is in doubt or is no longer read as it was.
//!
//! A *doubt* is an error in the puzzle that leaves a puzzle to draw. It refutes the strategy, and nothing is
//! searched. A *stale* term names something that only the literal reading has, such as the outcome `?`. The
//! strategy is then checked without that term, and drawn with it.

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::text::some_of;

use super::Program;

const MENDING: &str = "`oddball solve --prune` mends the strategy";
const AS_WRITTEN: &str = "if the table is meant just as it is written, set `literal: all`";

/// What is kept beside a strategy that has stale terms.
pub struct Stale {
    /// One for each term.
    errors: Vec<Diagnostic>,
    /// The whole strategy, with the literal reading of the puzzle.
    written: Program,
}

impl Program {
    /// This program, which has the literal reading, refuted by the `errors` that keep it from having the right one.
    pub(super) fn doubted(mut self, errors: Error) -> Self {
        let doubt = |error: Diagnostic| match error.code() {
            Code::DoubtfulTable => error.into_doubt(),
            _ => error.hint(AS_WRITTEN).into_doubt(),
        };
        self.findings = errors.0.into_iter().map(doubt).collect();
        self
    }

    /// This program, refuted by the `errors` of terms that no reading has any more, and drawn without them.
    pub(super) fn outdated(mut self, errors: Error) -> Self {
        self.findings.extend(errors.0.into_iter().map(|error| error.hint(MENDING).into_doubt()));
        self
    }

    /// This program, from which the terms with `errors` were pruned, with the one that still has them.
    pub(super) fn with_stale(mut self, errors: Error, mut written: Self) -> Self {
        self.pruned.clear();
        if self.run(&self.strategy).is_ok_and(|run| !run.proves(self.file.limit)) {
            written = written.doubted(errors.clone());
        }
        Self { stale: Some(Box::new(Stale { errors: errors.0, written })), ..self }
    }

    /// The program that has all of the strategy, to be drawn or written out.
    pub(super) fn written(&self) -> &Self {
        self.stale.as_ref().map_or(self, |stale| &stale.written)
    }

    pub(super) fn doubts(&self) -> impl Iterator<Item = &Diagnostic> {
        self.findings.iter().filter(|finding| finding.0.is_doubt)
    }

    /// A claim about a puzzle that is in doubt would be worth nothing.
    pub(super) fn refuse_doubts(&self) -> Result<(), Error> {
        Error::unless(self.doubts().cloned().collect(), ())
    }

    /// What was left out of the strategy must not be lost unasked.
    pub(super) fn refuse_stale(&self) -> Result<(), Error> {
        let errors = self.stale.iter().flat_map(|stale| &stale.errors);
        Error::unless(errors.map(|error| self.with_reading(error.clone())).collect(), ())
    }

    /// The `failures` of the strategy, with the stale terms as their cause, and a warning for each other such term.
    pub(super) fn explain_stale(&self, mut failures: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let Some(stale) = &self.stale else { return failures };
        let mut unreached = Vec::new();
        for error in &stale.errors {
            match failures.iter_mut().find(|failure| failure.0.span == error.0.span) {
                Some(failure) => failure.0.message.clone_from(&error.0.message),
                None => {
                    unreached.push(error.clone().instead(MENDING).hint(AS_WRITTEN).coded(Code::Unreachable))
                }
            }
        }
        failures.into_iter().map(|failure| self.with_reading(failure)).chain(unreached).collect()
    }

    fn with_reading(&self, finding: Diagnostic) -> Diagnostic {
        let read = some_of(self.read.iter().map(|line| format!("\n{line}")), 6).replace(", \n", "\n");
        finding
            .note(format!("the strategy takes the table literally, but:{read}"))
            .instead(MENDING)
            .hint(AS_WRITTEN)
    }
}
