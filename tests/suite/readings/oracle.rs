//! The verifier, `Walk`, `rule gain` and the search for overlaps, each against the worlds of random tables.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;
use oddball::{Code, Verdict};

use super::worlds::{COLUMNS, Table, Tree, number};
use crate::support::program;

#[test]
fn a_row_counts_as_all_its_worlds_together() {
    let mut proved = 0;
    for seed in 0..250 {
        let rng = &mut Rng::with_seed(seed);
        let table = Table::random(rng, 4, false);
        let tree = Tree::random(rng, &table, 4);
        let text = table.yaml(&table.prices(), &tree.yaml());
        let (program, mut histogram) = (program(&text), BTreeMap::new());
        let (mut failed, mut steps, mut cost, mut worst_cost) = (0, 0.0, 0.0, 0.0f64);
        for (index, row) in table.rows.iter().enumerate() {
            let (mut longest, mut fails) = (0, false);
            for (world, odds) in table.worlds(row) {
                let (asked, answer) = tree.follow(&world);
                (longest, fails) = (longest.max(asked.len()), fails || answer != row.answer);
                steps += row.prior * odds * asked.len() as f64;
                cost += row.prior * odds * table.cost(&asked);
                worst_cost = worst_cost.max(table.cost(&asked));
            }
            let trace = program.trace(&format!("r{index}")).unwrap();
            assert_eq!(trace.failure(), fails.then_some(Code::WrongAnswer), "{text}");
            if fails {
                failed += 1;
            } else {
                assert_eq!(trace.steps(), longest, "{text}");
                *histogram.entry(longest as u32).or_insert(0) += 1;
            }
        }
        let report = program.check();
        assert_eq!((report.cases(), report.failed()), (4, failed), "{text}");
        assert!(report.histogram().eq(histogram), "{text}");
        if failed == 0 {
            let whole: f64 = table.rows.iter().map(|row| row.prior).sum();
            let found = [report.mean(), report.mean_cost(), report.worst_cost()].map(Option::unwrap);
            for (found, expected) in found.into_iter().zip([steps / whole, cost / whole, worst_cost]) {
                assert!((found - expected).abs() < 1e-9, "{found} is not {expected}: {text}");
            }
            proved += 1;
        }
    }
    assert!((50..200).contains(&proved), "{proved}");
}

#[test]
fn a_walk_takes_each_measurement_once() {
    for seed in 0..100 {
        let rng = &mut Rng::with_seed(seed);
        let table = Table::random(rng, 5, false);
        let text = table.yaml(&table.prices(), "rule gain");
        let (program, row) = (program(&text), &table.rows[rng.usize(..5)]);
        let world = rng.choice(table.worlds(row)).unwrap().0;
        let (mut walk, mut asked, mut setups) = (program.walk().unwrap(), Vec::new(), 0);
        while let Some(question) = walk.question() {
            let column =
                COLUMNS.iter().position(|&name| name == walk.reading().unwrap_or(&question)).unwrap();
            let shown =
                walk.reading().map_or(format!("v{}", world[column]), |_| number(world[column]).to_string());
            setups += walk.setups().len();
            walk.follow(&shown).unwrap();
            asked.push(COLUMNS[column]);
        }
        assert_eq!(walk.answer(), Some(format!("a{}", row.answer)), "{text}");
        assert!(asked.iter().all_unique(), "{text}");
        assert_eq!(setups, usize::from(asked.contains(&"q") || asked.contains(&"w")), "{text}");
        assert!(asked.iter().all(|_| walk.back()) && !walk.back());
    }
}

#[test]
fn rows_are_inseparable_just_if_they_share_a_world() {
    let mut separable = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let mut table = Table::random(rng, if seed % 3 == 0 { 60 } else { 6 }, false);
        // With one odd row among many, no other pair can stand in for one that is missed.
        table.rows.iter_mut().enumerate().for_each(|(index, row)| row.answer = i32::from(index == 1));
        let meet = |row, column| {
            let own = table.hidden(&table.rows[1], column);
            table.hidden(row, column).iter().any(|(value, _)| own.iter().any(|other| other.0 == *value))
        };
        let overlaps = table.rows.iter().any(|row| row.answer == 0 && (0..4).all(|column| meet(row, column)));
        let questions = ["any", "yes-no"][seed as usize % 2];
        let text = table.yaml(&format!("ignore: tag, questions: {questions}"), "rule gain");
        let report = program(&text).check();
        let warns = report.findings().iter().any(|finding| finding.code() == Code::Indistinguishable);
        assert_eq!((warns, report.verdict() != Verdict::Proved), (overlaps, overlaps), "{text}");
        let grouped = text.replace("ignore: tag", "ignore: tag, ties: group");
        assert_eq!(program(&grouped).check().verdict(), Verdict::Proved, "{grouped}");
        separable += usize::from(!overlaps);
    }
    assert!((30..120).contains(&separable), "{separable}");
}

#[test]
fn gain_asks_what_leaves_the_least_doubt() {
    let mut compared = 0;
    for seed in 0..200 {
        let (is_sure, yes_no) = (seed % 2 == 0, seed % 4 < 2);
        let table = Table::random(&mut Rng::with_seed(seed), 7, is_sure);
        let doubt = |column: usize, outcome: &dyn Fn(i32) -> i32| {
            let cells = table.rows.iter().flat_map(|row| {
                let hidden = table.hidden(row, column).into_iter();
                hidden.map(move |(value, odds)| ((outcome(value), row.answer), row.prior * odds))
            });
            let joint = cells.into_grouping_map().sum();
            let parts = joint.iter().map(|(key, weight)| (key.0, *weight)).into_grouping_map().sum();
            joint
                .iter()
                .filter(|cell| *cell.1 > 0.0)
                .map(|(key, weight)| weight * (parts[&key.0] / weight).ln())
                .sum()
        };
        let settings = format!("ignore: tag, questions: {}", if yes_no { "yes-no" } else { "any" });
        let text = table.yaml(&settings, "rule gain");
        let Some(question) = program(&text).walk().unwrap().question() else { continue };
        let words = question.split(' ').collect_vec();
        let column = COLUMNS.iter().position(|&name| name == words[0]).unwrap();
        let chosen: f64 = match words[1..] {
            ["is", value] => doubt(column, &|x| (format!("v{x}") == value).into()),
            ["<=", limit] => doubt(column, &|x| (number(x) <= limit.parse().unwrap()).into()),
            ["<", limit] => doubt(column, &|x| (number(x) < limit.parse().unwrap()).into()),
            _ => doubt(column, &|x| x),
        };
        // A question that every row can answer either way is passed over, as is a cut inside a range.
        let is_telling = |column, value| {
            table.rows.iter().any(|row| table.hidden(row, column).iter().all(|x| x.0 != value))
        };
        let values = (0..2).cartesian_product(0..3).filter(|&(column, value)| is_telling(column, value));
        let values = values.filter(|&(column, value)| table.values(column).contains(&value));
        let values =
            values.map(|(column, value)| doubt(column, &|x| if yes_no { (x == value).into() } else { x }));
        let cuts = (2..4).cartesian_product(0..16).filter(|_| is_sure);
        for other in values.chain(cuts.map(|(column, cut)| doubt(column, &|x| (x <= cut).into()))) {
            assert!(chosen <= other + 1e-6, "{question}: {text}");
            compared += 1;
        }
    }
    assert!(compared > 2000, "{compared}");
}
