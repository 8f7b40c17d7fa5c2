//! The requests that may take long, and give what they have when they are stopped.

use std::path::Path;
use std::sync::Mutex;

use oddball::front::{Audit, Campaign, Incumbent, Watcher};
use oddball::{Alternative, Error, Loader, Objective, Program, Progress, Solution, SolveOptions};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::findings::{self, uncoloured};
use crate::requests::Host;

#[derive(Deserialize)]
pub struct Search {
    fresh: bool,
    fixed: bool,
    minimize: Minimize,
    /// The file with the best strategy of an earlier search, if that is not in the editor.
    rival: Option<String>,
}

/// An objective by its name, or null for what suits the puzzle.
#[derive(Deserialize)]
pub struct Minimize(Option<String>);

impl Minimize {
    pub fn objective(&self) -> Option<Objective> {
        Objective::named(self.0.as_ref()?)
    }
}

/// Hands the page each better strategy, unless it has a better one already.
struct Keeper<'a> {
    program: &'a Program,
    options: &'a SolveOptions,
    /// The files that the page has.
    rivals: Vec<Vec<u8>>,
    host: &'a dyn Host,
    /// When the next is due.
    next: Mutex<f64>,
}

impl Keeper<'_> {
    /// The better of what was found and what the page has, and whether that is the former.
    fn better(&self, found: Solution) -> (Solution, bool) {
        self.rivals.iter().fold((found, true), |(best, is_new), rival| {
            match self.program.incumbent(rival, &best, self.options) {
                Some(Incumbent::Stands(better) | Incumbent::Rewritten(better)) => (better, false),
                Some(Incumbent::Unasked) | None => (best, is_new),
            }
        })
    }
}

impl Watcher for Keeper<'_> {
    fn offer(&self, is_last_for_long: bool, solution: &dyn Fn() -> Option<Solution>) {
        let start = self.host.seconds();
        let Ok(mut next) = self.next.lock() else { return };
        if start < *next && !is_last_for_long {
            return;
        }
        if let Some((solution, true)) = solution().map(|solution| self.better(solution)) {
            solution.yaml().inspect(|text| self.host.found(text));
        }
        // Writing a strategy out takes at most a tenth of the time.
        *next = start + (10.0 * (self.host.seconds() - start)).max(0.5);
    }
}

impl Search {
    pub fn solve(self, loader: Loader, file: &Path, host: &dyn Host) -> Result<Value, Error> {
        let Self { fresh, fixed, minimize, rival } = self;
        let program = &if fresh || fixed { loader.without_strategy() } else { loader }.load(file)?;
        let (objective, output) = (minimize.objective(), Some(file.into()));
        let mut options = SolveOptions::default();
        options.fresh = fresh;
        options.fixed = fixed;
        options.objective = objective;
        options.output = output;
        options.threads = Some(1);
        let options = &options;
        let rivals =
            host.read(&file.to_string_lossy()).into_iter().chain(rival.map(String::into_bytes)).collect();
        let keeper = Keeper { program, options, rivals, host, next: Mutex::new(0.0) };
        let progress = |Progress { best, lower_bound, .. }| host.searching(best, lower_bound);
        let (solution, is_new) =
            keeper.better(program.solve_watched(options, &|| host.stopped(), &progress, Some(&keeper))?);
        Ok(json!({
            "status": solution.status().to_string(),
            "claim": solution.claim(),
            "scope": solution.scope(),
            "text": solution.yaml(),
            "isNew": is_new,
            "hasArgument": !fixed && program.refuse_certificate(Some(solution.objective())).is_ok(),
            "report": findings::report(solution.report()),
        }))
    }
}

pub fn fuzz(program: &Program, file: &Path, tries: u32, seed: u32, host: &dyn Host) -> Result<Value, Error> {
    let summary = program.campaign(&Campaign {
        tries: tries.into(),
        seed: seed.into(),
        folder: file.parent().unwrap_or(file),
        in_place: true,
        stop: &|| host.stopped(),
        progress: &|tried| host.tried(tried as u32),
    })?;
    let show = |one: &Alternative| json!({"edits": one.edits(), "figures": one.figures(), "failure": one.failure(), "text": one.yaml()});
    let fragility = summary.fragility.iter().filter(|row| row.tried > 0 || row.others.is_some()).map(
        |row| json!({"line": row.line, "question": row.question, "others": row.others.as_ref().map(oddball::front::text::grouped), "tried": row.tried, "survived": row.survived}),
    );
    let breaks = summary.breaks.iter().map(|(code, count, examples)| {
        json!({"code": code.name(), "count": count, "examples": examples.iter().map(show).collect::<Value>()})
    });
    Ok(json!({
        "complete": summary.complete,
        "proved": summary.proved,
        "refuted": summary.refuted,
        "distinct": summary.distinct,
        "all": summary.all.as_ref().map(|all| format!("{} within {}", oddball::front::text::grouped(&all.strategies), all.within)),
        "original": summary.original.as_ref().map(Alternative::figures),
        "best": summary.best.as_ref().map(show),
        "repair": summary.repair.as_ref().map(show),
        "works": summary.works.iter().map(show).collect::<Value>(),
        "fragility": fragility.collect::<Value>(),
        "breaks": breaks.collect::<Value>(),
    }))
}

pub fn clues(loader: &Loader, file: &Path, host: &dyn Host) -> Result<Value, Error> {
    let (subject, title) = loader.clues(file)?;
    let (audit, name) = (Audit::new(subject, None, &|| host.stopped())?, file.to_string_lossy());
    Ok(
        json!({"text": uncoloured(&audit.render(&name, false)), "svg": oddball::front::clue_grid(&audit, title.as_deref().unwrap_or(&name)).markup}),
    )
}
