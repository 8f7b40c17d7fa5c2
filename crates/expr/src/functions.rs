//! The built-in functions, on arguments that are already evaluated.

use std::cmp::Ordering;

use num_traits::Signed;

use crate::combinatorics::amount;
use crate::heap::{Evaluated, Heap, Value, failure};
use crate::syntax::{Function, Operator};

impl Heap {
    /// The parser has counted the arguments.
    pub fn call(&mut self, function: Function, arguments: &[Value]) -> Evaluated {
        use Function::*;
        let size = |size: usize| Value::Int(size as i64);
        match (function, arguments) {
            (Zip, lists) => {
                let shortest = lists.iter().try_fold(None, |least: Option<usize>, list| {
                    list.len().map(|len| Some(least.map_or(len, |least| least.min(len))))
                })?;
                let rows = shortest.unwrap_or(0) as u64;
                self.table(rows, lists.len(), |heap, row, column| heap.item(lists[column], row))
            }
            (Product, &[ref pools @ .., repeat]) => self.product(pools, amount(repeat)?),
            (Min | Max | Sum | Any | All, &[list]) => self.reduce(function, list, None),
            (Min | Max, &[first, ref rest @ ..]) => {
                rest.iter().try_fold(first, |best, &next| self.step(function, best, next))
            }
            (Sum, &[_, start @ Value::Name(_)]) => Err(start.is_not("a number or a list to start from")),
            (Sum, &[list, start]) => self.reduce(function, list, Some(start)),
            (Abs, &[number]) => match self.compare(number, Value::Int(0))? {
                Ordering::Less => self.operate(Operator::Subtract, Value::Int(0), number),
                _ => self.operate(Operator::Add, Value::Int(0), number),
            },
            (Sign, &[number]) => Ok(Value::Int(self.compare(number, Value::Int(0))? as i64)),
            (Isqrt, &[number]) => match self.number(number)? {
                number if number.is_integer() && !number.is_negative() => {
                    self.store(number.numer().isqrt().into())
                }
                number => Err(failure(format!("`isqrt` takes a whole number, 0 or more, and has {number}"))),
            },
            (Len, &[list]) => list.len().map(size),
            (Count, &[list, item]) => self.count(list, item).map(size),
            (Index, &[list, item]) => self
                .position(list, item, 0)?
                .map(size)
                .ok_or_else(|| failure("`index` finds no such item in the list").hint("ask with `in` first")),
            (Sorted, &[list]) => {
                self.reserve(2 * list.len()? as u64)?;
                let mut items: Vec<Value> = (0..list.len()?).map(|index| self.item(list, index)).collect();
                self.sort(&mut items)?;
                self.fill(items.len(), |_, index| items[index]).map(Value::List)
            }
            (Range, &[stop]) => self.range(0, stop.int()?, 1),
            (Range, &[start, stop]) => self.range(start.int()?, stop.int()?, 1),
            (Range, &[start, stop, step]) => self.range(start.int()?, stop.int()?, step.int()?),
            (Enumerate, &[list, ref start @ ..]) => {
                let start = start.first().map_or(Ok(0), |start| start.int())?;
                let stop = self.operate(Operator::Add, Value::Int(start), size(list.len()?))?;
                let numbers = self.range(start, stop.int()?, 1)?;
                self.call(Zip, &[numbers, list])
            }
            (Permutations, &[pool]) => self.permutations(pool, pool.len()?),
            (Permutations, &[pool, width]) => self.permutations(pool, amount(width)?),
            (Combinations, &[pool, width]) => self.combinations(pool, amount(width)?),
            (Subsets, &[pool]) => self.subsets(pool),
            _ => Err(failure("the function has the wrong number of arguments")),
        }
    }

    fn reduce(&mut self, function: Function, list: Value, start: Option<Value>) -> Evaluated {
        let len = list.len()?;
        let (mut result, from) = match function {
            Function::Sum | Function::Any | Function::All => (start.unwrap_or(function.start()), 0),
            _ if len == 0 => return Err(failure("an empty list has no least or greatest item")),
            _ => (self.item(list, 0), 1),
        };
        self.pay(len as u64)?;
        for index in from..len {
            result = self.step(function, result, self.item(list, index))?;
        }
        Ok(result)
    }

    /// Takes one more item into a sum, a least, a greatest, an `any` or an `all`.
    #[inline(always)]
    pub fn step(&mut self, function: Function, so_far: Value, next: Value) -> Evaluated {
        match (function, so_far, next) {
            (Function::Sum, Value::Int(a), Value::Int(b) | Value::Bool(b)) if a.checked_add(b).is_some() => {
                Ok(Value::Int(a + b))
            }
            (Function::Min, Value::Int(a), Value::Int(b)) => Ok(Value::Int(a.min(b))),
            (Function::Max, Value::Int(a), Value::Int(b)) => Ok(Value::Int(a.max(b))),
            _ => self.step_slowly(function, so_far, next),
        }
    }

    fn step_slowly(&mut self, function: Function, so_far: Value, next: Value) -> Evaluated {
        Ok(match function {
            Function::Sum => self.operate(Operator::Add, so_far, next)?,
            Function::Any => (so_far.is_true() || next.is_true()).into(),
            Function::All => (so_far.is_true() && next.is_true()).into(),
            Function::Min if self.compare(next, so_far)?.is_lt() => next,
            Function::Max if self.compare(next, so_far)?.is_gt() => next,
            _ => so_far,
        })
    }
}
