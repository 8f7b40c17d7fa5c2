//! Logic grids for the rules, the search and the fuzzer.

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Question, Situation};
use oddball_search::{
    Choices, Meter, Questions, Scorer, Searchable, Searcher, Stopped, Vary, listed_choices, plain,
};

use super::statement::Statement;
use super::{Claim, Logic};

impl Logic {
    /// What `solve` and the rules ask.
    pub(super) fn simple_questions(&self) -> Vec<Question> {
        let grid = &self.clues.grid;
        grid.entities()
            .cartesian_product(grid.attributes())
            .map(|fact| Question::new(self.facts([fact])))
            .collect()
    }
}

impl Searchable for Logic {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        scorer.try_all(&mut self.simple_questions().into_iter())
    }

    fn scope(&self) -> Option<&'static str> {
        Some("questions of the form ENTITY is VALUE")
    }

    fn searcher(&self, memory: usize, meter: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        plain(self, memory, meter)
    }
}

impl Choices for Logic {
    fn choices<'a>(&'a self, _: Situation, meter: &'a Meter) -> Result<Questions<'a>, Stopped> {
        listed_choices(self, meter)
    }
}

impl Vary for Logic {
    /// A simple question gets another entity or another value; any other becomes a simple one.
    fn nudge(&self, question: &Question, rng: &mut Rng) -> Option<Question> {
        let grid = &self.clues.grid;
        let (entity, item) = (rng.usize(grid.entities()), rng.usize(grid.attributes()));
        let nudged = match question.get::<Claim>().0.statement {
            Statement::Both(old, kept) if old < grid.size && rng.bool() => (entity, kept),
            Statement::Both(kept, _) if kept < grid.size => (kept, item),
            _ => (entity, item),
        };
        Some(Question::new(self.facts([nudged]))).filter(|nudged| nudged != question)
    }
}
