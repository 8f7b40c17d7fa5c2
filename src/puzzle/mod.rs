//! What every kind of puzzle provides: its rules ([`Puzzle`]) and its terms ([`Notation`]).

mod notation;
mod settings;

use std::hash::Hash;

pub use notation::{Board, Notation};
pub use settings::{Form, Setting, Settings, whole_number};

/// A hidden case, numbered from 0.
pub type Case = u32;
/// What a question shows, in a numbering of the puzzle's own.
pub type Outcome = u32;
/// Weights, costs and their sums, as exact scaled integers.
pub type Amount = u128;

/// The questions asked so far, each with its outcome.
pub type Path<P> = [(<P as Puzzle>::Question, Outcome)];

type Reflection<P> = fn(&<P as Puzzle>::Answer) -> <P as Puzzle>::Answer;

/// Everything that a proof rests on.
///
/// The laws, tested for every kind in `kinds::laws`:
/// - a case's own [`ending`](Self::ending) solves it: the guess hits that case alone, or the answer is true;
/// - that ending solves every case of the same [`class`](Self::class);
/// - no question has more than [`branching`](Self::branching) outcomes besides the hit.
pub trait Puzzle: Send + Sync + Sized + 'static {
    type Question: Clone + Eq + Hash + Send + Sync;
    type Answer: Clone + Eq + Hash + Send + Sync;

    fn cases(&self) -> u32;

    fn outcome(&self, question: &Self::Question, case: Case) -> Outcome;

    /// The outcome that ends the puzzle, if it ends by hitting rather than by naming.
    fn hit(&self) -> Option<Outcome> {
        None
    }

    /// Cases of one class share their answer, so they need not be told apart.
    fn class(&self, case: Case) -> u32 {
        case
    }

    /// What to do once `case` is known.
    fn ending(&self, case: Case) -> Ending<Self>;

    fn judge(&self, answer: &Self::Answer, case: Case) -> Judgement;

    /// Whether the path can make a question illegal.
    fn restricts(&self) -> bool {
        false
    }

    /// Why the rules forbid `question` after `path`, if they do.
    fn objection(&self, _path: &Path<Self>, _question: &Self::Question) -> Option<String> {
        None
    }

    fn weight(&self, _case: Case) -> Amount {
        1
    }

    /// Whether the weights are the user's own.
    fn has_priors(&self) -> bool {
        false
    }

    fn cost(&self, _question: &Self::Question) -> Amount {
        1
    }

    /// The amount that stands for a cost of 1, if the costs are the user's own.
    fn cost_unit(&self) -> Option<Amount> {
        None
    }

    /// The most outcomes, besides the hit, that one question can have.
    fn branching(&self) -> u32;

    /// The most answers that `steps` questions can tell apart.
    fn capacity(&self, steps: u32) -> u64 {
        let (branching, hits) = (u64::from(self.branching()), u64::from(self.hit().is_some()));
        (0..steps).fold(1 - hits, |below, _| below.saturating_mul(branching).saturating_add(hits))
    }

    /// The outcome that is the mirror image of this one, as a tip to the left is of a tip to the right.
    fn opposite(&self, _outcome: Outcome) -> Option<Outcome> {
        None
    }

    /// The function that turns an answer into its mirror image, if the puzzle allows `mirror`.
    fn mirror(&self) -> Option<Reflection<Self>> {
        None
    }

    /// Whether `cases` all share one answer.
    fn settled(&self, cases: &[Case]) -> bool {
        cases.iter().all(|&case| self.class(case) == self.class(cases[0]))
    }

    /// Whether `cases` have more than `most` different answers. It is quick where the cases are few.
    fn has_more_answers(&self, cases: &[Case], most: usize) -> bool {
        cases.len() > most && self.answers(cases) > most
    }

    /// How many different answers `cases` have.
    fn answers(&self, cases: &[Case]) -> usize {
        let mut classes: Vec<u32> = cases.iter().map(|&case| self.class(case)).collect();
        classes.sort_unstable();
        classes.dedup();
        classes.len()
    }
}

pub enum Ending<P: Puzzle> {
    Name(P::Answer),
    Guess(P::Question),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    True,
    /// True provided that no case of another class has come the same way.
    TrueIfAlone,
    /// Not false, but it fits cases with other answers too.
    Vague,
    False,
}

impl From<bool> for Judgement {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

/// The answer of a puzzle that ends by hitting: there is none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum NoAnswer {}

/// A point in play: the cases still possible, and how it was reached.
pub struct Situation<'a, P: Puzzle> {
    pub cases: &'a [Case],
    pub path: &'a Path<P>,
}

impl<P: Puzzle> Clone for Situation<'_, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Puzzle> Copy for Situation<'_, P> {}

/// The cases that give each outcome, in order of outcome.
pub fn partition<P: Puzzle>(puzzle: &P, question: &P::Question, cases: &[Case]) -> Vec<(Outcome, Vec<Case>)> {
    let mut shown: Vec<_> = cases.iter().map(|&case| (puzzle.outcome(question, case), case)).collect();
    shown.sort_by_key(|&(outcome, _)| outcome);
    shown
        .chunk_by(|a, b| a.0 == b.0)
        .map(|part| (part[0].0, part.iter().map(|&(_, case)| case).collect()))
        .collect()
}
