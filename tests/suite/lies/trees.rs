//! Checking, solving and playing with lies.

use itertools::{Itertools, iproduct};
use oddball::{Code, NextOptions, Program, Verdict};

use super::{games, least, pools, weighings};
use crate::support::{Sandbox, program};

fn comparisons(numbers: u32) -> String {
    format!(
        "kind: custom, hidden: {{x: 1..{numbers}}}, questions: {{below: {{with: {{y: 2..{numbers}}}, outcome: x < y}}}}, \
         lies: 1"
    )
}

#[test]
fn the_best_tree_is_that_of_brute_force() {
    let mut solved = 0;
    for (lies, limit) in [(1, 4), (1, 6), (2, 7)] {
        for (text, game) in games(48, lies) {
            let best = game.best_tree(limit);
            assert_eq!(least(&text, Some(limit), false), best, "{text}");
            solved += usize::from(best > Some(0));
        }
    }
    assert!((40..130).contains(&solved), "{solved}");
}

#[test]
fn a_lying_balance_takes_the_weighings_of_brute_force() {
    for (text, game) in weighings(3, 1).chain(weighings(4, 1)).chain(weighings(3, 2).step_by(3)) {
        assert_eq!(least(&text, None, false), game.best_tree(9), "{text}");
    }
}

/// The questions that keep the limit, with their worst costs; and the cases left.
fn ranked(text: &str, limit: u32, steps: &[&str]) -> (usize, Vec<(u32, String)>) {
    let mut options = NextOptions::default();
    (options.top, options.threads) = (1000, Some(1));
    let advice =
        program(&format!("puzzle: {{{text}}}\nlimit: {limit}")).next(steps, &options, || false).unwrap();
    let in_time = advice.ranking().iter().filter(|choice| choice.within_limit);
    let worst = |choice: &oddball::Choice| choice.worst_cost.map_or(choice.worst, |cost| cost as u32);
    (advice.cases() as usize, in_time.map(|choice| (worst(choice), choice.question.clone())).collect())
}

#[test]
fn next_ranks_as_brute_force_does() {
    let mut compared = 0;
    for (text, game) in games(96, 1) {
        let shown = game.questions[1].truths[0];
        let (cases, trees) = game.best_trees(&[(1, shown)], 5);
        let expected = trees.iter().zip(0..).filter_map(|(worst, n)| Some(((*worst)?, format!("q{n}"))));
        let expected = expected.sorted().collect_vec();
        compared += expected.len();
        assert_eq!(ranked(&text, 6, &["q1", &shown.to_string()]), (cases, expected), "{text}");
    }
    assert!(compared > 80, "{compared}");
    for (text, game) in weighings(4, 1) {
        // The first weighing that brute force lists is this one.
        let (cases, trees) = game.best_trees(&[(0, 0)], 8);
        let found = ranked(&text, 9, &["1 2 vs 3 4", "left"]);
        let worsts = found.1.iter().map(|pair| pair.0).dedup().collect_vec();
        assert_eq!(
            (found.0, worsts),
            (cases, trees.into_iter().flatten().sorted().dedup().collect()),
            "{text}"
        );
    }
}

/// OEIS A325908 for comparisons; A286496, which is Pelc's theorem, for any sets.
#[test]
fn one_lie_costs_what_is_published() {
    for (steps, most) in [(3, 2), (5, 4), (6, 7), (7, 12), (8, 22), (9, 40)] {
        assert_eq!(least(&comparisons(most), None, false), Some(steps));
        assert_eq!(least(&comparisons(most + 1), Some(steps), false), None);
    }
    for (numbers, steps) in [(4, 5), (5, 6), (8, 6), (9, 7)] {
        assert_eq!(least(&(pools(numbers, 1) + ", lies: 1"), None, false), Some(steps));
    }
}

#[test]
fn the_shipped_strategies_meet_the_published_bounds() {
    let sandbox = Sandbox::new();
    for (name, cases, worst) in [("ulam", 7, 6), ("lying-balance", 9, 4)] {
        let checked = sandbox.run(&format!("check strategies/{name}.yaml --json")).json();
        assert_eq!([&checked["cases"], &checked["worst"], &checked["failed"]], [cases, worst, 0]);
        let fewer =
            sandbox.run(&format!("solve strategies/{name}.yaml --fresh --json --limit {}", worst - 1));
        assert_eq!(fewer.json()["status"], "impossible");
    }
}

#[test]
fn a_case_fails_if_any_lie_defeats_it_and_counts_by_its_longest_path() {
    let with = |strategy: &str| program(&format!("puzzle: {{{}}}\nstrategy: {strategy}", comparisons(2)));
    let trusting = with("{ask: below 2, yes: 1, no: 2}");
    assert_eq!((trusting.check().verdict(), trusting.check().failed()), (Verdict::Refuted, 2));
    assert!(trusting.trace("1").unwrap().to_string().contains("below 2: no (a lie)"));

    let decider = "{ask: below 2, yes: 1, no: 2}";
    let twice = format!(
        "{{ask: below 2, yes: {{ask: below 2, yes: 1, no: {decider}}}, no: {{ask: below 2, no: 2, yes: {decider}}}}}"
    );
    let report = with(&twice).check();
    assert_eq!((report.verdict(), report.worst(), report.mean()), (Verdict::Proved, 3, Some(3.0)));
}

#[test]
fn a_balance_can_lie_with_an_outcome_that_no_case_shows_but_a_column_cannot() {
    let branches = "left: todo, right: todo";
    let text = format!(
        "puzzle: {{kind: weighing, balls: 2, odd: heavy, lies: 1}}\nstrategy: {{weigh: 1 vs 2, {branches}}}"
    );
    assert!(program(&text).check().findings().iter().any(|finding| finding.code() == Code::MissingBranch));
    let text = "puzzle: {kind: table, csv: \"n,t,u\\na,x,p\\nb,y,p\", lies: 1}\nstrategy: {ask: u, p: {plan: [t, t, t]}}";
    assert_eq!(program(text).check().verdict(), Verdict::Proved);
}

#[test]
fn a_measurement_is_paid_afresh_and_a_set_up_once() {
    let table = "kind: table, csv: \"n,v\\na,1\\nb,2\", readings: v, cases: combinations, costs: {v: 2}, \
                 setups: {open: {cost: 10, for: [v]}}, lies: 1";
    assert_eq!([least(table, None, false), least(table, None, true)], [Some(16); 2]);
}

#[test]
fn what_cannot_lie_is_refused() {
    let game =
        "kind: custom, hidden: {x: 1..3}, questions: {try: {with: {y: 1..3}, outcome: x == y}}, hit: yes";
    let table = "kind: table, csv: \"n,t\\na,1\\nb,2\"";
    for (puzzle, code) in [
        (format!("{game}, lies: 1"), Code::BadPuzzle),
        (format!("{table}, cases: rows, lies: 1"), Code::BadPuzzle),
        (format!("{table}, lies: -1"), Code::BadPuzzle),
        (format!("{table}, lies: 99999999999999999999"), Code::TooLarge),
        ("kind: hurkle, lies: 1".to_owned(), Code::UnknownKey),
    ] {
        let error = Program::parse(&format!("puzzle: {{{puzzle}}}")).unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), code, "{puzzle}");
    }
}

#[test]
fn every_command_serves_every_kind_that_lies() {
    let sandbox = Sandbox::new();
    let table = "kind: table, csv: \"n,t,u\\na,x,p\\nb,y,p\\nc,y,q\", lies: 1";
    for puzzle in ["kind: weighing, balls: 3, lies: 1", table, &comparisons(3)] {
        sandbox.write("p.yaml", format!("puzzle: {{{puzzle}}}\nlimit: 6\nstrategy: rule entropy\n"));
        assert!(sandbox.output("check p.yaml").contains("up to 1 outcome may be false"));
        sandbox.output("solve p.yaml --fresh -o s.yaml");
        for (command, file) in iproduct!(["compile", "render", "fuzz --cases 10"], ["p.yaml", "s.yaml"]) {
            sandbox.output(&format!("{command} {file}"));
        }
        assert!(sandbox.feed("play s.yaml --adversary", "hint\nquit\n").stdout.contains("sure to finish"));
        assert_eq!(sandbox.run("solve p.yaml --minimize mean").status, 2);
    }
}

#[test]
fn a_tree_that_could_never_be_finished_is_refused_at_once() {
    let sandbox = Sandbox::new();
    sandbox.write("p.yaml", "puzzle: {kind: weighing, balls: 12, lies: 30}\nstrategy: rule minimax\n");
    for command in ["check", "solve --fresh", "solve --fixed"] {
        let ran = sandbox.run(&format!("{command} p.yaml"));
        assert!(ran.status == 2 && (ran.stdout + &ran.stderr).contains("too-large"), "{command}");
    }
}
