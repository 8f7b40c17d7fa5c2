//! What cures each row. A repair is a question whose outcome is a hit for the rows that it cures.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::text::{Names, keyword, quote, reply, suggest};
use oddball_rules::keywords::{DO, after_do};
use oddball_rules::{Amount, Case, Outcome, Question, Seen};
use rustc_hash::FxHashMap;

use super::Table;
use super::column::Column;
use super::test::Test;

/// No column has so many outcomes.
pub const FIXED: Outcome = 1 << 30;
const NOT_FIXED: Outcome = 0;

#[derive(Clone, Default)]
pub struct Repairs {
    pub names: Names,
    pub costs: Vec<Amount>,
    /// For each row, its own repairs in order; none for one that ends by being named. Empty if no row has any.
    pub of_row: Vec<Vec<u32>>,
    pub last_resort: Option<u32>,
    /// What stands for the column of a repair, which has no cells, prompt or set-ups.
    pub no_column: Column,
}

impl Repairs {
    pub fn exist(&self) -> bool {
        self.names.len() > 0
    }
}

impl Table {
    /// Repairs are numbered on from the columns.
    pub(super) fn doing(&self, repair: u32) -> Question {
        (self.columns.len() as u32 + repair).into()
    }

    pub(super) fn repair_of(&self, question: &Question) -> Option<u32> {
        Test::of(question).column.checked_sub(self.columns.len() as u32)
    }

    pub(super) fn own_repairs(&self, case: Case) -> &[u32] {
        self.repairs.of_row.get(self.row_of[case as usize] as usize).map_or(&[], Vec::as_slice)
    }

    /// Those without a repair of their own.
    pub(super) fn named_cases(&self) -> impl Iterator<Item = Case> {
        (0..self.row_of.len() as Case).filter(|&case| self.own_repairs(case).is_empty())
    }

    pub(super) fn try_repair(&self, repair: u32, cases: &[Case], seen: &mut Seen) {
        let cures =
            |case| Some(repair) == self.repairs.last_resort || self.own_repairs(case).contains(&repair);
        seen.extend(cases.iter().map(|&case| (if cures(case) { FIXED } else { NOT_FIXED }, case)));
    }

    /// The cheapest repair that is the own of all these cases.
    pub(super) fn common_repair(&self, cases: &[Case]) -> Option<u32> {
        let is_common = |repair: &u32| cases.iter().all(|&case| self.own_repairs(case).contains(repair));
        let common = self.own_repairs(cases[0]).iter().copied().filter(is_common);
        common.min_by_key(|&repair| self.repairs.costs[repair as usize])
    }

    /// Those that cure any of the cases.
    pub(super) fn repairs_for(&self, cases: &[Case]) -> impl Iterator<Item = Question> {
        let own = cases.iter().take_while(|_| self.repairs.exist()).flat_map(|&case| self.own_repairs(case));
        own.copied()
            .chain(self.repairs.last_resort)
            .sorted_unstable()
            .dedup()
            .map(|repair| self.doing(repair))
    }

    /// Rows with the same repairs need not be told apart, whatever their answers. Their classes come last.
    pub(super) fn class_by_repairs(&mut self) {
        let (first, mut classes) =
            (self.classes.iter().max().map_or(0, |last| last + 1), FxHashMap::default());
        for (class, &row) in self.classes.iter_mut().zip(&self.row_of) {
            if let Some(own) = self.repairs.of_row.get(row as usize).filter(|own| !own.is_empty()) {
                let next = first + classes.len() as u32;
                *class = *classes.entry(own).or_insert(next);
            }
        }
    }

    /// With or without `do`.
    pub(super) fn repair_named(&self, text: &str) -> Option<Question> {
        let find = |name| self.repairs.names.find(name);
        find(text).or_else(|| find(after_do(text)?)).map(|repair| self.doing(repair))
    }

    pub(super) fn read_repair(&self, value: &Value) -> Result<Question, Diagnostic> {
        let text = value.text(Code::BadQuestion, "a repair")?;
        self.repair_named(text).ok_or_else(|| {
            let hint = match self.repairs.exist() {
                true => suggest(text, self.repairs.names.iter()),
                false => "set `repair` to the column of what cures each row".to_owned(),
            };
            value.error(Code::BadQuestion, format!("{} is not a repair", quote(text))).hint(hint)
        })
    }

    pub(super) fn repair_label(&self, repair: u32) -> String {
        format!("{DO}: {}", self.repairs.names.name(repair))
    }

    /// Its name, unless that would read as a test.
    pub(super) fn repair_text(&self, repair: u32) -> String {
        let name = self.repairs.names.name(repair);
        if self.read_test_named(name).is_ok() { self.repair_label(repair) } else { name.to_owned() }
    }
}

pub fn outcome(text: &str) -> Result<Vec<Outcome>, String> {
    match (&*keyword(text), reply(text)) {
        ("fixed", _) | (_, Some(true)) => Ok(vec![FIXED]),
        ("not fixed" | "unfixed", _) | (_, Some(false)) => Ok(vec![NOT_FIXED]),
        _ => Err("a repair shows `fixed` or `not fixed`".to_owned()),
    }
}

pub fn outcome_text(outcome: Outcome) -> String {
    if outcome == FIXED { "fixed" } else { "not fixed" }.to_owned()
}
