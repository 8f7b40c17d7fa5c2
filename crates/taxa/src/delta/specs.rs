//! What the directives say of each character, beside its words.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::number::{self, Number};
use oddball_base::text::quote;

use super::directives::Directive;
use crate::matrix::{MOST_STATES, check_size, place};
use crate::{Control, Scale};

#[derive(Clone)]
pub struct Spec {
    /// Without the words.
    pub scale: Scale,
    pub is_ordered: bool,
    pub states: usize,
    /// The state of an item that leaves the character out, and of one that gives only its number.
    pub implicit: [Option<u32>; 2],
    pub controls: Vec<Control>,
    pub cost: Option<Number>,
}

pub struct Specs<'d> {
    pub characters: Vec<Spec>,
    all: &'d [Directive<'d>],
}

impl<'d> Specs<'d> {
    pub fn read(count: &Directive, all: &'d [Directive]) -> Result<Self, Diagnostic> {
        let number = count
            .body
            .trim()
            .parse()
            .map_err(|_| count.error(count.body, "this is not a number", "correct it"))?;
        check_size(1, number, 0)
            .map_err(|error| error.at(place(count.source, count.body)).within(count.source))?;
        let usual = Spec {
            scale: Scale::States(Vec::new()),
            is_ordered: false,
            states: 2,
            implicit: [None; 2],
            controls: Vec::new(),
            cost: None,
        };
        let mut specs = Self { characters: vec![usual; number], all };
        specs.for_each("CHARACTER TYPES", |specs, directive, number, kind| {
            let spec = &mut specs[number];
            (spec.scale, spec.is_ordered) = match &*kind.to_uppercase() {
                "UM" | "EUM" => (Scale::States(Vec::new()), false),
                "OM" | "EOM" => (Scale::States(Vec::new()), true),
                "IN" | "RN" => (Scale::Numbers(String::new()), true),
                "TE" => (Scale::Text, false),
                _ => {
                    return Err(directive.error(
                        kind,
                        format!("the type {} is not understood", quote(kind)),
                        "write UM, OM, IN, RN or TE",
                    ));
                }
            };
            Ok(())
        })?;
        specs.for_each("NUMBERS OF STATES", |specs, directive, number, states| {
            directive.numbers(states, MOST_STATES).map(|states| specs[number].states = states.end)
        })?;
        specs.for_each("IMPLICIT VALUES", |specs, directive, number, states| {
            for (state, place) in states.split(':').zip(0..2) {
                specs[number].implicit[place] =
                    Some(directive.numbers(state, states_of(&specs[number]))?.start as u32);
            }
            Ok(())
        })?;
        let mut allowance = 64 * number;
        for (name, excludes) in [
            ("DEPENDENT CHARACTERS", true),
            ("INAPPLICABLE CHARACTERS", true),
            ("APPLICABLE CHARACTERS", false),
        ] {
            specs.for_each(name, |specs, directive, number, rule| {
                add_control(specs, directive, (number, rule, excludes), &mut allowance)
            })?;
        }
        let costs = specs.powers("CHARACTER RELIABILITIES", "RBASE", Number::new(7, 5), number)?;
        specs.characters.iter_mut().zip(costs).for_each(|(spec, worth)| spec.cost = Some(worth.recip()));
        Ok(specs)
    }

    fn for_each(
        &mut self,
        name: &str,
        mut take: impl FnMut(&mut [Spec], &Directive, usize, &str) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        for directive in self.all.iter().filter(|directive| directive.name == name) {
            for (number, value) in directive.entries(self.characters.len())? {
                take(&mut self.characters, directive, number, value)?;
            }
        }
        Ok(())
    }

    /// Empty if none is given.
    pub fn abundances(&self, items: usize) -> Result<Vec<Number>, Diagnostic> {
        self.powers("ITEM ABUNDANCES", "ABASE", 2.into(), items)
    }

    /// As the KEY program counts an index from 0 to 10: each step above 5 multiplies by the base. Empty if none is given.
    fn powers(
        &self,
        name: &str,
        base_name: &str,
        mut base: Number,
        count: usize,
    ) -> Result<Vec<Number>, Diagnostic> {
        let read = |directive: &Directive, text: &str, [least, most]: [i128; 2]| {
            let read = number::decimal(text.trim()).filter(|own| (least.into()..=most.into()).contains(own));
            read.ok_or_else(|| {
                directive.error(text, format!("this is not a number from {least} to {most}"), "correct it")
            })
        };
        for directive in self.all.iter().filter(|directive| directive.name == base_name) {
            base = read(directive, directive.body, [1, 5])?;
        }
        let power = |index: Number| match (index - 5, *base.denom()) {
            (steps, ..=10) if steps.is_integer() => base.pow(steps.to_integer() as i32),
            // Its reciprocal is a cost, so that is the one to be round.
            (steps, _) if base_name == "RBASE" => {
                rounded(number::float(base).powf(-number::float(steps))).recip()
            }
            (steps, _) => rounded(number::float(base).powf(number::float(steps))),
        };
        let mut powers = Vec::new();
        for directive in self.all.iter().filter(|directive| directive.name == name) {
            powers.resize(count, 1.into());
            for (number, index) in directive.entries(count)? {
                powers[number] = power(read(directive, index, [0, 10])?);
            }
        }
        Ok(powers)
    }
}

fn rounded(number: f64) -> Number {
    Number::new((number * 1e6).round() as i128, 1_000_000)
}

fn states_of(spec: &Spec) -> usize {
    if let Scale::States(_) = spec.scale { spec.states } else { 0 }
}

/// `rule` is such as `1/2:48-51:53`: some states of the controlling character, and then those that depend on it.
/// Each of those takes one from the `allowance`.
fn add_control(
    specs: &mut [Spec],
    directive: &Directive,
    (character, rule, excludes): (usize, &str, bool),
    allowance: &mut usize,
) -> Result<(), Diagnostic> {
    let (count, mut parts) = (states_of(&specs[character]), rule.split(':'));
    let mut is_listed = vec![false; count];
    for states in parts.next().unwrap_or_default().split('/') {
        is_listed[directive.numbers(states, count)?].fill(true);
    }
    let states = Vec::from_iter((0..count as u32).filter(|&state| is_listed[state as usize] == excludes));
    for dependents in parts {
        for dependent in directive.numbers(dependents, specs.len())?.filter(|&own| own != character) {
            let controls = &mut specs[dependent].controls;
            match controls.iter_mut().find(|control| control.character == character) {
                // It applies with any of the states that are said to make it apply.
                Some(control) if !excludes => control.states.retain(|state| states.contains(state)),
                Some(control) => {
                    control.states =
                        itertools::Itertools::dedup(itertools::merge(&control.states, &states).copied())
                            .collect()
                }
                None => controls.push(Control { character, states: states.clone() }),
            }
            *allowance = allowance.saturating_sub(1);
            if controls.len() > 64 || *allowance == 0 {
                return Err(directive.error(
                    dependents,
                    "a character is said more than 64 times to depend on another",
                    "drop some",
                ));
            }
        }
    }
    Ok(())
}
