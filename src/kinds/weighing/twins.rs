//! The weighings worth trying when several balls are odd.
//!
//! Two balls are twins if exchanging them leaves the list of cases as it is. A weighing then needs only say how
//! many of each set of twins go in each pan.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::space::balanced;
use super::{Ball, Pans, Weighing};
use crate::puzzle::Case;
use crate::search::Clock;

/// The suspects of a state, in sets of twins.
pub struct Twins {
    pub sets: Vec<Vec<Ball>>,
    /// For each set, the cases that are decided once it is placed, each as its balls' set and rank in the set.
    decided: Vec<Vec<(u16, u16)>>,
    /// How many balls each case has.
    count: usize,
    normal: Vec<Ball>,
    pub cases: u32,
    maybe_none: bool,
}

impl Twins {
    pub fn of(puzzle: &Weighing, cases: &[Case]) -> Self {
        let lists = cases
            .iter()
            .map(|&case| puzzle.odd_balls(case).0)
            .filter(|balls| !balls.is_empty())
            .collect_vec();
        let known: FxHashSet<&[Ball]> = lists.iter().map(|balls| &balls[..]).collect();
        let mut holding = BTreeMap::<Ball, Vec<usize>>::new();
        for (index, balls) in lists.iter().enumerate() {
            balls.iter().for_each(|&ball| holding.entry(ball).or_default().push(index));
        }
        let are_twins = |a: Ball, b: Ball| {
            holding[&a].len() == holding[&b].len()
                && holding[&a].iter().map(|&index| &lists[index]).filter(|balls| !balls.contains(&b)).all(
                    |balls| {
                        let mut swapped = balls.clone();
                        swapped.iter_mut().filter(|ball| **ball == a).for_each(|ball| *ball = b);
                        swapped.sort_unstable();
                        known.contains(&swapped[..])
                    },
                )
        };
        let mut sets: Vec<Vec<Ball>> = Vec::new();
        for &ball in holding.keys() {
            match sets.iter_mut().find(|set| are_twins(set[0], ball)) {
                Some(set) => set.push(ball),
                None => sets.push(vec![ball]),
            }
        }
        // The balls in the most cases go first, so that cases are decided, and a bad split seen, early.
        sets.sort_by_key(|set| std::cmp::Reverse(holding[&set[0]].len()));
        let places: BTreeMap<Ball, (u16, u16)> = sets
            .iter()
            .zip(0..)
            .flat_map(|(set, index)| set.iter().zip(0..).map(move |(&ball, rank)| (ball, (index, rank))))
            .collect();
        let mut decided = vec![Vec::new(); sets.len()];
        for balls in &lists {
            let last = balls.iter().map(|ball| places[ball].0).max().unwrap_or(0);
            decided[usize::from(last)].extend(balls.iter().map(|ball| places[ball]));
        }
        let normal =
            (0..puzzle.balls.all()).filter(|ball| !places.contains_key(ball)).take(places.len()).collect();
        Self {
            sets,
            decided,
            count: puzzle.count as usize,
            normal,
            cases: cases.len() as u32,
            maybe_none: lists.len() < cases.len(),
        }
    }
}

/// Counts through the ways to load the pans, like an odometer with one wheel for each set of twins, and
/// skips all that follow from a start which already leaves too many cases on one branch.
pub struct Loads<'a> {
    twins: Arc<Twins>,
    /// The sizes wanted for the largest part.
    largest: RangeInclusive<u32>,
    wheels: Vec<Wheel>,
    /// How many more turns may be tried.
    patience: u64,
    clock: &'a Clock<'a>,
}

#[derive(Clone, Copy)]
struct Wheel {
    left: u16,
    right: u16,
    /// Up to and including this set: the cases with more odd balls on the left, as many, and more on the right.
    sizes: [u32; 3],
    /// Likewise: how many more balls are on the left, and whether each set has as many in both pans.
    excess: i32,
    even: bool,
    /// The balls of the later sets.
    later: i32,
}

impl<'a> Loads<'a> {
    pub fn new(twins: &Arc<Twins>, largest: RangeInclusive<u32>, patience: u64, clock: &'a Clock) -> Self {
        let mut loads = Self { twins: twins.clone(), largest, wheels: Vec::new(), patience, clock };
        loads.set(0, 0);
        loads
    }

    /// Adds the next wheel, at this position.
    fn set(&mut self, left: u16, right: u16) {
        let (twins, depth) = (&self.twins, self.wheels.len());
        let before = self.wheels.last().copied().unwrap_or_else(|| {
            let later = twins.sets.iter().map(|set| set.len() as i32).sum();
            Wheel { left, right, sizes: [0, twins.maybe_none.into(), 0], excess: 0, even: true, later }
        });
        let (excess, later) = (
            before.excess + i32::from(left) - i32::from(right),
            before.later - twins.sets[depth].len() as i32,
        );
        self.wheels.push(Wheel { left, right, excess, later, even: before.even && left == right, ..before });
        // Exchanging the pans changes nothing, so the first uneven set has more on the left.
        if before.even && left < right || excess.abs() > later + twins.normal.len() as i32 {
            self.wheels[depth].sizes[0] = u32::MAX;
            return;
        }
        let mut sizes = before.sizes;
        for case in twins.decided[depth].chunks_exact(twins.count) {
            let side = |&(set, rank): &(u16, u16)| {
                let wheel = &self.wheels[usize::from(set)];
                2 * i32::from(rank < wheel.left) - i32::from(rank < wheel.left + wheel.right)
            };
            sizes[(1 - case.iter().map(side).sum::<i32>().signum()) as usize] += 1;
        }
        self.wheels[depth].sizes = sizes;
    }

    /// Turns the last wheel that has positions left, dropping those after it.
    fn turn(&mut self) {
        while let Some(Wheel { left, right, .. }) = self.wheels.pop() {
            let size = self.twins.sets[self.wheels.len()].len() as u16;
            match () {
                () if left > 0 => return self.set(left - 1, right + 1),
                () if right < size => return self.set(right + 1, 0),
                () => {}
            }
        }
    }

    fn pans(&self) -> Pans {
        let (mut left, mut right) = (Vec::new(), Vec::new());
        for (wheel, set) in self.wheels.iter().zip(&self.twins.sets) {
            left.extend(&set[..wheel.left.into()]);
            right.extend(&set[wheel.left.into()..][..wheel.right.into()]);
        }
        balanced(left, right, self.twins.normal.iter().copied())
    }
}

impl Iterator for Loads<'_> {
    type Item = ([u32; 3], Pans);

    fn next(&mut self) -> Option<Self::Item> {
        const TURNS_PER_TICK: u64 = 256;
        loop {
            self.patience = self.patience.checked_sub(1)?;
            if self.patience.is_multiple_of(TURNS_PER_TICK) {
                self.clock.tick(TURNS_PER_TICK * (20 + u64::from(self.twins.cases))).ok()?;
            }
            let sizes = self.wheels.last()?.sizes;
            let largest = sizes.into_iter().max().unwrap_or(0);
            if largest <= *self.largest.end() && self.wheels.len() < self.twins.sets.len() {
                self.set(0, 0);
                continue;
            }
            let found = self.largest.contains(&largest).then(|| (sizes, self.pans()));
            self.turn();
            if found.is_some() {
                return found;
            }
        }
    }
}
