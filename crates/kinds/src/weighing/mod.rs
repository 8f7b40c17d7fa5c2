//! Odd balls and a pair of scales.

mod answer;
mod balls;
mod cases;
mod design;
mod direction;
mod loads;
mod notation;
mod one_odd;
mod pans;
mod patterns;
mod several_odd;
mod space;
mod tips;
mod twins;
mod unlike;
mod vary;

use std::sync::Arc;

use answer::{Accusation, Charge};
use balls::Balls;
use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::meter::Meter;
use oddball_base::number::binomial;
use oddball_rules::{
    Answer, Case, Ending, Form, Judgement, Laws, Model, Outcome, Question, RelativeKey, Rules, Seen, Setting,
    Settings, Situation, Vocabulary, observe_each, whole_number,
};
use pans::Pans;

use super::Kind;
use super::lying::LIES;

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
    combinations: Arc<Vec<u16>>,
    maybe_none: bool,
    identify: Identify,
}

/// What an answer must say.
#[derive(Clone, Copy, PartialEq)]
enum Identify {
    Both,
    Ball,
    Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Odd {
    Heavy,
    Light,
}

impl Weighing {
    fn outcome(&self, pans: &Pans, case: Case) -> Outcome {
        let more_on_left: i32 = self.odd_balls(case).map(|ball| pans.side(ball)).sum();
        match more_on_left {
            0 => BALANCE,
            _ if (more_on_left > 0) == (self.direction(case) == Some(Odd::Heavy)) => LEFT,
            _ => RIGHT,
        }
    }

    fn accusation(&self, case: Case, with_direction: bool) -> Accusation {
        let odd = self.direction(case).filter(|_| with_direction);
        Accusation::of(self.odd_balls(case).map(|ball| (ball, odd)))
    }

    fn direction_matters(&self) -> bool {
        self.known.is_none() && self.identify != Identify::Ball
    }
}

/// The most of `answers` that a useful weighing may leave on one branch, with `steps` weighings in all.
fn largest_part(answers: u32, steps: u32) -> u32 {
    steps.checked_sub(1).map_or(0, |after| 3u32.saturating_pow(after)).min(answers - 1)
}

impl Rules for Weighing {
    fn cases(&self) -> u32 {
        self.odd_cases() + u32::from(self.maybe_none)
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        self.weighings()
    }

    fn list_unlike(&self, cases: &[Case], labels: &[u32]) -> Option<Result<Vec<Question>, Diagnostic>> {
        Some(self.unlike_weighings(cases, labels))
    }

    fn history(&self, _: Situation) -> Option<Vec<u32>> {
        None
    }

    fn observe(&self, at: Situation, pans: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let pans = pans.get();
        observe_each(at, seen, |case| self.outcome(pans, case))
    }

    fn class(&self, case: Case) -> u32 {
        match self.identify {
            Identify::Direction => self.direction(case).map_or(2, |odd| odd as u32),
            Identify::Ball if self.known.is_none() => case / 2,
            _ => case,
        }
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Name(Answer::new(match self.direction(case) {
            Some(odd) if self.identify == Identify::Direction => Accusation(Charge::Direction(odd)),
            _ => self.accusation(case, self.known.is_some() || self.direction_matters()),
        }))
    }

    fn judge(&self, answer: &Answer, case: Case) -> Judgement {
        let fits = |stated: Option<Odd>| match stated {
            Some(_) => stated == self.direction(case),
            None => !self.direction_matters(),
        };
        Judgement::from(match &answer.get::<Accusation>().0 {
            Charge::Balls(balls) => {
                balls.iter().map(|&(ball, _)| ball).eq(self.odd_balls(case))
                    && balls.iter().all(|&(_, stated)| fits(stated))
            }
            Charge::Direction(odd) => self.identify == Identify::Direction && fits(Some(*odd)),
        })
    }

    fn relative_keys(&self) -> &'static [RelativeKey] {
        tips::WAYS
    }
}

impl Model for Weighing {
    fn laws(&self) -> Laws {
        Laws::ALL
    }

    /// A lying balance can show any of the three, also one that no case does.
    fn outcomes_of(&self, _: &Question, _: &Seen) -> Vec<Outcome> {
        vec![LEFT, BALANCE, RIGHT]
    }

    fn branching(&self) -> u32 {
        3
    }
}

impl Kind for Weighing {
    const NAME: &str = "weighing";
    const VOCABULARY: &Vocabulary = &Vocabulary {
        verb: "weigh",
        help: "The two pans, as in `1 2 vs 3 4`.",
        step: "weighing",
        rules: &[],
    };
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
            form: Form::OneOf(&["both", "ball", "direction"]),
            help: "Whether to find the ball and its direction, the ball alone, or the direction alone.",
        },
        LIES,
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
        let identify = match settings.choice("identify") {
            "ball" => Identify::Ball,
            "direction" => Identify::Direction,
            _ => Identify::Both,
        };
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
        let combinations =
            if count > 1 { cases::combinations(suspects as u16, count as usize) } else { Vec::new() };
        Ok(Self {
            balls: Arc::new(balls),
            known,
            count: count as u32,
            combinations: Arc::new(combinations),
            maybe_none,
            identify,
        })
    }
}
