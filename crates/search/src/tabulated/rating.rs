//! Rates the questions of a state: which are worth trying, the least that each leads to, and in what order.

use std::sync::Arc;

use oddball_rules::{Amount, Case};

use super::counting::{Counter, QuestionsLeft};
use super::facts::Facts;
use super::line::Line;
use super::survey::Survey;
use crate::matrix::{Effect, Lives, Matrix};
use crate::rule::entropy;
use crate::{Limits, Meter, NEVER, Total};

/// A census pays from this many cases to a class, and is kept small.
const CENSUS_FROM: usize = 3;
const MOST_COUNTED: usize = 1 << 12;

pub struct Rating {
    pub column: u32,
    pub bound: Total,
    /// The sum of the squares of the answers in each part: the less, the more even the split.
    pub spread: u64,
    /// The same for the cases.
    pub case_spread: u64,
    /// Information for the cost, where costs differ.
    pub thrift: f64,
}

/// Knows the bounds of a matrix.
pub struct Rater<'t> {
    matrix: &'t Matrix,
    counter: Counter,
    line: Option<&'t Line>,
    is_plain: bool,
    pub has_priors: bool,
    pub has_costs: bool,
}

/// Some cases, with those of a class together, and what may still be done to tell them apart.
#[derive(Clone)]
pub struct Position {
    pub cases: Vec<Case>,
    pub lives: Lives,
    pub remaining: Arc<QuestionsLeft>,
}

impl<'t> Rater<'t> {
    pub fn new(matrix: &'t Matrix, line: Option<&'t Line>, lives: &Lives) -> Self {
        Self {
            line,
            matrix,
            counter: Counter::new(matrix, lives),
            is_plain: matrix.is_plain(),
            has_priors: matrix.weights.iter().any(|&weight| weight != matrix.weights[0]),
            has_costs: matrix.columns.iter().any(|column| column.cost != matrix.columns[0].cost),
        }
    }

    pub fn weight(&self, cases: &[Case]) -> Amount {
        if self.has_priors {
            cases.iter().map(|&case| self.matrix.weights[case as usize]).sum()
        } else {
            self.matrix.weights[0] * cases.len() as Amount
        }
    }

    /// Each class of `cases`, with its weight.
    fn classes<'c>(&self, cases: &'c [Case]) -> Vec<(&'c [Case], Amount)> {
        let (mut classes, mut rest) = (Vec::new(), cases);
        while let Some(&first) = rest.first() {
            let is_fellow =
                |&case: &Case| self.matrix.classes[case as usize] == self.matrix.classes[first as usize];
            // Doubling finds the end of a long class without looking at all of it.
            let mut past = 1;
            while rest.get(past).is_some_and(is_fellow) {
                past *= 2;
            }
            let class;
            (class, rest) =
                rest.split_at(past / 2 + rest[past / 2..past.min(rest.len())].partition_point(is_fellow));
            classes.push((class, self.weight(class)));
        }
        classes
    }

    pub fn survey(&self, cases: &[Case], facts: Option<&Facts>, columns: &[u32], meter: &Meter) -> Survey {
        if let Some(facts) = facts.filter(|_| !self.is_plain && !self.has_priors)
            && let classes = self.classes(cases)
            && classes.len() <= MOST_COUNTED.min(cases.len() / CENSUS_FROM)
            && meter.tick(20 * cases.len() as u64).is_ok()
        {
            return Survey::by_census(self.matrix, facts, classes.iter().map(|class| class.0), columns);
        }
        Survey::of(self.matrix, cases, columns, meter)
    }

    /// See [`Line::bound`].
    fn along(&self, cases: &[Case], limits: Limits) -> impl Fn(Option<u32>) -> Total {
        let line = self.line.and_then(|line| Some((line, Line::stretch(cases)?)));
        move |column| line.map_or(0, |(line, stretch)| line.bound(stretch, column, limits))
    }

    pub fn bound(&self, at: &Position, limits: Limits) -> Total {
        let (answers, bound) = if self.is_plain {
            (at.cases.len(), self.counter.plain(at.cases.len() as u32, &at.remaining, limits))
        } else {
            let mut weights: Vec<Amount> = self.classes(&at.cases).into_iter().map(|class| class.1).collect();
            (weights.len(), self.counter.weighted(&mut weights, &at.remaining, limits))
        };
        if self.counter.starves(answers, &at.lives, Effect::None, limits.steps) {
            NEVER
        } else {
            bound.max(self.along(&at.cases, limits)(None))
        }
    }

    /// The surveyed columns that counting does not rule out. It ends early once `meter` has run out.
    pub fn rate(&self, at: &Position, survey: &Survey, limits: Limits, meter: &Meter) -> Vec<Rating> {
        let classes = if self.is_plain { Vec::new() } else { self.classes(&at.cases) };
        let (weight, mut sizes) = (self.weight(&at.cases), &survey.sizes[..]);
        let (mut ratings, mut parts) = (Vec::new(), Parts::default());
        let along = self.along(&at.cases, limits);
        for &column in
            survey.columns.iter().take_while(|_| meter.tick(50 + 30 * classes.len() as u64).is_ok())
        {
            let (effects, cost) = (self.matrix.effects(column), self.matrix.columns[column as usize].cost);
            let (own, after) = (sizes.split_off(..effects.len()).unwrap_or_default(), limits.after(cost));
            let least = along(Some(column));
            if !limits.allows(cost) || least == NEVER {
                continue;
            }
            let mut rating = Rating { column, bound: weight * cost, spread: 0, case_spread: 0, thrift: 0.0 };
            if !self.is_plain {
                parts.weigh(self.matrix, column, &classes, &survey.census);
            }
            if self.has_costs {
                let weights = parts.weights[..effects.len()].iter().map(|part| part.iter().sum());
                rating.thrift = entropy(weights) / (cost as f64).max(1e-9);
            }
            for (code, (&size, &effect)) in own.iter().zip(effects).enumerate() {
                if size == 0 || effect == Effect::Hit || rating.bound >= NEVER {
                    continue;
                }
                let answers = if self.is_plain { size as usize } else { parts.weights[code].len() };
                rating.bound += match () {
                    () if self.counter.starves(answers, &at.lives, effect, after.steps) => NEVER,
                    () if self.is_plain => self.counter.plain(size, &at.remaining, after),
                    () => self.counter.weighted(&mut parts.weights[code], &at.remaining, after),
                };
                rating.spread += (answers as u64).pow(2);
                rating.case_spread += u64::from(size).pow(2);
            }
            rating.bound = rating.bound.max(least);
            ratings.extend(Some(rating).filter(|rating| rating.bound < NEVER));
        }
        ratings
    }
}

/// For each code of a column, the weight of each answer in its part.
#[derive(Default)]
struct Parts {
    weights: Vec<Vec<Amount>>,
    /// The last class that each part has had a case of.
    lasts: Vec<usize>,
}

impl Parts {
    fn weigh(&mut self, matrix: &Matrix, column: u32, classes: &[(&[Case], Amount)], census: &[u32]) {
        let count = matrix.effects(column).len();
        self.weights.resize(count.max(self.weights.len()), Vec::new());
        self.weights[..count].iter_mut().for_each(Vec::clear);
        if !census.is_empty() {
            for counts in census.chunks(matrix.effects.len()) {
                for (part, &size) in
                    self.weights.iter_mut().zip(&counts[matrix.facts(column)]).filter(|own| *own.1 > 0)
                {
                    part.push(matrix.weights[0] * Amount::from(size));
                }
            }
            return;
        }
        self.lasts.clear();
        self.lasts.resize(count, usize::MAX);
        let codes = matrix.codes(column);
        for (number, &(class, weight)) in classes.iter().enumerate() {
            if let [case] = class {
                self.weights[usize::from(codes[*case as usize])].push(weight);
                continue;
            }
            for &case in class {
                let (code, weight) = (usize::from(codes[case as usize]), matrix.weights[case as usize]);
                match self.weights[code].last_mut() {
                    Some(sum) if self.lasts[code] == number => *sum += weight,
                    _ => self.weights[code].push(weight),
                }
                self.lasts[code] = number;
            }
        }
    }
}
