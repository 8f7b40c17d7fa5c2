//! What a clue says, and the plain evaluator by which every solution is confirmed.
//!
//! Everything here recurses as deep as a statement nests, which the parser has bounded.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use itertools::Itertools;
use num_traits::Signed;
use oddball_base::number::Number;

use super::grid::{Grid, Item, Solution};
use super::measure::Unit;

#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    /// Some entity has both.
    Both(Item, Item),
    /// So many of the entities with `subject` have `object`.
    Count {
        subject: Item,
        object: Item,
        allowed: RangeInclusive<usize>,
    },
    /// So many of these hold. `and`, `or` and `xor` are cases of it.
    Tally(RangeInclusive<usize>, Vec<Statement>),
    Not(Box<Statement>),
    /// The holders of `items` all differ in `category`.
    Different {
        category: usize,
        items: Vec<Item>,
    },
    Compare(Term, Comparison, Term),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Constant(Number),
    /// A constant written with a unit or a currency sign.
    Measure(Number, Unit),
    /// What the holder of `item` has in `category`, as its amount or its rank.
    Of {
        category: usize,
        item: Item,
        by_rank: bool,
    },
    Abs(Box<Term>),
    Apply(Box<Term>, Operator, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Remainder,
}

/// Whether it holds when the left is less, equal and greater.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison(pub [bool; 3]);

impl Comparison {
    pub const LESS: Self = Self([true, false, false]);
    pub const EQUAL: Self = Self([false, true, false]);

    pub fn holds(self, left: Number, right: Number) -> bool {
        self.0[(left.cmp(&right) as i8 + 1) as usize]
    }
}

impl Operator {
    pub fn apply(self, left: Number, right: Number) -> Number {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Remainder => left - right.abs() * (left / right.abs()).floor(),
        }
    }
}

impl Statement {
    pub fn all(parts: Vec<Self>) -> Self {
        Self::Tally(parts.len()..=parts.len(), parts)
    }

    pub fn any(parts: Vec<Self>) -> Self {
        Self::Tally(1..=parts.len(), parts)
    }

    pub fn negated_if(self, negate: bool) -> Self {
        if negate { Self::Not(Box::new(self)) } else { self }
    }

    /// The statements in it that hold no other.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Tally(_, parts) => parts.iter().flat_map(Self::leaves).collect(),
            Self::Not(inner) => inner.leaves(),
            _ => vec![self],
        }
    }

    /// The terms in it that hold no other.
    pub fn terms(&self) -> Vec<&Term> {
        let sides = self.leaves().into_iter().filter_map(|leaf| match leaf {
            Self::Compare(left, _, right) => Some([left, right]),
            _ => None,
        });
        sides.flatten().flat_map(Term::leaves).collect()
    }

    /// Every item on whose holders its truth can depend.
    pub fn items(&self, grid: &Grid) -> Vec<Item> {
        let all_of = |category: usize| grid.categories[category].items.clone();
        let mut named = Vec::new();
        for leaf in self.leaves() {
            match leaf {
                &Self::Both(a, b) | &Self::Count { subject: a, object: b, .. } => named.extend([a, b]),
                Self::Different { category, items } => named.extend(all_of(*category).chain(items.clone())),
                Self::Compare(..) | Self::Tally(..) | Self::Not(_) => {}
            }
        }
        for term in self.terms() {
            if let &Term::Of { category, item, .. } = term {
                named.extend(all_of(category).chain([item]));
            }
        }
        named
    }

    pub fn holds(&self, grid: &Grid, solution: &Solution) -> bool {
        let with_both = |a, b| grid.holders(solution, a).filter(move |&entity| grid.has(solution, entity, b));
        match self {
            &Self::Both(a, b) => with_both(a, b).next().is_some(),
            Self::Count { subject, object, allowed } => {
                allowed.contains(&with_both(*subject, *object).count())
            }
            Self::Tally(allowed, parts) => {
                allowed.contains(&parts.iter().filter(|part| part.holds(grid, solution)).count())
            }
            Self::Not(inner) => !inner.holds(grid, solution),
            Self::Different { category, items } => {
                let holders = items.iter().flat_map(|&item| grid.holders(solution, item));
                holders.map(|entity| grid.item_of(solution, entity, *category)).all_unique()
            }
            Self::Compare(left, comparison, right) => {
                comparison.holds(left.value(grid, solution), right.value(grid, solution))
            }
        }
    }
}

impl Term {
    /// The amount or rank of each value of a category.
    pub fn scale(grid: &Grid, category: usize, by_rank: bool) -> Vec<Number> {
        let amounts = &grid.categories[category].amounts;
        if by_rank { (1..=amounts.len() as i128).map(Number::from).collect() } else { amounts.clone() }
    }

    /// The terms in it that hold no other.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Abs(inner) => inner.leaves(),
            Self::Apply(left, _, right) => [left.leaves(), right.leaves()].concat(),
            _ => vec![self],
        }
    }

    fn value(&self, grid: &Grid, solution: &Solution) -> Number {
        match self {
            Self::Constant(number) | Self::Measure(number, _) => *number,
            &Self::Of { category, item, by_rank } => {
                let holder = grid.holders(solution, item).next().unwrap_or_default();
                let index = grid.item_of(solution, holder, category) - grid.categories[category].items.start;
                if by_rank {
                    Number::from(index as i128 + 1)
                } else {
                    grid.categories[category].amounts[index]
                }
            }
            Self::Abs(inner) => inner.value(grid, solution).abs(),
            Self::Apply(left, operator, right) => {
                operator.apply(left.value(grid, solution), right.value(grid, solution))
            }
        }
    }

    /// Every value that the term might have. A term that passes this can neither overflow nor divide by
    /// zero, and its encoding is of bounded size.
    pub fn range(&self, grid: &Grid) -> Result<BTreeSet<Number>, &'static str> {
        const MOST_VALUES: usize = 1000;
        const LARGEST: i128 = 1 << 40;
        let values: BTreeSet<Number> = match self {
            Self::Constant(number) | Self::Measure(number, _) => [*number].into(),
            &Self::Of { category, by_rank, .. } => Self::scale(grid, category, by_rank).into_iter().collect(),
            Self::Abs(inner) => inner.range(grid)?.iter().map(Signed::abs).collect(),
            Self::Apply(left, operator, right) => {
                let (left, right) = (left.range(grid)?, right.range(grid)?);
                if *operator == Operator::Remainder && right.contains(&0.into()) {
                    return Err("the right side of `%` could be zero");
                }
                if left.len() * right.len() > 20 * MOST_VALUES {
                    return Err("this sum can take too many values");
                }
                left.iter().cartesian_product(&right).map(|(&a, &b)| operator.apply(a, b)).collect()
            }
        };
        match () {
            () if values.len() > MOST_VALUES => Err("this sum can take too many values"),
            () if values.iter().any(|value| value.numer().abs() > LARGEST || *value.denom() > LARGEST) => {
                Err("the numbers here have more than twelve digits")
            }
            () => Ok(values),
        }
    }
}
