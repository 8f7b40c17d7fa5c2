//! Puzzles written in the file: the library, the spellings of terms, lazy checking, mistakes and limits.

use itertools::Itertools;
use oddball::{Code, Diagnostic, Program, SolveOptions, Status, Verdict};

use crate::support::{Sandbox, program, repo, repo_files};

fn file(settings: &str) -> String {
    format!("puzzle: {{kind: custom, {settings}}}\n")
}

/// Four cases, and one family whose outcome is on line 7 from column 16.
fn asking(outcome: &str) -> String {
    format!(
        "puzzle:\n  kind: custom\n  hidden: {{x: 1..4}}\n  questions:\n    q:\n      with: {{y: 0..3}}\n      outcome: {outcome}\n"
    )
}

fn refusal(text: &str) -> Diagnostic {
    let solved = Program::parse(text).and_then(|program| program.solve(&SolveOptions::default(), || false));
    solved.map(|solution| solution.status()).expect_err(text).diagnostics()[0].clone()
}

fn assert_proved(text: &str) -> u32 {
    let report = program(text).check();
    assert_eq!(report.verdict(), Verdict::Proved, "{report}");
    report.worst()
}

#[test]
fn the_library_has_the_published_values_and_nothing_does_better() {
    let worst = [
        ("eggs", 14),
        ("poisoned-wine", 10),
        ("sort-five", 7),
        ("median-of-five", 6),
        ("bags-of-coins", 1),
        ("three-pairs", 2),
        ("depth-charge", 3),
        ("mugwump", 3),
    ];
    let mut options = SolveOptions::default();
    (options.fresh, options.threads) = (true, Some(1));
    let open = |name: &str| Program::open(repo(format!("strategies/{name}.yaml"))).unwrap();
    let optimum = |name| {
        let solution = open(name).solve(&options, || false).unwrap();
        assert_eq!(solution.status(), Status::Optimal, "{name}");
        solution.lower_bound().unwrap()
    };
    for (name, steps) in worst {
        let report = open(name).check();
        assert_eq!(
            (report.verdict(), report.worst(), optimum(name)),
            (Verdict::Proved, steps, steps.into()),
            "{name}"
        );
    }
    let dorfman = 1.0 + 4.0 * (1.0 - 0.9f64.powi(4));
    let mean = |name| open(name).check().mean().unwrap();
    for (found, published) in
        [(mean("dorfman"), dorfman), (mean("pooled-testing"), 2.017), (optimum("pooled-testing"), 2.017)]
    {
        assert!((found - published).abs() < 1e-9, "{found}");
    }
}

#[test]
fn the_games_of_the_benchmark_have_their_cases() {
    let cases = |path: &_| Program::open(path).unwrap().check().cases();
    let found = repo_files("benches/games", "yaml").iter().map(cases).sorted().collect_vec();
    assert_eq!(found, [24, 81, 81, 90, 165, 625, 1024, 1296, 1728, 7140]);
}

#[test]
fn mastermind_written_out_splits_as_the_built_in_kind_does() {
    let settings = r#"let: {codes: "product(range(1, 4), repeat=3)", black: "sum(a == b for a, b in zip(code, probe))"},
        hidden: {code: codes}, hit: 3 0, questions: {try: {with: {probe: codes},
        outcome: "black, sum(min(code.count(c), probe.count(c)) for c in range(1, 4)) - black"}}"#;
    let [custom, own] = [file(settings), "puzzle: {kind: mastermind, pegs: 3, colors: 3}\n".into()]
        .map(|puzzle| program(&(puzzle + "strategy: rule minimax")).check());
    assert_eq!(
        (custom.verdict(), custom.worst(), custom.total()),
        (Verdict::Proved, own.worst(), own.total())
    );
}

#[test]
fn a_term_is_read_in_all_its_spellings_and_written_in_one() {
    let puzzle = file(
        r#"hidden: {s: "combinations([Ann, 'Mr Green', 3], 2)"}, let: {Ann: "'Ann'", all: "[Ann, 'Mr Green', 3]"}, questions: {
        weigh: {with: {a: subsets(range(5)), b: subsets(range(5))}, outcome: "len(a) / 2, 3 in s"},
        look at: {with: {who: subsets(all)}, outcome: "[w for w in who if w in s]"}, peek: {outcome: "s[0]"}}"#,
    );
    let spellings: [(&str, &[&str]); 6] = [
        ("weigh (1 2) (3 4)", &["weigh [1, 2] [3, 4]", "Weigh((1,2),(3,4))", "weigh (1..2), (3 4)"]),
        ("weigh (1) ()", &["weigh 1 []"]),
        ("look at Ann 'Mr Green'", &["look at (ann, mr green)", "look at Ann Mr Green"]),
        ("look at 3", &["look at [3]"]),
        ("look at ()", &["look at []"]),
        ("peek", &["peek()", "PEEK"]),
    ];
    for (written, others) in spellings {
        for typed in others.iter().chain([&written]) {
            let program = program(&format!("{puzzle}strategy: {{ask: \"{typed}\"}}"));
            assert_eq!(program.walk().unwrap().question().as_deref(), Some(written), "{typed}");
        }
    }
    assert_proved(&format!(
        "{puzzle}strategy: {{ask: weigh 1 2, 0.5 no: [Ann, Mr Green], '(1/2, True)': \
         {{ask: look at Ann, Ann: Ann 3, (): \"'Mr Green', 3\"}}}}"
    ));
}

#[test]
fn awkward_values_survive_writing_and_reading_back() {
    let values = [
        r#"[else, note, ask, todo, "goto x", "a|b", "it's", "(", "", "7", 7, yes, "True", 1/2, -1, "1..3", "a, b"]"#,
        r#"[-1, "-1", 0.50, "0.50", 01, "01", 1e3, 1/3, "1/3", true, "true", 'say "(hi', 'it''s', a\b]"#,
        r#"[[-1, 1], [1/2, "1/2"], [x, '2 ** 3']]"#,
        r#"[(1, -1), (1/2, abs(-2))]"#,
        r#""product([True, False, 'no'], ['a b', 'c', []])""#,
        r#""subsets([(1, 2), (3,), 'x y'])""#,
        r#""[a + b for a in 'ab' for b in 'cd'] + [2 ** 100, -2 ** 63]""#,
    ];
    for values in values {
        for questions in
            ["{look: {outcome: v}}", &format!("{{is: {{with: {{w: {values}}}, outcome: v == w}}}}")]
        {
            let text =
                file(&format!("hidden: {{v: {values}}}, questions: {questions}")) + "strategy: rule parts";
            assert_eq!(assert_proved(&program(&text).to_yaml(".").unwrap()), assert_proved(&text));
        }
    }
}

#[test]
fn writing_changes_no_number_into_a_name_and_no_name_into_a_number() {
    let text = "puzzle:\n  kind: custom\n  hidden:\n    v:\n      - -1\n      - 0.50\n      - '2'\n      - a, b\n  \
                questions: {look: {outcome: v * 2}}\nstrategy: rule parts";
    let written = program(text).to_yaml(".").unwrap();
    assert!(written.contains("- -1\n      - 0.50\n      - \"2\"\n      - a, b\n"), "{written}");
    assert_eq!(assert_proved(&written), assert_proved(text));
}

#[test]
fn a_game_whose_costs_are_all_one_is_solved_like_one_without() {
    let text =
        file("hidden: {x: 1..5}, hit: 0, questions: {try: {with: {y: 1..5}, cost: 1, outcome: sign(x - y)}}");
    let solution = program(&text).solve(&SolveOptions::default(), || false).unwrap();
    assert_eq!((solution.status(), solution.lower_bound()), (Status::Optimal, Some(3.0)));
}

#[test]
fn true_is_one_and_a_repeated_case_counts_once() {
    let merged = file("hidden: {x: 1..2}, questions: {q: {outcome: True if x == 2 else x}}");
    assert_eq!(
        program(&merged).solve(&SolveOptions::default(), || false).unwrap().status(),
        Status::Impossible
    );
    let repeated = file(r#"hidden: {row: "permutations([0, 0, 1, 1])"}, questions: {q: {outcome: row}}"#);
    assert_eq!(program(&repeated).check().cases(), 6);
}

fn halving(low: usize, high: usize, ask: &dyn Fn(usize, usize) -> String) -> String {
    match low.midpoint(high) {
        middle if middle == low => low.to_string(),
        middle => format!(
            "{{ask: {}, yes: {}, no: {}}}",
            ask(low, middle),
            halving(low, middle, ask),
            halving(middle, high, ask)
        ),
    }
}

#[test]
fn a_check_evaluates_only_the_questions_that_it_asks() {
    let pools = file(
        "hidden: {x: range(100)}, questions: {test: {with: {pool: subsets(range(100))}, outcome: x in pool, cost: len(pool) / 3}}",
    );
    assert_eq!(
        assert_proved(&format!(
            "{pools}strategy: {}",
            halving(0, 100, &|low, high| format!("test {low}..{}", high - 1))
        )),
        7
    );

    assert_proved(&(asking("x // y") + "strategy: {ask: q 1, else: deduce}"));
    let game = "hidden: {x: 1..2}, hit: 0, questions: {at: {with: {y: range(10 ** 9)}, outcome: x - y}}";
    assert_eq!(assert_proved(&(file(game) + "strategy: {ask: at 1, 1: at 2}")), 2);
}

/// Going through the list for each case would pass the limit on steps.
#[test]
fn a_long_list_is_searched_by_hash() {
    let settings = r#"let: {even: "[2 * i for i in range(30000)]"}, hidden: {x: range(60000)}, where: x in even, questions: {q: {outcome: even.index(x)}}"#;
    assert_eq!(assert_proved(&(file(settings) + "strategy: {ask: q, else: deduce}")), 1);
}

#[test]
fn a_mistake_is_shown_at_its_column() {
    let mistakes = [
        ("abz(x - y)", 16, "`abs`"),
        ("x + lenn([y])", 20, "`len`"),
        ("sum(pool for poll in range(y))", 20, "`poll`"),
        ("\"x == 'a' or \\\"b\\\" == zzz\"", 38, "`zzz`"),
        ("x.__class__", 18, "no method"),
        ("x = y", 18, "`==`"),
        ("x + (y", 21, "ends where"),
        ("1 + x // y", 20, "division by zero, for the question `q 0` in the case `1`"),
        ("(1, 2, 3, 4)[x]", 16, "for the question `q 0` in the case `4`"),
        ("9 ** 9 ** 9", 16, "overflows"),
        ("x if y else (x,) if x > 1 else 2", 16, "written alike"),
    ];
    for (outcome, column, words) in mistakes {
        let error = refusal(&asking(outcome));
        assert_eq!(
            (error.code(), error.line(), error.column()),
            (Code::BadExpression, Some(7), Some(column)),
            "{error}"
        );
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_puzzle_that_breaks_its_rules_is_refused() {
    let q = "questions: {q: {with: {y: 1..3}, outcome: x - y}}";
    let faults = [
        (format!("hidden: {{x: 1..4}}, hit: 0, {q}"), "no question hits the case `4`"),
        (format!("hidden: {{x: 1..3}}, hit: found, {q}"), "no question has the outcome `found`"),
        (format!("hidden: {{x: 1..3}}, lives: {{no: 1}}, {q}"), "no question has the outcome `no`"),
        (format!("hidden: {{x: 1..3}}, where: x > 3, {q}"), "has no case"),
        (format!("hidden: {{x: 1..3}}, weight: x - 2, {q}"), "the weight is -1, in the case `1`"),
        (format!("hidden: {{x: 1..3}}, where: [x > 1, x < 3], {q}"), "a list of conditions"),
        (format!("hidden: {{x: 1..3}}, where: '[x > z for z in (1, 2)]', {q}"), "a list of conditions"),
        (format!("hidden: {{x: 1..3, sick: [yes, no]}}, where: sick, {q}"), "`no` is a name"),
        (format!("hidden: {{x: 1..3, sick: [yes, no]}}, weight: 9 if sick else 1, {q}"), "`no` is a name"),
        (format!("hidden: {{x: 1..3}}, weight: 0, {q}"), "every weight is 0"),
        (format!("hidden: {{x: 1..3}}, let: {{a: b, b: a}}, {q}"), "in terms of itself"),
        (format!("hidden: {{x: 1..3}}, let: {{x: 1}}, {q}"), "already the name"),
        (format!("hidden: {{x: range(1, 3)}}, {q}"), "a comma splits"),
        (
            "hidden: {x: 1..3}, questions: {q: {with: {y: range(x)}, outcome: y}}".into(),
            "know nothing hidden",
        ),
        (
            "hidden: {x: 1..3}, questions: {q: {outcomes: {low: x < 2}}}".into(),
            "no outcome holds, for the question `q` in the case `2`",
        ),
        ("hidden: {x: 1..3}, questions: {q: {outcomes: {a: else, b: x}}}".into(), "after `else`"),
        ("hidden: {x: 1..3}, questions: {q: {outcomes: {a: x, else: b}}}".into(), "write `b: else`"),
        ("hidden: {x: 1..3}, questions: {q: {cost: 1}}".into(), "neither"),
        (
            "hidden: {x: 1..3}, questions: {q: {outcome: x, then: {x: '[x + 1]'}}}".into(),
            "`x` would leave its domain, for `4`",
        ),
        (
            "hidden: {x: 1..3}, questions: {q: {outcome: x, then: {x: '[]'}}}".into(),
            "`x` has no value to take",
        ),
        ("hidden: {x: [1]}, questions: {q: {outcome: 0, then: {x: x + 1}}}".into(), "more than 2^19 states"),
        (
            "hidden: {x: 1..3}, questions: {q: {outcome: x, then: {z: [1]}}}".into(),
            "`z` is not a hidden variable",
        ),
        (
            "hidden: {x: 1..3}, lies: 1, questions: {q: {outcome: x, then: {x: [1]}}}".into(),
            "combined with `then`",
        ),
        (format!("hidden: {{x: 1..3}}, any answer: x, {q}"), "gives no list"),
        (format!("hidden: {{x: 1..3}}, any answer: '[x]', hit: 0, {q}"), "combined with `hit`"),
    ];
    for (settings, words) in faults {
        let error = refusal(&file(&settings)).to_string();
        assert!(error.contains(words), "{error}");
    }
}

fn assert_too_large(files: &[String]) {
    for text in files {
        assert_eq!(refusal(text).code(), Code::TooLarge, "{text:.200}");
    }
}

#[test]
fn what_is_too_deep_or_too_long_is_refused() {
    let chain = (0..300).map(|n| format!("a{}: a{n} + 1", n + 1)).join(", ");
    assert_too_large(&[
        asking(&format!("{}x{}", "(".repeat(100_000), ")".repeat(100_000))),
        asking(&("not ".repeat(100_000) + "x")),
        asking("sum(range(10 ** 12))"),
        asking("len((0,) * 10 ** 9)"),
        asking("len(permutations(range(30)))"),
        file("hidden: {x: 1..9999, y: 1..9999, z: 1..9999}, questions: {q: {outcome: x}}"),
        file(&format!("hidden: {{a0: 1..2}}, let: {{{chain}}}, questions: {{q: {{outcome: a300}}}}")),
    ]);
}

#[test]
#[ignore = "takes some seconds"]
fn endless_work_is_refused() {
    assert_too_large(&[
        asking("sum(x for a in range(9999) for b in range(9999) for c in range(9999))"),
        file(
            "hidden: {x: 1..9999, y: 1..9999, z: 1..9999}, where: x + y + z < 0, questions: {q: {outcome: x}}",
        ),
        file(
            "hidden: {x: 1..3000}, questions: {q: {with: {y: 1..3000}, outcome: sum(i * x for i in range(3000)) < y}}",
        ),
    ]);
}

#[test]
fn every_command_works_on_the_starter() {
    let sandbox = Sandbox::new();
    sandbox.output("new custom -o eggs.yaml");
    let commands = [
        ("check eggs.yaml --compare", "proved"),
        ("trace eggs.yaml 4", "drop 5: breaks"),
        ("solve eggs.yaml --fresh", "ask: drop 3"),
        ("compile eggs.yaml", "ask: drop 5"),
        ("render eggs.yaml --format markdown", "drop 6"),
        ("render eggs.yaml --format html", "drop 6"),
        ("fuzz eggs.yaml --seed 1", "alternatives"),
    ];
    for (command, words) in commands {
        assert!(sandbox.output(command).contains(words), "{command}");
    }
    assert!(sandbox.feed("play eggs.yaml", "breaks\nsurvives\nbreaks\n").stdout.contains("drop 2"));
    let game = sandbox.feed("play eggs.yaml --adversary", "drop 3\nhint\n").stdout;
    assert!(game.contains("drop 3: "), "{game}");
}

#[test]
fn a_list_of_one_condition_is_read_as_it_is_written() {
    for outcome in ["[x > y]", "[x > z for z in [y]]", "sorted([x > y])", "[x > y] + []"] {
        let text = asking(&format!("{outcome:?}")) + "strategy: rule minimax";
        assert_proved(&program(&text).to_yaml(".").unwrap());
    }
}

#[test]
fn pools_that_are_too_many_to_list_are_made_to_measure() {
    let solve = |people: u32, rest: &str| {
        let settings = format!(
            "hidden: {{sick: 'combinations(range({people}), 2)'}},
            questions: {{test: {{with: {{pool: subsets(range({people}))}}, outcome: any(x in pool for x in sick){rest}}}}}"
        );
        let solution = program(&file(&settings)).solve(&SolveOptions::default(), || false).unwrap();
        (solution.status(), solution.report().worst(), solution.lower_bound())
    };
    assert_eq!(solve(22, ""), (Status::Optimal, 8, Some(8.0)));
    assert_eq!(solve(31, ""), (Status::Optimal, 9, Some(9.0)));
    // Counting allows 8 for these too. That no such tree is found is no proof.
    assert_eq!(solve(23, ""), (Status::BestFound, 9, Some(8.0)));
    assert_eq!(solve(20, ", where: len(pool) <= 2").0, Status::BestFound);
}

/// Such an outcome cannot be worked out for all the cases at once, as each branch fails in some.
#[test]
fn a_branch_that_is_not_taken_does_not_fail_in_the_table() {
    let worst = |outcome| {
        program(&asking(outcome)).solve(&SolveOptions::default(), || false).unwrap().report().worst()
    };
    assert_eq!(worst("12 // (x - 1) if x > 1 else 0"), 1);
    assert!(refusal(&asking("12 // (x - 1)")).to_string().contains("division by zero"));
}
