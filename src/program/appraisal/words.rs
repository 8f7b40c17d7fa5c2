//! A report in plain words.

use itertools::Itertools;
use oddball_base::text::{decimal, percent, some_of};

use super::{Addition, Appraisal, First, Group, Test};
use crate::render::brief::{Brief, Row, Section};

impl Appraisal {
    pub fn brief(&self) -> Brief {
        let line = |text: String| Row { name: String::new(), text, bar: None };
        let tests = self.tests.iter().sorted_by(|a, b| b.used.total_cmp(&a.used));
        let verb = if self.unit.is_empty() { "costs" } else { "takes" };
        let answer = |own: &super::Answer| {
            let (mean, worst) = (rounded(own.mean_cost), rounded(own.worst_cost));
            let worst =
                if mean == worst { String::new() } else { format!(" on average, and {worst} at worst") };
            let text =
                format!("{} of cases; {verb} {}{worst}", percent(own.chance), self.amount(own.mean_cost));
            Row { name: own.answer.clone(), text, bar: Some(own.mean_cost) }
        };
        let isolation = self.isolation.iter().zip(["exactly 1 answer", "at most 2", "at most 3"]);
        let isolation = isolation.map(|(&chance, name)| Row {
            name: name.into(),
            text: format!("{} of cases", percent(chance)),
            bar: Some(chance),
        });
        let section = |heading, bars, rows| Section { heading, bars, rows };
        let sections = [
            section(
                "Which tests matter",
                "how often each test is made",
                tests.map(|test| self.test(test)).collect(),
            ),
            section(
                "What a further test would save",
                "the saving",
                self.added.iter().map(|added| self.addition(added)).collect(),
            ),
            section("The first step", "", self.first.iter().map(|first| line(self.first(first))).collect()),
            section(
                "What each answer takes",
                "the mean cost of reaching each",
                self.answers.iter().map(answer).collect(),
            ),
            section(
                "How sharp the answers are",
                "the chance of ending with so few",
                isolation.filter(|_| !self.groups.is_empty()).collect(),
            ),
            section("What nothing separates", "", self.groups.iter().map(group).map(line).collect()),
        ];
        let sections = sections.into_iter().filter(|section| !section.rows.is_empty()).collect();
        Brief { title: self.title.clone(), lines: self.summary(), sections }
    }

    fn summary(&self) -> Vec<String> {
        let puzzle = self.check.checked.iter().map(|checked| format!("The puzzle is {}.", checked.puzzle));
        let standing = match self.optimum {
            Some(best) if best < self.value * (1.0 - 1e-9) => {
                format!(" A better tree brings that down to {}.", self.figure(best))
            }
            Some(_) if self.status == "optimal" => " No tree does better.".to_owned(),
            _ => String::new(),
        };
        let mut lines = puzzle.collect_vec();
        lines.push(format!("With this tree, {} is {}.{standing}", self.measure(), self.figure(self.value)));
        lines.extend(
            self.scope
                .iter()
                .map(|scope| format!("The searches tried only {scope}; other trees may do better.")),
        );
        lines.extend(self.check.errors().map(|errors| format!("It is {errors}.")));
        lines.extend(
            (self.groups.is_empty() && self.check.errors().is_none())
                .then(|| "Every case ends with one answer.".to_owned()),
        );
        lines.extend((self.status != "optimal").then(|| {
            "Time ran out in some searches, so these figures are the best that were found.".to_owned()
        }));
        lines
    }

    fn measure(&self) -> &'static str {
        match self.objective {
            "worst" if self.unit.is_empty() => "the highest cost",
            "worst" => "the worst case",
            "errors" => "the error rate",
            "risk" => "the average with penalties",
            _ if self.unit.is_empty() => "the average cost",
            _ => "the average",
        }
    }

    fn amount(&self, cost: f64) -> String {
        let (number, unit) = (rounded(cost), &self.unit);
        format!("{number} {}", if number == "1" { unit.trim_end_matches('s') } else { unit })
            .trim_end()
            .to_owned()
    }

    fn figure(&self, value: f64) -> String {
        if self.objective == "errors" { percent(value) } else { self.amount(value) }
    }

    /// From the optimum to `value`.
    fn change(&self, value: f64) -> String {
        let before = self.optimum.unwrap_or(self.value);
        let from = if self.objective == "errors" { percent(before) } else { rounded(before) };
        let measure = if before < self.value * (1.0 - 1e-9) {
            self.measure().replace("the", "the best")
        } else {
            self.measure().into()
        };
        match value - before {
            by if by.abs() <= 1e-9 * before => format!("{measure} stays at {}", self.figure(value)),
            by => format!(
                "{measure} {} from {from} to {}",
                if by > 0.0 { "rises" } else { "falls" },
                self.figure(value)
            ),
        }
    }

    fn test(&self, Test { name, used, without, blurs, status }: &Test) -> Row {
        let made =
            if *used > 0.0 { format!("made in {} of cases", percent(*used)) } else { "never made".into() };
        let loss = match without {
            Some(value) if *blurs => {
                format!("more answers cannot be told apart, and {}", self.change(*value))
            }
            Some(value) => self.change(*value),
            None if status == "impossible" => "no tree does the job".to_owned(),
            None => "no tree was found in the time".to_owned(),
        };
        Row { name: name.clone(), text: format!("{made}; without it, {loss}"), bar: Some(*used) }
    }

    fn addition(&self, Addition { name, cost, with, saves, sharpens }: &Addition) -> Row {
        let cost = cost.map(|cost| format!(" at a cost of {}", self.amount(cost))).unwrap_or_default();
        let sharper = if *sharpens { "more answers can be told apart, and " } else { "" };
        let text = with.map_or("no tree was found with it".into(), |value| {
            format!("with it{cost}, {sharper}{}", self.change(value))
        });
        Row { name: name.clone(), text, bar: Some(saves.unwrap_or(0.0).max(0.0)) }
    }

    fn first(&self, First { question, cost, range }: &First) -> String {
        let cost = cost.map(|cost| format!(", at a cost of {}", self.amount(cost))).unwrap_or_default();
        let range = match range {
            Some((_, Some(most))) => {
                format!(" It stays the best start while it costs at most {}.", self.amount(*most))
            }
            Some(_) => " It stays the best start whatever it costs.".to_owned(),
            None => String::new(),
        };
        format!("The tree starts with “{question}”{cost}.{range}")
    }
}

fn rounded(cost: f64) -> String {
    decimal(if cost < 0.1 { cost } else { (100.0 * cost).round() / 100.0 })
}

fn group(Group { answers, cells }: &Group) -> String {
    let cure = match &cells[..] {
        [] => "it takes a further test to part them".to_owned(),
        _ => format!(
            "recording {} might part them",
            some_of(cells.iter().map(|cell| format!("{} for {}", cell.test, cell.row)), 8)
        ),
    };
    format!("{}: {cure}.", some_of(answers, 12))
}
