//! The searches that tell of a puzzle, and leave its strategy as it is.

use std::path::Path;

use oddball::front::key::Clock;
use oddball::front::{Terms, folder_of};
use oddball::{CountOptions, Error, Loader, Program, SolveOptions};
use serde_json::{Value, json};

use crate::requests::Host;

const LISTED: usize = 5;
const MOST_OPENINGS: usize = 100;

pub fn count(loader: Loader, file: &Path, fresh: bool, host: &dyn Host) -> Result<Value, Error> {
    let program = if fresh { loader.without_strategy() } else { loader }.load(file)?;
    let mut options = CountOptions::default();
    (options.fresh, options.list, options.folder) = (fresh, LISTED, folder_of(file));
    let count = program.count(&options, || host.stopped())?;
    Ok(json!({
        "claim": count.claim(),
        "openings": Vec::from_iter(count.openings().take(MOST_OPENINGS)),
        "more": count.openings().count().saturating_sub(MOST_OPENINGS),
        "listed": count.listed(),
    }))
}

pub fn front(program: &Program, host: &dyn Host) -> Result<Value, Error> {
    let front = program.front(|| host.stopped())?;
    let ((measure, listed), svg) = (front.listed(), front.drawing().map(|drawing| drawing.markup));
    Ok(
        json!({"status": front.status().to_string(), "claim": front.claim(), "measure": measure, "listed": listed, "svg": svg}),
    )
}

/// Its searches share `seconds`.
pub fn report(
    program: &Program,
    wider: Option<&Program>,
    clock: Clock,
    seconds: f64,
) -> Result<Value, Error> {
    let mut options = SolveOptions::default();
    options.threads = Some(1);
    let appraisal = program.appraise(wider, Terms { options, clock, end: seconds, progress: &|_| {} })?;
    let brief = appraisal.brief();
    Ok(json!({"html": brief.html(), "markdown": brief.markdown(), "isSettled": appraisal.is_settled()}))
}
