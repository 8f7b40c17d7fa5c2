//! How many strategies there are, and one of them drawn with equal chances.
//!
//! Two are the same if they form the same groups of cases. So the number for some cases is a sum over the ways to
//! split them, of the product of the numbers for the parts. A draw goes down the same sums, taking each split with
//! the chance of its term.

mod splits;

use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
pub use num_bigint::BigUint;
use num_traits::Zero;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_rules::{Case, Ending, Forks, Partition, Question, Situation, is_named};
use rustc_hash::FxHashMap;
pub use splits::{Interchangeable, Pattern, Splits};

use crate::{Limits, Line, Meter, SMALL_MEMORY, Searchable};

/// The work allowed once time has run out, to finish a first strategy: about a second.
const OVERTIME: u64 = 1_000_000_000;
/// About a gigabyte.
const MOST_REMEMBERED: usize = 1 << 28;

/// A way to split some cases, which stands for all those that a symmetry turns it into.
pub struct Term {
    pattern: Pattern,
    /// How many splits it stands for, and how many strategies start with each.
    pub splits: BigUint,
    pub each: BigUint,
}

/// The terms that are not 0, and their sum.
#[derive(Default)]
pub struct Sum {
    pub terms: Vec<Term>,
    pub total: BigUint,
}

pub struct Counter<'p> {
    puzzle: &'p dyn Searchable,
    splits: Splits<'p>,
    /// By the form of the cases, and the steps left.
    sums: FxHashMap<(Vec<u32>, u32), Arc<Sum>>,
    remembered: usize,
    /// Present once time or memory has run out. From then on every number is only a lower bound.
    overtime: Option<Meter<'static>>,
    grace: u64,
}

impl<'p> Counter<'p> {
    pub fn new(puzzle: &'p dyn Searchable, meter: &Meter) -> Result<Self, Diagnostic> {
        let why = match puzzle.forks() {
            _ if puzzle.moves() => "what is hidden moves",
            Forks::Never if puzzle.laws().are_timeless() => {
                let (splits, sums) = (Splits::of(puzzle, meter)?, FxHashMap::default());
                return Ok(Self { puzzle, splits, sums, remembered: 0, overtime: None, grace: OVERTIME });
            }
            Forks::Never => "what may be asked depends on the path, as with lives, needs or hard mode",
            Forks::ByChance => "a row can take several branches",
            Forks::ByChoice => "an opponent chooses the outcomes",
        };
        Err(Diagnostic::new(Code::BadPuzzle, format!("strategies cannot be counted where {why}")).hint(
            "there the groups of cases do not tell strategies apart; `oddball fuzz` still finds others",
        ))
    }

    /// For a caller that has no use for a lower bound.
    pub fn without_overtime(self) -> Self {
        Self { grace: 0, ..self }
    }

    pub fn is_exact(&self) -> bool {
        self.overtime.is_none()
    }

    /// Books work, and says whether there is any left.
    fn tick(&mut self, work: usize, meter: &Meter) -> bool {
        if self.is_exact() && (meter.tick(work as u64).is_err() || self.remembered > MOST_REMEMBERED) {
            self.overtime = Some(Meter::of_work(self.grace));
        }
        self.overtime.as_ref().is_none_or(|overtime| overtime.tick(work as u64).is_ok())
    }

    fn is_settled(&self, cases: &[Case]) -> bool {
        self.puzzle.settled(Situation { cases, path: &[] })
    }

    /// How many strategies finish these cases, which are sorted, in so many steps.
    pub fn count(&mut self, cases: &[Case], steps: u32, meter: &Meter) -> Result<BigUint, Diagnostic> {
        if self.is_settled(cases) {
            return Ok(u32::from(steps > 0 || is_named(self.puzzle, Situation { cases, path: &[] })).into());
        }
        // A path can be as long as the puzzle has cases, so the stack grows on the heap.
        Ok(stacker::maybe_grow(64 << 10, 1 << 20, || self.sum(cases, steps, meter))?.total.clone())
    }

    /// The same for unsettled cases, term by term.
    pub fn sum(&mut self, cases: &[Case], steps: u32, meter: &Meter) -> Result<Arc<Sum>, Diagnostic> {
        // Every question leaves fewer cases, so further steps could not be used.
        let steps = steps.min(cases.len() as u32);
        let key = (self.splits.form(cases), steps);
        if let Some(sum) = self.sums.get(&key) {
            return Ok(sum.clone());
        }
        let (puzzle, mut sum) = (self.puzzle, Sum::default());
        if steps == 0 || puzzle.answers_apart(cases) as u64 > puzzle.capacity(steps.min(64)) {
            return Ok(sum.into());
        }
        let (most, own_meter) =
            (puzzle.capacity((steps - 1).min(64)), self.overtime.as_ref().unwrap_or(meter));
        let patterns = self.splits.patterns(cases, most, &mut |work| own_meter.tick(work as u64).is_ok())?;
        for (pattern, splits) in patterns {
            if !self.tick(500 + 50 * cases.len(), meter) || !self.is_exact() && !sum.total.is_zero() {
                break;
            }
            let each = self.after(cases, &self.splits.question(cases, &pattern, None), steps - 1, meter)?;
            if !each.is_zero() {
                sum.total += &splits * &each;
                sum.terms.push(Term { pattern, splits, each });
            }
        }
        // A list of patterns that was cut short makes the count inexact too.
        self.tick(0, meter);
        self.remembered += 40 + key.0.len() + sum.terms.len() * (30 + sum.total.bits() as usize / 16);
        Ok(self.sums.entry(key).or_insert(sum.into()).clone())
    }

    /// How many strategies start with this question, and take so many more steps.
    fn after(
        &mut self,
        cases: &[Case],
        question: &Question,
        steps: u32,
        meter: &Meter,
    ) -> Result<BigUint, Diagnostic> {
        let (mut partition, mut product) = (Partition::default(), BigUint::from(1u32));
        partition.split(self.puzzle, Situation { cases, path: &[] }, question)?;
        let (parts, hit) = (partition.parts(), self.puzzle.hit());
        // The largest part is the likeliest to have none.
        for (_, part) in parts.filter(|part| Some(part.0) != hit).sorted_by_key(|part| !part.1.len()) {
            product *= self.count(part, steps, meter)?;
            if product.is_zero() {
                break;
            }
        }
        Ok(product)
    }

    /// The least steps in which some strategy finishes; `None` if there is none at all.
    pub fn least_steps(&mut self, at: Situation, meter: &Meter) -> Result<Option<u32>, Diagnostic> {
        // No question makes it harder to finish, so a greedy tree shows whether that can be done.
        let (searcher, cases) = (self.puzzle.searcher(SMALL_MEMORY, meter)?, at.cases);
        if let Ok(None) =
            Line::follow(self.puzzle, at, None, &mut |at| searcher.greedy(at, Limits::ANY, meter))
        {
            return Ok(None);
        }
        for steps in 0..=cases.len() as u32 {
            if !self.count(cases, steps, meter)?.is_zero() || !self.is_exact() {
                return Ok(Some(steps));
            }
        }
        Ok(None)
    }

    /// The question of each term that no symmetry of the puzzle turns into an earlier one, with its strategies.
    pub fn openings(&self, cases: &[Case], sum: &Sum, meter: &Meter) -> Vec<(Question, BigUint)> {
        let questions = sum
            .terms
            .iter()
            .map(|term| (self.splits.question(cases, &term.pattern, None), term.each.clone()));
        self.splits.unlike(cases, questions.collect(), meter)
    }

    /// The first question of a strategy that is drawn uniformly, if the count is exact and not 0.
    pub fn draw(&mut self, cases: &[Case], steps: u32, rng: &mut Rng, meter: &Meter) -> Option<Question> {
        let cases = &cases.iter().copied().sorted_unstable().collect_vec();
        if self.is_settled(cases)
            && let Ending::Guess(guess) = self.puzzle.ending_of(cases)
        {
            return Some(guess);
        }
        let sum = self.sum(cases, steps, meter).ok().filter(|sum| self.is_exact() && !sum.total.is_zero())?;
        let mut ticket = below(&sum.total, rng);
        let term = sum.terms.iter().find(|term| {
            let share = &term.splits * &term.each;
            let wins = ticket < share;
            ticket -= if wins { BigUint::ZERO } else { share };
            wins
        })?;
        Some(self.splits.question(cases, &term.pattern, Some(rng)))
    }
}

fn below(bound: &BigUint, rng: &mut Rng) -> BigUint {
    let (words, bits) = (bound.bits().div_ceil(32), bound.bits());
    loop {
        let number = BigUint::new((0..words).map(|_| rng.u32(..)).collect()) >> (32 * words - bits);
        if number < *bound {
            return number;
        }
    }
}
