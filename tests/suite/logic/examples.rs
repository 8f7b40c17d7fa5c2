//! Awkward names, answers and the rest of `oddball clues`.

use oddball::{Program, SolveOptions, Verdict};
use serde_json::json;

use crate::support::{Sandbox, program};

pub fn file(values: &[&str], clue: &str) -> String {
    format!(
        "puzzle: {{kind: logic, categories: {{name: [Ann, Bo, Cy], x: {values:?}}}, order: x, clues: [{clue:?}]}}"
    )
}

#[test]
fn each_clue_gives_ann_the_first_value() {
    let sandbox = Sandbox::new();
    for (values, clue) in [
        (["Old Gold", "Old", "Gold"], "ann has the old  gold."),
        (["AB+", "AB", "AB-"], "AB+ is Ann"),
        (["5'10\"", "5'", "6'"], "Ann is '5'10\"'"),
        (["no", "yes", "some"], "no is Ann"),
        (["A", "B", "C"], "Ann is a A and Bo is not A"),
        (["not", "and", "or"], "Ann is not"),
        (["cat", "not", "dog"], "Ann is not not and Ann is not dog"),
        (["not sure", "yes", "no"], "Ann is not sure"),
        (["not sure", "sure", "no"], "Ann is 'not sure'"),
        (["cat", "either", "dog"], "Ann is either cat or Bo"),
        (["Bo", "Ann", "Di"], "name:Ann is x:Bo"),
        (["$1,200", "$4.50", "$4"], "x(Ann) > $1,000"),
        (["120 lb", "110 lb", "95 lb"], "x(Ann) = x(Bo) + 25 lbs"),
        (["30%", "20%", "5%"], "x(Ann) = 35% - x(Bo) and x(Bo) = 5%"),
    ] {
        let text = file(&values, clue);
        let text = if clue.starts_with("x(") { text.replace("order: x, ", "") } else { text };
        let ran = sandbox.feed("clues - --json", &text);
        let audit = ran.json();
        let solutions = audit["solutions"].as_array().unwrap_or_else(|| panic!("{clue}: {ran:?}"));
        assert!(
            !solutions.is_empty() && solutions.iter().all(|rows| rows[0]["x"] == values[0]),
            "{clue}: {ran:?}"
        );
    }
}

#[test]
fn what_is_written_reads_back() {
    const NAMES: [&str; 36] = [
        "A",
        "is",
        "and",
        "not",
        "not A",
        "no",
        "a",
        "5'10\"",
        "'",
        "\"q\"",
        "x:y",
        "y",
        "a: b",
        "#1",
        "(",
        "1",
        "1 is 1",
        "either",
        "before",
        "different",
        "have",
        "at least 1",
        "next to",
        "-",
        "rule",
        "mirror",
        "use",
        "deduce",
        "todo",
        "impossible",
        "[z]",
        "*",
        "one of",
        "é",
        "?",
        "two  gaps",
    ];
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..200 {
        let [names, values] = [(); 2].map(|()| rng.choose_multiple(NAMES, 3));
        let text = format!("puzzle: {{kind: logic, categories: {{name: {names:?}, x: {values:?}}}}}");
        let solution = program(&text)
            .solve(&SolveOptions::default(), || false)
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        let report = program(solution.yaml().unwrap()).check();
        assert_eq!((report.verdict(), report.cases()), (Verdict::Proved, 6), "{text}\n{report}");
    }
}

#[test]
fn deep_nesting_is_too_large() {
    for opening in ["(", "not ", "if ", "exactly 1 of (", "abs(", "-", "1 + "] {
        let text = file(&["p", "q", "r"], &(opening.repeat(100_000) + "Ann is p"));
        let error = Program::parse(&text).err().unwrap().to_string();
        assert!(error.contains("nests more than 128 deep"), "{opening}");
    }
}

#[test]
fn why_gives_the_clues_or_a_counterexample() {
    let why = |statement| {
        Sandbox::new().run(&format!("clues strategies/goblins.yaml --json --why \"{statement}\"")).json()
    };
    assert_eq!(why("Som is giant")["why"]["clues"], json!([1, 4]));
    let open = &why("Rido is ogre")["why"];
    assert_eq!((&open["forced"], &open["counterexample"][1]["race"]), (&json!(false), &json!("goblin")));
}

#[test]
fn a_case_is_traced_by_a_statement_that_holds_in_it_alone() {
    let sandbox = Sandbox::new();
    let trace = sandbox.output("trace strategies/goblins.yaml \"Rido is ogre and Tor is sling\"");
    assert!(trace.contains("Tor uses the sling? yes") && trace.contains("2 questions"), "{trace}");
    let ran = sandbox.run("trace strategies/goblins.yaml \"Som is giant\"");
    assert!(ran.status == 2 && ran.stderr.contains("holds in 6 cases"), "{ran:?}");
}

#[test]
fn names_stay_text_in_the_picture() {
    let sandbox = Sandbox::new();
    let names = ["<script>", "a&b]]>", "\"'/></text>"];
    sandbox.feed("clues - -o grid.svg", &file(&names, "Ann is <script>"));
    let svg = sandbox.read("grid.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    for name in names {
        assert!(document.descendants().any(|node| node.text() == Some(name)), "{name}");
    }
}

/// Seven entities, with the categories `x`, `y` and so on of seven values each.
fn wide(categories: usize, clues: &str) -> String {
    let categories = ["x: a-g", "y: h-n", "z: o-u"][..categories].join(", ");
    format!("puzzle: {{kind: logic, categories: {{name: 1-7, {categories}}}, clues: [{clues}]}}")
}

#[test]
fn values_that_no_clue_names_multiply_the_cases() {
    let report = program(&wide(2, "1 is a, 2 is h, 3 is i, b is not j")).check();
    // Where `b` is with 2 or 3, `j` has five places; elsewhere it has four.
    assert_eq!((report.cases(), report.verdict()), ((2 * 5 + 4 * 4) * 120 * 24, Verdict::Refuted));
}

#[test]
fn too_many_solutions_are_refused_by_the_limit_that_they_pass() {
    for (text, limit) in [
        (wide(2, ""), "16,777,216 cases"),
        (wide(3, "a is h, b is not o"), "16,777,216 cases"),
        (wide(2, "1 is not a, 2 is not b, 3 is not h"), "2^28 cells"),
    ] {
        let error = Program::parse(&text).unwrap_err().to_string();
        assert!(error.contains("[too-large]") && error.contains(limit), "{error}");
    }
}

#[test]
fn values_that_differ_only_in_their_spaces_stay_apart_when_written() {
    let text = file(&["a b", "a  b", "c"], "Cy is c")
        + "\nstrategy: {ask: Ann is a  b, yes: Bo is a b, no: Bo is a  b}";
    assert_eq!(program(&program(&text).to_yaml(".").unwrap()).check().verdict(), Verdict::Proved);
}

#[test]
fn time_ends_a_refutation_that_would_take_hours() {
    let clues: Vec<_> = ('A'..='R').map(|person| format!("seat({person}) <= 17")).collect();
    let text = format!("puzzle: {{kind: logic, categories: {{name: A-T, seat: 1-20}}, clues: {clues:?}}}");
    let sandbox = Sandbox::new();
    let ran = sandbox.feed("clues - --json --time 0.1", &text);
    assert_eq!(
        (ran.status, &ran.json()["complete"], &ran.json()["conflict"]),
        (3, &json!(false), &json!([]))
    );
    assert_eq!(sandbox.feed("solve - --time 0.1", &text).status, 3);
}
