//! `solve` and `next` where answers may be wrong, and the front of costs against errors.

mod front;

pub use front::Front;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::text::percent;
use oddball_rules::strategy::{Action, Strategy};
use oddball_rules::{Question, Situation, Tolerance, is_skipped};
use oddball_search::risk::{self, Found, Problem, Tree};
use oddball_search::{Limits, Meter, Objective};

use super::advice::{Advice, Choice};
use super::errors::Errors;
use super::file::File;
use super::options::{Progress, SolveOptions};
use super::rewrite::Filled;
use super::solution::{Solution, Status};
use super::{NextOptions, Program};
use crate::play::Position;

impl Program {
    /// Whether it takes the search that weighs wrong answers.
    pub(super) fn is_risked(&self, objective: Objective) -> bool {
        let allows_errors =
            self.file.errors.as_ref().is_some_and(|errors| errors.tolerance != Tolerance::NONE);
        allows_errors || self.puzzle.has_odds() || matches!(objective, Objective::Errors | Objective::Risk)
    }

    /// The same, with another bound.
    pub(super) fn with_errors(&self, errors: Option<Errors>) -> Self {
        let errors_line = errors.as_ref().map(|errors| errors.line(&*self.puzzle)).unwrap_or_default();
        let Self { puzzle, strategy, findings, warnings, pruned, read, .. } = self;
        let [findings, warnings, pruned] = [findings, warnings, pruned].map(Vec::clone);
        let file = File { errors, errors_line, has_own_errors: false, ..self.file.clone() };
        Self {
            file,
            puzzle: puzzle.clone(),
            strategy: strategy.clone(),
            findings,
            warnings,
            pruned,
            read: read.clone(),
            stale: None,
        }
    }

    fn problem<'a>(
        &'a self,
        at: Situation<'a>,
        written: &'a Strategy,
        objective: Objective,
        memory: usize,
    ) -> Result<Problem<'a>, Error> {
        if self.puzzle.has_no_end() && self.file.limit.is_none() {
            let error = Diagnostic::new(
                Code::BadPuzzle,
                "a question with `odds` can be asked for ever, so the search needs a limit",
            );
            return Err(error.hint("set `limit`, or pass `--limit N`").into());
        }
        let given =
            self.file.errors.as_ref().filter(|errors| !errors.is_found).map(|errors| &errors.tolerance);
        let tolerance =
            given.or(matches!(objective, Objective::Worst | Objective::Mean).then_some(&Tolerance::NONE));
        let limits = Limits::within(self.file.limit, at.path.len() as u32);
        Ok(Problem { puzzle: &*self.puzzle, at, written, skipped: &[], limits, objective, tolerance, memory })
    }

    pub(super) fn take_risks(
        &self,
        options: &SolveOptions,
        objective: Objective,
        meter: &Meter,
        listener: &dyn Fn(Progress),
    ) -> Result<Solution, Error> {
        if options.fixed || options.beat.is_some() || options.journal.is_some() {
            let error = Diagnostic::new(
                Code::BadPuzzle,
                "a fixed plan, a value to beat and a journal are not built for odds, penalties or errors",
            );
            return Err(error.hint("leave that out").into());
        }
        let nothing = Strategy::of(Action::Todo);
        let (strategy, cases) =
            (if options.fresh { &nothing } else { &self.strategy }, &Vec::from_iter(0..self.puzzle.cases()));
        let run = self.run(strategy)?;
        let written = &run.unfolded(strategy);
        let problem = self.problem(Situation { cases, path: &[] }, written, objective, options.memory)?;
        let report = &|found: &Found| {
            listener(Progress {
                best: found.tree.as_ref().map(|tree| tree.value),
                lower_bound: found.lower_bound,
                ..Progress::default()
            })
        };
        let hopeless = self.puzzle.hopeless().filter(|_| problem.tolerance == Some(&Tolerance::NONE));
        let found = match &hopeless {
            Some(_) => Found { is_proved: true, ..Found::default() },
            None => risk::solve(&problem, meter, report).map_err(|error| self.placed(error))?,
        };
        let Some(tree) = found.tree else {
            let known = if found.is_proved {
                Err(self.why_too_risky(&problem, hopeless, meter))
            } else {
                Ok(found.lower_bound)
            };
            return self.unsolved(strategy, objective, known);
        };
        let rate = || {
            let loose =
                self.with_errors(Some(Errors { tolerance: Tolerance::Overall(1.into()), is_found: true }));
            Ok::<_, Error>(
                loose.run(&tree.strategy)?.risks.map(|risks| Tolerance::Overall(risks.rate_rounded_up)),
            )
        };
        let own = problem.tolerance.is_none().then(rate).transpose()?.flatten();
        let stating = own.map(|tolerance| self.with_errors(Some(Errors { tolerance, is_found: true })));
        let program = stating.as_ref().unwrap_or(self);
        let (kept, proof) = (run[0].question.is_some(), program.run(&tree.strategy)?);
        let (text, mut report) = match options.fresh {
            true => Filled::whole(program, &tree.strategy, &proof, options)?,
            false => Filled::varied(program, &run, &tree.strategy, &proof).write(options)?,
        };
        report.findings.extend(self.pruned.iter().cloned());
        let solution = Solution {
            lower_bound: Some(found.lower_bound),
            text: Some(text),
            kept,
            errors: problem.tolerance.and(self.file.errors.as_ref()).map(|errors| errors.text(&*self.puzzle)),
            ..Solution::new(Status::of(true, found.is_proved), objective, self.puzzle.scope(), report)
        };
        solution.borne_out()
    }

    /// The least error rate is sought for a few seconds.
    fn why_too_risky(&self, problem: &Problem, hopeless: Option<String>, meter: &Meter) -> String {
        let within = self.within(self.file.limit);
        let bound = self.file.errors.as_ref().map_or("is never wrong".to_owned(), |errors| {
            format!("keeps to errors of {}", errors.text(&*self.puzzle))
        });
        let least = Problem { objective: Objective::Errors, tolerance: None, ..*problem };
        let least = risk::solve(&least, &meter.rationed(1_500_000_000), &|_| {}).ok().and_then(|found| {
            Some(format!(
                "the least error rate{} is {}\n",
                if found.is_proved { "" } else { " found" },
                percent(found.tree?.value)
            ))
        });
        let cause = hopeless.map(|why| format!(", as {why}")).unwrap_or_default();
        format!(
            "no strategy{within} {bound}{cause}\n{}allow more with `errors`, set a `penalty`, or pass `--minimize errors` or `--front`",
            least.unwrap_or_default()
        )
    }

    /// Fills in the ranking of `next`.
    pub(super) fn rank_risks(
        &self,
        advice: &mut Advice,
        position: &Position,
        options: &NextOptions,
        meter: &Meter,
    ) -> Result<(), Error> {
        if options.review {
            return Err(Diagnostic::new(
                Code::BadPuzzle,
                "a review is not built for odds, penalties or errors",
            )
            .hint("drop `--review`")
            .into());
        }
        let (puzzle, at, skipped) = (&*self.puzzle, position.now(), &position.skipped[..]);
        let best_after = |first: Option<Question>| {
            let written = &Strategy::of(first.map_or(Action::Todo, Action::Ask));
            let problem = Problem { skipped, ..self.problem(at, written, advice.objective, options.memory)? };
            match problem.tolerance == Some(&Tolerance::NONE)
                && at.path.is_empty()
                && puzzle.hopeless().is_some()
            {
                true => Ok(Found { is_proved: true, ..Found::default() }),
                false => risk::solve(&problem, meter, &|_| {}).or_else(|error| {
                    if error.code() == Code::Stopped { Ok(Found::default()) } else { Err(self.placed(error)) }
                }),
            }
        };
        let first = |tree: &Tree| {
            if let Action::Ask(question) = &tree.strategy.graph[tree.strategy.root].action {
                Some(question.clone())
            } else {
                None
            }
        };
        let Found { tree, mut is_proved, .. } = best_after(None)?;
        let has_begun = !at.path.is_empty() || !skipped.is_empty();
        if tree.is_none()
            && is_proved
            && has_begun
            && (self.file.errors.is_some() || puzzle.has_odds() && advice.objective != Objective::Errors)
        {
            // A bound is for all the cases together, so some paths are bound to miss it.
            (advice.objective, advice.is_past_errors) = (Objective::Errors, true);
            return self.with_errors(None).rank_risks(advice, position, options, meter);
        }
        let mut others = Vec::new();
        if let Some(best) = tree.as_ref().and_then(first).filter(|_| options.top > 1) {
            for question in puzzle
                .choices(at, meter)
                .into_iter()
                .flatten()
                .filter(|other| *other != best && !is_skipped(puzzle, skipped, other))
            {
                let parts = oddball_rules::partition(puzzle, at, &question).unwrap_or_default();
                if parts.len() > 1 && puzzle.objection(at, &question).is_none() {
                    let found = best_after(Some(question))?;
                    is_proved &= found.is_proved;
                    others.extend(found.tree);
                }
            }
        }
        advice.status = Status::of(tree.is_some(), is_proved);
        if tree.is_none() {
            advice.within_limit = is_proved.then_some(false);
        }
        advice.reason = (advice.status == Status::Impossible)
            .then(|| "no strategy from here keeps to the limit and to `errors`".to_owned());
        if let Some(Action::Answer(answer)) =
            tree.as_ref().map(|tree| &tree.strategy.graph[tree.strategy.root].action)
        {
            advice.answer = Some(puzzle.answer_text(answer));
        }
        let choice = |tree: Tree| {
            let (question, unit) = (first(&tree)?, puzzle.cost_unit());
            Some(Choice {
                question: puzzle.show_question(&question),
                prompt: puzzle.prompt(&question),
                setups: puzzle.setups(at.path, &question),
                worst: tree.steps,
                total: tree.total,
                mean: Some(tree.means[0]),
                worst_cost: unit.map(|unit| tree.cost as f64 / unit as f64),
                mean_cost: unit.map(|_| tree.means[1]),
                error_rate: Some(tree.means[2]),
                risk: (advice.objective == Objective::Risk).then_some(tree.value),
                within_limit: true,
            })
        };
        let others = others.into_iter().sorted_by(|a, b| a.value.total_cmp(&b.value));
        advice.ranking = tree.into_iter().chain(others).filter_map(choice).take(options.top.max(1)).collect();
        Ok(())
    }
}
