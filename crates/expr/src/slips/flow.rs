//! Follows values through an expression, and hands each condition and comparison to the checks. It recurses as deep
//! as the expression, which the compiler has bounded.

use itertools::Itertools;

use super::holds::{Holds, Origin};
use super::{Datum, Expr, Function, Node, Operator, Relation, Survey, Value};

impl Survey<'_> {
    pub fn value(&mut self, expr: &Expr) -> Holds {
        if self.work_left == 0 {
            return Holds::unknown();
        }
        let holds = self.flow(expr);
        self.work_left = self.work_left.saturating_sub(holds.size());
        holds
    }

    pub fn condition(&mut self, expr: &Expr) -> Origin {
        let holds = self.value(expr);
        self.check_condition(&holds, expr.span);
        holds.origin
    }

    fn flow(&mut self, expr: &Expr) -> Holds {
        match &expr.node {
            Node::Literal(_) | Node::Word(_) => Holds::unknown(),
            &Node::Constant(value) => self.constant(value),
            Node::Slot(slot) => self.slots.get(slot).cloned().unwrap_or_else(Holds::unknown),
            Node::Kept(kept) => {
                let key = (kept.number, if kept.variables == 0 { 0 } else { self.scopes });
                let holds = self.kept.get(&key).cloned().unwrap_or_else(|| self.value(&kept.expr));
                self.kept.insert(key, holds.clone());
                holds
            }
            Node::List(items) => {
                items.iter().for_each(|item| self.check_dash(item));
                Holds::tuple(items.iter().map(|item| self.value(item)).collect())
            }
            Node::Not(operand) => Holds::truth().changing_with(self.condition(operand)),
            Node::Logic { operands, stops_at } => {
                let mut all = Holds::default();
                for (operand, count) in operands.iter().zip(1..) {
                    let holds = self.value(operand);
                    // The last is only a value in `n or 'none'`, but not in `g == 'red' or 'green'`.
                    if count < operands.len() || all.truths {
                        self.check_condition(&holds, operand.span);
                    }
                    if let Node::Constant(Value::Int(number @ 1..)) = operand.node
                        && *stops_at
                        && all.truths
                        && !all.numbers
                    {
                        self.check_alternative(number, operand.span);
                    }
                    all = all.or(&holds);
                }
                all
            }
            Node::Arithmetic(first, rest) => {
                let first = self.value(first);
                rest.iter()
                    .fold(first, |left, (operator, right)| operate(*operator, &left, &self.value(right)))
            }
            Node::Comparison(first, rest) => {
                let mut left = (self.value(first), first.span);
                let mut origin = left.0.origin;
                for (relation, right) in rest {
                    let right = (self.value(right), right.span);
                    match relation {
                        Relation::Equal | Relation::Unequal => self.check_equal(&left, &right),
                        Relation::In | Relation::NotIn => self.check_within(&left, &right),
                        _ => {}
                    }
                    (origin, left) = (origin.max(right.0.origin), right);
                }
                Holds::truth().changing_with(origin)
            }
            Node::If(parts) => {
                let origin = self.condition(&parts[0]);
                self.value(&parts[1]).or(&self.value(&parts[2])).changing_with(origin)
            }
            Node::Index(parts) => {
                let place = match parts[1].node {
                    Node::Constant(Value::Int(place)) => place.try_into().ok(),
                    _ => None,
                };
                self.value(&parts[0]).item(place).changing_with(self.value(&parts[1]).origin)
            }
            Node::Slice(list, bounds) => {
                let origin = bounds.iter().flatten().map(|bound| self.value(bound).origin).max();
                self.value(list).rearranged().changing_with(origin.unwrap_or_default())
            }
            Node::Call(function, arguments) => self.call(*function, arguments),
            Node::Comprehension(comprehension) => {
                for current in &comprehension.loops {
                    let item = self.value(&current.source).item(None);
                    self.assign(&current.target, item.changing_with(Origin::Chosen));
                    current.conditions.iter().for_each(|condition| _ = self.condition(condition));
                }
                Holds::list_of(self.value(&comprehension.element))
            }
        }
    }

    fn assign(&mut self, target: &Expr, holds: Holds) {
        match &target.node {
            &Node::Slot(slot) => drop(self.slots.insert(slot, holds)),
            Node::List(targets) => {
                targets.iter().enumerate().for_each(|(place, own)| self.assign(own, holds.item(Some(place))));
            }
            _ => {}
        }
    }

    fn constant(&mut self, value: Value) -> Holds {
        let heap = self.heap;
        match value {
            // A list under `let` may be long, and have many uses.
            Value::List(cells) => self.lists.entry(cells).or_insert_with(|| of(&heap.datum(value))).clone(),
            _ => of(&heap.datum(value)),
        }
    }

    fn call(&mut self, function: Function, written: &[Expr]) -> Holds {
        use Function::*;
        let arguments = written.iter().map(|argument| self.value(argument)).collect_vec();
        let items = |lists: &[Holds]| lists.iter().map(|list| list.item(None)).collect_vec();
        let holds = match (function, &arguments[..]) {
            (Min | Max, [list]) => list.item(None),
            (Min | Max, all) => all.iter().fold(Holds::default(), Holds::or),
            (Sum, [list, start]) => operate(Operator::Add, start, &list.item(None)).or(start),
            (Any | All, [list]) => {
                self.check_condition(&list.item(None), written[0].span);
                Holds::truth()
            }
            (Count | Index, [list, item]) => {
                self.check_within(&(item.clone(), written[1].span), &(list.clone(), written[0].span));
                Holds::number()
            }
            (Sorted, [list]) => Holds::list_of(list.item(None)),
            (Range, _) => Holds::list_of(Holds::number()),
            (Zip, lists) => Holds::list_of(Holds::tuple(items(lists))),
            (Enumerate, [list, ..]) => Holds::list_of(Holds::tuple(vec![Holds::number(), list.item(None)])),
            (Product, [pools @ .., _]) => {
                let row = Holds::tuple(items(pools));
                let is_once = matches!(written[pools.len()].node, Node::Constant(Value::Int(1)));
                Holds::list_of(if is_once { row } else { row.rearranged() })
            }
            (Permutations | Combinations | Subsets, [pool, ..]) => {
                Holds::list_of(Holds::list_of(pool.item(None)))
            }
            _ => Holds::number(),
        };
        holds.changing_with(arguments.iter().map(|argument| argument.origin).max().unwrap_or_default())
    }
}

fn operate(operator: Operator, left: &Holds, right: &Holds) -> Holds {
    let mut holds = left.rearranged().or(&right.rearranged());
    holds.numbers = left.may_be_number() && right.may_be_number();
    if matches!(operator, Operator::Add | Operator::Multiply) {
        holds
    } else {
        Holds::number().changing_with(holds.origin)
    }
}

fn of(datum: &Datum) -> Holds {
    match datum {
        Datum::Int(_) | Datum::Ratio(_) => Holds::number(),
        Datum::Bool(_) => Holds::truth(),
        Datum::Name(name) => Holds::name(name),
        Datum::List(items) => Holds::tuple(items.iter().map(of).collect()),
    }
}
