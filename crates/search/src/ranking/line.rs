//! A line of play: a whole strategy from one situation on, with its figures.

use oddball_rules::{
    Amount, Case, Ending, Forks, Model, Question, Situation, Step, follow, is_finished, is_named, partition,
};
use rustc_hash::FxHashMap;

use crate::{Limits, Objective, Stopped, Total};

#[derive(Clone)]
pub struct Line {
    /// `None` only where the answer can be named at once.
    pub first: Option<Question>,
    /// Those asked below it, each before its parts, and those in order of outcome. Sure guesses are left out.
    pub rest: Vec<Question>,
    pub value: Total,
    pub steps: u32,
    pub cost: Amount,
}

/// The figures of a line as a check gives them.
pub struct Tally {
    pub total: u64,
    /// Both are absent if the cases have no weight.
    pub mean: Option<f64>,
    pub mean_cost: Option<f64>,
}

/// Gives the question for cases that have several answers.
pub type Asker<'a> = &'a mut dyn FnMut(Situation) -> Result<Option<Question>, Stopped>;

impl Line {
    /// Runs the cases through `first`, if given, and then through whatever `ask` says. `None` if some are left
    /// with no legal way on. It asks only the model, so the figures do not rest on any search.
    pub fn follow(
        puzzle: &dyn Model,
        start: Situation,
        first: Option<&Question>,
        ask: Asker,
    ) -> Result<Option<Self>, Stopped> {
        Self::follow_to_ends(puzzle, start, first, ask, &mut |_, _, _| {})
    }

    /// The same for questions in the order of a [search's tree](crate::Searcher::search).
    pub fn of(
        puzzle: &dyn Model,
        start: Situation,
        first: Option<&Question>,
        questions: Vec<Question>,
    ) -> Option<Self> {
        let mut questions = questions.into_iter();
        Self::follow(puzzle, start, first, &mut |_| Ok(questions.next())).ok()?
    }

    /// Shows `end` the cases that finish together, with the steps and the cost that they took.
    fn follow_to_ends(
        puzzle: &dyn Model,
        start: Situation,
        mut first: Option<&Question>,
        ask: Asker,
        end: &mut dyn FnMut(Situation, u32, Amount),
    ) -> Result<Option<Self>, Stopped> {
        let mut line = Self { first: None, rest: Vec::new(), value: 0, steps: 0, cost: 0 };
        let mut path = start.path.to_vec();
        let mut pending: Vec<(Vec<Case>, usize, Option<Step>, Amount)> =
            vec![(start.cases.to_vec(), path.len(), None, 0)];
        while let Some((cases, before, step, spent)) = pending.pop() {
            let is_hit = step.as_ref().is_some_and(|step| Some(step.1) == puzzle.hit());
            path.truncate(before);
            path.extend(step);
            let (at, steps) =
                (Situation { cases: &cases, path: &path }, (path.len() - start.path.len()) as u32);
            let is_settled = !is_hit && is_finished(puzzle, at);
            if first.is_none() && (is_hit || is_settled && is_named(puzzle, at)) {
                (line.steps, line.cost) = (line.steps.max(steps), line.cost.max(spent));
                end(at, steps, spent);
                continue;
            }
            let question = match (first.take(), is_settled.then(|| puzzle.ending_of(&cases))) {
                (Some(first), _) => Some(first.clone()),
                (_, Some(Ending::Guess(guess))) => Some(guess),
                _ => ask(at)?,
            };
            let Some(question) = question.filter(|question| puzzle.objection(at, question).is_none()) else {
                return Ok(None);
            };
            let cost = puzzle.cost(&path, &question);
            line.value += cost * puzzle.weight(at);
            // Where an outcome cannot be worked out, nothing is claimed.
            let parts = partition(puzzle, at, &question).map_err(|_| Stopped)?.into_iter().rev();
            let below = |(outcome, part)| (part, path.len(), Some((question.clone(), outcome)), spent + cost);
            pending.extend(parts.map(below));
            match line.first {
                None => line.first = Some(question),
                Some(_) if is_settled => {}
                Some(_) => line.rest.push(question),
            }
        }
        Ok(Some(line))
    }

    pub fn score(&self, objective: Objective) -> Amount {
        if objective == Objective::Worst { self.cost } else { self.value }
    }

    pub fn fits(&self, limits: Limits) -> bool {
        self.steps <= limits.steps && self.cost <= limits.cost
    }

    pub fn tally(&self, puzzle: &dyn Model, start: Situation) -> Tally {
        let (mut longest, mut sums) = (FxHashMap::<Case, (u32, Amount)>::default(), [0; 3]);
        let mut add = |weight: Amount, steps: u32, cost: Amount| {
            sums = [sums[0] + weight, sums[1] + weight * Amount::from(steps), sums[2] + weight * cost];
        };
        let (has_odds, mut rest) = (puzzle.forks() != Forks::ByChoice, self.rest.iter().cloned());
        let end = &mut |at: Situation, steps: u32, cost: Amount| {
            let arrives = |case: &Case| {
                let mut left =
                    follow(puzzle, Situation { cases: &[*case], ..start }, &at.path[start.path.len()..]);
                left.pop().is_some_and(|left| !left.is_empty())
            };
            // What moves is counted where it stood at the start.
            let moved =
                puzzle.moves().then(|| start.cases.iter().copied().filter(arrives).collect::<Vec<_>>());
            for &case in moved.as_deref().unwrap_or(at.cases) {
                let most = longest.entry(case).or_default();
                *most = (most.0.max(steps), most.1.max(cost));
            }
            add(if has_odds { puzzle.weight(at) } else { 0 }, steps, cost);
        };
        // It has been followed before, so it cannot fail.
        let _ = Self::follow_to_ends(puzzle, start, self.first.as_ref(), &mut |_| Ok(rest.next()), end);
        for (&case, &(steps, cost)) in longest.iter().filter(|_| !has_odds) {
            add(puzzle.weight(Situation { cases: &[case], path: &[] }), steps, cost);
        }
        let [weight, steps, cost] = sums;
        let per = |sum: Amount, unit: Amount| (weight > 0).then(|| sum as f64 / (weight * unit) as f64);
        Tally {
            total: longest.values().map(|&(steps, _)| u64::from(steps)).sum(),
            mean: per(steps, 1),
            mean_cost: puzzle.cost_unit().and_then(|unit| per(cost, unit)),
        }
    }
}
