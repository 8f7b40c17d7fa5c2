//! Lower bounds by counting: the value of the best tree that a given branching allows.

use std::iter::{once, repeat};

use oddball_rules::{Amount, Model, Situation};
use smallvec::SmallVec;

use crate::{Limits, NEVER, Total};

/// What one question can do at best.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The most parts, besides the hit, that it makes.
    pub branching: u32,
    /// Whether each answer must be hit, rather than named.
    pub hits: bool,
}

impl Shape {
    pub fn of(puzzle: &dyn Model) -> Self {
        Self { branching: puzzle.branching().max(2), hits: puzzle.hit().is_some() }
    }

    pub fn naming(branching: u32) -> Self {
        Self { branching, hits: false }
    }

    /// No tree over answers of these weights is shallower than Huffman's, or in a game, than one that hits the
    /// likeliest first. Gives its depth and its weighted total. It reorders `weights`.
    #[inline]
    pub fn shallowest(self, weights: &mut [Amount]) -> Option<(u32, Total)> {
        if self.hits {
            return Some(weighted_hitting(weights, self.branching));
        }
        let depth = depth(weights.len() as u64, self.branching)?;
        Some((depth, if depth == 0 { 0 } else { huffman(weights, self.branching) }))
    }

    /// The least value of a tree, where the questions of any path cost no less than `costs`, one by one. Filling
    /// the levels of the shallowest tree from the top gives the least sum.
    #[inline]
    pub fn least(
        self,
        weights: &mut [Amount],
        costs: impl Iterator<Item = Amount> + Clone,
        limits: Limits,
    ) -> Total {
        let fits = |&(depth, _): &(u32, Total)| {
            depth <= limits.steps && costs.clone().take(depth as usize).sum::<Amount>() <= limits.cost
        };
        let whole: Amount = weights.iter().sum();
        let Some((_, mut left)) = self.shallowest(weights).filter(fits) else { return NEVER };
        let levels = costs.map_while(|cost| {
            let level = left.min(whole);
            left -= level;
            (level > 0).then_some(cost * level)
        });
        levels.sum()
    }
}

/// Adds the weight of each answer that needs an ending of its own, for cases that come sorted by class. Unless the
/// puzzle is countable none is known to, and so no bound rests on them.
pub fn weigh_apart(puzzle: &dyn Model, at: Situation, weights: &mut SmallVec<[Amount; 32]>) {
    if puzzle.laws().countable {
        puzzle.weights_by_answer(at, weights);
    }
}

/// The costs of a path whose first question costs `first`, and no later one less than `later`.
pub fn first_then(first: Amount, later: Amount) -> impl Iterator<Item = Amount> + Clone {
    once(first).chain(repeat(later))
}

/// The fewest steps that tell `answers` apart with `branching` outcomes each.
pub fn depth(answers: u64, branching: u32) -> Option<u32> {
    match answers {
        0 | 1 => Some(0),
        _ => (answers - 1).checked_ilog(branching.into()).map(|below| below + 1),
    }
}

/// The least total depth of that many leaves, none deeper than `steps`.
pub fn naming(answers: u64, branching: u32, steps: u32) -> Total {
    match depth(answers, branching) {
        Some(0) => 0,
        Some(depth) if depth <= steps => {
            // Each node split on the level above the last makes room for `branching - 1` more leaves.
            let above = u64::from(branching).pow(depth - 1);
            let split = (answers - above).div_ceil(u64::from(branching) - 1);
            (answers * u64::from(depth) - (above - split)).into()
        }
        _ => NEVER,
    }
}

/// The least total steps to hit `cases`, each guess finding one and splitting the rest `branching` ways.
pub fn hitting(cases: u64, branching: u32, steps: u32) -> Total {
    let (mut left, mut level, mut total) = (cases, 1u64, 0);
    for _ in 0..steps {
        if left == 0 {
            break;
        }
        total += left;
        left = left.saturating_sub(level);
        level = level.saturating_mul(branching.max(1).into());
    }
    if left == 0 { total.into() } else { NEVER }
}

/// The same for cases with these weights, the likeliest hit first: the steps that the last needs, and the
/// weighted total. It reorders `weights`.
pub fn weighted_hitting(weights: &mut [Amount], branching: u32) -> (u32, Total) {
    weights.sort_unstable();
    let (mut left, mut level, mut steps, mut total) = (&*weights, 1usize, 0, 0);
    let mut unhit: Amount = left.iter().sum();
    while !left.is_empty() {
        let (rest, hit) = left.split_at(left.len().saturating_sub(level));
        (steps, total) = (steps + 1, total + unhit);
        (left, unhit) = (rest, unhit - hit.iter().sum::<Amount>());
        level = level.saturating_mul(branching.max(1) as usize);
    }
    (steps, total)
}

/// The least weighted depth of leaves with these weights: that of Huffman's code. It reorders `weights`.
fn huffman(weights: &mut [Amount], branching: u32) -> Total {
    weights.sort_unstable();
    let (count, branching) = (weights.len(), branching as usize);
    // Merged weights come out in rising order, and overwrite the leaves already used.
    let (mut leaf, mut first_merged, mut merged, mut total) = (0, 0, 0, 0);
    // The first merge takes just enough to make all the others full.
    let mut take = count.saturating_sub(2) % (branching - 1) + 2;
    while (count - leaf) + (merged - first_merged) > 1 {
        let mut sum = 0;
        for _ in 0..take {
            let from_leaves =
                leaf < count && (first_merged == merged || weights[leaf] <= weights[first_merged]);
            let cursor = if from_leaves { &mut leaf } else { &mut first_merged };
            sum += weights[*cursor];
            *cursor += 1;
        }
        (weights[merged], merged, total, take) = (sum, merged + 1, total + sum, branching);
    }
    total
}

#[test]
fn counting_agrees_with_huffman_on_equal_weights() {
    for (answers, branching) in itertools::iproduct!(1..90, 2..6) {
        assert_eq!(naming(answers, branching, 9), huffman(&mut vec![1; answers as usize], branching));
    }
    assert_eq!([weighted_hitting(&mut [1; 4], 2), weighted_hitting(&mut [1, 5, 2], 2)], [(3, 8), (2, 11)]);
    assert_eq!(huffman(&mut [5, 1, 1, 2], 2), 15);
    assert_eq!([naming(10, 3, 2), hitting(4, 2, 2), hitting(4, 2, 3)], [NEVER, NEVER, 8]);
}
