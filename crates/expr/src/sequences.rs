//! What lists and names can do.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::text::counted;

use crate::heap::{Cells, Evaluated, Heap, Value, failure};
use crate::lookup::LONG;

/// The list of what a sequence stores.
fn stored(sequence: Value) -> Value {
    if let Value::Name(cells) = sequence { Value::List(cells) } else { sequence }
}

/// A sequence of the same sort as `model`.
fn like(model: Value, cells: Cells) -> Value {
    if let Value::Name(_) = model { Value::Name(cells) } else { Value::List(cells) }
}

/// How many numbers there are from `start` to before `stop`.
fn strides(start: i64, stop: i64, step: i64) -> Evaluated<u128> {
    if step == 0 {
        return Err(failure("the step is 0"));
    }
    let distance = (i128::from(stop) - i128::from(start)) * i128::from(step.signum());
    Ok(u128::try_from(distance).map_or(0, |distance| distance.div_ceil(step.unsigned_abs().into())))
}

impl Heap {
    #[inline]
    pub fn index(&self, list: Value, index: Value) -> Evaluated {
        let (len, index) = (list.len()? as i64, index.int()?);
        let place = if index < 0 { index + len } else { index };
        if (0..len).contains(&place) {
            return Ok(self.item(list, place as usize));
        }
        let error =
            failure(format!("the index {index} is out of range in a list of {}", counted(len, "item")));
        Err(error.hint("the first item has the index 0"))
    }

    pub fn slice(&mut self, list: Value, [start, stop, step]: [Option<i64>; 3]) -> Evaluated {
        let (len, step) = (list.len()? as i64, step.unwrap_or(1));
        let (low, high) = if step < 0 { (-1, len - 1) } else { (0, len) };
        let clip = |bound: i64| if bound < 0 { (bound + len).max(low) } else { bound.min(high) };
        let (first, last) = if step < 0 { (high, low) } else { (low, high) };
        let start = start.map_or(first, clip);
        let taken = strides(start, stop.map_or(last, clip), step)? as usize;
        let item = |heap: &Self, index| heap.item(stored(list), (start + step * index as i64) as usize);
        self.fill(taken, item).map(|cells| like(list, cells))
    }

    pub fn range(&mut self, start: i64, stop: i64, step: i64) -> Evaluated {
        let len = u32::try_from(strides(start, stop, step)?).map_err(|_| {
            Diagnostic::too_large("the range has more than 4 billion numbers", "make it shorter")
        })? as usize;
        match i32::try_from(start) {
            Ok(start) if step == 1 => Ok(Value::Range(Cells::new(start as u32 as usize, len))),
            // The product may pass 64 bits, but the sum lies between `start` and `stop`.
            _ => self
                .fill(len, |_, index| Value::Int(start.wrapping_add(step.wrapping_mul(index as i64))))
                .map(Value::List),
        }
    }

    pub fn join(&mut self, a: Value, b: Value) -> Evaluated {
        if a.is_list() != b.is_list() {
            return Err(b.is_not(if a.is_list() {
                "a list to add to a list"
            } else {
                "a name to add to a name"
            }));
        }
        let (first, all) = (a.len()?, a.len()?.saturating_add(b.len()?));
        let item = |heap: &Self, index: usize| match index.checked_sub(first) {
            None => heap.item(stored(a), index),
            Some(index) => heap.item(stored(b), index),
        };
        self.fill(all, item).map(|cells| like(a, cells))
    }

    pub fn repeat(&mut self, list: Value, times: i64) -> Evaluated {
        let len = list.len()?;
        let all = len.saturating_mul(times.max(0).try_into().unwrap_or(usize::MAX));
        self.fill(all, |heap, index| heap.item(stored(list), index % len)).map(|cells| like(list, cells))
    }

    /// Where `item` first stands in `list`, at `from` or later. In a name, it may be several letters.
    #[inline]
    pub fn position(&mut self, list: Value, item: Value, mut from: usize) -> Evaluated<Option<usize>> {
        let len = list.len()?;
        match (list, item) {
            (Value::Range(cells), Value::Int(int)) => {
                let index =
                    int.checked_sub((cells.start() as i32).into()).and_then(|index| index.try_into().ok());
                return Ok(index.filter(|index| (from..len).contains(index)));
            }
            (Value::Name(letters), Value::Name(part)) => return self.part_of_name(letters, part, from),
            (Value::Name(_), _) => return Err(item.is_not("a name to look for in a name")),
            (Value::List(cells), _) if len >= LONG => from = from.max(self.earliest(cells, item)?),
            (Value::List(cells), Value::Int(int)) if from == 0 => {
                self.pay(len as u64)?;
                return Ok(self.cells[cells.start()..][..len].iter().position(|cell| cell.is(int)));
            }
            _ => {}
        }
        for index in from..len {
            self.pay(1)?;
            if self.equal(self.item(list, index), item)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn part_of_name(&mut self, letters: Cells, part: Cells, from: usize) -> Evaluated<Option<usize>> {
        for index in from..(letters.len() + 1).saturating_sub(part.len()) {
            if self.equal(Value::Name(Cells::new(letters.start() + index, part.len())), Value::Name(part))? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub fn count(&mut self, list: Value, item: Value) -> Evaluated<usize> {
        if let (Value::List(cells), Value::Int(int)) = (list, item) {
            self.pay(cells.len() as u64)?;
            return Ok(self.cells[cells.start()..][..cells.len()].iter().filter(|cell| cell.is(int)).count());
        }
        self.count_slowly(list, item)
    }

    fn count_slowly(&mut self, list: Value, item: Value) -> Evaluated<usize> {
        let stride = if list.is_list() { 1 } else { item.len()?.max(1) };
        let (mut count, mut from) = (0, 0);
        while let Some(index) = self.position(list, item, from)? {
            self.pay(1)?;
            (count, from) = (count + 1, index + stride);
        }
        Ok(count)
    }

    /// A merge sort, as the library's sorts cannot pass on a comparison that fails.
    pub fn sort(&mut self, items: &mut [Value]) -> Evaluated<()> {
        if items.len() < 2 {
            return Ok(());
        }
        self.pay(2 * items.len() as u64)?;
        let mut right = items.len() / 2;
        self.sort(&mut items[..right])?;
        self.sort(&mut items[right..])?;
        let mut place = 0;
        for left in smallvec::SmallVec::<[Value; 8]>::from_slice(&items[..right]) {
            while right < items.len() && self.compare(items[right], left)?.is_lt() {
                items[place] = items[right];
                (place, right) = (place + 1, right + 1);
            }
            items[place] = left;
            place += 1;
        }
        Ok(())
    }
}
