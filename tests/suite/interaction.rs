//! `play`, `--watch`, `schema`, `completions` and the help.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{Sandbox, repo};

#[test]
fn the_guide_takes_any_spelling_undoes_and_refuses_the_impossible() {
    let ran =
        Sandbox::new().feed("play strategies/twelve-balls.yaml", "=\nundo\nleft heavy\ntips\n<\nright\nB\n");
    assert_eq!(ran.status, 0);
    insta::assert_snapshot!(ran.stdout);
}

#[test]
fn the_guide_stops_at_a_fault() {
    let sandbox = Sandbox::new();
    sandbox.write("gap.yaml", "puzzle: {kind: weighing, balls: 3}\nstrategy: {weigh: 1 vs 2, left: 1 heavy}");
    let ran = sandbox.feed("play gap.yaml", "left\n");
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.contains("the answer `1 heavy` is wrong for 1 case"), "{}", ran.stdout);
}

#[test]
fn the_adversary_punishes_a_bad_move_and_the_review_names_it() {
    let moves = "hint\n1-4 vs 5-8\n1 2 vs 3 4\nhint\nanswer 1 heavy\n";
    let ran = Sandbox::new().feed("play strategies/twelve-balls.yaml --adversary", moves);
    assert_eq!(ran.status, 1);
    insta::assert_snapshot!(ran.stdout);
}

#[test]
fn a_hidden_secret_is_the_one_that_trace_draws() {
    let sandbox = Sandbox::new();
    let trace = sandbox.output("trace strategies/hurkle.yaml --seed 5");
    let guesses: Vec<_> =
        trace.lines().filter_map(|line| line.split_once(". ")?.1.split(':').next()).collect();
    let ran = sandbox.feed("play strategies/hurkle.yaml --hide --seed 5", &(guesses.join("\n") + "\n"));
    assert!(
        ran.status == 0 && ran.stdout.ends_with("Every guess kept a sure win in 4 guesses.\n"),
        "{ran:?}"
    );
}

#[test]
fn watching_survives_errors_and_follows_renames_and_named_files() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("check strategies/kettle.yaml --watch --json");
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut reports = BufReader::new(watcher.stdout.take().unwrap()).lines();
    let mut verdict = || {
        serde_json::from_str::<serde_json::Value>(&reports.next().unwrap().unwrap()).unwrap()["verdict"]
            .clone()
    };
    let table = sandbox.read("strategies/kettle.csv");
    let mut verdicts = vec![verdict()];
    for text in ["broken".to_owned(), table.clone() + "new,1%,dead,on,latches,open,sound\n", table] {
        sandbox.write("saved", text);
        fs::rename(sandbox.path("saved"), sandbox.path("strategies/kettle.csv")).unwrap();
        verdicts.push(verdict());
    }
    watcher.kill().and_then(|()| watcher.wait()).unwrap();
    assert_eq!(verdicts, ["proved", "invalid", "refuted", "proved"]);
}

#[test]
fn the_committed_schema_is_current() {
    let committed = fs::read_to_string(repo("docs/oddball.schema.json")).unwrap();
    assert!(Sandbox::new().output("schema") == committed, "run `oddball schema > docs/oddball.schema.json`");
}

#[test]
fn every_command_has_an_example_and_a_completion() {
    let sandbox = Sandbox::new();
    let help = sandbox.output("--help");
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !["", "help"].contains(&name))
        .collect();
    assert!(commands.len() >= 12);
    let scripts =
        ["bash", "zsh", "fish", "powershell"].map(|shell| sandbox.output(&format!("completions {shell}")));
    for command in commands {
        assert!(
            sandbox
                .output(&format!("{command} --help"))
                .split("Example")
                .nth(1)
                .unwrap()
                .contains(&format!("oddball {command}"))
        );
        assert!(scripts.iter().all(|script| script.contains(command)));
    }
}
