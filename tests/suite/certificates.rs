//! `solve --certificate` and `certify`. The tests that hold `solve` to brute force call [`hold`] on each of their files.

use itertools::Itertools;
use oddball::{Program, Solution, SolveOptions};
use serde_json::{Value, json};

use crate::support::{Sandbox, program, repo, sure_strategies};

fn certify(program: &Program, lines: &[Value]) -> Value {
    let certified = program.certify("forged", &lines.iter().join("\n"), || false).unwrap();
    serde_json::from_str(&certified.to_json()).unwrap()
}

/// A figure that is higher by less than anything that a puzzle of these tests can tell apart.
fn raised(figure: &Value) -> Value {
    let text = figure.to_string().replace('"', "");
    let parts = text.split('/').map(|part| part.parse::<f64>().unwrap_or(0.0));
    json!(format!("{:.9}", parts.reduce(|above, below| above / below).unwrap() + 1e-7))
}

/// `solution` is right for the whole puzzle of `text`. So it has a certificate, and no forgery of that shows more.
pub fn hold(text: &str, solution: &Solution) {
    let posed = program(text);
    let certificate = posed.certificate(solution, || false).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let lines: Vec<Value> = certificate.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(certify(&posed, &lines)["verdict"], "certified", "\n{text}\n{certificate}");
    let Some(best) = solution.yaml() else { return };
    assert_eq!(certify(&program(best), &lines)["meets"], true, "\n{best}\n{certificate}");

    let rng = &mut fastrand::Rng::with_seed(certificate.len() as u64);
    for _ in 0..4 {
        let (mut forged, last) = (lines.clone(), lines.len() - 1);
        for place in [0, last, rng.usize(..=last)].into_iter().unique() {
            forged[place]["at_least"] = raised(&lines[place]["at_least"]);
        }
        if let Some(place) = rng.choice(1..last + 1) {
            let (field, value) = match rng.u8(..4) {
                0 => ("by", json!("counting")),
                1 => ("by", json!("questions")),
                2 => ("cases", lines[rng.usize(1..=last)]["cases"].clone()),
                _ => ("of", json!(rng.usize(..=last + 1))),
            };
            forged[place][field] = value;
        }
        assert_eq!(certify(&posed, &forged)["verdict"], "rejected", "\n{text}\n{}", forged.iter().join("\n"));
    }
}

/// No argument shows that the puzzle of `text` is impossible in the steps that `solution` takes.
pub fn refuse_impossible(puzzle: &str, solution: &Solution) {
    let impossible = program("{puzzle: {kind: hurkle, size: 2}, limit: 0}")
        .solve(&SolveOptions::default(), || false)
        .unwrap();
    let text = format!("puzzle: {puzzle}\nlimit: {}", solution.report().worst());
    assert!(
        solution.yaml().is_none() || program(&text).certificate(&impossible, || false).is_err(),
        "\n{text}"
    );
}

#[test]
fn the_least_worst_case_of_each_bundled_puzzle_is_certified() {
    let sandbox = Sandbox::new();
    for path in sure_strategies() {
        let file = format!("strategies/{}", path.file_name().unwrap().display());
        sandbox
            .output(&format!("solve {file} --fresh --minimize worst -o best.yaml --certificate why.jsonl"));
        assert_eq!(sandbox.run("certify best.yaml why.jsonl --json").json()["meets"], true, "{file}");
    }
}

#[test]
fn published_optima_are_certified() {
    let sandbox = Sandbox::new();
    for (puzzle, flags, claim) in [
        ("weighing, balls: 14, identify: ball", "", json!([4, null])),
        ("weighing, balls: 40", "--limit 4", json!([5, null])),
        ("mastermind, pegs: 3, colors: 4", "--minimize mean", json!(["206", null])),
        ("mastermind, pegs: 3, colors: 4", "--minimize mean --beat 205/64", json!(["205", null])),
        ("hurkle, size: 15", "--minimize mean --limit 4", json!(["841", null])),
        ("table, csv: \"n,t\\na,x\\nb,x\\nc,y\"", "", json!([null, null])),
        ("table, csv: \"n,t,u\\na,x,p\\nb,x,q\\nc,y,q\", costs: {t: 2.5}", "--limit 1", json!([null, 1])),
    ] {
        sandbox.write("puzzle.yaml", format!("puzzle: {{kind: {puzzle}}}"));
        assert!(
            sandbox.run(&format!("solve puzzle.yaml {flags} --certificate why.jsonl")).status < 2,
            "{puzzle}"
        );
        let certified = sandbox.run("certify puzzle.yaml why.jsonl --json").json();
        assert_eq!(
            (json!([certified["at_least"], certified["limit"]]), &certified["verdict"]),
            (claim, &json!("certified")),
            "{puzzle}"
        );
        assert!(sandbox.output("render puzzle.yaml --certificate why.jsonl").contains('✗'), "{puzzle}");
    }
}

fn thirteen() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("13.yaml", "puzzle: {kind: weighing, balls: 13}");
    sandbox.output("solve 13.yaml --certificate 13.jsonl");
    sandbox
}

#[test]
fn the_argument_for_thirteen_balls_fails_for_twelve_at_a_step() {
    let sandbox = thirteen();
    let ran = sandbox.run("certify strategies/twelve-balls.yaml 13.jsonl");
    assert!(
        ran.status == 1 && ran.stdout.contains("line 2") && ran.stdout.contains("`1 2 3 4 vs 5 6 7 8`"),
        "{ran:?}"
    );
    sandbox.write("saved.jsonl", format!("\u{feff}\r\n{}", sandbox.read("13.jsonl").replace('\n', "\r\n")));
    sandbox.write("cut.jsonl", &sandbox.read("13.jsonl")[..70]);
    let status = |name| sandbox.run(&format!("certify 13.yaml {name}")).status;
    assert_eq!(["saved.jsonl", "cut.jsonl", "13.yaml", "none.jsonl"].map(status), [0, 2, 2, 2]);
}

#[test]
fn no_certificate_is_written_for_less_than_the_whole_puzzle_or_over_another_file() {
    let sandbox = thirteen();
    sandbox
        .write("poor.yaml", "{puzzle: {kind: weighing, balls: 12}, strategy: {weigh: 1 vs 2, else: todo}}");
    assert_eq!(sandbox.run("solve poor.yaml -o best.yaml --certificate why.jsonl").status, 3);
    assert!(sandbox.path("best.yaml").exists() && !sandbox.path("why.jsonl").exists());
    for flags in [
        "--fixed --certificate a",
        "--certificate 13.yaml",
        "-o a --certificate a",
        "-o ./a --certificate a",
        "--certificate -",
    ] {
        assert_eq!(sandbox.run(&format!("solve 13.yaml {flags}")).status, 2, "{flags}");
    }
}

#[test]
fn no_symmetry_is_taken_where_only_some_questions_are_listed() {
    let claim = json!({"certificate": 1, "objective": "worst", "at_least": 1});
    let step = json!({"cases": "all", "at_least": 1, "by": "questions", "symmetries": [[0, 1, 2, 3, 4, 5]]});
    assert_eq!(certify(&program("puzzle: {kind: weighing, balls: 3}"), &[claim, step])["line"], 2);
}

#[test]
fn a_claim_within_a_limit_makes_no_strategy_optimal_for_a_wider_one() {
    let table = r#"puzzle: {kind: table, costs: {big: 10}, csv: "n,big,p,q\na,w,y,n\nb,x,n,y\nc,z,n,n"}"#;
    let file = |limit| program(&format!("{table}\nlimit: {limit}\nstrategy: {{ask: big, else: deduce}}"));
    let solution = file(1).solve(&SolveOptions::default(), || false).unwrap();
    let certificate = file(1).certificate(&solution, || false).unwrap();
    let said = |limit| file(limit).certify("why", &certificate, || false).unwrap().to_string();
    assert!(said(1).contains("so it is optimal"), "{}", said(1));
    assert!(said(2).contains("one of more than 1 test may do better"), "{}", said(2));
    let hopeless = thirteen().run("certify 13.yaml 13.jsonl --limit 3");
    assert!(hopeless.stdout.contains("none can keep to its limit of 3"), "{hopeless:?}");
}

#[test]
#[ignore = "needs Python"]
fn a_second_checker_agrees() {
    let sandbox = thirteen();
    let status = |balls: &str| {
        let mut python = std::process::Command::new("python3");
        python
            .arg("-B")
            .arg(repo("tests/second_checker/check.py"))
            .arg(balls)
            .arg(sandbox.path("13.jsonl"))
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(["13", "12"].map(status), [Some(0), Some(1)]);
}
