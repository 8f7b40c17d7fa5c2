//! Odd balls and a pair of scales.

mod balls;
mod notation;
mod one_odd;
mod pans;
mod several_odd;
mod space;
mod twins;
mod vary;

use std::sync::Arc;

use balls::Balls;
use itertools::Itertools;
use pans::Pans;
use smallvec::SmallVec;

use super::Kind;
use crate::diagnostic::Error;
use crate::number::binomial;
use crate::puzzle::{Case, Ending, Form, Judgement, Outcome, Puzzle, Setting, Settings, whole_number};

/// Counted from 0; the spares come last.
type Ball = u32;

const LEFT: Outcome = 0;
const BALANCE: Outcome = 1;
const RIGHT: Outcome = 2;

#[derive(Clone)]
pub struct Weighing {
    balls: Arc<Balls>,
    /// The direction of the odd balls, where it is known.
    known: Option<Odd>,
    /// How many balls are odd.
    count: u32,
    /// With several odd balls: `count` of them for each case.
    combinations: Arc<[u16]>,
    maybe_none: bool,
    /// Whether an answer needs the direction.
    asks_direction: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Odd {
    Heavy,
    Light,
}

/// The balls said to be odd, sorted, each with its direction if that is stated. No ball means `none`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Accusation(SmallVec<[(Ball, Option<Odd>); 2]>);

impl Weighing {
    /// The cases in which some ball is odd. `none` comes after them.
    fn odd_cases(&self) -> u32 {
        match self.count {
            1 => self.balls.suspects() * if self.known.is_some() { 1 } else { 2 },
            count => self.combinations.len() as u32 / count,
        }
    }

    /// The odd balls of a case, sorted, and their direction.
    fn odd_balls(&self, case: Case) -> (SmallVec<[Ball; 4]>, Odd) {
        let (index, count) = (case as usize, self.count as usize);
        match self.known {
            _ if case >= self.odd_cases() => (SmallVec::new(), Odd::Heavy),
            None => ([case / 2].into_iter().collect(), [Odd::Heavy, Odd::Light][index % 2]),
            Some(odd) if count == 1 => ([case].into_iter().collect(), odd),
            Some(odd) => {
                (self.combinations[index * count..][..count].iter().map(|&ball| ball.into()).collect(), odd)
            }
        }
    }

    fn accusation(&self, case: Case, with_direction: bool) -> Accusation {
        let (balls, odd) = self.odd_balls(case);
        Accusation(balls.into_iter().map(|ball| (ball, with_direction.then_some(odd))).collect())
    }

    fn direction_matters(&self) -> bool {
        self.known.is_none() && self.asks_direction
    }
}

impl Puzzle for Weighing {
    type Question = Pans;
    type Answer = Accusation;

    fn cases(&self) -> u32 {
        self.odd_cases() + u32::from(self.maybe_none)
    }

    fn outcome(&self, pans: &Pans, case: Case) -> Outcome {
        let (balls, odd) = self.odd_balls(case);
        let more_on_left: i32 = balls.iter().map(|&ball| pans.side(ball)).sum();
        match more_on_left {
            0 => BALANCE,
            _ if (more_on_left > 0) == (odd == Odd::Heavy) => LEFT,
            _ => RIGHT,
        }
    }

    fn class(&self, case: Case) -> u32 {
        if self.known.is_none() && !self.asks_direction { case / 2 } else { case }
    }

    fn ending(&self, case: Case) -> Ending<Self> {
        Ending::Name(self.accusation(case, self.known.is_some() || self.asks_direction))
    }

    fn judge(&self, answer: &Accusation, case: Case) -> Judgement {
        let (balls, odd) = self.odd_balls(case);
        let direction_fits =
            |stated: Option<Odd>| stated.map_or(!self.direction_matters(), |stated| stated == odd);
        let right_balls = answer.0.iter().map(|&(ball, _)| ball).eq(balls);
        (right_balls && answer.0.iter().all(|&(_, stated)| direction_fits(stated))).into()
    }

    fn branching(&self) -> u32 {
        3
    }

    fn opposite(&self, outcome: Outcome) -> Option<Outcome> {
        (outcome != BALANCE).then(|| LEFT + RIGHT - outcome)
    }

    fn mirror(&self) -> Option<fn(&Accusation) -> Accusation> {
        fn reflect(answer: &Accusation) -> Accusation {
            let flip = |odd| if odd == Odd::Heavy { Odd::Light } else { Odd::Heavy };
            Accusation(answer.0.iter().map(|&(ball, odd)| (ball, odd.map(flip))).collect())
        }
        self.known.is_none().then_some(reflect)
    }
}

impl Kind for Weighing {
    const NAME: &str = "weighing";
    const STARTER: &str = include_str!("starter.yaml");
    const SETTINGS: &[Setting] = &[
        Setting {
            spellings: &["balls", "coins"],
            form: Form::ScalarOrList,
            help: "A count, a range such as `0-11` or `A-L`, or a list of names.",
        },
        Setting {
            spellings: &["odd"],
            form: Form::OneOf(&["either", "heavy", "light"]),
            help: "How the odd ball differs.",
        },
        Setting { spellings: &["count"], form: Form::Scalar, help: "How many balls are odd; default 1." },
        Setting {
            spellings: &["maybe_none"],
            form: Form::Flag,
            help: "Whether all the balls may be normal.",
        },
        Setting {
            spellings: &["spares"],
            form: Form::ScalarOrList,
            help: "Balls known to be normal: a count or a list of names.",
        },
        Setting {
            spellings: &["identify"],
            form: Form::OneOf(&["both", "ball"]),
            help: "Whether to find the ball and its direction, or the ball alone.",
        },
    ];

    fn read(settings: &mut Settings) -> Result<Self, Error> {
        let balls = Balls::read(settings);
        let known = match settings.choice("odd") {
            "heavy" => Some(Odd::Heavy),
            "light" => Some(Odd::Light),
            _ => None,
        };
        let count = settings.read("count", |value| whole_number(value, 1)).unwrap_or(1);
        let maybe_none = settings.flag("maybe_none").unwrap_or(false);
        let asks_direction = settings.choice("identify") == "both";
        settings.check()?;

        let suspects = balls.suspects();
        if count > suspects.into() {
            return Err(settings
                .error("count", "more balls are odd than there are")
                .hint("lower `count`")
                .into());
        }
        if count > 1 && known.is_none() {
            let error = settings.error("count", "several odd balls must have a known direction");
            return Err(error.hint("add `odd: heavy` or `odd: light`").into());
        }
        let sets = binomial(suspects.into(), count);
        let cases =
            sets.saturating_mul(if known.is_some() { 1 } else { 2 }).saturating_add(maybe_none.into());
        settings.case_count("balls", cases, "use fewer balls, or fewer odd ones")?;
        // Nearly all of very many balls being odd makes few cases, but each is huge.
        if count > 1 && (sets * count > 1 << 27 || suspects > u16::MAX.into()) {
            let what = "the cases together name more than 2^27 balls, or one more than 65,535";
            return Err(settings.too_large("count", what, "use fewer balls, or fewer odd ones").into());
        }
        let listed = (count > 1).then(|| (0..suspects as u16).combinations(count as usize).flatten());
        let combinations = listed.into_iter().flatten().collect();
        Ok(Self {
            balls: Arc::new(balls),
            known,
            count: count as u32,
            combinations,
            maybe_none,
            asks_direction,
        })
    }

    fn easier(&self) -> Vec<(&'static str, Self)> {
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
        if self.direction_matters() {
            easier.push((
                "the ball is enough, without its direction (`identify: ball`)",
                Self { asks_direction: false, ..self.clone() },
            ));
        }
        if self.maybe_none {
            easier.push(("some ball is sure to be odd", Self { maybe_none: false, ..self.clone() }));
        }
        easier
    }
}
