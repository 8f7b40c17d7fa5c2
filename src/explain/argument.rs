//! One step of a certificate as people read it: each kind of question, and what it leaves.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::meter::Meter;
use oddball_certify::{Counter, Measure, NEVER, Proof, State};
use oddball_rules::{Amount, Model, Outcome, Question};

pub struct Argument {
    /// The most even first. Of those that leave as many answers on their branches, one stands for all.
    pub rows: Vec<Row>,
    pub counter: Counter,
}

pub struct Row {
    pub question: Question,
    pub at_least: Amount,
    /// How many other questions it stands for.
    pub like: usize,
    /// In order of outcome.
    pub parts: Vec<Part>,
}

pub struct Part {
    pub outcome: Outcome,
    pub state: State,
    pub answers: usize,
    pub at_least: Amount,
    /// The lemma that gives that, unless counting does.
    pub lemma: Option<usize>,
}

impl Row {
    /// The part that an opponent would choose.
    pub fn hardest(&self) -> Option<&Part> {
        self.parts.iter().rev().max_by_key(|part| (part.at_least, part.answers))
    }

    pub fn largest(&self) -> usize {
        self.parts.iter().map(|part| part.answers).max().unwrap_or(0)
    }
}

/// What to prove so that `steps` do not suffice: the limit of the state, and the bound on its worst case. Costs say
/// nothing about steps, so with them the limit is part of the state.
pub fn beyond(puzzle: &dyn Model, steps: Option<u32>) -> (Option<u32>, Amount) {
    match steps {
        Some(steps) if puzzle.cost_unit().is_none() => (None, Amount::from(steps) + 1),
        steps => (steps, NEVER),
    }
}

impl Argument {
    /// Why `state` has at least this value, which the proof has established.
    pub fn of(
        puzzle: &dyn Model,
        proof: &Proof,
        state: &State,
        at_least: Amount,
        meter: &Meter,
    ) -> Result<Self, Diagnostic> {
        let (game, survey) = (&proof.game, proof.game.survey(state, meter)?);
        let rows = survey.splits.iter().map(|split| {
            let part = |(state, &(outcome, _)): (State, &(Outcome, _))| {
                let (counted, (known, lemma)) = (survey.counter.bound(game, &state), proof.known(&state));
                let (answers, lemma) =
                    (puzzle.answers_apart(&state.cases), lemma.filter(|_| known > counted));
                Part { outcome, state, answers, at_least: known.max(counted), lemma }
            };
            let parts = game.parts(state, split).zip(&split.parts).map(part).collect_vec();
            let at_least = game.value(state, split.cost, parts.iter().map(|part| part.at_least));
            Row { question: split.question.clone(), at_least, like: 0, parts }
        });
        // Any that falls short is the image of another under a symmetry.
        let rows = rows.filter(|row| row.at_least >= at_least).collect_vec();
        let sort = |row: &Row| {
            let price =
                (puzzle.cost_unit().is_some() || game.measure == Measure::Mean).then_some(row.at_least);
            // Where states move, two questions that leave as many may still lead far apart.
            let price = price.or(puzzle.moves().then_some(row.at_least));
            (price, row.parts.iter().map(|part| part.answers).sorted_unstable().collect_vec())
        };
        let sorts = rows.iter().counts_by(sort);
        let rows = rows.into_iter().unique_by(sort).map(|row| Row { like: sorts[&sort(&row)] - 1, ..row });
        let order = |row: &Row| (if game.measure == Measure::Mean { row.at_least } else { 0 }, row.largest());
        Ok(Self { rows: rows.sorted_by_key(order).collect(), counter: survey.counter })
    }
}
