//! The weighings worth trying when several balls are odd.

use std::ops::RangeInclusive;
use std::sync::Arc;

use oddball_search::Meter;

use super::twins::Twins;
use super::{Identify, Pans};

/// Counts through the ways to load the pans, like an odometer with one wheel for each set of twins, and
/// skips all that follow from a start which already leaves too many cases on one branch.
pub struct Loads<'a> {
    twins: Arc<Twins<'a>>,
    /// The sizes wanted for the largest part that needs more weighings.
    largest: RangeInclusive<u32>,
    wheels: Vec<Wheel>,
    /// How many more turns may be tried.
    patience: u64,
    meter: &'a Meter<'a>,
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
    pub fn new(
        twins: &Arc<Twins<'a>>,
        largest: RangeInclusive<u32>,
        patience: u64,
        meter: &'a Meter,
    ) -> Self {
        let mut loads = Self { twins: twins.clone(), largest, wheels: Vec::new(), patience, meter };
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
            self.wheels[depth].sizes = [u32::MAX; 3];
            return;
        }
        let mut sizes = before.sizes;
        for &case in &twins.decided[depth] {
            let side = |&ball: &u16| {
                let (set, rank) = twins.places[usize::from(ball)];
                let wheel = &self.wheels[usize::from(set)];
                2 * i32::from(rank < wheel.left) - i32::from(rank < wheel.left + wheel.right)
            };
            sizes[(1 - twins.puzzle.combination(case).iter().map(side).sum::<i32>().signum()) as usize] += 1;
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
        Pans::balanced(left, right, self.twins.normal.iter().copied())
    }
}

impl Iterator for Loads<'_> {
    type Item = ([u32; 3], Pans);

    fn next(&mut self) -> Option<Self::Item> {
        // A turn may visit every ball of every case, so the more there are, the sooner the meter is read.
        let visits = u64::from(self.twins.cases) * u64::from(self.twins.puzzle.count);
        let turns_per_tick = ((1 << 22) / visits).clamp(1, 256);
        loop {
            self.patience = self.patience.checked_sub(1)?;
            if self.patience.is_multiple_of(turns_per_tick) {
                self.meter.tick(turns_per_tick * (20 + u64::from(self.twins.cases))).ok()?;
            }
            let sizes = self.wheels.last()?.sizes;
            let largest = match self.twins.puzzle.identify {
                Identify::Direction => sizes[1],
                _ => sizes.into_iter().max().unwrap_or(0),
            };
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
