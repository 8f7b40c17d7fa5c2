//! Evaluates an expression in every case at once, which is many times quicker than case by case.
//!
//! The tree is walked once, with a [`Column`] in place of each value. All branches are taken, so this can fail where
//! no single case would. A failure therefore says nothing: the caller must then go case by case.

mod column;
mod operations;

use rustc_hash::FxHashMap;

use self::column::{Column, Operation, unsupported};
use self::operations::Lanes;
use crate::heap::{Evaluated, Value};
use crate::machine::Machine;
use crate::syntax::{Comprehension, Expr, Function, Node, Variables};

pub struct Columns {
    cases: usize,
    hidden: Variables,
    /// The slots that differ from case to case. The machine has the others.
    slots: Vec<Option<Column>>,
    kept: FxHashMap<usize, Column>,
    /// How many more cells may be remembered from question to question.
    room: usize,
}

/// Gets each element of a comprehension, and the cases that have it.
type Sink<'a> = dyn FnMut(&mut Lanes, Column, &Column) -> Evaluated<()> + 'a;

impl Columns {
    /// `hidden` has the slot of each hidden variable, and its preserved value in each case.
    pub fn new(machine: &Machine, hidden: impl Iterator<Item = (usize, Vec<Value>)>) -> Self {
        let slots = vec![None; machine.slots.len()];
        let mut columns = Self { cases: 0, hidden: 0, slots, kept: FxHashMap::default(), room: 1 << 24 };
        for (slot, values) in hidden {
            (columns.cases, columns.hidden) = (values.len(), columns.hidden | 1 << slot);
            columns.slots[slot] = Some(Column::of(values, true));
        }
        columns
    }

    /// Adds for each case the place of the first of `conditions` that holds, or else their number.
    pub fn first_met(
        &mut self,
        machine: &mut Machine,
        conditions: &[Expr],
        places: &mut Vec<u32>,
    ) -> Evaluated<()> {
        self.kept.clear();
        let start = places.len();
        places.resize(start + self.cases, conditions.len() as u32);
        for (place, condition) in conditions.iter().enumerate().rev() {
            // The machine has its own rules for a list as a condition.
            let Some(numbers) = self.value(machine, condition)?.numbers() else { return unsupported() };
            numbers.update(&mut places[start..], |own, number| if number == 0 { own } else { place as u32 });
        }
        Ok(())
    }

    /// Adds for each case the number that `name` gives to its value. Most repeats of a value are not named again.
    pub fn named(
        &mut self,
        machine: &mut Machine,
        expr: &Expr,
        name: &mut dyn FnMut(&mut Machine, Value) -> Evaluated<u32>,
        names: &mut Vec<u32>,
    ) -> Evaluated<()> {
        const NEW: u32 = u32::MAX;
        self.kept.clear();
        let (column, start) = (self.value(machine, expr)?, names.len());
        names.resize(start + self.cases, 0);
        let keys = &mut names[start..];
        let count = column.add_to_keys(keys, 1).unwrap_or_else(|| {
            keys.iter_mut().zip(0..).for_each(|(key, case)| *key = case);
            keys.len()
        });
        let mut known = vec![NEW; count];
        for (case, key) in keys.iter_mut().enumerate() {
            let own = &mut known[*key as usize];
            if *own == NEW {
                *own = column.at(&mut machine.heap, case).and_then(|value| name(machine, value))?;
            }
            *key = *own;
        }
        Ok(())
    }

    fn lanes<'a>(&'a mut self, machine: &'a mut Machine) -> Lanes<'a> {
        Lanes { machine, cases: self.cases, room: &mut self.room }
    }

    /// It recurses as deep as the expression, which the compiler has bounded.
    fn value(&mut self, machine: &mut Machine, expr: &Expr) -> Evaluated<Column> {
        match &expr.node {
            &Node::Constant(value) => Ok(Column::Same(value)),
            &Node::Slot(slot) => Ok(self.slots[slot].clone().unwrap_or(Column::Same(machine.slots[slot]))),
            Node::Kept(kept) if kept.variables & self.hidden == 0 => machine.value(expr).map(Column::Same),
            Node::Kept(kept) => match self.kept.get(&kept.number) {
                Some(column) => Ok(column.clone()),
                None => self
                    .value(machine, &kept.expr)
                    .inspect(|own| drop(self.kept.insert(kept.number, own.clone()))),
            },
            Node::List(items) => {
                let items = items.iter().map(|item| self.value(machine, item)).collect::<Evaluated<_>>()?;
                self.lanes(machine).list(items)
            }
            Node::Not(operand) => self.apply(machine, Operation::Not, [&**operand]),
            Node::Logic { stops_at, operands } => {
                let mut value = self.value(machine, &operands[0])?;
                for operand in &operands[1..] {
                    if value.truth() == Some(*stops_at) {
                        break;
                    }
                    let (first, next) = (value.clone(), self.value(machine, operand)?);
                    let operands = if *stops_at { [value, first, next] } else { [value, next, first] };
                    value = self.lanes(machine).apply(Operation::If, &operands)?;
                }
                Ok(value)
            }
            Node::Arithmetic(first, rest) => {
                rest.iter().try_fold(self.value(machine, first)?, |left, (operator, right)| {
                    let right = self.value(machine, right)?;
                    self.lanes(machine).apply(Operation::Operator(*operator), &[left, right])
                })
            }
            Node::Comparison(first, rest) => {
                let (mut left, mut all) = (self.value(machine, first)?, Column::Same(true.into()));
                for (relation, right) in rest {
                    let right = self.value(machine, right)?;
                    let lanes = &mut self.lanes(machine);
                    let holds = lanes.apply(Operation::Relation(*relation), &[left, right.clone()])?;
                    (left, all) = (right, lanes.fold(Function::All, all, holds)?);
                }
                Ok(all)
            }
            Node::If(parts) => match self.value(machine, &parts[0])? {
                Column::Same(value) => self.value(machine, &parts[if value.is_true() { 1 } else { 2 }]),
                condition => {
                    let operands =
                        [condition, self.value(machine, &parts[1])?, self.value(machine, &parts[2])?];
                    self.lanes(machine).apply(Operation::If, &operands)
                }
            },
            Node::Index(parts) => self.apply(machine, Operation::Index, &**parts),
            Node::Call(function @ (Function::Sum | Function::Any | Function::All), arguments)
                if let [Expr { node: Node::Comprehension(comprehension), .. }] = &arguments[..] =>
            {
                let idle = Column::Same(function.start());
                let mut result = idle.clone();
                self.run(
                    machine,
                    comprehension,
                    0,
                    &Column::Same(true.into()),
                    &mut |lanes, element, cases| {
                        let element = lanes.apply(Operation::If, &[cases.clone(), element, idle.clone()])?;
                        lanes.fold(*function, result.clone(), element).map(|next| result = next)
                    },
                )?;
                Ok(result)
            }
            Node::Call(function, arguments) => self.apply(machine, Operation::Call(*function), arguments),
            Node::Comprehension(comprehension) => {
                let mut items = Vec::new();
                self.run(
                    machine,
                    comprehension,
                    0,
                    &Column::Same(true.into()),
                    &mut |lanes, element, cases| {
                        items.push(element);
                        cases.truth().map_or_else(unsupported, |_| lanes.machine.heap.pay(lanes.cases as u64))
                    },
                )?;
                self.lanes(machine).list(items)
            }
            Node::Slice(list, bounds) => {
                let mut ints = [None; 3];
                for (int, bound) in ints.iter_mut().zip(&**bounds) {
                    match bound.as_ref().map(|bound| self.value(machine, bound)).transpose()? {
                        Some(Column::Same(bound)) => *int = Some(bound.int()?),
                        Some(_) => return unsupported(),
                        None => {}
                    }
                }
                self.apply(machine, Operation::Slice(ints), [&**list])
            }
            Node::Literal(_) | Node::Word(_) => unsupported(),
        }
    }

    fn apply<'e>(
        &mut self,
        machine: &mut Machine,
        operation: Operation,
        operands: impl IntoIterator<Item = &'e Expr>,
    ) -> Evaluated<Column> {
        let operands = operands.into_iter().map(|operand| self.value(machine, operand));
        let operands: smallvec::SmallVec<[Column; 3]> = operands.collect::<Evaluated<_>>()?;
        self.lanes(machine).apply(operation, &operands)
    }

    /// Runs the loops from `level` inward, for the `cases` that have met the conditions so far.
    fn run(
        &mut self,
        machine: &mut Machine,
        comprehension: &Comprehension,
        level: usize,
        cases: &Column,
        sink: &mut Sink,
    ) -> Evaluated<()> {
        let Some(current) = comprehension.loops.get(level) else {
            let element = self.value(machine, &comprehension.element)?;
            return sink(&mut self.lanes(machine), element, cases);
        };
        let source = self.value(machine, &current.source)?;
        for index in 0..source.len()? {
            machine.heap.pay(current.steps.into())?;
            let item = self.lanes(machine).item(&source, index)?;
            self.assign(machine, &current.target, item)?;
            let mut cases = cases.clone();
            for condition in &current.conditions {
                if cases.truth() != Some(false) {
                    let holds = self.value(machine, condition)?;
                    cases = self.lanes(machine).fold(Function::All, cases, holds)?;
                }
            }
            if cases.truth() != Some(false) {
                self.run(machine, comprehension, level + 1, &cases, sink)?;
            }
        }
        Ok(())
    }

    fn assign(&mut self, machine: &mut Machine, target: &Expr, item: Column) -> Evaluated<()> {
        match (&target.node, item) {
            (&Node::Slot(slot), item) => self.slots[slot] = Some(item),
            (Node::List(targets), list) if list.len()? == targets.len() => {
                for (index, target) in targets.iter().enumerate() {
                    let item = self.lanes(machine).item(&list, index)?;
                    self.assign(machine, target, item)?;
                }
            }
            _ => return unsupported(),
        }
        Ok(())
    }
}
