//! `rule gain`: the question that tells most about the answer for its cost.
//!
//! With the odds of the cases scaled to 1, and `f(w) = w ln w`, the doubt left about the answer after a
//! question is the sum of `f` over its outcomes, less the sum of `f` over each answer within each outcome. The
//! gain is the doubt before, less that. All thresholds on a reading are scored in one sweep from the bottom,
//! as passing a cell changes only the term of its own answer.

use itertools::Itertools;
use oddball_base::number::float;
use oddball_rules::{Case, Question, Situation, partition};
use rustc_hash::FxHashMap;

use super::rating::Choice;
use super::thresholds::{Spanned, gaps_between};
use crate::table::Table;
use crate::table::column::Column;
use crate::table::known::Known;
use crate::table::reading::{Reading, Span};
use crate::table::test::{Asking, Asks};

/// A gain below this is rounding.
const NOISE: f64 = 1e-12;
/// Where answers alternate along a reading, the best gain peels off one row at a time. After so many steps each
/// row counts as an answer of its own, which halves them instead.
const PATIENCE: usize = 100;
/// The most groups of values for which every division is scored.
const QUICK_GROUPS: usize = 7;

fn f(weight: f64) -> f64 {
    if weight > 0.0 { weight * weight.ln() } else { 0.0 }
}

impl Table {
    /// `None` just if all the cases can show the same in every test.
    pub(in crate::table) fn gain(&self, at: Situation) -> Option<Question> {
        let narrowed = self.narrowed(at.path);
        let odds = at.cases.iter().map(|&case| self.odds(case, &narrowed) as f64).collect_vec();
        // Rows of weight 0 get a little, so that they still get a sensible tree.
        let least = odds.iter().sum::<f64>().max(1.0) * 1e-9 / odds.len() as f64;
        let whole: f64 = odds.iter().map(|odds| odds.max(least)).sum();
        let weights = odds.iter().map(|odds| odds.max(least) / whole).collect_vec();

        let best = |class: &dyn Fn(Case) -> u32| {
            let pool = Pool::new(at.cases, &weights, class);
            let mut best = None::<(f64, f64, u32, Choice)>;
            for (column, number) in
                self.columns.iter().zip(0..).filter(|&(_, number)| self.applies(number, at))
            {
                let known = narrowed.get(&number).cloned().unwrap_or(Known::NOTHING);
                let Some((gain, choice)) = (match &column.reading {
                    Some(reading) => pool.best_threshold(reading, column.forks, &known),
                    None if self.asking == Asking::TwoWay => pool.best_division(
                        column,
                        &known,
                        self.divisions(number, at.cases, &known, QUICK_GROUPS),
                    ),
                    None => pool.best_value(column, &known, self.is_binary()),
                }) else {
                    continue;
                };
                let score = gain / (self.price(at.path, number) as f64).max(f64::EPSILON);
                if best.as_ref().is_none_or(|best| beats(score, best.0)) {
                    best = Some((score, gain, number, choice));
                }
            }
            best
        };
        // Two tests may tell much together and nothing alone. The rows are then split as evenly as can be.
        let by_answer =
            (at.path.len() < PATIENCE).then(|| best(&|case| self.classes[case as usize])).flatten();
        let Some((.., column, choice)) = by_answer.filter(|best| best.1 > 0.0).or_else(|| best(&|case| case))
        else {
            return self.unlocking(at);
        };
        Some(choice.question(self, column))
    }

    /// A question that rules out no case, but shows whether a test applies that does.
    fn unlocking(&self, at: Situation) -> Option<Question> {
        let is_wanted = |&(column, number): &(&Column, u32)| {
            !self.may_never_apply(number, at) && !at.cases.iter().map(|&case| column.cell(case)).all_equal()
        };
        let wanted = self.columns.iter().zip(0..).filter(is_wanted).flat_map(|(column, _)| &column.controls);
        let controls = wanted.map(|control| control.column).filter(|&control| self.applies(control, at));
        let mut questions = controls.flat_map(|control| self.candidates_on(control, at, Spanned::Middle));
        questions.find(|question| partition(self, at, question).is_ok_and(|parts| parts.len() > 1))
    }
}

/// A tie goes to the earlier.
fn beats(score: f64, best: f64) -> bool {
    score > best * (1.0 + 1e-9)
}

/// The cases left, with their answers numbered afresh.
struct Pool<'a> {
    cases: &'a [Case],
    weights: &'a [f64],
    answers: Vec<u32>,
    /// The weight of each answer.
    totals: Vec<f64>,
}

/// How much of one answer lies below the sweep, which is at `x`: `fixed + slope * x`.
#[derive(Clone, Copy, Default)]
struct Passed {
    fixed: f64,
    slope: f64,
    /// How many of its ranges the sweep is inside.
    open: u32,
    /// The weight below, and what parting the answer there adds to the gain, as last worked out.
    below: f64,
    term: f64,
    is_moving: bool,
}

impl<'a> Pool<'a> {
    fn new(cases: &'a [Case], weights: &'a [f64], class: &dyn Fn(Case) -> u32) -> Self {
        let mut numbers = FxHashMap::default();
        let number = |&case: &Case| {
            let next = numbers.len() as u32;
            *numbers.entry(class(case)).or_insert(next)
        };
        let answers = cases.iter().map(number).collect_vec();
        let mut totals = vec![0.0; numbers.len()];
        answers.iter().zip(weights).for_each(|(&answer, weight)| totals[answer as usize] += weight);
        Self { cases, weights, answers, totals }
    }

    /// Only a question that can rule some case out counts, so that the rule comes to an end.
    fn best_value(&self, column: &Column, known: &Known, yes_no: bool) -> Option<(f64, Choice)> {
        let mut shown = Vec::with_capacity(self.cases.len());
        for ((&case, &answer), weight) in self.cases.iter().zip(&self.answers).zip(self.weights) {
            let values = known.among(column.shows(case));
            let share = weight / values.clone().count() as f64;
            shown.extend(values.map(|value| (value, answer, share)));
        }
        shown.sort_by_key(|&(value, answer, _)| (value, answer));
        let parts = shown.chunk_by(|a, b| a.0 == b.0);
        let weigh = |cells: &[(u32, u32, f64)]| cells.iter().map(|cell| cell.2).sum::<f64>();
        let mut telling = parts.clone().filter(|part| part.len() < self.cases.len()).peekable();
        if yes_no {
            let scored = telling.map(|part| {
                let answers = part.chunk_by(|a, b| a.1 == b.1);
                let terms = answers.map(|cells| parting(weigh(cells), self.totals[cells[0].1 as usize]));
                (denoised(terms.sum::<f64>() - parting(weigh(part), 1.0)), Choice::Asks(Asks::Is(part[0].0)))
            });
            return scored.reduce(|best, next| if beats(next.0, best.0) { next } else { best });
        }
        telling.peek()?;
        let joint: f64 = shown.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(weigh).map(f).sum();
        let apart: f64 = parts.map(weigh).chain(self.totals.iter().copied()).map(f).sum();
        Some((denoised(joint - apart), Choice::Asks(Asks::Value)))
    }

    fn best_division(&self, column: &Column, known: &Known, divisions: Vec<Asks>) -> Option<(f64, Choice)> {
        let mut yes = vec![0.0; self.totals.len()];
        let score = |asks: Asks| {
            let mut rules_out = false;
            yes.fill(0.0);
            for ((&case, &answer), weight) in self.cases.iter().zip(&self.answers).zip(self.weights) {
                let values = known.among(column.shows(case));
                let (all, asked) =
                    (values.clone().count(), values.filter(|value| asks.values().contains(value)).count());
                yes[answer as usize] += weight * asked as f64 / all as f64;
                rules_out |= asked == 0 || asked == all;
            }
            let terms = yes
                .iter()
                .zip(&self.totals)
                .filter(|own| *own.0 > 0.0)
                .map(|(&part, &whole)| parting(part, whole));
            rules_out
                .then(|| (denoised(terms.sum::<f64>() - parting(yes.iter().sum(), 1.0)), Choice::Asks(asks)))
        };
        divisions
            .into_iter()
            .filter_map(score)
            .reduce(|best, next| if beats(next.0, best.0) { next } else { best })
    }

    fn best_threshold(&self, reading: &Reading, forks: bool, known: &Known) -> Option<(f64, Choice)> {
        let within = reading.around(known.band);
        let spans = self.cases.iter().map(|&case| reading.spans[case as usize].and(within)).collect_vec();
        let sorted = |end: fn(&Span) -> u32| {
            let keys = spans.iter().zip(0u64..).map(|(span, index)| u64::from(end(span)) << 32 | index);
            keys.sorted_unstable().map(|key| ((key >> 32) as u32, key as u32 as usize)).collect_vec()
        };
        let highs = sorted(|span| span.high);
        let lows = if forks {
            sorted(|span| span.low)
        } else {
            highs.iter().map(|&(high, at)| (high - 1, at)).collect()
        };
        let gaps =
            gaps_between(lows.iter().map(|low| low.0), highs.iter().map(|high| high.0), Spanned::Middle);

        // The line along which a range's weight passes below the sweep, as the `fixed` and `slope` of it.
        let limits = [known.band.low, known.band.high].map(|cut| cut.number().map(float));
        let line = |index: usize| {
            let [low, high] =
                Some(spans[index]).filter(|span| !span.is_point()).map(|span| reading.ends(span))?.map(float);
            let (low, high) = (low.max(limits[0].unwrap_or(low)), high.min(limits[1].unwrap_or(high)));
            let slope = self.weights[index] / (high - low);
            (high > low).then_some((-low * slope, slope))
        };
        let (mut lows, mut highs) = (lows.into_iter().peekable(), highs.into_iter().peekable());
        let (mut passed, mut moving) = (vec![Passed::default(); self.totals.len()], Vec::new());
        let (mut below, mut terms, mut credit, mut best) = (0.0, 0.0, 1usize << 16, None::<(f64, Span)>);
        for gap in gaps {
            let mut pass = |index: usize, is_end: bool| {
                let (answer, line) = (self.answers[index] as usize, line(index));
                let own = &mut passed[answer];
                if let Some((fixed, slope)) = line {
                    let sign = if is_end { -1.0 } else { 1.0 };
                    (own.fixed, own.slope) = (own.fixed + sign * fixed, own.slope + sign * slope);
                    own.open = if is_end { own.open - 1 } else { own.open + 1 };
                }
                own.fixed += if is_end { self.weights[index] } else { 0.0 };
                moving.extend((!std::mem::replace(&mut own.is_moving, true)).then_some(answer));
            };
            lows.peeking_take_while(|low| forks && low.0 < gap.high).for_each(|low| pass(low.1, false));
            highs.peeking_take_while(|high| high.0 <= gap.low).for_each(|high| pass(high.1, true));
            // Where thousands of answers have ranges that overlap, only some of the gaps are scored.
            credit += 32;
            let Some(left) = credit.checked_sub(moving.len()).or(best.is_none().then_some(0)) else {
                continue;
            };
            credit = left;
            let x = if forks { reading.ends(gap).map(float).iter().sum::<f64>() / 2.0 } else { 0.0 };
            moving.retain(|&answer| {
                let (own, total) = (&mut passed[answer], self.totals[answer]);
                let weight = (own.fixed + if own.open > 0 { own.slope * x } else { 0.0 }).min(total).max(0.0);
                let term = parting(weight, total);
                (below, terms) = (below + weight - own.below, terms + term - own.term);
                (own.below, own.term, own.is_moving) = (weight, term, own.open > 0);
                own.is_moving
            });
            let gain = denoised(terms - parting(below, 1.0));
            best = best.filter(|best| !beats(gain, best.0)).or(Some((gain, gap)));
        }
        best.map(|(gain, gap)| (gain, Choice::Gap(gap)))
    }
}

/// What the sum of `f` gains when `part` is taken from `whole`.
fn parting(part: f64, whole: f64) -> f64 {
    f(part) + f(whole - part) - f(whole)
}

fn denoised(gain: f64) -> f64 {
    if gain > NOISE { gain } else { 0.0 }
}
