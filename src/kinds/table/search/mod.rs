//! The table for the rules and the search. No proof rests on anything here.

mod gain;
mod odds;
mod rivals;
mod space;
pub mod thresholds;

use self::thresholds::Spanned;
use super::Table;
use crate::diagnostic::Diagnostic;
use crate::puzzle::{Model, Question, Situation};
use crate::search::{Meter, Scorer, Searchable, Searcher};

impl Searchable for Table {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        self.offer_candidates(scorer)
    }

    fn list_questions(&self, _: &Meter) -> Result<Option<Vec<Question>>, Diagnostic> {
        let start = Situation { cases: &Vec::from_iter(0..self.cases()), path: &[] };
        Ok(Some(self.candidates(start, Spanned::Ends)))
    }

    fn scope(&self) -> Option<&'static str> {
        let has_bands = !self.yes_no && self.columns.iter().any(|column| column.reading.is_some());
        // On some of its paths a grouped row may be told from the rest, and `check` then takes its own answer.
        match (has_bands, self.has_forks && !self.ties.groups.is_empty()) {
            (false, false) => None,
            (true, false) => Some("single thresholds on readings"),
            (false, true) => Some("answers that name each group whole"),
            (true, true) => Some("single thresholds on readings and answers that name each group whole"),
        }
    }

    fn own_rule(&self, _: &str, at: Situation) -> Option<Question> {
        self.gain(at)
    }

    fn searcher(&self, memory: usize, _: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        self.best_searcher(memory)
    }
}
