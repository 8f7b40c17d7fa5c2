//! `report`: what a manager asks of a tree. Which tests matter, what each answer costs, and what stays in doubt.

mod searches;
mod words;

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error, Verdict};
use oddball_base::source::ReadFile;
use oddball_base::yaml::{self, Context};
use oddball_rules::{Case, Forks, weight_of};
use searches::Searches;
pub use searches::Terms;
use serde::Serialize;

use super::tables::reading_as;
use super::{Loader, Program, Status};
use crate::report::{Report, inert};
use crate::verify::Run;

/// The fields are those of the JSON.
#[derive(Serialize)]
#[doc(hidden)]
pub struct Appraisal {
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    scope: Option<String>,
    objective: &'static str,
    /// The objective of this tree, and the least of any.
    value: f64,
    optimum: Option<f64>,
    unit: String,
    tests: Vec<Test>,
    answers: Vec<Answer>,
    groups: Vec<Group>,
    isolation: [f64; 3],
    first: Option<First>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    added: Vec<Addition>,
    #[serde(skip)]
    title: String,
    #[serde(skip)]
    check: Report,
}

#[derive(Serialize)]
struct Test {
    name: String,
    used: f64,
    without: Option<f64>,
    /// Whether more answers would then be given together.
    blurs: bool,
    status: String,
}

#[derive(Default, Serialize)]
struct Answer {
    answer: String,
    chance: f64,
    mean_cost: f64,
    worst_cost: f64,
}

#[derive(Serialize)]
struct Group {
    answers: Vec<String>,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    row: String,
    test: String,
}

#[derive(Serialize)]
struct First {
    question: String,
    cost: Option<f64>,
    /// The least and the most that it may cost and stay the best; the most is absent if there is none.
    range: Option<(f64, Option<f64>)>,
}

#[derive(Serialize)]
struct Addition {
    name: String,
    cost: Option<f64>,
    with: Option<f64>,
    saves: Option<f64>,
    /// Whether fewer answers would then be given together.
    sharpens: bool,
}

/// What the paths of a tree add up to.
#[derive(Default)]
struct Tally {
    used: BTreeMap<u32, f64>,
    answers: Vec<Answer>,
    /// The cases that end together with several answers.
    groups: BTreeMap<Vec<String>, Vec<Case>>,
    isolation: [f64; 3],
    /// The mean number of answers at an ending.
    vagueness: f64,
}

impl Program {
    /// Appraises the strategy, once its gaps are filled. `wider` has the same table with further tests.
    #[doc(hidden)]
    pub fn appraise(&self, wider: Option<&Self>, terms: Terms) -> Result<Appraisal, Error> {
        if self.puzzle.forks() == Forks::ByChoice {
            let error = Diagnostic::new(
                Code::BadPuzzle,
                "an opponent chooses the outcomes, so there are no chances to report",
            );
            return Err(error.hint("`oddball check` gives the worst case").into());
        }
        let equipment = self.puzzle.equipment();
        // Rows that nothing separates are among the things to report.
        let groups_ties = self.puzzle.hopeless().is_some() && !self.may_err();
        let own = self.with_puzzle(equipment.filter(|_| groups_ties).map(|table| table.changed(&[], true)));
        let names = self.puzzle.test_names().into_iter().flat_map(|names| names.iter()).collect_vec();
        let mut searches = Searches::new(self.objective(terms.options.objective)?, terms);
        let best = searches.best(&own, true, 3, "the best tree")?;
        let tree = match own.check().verdict() {
            Verdict::Proved => own.with_puzzle(None),
            _ if own.strategy.graph.node_count() == 1 => {
                best.tree.as_ref().ok_or_else(|| best.refusal())?.with_puzzle(None)
            }
            _ => searches
                .best(&own, false, 3, "the gaps")
                .and_then(|mut filled| filled.tree.take().ok_or_else(|| filled.refusal()))?,
        };
        let (run, check) =
            (tree.run(&tree.strategy)?, Report { file: self.name().to_owned(), ..tree.check() });
        let (tally, in_best) = (tree.tally(&run), best.tally()?);

        let mut tests = Vec::new();
        for (name, test) in names.iter().zip(0..) {
            let is_needed = best.status != Status::Optimal || in_best.used.contains_key(&test);
            let without = match own.puzzle.equipment().filter(|_| is_needed) {
                Some(table) => {
                    let lesser = || own.with_puzzle(Some(table.changed(&[test], groups_ties)));
                    Some(searches.best_of(
                        lesser,
                        names.len() - test as usize + 2,
                        &format!("without {name}"),
                    )?)
                }
                None => None,
            };
            let without = without.as_ref().unwrap_or(&best);
            tests.push(Test {
                name: (*name).to_owned(),
                used: tally.used.get(&test).copied().unwrap_or(0.0),
                without: without.value,
                blurs: without.tally()?.vagueness > in_best.vagueness + 1e-9,
                status: without.status.to_string(),
            });
        }
        let added = wider.map(|wider| searches.additions(&own, wider, &best, groups_ties)).transpose()?;
        let first = match &run[0].question {
            Some(question) => {
                let test = self.puzzle.test_of(question);
                let cost = equipment.zip(test).and_then(|(table, test)| table.price(test));
                let range =
                    test.zip(cost).map(|(test, cost)| searches.range(&own, &best, question, test, cost));
                Some(First {
                    question: self.puzzle.show_question(question),
                    cost,
                    range: range.transpose()?.flatten(),
                })
            }
            None => None,
        };
        let group = |(answers, cases): (Vec<String>, Vec<Case>)| {
            let cells = equipment.map(|table| table.unrecorded(&cases)).unwrap_or_default().into_iter();
            Group {
                answers,
                cells: cells.map(|(row, test)| Cell { row: row.into(), test: test.into() }).collect(),
            }
        };
        Ok(Appraisal {
            status: if searches.are_settled { Status::Optimal } else { Status::BestFound }.to_string(),
            scope: searches.scope.clone(),
            objective: searches.objective.name(),
            value: check.value(searches.objective).unwrap_or_default(),
            optimum: best.value,
            unit: match self.puzzle.cost_unit() {
                Some(_) => self.puzzle.unit_of_costs().to_owned(),
                None => oddball_base::text::plural(self.puzzle.step()),
            },
            tests,
            answers: tally.answers,
            groups: tally.groups.into_iter().map(group).collect(),
            isolation: tally.isolation,
            first,
            added: added.unwrap_or_default(),
            title: self.title(self.file.title.clone()),
            check,
        })
    }

    /// The same settings with the table at `path`.
    #[doc(hidden)]
    pub fn widened(&self, path: &Path, read: &ReadFile) -> Result<Self, Error> {
        let (name, text) =
            (Path::new("the settings with the wider table"), self.repointed(&path.to_string_lossy()));
        Loader::new(reading_as(name, &text, read)).load(name)
    }

    fn repointed(&self, path: &str) -> String {
        let settings = self.file.settings.as_map().unwrap_or_default().iter();
        let is_kept =
            |key: &str| !["file", "csv", "sheet", "table"].contains(&&*oddball_base::text::keyword(key));
        let lines = settings
            .filter(|entry| is_kept(&entry.key))
            .map(|entry| format!("  {}\n", yaml::print::entry_line(entry).trim_end()));
        let limit = self.file.limit.map(|limit| format!("limit: {limit}\n")).unwrap_or_default();
        format!(
            "puzzle:\n  file: {}\n{}{limit}{}",
            yaml::scalar(path, Context::Flow),
            lines.format(""),
            self.file.errors_line
        )
    }

    fn tally(&self, run: &Run) -> Tally {
        let (puzzle, mut tally) = (&*self.puzzle, Tally::default());
        let (whole, unit) =
            (weight_of(puzzle, run.cases(0), &[]).max(1) as f64, puzzle.cost_unit().unwrap_or(1) as f64);
        let answer = |case| match (puzzle.equipment(), puzzle.true_answer(case)) {
            (Some(table), _) => table.answer_of(case).to_owned(),
            (_, Some(answer)) => puzzle.answer_text(&answer),
            _ => puzzle.show_case(case),
        };
        let mut answers = BTreeMap::<_, (Case, Answer)>::new();
        run.for_each_visit(puzzle, &mut |visit, path, spent| {
            let chance = |cases: &[Case]| weight_of(puzzle, cases, path) as f64 / whole;
            let test = visit.question.as_ref().and_then(|question| puzzle.test_of(question));
            if let Some(test) =
                test.filter(|_| path.iter().all(|(earlier, _)| puzzle.test_of(earlier) != test))
            {
                *tally.used.entry(test).or_default() += chance(run.slice(&visit.cases));
            }
            let ended = run.slice(&visit.solved);
            for &case in ended {
                let (first, own) = answers.entry(answer(case)).or_insert((case, Answer::default()));
                (*first, own.worst_cost) = (case.min(*first), own.worst_cost.max(spent as f64 / unit));
                own.chance += chance(&[case]);
                own.mean_cost += chance(&[case]) * spent as f64 / unit;
            }
            // A repair that works leaves no doubt, and an answer that may be wrong is still one.
            let is_list = visit.question.is_none() && run.risks.is_none() && puzzle.equipment().is_some();
            let named = ended
                .iter()
                .filter(|_| is_list)
                .map(|&case| answer(case))
                .sorted_unstable()
                .dedup()
                .collect_vec();
            let (count, chance) = (named.len().max(1), if ended.is_empty() { 0.0 } else { chance(ended) });
            tally.vagueness += chance * count as f64;
            tally.isolation.iter_mut().skip(count - 1).for_each(|sum| *sum += chance);
            if count > 1 {
                tally.groups.entry(named).or_default().extend(ended);
            }
        });
        let finished = |(answer, (_, own)): (String, (Case, Answer))| Answer {
            answer,
            mean_cost: if own.chance > 0.0 {
                own.worst_cost.min(own.mean_cost / own.chance)
            } else {
                own.worst_cost
            },
            ..own
        };
        tally.answers = answers.into_iter().sorted_by_key(|(_, own)| own.0).map(finished).collect();
        // Sums of shares fall a hair beside 1.
        let sums = tally.used.values_mut().chain(&mut tally.isolation);
        sums.filter(|sum| (**sum - 1.0).abs() < 1e-12).for_each(|sum| *sum = 1.0);
        tally
    }
}

impl Appraisal {
    pub fn is_settled(&self) -> bool {
        self.status == Status::Optimal.to_string()
    }

    pub fn to_json(&self) -> String {
        inert(&serde_json::json!(self).to_string()).into_owned()
    }
}
