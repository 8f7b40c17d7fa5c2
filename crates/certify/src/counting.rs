//! Bounds that follow from the number of endings that a tree has room for. Each class of cases needs one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;
use oddball_rules::{Amount, Ending, Situation};

use crate::{Game, Measure, NEVER, State};

/// What no question exceeds.
#[derive(Clone, Copy)]
pub struct Counter {
    /// The most outcomes of one, besides the hit.
    pub branching: u128,
    /// The most classes that one hits.
    pub hits: u128,
    /// The least that one costs.
    pub cheapest: Amount,
}

impl Counter {
    pub fn bound(self, game: &Game, state: &State) -> Amount {
        if game.is_over(state) {
            return 0;
        }
        let rules = game.rules;
        // What moves may come to show anything, so all that is sure is one more step.
        if rules.moves() {
            return if state.within == Some(0) {
                NEVER
            } else {
                game.value(state, self.cheapest, std::iter::empty())
            };
        }
        let lies = rules.lies_left(state.at());
        // If answers can be shared, all that is sure is that one more question is needed.
        let class = |case| if rules.shares_answers() { 0 } else { rules.class(case) };
        let cases = state
            .cases
            .iter()
            .enumerate()
            .map(|(place, &case)| (class(case), case, lies.get(place).copied()));
        let cases = cases.sorted_unstable().collect_vec();
        let classes = cases.chunk_by(|a, b| a.0 == b.0).collect_vec();
        let names = u128::from(state.cases.iter().any(|&case| matches!(rules.ending(case), Ending::Name(_))));

        let lies =
            classes.iter().filter_map(|class| class.iter().filter_map(|case| case.2).max()).collect_vec();
        let steps = self
            .least_steps(classes.len() as u128, names)
            .map(|steps| steps.max(self.least_with_lies(&lies)));
        let Some(steps) = steps.filter(|&steps| state.within.is_none_or(|within| steps <= within)) else {
            return NEVER;
        };
        if game.measure == Measure::Worst {
            return self.cheapest * Amount::from(steps);
        }
        let weight = |class: &&[(u32, u32, Option<u32>)]| {
            rules.weight(Situation {
                cases: &class.iter().map(|case| case.1).collect_vec(),
                path: &state.path,
            })
        };
        let weights = classes.iter().map(weight).sorted_unstable().collect_vec();
        self.cheapest * if self.hits == 0 { self.huffman(weights) } else { self.by_levels(weights, names) }
    }

    /// The most classes that can end within one more step than `before` can.
    pub fn deeper(self, before: u128) -> u128 {
        before.saturating_mul(self.branching).saturating_add(self.hits)
    }

    /// At least 1. Without a step, `names` classes can end.
    fn least_steps(self, classes: u128, names: u128) -> Option<u32> {
        let (mut steps, mut room) = (1, self.deeper(names));
        while room < classes {
            (steps, room) = (steps + 1, Some(self.deeper(room)).filter(|&more| more > room)?);
        }
        Some(steps)
    }

    /// Berlekamp's bound: a class needs an ending for each way to place the lies that it has left.
    fn least_with_lies(self, lies: &[u32]) -> u32 {
        // For each number of lies, the ways to tell at most so many.
        let mut ways = vec![1u128; lies.iter().max().map_or(0, |&most| most as usize + 1)];
        let (mut steps, mut endings) = (0, 1);
        while self.branching > 1
            && lies.iter().fold(0u128, |sum, &left| sum.saturating_add(ways[left as usize])) > endings
        {
            for left in (1..ways.len()).rev() {
                ways[left] = ways[left].saturating_add(ways[left - 1].saturating_mul(self.branching - 1));
            }
            (steps, endings) = (steps + 1, self.deeper(endings));
        }
        steps
    }

    /// The least sum of weight times depth over the leaves of a tree, by Huffman's merging of the lightest.
    fn huffman(self, weights: Vec<Amount>) -> Amount {
        let mut heap: BinaryHeap<_> = weights.into_iter().map(Reverse).collect();
        let branching = self.branching.max(2) as usize;
        // Only the first merge may be short. A lone class is not over, so it takes a step too.
        let mut merging = heap.len().saturating_sub(2) % (branching - 1) + 2;
        let mut total = 0;
        loop {
            let merged = (0..merging).filter_map(|_| heap.pop()).map(|lightest| lightest.0).sum();
            total += merged;
            if heap.is_empty() {
                return total;
            }
            heap.push(Reverse(merged));
            merging = branching;
        }
    }

    /// With hits, the heaviest take the earliest endings. `weights` rise.
    fn by_levels(self, mut weights: Vec<Amount>, names: u128) -> Amount {
        let (mut total, mut room, mut waiting) = (0, self.deeper(names), weights.iter().sum::<Amount>());
        let classes = weights.len() as u128;
        while !weights.is_empty() {
            total += waiting;
            waiting -= weights.drain(classes.saturating_sub(room) as usize..).sum::<Amount>();
            room = self.deeper(room);
        }
        total
    }
}
