//! A table's key: the first one, and mending it once the table has changed.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use oddball_base::diagnostic::Error;
use oddball_base::source::{ReadFile, Stop};

use super::tables::{reading_as, starter};
use super::{Loader, Program, Progress, Solution, SolveOptions};

/// How long the search goes on for a better key, once it has one.
const MOMENT: f64 = 1.5;
/// Each mending can leave a branch idle, which the next one takes out.
const MOST_ROUNDS: usize = 10;

/// The caller's time.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Clock<'a> {
    pub seconds: &'a (dyn Fn() -> f64 + Sync),
    pub stop: &'a Stop<'a>,
}

/// A file with the key written out. A rule would change its key in silence whenever the table did.
pub fn first(table: &Path, settings: &[String], read: &ReadFile, clock: Clock) -> Result<String, Error> {
    let (text, nameless) = (starter(table, settings, read)?, Path::new(""));
    let program = Loader::new(reading_as(nameless, &text, read)).load(nameless);
    let solution = program.and_then(|program| solve_briefly(&program, nameless, true, clock));
    // Whatever stands in the way is said when the file is checked.
    let Some(key) = solution.as_ref().ok().and_then(Solution::yaml) else { return Ok(text.clone()) };
    // The opening comment lists the table's cells. The page shows them, and the list would go stale.
    Ok(key.split_inclusive('\n').skip_while(|line| line.starts_with('#')).collect())
}

fn solve_briefly(program: &Program, file: &Path, fresh: bool, clock: Clock) -> Result<Solution, Error> {
    let options =
        SolveOptions { fresh, threads: Some(1), output: Some(file.into()), ..SolveOptions::default() };
    let (has_key, end) = (AtomicBool::new(false), (clock.seconds)() + MOMENT);
    let stop = || (clock.stop)() || has_key.load(Relaxed) && (clock.seconds)() > end;
    program.solve_with_progress(&options, stop, |Progress { best, .. }| {
        _ = has_key.fetch_or(best.is_some(), Relaxed)
    })
}

/// The rows that the key gets wrong, if there is anything to mend.
pub fn damage(file: &Path, read: &ReadFile) -> Option<Vec<String>> {
    let program = Loader::new(read).pruning(true).load(file).ok()?;
    let rows = program.failing();
    let is_damaged = !rows.is_empty() || program.is_pruned() || !program.spoilt().is_empty();
    let is_doubted = program.findings.iter().any(|finding| finding.is_error());
    (is_damaged && !is_doubted).then_some(rows)
}

/// The file with as much of its key as is still right; or why no key that keeps that much will do.
pub fn mend(file: &Path, read: &ReadFile, clock: Clock) -> Result<Solution, Error> {
    let program = Loader::new(read).pruning(true).load(file)?;
    let mut solution = solve_briefly(&program.cleared(), file, false, clock)?;
    for _ in 1..MOST_ROUNDS {
        let Some(text) = solution.yaml() else { break };
        let program = Loader::new(reading_as(file, text, read)).load(file)?;
        if program.spoilt().is_empty() {
            break;
        }
        solution = solve_briefly(&program.cleared(), file, false, clock)?;
    }
    Ok(solution)
}
