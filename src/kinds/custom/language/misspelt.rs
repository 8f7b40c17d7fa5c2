//! Finds the names that a variable is compared with but never holds, as in `g == 'red'` over `[Red, Green]`.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::datum::Datum;
use super::heap::{Evaluated, Heap, Value};
use super::machine::Machine;
use super::syntax::{Expr, Function, Loop, Node, Relation};
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;
use crate::text::{Names, closest, quote};

/// Of the names sought in one variable, those that are looked at more closely.
const MOST_SUSPECTS: usize = 20;

#[derive(Default)]
pub struct Comparisons {
    /// For the slot of a loop's variable, that of the variable whose parts it runs through.
    wholes: FxHashMap<usize, usize>,
    sought: FxHashMap<usize, Vec<Sought>>,
}

struct Sought {
    name: Value,
    span: Span,
    /// Whether it is also found as a part of a longer name.
    within: bool,
}

impl Comparisons {
    pub(super) fn note_loop(&mut self, Loop { target, source, .. }: &Loop) {
        if let (&Node::Slot(slot), Some(whole)) = (&target.node, self.whole(source)) {
            self.wholes.insert(slot, whole);
        }
    }

    /// The operands of `node` have been compiled.
    pub(super) fn note(&mut self, node: &Node) {
        match node {
            Node::Comparison(left, rest) => match &rest[..] {
                [(Relation::Equal | Relation::Unequal, right)] => {
                    self.seek(left, right, false);
                    self.seek(right, left, false);
                }
                [(Relation::In | Relation::NotIn, right)] => match right.inner() {
                    Node::List(_) => self.seek(right, left, false),
                    _ => self.seek(left, right, true),
                },
                _ => {}
            },
            Node::Call(Function::Count, operands) => self.seek(&operands[1], &operands[0], true),
            _ => {}
        }
    }

    fn seek(&mut self, names: &Expr, place: &Expr, within: bool) {
        let Some(slot) = self.whole(place) else { return };
        // A list under `let` could be long, and is written once for many uses.
        let items = match names.inner() {
            Node::List(items) => &items[..items.len().min(MOST_SUSPECTS)],
            _ => std::slice::from_ref(names),
        };
        for item in items {
            if let &Node::Constant(name @ Value::Name(_)) = item.inner() {
                self.sought.entry(slot).or_default().push(Sought { name, span: item.span, within });
            }
        }
    }

    /// The slot of the variable that `expr` is, or is a part of.
    fn whole(&self, mut expr: &Expr) -> Option<usize> {
        loop {
            match expr.inner() {
                Node::Slot(slot) => return Some(*self.wholes.get(slot).unwrap_or(slot)),
                Node::Index(parts) => expr = &parts[0],
                _ => return None,
            }
        }
    }

    /// For the variable in `slot`, which has these `domains`. One that depends on another variable could hold anything.
    pub fn warnings(
        &self,
        slot: usize,
        variable: &str,
        domains: &[&Expr],
        machine: &mut Machine,
    ) -> Vec<Diagnostic> {
        let (Some(sought), mut held) = (self.sought.get(&slot), Names::default()) else { return Vec::new() };
        let mut gather =
            |domain| machine.domain(domain).and_then(|all| names(&mut machine.heap, all, 0, &mut held));
        if !domains.iter().all(|domain| domain.is_constant() && gather(domain).is_ok()) {
            return Vec::new();
        }
        let spelt = sought
            .iter()
            .unique_by(|sought| sought.span)
            .filter_map(|sought| Some((text(&machine.heap, sought.name)?, sought)));
        let suspects = spelt.filter(|(name, _)| held.find_exact(name).is_none()).take(MOST_SUSPECTS);
        let warning = |(name, &Sought { span, within, .. }): (Box<str>, &Sought)| {
            let is_part =
                (within || name.chars().count() == 1) && held.iter().any(|held| held.contains(&*name));
            let hint = match closest(&name, held.iter()) {
                Some(near) => format!("did you mean {}? Letter case counts", quote(format!("'{near}'"))),
                None => "spell it as the domain does; a number goes without quotes".to_owned(),
            };
            let message = format!("{} never holds the name {}", quote(variable), quote(name));
            (!is_part).then(|| Diagnostic::new(Code::AlikeValues, message).at(span).hint(hint))
        };
        suspects.filter_map(warning).collect()
    }
}

fn text(heap: &Heap, name: Value) -> Option<Box<str>> {
    if let Datum::Name(text) = heap.datum(name) { Some(text) } else { None }
}

/// Adds all those in `value`. It recurses as deep as the heap lets lists be entered.
fn names(heap: &mut Heap, value: Value, depth: usize, all: &mut Names) -> Evaluated<()> {
    match value {
        Value::Name(_) => {
            heap.enter(value, depth)?;
            text(heap, value).map(|name| all.intern(&name));
        }
        Value::List(_) => {
            for index in 0..heap.enter(value, depth)? {
                names(heap, heap.item(value, index), depth + 1, all)?;
            }
        }
        _ => {}
    }
    Ok(())
}
