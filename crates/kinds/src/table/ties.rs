//! Rows with different answers that no test is sure to separate.
//!
//! With `ties: group` a leaf lists the answers that are left. If each cell has one value, a row ends with the same
//! list on every path, and the rows with one list are simply a class. If not, the list depends on the path (`lists`),
//! and what is kept here says which answers can never be in one, for the bounds.

use itertools::Itertools;
use oddball_rules::{Amount, Case, Rules};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Table;
use super::overlap::Lookalikes;

#[derive(Clone, Default)]
pub struct Ties {
    /// The lists that are the same on every path. Their classes follow those of the plain answers.
    groups: Vec<Vec<u32>>,
    /// For each case, if the lists depend on the path. A class is then one answer.
    pub lookalikes: Vec<Lookalikes>,
    pub may_group: bool,
    pub may_unsettle: bool,
    /// Without `ties: group`, the cases of one tie.
    pub fatal: Option<Vec<Case>>,
}

impl Ties {
    pub fn lists_vary(&self) -> bool {
        !self.lookalikes.is_empty()
    }

    pub fn are_grouped(&self) -> bool {
        self.lists_vary() || !self.groups.is_empty()
    }
}

impl Table {
    /// Has the `ties` that were found answered together, or else keeps one to say why no strategy exists.
    pub(super) fn settle_ties(&mut self, ties: Vec<Vec<Case>>, groups_ties: bool) {
        self.ties.may_group = groups_ties;
        match (groups_ties, self.has_forks) {
            // Which tests can separate rows then depends on the others that are left.
            (true, _) if self.needs.exist() || self.needs.has_repeats => {
                self.ties.lookalikes = vec![Lookalikes::Many; self.classes.len()];
                self.ties.may_unsettle = self.has_forks;
            }
            (true, _) if self.needs.has_inapplicable => {
                self.let_lists_vary();
                self.ties.may_unsettle = self.has_forks && self.ties.lists_vary();
            }
            (true, true) => self.let_lists_vary(),
            (true, false) => self.group(&ties),
            (false, _) => {
                self.ties.fatal = ties.into_iter().next().filter(|_| self.repairs.last_resort.is_none())
            }
        }
    }

    /// The answers of some cases, in order.
    pub(super) fn list(&self, cases: &[Case]) -> Vec<u32> {
        cases.iter().map(|&case| self.row(case).answer).sorted_unstable().dedup().collect()
    }

    /// Ties with the same list of answers are one group, as nothing is left to tell.
    fn group(&mut self, ties: &[Vec<Case>]) {
        let mut classes = FxHashMap::default();
        for cases in ties {
            let class = *classes.entry(self.list(cases)).or_insert_with_key(|answers| {
                self.ties.groups.push(answers.clone());
                self.answers.len() + self.ties.groups.len() as u32 - 1
            });
            cases.iter().for_each(|&case| self.classes[case as usize] = class);
        }
    }

    pub(super) fn group_of(&self, case: Case) -> Option<&Vec<u32>> {
        self.ties.groups.get(self.class(case).checked_sub(self.answers.len())? as usize)
    }

    fn let_lists_vary(&mut self) {
        let mut lookalikes = self.lookalikes().unwrap_or_else(|| vec![Lookalikes::Many; self.classes.len()]);
        // For each answer: its cases, and the most lookalikes of any.
        let mut tallies = vec![(0, 0); self.answers.len() as usize];
        for (&class, own) in self.classes.iter().zip(&lookalikes) {
            let (cases, most) = &mut tallies[class as usize];
            (*cases, *most) = (*cases + 1, own.at_most().max(*most));
        }
        if tallies.iter().all(|&(_, most)| most == 0) {
            return;
        }
        // Otherwise a list is right just if all its rows can show the same, and what is left of them still can.
        // But a `no` may take the one value that two cells share, and an answer may lose the row that fitted.
        let has_partial_cells = self
            .columns
            .iter()
            .any(|column| column.sets.iter().any(|set| set.len() < column.values.len() as usize));
        self.ties.may_unsettle = self.is_binary() && has_partial_cells
            || tallies.iter().any(|&(cases, most)| cases > 1 && most > 0);

        // The bounds take the classes in order, and count more of them if the plainest come first.
        let mut ranks = vec![0; tallies.len()];
        let order = (0..tallies.len()).sorted_by_key(|&answer| tallies[answer].1);
        order.zip(0..).for_each(|(answer, rank)| ranks[answer] = rank);
        let listed = lookalikes.iter_mut().flat_map(|own| match own {
            Lookalikes::Few(classes) => &mut classes[..],
            Lookalikes::Many => &mut [],
        });
        listed.chain(&mut self.classes).for_each(|class| *class = ranks[*class as usize]);
        self.ties.lookalikes = lookalikes;
    }

    /// False only if no leaf can have both cases.
    pub(super) fn may_end_together(&self, a: Case, b: Case) -> bool {
        let is_like = |case: Case, other| self.ties.lookalikes[case as usize].may_have(self.class(other));
        self.class(a) == self.class(b) || self.ties.lists_vary() && is_like(a, b) && is_like(b, a)
    }

    /// Whether a case may look like one of some `classes` that are not its own. They are sorted.
    pub(super) fn may_look_like(&self, case: Case, classes: &[u32]) -> bool {
        match self.ties.lookalikes.get(case as usize) {
            None => false,
            Some(Lookalikes::Few(own)) => own.iter().any(|class| classes.binary_search(class).is_ok()),
            Some(Lookalikes::Many) => classes.iter().any(|&class| class != self.class(case)),
        }
    }

    /// Adds to `sums` the weight of each class, for cases that come sorted by class. It passes over any case that
    /// may look like a class already taken, so no leaf has weight from two of the sums.
    pub(super) fn add_by_answer(
        &self,
        cases: impl Iterator<Item = (Case, Amount)>,
        sums: &mut SmallVec<[Amount; 32]>,
    ) {
        let mut taken = SmallVec::<[u32; 32]>::new();
        for (case, weight) in cases {
            match sums.last_mut() {
                _ if self.may_look_like(case, &taken) => {}
                Some(sum) if taken.last() == Some(&self.class(case)) => *sum += weight,
                _ => {
                    taken.push(self.class(case));
                    sums.push(weight);
                }
            }
        }
    }
}
