//! Puzzles with `lies`, and fixed plans.

mod brute;
mod plans;
mod trees;

use itertools::iproduct;
use oddball::{SolveOptions, Status};

use self::brute::Game;
use crate::support::program;

/// The least worst cost that `solve` proves; `None` if it proves that there is no strategy.
fn least(puzzle: &str, limit: Option<u32>, fixed: bool) -> Option<u32> {
    let limit = limit.map_or("none".to_owned(), |limit| limit.to_string());
    let text = format!("puzzle: {{{puzzle}}}\nlimit: {limit}\n");
    let mut options = SolveOptions::default();
    (options.fixed, options.threads) = (fixed, Some(1));
    let solution = program(&text).solve(&options, || false).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert!(matches!(solution.status(), Status::Optimal | Status::Impossible), "{text}");
    let report = solution.report();
    if !fixed && report.cases() <= 8 && report.worst() <= 6 {
        crate::certificates::hold(&text, &solution);
        crate::certificates::refuse_impossible(&format!("{{{puzzle}}}"), &solution);
    }
    solution.yaml().map(|_| report.worst_cost().map_or(report.worst(), |cost| cost as u32))
}

/// Every variant of the weighing puzzle with so many balls, spares included.
fn weighings(all: usize, lies: i8) -> impl Iterator<Item = (String, Game)> {
    let kinds = [(1, "either"), (1, "light"), (2, "heavy")];
    let variants = iproduct!(kinds, 0..2, ["both", "ball", "direction"], [false, true]);
    let variants = variants.filter(|&((_, odd), _, identify, _)| odd == "either" || identify != "ball");
    variants.map(move |((count, odd), spares, identify, none)| {
        let balls = all - spares;
        let text = format!(
            "kind: weighing, balls: {balls}, count: {count}, spares: {spares}, odd: {odd}, identify: {identify}, \
             maybe_none: {none}, lies: {lies}"
        );
        (text, Game::weighing((balls, count, spares, odd, identify, none), lies))
    })
}

/// Small games with costs, shared answers and lives, each as a table or as a custom puzzle.
fn games(count: u64, lies: i8) -> impl Iterator<Item = (String, Game)> {
    (0..count).map(move |seed| {
        let mut game = Game::random(&mut fastrand::Rng::with_seed(seed), lies, seed % 2 == 0);
        let can_die = game.questions.iter().any(|question| question.outcomes.contains(&0));
        game.lives = (seed % 3 == 0 && can_die).then_some(1 + lies as usize + seed as usize / 6 % 2);
        (if seed % 3 == 1 { game.as_table() } else { game.as_custom() }, game)
    })
}

fn pools(people: u32, sick: u32) -> String {
    format!(
        "kind: custom, hidden: {{sick: \"combinations(range({people}), {sick})\"}}, questions: {{test: \
         {{with: {{pool: subsets(range({people}))}}, outcome: any(x in sick for x in pool)}}}}"
    )
}
