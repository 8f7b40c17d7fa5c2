//! The last level: which questions leave a single answer on every branch? Nearly always none does, and a few
//! rows show that. So all the questions are tried at once, on one row after another, until none is left.

use itertools::Itertools;

use super::grid::{Form, Grid, Move};
use crate::set::Set;

/// The first question that settles `rows`, which have several answers, and that `will_do`.
pub fn settling(grid: &Grid, rows: &Set, mut will_do: impl FnMut(Move) -> bool) -> Option<Move> {
    let rivals = grid.rivals(rows, rows)?;
    for (tests, verdicts) in grid.tests.chunks(64).zip(&grid.verdicts) {
        let mut left = (!0 >> (64 - tests.len())) & !verdicts.confusing(rivals);
        while left != 0 {
            let test = &tests[left.trailing_zeros() as usize];
            left &= left - 1;
            // Two rows that one test confuses rule out many others.
            match test.parts.iter().find_map(|(_, part)| grid.rivals(rows, part)) {
                Some(rivals) => left &= !verdicts.confusing(rivals),
                None if will_do(test.chosen) => return Some(test.chosen),
                None => {}
            }
        }
    }
    grid.blocks.first()?;
    // A threshold has two outcomes.
    let ((first, _), (second, _)) = grid.answers_in(rows).collect_tuple()?;
    let parting = grid.blocks.iter().flat_map(|block| block.parting(rows, first, second));
    parting.map(|(column, place)| Move { column, form: Form::Below(place) }).find(|&chosen| will_do(chosen))
}
