//! Counts and lists the solutions of some clues.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Clues;
use super::pools::Pools;
use super::sat::Sat;
use crate::diagnostic::Diagnostic;

/// The solver finds patterns one at a time, so no more can be listed, or refused, quickly.
const MOST_PATTERNS: u64 = 100_000;

pub struct Census<'c> {
    clues: &'c Clues,
    pools: Pools,
    /// Sorted.
    patterns: Vec<Vec<u16>>,
    /// Whether those are all.
    pub complete: bool,
}

impl<'c> Census<'c> {
    /// It is not complete if there are more than `most` solutions, or too many patterns.
    pub fn take(clues: &'c Clues, most: u64) -> Self {
        let pools = Pools::new(&clues.grid, clues.list.iter().map(|clue| &clue.statement));
        let most = (most / pools.arrangements).min(MOST_PATTERNS) as usize;
        let mut census = Self { clues, pools, patterns: Vec::new(), complete: false };
        census.patterns = census.search(most);
        census.patterns.sort_unstable();
        census.complete = census.patterns.len() <= most;
        census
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

    /// The patterns, or more than `most` of them if there are that many.
    fn search(&self, most: usize) -> Vec<Vec<u16>> {
        let mut sat = Sat::new(&self.pools.grid);
        for clue in &self.clues.list {
            let holds = sat.encode(&clue.statement);
            sat.require([holds]);
        }
        let Some(first) = sat.solve(&[]) else { return Vec::new() };
        let many = self.reachable(first, most);
        if many.len() > most { many } else { self.enumerate(sat, most) }
    }

    /// Patterns that exchanges of two values lead to from `first`, stopping after `most`. Where clues are
    /// too few, this shows it a hundred times sooner than the solver.
    fn reachable(&self, first: Vec<u16>, most: usize) -> Vec<Vec<u16>> {
        let (grid, width) = (&self.pools.grid, self.pools.grid.categories.len());
        let (mut seen, mut found, mut next) = (FxHashSet::from_iter([first.clone()]), vec![first], 0);
        while let Some(mut pattern) = found.get(next).filter(|_| found.len() <= most).cloned() {
            for (category, [a, b]) in (1..width).cartesian_product(grid.entities().array_combinations()) {
                let (a, b) = (a * width + category, b * width + category);
                if pattern[a] == pattern[b] {
                    continue;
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
    fn enumerate(&self, mut sat: Sat, most: usize) -> Vec<Vec<u16>> {
        const BATCH: usize = 128;
        let width = self.pools.grid.categories.len();
        let cell = |sat: &Sat, pattern: &[u16], index: usize| sat.has(index / width, pattern[index].into());
        let (mut done, mut count, mut regions) = (Vec::new(), 0, vec![(Vec::new(), Vec::<Vec<u16>>::new())]);
        while let Some((mut assumed, mut found)) = regions.pop() {
            let active = sat.fresh();
            let rule_out = |sat: &mut Sat, pattern: &[u16]| {
                let differs = (0..pattern.len()).map(|index| !cell(sat, pattern, index)).collect_vec();
                sat.require(differs.into_iter().chain([!active]));
            };
            found.iter().for_each(|pattern| rule_out(&mut sat, pattern));
            assumed.push(active);
            while found.len() < BATCH
                && count <= most
                && let Some(pattern) = sat.solve(&assumed)
            {
                rule_out(&mut sat, &pattern);
                found.push(pattern);
                count += 1;
            }
            sat.require(assumed.pop().map(|active| !active));
            if found.len() < BATCH || count > most {
                done.extend(found);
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
        done
    }
}
