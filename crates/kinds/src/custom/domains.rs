//! Variables with their domains: those of `hidden` make the cases, and those of a `with` make questions.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::text::quote;
use oddball_expr::{Evaluated, Expr, Machine, Origin, Survey, Value};
use oddball_search::Meter;

use super::spelling::Spelling;

/// The steps that trying a value takes, and that each combination which is kept may take.
const STEPS_TO_TRY: u64 = 6;
const STEPS_EACH: u64 = 2000;

pub struct Variable {
    pub name: String,
    pub slot: usize,
    pub domain: Expr,
}

impl Variable {
    /// A hidden variable with one value, as in `last: [0]`, can only be meant to start so. It may move to any other.
    pub fn is_only_a_start(&self, machine: &mut Machine) -> bool {
        self.domain.is_constant()
            && machine.domain(&self.domain).and_then(Value::len).is_ok_and(|values| values == 1)
    }
}

#[derive(Default)]
pub struct Domains {
    pub variables: Vec<Variable>,
    pub condition: Option<Expr>,
}

pub type Visitor<'a> = dyn FnMut(&mut Machine, &[Value]) -> Evaluated<()> + 'a;

/// Says in a failure's message what was being worked out.
pub fn during(mut error: Diagnostic, circumstances: &str) -> Diagnostic {
    error.0.message = format!("{}, {circumstances}", error.0.message);
    error
}

pub fn tick(meter: &Meter, work: u64) -> Evaluated<()> {
    meter.tick(work).map_err(|_| Diagnostic::stopped())
}

impl Domains {
    #[inline]
    pub fn bind(&self, machine: &mut Machine, values: &[Value]) {
        self.variables.iter().zip(values).for_each(|(variable, &value)| machine.bind(variable.slot, value));
    }

    pub fn survey(&self, survey: &mut Survey, origin: Origin) {
        for Variable { slot, domain, .. } in &self.variables {
            survey.check_lone_call(domain);
            survey.declare(*slot, domain, origin);
        }
        self.condition.iter().for_each(|condition| _ = survey.condition(condition));
    }

    pub fn admits(&self, machine: &mut Machine) -> Evaluated<bool> {
        self.condition.as_ref().map_or(Ok(true), |condition| machine.decide(condition))
    }

    /// How many combinations there are, if that is known without going through them.
    pub fn count(&self, machine: &mut Machine) -> Option<u64> {
        let times = |count: u64, Variable { domain, .. }: &Variable| {
            let values = domain.is_constant().then(|| machine.domain(domain).ok())??;
            Some(count.saturating_mul(values.len().ok()? as u64))
        };
        self.variables.iter().try_fold(1, times).filter(|_| self.condition.is_none())
    }

    /// Shows `visit` each combination that meets the condition, the first variable changing slowest.
    pub fn for_each(
        &self,
        machine: &mut Machine,
        spelling: &Spelling,
        meter: &Meter,
        visit: &mut Visitor,
    ) -> Evaluated<()> {
        Walk { domains: self, machine, spelling, meter, visit, values: Vec::new(), tries: 0 }.extend()
    }
}

struct Walk<'a> {
    domains: &'a Domains,
    machine: &'a mut Machine,
    spelling: &'a Spelling,
    meter: &'a Meter<'a>,
    visit: &'a mut Visitor<'a>,
    /// Of the variables so far.
    values: Vec<Value>,
    tries: u32,
}

impl Walk<'_> {
    /// It recurses once for each variable, and there are at most 128.
    fn extend(&mut self) -> Evaluated<()> {
        let Some(Variable { slot, domain, .. }) = self.domains.variables.get(self.values.len()) else {
            return self.finish();
        };
        let list = self.machine.domain(domain).map_err(|error| self.explain(error))?;
        let mark = self.machine.mark();
        for index in 0..list.len()? {
            self.tries = (self.tries + 1) % 256;
            if self.tries == 0 {
                tick(self.meter, 256 * 200)?;
            }
            self.machine.heap.pay(STEPS_TO_TRY).map_err(|error| self.machine.place(error, domain.span))?;
            let value = self.machine.heap.item(list, index);
            self.machine.bind(*slot, value);
            self.machine.release(mark);
            self.values.push(value);
            self.extend()?;
            self.values.pop();
        }
        Ok(())
    }

    fn finish(&mut self) -> Evaluated<()> {
        let mark = self.machine.mark();
        if !self.domains.admits(self.machine).map_err(|error| self.explain(error))? {
            return Ok(());
        }
        // The visitor may preserve the heap, so what the condition made of the last variable goes first.
        if let Some((variable, &value)) = self.domains.variables.last().zip(self.values.last()) {
            self.machine.bind(variable.slot, value);
        }
        self.machine.release(mark);
        self.machine.allow(STEPS_EACH);
        (self.visit)(self.machine, &self.values)
    }

    fn explain(&mut self, error: Diagnostic) -> Diagnostic {
        self.machine.allow(u64::from(u32::MAX));
        let mut known = self.domains.variables.iter().zip(&self.values).filter_map(|(variable, &value)| {
            let value = self.spelling.show(&self.machine.heap.export(value).ok()?);
            Some(format!("{} is {}", quote(&variable.name), quote(value)))
        });
        match known.join(" and ") {
            known if known.is_empty() => error,
            known => during(error, &format!("where {known}")),
        }
    }
}
