//! Cells that may show several values, and the cases that a row of them makes.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::column::Column;
use super::meaning::Meaning;
use super::spreadsheet::sheet::Sheet;
use crate::puzzle::Outcome;
use crate::text::Names;

/// The outcomes that each row may show in one column.
pub struct Choices {
    outcomes: Vec<Outcome>,
    /// Where each row's start; a row with none may show any.
    starts: Vec<u32>,
    any: Vec<Outcome>,
}

impl Choices {
    pub fn read(sheet: &Sheet, column: u32, meaning: &Meaning) -> (Column, Self) {
        let (mut values, mut choices) =
            (Names::default(), Self { outcomes: Vec::new(), starts: vec![0], any: Vec::new() });
        for row in 0..sheet.rows() {
            let (cell, start) = (sheet.cell(row, column), choices.outcomes.len());
            let mut add = |value: &str| {
                let outcome = sheet.value(&mut values, value);
                if !choices.outcomes[start..].contains(&outcome) {
                    choices.outcomes.push(outcome);
                }
            };
            let either = meaning.either.filter(|separator| !cell.replace(separator, "").trim().is_empty());
            match (meaning.known(cell), either) {
                (None, _) => {}
                (_, Some(separator)) => {
                    let parts = cell.split(separator).map(str::trim).filter(|value| !value.is_empty());
                    let is_known = !parts.clone().any(|value| meaning.is_unknown(value));
                    parts.filter(|_| is_known).for_each(add)
                }
                (Some(""), _) => add("blank"),
                (Some(value), _) => add(value),
            }
            choices.starts.push(choices.outcomes.len() as u32);
        }
        if values.len() == 0 {
            values.intern("blank");
        }
        choices.any = (0..values.len()).collect();
        (Column { values, ..Column::default() }, choices)
    }

    fn own(&self, row: usize) -> &[Outcome] {
        &self.outcomes[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    pub fn of(&self, row: usize) -> &[Outcome] {
        Some(self.own(row)).filter(|own| !own.is_empty()).unwrap_or(&self.any)
    }

    /// Makes each row one case, whose cell is a set where it has several choices.
    pub fn keep_whole(&self, column: &mut Column) {
        let (mut by_spelling, mut by_set) = (FxHashMap::default(), FxHashMap::default());
        for row in 0..self.starts.len() - 1 {
            let cell = match self.of(row) {
                &[value] => value,
                values => *by_spelling.entry(self.own(row)).or_insert_with(|| {
                    *by_set.entry(values.iter().copied().sorted_unstable().collect_vec()).or_insert_with_key(
                        |set| {
                            column.sets.push(set.clone());
                            column.values.len() + column.sets.len() as u32 - 1
                        },
                    )
                }),
            };
            column.cells.push(cell);
        }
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
