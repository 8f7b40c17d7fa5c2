//! The least worst case: the cap on cost is lowered until no tree fits.
//!
//! Where counting bounds little, the first bound is far too low, and a search takes longer the more it is
//! allowed. So the cap is raised from below instead, by turns with mending the deepest branches of the best tree.

use oddball_rules::{Amount, Situation};

use super::{FIRST_TURN, Filler, Fit};
use crate::{Meter, Stopped, Task};

/// The work spent on lowering the mean once the worst case is settled: a few tenths of a second.
const POLISH: u64 = 400_000_000;
/// Where counting bounds little, the work for each question of the tree on making it smaller.
const POLISH_EACH: u64 = 1_000_000;

impl Filler<'_> {
    /// Notes the worst case of the trees as they are, or the one to beat. Returns how far it is above the
    /// floor, if at all.
    fn slack(&mut self) -> Option<Amount> {
        let worst = self
            .roots()
            .map(|gap| self.spent(&self.task.gaps[gap].path) + self.grower.measure(self.root(gap)).cost);
        let best = worst.fold(self.task.kept, Amount::max);
        self.cap = best.min(self.task.beat);
        self.note(best);
        self.floor = self.floor.max(self.bounds.lower_bound);
        self.cap.checked_sub(self.floor).filter(|&slack| slack > 0)
    }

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
        while let Some(slack) = self.slack() {
            // Near the best, as finding a tree is far quicker than proving that there is none.
            self.decide(self.cap - slack.div_ceil(4), self.task.meter)?;
        }
        Ok(())
    }

    pub fn deepen(&mut self) -> Result<(), Stopped> {
        let (mut turn, unit) = (FIRST_TURN, self.task.puzzle.cost_unit().is_some());
        while let Some(slack) = self.slack() {
            // Steps rise one at a time. Costs have no such unit.
            let low = self.floor;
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
    pub fn polish(&mut self) {
        let Task { searcher, meter, .. } = *self.task;
        if !searcher.counts_little() {
            let _ = self.lower_mean(&meter.rationed(POLISH));
            return;
        }
        let nodes = self.smallest_first(self.roots());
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
}
