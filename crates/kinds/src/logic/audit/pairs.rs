//! Which two values can go together, and which can be apart.

use std::ops::Range;

use itertools::Itertools;
use oddball_search::Stopped;

use crate::logic::grid::Grid;
use crate::logic::sat::{Sat, Stop};

pub struct Pairs<'g> {
    grid: &'g Grid,
    /// For each two items: in how many of the solutions seen some entity has both, and the latest such.
    together: Vec<Vec<(usize, usize)>>,
    seen: usize,
    /// The cells of `together` that the solver has not been asked about.
    unasked: Range<usize>,
}

impl<'g> Pairs<'g> {
    pub fn of(grid: &'g Grid, solutions: &[Vec<u16>], stop: Stop) -> Result<Self, Stopped> {
        let items = grid.items.len();
        let mut pairs = Self {
            grid,
            together: vec![vec![(0, usize::MAX); items]; items],
            seen: 0,
            unasked: 0..items * items,
        };
        for solution in solutions {
            if stop() {
                return Err(Stopped);
            }
            pairs.see(solution);
        }
        Ok(pairs)
    }

    pub fn see(&mut self, solution: &[u16]) {
        for [&a, &b] in
            solution.chunks(self.grid.categories.len()).flat_map(|row| row.iter().array_combinations())
        {
            let (count, latest) = &mut self.together[usize::from(a)][usize::from(b)];
            (*count, *latest) = (*count + usize::from(*latest != self.seen), self.seen);
        }
        self.seen += 1;
    }

    /// A solution that joins or parts two values as none of those seen does. `sat` must require the clues.
    pub fn unseen(&mut self, sat: &mut Sat) -> Result<Option<Vec<u16>>, Stopped> {
        let items = &self.grid.items;
        for (a, b) in self.unasked.by_ref().map(|cell| (cell / items.len(), cell % items.len())) {
            let count = self.together[a][b].0;
            if items[a].category < items[b].category && (count == 0 || count == self.seen) {
                let both = sat.both(a, b);
                if let Some(solution) = sat.solve(&[if count == 0 { both } else { !both }])? {
                    return Ok(Some(solution));
                }
            }
        }
        Ok(None)
    }

    /// For each two items, whether they have been seen together, and whether apart.
    pub fn possible(&self) -> Vec<Vec<[bool; 2]>> {
        let marks = |&(count, _): &(usize, usize)| [count > 0, count < self.seen];
        self.together.iter().map(|row| row.iter().map(marks).collect()).collect()
    }
}
