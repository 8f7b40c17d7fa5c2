//! Sets of rows where a leaf may list several answers. Only the table knows when it may.

use oddball_rules::{Case, Model, Situation};
use smallvec::SmallVec;

use super::grid::Grid;
use crate::set::{self, Set};

#[derive(Clone, Copy)]
pub struct Lists<'a> {
    pub table: &'a dyn Model,
    /// It has the case of each row. No question of the grid adds to its path anything that matters.
    pub start: Situation<'a>,
}

impl Lists<'_> {
    /// How many leaves the rows are sure to need: more than one just if they are unsettled.
    pub fn leaves(&self, grid: &Grid, rows: &Set) -> u64 {
        let case = |row: usize| self.start.cases[row];
        let firsts: SmallVec<[Case; 32]> = grid.answers_in(rows).map(|(row, _)| case(row)).collect();
        match self.table.answers_apart(&firsts) {
            1 if firsts.len() > 1 => {
                let cases: SmallVec<[Case; 32]> = set::from(rows, 0).map(case).collect();
                if self.table.settled(Situation { cases: &cases, ..self.start }) { 1 } else { 2 }
            }
            apart => apart as u64,
        }
    }
}
