//! Fills the gaps of a strategy, with a usable result at every moment.
//!
//! A greedy tree comes first. For the least worst case, the cap on cost is then lowered until no tree fits.
//! For the least mean, each subtree is solved exactly, the smallest first, so that the last search, at the
//! root, starts with a tight budget and time that runs out has still bought something.

use petgraph::graph::NodeIndex;

use super::searcher::Searched;
use super::{Gap, Goal, Grower, Limits, Meter, NEVER, Searcher, Stopped, Total};
use crate::puzzle::{Amount, Case, Model, Situation, Step, path_cost};
use crate::strategy::Strategy;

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

/// Both are in the objective's unit, and include the part that was kept: a worst cost, or a total value.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    pub best: Option<Amount>,
    pub lower_bound: Amount,
}

pub enum Filling {
    Found {
        strategy: Strategy,
        optimal: bool,
    },
    /// No question separates these cases.
    Inseparable(Vec<Case>),
    /// No tree for this gap fits the limit.
    OverLimit(usize),
    Unknown,
}

pub struct Task<'a> {
    pub puzzle: &'a dyn Model,
    pub searcher: &'a dyn Searcher,
    pub gaps: &'a [Gap],
    pub limit: Option<u32>,
    pub objective: Objective,
    /// The objective's figure for what is kept, the paths to the gaps included.
    pub kept: Amount,
    pub meter: &'a Meter<'a>,
    pub report: &'a dyn Fn(Bounds),
}

/// `strategy` holds the nodes of the task's gaps.
pub fn fill(task: &Task, strategy: Strategy) -> (Filling, Bounds) {
    let mut filler = Filler::new(task, strategy);
    filler.first_bound();
    if let Err(ending) = filler.start() {
        return (ending, filler.bounds);
    }
    let optimal = match task.objective {
        Objective::Mean => filler.lower_mean(task.meter).is_ok(),
        Objective::Worst => filler.lower_worst().is_ok(),
    };
    if optimal && task.objective == Objective::Worst {
        task.searcher.forget();
        // The worst case is proved whether or not this ends.
        let _ = filler.lower_mean(&task.meter.rationed(POLISH));
    }
    (Filling::Found { strategy: filler.grower.strategy, optimal }, filler.bounds)
}

/// The first trees found that meet the limit, with no attempt to improve them.
pub fn first_fit(task: &Task, strategy: Strategy) -> Option<Strategy> {
    let mut filler = Filler::new(task, strategy);
    filler.start().ok().map(|()| filler.grower.strategy)
}

struct Filler<'a> {
    task: &'a Task<'a>,
    grower: Grower<'a>,
    /// The most that a case may cost in all.
    cap: Amount,
    bounds: Bounds,
    /// A lower bound for the value of each gap.
    gap_bounds: Vec<Total>,
}

impl<'a> Filler<'a> {
    fn new(task: &'a Task<'a>, strategy: Strategy) -> Self {
        let grower = Grower::new(task.puzzle, strategy, task.gaps);
        Self { task, grower, cap: Amount::MAX, bounds: Bounds::default(), gap_bounds: Vec::new() }
    }

    fn roots(&self) -> std::ops::Range<usize> {
        0..self.task.gaps.len()
    }

    fn root(&self, gap: usize) -> NodeIndex {
        self.task.gaps[gap].node
    }

    fn spent(&self, path: &[Step]) -> Amount {
        path_cost(self.task.puzzle, path)
    }

    fn limits(&self, path: &[Step], cap: Amount) -> Limits {
        let limits = Limits::within(self.task.limit, path.len() as u32);
        match self.task.puzzle.cost_unit() {
            _ if cap == Amount::MAX => limits,
            Some(_) => Limits { cost: cap.saturating_sub(self.spent(path)), ..limits },
            None => {
                Limits { steps: limits.steps.min((cap as u32).saturating_sub(path.len() as u32)), ..limits }
            }
        }
    }

    fn bound(&self, gap: usize, cap: Amount) -> Total {
        let Gap { cases, path, .. } = &self.task.gaps[gap];
        if self.task.puzzle.settled(cases) {
            return self.grower.measure(self.root(gap)).value;
        }
        // With many gaps even this takes a while, and 0 is a true bound too.
        if gap > 0 && self.task.meter.tick(0).is_err() {
            return 0;
        }
        self.task.searcher.bound(Situation { cases, path }, self.limits(path, cap))
    }

    fn search(&self, node: NodeIndex, cap: Amount, goal: Goal, budget: Total, meter: &Meter) -> Searched {
        let (cases, path) = (self.grower.cases(node), &self.grower.path(node));
        if self.task.puzzle.settled(cases) {
            return Searched { tree: None, complete: true };
        }
        self.task.searcher.search(Situation { cases, path }, self.limits(path, cap), goal, budget, meter)
    }

    /// The lower bound that needs no search.
    fn first_bound(&mut self) {
        if self.task.objective == Objective::Mean {
            // A gap that cannot be filled is found out later, and until then counts for nothing.
            let bounds = self.roots().map(|gap| self.bound(gap, self.cap));
            self.gap_bounds = bounds.map(|bound| if bound < NEVER { bound } else { 0 }).collect();
            self.bounds.lower_bound = self.task.kept + self.gap_bounds.iter().sum::<Total>();
            return;
        }
        let possible = |cap| self.roots().all(|gap| self.bound(gap, cap) < NEVER);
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
        self.bounds.lower_bound = low;
    }

    /// Gives each gap a tree within the limit.
    fn start(&mut self) -> Result<(), Filling> {
        let Task { puzzle, searcher, meter, limit, .. } = *self.task;
        (self.task.report)(self.bounds);
        for gap in self.roots() {
            self.grower.grow(self.root(gap), &mut |situation| {
                let greedy =
                    searcher.greedy(situation, Limits::within(limit, situation.path.len() as u32), meter);
                match greedy.map_err(|Stopped| Filling::Unknown)? {
                    // Where questions can be illegal, another path to these cases may do better.
                    None if !puzzle.restricts() => Err(Filling::Inseparable(situation.cases.to_vec())),
                    question => Ok(question),
                }
            })?;
        }
        match self.fit(self.cap) {
            Ok(None) => Ok(()),
            Ok(Some(gap)) => Err(Filling::OverLimit(gap)),
            Err(Stopped) => Err(Filling::Unknown),
        }
    }

    /// Replaces the trees that exceed the limit or `cap`. Returns a gap for which that cannot be done.
    fn fit(&mut self, cap: Amount) -> Result<Option<usize>, Stopped> {
        let exceeds = |&gap: &usize| {
            !self.grower.measure(self.root(gap)).fits(self.limits(&self.task.gaps[gap].path, cap))
        };
        let mut gaps: Vec<usize> = self.roots().filter(exceeds).collect();
        // One gap that fails settles it, and counting may show one at once.
        gaps.sort_by_cached_key(|&gap| self.bound(gap, cap) < NEVER);
        for gap in gaps {
            match self.search(self.root(gap), cap, Goal::Any, NEVER, self.task.meter) {
                Searched { tree: Some(questions), .. } => self.grower.replace(self.root(gap), questions),
                Searched { complete: true, .. } => return Ok(Some(gap)),
                Searched { complete: false, .. } => return Err(Stopped),
            }
        }
        Ok(None)
    }

    fn lower_worst(&mut self) -> Result<(), Stopped> {
        loop {
            let worst = self
                .roots()
                .map(|gap| self.spent(&self.task.gaps[gap].path) + self.grower.measure(self.root(gap)).cost);
            let best = worst.fold(self.task.kept, Amount::max);
            (self.cap, self.bounds.best) = (best, Some(best));
            (self.task.report)(self.bounds);
            if self.bounds.lower_bound >= best {
                return Ok(());
            }
            // Near the best, as finding a tree is far quicker than proving that there is none.
            let cap = best - (best - self.bounds.lower_bound).div_ceil(4);
            if self.fit(cap)?.is_some() {
                self.bounds.lower_bound = cap + 1;
            }
        }
    }

    fn lower_mean(&mut self, meter: &Meter) -> Result<(), Stopped> {
        let is_objective = self.task.objective == Objective::Mean;
        let mut total =
            self.task.kept + self.roots().map(|gap| self.grower.measure(self.root(gap)).value).sum::<Total>();
        let mut nodes: Vec<_> =
            self.roots().flat_map(|gap| self.grower.questions_below(self.root(gap))).collect();
        // A node was made after its parent, which may have the same cases.
        nodes.sort_unstable_by_key(|&node| (self.grower.cases(node).len(), std::cmp::Reverse(node)));
        for node in nodes {
            if is_objective {
                self.bounds.best = Some(total);
                (self.task.report)(self.bounds);
            }
            meter.tick(0)?;
            let before = self.grower.measure(node).value;
            let Searched { tree, complete } = self.search(node, self.cap, Goal::Best, before, meter);
            if let Some(questions) = tree {
                self.grower.replace(node, questions);
                total = total + self.grower.measure(node).value - before;
            }
            if !complete {
                return Err(Stopped);
            }
            if let Some(&bound) = self.grower.gap(node).and_then(|gap| self.gap_bounds.get(gap)) {
                self.bounds.lower_bound += self.grower.measure(node).value.saturating_sub(bound);
            }
        }
        Ok(())
    }
}
