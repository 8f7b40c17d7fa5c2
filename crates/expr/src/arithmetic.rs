//! The operators. Whole numbers of 64 bits take a short way, and all others are exact fractions of 128.

use num_traits::{CheckedAdd, CheckedDiv, CheckedMul, CheckedSub, Zero};
use oddball_base::number::Number;

use crate::heap::{Evaluated, Heap, Value, failure};
use crate::syntax::Operator::{self, *};

/// Reducing a fraction takes about as long as this many other steps.
const FRACTION_STEPS: u64 = 50;

impl Heap {
    #[inline]
    pub fn operate(&mut self, operator: Operator, a: Value, b: Value) -> Evaluated {
        if let (Value::Int(a) | Value::Bool(a), Value::Int(b) | Value::Bool(b)) = (a, b) {
            let int = match operator {
                Add => a.checked_add(b),
                Subtract => a.checked_sub(b),
                Multiply => a.checked_mul(b),
                FloorDivide if b > 0 => Some(a.div_euclid(b)),
                Remainder if b > 0 => Some(a.rem_euclid(b)),
                Power => u32::try_from(b).ok().and_then(|b| a.checked_pow(b)),
                _ => None,
            };
            if let Some(int) = int {
                return Ok(Value::Int(int));
            }
        }
        self.operate_slowly(operator, a, b)
    }

    fn operate_slowly(&mut self, operator: Operator, a: Value, b: Value) -> Evaluated {
        let is_sequence = |value: Value| value.is_list() || matches!(value, Value::Name(_));
        match operator {
            Add if is_sequence(a) => return self.join(a, b),
            Multiply if is_sequence(a) => return self.repeat(a, b.int()?),
            Multiply if is_sequence(b) => return self.repeat(b, a.int()?),
            _ => self.pay(FRACTION_STEPS)?,
        }
        let (a, b) = (self.number(a)?, self.number(b)?);
        let result = match operator {
            Divide | FloorDivide | Remainder if b.is_zero() => return Err(failure("division by zero")),
            Power if a.is_zero() && b < Number::zero() => return Err(failure("division by zero")),
            Power if !b.is_integer() => {
                let error = failure("a power with a fraction for its exponent is not exact");
                return Err(error.hint("compare squares, or use `isqrt`"));
            }
            Add => a.checked_add(&b),
            Subtract => a.checked_sub(&b),
            Multiply => a.checked_mul(&b),
            Divide => a.checked_div(&b),
            FloorDivide => floor_divide(a, b),
            Remainder => floor_divide(a, b).and_then(|times| a.checked_sub(&times.checked_mul(&b)?)),
            Power => power(a, b.to_integer()),
        };
        // Without the least number, every number has a negative.
        self.store(result.filter(|number| *number.numer() != i128::MIN).ok_or_else(|| {
            failure("the number overflows").hint("a numerator and a denominator may each have 38 digits")
        })?)
    }
}

fn floor_divide(a: Number, b: Number) -> Option<Number> {
    a.checked_div(&b).map(|quotient| quotient.numer().div_euclid(*quotient.denom()).into())
}

fn power(base: Number, exponent: i128) -> Option<Number> {
    let base = if exponent < 0 { base.recip() } else { base };
    // Past this only 0, 1 and -1 have powers, and those depend on the parity alone.
    let times = exponent.unsigned_abs().min(128 + exponent.unsigned_abs() % 2) as u32;
    Some(Number::new_raw(base.numer().checked_pow(times)?, base.denom().checked_pow(times)?))
}
