//! A *symmetry* is a permutation of the cases that keeps weights, maps classes onto classes, and maps each column
//! of a folded matrix onto one of the same cost and effects. A kind only proposes one, and it is confirmed here.

use oddball_rules::Case;
use rustc_hash::FxHashMap;

use crate::Meter;
use crate::matrix::{Matrix, Tally};

/// Where each case goes, and each column. It is its own inverse.
#[derive(Clone)]
pub struct Symmetry {
    pub cases: Vec<Case>,
    pub columns: Vec<u32>,
}

impl Symmetry {
    /// The same exchange among what `other` has moved. It needs no confirming, as it is `other`, this, and `other` again.
    pub fn through(&self, other: &Self) -> Self {
        let through =
            |own: &[u32], other: &[u32]| other.iter().map(|&at| other[own[at as usize] as usize]).collect();
        Self { cases: through(&self.cases, &other.cases), columns: through(&self.columns, &other.columns) }
    }
}

/// In how many columns two cases differ, which no symmetry changes.
pub fn distance(matrix: &Matrix, [a, b]: [Case; 2]) -> usize {
    let columns = (0..matrix.columns.len() as u32).map(|column| matrix.codes(column));
    columns.filter(|codes| codes[a as usize] != codes[b as usize]).count()
}

/// The symmetry that sends each case to the one given, if that is one, and its own inverse, and moves any.
pub fn confirm(matrix: &Matrix, cases: Vec<Case>, meter: &Meter) -> Option<Symmetry> {
    let (all, mut classes) = (Vec::from_iter(0..cases.len() as Case), FxHashMap::default());
    let keeps_cases = cases.iter().enumerate().all(|(case, &image)| {
        let (image, class) = (image as usize, matrix.classes[image as usize]);
        cases[image] as usize == case
            && matrix.weights[case] == matrix.weights[image]
            && matrix.finishes.get(case) == matrix.finishes.get(image)
            && *classes.entry(matrix.classes[case]).or_insert(class) == class
    });
    if !keeps_cases || cases == all {
        return None;
    }
    let (mut columns, mut tally) = (vec![u32::MAX; matrix.columns.len()], Tally::new(&cases));
    for column in 0..columns.len() as u32 {
        if columns[column as usize] != u32::MAX {
            continue;
        }
        meter.tick(3 * cases.len() as u64).ok()?;
        tally.count(matrix, column, &all);
        let image = *matrix.index.get(&tally.fingerprint(matrix.effects(column)))?;
        let is_alike = columns[image as usize] == u32::MAX
            && matrix.columns[column as usize].cost == matrix.columns[image as usize].cost
            && matrix.split_alike((column, &all), (image, &cases));
        if !is_alike {
            return None;
        }
        (columns[column as usize], columns[image as usize]) = (image, column);
    }
    Some(Symmetry { cases, columns })
}
