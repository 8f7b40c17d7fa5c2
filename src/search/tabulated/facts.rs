//! Cases as sets of facts, for puzzles with many cases and few questions.
//!
//! A *fact* is an outcome of a question, such as `a < b`. The cases that a path leaves are just those which have
//! the path's facts, so the facts that they all share describe them exactly, and far more briefly.

use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::symmetry::Symmetry;
use super::table::Table;
use crate::puzzle::Case;
use crate::search::Meter;

const MOST_FACTS: usize = 512;
/// The most cases that [`Facts::finer_classes`] looks at, in all.
const MOST_LOOKS: usize = 1 << 27;

pub struct Facts {
    /// For each case, a bit for each fact.
    rows: Vec<u64>,
    words: usize,
}

impl Facts {
    /// `None` unless the facts are fewer than the cases.
    pub fn of(table: &Table) -> Option<Self> {
        if !(1..table.cases().min(MOST_FACTS)).contains(&table.effects.len()) {
            return None;
        }
        let words = table.effects.len().div_ceil(64);
        let mut rows = vec![0; words * table.cases()];
        for (column, number) in table.columns.iter().zip(0..) {
            for (row, &code) in rows.chunks_mut(words).zip(table.codes(number)) {
                let fact = column.facts.start as usize + usize::from(code);
                row[fact / 64] |= 1 << (fact % 64);
            }
        }
        Some(Self { rows, words })
    }

    fn row(&self, case: Case) -> &[u64] {
        &self.rows[case as usize * self.words..][..self.words]
    }

    /// The facts that all of `cases` have, in order.
    pub fn shared(&self, cases: &[Case]) -> Vec<u32> {
        let mut facts = Vec::with_capacity(32);
        for word in 0..self.words {
            let mut bits =
                cases.iter().fold(!0, |all, &case| all & self.rows[case as usize * self.words + word]);
            while bits != 0 {
                facts.push(64 * word as u32 + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        facts
    }

    /// Splits the classes where no leaf can join them, which sharpens every bound. To know the median, say,
    /// one must also know which items are below it. `None` if that takes too long.
    ///
    /// A leaf with two cases has every case that has their shared facts. If one of those has another answer,
    /// the two never share a leaf. Other pairs are joined, and one case of each orbit stands for the rest.
    pub fn finer_classes(&self, table: &Table, symmetries: &[Symmetry], meter: &Meter) -> Option<Vec<u32>> {
        let (count, mut orbits) = (table.cases(), UnionFind::<Case>::new(table.cases()));
        for (&image, case) in symmetries.iter().flat_map(|symmetry| symmetry.cases.iter().zip(0..)) {
            orbits.union(case, image);
        }
        let heads = (0..count as Case).filter(|&case| orbits.find_mut(case) == case).collect_vec();
        // Sorting the strangers takes some 32 looks at each.
        let mut looks = MOST_LOOKS.checked_sub(heads.len().checked_mul(32 * count)?)?;
        let mut finer = UnionFind::<Case>::new(count);
        for head in heads {
            let (fellows, mut strangers): (Vec<Case>, Vec<Case>) = (0..count as Case)
                .partition(|&case| table.classes[case as usize] == table.classes[head as usize]);
            let pairs = |case| self.row(head).iter().zip(self.row(case));
            strangers.sort_by_cached_key(|&case| pairs(case).map(|(a, b)| (a ^ b).count_ones()).sum::<u32>());
            for fellow in fellows {
                if finer.equiv(head, fellow) {
                    continue;
                }
                let is_between =
                    |&case: &Case| pairs(fellow).zip(self.row(case)).all(|((a, b), own)| a & b & !own == 0);
                let between = strangers.iter().position(is_between);
                looks = looks.checked_sub(between.unwrap_or(count))?;
                meter.tick(3 * between.unwrap_or(count) as u64).ok()?;
                match between {
                    // One that parts two cases is likely to part others.
                    Some(place) => strangers[..=place].rotate_right(1),
                    None => join(&mut finer, symmetries, (head, fellow)),
                }
            }
        }
        Some(finer.into_labeling())
    }
}

/// Joins a pair, and its image under every symmetry.
fn join(sets: &mut UnionFind<Case>, symmetries: &[Symmetry], pair: (Case, Case)) {
    let mut pending = vec![pair];
    while let Some((a, b)) = pending.pop() {
        if sets.union(a, b) {
            pending.extend(symmetries.iter().map(|moved| (moved.cases[a as usize], moved.cases[b as usize])));
        }
    }
}
