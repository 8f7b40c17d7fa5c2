//! Finds what Python would evaluate without complaint, though nobody means it: `g == 'red'` over `[Red, Blue]`, or
//! `not lamp` over `[on, off]`.
//!
//! Nothing is evaluated, as there may be too many questions for that. `flow` works out what each expression `holds`,
//! and `comparisons` and `domains` look for the slips.

mod comparisons;
pub mod domains;
mod flow;
mod holds;

use std::collections::BTreeMap;
use std::rc::Rc;

use holds::Holds;
pub use holds::Origin;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::datum::Datum;
use super::heap::{Cells, Heap, Value};
use super::syntax::{Expr, Function, Node, Operator, Relation};

const MOST_SLIPS: usize = 20;
/// About a second. Only a file that is made to be slow comes near it.
const MOST_WORK: usize = 20_000_000;

pub struct Survey<'a> {
    heap: &'a Heap,
    slots: FxHashMap<usize, Holds>,
    /// A kept value is known for as long as no variable is declared; `scopes` counts those that have been.
    kept: FxHashMap<(usize, usize), Holds>,
    scopes: usize,
    lists: FxHashMap<Cells, Holds>,
    /// Each name in a domain, with the highest origin of a variable that holds it.
    declared: FxHashMap<Rc<str>, Origin>,
    /// What is wrong at each place. A `let` has several uses, and is right if one of them is.
    suspects: BTreeMap<[Span; 2], Vec<Suspect>>,
    cleared: FxHashSet<[Span; 2]>,
    work_left: usize,
}

struct Suspect {
    error: Diagnostic,
    /// It is no slip if a variable of this origin, or a higher one, holds this name.
    unless: Option<(Rc<str>, Origin)>,
}

impl<'a> Survey<'a> {
    pub fn new(heap: &'a Heap) -> Self {
        let (slots, kept, lists, declared, suspects, cleared) = Default::default();
        Self { heap, slots, kept, scopes: 1, lists, declared, suspects, cleared, work_left: MOST_WORK }
    }

    pub fn declare(&mut self, slot: usize, domain: &Expr, origin: Origin) {
        let holds = self.value(domain).item(None).changing_with(origin);
        for name in holds.all_names() {
            let highest = self.declared.entry(name.clone()).or_default();
            *highest = origin.max(*highest);
        }
        self.slots.insert(slot, holds);
        self.scopes += 1;
    }

    fn note(&mut self, place: [Span; 2], suspects: Vec<Suspect>) {
        if suspects.is_empty() {
            self.cleared.insert(place);
        } else {
            self.suspects.entry(place).or_insert(suspects);
        }
    }

    pub fn slips(self) -> Vec<Diagnostic> {
        let is_slip = |suspect: &Suspect| {
            suspect.unless.as_ref().is_none_or(|(name, least)| self.declared.get(name) < Some(least))
        };
        let suspects = self.suspects.into_iter().filter(|(place, _)| !self.cleared.contains(place));
        let slips = suspects.filter_map(|(_, suspects)| suspects.into_iter().find(is_slip));
        slips.map(|slip| slip.error).take(MOST_SLIPS).collect()
    }
}
