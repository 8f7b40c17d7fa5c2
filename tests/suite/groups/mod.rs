//! `ties: group` where cells can show several values: a leaf lists exactly the answers that are left.

mod brute;
mod oracle;

use itertools::Itertools;
use oddball::{Code, Objective, SolveOptions, Status};

use crate::support::{Sandbox, program};

const CHAIN: &str = "fault,lamp,fan\nfuse,off,still\nboard,off/on,still\nmotor,on,still\nbelt,on,runs";
const EXACT: &str = "{ask: fan, runs: belt, still: {ask: lamp, off: [fuse, board], on: [board, motor]}}";

fn file(csv: &str, strategy: &str) -> String {
    let settings = "either: /, unknown: '?', cases: rows, ties: group";
    format!("puzzle: {{kind: table, csv: {csv:?}, {settings}}}\nstrategy: {strategy}\n")
}

/// The code and the message of each error.
fn errors(text: &str) -> Vec<(Code, String)> {
    let report = program(text).check();
    let errors = report.findings().iter().filter(|finding| finding.is_error());
    errors.map(|finding| (finding.code(), finding.message().to_owned())).collect()
}

#[test]
fn a_list_waits_until_no_test_can_shorten_it() {
    assert_eq!(errors(&file(CHAIN, EXACT)), []);
    let soon = errors(&file(CHAIN, "{ask: fan, runs: belt, still: [fuse, board, motor]}"));
    assert_eq!(
        soon,
        [(Code::Undetermined, "the answer `fuse or board or motor` does not settle 3 cases".into())]
    );
    // Each two of these rows overlap, but nothing fits all three.
    assert_eq!(errors(&file("n,t\na,x/y\nb,y/z\nc,x/z", "[a, b, c]"))[0].0, Code::Undetermined);
}

#[test]
fn what_the_path_has_shown_counts() {
    let csv = "n,t\na,x/y\nb,x/z";
    assert_eq!(errors(&file(csv, "[a, b]")), []);
    assert_eq!(errors(&file(csv, "{ask: t is x, yes: [a, b], no: [a, b]}"))[0].0, Code::Undetermined);
}

#[test]
fn an_empty_row_joins_no_others() {
    let text = file("n,t,u\na,x,p\nb,x,q\nc,y,p\nodd,?,?", "todo");
    let solution = program(&text).solve(&SolveOptions::default(), || false).unwrap();
    assert_eq!((solution.status(), solution.scope(), solution.report().worst()), (Status::Optimal, None, 2));
    let yaml = solution.yaml().unwrap();
    assert!(["[a, odd]", "[b, odd]", "[c, odd]"].iter().all(|leaf| yaml.contains(leaf)), "{yaml}");
}

#[test]
fn a_row_takes_its_own_answer_on_a_path_that_sets_it_apart() {
    let mut options = SolveOptions::default();
    options.objective = Some(Objective::Mean);
    let solution = program(&file(CHAIN, "todo")).solve(&options, || false).unwrap();
    assert_eq!((solution.status(), solution.report().mean()), (Status::Optimal, Some(1.625)));
}

#[test]
fn a_claim_has_a_scope_where_asking_less_can_do_better() {
    let text = |strategy| file("n,t,u\nX,x/y,p\nY,x,p\nY,y/z,q\nX,z,q\nZ,w,?", strategy);
    assert_eq!(errors(&text("{ask: t is w, yes: Z, no: [X, Y]}")), []);
    let solution = program(&text("todo")).solve(&SolveOptions::default(), || false).unwrap();
    assert_eq!((solution.report().worst(), solution.scope()), (2, Some("whole columns")));
}

#[test]
fn a_list_of_a_whole_chain_is_drawn_explained_and_mended() {
    let strategy = "\n  ask: lamp # Look first.\n  off: [fuse, board, motor]\n  on:\n    ask: fan\n    \
                    runs: belt\n    still: [fuse, board, motor]";
    let (sandbox, text) = (Sandbox::new(), file(CHAIN, strategy));
    let found = errors(&text);
    assert_eq!(found.iter().map(|error| error.0).collect_vec(), [Code::Undetermined; 2]);
    assert!(found[0].1.contains("lists `motor`, which the path rules out"), "{found:?}");
    assert!(found[1].1.contains("lists `fuse`, which the path rules out"), "{found:?}");

    sandbox.write("t.yaml", &text);
    let drawn = sandbox.run("render t.yaml --format text").stdout;
    assert_eq!(drawn.matches("fuse or board or motor").count(), 2, "{drawn}");
    sandbox.output("solve t.yaml -o t.yaml");
    let mended = sandbox.read("t.yaml");
    let parts = ["ask: lamp # Look first.", ": [fuse, board]\n", "runs: belt\n    still: [board, motor]\n"];
    assert!(parts.iter().all(|part| mended.contains(part)), "{mended}");
}

#[test]
fn every_command_gives_the_list_of_its_path() {
    let sandbox = Sandbox::new();
    sandbox.write("t.yaml", file(CHAIN, "{ask: fan, runs: deduce, still: {ask: lamp, else: deduce}}"));
    for (command, input) in [
        ("trace t.yaml motor", ""),
        ("next t.yaml fan still lamp on", ""),
        ("play t.yaml", "still\non\n"),
        ("render t.yaml --format text", ""),
        ("render t.yaml --format md", ""),
    ] {
        let ran = sandbox.feed(command, input);
        assert!(ran.status == 0 && ran.stdout.contains("board or motor"), "{command}: {ran:?}");
        assert!(!ran.stdout.contains("fuse or board or motor"), "{command}: {ran:?}");
    }
    assert!(sandbox.output("compile t.yaml").contains(": [board, motor]"));
}

#[test]
fn a_player_names_the_list_that_is_left() {
    let sandbox = Sandbox::new();
    sandbox.write("t.yaml", file(CHAIN, "todo"));
    let play = |input| sandbox.feed("play t.yaml --adversary", input);
    let won = play("fan\nlamp\nanswer board or fuse\n");
    assert!(won.stdout.contains("Right, in 2 tests."), "{won:?}");
    for input in ["fan\nanswer fuse or board or motor\n", "fan\nlamp\nanswer fuse or board or motor\n"] {
        assert_eq!(play(input).status, 1, "{input}");
    }
}

#[test]
fn fuzzing_finds_the_other_order() {
    let sandbox = Sandbox::new();
    sandbox.write("t.yaml", file(CHAIN, EXACT));
    let summary = sandbox.run("fuzz t.yaml --cases 100 --seed 1 --json").json();
    assert_eq!(summary["best"]["mean"], 1.625, "{summary}");
}

/// More answers overlap one row than are kept for it, and each has two rows to choose from.
#[test]
fn many_answers_of_several_rows_are_judged() {
    let rows = (0..70).map(|index| format!("a{index},x/y,?\na{index},y/z,?")).join("\n");
    let all = format!("[{}, b, c]", (0..70).map(|index| format!("a{index}")).join(", "));
    let csv = format!("n,t,u\n{rows}\nb,y,p\nb,y,p/r\nb,y,?\nc,y,q\nc,y,q/v\nc,y,q/w");
    assert_eq!(errors(&file(&csv, &all))[0].0, Code::Undetermined);
    assert_eq!(errors(&file(&format!("{csv}\nc,y,?"), &all)), []);
}
