//! A puzzle that is a matrix of outcomes, and its values by brute force.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::meter::Meter;
use oddball_rules::*;

/// With `hits`, outcome 0 ends the game. With `lives`, outcome 1 uses one.
#[derive(Clone, Debug, Default)]
pub struct Toy {
    pub outcomes: Vec<Vec<Outcome>>,
    pub classes: Vec<u32>,
    pub weights: Option<Vec<Amount>>,
    /// In halves.
    pub costs: Option<Vec<Amount>>,
    pub hits: bool,
    pub lies: u32,
    pub lives: Option<usize>,
    pub shares_answers: bool,
}

impl Toy {
    /// A string of digits for each question, with a class for each case.
    pub fn of(questions: &[&str]) -> Self {
        let outcomes =
            questions.iter().map(|row| row.bytes().map(|digit| u32::from(digit - b'0')).collect()).collect();
        Self { outcomes, classes: (0..questions[0].len() as u32).collect(), ..Self::default() }
    }

    pub fn random(rng: &mut Rng) -> Self {
        let (cases, questions, values, hits) =
            (rng.u32(2..7), rng.usize(1..6), rng.u32(2..5), rng.u8(..3) == 0);
        let lies = if !hits && cases < 5 && rng.bool() { rng.u32(1..3) } else { 0 };
        Self {
            outcomes: (0..questions).map(|_| (0..cases).map(|_| rng.u32(..values)).collect()).collect(),
            classes: (0..cases).map(|case| if rng.u8(..4) == 0 { 0 } else { case }).collect(),
            weights: rng
                .bool()
                .then(|| (0..cases).map(|case| rng.u128(Amount::from(case == 0)..9)).collect()),
            costs: rng.bool().then(|| (0..questions).map(|_| rng.u128(..6)).collect()),
            lives: (rng.u8(..4) == 0).then(|| rng.usize(1..3)),
            hits,
            lies,
            shares_answers: false,
        }
    }

    fn told(&self, case: Case, path: &[Step]) -> u32 {
        path.iter()
            .filter(|(question, shown)| self.outcomes[question.number() as usize][case as usize] != *shown)
            .count() as u32
    }

    /// Each outcome but the hit, with the cases that can show it.
    pub fn parts(&self, at: Situation, question: u32) -> Vec<(Vec<Case>, Vec<Step>)> {
        let outcomes = self.outcomes[question as usize]
            .iter()
            .copied()
            .unique()
            .filter(|&outcome| outcome > 0 || !self.hits);
        let part = |outcome| {
            let path = [at.path, &[(question.into(), outcome)]].concat();
            (at.cases.iter().copied().filter(|&case| self.told(case, &path) <= self.lies).collect_vec(), path)
        };
        outcomes.map(part).filter(|part| !part.0.is_empty()).collect()
    }
}

/// The cases, their history, and the steps that are left.
type State = (Vec<Case>, Option<Vec<u32>>, u32);

pub struct Brute<'a> {
    pub toy: &'a Toy,
    pub is_mean: bool,
    pub known: HashMap<State, Option<Amount>>,
}

impl Brute<'_> {
    /// Tries every tree of so many steps.
    pub fn value(&mut self, at: Situation, steps: u32) -> Option<Amount> {
        let toy = self.toy;
        if !toy.hits && toy.settled(at) {
            return Some(0);
        }
        let key = (at.cases.to_vec(), toy.history(at), steps);
        if steps == 0 || self.known.contains_key(&key) {
            return self.known.get(&key).copied().flatten();
        }
        let legal =
            (0..toy.outcomes.len() as u32).filter(|&question| toy.objection(at, &question.into()).is_none());
        let values = legal.filter_map(|question| {
            let below = toy
                .parts(at, question)
                .into_iter()
                .map(|(cases, path)| self.value(Situation { cases: &cases, path: &path }, steps - 1));
            let (below, cost) =
                (below.collect::<Option<Vec<_>>>()?.into_iter(), toy.cost(&[], &question.into()));
            Some(if self.is_mean {
                cost * toy.weight(at) + below.sum::<Amount>()
            } else {
                cost + below.max().unwrap_or(0)
            })
        });
        let best = values.min();
        *self.known.entry(key).or_insert(best)
    }
}

impl Rules for Toy {
    fn cases(&self) -> u32 {
        self.classes.len() as u32
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok((0..self.outcomes.len() as u32).map(Question::from).collect())
    }

    fn objection(&self, Situation { path, .. }: Situation, _: &Question) -> Option<String> {
        self.lives
            .filter(|&lives| path.iter().filter(|step| step.1 == 1).count() >= lives)
            .map(|_| "dead".to_owned())
    }

    fn cost(&self, _: &[Step], question: &Question) -> Amount {
        self.costs.as_ref().map_or(1, |costs| costs[question.number() as usize])
    }

    fn cost_unit(&self) -> Option<Amount> {
        self.costs.as_ref().map(|_| 2)
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let row = &self.outcomes[question.number() as usize];
        for &case in at.cases {
            match self.told(case, at.path) < self.lies {
                true => seen.extend(row.iter().unique().map(|&outcome| (outcome, case))),
                false => seen.push((row[case as usize], case)),
            }
        }
        Ok(())
    }

    fn forks(&self) -> Forks {
        if self.lies > 0 { Forks::ByChoice } else { Forks::Never }
    }

    fn lies_left(&self, at: Situation) -> Vec<u32> {
        at.cases.iter().filter(|_| self.lies > 0).map(|&case| self.lies - self.told(case, at.path)).collect()
    }

    fn weight(&self, at: Situation) -> Amount {
        at.cases.iter().map(|&case| self.weights.as_ref().map_or(1, |weights| weights[case as usize])).sum()
    }

    fn has_priors(&self) -> bool {
        self.weights.is_some()
    }

    fn history(&self, at: Situation) -> Option<Vec<u32>> {
        let lost =
            self.lives.map(|lives| at.path.iter().filter(|step| step.1 == 1).count().min(lives) as u32);
        Some(self.lies_left(at).into_iter().chain(lost).collect_vec()).filter(|history| !history.is_empty())
    }

    fn hit(&self) -> Option<Outcome> {
        self.hits.then_some(0)
    }

    fn class(&self, case: Case) -> u32 {
        self.classes[case as usize]
    }

    fn shares_answers(&self) -> bool {
        self.shares_answers
    }

    fn ending(&self, case: Case) -> Ending {
        if self.hits { Ending::Guess(0.into()) } else { Ending::Name(self.class(case).into()) }
    }
}

impl Model for Toy {}

impl Notation for Toy {
    fn vocabulary(&self) -> &'static Vocabulary {
        &Vocabulary::ASK
    }

    fn describe(&self) -> String {
        format!("{self:?}")
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        let number = value
            .as_text()
            .and_then(|text| text.parse::<u32>().ok())
            .filter(|&number| number < self.outcomes.len() as u32);
        number.map(Question::from).ok_or_else(|| Diagnostic::new(Code::BadQuestion, "no question"))
    }

    fn outcomes(&self, _: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
        text.split(' ').map(|word| word.parse().map_err(|_| word.to_owned())).collect()
    }

    fn case(&self, text: &str) -> Result<Case, String> {
        text.parse().map_err(|_| text.to_owned())
    }

    fn show_question(&self, question: &Question) -> String {
        question.number().to_string()
    }

    fn show_outcome(&self, _: &Question, outcome: Outcome) -> String {
        outcome.to_string()
    }

    fn show_case(&self, case: Case) -> String {
        case.to_string()
    }
}
