//! One test: what each case can show in it, and what it costs.

use std::sync::OnceLock;

use oddball_base::number::Number;
use oddball_base::text::Names;
use oddball_rules::{Amount, Case, Outcome, Question};
use rustc_hash::FxHashMap;

use super::reading::Reading;

/// It holds either values, or else a `reading` and none of them.
#[derive(Clone, Default)]
pub struct Column {
    pub values: Names,
    /// Other ways in which cells spell a value, folded. A strategy may use them too.
    pub spellings: FxHashMap<String, Outcome>,
    /// For each case, the number of its value; or counting on from the values, that of one of the `sets`.
    pub cells: Vec<Outcome>,
    /// Of two values or more, each sorted.
    pub sets: Vec<Vec<Outcome>>,
    pub reading: Option<Reading>,
    /// Whether some case can show several values or numbers.
    pub forks: bool,
    /// If chances are stated: for each case, that of each value; none where its values are equally likely.
    pub odds: Vec<Vec<(Outcome, Number)>>,
    /// How often it may be made on a path, if each time is a fresh try.
    pub repeats: Option<u64>,
    pub cost: Amount,
    /// The numbers of those that must be paid before it.
    pub setups: Vec<u32>,
    /// The rows on which it cannot be made, rising.
    pub inapplicable: Vec<u32>,
    pub controls: Vec<Control>,
    pub prompt: Option<String>,
    /// Words that make a sentence with any of its values, if it has such.
    pub subject: Option<String>,
    /// The question that asks for a reading with no bands given, once it is needed.
    pub finest: OnceLock<Question>,
}

/// A test cannot be made while another column may show one of these values, which rise.
#[derive(Clone)]
pub struct Control {
    pub column: u32,
    pub values: Vec<Outcome>,
}

impl Column {
    pub fn may_not_apply(&self) -> bool {
        !self.inapplicable.is_empty() || !self.controls.is_empty()
    }

    /// The values that a case can show, sorted. Not for a reading.
    pub fn shows(&self, case: Case) -> &[Outcome] {
        let cell = &self.cells[case as usize];
        cell.checked_sub(self.values.len()).map_or(std::slice::from_ref(cell), |set| &self.sets[set as usize])
    }

    /// Whether what a case has shown has no bearing on what it shows next. One that is not recorded keeps to its value.
    pub fn is_fresh(&self, case: Case) -> bool {
        self.repeats.is_some() && self.odds.get(case as usize).is_some_and(|odds| !odds.is_empty())
    }

    /// Whether a case shows one value or number only.
    pub fn is_sure(&self, case: Case) -> bool {
        match &self.reading {
            Some(reading) => reading.spans[case as usize].is_point(),
            None => self.cells[case as usize] < self.values.len(),
        }
    }

    /// Equal just for cases with equal cells.
    pub fn cell(&self, case: Case) -> (u32, u32) {
        match &self.reading {
            Some(reading) => (reading.spans[case as usize].low, reading.spans[case as usize].high),
            None => (self.cells[case as usize], 0),
        }
    }
}

/// Work that is done once on a path, before the first test that needs it.
#[derive(Clone)]
pub struct Setup {
    pub name: String,
    pub cost: Amount,
}
