//! A table that turns out to be a guessing game, such as Mastermind, is handed to the faster space for those.

use fastrand::Rng;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Ending, Model, Outcome, Question, Seen, Situation, observe_each};

use super::group::Group;
use super::table::{Effect, Table};
use crate::searcher::{Quest, Searched};
use crate::{Guessable, Lane, Ledger, Limits, Meter, Opening, Row, Searcher, Stopped, Total};

/// Small enough that the faster space always tabulates it.
const MOST_CASES: usize = 1 << 13;
const MOST_CELLS: usize = 1 << 25;

/// A table with its symmetries. As a [`Model`] it is the game, with columns for questions.
pub struct Tabulation {
    pub table: Table,
    pub group: Group,
    /// The column that hits each case, if this is a guessing game.
    guesses: Option<Vec<u32>>,
    /// More than any code but a hit's.
    hit: Outcome,
}

impl Tabulation {
    pub fn new(table: Table, group: Group, has_lives: bool) -> Self {
        let is_small = table.cases() <= MOST_CASES && table.cases() * table.columns.len() <= MOST_CELLS;
        let may_be_game = table.is_game() && !has_lives && is_small && table.is_plain();
        let guesses = may_be_game.then(|| sole_guesses(&table)).flatten();
        Self { hit: table.branching(|effect| effect != Effect::Hit), guesses, table, group }
    }

    pub fn is_guessing_game(&self) -> bool {
        self.guesses.is_some()
    }

    /// The code, with the hit moved to the end.
    fn outcome(&self, column: u32, case: Case) -> Outcome {
        let code = usize::from(self.table.codes(column)[case as usize]);
        match self.table.effects(column)[..=code].iter().position(|&effect| effect == Effect::Hit) {
            Some(hit) if hit == code => self.hit,
            hit => code as Outcome - Outcome::from(hit.is_some()),
        }
    }
}

/// The column that hits each case, if each has just one.
fn sole_guesses(table: &Table) -> Option<Vec<u32>> {
    let mut guesses = vec![None; table.cases()];
    for column in 0..table.columns.len() as u32 {
        let hits =
            table.codes(column).iter().map(|&code| table.effects(column)[usize::from(code)] == Effect::Hit);
        for (guess, _) in guesses.iter_mut().zip(hits).filter(|pair| pair.1) {
            if guess.replace(column).is_some() {
                return None;
            }
        }
    }
    guesses.into_iter().collect()
}

impl Model for Tabulation {
    fn cases(&self) -> u32 {
        self.table.cases() as u32
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        observe_each(at, seen, |case| self.outcome(question.number(), case))
    }

    fn hit(&self) -> Option<Outcome> {
        Some(self.hit)
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Guess(self.guesses.as_ref().map_or(0, |guesses| guesses[case as usize]).into())
    }

    fn branching(&self) -> u32 {
        self.hit
    }
}

impl Guessable for Tabulation {
    fn guesses(&self) -> u32 {
        self.table.columns.len() as u32
    }

    fn tabulate(&self, case: Case, row: Row) {
        let outcomes = (0..self.guesses()).map(|column| self.outcome(column, case));
        match row {
            Row::Bytes(row) => row.iter_mut().zip(outcomes).for_each(|(cell, own)| *cell = Lane::of(own)),
            Row::Words(row) => row.iter_mut().zip(outcomes).for_each(|(cell, own)| *cell = Lane::of(own)),
        }
    }

    fn drop_symmetric(&self, cases: &[Case], guesses: &mut Vec<u32>) {
        self.group.thin(&self.group.twins(&self.group.items(cases)), guesses);
    }
}

/// A search of the game, with its columns turned back into the puzzle's questions.
pub struct Renumbered<'p> {
    pub table: &'p Table,
    pub inner: Box<dyn Searcher + 'p>,
}

impl Renumbered<'_> {
    fn asked(&self, column: Question) -> Question {
        self.table.columns[column.number() as usize].question.clone()
    }

    fn opening(&self, opening: &Opening) -> Opening {
        Opening { question: self.asked(opening.question.clone()), ..*opening }
    }

    fn all_asked(&self, columns: Vec<Question>) -> Vec<Question> {
        columns.into_iter().map(|column| self.asked(column)).collect()
    }
}

/// The puzzle's ledger, as the game's.
impl Ledger for (&Renumbered<'_>, &dyn Ledger) {
    fn known(&self, opening: &Opening) -> Option<Total> {
        self.1.known(&self.0.opening(opening))
    }

    fn settle(&self, opening: &Opening, at_least: Total, tree: Option<Vec<Question>>) {
        self.1.settle(&self.0.opening(opening), at_least, tree.map(|columns| self.0.all_asked(columns)));
    }
}

/// The game counts only steps. Each costs 1 here, so a cap on the cost is one on them.
fn in_steps(limits: Limits) -> Limits {
    Limits { steps: limits.steps.min(limits.cost.try_into().unwrap_or(u32::MAX)), ..Limits::ANY }
}

impl Searcher for Renumbered<'_> {
    fn bound(&self, at: Situation, limits: Limits) -> Total {
        self.inner.bound(at, in_steps(limits))
    }

    fn greedy(&self, at: Situation, limits: Limits, meter: &Meter) -> Result<Option<Question>, Stopped> {
        Ok(self.inner.greedy(at, in_steps(limits), meter)?.map(|column| self.asked(column)))
    }

    fn settle(&self, at: Situation, quest: Quest, meter: &Meter) -> Searched {
        let ledger = quest.ledger.map(|ledger| (self, ledger));
        let ledger = ledger.as_ref().map(|ledger| ledger as &dyn Ledger);
        let quest = Quest { limits: in_steps(quest.limits), ledger, ..quest };
        let Searched { tree, complete } = self.inner.settle(at, quest, meter);
        Searched { tree: tree.map(|columns| self.all_asked(columns)), complete }
    }

    fn openings(&self, at: Situation, most: usize, meter: &Meter) -> Vec<Question> {
        self.all_asked(self.inner.openings(at, most, meter))
    }

    fn sample(&self, at: Situation, limits: Limits, rng: &mut Rng, meter: &Meter) -> Option<Question> {
        self.inner.sample(at, in_steps(limits), rng, meter).map(|column| self.asked(column))
    }

    fn forget(&self) {
        self.inner.forget();
    }
}
