//! A local search, which proves nothing but finds good plans where the branch and bound would take for ever.
//!
//! It holds a plan that keeps to the limits and fails some needs. Each turn adds a question for one of those, and
//! drops whichever are missed least until the limits hold again. A need weighs more for each turn that it stays
//! open, which drives the plan out of dead ends.

use fastrand::Rng;
use itertools::Itertools;
use oddball_rules::Amount;

use super::needs::Needs;
use super::planner::Halt;
use crate::{Limits, Meter};

/// It goes on from call to call.
pub struct Swaps {
    plan: Vec<usize>,
    /// For each need: how many of its questions the plan has, and its weight.
    needs: Vec<(u32, u64)>,
    rng: Rng,
}

impl Swaps {
    pub fn from(plan: Vec<usize>) -> Self {
        Self { plan, needs: Vec::new(), rng: Rng::with_seed(0) }
    }

    /// Runs until it has a plan that works within `limits`, or `meter` runs out. `costs` must add up to no less
    /// than a plan costs.
    pub fn search(
        &mut self,
        needs: &mut Needs,
        costs: &[Amount],
        limits: Limits,
        meter: &Meter,
    ) -> Result<&[usize], Halt> {
        let per_cost = |weight: u64, index: usize| weight as f64 / (costs[index] as f64).max(1e-9);
        let mut added = None;
        loop {
            let met = |need: usize| self.plan.iter().filter(|&&index| needs.sets[need][index]).count() as u32;
            let new = (self.needs.len()..needs.sets.len()).map(|need| (met(need), 1)).collect_vec();
            self.needs.extend(new);

            let mut dropped = Vec::new();
            while self.plan.len() > limits.steps as usize
                || self.plan.iter().map(|&index| costs[index]).sum::<Amount>() > limits.cost
            {
                let tight = self.weighted(|met| met <= needs.demand);
                meter.tick(2 * (3 * self.needs.len() + tight.len() * self.plan.len()) as u64)?;
                let losses = self.plan.iter().map(|&index| match added {
                    Some(added) if added == index => f64::INFINITY,
                    _ => per_cost(weight_met(needs, &tight, index), index),
                });
                let index = self.plan.remove(losses.position_min_by(f64::total_cmp).unwrap_or(0));
                self.count(needs, index, -1);
                dropped.push(index);
            }

            let open = self.weighted(|met| met < needs.demand);
            let Some(&(need, _)) = self.rng.choice(&open) else {
                if needs.learn(&self.plan, meter)? {
                    continue;
                }
                return Ok(&self.plan);
            };
            open.iter().for_each(|&(need, _)| self.needs[need].1 += 1);
            let mut choices = needs.sets[need].ones().filter(|index| !dropped.contains(index)).collect_vec();
            self.rng.shuffle(&mut choices);
            meter.tick(500 + 2 * (2 * self.needs.len() + choices.len() * (4 + open.len())) as u64)?;
            let gains = choices.iter().map(|&index| per_cost(weight_met(needs, &open, index), index));
            added = gains.position_max_by(f64::total_cmp).map(|best| choices[best]);
            if let Some(index) = added {
                self.plan.push(index);
                self.count(needs, index, 1);
            }
        }
    }

    /// The needs that are met so many times, with their weights.
    fn weighted(&self, wanted: impl Fn(u32) -> bool) -> Vec<(usize, u64)> {
        let all = self.needs.iter().enumerate();
        all.filter(|(_, need)| wanted(need.0)).map(|(number, need)| (number, need.1)).collect()
    }

    fn count(&mut self, needs: &Needs, index: usize, change: i32) {
        for ((met, _), _) in self.needs.iter_mut().zip(&needs.sets).filter(|(_, set)| set[index]) {
            *met = met.saturating_add_signed(change);
        }
    }
}

/// The weight of those of `some` needs that a question serves.
fn weight_met(needs: &Needs, some: &[(usize, u64)], index: usize) -> u64 {
    some.iter().map(|&(need, weight)| weight * u64::from(needs.sets[need][index])).sum()
}
