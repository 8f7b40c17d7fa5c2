//! Counts and lists the solutions of some clues.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_search::Stopped;
use rustc_hash::FxHashSet;

use super::Clues;
use super::pools::Pools;
use super::sat::{Sat, Stop};

/// The solver finds patterns one at a time, so no more can be listed, or refused, quickly.
const MOST_PATTERNS: u64 = 100_000;

pub struct Census<'c> {
    clues: &'c Clues,
    pools: Pools,
    /// Sorted.
    patterns: Vec<Vec<u16>>,
    /// Whether those are all.
    pub complete: bool,
    /// Whether it was told to stop before it knew.
    pub stopped: bool,
}

impl<'c> Census<'c> {
    /// It is not complete if there are more than `most` solutions, or too many patterns.
    pub fn take(clues: &'c Clues, most: u64, stop: Stop) -> Self {
        let pools = Pools::new(&clues.grid, clues.list.iter().map(|clue| &clue.statement));
        let most = (most / pools.arrangements).min(MOST_PATTERNS) as usize;
        let mut census = Self { clues, pools, patterns: Vec::new(), complete: false, stopped: false };
        let mut patterns = Vec::new();
        census.stopped = census.search(most, stop, &mut patterns).is_err();
        census.complete = !census.stopped && patterns.len() <= most;
        patterns.sort_unstable();
        Self { patterns, ..census }
    }

    /// How many solutions were found.
    pub fn count(&self) -> u64 {
        self.pools.arrangements.saturating_mul(self.patterns.len() as u64)
    }

    /// Those solutions in order, each confirmed by the plain evaluator.
    pub fn solutions(&self) -> impl Iterator<Item = Result<Vec<u16>, Diagnostic>> {
        let confirmed = |solution: Vec<u16>| self.clues.confirm(&solution).map(|()| solution);
        self.pools.spell_out(&self.patterns).map(confirmed)
    }

    /// Finds the patterns, or more than `most` of them if there are that many.
    fn search(&self, most: usize, stop: Stop, patterns: &mut Vec<Vec<u16>>) -> Result<(), Stopped> {
        let mut sat = Sat::new(&self.pools.grid, stop);
        for clue in &self.clues.list {
            let holds = sat.encode(&clue.statement);
            sat.require([holds]);
        }
        let Some(first) = sat.solve(&[])? else { return Ok(()) };
        *patterns = self.reachable(first, most, stop);
        if patterns.len() > most {
            return Ok(());
        }
        let mut listed = Vec::new();
        let ending = self.enumerate(sat, most, &mut listed);
        if listed.len() > patterns.len() {
            *patterns = listed;
        }
        ending
    }

    /// Patterns that exchanges of two values lead to from `first`, stopping after `most`. Where clues are
    /// too few, this shows it a hundred times sooner than the solver.
    fn reachable(&self, first: Vec<u16>, most: usize, stop: Stop) -> Vec<Vec<u16>> {
        let (grid, width) = (&self.pools.grid, self.pools.grid.categories.len());
        let (mut seen, mut found, mut next) = (FxHashSet::from_iter([first.clone()]), vec![first], 0);
        while let Some(mut pattern) = found.get(next).filter(|_| found.len() <= most).cloned() {
            for (category, [a, b]) in (1..width).cartesian_product(grid.entities().array_combinations()) {
                let (a, b) = (a * width + category, b * width + category);
                if pattern[a] == pattern[b] {
                    continue;
                }
                if stop() {
                    return found;
                }
                pattern.swap(a, b);
                if self.clues.hold_in(&pattern) && !seen.contains(&pattern) {
                    seen.insert(pattern.clone());
                    found.push(pattern.clone());
                }
                pattern.swap(a, b);
            }
            next += 1;
        }
        found
    }

    /// Each pattern is ruled out by a clause once found, and those clauses slow the solver. So when a
    /// region of the patterns has yielded a batch, it is halved, and the other half's clauses are retired.
    fn enumerate(&self, mut sat: Sat, most: usize, all: &mut Vec<Vec<u16>>) -> Result<(), Stopped> {
        const BATCH: usize = 128;
        let width = self.pools.grid.categories.len();
        let cell = |sat: &Sat, pattern: &[u16], index: usize| sat.has(index / width, pattern[index].into());
        let mut regions = vec![(Vec::new(), Vec::<Vec<u16>>::new())];
        while let Some((mut assumed, mut found)) = regions.pop() {
            let active = sat.fresh();
            let rule_out = |sat: &mut Sat, pattern: &[u16]| {
                let differs = (0..pattern.len()).map(|index| !cell(sat, pattern, index)).collect_vec();
                sat.require(differs.into_iter().chain([!active]));
            };
            found.iter().for_each(|pattern| rule_out(&mut sat, pattern));
            assumed.push(active);
            while found.len() < BATCH
                && all.len() <= most
                && let Some(pattern) = sat.solve(&assumed)?
            {
                rule_out(&mut sat, &pattern);
                all.push(pattern.clone());
                found.push(pattern);
            }
            sat.require(assumed.pop().map(|active| !active));
            if found.len() < BATCH || all.len() > most {
                continue;
            }
            let sharing =
                |&index: &usize| found.iter().filter(|pattern| pattern[index] == found[0][index]).count();
            let index =
                (0..found[0].len()).min_by_key(|index| sharing(index).abs_diff(BATCH / 2)).unwrap_or(0);
            let (pivot, value) = (cell(&sat, &found[0], index), found[0][index]);
            let (with, without) = found.into_iter().partition(|pattern| pattern[index] == value);
            regions.extend(
                [(!pivot, without), (pivot, with)]
                    .map(|(side, found)| ([&assumed[..], &[side]].concat(), found)),
            );
        }
        Ok(())
    }
}
