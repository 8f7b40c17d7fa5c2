//! What the questions of one family show, and the numbers that stand for it.

use std::sync::Mutex;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::lock;
use oddball_base::source::Span;
use oddball_base::text::{Names, closest, keyword, quote, some_of, suggest};
use oddball_expr::{Columns, Datum, Distinct, Evaluated, Expr, Machine, Survey, Value};
use oddball_rules::Outcome;
use rustc_hash::FxHashMap;

use super::spelling::{Spelling, truth};

/// In every family. The other numbers are the family's own, and may lie far apart.
pub const HIT: Outcome = 0;

pub struct Outcomes {
    form: Form,
    /// The number that the hit would otherwise have.
    hit: Option<Outcome>,
    /// The values of a computed family, if they are all names that the puzzle spells out.
    names: Option<Names>,
    /// If so, the expressions of the names are their chances, and no conditions.
    are_by_chance: bool,
    pub span: Span,
}

enum Form {
    /// The first whose condition holds, numbered from 1. A last name without a condition is the `else`.
    Named(Names, Vec<Expr>),
    Computed(Expr, Mutex<Met>),
}

/// The values that have been met so far.
#[derive(Default)]
struct Met {
    distinct: Distinct,
    /// These two are by a value's number among the distinct ones.
    outcomes: Vec<Outcome>,
    data: Vec<Datum>,
    /// The numbers of the first so many outcomes. Most are never shown, so it is filled only then.
    numbers: FxHashMap<Outcome, u32>,
}

/// Gives the outcome for the variables as they are bound.
pub type Observer<'a> = Box<dyn FnMut(&mut Machine) -> Evaluated<Outcome> + 'a>;

impl Outcomes {
    pub fn named(names: Names, conditions: Vec<Expr>, span: Span) -> Self {
        Self { form: Form::Named(names, conditions), hit: None, names: None, are_by_chance: false, span }
    }

    pub fn by_chance(self) -> Self {
        Self { are_by_chance: true, ..self }
    }

    pub fn are_by_chance(&self) -> bool {
        self.are_by_chance
    }

    /// Each outcome, with the expression for its chance unless that is `else`.
    pub fn chances(&self) -> impl Iterator<Item = (Outcome, Option<&Expr>)> {
        let (count, exprs) =
            if let Form::Named(names, exprs) = &self.form { (names.len(), &exprs[..]) } else { (0, &[][..]) };
        (0..count).map(move |place| (self.or_hit(place + 1), exprs.get(place as usize)))
    }

    pub fn computed(expr: Expr) -> Self {
        let span = expr.span;
        if expr.is_condition() {
            return Self::named(Names::from_iter(["yes", "no"]), vec![expr], span);
        }
        Self {
            form: Form::Computed(expr, Mutex::default()),
            hit: None,
            names: None,
            are_by_chance: false,
            span,
        }
    }

    pub fn survey(&mut self, survey: &mut Survey) {
        match &self.form {
            Form::Named(_, chances) if self.are_by_chance => {
                chances.iter().for_each(|chance| drop(survey.value(chance)))
            }
            Form::Named(_, conditions) => {
                conditions.iter().for_each(|condition| _ = survey.condition(condition))
            }
            Form::Computed(expr, _) => self.names = survey.value(expr).only_names(),
        }
    }

    /// Why `text` can be no outcome of a computed family, if its expression shows that.
    pub fn rules_out(&self, text: &str) -> Option<String> {
        let names = self.names.as_ref().filter(|names| names.find(text.trim_matches('\'')).is_none())?;
        Some(format!("the outcomes are {}", some_of(names.iter().map(quote), 8)))
    }

    pub fn make_hit(&mut self, outcome: Option<Outcome>) {
        self.hit = outcome;
    }

    pub fn can_hit(&self) -> bool {
        self.hit.is_some()
    }

    /// How many there are besides the hit, if that is known without evaluating any.
    pub fn branching(&self) -> Option<u32> {
        let Form::Named(names, _) = &self.form else { return None };
        Some(names.len() - u32::from(self.can_hit()))
    }

    fn or_hit(&self, outcome: Outcome) -> Outcome {
        if Some(outcome) == self.hit { HIT } else { outcome }
    }

    pub fn observer<'a>(&'a self, spelling: &'a Spelling) -> Observer<'a> {
        match &self.form {
            Form::Named(names, conditions) => Box::new(|machine| {
                for (condition, outcome) in conditions.iter().zip(1..) {
                    if machine.decide(condition)? {
                        return Ok(self.or_hit(outcome));
                    }
                }
                if names.len() as usize > conditions.len() {
                    return Ok(self.or_hit(names.len()));
                }
                let error = Diagnostic::new(Code::BadExpression, "no outcome holds");
                Err(error.hint("add a last one whose condition is `else`"))
            }),
            Form::Computed(expr, met) => {
                let mut met = lock(met);
                Box::new(move |machine| {
                    let value = machine.evaluate(expr)?;
                    met.admit(machine, value, spelling).map(|outcome| self.or_hit(outcome))
                })
            }
        }
    }

    /// Adds the outcome in every case, and says how many there are besides the hit. With `None`, what it has added
    /// means nothing.
    pub fn observe_all(
        &self,
        columns: &mut Columns,
        machine: &mut Machine,
        spelling: &Spelling,
        cells: &mut Vec<Outcome>,
    ) -> Option<u32> {
        let start = cells.len();
        match &self.form {
            _ if self.are_by_chance => None,
            Form::Named(names, conditions) => {
                columns.first_met(machine, conditions, cells).ok()?;
                let (mut last, mut places) = (0, 0u64);
                for cell in &mut cells[start..] {
                    (last, places) = (last.max(*cell), places | 1 << (*cell % 64));
                    *cell = self.or_hit(*cell + 1);
                }
                let hit = self.hit.map_or(0, |hit| 1 << ((hit - 1) % 64));
                (last < names.len().min(64)).then(|| (places & !hit).count_ones())
            }
            Form::Computed(expr, met) => {
                let (mut met, mut shown) = (lock(met), Vec::new());
                let name = &mut |machine: &mut Machine, value| {
                    let outcome = self.or_hit(met.admit(machine, value, spelling)?);
                    shown.extend((outcome != HIT).then_some(outcome));
                    Ok(outcome)
                };
                columns.named(machine, expr, name, cells).ok()?;
                shown.sort_unstable();
                shown.dedup();
                Some(shown.len() as u32)
            }
        }
    }

    /// Any value is an outcome of a computed family, as only trying every case could tell otherwise. A name that
    /// the puzzle's text lacks is likely a slip, and counts only if it has been met.
    pub fn read(&self, text: &str, machine: &mut Machine, spelling: &Spelling) -> Result<Outcome, String> {
        let (expr, mut met) = match &self.form {
            Form::Named(names, _) => {
                let alike = |name: &str| {
                    keyword(name) == keyword(text) || truth(name).is_some() && truth(name) == truth(text)
                };
                let is_short_for =
                    |name: &str| [("y", "yes"), ("n", "no")].contains(&(&*keyword(text), name));
                let place = || names.iter().position(alike).or_else(|| names.iter().position(is_short_for));
                let number = names.find(text).or_else(|| Some(place()? as u32));
                return number
                    .map(|number| self.or_hit(number + 1))
                    .ok_or_else(|| suggest(text, names.iter()));
            }
            Form::Computed(expr, met) => (expr, lock(met)),
        };
        let datum = spelling.value(text)?;
        let heap = &mut machine.start().heap;
        let value = heap.import(&datum).map_err(|error| error.sentence())?;
        let as_value =
            || "write the value that the question gives, such as `3`, or a list as `2 1`".to_owned();
        match spelling.stranger(&datum) {
            _ if matches!(datum, Datum::Bool(_)) && expr.is_no_condition() => return Err(as_value()),
            Some(name) if !matches!(met.distinct.find(heap, value), Ok(Some(_))) => {
                let near = closest(name, spelling.names.iter());
                return Err(near.map_or_else(as_value, |near| format!("did you mean {}?", quote(near))));
            }
            _ => {}
        }
        let number = met.distinct.number(heap, value).map_err(|error| error.sentence())?;
        if number as usize == met.outcomes.len() {
            met.add(datum, spelling);
        }
        Ok(self.or_hit(met.outcomes[number as usize]))
    }

    pub fn show(&self, outcome: Outcome, spelling: &Spelling) -> String {
        let outcome = self.hit.filter(|_| outcome == HIT).unwrap_or(outcome);
        match &self.form {
            Form::Named(names, _) => names.iter().nth(outcome.wrapping_sub(1) as usize).map(str::to_owned),
            Form::Computed(_, met) => lock(met).datum(outcome).map(|datum| spelling.show(datum)),
        }
        .unwrap_or_default()
    }
}

/// The bits of an outcome below those that tell its sort.
const BITS: u32 = 27;
const LONGEST: u32 = BITS / 2;

impl Met {
    #[inline]
    fn admit(&mut self, machine: &mut Machine, value: Value, spelling: &Spelling) -> Evaluated<Outcome> {
        let (number, is_first) = self.distinct.admit(&mut machine.heap, value)?;
        if is_first {
            match self.data.get_mut(number as usize) {
                Some(typed) => *typed = machine.heap.datum(value),
                None => self.add(machine.heap.datum(value), spelling),
            }
        }
        Ok(self.outcomes[number as usize])
    }

    /// Branches come in the order of their outcomes. So small numbers and short lists of them are numbered in
    /// their natural order, then names as the puzzle lists them, and only the rest as they are met.
    fn add(&mut self, datum: Datum, spelling: &Spelling) {
        let ranked = match datum.unwrapped() {
            Datum::Name(name) => spelling.names.find_exact(name).map(|name| (LONGEST + 2) << BITS | name),
            Datum::List(items) => packed(items),
            scalar => packed(std::slice::from_ref(scalar)),
        };
        self.outcomes.push(ranked.unwrap_or((LONGEST + 3) << BITS | self.data.len() as u32));
        self.data.push(datum);
    }

    fn datum(&mut self, outcome: Outcome) -> Option<&Datum> {
        let known = self.numbers.len();
        self.numbers.extend(self.outcomes[known..].iter().copied().zip(known as u32..));
        self.data.get(*self.numbers.get(&outcome)? as usize)
    }
}

/// The items share the bits, and a quarter of each one's range is negative.
fn packed(items: &[Datum]) -> Option<Outcome> {
    let len = u32::try_from(items.len()).ok().filter(|&len| len <= LONGEST)?;
    let range = 1 << (BITS / len.max(1));
    let digits = items.iter().try_fold(0, |digits, item| {
        let digit = match *item {
            Datum::Int(int) => int.checked_add(range / 4)?,
            Datum::Bool(holds) => i64::from(holds) + range / 4,
            _ => return None,
        };
        (0..range).contains(&digit).then_some(digits * range + digit)
    })?;
    Some((len + 1) << BITS | digits as u32)
}
