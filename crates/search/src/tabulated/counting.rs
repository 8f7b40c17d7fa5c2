//! Lower bounds for a set of cases, from its answers alone.

use oddball_rules::Amount;

use crate::bounds::Shape;
use crate::matrix::{Effect, Lives, Matrix};
use crate::{Limits, Total, bounds};

// Beyond these the lives are left out of the bound.
const MOST_STEPS: usize = 4096;
const MOST_LIVES: u32 = 32;

/// What the questions that are left can do.
pub struct QuestionsLeft {
    /// The most parts, besides the hit, that any of them makes.
    pub branching: u32,
    /// The least of their costs, rising.
    costs: Vec<Amount>,
}

impl QuestionsLeft {
    /// `columns` are in order.
    pub fn new(matrix: &Matrix, columns: impl Iterator<Item = u32>, branching: u32) -> Self {
        let costs = columns.take(64).map(|column| matrix.columns[column as usize].cost).collect();
        Self { branching: branching.max(if matrix.is_game() { 1 } else { 2 }), costs }
    }

    /// The least that the questions of a path can cost, one by one. None comes twice.
    fn costs(&self) -> impl Iterator<Item = Amount> + Clone {
        self.costs.iter().copied().chain(std::iter::repeat(self.costs.last().copied().unwrap_or(0)))
    }
}

pub struct Counter {
    is_game: bool,
    /// For each sort of life, by steps and then by lives left: the most answers that a tree can reach.
    capacities: Vec<Vec<Vec<u32>>>,
    /// The same by steps alone, as no question parts more than so many cases from the rest.
    by_peeling: Vec<u32>,
}

impl Counter {
    pub fn new(matrix: &Matrix, lives: &Lives) -> Self {
        let hits = u32::from(matrix.is_game());
        let capacity = |(&count, sort): (&u32, usize)| {
            let harmless = matrix.branching(|effect| effect != Effect::Hit && effect.takes(sort) == 0);
            let deeper = |row: &Vec<u32>| {
                let sum = |pair: &[u32]| pair[1].saturating_mul(harmless).saturating_add(pair[0]);
                let sums = row.windows(2).map(|pair| sum(pair).saturating_add(hits));
                Some([row[0]].into_iter().chain(sums).collect())
            };
            let first = vec![1 - hits; count.min(MOST_LIVES) as usize + 1];
            std::iter::successors(Some(first), deeper).take(MOST_STEPS.min(matrix.cases())).collect()
        };
        let others = matrix.branching(|effect| effect != Effect::Hit).saturating_sub(1);
        let peel = |&most: &u32| {
            let beside = most.saturating_mul(others).min(matrix.most_peeled);
            Some(most + hits + beside).filter(|&more| most < more && (more as usize) < matrix.cases())
        };
        let by_peeling = std::iter::successors(Some(1 - hits), peel).collect();
        Self {
            is_game: matrix.is_game(),
            capacities: lives.iter().zip(0..).map(capacity).collect(),
            by_peeling,
        }
    }

    /// Whether the lives, or lopsided questions, rule out reaching that many answers after an outcome with this effect.
    pub fn starves(&self, answers: usize, lives: &Lives, effect: Effect, steps: u32) -> bool {
        self.by_peeling.get(steps as usize).is_some_and(|&most| answers > most as usize)
            || lives.iter().zip(&self.capacities).zip(0..).any(|((&left, capacities), sort)| {
                let left = left.saturating_sub(effect.takes(sort)) as usize;
                let most =
                    capacities.get(if left == 0 { 0 } else { steps as usize }).and_then(|row| row.get(left));
                most.is_some_and(|&most| answers > most as usize)
            })
    }

    /// The bound where the matrix [is plain](Matrix::is_plain).
    pub fn plain(&self, answers: u32, remaining: &QuestionsLeft, limits: Limits) -> Total {
        let count = if self.is_game { bounds::hitting } else { bounds::naming };
        count(answers.into(), remaining.branching, Amount::from(limits.steps).min(limits.cost) as u32)
    }

    /// It reorders `weights`.
    pub fn weighted(&self, weights: &mut [Amount], remaining: &QuestionsLeft, limits: Limits) -> Total {
        Shape { branching: remaining.branching, hits: self.is_game }.least(weights, remaining.costs(), limits)
    }
}
