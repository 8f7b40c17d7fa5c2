//! When two proved strategies count as one. These are hashes, so a count could only come out too low.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::verify::Run;

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Equal for strategies that form the same groups of cases, whatever their questions and outcomes.
pub fn splitting(run: &Run) -> u64 {
    let mut sums = vec![0u64];
    for &case in &run.order {
        sums.push(sums[sums.len() - 1].wrapping_add(hash(case)));
    }
    let groups = run.visits.iter().map(|visit| &visit.cases).filter(|cases| cases.len() > 1);
    let mut groups: Vec<u64> =
        groups.map(|cases| sums[cases.end as usize].wrapping_sub(sums[cases.start as usize])).collect();
    groups.sort_unstable();
    groups.dedup();
    hash(groups)
}

/// Equal for strategies with the same tree of case counts, branches taken in order of outcome.
pub fn shape(run: &Run) -> u64 {
    hash(run.visits.iter().map(|visit| (visit.cases.len(), visit.children.len())).collect::<Vec<_>>())
}
