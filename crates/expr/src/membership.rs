//! Whether a domain has a value, without listing the domain where its form allows that. So a written question
//! can be checked against `subsets(range(100))`.

use crate::combinatorics::amount;
use crate::heap::{Evaluated, Value};
use crate::machine::Machine;
use crate::syntax::{Expr, Function, Loop, Node};

/// The loop of `[x for x in L if C]`.
fn filter(node: &Node) -> Option<&Loop> {
    let Node::Comprehension(comprehension) = node else { return None };
    match (&comprehension.element.node, &comprehension.loops[..]) {
        (Node::Slot(element), [only]) if matches!(only.target.node, Node::Slot(slot) if slot == *element) => {
            Some(only)
        }
        _ => None,
    }
}

impl Machine {
    /// The values of a domain. A name would pass for the list of its letters, but is surely a slip.
    pub fn domain(&mut self, domain: &Expr) -> Evaluated {
        let values = self.evaluate(domain)?;
        if values.is_list() {
            return Ok(values);
        }
        let error =
            values.is_not("a list of values").hint("write one such as `1..10`, `range(10)` or `[red, blue]`");
        Err(self.place(error, domain.span))
    }

    /// The list `L`, if the domain is `subsets(L)` or some of them.
    pub fn superset(&mut self, domain: &Expr) -> Option<Value> {
        match (domain.inner(), filter(domain.inner())) {
            (Node::Call(Function::Subsets, arguments), _) => self.domain(&arguments[0]).ok(),
            (_, filter) => self.superset(&filter?.source),
        }
    }

    /// The item of `domain` that equals `value`.
    pub fn member(&mut self, domain: &Expr, value: Value) -> Evaluated<Option<Value>> {
        self.item_like(domain, value).map_err(|error| self.place(error, domain.span))
    }

    fn item_like(&mut self, domain: &Expr, value: Value) -> Evaluated<Option<Value>> {
        use Function::{Combinations, Permutations, Product, Subsets};
        match (domain.inner(), filter(domain.inner())) {
            (Node::Call(Product | Permutations | Combinations | Subsets, _), _) if !value.is_list() => {
                Ok(None)
            }
            (Node::Call(Product, arguments), _) => self.in_product(arguments, value),
            (&Node::Call(function @ (Permutations | Combinations | Subsets), ref arguments), _) => {
                let pool = self.evaluate(&arguments[0])?;
                let width = match arguments.get(1) {
                    Some(width) => amount(self.evaluate(width)?)?,
                    None if function == Subsets => value.len()?,
                    None => pool.len()?,
                };
                if width == value.len()? {
                    self.drawn(pool, value, function != Permutations)
                } else {
                    Ok(None)
                }
            }
            (_, Some(filter)) => match self.item_like(&filter.source, value)? {
                Some(item) if self.admits(filter, item)? => Ok(Some(item)),
                _ => Ok(None),
            },
            _ => {
                let pool = self.evaluate(domain)?;
                Ok(self.place_in(pool, value, 0)?.map(|index| self.heap.item(pool, index)))
            }
        }
    }

    /// Unlike `in`, this finds only single letters in a name.
    fn place_in(&mut self, pool: Value, item: Value, from: usize) -> Evaluated<Option<usize>> {
        match (pool, item) {
            (Value::Name(_), Value::Name(letters)) if letters.len() == 1 => {
                self.heap.position(pool, item, from)
            }
            (Value::Name(_), _) => Ok(None),
            (Value::Range(_), _) => {
                item.int().map_or(Ok(None), |int| self.heap.position(pool, Value::Int(int), from))
            }
            _ => self.heap.position(pool, item, from),
        }
    }

    fn in_product(&mut self, arguments: &[Expr], list: Value) -> Evaluated<Option<Value>> {
        let Some((repeat, pools)) = arguments.split_last() else { return Ok(None) };
        if pools.len().saturating_mul(amount(self.evaluate(repeat)?)?) != list.len()? {
            return Ok(None);
        }
        let mut items = Vec::new();
        for (index, pool) in (0..list.len()?).zip(pools.iter().cycle()) {
            let Some(item) = self.item_like(pool, self.heap.item(list, index))? else { return Ok(None) };
            items.push(item);
        }
        self.heap.fill(items.len(), |_, index| items[index]).map(|cells| Some(Value::List(cells)))
    }

    /// `list` as items of `pool`, none of which is taken twice.
    fn drawn(&mut self, pool: Value, list: Value, in_order: bool) -> Evaluated<Option<Value>> {
        let mut places: Vec<usize> = Vec::new();
        for index in 0..list.len()? {
            let mut from = places.last().filter(|_| in_order).map_or(0, |last| last + 1);
            loop {
                self.heap.pay(if in_order { 1 } else { places.len() as u64 / 8 })?;
                match self.place_in(pool, self.heap.item(list, index), from)? {
                    None => return Ok(None),
                    Some(place) if !in_order && places.contains(&place) => from = place + 1,
                    Some(place) => break places.push(place),
                }
            }
        }
        let cells = self.heap.fill(places.len(), |heap, index| heap.item(pool, places[index]))?;
        Ok(Some(Value::List(cells)))
    }
}
