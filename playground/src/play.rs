//! A position, which is known at once, and the advice on it, which takes a search.

use itertools::Itertools;
use oddball::front::source::Source;
use oddball::{Error, NextOptions, Program};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::jobs::Minimize;
use crate::requests::Host;

/// The cases left after each step, and the outcomes that `question` could have next, unless it is empty.
pub fn position(program: &Program, steps: &[String], question: &str) -> Result<Value, Error> {
    let position = program.position(&steps.iter().map(String::as_str).collect_vec(), None)?;
    let is_over = position.is_over();
    let question = Source::new("", question.trim());
    let (outcomes, is_measured) = if is_over || question.text.is_empty() {
        Default::default()
    } else {
        position.prospects(&question.text)?
    };
    Ok(json!({
        "cases": (0..=position.moves.len()).map(|steps| position.after(steps).cases.len()).collect_vec(),
        "seen": position.moves.iter().map(|step| &step.outcome).collect_vec(),
        "tiles": position.tiles(),
        "summary": position.summary(),
        "answer": position.answer(),
        "isOver": is_over,
        "outcomes": outcomes,
        "isMeasured": is_measured,
    }))
}

#[derive(Deserialize)]
pub struct Next {
    steps: Vec<String>,
    top: usize,
    review: bool,
    minimize: Minimize,
}

impl Next {
    /// What `oddball next --json` prints.
    pub fn advise(self, program: &Program, host: &dyn Host) -> Result<Value, Error> {
        let Self { steps, top, review, minimize } = self;
        let objective = minimize.objective();
        let mut options = NextOptions::default();
        options.top = top;
        options.review = review;
        options.objective = objective;
        options.threads = Some(1);
        Ok(program.next(&steps.iter().map(String::as_str).collect_vec(), &options, || host.stopped())?.json())
    }
}
