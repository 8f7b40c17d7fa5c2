//! What a way of finding fixed plans must do.

use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Question};

use crate::{Limits, Meter, Stopped};

pub trait Planner {
    /// A good plan, found quickly; `None` if the rules forbid it.
    fn greedy(&mut self, meter: &Meter) -> Result<Option<Vec<Question>>, Halt>;

    /// A plan that keeps to the limits, if there is one.
    fn within(&mut self, limits: Limits, meter: &Meter) -> Result<Option<Vec<Question>>, Halt>;

    /// The same by a search that cannot show that there is none, and so only stops.
    fn come_upon(&mut self, _limits: Limits, _meter: &Meter) -> Result<Vec<Question>, Halt> {
        Err(Halt::Stopped)
    }
}

pub enum Halt {
    Stopped,
    Inseparable(Vec<Case>),
    Failed(Diagnostic),
}

impl From<Stopped> for Halt {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Self {
        Self::Failed(error)
    }
}
