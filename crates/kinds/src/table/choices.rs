//! Cells that may show several values, and the cases that a row of them makes.

use itertools::Itertools;
use oddball_rules::Outcome;
use rustc_hash::FxHashMap;

use super::column::Column;

/// The outcomes that each row may show in one column.
pub struct Choices {
    /// For each different cell; `None` if it may show `any`.
    sets: Vec<Option<Vec<Outcome>>>,
    of_row: Vec<u32>,
    any: Vec<Outcome>,
}

impl Choices {
    pub fn new(sets: Vec<Option<Vec<Outcome>>>, of_row: Vec<u32>, values: u32) -> Self {
        Self { sets, of_row, any: (0..values).collect() }
    }

    pub fn of(&self, row: usize) -> &[Outcome] {
        self.sets[self.of_row[row] as usize].as_ref().unwrap_or(&self.any)
    }

    /// Leaves these rows only the first value.
    pub fn give_first(&mut self, rows: &[u32]) {
        for &row in rows {
            self.sets[self.of_row[row as usize] as usize] = Some(vec![0]);
        }
    }

    /// Makes each row one case, whose cell is a set where it has several choices.
    pub fn keep_whole(&self, column: &mut Column) {
        let mut numbers = FxHashMap::default();
        let cell = |set: &Option<Vec<Outcome>>| match set.as_ref().unwrap_or(&self.any)[..] {
            [value] => value,
            ref values => *numbers
                .entry(values.iter().copied().sorted_unstable().collect_vec())
                .or_insert_with_key(|set| {
                    column.sets.push(set.clone());
                    column.values.len() + column.sets.len() as u32 - 1
                }),
        };
        let cells = self.sets.iter().map(cell).collect_vec();
        column.cells = self.of_row.iter().map(|&cell| cells[cell as usize]).collect();
    }

    /// Gives each row a case for every combination of its choices, counted like the digits of a number.
    /// `strides` start as the rows' `sizes`, and are passed from column to column.
    pub fn spell_out(&self, column: &mut Column, sizes: &[u64], strides: &mut [u64]) {
        for (row, (&size, stride)) in sizes.iter().zip(strides).enumerate() {
            let outcomes = self.of(row);
            *stride /= outcomes.len() as u64;
            column.cells.extend((0..size).map(|case| outcomes[(case / *stride) as usize % outcomes.len()]));
        }
    }
}
