//! A claim is no wider than the search behind it, and a stop is heard wherever the time goes.

use serde_json::json;

use crate::support::Sandbox;

const THIEF: &str =
    "puzzle: {kind: logic, categories: {name: [A, B, C, D], role: {thief: 1, honest: 3}}}\nlimit: 2\n";
const BY_HALVES: &str = "strategy:
  ask: A is thief or B is thief
  yes: {ask: A is thief, else: deduce}
  no: {ask: C is thief, else: deduce}";
const SCOPE: &str = "questions of the form ENTITY is VALUE";

#[test]
fn every_claim_about_a_logic_grid_states_its_scope() {
    let sandbox = Sandbox::new();
    sandbox.write("bare.yaml", THIEF);
    sandbox.write("halves.yaml", format!("{THIEF}{BY_HALVES}"));
    assert_eq!(sandbox.run("check halves.yaml").status, 0);
    let solved = sandbox.run("solve bare.yaml --json").json();
    assert_eq!(json!([solved["status"], solved["scope"]]), json!(["impossible", SCOPE]));
    for (command, input) in [
        ("solve bare.yaml", ""),
        ("solve bare.yaml --limit 3 -o out.yaml", ""),
        ("check bare.yaml", ""),
        ("check halves.yaml --compare", ""),
        ("check halves.yaml --compare --limit 3", ""),
        ("play bare.yaml --hide", "hint\n"),
        ("play bare.yaml --hide", "answer A is thief\n"),
    ] {
        let ran = sandbox.feed(command, input);
        assert!(ran.stdout.contains(SCOPE) || ran.stderr.contains(SCOPE), "{command}: {ran:?}");
    }
    assert!(sandbox.run("solve strategies/hurkle.yaml --json").json().get("scope").is_none());
}

#[test]
fn pruning_deletes_what_the_puzzle_lost_and_keeps_the_rest_of_the_text() {
    let sandbox = Sandbox::new();
    let puzzle = "version: 1\npuzzle: {kind: table, csv: \"fault,led,hum\\nA,on,y\\nB,off,y\\nD,off,n\"}\n";
    for (stale, mended, deleted) in [
        (
            "strategy:\n  ask: LED # first\n  on: A\n  dim: C\n  off: {ask: hum, else: deduce}\n",
            "strategy:\n  ask: LED # first\n  on: A\n  off: {ask: hum, else: deduce}\n",
            1,
        ),
        (
            "strategy:\n  ask: LED\n  on: {ask: hum, y: A, n: C}\n  off: {ask: smell, burnt: B, none: E}\n",
            "strategy:\n  ask: LED\n  \"on\":\n    ask: hum\n    y: A\n  \"off\":",
            2,
        ),
    ] {
        sandbox.write("t.yaml", format!("{puzzle}{stale}"));
        let refused = sandbox.run("solve t.yaml");
        assert!(refused.status == 2 && refused.stderr.contains("`--prune`"), "{refused:?}");
        let solved = sandbox.run("solve t.yaml --prune --json -o t.yaml").json();
        let notes = solved["findings"].as_array().unwrap().iter().filter(|note| note["code"] == "pruned");
        assert_eq!((&solved["status"], notes.count()), (&json!("optimal"), deleted));
        assert!(
            sandbox.read("t.yaml").starts_with(&format!("{puzzle}{mended}")),
            "{}",
            sandbox.read("t.yaml")
        );
    }
}

#[test]
fn time_ends_a_rule_and_a_fuzz_run() {
    let sandbox = Sandbox::new();
    sandbox.write("rule.yaml", "puzzle: {kind: mastermind, pegs: 5, colors: 8}\nstrategy: rule entropy");
    sandbox.write("bare.yaml", "puzzle: {kind: mastermind, pegs: 5, colors: 8}");
    for command in ["solve rule.yaml", "fuzz rule.yaml", "fuzz bare.yaml"] {
        let ran = sandbox.run(&format!("{command} --time 0.1 --json"));
        assert_eq!((ran.status, &ran.json()["status"]), (3, &json!("unknown")), "{command}");
    }
    let endless = sandbox.run("fuzz strategies/twelve-balls.yaml --cases 1000000000 --time 0.2 --json");
    assert_eq!((endless.status, &endless.json()["complete"]), (0, &json!(false)));
    assert_eq!(sandbox.run("fuzz strategies/twelve-balls.yaml --cases 9 --json").json()["complete"], true);
}

#[test]
fn an_unread_notation_and_a_null_node_are_named_as_the_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("w.yaml", "puzzle: {kind: wordle, answers: [act, cat]}");
    for tree in ["(cat\n  (YYG act))\n", "cat -> YYG -> act", "[\"cat\", {\"YYG\": \"act\"}]"] {
        let ran = sandbox.feed("import - --puzzle w.yaml", tree);
        assert!(ran.status == 2 && ran.stderr.matches("marked paths").count() == 1, "{ran:?}");
    }
    let ran = sandbox.feed("check -", "puzzle: {kind: hurkle}\nstrategy: Null");
    assert!(ran.stdout.contains("is not a node") && ran.stdout.contains("`todo`"), "{ran:?}");
}

#[test]
fn a_strategy_file_in_windows_1252_says_so_to_every_command_that_judges_it() {
    let sandbox = Sandbox::new();
    sandbox.write("old.yaml", b"title: caf\xe9\npuzzle: {kind: logic, categories: {n: [A], x: [b]}}");
    sandbox.write("new.yaml", "puzzle: old.yaml");
    for command in ["check old.yaml", "check new.yaml", "solve old.yaml", "clues new.yaml"] {
        let finding = &sandbox.run(&format!("{command} --json")).json()["findings"][0];
        assert_eq!(json!([finding["code"], finding["file"]]), json!(["encoding", "old.yaml"]), "{command}");
    }
}
