//! What `solve` promises besides the optimum: repeatable output, honest stops, and respect for the text.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use itertools::iproduct;
use oddball::{Objective, Solution, SolveOptions, Status, Verdict};
use serde_json::json;

use crate::support::{Sandbox, figures, program, repo};

const OBJECTIVES: [Objective; 2] = [Objective::Worst, Objective::Mean];
/// Large enough for threads to share the work. The last two have no strategy.
const SEARCHES: [&str; 9] = [
    "puzzle: {kind: weighing, balls: 26}",
    "puzzle: {kind: weighing, balls: 40, identify: ball}\nlimit: 4",
    "puzzle: {kind: weighing, balls: 30, maybe_none: true}\nstrategy: {weigh: 1-3 vs 4-6}",
    "puzzle: {kind: weighing, balls: 9, count: 2, odd: light}",
    "puzzle: {kind: weighing, balls: 13, count: 2, odd: light}\nlimit: 4",
    "puzzle: {kind: weighing, balls: 7, count: 3, odd: heavy}",
    "puzzle: {kind: hurkle, size: 20x11}\nstrategy: {guess: 3 4}",
    "puzzle: {kind: weighing, balls: 40}\nlimit: 4",
    "puzzle: {kind: weighing, balls: 14, identify: ball}\nlimit: 3",
];
const FOUR_BALLS: &str = "puzzle: {kind: weighing, balls: 4, spares: [S]}\n";
const THIRTEEN_BALLS: &str = "puzzle: {kind: weighing, balls: 13}\nlimit: 3\n";
const SIX_AGAINST_SIX: &str =
    "puzzle: {kind: weighing, balls: 12}\nlimit: 3\nstrategy:\n  weigh: 1-6 vs 7-12\n";

fn options(objective: Objective, threads: usize) -> SolveOptions {
    let mut options = SolveOptions::default();
    (options.objective, options.threads) = (Some(objective), Some(threads));
    options
}

fn value(solution: &Solution, objective: Objective) -> Option<f64> {
    let report = solution.yaml().map(|text| program(text).check())?;
    assert_eq!(report.verdict(), Verdict::Proved, "{report}");
    if objective == Objective::Worst { Some(report.worst().into()) } else { report.mean() }
}

#[test]
fn threads_and_memory_do_not_change_the_output() {
    for (text, objective) in iproduct!(SEARCHES, OBJECTIVES) {
        let output = |threads, memory| {
            let mut options = options(objective, threads);
            options.memory = memory;
            let solution = program(text).solve(&options, || false).unwrap();
            (solution.to_json(), solution.yaml().map(str::to_owned))
        };
        let expected = output(1, 64 << 20);
        for (threads, memory) in [(2, 64 << 20), (4, 64 << 20), (1, 0), (4, 4096)] {
            assert_eq!(output(threads, memory), expected, "{objective:?}, {threads}, {memory}\n{text}");
        }
    }
}

#[test]
fn a_stopped_search_claims_nothing_false() {
    let mut statuses = Vec::new();
    for (text, objective, threads) in iproduct!(SEARCHES, OBJECTIVES, [1, 3]) {
        let (program, options) = (program(text), options(objective, threads));
        let optimum = value(&program.solve(&options, || false).unwrap(), objective);
        for patience in std::iter::successors(Some(0), |calls| Some(calls + calls / 3 + 1)) {
            let calls = AtomicU64::new(0);
            let solution = program.solve(&options, || calls.fetch_add(1, Relaxed) >= patience).unwrap();
            let found = value(&solution, objective);
            let context = format!("{objective:?}, stopped at {patience}: {}", solution.to_json());
            match solution.status() {
                Status::Optimal => assert_eq!((found, optimum.is_some()), (optimum, true), "{context}"),
                Status::Impossible => assert_eq!((found, optimum), (None, None), "{context}"),
                Status::BestFound => assert!(found.unwrap() >= optimum.unwrap(), "{context}"),
                _ => assert_eq!(found, None, "{context}"),
            }
            if let Some(optimum) = optimum {
                assert!(solution.lower_bound().unwrap() <= optimum + 1e-9, "{context}");
            }
            statuses.push(solution.status());
            if calls.into_inner() <= patience {
                break;
            }
        }
    }
    for status in [Status::Optimal, Status::BestFound, Status::Impossible, Status::Unknown] {
        assert!(statuses.contains(&status), "no search ended as {status}");
    }
}

#[test]
fn exit_statuses_and_json() {
    let sandbox = Sandbox::new();
    let solve = |text: &str, flags: &str| {
        let ran = sandbox.feed(&format!("solve - --json {flags}"), text);
        let report = ran.json();
        json!([
            ran.status,
            report["verdict"],
            report["status"],
            report["lower_bound"],
            report["reason"].is_string()
        ])
    };
    assert_eq!(solve(FOUR_BALLS, ""), json!([0, "proved", "optimal", 2, false]));
    assert_eq!(solve(FOUR_BALLS, "--minimize mean"), json!([0, "proved", "optimal", 2.0, false]));
    assert_eq!(solve(THIRTEEN_BALLS, "-o out.yaml"), json!([1, "refuted", "impossible", null, true]));
    assert!(!sandbox.path("out.yaml").exists());
    assert_eq!(solve(SIX_AGAINST_SIX, "--limit none"), json!([0, "proved", "optimal", 4, false]));
    assert_eq!(solve(SIX_AGAINST_SIX, "--fresh"), json!([0, "proved", "optimal", 3, false]));
    assert_eq!(solve("puzzle: {kind: weighing}", ""), json!([2, "invalid", null, null, false]));
    let hard = "puzzle: {kind: weighing, balls: 115, count: 2, odd: light}\nlimit: 8";
    assert_eq!(solve(hard, "--time 0.001"), json!([3, "refuted", "unknown", 8, false]));
}

/// Solves a strategy for four balls, and holds the result to contain `kept` in this order.
fn assert_keeps(before: &str, after: &str, kept: &[&str]) {
    let text = format!("{before}{FOUR_BALLS}{after}");
    let solution = program(&text).solve(&SolveOptions::default(), || false).unwrap();
    let result = solution.yaml().unwrap_or_else(|| panic!("{:?}\n{text}", solution.reason()));
    assert_eq!(program(result).check().verdict(), Verdict::Proved, "{result}");
    let mut rest = result;
    for piece in kept {
        rest = rest.split_once(piece).unwrap_or_else(|| panic!("`{piece}` is lost from\n{result}")).1;
    }
    let again = program(result).solve(&SolveOptions::default(), || false).unwrap();
    assert_eq!(again.yaml(), Some(result), "a finished file must stay as it is");
}

#[test]
fn block_style_keeps_comments_spellings_and_document_markers() {
    let strategy = r#"strategy: # root
  # before
  Weigh: 1+2 against 3+S # why
  note: hello
  ">": todo # later
  R:   # empty
  # tail
...
"#;
    let kept =
        ["# top\n---\n", "# root\n  # before\n  Weigh: 1+2 against 3+S # why\n  note: hello\n  \">\":"];
    assert_keeps("# top\n---\n", strategy, &kept);
    assert_keeps("", strategy, &["# later", "R:", "# empty", "# tail\n...\n"]);
    assert_keeps("", &strategy.replace('\n', "\r\n"), &["1+2 against 3+S # why", "# later", "# tail"]);
}

#[test]
fn flow_style_keeps_its_entries() {
    let strategy = "strategy: {weigh: [[1, 2], [3, S]], L: todo, note: 'a, b'} # flow";
    assert_keeps("", strategy, &["# flow", "[[1, 2], [3, S]]", "L:", "note: 'a, b'"]);
}

#[test]
fn a_gap_in_a_named_node_is_filled_there() {
    let strategy = "strategy:
  weigh: 1 2 vs 3 S
  left: goto x # jump
  right: mirror # other side
  else: todo # rest
nodes:
  # shared
  x: {weigh: 1 vs 2, left: +1}
";
    assert_keeps(
        "",
        strategy,
        &["left: goto x # jump", "# other side", "# rest", "# shared\n  x:", "left: +1"],
    );
}

#[test]
fn shorthand_without_gaps_stays() {
    for finished in [
        "  left: {weigh: 1 vs 2, else: deduce}\n  right: mirror\n",
        "  tips: {plan: [1 vs 2]} # both\n",
        "  left: &both\n    weigh: 1 vs 2\n    else: deduce\n  right: *both\n",
        "  'left | right': rule minimax\n",
    ] {
        assert_keeps("", &format!("strategy:\n  weigh: 1 2 vs 3 S\n{finished}"), &[finished, "balance:"]);
    }
}

#[test]
fn shorthand_with_gaps_is_written_out_with_its_comments() {
    let strategy = "strategy:
  weigh: 1 2 vs 3 S
  tips:
    weigh: 2 vs 1 # pair
    same way: deduce
  balance:
    plan: [3 vs S] # idle
";
    assert_keeps("", strategy, &["# pair", "left:", "2 vs 1", "right:", "2 vs 1", "# idle", "3 vs S"]);
}

#[test]
fn a_borrowed_puzzle_is_found_from_another_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("task.yaml", format!("{FOUR_BALLS}limit: 2\n"));
    sandbox.write("work/mine.yaml", "puzzle: ../task.yaml\nstrategy: {weigh: 1 2 vs 3 S} # mine\n");
    sandbox.write("out/deep/best.yaml", "");
    let solved = sandbox.run("solve work/mine.yaml -o out/deep/best.yaml --json").json();
    let checked = sandbox.run("check out/deep/best.yaml --json").json();
    assert_eq!(figures(&checked), figures(&solved));
    assert_eq!((&checked["verdict"], &checked["limit"]), (&json!("proved"), &json!(2)));
    assert!(sandbox.read("out/deep/best.yaml").contains("# mine"));
}

#[test]
fn a_file_is_solved_in_place_or_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.yaml", SIX_AGAINST_SIX);
    assert_eq!(sandbox.run("solve mine.yaml -o mine.yaml").status, 1);
    assert_eq!(sandbox.read("mine.yaml"), SIX_AGAINST_SIX);
    sandbox.output("solve mine.yaml -o mine.yaml --limit 4");
    assert!(sandbox.read("mine.yaml").contains("limit: 4\nstrategy:\n  weigh: 1-6 vs 7-12\n"));
    sandbox.output("check mine.yaml");
}

#[test]
fn reasons_and_advice() {
    let sandbox = Sandbox::new();
    for (name, command, text) in [
        ("thirteen-balls", "solve", THIRTEEN_BALLS),
        ("six-against-six", "solve", SIX_AGAINST_SIX),
        ("two-balls", "solve", "puzzle: {kind: weighing, balls: 2}\n"),
        ("limit-lost", "check", SIX_AGAINST_SIX),
    ] {
        sandbox.write("case.yaml", text);
        let ran = sandbox.run(&format!("{command} case.yaml"));
        assert_eq!(ran.status, 1, "{ran:?}");
        insta::with_settings!(
            {snapshot_path => repo("tests/solve"), prepend_module_to_snapshot => false, omit_expression => true},
            { insta::assert_snapshot!(name, format!("{text}---- {command}\n{}{}", ran.stdout, ran.stderr)) }
        );
    }
}
