//! What is audited: the clues alone. No case is listed, so too few clues are no obstacle.

use std::sync::Arc;

use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::source::Source;
use oddball_rules::{Setting, Settings};

use crate::Kind;
use crate::logic::{Clues, Logic};

pub struct Subject {
    pub(super) clues: Clues,
    /// The file that holds the clues.
    pub(super) source: Arc<Source>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Subject {
    pub const SETTINGS: &[Setting] = Logic::SETTINGS;

    pub fn read(kind: &str, settings: &mut Settings) -> Result<Self, Error> {
        if kind != Logic::NAME {
            let error = settings.error("kind", format!("a `{kind}` puzzle has no clues"));
            return Err(error.hint("`clues` is for the kind `logic`; use `check` or `solve`").into());
        }
        let (clues, source) = (Clues::read(settings)?, settings.source.clone());
        Error::unless(settings.findings.extract_if(.., |finding| finding.is_error()).collect(), ())?;
        let warnings = settings.findings.drain(..).map(|warning| warning.within(&source)).collect();
        Ok(Self { clues, source, warnings })
    }
}
