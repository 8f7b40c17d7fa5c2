//! A lower bound for what a row pays: its path must rule out each of its *rivals*, the rows that cannot share its leaf.
//!
//! The cheapest tests that do so are a set cover, and this is the dual ascent for it. Each rival in turn is
//! charged the least that is left of the price of any test that can rule it out, and that much is taken off all
//! those tests. No part of a price is charged twice, so the charges add up to no more than any path pays.

use itertools::Itertools;
use oddball_rules::{Amount, Case, Rules, Situation};
use smallvec::SmallVec;

use crate::table::Table;
use crate::table::column::Column;

/// Beyond this, comparing every pair of rows takes longer than it saves.
const MOST_CASES: u32 = 256;

/// A bit for each column.
pub type Columns = u64;

/// For each case, its rivals and the columns that can rule each out: those with the fewest first.
pub struct Rivals(Vec<Vec<(Case, Columns)>>);

type Prices = SmallVec<[Amount; 16]>;

impl Column {
    /// Whether `case` can show something that `rival` cannot.
    fn can_rule_out(&self, case: Case, rival: Case) -> bool {
        match &self.reading {
            Some(reading) => {
                let own = reading.spans[case as usize];
                own.and(reading.spans[rival as usize]) != own
            }
            None => self.shows(case).iter().any(|value| self.shows(rival).binary_search(value).is_err()),
        }
    }
}

impl Rivals {
    pub fn of(table: &Table) -> Option<Self> {
        let of_case = |case| {
            let rivals = (0..table.cases()).filter(|&rival| !table.may_end_together(case, rival));
            let columns =
                |rival| table.columns.iter().positions(move |column| column.can_rule_out(case, rival));
            let rivals =
                rivals.map(|rival| (rival, columns(rival).map(|column| 1 << column).sum::<Columns>()));
            rivals.sorted_by_key(|(_, columns)| columns.count_ones()).collect()
        };
        let is_small = table.cases() <= MOST_CASES && table.columns.len() <= Columns::BITS as usize;
        // Without costs, counting the answers bounds as well.
        let pays = is_small && table.cost_unit.is_some();
        pays.then(|| Self((0..table.cases()).map(of_case).collect()))
    }

    /// The sum of the charges of the cases, times their `weights`. Only `live` columns can still tell anything.
    pub fn bound(&self, table: &Table, at: Situation, weights: &[Amount], live: Columns) -> Amount {
        let mut is_present = [false; MOST_CASES as usize];
        at.cases.iter().for_each(|&case| is_present[case as usize] = true);
        let (mut own, mut setups) = (Prices::new(), Prices::from_elem(0, table.setups.len()));
        for column in 0..table.columns.len() as u32 {
            let mut price = table.price(at.path, column);
            for setup in table.setups_due(at.path, column).map(|setup| setup as usize) {
                setups[setup] = table.setups[setup].cost;
                price -= setups[setup];
            }
            own.push(price);
        }
        let charges = |case: Case| {
            let rivals = self.0[case as usize].iter().filter(|(rival, _)| is_present[*rival as usize]);
            charge(table, rivals.map(|(_, columns)| columns & live), own.clone(), setups.clone())
        };
        at.cases.iter().zip(weights).map(|(&case, weight)| weight * charges(case)).sum()
    }
}

fn charge(
    table: &Table,
    rivals: impl Iterator<Item = Columns>,
    mut own: Prices,
    mut setups: Prices,
) -> Amount {
    let (mut total, mut spent) = (0, 0);
    for columns in rivals {
        if columns & spent != 0 {
            continue;
        }
        let columns = (0..own.len()).filter(move |column| columns >> column & 1 == 1);
        let needed = |column: usize| table.columns[column].setups.iter().map(|&setup| setup as usize);
        let left = |column: usize| own[column] + needed(column).map(|setup| setups[setup]).sum::<Amount>();
        let charge = columns.clone().map(left).min().unwrap_or(0);
        // The rival is ruled out by one test, so a set-up gives only the most that any test needs of it.
        let before = setups.clone();
        for column in columns {
            let mut due = charge.saturating_sub(own[column]);
            own[column] = own[column].saturating_sub(charge);
            for setup in needed(column) {
                setups[setup] = setups[setup].min(before[setup].saturating_sub(due));
                due = due.saturating_sub(before[setup]);
            }
            if own[column] == 0 && needed(column).all(|setup| setups[setup] == 0) {
                spent |= 1 << column;
            }
        }
        total += charge;
    }
    total
}
