//! `solve --front`: what each error rate costs at least.

use std::fmt;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::text::{capitalised, decimal, percent, plural};
use oddball_rules::strategy::{Action, Strategy};
use oddball_rules::{Situation, weight_of};
use oddball_search::{Meter, Objective, USUAL_MEMORY, confined, risk};
use serde_json::json;

use crate::program::errors::why_no_errors;
use crate::program::{Program, Status};
use crate::render::{Caption, Curve, Drawing};
use crate::report::{aligned, inert};

const LISTED: usize = 14;

/// The result of [`front`](Program::front). It displays as `oddball solve --front` prints it.
#[derive(Clone, Debug)]
pub struct Front {
    file: String,
    title: String,
    puzzle: String,
    /// What the costs are, and what confines the claim.
    measure: &'static str,
    confines: String,
    step: &'static str,
    points: Vec<[f64; 2]>,
    is_complete: bool,
    /// Whether some case has no weight, so that a rate of 0 falls short of being never wrong.
    has_weightless: bool,
}

impl Program {
    /// The strategies within the limit that no other beats both in expected cost and in error rate. It keeps nothing of
    /// the written one, and returns the best that it has once `stop` is true.
    pub fn front(&self, stop: impl Fn() -> bool + Sync) -> Result<Front, Error> {
        self.refuse_doubts()?;
        let (puzzle, cases, nothing) =
            (&*self.puzzle, &Vec::from_iter(0..self.puzzle.cases()), &Strategy::of(Action::Todo));
        if let Some(why) = why_no_errors(puzzle) {
            return Err(Diagnostic::new(Code::BadPuzzle, why).hint("drop `--front`").into());
        }
        let problem = self.problem(Situation { cases, path: &[] }, nothing, Objective::Mean, USUAL_MEMORY)?;
        let (points, is_complete) =
            risk::front(&problem, &Meter::new(&stop, 1)).map_err(|error| self.placed(error))?;
        let within = self.within(self.file.limit);
        let (measure, confines) =
            (Objective::Mean.in_words(puzzle.cost_unit().is_some()), within + &confined(puzzle.scope()));
        Ok(Front {
            file: self.name().to_owned(),
            title: self.title(self.file.title.clone()),
            puzzle: puzzle.describe(),
            measure,
            confines,
            step: puzzle.step(),
            points,
            is_complete,
            has_weightless: cases.iter().any(|&case| weight_of(puzzle, &[case], &[]) == 0),
        })
    }
}

impl Front {
    /// The expected cost and the error rate of each, the cheapest first.
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// Whether the search ran to its end. If not, better strategies may exist.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    #[doc(hidden)]
    pub fn status(&self) -> Status {
        Status::of(!self.points.is_empty(), self.is_complete)
    }

    /// The one-line object that `oddball solve --front --json` prints.
    pub fn to_json(&self) -> String {
        let points = self
            .points
            .iter()
            .map(|[cost, errors]| json!({"mean_cost": cost, "error_rate": errors}))
            .collect_vec();
        inert(&json!({"file": self.file, "status": self.status().to_string(), "front": points}).to_string())
            .into_owned()
    }

    #[doc(hidden)]
    pub fn claim(&self) -> String {
        match self.is_complete {
            true => format!("the least {} for each error rate{}", self.measure, self.confines),
            false => "stopped early, so there may be better strategies than these".to_owned(),
        }
    }

    /// `None` if there is no strategy.
    #[doc(hidden)]
    pub fn drawing(&self) -> Option<Drawing> {
        let caption = Caption {
            title: self.title.clone(),
            lines: vec![self.puzzle.clone(), capitalised(&self.claim()) + "."],
        };
        let axis = match self.measure == Objective::Mean.in_words(false) {
            true => format!("mean number of {}", plural(self.step)),
            false => self.measure.to_owned(),
        };
        Some(Curve::new(&self.points, &axis)?.drawing(&caption))
    }

    /// A few points, spread over the costs: the error rate, the cost, and the `errors` for which it is the best.
    #[doc(hidden)]
    pub fn listed(&self) -> (&'static str, Vec<[String; 3]>) {
        let (points, last) = (&self.points, self.points.len().saturating_sub(1));
        let spread = (0..LISTED).map(|step| {
            let cost = points[0][0] + (points[last][0] - points[0][0]) * step as f64 / LISTED as f64;
            points.partition_point(|point| point[0] <= cost).saturating_sub(1)
        });
        let listed = if last < LISTED {
            (0..points.len()).collect_vec()
        } else {
            spread.chain([last]).dedup().collect()
        };
        let row = |at: usize| {
            let ([cost, errors], next) =
                (points[at], at.checked_sub(1).map_or(2.0, |cheaper| points[cheaper][1]));
            let allowed = if errors == 0.0 && self.has_weightless { next * 1e-6 } else { errors };
            [percent(errors), decimal(cost), bound_between(allowed, next)]
        };
        (self.measure, listed.into_iter().map(row).collect())
    }
}

/// The shortest percentage that allows `errors` and not `more`, with room for what the search has rounded.
fn bound_between(errors: f64, more: f64) -> String {
    let above = |places: usize| {
        let unit = 10f64.powi(places as i32);
        (errors * (1.0 + 1e-11) * 100.0 * unit).ceil() / unit
    };
    let is_near = |&places: &usize| above(places) < 100.0 * (more * (1.0 - 1e-11)).min(errors * 1.05);
    let places = if errors == 0.0 { 0 } else { (0..28).find(is_near).unwrap_or(28) };
    format!("{:.places$}%", above(places).min(100.0))
}

impl fmt::Display for Front {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let longer = if self.is_complete { "" } else { "; `--time` allows longer" };
        writeln!(
            f,
            "{}: {}{longer}{}",
            self.status(),
            self.claim(),
            aligned(&[("puzzle", self.puzzle.clone())])
        )?;
        let Some(curve) = Curve::new(&self.points, self.measure) else { return Ok(()) };
        if self.points.len() > 1 {
            writeln!(f, "\n{}", curve.text())?;
        }
        let (measure, listed) = self.listed();
        let width = measure.len().max(10);
        writeln!(f, "\n{:>12}  {measure:width$}  bound", "error rate")?;
        for [errors, cost, bound] in &listed {
            writeln!(f, "{errors:>12}  {cost:width$}  {bound}")?;
        }
        let rest =
            (listed.len() < self.points.len()).then(|| format!("`--json` lists all {}. ", self.points.len()));
        writeln!(
            f,
            "\n{}To write one out, pass `--minimize mean` and `--errors` with its bound.",
            rest.unwrap_or_default()
        )
    }
}
