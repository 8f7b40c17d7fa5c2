//! The corners of reading a strategy: which slip earns which finding and which advice, and which does not.

use oddball::{Code, Program, Verdict};

use crate::support::program;

const BALLS: &str = "{kind: weighing, balls: 3}";
const GRID: &str = "{kind: hurkle, size: 3}";

fn file(puzzle: &str, strategy: &str) -> String {
    format!("puzzle: {puzzle}\nstrategy: {strategy}\n")
}

/// Each strategy must be invalid for exactly one reason, which is shown with these words.
fn assert_invalid(puzzle: &str, rows: &[(&str, &str)]) {
    for (strategy, words) in rows {
        let error = Program::parse(&file(puzzle, strategy)).expect_err(strategy);
        assert!(
            error.diagnostics().len() == 1 && error.to_string().contains(words),
            "no {words} in\n{error}"
        );
    }
}

fn assert_proved(puzzle: &str, strategies: &[&str]) {
    for strategy in strategies {
        let report = program(&file(puzzle, strategy)).check();
        assert_eq!(report.verdict(), Verdict::Proved, "{report}");
    }
}

#[test]
fn scalars_that_are_no_node() {
    assert_invalid(
        BALLS,
        &[
            ("dedcue", "did you mean `deduce`?"),
            ("null", "for a gap, write `todo`"),
            ("mirror", "can only be the `left` or the `right` branch"),
            ("done", "`done` follows only a hit"),
            ("goto next", "add it under a top-level key `nodes`"),
            ("rule halve", "this puzzle has no rule `halve`"),
            ("“1 heavy”", "type `\"1 heavy\"`"),
            ("[1 vs 2, 1 vs 3]", "put the list under `plan:`"),
        ],
    );
}

#[test]
fn advice_is_kept_for_the_slip_that_it_fits() {
    for (strategy, advice) in [
        ("7 heavy", "`todo`"),
        ("7 heavy", "curly"),
        ("[7 heavy, 1 vs 2]", "`plan:`"),
        ("{plan: [1 vs 7]}", "a comma splits"),
        ("\n  plan:\n  - 1 vs 2\n  - 1 vs 7\n  - 1 vs 3", "a comma splits"),
        ("\n  plan: [1 vs 2, 1 vs 3,\n    1 vs 7,\n    1 vs 2, 1 vs 3]", "a comma splits"),
    ] {
        let error = Program::parse(&file(BALLS, strategy)).unwrap_err().to_string();
        assert!(!error.contains(advice), "{error}");
    }
}

#[test]
fn mappings_that_are_no_node() {
    // `east` is two slips away from `ask`, but it is an outcome.
    assert_invalid(GRID, &[("{east: todo}", "this node asks no question")]);
    assert_invalid(
        GRID,
        &[("{guess: 2 2, 1,2: todo}", "`\"1,2\"`"), ("{guess: 2,2, else: todo}", "`\"2,2\"`")],
    );
    assert_invalid(
        BALLS,
        &[
            ("{wiegh: 1 vs 2, else: deduce}", "did you mean `weigh`?"),
            ("{left: todo, guess: 1 vs 2}", "did you mean `weigh`?"),
            ("{left: todo}", "this node asks no question"),
            ("{weigh: 1,2 vs 3,4, else: todo}", "`\"1,2 vs 3,4\"`"),
            ("{note: later}", "this node asks no question"),
            ("{weigh: 1 vs 2, left:todo}", "write `left: todo`"),
            ("\"C:\\Users\"", "a backslash starts an escape"),
            ("{<<: todo}", "merge key"),
            ("{goto: [a]}", "expected a name"),
            ("{rule: minimax, answers: todo}", "unknown key `answers`"),
            ("todo\nnodes: [todo]", "`nodes` is not a mapping"),
            ("goto a\nnodes: {a: todo, a: todo}", "repeats an earlier key"),
            ("goto a\nnodes: {a: goto a}", "[cycle]"),
        ],
    );
}

#[test]
fn keys_under_a_question() {
    assert_invalid(
        BALLS,
        &[
            ("{weigh: 1 vs 2, ask: 1 vs 3}", "repeats an earlier key"),
            ("{weigh: 1 vs 2, weigh: 1 vs 3}", "repeats an earlier key"),
            ("{weigh: 1 vs 2, note: a, note: b}", "repeats an earlier key"),
            ("{weigh: 1 vs 2, left: todo, left: todo}", "repeats an earlier key"),
            ("{weigh: 1 vs 2, left | L: todo}", "already has a branch"),
            ("{weigh: 1 vs 2, left: todo, same way: todo}", "already has a branch"),
            ("{weigh: 1 vs 2, other way: todo, right: todo}", "already has a branch"),
            ("{weigh: 1 vs 2, left | up: todo}", "[bad-outcome]"),
            ("{weigh: 1 vs 2, balance: mirror}", "only be the `left` or the `right`"),
        ],
    );
    assert_invalid(
        GRID,
        &[
            ("{guess: 2 2, same way: todo}", "[bad-outcome]"),
            ("{guess: 2 2, other way: todo}", "[bad-outcome]"),
            ("{guess: 2 2, found | north: done}", "nothing follows a hit"),
        ],
    );
}

#[test]
fn faulty_plans() {
    assert_invalid(
        BALLS,
        &[
            ("{plan: 1 vs 2}", "a `plan` is a list"),
            ("{plan: [1 vs 2], answers: [1 heavy]}", "`answers` is not a mapping"),
            ("{plan: [1 vs 2, 1 vs 3], answers: {L: 1H}}", "write 2 outcomes"),
            ("{plan: [1 vs 2, 1 vs 3], answers: {L tips: 1H}}", "`tips` is not a single outcome"),
            ("{plan: [1 vs 2, 1 vs 3], answers: {LL: 1H, L L: 1H}}", "repeats an earlier key"),
            ("{plan: [1 vs 2, 1 vs 7], answers: {LL: 1H}}", "[bad-question]"),
        ],
    );
    assert_invalid(
        GRID,
        &[("{plan: [2, 1 1]}", "a comma splits"), ("{plan: [1 1, 1 2, 1 3, 2 1, 2]}", "a comma splits")],
    );
}

#[test]
fn a_sequence_without_an_answer_fails_only_at_the_last_question() {
    let strategy = "{plan: [1 vs 2, 1 vs 3, 2 vs 3], answers: {LLB: 1H}}";
    let program = program(&file(BALLS, strategy));
    assert_eq!(program.check().failed(), 5);
    for case in ["2 light", "3 heavy"] {
        assert_eq!(program.trace(case).unwrap().steps(), 3, "{case}");
    }
}

#[test]
fn rare_forms_are_read() {
    assert_proved(
        BALLS,
        &[
            "rule minimax\nnodes:",
            "{rule: parts, note: any}",
            "goto_a-b\nnodes: {a-b: rule entropy}",
            "{weigh: 1 vs 2, else: {weigh: 1 vs 3, balance: deduce, same way: deduce, other way: todo, else: deduce}}",
        ],
    );
    assert_proved("{kind: hurkle, size: [2, 1]}", &["{guess: 1 1, found: done, east: [2, 1]}"]);
    assert_proved("{kind: hurkle, size: 1}", &["{plan: []}"]);
}

#[test]
fn mirrors_and_ways_follow_the_tip() {
    assert_proved(
        BALLS,
        &[
            "{weigh: 1 vs 2, left: {weigh: 1 vs 3, left: 1 heavy, balance: 2 light}, right: mirror,
              balance: {weigh: 3 vs 2, right: 3 light, left: mirror}}",
            "{weigh: 1 vs 2, tips: {weigh: 1 vs 3, same way: deduce, other way: todo, balance: deduce},
              balance: rule parts}",
        ],
    );
}

#[test]
fn only_nodes_that_no_goto_reaches_are_unused() {
    let nodes = "goto a\nnodes:\n  a: goto c\n  b: todo\n  c: rule parts";
    let report = program(&file(BALLS, nodes)).check();
    let findings: Vec<_> = report.findings().iter().map(|finding| (finding.code(), finding.line())).collect();
    assert_eq!(findings, [(Code::UnusedNode, Some(5))]);
}

#[test]
fn a_trace_ends_where_its_own_case_does() {
    let program =
        program(&file(BALLS, "{weigh: 1 vs 2, left: 1 heavy, right: {weigh: 1 vs 3, else: deduce}}"));
    for (case, steps, failure) in [
        ("1 heavy", 1, None),
        ("2 light", 1, Some(Code::WrongAnswer)),
        ("2 heavy", 2, None),
        ("3 light", 1, Some(Code::MissingBranch)),
    ] {
        let trace = program.trace(case).unwrap();
        assert_eq!((trace.steps(), trace.failure()), (steps, failure), "{case}");
    }
}

#[test]
fn only_solved_cases_are_over_the_limit() {
    let report = program(&file(BALLS, "{weigh: 1 vs 2, else: todo}\nlimit: 0")).check();
    let codes: Vec<_> = report.findings().iter().map(|finding| finding.code()).collect();
    assert_eq!(codes, [Code::Unfinished]);
}

const KEYWORD_CELLS: &str = r#"{kind: table, csv: "n,t,u\ntodo,else,x\nb,note,y"}"#;

#[test]
fn a_keyword_that_is_also_a_word_of_the_puzzle_must_be_spelt_out() {
    assert_invalid(
        KEYWORD_CELLS,
        &[
            ("{ask: t, else: deduce}", "write `is else:`"),
            ("{ask: t, note: b}", "write `is note:`"),
            ("{ask: u, x: todo}", "write `{answer: todo}`"),
        ],
    );
    assert_invalid("{kind: wordle, answers: [todo, done]}", &[("todo", "write `{guess: todo}`")]);
    assert_proved(
        KEYWORD_CELLS,
        &["{ask: t, is else: {answer: todo}, is note: b}", "{ask: u, note: mine, else: deduce}"],
    );
    assert_invalid(
        "{kind: wordle, answers: [mirror, winter]}",
        &[("{guess: winter, BGBBBG: mirror}", "own words")],
    );
}

#[test]
fn a_mirror_that_no_case_takes_is_unreachable_at_its_key() {
    let strategy = "\n  weigh: 1 vs 2\n  left:\n    weigh: 1 vs 3\n    left: 1 heavy\n    right: mirror";
    let report = program(&file(BALLS, strategy)).check();
    let warning = report.findings().iter().find(|finding| finding.code() == Code::Unreachable).unwrap();
    assert_eq!((warning.line(), warning.column()), (Some(7), Some(5)));
}

#[test]
fn reading_stops_after_two_hundred_errors() {
    let many = |item: fn(usize) -> String| (10..310).map(item).collect::<Vec<_>>().join(", ");
    for strategy in [
        format!("todo\nnodes: {{{}}}", many(|n| format!("n{n}: {n} heavy"))),
        format!("{{weigh: 1 vs 2, {}}}", many(|n| format!("o{n}: todo"))),
        format!("{{plan: [{}]}}", many(|n| format!("1 vs {n}"))),
        format!("{{plan: [1 vs 2], answers: {{{}}}}}", many(|n| format!("o{n}: todo"))),
    ] {
        assert_eq!(Program::parse(&file(BALLS, &strategy)).unwrap_err().diagnostics().len(), 200);
    }
}

#[test]
fn answers_are_missed_by_their_whole_sequence_and_unreachable_at_their_key() {
    let strategy = "\n  plan: [1 vs 2, 1 vs 3]\n  answers:\n    LL: 1 heavy\n    LR: 2 light";
    let report = program(&file(BALLS, strategy)).check();
    assert!(report.to_string().contains("add `left, balance`: the answer here is `2 light`"), "{report}");
    let warning = report.findings().iter().find(|finding| finding.code() == Code::Unreachable).unwrap();
    assert_eq!((warning.line(), warning.column()), (Some(6), Some(5)));
}
