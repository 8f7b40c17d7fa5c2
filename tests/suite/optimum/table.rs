//! Small random tables, with every setting that changes the optimum.

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::model::{Model, Question};

#[derive(Debug)]
struct Seed(u64);

struct Row {
    answer: usize,
    prior: u64,
    /// The values that each test may show.
    cells: Vec<Vec<u8>>,
}

/// A row is at most four cases, so this many parts share its weight exactly.
const PARTS: u64 = 4;

fn rows(rng: &mut Rng, tests: usize, has_answer: bool, has_priors: bool) -> Vec<Row> {
    let (count, values, has_either) = (rng.usize(1..=12), rng.u8(2..=4), rng.bool());
    let row = |index| {
        let mut cells = (0..tests).map(|_| vec![rng.u8(..values)]).collect_vec();
        for _ in 0..2 {
            let cell = &mut cells[rng.usize(..tests)];
            if has_either && cell.len() == 1 && rng.u8(..4) == 0 {
                cell.push((cell[0] + 1) % values);
            }
        }
        let prior = if has_priors { [0, 0, 1, 2, 3, 10, 50][rng.usize(..7)] } else { 1 };
        Row {
            answer: if has_answer { rng.usize(..4) } else { index },
            prior: prior.max(u64::from(index == 0)),
            cells,
        }
    };
    (0..count).map(row).collect()
}

fn csv(rows: &[Row], tests: usize) -> String {
    let header = format!("name,answer,prior,{}", (0..tests).map(|test| format!("t{test}")).join(","));
    let lines = rows.iter().enumerate().map(|(index, row)| {
        let mut cells = row.cells.iter().map(|cell| cell.iter().map(|value| format!("v{value}")).join("/"));
        format!("r{index},a{},{},{}", row.answer, row.prior, cells.join(","))
    });
    std::iter::once(header).chain(lines).join("\\n")
}

impl From<Seed> for Model {
    fn from(Seed(seed): Seed) -> Self {
        let mut rng = Rng::with_seed(seed);
        let [has_answer, has_priors, has_costs] = [(); 3].map(|()| rng.bool());
        let (tests, groups) = (rng.usize(1..=7), rng.u8(..3) > 0);
        let rows = rows(&mut rng, tests, has_answer, has_priors);
        let costs = (0..tests).map(|_| if has_costs { rng.u64(1..=9) } else { 1 }).collect_vec();

        let cases = rows.iter().flat_map(|row| {
            row.cells.iter().multi_cartesian_product().map(move |cells: Vec<&u8>| (row, cells))
        });
        let cases = cases.collect_vec();
        let classes = cases.iter().map(|(row, cells)| {
            // What must be said is a set of answers, here as bits.
            let twins = cases.iter().filter(|other| groups && other.1 == *cells);
            twins.fold(1 << row.answer, |answers, twin| answers | 1 << twin.0.answer)
        });
        let share = |row: &Row| row.prior * PARTS / row.cells.iter().map(Vec::len).product::<usize>() as u64;
        let questions = costs.iter().enumerate().map(|(test, &cost)| {
            let outcomes = cases.iter().map(|(_, cells)| format!("v{}", cells[test]));
            Question { cost, ..Question::new(format!("t{test}"), test, outcomes) }
        });

        let prices = costs.iter().enumerate().map(|(test, cost)| format!("t{test}: {cost}")).join(", ");
        let settings = [
            (has_answer, "answer: answer".into()),
            (has_priors, "weight: prior".into()),
            (has_costs, format!("costs: {{{prices}}}")),
            (groups, "ties: group".into()),
        ];
        let settings = settings.iter().filter(|pair| pair.0).map(|pair| format!(", {}", pair.1)).join("");
        let csv = csv(&rows, tests);
        Self {
            puzzle: format!("{{kind: table, csv: \"{csv}\", either: /, ignore: [answer, prior]{settings}}}"),
            classes: classes.collect(),
            weights: cases.iter().map(|(row, _)| share(row)).collect(),
            questions: questions.collect(),
            hit: None,
            legality: None,
        }
    }
}

#[test]
fn solve_agrees_on_tables() {
    super::solve_agrees_on(any::<u64>().no_shrink().prop_map(Seed));
}

#[test]
fn solve_agrees_on_tables_at_the_tightest_limits() {
    super::guessing::agrees_at_the_tightest_limits(300, any::<u64>().no_shrink().prop_map(Seed));
}

#[test]
fn next_agrees_on_tables() {
    super::next::agrees_on(any::<u64>().no_shrink().prop_map(Seed), super::Symmetric::Listed);
}
