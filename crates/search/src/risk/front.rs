//! With a bound on errors, what one branch may risk depends on what the others do. So a state has no single value, but a
//! *front*: the trees that no other beats both in value and in errors.

use std::rc::Rc;

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, broken_law};
use smallvec::{SmallVec, smallvec};

use super::solver::{HAIR, Memo, Move, Solver};
use super::world::State;
use super::{Choice, Planner};
use crate::Limits;

/// The figures of a tree. It has errors for each bound.
#[derive(Clone)]
pub struct Point {
    pub value: f64,
    pub errors: SmallVec<[f64; 1]>,
}

fn is_at_most(own: f64, other: f64) -> bool {
    own <= other * (1.0 + HAIR)
}

impl Point {
    fn plus(&self, other: &Self) -> Self {
        Self {
            value: self.value + other.value,
            errors: self.errors.iter().zip(&other.errors).map(|(a, b)| a + b).collect(),
        }
    }

    fn errs_no_more(&self, others: &[f64]) -> bool {
        self.errors.iter().zip(others).all(|(&own, &other)| is_at_most(own, other))
    }

    fn is_as_good(&self, other: &Self) -> bool {
        is_at_most(self.value, other.value) && self.errs_no_more(&other.errors)
    }
}

/// By rising value.
#[derive(Clone, Default)]
struct Front(Vec<Point>);

impl Front {
    /// With one bound the errors fall along a front, so the last point that is cheap enough decides.
    fn beats(cheaper: &[Point], point: &Point) -> bool {
        let rivals = if point.errors.len() == 1 { 1 } else { usize::MAX };
        cheaper.iter().rev().take(rivals).any(|own| own.errs_no_more(&point.errors))
    }

    fn add(&mut self, points: impl Iterator<Item = Point>) {
        let (mut fresh, mut at) = (Vec::new(), 0);
        for point in points {
            // The points mostly come by rising value too.
            at = if at > 0 && self.0[at - 1].value > point.value {
                self.0.partition_point(|own| own.value <= point.value)
            } else {
                at
            };
            at += self.0[at..].iter().take_while(|own| own.value <= point.value).count();
            if !Self::beats(&self.0[..at], &point) {
                fresh.push(point);
            }
        }
        if fresh.is_empty() {
            return;
        }
        fresh.append(&mut self.0);
        fresh.sort_by(|a, b| a.value.total_cmp(&b.value));
        for point in fresh {
            if !Self::beats(&self.0, &point) {
                self.0.pop_if(|last| point.is_as_good(last));
                self.0.push(point);
            }
        }
    }
}

pub struct Fronts<'a> {
    pub solver: Solver<'a>,
    memo: Memo<Rc<Front>>,
}

impl<'a> Fronts<'a> {
    pub fn new(solver: Solver<'a>) -> Self {
        Self { memo: Memo::new(solver.memory), solver }
    }

    fn costing(&self, value: f64) -> Point {
        Point { value, errors: smallvec![0.0; self.solver.world.bounds.len()] }
    }

    /// Each with the place of its answer, unless that is right for all.
    fn leaves(&self, state: &State) -> Vec<(Option<u32>, Point)> {
        let world = self.solver.world;
        if state.node.is_some() {
            return Vec::new();
        } else if world.shared_answer(state).is_some() {
            return vec![(None, self.costing(0.0))];
        }
        let mut leaves = world.leaves(state);
        let point = |(answer, loss): (u32, f64)| {
            let mut point = self.costing(loss);
            for (&case, weight) in state.cases.iter().zip(&state.weights) {
                let stake = &world.stakes[case as usize];
                stake
                    .bound
                    .filter(|_| !stake.right.contains(&answer))
                    .into_iter()
                    .for_each(|bound| point.errors[bound] += weight);
            }
            (Some(answer), point)
        };
        // With nothing else at stake, only the likeliest answer can be worth giving.
        if world.is_plain && world.bounds.len() == 1 && leaves.iter().all(|leaf| leaf.1 == 0.0) {
            let by_truth = state
                .cases
                .iter()
                .map(|&case| world.stakes[case as usize].truth)
                .zip(state.weights.iter().copied());
            let by_truth =
                by_truth.coalesce(|a, b| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) });
            leaves = Vec::from_iter(by_truth.min_by(|a, b| b.1.total_cmp(&a.1)).map(|truth| (truth.0, 0.0)));
        }
        leaves.into_iter().map(point).filter(|leaf| leaf.1.errs_no_more(&world.bounds)).collect()
    }

    /// Adds each sum of a point of the one front and a point of the other that keeps to the bounds.
    fn add_sums(&self, sums: &mut Front, one: &Front, other: &Front) -> Result<(), Diagnostic> {
        let (few, many) = if one.0.len() < other.0.len() { (one, other) } else { (other, one) };
        for own in &few.0 {
            self.solver
                .meter
                .tick(10 * (many.0.len() + sums.0.len()) as u64)
                .map_err(|_| Diagnostic::stopped())?;
            sums.add(
                many.0
                    .iter()
                    .map(|other| own.plus(other))
                    .filter(|sum| sum.errs_no_more(&self.solver.world.bounds)),
            );
        }
        Ok(())
    }

    /// The front of each part of a move, and that of the move with the parts before it.
    fn stages(&mut self, own: &Move) -> Result<Vec<(Front, Rc<Front>)>, Diagnostic> {
        let mut stages = Vec::<(Front, Rc<Front>)>::new();
        for (_, part) in &own.parts {
            let mut before = Front::default();
            match stages.last() {
                Some((earlier, last)) => self.add_sums(&mut before, earlier, last)?,
                None => before.0.push(self.costing(own.paid)),
            }
            let front = if before.0.is_empty() {
                Rc::default()
            } else {
                stacker::maybe_grow(64 << 10, 1 << 20, || self.front(part, own.limits))?
            };
            stages.push((before, front));
        }
        if stages.is_empty() {
            stages.push((Front(vec![self.costing(own.paid)]), Front(vec![self.costing(0.0)]).into()));
        }
        Ok(stages)
    }

    fn front(&mut self, state: &State, limits: Limits) -> Result<Rc<Front>, Diagnostic> {
        let key = self.solver.key(state, limits).filter(|_| limits.steps > 0);
        if let Some(front) = key.as_ref().and_then(|key| self.memo.get(key)) {
            return Ok(front);
        }
        let mut front = Front::default();
        front.add(self.leaves(state).into_iter().map(|leaf| leaf.1));
        let is_perfect = front.0.first().is_some_and(|leaf| leaf.is_as_good(&self.costing(0.0)));
        if is_perfect || !front.0.is_empty() && self.solver.gives_up(state) {
            return Ok(front.into());
        } else if limits.steps == 0 {
            self.solver.has_met_limits = true;
            return Ok(front.into());
        }
        for own in self.solver.moves(state, limits)? {
            if let Some((before, last)) = self.stages(&own)?.last() {
                self.add_sums(&mut front, before, last)?;
            }
        }
        let stride = front.0.len().div_ceil(self.solver.width.saturating_mul(64));
        if stride > 1 {
            (front.0, self.solver.has_cut) =
                (front.0.iter().rev().step_by(stride).rev().cloned().collect(), true);
        }
        let (bytes, front) = (size_of_val(&front.0[..]), Rc::new(front));
        if let Some(key) = key {
            let bytes = bytes + size_of_val(&*key.0);
            self.memo.insert(key, front.clone(), bytes);
        }
        Ok(front)
    }

    /// That of the start, by rising value.
    pub fn points(&mut self, limits: Limits) -> Result<Vec<Point>, Diagnostic> {
        Ok(self.front(&self.solver.world.start, limits)?.0.clone())
    }
}

impl Planner for Fronts<'_> {
    type Aim = Point;

    /// A front keeps no trees, so the one for a point is found again.
    fn choose(&mut self, state: &State, limits: Limits, aim: Point) -> Result<Choice<Point>, Diagnostic> {
        let world = self.solver.world;
        if let Some((answer, _)) = self.leaves(state).into_iter().find(|leaf| leaf.1.is_as_good(&aim)) {
            return Ok(Choice::Answer(
                answer
                    .map(|place| world.answers[place as usize].clone())
                    .or_else(|| world.shared_answer(state)),
            ));
        }
        for own in self.solver.moves(state, limits)? {
            let (stages, mut aim, mut aims) = (self.stages(&own)?, aim.clone(), Vec::new());
            for (before, front) in stages.iter().rev() {
                let mut pairs = before.0.iter().flat_map(|earlier| {
                    let cheap =
                        front.0.partition_point(|own| is_at_most(earlier.value + own.value, aim.value));
                    front.0[..cheap]
                        .iter()
                        .rev()
                        .take(if aim.errors.len() == 1 { 1 } else { cheap })
                        .map(move |own| (earlier, own))
                });
                let Some((earlier, own)) = pairs.find(|(earlier, own)| earlier.plus(own).is_as_good(&aim))
                else {
                    break;
                };
                aims.push(own.clone());
                aim = earlier.clone();
            }
            if aims.len() == stages.len() {
                let parts = own.parts.into_iter().zip(aims.into_iter().rev());
                return Ok(Choice::Ask(
                    own.place,
                    parts.map(|((outcome, part), aim)| (outcome, part, aim)).collect(),
                ));
            }
        }
        Err(broken_law("a point of a front has no tree"))
    }
}
