//! The branch and bound.
//!
//! Given a budget, it finds the best tree whose value is below it, or a lower bound that is not. A move is
//! dropped as soon as the bounds of its parts reach the budget; the bounds are sharpened in rising order of
//! expense: counting, then the memo or a probe, then a search of the part with the budget that is left to it.
//!
//! Of equally good moves the first candidate wins, also when threads try several at once. So the tree
//! depends on neither the budget, the memo nor the threads.

use std::sync::{Arc, Mutex};

use smallvec::SmallVec;

use crate::gates::SHARED_FROM;
use crate::memo::SharedMemo;
use crate::tree::MoveTree;
use crate::{Candidate, Limits, Meter, NEVER, Probe, Space, Stopped, Total};
use oddball_base::lock;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Any tree that fits the limits.
    Any,
    /// The tree of least value that fits the limits.
    Best,
}

/// What is known of the best value of a state.
#[derive(Clone)]
pub enum Known<M> {
    Exact(Total, Option<Arc<MoveTree<M>>>),
    AtLeast(Total),
}

impl<M> Known<M> {
    pub fn value(&self) -> Total {
        match *self {
            Self::Exact(value, _) | Self::AtLeast(value) => value,
        }
    }
}

pub type Memory<S> = SharedMemo<(<S as Space>::Key, Limits, Goal), Known<<S as Space>::Move>>;

/// Tells a thread that another has made its work needless.
type Needless<'a> = &'a (dyn Fn() -> bool + Sync);

/// A move that is about to be tried, for the caller of [`Search::expand`] to try or to answer for.
pub struct Turn<'a, M> {
    pub chosen: &'a M,
    /// Its place among the candidates, and how many they are if that is known.
    pub place: usize,
    pub count: Option<usize>,
    pub budget: Total,
    pub attempt: &'a dyn Fn() -> Result<Known<M>, Stopped>,
}

type Taking<'a, M> = &'a (dyn Fn(Turn<M>) -> Result<Known<M>, Stopped> + Sync);

pub struct Search<'a, S: Space> {
    pub space: &'a S,
    pub memory: &'a Memory<S>,
    pub goal: Goal,
    pub meter: &'a Meter<'a>,
}

/// The moves of one state, as threads take them and report back.
pub struct Expansion<'a, M> {
    moves: std::iter::Enumerate<Box<dyn Iterator<Item = Candidate<M>> + Send + 'a>>,
    budget: Total,
    /// The best tree so far, and its place among the candidates.
    pub leader: Option<(usize, Known<M>)>,
    /// A lower bound for the moves that lost.
    losers: Total,
    /// Whether moves were left untried for lack of time.
    pub cut_short: bool,
    finished: bool,
}

impl<M> Expansion<'_, M> {
    /// What the move at `place` must come under to win.
    fn budget(&self, place: usize, goal: Goal) -> Total {
        match (&self.leader, goal) {
            (None, _) => self.budget,
            (Some((lead, _)), Goal::Any) => {
                if place < *lead {
                    self.budget
                } else {
                    0
                }
            }
            (Some((lead, best)), Goal::Best) => best.value() + Total::from(place < *lead),
        }
    }

    fn next(&mut self, goal: Goal) -> Option<(usize, Candidate<M>)> {
        // Candidates may be made lazily, so none is asked for that could not win.
        while !self.finished && !self.cut_short && self.budget(usize::MAX, goal) > 0 {
            let (place, choice) = self.moves.next()?;
            let budget = self.budget(place, goal);
            if choice.bound < budget {
                return Some((place, choice));
            }
            self.finished = choice.bound_of_rest >= budget;
            self.losers = self.losers.min(if self.finished { choice.bound_of_rest } else { choice.bound });
        }
        None
    }
}

impl<S: Space> Search<'_, S> {
    /// What can be said of a state without searching it.
    pub fn estimate(&self, state: &S::State, limits: Limits, bound: Total, budget: Total) -> Known<S::Move> {
        let key = self.space.key(state).map(|(key, bytes)| ((key, limits, self.goal), bytes));
        match key.as_ref().and_then(|(key, _)| self.memory.get(key)) {
            Some(Known::AtLeast(value)) => return Known::AtLeast(value.max(bound)),
            Some(exact) => return exact,
            None => {}
        }
        let known = match self.space.probe(state, limits, budget) {
            Probe::Exact(value, _) => Known::Exact(value, None),
            Probe::AtLeast(value) if value <= bound => return Known::AtLeast(bound),
            Probe::AtLeast(value) => Known::AtLeast(value),
        };
        if let Some((key, bytes)) = key {
            self.memory.insert(key, known.clone(), bytes);
        }
        known
    }

    /// Tries the moves of a state, until `bound` is reached or none is left.
    pub fn expand<'a>(
        &'a self,
        state: &S::State,
        limits: Limits,
        bound: Total,
        budget: Total,
        needless: Needless,
        take: Taking<S::Move>,
    ) -> Expansion<'a, S::Move> {
        let candidates = self.space.candidates(state, limits, budget, self.meter);
        let state = candidates.prepared.as_ref().unwrap_or(state);
        let count = candidates.moves.size_hint().1;
        let (moves, losers) = (candidates.moves.enumerate(), candidates.omitted);
        let expansion =
            Mutex::new(Expansion { moves, budget, leader: None, losers, cut_short: false, finished: false });
        let shared = self.meter.threads > 1 && self.space.size(state) >= SHARED_FROM;

        let try_one = || {
            let Some((place, choice)) = lock(&expansion).next(self.goal) else { return false };
            let budget = || lock(&expansion).budget(place, self.goal);
            let beaten = || budget() <= choice.bound.max(bound);
            let either = || needless() || beaten();
            let chosen = &choice.chosen;
            let attempt =
                &|| self.attempt(state, chosen, limits, &budget, if shared { &either } else { needless });
            let result = take(Turn { chosen, place, count, budget: budget(), attempt });
            let cut_short = result.is_err() && !beaten();
            let mut expansion = lock(&expansion);
            match result {
                Ok(exact @ Known::Exact(value, _)) if value < expansion.budget(place, self.goal) => {
                    expansion.leader = Some((place, exact));
                    expansion.finished |= value <= bound;
                }
                Ok(known) => expansion.losers = expansion.losers.min(known.value()),
                Err(Stopped) => expansion.cut_short |= cut_short,
            }
            true
        };
        let try_all = || while try_one() {};
        // Without a budget, the first move is left to set one before others are tried beside it.
        if !shared {
            try_all();
        } else if budget < NEVER || try_one() {
            rayon::scope(|scope| {
                (1..self.meter.threads).for_each(|_| scope.spawn(|_| try_all()));
                try_all();
            });
        }
        let mut expansion = expansion.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        // Candidates that ran out of time look like ones that ended.
        expansion.cut_short |= self.meter.has_run_out();
        expansion
    }

    /// The result of an expansion that was not cut short, which is remembered.
    pub fn conclude(
        &self,
        state: &S::State,
        limits: Limits,
        expansion: Expansion<S::Move>,
    ) -> Known<S::Move> {
        let known =
            expansion.leader.map_or(Known::AtLeast(expansion.losers.max(expansion.budget)), |(_, best)| best);
        if let Some((key, bytes)) = self.space.key(state) {
            let tree_bytes =
                if matches!(known, Known::Exact(..)) { 2 * size_of::<MoveTree<S::Move>>() + 64 } else { 0 };
            self.memory.insert((key, limits, self.goal), known.clone(), bytes + tree_bytes);
        }
        known
    }

    /// The best tree that starts with `chosen`, if it comes under the budget.
    pub fn attempt(
        &self,
        state: &S::State,
        chosen: &S::Move,
        limits: Limits,
        budget: &dyn Fn() -> Total,
        needless: Needless,
    ) -> Result<Known<S::Move>, Stopped> {
        self.meter.tick(self.space.effort(state))?;
        if needless() {
            return Err(Stopped);
        }
        let split = self.space.split(state, chosen, limits);
        let limits = limits.after(split.cost);
        let mut parts: SmallVec<[_; 16]> =
            split.parts.iter().map(|(_, part)| Known::AtLeast(self.space.bound(part, limits))).collect();
        let mut total = split.paid + parts.iter().map(Known::value).sum::<Total>();
        for searching in [false, true] {
            let mut ceiling = budget();
            for ((_, part), known) in split.parts.iter().zip(&mut parts) {
                if total >= ceiling {
                    return Ok(Known::AtLeast(total.min(NEVER)));
                }
                let Known::AtLeast(bound) = *known else { continue };
                let own = if ceiling == NEVER { NEVER } else { ceiling - (total - bound) };
                *known = if searching {
                    // The path can be as long as the puzzle has cases, so the stack grows on the heap.
                    let expansion = stacker::maybe_grow(64 << 10, 1 << 20, || {
                        self.expand(part, limits, bound, own, needless, &|turn| (turn.attempt)())
                    });
                    ceiling = budget();
                    if expansion.cut_short {
                        return Err(Stopped);
                    } else {
                        self.conclude(part, limits, expansion)
                    }
                } else {
                    self.estimate(part, limits, bound, own)
                };
                total = total - bound + known.value();
            }
        }
        let mut rest = Vec::new();
        for ((outcome, _), known) in split.parts.iter().zip(parts) {
            match known {
                Known::Exact(_, tree) => rest.extend(tree.map(|tree| (*outcome, tree))),
                Known::AtLeast(_) => return Ok(Known::AtLeast(total.min(NEVER))),
            }
        }
        Ok(Known::Exact(total, Some(Arc::new(MoveTree { first: chosen.clone(), rest }))))
    }
}
