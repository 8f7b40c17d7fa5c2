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

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_rules::{Amount, Case, Question, path_cost};

use self::cover::Cover;
use self::planner::{Halt, Planner};
use self::rounds::Rounds;
use super::{Limits, Meter, Searchable};
use crate::caps::{Approach, Capped, Open, narrow, rounds};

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
        None if puzzle.has_plans() => &mut Cover::new(puzzle, puzzle.list_questions(meter)?, meter)?,
        None => {
            let error =
                Diagnostic::new(Code::BadPuzzle, "a fixed plan cannot be sought for this kind of puzzle");
            return Err(error.hint("`--fixed` serves the kinds `weighing`, `table`, `custom` and `logic`"));
        }
    };
    let mut search =
        Narrowing { puzzle, planner, limit, beat, meter, report, best: None, lower_bound: counted(puzzle) };
    let planned = match (search.run(), search.best) {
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
    meter: &'a Meter<'a>,
    report: &'a dyn Fn(Option<Amount>, Amount),
    best: Option<(Amount, Vec<Question>)>,
    lower_bound: Amount,
}

impl Capped for Narrowing<'_> {
    type Halt = Halt;

    fn open(&mut self) -> Option<Open> {
        let high = match (&self.best, self.puzzle.cost_unit(), self.limit) {
            (Some((cost, _)), ..) => cost.checked_sub(1)?,
            (None, None, Some(limit)) => limit.into(),
            (None, ..) => Amount::MAX,
        };
        let high = self.beat.map_or(Some(high), |beat| Some(high.min(beat.checked_sub(1)?)))?;
        // The bound is at its highest once no plan keeps to any cap.
        (self.lower_bound <= high.min(Amount::MAX - 1)).then_some(Open { low: self.lower_bound, high })
    }
}

impl Narrowing<'_> {
    fn run(&mut self) -> Result<(), Halt> {
        const FIRST_ROUND: u64 = 4_000_000;
        let greedy = self.planner.greedy(self.meter)?;
        let is_within = |plan: &Vec<Question>| self.limit.is_none_or(|limit| plan.len() <= limit as usize);
        greedy.filter(is_within).into_iter().for_each(|plan| self.keep(plan));

        // Between the bounds, and lower after each cap that takes too long.
        let between = |_: &Self, Open { low, high }, setbacks: u32| {
            let is_worth_it = setbacks < 5 && high < Amount::MAX && (high - low) >> setbacks > 0;
            is_worth_it.then(|| low + ((high - low) >> (setbacks + 1)))
        };
        let highest = |_: &Self, open: Open, setbacks| (setbacks == 0).then_some(open.high);
        let approaches = [
            Approach { cap: between, attempt: Self::decide, divisor: 8 },
            Approach { cap: highest, attempt: Self::improve, divisor: 2 },
            Approach { cap: highest, attempt: Self::decide, divisor: 1 },
        ];
        narrow(self, &approaches, rounds(FIRST_ROUND, 4))
    }

    /// Takes a better plan, if the planner comes upon one.
    fn improve(&mut self, cap: Amount, work: u64) -> Result<(), Halt> {
        match self.planner.come_upon(self.limits(cap), &self.meter.rationed(work)) {
            Err(Halt::Stopped) => Ok(()),
            plan => plan.map(|plan| self.keep(plan)),
        }
    }

    fn limits(&self, cap: Amount) -> Limits {
        let limits = Limits::within(self.limit, 0);
        match self.puzzle.cost_unit() {
            Some(_) => Limits { cost: cap, ..limits },
            None => Limits { steps: cap.min(limits.steps.into()) as u32, ..limits },
        }
    }

    /// Finds a plan that costs at most `cap`, or raises the lower bound above it, unless `work` is too little.
    fn decide(&mut self, cap: Amount, work: u64) -> Result<(), Halt> {
        match self.planner.within(self.limits(cap), &self.meter.rationed(work)) {
            Err(Halt::Stopped) => return Ok(self.meter.tick(work)?),
            found => match found? {
                Some(plan) => self.keep(plan),
                None => self.lower_bound = cap.saturating_add(1),
            },
        }
        (self.report)(self.best.as_ref().map(|best| best.0), self.lower_bound);
        Ok(())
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
