//! A value that stands alone, outside the heap.

use oddball_base::number::{Number, decimal};

/// The form of a value in terms and messages. Unlike in an expression, `True` is not 1 here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Datum {
    Int(i64),
    Bool(bool),
    /// Any number that is no `Int`.
    Ratio(Box<Number>),
    Name(Box<str>),
    List(Box<[Datum]>),
}

impl Datum {
    /// Reads `3`, `-0.5` or `1/2`.
    pub fn number(text: &str) -> Option<Self> {
        let exact = |text: &str| text.parse::<i128>().ok().map(Number::from).or_else(|| decimal(text));
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let (above, below) = (exact(above)?, exact(below)?);
        let quotient = (*above.numer() != i128::MIN && below > 0.into())
            .then(|| num_traits::CheckedDiv::checked_div(&above, &below));
        quotient?.map(Self::from)
    }

    /// Without the lists of one item around it.
    pub fn unwrapped(&self) -> &Self {
        match self {
            Self::List(items) if items.len() == 1 => items[0].unwrapped(),
            _ => self,
        }
    }

    /// How many values it is made of.
    pub fn size(&self) -> usize {
        match self {
            Self::List(items) => 1 + items.iter().map(Self::size).sum::<usize>(),
            Self::Name(name) => 1 + name.len() / 16,
            _ => 1,
        }
    }
}

impl From<Number> for Datum {
    fn from(number: Number) -> Self {
        match i64::try_from(*number.numer()) {
            Ok(int) if number.is_integer() => Self::Int(int),
            _ => Self::Ratio(number.into()),
        }
    }
}
