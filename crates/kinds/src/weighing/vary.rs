//! Small changes to a weighing.

use fastrand::Rng;
use oddball_rules::{Answer, Question};
use oddball_search::{AnyPuzzle, Relabelling, Swap, Vary, other_than};

use super::tips::opposite;
use super::{Accusation, Ball, Identify, Odd, Pans, Weighing};

pub fn exchange(a: Ball, b: Ball) -> impl Fn(Ball) -> Ball + Copy {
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
    fn nudge(&self, pans: &Question, rng: &mut Rng) -> Option<Question> {
        let pans: &Pans = pans.get();
        let (ball, side) = *rng.choice(&pans.0.sides)?;
        let others = std::iter::repeat_with(|| rng.u32(..self.balls.all()));
        others
            .take(64)
            .find(|&other| pans.side(other) != side)
            .map(|other| Question::new(pans.renamed(exchange(ball, other))))
    }

    fn reversed(&self, pans: &Question) -> Option<(Question, Swap)> {
        let Pans(pans) = pans.get();
        Some((Question::new(Pans::new(pans.right.clone(), pans.left.clone())), opposite))
    }

    fn relabelling(&self, rng: &mut Rng) -> Option<Relabelling<'_>> {
        let a = rng.u32(..self.balls.suspects());
        let b = other_than(a, self.balls.suspects(), rng)?;
        let rename = exchange(a, b);
        Some(Relabelling {
            description: format!("balls {} and {} exchange names", self.balls.name(a), self.balls.name(b)),
            question: Box::new(move |pans| Question::new(pans.get::<Pans>().renamed(rename))),
            answer: Box::new(move |answer| Answer::new(answer.get::<Accusation>().map(rename, |odd| odd))),
            outcome: Box::new(|&outcome| outcome),
        })
    }

    fn easier(&self) -> Vec<(&'static str, Box<dyn AnyPuzzle>)> {
        let mut easier = Vec::new();
        if self.known.is_none() {
            easier.push((
                "the odd ball is known to be light",
                Self { known: Some(Odd::Light), ..self.clone() },
            ));
            easier.push((
                "the odd ball is known to be heavy",
                Self { known: Some(Odd::Heavy), ..self.clone() },
            ));
        }
        if self.known.is_none() && self.identify == Identify::Both {
            easier.push((
                "the ball is enough, without its direction (`identify: ball`)",
                Self { identify: Identify::Ball, ..self.clone() },
            ));
        }
        if self.maybe_none {
            easier.push(("some ball is sure to be odd", Self { maybe_none: false, ..self.clone() }));
        }
        easier
            .into_iter()
            .map(|(condition, puzzle)| (condition, Box::new(puzzle) as Box<dyn AnyPuzzle>))
            .collect()
    }
}
