//! What `solve` answers.

use std::fmt;

use itertools::Itertools;
use oddball_base::diagnostic::{Error, Verdict, broken_law};
use oddball_base::text::{decimal, percent, printable};
use oddball_search::{Objective, confined};
use serde_json::json;

use crate::report::{Report, aligned, inert};

/// How far a search got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// No strategy that keeps the same part does better within the limit.
    Optimal,
    /// The strategy is proved, but the search was stopped before it could rule out a better one.
    BestFound,
    /// No strategy that keeps the same part meets the limit.
    Impossible,
    /// The search was stopped before it found any strategy within the limit.
    Unknown,
}

impl Status {
    pub(super) fn of(is_found: bool, is_settled: bool) -> Self {
        match (is_found, is_settled) {
            (true, true) => Self::Optimal,
            (true, false) => Self::BestFound,
            (false, true) => Self::Impossible,
            (false, false) => Self::Unknown,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::BestFound => "best-found",
            Self::Impossible => "impossible",
            Self::Unknown => "unknown",
        })
    }
}

/// The result of [`solve`](crate::Program::solve).
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) status: Status,
    pub(super) objective: Objective,
    pub(super) lower_bound: Option<f64>,
    /// The same in the amounts of the rules, if the search has ended with one.
    pub(super) exact_bound: Option<oddball_rules::Amount>,
    pub(super) reason: Option<String>,
    pub(super) scope: Option<String>,
    pub(super) text: Option<String>,
    #[doc(hidden)]
    pub report: Report,
    /// Why one step fewer does not suffice, where counting alone does not say.
    pub(super) why_not_fewer: Option<String>,
    /// The bound on errors that the search kept to, if one was given.
    pub(super) errors: Option<String>,
    /// Whether any written question was kept.
    pub(super) kept: bool,
    /// Whether this is a shard that has done its share.
    pub(super) is_share: bool,
    /// Whether the search ended by itself, so that more time would not help.
    pub(super) has_ended: bool,
}

impl Solution {
    /// With nothing else known.
    pub(super) fn new(status: Status, objective: Objective, scope: Option<&str>, report: Report) -> Self {
        Self {
            status,
            objective,
            scope: scope.map(str::to_owned),
            report,
            lower_bound: None,
            exact_bound: None,
            reason: None,
            text: None,
            why_not_fewer: None,
            errors: None,
            kept: false,
            is_share: false,
            has_ended: false,
        }
    }

    pub(super) fn borne_out(self) -> Result<Self, Error> {
        if self.is_borne_out() {
            Ok(self)
        } else {
            Err(broken_law("the search and the check disagree").into())
        }
    }

    /// How far the search got.
    pub fn status(&self) -> Status {
        self.status
    }

    /// What was minimised.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The complete strategy file, if one was found. It has been read back and proved.
    pub fn yaml(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// The check of that file; or, if there is none, of what was to be kept.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// A value of the objective that no strategy beats; `None` if no strategy exists.
    pub fn lower_bound(&self) -> Option<f64> {
        self.lower_bound
    }

    /// Why no strategy exists.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// The strategies that were searched, in words, if a check accepts others too. The status and the lower
    /// bound are then claims about those alone.
    pub fn scope(&self) -> Option<&str> {
        self.scope.as_deref()
    }

    /// The one-line object that `oddball solve --json` prints.
    pub fn to_json(&self) -> String {
        inert(&self.json().to_string()).into_owned()
    }

    #[doc(hidden)]
    pub fn json(&self) -> serde_json::Value {
        let mut object = self.report.json();
        object["status"] = json!(self.status.to_string());
        object["objective"] = json!(self.objective.name());
        let is_whole = self.lower_bound.is_some_and(|bound| bound.fract() == 0.0);
        let in_steps = self.objective == Objective::Worst && !self.has_costs() && is_whole;
        object["lower_bound"] = if in_steps {
            json!(self.lower_bound.map(|steps| steps as u64))
        } else {
            json!(self.lower_bound)
        };
        if let Some(reason) = &self.reason {
            object["reason"] = json!(reason);
        }
        if let Some(scope) = &self.scope {
            object["scope"] = json!(scope);
        }
        object
    }

    fn has_costs(&self) -> bool {
        self.report.worst_cost().is_some()
    }

    /// The objective in words.
    fn measure(&self) -> &'static str {
        self.objective.in_words(self.has_costs())
    }

    fn show(&self, value: f64) -> String {
        if self.objective == Objective::Errors { percent(value) } else { decimal(value) }
    }

    /// The objective's value for a report on the same puzzle.
    fn value_of(&self, report: &Report) -> Option<f64> {
        report.value(self.objective)
    }

    /// Whether a proved strategy has a lower objective than this one, or the same and a lower mean.
    pub(super) fn is_beaten_by(&self, other: &Report) -> bool {
        let standing = |report: &Report| (self.value_of(report), report.mean_cost().or(report.mean()));
        standing(other) < standing(&self.report)
    }

    /// Whether the check of the strategy agrees with what the search claims for it, as far as rounding allows.
    fn is_borne_out(&self) -> bool {
        let (Some(value), Some(bound)) = (self.value_of(&self.report), self.lower_bound) else {
            return false;
        };
        let slack = 1e-6 * value.max(1.0);
        bound <= value + slack && (self.status != Status::Optimal || value <= bound + slack)
    }

    /// Whether a proved strategy is at most `percent` above the optimum. A search that was stopped still
    /// settles it, if its bound is high enough or its best is low enough.
    #[doc(hidden)]
    pub fn is_within(&self, written: &Report, percent: f64) -> Option<bool> {
        let own = self.value_of(written)?;
        // The slack keeps rounding from failing a strategy that is just on the line.
        let is_near = |value: f64| own <= value * (1.0 + percent / 100.0) * (1.0 + 1e-9);
        let best = self.value_of(&self.report).filter(|_| self.text.is_some());
        match self.status {
            Status::Optimal => best.map(is_near),
            // Only a strategy beyond the search's scope can be proved then, and none within it does better.
            Status::Impossible => Some(true),
            _ if best.is_some_and(|best| !is_near(best)) => Some(false),
            _ => self.lower_bound.is_some_and(is_near).then_some(true),
        }
    }

    /// How a written strategy stands to the optimum, in words.
    #[doc(hidden)]
    pub fn compared_with(&self, written: &Report) -> String {
        let scope = confined(self.scope());
        let Some(best) = self.value_of(&self.report).filter(|_| self.text.is_some()) else {
            return format!("{}{scope}", self.status);
        };
        let found = if self.status == Status::Optimal { "least possible" } else { "best found" };
        let verdict = match self.value_of(written) {
            Some(own) if own > best && best > 0.0 => {
                format!("; this strategy's is {:.1}% higher", 100.0 * (own - best) / best)
            }
            Some(own) if own < best && written.verdict() == Verdict::Proved => {
                "; this strategy does better".to_owned()
            }
            Some(own) if own <= best && written.verdict() == Verdict::Proved => {
                "; this strategy does as well".to_owned()
            }
            _ => String::new(),
        };
        format!("the {found} {} is {}{scope}{verdict}", self.measure(), self.show(best))
    }

    /// The claim that nothing beats `value`, with all that confines it.
    pub(super) fn none_below(&self, value: &str) -> String {
        let kept = if self.kept { " that keeps what was written" } else { "" };
        // Whatever takes fewer steps than a strategy within the limit is within it too.
        let is_implied = self.text.is_some() && self.objective == Objective::Worst && !self.has_costs();
        let limit = self.report.limit().filter(|_| !is_implied);
        let within = limit.map(|limit| format!(" within the limit of {limit}")).unwrap_or_default();
        let errors =
            self.errors.as_ref().map(|errors| format!(" with errors up to {errors}")).unwrap_or_default();
        format!(
            "no strategy{errors}{kept} has a lower {} than {value}{within}{}",
            self.measure(),
            confined(self.scope())
        )
    }

    /// What the status means for this search.
    #[doc(hidden)]
    pub fn claim(&self) -> String {
        let (measure, scope) = (self.measure(), confined(self.scope()));
        let bound = self.lower_bound.map(|bound| self.show(bound)).unwrap_or_default();
        match self.status {
            _ if self.is_share => {
                "this shard is done; the same command without `--shard` gives the verdict".to_owned()
            }
            Status::Optimal => self.none_below(&bound),
            Status::BestFound => {
                format!("stopped early; the least {measure} is {bound} or more{scope}")
            }
            Status::Unknown => "stopped before any strategy that works was found".to_owned(),
            Status::Impossible => {
                self.reason.iter().flat_map(|reason| reason.lines()).map(printable).join("\n")
            }
        }
    }

    #[doc(hidden)]
    pub fn render(&self) -> String {
        let found = self.text.is_some();
        let claim = self.claim()
            + match self.status {
                _ if self.is_share => "",
                Status::BestFound | Status::Unknown if self.has_ended => {
                    "; the puzzle is too large for a full search"
                }
                Status::BestFound => ", and `--time` allows longer",
                Status::Unknown => "; `--time` allows longer",
                _ => "",
            };
        let style = if found { Verdict::Proved } else { Verdict::Refuted }.style();
        let mut rows = self.report.checked.as_ref().map(|checked| checked.rows()).unwrap_or_default();
        rows.retain(|(label, _)| found || matches!(*label, "puzzle" | "read"));
        if let Some(why) = &self.why_not_fewer {
            rows.retain(|(label, _)| *label != "bound");
            rows.extend(
                why.lines()
                    .zip(["bound"].into_iter().chain(std::iter::repeat("")))
                    .map(|(line, label)| (label, line.to_owned())),
            );
        }
        if let Some(scope) = self.scope().filter(|_| self.status == Status::Impossible) {
            rows.push(("scope", format!("only {scope} were tried; others may do it")));
        }
        if !found && self.kept {
            rows.push(("note", "the written part was kept; `--fresh` starts from nothing".to_owned()));
        }
        let mut shown = self.report.clone();
        shown.findings.retain(|finding| !finding.is_error());
        let blocks = shown.render_findings(true).into_iter().chain([format!(
            "{style}{}{style:#}: {claim}{}\n",
            self.status,
            aligned(&rows)
        )]);
        itertools::join(blocks, "\n\n")
    }
}

#[test]
fn a_stopped_search_settles_a_percentage_only_by_what_it_knows() {
    use crate::report::{Checked, CountingBound, Figures};
    let report = |worst| {
        let figures =
            Figures { cases: 1, histogram: [(worst, 1)].into(), mean: Some(1.0), ..Figures::default() };
        let bound = CountingBound { answers: 1, steps: 0, with_fewer: 0 };
        let (puzzle, read, works_if) = Default::default();
        let checked = Checked {
            title: None,
            caveat: None,
            puzzle,
            read,
            step: "step",
            limit: None,
            errors: None,
            figures,
            as_tests: None,
            bound,
            works_if,
        };
        Report { file: String::new(), findings: Vec::new(), checked: Some(checked) }
    };
    let stopped = Solution {
        lower_bound: Some(4.0),
        text: Some(String::new()),
        ..Solution::new(Status::BestFound, Objective::Worst, None, report(5))
    };
    let within = |percent| stopped.is_within(&report(6), percent);
    assert_eq!([19.0, 20.0, 49.0, 50.0].map(within), [Some(false), None, None, Some(true)]);
}
