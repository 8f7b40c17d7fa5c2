//! Two ways to see that a draft of a plan cannot be finished within its limits, or not with some question.
//!
//! - *Counting*: the cases that the draft has not yet told apart must fit the volume of the steps that are left.
//! - *Dual ascent*: each open need in turn takes the least that any of its questions still has to give, of its cost,
//!   and takes it from them all. No plan costs less than is taken, nor less than that and what its questions keep.

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use oddball_rules::{Amount, Case, Model, Step};

use super::needs::Needs;
use crate::matrix::{Code, Matrix};
use crate::volume::Volumes;
use crate::{Limits, Meter, Stopped};

/// The start of a plan. Questions go by their numbers.
#[derive(Clone)]
pub struct Draft {
    pub plan: Vec<usize>,
    /// Those that have cost something, where that can make others cheaper.
    pub paid: Vec<Step>,
    pub left: Limits,
    /// The questions that may still be added.
    pub allowed: FixedBitSet,
    /// Of the first `known` needs, those that are not met, each with how many questions it lacks.
    pub open: Vec<(usize, u32)>,
    pub known: usize,
    /// The larger groups of cases with different answers and the same true outcomes so far.
    pub groups: Vec<Vec<Case>>,
    /// Those that leave every question of the plan in its place.
    pub symmetries: Vec<usize>,
}

impl Draft {
    /// Splits the groups by a question. A group of two is left to its need.
    pub fn split(&mut self, codes: &[Code]) {
        let outcome = |&case: &Case| codes[case as usize];
        for mut group in std::mem::take(&mut self.groups) {
            group.sort_by_key(outcome);
            let parts = group.chunk_by(|a, b| outcome(a) == outcome(b));
            self.groups.extend(parts.filter(|part| part.len() > 2).map(<[Case]>::to_vec));
        }
    }
}

pub struct Bounds {
    volumes: Volumes,
    /// One case of each answer. Without a matrix there is no counting, and so no group.
    pub first_groups: Vec<Vec<Case>>,
    /// The least that each question can cost.
    floors: Vec<Amount>,
}

impl Bounds {
    pub fn new(truthful: &dyn Model, lies: u32, matrix: Option<&Matrix>, floors: Vec<Amount>) -> Self {
        let volumes = Volumes::new(matrix.map_or(2, |matrix| matrix.branching(|_| true)), lies);
        let witnesses =
            matrix.map(|_| (0..truthful.cases()).unique_by(|&case| truthful.class(case)).collect());
        Self { volumes, first_groups: Vec::from_iter(witnesses), floors }
    }

    /// Closes the questions that cannot be added, puts the need with the fewest left first, and says whether the
    /// draft may yet be finished.
    pub fn narrow(&self, draft: &mut Draft, needs: &Needs, meter: &Meter) -> Result<bool, Stopped> {
        let words = draft.allowed.len().div_ceil(64) as u64;
        meter.tick(1000 + 200 * words + (30 + 3 * words) * draft.open.len() as u64)?;
        let Some(cheapest) = draft.allowed.ones().map(|index| self.floors[index]).min() else {
            return Ok(false);
        };
        let affordable = draft.left.cost.checked_div(cheapest).unwrap_or(Amount::MAX);
        let steps = affordable.min(draft.left.steps.into()) as u32;
        for &(need, lack) in &draft.open {
            if lack > steps {
                return Ok(false);
            } else if lack == steps {
                draft.allowed.intersect_with(&needs.sets[need]);
            }
        }
        if draft.allowed.is_clear() || !self.count(draft, needs, steps, meter)? {
            return Ok(false);
        }
        let Draft { open, allowed, left, .. } = draft;
        open.sort_by_cached_key(|&(need, lack)| needs.sets[need].intersection_count(allowed) / lack as usize);
        let mut ascend = |costs: Vec<Amount>, budget| ascend(open, needs, allowed, costs, budget);
        Ok((left.steps == u32::MAX || ascend(vec![1; self.floors.len()], left.steps.into()))
            && (left.cost == Amount::MAX || ascend(self.floors.clone(), left.cost)))
    }

    /// The order of a plan does not matter, so a question that would leave too much as the next is of no use later.
    fn count(&self, draft: &mut Draft, needs: &Needs, steps: u32, meter: &Meter) -> Result<bool, Stopped> {
        let Some(matrix) = &needs.matrix else { return Ok(true) };
        if draft.groups.iter().any(|group| group.len() as u64 > self.volumes.capacity(steps)) {
            return Ok(false);
        }
        let (most, mut sizes) = (self.volumes.capacity(steps - 1), Vec::new());
        for group in draft.groups.iter().filter(|group| group.len() as u64 > most) {
            let allowed = draft.allowed.ones().collect_vec();
            meter.tick((allowed.len() * (10 + 2 * group.len())) as u64)?;
            for index in allowed {
                let codes = matrix.codes(index as u32);
                sizes.clear();
                sizes.resize(matrix.outcomes(index as u32).len(), 0);
                group.iter().for_each(|&case| sizes[codes[case as usize] as usize] += 1);
                draft.allowed.set(index, sizes.iter().all(|&size| size <= most));
            }
        }
        Ok(true)
    }
}

fn ascend(
    open: &[(usize, u32)],
    needs: &Needs,
    allowed: &mut FixedBitSet,
    mut costs: Vec<Amount>,
    mut budget: Amount,
) -> bool {
    let mut spent = FixedBitSet::with_capacity(allowed.len());
    for &(need, lack) in open {
        if needs.sets[need].is_disjoint(&spent) {
            let mut questions = needs.sets[need].clone();
            questions.intersect_with(allowed);
            let least = questions.ones().map(|index| costs[index]).min();
            let Some(least) = least.filter(|least| least.saturating_mul(lack.into()) <= budget) else {
                return false;
            };
            budget -= least * Amount::from(lack);
            for index in questions.ones() {
                costs[index] -= least;
                spent.set(index, costs[index] == 0);
            }
        }
    }
    allowed.clone().ones().for_each(|index| allowed.set(index, costs[index] <= budget));
    true
}
