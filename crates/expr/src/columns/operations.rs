//! What an operation gives for columns. The common ones on small numbers take vector lanes. All others are left to
//! the machine, case by case, so their meaning is written only there.

use std::rc::Rc;

use smallvec::SmallVec;

use super::column::{Column, Numbers, Operation, unsupported};
use crate::heap::{Evaluated, Value};
use crate::machine::Machine;
use crate::syntax::{Function, Operator, Relation};

/// Past these, a list is better searched case by case, and is not worth keeping as columns.
const MOST_ITEMS: usize = 32;
const MOST_COLUMNS: usize = 1024;

impl Operation {
    fn once(self, machine: &mut Machine, operands: &[Value]) -> Evaluated {
        let heap = &mut machine.heap;
        match (self, operands) {
            (Self::Not, [operand]) => Ok((!operand.is_true()).into()),
            (Self::If, &[condition, yes, no]) => Ok(if condition.is_true() { yes } else { no }),
            (Self::Index, &[list, index]) => heap.index(list, index),
            (Self::Slice(bounds), &[list]) => heap.slice(list, bounds),
            (Self::Operator(operator), &[a, b]) => heap.operate(operator, a, b),
            (Self::Relation(relation), &[a, b]) => machine.holds(relation, a, b).map(Value::from),
            (Self::Call(function), _) => heap.call(function, operands),
            (Self::Step(function), &[so_far, next]) => heap.step(function, so_far, next),
            _ => unsupported(),
        }
    }
}

pub struct Lanes<'a> {
    pub machine: &'a mut Machine,
    pub cases: usize,
    pub room: &'a mut usize,
}

impl Lanes<'_> {
    pub fn apply(&mut self, operation: Operation, operands: &[Column]) -> Evaluated<Column> {
        let same = |operand: &Column| if let Column::Same(value) = operand { Some(*value) } else { None };
        if let Some(values) = operands.iter().map(same).collect::<Option<SmallVec<[Value; 3]>>>() {
            return operation.once(self.machine, &values).map(Column::Same);
        }
        self.machine.heap.pay(1 + self.cases as u64 / 8)?;
        match (operation, operands) {
            (Operation::If, [Column::Same(condition), yes, no]) => {
                Ok(if condition.is_true() { yes } else { no }.clone())
            }
            _ if let Some(numbers) = on_numbers(operation, operands) => Ok(Column::Numbers(numbers)),
            _ => self.on_lists(operation, operands)?.map_or_else(|| self.remembered(operation, operands), Ok),
        }
    }

    pub fn fold(&mut self, function: Function, so_far: Column, next: Column) -> Evaluated<Column> {
        match (function, so_far.truth(), &next) {
            (Function::All, Some(true), Column::Numbers(Numbers { are_truths: true, .. }))
            | (Function::Any, Some(false), Column::Numbers(Numbers { are_truths: true, .. })) => Ok(next),
            _ => self.apply(Operation::Step(function), &[so_far, next]),
        }
    }

    pub fn list(&mut self, items: Vec<Column>) -> Evaluated<Column> {
        let is_same = items.iter().all(|item| matches!(item, Column::Same(_)));
        let list = Column::List(items.into());
        match list.size() {
            _ if is_same => list.at(&mut self.machine.heap, 0).map(Column::Same),
            size @ ..=MOST_COLUMNS => self.machine.heap.pay(size as u64).map(|()| list),
            _ => unsupported(),
        }
    }

    /// `index` is below the length of `list`.
    pub fn item(&mut self, list: &Column, index: usize) -> Evaluated<Column> {
        match list {
            Column::Same(list) => Ok(Column::Same(self.machine.heap.item(*list, index))),
            Column::List(items) => Ok(items[index].clone()),
            _ => self.remembered(Operation::Index, &[list.clone(), Column::Same(Value::Int(index as i64))]),
        }
    }

    /// The operations that go through a short list item by item.
    fn on_lists(&mut self, operation: Operation, operands: &[Column]) -> Evaluated<Option<Column>> {
        use Function::{All, Any, Count, Sum, Zip};
        let is_short = |list: &Column| match list {
            Column::Same(value) => value.is_list() && value.len().is_ok_and(|len| len <= MOST_ITEMS),
            list => matches!(list, Column::List(_)),
        };
        Ok(Some(match (operation, operands) {
            (Operation::Index, [Column::List(items), Column::Same(Value::Int(index))])
                if let Some(item) = usize::try_from(*index).ok().and_then(|index| items.get(index)) =>
            {
                item.clone()
            }
            (Operation::Call(function @ (Sum | Any | All)), [Column::List(items)]) => {
                let start = Column::Same(function.start());
                items.iter().try_fold(start, |so_far, item| self.fold(function, so_far, item.clone()))?
            }
            (Operation::Call(Zip), lists) if lists.iter().all(|list| list.len().is_ok()) => {
                let mut rows = Vec::new();
                for index in 0..lists.iter().flat_map(Column::len).min().unwrap_or(0) {
                    let row = lists.iter().map(|list| self.item(list, index)).collect::<Evaluated<_>>()?;
                    self.machine.heap.pay(self.cases as u64)?;
                    rows.push(self.list(row)?);
                }
                self.list(rows)?
            }
            (Operation::Relation(Relation::In | Relation::NotIn), [item, list])
            | (Operation::Call(Count), [list, item])
                if is_short(list) =>
            {
                let function = if operation == Operation::Call(Count) { Sum } else { Any };
                let mut found = Column::Same(function.start());
                for index in 0..list.len()? {
                    let pair = [item.clone(), self.item(list, index)?];
                    let is_equal = self.apply(Operation::Relation(Relation::Equal), &pair)?;
                    found = self.fold(function, found, is_equal)?;
                }
                match operation {
                    Operation::Relation(Relation::NotIn) => self.apply(Operation::Not, &[found])?,
                    _ => found,
                }
            }
            _ => return Ok(None),
        }))
    }

    /// Goes case by case, but only once for a hidden value and the same other operands.
    fn remembered(&mut self, operation: Operation, operands: &[Column]) -> Evaluated<Column> {
        let (mut words, mut lasting) = (SmallVec::new(), None);
        for (place, operand) in operands.iter().enumerate() {
            match operand {
                // Flattening would make `True` and 1 alike.
                Column::Same(value @ (Value::Int(_) | Value::Name(_))) => {
                    words.extend_from_slice(self.machine.heap.flatten(*value)?);
                }
                Column::Values(values) if lasting.is_none() && values.known.is_some() => {
                    lasting = values.known.as_ref().map(|known| (known, place));
                }
                _ => return self.case_by_case(operation, operands, false),
            }
        }
        let Some((known, place)) = lasting else { return self.case_by_case(operation, operands, false) };
        let key = (operation, place, words);
        if let Some(column) = known.borrow().get(&key) {
            return Ok(column.clone());
        }
        // An item of a hidden list lasts as the list does. Anything else is freed with the question, numbers aside.
        let lasts = operation == Operation::Index && place == 0;
        let column = self.case_by_case(operation, operands, lasts)?;
        let size = self.cases + key.2.len() + 16;
        if (lasts || matches!(column, Column::Numbers(_))) && *self.room >= size {
            *self.room -= size;
            known.borrow_mut().insert(key, column.clone());
        }
        Ok(column)
    }

    fn case_by_case(&mut self, operation: Operation, operands: &[Column], lasts: bool) -> Evaluated<Column> {
        self.machine.heap.pay(4 * self.cases as u64)?;
        let (mut values, mut each) = (Vec::new(), Vec::with_capacity(self.cases));
        for case in 0..self.cases {
            values.clear();
            for operand in operands {
                values.push(operand.at(&mut self.machine.heap, case)?);
            }
            each.push(operation.once(self.machine, &values)?);
        }
        Ok(Column::of(each, lasts))
    }
}

/// `None` unless the operands are small numbers, and the result is sure to be.
fn on_numbers(operation: Operation, operands: &[Column]) -> Option<Numbers> {
    use Function::{Abs, All, Any, Max, Min, Sign, Sum};
    use Operation::{Call, Step};
    let zero = || Column::Same(Value::Int(0)).numbers();
    let (a, b) = match operands {
        [a] => (a.numbers()?, zero()?),
        [a, b] => (a.numbers()?, b.numbers()?),
        [condition, yes, no] if operation == Operation::If => {
            return chosen(condition.numbers()?, yes.numbers()?, no.numbers()?);
        }
        _ => return None,
    };
    let are_alike = a.are_truths == b.are_truths;
    match (operation, operands.len()) {
        (Operation::Operator(Operator::Add) | Step(Sum), _) => {
            monotone(&a, &b, i32::checked_add, i32::wrapping_add)
        }
        (Operation::Operator(Operator::Subtract), _) => monotone(&a, &b, i32::checked_sub, i32::wrapping_sub),
        (Operation::Operator(Operator::Multiply), _) => monotone(&a, &b, i32::checked_mul, i32::wrapping_mul),
        (Operation::Operator(Operator::FloorDivide), _) if b.low > 0 => {
            monotone(&a, &b, i32::checked_div_euclid, i32::div_euclid)
        }
        (Operation::Operator(Operator::Remainder), _) if b.low > 0 => {
            Some(paired(&a, &b, [0, b.high - 1], i32::rem_euclid))
        }
        (Call(Min) | Step(Min), 2) if are_alike => monotone(&a, &b, |a, b| Some(a.min(b)), i32::min)
            .map(|least| Numbers { are_truths: a.are_truths, ..least }),
        (Call(Max) | Step(Max), 2) if are_alike => monotone(&a, &b, |a, b| Some(a.max(b)), i32::max)
            .map(|most| Numbers { are_truths: a.are_truths, ..most }),
        (Call(Abs), 1) => {
            Some(paired(&a, &b, [0, a.low.checked_abs()?.max(a.high)], |a, _| a.wrapping_abs()))
        }
        (Call(Sign), 1) => Some(paired(&a, &b, [-1, 1], |a, _| a.signum())),
        (Step(Any), _) => Some(truths(&a, &b, |a, b| (a != 0) | (b != 0))),
        (Step(All), _) => Some(truths(&a, &b, |a, b| (a != 0) & (b != 0))),
        (Operation::Not | Operation::Relation(Relation::Equal), _) => Some(truths(&a, &b, |a, b| a == b)),
        (Operation::Relation(Relation::Unequal), _) => Some(truths(&a, &b, |a, b| a != b)),
        (Operation::Relation(Relation::Less), _) => Some(truths(&a, &b, |a, b| a < b)),
        (Operation::Relation(Relation::AtMost), _) => Some(truths(&a, &b, |a, b| a <= b)),
        (Operation::Relation(Relation::Greater), _) => Some(truths(&a, &b, |a, b| a > b)),
        (Operation::Relation(Relation::AtLeast), _) => Some(truths(&a, &b, |a, b| a >= b)),
        _ => None,
    }
}

/// For an operation whose extremes are at those of its operands.
#[inline]
fn monotone(
    a: &Numbers,
    b: &Numbers,
    checked: impl Fn(i32, i32) -> Option<i32>,
    operation: impl Fn(i32, i32) -> i32,
) -> Option<Numbers> {
    let corners =
        [checked(a.low, b.low)?, checked(a.low, b.high)?, checked(a.high, b.low)?, checked(a.high, b.high)?];
    Some(paired(a, b, [*corners.iter().min()?, *corners.iter().max()?], operation))
}

#[inline]
fn truths(a: &Numbers, b: &Numbers, holds: impl Fn(i32, i32) -> bool) -> Numbers {
    Numbers { are_truths: true, ..paired(a, b, [0, 1], |a, b| holds(a, b).into()) }
}

#[inline]
fn paired(a: &Numbers, b: &Numbers, [low, high]: [i32; 2], operation: impl Fn(i32, i32) -> i32) -> Numbers {
    let (first, second) = (a.low, b.low);
    let cells: Rc<[i32]> = match (&a.cells, &b.cells) {
        (Some(a), Some(b)) => a.iter().zip(&**b).map(|(&a, &b)| operation(a, b)).collect(),
        (Some(a), None) => a.iter().map(|&a| operation(a, second)).collect(),
        (None, Some(b)) => b.iter().map(|&b| operation(first, b)).collect(),
        (None, None) => {
            let only = operation(first, second);
            return Numbers { cells: None, low: only, high: only, are_truths: false };
        }
    };
    Numbers { cells: Some(cells), low, high, are_truths: false }
}

fn chosen(condition: Numbers, yes: Numbers, no: Numbers) -> Option<Numbers> {
    let bounds = [yes.low.min(no.low), yes.high.max(no.high)];
    let taken = paired(&condition, &yes, bounds, |condition, yes| if condition == 0 { 0 } else { yes });
    let others = paired(&condition, &no, bounds, |condition, no| if condition == 0 { no } else { 0 });
    let either = paired(&taken, &others, bounds, |taken, other| taken | other);
    (yes.are_truths == no.are_truths).then_some(Numbers { are_truths: yes.are_truths, ..either })
}
