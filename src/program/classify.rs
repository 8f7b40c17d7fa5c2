//! Sends rows that the table does not hold down its tree.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::text::{Names, quote};
use oddball_rules::weight_of;
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::Program;
use crate::dag::{NodeKind, Sharing};
use crate::verify::VisitId;

#[doc(hidden)]
pub struct Ending {
    pub answers: Vec<String>,
    /// Each true answer of the table's rows that end here, with its share of their weight.
    pub chances: Vec<(String, f64)>,
}

impl Program {
    /// For each of so many `rows`, the place of its ending among those returned. A cell that is missing, or for which
    /// the tree has no branch, goes the way that most of the table's weight went.
    #[doc(hidden)]
    pub fn classify(
        &self,
        headings: &[String],
        columns: &[Vec<Option<String>>],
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
            let branches: FxHashMap<_, _> = children.map(|child| (run[child].outcome, child)).collect();
            let mut parts = FxHashMap::<_, Vec<_>>::default();
            for row in own {
                let reply = cells
                    .get(row)
                    .and_then(Option::as_deref)
                    .map(|cell| table.reply(question, cell))
                    .transpose();
                let reply = reply.map_err(|why| {
                    refusal(
                        format!("row {row} of {}: {why}", quote(test)),
                        "give a number, or leave it missing",
                    )
                })?;
                parts
                    .entry(
                        reply.flatten().and_then(|outcome| branches.get(&outcome)).copied().unwrap_or(usual),
                    )
                    .or_default()
                    .push(row);
            }
            pending.extend(parts.into_iter().sorted_unstable());
        }
        Ok((places, endings))
    }
}
