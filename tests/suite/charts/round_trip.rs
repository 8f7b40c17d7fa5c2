//! Our own charts come back with the same figures.

use std::cell::Cell;

use oddball::{Format, Program, RenderOptions, Verdict};
use proptest::prelude::*;
use serde_json::Value;

use super::imported;
use crate::support::{Sandbox, figures, program, runner};

const FORMATS: [Format; 3] = [Format::Mermaid, Format::Dot, Format::Markdown];
const SUPPLY: &str = r#"
  kind: table
  csv: |
    fault,chance,lamp,rail,ripple
    fuse,5,off,0 V,?
    regulator,3,on,0.2..0.9 V,10
    overload,2,on,2..4 V,40
    capacitor,4,?,3..4.5 V,120
    healthy,9,on,5 V,20
    surge,1,on,7 V,20
    short,1,on,-1 V,20
  weight: chance
  unknown: "?"
  readings: [rail, ripple]
  costs: {lamp: 0, rail: 2, ripple: 5}
  setups: {open the case: {cost: 10, for: [rail, ripple]}}
  prompts: {rail: "Measure TP3, in volts", lamp: "What does the *lamp* show?"}
"#;
const AWKWARD: &str = r#"
  kind: table
  ties: group
  csv: |
    name,pH?,direction LR,"a ""b"" <br> c: d",Start
    End,x or y,else,"1,5",#35;
    "**a**: go to 1",x,note,\n,&amp;
    todo,y,else,%%,`q`
    "b (c)",y,a|b,a/b,-->
    p or q,z,a|b,a/b,]
    r,z,a|b,a/b,]
    ✓ é,x,fa:fa-x,\,1. x
"#;

fn puzzles() -> Vec<String> {
    let logic = "{kind: logic, categories: {name: [Ann, Bob, Cy], pet: [cat, dog, eel]}}";
    let pairs = "{kind: custom, hidden: {a: 0..2, b: 0..2}, questions: \
                 {split: {with: {k: 1..2}, outcome: '[a >= k, b % 2]'}, half: {outcome: (a + b) / 2}}}";
    let hunt = "{kind: custom, hidden: {n: 1..9}, hit: equal, questions: \
                {try: {with: {k: 1..9}, outcomes: {less: n < k, equal: n == k, more: else}}}}";
    let puzzles = [
        "{kind: weighing, balls: 5}",
        "{kind: weighing, balls: 4, odd: light, count: 2}",
        "{kind: hurkle, size: 4}",
        "{kind: mastermind, pegs: 2, colors: 3}",
        "{kind: wordle, answers: [todo, toad, load, lord, done, dote]}",
        logic,
        pairs,
        hunt,
        SUPPLY,
        &format!("{SUPPLY}  questions: yes-no"),
        AWKWARD,
        &format!("{AWKWARD}  questions: yes-no"),
    ];
    puzzles.map(|puzzle| format!("puzzle: {puzzle}\nstrategy: {{rule: entropy, note: Take care}}")).into()
}

fn all_figures(program: &Program) -> Vec<Value> {
    let report: Value = serde_json::from_str(&program.check().to_json()).unwrap();
    let rounded =
        |value: &Value| value.as_f64().map_or(value.clone(), |number| format!("{number:.7}").into());
    figures(&report).iter().chain([&report["worst_cost"], &report["mean_cost"]]).map(rounded).collect()
}

fn drawn(program: &Program, format: Format, change: impl Fn(&mut RenderOptions)) -> String {
    let mut options = RenderOptions::default();
    options.format = format;
    change(&mut options);
    program.render(&options).unwrap()
}

fn comes_back(strategy: &Program, bare: bool) {
    for format in FORMATS {
        let chart = drawn(strategy, format, |options| options.bare = bare);
        assert_eq!(all_figures(&imported(strategy, &chart)), all_figures(strategy), "{chart}");
    }
}

#[test]
fn random_strategies_of_every_kind_come_back_through_each_format() {
    let refuted = Cell::new(0);
    for text in puzzles() {
        let original = program(&text);
        comes_back(&original, false);
        let inputs = (original.alternatives().unwrap(), any::<bool>());
        let result = runner(25, "proptest-regressions/charts.txt").run(&inputs, |(alternative, bare)| {
            comes_back(&program(alternative.yaml()), bare);
            refuted.set(refuted.get() + u32::from(alternative.report().verdict() == Verdict::Refuted));
            Ok(())
        });
        result.unwrap_or_else(|error| panic!("{text}\n{error}"));
    }
    assert!(refuted.get() >= 20, "only {} were refuted", refuted.get());
}

#[test]
fn every_kind_is_tried_and_its_starter_comes_back() {
    let sandbox = Sandbox::new();
    let schema = sandbox.run("schema").json();
    for kind in schema["properties"]["puzzle"]["properties"]["kind"]["enum"].as_array().unwrap() {
        let kind = kind.as_str().unwrap();
        assert!(puzzles().iter().any(|text| text.contains(&format!("kind: {kind}"))), "{kind}");
        comes_back(&program(&sandbox.output(&format!("new {kind}"))), false);
    }
}

#[test]
fn nothing_that_a_picture_works_out_earns_a_note() {
    for text in puzzles() {
        let strategy = program(&(text.replace(", note: Take care", "") + "\nlimit: 1"));
        for format in FORMATS {
            let chart = drawn(&strategy, format, |options| options.depth = Some(2));
            assert_eq!(strategy.import("chart", chart.as_bytes(), ".").unwrap().1, 0, "{chart}");
        }
    }
}

#[test]
fn gaps_and_faults_come_back() {
    for strategy in [
        "3 heavy",
        "todo",
        "{weigh: 1 vs 2, left: todo, right: deduce, balance: impossible}",
        "{weigh: 1 vs 2, left: {weigh: 1 vs 3}}",
    ] {
        let text = format!("puzzle: {{kind: weighing, balls: 3}}\nstrategy: {strategy}");
        let (before, codes) = (program(&text), |program: &Program| {
            let mut codes: Vec<_> = program.check().findings().iter().map(|finding| finding.code()).collect();
            codes.sort();
            codes
        });
        for format in FORMATS {
            assert_eq!(codes(&imported(&before, &drawn(&before, format, |_| {}))), codes(&before), "{text}");
        }
    }
}

#[test]
fn a_folded_chart_and_a_worksheet_are_never_proved() {
    for strategy in puzzles().iter().map(|text| program(text)) {
        for format in FORMATS {
            let folded = drawn(&strategy, format, |options| options.depth = Some(1));
            let blank = drawn(&strategy, format, |options| options.blank = true);
            for chart in
                [folded, blank].iter().filter(|chart| chart.contains("folded") || chart.contains('_'))
            {
                assert_eq!(imported(&strategy, chart).check().verdict(), Verdict::Refuted, "{chart}");
            }
        }
    }
}

#[test]
fn edited_bands_overrule_the_comment_on_their_steps() {
    let strategy = program(
        "puzzle: {kind: table, csv: \"part,rail\\na,1\\nb,3\\nc,5\", readings: all}\n\
         strategy: {ask: rail < 2, yes: a, no: {ask: rail < 4, yes: b, no: c}}",
    );
    let key = drawn(&strategy, Format::Markdown, |_| {});
    assert_eq!(imported(&strategy, &key).check().worst(), 2);
    let edited = key.replace("\\< 4", "\\< 6").replace("\\>= 4", "\\>= 6");
    let (file, remarks) = strategy.import("key", edited.as_bytes(), ".").unwrap();
    assert_eq!((program(&file).check().verdict(), remarks), (Verdict::Refuted, 1), "{edited}");
}

#[test]
fn no_note_sign_or_joint_changes_a_term() {
    let csv =
        "n,t,t u\nbulb,x,1\nbulb holder,y,1\nok,z,1\n✓ ok,x or y,1\n/var full,w,1\n/tmp full,w,1\nfuse,v,2";
    let puzzle = format!("puzzle: {{kind: table, literal: all, ties: group, csv: {csv:?}}}");
    for (strategy, verdict) in [
        ("{ask: t, note: u, y: {answer: bulb, note: holder}, else: deduce}", Verdict::Refuted),
        ("{ask: t, x: {answer: bulb, note: or fuse}, else: deduce}", Verdict::Proved),
        ("{ask: t, x: fuse, y: fuse, else: deduce}", Verdict::Refuted),
    ] {
        let original = program(&format!("{puzzle}\nstrategy: {strategy}"));
        assert_eq!(original.check().verdict(), verdict);
        for format in FORMATS {
            let chart = drawn(&original, format, |_| {});
            assert_eq!(all_figures(&imported(&original, &chart)), all_figures(&original), "{chart}");
        }
    }
}
