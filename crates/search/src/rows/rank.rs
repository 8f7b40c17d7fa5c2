//! The order in which to try questions: the most promising first. Nothing that is claimed depends on it.

use multiversion::multiversion;

use super::grid::{Fees, Form, Grid, Move, Test};
use super::reading::Reading;
use crate::set::{self, Set};

#[derive(Clone, Copy)]
pub enum Lead {
    Test(usize),
    /// A reading, and the position of the cut to try first.
    Reading(usize, usize),
}

impl Lead {
    /// The test; or the reading's whole column, which stands for every threshold on it.
    pub fn asked(self, grid: &Grid) -> Move {
        match self {
            Self::Test(index) => grid.tests[index].chosen,
            Self::Reading(index, _) => Move { column: grid.readings[index].0, form: Form::Whole },
        }
    }
}

/// The questions in the table's order, for where ranking them would take longer than trying them.
pub fn unranked(grid: &Grid) -> impl Iterator<Item = Lead> + use<> {
    let middle = grid.answers.len() / 2;
    let readings = (0..grid.readings.len()).map(move |index| Lead::Reading(index, middle));
    (0..grid.tests.len()).map(Lead::Test).chain(readings)
}

/// The questions that rule out some row whatever their outcome, by how much impurity they remove for the cost.
pub fn ranked(grid: &Grid, rows: &Set, paid: Fees) -> Vec<Lead> {
    let answers: Vec<_> = grid.answers_in(rows).collect();
    let (mut counts, mut whole) = (vec![0; grid.answer_ends.len()], Mix::default());
    for &(start, end) in &answers {
        let count = set::count(rows, rows, start, end);
        counts[grid.answers[start] as usize] = count;
        whole.add(count);
    }
    let tests = grid.tests.iter().enumerate().filter_map(|(index, test)| {
        Some((after_test(test, rows, &answers, whole)?, test.chosen.column, Lead::Test(index)))
    });
    let readings = grid.readings.iter().enumerate().filter_map(|(index, (column, reading))| {
        let (left, position) = after_best_cut(grid, reading, rows, &counts, whole)?;
        Some((left, *column, Lead::Reading(index, position)))
    });
    let score = |(left, column, lead): (f64, u32, Lead)| {
        ((whole.impurity() - left) / (grid.cost(column, paid).0 as f64).max(1e-9), lead)
    };
    let mut leads: Vec<_> = tests.chain(readings).map(score).collect();
    leads.sort_by(|a, b| b.0.total_cmp(&a.0));
    leads.into_iter().map(|(_, lead)| lead).collect()
}

/// How many rows there are, and the sum of the squares of how many have each answer.
#[derive(Clone, Copy, Default)]
struct Mix {
    rows: i64,
    squares: i64,
}

impl Mix {
    fn add(&mut self, count: u32) {
        self.rows += i64::from(count);
        self.squares += i64::from(count).pow(2);
    }

    /// Adds or takes away one row of an answer that has `count`.
    fn change(&mut self, count: &mut u32, by: i32) {
        self.rows += i64::from(by);
        self.squares += 2 * i64::from(*count) * i64::from(by) + 1;
        *count = count.wrapping_add_signed(by);
    }

    fn impurity(self) -> f64 {
        (self.rows * self.rows - self.squares) as f64 / self.rows.max(1) as f64
    }
}

#[multiversion(targets("x86_64+popcnt"))]
fn after_test(test: &Test, rows: &Set, answers: &[(usize, usize)], whole: Mix) -> Option<f64> {
    let mut left = 0.0;
    for (_, part) in &test.parts {
        let mut mix = Mix::default();
        for &(start, end) in answers {
            mix.add(set::count(rows, part, start, end));
        }
        left += (mix.rows < whole.rows).then(|| mix.impurity())?;
    }
    Some(left)
}

fn after_best_cut(
    grid: &Grid,
    reading: &Reading,
    rows: &Set,
    counts: &[u32],
    whole: Mix,
) -> Option<(f64, usize)> {
    let (mut lower, mut lower_counts) = (Mix::default(), vec![0; counts.len()]);
    let (mut upper, mut upper_counts) = (whole, counts.to_vec());
    let (mut best, mut ended, mut place) = (None, 0, 0);
    for (position, (&row, cut)) in reading.by_low.rows.iter().zip(&reading.cuts).enumerate() {
        if !set::has(rows, row as usize) {
            continue;
        }
        if cut.place != place {
            for &row in &reading.by_high().rows[ended..cut.ended as usize] {
                if set::has(rows, row as usize) {
                    upper.change(&mut upper_counts[grid.answers[row as usize] as usize], -1);
                }
            }
            (ended, place) = (cut.ended as usize, cut.place);
            let left = lower.impurity() + upper.impurity();
            if upper.rows < whole.rows && best.is_none_or(|(least, _)| left < least) {
                best = Some((left, position));
            }
        }
        lower.change(&mut lower_counts[grid.answers[row as usize] as usize], 1);
    }
    best
}
