//! The count of all strategies, from which one is drawn with equal chances.

use std::sync::Mutex;

use fastrand::Rng;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Question, Situation};
use oddball_search::count::{BigUint, Counter};
use oddball_search::{AnyPuzzle, Meter};

/// All the strategies that take at most so many steps.
pub struct Census<'a> {
    counter: Mutex<Counter<'a>>,
    pub limit: u32,
    pub strategies: BigUint,
}

impl<'a> Census<'a> {
    /// Without a limit, of those with the least worst case. `None` if there are none, or `meter` runs out.
    pub fn new(
        puzzle: &'a dyn AnyPuzzle,
        limit: Option<u32>,
        meter: &Meter,
    ) -> Result<Option<Self>, Diagnostic> {
        let (mut counter, cases) =
            (Counter::new(puzzle, meter)?.without_overtime(), &Vec::from_iter(0..puzzle.cases()));
        let least = |counter: &mut Counter| counter.least_steps(Situation { cases, path: &[] }, meter);
        let limit = if limit.is_some() || cases.is_empty() { limit } else { least(&mut counter)? };
        let Some(limit) = limit.filter(|_| !cases.is_empty()) else { return Ok(None) };
        let strategies = counter.count(cases, limit, meter)?;
        let is_known = counter.is_exact() && strategies != BigUint::ZERO;
        Ok(is_known.then(|| Self { counter: counter.into(), limit, strategies }))
    }

    pub fn draw(&self, at: Situation, rng: &mut Rng) -> Option<Question> {
        let steps = self.limit.checked_sub(at.path.len() as u32)?;
        self.counter.lock().ok()?.draw(at.cases, steps, rng, &Meter::of_work(u64::MAX))
    }

    /// How many different splits of the cases, which are sorted, keep the limit.
    pub fn splits(&self, at: Situation) -> Option<BigUint> {
        let steps = self.limit.checked_sub(at.path.len() as u32)?;
        let sum = self.counter.lock().ok()?.sum(at.cases, steps, &Meter::of_work(u64::MAX)).ok()?;
        Some(sum.terms.iter().map(|term| &term.splits).sum())
    }
}
