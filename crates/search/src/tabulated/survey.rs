//! Which questions split a state, and into parts of what sizes.

use oddball_rules::Case;
use rustc_hash::FxHashMap;

use super::facts::Facts;
use crate::Meter;
use crate::matrix::{Effect, Matrix, Tally};

/// The columns that split some cases.
#[derive(Default)]
pub struct Survey {
    pub columns: Vec<u32>,
    /// For each of those in turn, the size of each code's part.
    pub sizes: Vec<u32>,
    /// If it was taken: for each class in turn, how many of its cases have each fact.
    pub census: Vec<u32>,
    pub branching: u32,
}

impl Survey {
    /// Keeps one column for each way of splitting. It ends early once `meter` has run out.
    pub fn of(matrix: &Matrix, cases: &[Case], columns: &[u32], meter: &Meter) -> Self {
        let mut survey = Self::default();
        let (mut tally, mut firsts) = (Tally::new(cases), FxHashMap::default());
        firsts.reserve(columns.len().min(1 << 10));
        for &column in columns.iter().take_while(|_| meter.tick(30 + 2 * cases.len() as u64).is_ok()) {
            let codes = matrix.codes(column);
            if cases.iter().all(|&case| codes[case as usize] == codes[cases[0] as usize]) {
                continue;
            }
            tally.count(matrix, column, cases);
            let first = *firsts.entry(tally.fingerprint(matrix.effects(column))).or_insert(column);
            if first == column || !matrix.split_alike((first, cases), (column, cases)) {
                survey.add(matrix, column, tally.sizes());
            }
        }
        survey
    }

    /// For a few large classes, one pass over the facts of each is far quicker than one for each column. It
    /// leaves in the columns that split alike.
    pub fn by_census<'c>(
        matrix: &Matrix,
        facts: &Facts,
        classes: impl ExactSizeIterator<Item = &'c [Case]>,
        columns: &[u32],
    ) -> Self {
        let count = matrix.effects.len();
        let mut survey = Self { census: vec![0; classes.len() * count], ..Self::default() };
        let mut sizes = vec![0; count];
        for (class, counts) in classes.zip(survey.census.chunks_mut(count)) {
            facts.count(class, counts);
            sizes.iter_mut().zip(counts).for_each(|(size, own)| *size += *own);
        }
        for &column in columns {
            let own = &sizes[matrix.facts(column)];
            if own.iter().filter(|&&size| size > 0).count() > 1 {
                survey.add(matrix, column, own.iter().copied());
            }
        }
        survey
    }

    fn add(&mut self, matrix: &Matrix, column: u32, sizes: impl Iterator<Item = u32>) {
        let first = self.sizes.len();
        self.sizes.extend(sizes);
        let parts = self.sizes[first..].iter().zip(matrix.effects(column));
        let open = parts.filter(|&(&size, &effect)| size > 0 && effect != Effect::Hit);
        self.branching = self.branching.max(open.count() as u32);
        self.columns.push(column);
    }
}
