//! What a puzzle declares about its rules, so that the search may take shortcuts. `proved` rests on none of it.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::{Amount, Case, Outcome, Question, Rules, Seen, Situation, is_named};

/// Each shortcut asks for one of these, and is off without it. `src/tests/laws.rs` holds every kind to its own.
#[derive(Clone, Copy)]
pub struct Laws {
    /// Each class needs an ending of its own, and [`Rules::ending`] is as good as any. Every bound by counting
    /// rests on this. A repair that cures two faults, or a moving target breaks it.
    pub countable: bool,
    /// A question that tells nothing makes no later one legal, or cheaper by more than it costs. So it is never
    /// asked. A test that another needs breaks this, and so does one that moves what is hidden.
    pub must_tell: bool,
    /// No path makes a question illegal.
    pub always_legal: bool,
    /// No further question leaves settled cases unsettled, so knowing more never does harm.
    pub stays_settled: bool,
}

impl Laws {
    /// Whether a question that is of no use now never will be, so that cases which none separates are hopeless.
    pub fn are_timeless(self) -> bool {
        self.always_legal && self.must_tell
    }

    pub const NONE: Self =
        Self { countable: false, must_tell: false, always_legal: false, stays_settled: false };
    pub const ALL: Self = Self { countable: true, must_tell: true, always_legal: true, stays_settled: true };
}

/// Rules, with what is declared about them. A model that declares nothing is still solved, only more slowly.
pub trait Model: Rules {
    fn laws(&self) -> Laws {
        Laws::NONE
    }

    /// The most outcomes, besides the hit, that one question can have.
    fn branching(&self) -> u32 {
        u32::MAX
    }

    /// The test that a question is about, where several are about one, as thresholds on a reading are.
    fn test_of(&self, _question: &Question) -> Option<u32> {
        None
    }

    /// Whether the chances of its outcomes are the same after any path. If not, they change only by steps on its test.
    fn is_independent(&self, _question: &Question) -> bool {
        true
    }

    /// Whether there is always another question that tells something, so that a search needs a limit.
    fn has_no_end(&self) -> bool {
        false
    }

    /// What a question costs at least, whatever the path.
    fn least_cost(&self, _question: &Question) -> Amount {
        self.cost_unit().is_none().into()
    }

    /// The outcomes that a question has, in order, given what all the cases show. A lie is any of them.
    fn outcomes_of(&self, _question: &Question, seen: &Seen) -> Vec<Outcome> {
        seen.iter().map(|&(outcome, _)| outcome).sorted_unstable().dedup().collect()
    }

    /// The most answers that `steps` questions can tell apart. With lies it holds only at the start.
    fn capacity(&self, steps: u32) -> u64 {
        if !self.laws().countable {
            return u64::MAX;
        }
        let (branching, hits) = (u64::from(self.branching()), u64::from(self.hit().is_some()));
        (0..steps).fold(1 - hits, |below, _| below.saturating_mul(branching).saturating_add(hits))
    }

    /// Adds the weight of each answer, for cases that come sorted by class. Where answers can end together, it
    /// leaves out enough cases that no two do.
    fn weights_by_answer(&self, at: Situation, weights: &mut SmallVec<[Amount; 32]>) {
        let classes = at.cases.chunk_by(|&a, &b| self.class(a) == self.class(b));
        weights.extend(classes.map(|cases| self.weight(Situation { cases, ..at })));
    }

    /// How many different answers `cases` have.
    fn answers(&self, cases: &[Case]) -> usize {
        cases.iter().map(|&case| self.class(case)).sorted_unstable().dedup().count()
    }

    /// How many of those are sure to need an ending each.
    fn answers_apart(&self, cases: &[Case]) -> usize {
        if self.laws().countable { self.answers(cases) } else { cases.len().min(1) }
    }
}

/// Whether a search has nothing left to choose. Unless a game is countable, even its last guess is a choice.
pub fn is_finished(puzzle: &dyn Model, at: Situation) -> bool {
    if puzzle.laws().countable { puzzle.settled(at) } else { is_named(puzzle, at) }
}

/// Whether one who cannot do the `skipped` questions cannot do this one.
pub fn is_skipped(puzzle: &dyn Model, skipped: &[Question], question: &Question) -> bool {
    let is_on_its_test =
        |other| puzzle.test_of(other).is_some_and(|test| Some(test) == puzzle.test_of(question));
    skipped.contains(question) || skipped.iter().any(is_on_its_test)
}
