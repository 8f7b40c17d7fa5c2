//! `check`: verifies a strategy, and explains what it finds.

use std::sync::Arc;

use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::source::Source;
use oddball_rules::strategy::Strategy;

use super::Program;
use crate::explain::{self, Evidence};
use crate::report::{Checked, Report};
use crate::verify::Run;

impl Program {
    /// Runs every case through the strategy.
    pub fn check(&self) -> Report {
        let report = self.report(&self.strategy, &self.warnings, &self.file.source, true);
        report.unwrap_or_else(|error| Report::invalid(self.name(), error))
    }

    /// Checks a strategy for this puzzle that was compiled from `source` with these warnings. With
    /// `rescue`, a short search looks for the fix of a gap.
    pub(super) fn report(
        &self,
        strategy: &Strategy,
        warnings: &[Diagnostic],
        source: &Arc<Source>,
        rescue: bool,
    ) -> Result<Report, Error> {
        let run = self.weighed_run(strategy).map_err(|error| error.within(source))?;
        let evidence = Evidence { strategy, ..self.evidence(&run) };
        let mut failures = explain::failures(&evidence);
        if rescue {
            explain::rescue(&*self.puzzle, &evidence, &mut failures);
        }
        let mut findings: Vec<_> = failures.into_iter().map(|(finding, _)| finding).collect();
        if std::ptr::eq(strategy, &self.strategy) {
            findings = self.explain_stale(findings);
        }
        let findings = findings.into_iter().chain(self.findings.iter().chain(warnings).cloned());
        let findings = findings.chain(explain::warnings(&evidence)).map(|finding| finding.within(source));
        let (errors, warnings): (Vec<_>, Vec<_>) = findings.partition(Diagnostic::is_error);
        let checked = Checked { works_if: self.works_if(strategy, &run), ..self.checked(&run) };
        Ok(Report {
            file: source.name.clone(),
            findings: [errors, warnings].concat(),
            checked: Some(checked),
        })
    }

    pub(super) fn checked(&self, run: &Run) -> Checked {
        let figures = explain::figures(&*self.puzzle, run, self.file.limit);
        Checked {
            as_tests: explain::as_tests(&*self.puzzle, run, &figures),
            title: self.file.title.clone(),
            puzzle: self.puzzle.describe(),
            caveat: self.puzzle.caveat(),
            read: self.read.clone(),
            step: self.puzzle.step(),
            limit: self.file.limit,
            errors: self.file.errors.as_ref().map(|errors| errors.text(&*self.puzzle)),
            figures,
            bound: explain::counting_bound(&*self.puzzle, run),
            works_if: Vec::new(),
        }
    }

    /// The easier puzzles that the strategy solves, where finding out is quick.
    fn works_if(&self, strategy: &Strategy, run: &Run) -> Vec<String> {
        const QUICK: u64 = 5_000_000;
        let is_quick = run.work + u64::from(self.puzzle.cases()) < QUICK;
        let mut easier = if is_quick && run.risks.is_none() && !run.proves(self.file.limit) {
            self.puzzle.easier()
        } else {
            Vec::new()
        };
        easier.retain(|(_, puzzle)| {
            crate::run::run(&**puzzle, strategy, &|| false).is_ok_and(|run| run.proves(self.file.limit))
        });
        easier.into_iter().map(|(condition, _)| condition.to_owned()).collect()
    }
}
