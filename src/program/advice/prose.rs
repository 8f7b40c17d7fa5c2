//! The advice as the terminal shows it.

use std::fmt;

use anstyle::Style;
use itertools::Itertools;
use oddball_base::diagnostic::Verdict;
use oddball_base::text::{counted, decimal, grouped, percent, plural, printable, quote, setting_up};
use oddball_search::{Objective, confined};
use unicode_width::UnicodeWidthStr;

use super::{Advice, Choice};
use crate::program::Status;
use crate::report::{Report, aligned};

impl Advice {
    #[doc(hidden)]
    pub fn render(&self, colour: bool) -> String {
        let report = Report { file: self.file.clone(), findings: self.findings.clone(), checked: None };
        let verdict = if matches!(self.status, Status::Optimal | Status::BestFound) {
            Verdict::Proved
        } else {
            Verdict::Refuted
        };
        let style = if colour { verdict.style() } else { Style::new() };
        let summary =
            format!("{style}{}{style:#}: {}{}", self.status, printable(&self.claim()), aligned(&self.rows()));
        let tables = [self.ranking_table(), self.review_table()].into_iter().flatten();
        report.render_findings(colour).into_iter().chain([summary]).chain(tables).join("\n\n") + "\n"
    }

    fn claim(&self) -> String {
        // Past the limit, a question may do better in anything but the steps of its worst case.
        let may_bind = self.limit.is_some() && (self.has_costs || self.objective != Objective::Worst);
        let kept = if may_bind && self.within_limit == Some(true) { " within the limit" } else { "" };
        match (self.status, self.ranking.first(), &self.answer) {
            (Status::Impossible, ..) => self.reason.clone().unwrap_or_default(),
            (Status::Optimal, Some(first), _) => {
                format!(
                    "no {} has a lower {} than {}{kept}{}",
                    self.step,
                    self.objective.in_words(self.has_costs),
                    quote(&first.question),
                    confined(self.scope)
                )
            }
            (_, Some(first), _) => {
                format!("stopped early, with {} ahead; `--time` allows longer", quote(&first.question))
            }
            (_, None, Some(answer)) => {
                format!("the answer is {}, in {}", quote(answer), counted(self.taken, self.step))
            }
            _ => format!(
                "{}; `--time` allows longer",
                self.reason.as_deref().unwrap_or("stopped before any strategy was found")
            ),
        }
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        if self.cases == 0 {
            let slip = |(step, outcome, cases): &(_, String, usize)| {
                format!("step {step} was {}, which leaves {}", quote(outcome), counted(*cases, "case"))
            };
            let more = self.corrections.len().checked_sub(9).map(|more| format!("and {} more", more + 1));
            return ["perhaps"]
                .into_iter()
                .chain(std::iter::repeat(""))
                .zip(self.corrections.iter().take(8).map(slip).chain(more))
                .collect();
        }
        let mut rows = vec![("left", format!("{}: {}", counted(self.cases, "case"), self.summary))];
        rows.extend(self.likeliest().map(|words| ("likely", words)));
        rows.extend(self.is_past_errors.then(|| {
            ("errors", "no strategy from here keeps to the bound, so the ranking is by the fewest".to_owned())
        }));
        let (first, is_open) = (self.ranking.first(), self.status != Status::Impossible);
        let asking = first.map(|first| {
            format!("{} {}", setting_up(&first.setups), first.prompt.as_deref().unwrap_or_default())
        });
        rows.extend(asking.map(|words| ("ask", words.trim().to_owned())).filter(|row| !row.1.is_empty()));
        if let Some(limit) = self.limit.filter(|_| is_open).map(|limit| counted(limit, self.step)) {
            rows.extend(match self.within_limit {
                Some(true) => None,
                Some(false) if first.is_none() => {
                    Some(("limit", format!("that is over the limit of {limit}")))
                }
                Some(false) => Some((
                    "limit",
                    format!(
                        "no strategy is now sure to keep to {limit}{}, so the ranking ignores that",
                        confined(self.scope)
                    ),
                )),
                None => Some(("limit", format!("no strategy within the limit of {limit} has been found"))),
            });
        }
        rows
    }

    fn likeliest(&self) -> Option<String> {
        let words =
            self.likely.iter().take(5).map(|(answer, chance)| format!("{answer} {}", percent(*chance)));
        (self.shows_likely && self.likely.len() > 1).then(|| words.into_iter().join(", "))
    }

    pub(in crate::program) fn likely_in_words(&self) -> Option<String> {
        self.likeliest().map(|words| format!("Likeliest: {words}"))
    }

    fn ranking_table(&self) -> Option<String> {
        let figure = |figure: Option<f64>| figure.map_or("-".to_owned(), decimal);
        let costs = |cells: [String; 2]| cells.into_iter().filter(|_| self.has_costs);
        let head = ["", &format!("next {}", self.step), "worst", "mean", "total"].map(str::to_owned);
        let head = head.into_iter().chain(costs(["worst cost".into(), "mean cost".into()]));
        let risks = |choice: &Choice| {
            [("wrong", choice.error_rate.map(percent)), ("risk", choice.risk.map(decimal))]
                .into_iter()
                .filter_map(|(name, figure)| Some((name, figure?)))
        };
        let head = head
            .chain(self.ranking.first().into_iter().flat_map(risks).map(|risk| risk.0.to_owned()))
            .collect_vec();
        let figures = 2..head.len();
        let rows = self.ranking.iter().zip(1..).map(|(choice, rank)| {
            let late =
                if choice.within_limit || self.within_limit != Some(true) { "" } else { "loses the limit" };
            [
                format!("{rank}."),
                choice.question.clone(),
                choice.worst.to_string(),
                figure(choice.mean),
                grouped(choice.total),
            ]
            .into_iter()
            .chain(costs([choice.worst_cost, choice.mean_cost].map(figure)))
            .chain(risks(choice).map(|risk| risk.1))
            .chain([late.to_owned()])
            .collect()
        });
        table(head, rows.collect(), figures)
    }

    fn review_table(&self) -> Option<String> {
        let head = ["", &format!("your {}", plural(self.step)), "outcome", "left", "loss"].map(str::to_owned);
        let rows = self.review.iter().flatten().zip(1..).map(|(step, number)| {
            let loss = match step.loss.map(decimal) {
                Some(loss) if step.is_exact => loss,
                Some(loss) => format!("≥ {loss}"),
                None => if step.is_exact { "-" } else { "?" }.to_owned(),
            };
            let better = match (&step.better, step.is_exact) {
                (Some(better), true) => Some(format!("{} was best{}", quote(better), confined(self.scope))),
                (Some(better), false) => Some(format!("{} was better", quote(better))),
                (None, true) if step.loss > Some(0.0) => Some("the answer was known".to_owned()),
                (None, _) => None,
            };
            let remarks = [
                (step.is_exact && step.loss.is_none()).then(|| "no strategy follows it".to_owned()),
                (step.loses_limit && step.loss.is_some()).then(|| "it lost the limit".to_owned()),
                better,
                (!step.is_exact).then(|| "`--time` allows longer".to_owned()),
            ];
            let remarks = remarks.into_iter().flatten().join("; ");
            vec![
                format!("{number}."),
                step.question.clone(),
                step.outcome.clone(),
                grouped(step.cases),
                loss,
                remarks,
            ]
        });
        table(head.into(), rows.collect(), 3..5)
    }
}

/// `None` without rows. The first column and those of `figures` are aligned to the right.
fn table(head: Vec<String>, rows: Vec<Vec<String>>, figures: std::ops::Range<usize>) -> Option<String> {
    const WIDEST: usize = 50;
    let all = || std::iter::once(&head).chain(&rows);
    let width =
        |column: usize| all().filter_map(|row| row.get(column)).map(|cell| printable(cell).width()).max();
    let widths = (0..rows.first()?.len()).map(|column| width(column).unwrap_or(0).min(WIDEST)).collect_vec();
    let padded = |(column, cell): (usize, &String)| {
        let cell = printable(cell);
        let gap = " ".repeat(widths[column].saturating_sub(cell.width()));
        if column == 0 || figures.contains(&column) {
            format!("  {gap}{cell}")
        } else {
            format!("  {cell}{gap}")
        }
    };
    Some(all().map(|row| row.iter().enumerate().map(padded).join("").trim_end().to_owned()).join("\n"))
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}
