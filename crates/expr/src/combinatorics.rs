//! The functions that make lists of lists, in the order of Python's `itertools`. Each knows its size beforehand.

use itertools::Itertools;
use oddball_base::number::binomial;

use crate::heap::{Cells, Evaluated, Heap, Value, failure};

/// How many to choose, or how often to repeat.
pub fn amount(value: Value) -> Evaluated<usize> {
    match value.int()? {
        int @ ..0 => Err(failure(format!("expected 0 or more, found {int}"))),
        int => Ok(int.try_into().unwrap_or(usize::MAX)),
    }
}

impl Heap {
    /// Makes `rows` lists of `width` items, in reading order, and the list of them.
    #[inline]
    pub fn table(
        &mut self,
        rows: u64,
        width: usize,
        mut item: impl FnMut(&Self, usize, usize) -> Value,
    ) -> Evaluated {
        self.reserve(rows.saturating_mul(width as u64))?;
        let (start, rows) = (self.cells.len(), rows.try_into().unwrap_or(usize::MAX));
        for row in 0..if width == 0 { 0 } else { rows } {
            (0..width).for_each(|column| self.cells.push(item(self, row, column)));
        }
        self.fill(rows, |_, row| Value::List(Cells::new(start + row * width, width))).map(Value::List)
    }

    pub fn product(&mut self, pools: &[Value], repeat: usize) -> Evaluated {
        let width = pools.len().saturating_mul(repeat);
        self.reserve(width as u64)?;
        // For each column, the rows in which it and the later columns go round once.
        let mut periods = vec![1u64; width + 1];
        for column in (0..width).rev() {
            periods[column] = periods[column + 1].saturating_mul(pools[column % pools.len()].len()? as u64);
        }
        self.table(periods[0], width, |heap, row, column| {
            heap.item(
                pools[column % pools.len()],
                (row as u64 % periods[column] / periods[column + 1]) as usize,
            )
        })
    }

    pub fn permutations(&mut self, pool: Value, width: usize) -> Evaluated {
        let len = pool.len()?;
        let rows =
            (0..width.min(len + 1)).try_fold(1u64, |rows, taken| rows.checked_mul((len - taken) as u64));
        let rows = if width > len { 0 } else { rows.unwrap_or(u64::MAX) };
        self.picks(pool, rows, width, &mut (0..len).permutations(width.min(len)))
    }

    pub fn combinations(&mut self, pool: Value, width: usize) -> Evaluated {
        let len = pool.len()?;
        let rows = if width > len { 0 } else { binomial(len as u64, width as u64) };
        self.reserve(rows.saturating_mul(width as u64))?;
        self.picks(pool, rows, width, &mut (0..len).combinations(width.min(len)))
    }

    pub fn subsets(&mut self, pool: Value) -> Evaluated {
        let (len, base) = (pool.len()?, self.stack.len());
        self.reserve(2u64.saturating_pow(len as u32).saturating_mul(len as u64 / 2 + 2))?;
        for width in 0..=len {
            let subsets = self.combinations(pool, width)?;
            (0..subsets.len()?).for_each(|index| self.stack.push(self.item(subsets, index)));
        }
        self.gather(base)
    }

    fn picks(
        &mut self,
        pool: Value,
        rows: u64,
        width: usize,
        picks: &mut dyn Iterator<Item = Vec<usize>>,
    ) -> Evaluated {
        let mut pick = Vec::new();
        self.table(rows, width, |heap, _, column| {
            if column == 0 {
                pick = picks.next().unwrap_or_default();
            }
            heap.item(pool, pick[column])
        })
    }
}
