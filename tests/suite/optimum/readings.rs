//! Holds the search of tables with readings, unknown cells, costs and set-ups to brute force.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fastrand::Rng;
use itertools::Itertools;
use oddball::{NextOptions, Objective, Solution, SolveOptions, Status};
use serde_json::Value;

use super::bench::{Bench, Figure};
use crate::support::program;

/// Solves until `stop` has been asked that often.
fn solve(text: &str, figure: Figure, memory: usize, patience: u32) -> Solution {
    let mut options = SolveOptions::default();
    options.objective = Some(if figure == Figure::Mean { Objective::Mean } else { Objective::Worst });
    (options.threads, options.memory) = (Some(1), memory);
    let asked = AtomicU32::new(0);
    let solution = program(text).solve(&options, || asked.fetch_add(1, Relaxed) >= patience);
    solution.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn reached(solution: &Solution, figure: Figure) -> f64 {
    let report: Value = serde_json::from_str(&solution.report().to_json()).unwrap();
    let name = if figure == Figure::Mean { "mean" } else { "worst" };
    report[format!("{name}_cost")].as_f64().or(report[name].as_f64()).unwrap()
}

/// Compares both objectives, perhaps with a limit, a first question, no memory or little time. Says whether a
/// strategy exists.
fn compare(bench: &Bench, puzzle: &str, rng: &mut Rng) -> bool {
    let (limit, questions) = (rng.bool().then(|| rng.u32(2..6)), bench.questions());
    let first = rng.choice(&questions).filter(|_| rng.u8(..3) == 0);
    let text = format!(
        "puzzle: {puzzle}\n{}strategy: {}",
        limit.map(|limit| format!("limit: {limit}\n")).unwrap_or_default(),
        first.map_or("todo".into(), |first| format!("{{ask: {}}}", first.text))
    );
    [Figure::Worst, Figure::Mean].into_iter().all(|figure| {
        let solution = solve(&text, figure, if rng.u8(..8) == 0 { 0 } else { 1 << 24 }, u32::MAX);
        if first.is_none() && questions.len() < 16 && text.len() < 1000 {
            crate::certificates::hold(&text, &solution);
            crate::certificates::refuse_impossible(puzzle, &solution);
        }
        let Some(optimum) = bench.optimum(figure, limit, first) else {
            assert_eq!(solution.status(), Status::Impossible, "\n{text}");
            return false;
        };
        assert_eq!(solution.status(), Status::Optimal, "{:?}\n{text}", solution.reason());
        for found in [reached(&solution, figure), solution.lower_bound().unwrap()] {
            assert!((found - optimum).abs() < 1e-6, "{found}, not {optimum}\n{text}");
        }
        let hurried = solve(&text, figure, 1 << 24, rng.u32(..60));
        assert!(hurried.lower_bound().is_some_and(|bound| bound < optimum + 1e-6), "\n{text}");
        assert!(
            hurried.status() != Status::Optimal || reached(&hurried, figure) < optimum + 1e-6,
            "\n{text}"
        );
        true
    })
}

fn agrees(files: u64, make: impl Fn(&mut Rng) -> (Bench, String)) {
    let files = crate::support::seeds(files).end;
    let is_solved = |&seed: &u64| {
        let rng = &mut Rng::with_seed(seed);
        let (bench, puzzle) = make(rng);
        compare(&bench, &puzzle, rng)
    };
    let solved = (0..files).filter(is_solved).count() as u64;
    assert!((files / 5..files).contains(&solved), "{solved} of {files} are solved");
}

#[test]
fn solve_agrees_with_unknown_cells_and_ranges() {
    agrees(300, |rng| {
        let (rows, columns) = (rng.usize(3..8), rng.usize(2..5));
        let bench = Bench::random(rng, rows, columns, 7 - columns as u32, 0.3);
        let puzzle = bench.puzzle(1, 1);
        (bench, puzzle)
    });
}

#[test]
fn solve_agrees_where_there_are_many_thresholds() {
    agrees(40, |rng| {
        let (rows, doubt) = (rng.usize(8..13), if rng.bool() { 0.05 } else { 0.0 });
        let bench = Bench::random(rng, rows, 3, 8, doubt);
        let puzzle = bench.puzzle(1, 1);
        (bench, puzzle)
    });
}

/// Copies change no optimum, and take the rows and the questions past one machine word.
#[test]
fn solve_agrees_on_tall_and_wide_tables() {
    agrees(40, |rng| {
        let bench = Bench::random(rng, 6, 3, 5, 0.0);
        let puzzle = if rng.bool() { bench.puzzle(rng.usize(11..40), 1) } else { bench.puzzle(1, 66) };
        (bench, puzzle)
    });
}

#[test]
fn of_the_shallowest_trees_a_smallest_is_chosen() {
    let benches = (0..150).map(|seed| Bench::random(&mut Rng::with_seed(seed), 9, 4, 6, 0.05));
    let sizes = benches.filter(|bench| !bench.has_costs()).filter_map(|bench| {
        let depth = bench.optimum(Figure::Worst, None, None)?;
        let text = format!("puzzle: {}", bench.puzzle(2, 1));
        let size = solve(&text, Figure::Worst, 1 << 24, u32::MAX).yaml()?.matches("ask:").count();
        assert_eq!(Some(size as f64), bench.optimum(Figure::Questions, Some(depth as u32), None), "\n{text}");
        Some(size)
    });
    assert!(sizes.unique().count() > 3);
}

#[test]
fn next_agrees_after_a_measured_number() {
    let mut ranked = 0;
    for (seed, figure) in itertools::iproduct!(0..300, [Figure::Worst, Figure::Mean]) {
        let rng = &mut Rng::with_seed(seed);
        let (rows, columns) = (rng.usize(4..9), rng.usize(3..5));
        let bench = Bench::random(rng, rows, columns, 7 - columns as u32, 0.25);
        let (text, seen) =
            (format!("puzzle: {}", bench.puzzle(1, 1)), (seed % 3 > 0).then(|| bench.sight(rng)));
        let steps = seen.iter().flat_map(|seen| &seen.step).map(String::as_str).collect_vec();
        let mut options = NextOptions::default();
        options.objective = Some(if figure == Figure::Mean { Objective::Mean } else { Objective::Worst });
        (options.top, options.threads) = (rng.usize(1..9), Some(1));
        let advice = program(&text).next(&steps, &options, || false).unwrap();
        let context = format!("\n{text}\n{steps:?}\n{advice}");
        assert_eq!(advice.cases(), seen.as_ref().map_or(rows, |seen| seen.rows) as u64, "{context}");

        let optimum = |first| bench.optimum_after(seen.as_ref(), figure, None, first);
        assert_eq!(
            advice.status(),
            optimum(None).map_or(Status::Impossible, |_| Status::Optimal),
            "{context}"
        );
        let Some(mut least) = optimum(None).filter(|least| !least.is_nan()) else { continue };
        let questions = bench.questions();
        for (rank, choice) in advice.ranking().iter().enumerate() {
            // No cell ends between two whole numbers.
            let whole = choice.question.split('.').next().unwrap();
            let expected = optimum(
                questions.iter().find(|question| question.text == whole).or_else(|| panic!("{context}")),
            )
            .unwrap();
            let found = match figure {
                Figure::Mean => choice.mean_cost.or(choice.mean).unwrap(),
                _ => choice.worst_cost.unwrap_or(choice.worst.into()),
            };
            assert!((found - expected).abs() < 1e-6, "{whole}: {found}, not {expected}{context}");
            assert!(found > least - 1e-6 && (rank > 0 || found < least + 1e-6), "{least}{context}");
            (least, ranked) = (found, ranked + 1);
        }
    }
    assert!(ranked > 300, "{ranked}");
}
