//! Fixed plans: the fewest questions, or the cheapest, to ask in one batch whatever their outcomes.
//!
//! A plan works if no two cases with different answers can show the same outcomes. Its order does not matter.
//!
//! - Where the questions can be listed, each such pair of cases *needs* one of the questions that separate it, or
//!   with `k` lies `2k + 1` of them. `needs` finds those sets, and `cover` the cheapest plan that meets them all,
//!   with help from the local search in `swaps`.
//! - Where they cannot, `rounds` has a designer make each question for all the groups that the earlier ones leave.
//!
//! Either can say whether some plan keeps to a cap. A greedy plan comes first. Then short searches with low caps
//! raise the lower bound, and longer ones just under the best plan improve it, in turn and with ever more work.

mod bounds;
mod cover;
mod needs;
mod planner;
mod rounds;
mod swaps;
mod symmetry;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_rules::{Amount, Case, Question, path_cost};

use self::cover::Cover;
use self::planner::{Halt, Planner};
use self::rounds::Rounds;
use super::{Limits, Meter, Searchable};

pub enum Planned {
    Found {
        plan: Vec<Question>,
        optimal: bool,
    },
    /// No question separates these cases.
    Inseparable(Vec<Case>),
    /// No plan keeps to the limit and the rules.
    Impossible,
    Unknown,
}

/// The best plan that was found, and a cost that no plan comes under. `report` is told both costs as they change.
pub fn plan(
    puzzle: &dyn Searchable,
    limit: Option<u32>,
    beat: Option<Amount>,
    meter: &Meter,
    report: &dyn Fn(Option<Amount>, Amount),
) -> Result<(Planned, Amount), Diagnostic> {
    let (truthful, lies) = puzzle.truthful().unwrap_or((puzzle, 0));
    let planner: &mut dyn Planner = match puzzle.designer() {
        Some(designer) => &mut Rounds::new(truthful, lies, designer),
        None => {
            let questions = puzzle.list_questions(meter)?.ok_or_else(|| {
                Diagnostic::new(Code::BadPuzzle, "a fixed plan cannot be sought for this kind of puzzle")
                    .hint("`--fixed` serves the kinds `weighing`, `table`, `custom` and `logic`")
            })?;
            &mut Cover::new(puzzle, questions, meter)?
        }
    };
    let mut search =
        Narrowing { puzzle, planner, limit, beat, report, best: None, lower_bound: counted(puzzle) };
    let planned = match (search.run(meter), search.best) {
        (Err(Halt::Failed(error)), _) => return Err(error),
        (Err(Halt::Inseparable(cases)), _) => Planned::Inseparable(cases),
        (ending, Some((_, plan))) => Planned::Found { plan, optimal: ending.is_ok() },
        (Ok(()), None) => Planned::Impossible,
        (Err(Halt::Stopped), None) => Planned::Unknown,
    };
    Ok((planned, search.lower_bound))
}

/// The steps that even a tree would need, where each costs 1 and none ends the puzzle by itself.
fn counted(puzzle: &dyn Searchable) -> Amount {
    let answers = puzzle.answers_apart(&Vec::from_iter(0..puzzle.cases())) as u64;
    let steps = (0..64).find(|&steps| puzzle.capacity(steps) >= answers);
    steps.filter(|_| puzzle.cost_unit().is_none() && puzzle.hit().is_none()).unwrap_or(0).into()
}

/// Closes the gap between the best plan and the lower bound.
struct Narrowing<'a> {
    puzzle: &'a dyn Searchable,
    planner: &'a mut dyn Planner,
    limit: Option<u32>,
    /// Only plans that cost less are wanted.
    beat: Option<Amount>,
    report: &'a dyn Fn(Option<Amount>, Amount),
    best: Option<(Amount, Vec<Question>)>,
    lower_bound: Amount,
}

impl Narrowing<'_> {
    fn run(&mut self, meter: &Meter) -> Result<(), Halt> {
        const FIRST_ALLOWANCE: u64 = 4_000_000;
        let greedy = self.planner.greedy(meter)?;
        let is_within = |plan: &Vec<Question>| self.limit.is_none_or(|limit| plan.len() <= limit as usize);
        greedy.filter(is_within).into_iter().for_each(|plan| self.keep(plan));

        let mut allowance = FIRST_ALLOWANCE;
        while self.highest_cap().is_some() {
            self.raise_bound(allowance / 8, meter)?;
            self.improve(allowance / 2, meter)?;
            while let Some(cap) = self.highest_cap() {
                match self.attempt(cap, allowance, meter)? {
                    Some(false) => return Ok(()),
                    Some(true) => {}
                    None => break,
                }
            }
            allowance = allowance.saturating_mul(4);
        }
        Ok(())
    }

    /// The most that a plan worth finding can cost, unless there can be none.
    fn highest_cap(&self) -> Option<Amount> {
        let cap = match (&self.best, self.puzzle.cost_unit(), self.limit) {
            (Some((cost, _)), ..) => cost.checked_sub(1)?,
            (None, None, Some(limit)) => limit.into(),
            (None, ..) => Amount::MAX,
        };
        let cap = self.beat.map_or(Some(cap), |beat| Some(cap.min(beat.checked_sub(1)?)))?;
        Some(cap).filter(|&cap| cap >= self.lower_bound)
    }

    /// Tries caps between the bounds, and lower ones after each that takes too long.
    fn raise_bound(&mut self, allowance: u64, meter: &Meter) -> Result<(), Halt> {
        let mut halvings = 1;
        while let Some(high) =
            self.highest_cap().filter(|&high| high > self.lower_bound && high < Amount::MAX)
        {
            let step = (high - self.lower_bound) >> halvings;
            if self.attempt(self.lower_bound + step, allowance, meter)?.is_none() {
                if step == 0 || halvings == 5 {
                    break;
                }
                halvings += 1;
            }
        }
        Ok(())
    }

    /// Takes whatever better plans the planner comes upon.
    fn improve(&mut self, allowance: u64, meter: &Meter) -> Result<(), Halt> {
        while let Some(cap) = self.highest_cap() {
            match self.planner.come_upon(self.limits(cap), &meter.rationed(allowance)) {
                Err(Halt::Stopped) => break,
                plan => self.keep(plan?),
            }
        }
        Ok(())
    }

    fn limits(&self, cap: Amount) -> Limits {
        let limits = Limits::within(self.limit, 0);
        match self.puzzle.cost_unit() {
            Some(_) => Limits { cost: cap, ..limits },
            None => Limits { steps: cap.min(limits.steps.into()) as u32, ..limits },
        }
    }

    /// Whether some plan costs at most `cap`; `None` if `allowance` was too little to tell.
    fn attempt(&mut self, cap: Amount, allowance: u64, meter: &Meter) -> Result<Option<bool>, Halt> {
        let found = match self.planner.within(self.limits(cap), &meter.rationed(allowance)) {
            Err(Halt::Stopped) => return Ok(meter.tick(allowance).map(|()| None)?),
            found => found?,
        };
        let is_found = found.is_some();
        match found {
            Some(plan) => self.keep(plan),
            None => self.lower_bound = cap.saturating_add(1),
        }
        (self.report)(self.best.as_ref().map(|best| best.0), self.lower_bound);
        Ok(Some(is_found))
    }

    fn keep(&mut self, plan: Vec<Question>) {
        // What a question costs depends on those before it, never on their outcomes.
        let path = Vec::from_iter(plan.iter().map(|question| (question.clone(), 0)));
        let cost = path_cost(self.puzzle, &path);
        if self.beat.is_none_or(|beat| cost < beat) {
            self.best = Some((cost, plan));
        }
    }
}
