//! Small changes to a weighing.

use fastrand::Rng;

use super::{Ball, Pans, Weighing};
use crate::fuzz::{Relabelling, Vary, other_than};

fn exchange(a: Ball, b: Ball) -> impl Fn(Ball) -> Ball + Copy {
    move |ball| {
        if ball == a {
            b
        } else if ball == b {
            a
        } else {
            ball
        }
    }
}

impl Pans {
    fn renamed(&self, rename: impl Fn(Ball) -> Ball + Copy) -> Self {
        let pan = |balls: &[Ball]| balls.iter().copied().map(rename).collect();
        Self::new(pan(&self.0.left), pan(&self.0.right))
    }
}

impl Vary for Weighing {
    /// One ball changes places with another that is in the other pan or off the scales.
    fn nudge(&self, pans: &Pans, rng: &mut Rng) -> Option<Pans> {
        let (ball, side) = *rng.choice(&pans.0.sides)?;
        let others = std::iter::repeat_with(|| rng.u32(..self.balls.all()));
        others
            .take(64)
            .find(|&other| pans.side(other) != side)
            .map(|other| pans.renamed(exchange(ball, other)))
    }

    fn reversed(&self, pans: &Pans) -> Option<Pans> {
        Some(Pans::new(pans.0.right.clone(), pans.0.left.clone()))
    }

    fn relabelling(&self, rng: &mut Rng) -> Option<Relabelling<'_, Self>> {
        let a = rng.u32(..self.balls.suspects());
        let b = other_than(a, self.balls.suspects(), rng)?;
        let rename = exchange(a, b);
        Some(Relabelling {
            description: format!("balls {} and {} exchange names", self.balls.name(a), self.balls.name(b)),
            question: Box::new(move |pans| pans.renamed(rename)),
            answer: Box::new(move |answer| answer.map(rename, |odd| odd)),
            outcome: Box::new(|&outcome| outcome),
        })
    }
}
