//! Custom puzzles that spell out a random matrix of outcomes, with shared answers, priors, costs, hits and lives.

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::model::{Model, Path, Question};
use super::{rules_agree_on, solve_agrees_on};

#[derive(Debug)]
struct Seed(u64);

impl From<Seed> for Model {
    fn from(Seed(seed): Seed) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (cases, tests, hits, lives) =
            (rng.usize(1..8), rng.usize(1..6), rng.u32(..3) == 0, rng.usize(..4));
        let (shares, priors, priced) = (rng.bool(), rng.bool(), rng.bool());
        let classes = (0..cases).map(|case| if shares { rng.usize(..4) } else { case }).collect_vec();
        let weights = (0..cases).map(|_| if priors { rng.u64(1..9) } else { 1 }).collect_vec();
        let rows = (0..tests).map(|_| (0..cases).map(|_| rng.u32(..3)).collect_vec()).collect_vec();
        let lives = if rows.concat().contains(&2) { lives } else { 0 };
        // Costs that are all 1 leave a plain guessing game, which has a search of its own.
        let dearest = if priced && rng.bool() { 4 } else { 1 };
        let costs = (0..tests + 8).map(|_| rng.u64(1..=dearest)).collect_vec();

        let test = |(row, cells): (usize, &Vec<u32>)| Question::new(format!("test {row}"), row, cells.iter());
        let guess = |guess: usize| {
            let outcomes = classes.iter().map(|&class| if class == guess { "right" } else { "wrong" });
            Question::new(format!("guess {guess}"), tests + guess, outcomes)
        };
        let questions = rows.iter().enumerate().map(test).chain((0..if hits { 8 } else { 0 }).map(guess));
        let questions =
            questions.zip(&costs).map(|(question, &cost)| Question { cost, ..question }).collect();

        let only = |wanted: bool, text: String| if wanted { text } else { String::new() };
        let cost = |place: String| only(priced, format!(", cost: 'costs[{place}]'"));
        let guessing = format!(
            ", guess: {{with: {{g: 0..7}}, outcomes: {{right: 'classes[x] == g', wrong: else}}{}}}",
            cost(format!("{tests} + g"))
        );
        let puzzle = format!(
            "{{kind: custom, hidden: {{x: range({cases})}}, let: {{rows: {rows:?}, costs: {costs:?}, classes: {classes:?}}}, \
             questions: {{test: {{with: {{t: range({tests})}}, outcome: 'rows[t][x]'{}}}{}}}{}{}{}{}}}",
            cost("t".into()),
            only(hits, guessing),
            only(shares || hits, ", answer: 'classes[x]'".into()),
            only(priors, format!(", weight: '{weights:?}[x] / 7'")),
            only(hits, ", hit: right".into()),
            only(lives % 3 > 0, format!(", lives: {{2: {lives}}}")),
        );
        let is_alive =
            move |path: &Path, _| path.iter().filter(|(_, outcome)| outcome == "2").count() < lives;
        let legality = (lives % 3 > 0).then(|| Box::new(is_alive) as _);
        Self { puzzle, classes, weights, questions, hit: hits.then(|| "right".into()), legality }
    }
}

#[test]
fn solve_agrees_on_custom_puzzles() {
    solve_agrees_on(any::<u64>().prop_map(Seed));
}

#[test]
fn the_rules_agree_on_custom_puzzles() {
    rules_agree_on(any::<u64>().prop_map(Seed));
}

#[test]
fn next_agrees_on_custom_puzzles() {
    super::next::agrees_on(any::<u64>().no_shrink().prop_map(Seed), super::Symmetric::Listed);
}
