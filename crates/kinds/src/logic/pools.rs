//! Values that no clue names can change places freely. So the solver sees those of a category as one value,
//! their *pool*, and each *pattern* that it finds stands for the same number of solutions.

use std::ops::Range;

use oddball_base::number::binomial;
use rustc_hash::FxHashSet;

use super::grid::{Grid, Item};
use super::statement::Statement;

pub struct Pools {
    /// The grid in which the first value of each pool has the count of them all, and the others have none.
    pub grid: Grid,
    /// How many solutions one pattern stands for; `u64::MAX` if that is far beyond any limit.
    pub arrangements: u64,
    /// For each item, the one that stands for it in a pattern.
    stand_ins: Vec<Item>,
    /// For each item, its count before pooling.
    counts: Vec<usize>,
}

impl Pools {
    pub fn new<'s>(grid: &Grid, clues: impl Iterator<Item = &'s Statement>) -> Self {
        let named: FxHashSet<Item> = clues.flat_map(|clue| clue.items(grid)).collect();
        let mut pools = Self {
            grid: grid.clone(),
            arrangements: 1,
            stand_ins: (0..grid.items.len()).collect(),
            counts: grid.items.iter().map(|info| info.count).collect(),
        };
        for category in &grid.categories[1..] {
            let mut unnamed = category.items.clone().filter(|item| !named.contains(item));
            if let Some(first) = unnamed.next() {
                unnamed.for_each(|item| pools.pour(item, first));
            }
        }
        pools
    }

    fn pour(&mut self, item: Item, pool: Item) {
        let count = std::mem::take(&mut self.grid.items[item].count);
        self.grid.items[pool].count += count;
        self.stand_ins[item] = pool;
        let places = binomial(self.grid.items[pool].count as u64, count as u64);
        self.arrangements = self.arrangements.saturating_mul(places);
    }

    /// The solutions that sorted `patterns` stand for, in order. It fills the cells depth first.
    pub fn spell_out<'a>(&'a self, patterns: &'a [Vec<u16>]) -> impl Iterator<Item = Vec<u16>> {
        let (categories, cells) = (&self.grid.categories, self.grid.cells());
        let (mut solution, mut left) = (Vec::<u16>::with_capacity(cells), self.counts.clone());
        // For each cell up to the first empty one: the patterns that agree so far, and the items still to try.
        let mut levels: Vec<(&[Vec<u16>], Range<Item>)> = vec![(patterns, categories[0].items.clone())];
        std::iter::from_fn(move || {
            loop {
                let (cell, (agreeing, untried)) = (solution.len(), levels.last_mut()?);
                let fitting = untried
                    .filter(|&item| left[item] > 0)
                    .map(|item| (item, holding(agreeing, cell, self.stand_ins[item] as u16)))
                    .find(|(_, patterns)| !patterns.is_empty());
                let Some((item, agreeing)) = fitting else {
                    levels.pop();
                    left[usize::from(solution.pop()?)] += 1;
                    continue;
                };
                solution.push(item as u16);
                left[item] -= 1;
                levels.push((agreeing, categories[solution.len() % categories.len()].items.clone()));
                if solution.len() == cells {
                    return Some(solution.clone());
                }
            }
        })
    }
}

/// Those of `patterns`, which are sorted and agree before `cell`, that have `value` there.
fn holding(patterns: &[Vec<u16>], cell: usize, value: u16) -> &[Vec<u16>] {
    let start = patterns.partition_point(|pattern| pattern[cell] < value);
    &patterns[start..patterns.partition_point(|pattern| pattern[cell] <= value)]
}
