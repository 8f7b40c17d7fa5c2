//! A matrix that turns out to be a guessing game, such as Mastermind, is handed to the faster space for those.

use fastrand::Rng;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Ending, Laws, Model, Outcome, Question, Rules, Seen, Situation, observe_each};

use super::group::Group;
use super::line::Line;
use crate::matrix::{Code, Effect, Matrix};
use crate::searcher::{Request, Searched};
use crate::{Guessable, Lane, Lanes, Limits, Meter, Opening, OpeningLog, Searcher, Stopped, Total};

/// Small enough that the faster space always tabulates it.
const MOST_CASES: usize = 1 << 13;
const MOST_CELLS: usize = 1 << 25;

/// A matrix with its symmetries. As a [`Model`] it is the game, with columns for questions.
pub struct Tabulation {
    pub matrix: Matrix,
    pub group: Group,
    pub line: Option<Line>,
    /// The column that hits each case, if this is a guessing game.
    guesses: Option<Vec<u32>>,
    /// More than any code but a hit's.
    hit: Outcome,
    /// For each column, the code of its hit, or else more than any.
    hit_codes: Vec<Code>,
}

impl Tabulation {
    pub fn new(matrix: Matrix, group: Group, line: Option<Line>, has_lives: bool) -> Self {
        let is_small = matrix.cases() <= MOST_CASES && matrix.cases() * matrix.columns.len() <= MOST_CELLS;
        let may_be_game = matrix.is_game() && !has_lives && is_small && matrix.is_plain();
        let guesses = may_be_game.then(|| sole_guesses(&matrix)).flatten();
        let hit_code = |column| matrix.effects(column).iter().position(|&effect| effect == Effect::Hit);
        let columns = (0..matrix.columns.len() as u32).filter(|_| guesses.is_some());
        let hit_codes =
            columns.map(|column| hit_code(column).map_or(Code::MAX, |code| code as Code)).collect();
        Self {
            hit: matrix.branching(|effect| effect != Effect::Hit),
            hit_codes,
            guesses,
            matrix,
            group,
            line,
        }
    }

    pub fn is_guessing_game(&self) -> bool {
        self.guesses.is_some()
    }

    /// The code, with the hit moved to the end.
    fn outcome(&self, column: u32, case: Case) -> Outcome {
        let (code, hit) = (self.matrix.codes(column)[case as usize], self.hit_codes[column as usize]);
        if code == hit { self.hit } else { Outcome::from(code) - Outcome::from(code > hit) }
    }
}

/// The column that hits each case, if each has just one.
fn sole_guesses(matrix: &Matrix) -> Option<Vec<u32>> {
    let mut guesses = vec![None; matrix.cases()];
    for column in 0..matrix.columns.len() as u32 {
        let hits =
            matrix.codes(column).iter().map(|&code| matrix.effects(column)[usize::from(code)] == Effect::Hit);
        for (guess, _) in guesses.iter_mut().zip(hits).filter(|pair| pair.1) {
            if guess.replace(column).is_some() {
                return None;
            }
        }
    }
    guesses.into_iter().collect()
}

impl Rules for Tabulation {
    fn cases(&self) -> u32 {
        self.matrix.cases() as u32
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok((0..self.guesses()).map(Question::from).collect())
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        observe_each(at, seen, |case| self.outcome(question.number(), case))
    }

    fn history(&self, _: Situation) -> Option<Vec<u32>> {
        None
    }

    fn hit(&self) -> Option<Outcome> {
        Some(self.hit)
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Guess(self.guesses.as_ref().map_or(0, |guesses| guesses[case as usize]).into())
    }
}

impl Model for Tabulation {
    fn laws(&self) -> Laws {
        Laws::ALL
    }

    fn branching(&self) -> u32 {
        self.hit
    }
}

impl Guessable for Tabulation {
    fn guesses(&self) -> u32 {
        self.matrix.columns.len() as u32
    }

    fn tabulate(&self, case: Case, row: Lanes) {
        let outcomes = (0..self.guesses()).map(|column| self.outcome(column, case));
        match row {
            Lanes::Bytes(row) => row.iter_mut().zip(outcomes).for_each(|(cell, own)| *cell = Lane::of(own)),
            Lanes::Words(row) => row.iter_mut().zip(outcomes).for_each(|(cell, own)| *cell = Lane::of(own)),
        }
    }

    fn drop_symmetric(&self, cases: &[Case], guesses: &mut Vec<u32>) {
        self.group.thin(&self.group.twins(&self.group.items(cases)), guesses);
    }
}

/// A search of the game, with its columns turned back into the puzzle's questions.
pub struct Renumbered<'p> {
    pub matrix: &'p Matrix,
    pub inner: Box<dyn Searcher + 'p>,
}

impl Renumbered<'_> {
    fn asked(&self, column: Question) -> Question {
        self.matrix.columns[column.number() as usize].question.clone()
    }

    fn opening(&self, opening: &Opening) -> Opening {
        Opening { question: self.asked(opening.question.clone()), ..*opening }
    }

    fn all_asked(&self, columns: Vec<Question>) -> Vec<Question> {
        columns.into_iter().map(|column| self.asked(column)).collect()
    }
}

/// The puzzle's log, as the game's.
impl OpeningLog for (&Renumbered<'_>, &dyn OpeningLog) {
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

    fn settle(&self, at: Situation, request: Request, meter: &Meter) -> Searched {
        let log = request.log.map(|log| (self, log));
        let log = log.as_ref().map(|log| log as &dyn OpeningLog);
        let request = Request { limits: in_steps(request.limits), log, ..request };
        let Searched { tree, complete } = self.inner.settle(at, request, meter);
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
