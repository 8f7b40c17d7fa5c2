//! The least worst case: the cap on cost is lowered until no tree fits.
//!
//! Where counting bounds little, the first bound is far too low, and a search takes longer the more it is
//! allowed. So the cap is raised from below instead, by turns with mending the deepest branches of the best tree.

use oddball_rules::{Amount, Situation};

use super::{FIRST_TURN, Filler, Fit};
use crate::caps::{Approach, Capped, Open, narrow, rounds};
use crate::{Meter, Stopped, Task};

/// Where counting bounds little, the work for each question of the tree on making it smaller.
const POLISH_EACH: u64 = 1_000_000;

impl Capped for Filler<'_> {
    type Halt = Stopped;

    /// Also notes the worst case of the trees as they are.
    fn open(&mut self) -> Option<Open> {
        let worst = self
            .roots()
            .map(|gap| self.spent(&self.task.gaps[gap].path) + self.grower.measure(self.root(gap)).cost);
        let best = worst.fold(self.task.kept, Amount::max);
        self.cap = best.min(self.task.beat);
        self.note(best);
        self.floor = self.floor.max(self.bounds.lower_bound);
        (self.floor < self.cap).then(|| Open { low: self.floor, high: self.cap - 1 })
    }
}

impl Filler<'_> {
    /// Either brings the trees within `cap`, or raises the floor above it.
    fn decide(&mut self, cap: Amount, meter: &Meter) -> Result<(), Stopped> {
        match self.fit(cap, meter)? {
            Fit::Found => {}
            Fit::Impossible(_) => self.bounds.lower_bound = cap + 1,
            Fit::NotInShare => self.floor = cap + 1,
        }
        Ok(())
    }

    pub fn lower_worst(&mut self) -> Result<(), Stopped> {
        // Near the best, as finding a tree is far quicker than proving that there is none.
        let from_above = Approach::<Self> {
            cap: |_, Open { low, high }, _| Some(high - (high - low) / 4),
            attempt: |filler, cap, _| filler.decide(cap, filler.task.meter),
            divisor: 1,
        };
        // Steps rise one at a time. Costs have no such unit.
        let from_below = Approach::<Self> {
            cap: |filler, Open { low, high }, setbacks| {
                let stride =
                    filler.task.puzzle.cost_unit().map_or(0, |_| (high - low).div_ceil(2).min(low / 4));
                (setbacks == 0).then_some(low + stride)
            },
            attempt: |filler, cap, work| {
                let meter = filler.task.meter;
                filler.decide(cap, &meter.rationed(work)).or_else(|Stopped| meter.tick(work))
            },
            divisor: 1,
        };
        let mending = Approach::<Self> {
            cap: |_, Open { low, high }, setbacks| (setbacks == 0).then_some(high - (high - low) / 8),
            attempt: Self::mend,
            divisor: 1,
        };
        let approaches: &[_] =
            if self.task.searcher.counts_little() { &[from_below, mending] } else { &[from_above] };
        narrow(self, approaches, rounds(FIRST_TURN, 2))
    }

    /// Tidies trees whose worst case is the least, which holds whether or not this ends.
    pub fn polish(&mut self) {
        let Task { searcher, meter, .. } = *self.task;
        if !searcher.counts_little() {
            let _ = self.lower_mean(&meter.rationed(searcher.polish()));
            return;
        }
        let nodes = self.smallest_first(self.roots());
        let work = searcher.polish().min(POLISH_EACH * nodes.len() as u64);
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
}
