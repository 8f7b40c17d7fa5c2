//! Tables with unknown cells, readings and set-ups.

mod oracle;
mod worlds;

use itertools::Itertools;
use oddball::{Code, Program, SolveOptions, Status, Verdict};

use crate::support::{Sandbox, figures, program};

const CELLS: &str = "cell,volts,case\nflat,0.4 V,sound\ngood,1.5 V,sound\nburst,?,split\n";

fn file(csv: &str, settings: &str, strategy: &str) -> String {
    format!("puzzle: {{kind: table, csv: {csv:?}, {settings}}}\nstrategy: {strategy}\n")
}

/// The first error, with its help.
fn refusal(text: &str) -> (Code, String) {
    let error = Program::parse(text).err().unwrap_or_else(|| panic!("accepted: {text}"));
    let errors = error.diagnostics().iter().filter(|finding| finding.is_error());
    (errors.map(|finding| finding.code()).next().unwrap(), error.to_string())
}

fn solved(text: &str) -> String {
    program(text).solve(&SolveOptions::default(), || false).unwrap().yaml().unwrap().to_owned()
}

#[test]
fn numbers_that_may_be_on_another_scale_or_are_not_read_are_in_doubt() {
    let is_doubted = |csv, settings| {
        let report = program(&file(csv, settings, "rule gain")).check();
        report.findings().iter().any(|finding| finding.code() == Code::DoubtfulTable)
    };
    assert!(is_doubted("n,t\na,5 V ± 50 mV x\nb,5.02 V", "readings: all"));
    assert!(is_doubted("n,t\na,470\nb,1 kΩ", "readings: all"));
    assert!(is_doubted("n,t\na,5\nb,500", "readings: all, tolerance: {t: 50 mV}"));
    assert!(!is_doubted("n,t (mV)\na,5\nb,500", "readings: all, tolerance: {t (mV): 50 mV}"));
    assert!(!is_doubted("n,t\na,1st\nb,2nd", ""));
}

#[test]
fn a_point_that_parts_thousands_in_the_cells_is_not_taken_for_a_decimal_one() {
    let sandbox = Sandbox::new();
    let ohms = |strategy| file("n;R\nshort;4,7\nok;470\nopen;1.200", "readings: R", strategy);
    sandbox.write("ohms.yaml", ohms("rule gain"));
    let played = sandbox.feed("play ohms.yaml", "1.200\n1200\n").stdout;
    assert!(played.contains("thousands mark") && played.contains("The answer is open"), "{played}");
    assert!(refusal(&ohms("{ask: R, 4.7: short, 470: ok, 1.200: open}")).1.contains("thousands mark"));
    let ours = ohms("{ask: R < 5.125, yes: short, no: rule gain}");
    assert_eq!(program(&ours).check().verdict(), Verdict::Proved);
}

#[test]
fn the_prose_below_a_drawn_table_is_no_row() {
    let page = "| n | v |\n|-|-|\n| a | x |\n| b | y |\n\nSource: made up.\nAll of it.\n";
    assert_eq!(program(&file(page, "", "rule gain")).check().cases(), 2);
}

#[test]
fn bad_settings_and_cells_are_named() {
    let cases = [
        (CELLS, "readings: [volts], unknown: []", "set `unknown: [\"?\"]`, or pass `--unknown '?'`"),
        (CELLS, "readings: [cell]", "`cell` is not a test"),
        (CELLS, "tolerance: {case: 1}", "list it under `readings`"),
        (CELLS, "unknown: '?', readings: all, tolerance: {case: 1}", "`case` is not a reading"),
        (CELLS, "unknown: '?', readings: all, tolerance: {volts: 5 mA}", "are in `V`"),
        (CELLS, "unknown: '?', readings: all, tolerance: {volts: -1}", "is not a tolerance"),
        (CELLS, "setups: {lid: {cost: 1}}", "lacks `for`"),
        (CELLS, "setups: {lid: {cost: -1, for: case}}", "is not a cost"),
        (CELLS, "prompts: {volt: Measure}", "did you mean `volts`?"),
        ("n,x\na,4 V\nb,300 mA", "readings: x", "is not in `V`"),
        ("n,x\na,4.7k\nb,470", "readings: x", "lacks the `k`"),
        ("n,x\na,6..3\nb,1", "readings: all", "lower end first"),
        ("n;x\na;1,250\nb;2", "readings: all", "thousands mark"),
    ];
    for (csv, settings, words) in cases {
        let (code, message) = refusal(&file(csv, settings, "todo"));
        assert!(code == Code::BadPuzzle && message.contains(words), "{settings}: {message}");
    }
}

#[test]
fn bad_questions_and_keys_are_named() {
    let cases = [
        ("any", "{ask: case < 3}", Code::BadQuestion, "list it under `readings`"),
        ("any", "{ask: volts is 3}", Code::BadQuestion, "ask for a threshold"),
        ("any", "{ask: volts <= 900 mA}", Code::BadQuestion, "is not in `V`"),
        ("any", "{ask: volt <= 1}", Code::BadQuestion, "did you mean `volts`?"),
        ("any", "{ask: case is spilt}", Code::BadQuestion, "did you mean `split`?"),
        ("any", "{ask: volts, low: flat}", Code::BadOutcome, "not a number or a range"),
        ("any", "{ask: volts, 0..1: flat, 1..2: good}", Code::DuplicateKey, "already has a branch"),
        ("any", "{ask: volts, 1: flat, 1.0 V: good}", Code::DuplicateKey, "already has a branch"),
        ("yes-no", "{ask: case}", Code::BadQuestion, "`case is sound`"),
        ("yes-no", "{ask: volts, else: flat}", Code::BadQuestion, "not a yes-or-no question"),
    ];
    for (questions, strategy, expected, words) in cases {
        let settings = format!("unknown: '?', readings: all, questions: {questions}");
        let (code, message) = refusal(&file(CELLS, &settings, strategy));
        assert!(code == expected && message.contains(words), "{strategy}: {message}");
    }
}

#[test]
fn arithmetic_is_exact() {
    let verdict = |sign| {
        let strategy = format!("{{ask: x {sign} 0.3, yes: a, no: b}}");
        program(&file("n;x\na;0,1\nb;0,6", "readings: x, tolerance: {x: 0.2}", &strategy)).check().verdict()
    };
    assert_eq!([verdict("<="), verdict("<")], [Verdict::Proved, Verdict::Refuted]);
}

#[test]
fn a_heading_wins_over_the_form_that_it_looks_like() {
    let csv = "n,x,x <= 2\na,1,yes\nb,3,yes\nc,3,no";
    assert_eq!(program(&file(csv, "readings: x", "{ask: x <= 2, yes: a, no: c}")).check().failed(), 1);
    assert!(solved(&file(csv, "readings: x", "todo")).contains("x <= 2.0"));
}

#[test]
fn a_threshold_is_the_roundest_number_near_the_middle_of_its_own_gap() {
    let csv = "n,side,x,odds\na,left,1.93,1\nb,left,8.4,1\nc,right,2.01,1\nd,right,2.04,1";
    for settings in ["costs: {x: 9, side: 0}", "cases: rows", "tolerance: {x: 0.001}, weight: odds"] {
        let strategy = "{ask: side, else: todo}";
        let yaml = solved(&file(csv, &format!("readings: x, {settings}"), strategy));
        assert!(yaml.contains("x <= 5,") && yaml.contains("x <= 2.03,"), "{yaml}");
    }
}

#[test]
fn gaps_below_bands_are_filled_and_written_out() {
    for strategy in
        ["{ask: volts, 0..1: todo}", "{ask: volts, '< 1': todo, 1..2: todo, else: todo}", "{ask: volts}"]
    {
        let yaml = solved(&file(CELLS, "unknown: '?', readings: all", strategy));
        let report = program(&yaml).check();
        assert_eq!((report.verdict(), report.worst()), (Verdict::Proved, 2), "{yaml}");
    }
    let sandbox = Sandbox::new();
    sandbox.output("compile strategies/supply.yaml -o strategies/flat.yaml");
    let [written, flat] =
        ["supply", "flat"].map(|name| sandbox.run(&format!("check strategies/{name}.yaml --json")).json());
    assert_eq!((figures(&written), &written["mean_cost"]), (figures(&flat), &flat["mean_cost"]));
}

#[test]
fn a_row_of_unknown_cells_is_one_case() {
    let line = |name: &str, cell| format!("{name},{},{name}", itertools::repeat_n(cell, 200).join(","));
    let csv = format!(
        "n,{},last\n{}\n{}\n{}",
        (0..200).map(|n| format!("t{n}")).join(","),
        line("a", "x"),
        line("b", "y"),
        line("c", "")
    );
    let chain = (0..100).fold("{ask: last, else: deduce}".to_owned(), |rest, n| {
        format!("{{ask: t{n}, x: {rest}, y: {{ask: last, else: deduce}}}}")
    });
    let report = program(&file(&csv, "unknown: ''", &chain)).check();
    assert_eq!((report.verdict(), report.cases(), report.worst()), (Verdict::Proved, 3, 101));
    assert!((report.mean().unwrap() - (101.0 + 2.0 + 3.0) / 3.0).abs() < 1e-9);
}

#[test]
fn cases_says_what_a_row_of_several_values_is() {
    let cases = |settings: &str| {
        program(&file("n,p,q\na,x/y,?\nb,z,u\nc,w,v", &format!("either: /, {settings}"), "rule gain"))
            .check()
            .cases()
    };
    let settings = ["literal: all", "cases: rows", "unknown: '?'", "unknown: '?', cases: combinations"];
    assert_eq!(settings.map(cases), [4, 3, 3, 6]);
}

#[test]
fn rows_that_overlap_are_explained_cell_by_cell() {
    let text = file("n,x,y,z\na,1..3,?,p\nb,2,u,p\nc,9,v,q", "unknown: '?', readings: x", "todo");
    let solution = program(&text).solve(&SolveOptions::default(), || false).unwrap();
    let reason = "no test separates `a` from `b`: `x` overlaps (`1..3` and `2`), `y` is unknown for `a`";
    assert_eq!(
        (solution.status(), solution.reason(), solution.scope()),
        (Status::Impossible, Some(reason), None)
    );
}

#[test]
fn a_key_joins_thresholds_into_rising_bands() {
    let strategy = "{ask: x > 5, yes: {ask: x >= 8, yes: c, no: b}, no: {ask: x < 2, yes: a, no: b}}";
    let settings = "readings: x, prompts: {x: Read the dial}, setups: {warm it up: {cost: 1, for: x}}";
    let sandbox = Sandbox::new();
    sandbox.write("t.yaml", file("n,x\na,1 V\nb,3..7 V\nc,9 V", settings, strategy));
    let key = sandbox.output("render t.yaml --format text --case c");
    let drawn = "[Set-up: warm it up.] Read the dial  (3 cases, cost 2)  ◀\n├─ < 2 V: ✓ a\n├─ 2 to < 8 V: ✓ b\n└─ >= 8 V: ✓ c  ◀\n";
    assert!(key.ends_with(drawn), "{key}");
    let played = sandbox.feed("play t.yaml", "high\n6,5 V\n").stdout;
    assert!(played.contains("1. Set-up: warm it up. Read the dial  [a number, in V]"), "{played}");
    assert!(played.contains("`high` is not a number") && played.contains("The answer is b"), "{played}");
}

#[test]
fn fuzzing_mends_a_threshold() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "t.yaml",
        file("n,x\na,1\nb,3\nc,9", "readings: x", "{ask: x > 5, yes: c, no: {ask: x > 4, yes: b, no: a}}"),
    );
    let ran = sandbox.run("fuzz t.yaml");
    assert!(ran.stdout.contains("`x > 4` becomes `x > 2`"), "{ran:?}");
}

#[test]
fn a_rule_sweeps_exact_readings_to_the_tree_that_trying_each_threshold_gives() {
    let mut rng = fastrand::Rng::with_seed(1);
    for rule in ["entropy", "minimax", "expected", "parts"] {
        let rows = (0..40)
            .map(|row| format!("r{row},{},{},{},{row}", rng.u8(1..9), rng.u8(..9), rng.char('x'..='z')))
            .collect_vec();
        // A cell that forks, in a test that tells nothing, has each threshold tried.
        let [swept, tried] = ["k", "k/l"].map(|idle| {
            let csv =
                format!("n,w,a,b,c,idle\n{}", rows.iter().map(|row| format!("{row},{idle}")).join("\n"));
            let settings = "weight: w, readings: [a, c], either: /, costs: {c: 1.5, idle: 100000}";
            let written = program(&file(&csv, settings, &format!("rule {rule}"))).to_yaml(".").unwrap();
            written.split_once("\nstrategy:").unwrap().1.to_owned()
        });
        assert_eq!(swept, tried, "{rule}");
    }
}
