//! `solve`: finds the gaps of a strategy, has them filled, and proves the result.

use itertools::Itertools;
use num_traits::CheckedMul;
use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::number::{self, Number};
use oddball_base::source::Stop;
use oddball_base::text::decimal;
use oddball_rules::strategy::{Action, Strategy};
use oddball_rules::{Amount, Situation};
use oddball_search::{Bounds, FillResult, Gap, Journal, Meter, NEVER, Objective, Task, fill};

use super::Program;
use super::gaps::{gaps, obstacle};
use super::journal::StoredJournal;
use super::options::{Progress, SolveOptions};
use super::rewrite::Filled;
use super::searching::on_threads;
use super::solution::{Solution, Status};
use crate::explain::{Evidence, impossible};

type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// Is offered each better strategy while a search goes on.
pub trait Watcher: Sync {
    /// Writing the `solution` out takes time, so it need not be asked for. But no other may come for a long while.
    fn offer(&self, is_last_for_long: bool, solution: &dyn Fn() -> Option<Solution>);
}

impl Program {
    /// Keeps what is written and fills every gap optimally.
    ///
    /// The search calls `stop` often, from several threads, and returns the best that it has once that is true.
    ///
    /// ```
    /// use oddball::{Program, SolveOptions, Status};
    ///
    /// let program = Program::parse("puzzle: {kind: weighing, balls: 39}")?;
    /// let solution = program.solve(&SolveOptions::default(), || false)?;
    /// assert_eq!((solution.status(), solution.report().worst()), (Status::Optimal, 4));
    /// # Ok::<(), oddball::Error>(())
    /// ```
    pub fn solve(&self, options: &SolveOptions, stop: impl Fn() -> bool + Sync) -> Result<Solution, Error> {
        self.solve_with_progress(options, stop, |_| {})
    }

    /// As [`solve`](Self::solve), and tells `progress` where the search stands whenever that may have changed.
    pub fn solve_with_progress(
        &self,
        options: &SolveOptions,
        stop: impl Fn() -> bool + Sync,
        progress: impl Fn(Progress) + Sync,
    ) -> Result<Solution, Error> {
        self.solve_watched(options, &stop, &progress, None)
    }

    #[doc(hidden)]
    pub fn solve_watched(
        &self,
        options: &SolveOptions,
        stop: &Stop,
        listener: Listener,
        watcher: Option<&dyn Watcher>,
    ) -> Result<Solution, Error> {
        self.refuse_doubts()?;
        if !options.fresh && !options.fixed {
            self.refuse_stale()?;
        }
        // Every case pays for the whole of a fixed plan, so priors do not make its mean the aim.
        let objective = self.objective(options.objective.or(options.fixed.then_some(Objective::Worst)))?;
        if self.file.errors.as_ref().is_some_and(|errors| errors.is_found) {
            return self.with_errors(None).solve_watched(options, stop, listener, watcher);
        }
        let solution = on_threads(options.threads, stop, |meter| match options.fixed {
            _ if self.is_risked(objective) => self.take_risks(options, objective, meter, listener),
            true => self.fix_plan(options, objective, meter, listener),
            false => self.fill_gaps(options, objective, meter, listener, watcher),
        });
        let mut solution = match solution {
            // Time ran out before the search could start.
            Err(error) if error.is_stop() => self.unsolved(&Strategy::of(Action::Todo), objective, Ok(0.0)),
            solution => solution,
        }?;
        solution.has_ended = !stop();
        if solution.status == Status::Impossible {
            solution.lower_bound = options.beat.map(number::float);
        }
        // What is plain without a search is left for the verdict too.
        if options.shard.is_some() && solution.status == Status::Impossible {
            (solution.status, solution.reason, solution.lower_bound) = (Status::Unknown, None, Some(0.0));
            solution.is_share = true;
        }
        if options.fixed {
            solution.scope = self.scope(options);
        }
        Ok(solution)
    }

    fn fill_gaps(
        &self,
        options: &SolveOptions,
        objective: Objective,
        meter: &Meter,
        listener: Listener,
        watcher: Option<&dyn Watcher>,
    ) -> Result<Solution, Error> {
        let (puzzle, limit) = (&*self.puzzle, self.file.limit);
        let nothing = Strategy::of(Action::Todo);
        let strategy = if options.fresh { &nothing } else { &self.strategy };
        let run = crate::run::run(puzzle, strategy, &|| meter.tick(0).is_err())
            .map_err(|error| self.placed(error))?;
        self.refuse_too_many_answers(run.cases(0))?;
        if let Some(reason) =
            obstacle(puzzle, &Evidence { puzzle, strategy, run: &run, limit }, &self.file.source)
        {
            return self.unsolved(strategy, objective, Err(reason));
        }

        if let Some(reason) = puzzle.hopeless() {
            return Ok(Solution {
                kept: false,
                scope: None,
                ..self.unsolved(strategy, objective, Err(reason))?
            });
        }

        let gaps = gaps(&run);
        let visits = gaps.iter().map(|gap| gap.node.index() as u32).collect_vec();
        let weight = puzzle.weight(Situation { cases: run.cases(0), path: &[] });
        let unit = puzzle.cost_unit().unwrap_or(1).saturating_mul(if objective == Objective::Mean {
            weight
        } else {
            1
        });
        let progress = |bounds: Bounds| Progress {
            best: bounds.best.map(|best| best as f64 / unit as f64),
            lower_bound: bounds.lower_bound as f64 / unit as f64,
            openings: bounds.openings,
        };
        let beat = options.beat.map_or(Ok(NEVER), |beat| least_reaching(beat, unit))?;
        let open = |folder| StoredJournal::open(folder, puzzle, &self.file, objective);
        let records = options.journal.as_deref().map(open).transpose()?;
        let searcher = &*puzzle.searcher(options.memory, meter).map_err(|error| self.placed(error))?;
        gaps.iter()
            .try_for_each(|Gap { cases, path, .. }| self.refuse_too_many_lies(Situation { cases, path }))?;
        let [worst, total] = run.paid(puzzle);
        let kept = if objective == Objective::Worst { worst } else { total };
        let report = &|bounds| listener(progress(bounds));
        let (journal, shard) = (records.as_ref().map(|records| records as &dyn Journal), options.shard);
        let found = |whole: &Strategy, status, lower_bound, is_share| {
            let (text, mut report) = Filled::new(self, strategy, &run, &visits, whole)?.write(options)?;
            report.findings.extend(self.pruned.iter().cloned());
            let (lower_bound, text, kept) = (Some(lower_bound), Some(text), run[0].question.is_some());
            Solution {
                lower_bound,
                text,
                kept,
                is_share,
                ..Solution::new(status, objective, puzzle.scope(), report)
            }
            .borne_out()
        };
        let draft = &|is_last_for_long, whole: &dyn Fn() -> Strategy| {
            let solution = || found(&whole(), Status::BestFound, 0.0, false).ok();
            watcher.inspect(|watcher| watcher.offer(is_last_for_long, &solution));
        };
        let task = Task {
            draft,
            puzzle,
            searcher,
            gaps: &gaps,
            limit,
            objective,
            kept,
            beat,
            journal,
            shard,
            meter,
            report,
        };
        let (filling, bounds) = fill(&task, run.unfolded(strategy));
        let lower_bound = progress(bounds).lower_bound;
        let is_share = shard.is_some() && !bounds.cut_short;
        match filling {
            FillResult::Unknown => {
                Ok(Solution { is_share, ..self.unsolved(strategy, objective, Ok(lower_bound))? })
            }
            FillResult::Failed(error) => Err(self.placed(error)),
            FillResult::Unbeaten => {
                Ok(Solution { exact_bound: Some(beat), ..self.unbeaten(strategy, objective, options)? })
            }
            FillResult::Inseparable(cases) => {
                let solution =
                    self.unsolved(strategy, objective, Err(impossible::inseparable(puzzle, &cases)))?;
                Ok(Solution { kept: false, ..solution })
            }
            FillResult::OverLimit(gap) => {
                let at = Situation { cases: &gaps[gap].cases, path: &gaps[gap].path };
                let steps = limit.map(|limit| limit.saturating_sub(at.path.len() as u32));
                self.unsolved(strategy, objective, Err(impossible::over_limit(puzzle, at, steps, meter)))
            }
            FillResult::Found { strategy: whole, optimal } => {
                let status = if optimal { Status::Optimal } else { Status::BestFound };
                let solution = found(&whole, status, lower_bound, is_share)?;
                let (worst, at) = (solution.report.worst(), Situation { cases: run.cases(0), path: &[] });
                let is_in_steps = objective == Objective::Worst && puzzle.cost_unit().is_none();
                let is_beyond_counting =
                    optimal && is_in_steps && !solution.kept && worst > solution.report.counting_bound();
                let why_not_fewer =
                    is_beyond_counting.then(|| impossible::not_fewer(puzzle, at, worst - 1, meter));
                Ok(Solution { why_not_fewer, exact_bound: optimal.then_some(bounds.lower_bound), ..solution })
            }
        }
    }

    /// The result without a strategy: undecided with a lower bound, or impossible for a reason.
    pub(super) fn unsolved(
        &self,
        kept: &Strategy,
        objective: Objective,
        known: Result<f64, String>,
    ) -> Result<Solution, Error> {
        let (status, report) =
            (Status::of(false, known.is_err()), self.report(kept, &[], &self.file.source, false)?);
        Ok(Solution {
            lower_bound: known.as_ref().ok().copied(),
            reason: known.err(),
            kept: matches!(kept.graph[kept.root].action, Action::Ask(_) | Action::Rule(_)),
            ..Solution::new(status, objective, self.puzzle.scope(), report)
        })
    }

    /// The result when no strategy beats the value that was given.
    pub(super) fn unbeaten(
        &self,
        kept: &Strategy,
        objective: Objective,
        options: &SolveOptions,
    ) -> Result<Solution, Error> {
        let solution =
            Solution { scope: self.scope(options), ..self.unsolved(kept, objective, Err(String::new()))? };
        let beat = options.beat.unwrap_or_default();
        // A claim about a value that was rounded up could be false.
        let rounded = decimal(number::float(beat));
        let value = if number::decimal(&rounded) == Some(beat) {
            rounded
        } else {
            format!("{beat} (about {rounded})")
        };
        Ok(Solution { reason: Some(solution.none_below(&value)), ..solution })
    }

    /// The strategies that are searched, if a check accepts others too.
    fn scope(&self, options: &SolveOptions) -> Option<String> {
        let spoil =
            if !self.puzzle.laws().stays_settled { " that no further question would spoil" } else { "" };
        match (self.puzzle.scope(), options.fixed) {
            (scope, false) => scope.map(str::to_owned),
            (None, true) => Some(format!("fixed plans{spoil}")),
            (Some(scope), true) => Some(format!("fixed plans with {scope}{spoil}")),
        }
    }
}

/// The least whole number of units that is not below `value`, where one is `unit` of them.
pub(super) fn least_reaching(value: Number, unit: Amount) -> Result<Amount, Diagnostic> {
    let units = i128::try_from(unit).ok().and_then(|unit| value.checked_mul(&unit.into()));
    let units = units.map(|units| units.numer().unsigned_abs().div_ceil(units.denom().unsigned_abs()));
    units.filter(|&units| units < NEVER).ok_or_else(|| {
        Diagnostic::too_large("the value to beat has too many digits to compare exactly", "round it")
    })
}

#[cfg(test)]
mod tests {
    use petgraph::graph::NodeIndex;

    use super::*;
    use oddball_rules::Question;
    use oddball_search::{Limits, Request, Searched, Searcher, Shard, Stopped, Total};

    /// Drafts trees but settles nothing, as when a table of outcomes would be too large.
    struct GivingUp<'a>(&'a dyn Searcher);

    impl Searcher for GivingUp<'_> {
        fn bound(&self, at: Situation, limits: Limits) -> Total {
            self.0.bound(at, limits)
        }

        fn greedy(&self, at: Situation, limits: Limits, meter: &Meter) -> Result<Option<Question>, Stopped> {
            self.0.greedy(at, limits, meter)
        }

        fn settle(&self, at: Situation, request: Request, meter: &Meter) -> Searched {
            if at.path.is_empty() {
                Searched { tree: None, complete: false }
            } else {
                self.0.settle(at, request, meter)
            }
        }

        fn openings(&self, _: Situation, _: usize, _: &Meter) -> Vec<Question> {
            Vec::new()
        }

        fn sample(&self, _: Situation, _: Limits, _: &mut fastrand::Rng, _: &Meter) -> Option<Question> {
            None
        }

        fn forget(&self) {}
    }

    #[test]
    fn a_shard_whose_search_gives_up_with_time_left_is_not_done() {
        let program = Program::parse("puzzle: {kind: mastermind, pegs: 3, colors: 5}").unwrap();
        let (puzzle, meter) = (&*program.puzzle, Meter::new(&|| false, 1));
        let run = program.run(&program.strategy).unwrap();
        let gaps = [Gap { node: NodeIndex::new(0), cases: run.sorted_cases(0), path: Vec::new() }];
        let exact = &*puzzle.searcher(1 << 20, &meter).unwrap();
        for objective in [Objective::Worst, Objective::Mean] {
            let cut_short = [exact, &GivingUp(exact)].map(|searcher| {
                let shard = Some(Shard { index: 0, count: 2 });
                let task = Task { objective, shard, ..Task::new(puzzle, searcher, &gaps, &meter) };
                fill(&task, run.unfolded(&program.strategy)).1.cut_short
            });
            assert_eq!(cut_short, [false, true], "{objective:?}");
        }
    }
}
