//! The result of a check: a verdict, figures and findings.

mod json;
mod prose;
mod risks;

use std::collections::BTreeMap;
use std::fmt;

pub use json::inert;
use oddball_base::diagnostic::{Diagnostic, Error, Verdict};
use oddball_search::Objective;
pub use prose::aligned;
pub use risks::Risks;

/// What running every case showed. It displays as `oddball check` prints it.
#[derive(Clone, Debug)]
pub struct Report {
    #[doc(hidden)]
    pub file: String,
    #[doc(hidden)]
    pub findings: Vec<Diagnostic>,
    /// Absent for an invalid file.
    #[doc(hidden)]
    pub checked: Option<Checked>,
}

#[derive(Clone, Debug)]
pub struct Checked {
    pub title: Option<String>,
    pub puzzle: String,
    pub caveat: Option<&'static str>,
    /// What was inferred about the puzzle.
    pub read: Vec<String>,
    /// What one step is called.
    pub step: &'static str,
    pub limit: Option<u32>,
    /// The bound on errors, as the file has it.
    pub errors: Option<String>,
    pub figures: Figures,
    /// The same with all the thresholds on one reading as one test, if that differs.
    pub as_tests: Option<Figures>,
    pub bound: CountingBound,
    /// Easier puzzles that the strategy does solve.
    pub works_if: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Figures {
    pub cases: u64,
    pub failed: u64,
    /// Steps to the number of cases solved in that many.
    pub histogram: BTreeMap<u32, u64>,
    /// Absent unless every case is solved.
    pub mean: Option<f64>,
    /// Absent unless the puzzle has costs.
    pub worst_cost: Option<f64>,
    pub mean_cost: Option<f64>,
    /// Absent unless answers may be wrong, and every path ends in one.
    pub risks: Option<Risks>,
}

/// No strategy tells `answers` apart in fewer than `steps`, as one step fewer tells only `with_fewer` apart.
#[derive(Clone, Debug)]
pub struct CountingBound {
    pub answers: u64,
    pub steps: u32,
    pub with_fewer: u64,
}

impl Figures {
    pub fn worst(&self) -> u32 {
        self.histogram.keys().next_back().copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.histogram.iter().map(|(&steps, count)| u64::from(steps) * count).sum()
    }
}

impl Report {
    /// Proved only if the strategy solves every case within the limit.
    pub fn verdict(&self) -> Verdict {
        // A proof must not rest on the lack of a message, so the figures have their say too.
        let by_figures = match &self.checked {
            None => Verdict::Invalid,
            Some(checked) if checked.figures.failed > 0 || checked.figures.cases == 0 => Verdict::Refuted,
            Some(_) => Verdict::Proved,
        };
        self.findings.iter().map(Diagnostic::verdict).fold(by_figures, Verdict::max)
    }

    /// How many hidden cases the puzzle has.
    pub fn cases(&self) -> u64 {
        self.figure(|figures| figures.cases)
    }

    /// How many cases are not solved, or are solved over the limit.
    pub fn failed(&self) -> u64 {
        self.figure(|figures| figures.failed)
    }

    /// The most steps that a solved case takes.
    pub fn worst(&self) -> u32 {
        self.figure(Figures::worst)
    }

    /// The steps of all solved cases together.
    pub fn total(&self) -> u64 {
        self.figure(Figures::total)
    }

    /// The mean steps, weighted by the priors; `None` unless every case is solved.
    pub fn mean(&self) -> Option<f64> {
        self.figure(|figures| figures.mean)
    }

    /// Each number of steps that some solved case takes, rising, with how many cases take it.
    pub fn histogram(&self) -> impl Iterator<Item = (u32, u64)> {
        self.figures()
            .into_iter()
            .flat_map(|figures| &figures.histogram)
            .map(|(&steps, &cases)| (steps, cases))
    }

    /// The most that a solved case pays; `None` unless questions have costs.
    pub fn worst_cost(&self) -> Option<f64> {
        self.figure(|figures| figures.worst_cost)
    }

    /// The expected cost; `None` unless questions have costs and every case is solved.
    pub fn mean_cost(&self) -> Option<f64> {
        self.figure(|figures| figures.mean_cost)
    }

    /// The chance of a wrong answer; `None` unless the file has odds, a penalty or `errors`, and every path ends.
    pub fn error_rate(&self) -> Option<f64> {
        Some(self.figures()?.risks.as_ref()?.error_rate)
    }

    /// The expected cost plus the expected penalty; `None` unless there is a penalty, and every path ends.
    pub fn risk(&self) -> Option<f64> {
        Some(self.figures()?.risks.as_ref()?.penalty?[1])
    }

    /// The figure that an objective is about.
    pub(crate) fn value(&self, objective: Objective) -> Option<f64> {
        let figures = self.figures()?;
        let mean = figures.mean_cost.or(figures.mean)?;
        match objective {
            Objective::Worst => Some(figures.worst_cost.unwrap_or(figures.worst().into())),
            Objective::Errors => self.error_rate(),
            Objective::Risk => self.risk(),
            _ => Some(mean),
        }
    }

    /// The error rate with its bound, in words.
    #[doc(hidden)]
    pub fn errors(&self) -> Option<String> {
        self.checked.as_ref()?.errors_in_words()
    }

    /// The most steps that a case was allowed.
    pub fn limit(&self) -> Option<u32> {
        self.checked.as_ref()?.limit
    }

    /// By counting outcomes, no strategy takes fewer steps than this in its worst case.
    pub fn counting_bound(&self) -> u32 {
        self.checked.as_ref().map_or(0, |checked| checked.bound.steps)
    }

    /// Each thing that was inferred in reading a table, in words.
    pub fn read(&self) -> &[String] {
        self.checked.as_ref().map_or(&[], |checked| &checked.read)
    }

    /// The errors, then the warnings.
    pub fn findings(&self) -> &[Diagnostic] {
        &self.findings
    }

    /// The error that fails the most cases, of the code that does; the first, if they are level.
    #[doc(hidden)]
    pub fn main_mistake(&self) -> Option<&Diagnostic> {
        let errors = || self.findings.iter().filter(|finding| finding.is_error());
        let mut by_code = BTreeMap::<_, u64>::new();
        errors().for_each(|error| *by_code.entry(error.code()).or_default() += error.count());
        errors().rev().max_by_key(|error| (by_code[&error.code()], error.count()))
    }

    #[doc(hidden)]
    pub fn invalid(file: impl Into<String>, error: Error) -> Self {
        Self { file: file.into(), findings: error.0, checked: None }
    }

    #[doc(hidden)]
    pub fn figures(&self) -> Option<&Figures> {
        self.checked.as_ref().map(|checked| &checked.figures)
    }

    fn figure<T: Default>(&self, read: impl FnOnce(&Figures) -> T) -> T {
        self.figures().map(read).unwrap_or_default()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}
