//! Sends rows that the table does not hold down its tree.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::number;
use oddball_base::text::{Names, quote};
use oddball_rules::{Cut, weight_of};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::Program;
use crate::dag::{NodeKind, Sharing};
use crate::verify::VisitId;

/// A column of new rows.
#[doc(hidden)]
pub enum Cells {
    /// For a reading. One that is missing is not a number.
    Numbers(Vec<f64>),
    /// The distinct cells, and for each row the place of its own.
    Coded(Vec<Option<String>>, Vec<u32>),
}

#[doc(hidden)]
pub struct Ending {
    pub answers: Vec<String>,
    /// Each true answer of the table's rows that end here, with its share of their weight.
    pub chances: Vec<(String, f64)>,
}

impl Program {
    /// The tests that the tree asks, each with whether it is a reading.
    #[doc(hidden)]
    pub fn asked(&self) -> Result<Vec<(String, bool)>, Error> {
        let (puzzle, run) = (&*self.puzzle, self.run(&self.strategy)?);
        let test = |question| {
            Some((
                puzzle.test_names()?.iter().nth(puzzle.test_of(question)? as usize)?,
                puzzle.gauge(question).is_some(),
            ))
        };
        let tests = run.visits.iter().filter_map(|visit| test(visit.question.as_ref()?));
        Ok(tests.unique().map(|(name, is_reading)| (name.to_owned(), is_reading)).collect())
    }

    /// For each of so many `rows`, the place of its ending among those returned. A cell that is missing, or for which
    /// the tree has no branch, goes the way that most of the table's weight went.
    #[doc(hidden)]
    pub fn classify(
        &self,
        headings: &[String],
        columns: &[Cells],
        rows: usize,
    ) -> Result<(Vec<usize>, Vec<Ending>), Error> {
        let (puzzle, run) = (&*self.puzzle, self.run(&self.strategy)?);
        let refusal = |message: String, hint: &str| Diagnostic::new(Code::BadPuzzle, message).hint(hint);
        let table = puzzle.equipment().zip(puzzle.test_names()).filter(|_| puzzle.hit().is_none());
        let (table, tests) = table.ok_or_else(|| {
            refusal("only a table without repairs or lies predicts".into(), "follow the tree with `next`")
        })?;
        let headings: Names = headings.iter().map(String::as_str).collect();
        let tree = self.dag_of(&self.strategy, &run, Sharing::Tree);
        let weight = |id: VisitId| weight_of(puzzle, run.cases(id), &run.path(id));
        let (mut places, mut endings, mut pending) =
            (vec![0; rows], Vec::new(), vec![(0, Vec::from_iter(0..rows))]);
        while let Some((id, own)) = pending.pop() {
            let (node, children) = (&tree.graph[NodeIndex::new(id as usize)], run[id].children.clone());
            let Some((question, usual)) =
                run[id].question.as_ref().zip(children.clone().rev().max_by_key(|&child| weight(child)))
            else {
                if node.kind != NodeKind::Answer {
                    return Err(refusal(
                        "a row comes to a place where the tree has no answer".into(),
                        "`solve` fills the gaps",
                    )
                    .into());
                }
                let (mut sums, path, whole) =
                    (FxHashMap::<_, f64>::default(), run.path(id), weight(id).max(1) as f64);
                for &case in run.cases(id) {
                    *sums.entry(table.answer_of(case)).or_default() +=
                        weight_of(puzzle, &[case], &path) as f64;
                }
                own.into_iter().for_each(|row| places[row] = endings.len());
                let chances = sums
                    .into_iter()
                    .sorted_unstable_by_key(|sum| sum.0)
                    .map(|(answer, sum)| (answer.to_owned(), sum / whole));
                endings.push(Ending { answers: node.terms.clone(), chances: chances.collect() });
                continue;
            };
            let test = tests.name(puzzle.test_of(question).unwrap_or(0));
            let cells = headings.find(test).and_then(|column| columns.get(column as usize));
            let cells = cells.ok_or_else(|| {
                refusal(
                    format!("the rows lack the column {}", quote(test)),
                    "add it, as the tree asks for it",
                )
            })?;
            let mut parts = vec![Vec::new(); children.len()];
            let usual = (usual - children.start) as usize;
            match cells {
                Cells::Numbers(numbers) => {
                    let bands = children.clone().map(|child| puzzle.band(question, run[child].outcome));
                    let bands = bands.map(|band| [band.low, band.high].map(least_above)).collect_vec();
                    for row in own {
                        let holds = |&[low, high]: &[f64; 2]| {
                            numbers.get(row).is_some_and(|&x| low <= x && (x < high || high == f64::INFINITY))
                        };
                        parts[bands.iter().position(holds).unwrap_or(usual)].push(row);
                    }
                }
                Cells::Coded(distinct, codes) => {
                    let branch = |code: u32| {
                        let reply = distinct
                            .get(code as usize)
                            .and_then(Option::as_deref)
                            .map(|cell| table.reply(question, cell));
                        let reply = reply.transpose().map_err(|why| {
                            refusal(
                                format!("in {}, {why}", quote(test)),
                                "give a number, or leave it missing",
                            )
                        })?;
                        Ok::<_, Diagnostic>(
                            children
                                .clone()
                                .position(|child| Some(run[child].outcome) == reply.flatten())
                                .unwrap_or(usual),
                        )
                    };
                    let mut known = FxHashMap::default();
                    for (row, &code) in own.into_iter().filter_map(|row| Some((row, codes.get(row)?))) {
                        let place = known.get(&code).copied().map_or_else(
                            || branch(code).inspect(|&place| _ = known.insert(code, place)),
                            Ok,
                        )?;
                        parts[place].push(row);
                    }
                }
            }
            pending.extend(children.zip(parts).filter(|(_, own)| !own.is_empty()));
        }
        Ok((places, endings))
    }
}

/// The least float whose shortest decimal lies above a cut.
fn least_above(cut: Cut) -> f64 {
    let float = |number| -> f64 { number::show(number).parse().unwrap_or_else(|_| number::float(number)) };
    match cut {
        Cut::Bottom => f64::NEG_INFINITY,
        Cut::Below(number) => float(number),
        Cut::Above(number) => float(number).next_up(),
        Cut::Top => f64::INFINITY,
    }
}
