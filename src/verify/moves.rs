//! Where each case may be now, in a puzzle whose questions move what is hidden.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, broken_law};
use oddball_rules::{Case, Forks, Rules, Seen, Step};

use super::run::{Run, VisitId};

/// For each state, the cases that may be in it.
type Places = BTreeMap<Case, BTreeSet<Case>>;

pub struct Moves {
    /// At the visit in hand, and at those still to come.
    now: Places,
    pending: BTreeMap<VisitId, Places>,
}

impl Moves {
    pub fn start(cases: u32) -> Self {
        let places = (0..cases).map(|case| (case, [case].into())).collect();
        Self { now: Places::new(), pending: [(0, places)].into() }
    }

    pub fn arrive(&mut self, id: VisitId, run: &mut Run) {
        self.now = self.pending.remove(&id).unwrap_or_default();
        run.moved.insert(id, self.now.keys().copied().collect());
    }

    /// Turns what the states show into what the cases do.
    pub fn by_case(&self, seen: &Seen) -> Seen {
        let cases = |&(number, state): &(u32, Case)| self.now[&state].iter().map(move |&case| (number, case));
        seen.iter().flat_map(cases).sorted_unstable().dedup().collect()
    }

    /// Moves the states that show the outcome of `step` on to `child`. Returns the work that this took.
    pub fn branch(
        &mut self,
        puzzle: &dyn Rules,
        child: VisitId,
        seen: &Seen,
        step: &Step,
    ) -> Result<u64, Diagnostic> {
        let (places, mut work) = (self.pending.entry(child).or_default(), 0);
        for &(_, state) in seen.iter().filter(|(outcome, _)| *outcome == step.1) {
            let mut next = Vec::new();
            puzzle.step_on(state, step, &mut next)?;
            if next.is_empty() {
                return Err(broken_law("a case has nowhere to go"));
            }
            if next.len() > 1 && puzzle.forks() != Forks::ByChoice {
                return Err(broken_law("a case has several ways to go, and no opponent chooses"));
            }
            work += (next.len() * self.now[&state].len()) as u64;
            next.into_iter().for_each(|next| places.entry(next).or_default().extend(&self.now[&state]));
        }
        Ok(work)
    }
}
