//! Cells that may show several values, and the cases that a row of them makes.

use super::Column;
use super::sheet::Sheet;
use crate::puzzle::Outcome;
use crate::text::{Names, fold};

/// The outcomes that each row may show in one column.
pub struct Choices {
    outcomes: Vec<Outcome>,
    /// Where each row's start; a row with none may show any.
    starts: Vec<u32>,
    any: Vec<Outcome>,
}

impl Choices {
    pub fn read(sheet: &Sheet, column: u32, either: Option<&str>, blank: Option<&str>) -> (Column, Self) {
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
            match (either.filter(|separator| !cell.replace(separator, "").trim().is_empty()), blank) {
                (Some(separator), _) => {
                    cell.split(separator).map(str::trim).filter(|value| !value.is_empty()).for_each(add)
                }
                _ if !cell.is_empty() => add(cell),
                (_, Some(meaning)) if fold(meaning) == "any" => {}
                (_, meaning) => add(meaning.unwrap_or("blank")),
            }
            choices.starts.push(choices.outcomes.len() as u32);
        }
        if values.len() == 0 {
            values.intern("blank");
        }
        choices.any = (0..values.len()).collect();
        (Column { values, cells: Vec::new(), cost: 1 }, choices)
    }

    pub fn of(&self, row: usize) -> &[Outcome] {
        let own = &self.outcomes[self.starts[row] as usize..self.starts[row + 1] as usize];
        if own.is_empty() { &self.any } else { own }
    }
}

/// Gives each row a case for every combination of its choices, counted like the digits of a number.
pub fn spell_out(columns: &mut [Column], choices: &[Choices], sizes: &[u64]) {
    let mut strides = sizes.to_vec();
    for (column, choices) in columns.iter_mut().zip(choices) {
        for (row, (&size, stride)) in sizes.iter().zip(&mut strides).enumerate() {
            let outcomes = choices.of(row);
            *stride /= outcomes.len() as u64;
            column.cells.extend((0..size).map(|case| outcomes[(case / *stride) as usize % outcomes.len()]));
        }
    }
}
