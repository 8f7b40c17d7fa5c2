//! Charts at and past their limits, and ours past Mermaid's.

use itertools::Itertools;
use oddball::Code;

use super::{LAMP, import};
use crate::support::Sandbox;

#[test]
fn a_chart_past_a_limit_is_refused() {
    let ids = |letter, count| (0..count).map(|number| format!("{letter}{number}")).join(" & ");
    let chain = (0..10_001).map(|number| format!("a{number} --> ")).join("");
    for (chart, words) in [
        (format!("graph TD\n{} --> {}", ids('a', 1000), ids('b', 1000)), "200,000 arrows"),
        (format!("graph TD\na -->|{}| {}", "x".repeat(100_000), ids('b', 1000)), "32 MB of text"),
        (format!("graph TD\n{chain} z"), "10,000 steps"),
        (format!("digraph {}", "{".repeat(100_000)), "32 levels"),
    ] {
        let error = import(LAMP, &chart).unwrap_err();
        assert!(
            error.diagnostics()[0].code() == Code::TooLarge && error.to_string().contains(words),
            "{words}"
        );
    }
}

/// A parser that tried each subgraph twice would take 2^31 tries.
#[test]
fn a_mistake_deep_in_subgraphs_is_found_at_once() {
    let error = import(LAMP, &format!("digraph {{ {} a -> = }}", "subgraph s { ".repeat(31))).unwrap_err();
    assert_eq!(error.diagnostics()[0].code(), Code::Syntax);
}

/// Opened into a tree, it would have 2^60 nodes.
#[test]
fn sharing_is_never_opened() {
    let rung = |n| format!("q{n}[plugged in] -->|yes| q{0}\nq{n} -->|no| q{0}\n", n + 1);
    let chart = format!("graph TD\n{}q60[no power]", (0..60).map(rung).join(""));
    assert!(import(LAMP, &chart).unwrap().0.lines().count() < 300);
}

#[test]
fn render_says_when_mermaid_will_refuse_a_chart() {
    let sandbox = Sandbox::new();
    let remark = |rows: usize, width: usize| {
        let lines = (0..rows).map(|row| format!("r{row},v{row:0width$}\n")).join("");
        sandbox.write("wide.csv", format!("name,test\n{lines}"));
        sandbox.write("wide.yaml", "puzzle: {kind: table, file: wide.csv}\nstrategy: rule parts");
        sandbox.run("render wide.yaml --format mermaid").stderr
    };
    assert_eq!(remark(500, 1), "");
    let advice = "fold it with `--depth`, or write an SVG\n";
    assert_eq!(
        remark(501, 1),
        format!("note: the chart has 501 arrows, and Mermaid draws at most 500; {advice}")
    );
    assert!(remark(100, 500).ends_with(&format!("characters, and Mermaid draws at most 50,000; {advice}")));
}
