//! When two proved strategies count as one. These are hashes, so a count could only come out too low.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::verify::{Run, VisitId};

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// For each question, the cases that it is asked of and those that it hits. They are sorted.
fn groups(run: &Run) -> Vec<u64> {
    let mut sums = vec![0u64];
    for &case in &run.order {
        sums.push(sums[sums.len() - 1].wrapping_add(hash(case)));
    }
    let sum =
        |cases: &std::ops::Range<u32>| sums[cases.end as usize].wrapping_sub(sums[cases.start as usize]);
    let groups = run.visits.iter().filter(|visit| visit.cases.len() > 1 || !visit.children.is_empty());
    let groups =
        groups.map(|visit| hash((sum(&visit.cases), visit.question.as_ref().map(|_| sum(&visit.solved)))));
    groups.sorted_unstable().collect()
}

/// Equal for strategies that form the same groups of cases, whatever their questions and outcomes.
pub fn splitting(run: &Run) -> u64 {
    hash(groups(run))
}

/// The strategies that have been chosen, and all their groups.
#[derive(Default)]
pub struct Taken {
    strategies: FxHashSet<u64>,
    groups: FxHashSet<u64>,
}

impl Taken {
    /// How many of its groups are taken; `None` if the strategy itself is.
    pub fn likeness(&self, run: &Run) -> Option<usize> {
        let groups = groups(run);
        (!self.strategies.contains(&hash(&groups)))
            .then(|| groups.iter().filter(|group| self.groups.contains(group)).count())
    }

    pub fn add(&mut self, run: &Run) {
        self.strategies.insert(splitting(run));
        self.groups.extend(groups(run));
    }
}

/// Equal for strategies with the same tree of case counts, with the branches in order of outcome.
pub fn shape(run: &Run) -> u64 {
    let mut shapes = vec![0; run.visits.len()];
    for (id, visit) in run.visits.iter().enumerate().rev() {
        let below = visit.children.clone().map(|child| shapes[child as usize]).collect_vec();
        shapes[id] = hash((visit.cases.len(), below));
    }
    shapes[0]
}

/// The case counts of the first two levels, as lines of text.
pub fn sketch(run: &Run) -> Vec<String> {
    let sizes = |id: VisitId| run[id].children.clone().map(|child| run[child].cases.len()).collect_vec();
    let branches = run[0].children.clone().map(|child| (run[child].cases.len(), sizes(child)));
    let branches = branches.dedup_with_count().map(|(times, (cases, parts))| {
        let parts =
            if parts.is_empty() { String::new() } else { format!(" → {}", parts.iter().join(" + ")) };
        format!("{cases}{parts}{}", if times > 1 { format!("  ({times} branches)") } else { String::new() })
    });
    let (branches, root) = (branches.collect_vec(), run[0].cases.len().to_string());
    let line = |(branch, place): (&String, usize)| match (place, branches.len() - 1 - place) {
        (0, 0) => format!("{root} ─ {branch}"),
        (0, _) => format!("{root} ┬ {branch}"),
        (_, left) => format!("{} {} {branch}", " ".repeat(root.len()), if left == 0 { '└' } else { '├' }),
    };
    branches.iter().zip(0..).map(line).collect()
}
