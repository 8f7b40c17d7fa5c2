//! A row that says what each test costs.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Hint};
use oddball_base::number;
use oddball_base::text::quote;
use oddball_sheet::quantity::{self, Marks};
use oddball_sheet::record::Record;
use oddball_sheet::remedy::Remedy;
use oddball_sheet::sheet::Sheet;

use super::log::Log;
use super::spelling::plain;
use crate::table::roles::{Costs, Roles};

pub struct RowOfCosts {
    /// One for each column.
    pub cells: Record,
    /// The column that names it.
    pub name: u32,
    /// Over numbers alone, it may as well be a case.
    pub is_over_words: bool,
}

impl RowOfCosts {
    /// Gives a cost to each test that the settings give none.
    pub fn add_to(&self, costs: &mut Costs, sheet: &Sheet, roles: &Roles, log: &mut Log) {
        let name = quote(self.cells.cell(self.name as usize));
        let doubt = |column: u32, message: String| {
            sheet.locate(Diagnostic::new(Code::DoubtfulTable, message), &self.cells, column as usize)
        };
        let texts =
            roles.questions.iter().map(|&test| (test, plain(self.cells.cell(test as usize)))).collect_vec();
        let marks = Marks::of(texts.iter().map(|(_, text)| &**text), sheet.delimiter);
        let read = |text: &str| quantity::read_number(text, marks).ok().filter(|(cost, _)| *cost >= 0.into());
        let amounts = texts.iter().filter_map(|(test, text)| Some((*test, read(text)?))).collect_vec();

        if !self.is_over_words && amounts.iter().any(|(test, (cost, _))| costs.get(test) != Some(cost)) {
            let shown = amounts
                .iter()
                .map(|(test, (cost, _))| (sheet.columns.name(*test), number::show(*cost)))
                .collect_vec();
            let as_costs =
                Remedy::map("costs", &shown.iter().map(|(test, cost)| (*test, &**cost)).collect_vec());
            let doubt =
                doubt(self.name, format!("the row {name} may hold the costs of the tests, or be a case"));
            return log.doubt(doubt.hint(as_costs.after("if they are costs, ")).hint(as_a_case()));
        }
        let mut units =
            amounts.iter().filter(|(test, (_, unit))| !unit.is_empty() && !costs.contains_key(test));
        if let Some((_, (_, unit))) = units.next()
            && let Some((test, _)) =
                units.find(|(_, (_, other))| other.trim_end_matches('s') != unit.trim_end_matches('s'))
        {
            let doubt = doubt(*test, format!("this cost is not in {}, as an earlier one is", quote(unit)));
            log.doubt(doubt.hint("give the whole row one unit"));
        }
        for (test, (cost, _)) in amounts {
            costs.entry(test).or_insert(cost);
        }
        for &test in roles.questions.iter().filter(|test| !costs.contains_key(test)).take(20) {
            let doubt =
                doubt(test, format!("the row {name} gives no cost for {}", quote(sheet.columns.name(test))));
            log.doubt(doubt.hint("write one number there, 0 or more").hint(as_a_case()));
        }
        log.say(format!("the row {name} holds the costs of the tests"));
    }
}

pub fn as_a_case() -> Hint {
    Remedy::set("literal", "all")
        .after("if it is a case, rename it; or, to take the table just as it is written, ")
}
