//! How the cases are numbered: by their odd balls, heavy before light, with `none` last.

use itertools::{Either, Itertools};
use oddball_base::number::binomial;
use oddball_rules::Case;

use super::{Ball, Odd, Weighing};

/// Whether a ball may be heavy, and whether light.
pub type Suspicion = [bool; 2];

impl Weighing {
    /// The cases in which some ball is odd. `none` comes after them.
    pub(super) fn odd_cases(&self) -> u32 {
        match self.count {
            1 => self.balls.suspects() * if self.known.is_some() { 1 } else { 2 },
            count => self.combinations.len() as u32 / count,
        }
    }

    /// How the odd balls of a case differ, if it has any.
    pub(super) fn direction(&self, case: Case) -> Option<Odd> {
        (case < self.odd_cases()).then(|| self.known.unwrap_or([Odd::Heavy, Odd::Light][case as usize % 2]))
    }

    /// The odd balls of a case, sorted.
    pub(super) fn odd_balls(&self, case: Case) -> impl Iterator<Item = Ball> {
        if self.count > 1 {
            return Either::Left(self.combination(case).iter().map(|&ball| ball.into()));
        }
        let ball = if self.known.is_some() { case } else { case / 2 };
        Either::Right((ball < self.balls.suspects()).then_some(ball).into_iter())
    }

    /// The same as a slice, where several balls are odd.
    pub(super) fn combination(&self, case: Case) -> &[u16] {
        let (index, count) = (case as usize, self.count as usize);
        self.combinations.get(index * count..(index + 1) * count).unwrap_or_default()
    }

    /// Each ball that is odd in one of `cases`, in order.
    pub(super) fn suspicions(&self, cases: &[Case]) -> Vec<(Ball, Suspicion)> {
        let mut suspicions: Vec<(Ball, Suspicion)> = Vec::new();
        let mut charges = Vec::with_capacity(cases.len());
        for &case in cases {
            let is_light = self.direction(case) == Some(Odd::Light);
            charges.extend(self.odd_balls(case).map(|ball| 2 * ball + u32::from(is_light)));
        }
        charges.sort_unstable();
        for charge in charges.into_iter().dedup() {
            match suspicions.last_mut() {
                Some((ball, suspicion)) if *ball == charge / 2 => *suspicion = [true, true],
                _ => suspicions.push((charge / 2, [charge % 2 == 0, charge % 2 == 1])),
            }
        }
        suspicions
    }

    /// The balls that are not among these suspects, in order.
    pub(super) fn cleared(&self, suspicions: &[(Ball, Suspicion)]) -> impl Iterator<Item = Ball> {
        let mut suspects = suspicions.iter().peekable();
        (0..self.balls.all()).filter(move |&ball| suspects.next_if(|suspect| suspect.0 == ball).is_none())
    }
}

/// Every choice of `count` of the balls, in order and end to end. There may be millions, so each is made
/// from the last in place.
pub fn combinations(balls: u16, count: usize) -> Vec<u16> {
    let mut all = Vec::with_capacity(binomial(balls.into(), count as u64) as usize * count);
    let mut chosen = (0..count as u16).collect_vec();
    loop {
        all.extend_from_slice(&chosen);
        let can_rise = |&place: &usize| usize::from(chosen[place]) + count - place < balls.into();
        let Some(place) = (0..count).rfind(can_rise) else { return all };
        let risen = chosen[place] + 1..balls;
        chosen[place..].iter_mut().zip(risen).for_each(|(ball, next)| *ball = next);
    }
}

#[test]
fn combinations_come_in_order() {
    for (balls, count) in [(2, 2), (5, 2), (7, 4), (6, 5)] {
        assert_eq!(combinations(balls, count), (0..balls).combinations(count).concat());
    }
}
