//! Tables with many rows, beside the optimal-tree solvers. `docs/benchmarks.md` gives the command.
//!
//! `TABLES` is the folder of the data sets, and `PYTHON` an interpreter that has the peers. Without the first
//! only made-up tables are timed, and without the second only oddball.

mod timing;

use std::env;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use itertools::Itertools;
use serde_json::Value;

/// A name, how it is asked, its least depth, its peer, and some depths that are too few.
type DataSet = (&'static str, &'static str, u64, &'static str, &'static [u64]);

const DATA_SETS: [DataSet; 5] = [
    ("iris", "readings: all", 4, "contree", &[]),
    ("wine", "readings: all", 3, "contree", &[]),
    ("wdbc", "readings: all", 4, "contree", &[2, 3]),
    ("mushroom", "questions: yes-no", 3, "streed", &[]),
    ("tic-tac-toe", "questions: yes-no", 7, "streed", &[3, 4, 5, 6]),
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

/// The peer's least seconds for some depths, and its errors at each.
fn peer(name: &str, table: &Path, depths: &[u64]) -> Option<(f64, Vec<f64>)> {
    let mut command = Command::new(env::var_os("PYTHON")?);
    command.args(["benches/tree_peers.py", name]).arg(table).args(depths.iter().map(u64::to_string));
    let figures = |(_, printed): (f64, String)| {
        printed.split_whitespace().map(|word| word.parse().unwrap()).collect::<Vec<f64>>()
    };
    timing::runs(&mut command)
        .map(figures)
        .map(|all| (all[0], all[1..].to_vec()))
        .min_by(|a, b| a.0.total_cmp(&b.0))
}

fn data_set(folder: &str, (name, asked, least, rival, shallow): DataSet) {
    let table = std::path::absolute(format!("{folder}/{name}.csv")).unwrap();
    let text = format!("puzzle: {{kind: table, file: {table:?}, answer: class, {asked}}}");
    let report = |job: String, ours: f64, theirs: Option<(f64, _)>| {
        let theirs = theirs.map_or(f64::NAN, |theirs| theirs.0);
        println!("{name:12} {job:22} {rival} {theirs:.4} s, oddball {ours:.4} s, 1/{:.1}", theirs / ours);
    };
    let ((ours, found), theirs) =
        (oddball(&text, "solve --threads 1"), peer(rival, &table, &[least - 1, least]));
    assert!(found["status"] == "optimal" && found["worst"] == least, "{found}");
    assert!(theirs.iter().all(|(_, errors)| errors[0] > 0.0 && errors[1] == 0.0), "{theirs:?}");
    report(format!("least depth {least}"), ours, theirs);
    for &depth in shallow {
        let (ours, found) = oddball(&text, &format!("solve --threads 1 --minimize errors --limit {depth}"));
        let errors = (found["error_rate"].as_f64().unwrap() * found["cases"].as_f64().unwrap()).round();
        let theirs = peer(rival, &table, &[depth]);
        assert!(
            found["status"] == "optimal" && theirs.iter().all(|theirs| theirs.1 == [errors]),
            "{found} {theirs:?}"
        );
        report(format!("{errors} errors at depth {depth}"), ours, theirs);
    }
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
