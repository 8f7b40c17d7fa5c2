//! Small random logic puzzles, with and without `find`.

use fastrand::Rng;
use itertools::Itertools;
use proptest::prelude::*;

use super::model::{Model, Question};
use crate::logic::model::{Grid, Puzzle, count};
use crate::support::program;

/// The first puzzle from this seed that has a few solutions.
#[derive(Debug)]
struct Seed(u64);

impl From<Seed> for Model {
    fn from(Seed(seed): Seed) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut puzzles = std::iter::repeat_with(|| Puzzle::random(&mut rng, 3, 2));
        let puzzle = puzzles.find(|puzzle| (2..=12).contains(&puzzle.solutions().len())).unwrap();
        let find = puzzle.columns[1..].iter().map(|values| values[0]).take(rng.usize(..3)).collect_vec();
        let (cases, facts) = (puzzle.solutions(), puzzle.facts());
        let sought = facts.iter().filter(|(_, value)| find.is_empty() || find.contains(value)).collect_vec();
        let answer = |grid: &Grid| sought.iter().map(|(a, b)| count(grid, a, b)).collect_vec();
        let class = |case| cases.iter().position(|other| answer(other) == answer(case)).unwrap();
        let questions = facts.iter().enumerate().map(|(rank, (a, b))| {
            let outcomes = cases.iter().map(|grid| ["no", "yes"][count(grid, a, b)]);
            Question::new(format!("{a} is {b}"), rank, outcomes)
        });
        Self {
            puzzle: puzzle.text(&find),
            classes: cases.iter().map(class).collect(),
            weights: vec![1; cases.len()],
            questions: questions.collect(),
            hit: None,
            legality: None,
        }
    }
}

#[test]
fn solve_agrees_on_logic_grids() {
    super::solve_agrees_on(any::<u64>().no_shrink().prop_map(Seed));
}

/// Whatever its form, an answer is accepted only if it holds in cases that the search gives one answer.
#[test]
fn no_statement_settles_cases_with_different_answers() {
    let mut accepted = 0;
    for seed in 0..60 {
        let model = Model::from(Seed(seed));
        let facts =
            model.questions.iter().map(|fact| (&fact.text, fact.parts.get("yes").copied().unwrap_or(0)));
        for [(a, with_a), (b, with_b)] in facts.array_combinations().step_by(11) {
            for (joint, cases) in
                [("and", with_a & with_b), ("or", with_a | with_b), ("xor", with_a ^ with_b)]
            {
                let text =
                    model.file(None, &format!("{{ask: {a} {joint} {b}, yes: {a} {joint} {b}, no: todo}}"));
                let failed = program(&text).check().failed();
                let solved = if model.share_an_answer(cases) { cases.count_ones() } else { 0 };
                assert_eq!(failed, u64::from(model.all().count_ones() - solved), "{text}");
                accepted += u32::from(solved > 1);
            }
        }
    }
    assert!(accepted > 20, "{accepted}");
}

#[test]
fn next_agrees_on_logic_grids() {
    super::next::agrees_on(any::<u64>().no_shrink().prop_map(Seed), super::Symmetric::Listed);
}
