//! `report`, `diff`, the sheet for the bench, and marking a class.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::support::{Sandbox, seeds};

fn is_near(a: &Value, b: &Value) -> bool {
    a.as_f64().zip(b.as_f64()).map_or(a == b, |(a, b)| (a - b).abs() < 1e-9)
}

/// The figures come from a table that is changed in memory, and these from solving other files.
#[test]
fn each_figure_is_what_solve_gives_for_the_table_that_it_is_about() {
    let mut ranges = 0;
    for seed in seeds(8) {
        let (mut rng, sandbox) = (fastrand::Rng::with_seed(seed), Sandbox::new());
        let mut row = |number| {
            format!(
                "f{number},{},{}",
                rng.u32(1..9),
                (0..5).map(|_| ["x", "y", "z", "w"][rng.usize(..4)]).join(",")
            )
        };
        let rows = ["fault,prior,a,b,c,d,e".to_owned()].into_iter().chain((0..7).map(&mut row)).collect_vec();
        sandbox.write("wide.csv", rows.join("\n"));
        sandbox.write("own.csv", rows.iter().map(|row| &row[..row.len() - 2]).join("\n"));
        let costs = [("a", 2.0), ("b", 3.0), ("c", 1.5), ("d", 4.0)];
        let flags = |test: &str, new: Option<f64>| {
            let price = |&(name, cost)| Some((name, if name == test { new? } else { cost }));
            costs.iter().filter_map(price).map(|(name, cost)| format!("--cost {name}={cost}")).join(" ")
        };
        let least = |arguments: String| {
            let solved = sandbox.run(&format!("solve {arguments} --json")).json();
            if solved["status"] == "optimal" { solved["mean_cost"].clone() } else { Value::Null }
        };
        let report = sandbox.run(&format!("report own.csv --add wide.csv --json {}", flags("", None))).json();
        if report["groups"] != json!([]) {
            continue;
        }
        for (test, (name, _)) in report["tests"].as_array().unwrap().iter().zip(costs) {
            assert!(
                is_near(&test["without"], &least(format!("own.csv --ignore {name} {}", flags(name, None)))),
                "{report}"
            );
        }
        assert!(
            is_near(&report["added"][0]["with"], &least(format!("wide.csv {}", flags("", None)))),
            "{report}"
        );
        let paid = report["answers"]
            .as_array()
            .unwrap()
            .iter()
            .map(|own| own["chance"].as_f64().unwrap() * own["mean_cost"].as_f64().unwrap());
        assert!(is_near(&json!(paid.sum::<f64>()), &report["optimum"]));

        // While it is the best start, the optimum rises just as its cost does.
        let (first, optimum) = (&report["first"], report["optimum"].as_f64().unwrap());
        if let Some(most) = first["range"][1].as_f64() {
            let is_best_at = |cost: f64| {
                let rise = json!(optimum + cost - first["cost"].as_f64().unwrap());
                is_near(
                    &rise,
                    &least(format!("own.csv {}", flags(first["question"].as_str().unwrap(), Some(cost)))),
                )
            };
            assert_eq!(
                [most, (100.0 * most + 1.0).round() / 100.0].map(is_best_at),
                [true, false],
                "{report}"
            );
            ranges += 1;
        }
    }
    assert!(ranges > 2);
}

#[test]
fn a_report_names_what_nothing_separates_and_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "fault,hum,<b>smell\njam,yes,no\ncoil,no,yes\nrelay,no,?\nbelt,loud,no");
    let report = sandbox.run("report t.csv --json").json();
    assert_eq!(
        report["groups"],
        json!([{"answers": ["coil", "relay"], "cells": [{"row": "relay", "test": "<b>smell"}]}])
    );
    assert_eq!((&report["isolation"][1], &report["status"]), (&json!(1.0), &json!("optimal")));
    sandbox.output("report t.csv -o r.html");
    assert!(
        sandbox.read("r.html").contains("&lt;b&gt;smell") && !sandbox.read("r.html").contains("<b>smell")
    );
    sandbox.write("w.csv", "fault,hum,<b>smell,heat\njam,no,no,a\ncoil,no,yes,b\nrelay,no,?,c\nbelt,no,no,d");
    assert!(sandbox.run("report t.csv --add w.csv").stderr.contains("differs in the cells"));
}

#[test]
fn diff_sees_paths_answers_notes_and_cases_but_no_layout() {
    let sandbox = Sandbox::new();
    let file =
        |balls, strategy| format!("puzzle: {{kind: weighing, balls: {balls}, odd: light}}\n{strategy}");
    sandbox.write(
        "old.yaml",
        file(3, "strategy: {weigh: 1 vs 2, left: 2 light, right: 1 light, balance: 3 light}"),
    );
    let diff = |new: String| {
        sandbox.write("new.yaml", new);
        let ran = sandbox.run("diff old.yaml new.yaml --json");
        json!([ran.status, ran.json()["changed"], ran.json()["added"]])
    };
    assert_eq!(
        diff(file(3, "nodes: {a: {weigh: 1 vs 2, else: deduce}} # short\nstrategy: goto a")),
        json!([0, [], []])
    );
    let changed = json!([{"case": "3 light", "old": "3 light", "new": "3 < 4"}]);
    assert_eq!(
        diff(file(4, "strategy: {weigh: 1 vs 2, tips: deduce, balance: {weigh: 3 vs 4, else: deduce}}")),
        json!([1, changed, ["4 light"]])
    );
    assert_eq!(
        diff(file(3, "strategy: {weigh: 1 vs 2, tips: deduce, balance: {answer: 3 light, note: Bin it}}"))[1]
            [0]["new"],
        "Note: Bin it"
    );
}

#[test]
fn the_sheet_has_a_title_block_and_a_worksheet_can_hide_its_questions() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "fault,hum\njam,yes\ncoil,no");
    sandbox.write(
        "t.yaml",
        "revision: 2027-01\npuzzle: {kind: table, file: t.csv, unit: minutes, costs: {hum: 2}}",
    );
    sandbox.output("solve t.yaml -o s.yaml");
    let key = sandbox.output("render s.yaml --format md");
    assert!(
        key.contains("Revision 2027-01. From t.csv.") && key.contains("Expected cost 2 minutes."),
        "{key}"
    );
    let sheet = sandbox.output("render s.yaml --blank=questions");
    assert!(sheet.contains("Name: ") && sheet.contains("jam") && !sheet.contains("hum"), "{sheet}");
    sandbox.output("render s.yaml --format md -o key.pdf");
    assert!(std::fs::read(sandbox.path("key.pdf")).unwrap().starts_with(b"%PDF"));
}

#[test]
fn marking_names_the_files_that_it_passes_over_and_can_refuse_shortcuts() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("class")).unwrap();
    let puzzle = "puzzle: {kind: weighing, balls: 3, odd: light}\nstrategy: ";
    for (name, strategy) in
        [("a.yaml", "rule minimax"), ("b.yaml", "{weigh: 1 vs 2, else: deduce}"), ("c.txt", "todo")]
    {
        sandbox.write(format!("class/{name}"), format!("{puzzle}{strategy}"));
    }
    assert!(sandbox.run("check class").stderr.contains("c.txt"));
    let statuses = ["a.yaml --deny-rules", "b.yaml --deny-rules", "b.yaml --deny-rules=deduce"];
    assert_eq!(statuses.map(|rest| sandbox.run(&format!("check class/{rest}")).status), [1, 0, 1]);
}

#[test]
fn a_report_says_which_strategies_its_optima_are_among() {
    let sandbox = Sandbox::new();
    let scope = |file: &str| sandbox.run(&format!("report strategies/{file} --json")).json()["scope"].clone();
    assert_eq!(
        [scope("supply.yaml"), scope("kettle.yaml")],
        [json!("single thresholds on readings"), Value::Null]
    );
    assert!(sandbox.output("report strategies/supply.yaml").contains("single thresholds on readings"));
}
