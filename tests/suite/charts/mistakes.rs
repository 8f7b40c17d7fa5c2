//! Charts that are refused, each at its place.

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{LAMP, import};
use crate::support::{program, repo_files, runner};

fn refuses(puzzle: &str, chart: &str, words: &str, place: (usize, usize)) {
    let error = import(puzzle, chart).expect_err(chart);
    let [found] = error.diagnostics() else { panic!("{error}") };
    assert!(found.to_string().contains(words), "{error}");
    assert_eq!(found.line().zip(found.column()), Some(place), "{error}");
}

#[test]
fn a_mistake_in_mermaid_is_named_at_its_place() {
    for (chart, words, place) in [
        ("A{Pluged in?} -->|no| B[no power]", "did you mean `plugged in`?", (2, 3)),
        ("A{Look at the bulp.} -->|sound| B[no power]", "did you mean `Look at the bulb.`?", (2, 3)),
        ("A{bulb} -->|sound| B\nB[No powr]", "did you mean `no power`?", (3, 3)),
        ("A{bulb} -->|sound or brunt out| B[no power]", "did you mean `burnt out`?", (2, 13)),
        ("A{bulb} -->|sound| B[no power]\nA --> C[dead bulb]", "has no label", (3, 3)),
        ("A{bulb} -->|sound| B[no power] & C[dead bulb]", "already has an arrow", (2, 13)),
        ("A{bulb} -->|sound| B[no power] --> C[dead bulb]", "yet the chart goes on", (2, 22)),
        ("A{bulb} -->|sound| B[\"<s>no power</s>\"]", "no row has the answer", (2, 23)),
        ("A{Is it smoking?} --> B{bulb} -->|sound| C[no power]", "not a column", (2, 3)),
        ("A[no power] --> B{bulb} -->|sound| C[dead bulb]", "yet the chart goes on", (2, 3)),
        ("A{bulb} -->|sound| B[no power]\na -->|burnt out| C[dead bulb]", "two starts", (3, 1)),
        ("A{bulb} -->|sound| S\nsubgraph S\nB[no power]\nend", "the whole subgraph `S`", (2, 20)),
        ("A{bulb -->|sound| B[no power]", "`{` is not closed", (2, 2)),
        ("A[\"bulb] --> B", "this quote is not closed", (2, 3)),
        ("A{bulb} -- sound B", "this arrow has no end", (2, 9)),
        ("A{bulb} -> B", "expected an arrow", (2, 9)),
        ("A{bulb} -->|sound|", "expected a box", (2, 19)),
        ("A@{ label: [ }", "settings cannot be read", (2, 5)),
        ("%%{init:\nA", "settings are not closed", (2, 1)),
        ("bulb\naccDescr {\nbulb --> B", "description is not closed", (3, 1)),
        ("", "has no box", (1, 1)),
    ] {
        refuses(LAMP, &format!("graph TD\n{chart}"), words, place);
    }
}

#[test]
fn a_mistake_in_dot_or_a_key_is_named_at_its_place() {
    for (chart, words, place) in [
        (
            "digraph {\nbulb -> x [label=sound]\nx [color=red, label=\"No powr\"]}",
            "did you mean `no power`?",
            (3, 21),
        ),
        ("digraph {\nbulb -> \"no power\" [label=suond]}", "did you mean `sound`?", (2, 27)),
        ("digraph {\na -> b\nb -> [label=x]\n}", "cannot be read", (3, 6)),
        ("digraph {\na -> b [label=\"x]\n}", "cannot be read", (2, 15)),
        ("digraph {\nbulb }\ndigraph { b }", "cannot be read", (3, 1)),
        ("1. bulb\n   - sound: go to 2", "no step has the number 2", (2, 19)),
        ("1. bulb\n   - sound: no power\n     - burnt out: dead bulb", "indented below another", (3, 8)),
        ("1. bulb\n   - sound", "does not say where it leads", (2, 6)),
        ("1. bulb\n   - sound: no power\n1. plugged in", "two steps have the number 1", (3, 1)),
        ("```mermaid\ngraph TD\nA\n```\n```dot\ndigraph {}\n```", "a second flowchart", (6, 1)),
        ("sequenceDiagram\nA->>B: hello", "this is no flowchart", (1, 1)),
    ] {
        refuses(LAMP, chart, words, place);
    }
}

#[test]
fn what_could_mean_two_things_is_refused() {
    let balls = "puzzle: {kind: weighing, balls: 3}";
    refuses(balls, "graph TD\nA[1 vs 2] -->|left| B[1 heavy or 2 light]", "there is no ball `or`", (2, 23));
    let alike = LAMP.replace("{bulb: Look at the bulb.}", "{bulb: Look, plugged in: Look}");
    refuses(&alike, "graph TD\nLook -->|sound| B[no power]", "could be `plugged in` or `bulb`", (2, 1));
    let words = "puzzle: {kind: wordle, answers: [ab, ba]}";
    refuses(words, "graph TD\nab -->|GG| ba", "nothing follows a hit", (2, 8));
    let volts = "puzzle: {kind: table, csv: \"part,rail\\na,1\\nb,3\", readings: all}";
    refuses(volts, "graph TD\nrail -->|1,250| a", "could hold a decimal point", (2, 10));
    refuses(volts, "graph TD\nrail -->|< 2| a\nrail -->|1..5| b", "already has an arrow", (3, 10));
}

#[test]
fn a_damaged_chart_is_read_or_refused_and_never_panics() {
    const SCRAPS: &str =
        "_ _\n_;_\"_`_\\_é_-->_--_-._==_~~~_|_[_]_{_}_(_)_<_>_@_@{_&_#_%%_:_:::_,_=_+_*_**_/*_1. _- ";
    let files = ["mmd", "dot", "md"].into_iter().flat_map(|extension| repo_files("tests/charts", extension));
    let charts = files.map(|path| std::fs::read_to_string(path).unwrap()).collect_vec();
    let splices =
        prop::collection::vec((any::<Index>(), 0..4usize, select(SCRAPS.split('_').collect_vec())), 1..4);
    let lamp = program(LAMP);
    let result = runner(2000, "proptest-regressions/charts.txt").run(
        &(select(charts), splices),
        |(mut chart, splices)| {
            for (place, length, scrap) in splices {
                let start = chart.floor_char_boundary(place.index(chart.len()));
                chart.replace_range(start..chart.floor_char_boundary(start + length), scrap);
            }
            if let Err(error) = lamp.import("chart", chart.as_bytes(), ".") {
                prop_assert!(error.to_string().contains("chart:"), "{}", error);
            }
            Ok(())
        },
    );
    result.unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn a_unit_in_a_box_is_no_remark() {
    let puzzle = "puzzle: {kind: table, csv: \"n,rail\\nlow,1 V\\nhigh,5 V\"}";
    let chart =
        |unit| format!("graph TD\nA{{\"rail ({unit})\"}} -->|\"< 3\"| B[low]\nA -->|\">= 3\"| C[high]");
    assert!(import(puzzle, &chart("V")).is_ok());
    refuses(puzzle, &chart("mV"), "this box is in `mV`, and the table in `V`", (2, 4));
}
