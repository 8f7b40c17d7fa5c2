//! The fewest errors on data that no small tree fits, against trying every question at every node.

use fastrand::Rng;
use itertools::Itertools;
use oddball::Objective;

use super::solve;
use crate::support::seeds;

/// A weight, a class, and cells. The first `readings` of those are numbers.
type Row = (u32, u8, Vec<u32>);

fn fewest(rows: &[&Row], readings: usize, depth: u32) -> u32 {
    let weights = rows.iter().map(|row| (row.1, row.0)).into_grouping_map().sum();
    let here = weights.values().sum::<u32>() - weights.values().max().unwrap_or(&0);
    let questions =
        rows.iter().filter(|_| depth > 0).flat_map(|row| row.2.iter().copied().enumerate()).unique();
    let asking = |(column, value): (usize, u32)| {
        let (yes, no): (Vec<&Row>, Vec<&Row>) =
            rows.iter().partition(|row| row.2[column] == value || column < readings && row.2[column] < value);
        fewest(&yes, readings, depth - 1) + fewest(&no, readings, depth - 1)
    };
    questions.map(asking).fold(here, u32::min)
}

#[test]
fn the_fewest_errors_are_those_of_brute_force() {
    for seed in seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let (depth, readings, classes, heaviest) =
            (rng.u32(1..=4), rng.usize(..=3), rng.u8(2..=4), rng.choice([1, 1, 3]).unwrap());
        let (size, values) = [(150, 40), (150, 25), (60, 9), (24, 4)][depth as usize - 1];
        let row = |_| {
            (
                rng.u32(1..=heaviest),
                rng.u8(..classes),
                (0..3).map(|column| rng.u32(..if column < readings { values } else { 4 })).collect(),
            )
        };
        let rows: Vec<Row> = (0..size).map(row).collect();
        let line = |(place, (weight, class, cells)): (usize, &Row)| {
            let cell =
                |(column, cell)| if column < readings { format!("{cell}.5") } else { format!("v{cell}") };
            format!("\nr{place},c{class},{weight},{}", cells.iter().enumerate().map(cell).join(","))
        };
        let csv = format!("name,class,prior,a,b,c{}", rows.iter().enumerate().map(line).join(""));
        let text = format!(
            "puzzle: {{kind: table, answer: class, weight: prior, questions: yes-no, csv: {csv:?}}}\nlimit: {depth}"
        );
        let (errors, whole) =
            (fewest(&rows.iter().collect_vec(), readings, depth), rows.iter().map(|row| row.0).sum::<u32>());
        solve(&text, Objective::Errors, Some(f64::from(errors) / f64::from(whole)));
    }
}
