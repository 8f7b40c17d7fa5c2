//! One chart, as many people would write it.

use oddball::{Code, Verdict};

use super::{LAMP, import, imported};
use crate::support::{Sandbox, program, repo_files};

const TREE: &str = "strategy:
  ask: plugged in
  \"no\": no power
  \"yes\": {ask: bulb, sound: broken lamp, burnt out: dead bulb}
";

/// The browser's tests hold the Mermaid among these files to Mermaid's own parser.
#[test]
fn every_spelling_gives_the_same_strategy() {
    for path in ["mmd", "dot", "md"].into_iter().flat_map(|extension| repo_files("tests/charts", extension)) {
        let chart = std::fs::read_to_string(&path).unwrap();
        for chart in [chart.replace('\n', "\r\n"), format!("\u{feff}{}", chart.trim_end()), chart] {
            let read = import(LAMP, &chart).unwrap_or_else(|error| panic!("{path:?}\n{error}"));
            assert_eq!(read, (TREE.to_owned(), 0), "{path:?}");
        }
    }
}

#[test]
fn every_shape_and_arrow_is_read() {
    let shapes = "[_] (_) ([_]) [[_]] [(_)] ((_)) (((_))) >_] {_} {{_}} [/_/] [\\_\\] [/_\\] [\\_/] (-_-)";
    let arrows = "-->|_| ---|_| ---->|_| -.->|_| -...-|_| ==>|_| ===|_| --x|_| --o|_| --~_~--> --~_~--- \
                  --_--> -._.-> -.~_~..-> ==~_~==> ==_=== --~_~--x e1@-->|_| -->~|_|";
    for (shape, arrow) in shapes.split(' ').cycle().zip(arrows.split_whitespace()) {
        for quote in ["", "\""] {
            let fill =
                |form: &str, text| form.replace('~', " ").replace('_', &format!("{quote}{text}{quote}"));
            let chart = format!(
                "graph LR\nA{} {} B[no power]\nA -->|yes| bulb\nbulb -->|sound| broken_lamp; bulb -->|burnt out| dead_bulb",
                fill(shape, "Plugged in?"),
                fill(arrow, "No"),
            );
            assert_eq!(import(LAMP, &chart).unwrap_or_else(|error| panic!("{error}")).0, TREE, "{chart}");
        }
    }
}

#[test]
fn a_wrong_answer_imports_and_is_refuted() {
    let chart = "graph TD\nA{Plugged in?} -->|No| B[No power]\nA -->|Yes| C[Dead bulb]";
    let report = imported(&program(LAMP), chart).check();
    assert_eq!((report.verdict(), report.findings()[0].code()), (Verdict::Refuted, Code::WrongAnswer));
}

#[test]
fn shared_boxes_stay_shared_and_branches_that_no_case_takes_stay() {
    let chart = "graph TD\nA[plugged in] -->|yes| B[bulb]\nA -->|no| B\nB -->|sound| C[todo]\nB -->|otherwise| D[dead bulb]";
    let shared = "strategy:\n  ask: plugged in\n  \"no\": goto n1\n  \"yes\": goto n1\n\
                  nodes:\n  n1: {ask: bulb, sound: todo, else: dead bulb}\n";
    assert_eq!(import(LAMP, chart).unwrap().0, shared);
    let chart = "graph TD\nA[plugged in] -->|no| B[bulb]\nB -->|burnt out| D[dead bulb]";
    assert!(import(LAMP, chart).unwrap().0.contains("burnt out: dead bulb"));
}

#[test]
fn each_kind_reads_its_own_terms() {
    for (puzzle, chart, strategy) in [
        (
            "{kind: weighing, balls: 3}",
            "A[Weigh 1 vs 2] -->|left or right| B[1 vs 3]\nB -->|same way| C[Ball 1]\nB -->|Balanced| D[2 is<br>light]",
            "{weigh: 1 vs 3, balance: 2 light, same way: 1}",
        ),
        (
            "{kind: mastermind, pegs: 2, colors: 2}",
            "A[Guess 11] -->|1,0, 0,0| B[12]\nA -->|2,0| W[Won!]\nB -->|0b2w| C[21]",
            "{guess: 12, 0b2w: 21}",
        ),
        (
            "{kind: table, csv: \"part,fuse\\na,ok\\nb,bad\", setups: {open the case: {cost: 5, for: [fuse]}}}",
            "Start --> O[Open the case.] --> fuse\nfuse -->|ok| a\nfuse -->|bad| b",
            "strategy:\n  ask: fuse\n  ok: a",
        ),
        ("{kind: hurkle, size: 3}", "A[\"(2, 2)\"] -->|N/NE<br>east| B[1,1]", "east: 1,1"),
        (
            "{kind: table, csv: \"pet,Barks?\\ncat,N\\ndog,Y\\nwolf,Y\", ties: group}",
            "Barks -- No --> Cat\nBarks -- Yes --> D[Dog or wolf]",
            "\"Y\": [dog, wolf]",
        ),
        (
            "{kind: table, csv: \"part,rail\\na,1 V\\nb,3 V\\nc,5 V\", readings: all, prompts: {rail: Rail voltage}}",
            "R[Rail voltage] -->|< 2 V| a\nR -->|&ge; 2| T{Rail voltage #lt; 4?}\nT -->|yes| b\nT -->|no| c",
            "{ask: rail < 4, \"yes\": b, \"no\": c}",
        ),
        (
            "{kind: table, csv: \"part,rail\\na,1\\nb,3\\nc,5\", readings: all, questions: yes-no}",
            "rail -->|< 2| a\nrail -->|2..4| b\nrail -->|else| c",
            "{ask: rail < 2, \"yes\": a, \"no\": b}",
        ),
    ] {
        let read = import(&format!("puzzle: {puzzle}\nstrategy: todo"), &format!("flowchart TD\n{chart}"));
        let read = read.unwrap_or_else(|error| panic!("{error}")).0;
        assert!(read.contains(strategy), "{read}");
    }
}

#[test]
fn what_is_passed_over_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("lamp.yaml", LAMP);
    let chart =
        "graph TD\nT[Lamp is dark] --> A[bulb]\nA[plugged in]\nA --> B[no power<br>Call us]\nL[Legend]";
    sandbox.write("chart", chart);
    let ran = sandbox.run("import chart --puzzle lamp.yaml");
    let notes = "note: passed over the first box, which asks nothing: line 2\n\
                 note: passed over each box that no arrow touches: line 5\n\
                 note: passed over the text beside a question or an answer: line 4\n\
                 note: passed over a text that a later one replaces: line 2\n\
                 note: read a question's only arrow, which has no label, as `else`: line 4\n";
    assert_eq!((ran.status, &*ran.stderr), (0, notes));
}

#[test]
fn a_list_of_guesses_may_start_with_the_word_graph() {
    let puzzle = "puzzle: {kind: wordle, answers: [graph, grape]}";
    for paths in
        ["graph\ngraph,grape", "# a -> b\ngraph\ngraph;grape", "graph GGGGG1\n      GGGGB1 grape GGGGG2"]
    {
        assert_eq!(import(puzzle, paths).unwrap().0, "strategy:\n  guess: graph\n  GGGGB: grape\n");
    }
}

#[test]
fn what_a_page_hides_in_a_comment_is_not_read() {
    let old = "```mermaid\ngraph TD\nbulb -->|sound| broken_lamp\n```";
    let key = "1. plugged in\n- no: no power\n<!--\n- yes: dead bulb\n2. old\n-->\n- yes: go to 2\n\
               2. bulb\n- sound: broken lamp\n- burnt out: dead bulb";
    let chart = format!("```mermaid\n{}```", include_str!("../../charts/plain.mmd"));
    for hidden in [format!("<!--\n{old}\n-->"), format!("<!-- {old} -->")] {
        assert!(import(LAMP, &hidden).is_err());
        for shown in [key, &chart] {
            assert_eq!(
                import(LAMP, &format!("{hidden}\n{shown}")).unwrap(),
                (TREE.to_owned(), 0),
                "{hidden}"
            );
        }
    }
}

#[test]
fn a_second_label_that_differs_earns_a_note() {
    let chart = |other| format!("digraph {{bulb -> dead_bulb [label=sound, taillabel=\"{other}\"]}}");
    assert_eq!(["sound", "burnt out"].map(|other| import(LAMP, &chart(other)).unwrap().1), [0, 1]);
}

/// Each is what Mermaid or Graphviz draws for it.
#[test]
fn the_corners_of_both_grammars_are_read_as_they_are_drawn() {
    let mermaid = "A -->|yes| bulb\nbulb -->|sound| broken_lamp; bulb -->|burnt out| dead_bulb";
    for start in [
        "A[plugged in] -. no -.-> no_power",
        "subgraph s [Mains #amp; lead; fuse]\nA[plugged in] -- no --> no_power\nend",
        "subgraph Mains #35;1; A[plugged in] -- no --> no_power; end",
        "%%{init: {\n'theme': 'dark'}}%% A[\"plugged\n%% not shown\nin\"] -- no --> no_power",
    ] {
        let chart = format!("graph TD\n{start}\n{mermaid}");
        assert_eq!(import(LAMP, &chart).unwrap_or_else(|error| panic!("{error}")), (TREE.to_owned(), 0));
    }
    let swallowing = format!("graph TD\n%%{{ an aside\nA[plugged in] -- no --> no_power\n%% }}%%\n{mermaid}");
    assert_eq!(import(LAMP, &swallowing).unwrap_err().diagnostics()[0].code(), Code::Syntax);

    let dot =
        "a -> bulb [label=yes]; bulb -> broken_lamp [label=sound]; bulb -> dead_bulb [label=\"burnt out\"]";
    for start in [
        r#"digraph { a [label="plugged in"]; power [label="no \N"]; a -> power [label=no]"#,
        r#"digraph power { a [label="plugged in"]; no [label=<\N \G>]; a -> no [label="\H"]"#,
        r#"digraph { a [label="plugged in"]; a -> no_power [key=k]; a -> no_power [key=k, label=no]"#,
        r#"strict digraph { a [label="plugged in"]; a -> no_power [label=no]; edge [label=yes]; a -> no_power"#,
        r#"strict digraph { a [label="plugged in"]; a -> no_power [label=no]; a -> x [label=no]; a -> x [style=invis]; x -> y [style=invis]"#,
        r#"digraph { a [shape=record, label="{<top> plugged in}"]; a:top -> no_power [label=no]"#,
        r#"digraph { a [label="plugged in"]; a -> dead [label=no]; dead -> no_power; dead [shape=point]"#,
        r#"digraph { a [label="plugged in"]; subgraph s { no_power }; a -> subgraph s {} [label=no]"#,
    ] {
        let read =
            import(LAMP, &format!("{start}; {dot} }}")).unwrap_or_else(|error| panic!("{start}\n{error}"));
        assert_eq!(read.0, TREE, "{start}");
    }
}

#[test]
fn no_exponent_and_no_product_is_run_together() {
    let puzzle =
        "puzzle: {kind: table, csv: \"n,size\\na,103\\nb,10³\\nc,23\\nd,2*3\", literal: all}\nstrategy: todo";
    for chart in [
        "graph TD\nsize -->|10<sup>3</sup>| b\nsize -->|\"`2*3`\"| d",
        "digraph { size -> b [label=<10<SUP>3</SUP>>]; size -> d [label=\"2*3\"] }",
        "1. size\n   - 10³: b\n   - 2*3: d",
    ] {
        let read = import(puzzle, chart).unwrap().0;
        assert!(read.contains("10³: b") && read.contains("2*3: d"), "{read}");
    }
}

#[test]
fn an_outcome_that_looks_like_a_branch_comes_back_from_a_key() {
    let table = program(
        "puzzle: {kind: table, csv: \"n,t\\na,x: go to 1\\nb,y: + z\\nc,9:30\\nd,C:\\\\new $$\", literal: all}\nstrategy: rule parts",
    );
    for format in [oddball::Format::Markdown, oddball::Format::Mermaid] {
        let mut options = oddball::RenderOptions::default();
        options.format = format;
        let chart = table.render(&options).unwrap();
        assert_eq!(imported(&table, &chart).check().verdict(), Verdict::Proved, "{chart}");
    }
}
