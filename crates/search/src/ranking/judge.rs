//! The best line from a situation, or after one question there.
//!
//! A question's parts go to the puzzle's own search, whose memo so serves all the questions. As in the branch
//! and bound, they are first bounded by counting, then by a closer look, and only then searched.

use std::cmp::Reverse;

use itertools::Itertools;
use oddball_rules::{Amount, Case, Forks, Model, Question, Situation, Step, is_finished, partition};

use super::line::Line;
use crate::bounds::{Shape, weigh_apart};
use crate::searcher::Searched;
use crate::{Goal, Limits, Meter, NEVER, Objective, Searchable, Searcher, Stopped, Total};

/// The work spent on lowering the mean of a line whose worst case is settled: a few tenths of a second.
const POLISH: u64 = 300_000_000;

#[derive(Clone, Copy)]
pub struct Judge<'a> {
    pub puzzle: &'a dyn Searchable,
    pub searcher: &'a dyn Searcher,
    pub skipped: &'a [Question],
    pub objective: Objective,
    pub meter: &'a Meter<'a>,
    /// Its cases are sorted.
    pub at: Situation<'a>,
    pub limits: Limits,
}

/// A first question, or none, and what it leaves to be done.
struct Opening<'q> {
    first: Option<&'q Question>,
    cost: Amount,
    /// In order of outcome, without the hit.
    parts: Vec<Part>,
}

struct Part {
    cases: Vec<Case>,
    path: Vec<Step>,
}

impl Part {
    fn at(&self) -> Situation<'_> {
        Situation { cases: &self.cases, path: &self.path }
    }
}

impl Opening<'_> {
    fn below(&self, limits: Limits) -> Limits {
        if self.first.is_some() { limits.after(self.cost) } else { limits }
    }
}

impl Judge<'_> {
    /// A line that is found quickly, and may pass the limits. `None` if it gets stuck.
    pub fn greedy(&self, first: Option<&Question>) -> Result<Option<Line>, Stopped> {
        Line::follow(self.puzzle, self.at, first, &mut |at| {
            let taken = self.at.path.len()..at.path.len();
            self.searcher.greedy(at, taken.fold(self.limits, |limits, _| limits.after(0)), self.meter)
        })
    }

    /// Makes `best` the best line that starts with `first`, if that scores under `cutoff`. None scores under
    /// `floor`. Even if it is stopped, `best` fits the limits and is no worse than it was.
    pub fn improve(
        &self,
        first: Option<&Question>,
        floor: Amount,
        cutoff: Amount,
        best: &mut Option<Line>,
    ) -> Result<(), Stopped> {
        let opening = self.open(first)?;
        if self.objective == Objective::Worst {
            return self.lower_worst(&opening, floor, cutoff, best);
        }
        // A line that only ties is taken too, so that the result does not depend on the one before it.
        let cutoff = best.as_ref().map_or(cutoff, |best| cutoff.min(best.value + 1));
        self.lower_mean(&opening, cutoff, best)
    }

    /// A line that starts with `first` and has the worst case of `line` but a lower mean, if a short search finds one.
    pub fn polished(&self, line: &Line, first: Option<&Question>) -> Option<Line> {
        if self.objective == Objective::Mean || self.puzzle.forks() == Forks::ByChoice {
            return None;
        }
        // A line that passes the limit is held to its worst case alone.
        let judge = Judge { limits: if line.fits(self.limits) { self.limits } else { Limits::ANY }, ..*self };
        let (meter, mut better) = (&self.meter.rationed(POLISH), None);
        let judge = Judge { meter, limits: judge.capped(line.cost), ..judge };
        let _ = judge.open(first).and_then(|opening| judge.lower_mean(&opening, line.value, &mut better));
        better
    }

    /// Whether a question is seen at a glance not to score under `cutoff`.
    pub fn dismisses(&self, question: &Question, cutoff: Amount) -> bool {
        match self.objective {
            Objective::Worst if cutoff < NEVER => {
                self.puzzle.foresee(self.at, question, self.capped(cutoff.saturating_sub(1))) >= NEVER
            }
            _ => self.puzzle.foresee(self.at, question, self.limits) >= cutoff,
        }
    }

    fn open<'q>(&self, first: Option<&'q Question>) -> Result<Opening<'q>, Stopped> {
        let Situation { cases, path } = self.at;
        let Some(question) = first else {
            return Ok(Opening {
                first,
                cost: 0,
                parts: vec![Part { cases: cases.into(), path: path.into() }],
            });
        };
        self.meter.tick(100 * cases.len() as u64)?;
        let parts = partition(self.puzzle, self.at, question).map_err(|_| Stopped)?.into_iter();
        let parts = parts
            .filter(|(outcome, _)| Some(*outcome) != self.puzzle.hit())
            .map(|(outcome, cases)| Part { cases, path: [path, &[(question.clone(), outcome)]].concat() });
        Ok(Opening { first, cost: self.puzzle.cost(path, question), parts: parts.collect() })
    }

    fn capped(&self, cap: Amount) -> Limits {
        match self.puzzle.cost_unit() {
            _ if cap >= NEVER => self.limits,
            Some(_) => Limits { cost: cap, ..self.limits },
            None => Limits { steps: self.limits.steps.min(cap as u32), ..self.limits },
        }
    }

    /// A lower bound for a part's value, which is exact if its cases are settled.
    fn bound(&self, part: &Part, limits: Limits) -> Result<Total, Stopped> {
        self.meter.tick(1000 + 100 * part.cases.len() as u64)?;
        if !is_finished(self.puzzle, part.at()) {
            return Ok(self.searcher.bound(part.at(), limits));
        }
        let ending = Line::of(self.puzzle, part.at(), None, Vec::new());
        Ok(ending.filter(|line| line.fits(limits)).map_or(NEVER, |line| line.value))
    }

    /// Puts the trees of the parts together. A search that broke its laws counts as stopped, not as a proof.
    fn join(&self, opening: &Opening, trees: Vec<Vec<Question>>, limits: Limits) -> Result<Line, Stopped> {
        Line::of(self.puzzle, self.at, opening.first, trees.concat())
            .filter(|line| line.fits(limits))
            .ok_or(Stopped)
    }

    fn lower_mean(&self, opening: &Opening, cutoff: Total, best: &mut Option<Line>) -> Result<(), Stopped> {
        if opening.first.is_some() && !self.limits.allows(opening.cost) {
            return Ok(());
        }
        let (parts, limits) = (&opening.parts, opening.below(self.limits));
        let counted = |part: &Part| {
            let cases =
                &part.cases.iter().copied().sorted_by_key(|&case| self.puzzle.class(case)).collect_vec();
            count(self.puzzle, Situation { cases, ..part.at() }).1
        };
        let mut values = parts.iter().map(counted).collect_vec();
        let mut total = opening.cost * self.puzzle.weight(self.at) + values.iter().sum::<Total>();
        let mut trees = vec![Vec::new(); parts.len()];
        // Small parts are the cheapest to settle, and leave less of the budget to the large ones.
        let order = (0..parts.len()).sorted_by_key(|&index| parts[index].cases.len()).collect_vec();
        for (searching, &index) in itertools::iproduct!([false, true], &order) {
            let (part, others) = (&parts[index], total - values[index]);
            if total >= cutoff {
                return Ok(());
            } else if !searching {
                values[index] = values[index].max(self.bound(part, limits)?);
            } else if !is_finished(self.puzzle, part.at()) {
                let budget = if cutoff >= NEVER { NEVER } else { cutoff - others };
                match self.searcher.search(part.at(), limits, Goal::Best, budget, self.meter) {
                    Searched { tree: Some(tree), complete: true } => trees[index] = tree,
                    Searched { tree: None, complete: true } => return Ok(()),
                    Searched { tree: Some(tree), .. } if opening.first.is_none() => {
                        *best = Some(self.join(opening, vec![tree], self.limits)?);
                        return Err(Stopped);
                    }
                    Searched { .. } => return Err(Stopped),
                }
                values[index] =
                    Line::of(self.puzzle, part.at(), None, trees[index].clone()).ok_or(Stopped)?.value;
            }
            total = others + values[index];
        }
        if total < cutoff {
            *best = Some(self.join(opening, trees, self.limits)?);
        }
        Ok(())
    }

    /// Narrows the cap on cost from both sides, until the least that some line fits is known.
    fn lower_worst(
        &self,
        opening: &Opening,
        mut low: Amount,
        cutoff: Amount,
        best: &mut Option<Line>,
    ) -> Result<(), Stopped> {
        loop {
            let known = best.as_ref().map(|best| best.cost).filter(|&cost| cost <= cutoff);
            let cap = match known {
                _ if low >= known.unwrap_or(cutoff) => return Ok(()),
                // Most questions miss the cutoff, and one search shows it.
                None if cutoff < NEVER => cutoff - 1,
                None => NEVER,
                // Such a search takes longer the more it is allowed. Any other finds sooner than it refutes.
                Some(high) if self.searcher.counts_little() => low + (high - low) / 4,
                Some(high) => high - (high - low).div_ceil(4),
            };
            match self.fit(opening, self.capped(cap))? {
                Some(line) => *best = Some(line),
                None => low = cap + 1,
            }
        }
    }

    /// Any line within `limits`.
    fn fit(&self, opening: &Opening, limits: Limits) -> Result<Option<Line>, Stopped> {
        if opening.first.is_some() && !limits.allows(opening.cost) {
            return Ok(None);
        }
        let (parts, below) = (&opening.parts, opening.below(limits));
        let mut trees = vec![Vec::new(); parts.len()];
        // The largest part is the likeliest to fail.
        let order = (0..parts.len()).sorted_by_key(|&index| Reverse(parts[index].cases.len())).collect_vec();
        for &index in &order {
            if self.bound(&parts[index], below)? >= NEVER {
                return Ok(None);
            }
        }
        for index in order.into_iter().filter(|&index| !is_finished(self.puzzle, parts[index].at())) {
            match self.searcher.search(parts[index].at(), below, Goal::Any, NEVER, self.meter) {
                Searched { tree: Some(tree), .. } => trees[index] = tree,
                Searched { complete: true, .. } => return Ok(None),
                Searched { complete: false, .. } => return Err(Stopped),
            }
        }
        self.join(opening, trees, limits).map(Some)
    }
}

/// By counting alone, the fewest steps and the least value of cases that come sorted by class. A question may be
/// free, so with costs the value is 0.
pub fn count(puzzle: &dyn Model, at: Situation) -> (u32, Total) {
    let weights = &mut Default::default();
    weigh_apart(puzzle, at, weights);
    let (steps, total) = Shape::of(puzzle).shallowest(weights).unwrap_or_default();
    (steps, if puzzle.cost_unit().is_some() { 0 } else { total })
}
