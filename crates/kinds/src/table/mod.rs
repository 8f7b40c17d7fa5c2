//! Any spreadsheet as a puzzle: a row is a case, a column is a question, and a cell is its outcome.
//!
//! `spreadsheet` finds the cells, `inference` says what they mean, and `read` makes the cases of them. `known` works out
//! what a case can still show after a path, which is all that a proof needs. `repairs` and `needs` add what a technician
//! does and may not do. `search` serves the rules and `solve`.

mod amounts;
mod asking;
mod cells;
mod characters;
mod choices;
mod column;
mod equipment;
mod inference;
mod known;
mod lists;
mod meaning;
mod needs;
mod notation;
mod overlap;
mod penalties;
mod read;
mod reading;
mod remarks;
mod repairs;
mod roles;
mod search;
mod settings;
mod starter;
mod taxa;
mod test;
mod ties;
mod vary;
mod warnings;

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::meter::Meter;
use oddball_base::number::{Number, float};
use oddball_base::text::Names;
use oddball_rules::{
    Amount, Answer, Case, Ending, Forks, Judgement, Laws, Model, Outcome, Question, Rules, Seen, Setting,
    Settings, Situation, Step, Vocabulary,
};
use smallvec::SmallVec;
pub use starter::{headings, starter};
pub use taxa::{DELTA_FILES, is_matrix};

use self::column::{Column, Setup};
use self::needs::Needs;
use self::penalties::Penalties;
use self::remarks::Remarks;
use self::repairs::{FIXED, Repairs};
use self::test::{Asking, Test};
use self::ties::Ties;
use super::Kind;
use crate::priors::part_of;

#[derive(Clone)]
pub struct Table {
    /// The headings of the columns that are questions, those of all columns, and that of the answer.
    questions: Names,
    headings: Names,
    sought: String,
    columns: Vec<Column>,
    names: Names,
    answers: Names,
    rows: Vec<Row>,
    rows_named: Vec<Vec<u32>>,
    remarks: Remarks,
    /// For each case. A row has several if its cells may show several values.
    row_of: Vec<u32>,
    classes: Vec<u32>,
    weights: Vec<Amount>,
    has_priors: bool,
    cost_unit: Option<Amount>,
    setups: Vec<Setup>,
    repairs: Repairs,
    needs: Needs,
    /// Whether a price can depend on the path, through a set-up or a reading.
    pays_once: bool,
    /// Whether a measurement is made afresh for each question, as it is where it may be false, and in a two-way key.
    measures_afresh: bool,
    /// Whether some case can show several outcomes.
    has_forks: bool,
    has_odds: bool,
    penalties: Option<Penalties>,
    ties: Ties,
    asking: Asking,
    /// Empty if it is not given.
    unit_of_costs: String,
    is_from_chart: bool,
}

#[derive(Clone)]
struct Row {
    name: u32,
    answer: u32,
    /// How many cases the earlier rows of this name have.
    namesakes: u32,
}

impl Table {
    fn row(&self, case: Case) -> &Row {
        &self.rows[self.row_of[case as usize] as usize]
    }

    /// The column of any question, by its number.
    fn column(&self, number: u32) -> &Column {
        self.columns.get(number as usize).unwrap_or(&self.repairs.no_column)
    }

    /// Whether there are only tests, any of which may be made at any time.
    fn only_looks(&self) -> bool {
        !self.repairs.exist() && !self.needs.can_forbid()
    }

    /// The same, but for tests that do not apply to every row.
    fn is_a_key(&self) -> bool {
        !self.repairs.exist() && !self.needs.exist() && !self.needs.has_repeats
    }

    /// Whether no column may be asked as a whole.
    fn is_binary(&self) -> bool {
        self.asking != Asking::Any
    }

    fn share_a_class(&self, cases: &[Case]) -> bool {
        cases.iter().map(|&case| self.class(case)).all_equal()
    }
}

impl Rules for Table {
    fn cases(&self) -> u32 {
        self.row_of.len() as u32
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok(self.first_questions())
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        match self.repair_of(question) {
            Some(repair) => self.try_repair(repair, at.cases, seen),
            None => self.show(at, &Test::of(question), seen),
        }
        Ok(())
    }

    fn objection(&self, at: Situation, question: &Question) -> Option<String> {
        self.needs.can_forbid().then(|| self.forbids(at, Test::of(question).column)).flatten()
    }

    fn hit(&self) -> Option<Outcome> {
        self.repairs.exist().then_some(FIXED)
    }

    fn names(&self) -> bool {
        true
    }

    fn forks(&self) -> Forks {
        if self.has_forks { Forks::ByChance } else { Forks::Never }
    }

    fn history(&self, at: Situation) -> Option<Vec<u32>> {
        (self.has_forks || self.pays_once || self.needs.can_forbid()).then(|| self.remembered(at))
    }

    fn class(&self, case: Case) -> u32 {
        self.classes[case as usize]
    }

    fn shares_answers(&self) -> bool {
        self.ties.lists_vary()
    }

    fn ending(&self, case: Case) -> Ending {
        if let Some(repair) = self.common_repair(&[case]) {
            return Ending::Guess(self.doing(repair));
        }
        Ending::Name(Answer::new(self.group_of(case).cloned().unwrap_or_else(|| vec![self.row(case).answer])))
    }

    fn ending_of(&self, cases: &[Case]) -> Ending {
        match self.common_repair(cases) {
            Some(repair) => Ending::Guess(self.doing(repair)),
            None if self.ties.lists_vary() => Ending::Name(Answer::new(self.list(cases))),
            None => self.ending(cases[0]),
        }
    }

    fn settled(&self, at: Situation) -> bool {
        if self.repairs.exist() && at.cases.iter().any(|&case| !self.own_repairs(case).is_empty()) {
            return self.common_repair(at.cases).is_some();
        }
        self.share_a_class(at.cases) || self.ties.lists_vary() && self.may_be_listed(at)
    }

    /// An answer is a sorted list, of one item except for a group.
    fn judge(&self, answer: &Answer, case: Case) -> Judgement {
        let answer: &Vec<u32> = answer.get();
        match answer.len() {
            _ if !answer.contains(&self.row(case).answer) || !self.own_repairs(case).is_empty() => {
                Judgement::False
            }
            1 => Judgement::True,
            _ => Judgement::TrueIfExact,
        }
    }

    fn weight(&self, at: Situation) -> Amount {
        if !self.has_forks {
            return at.cases.iter().map(|&case| self.weights[case as usize]).sum();
        }
        if self.has_odds {
            let steps = || at.path.iter().enumerate();
            let share = |case| {
                steps().map(|(taken, step)| float(self.chance(case, &at.path[..taken], step))).product()
            };
            return at.cases.iter().map(|&case| part_of(self.weights[case as usize], share(case))).sum();
        }
        let narrowed = self.narrowed(at.path);
        at.cases.iter().map(|&case| self.odds(case, &narrowed)).sum()
    }

    fn chances(&self, at: Situation, step: &Step) -> Result<Vec<Number>, Diagnostic> {
        Ok(at.cases.iter().map(|&case| self.chance(case, at.path, step)).collect())
    }

    fn has_odds(&self) -> bool {
        self.has_odds
    }

    fn true_answer(&self, case: Case) -> Option<Answer> {
        self.own_repairs(case).is_empty().then(|| Answer::new(vec![self.row(case).answer]))
    }

    fn has_penalties(&self) -> bool {
        self.penalties.is_some()
    }

    fn penalty(&self, answer: &Answer, case: Case) -> Number {
        let pair = [self.row(case).answer, answer.get::<Vec<u32>>()[0]];
        self.penalties
            .as_ref()
            .and_then(|penalties| penalties.find(self.row_of[case as usize], pair))
            .unwrap_or(1.into())
    }

    fn has_priors(&self) -> bool {
        self.has_priors
    }

    fn cost(&self, path: &[Step], question: &Question) -> Amount {
        self.repair_of(question).map_or_else(
            || self.price(path, Test::of(question).column),
            |repair| self.repairs.costs[repair as usize],
        )
    }

    fn cost_unit(&self) -> Option<Amount> {
        self.cost_unit
    }
}

impl Model for Table {
    fn laws(&self) -> Laws {
        Laws {
            countable: !self.repairs.exist(),
            must_tell: !self.needs.exist(),
            always_legal: !self.needs.can_forbid(),
            stays_settled: !self.ties.may_unsettle,
        }
    }

    fn test_of(&self, question: &Question) -> Option<u32> {
        Some(Test::of(question).column)
    }

    fn is_independent(&self, question: &Question) -> bool {
        let column = self.column(Test::of(question).column);
        !column.forks || (0..self.cases()).all(|case| column.is_sure(case) || column.is_fresh(case))
    }

    fn least_cost(&self, question: &Question) -> Amount {
        self.repair_of(question)
            .map_or_else(|| self.price_again(Test::of(question).column), |_| self.cost(&[], question))
    }

    fn answers_apart(&self, cases: &[Case]) -> usize {
        if self.repairs.exist() {
            return cases.len().min(1);
        }
        let mut cases = SmallVec::<[Case; 32]>::from_slice(cases);
        cases.sort_by_key(|&case| self.class(case));
        let mut sums = SmallVec::new();
        self.add_by_answer(cases.into_iter().map(|case| (case, 0)), &mut sums);
        sums.len()
    }

    fn weights_by_answer(&self, at: Situation, weights: &mut SmallVec<[Amount; 32]>) {
        let narrowed = self.has_forks.then(|| self.narrowed(at.path));
        let odds = |&case: &Case| {
            narrowed.as_ref().map_or(self.weights[case as usize], |known| self.odds(case, known))
        };
        self.add_by_answer(at.cases.iter().map(|case| (*case, odds(case))), weights);
    }

    fn branching(&self) -> u32 {
        let outcomes = |column: &Column| match &column.reading {
            _ if self.is_binary() => 2,
            Some(reading) => reading.whole().high.max(2),
            None => column.values.len(),
        };
        self.columns.iter().map(outcomes).max().unwrap_or(1)
    }
}

impl Kind for Table {
    const NAME: &str = "table";
    const VOCABULARY: &Vocabulary = &Vocabulary { step: "test", rules: &["gain"], ..Vocabulary::ASK };
    const STARTER: &str = include_str!("starter.yaml");
    const SETTINGS: &[Setting] = settings::SETTINGS;

    fn read(settings: &mut Settings) -> Result<Self, Error> {
        read::table(settings)
    }
}
