//! What a path has shown, and what follows from it: the outcomes that a case can still give, its odds, and
//! the price of the next test.
//!
//! A case hides one value in each cell and keeps to it. So each step only narrows what its column can be, and
//! the columns are independent: no combination of cells is ever spelt out.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_traits::CheckedDiv;
use oddball_base::number::Number;
use oddball_rules::{Amount, Band, Case, Cut, Outcome, Seen, Situation, Step};

use super::Table;
use super::column::Column;
use super::reading::{Reading, Span};
use super::test::{Asks, NO, Test, YES};

/// What one column can still be.
#[derive(Clone)]
pub struct Known {
    /// For a reading.
    pub band: Band,
    only: Option<Outcome>,
    /// Both are sorted. Without any, the first rules nothing out.
    within: Vec<Outcome>,
    not: Vec<Outcome>,
}

impl Known {
    pub const NOTHING: Self = Self { band: Band::ALL, only: None, within: Vec::new(), not: Vec::new() };

    pub fn of(column: u32, path: &[Step]) -> Self {
        let mut known = Self::NOTHING;
        let steps = path.iter().map(|(question, outcome)| (Test::of(question), *outcome));
        steps
            .filter(|(test, _)| test.column == column)
            .for_each(|(test, shown)| known.learn(&test.asks, shown));
        known
    }

    fn learn(&mut self, asks: &Asks, outcome: Outcome) {
        match *asks {
            Asks::Value => self.only = Some(outcome),
            Asks::Is(value) if outcome == YES => self.only = Some(value),
            Asks::Among(ref values) if outcome == YES => {
                // What an earlier `yes` has ruled out stays so.
                let is_out = |value: &&Outcome| !self.within.is_empty() && !self.within.contains(value);
                self.not = self.not.iter().merge(values.iter().filter(is_out)).copied().collect();
                self.within = values.to_vec();
            }
            Asks::Is(_) | Asks::Among(_) => {
                self.not = self.not.iter().merge(asks.values()).copied().collect()
            }
            _ => self.band = self.band.and(asks.band(outcome)),
        }
    }

    /// Those of a cell's values that are still possible.
    pub fn among<'a>(&'a self, values: &'a [Outcome]) -> impl Iterator<Item = Outcome> + Clone + 'a {
        let values = match self.only.map(|only| values.binary_search(&only)) {
            Some(found) => found.map_or(&[][..], |index| &values[index..=index]),
            None => values,
        };
        let is_within = |value: &Outcome| self.within.is_empty() || self.within.binary_search(value).is_ok();
        values.iter().copied().filter(move |value| self.not.binary_search(value).is_err() && is_within(value))
    }
}

impl Table {
    /// What is known of each column that has been asked and has a cell of several values, in their order.
    pub(super) fn narrowed(&self, path: &[Step]) -> BTreeMap<u32, Known> {
        let mut known = BTreeMap::new();
        for (question, outcome) in path.iter().take_while(|_| self.has_forks) {
            let test = Test::of(question);
            if self.column(test.column).forks {
                known.entry(test.column).or_insert(Known::NOTHING).learn(&test.asks, *outcome);
            }
        }
        known
    }

    pub(super) fn show(&self, at: Situation, test: &Test, seen: &mut Seen) {
        let column = &self.columns[test.column as usize];
        let known = if column.forks { Known::of(test.column, at.path) } else { Known::NOTHING };
        let (cases, nothing) = (at.cases.iter().copied(), Known::NOTHING);
        let values = |case| if column.is_fresh(case) { &nothing } else { &known }.among(column.shows(case));
        match (&column.reading, &test.asks) {
            (Some(reading), asks) => show_bands(reading, asks, known.band, at.cases, seen),
            (_, Asks::Value) if !column.forks => {
                seen.extend(cases.map(|case| (column.cells[case as usize], case)))
            }
            (_, asks @ (Asks::Is(_) | Asks::Among(_))) => cases.for_each(|case| {
                let mut are_asked = values(case).map(|value| asks.values().contains(&value));
                seen.extend(are_asked.clone().contains(&true).then_some((YES, case)));
                seen.extend(are_asked.contains(&false).then_some((NO, case)));
            }),
            _ => cases.for_each(|case| seen.extend(values(case).map(|value| (value, case)))),
        }
    }

    /// Exactly how likely a case is to show the outcome of `step` after `path`.
    pub(super) fn chance(&self, case: Case, path: &[Step], step: &Step) -> Number {
        let test = Test::of(&step.0);
        let column = self.column(test.column);
        if !column.forks || column.is_sure(case) {
            return 1.into();
        }
        let before = if column.is_fresh(case) { Known::NOTHING } else { Known::of(test.column, path) };
        let mut after = before.clone();
        after.learn(&test.asks, step.1);
        let share = |known: &Known| match (&column.reading, column.odds.get(case as usize)) {
            (Some(reading), _) => {
                let span = reading.spans[case as usize];
                let parts =
                    reading.parts(span, reading.denominator()).filter(|&parts| parts < 1 << 60).unwrap_or(1);
                Number::from(reading.share(span, known.band, parts * 10u128.pow(9)) as i128)
            }
            (_, Some(odds)) if !odds.is_empty() => {
                odds.iter().filter(|own| known.among(&[own.0]).count() > 0).map(|own| own.1).sum()
            }
            _ => Number::from(known.among(column.shows(case)).count() as i128),
        };
        share(&after).checked_div(&share(&before)).unwrap_or(1.into())
    }

    /// The odds that `case` is the hidden one and shows what is `narrowed`.
    pub(super) fn odds(&self, case: Case, narrowed: &BTreeMap<u32, Known>) -> Amount {
        narrowed.iter().fold(self.weights[case as usize], |weight, (&column, known)| {
            let column = &self.columns[column as usize];
            match &column.reading {
                _ if column.is_sure(case) => weight,
                Some(reading) => reading.share(reading.spans[case as usize], known.band, weight),
                None => {
                    let values = column.shows(case);
                    weight * known.among(values).count() as Amount / values.len() as Amount
                }
            }
        })
    }

    /// The set-ups that a test of `column` needs, and that no step of `path` has needed.
    pub(super) fn setups_due<'a>(&'a self, path: &'a [Step], column: u32) -> impl Iterator<Item = u32> + 'a {
        let is_done = |setup: &u32| self.asked(path).any(|asked| asked.setups.contains(setup));
        self.column(column).setups.iter().copied().filter(move |setup| !is_done(setup))
    }

    fn asked<'a>(&'a self, path: &'a [Step]) -> impl Iterator<Item = &'a Column> {
        path.iter().map(|(question, _)| self.column(Test::of(question).column))
    }

    /// What any question about `column` costs after `path`. Without costs, every step counts 1.
    pub(super) fn price(&self, path: &[Step], column: u32) -> Amount {
        let own = &self.columns[column as usize];
        if !self.pays_once {
            return own.cost;
        }
        let is_measured = own.reading.is_some()
            && !self.measures_afresh
            && self.asked(path).any(|asked| std::ptr::eq(asked, own));
        let setups: Amount =
            self.setups_due(path, column).map(|setup| self.setups[setup as usize].cost).sum();
        setups + if is_measured { 0 } else { own.cost }
    }

    /// What a question on a column costs after another on the same.
    pub(super) fn price_again(&self, column: u32) -> Amount {
        let column = &self.columns[column as usize];
        if self.pays_once && !self.measures_afresh && column.reading.is_some() { 0 } else { column.cost }
    }

    /// What has been paid for, and then what is known of the cells that could have shown something else, and the needs that are met.
    pub(super) fn remembered(&self, at: Situation) -> Vec<u32> {
        let mut paid = Vec::new();
        for column in at.path.iter().filter(|_| self.pays_once).map(|step| Test::of(&step.0).column) {
            let Column { reading, setups, cost, .. } = self.column(column);
            paid.extend((reading.is_some() && *cost > 0).then_some(column));
            paid.extend(setups.iter().map(|setup| self.columns.len() as u32 + setup));
        }
        let mut words = paid.into_iter().sorted_unstable().dedup().collect_vec();
        words.insert(0, words.len() as u32);
        for (number, known) in self.narrowed(at.path) {
            let column = &self.columns[number as usize];
            let unsure = at.cases.iter().copied().filter(|&case| !column.is_sure(case));
            let told = match &column.reading {
                Some(reading) => cuts_within(reading, known.band, unsure),
                None => {
                    let cells = unsure.unique_by(|&case| column.cells[case as usize]);
                    let values = cells
                        .flat_map(|case| column.shows(case))
                        .copied()
                        .sorted_unstable()
                        .dedup()
                        .collect_vec();
                    let left = known.among(&values).collect_vec();
                    if left.len() < values.len() { left } else { Vec::new() }
                }
            };
            if !told.is_empty() {
                words.extend([number, told.len() as u32].into_iter().chain(told));
            }
        }
        let tries = at.path.iter().filter(|step| self.column(Test::of(&step.0).column).repeats.is_some());
        let tries = tries.map(|(question, outcome)| {
            let Test { column, ref asks } = *Test::of(question);
            [&[column, *outcome, asks.values().len() as u32], asks.values()].concat()
        });
        // With needs, which was the last matters too.
        let mut tries = tries.collect_vec();
        tries.sort_by_cached_key(|own| {
            own[..if self.needs.is_needed(own[0]) { 1 } else { own.len() }].to_vec()
        });
        words.extend(tries.into_iter().flatten());
        if self.needs.exist() {
            words.extend(self.needs.met(at));
        }
        words
    }
}

fn show_bands(reading: &Reading, asks: &Asks, known: Band, cases: &[Case], seen: &mut Seen) {
    let cuts = asks.cuts();
    for &case in cases {
        let band = reading.band(reading.spans[case as usize]).and(known);
        let ranks =
            cuts.partition_point(|&cut| cut <= band.low)..=cuts.partition_point(|&cut| cut < band.high);
        seen.extend(ranks.map(|rank| (asks.rank(rank as u32), case)));
    }
}

/// Spells out the ends of `band` that cut through the cell of one of the cases.
fn cuts_within(reading: &Reading, band: Band, cases: impl Iterator<Item = Case>) -> Vec<u32> {
    let spans = cases.map(|case| reading.spans[case as usize]);
    let hull = spans.reduce(|a, b| Span { low: a.low.min(b.low), high: a.high.max(b.high) });
    let Some(hull) = hull.map(|hull| reading.band(hull)) else { return Vec::new() };
    let (mut words, around) = (Vec::new(), reading.around(band));
    let ends = [(band.low > hull.low, band.low, around.low), (band.high < hull.high, band.high, around.high)];
    for ((_, cut, nearest), side) in ends.into_iter().zip(0..).filter(|((is_within, ..), _)| *is_within) {
        match cut.number().filter(|_| reading.cut(nearest) != cut) {
            None => words.extend([side, nearest]),
            Some(number) => {
                words.push(side + if matches!(cut, Cut::Below(_)) { 2 } else { 4 });
                let parts = [*number.numer(), *number.denom()];
                words.extend(
                    parts.iter().flat_map(|part| [0, 32, 64, 96].map(|shift| (part >> shift) as u32)),
                );
            }
        }
    }
    words
}
