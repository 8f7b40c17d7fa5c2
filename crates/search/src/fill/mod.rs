//! Fills the gaps of a strategy, with a usable result at every moment.
//!
//! A greedy tree comes first, or the best in the journal. `worst` or `mean` then improves it, until the lower bound
//! reaches its value or the value to beat.
//!
//! A shard asks of its own first questions what the whole search will. That none of them does better steers it,
//! but is no bound, as another's may.

mod mean;
mod worst;

use std::sync::Mutex;

use oddball_rules::strategy::Strategy;
use oddball_rules::{Amount, Forks, Question, Situation, Step, is_finished, path_cost};
use petgraph::graph::NodeIndex;

use super::grower::Measure;
use super::openings::{Advance, GapLog};
use super::searcher::{Request, Searched};
use super::{Bounds, FillResult, Gap, Goal, Grower, Limits, Meter, NEVER, Objective, Stopped, Task, Total};
use oddball_base::lock;

/// The work of the first turn of deepening. Each turn has twice that of the one before.
const FIRST_TURN: u64 = 500_000_000;

/// `strategy` holds the nodes of the task's gaps.
pub fn fill(task: &Task, strategy: Strategy) -> (FillResult, Bounds) {
    let mut filler = Filler::new(task, strategy);
    let ending = filler.improve();
    let cut_short = matches!(ending, Ok(false) | Err(FillResult::Unknown)) && !filler.is_done;
    let bounds = Bounds { cut_short, ..filler.bounds };
    let (strategy, is_whole) = (filler.grower.strategy, task.shard.is_none());
    let filling = match ending {
        _ if let Some(error) = task.searcher.failure() => FillResult::Failed(error.clone()),
        Ok(optimal) => FillResult::Found { strategy, optimal: optimal && is_whole },
        Err(ending) if is_whole => ending,
        Err(_) => FillResult::Unknown,
    };
    (filling, bounds)
}

/// The first trees found that meet the limit, with no attempt to improve them.
pub fn first_fit(task: &Task, strategy: Strategy) -> Option<Strategy> {
    let mut filler = Filler::new(task, strategy);
    filler.start().ok().map(|()| filler.grower.strategy)
}

/// How many of a gap's first questions a search has settled.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    All,
    /// Those of this shard.
    Share,
    Stopped,
}

/// Whether the gaps have trees within a cap.
enum Fit {
    Found,
    /// This gap has none.
    Impossible(usize),
    /// Some gap has none that starts with a question of this shard.
    NotInShare,
}

struct Filler<'a> {
    task: &'a Task<'a>,
    grower: Grower<'a>,
    /// The most that a case may cost in all.
    cap: Amount,
    bounds: Bounds,
    /// The objective's figure for the trees as they are, even if it does not beat what it should.
    figure: Amount,
    /// For the worst case: what no tree of this shard comes under.
    floor: Amount,
    /// Whether nothing is left for this process to settle, though it may have no verdict.
    is_done: bool,
    /// For the mean: each gap's part of the lower bound that needed no search.
    gap_bounds: Vec<Total>,
    /// For each gap, whether its tree is from the journal.
    resumed: Vec<bool>,
}

impl<'a> Filler<'a> {
    fn new(task: &'a Task<'a>, strategy: Strategy) -> Self {
        let grower = Grower::new(task.puzzle, strategy, task.gaps);
        let (bounds, resumed) = (Bounds::default(), vec![false; task.gaps.len()]);
        Self {
            task,
            grower,
            cap: Amount::MAX,
            bounds,
            figure: 0,
            floor: 0,
            is_done: false,
            gap_bounds: Vec::new(),
            resumed,
        }
    }

    /// Leaves the best trees in the gaps and says whether they are optimal, or says why there are none.
    fn improve(&mut self) -> Result<bool, FillResult> {
        let Task { puzzle, searcher, objective, meter, .. } = *self.task;
        self.first_bound();
        if self.is_unbeatable() {
            return Err(FillResult::Unbeaten);
        }
        self.start()?;
        let ending = match objective {
            Objective::Worst => self.lower_worst(),
            _ => self.lower_mean(meter),
        };
        self.is_done = ending.is_ok();
        if self.bounds.best.is_none() {
            return Err(if self.is_unbeatable() { FillResult::Unbeaten } else { FillResult::Unknown });
        }
        // Where an opponent chooses, there is no mean to lower.
        if ending.is_ok() && objective == Objective::Worst && puzzle.forks() != Forks::ByChoice {
            searcher.forget();
            self.polish();
        }
        Ok(ending.is_ok())
    }

    fn is_unbeatable(&self) -> bool {
        self.bounds.lower_bound >= self.task.beat
    }

    /// Takes the objective's figure for the trees as they are.
    fn note(&mut self, figure: Amount) {
        (self.figure, self.bounds.best) = (figure, Some(figure).filter(|&figure| figure < self.task.beat));
        (self.task.report)(self.bounds);
        self.offer(false);
    }

    fn offer(&self, is_last_for_long: bool) {
        if self.bounds.best.is_some() {
            (self.task.draft)(is_last_for_long, &|| self.grower.strategy.clone());
        }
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
        if is_finished(self.task.puzzle, Situation { cases, path }) {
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
        if is_finished(self.task.puzzle, Situation { cases, path }) {
            return Searched { tree: None, complete: true };
        }
        self.task.searcher.search(Situation { cases, path }, self.limits(path, cap), goal, budget, meter)
    }

    /// The same for a whole gap, whose first questions are followed in a log.
    fn search_gap(
        &self,
        gap: usize,
        cap: Amount,
        goal: Goal,
        budget: Total,
        meter: &Meter,
    ) -> (Option<Vec<Question>>, Reach) {
        let Task { puzzle, searcher, journal, shard, beat, report, .. } = *self.task;
        let Gap { cases, path, node } = &self.task.gaps[gap];
        if is_finished(puzzle, Situation { cases, path }) {
            return (None, Reach::All);
        }
        let (before, bounds) = (self.grower.measure(*node).value, self.bounds);
        let others = self.figure.saturating_sub(before);
        let report = &move |Advance { done, count, best, .. }| {
            let best = best.map(|value| others + value).filter(|&best| best < beat).or(bounds.best);
            report(Bounds { best, openings: (done, count), ..bounds });
        };
        if let Some(journal) = journal.filter(|_| goal == Goal::Best) {
            journal.keep(path, &self.grower.questions(*node));
        }
        let is_only_gap = self.task.gaps.len() == 1;
        self.offer(is_only_gap);
        let found = &|tree: &[Question]| {
            (self.task.draft)(is_only_gap, &|| {
                let mut grower = self.grower.clone();
                grower.replace(*node, tree.to_vec());
                grower.strategy
            });
        };
        let log = GapLog { journal, shard, gap: path, goal, cap, advance: Mutex::default(), report, found };
        let request = Request { limits: self.limits(path, cap), goal, budget, log: Some(&log) };
        let Searched { tree, complete } = searcher.settle(Situation { cases, path }, request, meter);
        // A searcher may also give up with time left, as when its table would be too large.
        let reach = match lock(&log.advance).is_shared {
            _ if complete => Reach::All,
            true if !meter.has_run_out() => Reach::Share,
            _ => Reach::Stopped,
        };
        (tree, reach)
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
    fn start(&mut self) -> Result<(), FillResult> {
        let Task { puzzle, searcher, meter, limit, .. } = *self.task;
        (self.task.report)(self.bounds);
        for gap in self.roots() {
            self.grower.grow(self.root(gap), &mut |situation| {
                let greedy =
                    searcher.greedy(situation, Limits::within(limit, situation.path.len() as u32), meter);
                match greedy.map_err(|Stopped| FillResult::Unknown)? {
                    // Where questions can be illegal, another path to these cases may do better.
                    None if puzzle.laws().are_timeless() => {
                        Err(FillResult::Inseparable(situation.cases.to_vec()))
                    }
                    question => Ok(question),
                }
            })?;
            self.resume(gap);
        }
        if searcher.counts_little() && limit.is_some() {
            self.mend(self.cap, FIRST_TURN).map_err(|Stopped| FillResult::Unknown)?;
        }
        match self.fit(self.cap, meter) {
            Ok(Fit::Found) => Ok(()),
            Ok(Fit::Impossible(gap)) => Err(FillResult::OverLimit(gap)),
            Ok(Fit::NotInShare) => {
                self.is_done = true;
                Err(FillResult::Unknown)
            }
            Err(Stopped) => Err(FillResult::Unknown),
        }
    }

    /// Takes the best tree that the journal has for a gap, unless the one in place is better.
    fn resume(&mut self, gap: usize) {
        let Some(journal) = self.task.journal else { return };
        let root = self.root(gap);
        let standing = |filler: &Self| {
            let Measure { value, cost, .. } = filler.grower.measure(root);
            (
                !filler.fits(gap, filler.cap),
                if filler.task.objective == Objective::Worst { cost } else { 0 },
                value,
            )
        };
        let mut best = (standing(self), self.grower.questions(root));
        for tree in journal.trees(&self.task.gaps[gap].path) {
            self.grower.replace(root, tree.clone());
            if self.fits(gap, self.cap) && standing(self) <= best.0 {
                (best, self.resumed[gap]) = ((standing(self), tree), true);
            }
        }
        self.grower.replace(root, best.1);
    }

    fn fits(&self, gap: usize, cap: Amount) -> bool {
        self.grower.measure(self.root(gap)).fits(self.limits(&self.task.gaps[gap].path, cap))
    }

    /// Replaces the trees that exceed the limit or `cap`.
    fn fit(&mut self, cap: Amount, meter: &Meter) -> Result<Fit, Stopped> {
        let mut gaps: Vec<usize> = self.roots().filter(|&gap| !self.fits(gap, cap)).collect();
        // One gap that fails settles it, and counting may show one at once.
        gaps.sort_by_cached_key(|&gap| self.bound(gap, cap) < NEVER);
        let mut fit = Fit::Found;
        for gap in gaps {
            match self.search_gap(gap, cap, Goal::Any, NEVER, meter) {
                (Some(questions), _) => self.grower.replace(self.root(gap), questions),
                (None, Reach::All) => return Ok(Fit::Impossible(gap)),
                (None, Reach::Share) => {
                    fit = Fit::NotInShare;
                    continue;
                }
                (None, Reach::Stopped) => return Err(Stopped),
            }
            // A search that overlooked a limit would be asked again for ever.
            if !self.fits(gap, cap) {
                return Err(Stopped);
            }
        }
        Ok(fit)
    }

    /// Replaces the subtrees that exceed the limit or `cap`, from the leaves up, where a short search can.
    fn mend(&mut self, cap: Amount, turn: u64) -> Result<(), Stopped> {
        for node in self.smallest_first(self.roots()) {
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

    /// The nodes that ask something, each before its parent.
    fn smallest_first(&self, gaps: impl Iterator<Item = usize>) -> Vec<NodeIndex> {
        let mut nodes: Vec<_> = gaps.flat_map(|gap| self.grower.questions_below(self.root(gap))).collect();
        // A node was made after its parent, which may have the same cases.
        nodes.sort_unstable_by_key(|&node| (self.grower.cases(node).len(), std::cmp::Reverse(node)));
        nodes
    }
}
