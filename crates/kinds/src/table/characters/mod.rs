//! The table as characters: in the leads of a key, which `writing` and `reading` turn into text and back, and as a whole.

mod reading;
mod writing;

use oddball_base::number::float;
use oddball_rules::characters::{Cell, Character, Characters, Couplet, Matrix};
use oddball_rules::{Band, Case, Cut, Outcome, Question, Rules, Situation};

use super::Table;
use super::column::Column;

impl Characters for Table {
    fn leads(
        &self,
        at: Situation,
        question: &Question,
        groups: &[Vec<Outcome>],
        confirm: usize,
    ) -> Vec<Vec<String>> {
        self.write_leads(at, question, groups, confirm)
    }

    fn couplet(&self, leads: &[&str]) -> Result<Couplet, (usize, String, String)> {
        self.read_couplet(leads)
    }

    fn belied<'t>(&self, lead: &'t str, cases: &[Case]) -> Option<(&'t str, Vec<Case>)> {
        lead.split(';').skip(1).map(str::trim).find_map(|clause| {
            let misfits = self.misfits(clause, cases)?;
            (!misfits.is_empty()).then_some((clause, misfits))
        })
    }

    fn matrix(&self) -> Matrix<'_> {
        let taxon = |case| (self.answers.name(self.row(case).answer), self.weights[case as usize] as f64);
        let characters = self.columns.iter().zip(self.questions.iter()).map(|(column, name)| Character {
            name: column.prompt.as_deref().unwrap_or(name),
            cost: column.cost as f64 / self.cost_unit.unwrap_or(1) as f64,
            states: column.values.iter().collect(),
            unit: column.reading.as_ref().map_or("", |reading| &reading.unit),
            cells: (0..self.cases()).map(|case| self.cell(column, case)).collect(),
            controls: column.controls.iter().map(|control| (control.column, &control.values[..])).collect(),
        });
        Matrix { taxa: (0..self.cases()).map(taxon).collect(), characters: characters.collect() }
    }
}

impl Table {
    fn cell(&self, column: &Column, case: Case) -> Cell {
        let odds = column.odds.get(case as usize).filter(|odds| !odds.is_empty());
        match (&column.reading, odds) {
            _ if column.inapplicable.binary_search(&self.row_of[case as usize]).is_ok() => Cell::Inapplicable,
            (_, Some(odds)) => {
                Cell::States(odds.iter().map(|&(value, chance)| (value, float(chance))).collect())
            }
            _ if column.is_unknown(case) => Cell::Unknown,
            (Some(reading), _) => {
                let Band { low, high } = reading.band(reading.spans[case as usize]);
                let ends = [(low, matches!(low, Cut::Below(_))), (high, matches!(high, Cut::Above(_)))];
                Cell::Range(ends.map(|(cut, is_in)| cut.number().map(|number| (float(number), is_in))))
            }
            (None, None) => {
                let values = column.shows(case);
                Cell::States(values.iter().map(|&value| (value, 1.0 / values.len() as f64)).collect())
            }
        }
    }
}
