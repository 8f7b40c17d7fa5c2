//! The requests that may take long, and give what they have when they are stopped.

use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Host, findings};
use crate::diagnostic::Error;
use crate::fuzz::Alternative;
use crate::kinds::logic::audit::{Audit, Subject};
use crate::program::{Campaign, Loader, Program, Progress, SolveOptions};
use crate::search::Objective;

#[derive(Deserialize)]
pub struct Search {
    fresh: bool,
    fixed: bool,
    minimize: Option<Minimize>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Minimize {
    Worst,
    Mean,
}

impl From<Minimize> for Objective {
    fn from(minimize: Minimize) -> Self {
        match minimize {
            Minimize::Worst => Self::Worst,
            Minimize::Mean => Self::Mean,
        }
    }
}

impl Search {
    pub fn solve(self, loader: Loader, file: &Path, host: &dyn Host) -> Result<Value, Error> {
        let Self { fresh, fixed, minimize } = self;
        let program = if fresh || fixed { loader.without_strategy() } else { loader }.load(file)?;
        let objective = minimize.map(Objective::from);
        let options = SolveOptions { fresh, fixed, objective, threads: Some(1), ..SolveOptions::default() };
        let progress = |Progress { best, lower_bound, .. }| host.searching(best, lower_bound);
        let solution = program.solve_with_progress(&options, || host.stopped(), progress)?;
        Ok(json!({
            "status": solution.status().to_string(),
            "claim": solution.claim(),
            "scope": solution.scope(),
            "text": solution.yaml(),
            "report": findings::report(solution.report()),
        }))
    }
}

pub fn fuzz(program: &Program, tries: u32, seed: u32, host: &dyn Host) -> Result<Value, Error> {
    let summary = program.campaign(&Campaign {
        tries: tries.into(),
        seed: seed.into(),
        folder: Path::new(""),
        stop: &|| host.stopped(),
        progress: &|tried| host.tried(tried as u32),
    })?;
    let show = |one: &Alternative| json!({"edits": one.edits(), "figures": one.figures(), "failure": one.failure(), "text": one.yaml()});
    let fragility = summary.fragility.iter().filter(|row| row.tried > 0).map(
        |row| json!({"line": row.line, "question": row.question, "tried": row.tried, "survived": row.survived}),
    );
    let breaks = summary.breaks.iter().map(|(code, count, examples)| {
        json!({"code": code.name(), "count": count, "examples": examples.iter().map(show).collect::<Value>()})
    });
    Ok(json!({
        "complete": summary.complete,
        "proved": summary.proved,
        "refuted": summary.refuted,
        "distinct": summary.distinct,
        "original": summary.original.as_ref().map(Alternative::figures),
        "best": summary.best.as_ref().map(show),
        "repair": summary.repair.as_ref().map(show),
        "works": summary.works.iter().map(show).collect::<Value>(),
        "fragility": fragility.collect::<Value>(),
        "breaks": breaks.collect::<Value>(),
    }))
}

pub fn clues(loader: &Loader, file: &Path, host: &dyn Host) -> Result<Value, Error> {
    let (subject, title) = loader.inspect(file, Subject::SETTINGS, Subject::read)?;
    let (audit, name) = (Audit::new(subject, None, &|| host.stopped())?, file.to_string_lossy());
    Ok(
        json!({"text": uncoloured(&audit.render(&name, false)), "svg": audit.chart_svg(title.as_deref().unwrap_or(&name))}),
    )
}

/// Without the terminal's styles. The user's own control characters have been made printable by now.
fn uncoloured(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    pieces.next().into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('m')?.1))).collect()
}
