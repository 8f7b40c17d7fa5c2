//! What each row can show, so that code can tell a number that is merely in a band from one that fits a row.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Band, Cut, Notation};

use super::table::{Node, Row, Table, Target, double};
use crate::dag::Dag;
use crate::verify::Run;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Shown {
    answers: BTreeSet<u32>,
    outcomes: BTreeSet<(u32, u32)>,
    bands: BTreeMap<u32, Band>,
}

impl Table {
    /// `dag` is that of `run`, in which no case fails.
    pub fn of(puzzle: &dyn Notation, run: &Run, dag: &Dag) -> Result<Self, Diagnostic> {
        let (table, targets) = Self::of_tree(puzzle, run, dag)?;
        let rows = if table.measures() { rows(puzzle, run, &table, targets) } else { Vec::new() };
        Ok(Self { rows, ..table })
    }
}

fn rows(puzzle: &dyn Notation, run: &Run, table: &Table, targets: Vec<Target>) -> Vec<Row> {
    let mut cases = vec![Shown::default(); puzzle.cases() as usize];
    let mut hits = Vec::new();
    for (id, target) in run.ids().zip(targets) {
        let mut note = |id, note: &dyn Fn(&mut Shown, u32)| {
            run.cases(id).iter().for_each(|&case| note(&mut cases[case as usize], case));
        };
        match (target, &run[id].question) {
            (Target::Answer(answer), _) => note(id, &|shown, _| shown.answers.extend([answer])),
            (Target::Node(node), Some(question)) => match table.nodes[node as usize] {
                Node::Measure(reading, _) => {
                    note(id, &|shown, case| shown.bands.extend([(reading, puzzle.expected(question, case))]));
                }
                Node::Ask(asked, ref branches) => {
                    // The branch of a hit is the last.
                    if let Some(&(hit, Target::Answer(answer))) = branches.last() {
                        for &case in run.slice(&run[id].solved) {
                            hits.push((case, (asked, hit), answer));
                        }
                    }
                    for child in run[id].children.clone() {
                        let outcome =
                            table.outcomes.find_exact(&puzzle.show_outcome(question, run[child].outcome));
                        note(child, &|shown, _| {
                            shown.outcomes.extend(outcome.map(|outcome| (asked, outcome)))
                        });
                    }
                }
            },
            (Target::Node(_), None) => {}
        }
    }
    for (case, step, answer) in hits {
        cases[case as usize].outcomes.insert(step);
        cases[case as usize].answers.insert(answer);
    }
    let rows = cases.iter().unique().flat_map(|Shown { answers, outcomes, bands }| {
        let limits = bands.iter().filter(|(_, band)| **band != Band::ALL);
        answers.iter().map(move |&answer| Row {
            answer,
            outcomes: outcomes.iter().copied().collect(),
            ranges: limits.clone().map(|(&reading, &band)| (reading, ends(band))).collect(),
        })
    });
    rows.collect()
}

/// The first and the last double in a band.
fn ends(Band { low, high }: Band) -> [f64; 2] {
    let least = match low {
        Cut::Below(number) => double(number),
        Cut::Above(number) => double(number).next_up(),
        _ => f64::MIN,
    };
    let greatest = match high {
        Cut::Above(number) => double(number),
        Cut::Below(number) => double(number).next_down(),
        _ => f64::MAX,
    };
    [least, greatest]
}
