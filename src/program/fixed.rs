//! `solve --fixed`: has a plan found, writes it with its answers, and proves the result.

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{Amount, Question, Situation};
use oddball_search::{Meter, Objective, Planned};

use super::Program;
use super::options::{Progress, SolveOptions};
use super::solution::{Solution, Status};
use super::solve::least_reaching;
use crate::explain::{self, impossible};
use crate::report::Report;
use crate::write;

impl Program {
    pub(super) fn fix_plan(
        &self,
        options: &SolveOptions,
        objective: Objective,
        meter: &Meter,
        listener: &(dyn Fn(Progress) + Sync),
    ) -> Result<Solution, Error> {
        let (puzzle, nothing) = (&*self.puzzle, Strategy::of(Action::Todo));
        let is_game = puzzle.hit().is_some();
        puzzle.prepare(meter).map_err(|error| self.placed(error))?;
        if !(puzzle.laws().countable && puzzle.laws().must_tell) {
            let what = "a fixed plan is not sought where an ending can serve several answers, tests need others, or what is hidden moves";
            return Err(Diagnostic::new(Code::BadPuzzle, what).hint("drop `--fixed`").into());
        }
        if is_game
            && (puzzle.cost_unit().is_some() || !puzzle.laws().always_legal || objective == Objective::Mean)
        {
            let what = "with `hit`, a fixed plan is sought only for the worst case, without costs or lives";
            let error = Diagnostic::new(Code::BadPuzzle, what);
            return Err(error.hint("drop `hit`, so that the puzzle ends by naming the answer").into());
        }
        let cases = Vec::from_iter(0..puzzle.cases());
        if cases.is_empty() {
            return self.unsolved(&nothing, objective, Err("the puzzle has no case".to_owned()));
        }
        self.refuse_too_many_lies(Situation { cases: &cases, path: &[] })?;

        // A game takes one guess after the plan, to hit.
        let last = u32::from(is_game);
        let value = |cost: Amount| (cost as f64 + f64::from(last)) / puzzle.cost_unit().unwrap_or(1) as f64;
        let report = |best: Option<_>, bound| {
            listener(Progress { best: best.map(value), lower_bound: value(bound), ..Progress::default() })
        };
        let beat =
            options.beat.map(|beat| least_reaching(beat, puzzle.cost_unit().unwrap_or(1))).transpose()?;
        let beat = beat.map(|beat| beat.saturating_sub(last.into()));
        let (planned, bound) = match self.file.limit.map(|limit| limit.checked_sub(last)) {
            Some(None) => (Planned::Impossible, 0),
            limit => oddball_search::plan(puzzle, limit.flatten(), beat, meter, &report)
                .map_err(|error| self.placed(error))?,
        };
        let known = match planned {
            Planned::Unknown => Ok(value(bound)),
            Planned::Inseparable(cases) => Err(impossible::inseparable(puzzle, &cases)),
            Planned::Impossible if beat.is_some() => return self.unbeaten(&nothing, objective, options),
            Planned::Impossible => Err(impossible::no_plan(puzzle, self.file.limit)),
            Planned::Found { plan, optimal } => {
                let (text, report) = self.write_plan(&plan, options)?;
                let solution = Solution {
                    status: Status::of(true, optimal),
                    text: Some(text),
                    report,
                    ..self.unsolved(&nothing, objective, Ok(value(bound)))?
                };
                return solution.borne_out();
            }
        };
        self.unsolved(&nothing, objective, known)
    }

    /// The answers are left to be deduced where they are too many, or no key can spell their outcomes.
    fn write_plan(&self, plan: &[Question], options: &SolveOptions) -> Result<(String, Report), Error> {
        const MOST_OUTCOMES: usize = 1_000_000;
        let (puzzle, mut actions) =
            (&*self.puzzle, plan.iter().cloned().map(Action::Ask).chain([Action::Deduce]));
        let mut strategy = Strategy::of(actions.next().unwrap_or(Action::Deduce));
        actions.fold(strategy.root, |node, action| strategy.grow(node, On::Else, action));
        let run = self.run(&strategy)?;

        let ends = run.visits.iter().filter(|visit| visit.steps as usize == plan.len()).count();
        let has_answers = (1..=MOST_OUTCOMES).contains(&ends.saturating_mul(plan.len()));
        let separators = [", ", " "].into_iter().filter(|_| has_answers);
        let answers = separators.map(|separator| write::answers(puzzle, plan.len(), &run, separator));
        let strategies = answers.chain([String::new()]).map(|answers| write::plan(puzzle, plan) + &answers);
        let texts = strategies.flat_map(|strategy| self.files_with(&strategy, options));
        self.first_proved(texts, options, &explain::figures(puzzle, &run, self.file.limit))
    }
}
