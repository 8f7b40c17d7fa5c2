//! `solve`: finds the gaps of a strategy, has them filled, and proves the result.

use itertools::Itertools;

use super::compiled::Compiled;
use super::rewrite::Filled;
use super::solution::{Solution, SolveOptions, Status, Watcher};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::explain::{self, Evidence, impossible};
use crate::kinds::Kind;
use crate::limits;
use crate::puzzle::{Amount, Situation};
use crate::search::{self, Clock, Filling, Gap, Objective, Progress, Task, fill};
use crate::source::Source;
use crate::strategy::{Action, Strategy};
use crate::verify::{Failure, Run};

pub fn solve<K: Kind>(
    program: &Compiled<K>,
    options: &SolveOptions,
    watcher: &Watcher,
) -> Result<Solution, Error> {
    const MOST_THREADS: usize = 256;
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let threads = options.threads.unwrap_or_else(cores).clamp(1, MOST_THREADS);
    let on = |threads| solve_on(program, options, watcher, &Clock::new(watcher.stop, threads));
    match (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
        Some(Ok(pool)) => pool.install(|| on(threads)),
        _ => on(1),
    }
}

fn solve_on<K: Kind>(
    program: &Compiled<K>,
    options: &SolveOptions,
    watcher: &Watcher,
    clock: &Clock,
) -> Result<Solution, Error> {
    let (puzzle, limit) = (&program.puzzle, program.file.limit);
    let nothing = Strategy::of(Action::Todo);
    let strategy = if options.fresh { &nothing } else { &program.strategy };
    // If time runs out while a rule is worked out, the search is over before it starts.
    let run = match search::run(puzzle, strategy, watcher.stop) {
        Err(error) if error.code() == Code::Stopped => return unstarted(program, options),
        run => run.map_err(|error| error.within(&program.file.source))?,
    };
    if puzzle.has_more_answers(&run.order, limits::NODES) {
        return Err(Diagnostic::too_large(
            "the strategy would have more than 5 million nodes",
            "make the puzzle smaller",
        )
        .into());
    }
    let objective = objective(puzzle, options);
    let (kept, scope) = (run[0].question.is_some(), puzzle.scope().map(str::to_owned));
    let solution = |status, lower_bound, reason, text, report| Solution {
        status,
        objective,
        lower_bound,
        reason,
        scope: scope.clone(),
        text,
        report,
        kept,
    };
    let without_strategy = |status, lower_bound, reason| {
        let report = program.report(strategy, &[], &program.file.source, false)?;
        Ok::<_, Error>(solution(status, lower_bound, reason, None, report))
    };
    if let Some(reason) = obstacle(&Evidence { puzzle, strategy, run: &run, limit }, &program.file.source) {
        return without_strategy(Status::Impossible, None, Some(reason));
    }

    let visits = run.failures.iter().map(|failure| failure.visit).dedup().collect_vec();
    let gaps = visits.iter().map(|&id| Gap { cases: run.sorted_cases(id), path: run.path(id) }).collect_vec();
    let weight: Amount = run.order.iter().map(|&case| puzzle.weight(case)).sum();
    let unit =
        (puzzle.cost_unit().unwrap_or(1) * if objective == Objective::Mean { weight } else { 1 }) as f64;
    let report = |progress: Progress| {
        (watcher.progress)(progress.best.map(|best| best as f64 / unit), progress.lower_bound as f64 / unit)
    };
    let searcher = puzzle.searcher(options.memory);
    let task = Task {
        puzzle,
        searcher: &*searcher,
        gaps: &gaps,
        limit,
        objective,
        kept: paid(puzzle, &run, objective),
        clock,
        report: &report,
    };
    let (filling, progress) = fill(&task);
    let lower_bound = Some(progress.lower_bound as f64 / unit);
    match filling {
        Filling::Unknown => without_strategy(Status::Unknown, lower_bound, None),
        Filling::Inseparable(cases) => {
            let solution =
                without_strategy(Status::Impossible, None, Some(impossible::inseparable(puzzle, &cases)))?;
            Ok(Solution { kept: false, ..solution })
        }
        Filling::NoRoom(gap) => {
            let Gap { cases, path } = &gaps[gap];
            let steps = limit.unwrap_or_default().saturating_sub(path.len() as u32);
            let situation = Situation { cases, path };
            let reason = impossible::no_room(puzzle, &*searcher, situation, steps, clock);
            without_strategy(Status::Impossible, None, Some(reason))
        }
        Filling::Found { forest, optimal } => {
            let (text, mut report) =
                Filled::new(program, strategy, &run, &visits, &forest)?.write(options)?;
            report.findings.extend(program.pruned.iter().cloned());
            let status = if optimal { Status::Optimal } else { Status::BestFound };
            Ok(solution(status, lower_bound, None, Some(text), report))
        }
    }
}

fn objective<K: Kind>(puzzle: &K, options: &SolveOptions) -> Objective {
    options.objective.unwrap_or(if puzzle.has_priors() { Objective::Mean } else { Objective::Worst })
}

fn unstarted<K: Kind>(program: &Compiled<K>, options: &SolveOptions) -> Result<Solution, Error> {
    Ok(Solution {
        status: Status::Unknown,
        objective: objective(&program.puzzle, options),
        lower_bound: Some(0.0),
        reason: None,
        scope: program.puzzle.scope().map(str::to_owned),
        text: None,
        report: program.report(&Strategy::of(Action::Todo), &[], &program.file.source, false)?,
        kept: false,
    })
}

/// A failure that only deleting something written could mend. An ending that merely comes too soon is a
/// gap: questions go before it, and it stays for the cases that it fits.
fn obstacle<K: Kind>(evidence: &Evidence<K>, source: &Source) -> Option<String> {
    let Evidence { run, limit, .. } = *evidence;
    if run.order.is_empty() {
        return Some("no case satisfies the clues".to_owned());
    }
    let is_gap = |failure: &Failure| match failure.code {
        Code::WrongAnswer => run[failure.visit].cases != failure.cases,
        code => matches!(code, Code::Unfinished | Code::MissingBranch | Code::Undetermined),
    };
    let late_gap =
        run.failures.iter().find(|failure| limit.is_some_and(|limit| run[failure.visit].steps > limit));
    let late = run.late(limit).next();
    let blocker = run.failures.iter().find(|failure| !is_gap(failure)).or(late.as_ref());
    match (blocker, late_gap) {
        (Some(failure), _) => {
            let line =
                source.line_number(evidence.strategy.graph[run[failure.visit].node].span.start as usize);
            Some(format!(
                "line {line} cannot be kept: {}\nwrite `todo` there, or earlier on that path",
                explain::failure(evidence, failure).message()
            ))
        }
        (None, Some(_)) => Some("what is written already passes the limit".to_owned()),
        (None, None) => None,
    }
}

/// The objective's figure for the written questions alone.
fn paid<K: Kind>(puzzle: &K, run: &Run<K>, objective: Objective) -> Amount {
    if objective == Objective::Worst {
        return run.spent(puzzle).into_iter().max().unwrap_or(0);
    }
    let asked = run.ids().filter_map(|id| Some((puzzle.cost(run[id].question.as_ref()?), run.cases(id))));
    asked.map(|(cost, cases)| cost * cases.iter().map(|&case| puzzle.weight(case)).sum::<Amount>()).sum()
}
