//! The questions. Each entry of `questions` is a *family*, with a question for each choice of its arguments.

use std::hash::{Hash, Hasher};

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::number::Number;
use oddball_base::source::Span;
use oddball_base::text::{counted, grouped, quote, some_of};
use oddball_expr::{Datum, Evaluated, Expr, Machine, Value};
use oddball_rules::{Amount, Outcome};
use oddball_search::Meter;

use super::cases::amount;
use super::domains::{Domains, Variable, during};
use super::outcomes::Outcomes;
use super::spelling::Spelling;

/// The values in the arguments of a list of questions, for each question that it may have.
const VALUES_EACH: usize = 16;

pub struct Family {
    pub name: String,
    pub span: Span,
    pub parameters: Domains,
    pub cost: Option<Expr>,
    pub outcomes: Outcomes,
    /// The hidden variables that it moves, each with the values that it may then take.
    pub then: Vec<Variable>,
    /// For each entry of `lives`, the outcome that uses one up.
    pub fatal: Vec<Option<Outcome>>,
}

/// What a question's term holds. The family and the arguments say which it is.
pub struct Asked {
    pub family: usize,
    pub arguments: Box<[Datum]>,
    pub cost: Amount,
    /// Its place in the list of all questions, if it came from there.
    pub place: Option<u32>,
    /// The words that it was read from, if it was.
    pub written: Option<Box<str>>,
}

impl PartialEq for Asked {
    fn eq(&self, other: &Self) -> bool {
        (self.family, &self.arguments) == (other.family, &other.arguments)
    }
}

impl Eq for Asked {}

impl Hash for Asked {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.family, &self.arguments).hash(hasher);
    }
}

/// The arguments of a question, and what it costs.
pub type Choice = (Box<[Datum]>, Number);

/// Why some items are not the arguments of a question.
pub enum Misfit {
    Count,
    Argument(usize, Datum),
    Condition,
}

impl Family {
    /// Every choice of arguments, if there are at most `most`.
    pub fn choices(
        &self,
        most: usize,
        machine: &mut Machine,
        spelling: &Spelling,
        meter: &Meter,
    ) -> Evaluated<Vec<Choice>> {
        let (mut choices, mut size) = (Vec::new(), 0);
        let listed = self.parameters.for_each(machine.start(), spelling, meter, &mut |machine, values| {
            let choice = self.choice(machine, spelling, values)?;
            size += choice.0.iter().map(Datum::size).sum::<usize>();
            choices.push(choice);
            if choices.len() <= most && size <= VALUES_EACH * most {
                return Ok(());
            }
            let (most, values) = (grouped(most as u64), grouped((VALUES_EACH * most) as u64));
            let what = format!("there are more than {most} questions, or {values} values in their arguments");
            Err(Diagnostic::too_large(what, "narrow the domains, or add a `where`"))
        });
        listed.map(|()| choices).map_err(|error| machine.place(error, self.span))
    }

    /// For the values that are bound.
    fn choice(&self, machine: &mut Machine, spelling: &Spelling, values: &[Value]) -> Evaluated<Choice> {
        let arguments: Box<[Datum]> = values.iter().map(|&value| machine.heap.export(value)).try_collect()?;
        let Some(cost) = &self.cost else { return Ok((arguments, 1.into())) };
        match machine.evaluate(cost).and_then(|value| amount(machine, value, "cost")) {
            Ok(cost) => Ok((arguments, cost)),
            Err(error) => {
                let question = quote(self.show(&arguments, spelling));
                Err(during(machine.place(error, cost.span), &format!("for the question {question}")))
            }
        }
    }

    /// The choice that was typed as `items`, or why there is none. No domain is listed that need not be.
    pub fn choose(
        &self,
        items: &[Datum],
        machine: &mut Machine,
        spelling: &Spelling,
    ) -> Evaluated<Result<Choice, Misfit>> {
        let (variables, whole) = (&self.parameters.variables, [Datum::List(items.into())]);
        let typed = match items {
            _ if items.len() == variables.len() => items,
            [_, _, ..] if variables.len() == 1 => &whole,
            [Datum::List(inner)] if inner.len() == variables.len() => inner,
            _ => return Ok(Err(Misfit::Count)),
        };
        let circumstances =
            |error| during(error, &format!("for the question {}", quote(self.show(typed, spelling))));
        let mut values = Vec::new();
        machine.start();
        for (variable, datum) in variables.iter().zip(typed) {
            let mut found = None;
            for datum in [datum.clone(), spelling.as_names(datum)].into_iter().dedup() {
                for datum in [datum.clone(), Datum::List([datum].into())] {
                    if found.is_none() {
                        let value = machine.heap.import(&datum)?;
                        found = machine.member(&variable.domain, value).map_err(circumstances)?;
                    }
                }
            }
            let Some(value) = found else { return Ok(Err(Misfit::Argument(values.len(), datum.clone()))) };
            machine.bind(variable.slot, value);
            values.push(value);
        }
        match self.parameters.admits(machine).map_err(circumstances)? {
            true => self.choice(machine, spelling, &values).map(Ok),
            false => Ok(Err(Misfit::Condition)),
        }
    }

    /// In words, with the machine as [`choose`](Self::choose) left it.
    pub fn explain(&self, misfit: Misfit, machine: &mut Machine, spelling: &Spelling) -> String {
        let variables = &self.parameters.variables;
        match misfit {
            Misfit::Count => {
                let names =
                    variables.iter().map(|variable| format!(" {}", variable.name.to_uppercase())).join("");
                let (form, takes) = (quote(self.name.clone() + &names), counted(variables.len(), "argument"));
                format!("it takes {takes}, as in {form}; a list goes in brackets")
            }
            Misfit::Argument(index, datum) => {
                let advice = advice(&variables[index].domain, &datum, machine, spelling);
                format!(
                    "{} cannot be {}{advice}",
                    quote(&variables[index].name),
                    quote(spelling.show(&datum))
                )
            }
            Misfit::Condition => "its arguments do not meet the question's `where`".into(),
        }
    }

    pub fn show(&self, arguments: &[Datum], spelling: &Spelling) -> String {
        match arguments {
            [] => self.name.clone(),
            [Datum::List(items)] if matches!(&items[..], [Datum::List(_)]) => {
                format!("{} {}", self.name, spelling.row(arguments))
            }
            [sole] => format!("{} {}", self.name, spelling.show(sole)),
            _ => format!("{} {}", self.name, spelling.row(arguments)),
        }
    }
}

/// What the domain has in place of `datum`.
fn advice(domain: &Expr, datum: &Datum, machine: &mut Machine, spelling: &Spelling) -> String {
    const SHOWN: usize = 3;
    if let Datum::List(items) = datum {
        let mut sorted = items.to_vec();
        sorted.sort_by_key(|item| match item {
            Datum::Int(int) => Some(*int),
            Datum::Name(name) => spelling.names.find_exact(name).map(i64::from),
            _ => None,
        });
        let sorted = Datum::List(sorted.into());
        if let Ok(Some(_)) = machine.heap.import(&sorted).and_then(|value| machine.member(domain, value)) {
            return format!("; put the items in order, as {}", quote(spelling.show(&sorted)));
        }
    }
    let Ok((list, len @ 1..)) = machine.domain(domain).and_then(|list| Ok((list, list.len()?))) else {
        return String::new();
    };
    let mut show = |index| {
        machine
            .heap
            .export(machine.heap.item(list, index))
            .map(|item| quote(spelling.show(&item)))
            .unwrap_or_default()
    };
    match len {
        ..=8 => format!("; it can be {}", some_of((0..len).map(show), 8)),
        _ => format!("; it can be {}, ..., {}", (0..SHOWN).map(&mut show).join(", "), show(len - 1)),
    }
}
