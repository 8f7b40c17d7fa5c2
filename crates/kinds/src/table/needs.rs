//! When a test may not be made: before what it needs, or while a row is possible that it does not apply to.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Value};
use oddball_base::text::{counted, quote, suggest};
use oddball_rules::{Case, Notation, Outcome, Situation};
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graphmap::DiGraphMap;

use super::Table;
use super::column::Control;
use super::known::Known;
use super::test::{Asks, Test};

/// Tests and repairs go by their numbers as questions.
#[derive(Clone, Default)]
pub struct Needs {
    of: BTreeMap<u32, Vec<Need>>,
    needed: BTreeSet<u32>,
    /// Whether some test does not apply to some row.
    pub has_inapplicable: bool,
    /// The tests that say whether another applies.
    pub controls: BTreeSet<u32>,
    pub has_repeats: bool,
}

#[derive(Clone)]
struct Need {
    step: u32,
    /// What alone must remain of it.
    value: Option<Outcome>,
}

impl Needs {
    pub fn exist(&self) -> bool {
        !self.of.is_empty()
    }

    pub fn is_needed(&self, step: u32) -> bool {
        self.needed.contains(&step)
    }

    pub fn is_control(&self, step: u32) -> bool {
        self.controls.contains(&step)
    }

    pub fn can_forbid(&self) -> bool {
        self.exist() || self.has_inapplicable || self.has_repeats
    }

    fn of(&self, step: u32) -> &[Need] {
        self.of.get(&step).map_or(&[], Vec::as_slice)
    }

    /// The needed steps that have been taken, and how many they are.
    pub fn met(&self, at: Situation) -> impl Iterator<Item = u32> {
        let taken = at.path.iter().map(|step| Test::of(&step.0).column);
        let met = taken.filter(|&step| self.is_needed(step)).sorted_unstable().dedup().collect_vec();
        let count = met.len() as u32;
        met.into_iter().chain([count])
    }
}

impl Table {
    pub(super) fn read_needs(&self, value: &Value) -> Result<Needs, Diagnostic> {
        let entries = value.as_map().ok_or_else(|| {
            value.error(Code::BadPuzzle, "`needs` is not a mapping").hint("write `{TEST: EARLIER TEST, ...}`")
        })?;
        let (mut needs, mut places, mut order) =
            (Needs::default(), BTreeMap::<u32, &Entry>::new(), DiGraphMap::<u32, ()>::new());
        for entry in entries {
            let step = self
                .step_named(entry.key.trim())
                .map_err(|(message, hint)| entry.error(Code::BadPuzzle, message).hint(hint))?;
            if let Some(first) = places.insert(step, entry) {
                return Err(entry.repeats(first.key_span));
            }
            for item in entry.value.items() {
                let need = self.need(item.text(Code::BadPuzzle, "a test, or `TEST is VALUE`")?);
                let need = need.map_err(|(message, hint)| item.error(Code::BadPuzzle, message).hint(hint))?;
                order.add_edge(step, need.step, ());
                needs.needed.insert(need.step);
                needs.of.entry(step).or_default().push(need);
            }
        }
        let parts = kosaraju_scc(&order).into_iter();
        let Some(first) =
            parts.filter(|part| part.len() > 1 || order.contains_edge(part[0], part[0])).flatten().min()
        else {
            return Ok(needs);
        };
        let way_back =
            astar(&order, first, |step| order.contains_edge(step, first), |_| 1, |_| 0).unwrap_or_default().1;
        let names = way_back
            .into_iter()
            .skip(1)
            .chain([first])
            .map(|step| self.step_name(step))
            .join(", which needs ");
        let error = places[&first].error(Code::BadPuzzle, format!("{} needs {names}", self.step_name(first)));
        Err(error.hint("none of them could ever come first; drop one of these needs"))
    }

    fn step_named(&self, name: &str) -> Result<u32, (String, String)> {
        let repair = || self.repair_named(name).map(|repair| Ok(repair.number()));
        self.column_named(name).or_else(repair).unwrap_or_else(|| {
            Err((format!("{} is not a test of the table", quote(name)), suggest(name, self.questions.iter())))
        })
    }

    fn step_name(&self, step: u32) -> String {
        match self.repair_of(&step.into()) {
            Some(repair) => quote(self.repairs.names.name(repair)),
            None => quote(self.questions.name(step)),
        }
    }

    fn need(&self, text: &str) -> Result<Need, (String, String)> {
        self.step_named(text).map(|step| Need { step, value: None }).or_else(|complaint| {
            match Test::of(&self.read_test(text).ok_or(complaint)??).into_owned() {
                Test { column, asks: Asks::Is(value) } => Ok(Need { step: column, value: Some(value) }),
                _ => Err((
                    format!("{} is a threshold", quote(text)),
                    "name the reading alone, or write `TEST is VALUE`".to_owned(),
                )),
            }
        })
    }

    fn inapplicable_case(&self, step: u32, cases: &[Case]) -> Option<Case> {
        let rows = &self.column(step).inapplicable;
        let is_among = |&case: &Case| rows.binary_search(&self.row_of[case as usize]).is_ok();
        cases.iter().copied().take_while(|_| !rows.is_empty()).filter(is_among).min()
    }

    /// A case that may show a value with which the test does not apply, with the column and that value.
    fn exclusion(&self, step: u32, at: Situation) -> Option<(Case, u32, Outcome)> {
        self.column(step).controls.iter().find_map(|Control { column, values }| {
            let (known, shown) = (Known::of(*column, at.path), self.column(*column));
            let excluding = |&case: &Case| {
                Some((case, *column, known.among(shown.shows(case)).find(|own| values.contains(own))?))
            };
            at.cases.iter().filter_map(excluding).min()
        })
    }

    /// Whether the test can be made on whichever case it is, needs aside.
    pub(super) fn applies(&self, step: u32, at: Situation) -> bool {
        self.inapplicable_case(step, at.cases).is_none() && self.exclusion(step, at).is_none()
    }

    /// Whether the cases can all go on to show the same, without the test ever coming to apply.
    pub(super) fn may_never_apply(&self, step: u32, at: Situation) -> bool {
        let bars = |Control { column, values }: &Control| {
            let (known, shown) = (Known::of(*column, at.path), self.column(*column));
            let can_show = |case: Case, value| known.among(shown.shows(case)).contains(value);
            match self.inapplicable_case(*column, at.cases) {
                Some(_) => values.iter().any(|value| at.cases.iter().any(|&case| can_show(case, value))),
                None => values.iter().any(|value| at.cases.iter().all(|&case| can_show(case, value))),
            }
        };
        self.inapplicable_case(step, at.cases).is_some() || self.column(step).controls.iter().any(bars)
    }

    pub(super) fn forbids(&self, at: Situation, step: u32) -> Option<String> {
        if let Some(case) = self.inapplicable_case(step, at.cases) {
            let row = quote(self.show_cases(&[case]));
            return Some(format!(
                "{} cannot be made on {row}, which is still possible",
                self.step_name(step)
            ));
        }
        if let Some((case, column, value)) = self.exclusion(step, at) {
            let (value, row) =
                (quote(self.column(column).values.name(value)), quote(self.show_cases(&[case])));
            let (name, control) = (self.step_name(step), self.step_name(column));
            return Some(format!("{name} does not apply where {control} is {value}, as it may be for {row}"));
        }
        let made = || at.path.iter().filter(|made| Test::of(&made.0).column == step).count() as u64;
        if let Some(most) = self.column(step).repeats.filter(|&most| made() >= most) {
            return Some(format!("`repeat` allows {} only {}", self.step_name(step), counted(most, "time")));
        }
        self.needs.of(step).iter().find_map(|need| {
            let names = || (self.step_name(step), self.step_name(need.step));
            if !at.has_asked(|asked| Test::of(asked).column == need.step) {
                let (name, needed) = names();
                return Some(format!("{name} needs {needed} before it"));
            }
            let (value, column, known) = (need.value?, self.column(need.step), Known::of(need.step, at.path));
            // Of a test that is made afresh, the last try counts.
            let last = at.path.iter().rposition(|made| Test::of(&made.0).column == need.step);
            let known = last
                .filter(|_| column.repeats.is_some())
                .map_or(known, |last| Known::of(need.step, &at.path[last..]));
            let may_differ =
                at.cases.iter().any(|&case| known.among(column.shows(case)).any(|own| own != value));
            let (name, needed) = may_differ.then(names)?;
            Some(format!(
                "{name} needs {needed} to be {}, and here it may not be",
                quote(column.values.name(value))
            ))
        })
    }

    /// For each column, whether it can never be asked while all these cases are possible.
    pub(super) fn blocked(&self, at: Situation) -> Vec<bool> {
        let is_out_of_reach = |need: &Need| {
            let (column, known) = (self.column(need.step), Known::of(need.step, at.path));
            need.value.is_some_and(|value| {
                at.cases.iter().any(|&case| !known.among(column.shows(case)).contains(&value))
            })
        };
        // The cases are named ones, so a repair that is needed can always be tried.
        let steps = 0..self.columns.len() as u32 + self.repairs.names.len();
        let is_blocked =
            |step| self.may_never_apply(step, at) || self.needs.of(step).iter().any(is_out_of_reach);
        let mut blocked = steps.map(is_blocked).collect_vec();
        let follows = |blocked: &[bool], (&step, needs): (&u32, &Vec<Need>)| {
            (!blocked[step as usize] && needs.iter().any(|need| blocked[need.step as usize])).then_some(step)
        };
        while let Some(step) = self.needs.of.iter().find_map(|entry| follows(&blocked, entry)) {
            blocked[step as usize] = true;
        }
        blocked
    }
}
