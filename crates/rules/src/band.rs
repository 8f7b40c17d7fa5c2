//! Stretches of the number line, for questions that measure something.

use std::cmp::Ordering;
use std::fmt;

use oddball_base::number::{self, Number};

/// A place where the number line is parted. It holds no number itself, so each lies above it or below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cut {
    Bottom,
    Below(Number),
    Above(Number),
    Top,
}

impl Cut {
    /// The number that it touches.
    pub fn number(self) -> Option<Number> {
        if let Self::Below(number) | Self::Above(number) = self { Some(number) } else { None }
    }

    fn rank(self) -> u8 {
        match self {
            Self::Bottom => 0,
            Self::Below(_) => 1,
            Self::Above(_) => 2,
            Self::Top => 3,
        }
    }
}

impl Ord for Cut {
    fn cmp(&self, other: &Self) -> Ordering {
        let numbers = self.number().zip(other.number());
        numbers.map_or(Ordering::Equal, |(a, b)| number::compare(&a, &b)).then(self.rank().cmp(&other.rank()))
    }
}

impl PartialOrd for Cut {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The numbers between two cuts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Band {
    pub low: Cut,
    pub high: Cut,
}

impl Band {
    pub const ALL: Self = Self { low: Cut::Bottom, high: Cut::Top };

    pub fn point(number: Number) -> Self {
        Self { low: Cut::Below(number), high: Cut::Above(number) }
    }

    pub fn is_empty(self) -> bool {
        self.low >= self.high
    }

    /// The numbers that are in both.
    pub fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    pub fn holds(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }
}

/// `5`, `< 3`, `3..6`, or with an end left out, `> 3 to 6`.
impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let show = number::show;
        match (self.low, self.high) {
            (Cut::Below(low), Cut::Above(high)) if low == high => f.write_str(&show(low)),
            (Cut::Below(low), Cut::Above(high)) => write!(f, "{}..{}", show(low), show(high)),
            (Cut::Below(low), Cut::Below(high)) => write!(f, "{} to < {}", show(low), show(high)),
            (Cut::Above(low), Cut::Above(high)) => write!(f, "> {} to {}", show(low), show(high)),
            (Cut::Above(low), Cut::Below(high)) => write!(f, "> {} to < {}", show(low), show(high)),
            (Cut::Below(low), _) => write!(f, ">= {}", show(low)),
            (Cut::Above(low), _) => write!(f, "> {}", show(low)),
            (_, Cut::Below(high)) => write!(f, "< {}", show(high)),
            (_, Cut::Above(high)) => write!(f, "<= {}", show(high)),
            _ => f.write_str("any"),
        }
    }
}
