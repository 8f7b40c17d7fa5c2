//! A quick look at all the questions of a state: the least that each leads to, and how much doubt it
//! leaves. Most are dropped on that alone, before they are ever made.

use oddball_base::number::float;
use oddball_rules::{Amount, Case, Question, Situation};
use oddball_search::bounds::Shape;
use oddball_search::{Limits, Total};
use smallvec::SmallVec;

use super::divisions::MOST_GROUPS;
use super::thresholds::Spanned;
use crate::table::Table;
use crate::table::known::Known;
use crate::table::reading::Span;
use crate::table::test::{Asking, Asks};

/// Far more than rounding can come to, so that a bound is never too high.
const MARGIN: f64 = 1.0 - 1e-11;

/// A question that has not been made yet.
#[derive(Clone)]
pub enum Choice {
    Asks(Asks),
    Gap(Span),
}

#[derive(Clone)]
pub struct Rating {
    pub column: u32,
    pub choice: Choice,
    pub cost: Amount,
    pub bound: Total,
    /// The less, the more promising.
    pub doubt: f64,
    /// Whether each outcome leaves one answer.
    pub settles: bool,
    /// Where no case takes two branches, and the cases are few: how it parts them.
    pub pattern: Option<u128>,
}

impl Choice {
    pub fn question(self, table: &Table, column: u32) -> Question {
        match (self, &table.columns[column as usize].reading) {
            (Self::Gap(gap), Some(reading)) => Asks::Under(reading.middle(gap)),
            (Self::Asks(asks), _) => asks,
            _ => Asks::Value,
        }
        .of(column)
    }
}

pub struct Rater<'a> {
    pub table: &'a Table,
    /// The cases are sorted by class.
    pub at: Situation<'a>,
    pub weights: &'a [Amount],
    pub limits: Limits,
    /// The most outcomes of any question, and the least that any costs.
    pub branching: u32,
    pub least_cost: Amount,
}

/// For each outcome, the place of each case that can show it, with the share of its weight that does.
type Parts = Vec<Part>;
type Part = Vec<(u32, f64)>;

impl Rater<'_> {
    /// Adds those of a column's questions that have several outcomes here.
    pub fn rate(&self, number: u32, parts: &mut Parts, ratings: &mut Vec<Rating>) {
        let (table, cases) = (self.table, self.at.cases);
        let (column, known) = (&table.columns[number as usize], Known::of(number, self.at.path));
        let cost = table.price(self.at.path, number);
        let mut add = |choice, count: usize, fill: &mut dyn FnMut(&mut [Part], Case, u32)| {
            parts.resize(parts.len().max(count), Vec::new());
            parts[..count].iter_mut().for_each(Vec::clear);
            cases.iter().zip(0..).for_each(|(&case, place)| fill(parts, case, place));
            ratings.extend(self.rating(number, choice, cost, &parts[..count]));
        };
        if let Some(reading) = &column.reading {
            let within = reading.around(known.band);
            let limits = [known.band.low, known.band.high].map(|cut| cut.number().map(float));
            let ends = |&case: &Case| {
                let [low, high] = reading.ends(reading.spans[case as usize]).map(float);
                [low.max(limits[0].unwrap_or(low)), high.min(limits[1].unwrap_or(high))]
            };
            let ends: SmallVec<[_; 16]> = cases.iter().filter(|_| column.forks).map(ends).collect();
            for gap in reading.gaps(cases, within, Spanned::Ends) {
                let cut = reading.cut(gap.low).number().map_or(0.0, float);
                add(Choice::Gap(gap), 2, &mut |parts, case, place| match reading.spans[case as usize]
                    .and(within)
                {
                    span if span.high <= gap.low => parts[0].push((place, 1.0)),
                    span if span.low >= gap.high => parts[1].push((place, 1.0)),
                    _ => {
                        // Where the numbers are too close for floating point, 0 is a safe share for both sides.
                        let [low, high] = ends[place as usize];
                        let is_clear = high - low > 1e-3 * cut.abs();
                        let share = |part: f64| {
                            if is_clear { (part / (high - low) - 1e-12).clamp(0.0, 1.0) } else { 0.0 }
                        };
                        parts[0].push((place, share(cut - low)));
                        parts[1].push((place, share(high - cut)));
                    }
                });
            }
            return;
        }
        let questions = match table.asking {
            Asking::Any => vec![Asks::Value],
            Asking::YesNo => table.single_values(number, cases),
            Asking::TwoWay => table.divisions(number, cases, &known, MOST_GROUPS),
        };
        for asks in questions {
            let count = if asks == Asks::Value { column.values.len() as usize } else { 2 };
            add(Choice::Asks(asks.clone()), count, &mut |parts, case, place| {
                let values = known.among(column.shows(case));
                let share = 1.0 / values.clone().count() as f64;
                for value in values {
                    let part = &mut parts[if asks == Asks::Value {
                        value as usize
                    } else {
                        usize::from(!asks.values().contains(&value))
                    }];
                    match part.last_mut() {
                        Some(last) if last.0 == place => last.1 += share,
                        _ => part.push((place, share)),
                    }
                }
            });
        }
    }

    fn rating(&self, column: u32, choice: Choice, cost: Amount, parts: &[Vec<(u32, f64)>]) -> Option<Rating> {
        let parts = parts.iter().filter(|part| !part.is_empty());
        parts.clone().nth(1)?;
        let (mut rest, mut doubt, steps) = (0, 0.0, self.limits.after(cost).steps);
        let mut settles = !self.table.ties.lists_vary();
        let weighed = |&(place, share): &(u32, f64)| {
            let whole = self.weights[place as usize];
            // A true share is a whole number, or else so large that one more is lost in the margin.
            (
                self.at.cases[place as usize],
                if share == 1.0 { whole } else { (share * MARGIN * whole as f64).ceil() as Amount },
            )
        };
        for part in parts.clone().filter(|part| part.len() > 1) {
            let mut sums = SmallVec::new();
            self.table.add_by_answer(part.iter().map(weighed), &mut sums);
            doubt += part.iter().map(|own| own.1).sum::<f64>() * f64::from((sums.len() as f32).log2());
            settles &= sums.len() < 2;
            rest += match sums.len() {
                0 | 1 => 0,
                answers if answers <= self.branching as usize && steps > 0 => sums.iter().sum(),
                _ => Shape::naming(self.branching).shallowest(&mut sums).filter(|least| least.0 <= steps)?.1,
            };
        }
        let is_sure = parts.clone().map(Vec::len).sum::<usize>() == self.weights.len();
        let pattern = (is_sure && self.weights.len() <= 25).then(|| {
            parts.flat_map(|part| part.iter().map(|own| u128::from(part[0].0) << (5 * own.0))).sum()
        });
        let bound = cost * self.weights.iter().sum::<Amount>() + self.least_cost * rest;
        Some(Rating { column, choice, cost, bound, doubt, settles, pattern })
    }
}
