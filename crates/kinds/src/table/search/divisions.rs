//! The ways to part a column's values in two.

use itertools::Itertools;
use oddball_rules::{Case, Outcome};

use crate::table::Table;
use crate::table::known::Known;
use crate::table::test::Asks;

/// With more groups of values than this, only some of the divisions are tried.
pub const MOST_GROUPS: usize = 10;

impl Table {
    /// The questions about one value.
    pub(super) fn single_values(&self, number: u32, cases: &[Case]) -> Vec<Asks> {
        let column = &self.columns[number as usize];
        let cells = cases.iter().unique_by(|&&case| column.cells[case as usize]);
        let mut values = cells.flat_map(|&case| column.shows(case)).sorted_unstable().dedup().collect_vec();
        // Of two values, the second asks the same.
        values.truncate(values.len() - usize::from(values.len() <= 2).min(values.len()));
        values.into_iter().map(|&value| Asks::Is(value)).collect()
    }

    /// The values that some case can still show. Those that just the same cases show are a group, which is never worth
    /// parting: whatever follows one of them can follow all.
    pub(super) fn value_groups(&self, number: u32, cases: &[Case], known: &Known) -> Vec<Vec<Outcome>> {
        let column = &self.columns[number as usize];
        let cells = cases.iter().unique_by(|&&case| column.cells[case as usize]);
        let shown = cells
            .enumerate()
            .flat_map(|(cell, &case)| known.among(column.shows(case)).map(move |value| (value, cell)));
        let shown = shown.sorted_unstable().collect_vec();
        // A value may also have odds of its own, or allow another test.
        let stands_alone =
            !column.odds.is_empty() || self.needs.is_needed(number) || self.needs.is_control(number);
        let mut groups = shown.chunk_by(|a, b| a.0 == b.0).map(|own| {
            let cells = own.iter().map(|pair| pair.1).collect_vec();
            ((cells, stands_alone.then_some(own[0].0)), own[0].0)
        });
        groups.by_ref().into_group_map().into_values().sorted_unstable().collect()
    }

    /// Of a question and its opposite, the one with the fewer groups. Past the `most` groups, only those about one group,
    /// or about all the earlier ones.
    pub(super) fn divisions(&self, number: u32, cases: &[Case], known: &Known, most: usize) -> Vec<Asks> {
        let groups = self.value_groups(number, cases, known);
        let (count, asks) = (groups.len(), |side: &[Vec<Outcome>]| Asks::among(side.concat()));
        if count > most {
            let runs = (2..count - 1).step_by(count.div_ceil(64)).map(|end| asks(&groups[..end]));
            return groups.chunks(1).map(asks).chain(runs).collect();
        }
        let sides = (1..=count / 2).flat_map(|size| groups.iter().cloned().combinations(size));
        sides.filter(|side| 2 * side.len() < count || side[0] == groups[0]).map(|side| asks(&side)).collect()
    }
}
