//! The table for the rules and the search. No proof rests on anything here.

mod divisions;
mod gain;
mod odds;
mod rating;
mod rivals;
mod space;
pub mod thresholds;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::strategy::Rule;
use oddball_rules::{Model, Question, Rules, Situation};
use oddball_search::rows::Tabular;
use oddball_search::{Meter, Scorer, Searchable, Searcher, by_rule, not_with_odds};

use self::divisions::MOST_GROUPS;
use self::thresholds::Spanned;
use super::Table;
use super::known::Known;
use super::test::Asking;

impl Table {
    pub(super) fn first_questions(&self) -> Vec<Question> {
        self.candidates(Situation { cases: &Vec::from_iter(0..self.cases()), path: &[] }, Spanned::Ends)
    }
}

impl Searchable for Table {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        self.offer_candidates(scorer)
    }

    fn scope(&self) -> Option<&'static str> {
        let is_wide = |number| {
            self.value_groups(number, &Vec::from_iter(0..self.cases()), &Known::NOTHING).len() > MOST_GROUPS
        };
        let may_be_wide = self.columns.iter().positions(|column| column.values.len() as usize > MOST_GROUPS);
        if self.asking == Asking::TwoWay && may_be_wide.map(|number| number as u32).any(is_wide) {
            return Some("single values and runs of them, in the columns that have more than 10");
        }
        let has_bands = !self.is_binary() && self.columns.iter().any(|column| column.reading.is_some());
        // Where knowing more can do harm, a question that tells less may do better.
        let harmful = || self.columns.iter().filter(|_| !self.laws().stays_settled);
        let has_ranges = harmful().any(|column| column.reading.is_some() && column.forks);
        let has_values = !self.is_binary() && harmful().any(|column| column.values.len() > 2);
        Some(match (has_values, has_ranges, has_bands) {
            (false, false, false) => return None,
            (false, false, true) => "single thresholds on readings",
            (false, true, _) => "single thresholds at the ends of the ranges left",
            (true, false, false) => "whole columns",
            (true, false, true) => "whole columns and single thresholds on readings",
            (true, true, _) => "whole columns and single thresholds at the ends of the ranges left",
        })
    }

    fn tabular(&self) -> Option<&dyn Tabular> {
        (self.only_looks() && !self.ties.are_grouped()).then_some(self)
    }

    fn own_rule(&self, _: &str, at: Situation) -> Option<Question> {
        if self.is_a_key() && !self.has_odds {
            return self.gain(at);
        }
        // Its sweep knows nothing of repairs, needs and odds.
        by_rule(self, Rule::Entropy, at, &mut 0, &|| false).ok()?
    }

    fn searcher(&self, memory: usize, _: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        if self.has_odds { Err(not_with_odds()) } else { self.best_searcher(memory) }
    }
}
