//! A chart with no puzzle.

use serde_json::{Value, json};

use crate::support::Sandbox;

/// The file, the notes on it, and its check.
fn alone(chart: &str) -> (String, String, Value) {
    let sandbox = Sandbox::new();
    let ran = sandbox.feed("import -", chart);
    assert_eq!(ran.status, 0, "{ran:?}");
    let check = sandbox.feed("check - --json", &ran.stdout).json();
    (ran.stdout, ran.stderr, check)
}

fn codes(check: &Value) -> Vec<&str> {
    check["findings"].as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap()).collect()
}

#[test]
fn each_way_is_a_row_and_the_verdict_says_what_that_is_worth() {
    let (file, _, check) = alone(
        "graph TD\nT([🔦 No light]) --> A{1. Cells in?}\nA -->|❌ No| B[Fit cells] --> W{Lit?}\n\
         A -->|\"Yes (both)\"| C[Swap the bulb] --> W\nW -->|Yes| D[Mended]\nW -->|\"Dim (under 2 V)\"| E[Bin it]",
    );
    for part in [
        "title: No light",
        "ending,Cells in?,Lit?\n",
        "Mended,No,Yes\n",
        "Bin it,Yes,Dim (under 2 V)\n",
        "note: Fit cells",
        "note: Swap the bulb",
    ] {
        assert!(file.contains(part), "{part}: {file}");
    }
    assert_eq!(
        [&check["verdict"], &check["cases"], &check["findings"]],
        [&json!("proved"), &json!(4), &json!([])]
    );
    let first = Sandbox::new().feed("check -", &file).stdout;
    assert!(first.lines().next().unwrap().contains("proves nothing about the world"));
}

#[test]
fn check_finds_what_needs_no_table() {
    let start = "graph TD\nA{On?} -->|no| B[Plug]\n";
    for (rest, expected) in [
        ("A -->|yes| C{Hum?} -->|yes| D[Motor]", &["useless-question"][..]),
        ("A -->|yes| C{Hum?}", &["unfinished"]),
        ("A -->|yes| C{On?} -->|yes| D[Motor]\nC -->|no| E[Ghost]", &["unreachable", "useless-question"]),
        ("A -->|yes| C[Motor]\nX[Forgotten] --> C", &["unused-node"]),
        ("A -->|yes| R[Kick it] --> C{On?} -->|yes| D[Motor]\nC -->|no| E[Wire]", &[]),
    ] {
        assert_eq!(codes(&alone(&format!("{start}{rest}")).2), expected, "{rest}");
    }
}

#[test]
fn a_loop_is_a_note_on_a_leaf() {
    let (file, notes, check) = alone(
        "graph TD\nA{On?} -->|no| B[Plug it in] --> A\nA -->|yes| C{Hum?} -->|no| A\nC -->|yes| D[Motor]",
    );
    assert!(
        file.contains("{answer: Plug it in, note: \"Go back to “On?”\"}")
            && file.contains("answer: Try again"),
        "{file}"
    );
    assert!(notes.contains("loop") && check["verdict"] == "proved");
}

#[test]
fn a_common_close_is_not_taken_for_the_answer() {
    let (file, ..) = alone(
        "graph TD\nA{Power?} -->|no| B[New fuse] --> Z[Test it] --> Y[Close the ticket]\nA -->|yes| C[New motor] --> Z",
    );
    assert!(file.contains("New fuse,no\n    New motor,yes\n") && file.contains("Close the ticket"), "{file}");
}

#[test]
fn steps_in_prose_and_couplets_give_the_table_that_they_mean() {
    let rows = "Fuse,no,?\n    Motor,yes,yes\n    Relay,yes,no\n";
    for chart in [
        "**Step 1.** Lit?\n- no → Fuse\n- yes → Step 2\n\n**Step 2:** Hum?\n- yes -> Motor\n- no -> Relay",
        "### Step 1: Power\nLit?\nno: Fuse\nyes: go to step 2\n### Step 2 — Hum?\n* **yes:** Motor\n* **no** → Relay",
        "1. Lit? If not, Fuse\n2. Hum?\n   If so, Motor\n   Otherwise go to 3\n3. Relay",
    ] {
        assert!(alone(chart).0.contains(rows), "{}", alone(chart).0);
    }
    let (file, ..) =
        alone("1a. Leaves nar-\n    row ..... Salix\n        alba\n1b. Leaves broad ..... Salix\n    caprea");
    assert!(file.contains("Salix alba,Leaves nar-row\n    Salix caprea,Leaves broad\n"), "{file}");
}

#[test]
fn text_that_a_table_or_a_strategy_would_read_otherwise_stays_text() {
    let (file, _, check) = alone(
        "digraph { q [label=\"cost\"]; q -> \"a, b; c\" [label=else]; q -> todo [label=\"1/2\"]; q -> total [label=\"?\"]; \
         q -> \"#1 \\\"x\\\"\" [label=note] }",
    );
    assert_eq!([&check["verdict"], &check["cases"]], [&json!("proved"), &json!(4)], "{file}");
}

#[test]
fn a_chart_with_too_many_ways_is_refused() {
    let diamonds: String =
        (0..60).map(|n| format!("q{n}{{Q{n}?}} -->|a| q{0}\nq{n} -->|b| q{0}\n", n + 1)).collect();
    assert!(Sandbox::new().feed("import -", &format!("graph TD\n{diamonds}")).stderr.contains("too-large"));
}

#[test]
fn steps_in_prose_mean_what_their_plain_form_does() {
    let read = |steps: &str| {
        let text = format!("1. Lit?{steps}\n2. Hum?\n- yes: Motor\n- no: Relay\n");
        let ran = crate::support::Sandbox::new().feed("import -", &text);
        ran.stdout.split_once("\nstrategy:").map(|(_, tree)| tree.to_owned()).ok_or(ran.stderr)
    };
    let plain = |end: &str| read(&format!("\n- yes: go to 2\n- no: {end}")).unwrap();
    for steps in [
        " yes: go to 2. no: Fuse",
        "\nIf yes, go to 2; if no, Fuse",
        "\nIf yes, go to 2; otherwise Fuse",
        "\n\u{f0b7}\tyes: go to 2\n– no: Fuse",
    ] {
        assert_eq!(read(steps), Ok(plain("Fuse")), "{steps}");
    }
    assert_eq!(read("\nIf not, Fuse\nOtherwise, go to 2"), read("\n- no: Fuse\n- yes: go to 2"));
    for end in ["Wait until you see 2 flashes", "Leave and do not go to step 2"] {
        assert!(plain(end).contains(end), "{end}");
    }
    assert!(read("\n- red: go to 2\n- green: Fuse\n- Otherwise call us").unwrap().contains("otherwise"));
    assert!(read("\n- yes: go to step 2.1\n- no: Fuse").unwrap_err().contains("no step has the number 2.1"));
}
