//! `then`: where each question takes each state. It is all worked out when the file is read, as only that tells which
//! states there are.

use std::collections::BTreeMap;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::lock;
use oddball_base::text::quote;
use oddball_expr::{Datum, Evaluated, Machine, Value};
use oddball_rules::{Amount, Case, Outcome, Question, Situation};
use oddball_search::Meter;
use rustc_hash::FxHashMap;

use super::Custom;
use super::domains::{Variable, during, tick};
use super::outcomes::HIT;
use super::questions::Asked;

/// States times questions, counting each way to move.
const MOST_MOVES: usize = 1 << 23;

#[derive(Default)]
pub struct Moves {
    places: FxHashMap<Question, usize>,
    /// For each question and each state: what it shows, and where its next states end in `next`.
    effects: Vec<Vec<(Outcome, u32)>>,
    next: Vec<Vec<Case>>,
    /// Whether some state can move in several ways.
    pub has_choice: bool,
    /// In a game, for each state, the cheapest question that hits it; or `None`.
    pub endings: Vec<Question>,
}

impl Moves {
    fn place(&self, question: &Question) -> usize {
        question.get::<Asked>().place.map_or_else(|| self.places[question], |place| place as usize)
    }

    fn effect(&self, place: usize, state: Case) -> (Outcome, &[Case]) {
        let effects = &self.effects[place];
        let (start, (outcome, end)) =
            (state.checked_sub(1).map_or(0, |before| effects[before as usize].1), effects[state as usize]);
        (outcome, &self.next[place][start as usize..end as usize])
    }

    pub fn next(&self, state: Case, question: &Question) -> &[Case] {
        self.effect(self.place(question), state).1
    }

    /// The weight that has come to each of the cases from the `starts`, where no opponent has a choice.
    pub fn weights(&self, starts: impl Iterator<Item = Amount>, at: Situation) -> Vec<Amount> {
        let mut flow: Vec<(Case, Amount)> = (0..).zip(starts).collect();
        for (question, shown) in at.path {
            let place = self.place(question);
            flow.retain_mut(|(state, _)| {
                let (outcome, next) = self.effect(place, *state);
                *state = next.first().copied().unwrap_or(*state);
                outcome == *shown
            });
        }
        let mut sums = BTreeMap::<Case, Amount>::new();
        flow.into_iter().for_each(|(state, weight)| *sums.entry(state).or_default() += weight);
        at.cases.iter().map(|case| sums.get(case).copied().unwrap_or(0)).collect()
    }
}

impl Custom {
    /// Adds to the cases every state that they can come to.
    pub(super) fn find_moves(&mut self, meter: &Meter) -> Evaluated<Moves> {
        let questions = self
            .list(|_| true, &mut lock(&self.machine), meter)?
            .into_iter()
            .map(Question::new)
            .collect_vec();
        let (effects, next) = (vec![Vec::new(); questions.len()], vec![Vec::new(); questions.len()]);
        let mut moves =
            Moves { places: questions.iter().cloned().zip(0..).collect(), effects, next, ..Moves::default() };
        let (mut done, mut size) = (0, 0);
        while done < self.cases.all.len() && !questions.is_empty() {
            let states = (done..self.cases.all.len()).collect_vec();
            done += states.len() as u32;
            for (place, question) in questions.iter().enumerate() {
                let mut outcomes = Vec::new();
                self.evaluate(
                    question.get(),
                    &states,
                    lock(&self.machine).start(),
                    meter,
                    &mut |_, outcome| outcomes.push(outcome),
                )?;
                for (&state, outcome) in states.iter().zip(outcomes) {
                    let next = if outcome == HIT {
                        Vec::new()
                    } else {
                        self.states_after(question.get(), state, meter)?
                    };
                    (size, moves.has_choice) = (size + next.len().max(1), moves.has_choice || next.len() > 1);
                    moves.next[place].extend(next);
                    moves.effects[place].push((outcome, moves.next[place].len() as u32));
                    if size.max(self.cases.all.len() as usize * questions.len().max(16)) > MOST_MOVES {
                        return Err(too_many_moves().at(self.families[question.get::<Asked>().family].span));
                    }
                }
            }
        }
        let ending = |state| {
            let hitting =
                questions.iter().enumerate().filter(|&(place, _)| moves.effect(place, state).0 == HIT);
            hitting
                .map(|own| own.1)
                .min_by_key(|question| question.get::<Asked>().cost)
                .cloned()
                .unwrap_or(Question::None)
        };
        moves.endings = (0..self.cases.all.len()).filter(|_| self.hit.is_some()).map(ending).collect();
        Ok(moves)
    }

    fn states_after(&mut self, asked: &Asked, state: Case, meter: &Meter) -> Evaluated<Vec<Case>> {
        let family = &self.families[asked.family];
        if family.then.is_empty() {
            return Ok(vec![state]);
        }
        let machine = &mut *lock(&self.machine);
        let mut found = Vec::new();
        for values in self.options(asked, state, machine)?.into_iter().multi_cartesian_product() {
            tick(meter, 1000)?;
            let datum =
                values.iter().cloned().exactly_one().unwrap_or_else(|_| Datum::List(values.clone().into()));
            let known = self.cases.all.find(machine, &datum);
            if known.is_none() {
                self.check_domains(asked, state, &values, machine)?;
            }
            let value = machine.start().heap.import(&datum)?;
            found.push(known.map_or_else(|| self.cases.all.add(machine, value), Ok)?);
        }
        Ok(found.into_iter().sorted_unstable().dedup().collect())
    }

    fn blame(
        &self,
        error: Diagnostic,
        moved: &Variable,
        asked: &Asked,
        state: Case,
        machine: &Machine,
    ) -> Diagnostic {
        let (state, question) = (self.quote_case(state, machine), self.quote_question(asked));
        during(
            machine.place(error, moved.domain.span),
            &format!("after the question {question} in the state {state}"),
        )
    }

    /// For each hidden variable, the values that it may take next.
    fn options(&self, asked: &Asked, state: Case, machine: &mut Machine) -> Evaluated<Vec<Vec<Datum>>> {
        let (family, variables) = (&self.families[asked.family], &self.cases.hidden.variables);
        machine.start();
        let arguments: Vec<Value> =
            asked.arguments.iter().map(|datum| machine.heap.import(datum)).try_collect()?;
        family.parameters.bind(machine, &arguments);
        self.cases.enter(machine, state, machine.mark());
        let mut options = match self.cases.all.datum(machine, state) {
            Datum::List(values) if variables.len() > 1 => {
                values.iter().map(|value| vec![value.clone()]).collect()
            }
            only => vec![vec![only]],
        };
        for (own, variable) in options.iter_mut().zip(variables) {
            let Some(moved) = family.then.iter().find(|moved| moved.slot == variable.slot) else { continue };
            let values =
                machine.evaluate(&moved.domain).and_then(|values| match machine.heap.export(values)? {
                    Datum::List(values) if values.is_empty() => {
                        let error = Diagnostic::new(
                            Code::BadPuzzle,
                            format!("{} has no value to take", quote(&moved.name)),
                        );
                        Err(error.hint("list its own value where it stays"))
                    }
                    Datum::List(values) => Ok(values.to_vec()),
                    only => Ok(vec![only]),
                });
            *own = values.map_err(|error| self.blame(error, moved, asked, state, machine))?;
        }
        let ways = options.iter().fold(1, |ways: usize, own| ways.saturating_mul(own.len()));
        if ways > MOST_MOVES / 16 { Err(too_many_moves().at(family.span)) } else { Ok(options) }
    }

    fn check_domains(
        &self,
        asked: &Asked,
        state: Case,
        values: &[Datum],
        machine: &mut Machine,
    ) -> Evaluated<()> {
        let then = &self.families[asked.family].then;
        machine.start();
        for (variable, datum) in self.cases.hidden.variables.iter().zip(values) {
            let value = machine.heap.import(datum)?;
            if !variable.is_only_a_start(machine) && machine.member(&variable.domain, value)?.is_none() {
                let (name, value) = (quote(&variable.name), quote(self.spelling.show(datum)));
                let error =
                    Diagnostic::new(Code::BadPuzzle, format!("{name} would leave its domain, for {value}"));
                let error = error.hint(
                    "keep to the domain; or widen it in `hidden`, and pick the starting states by `where`",
                );
                let moved = then.iter().find(|moved| moved.slot == variable.slot).unwrap_or(&then[0]);
                return Err(self.blame(error, moved, asked, state, machine));
            }
            machine.bind(variable.slot, value);
        }
        Ok(())
    }
}

fn too_many_moves() -> Diagnostic {
    let what = "with `then`, there are more than 2^19 states, or 2^23 moves from them";
    Diagnostic::too_large(
        what,
        "make the puzzle smaller, and give each variable that moves a domain that bounds it",
    )
}
