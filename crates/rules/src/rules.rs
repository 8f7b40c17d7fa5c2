//! The rules of a puzzle: all that a proof rests on.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::meter::Meter;
use oddball_base::number::Number;

use crate::{Amount, Answer, Case, Outcome, Question, Seen, Situation, Step};

/// What may be asked, what that costs and shows, what it changes, and how the puzzle ends. The verifier reads
/// nothing else.
///
/// A state of play has two parts. The hidden part is a [`Case`]. The visible part is the path: set-ups that are
/// paid, lives that are lost, tests that others need.
pub trait Rules: Send + Sync {
    /// How many states the hidden thing may start in. They are the first of its [`states`](Self::states).
    fn cases(&self) -> u32;

    /// How many it may come to be in.
    fn states(&self) -> u32 {
        self.cases()
    }

    /// Every question, or every one within the search's scope, in the puzzle's order. It fails if they are too many.
    fn list_questions(&self, meter: &Meter) -> Result<Vec<Question>, Diagnostic>;

    /// Where questions are about items that can change places: one of each class of questions that do the same to
    /// these cases, up to such a change. Only cases with equal `labels` count as alike; there may be none.
    fn list_unlike(&self, _cases: &[Case], _labels: &[u32]) -> Option<Result<Vec<Question>, Diagnostic>> {
        None
    }

    /// Why `question` is forbidden here, if it is. Having fewer cases forbids nothing.
    fn objection(&self, _at: Situation, _question: &Question) -> Option<String> {
        None
    }

    /// Always 1, unless the costs are [the user's own](Self::cost_unit).
    fn cost(&self, _path: &[Step], _question: &Question) -> Amount {
        1
    }

    /// The amount that stands for a cost of 1, if the costs are the user's own.
    fn cost_unit(&self) -> Option<Amount> {
        None
    }

    /// Adds to `seen`, case by case, every outcome that each can show. Unless it moves, a longer path leaves a case
    /// no outcome that it lacked before.
    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic>;

    /// Whether a question can change what is hidden. If it can in several ways, the case forks by an opponent's choice.
    fn moves(&self) -> bool {
        false
    }

    /// Adds to `next` every state that `case` can be in once it has shown an outcome other than the hit.
    fn step_on(&self, case: Case, _step: &Step, next: &mut Vec<Case>) -> Result<(), Diagnostic> {
        next.push(case);
        Ok(())
    }

    fn forks(&self) -> Forks {
        Forks::Never
    }

    /// Where cases fork by chance: for each, how likely it is to show the outcome of `step` here.
    fn chances(&self, at: Situation, _step: &Step) -> Result<Vec<Number>, Diagnostic> {
        Ok(vec![1.into(); at.cases.len()])
    }

    /// Whether the user has stated such chances. [`weight`](Self::weight) is then rounded, unless the path is empty.
    fn has_odds(&self) -> bool {
        false
    }

    /// For each case, how often it may still show any outcome in place of its own. Empty if there are no lies.
    fn lies_left(&self, _at: Situation) -> Vec<u32> {
        Vec::new()
    }

    /// How likely it is that one of the cases is the hidden one and has taken this path, on any scale. If they move,
    /// they are as they are after it.
    fn weight(&self, at: Situation) -> Amount {
        at.cases.len() as Amount
    }

    /// Whether the weights are the user's own.
    fn has_priors(&self) -> bool {
        false
    }

    /// All of the path that still matters to these cases, as numbers; `None` if a path never matters. With
    /// equal cases and equal histories, two situations have the same outcomes, weights, costs and objections.
    fn history(&self, at: Situation) -> Option<Vec<u32>>;

    /// The outcome that ends the puzzle, if one does.
    fn hit(&self) -> Option<Outcome> {
        None
    }

    /// Whether answers can be named. A game ends only by its hit; a table with repairs ends in either way.
    fn names(&self) -> bool {
        self.hit().is_none()
    }

    /// Asked only where answers are named.
    fn judge(&self, _answer: &Answer, _case: Case) -> Judgement {
        Judgement::False
    }

    /// What a case would be named if it were alone; `None` if it ends only by a hit.
    fn true_answer(&self, case: Case) -> Option<Answer> {
        if let Ending::Name(answer) = self.ending(case) { Some(answer) } else { None }
    }

    /// Those among which one chooses in doubt, in the puzzle's order.
    fn list_answers(&self) -> Vec<Answer> {
        (0..self.cases()).filter_map(|case| self.true_answer(case)).unique().collect()
    }

    /// Whether a wrong answer has a price.
    fn has_penalties(&self) -> bool {
        false
    }

    /// That price, for an answer that is false for `case`.
    fn penalty(&self, _answer: &Answer, _case: Case) -> Number {
        1.into()
    }

    /// Cases of one class share their answer, so they need not be told apart.
    fn class(&self, case: Case) -> u32 {
        case
    }

    /// Whether one answer may be true of cases of several classes, as a list is.
    fn shares_answers(&self) -> bool {
        false
    }

    /// What to do once `case` is known. That solves its whole class.
    fn ending(&self, case: Case) -> Ending;

    /// Whether one ending solves all the cases, so that `deduce` may stand here. It does if they share an answer.
    fn settled(&self, at: Situation) -> bool {
        at.cases.iter().all(|&case| self.class(case) == self.class(at.cases[0]))
    }

    /// That ending.
    fn ending_of(&self, cases: &[Case]) -> Ending {
        self.ending(cases[0])
    }

    /// The keys of branches whose outcome depends on the path.
    fn relative_keys(&self) -> &'static [RelativeKey] {
        &[]
    }
}

/// Whether one case can show several outcomes. It fails if any of its paths does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forks {
    Never,
    /// Each outcome has its odds, which [`Rules::weight`] knows, so a mean is an expectation.
    ByChance,
    /// An opponent chooses, so there are no odds, and a case counts by its longest path.
    ByChoice,
}

/// The largest chance of a wrong answer that still counts as proved. A bound of 0 holds even for cases of no weight.
#[derive(Clone, PartialEq)]
pub enum Tolerance {
    Overall(Number),
    /// For the cases of each true answer. One that is not given has the bound 0.
    Each(Vec<(Answer, Number)>),
}

impl Tolerance {
    pub const NONE: Self = Self::Overall(Number::new_raw(0, 1));

    /// The bound that the cases of this answer come under, and its place among all.
    pub fn bound(&self, truth: &Answer) -> Option<(usize, Number)> {
        let found = match self {
            Self::Overall(bound) => Some((0, *bound)),
            Self::Each(bounds) => {
                bounds.iter().position(|bound| bound.0 == *truth).map(|at| (at, bounds[at].1))
            }
        };
        found.filter(|(_, bound)| *bound > 0.into())
    }
}

pub enum Ending {
    Name(Answer),
    /// A last guess, or a repair. It is [`Term::None`](crate::Term::None) for a state that nothing hits, which is
    /// never settled.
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

/// [`Rules::observe`] for a question of which each case has one outcome.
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
pub fn is_ending(puzzle: &dyn Rules, at: Situation, answer: &Answer) -> bool {
    matches!(puzzle.ending_of(at.cases), Ending::Name(own) if own == *answer) && puzzle.settled(at)
}

/// Whether the cases are settled by an answer, so that no further step is needed.
pub fn is_named(puzzle: &dyn Rules, at: Situation) -> bool {
    puzzle.names()
        && puzzle.settled(at)
        && (puzzle.hit().is_none() || matches!(puzzle.ending_of(at.cases), Ending::Name(_)))
}

/// The weight of some cases that have come this way. Where they move, they are given as they started.
pub fn weight_of(puzzle: &dyn Rules, cases: &[Case], path: &[Step]) -> Amount {
    puzzle.weight(Situation { cases, path: if puzzle.moves() { &[] } else { path } })
}

/// What the questions of a path cost together.
pub fn path_cost(puzzle: &dyn Rules, path: &[Step]) -> Amount {
    path.iter().enumerate().map(|(before, (question, _))| puzzle.cost(&path[..before], question)).sum()
}
