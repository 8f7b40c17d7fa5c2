//! `solve --front`: what each error rate costs at least.

use std::fmt;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::text::{counted, decimal, percent};
use oddball_rules::Situation;
use oddball_rules::strategy::{Action, Strategy};
use oddball_search::{Meter, Objective, USUAL_MEMORY, confined, risk};
use serde_json::json;

use crate::program::Program;
use crate::program::errors::why_no_errors;
use crate::report::{aligned, inert};

const WIDTH: usize = 56;
const HEIGHT: usize = 12;
const LISTED: usize = 14;

/// The result of [`front`](Program::front). It displays as `oddball solve --front` prints it.
#[derive(Clone, Debug)]
pub struct Front {
    file: String,
    puzzle: String,
    /// What the costs are, and what confines the claim.
    measure: &'static str,
    confines: String,
    points: Vec<[f64; 2]>,
    is_complete: bool,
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
        let within = self
            .file
            .limit
            .map(|limit| format!(" within {}", counted(limit, puzzle.step())))
            .unwrap_or_default();
        let (measure, confines) =
            (Objective::Mean.in_words(puzzle.cost_unit().is_some()), within + &confined(puzzle.scope()));
        Ok(Front {
            file: self.name().to_owned(),
            puzzle: puzzle.describe(),
            measure,
            confines,
            points,
            is_complete,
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

    fn status(&self) -> &'static str {
        match (self.is_complete, self.points.is_empty()) {
            (true, false) => "optimal",
            (true, true) => "impossible",
            (false, false) => "best-found",
            (false, true) => "unknown",
        }
    }

    /// The one-line object that `oddball solve --front --json` prints.
    pub fn to_json(&self) -> String {
        let points = self
            .points
            .iter()
            .map(|[cost, errors]| json!({"mean_cost": cost, "error_rate": errors}))
            .collect_vec();
        inert(&json!({"file": self.file, "status": self.status(), "front": points}).to_string()).into_owned()
    }

    /// For each cost, the least error rate, on a scale of ratios.
    fn plot(&self, [cheapest, surest]: [[f64; 2]; 2]) -> Vec<String> {
        let least = self
            .points
            .iter()
            .map(|point| point[1])
            .filter(|&errors| errors > 0.0)
            .fold(cheapest[1], f64::min);
        let floor = if surest[1] > 0.0 { least } else { least / 2.0 };
        let row = |errors: f64| {
            ((cheapest[1] / errors.max(floor)).ln() / (cheapest[1] / floor).ln() * (HEIGHT - 1) as f64)
                .round() as usize
        };
        let errors_at = |column: usize| {
            let cost =
                surest[0] - (surest[0] - cheapest[0]) * (WIDTH - 1 - column) as f64 / (WIDTH - 1) as f64;
            self.points[self.points.partition_point(|point| point[0] <= cost).saturating_sub(1)][1]
        };
        let labels = [(0, cheapest[1]), (HEIGHT - 1, surest[1])];
        let line = |own| {
            let label =
                labels.iter().find(|label| label.0 == own).map(|label| percent(label.1)).unwrap_or_default();
            let dots: String =
                (0..WIDTH).map(|column| if row(errors_at(column)) == own { '•' } else { ' ' }).collect();
            format!("{label:>12} │{}", dots.trim_end())
        };
        let axis = format!(
            "{:13}└{}\n{:14}{:<28}{:>28}",
            "",
            "─".repeat(WIDTH),
            "",
            decimal(cheapest[0]),
            format!("{} {}", self.measure, decimal(surest[0]))
        );
        (0..HEIGHT).map(line).chain([axis]).collect()
    }
}

impl fmt::Display for Front {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let claim = match self.is_complete {
            true => format!("the least {} for each error rate{}", self.measure, self.confines),
            false => "stopped early, so there may be better strategies than these; `--time` allows longer"
                .to_owned(),
        };
        writeln!(f, "{}: {claim}{}", self.status(), aligned(&[("puzzle", self.puzzle.clone())]))?;
        let Some((&cheapest, &surest)) = self.points.first().zip(self.points.last()) else { return Ok(()) };
        if cheapest != surest {
            writeln!(f, "\n{}", self.plot([cheapest, surest]).join("\n"))?;
        }
        writeln!(f, "\n{:>12}  {}", "error rate", self.measure)?;
        let last = self.points.len() - 1;
        let spread = (0..LISTED).map(|step| {
            let cost = cheapest[0] + (surest[0] - cheapest[0]) * step as f64 / LISTED as f64;
            self.points.partition_point(|point| point[0] <= cost).saturating_sub(1)
        });
        let listed =
            if last < LISTED { (0..=last).collect_vec() } else { spread.chain([last]).dedup().collect() };
        for [cost, errors] in listed.iter().map(|&at| self.points[at]) {
            writeln!(f, "{:>12}  {}", percent(errors), decimal(cost))?;
        }
        let rest =
            if listed.len() <= last { format!("`--json` lists all {}. ", last + 1) } else { String::new() };
        writeln!(
            f,
            "\n{rest}To write one out, pass `--minimize mean` and `--errors` with a rate just above its own."
        )
    }
}
