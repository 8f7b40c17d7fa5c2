//! Evaluates comprehensions.

use oddball_base::text::counted;

use crate::heap::{Evaluated, Value, failure};
use crate::machine::Machine;
use crate::syntax::{Comprehension, Expr, Function, Loop, Node};

/// What becomes of the elements of a comprehension.
enum Sink {
    Stack,
    /// Summed, or searched by `any` or `all`.
    Reduce(Function, Value),
}

/// The lists and the slots of `for a, b in zip(A, B)`, which is common and needs no list of pairs.
fn zipped(current: &Loop) -> Option<([&Expr; 2], [usize; 2])> {
    let (Node::Call(Function::Zip, lists), Node::List(targets)) =
        (&current.source.node, &current.target.node)
    else {
        return None;
    };
    match (&lists[..], &targets[..]) {
        ([a, b], [Expr { node: Node::Slot(first), .. }, Expr { node: Node::Slot(second), .. }]) => {
            Some(([a, b], [*first, *second]))
        }
        _ => None,
    }
}

impl Machine {
    pub(super) fn push_elements(&mut self, comprehension: &Comprehension) -> Evaluated<()> {
        self.run(comprehension, 0, &mut Sink::Stack).map(|_| ())
    }

    /// `sum`, `any` or `all`, without making the list.
    pub(super) fn reduce(&mut self, function: Function, comprehension: &Comprehension) -> Evaluated {
        let start = function.start();
        let mut sink = Sink::Reduce(function, start);
        self.run(comprehension, 0, &mut sink)?;
        Ok(if let Sink::Reduce(_, result) = sink { result } else { start })
    }

    /// Runs the loops from `level` inward. Says whether the sink wants more.
    fn run(&mut self, comprehension: &Comprehension, level: usize, sink: &mut Sink) -> Evaluated<bool> {
        let current = &comprehension.loops[level];
        let (source, beside) = match zipped(current) {
            Some(([a, b], slots)) => (self.value(a)?, Some((self.value(b)?, slots))),
            None => (self.value(&current.source)?, None),
        };
        let len = source.len().and_then(|len| beside.map_or(Ok(len), |(other, _)| Ok(other.len()?.min(len))));
        for index in 0..len.map_err(|error| self.place(error, current.source.span))? {
            self.heap.pay(current.steps.into())?;
            let item = self.heap.item(source, index);
            match beside {
                Some((other, [first, second])) => {
                    self.slots[first] = item;
                    self.slots[second] = self.heap.item(other, index);
                }
                None => self.assign(&current.target, item)?,
            }
            let goes_on = match () {
                () if !self.meets(&current.conditions)? => true,
                () if level + 1 < comprehension.loops.len() => self.run(comprehension, level + 1, sink)?,
                () => match (self.value(&comprehension.element)?, &mut *sink) {
                    (element, Sink::Stack) => {
                        self.heap.stack.push(element);
                        self.heap.reserve(1).map(|()| true)?
                    }
                    (element, Sink::Reduce(function, result)) => {
                        *result = self.heap.step(*function, *result, element)?;
                        *function == Function::Sum || result.is_true() == (*function == Function::All)
                    }
                },
            };
            if !goes_on {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives `item` to the target of a loop, and says whether its conditions hold.
    pub(super) fn admits(&mut self, current: &Loop, item: Value) -> Evaluated<bool> {
        self.assign(&current.target, item)?;
        self.meets(&current.conditions)
    }

    #[inline(always)]
    fn meets(&mut self, conditions: &[Expr]) -> Evaluated<bool> {
        for condition in conditions {
            if !self.is_met(condition)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn assign(&mut self, target: &Expr, item: Value) -> Evaluated<()> {
        match &target.node {
            &Node::Slot(slot) => self.slots[slot] = item,
            Node::List(targets) => {
                self.unpack(targets, item).map_err(|error| self.place(error, target.span))?
            }
            _ => {}
        }
        Ok(())
    }

    fn unpack(&mut self, targets: &[Expr], list: Value) -> Evaluated<()> {
        if list.len()? != targets.len() {
            let (names, items) = (counted(targets.len(), "name"), counted(list.len()?, "item"));
            return Err(failure(format!("{names} cannot take a list of {items}")));
        }
        (0..targets.len()).try_for_each(|index| self.assign(&targets[index], self.heap.item(list, index)))
    }
}
