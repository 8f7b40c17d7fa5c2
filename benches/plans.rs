//! Puzzles with lies, and fixed plans: whole processes on one thread, each given a minute.

mod timing;

use std::process::Command;

use itertools::Itertools;
use serde_json::Value;

const FILE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/plan.yaml");

fn comparisons(numbers: u32, lies: u32) -> String {
    let below = format!("{{with: {{y: 2..{numbers}}}, outcome: x < y}}");
    format!("custom, hidden: {{x: 1..{numbers}}}, questions: {{below: {below}}}, lies: {lies}")
}

fn pools(people: u32, sick: u32) -> String {
    let test = format!("{{with: {{pool: subsets(range({people}))}}, outcome: any(x in sick for x in pool)}}");
    format!(
        "custom, hidden: {{sick: \"combinations(range({people}), {sick})\"}}, questions: {{test: {test}}}"
    )
}

/// Random yes/no tests, with costs from 1 to 10.
fn panel(rows: u32, tests: u32) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let costs = (0..tests).map(|test| format!("t{test}: {}", rng.u32(1..=10))).join(", ");
    let header = (0..tests).map(|test| format!(",t{test}")).join("");
    let cells =
        (0..rows).map(|row| format!("\\nr{row},{}", (0..tests).map(|_| rng.u8(..2)).join(","))).join("");
    format!("table, csv: \"name{header}{cells}\", costs: {{{costs}}}")
}

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let rows = [
        ("lies-1-of-100", comparisons(100, 1)),
        ("lies-1-of-1000", comparisons(1000, 1)),
        ("lies-1-of-100-twice", comparisons(100, 2)),
        ("lies-39-balls", "weighing, balls: 39, lies: 1".to_owned()),
        ("fixed-39-balls", "weighing, balls: 39".to_owned()),
        ("fixed-363-balls", "weighing, balls: 363".to_owned()),
        ("fixed-12-balls-lying", "weighing, balls: 12, lies: 1".to_owned()),
        ("fixed-wine-16", pools(16, 1)),
        ("fixed-pools-2-of-10", pools(10, 2)),
        ("fixed-pools-2-of-13", pools(13, 2)),
        ("fixed-panel-100x40", panel(100, 40)),
        ("fixed-panel-1000x100", panel(1000, 100)),
    ];
    for (name, puzzle) in rows.iter().filter(|row| row.0.contains(&filter)) {
        std::fs::write(FILE, format!("puzzle: {{kind: {puzzle}}}")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_oddball"));
        command
            .args(["solve", FILE, "--json", "--threads", "1"])
            .args(name.starts_with("fixed").then_some("--fixed"));
        let (seconds, printed) = timing::best(&mut command);
        let found: Value = serde_json::from_str(&printed).unwrap();
        let value = if found["worst_cost"].is_null() { &found["worst"] } else { &found["worst_cost"] };
        println!("{name:22} {seconds:6.2} s  {} {value}, bound {}", found["status"], found["lower_bound"]);
    }
}
