//! `solve --fixed`.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use oddball::{SolveOptions, Status};

use super::brute::{Game, Question};
use super::{games, least, pools, weighings};
use crate::support::{Sandbox, program};

#[test]
fn the_best_plan_is_that_of_brute_force() {
    let mut solved = 0;
    for (lies, limit) in [(0, 2), (1, 5)] {
        for (text, game) in games(60, lies) {
            let best = game.best_plan(limit);
            assert_eq!(least(&text, Some(limit), true), best, "{text}");
            // Without lies, nothing is gained by asking a question twice.
            assert!(lies > 0 || least(&text, None, true) == game.best_plan(4), "{text}");
            solved += usize::from(best > Some(0));
        }
    }
    assert!((40..110).contains(&solved), "{solved}");
}

#[test]
fn plans_of_weighings_are_as_short_as_those_of_brute_force() {
    for (balls, lies, limit) in [(3, 0, 3), (4, 0, 3), (5, 0, 2), (3, 1, 5)] {
        for (text, game) in weighings(balls, lies) {
            assert_eq!(least(&text, Some(limit), true), game.best_plan(limit), "{text}");
        }
    }
}

/// Dyson's bounds hold for plans too. With a heavy ball or none, `3^q - 2` balls would leave out one code
/// alone, and so could not be balanced.
#[test]
fn plans_of_weighings_reach_the_published_bounds() {
    let plan = |balls: u32, more: &str| least(&format!("kind: weighing, balls: {balls}, {more}"), None, true);
    for (more, most) in [("", 39), ("spares: 1", 40), ("identify: ball", 40), ("odd: light", 81)] {
        assert_eq!([most - 1, most, most + 1].map(|balls| plan(balls, more)), [4, 4, 5].map(Some), "{more}");
    }
    assert_eq!([24, 25, 26].map(|balls| plan(balls, "odd: heavy, maybe_none: true")), [3, 4, 3].map(Some));
}

/// OEIS A054961.
#[test]
fn pooling_designs_are_as_short_as_is_published() {
    assert_eq!([5, 6, 7, 8].map(|people| least(&pools(people, 2), None, true)), [4, 5, 6, 6].map(Some));
}

/// Here the people are all alike, or all but the first, who costs more to test.
#[test]
fn symmetries_lose_no_plan() {
    for ((people, sick, size, lies, limit), extra) in
        iproduct!([(5, 2, 2, 0, 5), (5, 1, 3, 0, 3), (4, 2, 3, 0, 4), (3, 1, 2, 1, 6)], [0, 3])
    {
        let cases = (0..people).combinations(sick).collect_vec();
        let question = |pool: Vec<usize>| {
            let truths = cases.iter().map(|case| pool.iter().any(|x| case.contains(x)).into()).collect();
            Question {
                truths,
                outcomes: vec![0, 1],
                cost: 2 + pool.len() as u32 + extra * u32::from(pool[0] == 0),
            }
        };
        let questions = (1..=size).flat_map(|size| (0..people).combinations(size)).map(question).collect();
        let game = Game { questions, answers: (0..cases.len()).collect(), lies, lives: None };
        let rules =
            format!("where: 0 < len(pool) <= {size}, cost: 2 + len(pool) + {extra} * (0 in pool), outcome:");
        let text = pools(people as u32, sick as u32).replace("outcome:", &rules) + &format!(", lies: {lies}");
        let best = game.best_plan(limit);
        assert!(best.is_some() && least(&text, Some(limit), true) == best, "{text}");
    }
}

/// A column of readings and two of values, with ranges, unknown cells, cells of two values, costs and a set-up.
/// The oracle tries every set of questions, with a threshold at every half, on every value that a cell can have.
#[test]
fn panels_for_uncertain_rows_are_as_cheap_as_those_of_brute_force() {
    let mut solved = 0;
    for (seed, yes_no) in iproduct!(0..40, [false, true]) {
        let rng = &mut Rng::with_seed(seed);
        let mut cell = |column: usize| match (rng.u8(..8), column, rng.usize(..3), rng.usize(..3)) {
            (0, 0, ..) => ("?".to_owned(), vec![0, 1, 2, 3]),
            (1 | 2, 0, low, _) => (format!("{low}..{}", low + 1), vec![low, low + 1]),
            (_, 0, low, more) => ((low + more / 2).to_string(), vec![low + more / 2]),
            (0..3, _, one, other) if one != other => (format!("v{one}/v{other}"), vec![one, other]),
            (_, _, one, _) => (format!("v{one}"), vec![one]),
        };
        let rows = (0..3).map(|_| [0, 1, 2].map(&mut cell)).collect_vec();
        let ([m, s, t, setup], limit) = ([(); 4].map(|()| rng.u32(..4)), rng.bool().then_some(2));
        let csv =
            rows.iter().zip(0..).map(|(row, n)| format!("r{n},{}", row.iter().map(|cell| &cell.0).join(",")));
        let text = format!(
            "kind: table, csv: \"n,m,s,t\\n{}\", readings: m, unknown: \"?\", either: /, questions: {}, \
             costs: {{m: {m}, s: {s}, t: {t}}}, setups: {{open: {{cost: {setup}, for: [m, s]}}}}",
            csv.collect_vec().join("\\n"),
            if yes_no { "yes-no" } else { "any" },
        );

        let questions = iproduct!(0..3, 0..3).filter(|&(column, value)| yes_no || column == 0 || value == 0);
        let outcome = |(column, asked): (usize, usize), value: usize| match column {
            0 => usize::from(value <= asked),
            _ if yes_no => usize::from(value == asked),
            _ => value,
        };
        let works = |plan: &Vec<(usize, usize)>| {
            let shows = |column, value| {
                plan.iter().filter(|q| q.0 == column).map(|&q| outcome(q, value)).collect_vec()
            };
            rows.iter().array_combinations().all(|[a, b]| {
                (0..3).any(|at| iproduct!(&a[at].1, &b[at].1).all(|(&x, &y)| shows(at, x) != shows(at, y)))
            })
        };
        let cost = |plan: &Vec<(usize, usize)>| {
            let [of_m, of_s, of_t] =
                [0, 1, 2].map(|column| plan.iter().filter(|q| q.0 == column).count() as u32);
            m * of_m.min(1) + s * of_s + t * of_t + setup * (of_m + of_s).min(1)
        };
        let plans =
            questions.powerset().filter(|plan| limit.is_none_or(|limit| plan.len() <= limit as usize));
        let best = plans.sorted_by_key(cost).find(works).map(|plan| cost(&plan));
        assert_eq!(least(&text, limit, true), best, "{text} {limit:?}");
        solved += usize::from(best.is_some());
    }
    assert!((25..75).contains(&solved), "{solved}");
}

#[test]
fn a_plan_replaces_the_strategy_and_is_written_with_its_answers() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("solve strategies/twelve-balls.yaml --fixed --json -o plan.yaml").json();
    assert_eq!([&ran["status"], &ran["scope"], &ran["objective"]], ["optimal", "fixed plans", "worst"]);
    let written: serde_yaml::Value = serde_yaml::from_str(&sandbox.read("plan.yaml")).unwrap();
    let (plan, answers) = (&written["strategy"]["plan"], &written["strategy"]["answers"]);
    assert_eq!((plan.as_sequence().unwrap().len(), answers.as_mapping().unwrap().len()), (3, 24));
    sandbox.output("check plan.yaml");

    assert_eq!(sandbox.run("solve strategies/twelve-balls.yaml --fixed --limit 2").status, 1);
    assert_eq!(sandbox.run("solve strategies/hurkle.yaml --fixed").status, 2);
}

#[test]
fn odd_outcomes_and_answers_are_written_so_that_they_read_back() {
    let sandbox = Sandbox::new();
    for (values, has_answers) in [(["yes", "1,5"], true), (["a b", "else"], true), (["a|b", "c, d"], false)] {
        let [p, q] = values;
        sandbox
            .write("t.csv", format!("n,s,t\ntodo,\"{p}\",\"{p}\"\nno,\"{p}\",\"{q}\"\n1,\"{q}\",\"{q}\"\n"));
        assert_eq!(
            sandbox.output("solve t.csv --fixed --literal all").contains("answers:"),
            has_answers,
            "{values:?}"
        );
    }
}

#[test]
fn a_game_ends_with_a_guess_after_its_plan() {
    let game =
        "kind: custom, hidden: {x: 1..7}, questions: {try: {with: {y: 1..7}, outcome: sign(x - y)}}, hit: 0";
    assert_eq!(
        [None, Some(4), Some(3), Some(0)].map(|limit| least(game, limit, true)),
        [Some(4), Some(4), None, None]
    );
}

#[test]
fn a_search_that_is_stopped_gives_its_best_plan_and_a_true_bound() {
    let (program, mut options) = (program(&format!("puzzle: {{{}}}", pools(8, 2))), SolveOptions::default());
    options.fixed = true;
    let mut statuses = Vec::new();
    for patience in (0..220).map(|round| 1.05f64.powi(round) as u32).dedup().chain([u32::MAX]) {
        let calls = AtomicU32::new(0);
        let solution = program.solve(&options, || calls.fetch_add(1, Relaxed) >= patience).unwrap();
        assert!(solution.lower_bound() <= Some(6.0) && solution.scope().is_some());
        statuses.push(solution.status());
        if solution.status() == Status::Optimal {
            break;
        }
    }
    statuses.dedup();
    assert_eq!(statuses, [Status::Unknown, Status::BestFound, Status::Optimal]);
}
