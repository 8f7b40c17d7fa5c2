//! Compares values: numbers by size, and lists and names item by item.

use std::cmp::Ordering;

use crate::heap::{Evaluated, Heap, Value, failure};

impl Heap {
    #[inline]
    pub fn equal(&mut self, a: Value, b: Value) -> Evaluated<bool> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            _ => Ok(self.order(a, b, false, 0)?.is_eq()),
        }
    }

    #[inline]
    pub fn compare(&mut self, a: Value, b: Value) -> Evaluated<Ordering> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(a.cmp(&b)),
            _ => self.order(a, b, true, 0),
        }
    }

    /// Values of different sorts are unequal, and it is a failure to `rank` them.
    fn order(&mut self, a: Value, b: Value, rank: bool, depth: usize) -> Evaluated<Ordering> {
        use Value::*;
        let (a, b) = match (a, b) {
            (Int(a) | Bool(a), Int(b) | Bool(b)) => return Ok(a.cmp(&b)),
            (Int(_) | Bool(_) | Ratio(_), Int(_) | Bool(_) | Ratio(_)) => {
                self.pay(20)?;
                return Ok(self.number(a)?.cmp(&self.number(b)?));
            }
            (Name(a), Name(b)) => (List(a), List(b)),
            _ if a.is_list() && b.is_list() => (a, b),
            _ if rank => return Err(failure(format!("{} and {} have no order", a.sort(), b.sort()))),
            _ => return Ok(Ordering::Less),
        };
        let by_length = a.len()?.cmp(&b.len()?);
        if rank || by_length.is_eq() {
            for index in 0..self.enter(if by_length.is_lt() { a } else { b }, depth)? {
                match self.order(self.item(a, index), self.item(b, index), rank, depth + 1)? {
                    Ordering::Equal => {}
                    order => return Ok(order),
                }
            }
        }
        Ok(by_length)
    }
}
