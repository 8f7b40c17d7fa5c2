//! Tests that err, and trees that may be wrong.

mod clinic;
mod data;

use fastrand::Rng;
use itertools::Itertools;
use oddball::{NextOptions, Objective, Program, SolveOptions, Status, Verdict};
use serde_json::{Value, json};

use crate::support::{Sandbox, program, repo};

/// Holds `solve`, the check of what it writes, and `next` to the `optimum`, which is `None` if there is no strategy.
fn solve(text: &str, objective: Objective, optimum: Option<f64>) -> Status {
    let (mut options, mut advising) = (SolveOptions::default(), NextOptions::default());
    (options.objective, options.threads, advising.objective) = (Some(objective), Some(1), Some(objective));
    let solution = program(text).solve(&options, || false).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let status = if optimum.is_some() { Status::Optimal } else { Status::Impossible };
    assert_eq!(solution.status(), status, "{objective:?}, {optimum:?}\n{text}");
    assert_eq!(
        program(text).next(&[], &advising, || false).unwrap().status(),
        status,
        "{objective:?}\n{text}"
    );
    if let Some((best, optimum)) = solution.yaml().zip(optimum) {
        let report = program(best).check();
        let found = match objective {
            Objective::Worst => report.worst_cost(),
            Objective::Mean => report.mean_cost(),
            Objective::Errors => report.error_rate(),
            _ => report.risk(),
        };
        assert!(
            report.verdict() == Verdict::Proved && (found.unwrap() - optimum).abs() < 1e-9,
            "{objective:?}: {optimum}, not {found:?}\n{best}"
        );
    }
    status
}

#[test]
fn drawn_specimens_are_misnamed_as_often_as_the_check_says() {
    const DRAWS: u32 = 20_000;
    let (key, table) = (
        Program::open(repo("strategies/bacteria.yaml")).unwrap(),
        include_str!("../../../strategies/bacteria.csv"),
    );
    let lines = table.lines().map(|line| line.split(',').collect_vec()).collect_vec();
    let number = |cell: &str| cell.trim_end_matches('%').parse::<usize>().unwrap();
    let specimens = lines[1..].iter().flat_map(|row| std::iter::repeat_n(row, number(row[1]))).collect_vec();
    let (mut rng, mut walk) = (Rng::with_seed(1), key.walk().unwrap());
    let wrong = (0..DRAWS).filter(|_| {
        while walk.back() {}
        let row = rng.choice(&specimens).unwrap();
        while let Some(test) = walk.question() {
            let positive = number(row[lines[0].iter().position(|&heading| heading == test).unwrap()]);
            walk.follow(if rng.usize(..100) < positive { "yes" } else { "no" }).unwrap();
        }
        walk.answer().unwrap() != row[0]
    });
    let (seen, rate) = (wrong.count() as f64 / f64::from(DRAWS), key.check().error_rate().unwrap());
    assert!((seen - rate).abs() < 3.0 * (rate / f64::from(DRAWS)).sqrt(), "{seen}, {rate}");
}

/// One in five is ill, and a test is right nine times in ten.
fn screening(penalty: u32, limit: u32) -> [String; 2] {
    let table = "table, csv: \"state,chance,test\\nill,1,90%\\nwell,4,10%\", weight: chance, odds: all, repeat: {test: 40}";
    let custom = "custom, hidden: {ill: 0..1}, weight: 4 - 3 * ill, questions: {test: {odds: {yes: 0.1 + 0.8 * ill, no: else}}}";
    [table, custom].map(|kind| format!("puzzle: {{kind: {kind}, penalty: {penalty}}}\nlimit: {limit}\n"))
}

#[test]
fn a_test_that_errs_is_repeated_while_the_penalty_makes_that_pay() {
    // Say "well" at once. Test once. Test twice, and again if the two differ. Test again only after a positive.
    for (penalty, limit, risk) in [(5, 3, 1.0), (100, 1, 11.0), (1000, 3, 30.18), (40, 3, 2.83)] {
        screening(penalty, limit).iter().for_each(|text| _ = solve(text, Objective::Risk, Some(risk)));
    }
}

#[test]
fn a_bound_is_kept_or_missed_by_the_last_digit_of_a_long_path() {
    // An ill person is missed only after 25 negatives, which is once in 10^25.
    let strategy = (0..25).fold("well".to_owned(), |rest, _| format!("{{ask: test, yes: ill, no: {rest}}}"));
    let verdict = |bound: &str| {
        let [table, _] = screening(1, 25);
        program(&format!("{table}errors: {{well: 100%, ill: {bound}}}\nstrategy: {strategy}"))
            .check()
            .verdict()
    };
    assert_eq!([verdict("1e-25"), verdict("0.99999e-25")], [Verdict::Proved, Verdict::Refuted]);
}

#[test]
fn no_output_says_proved_without_the_bound() {
    let sandbox = Sandbox::new();
    let renders = ["text", "md", "svg", "dot", "mermaid", "html", "tikz"]
        .map(|format| format!("render --format {format}"));
    let codes = ["python", "js", "c", "rust"].map(|language| format!("compile --format {language}"));
    for command in ["check".to_owned(), "check strategies/kettle.yaml".to_owned()]
        .into_iter()
        .chain(renders)
        .chain(codes)
    {
        let output = sandbox.output(&format!("{command} strategies/bacteria.yaml"));
        assert!(output.contains("4.909") || !output.to_lowercase().contains("proved"), "{command}\n{output}");
    }
}

#[test]
fn what_is_not_built_for_odds_is_refused() {
    for command in
        ["count", "fuzz", "play --hide", "solve --certificate why.jsonl", "solve --fixed", "next --review"]
    {
        let ran = Sandbox::new().run(&format!("{command} strategies/bacteria.yaml"));
        assert!(
            ran.status == 2 && (ran.stderr.contains("not built") || ran.stderr.contains("no certificate")),
            "{command}: {ran:?}"
        );
    }
}

#[test]
fn a_cell_that_is_no_chance_is_an_error_at_its_line() {
    for (cell, words) in [
        ("120%", "is not a chance"),
        ("-5%", "is not a chance"),
        ("often", "is not a chance"),
        ("3/5", "is not a chance"),
    ] {
        let error = Program::parse(&format!(
            "puzzle:\n  kind: table\n  odds: [t]\n  csv: |\n    n,t\n    a,5%\n    b,{cell}\n"
        ))
        .err()
        .unwrap()
        .to_string();
        assert!(error.contains(words) && error.contains(":7:"), "{error}");
    }
    let error =
        Program::parse("puzzle: {kind: table, csv: \"n,t\\na,F1 (80%)/none (30%)\\nb,none\"}").err().unwrap();
    assert!(error.to_string().contains("adds up to 110%"), "{error}");
}

#[test]
fn next_skips_a_test_and_suggests_what_was_mistyped() {
    let next = |arguments: &str| -> Value {
        Sandbox::new().run(&format!("next --json strategies/{arguments}")).json()
    };
    let skipped = next("bacteria.yaml indole yes urease ? --top 9");
    // The bound can no longer be kept, so the errors are made as few as they can be.
    assert_eq!(
        (&skipped["objective"], &skipped["likely"][0]["answer"]),
        (&json!("errors"), &json!("Bacillus fictus"))
    );
    let ranked = skipped["ranking"].as_array().unwrap();
    assert!(!ranked.is_empty() && ranked.iter().all(|choice| choice["question"] != "urease"));
    let mistyped = next("twelve-balls.yaml \"1 vs 2\" left \"1 vs 2\" balance");
    assert_eq!(
        mistyped["corrections"],
        json!([{"step": 1, "outcome": "balance", "cases": 20}, {"step": 2, "outcome": "left", "cases": 2}])
    );
}
