//! `check`, `solve` and `next`, each against brute force.

use fastrand::Rng;
use oddball::{NextOptions, Objective, Program, Report, SolveOptions, Status, Verdict};

use super::brute::{ANYWHERE, Region, Repertoire, Table};
use crate::support::program;

const OBJECTIVES: [Objective; 2] = [Objective::Worst, Objective::Mean];

fn tables(count: u64) -> impl Iterator<Item = (Table, Rng)> {
    crate::support::seeds(count).map(Rng::with_seed).map(|mut rng| (Table::random(&mut rng), rng))
}

fn options(objective: Objective) -> SolveOptions {
    let mut options = SolveOptions::default();
    (options.objective, options.threads) = (Some(objective), Some(1));
    options
}

fn figures(report: &Report) -> [f64; 2] {
    [report.worst_cost().unwrap_or(report.worst().into()), report.mean_cost().or(report.mean()).unwrap()]
}

/// For each objective, the least and the most that the optimum can be. They differ only where the scope of the
/// claim leaves out a question that brute force tries.
fn optima(table: &Table, region: Region, limit: Option<u32>, scope: Option<&str>) -> [[f64; 2]; 2] {
    let optimum = |repertoire| {
        let [worst, total] = table.optimum(region, limit, repertoire);
        [worst, total / table.weight(region)]
    };
    let is_narrow = scope.is_some_and(|scope| scope.contains("whole columns") || scope.contains("the ends"));
    let least = optimum(Repertoire::Wide);
    let most = if is_narrow { optimum(Repertoire::Narrow) } else { least };
    [0, 1].map(|index| [least[index] - 1e-6, most[index] + 1e-6])
}

#[test]
fn check_agrees() {
    let mut verdicts = [0; 2];
    for (table, mut rng) in tables(600) {
        let (tree, is_right) = table.tree(ANYWHERE, &mut rng);
        let text = table.file(None, &tree);
        assert_eq!(program(&text).check().verdict() == Verdict::Proved, is_right, "\n{text}");
        verdicts[usize::from(is_right)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 150), "{verdicts:?}");
}

#[test]
fn every_rule_comes_to_a_right_end() {
    for (table, mut rng) in tables(200) {
        let rule = rng.choice(["gain", "entropy", "minimax", "parts"]).unwrap();
        let text = table.file(None, &format!("rule {rule}"));
        let explicit = program(&text).to_yaml(".").unwrap();
        assert_eq!(program(&explicit).check().verdict(), Verdict::Proved, "\n{text}");
    }
}

#[test]
fn solve_agrees() {
    let (mut solved, mut impossible) = (0, 0);
    for (table, mut rng) in tables(300) {
        let limit = rng.bool().then(|| rng.u32(1..4));
        let text = table.file(limit, "todo");
        let solutions = OBJECTIVES.map(|objective| program(&text).solve(&options(objective), || false));
        let solutions = solutions.map(|solution| solution.unwrap_or_else(|error| panic!("{error}\n{text}")));
        let optima = optima(&table, ANYWHERE, limit, solutions[0].scope());
        for (index, (solution, [least, most])) in solutions.iter().zip(optima).enumerate() {
            crate::certificates::hold(&text, solution);
            if solution.status() == Status::Impossible {
                assert!(most.is_infinite(), "{most}\n{text}");
                impossible += 1;
                continue;
            }
            assert_eq!(solution.status(), Status::Optimal, "\n{text}");
            let found = figures(solution.report())[index];
            assert!((least..most).contains(&found), "{index}: {found}, not {least} to {most}\n{text}");
            assert!(f64::from(solution.report().counting_bound()) <= solution.report().worst().into());
            solved += 1;
        }
    }
    assert!(solved > 300 && impossible > 40, "{solved} {impossible}");
}

#[test]
fn solve_mends_what_is_written() {
    let mut mended = 0;
    for (table, mut rng) in tables(200) {
        let (tree, is_right) = table.tree(ANYWHERE, &mut rng);
        let text = table.file(None, &tree);
        let solution = program(&text).solve(&options(Objective::Worst), || false).unwrap();
        assert_eq!(solution.status(), Status::Optimal, "\n{text}");
        assert_eq!(program(solution.yaml().unwrap()).check().verdict(), Verdict::Proved, "\n{text}");
        mended += usize::from(!is_right);
    }
    assert!(mended > 50, "{mended}");
}

#[test]
fn next_agrees_after_a_step() {
    let (mut ranked, mut answered) = (0, 0);
    for (table, mut rng) in tables(200) {
        let Some(question) = rng.choice(table.questions(ANYWHERE, Repertoire::Wide)) else { continue };
        let (outcome, region) = rng.choice(table.parts(ANYWHERE, &question)).unwrap();
        let (text, index) = (table.file(None, "todo"), rng.usize(..2));
        let mut options = NextOptions::default();
        (options.objective, options.top, options.threads) =
            (Some(OBJECTIVES[index]), rng.usize(1..4), Some(1));
        let advice = Program::next(&program(&text), &[&question.text, outcome], &options, || false).unwrap();
        let context = format!("\n{text}{}: {outcome}\n{advice}", question.text);
        assert_eq!(advice.status(), Status::Optimal, "{context}");
        if table.may_stop(region) {
            let mut listed = Vec::from_iter(advice.answer().expect(&context).split(" or "));
            listed.sort_unstable();
            assert_eq!(listed, table.answers(region), "{context}");
            answered += 1;
        } else if table.weight(region) > 0.0 {
            let json: serde_json::Value = serde_json::from_str(&advice.to_json()).unwrap();
            let [least, most] = optima(&table, region, None, json["scope"].as_str())[index];
            let best = &advice.ranking()[0];
            let found = [best.worst_cost.unwrap_or(best.worst.into()), best.mean_cost.or(best.mean).unwrap()];
            assert!((least..most).contains(&found[index]), "{least} to {most}{context}");
            assert_eq!(advice.answer(), None, "{context}");
            ranked += 1;
        }
    }
    assert!(ranked > 50 && answered > 30, "{ranked} {answered}");
}

#[test]
fn a_fixed_plan_agrees() {
    let mut options = options(Objective::Worst);
    options.fixed = true;
    for (table, _) in tables(200) {
        let text = table.file(None, "todo");
        let solution =
            program(&text).solve(&options, || false).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(solution.status(), Status::Optimal, "\n{text}");
        if !table.has_reading {
            let ([cheapest, lasting], found) = (table.cheapest_plans(), figures(solution.report())[0]);
            let most = if solution.scope().unwrap().contains("spoil") { lasting } else { cheapest };
            assert!((cheapest..=most).contains(&found), "{found}, not {cheapest} to {most}\n{text}");
        }
    }
}
