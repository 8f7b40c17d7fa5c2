//! Tables with many rows, beside the optimal-tree solvers. `docs/benchmarks.md` gives the command.
//!
//! `TABLES` is the folder of the data sets, and `PYTHON` an interpreter that has the peers. Without the first
//! only made-up tables are timed, and without the second only oddball.

mod timing;

use std::env;
use std::process::Command;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::Value;

/// Each with how it is asked, its least depth, and its peer.
const DATA_SETS: [(&str, &str, u64, &str); 5] = [
    ("iris", "readings: all", 4, "contree"),
    ("wine", "readings: all", 3, "contree"),
    ("wdbc", "readings: all", 4, "contree"),
    ("mushroom", "questions: yes-no", 3, "streed"),
    ("tic-tac-toe", "questions: yes-no", 7, "streed"),
];
const FILE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/table.yaml");
const CSV: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/table.csv");

/// The seconds that a command takes on a file with this text, and its JSON.
fn oddball(text: &str, arguments: &str) -> (f64, Value) {
    std::fs::write(FILE, text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddball"));
    let (seconds, printed) = timing::best(command.args(arguments.split(' ')).args([FILE, "--json"]));
    (seconds, serde_json::from_str(&printed).unwrap())
}

fn data_set(folder: &str, (name, asked, depth, peer): (&str, &str, u64, &str)) {
    let table = std::path::absolute(format!("{folder}/{name}.csv")).unwrap();
    let text = format!("puzzle: {{kind: table, file: {table:?}, answer: class, {asked}}}");
    let (ours, found) = oddball(&text, "solve --threads 1");
    assert!(found["status"] == "optimal" && found["worst"] == depth, "{found}");
    let theirs = env::var_os("PYTHON").map_or(f64::NAN, |python| {
        let mut command = Command::new(python);
        command.args(["benches/tree_peers.py", peer]).arg(table).arg(depth.to_string());
        let fitting = timing::runs(&mut command).map(|(_, printed)| printed.trim().parse().unwrap());
        fitting.fold(f64::INFINITY, f64::min)
    });
    println!("{name:12} {peer} {theirs:.3} s, oddball {ours:.3} s, 1/{:.1}", theirs / ours);
}

/// Eight readings of four classes, whose clouds overlap.
fn clouds(rows: usize) {
    let mut rng = Rng::with_seed(1);
    let lines = (0..rows).map(|row| {
        let mut reading = |index: usize| {
            let noise: u32 = (0..4).map(|_| rng.u32(..25_000)).sum();
            f64::from(noise + 12_000 * (row % 4 * (index + 1) % 5) as u32) / 1000.0
        };
        format!("\nr{row},{},c{}", (0..8).map(&mut reading).join(","), row % 4)
    });
    std::fs::write(CSV, format!("name,a,b,c,d,e,f,g,h,class{}", lines.format(""))).unwrap();
    let puzzle = format!("puzzle: {{kind: table, file: {CSV:?}, answer: class, readings: all}}");
    let (rule, checked) = oddball(&format!("{puzzle}\nstrategy: rule gain"), "check");
    let (_, found) = oddball(&puzzle, "solve --threads 1 --time 10");
    println!(
        "{rows} rows: rule gain {rule:.2} s, depth {}; after 10 s of solve, depth {} and bound {}",
        checked["worst"], found["worst"], found["lower_bound"]
    );
}

fn main() {
    let filter = env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    if let Ok(folder) = env::var("TABLES") {
        DATA_SETS.into_iter().filter(|set| set.0.contains(&filter)).for_each(|set| data_set(&folder, set));
    }
    if "clouds".contains(&filter) {
        [10_000, 100_000].into_iter().for_each(clouds);
    }
}
