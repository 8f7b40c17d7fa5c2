//! The questions that can be put to a column.

use std::borrow::Cow;

use oddball_rules::{Band, Cut, Outcome, Question, Term};

pub const YES: Outcome = 0;
pub const NO: Outcome = 1;

/// The setting `questions`. Thresholds on readings are always allowed.
#[derive(Clone, Copy, PartialEq)]
pub enum Asking {
    Any,
    /// `COLUMN is VALUE`.
    YesNo,
    /// Also `COLUMN is A or B`.
    TwoWay,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Test {
    /// Counted among the tests.
    pub column: u32,
    pub asks: Asks,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Asks {
    /// The outcome is the value's number.
    Value,
    Is(Outcome),
    /// Two values or more, which rise.
    Among(Box<[Outcome]>),
    /// Whether a reading lies below the cut, as in `<= 3`.
    Under(Cut),
    Over(Cut),
    /// The outcome is how many of these cuts, which rise, lie below the reading.
    Band(Box<[Cut]>),
}

impl Test {
    pub fn of(question: &Question) -> Cow<'_, Self> {
        match *question {
            Term::Number(column) => Cow::Owned(Self { column, asks: Asks::Value }),
            _ => Cow::Borrowed(question.get()),
        }
    }
}

impl Asks {
    pub fn of(self, column: u32) -> Question {
        if self == Self::Value { column.into() } else { Term::new(Test { column, asks: self }) }
    }

    pub fn among(mut values: Vec<Outcome>) -> Self {
        values.sort_unstable();
        values.dedup();
        if let [value] = values[..] { Self::Is(value) } else { Self::Among(values.into()) }
    }

    /// The values for which the outcome is `yes`, if it asks about some.
    pub fn values(&self) -> &[Outcome] {
        match self {
            Self::Is(value) => std::slice::from_ref(value),
            Self::Among(values) => values,
            _ => &[],
        }
    }

    /// Where it parts a reading.
    pub fn cuts(&self) -> &[Cut] {
        match self {
            Self::Value | Self::Is(_) | Self::Among(_) => &[],
            Self::Under(cut) | Self::Over(cut) => std::slice::from_ref(cut),
            Self::Band(cuts) => cuts,
        }
    }

    /// Turns an outcome into the number of its band from the bottom, and back.
    pub fn rank(&self, outcome: Outcome) -> u32 {
        if matches!(self, Self::Over(_)) { outcome ^ 1 } else { outcome }
    }

    /// The readings that give an outcome.
    pub fn band(&self, outcome: Outcome) -> Band {
        let (cuts, rank) = (self.cuts(), self.rank(outcome) as usize);
        let low = rank.checked_sub(1).and_then(|below| cuts.get(below));
        Band { low: *low.unwrap_or(&Cut::Bottom), high: *cuts.get(rank).unwrap_or(&Cut::Top) }
    }
}
