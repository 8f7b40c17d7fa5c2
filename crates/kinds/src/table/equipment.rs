//! The same table with fewer tests, or at other prices.

use std::sync::Arc;

use itertools::Itertools;
use oddball_rules::{Amount, Case, Cut, Notation, Outcome, Question, sums_fit};
use oddball_search::{AnyPuzzle, Equipment};

use super::column::Column;
use super::test::{Asks, NO, Test, YES};
use super::{Table, asking, warnings};

impl Equipment for Table {
    fn changed(&self, gone: &[u32], groups_ties: bool) -> Arc<dyn AnyPuzzle> {
        let mut table = self.clone();
        for &test in gone {
            let column = &mut table.columns[test as usize];
            // What needs the test goes with it. Otherwise a column that tells nothing is the quicker to search.
            let inapplicable =
                if self.needs.can_forbid() { Vec::from_iter(0..self.rows.len() as u32) } else { Vec::new() };
            let values = if column.reading.is_some() || inapplicable.is_empty() {
                [""].into_iter().collect()
            } else {
                column.values.clone()
            };
            table.needs.has_inapplicable |= !inapplicable.is_empty();
            *column = Column {
                values,
                cells: vec![0; self.row_of.len()],
                cost: column.cost,
                inapplicable,
                ..Column::default()
            };
        }
        table.ties = Default::default();
        table.classes = (0..table.row_of.len() as Case).map(|case| table.row(case).answer).collect();
        let ties = if table.has_forks { table.overlaps() } else { warnings::ties(&table) };
        table.settle_ties(ties, groups_ties || self.ties.may_group);
        table.class_by_repairs();
        Arc::new(table)
    }

    fn priced(&self, test: u32, hundredths: Amount) -> Option<Arc<dyn AnyPuzzle>> {
        let mut table = self.clone();
        let unit = self.cost_unit?;
        table.cost_unit = Some(unit.checked_mul(100)?);
        let (columns, setups) =
            (table.columns.iter_mut().map(|it| &mut it.cost), table.setups.iter_mut().map(|it| &mut it.cost));
        let mut sum: Amount = unit * 100;
        for (number, cost) in (0..).zip(columns.chain(setups).chain(&mut table.repairs.costs)) {
            *cost = if number == test { hundredths.checked_mul(unit) } else { cost.checked_mul(100) }?;
            sum = sum.checked_add(*cost)?;
        }
        sums_fit(self.weights.iter().sum(), sum).then(|| Arc::new(table) as _)
    }

    fn price(&self, test: u32) -> Option<f64> {
        Some(self.columns.get(test as usize)?.cost as f64 / self.cost_unit? as f64)
    }

    fn answer_of(&self, case: Case) -> &str {
        self.answers.name(self.row(case).answer)
    }

    fn cells(&self, test: u32) -> Vec<(&str, String)> {
        let cell = |case| (self.answer_of(case), self.columns[test as usize].cell_text(case));
        (0..self.row_of.len() as Case).map(cell).sorted_unstable().dedup().collect()
    }

    fn reply(&self, question: &Question, cell: &str) -> Result<Option<Outcome>, String> {
        let Test { column, asks } = &*Test::of(question);
        let column = &self.columns[*column as usize];
        if column.reading.is_some() {
            let number = Cut::Below(self.measured(question, cell)?);
            return Ok(Some(asks.rank(asks.cuts().partition_point(|&cut| cut <= number) as Outcome)));
        }
        let value = asking::value(column, cell);
        Ok(match asks {
            Asks::Value => value,
            _ => Some(if value.is_some_and(|value| asks.values().contains(&value)) { YES } else { NO }),
        })
    }

    fn unrecorded(&self, cases: &[Case]) -> Vec<(&str, &str)> {
        let cells = self.columns.iter().zip(self.questions.iter()).cartesian_product(cases);
        let cells = cells.filter(|((column, _), case)| !column.is_sure(**case) && column.is_unknown(**case));
        cells.map(|((_, test), &case)| (self.names.name(self.row(case).name), test)).unique().collect()
    }
}
