//! The table as the search sees it.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Amount, Case, Question, Rules, Situation};
use oddball_search::rows::{Cells, Fees, Form, Move, Price, Rows, Tabular};
use oddball_search::{Choices, Meter, Questions, Searcher, Stopped, plain, searcher};

use super::odds::Odds;
use super::thresholds::Spanned;
use crate::table::Table;
use crate::table::column::Column;
use crate::table::known::Known;
use crate::table::reading::{Reading, Span};
use crate::table::test::{Asking, Asks};

impl Table {
    /// Where most rows have an answer of their own and every test is a plain one, counting bounds well, and
    /// the general search is the better.
    pub(in crate::table) fn best_searcher(
        &self,
        memory: usize,
    ) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        let is_plain = !(self.has_forks || self.pays_once || self.is_binary())
            && self.columns.iter().all(|column| column.reading.is_none());
        if is_plain && 2 * self.answers.len() > self.cases() || !self.is_a_key() {
            self.listed(memory)
        } else {
            Ok(Box::new(Rows::new(self, memory)))
        }
    }

    fn listed(&self, memory: usize) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        plain(self, memory, &Meter::of_work(u64::MAX))
    }

    fn cells(&self, at: Situation, number: u32, column: &Column) -> Cells {
        if let Some(reading) = &column.reading {
            // A place is the stretch just above the cut of its number.
            return Cells::Spans(spans(reading, at, number).map(|span| [span.low, span.high - 1]).collect());
        }
        let (known, mut seen) = (Known::of(number, at.path), Vec::with_capacity(at.cases.len()));
        for (&case, row) in at.cases.iter().zip(0..) {
            match column.shows(case) {
                &[value] => seen.push((value, row)),
                values => seen.extend(known.among(values).map(|value| (value, row))),
            }
        }
        if self.is_binary() { Cells::YesNo(seen) } else { Cells::Outcomes(seen) }
    }
}

impl Choices for Table {
    fn choices<'a>(&'a self, at: Situation, _: &'a Meter) -> Result<Questions<'a>, Stopped> {
        Ok(Box::new(self.candidates(at, Spanned::Ends).into_iter()))
    }
}

/// What each case can still show.
fn spans(reading: &Reading, at: Situation, column: u32) -> impl Iterator<Item = Span> + Clone {
    let within = reading.around(Known::of(column, at.path).band);
    at.cases.iter().map(move |&case| reading.spans[case as usize].and(within))
}

impl Tabular for Table {
    fn columns(&self, at: Situation) -> Option<(Vec<(Price, Cells)>, Vec<Amount>)> {
        // Up to three values, each division has one of them on a side.
        if !self.only_looks()
            || self.asking == Asking::TwoWay && self.columns.iter().any(|column| column.values.len() > 3)
        {
            return None;
        }
        let mut fees: Vec<Amount> = self.setups.iter().map(|setup| setup.cost).collect();
        let mut columns = Vec::new();
        for (column, number) in self.columns.iter().zip(0..) {
            let mut due: Vec<u32> = self.setups_due(at.path, number).collect();
            let setups: Amount = due.iter().map(|&setup| fees[setup as usize]).sum();
            let mut each_time = self.price(at.path, number) - setups;
            if self.pays_once && !self.measures_afresh && column.reading.is_some() && each_time > 0 {
                due.push(fees.len() as u32);
                fees.push(std::mem::take(&mut each_time));
            }
            let due = due.into_iter().try_fold(0, |due, fee| Some(due | Fees::checked_shl(1, fee)?))?;
            columns.push((Price { each_time, fees: due }, self.cells(at, number, column)));
        }
        Some((columns, fees))
    }

    fn may_list(&self, cases: &[Case]) -> bool {
        let classes = cases.iter().map(|&case| self.class(case)).dedup().collect_vec();
        cases.iter().any(|&case| self.may_look_like(case, &classes))
    }

    fn question(&self, at: Situation, Move { column, form }: Move) -> Question {
        let asks = match (form, &self.columns[column as usize].reading) {
            (Form::Is(value), _) => Asks::Is(value),
            (Form::Below(place), Some(reading)) => {
                // Every cut of this gap leaves the same rows on each side.
                let limits = spans(reading, at, column).flat_map(|span| [span.low + 1, span.high]);
                let low = limits.clone().filter(|&limit| limit <= place).max().unwrap_or(place);
                let high = limits.filter(|&limit| limit > place).min().map_or(place, |limit| limit - 1);
                Asks::Under(reading.middle(Span { low, high }))
            }
            _ => Asks::Value,
        };
        asks.of(column)
    }

    fn greedy(&self, at: Situation) -> Option<Question> {
        self.gain(at)
    }

    fn general(&self, memory: usize) -> Option<Box<dyn Searcher + '_>> {
        self.listed(memory).ok()
    }

    fn by_odds(&self, memory: usize) -> Box<dyn Searcher + '_> {
        searcher(self, Odds::new(self), memory)
    }
}
