//! Rows with different answers that no test is sure to separate.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Table;
use crate::diagnostic::Diagnostic;
use crate::puzzle::{Case, Model, Settings};

#[derive(Default)]
pub struct Ties {
    /// With `ties: group`, the answers of each group. Their classes follow those of the plain answers.
    pub groups: Vec<Vec<u32>>,
    /// Without it, the cases of one tie.
    pub fatal: Option<Vec<Case>>,
}

impl Table {
    /// Has the `ties` that were found answered together, or else keeps one to say why no strategy exists.
    pub(super) fn settle_ties(
        &mut self,
        settings: &Settings,
        ties: Vec<Vec<Case>>,
        groups_ties: bool,
    ) -> Result<(), Diagnostic> {
        match (groups_ties, self.has_forks) {
            (true, true) if !ties.is_empty() => {
                let too_many = || {
                    settings.too_large("ties", "too many rows overlap to group them", "drop `ties: group`")
                };
                self.group(&self.chains().ok_or_else(too_many)?);
            }
            (true, _) => self.group(&ties),
            (false, _) => self.ties.fatal = ties.into_iter().next(),
        }
        Ok(())
    }

    /// Ties with the same list of answers are one group, as nothing is left to tell.
    fn group(&mut self, ties: &[Vec<Case>]) {
        let mut classes = FxHashMap::default();
        for cases in ties {
            let answers =
                cases.iter().map(|&case| self.row(case).answer).sorted_unstable().dedup().collect_vec();
            let class = *classes.entry(answers).or_insert_with_key(|answers| {
                self.ties.groups.push(answers.clone());
                self.answers.len() + self.ties.groups.len() as u32 - 1
            });
            cases.iter().for_each(|&case| self.classes[case as usize] = class);
        }
    }

    pub(super) fn group_of(&self, case: Case) -> Option<&Vec<u32>> {
        self.ties.groups.get(self.class(case).checked_sub(self.answers.len())? as usize)
    }
}
