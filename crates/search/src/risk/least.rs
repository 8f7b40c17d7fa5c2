//! The least value, where no bound on errors ties one branch to another: a branch and bound.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use smallvec::SmallVec;

use super::solver::{HAIR, Memo, Move, Solver};
use super::world::{State, Test};
use super::{Choice, Planner};
use crate::Limits;

pub struct Least<'a> {
    pub solver: Solver<'a>,
    memo: Memo<Known>,
    /// What the questions of a path cost at least, one by one; and the most outcomes that one has.
    prices: Vec<f64>,
    branching: f64,
}

/// A lower bound, or the least value with the place of the test to make, if any.
#[derive(Clone, Copy)]
struct Known {
    value: f64,
    is_exact: bool,
    place: Option<u32>,
}

impl<'a> Least<'a> {
    pub fn new(solver: Solver<'a>) -> Self {
        let (world, tests) = (solver.world, &solver.world.tests[..]);
        let times = |test: &Test| if test.may_repeat { 64 } else { 1 };
        let prices =
            tests.iter().flat_map(|test| std::iter::repeat_n(test.least_cost, times(test))).k_smallest(64);
        let prices = prices.map(|cost| cost as f64 * world.rate).collect();
        let branching = tests.iter().map(|test| test.chances.len()).fold(2, usize::max) as f64;
        Self { memo: Memo::new(solver.memory), solver, prices, branching }
    }

    /// The least that an answer loses here; infinite if none may be given.
    fn leaf(&self, state: &State) -> f64 {
        let world = self.solver.world;
        match () {
            () if state.node.is_some() => f64::INFINITY,
            () if world.is_plain => world.plain_loss(&state.cases, &self.stakes(state), &world.ones),
            () if world.shared_answer(state).is_some() => 0.0,
            () => world.leaves(state).into_iter().map(|leaf| leaf.1).fold(f64::INFINITY, f64::min),
        }
    }

    fn stakes(&self, state: &State) -> SmallVec<[(u32, f64); 32]> {
        let stakes = state.cases.iter().map(|&case| &self.solver.world.stakes[case as usize]);
        stakes.zip(&state.weights).map(|(stake, weight)| (stake.truth, stake.most * weight)).collect()
    }

    /// A lower bound for the trees that ask anything.
    ///
    /// A question tells at most one digit of the answer, in the base of its outcomes. By Fano's inequality, the digits
    /// that are left untold are paid for in errors, and so save little if those are dear.
    fn floor(&self, state: &State, limits: Limits) -> f64 {
        let (world, weight) = (self.solver.world, state.weights.iter().sum::<f64>());
        let first = self.prices.first().map_or(f64::INFINITY, |price| price * weight);
        if !world.is_plain || limits.steps < 2 || world.rate == 0.0 || weight == 0.0 {
            return first;
        }
        let stakes = || state.cases.iter().map(|&case| &world.stakes[case as usize]);
        let by_truth = stakes().map(|stake| stake.truth).zip(state.weights.iter().copied());
        let by_truth = by_truth.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
        let shares = by_truth.map(|truth| truth.1 / weight).filter(|&share| share > 0.0);
        let (answers, nats) =
            shares.fold((0.0, 0.0), |(answers, nats), share| (answers + 1.0, nats - share * share.ln()));
        let (digit, penalty) =
            (self.branching.ln(), stakes().map(|stake| stake.most).fold(f64::INFINITY, f64::min));
        let (mut left, mut told, mut dearest) = (nats / digit, 0.0, 0.0);
        for &price in self.prices.iter().take_while(|_| nats > 0.0) {
            (told, dearest, left) = (told + price * left.min(1.0), price, left - 1.0);
            if left <= 0.0 {
                break;
            }
        }
        let saved = if dearest > 0.0 {
            dearest / digit * ((answers - 1.0) * (-penalty * digit / dearest).exp()).ln_1p()
        } else {
            0.0
        };
        first.max((told - saved) * weight * (1.0 - HAIR))
    }

    /// What can be said of a state without trying any question.
    fn estimate(&self, state: &State, limits: Limits) -> Known {
        let (leaf, floor) =
            (self.leaf(state), if limits.steps == 0 { f64::INFINITY } else { self.floor(state, limits) });
        let known = self
            .solver
            .key(state, limits)
            .filter(|_| floor < leaf && limits.steps > 1)
            .and_then(|key| self.memo.get(&key));
        known.unwrap_or(Known {
            value: leaf.min(floor),
            is_exact: leaf <= floor && leaf.is_finite(),
            place: None,
        })
    }

    /// The least value if that is under the `budget`, and otherwise a bound that is not.
    fn search(
        &mut self,
        state: &State,
        limits: Limits,
        estimate: Known,
        budget: f64,
    ) -> Result<Known, Diagnostic> {
        self.solver.has_met_limits |= limits.steps == 0;
        if estimate.is_exact || estimate.value >= budget {
            return Ok(estimate);
        }
        let (leaf, world) = (self.leaf(state), self.solver.world);
        let (mut best, mut losers) = (Known { value: leaf, is_exact: true, place: None }, f64::INFINITY);
        let hair = if leaf.is_finite() { HAIR * leaf } else { 0.0 };
        if limits.steps == 1 && world.is_plain && state.node.is_none() && world.puzzle.hit().is_none() {
            let (stakes, weight) = (self.stakes(state), state.weights.iter().sum::<f64>());
            self.solver.tick(state, world.free)?;
            for (place, cost) in world.options(state).filter(|option| limits.allows(option.1)) {
                let paid = cost as f64 * world.rate * weight;
                if paid < best.value {
                    let lost = world.with_chances(state, place, |chances| {
                        chances
                            .iter()
                            .map(|part| world.plain_loss(&state.cases, &stakes, &part.1))
                            .sum::<f64>()
                    })?;
                    best = if paid + lost < best.value - hair {
                        Known { value: paid + lost, place: Some(place as u32), ..best }
                    } else {
                        best
                    };
                }
            }
            return Ok(best);
        }
        if leaf.is_finite() && self.solver.gives_up(state) {
            return Ok(best);
        }
        for own in self.solver.moves(state, limits)? {
            let ceiling = budget.min(best.value - hair);
            let value = stacker::maybe_grow(64 << 10, 1 << 20, || self.attempt(&own, ceiling))?;
            if value < ceiling {
                best = Known { value, place: Some(own.place as u32), ..best };
            } else {
                losers = losers.min(value);
            }
        }
        if best.value >= budget {
            best = Known { value: best.value.min(losers).max(budget), is_exact: false, place: None };
        }
        if let Some(key) = self.solver.key(state, limits) {
            let bytes = size_of_val(&*key.0);
            self.memo.insert(key, best, bytes);
        }
        Ok(best)
    }

    fn attempt(&mut self, own: &Move, ceiling: f64) -> Result<f64, Diagnostic> {
        let mut parts: SmallVec<[Known; 4]> =
            own.parts.iter().map(|part| self.estimate(&part.1, own.limits)).collect();
        self.solver.has_met_limits |= own.limits.steps == 0;
        let total = |parts: &[Known]| own.paid + parts.iter().map(|part| part.value).sum::<f64>();
        for (index, (_, part)) in own.parts.iter().enumerate() {
            if total(&parts) < ceiling {
                let budget = ceiling - (total(&parts) - parts[index].value);
                parts[index] = self.search(part, own.limits, parts[index], budget)?;
                if !parts[index].is_exact {
                    return Ok(total(&parts).max(ceiling));
                }
            }
        }
        Ok(total(&parts))
    }

    /// The least value from the start; infinite if there is no tree.
    pub fn value(&mut self, limits: Limits) -> Result<f64, Diagnostic> {
        let start = &self.solver.world.start;
        Ok(self.search(start, limits, self.estimate(start, limits), f64::INFINITY)?.value)
    }

    pub fn bound(&self, limits: Limits) -> f64 {
        self.estimate(&self.solver.world.start, limits).value
    }
}

impl Planner for Least<'_> {
    type Aim = ();

    fn choose(&mut self, state: &State, limits: Limits, (): ()) -> Result<Choice<()>, Diagnostic> {
        let world = self.solver.world;
        let Some(place) = self.search(state, limits, self.estimate(state, limits), f64::INFINITY)?.place
        else {
            let least = || {
                world
                    .leaves(state)
                    .into_iter()
                    .min_by(|a, b| a.1.total_cmp(&b.1))
                    .map(|leaf| world.answers[leaf.0 as usize].clone())
            };
            return Ok(Choice::Answer(world.shared_answer(state).or_else(least)));
        };
        let parts = world.split(state, place as usize)?.unwrap_or_default();
        Ok(Choice::Ask(
            place as usize,
            parts.into_iter().map(|(outcome, part)| (outcome, part, ())).collect(),
        ))
    }
}
