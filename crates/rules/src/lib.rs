//! All that the engine knows of a puzzle: its rules ([`Model`]) and its terms ([`Notation`]).
//!
//! Something is hidden, and each possibility is a *case*. Asking a *question* shows an *outcome*, which
//! rules some cases out. The puzzle is over when the cases left are *settled*, as they are if they share an
//! *answer*, or in a game, when a guess *hits*. The questions and outcomes so far are the *path*.
//!
//! In most puzzles a case has one outcome for each question, and the path changes nothing. Two things make
//! room for the rest. The engine asks which outcomes a case *can* show given the path, so that one case may
//! take several branches; and it asks what a question costs given the path.
//!
//! The traits are object-safe and take cases in batches, so the engine is compiled once and a dynamic call
//! is paid for each question, not for each case.

mod band;
mod board;
pub mod keywords;
mod notation;
mod partition;
mod settings;
mod steps;
pub mod strategy;
mod term;

pub use band::{Band, Cut};
pub use board::{Board, Mark, Piece};
use itertools::Itertools;
pub use notation::{Gauge, Image, Notation, Vocabulary};
use oddball_base::diagnostic::Diagnostic;
pub use partition::{Partition, partition};
pub use settings::{Form, Inferred, Setting, Settings, whole_number};
use smallvec::SmallVec;
pub use steps::Steps;
pub use term::Term;

/// A hidden case, numbered from 0.
pub type Case = u32;
/// What a question shows, in a numbering of the puzzle's own.
pub type Outcome = u32;
/// Weights, costs and their sums, as exact scaled integers.
pub type Amount = u128;
pub type Question = Term;
pub type Answer = Term;
pub type Step = (Question, Outcome);
/// Cases, each with an outcome that it can show.
pub type Seen = Vec<(Outcome, Case)>;

/// A point in play: the cases still possible, and how it was reached.
#[derive(Clone, Copy)]
pub struct Situation<'a> {
    pub cases: &'a [Case],
    pub path: &'a [Step],
}

/// Everything that a proof rests on.
///
/// The laws, tested for every kind in `kinds::laws`:
/// - a case's own [`ending`](Self::ending) solves it: the guess hits its class alone, or the answer is true;
/// - that ending solves every case of the same [`class`](Self::class);
/// - no question has more than [`branching`](Self::branching) outcomes besides the hit;
/// - a question that tells nothing makes no later one cheaper by more than it costs, and makes none legal.
pub trait Model: Send + Sync {
    fn cases(&self) -> u32;

    /// Adds to `seen`, case by case, every outcome that each can show. It fails only where an outcome has to
    /// be computed from the user's text, and that goes wrong.
    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic>;

    /// The outcomes that a question has, in order, given what all the cases show. A lie is any of them.
    fn outcomes_of(&self, _question: &Question, seen: &Seen) -> Vec<Outcome> {
        seen.iter().map(|&(outcome, _)| outcome).sorted_unstable().dedup().collect()
    }

    fn forks(&self) -> Forks {
        Forks::Never
    }

    /// All of the path that still matters to these cases, as numbers; `None` if a path never matters. With
    /// equal cases and equal histories, two situations have the same outcomes, weights, costs and objections.
    fn history(&self, _at: Situation) -> Option<Vec<u32>> {
        None
    }

    /// The outcome that ends the puzzle, if it ends by hitting rather than by naming.
    fn hit(&self) -> Option<Outcome> {
        None
    }

    /// Cases of one class share their answer, so they need not be told apart.
    fn class(&self, case: Case) -> u32 {
        case
    }

    /// What to do once `case` is known.
    fn ending(&self, case: Case) -> Ending;

    /// What to do once `cases` are [`settled`](Self::settled).
    fn ending_of(&self, cases: &[Case]) -> Ending {
        self.ending(cases[0])
    }

    /// Never asked of a puzzle that ends by hitting.
    fn judge(&self, _answer: &Answer, _case: Case) -> Judgement {
        Judgement::False
    }

    /// Whether the path can make a question illegal.
    fn restricts(&self) -> bool {
        false
    }

    /// Why the rules forbid `question` after `path`, if they do.
    fn objection(&self, _path: &[Step], _question: &Question) -> Option<String> {
        None
    }

    /// How likely it is that one of the cases is the hidden one and has taken this path, on any scale.
    fn weight(&self, at: Situation) -> Amount {
        at.cases.len() as Amount
    }

    /// Adds the weight of each answer, for cases that come sorted by class. Where answers can end together, it
    /// leaves out enough cases that no two do.
    fn weights_by_answer(&self, at: Situation, weights: &mut SmallVec<[Amount; 32]>) {
        let classes = at.cases.chunk_by(|&a, &b| self.class(a) == self.class(b));
        weights.extend(classes.map(|cases| self.weight(Situation { cases, ..at })));
    }

    /// Whether the weights are the user's own.
    fn has_priors(&self) -> bool {
        false
    }

    fn cost(&self, _path: &[Step], _question: &Question) -> Amount {
        1
    }

    /// The amount that stands for a cost of 1, if the costs are the user's own.
    fn cost_unit(&self) -> Option<Amount> {
        None
    }

    /// The most outcomes, besides the hit, that one question can have.
    fn branching(&self) -> u32;

    /// The most answers that `steps` questions can tell apart. With lies it holds only at the start.
    fn capacity(&self, steps: u32) -> u64 {
        let (branching, hits) = (u64::from(self.branching()), u64::from(self.hit().is_some()));
        (0..steps).fold(1 - hits, |below, _| below.saturating_mul(branching).saturating_add(hits))
    }

    /// The keys of branches whose outcome depends on the path.
    fn relative_keys(&self) -> &'static [RelativeKey] {
        &[]
    }

    /// Whether one ending solves all the cases. It does if they share an answer.
    fn settled(&self, at: Situation) -> bool {
        at.cases.iter().all(|&case| self.class(case) == self.class(at.cases[0]))
    }

    /// Whether a further question can leave settled cases unsettled. If not, knowing more never does harm.
    fn may_unsettle(&self) -> bool {
        false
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

    /// How many of those answers are sure to need an ending each. Bounds by counting rest on this.
    fn answers_apart(&self, cases: &[Case]) -> usize {
        self.answers(cases)
    }
}

/// Whether one case can show several outcomes. It fails if any of its paths does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forks {
    Never,
    /// Each outcome has its odds, which [`Model::weight`] knows, so a mean is an expectation.
    ByChance,
    /// An opponent chooses, so there are no odds, and a case counts by its longest path.
    ByChoice,
}

pub enum Ending {
    Name(Answer),
    Guess(Question),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    True,
    /// A list, which is true just where it [is the ending](is_ending) of all the cases that have come the same way.
    TrueIfExact,
    /// Not false, but it fits cases with other answers too.
    Vague,
    False,
}

impl From<bool> for Judgement {
    fn from(holds: bool) -> Self {
        if holds { Self::True } else { Self::False }
    }
}

/// A key that names an outcome by what came before it.
pub struct RelativeKey {
    pub name: &'static str,
    /// Every outcome that it can stand for, and the one that it does after a path.
    pub outcomes: &'static [Outcome],
    pub resolve: fn(&[Step]) -> Option<Outcome>,
    /// What to tell a user who has it where it stands for none.
    pub unresolved: &'static str,
}

/// [`Model::observe`] for a question of which each case has one outcome.
#[inline]
pub fn observe_each(
    at: Situation,
    seen: &mut Seen,
    outcome: impl Fn(Case) -> Outcome,
) -> Result<(), Diagnostic> {
    seen.extend(at.cases.iter().map(|&case| (outcome(case), case)));
    Ok(())
}

/// Whether the cases are settled, and by this very answer.
pub fn is_ending(puzzle: &dyn Model, at: Situation, answer: &Answer) -> bool {
    matches!(puzzle.ending_of(at.cases), Ending::Name(own) if own == *answer) && puzzle.settled(at)
}

/// What the questions of a path cost together.
pub fn path_cost(puzzle: &dyn Model, path: &[Step]) -> Amount {
    path.iter().enumerate().map(|(before, (question, _))| puzzle.cost(&path[..before], question)).sum()
}

/// Whether cases of this total weight can each pay `cost` with every sum staying exact, and far below the
/// value that the search gives to what cannot be done.
pub fn sums_fit(weight: Amount, cost: Amount) -> bool {
    weight.checked_mul(cost).is_some_and(|most| most < 1 << 98)
}
