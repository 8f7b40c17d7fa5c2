//! A value for each case.

use std::cell::RefCell;
use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::heap::{Evaluated, Heap, Value, failure};
use crate::syntax::{Function, Operator, Relation};

#[derive(Clone)]
pub enum Column {
    Same(Value),
    Numbers(Numbers),
    /// A list that has the same length in every case.
    List(Rc<[Column]>),
    Values(Rc<Values>),
}

/// Small whole numbers, which fill the processor's vector lanes.
#[derive(Clone)]
pub struct Numbers {
    /// `None` if all are `low`.
    pub cells: Option<Rc<[i32]>>,
    /// No cell lies outside them. So it is known beforehand whether a sum can overflow.
    pub low: i32,
    pub high: i32,
    pub are_truths: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operation {
    Not,
    If,
    Index,
    Slice([Option<i64>; 3]),
    Operator(Operator),
    Relation(Relation),
    Call(Function),
    /// One more item for a sum, a least, a greatest, an `any` or an `all`.
    Step(Function),
}

/// An operation, the place of a column among its operands, and the other operands as words.
pub type Use = (Operation, usize, smallvec::SmallVec<[i64; 4]>);

pub struct Values {
    pub each: Vec<Value>,
    /// That of every one, if they are sequences of one length.
    len: Option<usize>,
    /// If they outlast the question: what operations have given, as for `code.count(3)`.
    pub known: Option<RefCell<FxHashMap<Use, Column>>>,
}

pub fn unsupported<T>() -> Evaluated<T> {
    Err(failure("the cases differ too much to be evaluated together"))
}

impl Numbers {
    #[inline]
    pub fn update<T: Copy>(&self, targets: &mut [T], update: impl Fn(T, i32) -> T) {
        match &self.cells {
            Some(cells) => {
                targets.iter_mut().zip(&**cells).for_each(|(own, &cell)| *own = update(*own, cell))
            }
            None => targets.iter_mut().for_each(|own| *own = update(*own, self.low)),
        }
    }
}

impl Column {
    pub fn of(each: Vec<Value>, lasts: bool) -> Self {
        let are_truths = matches!(each.first(), Some(Value::Bool(_)));
        let small = |value: &Value| match (*value, are_truths) {
            (Value::Int(int), false) | (Value::Bool(int), true) => i32::try_from(int).ok(),
            _ => None,
        };
        if let Some(cells) = each.iter().map(small).collect::<Option<Rc<[i32]>>>()
            && let Some((&low, &high)) = cells.iter().minmax().into_option()
        {
            return Self::Numbers(Numbers { cells: Some(cells), low, high, are_truths });
        }
        let len = each.first().and_then(|first| first.len().ok());
        let len = len.filter(|&len| each.iter().all(|own| own.len().is_ok_and(|own| own == len)));
        Self::Values(Rc::new(Values { each, len, known: lasts.then(RefCell::default) }))
    }

    #[inline]
    pub fn numbers(&self) -> Option<Numbers> {
        match *self {
            Self::Numbers(ref numbers) => Some(numbers.clone()),
            Self::Same(value @ (Value::Int(int) | Value::Bool(int))) => {
                let (int, are_truths) = (int.try_into().ok()?, matches!(value, Value::Bool(_)));
                Some(Numbers { cells: None, low: int, high: int, are_truths })
            }
            _ => None,
        }
    }

    /// As a condition, if that is plainly the same in every case.
    pub fn truth(&self) -> Option<bool> {
        if let Self::Same(value) = self { Some(value.is_true()) } else { None }
    }

    /// The length that it has in every case.
    pub fn len(&self) -> Evaluated<usize> {
        match self {
            Self::Same(value) => value.len(),
            Self::List(items) => Ok(items.len()),
            Self::Values(values) => values.len.map_or_else(unsupported, Ok),
            Self::Numbers(_) => unsupported(),
        }
    }

    /// How many columns it is made of.
    pub fn size(&self) -> usize {
        if let Self::List(items) = self { 1 + items.iter().map(Self::size).sum::<usize>() } else { 1 }
    }

    pub fn at(&self, heap: &mut Heap, case: usize) -> Evaluated {
        match self {
            Self::Same(value) => Ok(*value),
            Self::Numbers(Numbers { cells, low, are_truths, .. }) => {
                let number = cells.as_ref().map_or(*low, |cells| cells[case]).into();
                Ok(if *are_truths { Value::Bool(number) } else { Value::Int(number) })
            }
            Self::Values(values) => Ok(values.each[case]),
            Self::List(items) => {
                let base = heap.stack.len();
                for item in &**items {
                    item.at(heap, case).map(|item| heap.stack.push(item))?;
                }
                heap.gather(base)
            }
        }
    }

    /// Adds digits to keys that are below `count`, so that cases with equal keys have equal values. Gives the new
    /// count, or `None` if that is far more than the cases.
    pub fn add_to_keys(&self, keys: &mut [u32], count: usize) -> Option<usize> {
        match self {
            Self::Same(_) => Some(count),
            Self::Numbers(numbers) => {
                let base = numbers.high.abs_diff(numbers.low).checked_add(1)?;
                let count =
                    count.checked_mul(base as usize).filter(|&count| count <= 4 * keys.len() + 256)?;
                numbers.update(keys, |key, cell| key * base + cell.abs_diff(numbers.low));
                Some(count)
            }
            Self::List(items) => items.iter().try_fold(count, |count, item| item.add_to_keys(keys, count)),
            Self::Values(_) => None,
        }
    }
}
