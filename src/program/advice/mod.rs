//! What `next` answers. Scripts rely on the JSON fields: add, but never rename or remove.

mod prose;

use oddball_base::diagnostic::Diagnostic;
use oddball_search::Objective;
use serde_json::{Value, json};

use super::Status;
use crate::report::inert;

/// The result of [`next`](crate::Program::next). It displays as `oddball next` prints it.
#[derive(Clone, Debug)]
pub struct Advice {
    pub(super) file: String,
    /// What reading the puzzle found.
    pub(super) findings: Vec<Diagnostic>,
    /// What one step is called.
    pub(super) step: &'static str,
    pub(super) has_costs: bool,
    pub(super) scope: Option<&'static str>,
    pub(super) limit: Option<u32>,
    pub(super) objective: Objective,
    /// The steps taken, up to the first that no case fits.
    pub(super) taken: usize,
    pub(super) cases: u64,
    /// The first few by name, and all of them briefly.
    pub(super) left: Vec<String>,
    pub(super) summary: String,
    pub(super) answer: Option<String>,
    pub(super) status: Status,
    pub(super) reason: Option<String>,
    pub(super) within_limit: Option<bool>,
    pub(super) ranking: Vec<Choice>,
    pub(super) review: Option<Vec<Reviewed>>,
    /// The likeliest answers with their chances, and whether those say more than the number of cases does.
    pub(super) likely: Vec<(String, f64)>,
    pub(super) shows_likely: bool,
    /// Whether the bound on errors can no longer be kept.
    pub(super) is_past_errors: bool,
    /// If no case fits: each step and other outcome for it that would leave some, with how many.
    pub(super) corrections: Vec<(usize, String, usize)>,
}

/// A question, with the figures of the best strategy after it. They count it, and not the steps already taken.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Choice {
    /// As a file spells it.
    pub question: String,
    /// The file's own words for it, if it has any.
    pub(super) prompt: Option<String>,
    /// The set-ups that it needs, and that no step has.
    pub(super) setups: Vec<String>,
    /// The most steps that a case takes.
    pub worst: u32,
    /// The steps of all the cases together.
    pub total: u64,
    /// The mean steps, weighted by the priors; `None` if all of those are 0.
    pub mean: Option<f64>,
    /// The most that a case pays; `None` unless questions have costs.
    pub worst_cost: Option<f64>,
    /// The expected cost, likewise.
    pub mean_cost: Option<f64>,
    /// The chance of a wrong answer, where one is allowed.
    pub error_rate: Option<f64>,
    /// The expected cost and penalty together, where that is minimised.
    pub risk: Option<f64>,
    /// Whether that strategy keeps the limit.
    pub within_limit: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Reviewed {
    pub question: String,
    pub outcome: String,
    pub cases: u64,
    /// Unless `is_exact`, the loss is at least this, and `better` need not be the best.
    pub loss: Option<f64>,
    pub better: Option<String>,
    pub loses_limit: bool,
    pub is_exact: bool,
}

impl Advice {
    /// How far the search got: `Optimal` if the ranking is exact. It is `Impossible` if no case fits the steps,
    /// or if no strategy solves those that do, whatever the limit.
    pub fn status(&self) -> Status {
        self.status
    }

    /// How many cases are still possible.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// The answer, if those cases share one.
    pub fn answer(&self) -> Option<&str> {
        self.answer.as_deref()
    }

    /// The best questions, the best first. There is none once the puzzle is over.
    pub fn ranking(&self) -> &[Choice] {
        &self.ranking
    }

    /// The one-line object that `oddball next --json` prints, which also has the review.
    pub fn to_json(&self) -> String {
        inert(&self.json().to_string()).into_owned()
    }

    #[doc(hidden)]
    pub fn json(&self) -> Value {
        let review = self.review.iter().flatten();
        let mut object = json!({
            "file": self.file,
            "status": self.status.to_string(),
            "complete": matches!(self.status, Status::Optimal | Status::Impossible)
                && review.clone().all(|step| step.is_exact),
            "objective": self.objective.name(),
            "limit": self.limit,
            "within_limit": self.within_limit,
            "cases": self.cases,
            "left": self.left,
            "ranking": self.ranking.iter().map(Choice::json).collect::<Value>(),
        });
        let optional = [
            ("answer", self.answer.as_deref().map(Value::from)),
            ("review", self.review.as_ref().map(|_| review.map(|step| self.step_json(step)).collect())),
            ("likely", Some(self.likely.iter().map(|(answer, chance)| json!({"answer": answer, "chance": chance})).collect())),
            ("corrections", (self.cases == 0).then(|| {
                self.corrections.iter().map(|(step, outcome, cases)| json!({"step": step, "outcome": outcome, "cases": cases})).collect()
            })),
            ("scope", self.scope.map(Value::from)),
            ("reason", self.reason.as_deref().map(Value::from)),
            ("step", (self.cases == 0).then(|| self.taken.into())),
            ("findings", Some(self.findings.iter().map(Diagnostic::json).collect())),
        ];
        optional
            .into_iter()
            .filter_map(|(key, value)| Some((key, value?)))
            .for_each(|(key, value)| object[key] = value);
        object
    }

    fn step_json(&self, step: &Reviewed) -> Value {
        let in_steps = self.objective == Objective::Worst && !self.has_costs;
        let loss = step
            .loss
            .map(|loss| if in_steps && loss.fract() == 0.0 { json!(loss as u64) } else { json!(loss) });
        let mut object = json!({"question": step.question, "outcome": step.outcome, "cases": step.cases});
        object["loss"] = json!(loss.as_ref().filter(|_| step.is_exact));
        if !step.is_exact {
            object["least_loss"] = loss.unwrap_or(json!(0));
        }
        object["better"] = json!(step.better);
        object["loses_limit"] = json!(step.loses_limit);
        object
    }
}

impl Choice {
    fn json(&self) -> Value {
        let mut object =
            json!({"question": self.question, "worst": self.worst, "total": self.total, "mean": self.mean});
        if self.worst_cost.is_some() {
            object["worst_cost"] = json!(self.worst_cost);
            object["mean_cost"] = json!(self.mean_cost);
        }
        for (key, figure) in [("error_rate", self.error_rate), ("risk", self.risk)] {
            figure.into_iter().for_each(|figure| object[key] = json!(figure));
        }
        object["within_limit"] = json!(self.within_limit);
        if let Some(prompt) = &self.prompt {
            object["prompt"] = json!(prompt);
        }
        if !self.setups.is_empty() {
            object["setups"] = json!(self.setups);
        }
        object
    }
}
