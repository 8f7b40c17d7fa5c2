//! The least mean: each subtree is solved exactly, the smallest first. So the last search, at the root, starts
//! with a tight budget, and time that runs out has still bought something.

use super::{Filler, Reach};
use crate::searcher::Searched;
use crate::{Goal, Meter, Objective, Stopped, Total};

impl Filler<'_> {
    pub fn lower_mean(&mut self, meter: &Meter) -> Result<(), Stopped> {
        let is_objective = self.task.objective == Objective::Mean;
        let mut total =
            self.task.kept + self.roots().map(|gap| self.grower.measure(self.root(gap)).value).sum::<Total>();
        let may_grow = is_objective || !self.task.searcher.counts_little();
        // The subtrees of a tree from the journal have been solved already.
        let (resumed, fresh): (Vec<_>, Vec<_>) =
            self.roots().partition(|&gap| is_objective && self.resumed[gap]);
        let resumed = Vec::from_iter(resumed.into_iter().map(|gap| self.root(gap)));
        if is_objective {
            self.note(total);
        }
        for node in resumed.into_iter().chain(self.smallest_first(fresh.into_iter())) {
            if self.is_unbeatable() {
                return Ok(());
            }
            // Even a node that the memo answers for takes a while.
            meter.tick(5000)?;
            let (before, gap) =
                (self.grower.measure(node).value, self.grower.gap(node).filter(|_| is_objective));
            // A gap must leave room for the lower bounds of the others.
            let room = gap.map(|gap| self.task.beat - (self.bounds.lower_bound - self.gap_bounds[gap]));
            let budget = before.min(room.unwrap_or(before));
            let (tree, reach) = match gap {
                Some(gap) => self.search_gap(gap, self.cap, Goal::Best, budget, meter),
                None => {
                    let Searched { tree, complete } = self.search(node, self.cap, Goal::Best, budget, meter);
                    (tree, if complete { Reach::All } else { Reach::Stopped })
                }
            };
            let is_wanted = |tree: &Vec<_>| may_grow || tree.len() <= self.grower.questions_below(node).len();
            if let Some(questions) = tree.filter(is_wanted) {
                self.grower.replace(node, questions);
                total = total + self.grower.measure(node).value - before;
            }
            if is_objective {
                self.note(total);
            }
            if reach == Reach::Stopped {
                return Err(Stopped);
            }
            if let Some(gap) = gap.filter(|_| reach == Reach::All) {
                let least = self.grower.measure(node).value.min(budget);
                self.bounds.lower_bound += least.saturating_sub(self.gap_bounds[gap]);
            }
        }
        Ok(())
    }
}
