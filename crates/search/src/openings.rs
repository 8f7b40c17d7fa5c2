//! The first questions of a search, one by one: to show progress, to resume, and to share the work.
//!
//! A search asks its [`OpeningLog`] before it tries a first question, and tells it the result. A result is a fact about
//! the puzzle: no tree that starts so comes under some value. So it holds for any process and any budget, and a
//! question may be passed over exactly when that value is no lower than the budget of the moment.

use std::sync::Mutex;

use oddball_rules::{Amount, Question, Step};

use crate::{Goal, Limits, NEVER, Total};
use oddball_base::lock;

/// A first question.
pub struct Opening {
    pub question: Question,
    /// Its place in the order of the search, and how many there are if that is known.
    pub place: usize,
    pub count: Option<usize>,
}

pub trait OpeningLog: Sync {
    /// A lower bound for the trees that start so; `None` if it is for another process to find out.
    fn known(&self, opening: &Opening) -> Option<Total>;

    /// No tree that starts so comes under `at_least`. With [`Goal::Any`], only [`NEVER`] says anything.
    fn settle(&self, opening: &Opening, at_least: Total, tree: Option<Vec<Question>>);
}

/// Results that outlast the process, for one puzzle, objective and limit. A gap is known by its path.
pub trait Journal: Sync {
    /// A lower bound in the objective's unit: for the worst case, from the root, and for the mean, from the gap.
    fn at_least(&self, gap: &[Step], opening: &Opening) -> Amount;

    fn record(&self, gap: &[Step], opening: &Opening, at_least: Amount);

    /// The questions of each tree that was kept, as a search gives them.
    fn trees(&self, gap: &[Step]) -> Vec<Vec<Question>>;

    fn keep(&self, gap: &[Step], tree: &[Question]);
}

/// One of several processes that share a journal.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    /// From 0.
    pub index: usize,
    pub count: usize,
}

/// How far the search of one gap has got.
#[derive(Clone, Copy, Default)]
pub struct Advance {
    pub done: usize,
    pub count: Option<usize>,
    /// The value of the best tree that it has found.
    pub best: Option<Total>,
    /// Whether a first question was left to another shard.
    pub is_shared: bool,
}

/// The log of one search of one gap.
pub struct GapLog<'a> {
    pub journal: Option<&'a dyn Journal>,
    pub shard: Option<Shard>,
    pub gap: &'a [Step],
    pub goal: Goal,
    /// The most that a case may cost in all, or that of [`Limits::ANY`].
    pub cap: Amount,
    pub advance: Mutex<Advance>,
    pub report: &'a (dyn Fn(Advance) + Sync),
    /// Hears of each tree that is better than those before it.
    pub found: &'a (dyn Fn(&[Question]) + Sync),
}

impl GapLog<'_> {
    /// What the objective must come to after a question with which no tree fits.
    fn beyond_cap(&self) -> Amount {
        if self.cap == Limits::ANY.cost { NEVER } else { self.cap + 1 }
    }

    fn note(&self, change: impl FnOnce(&mut Advance)) {
        let mut advance = lock(&self.advance);
        change(&mut advance);
        (self.report)(*advance);
    }
}

impl OpeningLog for GapLog<'_> {
    fn known(&self, opening: &Opening) -> Option<Total> {
        let is_anothers = self.shard.is_some_and(|shard| opening.place % shard.count != shard.index);
        self.note(|advance| {
            (advance.done, advance.count) = (advance.done.max(opening.place), opening.count);
            advance.is_shared |= is_anothers;
        });
        let at_least = self.journal.map_or(0, |journal| journal.at_least(self.gap, opening));
        match self.goal {
            _ if is_anothers => None,
            Goal::Best => Some(at_least),
            Goal::Any => Some(if at_least >= self.beyond_cap() { NEVER } else { 0 }),
        }
    }

    fn settle(&self, opening: &Opening, at_least: Total, tree: Option<Vec<Question>>) {
        if let Some(tree) = tree.as_ref().filter(|_| self.goal == Goal::Best) {
            self.note(|advance| {
                if advance.best.is_none_or(|best| at_least < best) {
                    advance.best = Some(at_least);
                    (self.found)(tree);
                }
            });
        }
        let Some(journal) = self.journal else { return };
        tree.into_iter().for_each(|tree| journal.keep(self.gap, &tree));
        match self.goal {
            Goal::Best => journal.record(self.gap, opening, at_least),
            Goal::Any if at_least >= NEVER => journal.record(self.gap, opening, self.beyond_cap()),
            Goal::Any => {}
        }
    }
}
