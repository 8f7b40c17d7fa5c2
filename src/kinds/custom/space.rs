//! The rules and the search, over the outcome table.

use super::Custom;
use crate::diagnostic::Diagnostic;
use crate::puzzle::Question;
use crate::search::{Listed, Meter, Scorer, Searchable, Searcher, searcher};

impl Searchable for Custom {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        let table = self.table(&Meter::new(scorer.stop, 1))?;
        scorer.try_all(&mut table.questions.iter().cloned())
    }

    fn list_questions(&self, meter: &Meter) -> Result<Option<Vec<Question>>, Diagnostic> {
        Ok(Some(self.table(meter)?.questions.clone()))
    }

    fn searcher(&self, memory: usize, meter: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        Ok(searcher(self, Listed::new(self, self.table(meter)?.questions.clone(), None)?, memory))
    }
}
