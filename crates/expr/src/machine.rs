//! Evaluates compiled expressions. It recurses as deep as they are, which the compiler has bounded.

use std::sync::Arc;

use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::{Source, Span};

use crate::heap::{Evaluated, Heap, MOST_STEPS, Value, failure};
use crate::syntax::{Expr, Function, Kept, Node, Relation, Variables};

pub struct Machine {
    pub heap: Heap,
    pub source: Arc<Source>,
    /// The puzzle's variables, and then those of the comprehensions.
    pub(super) slots: Vec<Value>,
    pub(super) kept: Vec<Option<Value>>,
    /// The kept values that a variable can outdate, each with its number and its end in the heap.
    perishable: Vec<(Variables, usize, usize)>,
    /// The steps that the job in hand has been allowed.
    allowed: u64,
}

impl Machine {
    pub fn new(source: Arc<Source>) -> Self {
        let slots = vec![Value::Int(0); Variables::BITS as usize];
        Self { heap: Heap::default(), source, slots, kept: Vec::new(), perishable: Vec::new(), allowed: 0 }
    }

    /// Starts a job, with the full allowance of steps and without what earlier jobs left behind.
    pub fn start(&mut self) -> &mut Self {
        (self.heap.steps_left, self.allowed) = (MOST_STEPS, MOST_STEPS);
        self.clear();
        self
    }

    /// Frees all that is not preserved.
    pub fn clear(&mut self) {
        self.heap.stack.clear();
        self.outdate(Variables::MAX);
        self.release(0);
    }

    /// Adds to the allowance for each result, so that a job may take time in proportion to its size.
    pub fn allow(&mut self, steps: u64) {
        let steps = steps.min(MOST_STEPS - self.heap.steps_left);
        self.heap.steps_left += steps;
        self.allowed += steps;
    }

    /// The steps that the job in hand has taken.
    pub fn spent(&self) -> u64 {
        self.allowed - self.heap.steps_left
    }

    #[inline]
    pub fn bind(&mut self, slot: usize, value: Value) {
        self.outdate(1 << slot);
        self.slots[slot] = value;
    }

    #[inline]
    fn outdate(&mut self, changed: Variables) {
        self.perishable.retain(|&(variables, number, _)| {
            self.kept[number].take_if(|_| variables & changed != 0).is_none()
        });
    }

    /// A place in the heap to come back to.
    pub fn mark(&self) -> usize {
        self.heap.cells.len()
    }

    /// Frees what was made since `mark`, as far as nothing that is kept needs it.
    #[inline]
    pub fn release(&mut self, mark: usize) {
        let needed = self.perishable.last().map_or(0, |&(_, _, end)| end);
        self.heap.cells.truncate(mark.max(needed).max(self.heap.floor));
    }

    /// Keeps every value that has been made so far, for good.
    pub fn preserve(&mut self) {
        self.heap.floor = self.mark();
    }

    #[inline]
    pub fn evaluate(&mut self, expr: &Expr) -> Evaluated {
        self.heap.pay(expr.steps.into()).map_err(|error| self.place(error, expr.span))?;
        self.value(expr)
    }

    /// Evaluates a `where`, or the condition of an outcome. A list of conditions would always hold.
    #[inline]
    pub fn decide(&mut self, condition: &Expr) -> Evaluated<bool> {
        let holds = match self.evaluate(condition)? {
            list @ Value::List(cells)
                if matches!(condition.inner(), Node::List(_))
                    || cells.len() > 0 && matches!(self.heap.item(list, 0), Value::Bool(_)) =>
            {
                Err(failure("this is a list of conditions, where one is needed")
                    .hint("join them with `and`, or put them in `all(...)`"))
            }
            value => Ok(value.is_true()),
        };
        holds.map_err(|error| self.place(error, condition.span))
    }

    #[inline(always)]
    pub(super) fn is_met(&mut self, condition: &Expr) -> Evaluated<bool> {
        Ok(self.value(condition)?.is_true())
    }

    /// Gives a failure its place, unless it has one further in.
    #[cold]
    pub fn place(&self, error: Diagnostic, span: Span) -> Diagnostic {
        error.at(span).within(&self.source)
    }

    /// Most operands are variables or constants, which take no call.
    #[inline(always)]
    pub(super) fn value(&mut self, expr: &Expr) -> Evaluated {
        match expr.node {
            Node::Slot(slot) => Ok(self.slots[slot]),
            Node::Constant(value) => Ok(value),
            _ => self.compound(expr).map_err(|error| self.place(error, expr.span)),
        }
    }

    /// The same where a count is likely, as in `min(code.count(c), guess.count(c))`.
    #[inline(always)]
    fn operand(&mut self, expr: &Expr) -> Evaluated {
        if let Node::Call(Function::Count, arguments) = &expr.node
            && let [Expr { node: Node::Slot(list), .. }, Expr { node: Node::Slot(item), .. }] = arguments[..]
        {
            let count = self.heap.count(self.slots[list], self.slots[item]);
            return count.map(|count| Value::Int(count as i64)).map_err(|error| self.place(error, expr.span));
        }
        self.value(expr)
    }

    fn compound(&mut self, expr: &Expr) -> Evaluated {
        match &expr.node {
            Node::Kept(kept) => self.kept[kept.number].map_or_else(|| self.work_out(kept), Ok),
            Node::Not(operand) => Ok((!self.is_met(operand)?).into()),
            Node::Logic { stops_at, operands } => {
                let mut value = Value::Int(0);
                for operand in operands {
                    value = self.value(operand)?;
                    if value.is_true() == *stops_at {
                        break;
                    }
                }
                Ok(value)
            }
            Node::Arithmetic(first, rest) => {
                let mut left = self.value(first)?;
                for (operator, right) in rest {
                    let right = self.value(right)?;
                    left = self.heap.operate(*operator, left, right)?;
                }
                Ok(left)
            }
            Node::Comparison(first, rest) => {
                let mut left = self.value(first)?;
                for (relation, right) in rest {
                    let right = self.value(right)?;
                    if !self.holds(*relation, left, right)? {
                        return Ok(false.into());
                    }
                    left = right;
                }
                Ok(true.into())
            }
            Node::If(parts) => {
                let branch = if self.is_met(&parts[0])? { &parts[1] } else { &parts[2] };
                self.value(branch)
            }
            Node::Index(parts) => {
                let (list, index) = (self.value(&parts[0])?, self.value(&parts[1])?);
                self.heap.index(list, index)
            }
            Node::Call(function, arguments) => match (function, &arguments[..]) {
                (Function::Count | Function::Min | Function::Max, [a, b]) => {
                    let (a, b) = (self.operand(a)?, self.operand(b)?);
                    match function {
                        Function::Count => Ok(Value::Int(self.heap.count(a, b)? as i64)),
                        _ => self.heap.step(*function, a, b),
                    }
                }
                _ => self.call(*function, arguments),
            },
            _ => self.list(expr),
        }
    }

    #[inline(never)]
    fn work_out(&mut self, kept: &Kept) -> Evaluated {
        let value = self.evaluate(&kept.expr)?;
        self.kept[kept.number] = Some(value);
        match kept.variables {
            0 => self.preserve(),
            variables => self.perishable.push((variables, kept.number, self.mark())),
        }
        Ok(value)
    }

    #[inline]
    pub(super) fn holds(&mut self, relation: Relation, a: Value, b: Value) -> Evaluated<bool> {
        Ok(match relation {
            Relation::Equal => self.heap.equal(a, b)?,
            Relation::Unequal => !self.heap.equal(a, b)?,
            Relation::Less => self.heap.compare(a, b)?.is_lt(),
            Relation::AtMost => self.heap.compare(a, b)?.is_le(),
            Relation::Greater => self.heap.compare(a, b)?.is_gt(),
            Relation::AtLeast => self.heap.compare(a, b)?.is_ge(),
            Relation::In => self.heap.position(b, a, 0)?.is_some(),
            Relation::NotIn => self.heap.position(b, a, 0)?.is_none(),
        })
    }

    #[inline(never)]
    fn call(&mut self, function: Function, arguments: &[Expr]) -> Evaluated {
        if let [Expr { node: Node::Comprehension(comprehension), .. }] = arguments
            && comprehension.is_lazy
            && matches!(function, Function::Sum | Function::Any | Function::All)
        {
            return self.reduce(function, comprehension);
        }
        let mut values = smallvec::SmallVec::<[Value; 4]>::new();
        for argument in arguments {
            values.push(self.value(argument)?);
        }
        self.heap.call(function, &values)
    }

    #[inline(never)]
    fn list(&mut self, expr: &Expr) -> Evaluated {
        let base = self.heap.stack.len();
        match &expr.node {
            Node::List(items) => {
                for item in items {
                    self.value(item).map(|item| self.heap.stack.push(item))?;
                }
            }
            Node::Comprehension(comprehension) => self.push_elements(comprehension)?,
            Node::Slice(list, bounds) => {
                let (list, mut ints) = (self.value(list)?, [None; 3]);
                for (int, bound) in ints.iter_mut().zip(&**bounds) {
                    *int = bound.as_ref().map(|bound| self.value(bound)?.int()).transpose()?;
                }
                return self.heap.slice(list, ints);
            }
            _ => unreachable!("the compiler leaves no word or literal"),
        }
        self.heap.gather(base)
    }
}
