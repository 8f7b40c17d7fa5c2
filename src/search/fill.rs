//! Fills the gaps of a strategy, with a usable result at every moment.
//!
//! A greedy tree comes first. For the least worst case, the cap on cost is then lowered until no tree fits.
//! For the least mean, each subtree is solved exactly, the smallest first, so that the last search, at the
//! root, starts with a tight budget and time that runs out has still bought something.
//!
//! Where counting bounds little, the first bound is far too low, and a search takes longer the more it is
//! allowed. So the cap is raised from below instead, by turns with mending the deepest branches of the best tree.

use petgraph::graph::NodeIndex;

use super::searcher::Searched;
use super::{Bounds, Filling, Gap, Goal, Grower, Limits, Meter, NEVER, Objective, Stopped, Task, Total};
use crate::puzzle::{Amount, Forks, Situation, Step, path_cost};
use crate::strategy::Strategy;

/// The work spent on lowering the mean once the worst case is settled: a few tenths of a second.
const POLISH: u64 = 400_000_000;
/// Where counting bounds little, the work for each question of the tree on making it smaller.
const POLISH_EACH: u64 = 1_000_000;
/// The work of the first turn of deepening. Each turn has twice that of the one before.
const FIRST_TURN: u64 = 500_000_000;

/// `strategy` holds the nodes of the task's gaps.
pub fn fill(task: &Task, strategy: Strategy) -> (Filling, Bounds) {
    let mut filler = Filler::new(task, strategy);
    filler.first_bound();
    if let Err(ending) = filler.start() {
        return (ending, filler.bounds);
    }
    let optimal = match task.objective {
        Objective::Mean => filler.lower_mean(task.meter).is_ok(),
        Objective::Worst if task.searcher.counts_little() => filler.deepen().is_ok(),
        Objective::Worst => filler.lower_worst().is_ok(),
    };
    // Where an opponent chooses, there is no mean to lower.
    if optimal && task.objective == Objective::Worst && task.puzzle.forks() != Forks::ByChoice {
        task.searcher.forget();
        filler.polish();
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
        if searcher.counts_little() && limit.is_some() {
            self.mend(self.cap, FIRST_TURN).map_err(|Stopped| Filling::Unknown)?;
        }
        match self.fit(self.cap, meter) {
            Ok(None) => Ok(()),
            Ok(Some(gap)) => Err(Filling::OverLimit(gap)),
            Err(Stopped) => Err(Filling::Unknown),
        }
    }

    fn fits(&self, gap: usize, cap: Amount) -> bool {
        self.grower.measure(self.root(gap)).fits(self.limits(&self.task.gaps[gap].path, cap))
    }

    /// Replaces the trees that exceed the limit or `cap`. Returns a gap for which that cannot be done.
    fn fit(&mut self, cap: Amount, meter: &Meter) -> Result<Option<usize>, Stopped> {
        let mut gaps: Vec<usize> = self.roots().filter(|&gap| !self.fits(gap, cap)).collect();
        // One gap that fails settles it, and counting may show one at once.
        gaps.sort_by_cached_key(|&gap| self.bound(gap, cap) < NEVER);
        for gap in gaps {
            match self.search(self.root(gap), cap, Goal::Any, NEVER, meter) {
                Searched { tree: Some(questions), .. } => self.grower.replace(self.root(gap), questions),
                Searched { complete: true, .. } => return Ok(Some(gap)),
                Searched { complete: false, .. } => return Err(Stopped),
            }
            // A search that overlooked a limit would be asked again for ever.
            if !self.fits(gap, cap) {
                return Err(Stopped);
            }
        }
        Ok(None)
    }

    /// Replaces the subtrees that exceed the limit or `cap`, from the leaves up, where a short search can.
    fn mend(&mut self, cap: Amount, turn: u64) -> Result<(), Stopped> {
        for node in self.smallest_first() {
            if !self.grower.measure(node).fits(self.limits(&self.grower.path(node), cap)) {
                self.task.meter.tick(turn / 256)?;
                let meter = self.task.meter.rationed(turn / 256);
                if let Some(questions) = self.search(node, cap, Goal::Any, NEVER, &meter).tree {
                    self.grower.replace(node, questions);
                }
            }
        }
        Ok(())
    }

    /// Notes the worst case of the trees as they are. Returns how far it is above the lower bound, if at all.
    fn slack(&mut self) -> Option<Amount> {
        let worst = self
            .roots()
            .map(|gap| self.spent(&self.task.gaps[gap].path) + self.grower.measure(self.root(gap)).cost);
        let best = worst.fold(self.task.kept, Amount::max);
        (self.cap, self.bounds.best) = (best, Some(best));
        (self.task.report)(self.bounds);
        best.checked_sub(self.bounds.lower_bound).filter(|&slack| slack > 0)
    }

    /// Either brings the trees within `cap`, or raises the lower bound above it.
    fn decide(&mut self, cap: Amount, meter: &Meter) -> Result<(), Stopped> {
        if self.fit(cap, meter)?.is_some() {
            self.bounds.lower_bound = cap + 1;
        }
        Ok(())
    }

    fn lower_worst(&mut self) -> Result<(), Stopped> {
        while let Some(slack) = self.slack() {
            // Near the best, as finding a tree is far quicker than proving that there is none.
            self.decide(self.cap - slack.div_ceil(4), self.task.meter)?;
        }
        Ok(())
    }

    fn deepen(&mut self) -> Result<(), Stopped> {
        let (mut turn, unit) = (FIRST_TURN, self.task.puzzle.cost_unit().is_some());
        while let Some(slack) = self.slack() {
            // Steps rise one at a time. Costs have no such unit.
            let low = self.bounds.lower_bound;
            let cap = if unit { low + (slack / 2).min(low / 4) } else { low };
            if self.decide(cap, &self.task.meter.rationed(turn)).is_ok() {
                continue;
            }
            let mut ending = self.task.meter.tick(turn);
            let mut before = None;
            while let Some(slack) = self.slack().filter(|&slack| before.replace(slack) != Some(slack)) {
                ending?;
                ending = self.mend(self.cap - slack.div_ceil(8), turn);
            }
            turn = turn.saturating_mul(2);
        }
        Ok(())
    }

    /// Tidies trees whose worst case is the least, which holds whether or not this ends.
    fn polish(&mut self) {
        let Task { searcher, meter, .. } = *self.task;
        if !searcher.counts_little() {
            let _ = self.lower_mean(&meter.rationed(POLISH));
            return;
        }
        let nodes = self.smallest_first();
        let work = POLISH.min(POLISH_EACH * nodes.len() as u64);
        let shrinking = meter.rationed(work);
        for node in nodes.into_iter().take_while(|_| !shrinking.has_run_out()) {
            let (cases, path) = (self.grower.cases(node), &self.grower.path(node));
            let (limits, size) = (self.limits(path, self.cap), self.grower.questions_below(node).len());
            if let Some(questions) = searcher.smaller(Situation { cases, path }, limits, size, &shrinking) {
                self.grower.replace(node, questions);
            }
        }
        let _ = self.lower_mean(&meter.rationed(work / 4));
    }

    /// The nodes that ask something, each before its parent.
    fn smallest_first(&self) -> Vec<NodeIndex> {
        let mut nodes: Vec<_> =
            self.roots().flat_map(|gap| self.grower.questions_below(self.root(gap))).collect();
        // A node was made after its parent, which may have the same cases.
        nodes.sort_unstable_by_key(|&node| (self.grower.cases(node).len(), std::cmp::Reverse(node)));
        nodes
    }

    fn lower_mean(&mut self, meter: &Meter) -> Result<(), Stopped> {
        let is_objective = self.task.objective == Objective::Mean;
        let mut total =
            self.task.kept + self.roots().map(|gap| self.grower.measure(self.root(gap)).value).sum::<Total>();
        let may_grow = is_objective || !self.task.searcher.counts_little();
        for node in self.smallest_first() {
            if is_objective {
                self.bounds.best = Some(total);
                (self.task.report)(self.bounds);
            }
            meter.tick(0)?;
            let before = self.grower.measure(node).value;
            let Searched { tree, complete } = self.search(node, self.cap, Goal::Best, before, meter);
            let is_wanted = |tree: &Vec<_>| may_grow || tree.len() <= self.grower.questions_below(node).len();
            if let Some(questions) = tree.filter(is_wanted) {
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
