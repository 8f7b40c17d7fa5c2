//! What the branch and bound needs to know of a puzzle.

use std::hash::Hash;

use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Amount, Outcome, Question, Situation};

use crate::Meter;
use crate::tree::MoveTree;

/// The cost that each case pays, times its weight, summed over the cases.
pub type Total = Amount;
/// The value of what cannot be done. Real values are far below it, and sums of it do not overflow.
pub const NEVER: Total = 1 << 100;

/// A few tenths of a second.
pub const POLISH: u64 = 400_000_000;

/// What each case may still spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    pub steps: u32,
    pub cost: Amount,
}

impl Limits {
    pub const ANY: Self = Self { steps: u32::MAX, cost: Amount::MAX };

    /// What is left of `limit` after `taken` steps.
    pub fn within(limit: Option<u32>, taken: u32) -> Self {
        Self { steps: limit.map_or(u32::MAX, |limit| limit.saturating_sub(taken)), ..Self::ANY }
    }

    pub fn allows(self, cost: Amount) -> bool {
        self.steps > 0 && self.cost >= cost
    }

    /// No limit stays no limit, so that the memo sees one state at every depth.
    pub fn after(self, cost: Amount) -> Self {
        Self {
            steps: if self.steps == u32::MAX { self.steps } else { self.steps.saturating_sub(1) },
            cost: if self.cost == Amount::MAX { self.cost } else { self.cost.saturating_sub(cost) },
        }
    }
}

/// The states and moves of one puzzle. A state is never settled.
///
/// "Optimal" rests on these laws, which the tests hold every kind to by brute force:
/// - no bound exceeds the true best value;
/// - the candidates lack only moves that cannot come under the budget, or that are no better than one kept;
/// - states with equal keys have the same best value, and a move means the same in both.
///
/// For the output not to depend on the threads, the order of the candidates must depend on the state and the limits alone.
pub trait Space: Send + Sync {
    type State: Send + Sync;
    type Move: Clone + Send + Sync;
    type Key: Hash + Eq + Send;

    /// The work spent on lowering the mean once the worst case is settled.
    const POLISH: u64 = POLISH;

    fn state(&self, situation: Situation) -> Self::State;

    /// The question that a move stands for in a situation.
    fn question(&self, situation: Situation, chosen: &Self::Move) -> Question;

    /// How many cases are left.
    fn size(&self, state: &Self::State) -> usize;

    /// Roughly the nanoseconds that trying a move takes. Short searches are cut off by this, not by a clock.
    fn effort(&self, state: &Self::State) -> u64 {
        500 + 50 * self.size(state) as u64
    }

    /// The key and the bytes that it holds on the heap; `None` if the state is not worth remembering.
    fn key(&self, state: &Self::State) -> Option<(Self::Key, usize)>;

    /// A cheap lower bound.
    fn bound(&self, state: &Self::State, limits: Limits) -> Total;

    /// A closer look, which may stop as soon as the state is seen to reach `budget`.
    fn probe(&self, _state: &Self::State, _limits: Limits, _budget: Total) -> Probe<Self::Move> {
        Probe::AtLeast(0)
    }

    /// What went wrong in working out some outcome, if anything did. No result can be trusted after that.
    fn failure(&self) -> Option<&Diagnostic> {
        None
    }

    /// The moves that split the state, the most promising first. It may end early once `meter` has run out.
    fn candidates<'a>(
        &'a self,
        state: &Self::State,
        limits: Limits,
        budget: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self>;

    fn split(&self, state: &Self::State, chosen: &Self::Move, limits: Limits) -> Split<Self::State>;

    /// The questions of a tree, each before its parts, and those in order of outcome. Only a space that
    /// relabels its states need give them, as its outcomes are not the puzzle's.
    fn spell_out(&self, _start: Situation, _moves: &MoveTree<Self::Move>) -> Option<Vec<Question>> {
        None
    }

    /// A good move, found quickly; `None` only if no move splits the state.
    fn greedy(&self, state: &Self::State, limits: Limits, meter: &Meter) -> Option<Self::Move> {
        [limits, Limits::ANY].into_iter().find_map(|limits| match self.probe(state, limits, NEVER) {
            Probe::Exact(_, chosen) => Some(chosen),
            Probe::AtLeast(_) => self
                .candidates(state, limits, NEVER, meter)
                .moves
                .find(|choice| choice.bound < NEVER)
                .map(|choice| choice.chosen),
        })
    }
}

pub enum Probe<M> {
    /// The best value and move. Every part that the move leaves must probe as exact too.
    Exact(Total, M),
    AtLeast(Total),
}

pub struct Candidates<'a, S: Space + ?Sized> {
    /// The state to split in place of the original, if listing the moves has made a handier one.
    pub prepared: Option<S::State>,
    pub moves: Box<dyn Iterator<Item = Candidate<S::Move>> + Send + 'a>,
    /// A lower bound for the moves left out because of the budget.
    pub omitted: Total,
}

impl<'a, S: Space> Candidates<'a, S> {
    pub fn of(moves: impl Iterator<Item = Candidate<S::Move>> + Send + 'a) -> Self {
        Self { prepared: None, moves: Box::new(moves), omitted: NEVER }
    }
}

pub struct Candidate<M> {
    pub chosen: M,
    /// A lower bound for this move.
    pub bound: Total,
    /// A lower bound for this move and all that follow it.
    pub bound_of_rest: Total,
}

pub struct Split<S> {
    /// What the question costs one case.
    pub cost: Amount,
    /// The value of the question itself, and of the parts that need no search.
    pub paid: Total,
    /// The other parts, in the order in which to search them.
    pub parts: Vec<(Outcome, S)>,
}
