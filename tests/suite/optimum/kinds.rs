//! Small random puzzles of each kind, and their models.

use itertools::{Itertools, iproduct};
use oddball::Objective;
use proptest::prelude::*;

use super::model::{Model, Partial, Question};
use crate::oracle::identify;
use crate::oracle::model::{self as oracle, Puzzle};

pub fn weighings() -> impl Strategy<Value = Puzzle> {
    let settings = (1..=6usize, 0..=2usize, any::<Option<bool>>(), 1..=3usize, any::<bool>(), identify());
    settings.prop_map(|(balls, spares, heavy, count, maybe_none, identify)| {
        let count = if heavy.is_some() && count < balls { count } else { 1 };
        // Brute force is slow beyond so many balls in all.
        let most = if count == 1 { 7 } else { 6 };
        Puzzle::Weighing { balls, spares: spares.min(most - balls), heavy, count, maybe_none, identify }
    })
}

pub fn hurkles() -> impl Strategy<Value = Puzzle> {
    let grids = (1..=9, 1..=9, 0..=2, any::<bool>());
    grids.prop_map(|(width, height, first, north_is_up)| Puzzle::Hurkle { width, height, first, north_is_up })
}

/// Every question that `check` accepts, with its rank: all pairs of equal pans, or all cells.
fn questions(puzzle: Puzzle) -> Vec<(oracle::Question, usize)> {
    match puzzle {
        Puzzle::Weighing { balls, spares, .. } => {
            let pans = (1..=balls + spares).powerset().filter(|pan| !pan.is_empty()).collect_vec();
            iproduct!(&pans, &pans)
                .filter(|(left, right)| left.len() == right.len() && left.iter().chain(*right).all_unique())
                .map(|(left, right)| (oracle::Question::Weigh(left.clone(), right.clone()), left.len()))
                .collect()
        }
        Puzzle::Hurkle { width, height, first, .. } => iproduct!(first..first + width, first..first + height)
            .map(|(x, y)| oracle::Question::Guess(x, y))
            .zip(0..)
            .collect(),
    }
}

impl From<Puzzle> for Model {
    fn from(puzzle: Puzzle) -> Self {
        let cases = puzzle.cases();
        let class = |case: usize| {
            let alike = |&other: &usize| puzzle.share_an_answer(&[cases[other].clone(), cases[case].clone()]);
            (0..case).find(alike).unwrap_or(case)
        };
        let questions = questions(puzzle).into_iter().map(|(question, rank)| {
            let outcomes = cases.iter().map(|case| puzzle.outcome(&question, case));
            Question::new(question.to_string().replace('\'', ""), rank, outcomes)
        });
        Self {
            puzzle: format!("{{{puzzle}}}"),
            classes: (0..cases.len()).map(class).collect(),
            weights: vec![1; cases.len()],
            questions: questions.collect(),
            hit: matches!(puzzle, Puzzle::Hurkle { .. }).then(|| "found".into()),
            legality: None,
        }
    }
}

/// Random puzzles seldom meet the few settings in which the direction alone is hard to find.
#[test]
fn solve_agrees_on_every_small_puzzle_of_direction() {
    let sizes = iproduct!(1..=6, 0..=2, 1..=4)
        .filter(|&(balls, spares, count)| balls + spares <= 6 && count <= balls);
    for ((balls, spares, count), heavy, maybe_none) in iproduct!(sizes, [None, Some(false)], [false, true]) {
        if count > 1 && heavy.is_none() {
            continue;
        }
        let model =
            Puzzle::Weighing { balls, spares, heavy, count, maybe_none, identify: "direction" }.into();
        for (limit, objective) in iproduct!([Some(1), Some(2), None], [Objective::Worst, Objective::Mean]) {
            super::compare(&model, &Partial::Todo, limit, objective);
        }
    }
}
