//! Holds `solve` and `next` to brute force, and the rules to their definition. A kind joins by converting to a [`Model`].

mod bench;
mod bounded;
mod brute;
mod counting;
mod custom;
mod guessing;
mod kinds;
mod logic;
mod model;
mod next;
mod readings;
mod rules;
mod table;

use std::cell::Cell;

use oddball::{Objective, SolveOptions, Status, Verdict};
use proptest::prelude::*;
use serde_json::Value;

use crate::support::{Sandbox, program, runner};
use model::{Model, Partial, Path};
use next::Symmetric;

const FILES: u32 = 400;
const REGRESSIONS: &str = "proptest-regressions/optimum.txt";

/// Compares the two on one file, and says whether a strategy exists.
fn compare(model: &Model, partial: &Partial, limit: Option<u32>, objective: Objective) -> bool {
    let text = model.file(limit, &model.print(partial));
    let mut options = SolveOptions::default();
    (options.objective, options.threads) = (Some(objective), Some(1));
    let solution = program(&text).solve(&options, || false).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let optimum = brute::optimum(model, partial, limit, objective);
    // A bound that rests on the written part is false of the whole puzzle, so it must have no certificate.
    if optimum == brute::optimum(model, &Partial::Todo, limit, objective) {
        crate::certificates::hold(&text, &solution);
    } else {
        assert!(program(&text).certificate(&solution, || false).is_err(), "\n{text}");
    }
    let Some(optimum) = optimum else {
        assert_eq!(solution.status(), Status::Impossible, "\n{text}");
        return false;
    };
    assert_eq!(solution.status(), Status::Optimal, "{:?}\n{text}", solution.reason());

    let report = program(solution.yaml().unwrap()).check();
    assert_eq!(report.verdict(), Verdict::Proved, "\n{text}");
    let report: Value = serde_json::from_str(&report.to_json()).unwrap();
    let (figure, unit) =
        if objective == Objective::Worst { ("worst", 1) } else { ("mean", model.weight(model.all())) };
    let reached = report[format!("{figure}_cost")].as_f64().or(report[figure].as_f64());
    for found in [reached, solution.lower_bound()] {
        let found = found.unwrap() * unit as f64;
        assert!((found - optimum as f64).abs() < 1e-6, "{figure}: {found}, not {optimum}\n{text}");
    }
    true
}

fn solve_agrees_on(puzzles: impl Strategy<Value: Into<Model>>) {
    let choices = prop::collection::vec(0..1usize << 16, 0..12);
    let files = (puzzles, prop::option::weighted(0.7, 0..6u32), choices);
    let (solved, tried, sandbox) = (Cell::new(0), Cell::new(0), Sandbox::new());
    let result = runner(FILES, REGRESSIONS).run(&files, |(puzzle, limit, choices)| {
        let model: Model = puzzle.into();
        let partial = model.partial(model.all(), &Path::new(), &mut choices.into_iter());
        compare(&model, &partial, limit, Objective::Worst);
        counting::compare(&model, &partial, limit);
        solved.set(solved.get() + u32::from(compare(&model, &partial, limit, Objective::Mean)));
        // These start a process for each search, so only some files get them.
        if tried.replace(tried.get() + 1) % 11 == 0 {
            let objective = [Objective::Worst, Objective::Mean][tried.get() % 2];
            bounded::compare(&sandbox, &model, &partial, limit, objective);
        }
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
    assert!((FILES / 5..FILES * 4 / 5).contains(&solved.get()), "{} of {FILES} are solved", solved.get());
}

fn rules_agree_on(puzzles: impl Strategy<Value: Into<Model>>) {
    let result = runner(FILES / 2, REGRESSIONS).run(&puzzles, |puzzle| {
        rules::compare(&puzzle.into());
        Ok(())
    });
    result.unwrap_or_else(|error| panic!("{error}"));
}

#[test]
fn solve_agrees_on_weighings() {
    solve_agrees_on(kinds::weighings());
}

#[test]
fn solve_agrees_on_hurkles() {
    solve_agrees_on(kinds::hurkles());
}

#[test]
fn the_rules_agree_on_weighings() {
    rules_agree_on(kinds::weighings());
}

#[test]
fn the_rules_agree_on_hurkles() {
    rules_agree_on(kinds::hurkles());
}

#[test]
fn next_agrees_on_weighings() {
    next::agrees_on(kinds::weighings(), Symmetric::Folded);
}

#[test]
fn next_agrees_on_hurkles() {
    next::agrees_on(kinds::hurkles(), Symmetric::Listed);
}
