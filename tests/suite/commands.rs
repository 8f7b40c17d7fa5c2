//! What scripts rely on in `check`, `trace` and `compile`.

use serde_json::{Value, json};

use crate::support::{Sandbox, figures};

const PROVED: &str =
    "puzzle: {kind: weighing, balls: 3, odd: light}\nstrategy: {weigh: 1 vs 2, else: deduce}\n";
const REFUTED: &str = "\
puzzle: {kind: weighing, balls: 3, odd: light}
limit: 1
strategy: {weigh: 1 vs 2, left: 3 light, else: deduce}
";

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("work/invalid.yaml", "puzzle: {kind: chess}");
    sandbox.write("work/proved.yaml", PROVED);
    sandbox.write("work/refuted.yaml", REFUTED);
    sandbox
}

#[test]
fn exit_statuses() {
    let sandbox = sandbox();
    sandbox.write("empty/notes.txt", "");
    for (arguments, status) in [
        ("check strategies/", 0),
        ("validate work/proved.yaml", 0),
        ("check work/refuted.yaml work/proved.yaml", 1),
        ("check work/invalid.yaml work/refuted.yaml", 2),
        ("check absent.yaml", 2),
        ("check empty", 2),
        ("check", 2),
        ("check work/proved.yaml --limit 0", 1),
        ("check work/proved.yaml --limit many", 2),
        ("trace work/refuted.yaml 1 light", 0),
        ("trace work/refuted.yaml 2 light", 1),
        ("trace work/proved.yaml 2 light --limit 0", 1),
        ("trace work/refuted.yaml 2 heavy", 2),
        ("compile work/refuted.yaml", 0),
        ("compile work/invalid.yaml", 2),
        ("compile work/proved.yaml -o absent/out.yaml", 2),
        ("render work/refuted.yaml", 0),
        ("render work/invalid.yaml", 2),
        ("render work/proved.yaml --case 9", 2),
    ] {
        let ran = sandbox.run(arguments);
        assert_eq!(ran.status, status, "oddball {arguments}: {ran:?}");
    }
}

#[test]
fn json_locates_and_replays_a_failure() {
    let report = sandbox().run("check work/refuted.yaml --json").json();
    let has = |object: &Value, fields: Value| {
        for (key, value) in fields.as_object().unwrap() {
            assert_eq!(object.get(key), Some(value), "{key}");
        }
    };
    has(
        &report,
        json!({"file": "work/refuted.yaml", "verdict": "refuted", "limit": 1, "cases": 3, "failed": 1}),
    );
    has(&report, json!({"worst": 1, "total": 2, "mean": null, "histogram": {"1": 2}}));
    let finding = &report["findings"][0];
    has(finding, json!({"code": "wrong-answer", "severity": "error", "line": 3, "column": 33, "count": 1}));
    has(finding, json!({"cases": ["2 light"], "path": [{"question": "1 vs 2", "outcome": "left"}]}));
    assert!(report["puzzle"].is_string() && finding["message"].is_string());
}

#[test]
fn every_file_gets_a_line_of_json_even_after_a_bad_one() {
    let ran = sandbox().run("check absent.yaml work --json");
    let verdict = |line| serde_json::from_str::<Value>(line).unwrap()["verdict"].clone();
    assert_eq!(
        ran.stdout.lines().map(verdict).collect::<Vec<_>>(),
        ["invalid", "invalid", "proved", "refuted"]
    );
}

#[test]
fn a_dash_reads_standard_input() {
    let ran = sandbox().feed("check - --json", REFUTED);
    assert_eq!((ran.status, &ran.json()["failed"]), (1, &json!(1)));
}

#[test]
fn an_imposed_puzzle_replaces_an_easier_one_and_a_limit_overrides_both() {
    let sandbox = sandbox();
    sandbox.write("task.yaml", "puzzle: {kind: weighing, balls: 3}\nlimit: 2");
    let report = sandbox.run("check work/proved.yaml --puzzle task.yaml --json").json();
    assert_eq!([&report["limit"], &report["cases"], &report["failed"]], [2, 6, 6]);
    assert_eq!(sandbox.run("check work/proved.yaml --puzzle task.yaml --limit 5 --json").json()["limit"], 5);
}

#[test]
fn cases_over_the_limit_fail_and_still_count_their_steps() {
    let report = sandbox().run("check strategies/hurkle.yaml --limit 3 --json").json();
    assert_eq!([&report["cases"], &report["failed"], &report["worst"], &report["total"]], [225, 176, 4, 841]);
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let sandbox = sandbox();
    for (arguments, status) in [("check work/refuted.yaml", 1), ("render strategies/hurkle.yaml", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(status), vec![]), "{arguments}");
    }
}

#[test]
fn a_seed_fixes_the_case_that_is_traced() {
    let sandbox = sandbox();
    let trace = |seed| sandbox.output(&format!("trace strategies/hurkle.yaml --seed {seed}"));
    assert_eq!(trace(1), trace(1));
    assert_ne!(trace(1), trace(2));
}

#[test]
fn a_compiled_file_is_explicit_and_checks_from_another_folder() {
    let sandbox = sandbox();
    sandbox.write("borrows.yaml", "puzzle: strategies/hurkle.yaml\nstrategy: rule halve");
    for file in ["borrows", "work/refuted", "strategies/twelve-balls-short", "strategies/twelve-balls-fixed"]
    {
        sandbox.output(&format!("compile {file}.yaml -o work/explicit.yaml"));
        let check = |file| figures(&sandbox.run(&format!("check {file}.yaml --json")).json());
        assert_eq!(check("work/explicit"), check(file), "{file}");
        let text = sandbox.read("work/explicit.yaml");
        for shorthand in ["rule ", "plan:", "mirror", "else", "deduce"] {
            assert!(!text.contains(shorthand), "{shorthand} in\n{text}");
        }
    }
}

#[test]
fn identical_subtrees_become_one_node() {
    let text = "
puzzle: {kind: weighing, balls: 2, spares: 1, identify: ball}
strategy:
  weigh: 1 vs 2
  left: {weigh: 1 vs 3, tips: 1, balance: 2}
  right: {weigh: 1 vs 3, tips: 1, balance: 2}
";
    let dag = sandbox().feed("compile - --format json", text).json();
    let nodes = dag["nodes"].as_array().unwrap().iter().map(|node| json!([node["text"], node["cases"]]));
    assert_eq!(nodes.collect::<Value>(), json!([["1 vs 2", 4], ["1 vs 3", 4], ["1", 2], ["2", 2]]));
    assert_eq!(dag["edges"].as_array().unwrap().len(), 5);
}
