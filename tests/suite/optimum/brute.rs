//! The best value by its definition: every question in every state, with no bounds and no symmetry.

use std::collections::HashMap;

use itertools::Itertools;
use oddball::Objective;

use super::model::{Cases, Model, Partial, Path, extended};

/// The worst cost or the weighted total; `None` if no strategy exists.
type Value = Option<u64>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    cases: Cases,
    steps_left: Option<u32>,
    /// Empty unless it can make a question illegal.
    path: Path,
}

struct Brute<'a> {
    model: &'a Model,
    objective: Objective,
    known: HashMap<State, Value>,
}

/// The best value of a strategy that keeps `partial` and meets `limit`.
pub fn optimum(model: &Model, partial: &Partial, limit: Option<u32>, objective: Objective) -> Value {
    let start = State { cases: model.all(), steps_left: limit, path: Path::new() };
    Brute { model, objective, known: HashMap::new() }.keeping(partial, start)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked {
    /// Whether no strategy after it meets the limit, which its value then ignores.
    pub is_late: bool,
    pub value: u64,
    pub question: usize,
}

/// Every legal question that some strategy can follow, the best first.
pub fn ranking(
    model: &Model,
    cases: Cases,
    path: &Path,
    limit: Option<u32>,
    objective: Objective,
) -> Vec<Ranked> {
    let (mut brute, steps_left) = (
        Brute { model, objective, known: HashMap::new() },
        limit.map(|limit| limit.saturating_sub(path.len() as u32)),
    );
    let ranked = |question| {
        [(false, steps_left), (true, None)].into_iter().find_map(|(is_late, steps_left)| {
            let state = State { cases, steps_left, path: path.clone() };
            Some(Ranked {
                is_late,
                value: brute.asking(question, &state, |brute, _, next| brute.best(next))?,
                question,
            })
        })
    };
    model.legal(path).into_iter().filter_map(ranked).sorted().collect()
}

impl Brute<'_> {
    fn keeping(&mut self, partial: &Partial, state: State) -> Value {
        let Partial::Ask(question, branches) = partial else { return self.best(state) };
        self.asking(*question, &state, |brute, outcome, next| {
            brute.keeping(&branches.iter().find(|branch| branch.0 == outcome).unwrap().1, next)
        })
    }

    fn best(&mut self, state: State) -> Value {
        if let Some(&value) = self.known.get(&state) {
            return value;
        }
        let value = if self.model.hit.is_none() && self.model.share_an_answer(state.cases) {
            Some(0)
        } else {
            let questions = self.model.useful(state.cases, &state.path).into_iter();
            questions
                .filter_map(|question| self.asking(question, &state, |brute, _, next| brute.best(next)))
                .min()
        };
        self.known.insert(state, value);
        value
    }

    fn asking(
        &mut self,
        question: usize,
        state: &State,
        then: impl Fn(&mut Self, &str, State) -> Value,
    ) -> Value {
        if state.steps_left == Some(0) {
            return None;
        }
        let (model, steps_left) = (self.model, state.steps_left.map(|steps| steps - 1));
        let (mut worst, mut total) = (0, 0);
        for (outcome, cases) in model.open_parts(question, state.cases) {
            let path =
                if model.legality.is_some() { extended(&state.path, question, outcome) } else { Path::new() };
            let value = then(self, outcome, State { cases, steps_left, path })?;
            (worst, total) = (worst.max(value), total + value);
        }
        let cost = model.questions[question].cost;
        Some(if self.objective == Objective::Worst {
            cost + worst
        } else {
            cost * model.weight(state.cases) + total
        })
    }
}
