//! Fills the gaps of a strategy, with a usable result at every moment.
//!
//! A greedy tree comes first. For the least worst case, the cap on cost is then lowered until no tree fits.
//! For the least mean, each subtree is solved exactly, the smallest first, so that the last search, at the
//! root, starts with a tight budget and time that runs out has still bought something.

use super::searcher::Searched;
use super::{Clock, Forest, Goal, NEVER, Room, Searcher, Stopped, Value};
use crate::puzzle::{Amount, Case, Outcome, Path, Puzzle, Situation};

/// The work spent on lowering the mean once the worst case is settled: a few tenths of a second.
const POLISH: u64 = 400_000_000;

/// What `solve` minimises: steps, or cost where questions have costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Objective {
    /// The most that any case takes.
    Worst,
    /// The mean, weighted by the priors.
    Mean,
}

pub struct Gap<P: Puzzle> {
    pub cases: Vec<Case>,
    pub path: Vec<(P::Question, Outcome)>,
}

/// Both are in the objective's unit, and include the part that was kept: a worst cost, or a total value.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub best: Option<Amount>,
    pub lower_bound: Amount,
}

pub enum Filling<'a, P: Puzzle> {
    Found {
        forest: Forest<'a, P>,
        optimal: bool,
    },
    /// No question separates these cases.
    Inseparable(Vec<Case>),
    /// No tree for this gap fits the limit.
    NoRoom(usize),
    Unknown,
}

pub struct Task<'a, P: Puzzle> {
    pub puzzle: &'a P,
    pub searcher: &'a dyn Searcher<P>,
    pub gaps: &'a [Gap<P>],
    pub limit: Option<u32>,
    pub objective: Objective,
    /// The objective's figure for what is kept, the paths to the gaps included.
    pub kept: Amount,
    pub clock: &'a Clock<'a>,
    pub report: &'a dyn Fn(Progress),
}

pub fn fill<'a, P: Puzzle>(task: &'a Task<'a, P>) -> (Filling<'a, P>, Progress) {
    let mut filler = Filler::new(task);
    filler.bound();
    if let Err(ending) = filler.start() {
        return (ending, filler.progress);
    }
    let optimal = match task.objective {
        Objective::Mean => filler.lower_mean(task.clock).is_ok(),
        Objective::Worst => filler.lower_worst().is_ok(),
    };
    if optimal && task.objective == Objective::Worst {
        task.searcher.forget();
        // The worst case is proved whether or not this ends.
        let _ = filler.lower_mean(&task.clock.rationed(POLISH));
    }
    (Filling::Found { forest: filler.forest, optimal }, filler.progress)
}

/// The first trees found that meet the limit, with no attempt to improve them.
pub fn first_fit<'a, P: Puzzle>(task: &'a Task<'a, P>) -> Option<Forest<'a, P>> {
    let mut filler = Filler::new(task);
    filler.start().ok().map(|()| filler.forest)
}

struct Filler<'a, P: Puzzle> {
    task: &'a Task<'a, P>,
    forest: Forest<'a, P>,
    /// The most that a case may cost in all.
    cap: Amount,
    progress: Progress,
    /// A lower bound for the value of each gap.
    floors: Vec<Value>,
}

impl<'a, P: Puzzle> Filler<'a, P> {
    fn new(task: &'a Task<'a, P>) -> Self {
        let forest = Forest::new(task.puzzle, task.gaps);
        Self { task, forest, cap: Amount::MAX, progress: Progress::default(), floors: Vec::new() }
    }

    fn roots(&self) -> std::ops::Range<usize> {
        0..self.task.gaps.len()
    }

    fn spent(&self, path: &Path<P>) -> Amount {
        path.iter().map(|(question, _)| self.task.puzzle.cost(question)).sum()
    }

    fn room(&self, path: &Path<P>, cap: Amount) -> Room {
        let room = Room::within(self.task.limit, path.len() as u32);
        match self.task.puzzle.cost_unit() {
            _ if cap == Amount::MAX => room,
            Some(_) => Room { cost: cap.saturating_sub(self.spent(path)), ..room },
            None => Room { steps: room.steps.min((cap as u32).saturating_sub(path.len() as u32)), ..room },
        }
    }

    fn floor(&self, gap: usize, cap: Amount) -> Value {
        let Gap { cases, path } = &self.task.gaps[gap];
        if self.task.puzzle.settled(cases) {
            return self.forest.measure(gap).value;
        }
        // With many gaps even this takes a while, and 0 is a true bound too.
        if gap > 0 && self.task.clock.tick(0).is_err() {
            return 0;
        }
        self.task.searcher.floor(Situation { cases, path }, self.room(path, cap))
    }

    fn search(&self, node: usize, cap: Amount, goal: Goal, budget: Value, clock: &Clock) -> Searched<P> {
        let (cases, path) = (self.forest.cases(node), &self.forest.path(node));
        if self.task.puzzle.settled(cases) {
            return Searched { tree: None, complete: true };
        }
        self.task.searcher.search(Situation { cases, path }, self.room(path, cap), goal, budget, clock)
    }

    /// The lower bound that needs no search.
    fn bound(&mut self) {
        if self.task.objective == Objective::Mean {
            // A gap that cannot be filled is found out later, and until then counts for nothing.
            let floors = self.roots().map(|gap| self.floor(gap, self.cap));
            self.floors = floors.map(|floor| if floor < NEVER { floor } else { 0 }).collect();
            self.progress.lower_bound = self.task.kept + self.floors.iter().sum::<Value>();
            return;
        }
        let possible = |cap| self.roots().all(|gap| self.floor(gap, cap) < NEVER);
        let start = self.task.gaps.iter().map(|gap| self.spent(&gap.path)).fold(self.task.kept, Amount::max);
        let (mut low, mut high) = (start, start);
        // Double to find a cap that counting allows, and then halve.
        while !possible(high) && (low > start || possible(Amount::MAX)) {
            (low, high) = (high + 1, 2 * high + 1);
        }
        while low < high {
            let middle = low.midpoint(high);
            if possible(middle) { high = middle } else { low = middle + 1 }
        }
        self.progress.lower_bound = low;
    }

    /// Gives each gap a tree within the limit.
    fn start(&mut self) -> Result<(), Filling<'a, P>> {
        let Task { searcher, clock, limit, .. } = *self.task;
        (self.task.report)(self.progress);
        for gap in self.roots() {
            self.forest.grow(gap, |situation| {
                let hunch =
                    searcher.hunch(situation, Room::within(limit, situation.path.len() as u32), clock);
                hunch
                    .map_err(|Stopped| Filling::Unknown)?
                    .ok_or_else(|| Filling::Inseparable(situation.cases.to_vec()))
            })?;
        }
        match self.fit(self.cap) {
            Ok(None) => Ok(()),
            Ok(Some(gap)) => Err(Filling::NoRoom(gap)),
            Err(Stopped) => Err(Filling::Unknown),
        }
    }

    /// Replaces the trees that exceed the limit or `cap`. Returns a gap for which that cannot be done.
    fn fit(&mut self, cap: Amount) -> Result<Option<usize>, Stopped> {
        let exceeds =
            |&gap: &usize| !self.forest.measure(gap).fits(self.room(&self.task.gaps[gap].path, cap));
        let mut gaps: Vec<usize> = self.roots().filter(exceeds).collect();
        // One gap that fails settles it, and counting may show one at once.
        gaps.sort_by_cached_key(|&gap| self.floor(gap, cap) < NEVER);
        for gap in gaps {
            match self.search(gap, cap, Goal::Any, NEVER, self.task.clock) {
                Searched { tree: Some(questions), .. } => self.forest.replace(gap, questions),
                Searched { complete: true, .. } => return Ok(Some(gap)),
                Searched { complete: false, .. } => return Err(Stopped),
            }
        }
        Ok(None)
    }

    fn lower_worst(&mut self) -> Result<(), Stopped> {
        loop {
            let worst =
                self.roots().map(|gap| self.spent(&self.task.gaps[gap].path) + self.forest.measure(gap).cost);
            let best = worst.fold(self.task.kept, Amount::max);
            (self.cap, self.progress.best) = (best, Some(best));
            (self.task.report)(self.progress);
            if self.progress.lower_bound >= best {
                return Ok(());
            }
            // Near the best, as finding a tree is far quicker than proving that there is none.
            let cap = best - (best - self.progress.lower_bound).div_ceil(4);
            if self.fit(cap)?.is_some() {
                self.progress.lower_bound = cap + 1;
            }
        }
    }

    fn lower_mean(&mut self, clock: &Clock) -> Result<(), Stopped> {
        let is_objective = self.task.objective == Objective::Mean;
        let mut total =
            self.task.kept + self.roots().map(|gap| self.forest.measure(gap).value).sum::<Value>();
        let mut nodes: Vec<usize> = self.roots().flat_map(|gap| self.forest.questions_below(gap)).collect();
        nodes.sort_by_key(|&node| self.forest.cases(node).len());
        for node in nodes {
            if is_objective {
                self.progress.best = Some(total);
                (self.task.report)(self.progress);
            }
            clock.tick(0)?;
            let before = self.forest.measure(node).value;
            let Searched { tree, complete } = self.search(node, self.cap, Goal::Best, before, clock);
            if let Some(questions) = tree {
                self.forest.replace(node, questions);
                total -= before - self.forest.measure(node).value;
            }
            if !complete {
                return Err(Stopped);
            }
            if let Some(&floor) = self.floors.get(node) {
                self.progress.lower_bound += self.forest.measure(node).value - floor;
            }
        }
        Ok(())
    }
}
