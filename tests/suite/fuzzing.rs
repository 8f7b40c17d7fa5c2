//! `oddball fuzz`, as a user runs it.

use std::fs;

use itertools::Itertools;
use oddball::{Program, Verdict};
use serde_json::{Value, json};

use crate::support::{Sandbox, files_under};

const CLASSIC: &str = "strategies/twelve-balls.yaml";

/// The JSON of a run, which must complete and give every try one verdict.
fn fuzz(sandbox: &Sandbox, file: &str, tries: u64, options: &str) -> Value {
    let output = sandbox.output(&format!("fuzz {file} --cases {tries} --json {options}"));
    let summary: Value = serde_json::from_str(&output).unwrap();
    let [tried, proved, refuted, distinct, shapes] =
        ["tried", "proved", "refuted", "distinct", "shapes"].map(|key| number(&summary[key]));
    assert_eq!((tried, proved + refuted), (tries, tries), "{summary}");
    assert!(shapes <= distinct && distinct <= proved + 1, "{summary}");
    assert_eq!(list(&summary["breaks"]).iter().map(|way| number(&way["count"])).sum::<u64>(), refuted);
    summary
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// A sandbox in which `edited.yaml` is the classic file with `old` replaced once.
fn edited(old: &str, new: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("edited.yaml", sandbox.read(CLASSIC).replacen(old, new, 1));
    sandbox
}

#[test]
fn a_thousand_tries_find_a_hundred_strategies_of_five_shapes() {
    let summary = fuzz(&Sandbox::new(), CLASSIC, 1000, "--seed 1");
    assert!(number(&summary["distinct"]) >= 100 && number(&summary["shapes"]) >= 5, "{summary}");
    assert_eq!((&summary["best"]["worst"], &summary["best"]["mean"]), (&json!(3), &json!(3.0)));
}

#[test]
fn strategies_that_split_alike_count_once() {
    let sandbox = Sandbox::new();
    sandbox.write("three.yaml", "{puzzle: {kind: weighing, balls: 3, odd: light}, limit: 1}");
    let summary = fuzz(&sandbox, "three.yaml", 100, "--seed 1");
    assert!(number(&summary["proved"]) > 10, "{summary}");
    assert_eq!((number(&summary["distinct"]), number(&summary["shapes"])), (1, 1));
}

#[test]
fn the_printed_seed_repeats_the_run() {
    let sandbox = Sandbox::new();
    let run = |options: &str| sandbox.output(&format!("fuzz {CLASSIC} --cases 50 {options}"));
    let first = run("");
    let seed = first.split_once("seed ").unwrap().1.split_once(':').unwrap().0;
    assert_eq!(run(&format!("--seed {seed}")), first);

    let [one, two] = ["--seed 1", "--seed 2"].map(|seed| fuzz(&sandbox, CLASSIC, 50, seed));
    assert_eq!((number(&one["seed"]), number(&two["seed"])), (1, 2));
    assert_ne!(one["breaks"], two["breaks"]);
}

#[test]
fn saved_files_have_the_verdict_of_their_folder() {
    for (file, tries) in [(CLASSIC, 300), ("strategies/hurkle-original.yaml", 60)] {
        let sandbox = Sandbox::new();
        let [first, second] = ["first", "second"].map(|out| {
            fuzz(&sandbox, file, tries, &format!("--seed 1 --out {out}"));
            files_under(&sandbox.path(out)).iter().map(|path| fs::read_to_string(path).unwrap()).collect_vec()
        });
        assert_eq!(first, second);
        for (folder, verdict) in [("first/proved", Verdict::Proved), ("first/refuted", Verdict::Refuted)] {
            let saved = files_under(&sandbox.path(folder));
            assert!((1..=32).contains(&saved.len()), "{saved:?}");
            for path in saved {
                let report = Program::open(path).unwrap().check();
                assert_eq!(report.verdict(), verdict, "{report}");
            }
        }
    }
}

#[test]
fn a_bare_puzzle_is_fuzzed_from_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.yaml", "{puzzle: {kind: weighing, balls: 12}, limit: 3}");
    let summary = fuzz(&sandbox, "bare.yaml", 100, "--seed 1");
    assert!(number(&summary["distinct"]) >= 10, "{summary}");
    assert_eq!((&summary["fragility"], &summary["repair"]), (&json!([]), &Value::Null));
}

#[test]
fn nothing_is_found_where_nothing_exists() {
    let sandbox = edited("balls: 12", "balls: 13");
    for (file, options) in [("edited.yaml", "--seed 1"), (CLASSIC, "--seed 1 --limit 2")] {
        let summary = fuzz(&sandbox, file, 50, options);
        assert_eq!(number(&summary["proved"]), 0);
        assert!(summary["best"].is_null() && summary["repair"].is_null(), "{summary}");
    }
}

#[test]
fn fragility_tells_forced_questions_from_free_ones() {
    let sandbox = Sandbox::new();
    let (summary, text) = (fuzz(&sandbox, CLASSIC, 1, "--seed 1"), sandbox.read(CLASSIC));
    let rows = list(&summary["fragility"]);
    let lines = text.lines().zip(1..).filter(|(line, _)| line.trim_start().starts_with("weigh:"));
    assert_eq!(
        rows.iter().map(|row| number(&row["line"])).collect_vec(),
        lines.map(|(_, number)| number).collect_vec()
    );
    let row = |question: &str| rows.iter().find(|row| row["question"] == question).unwrap();
    assert!(number(&row("1 vs 2")["tried"]) > 0 && row("1 vs 2")["survived"] == 0, "{summary}");
    // Ten other balls are known to be good by then.
    assert!((1..=10).contains(&number(&row("12 vs 1")["survived"])), "{summary}");
}

#[test]
fn a_break_is_shrunk_and_names_a_case() {
    let sandbox = Sandbox::new();
    let summary = fuzz(&sandbox, CLASSIC, 200, "--seed 1");
    let way = list(&summary["breaks"]).iter().find(|way| way["code"] == "missing-branch").unwrap();
    assert!(!list(&way["examples"]).is_empty());
    for example in list(&way["examples"]) {
        assert_eq!(list(&example["edits"]).len(), 1, "{example}");
        sandbox.output(&format!("trace {CLASSIC} {}", example["case"]));
    }
}

#[test]
fn each_example_of_a_break_fails_for_its_case_in_the_way_that_it_is_filed_under() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.yaml", "{puzzle: {kind: mastermind, pegs: 3, colors: 4}, limit: 4}");
    let summary = fuzz(&sandbox, "bare.yaml", 150, "--seed 1 --out found");
    assert!(list(&summary["breaks"]).len() > 1, "{summary}");
    for way in list(&summary["breaks"]) {
        let code = way["code"].as_str().unwrap();
        for (example, number) in list(&way["examples"]).iter().zip(1..) {
            let saved =
                Program::open(sandbox.path(format!("found/refuted/seed-1-{code}-{number}.yaml"))).unwrap();
            let failure = saved.trace(example["case"].as_str().unwrap()).unwrap().failure();
            assert_eq!(failure.unwrap().to_string(), code, "{example}");
        }
    }
}

#[test]
fn one_wrong_answer_is_repaired_by_one_edit() {
    let sandbox = edited("balance: 7 light", "balance: 7 heavy");
    let line = sandbox.read("edited.yaml").lines().position(|line| line.contains("7 heavy")).unwrap() + 1;
    let summary = fuzz(&sandbox, "edited.yaml", 50, "--seed 1");
    assert_eq!(summary["repair"]["edits"], json!([format!("line {line}: answer `7 light`")]));
}

#[test]
fn a_slip_in_one_question_is_repaired_by_one_edit_and_saved() {
    let last_guess = "puzzle: {kind: hurkle, size: [7, 1]}
strategy: {guess: 4 1, west: {guess: 2 1, else: deduce}, east: {guess: 6 1, west: 5 1, east: 1 1}}";
    let one_ball = Sandbox::new().read(CLASSIC).replacen("vs 5 6 7 8", "vs 5 6 7 9", 1);
    for (text, edit) in [(last_guess, "`1,1` becomes `7,1`"), (&one_ball, "becomes `1 2 3 4 vs 5 6 7 8`")] {
        let sandbox = Sandbox::new();
        sandbox.write("slip.yaml", text);
        let summary = fuzz(&sandbox, "slip.yaml", 1, "--seed 1 --out found");
        assert!(
            matches!(list(&summary["repair"]["edits"]), [only] if only.as_str().unwrap().ends_with(edit)),
            "{summary}"
        );
        sandbox.output("check found/repair/seed-1.yaml");
    }
}

#[test]
fn an_invalid_file_is_not_fuzzed() {
    let ran = edited("1 vs 2", "1 vs 1").run("fuzz edited.yaml --json");
    assert_eq!((ran.status, &ran.json()["findings"][0]["code"]), (2, &json!("bad-question")));
}
