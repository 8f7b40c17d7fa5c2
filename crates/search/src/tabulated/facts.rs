//! Cases as sets of facts, for puzzles with many cases and few questions.
//!
//! A *fact* is an outcome of a question, such as `a < b`. The cases that a path leaves are just those which have
//! the path's facts, so the facts that they all share describe them exactly, and far more briefly.

use itertools::Itertools;
use oddball_rules::Case;
use petgraph::unionfind::UnionFind;

use crate::Meter;
use crate::matrix::Matrix;
use crate::symmetry::Symmetry;

const MOST_FACTS: usize = 512;
/// The most cases that [`Facts::finer_classes`] looks at, in all.
const MOST_LOOKS: usize = 1 << 27;

/// For each byte, a word whose bytes are its bits.
static SPREAD: [u64; 256] = {
    let (mut words, mut byte) = ([0; 256], 1);
    while byte < 256 {
        words[byte] = words[byte / 2] << 8 | byte as u64 & 1;
        byte += 1;
    }
    words
};

pub struct Facts {
    /// For each case, a bit for each fact.
    rows: Vec<u64>,
    words: usize,
}

impl Facts {
    /// `None` unless the facts are fewer than the cases.
    pub fn of(matrix: &Matrix) -> Option<Self> {
        if !(1..matrix.cases().min(MOST_FACTS)).contains(&matrix.effects.len()) {
            return None;
        }
        let words = matrix.effects.len().div_ceil(64);
        let mut rows = vec![0; words * matrix.cases()];
        for (column, number) in matrix.columns.iter().zip(0..) {
            for (row, &code) in rows.chunks_mut(words).zip(matrix.codes(number)) {
                let fact = column.facts.start as usize + usize::from(code);
                crate::set::insert(row, fact);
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

    /// Adds to `counts`, for each fact, how many of `cases` have it. Eight facts are counted at once, in the
    /// bytes of a word.
    pub fn count(&self, cases: &[Case], counts: &mut [u32]) {
        for batch in cases.chunks(usize::from(u8::MAX)) {
            for (word, counts) in counts.chunks_mut(64).enumerate() {
                let mut sums = [0u64; 8];
                for &case in batch {
                    let bytes = self.rows[case as usize * self.words + word].to_le_bytes();
                    sums.iter_mut().zip(bytes).for_each(|(sum, byte)| *sum += SPREAD[usize::from(byte)]);
                }
                let bytes = sums.map(u64::to_le_bytes);
                counts
                    .iter_mut()
                    .zip(bytes.as_flattened())
                    .for_each(|(count, &own)| *count += u32::from(own));
            }
        }
    }

    /// Splits the classes where no leaf can join them, which sharpens every bound. To know the median, say,
    /// one must also know which items are below it. `None` if that takes too long.
    ///
    /// A leaf with two cases has every case that has their shared facts. If one of those has another answer,
    /// the two never share a leaf. Other pairs are joined, and one case of each orbit stands for the rest.
    pub fn finer_classes(&self, matrix: &Matrix, symmetries: &[Symmetry], meter: &Meter) -> Option<Vec<u32>> {
        let (count, mut orbits) = (matrix.cases(), UnionFind::<Case>::new(matrix.cases()));
        for (&image, case) in symmetries.iter().flat_map(|symmetry| symmetry.cases.iter().zip(0..)) {
            orbits.union(case, image);
        }
        let heads = (0..count as Case).filter(|&case| orbits.find_mut(case) == case).collect_vec();
        // Sorting the strangers takes some 32 looks at each.
        let mut looks = MOST_LOOKS.checked_sub(heads.len().checked_mul(32 * count)?)?;
        let mut finer = UnionFind::<Case>::new(count);
        for head in heads {
            let class = matrix.classes[head as usize];
            let (fellows, mut strangers): (Vec<Case>, Vec<Case>) =
                (0..count as Case).partition(|&case| matrix.classes[case as usize] == class);
            // The facts of the head that a case lacks.
            let lacks = |case| self.row(head).iter().zip(self.row(case)).map(|(a, b)| a & !b);
            strangers.sort_by_cached_key(|&case| lacks(case).map(u64::count_ones).sum::<u32>());
            let mut strangers = strangers.into_iter().flat_map(lacks).collect_vec();
            for fellow in fellows {
                if finer.equiv(head, fellow) {
                    continue;
                }
                let unshared = lacks(fellow).collect_vec();
                let is_between = |own: &[u64]| own.iter().zip(&unshared).all(|(own, may)| own & !may == 0);
                let between = strangers.chunks_exact(self.words).position(is_between);
                looks = looks.checked_sub(between.unwrap_or(count))?;
                meter.tick(2 * between.unwrap_or(count) as u64).ok()?;
                match between {
                    // One that parts two cases is likely to part others.
                    Some(place) => strangers[..(place + 1) * self.words].rotate_right(self.words),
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
