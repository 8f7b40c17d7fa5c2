//! A toy kind that uses all that the engine allows, and its optimum by brute force.
//!
//! Each case has, for each question, a set of outcomes that it may show. By chance, it shows one of them and
//! keeps to it. By choice, its first outcome is the true one, and once on a path it may show any other.
//! The questions from 1 on share a set-up that is paid once, and outcome 2 may be seen only so often.

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::meter::Meter;
use oddball_rules::{
    Amount, Answer, Case, Ending, Forks, Judgement, Laws, Model, Outcome, Question, Rules, Seen, Situation,
    Step,
};

pub struct Toy {
    /// For each case and question.
    pub cells: Vec<Vec<Vec<Outcome>>>,
    pub classes: Vec<u32>,
    pub priors: Vec<Amount>,
    pub costs: Vec<Amount>,
    pub setup: Amount,
    pub lives: usize,
    pub forks: Forks,
}

const OUTCOMES: u32 = 3;

impl Toy {
    pub fn random(rng: &mut Rng, forks: Forks) -> Self {
        let (cases, questions) = (rng.usize(2..=5), rng.usize(2..=4));
        let cell = |rng: &mut Rng| {
            let several = if forks == Forks::ByChance && rng.u8(..4) == 0 { 2 } else { 1 };
            (0..several).map(|_| rng.u32(..OUTCOMES)).unique().collect()
        };
        Self {
            cells: (0..cases).map(|_| (0..questions).map(|_| cell(rng)).collect()).collect(),
            classes: (0..cases).map(|_| rng.u32(..4)).collect(),
            priors: (0..cases).map(|_| rng.u128(1..5)).collect(),
            costs: (0..questions).map(|_| rng.u128(0..4)).collect(),
            setup: rng.u128(0..6),
            lives: if rng.bool() { usize::MAX } else { rng.usize(1..3) },
            forks,
        }
    }

    pub fn questions(&self) -> Vec<Question> {
        (0..self.costs.len() as u32).map(Question::from).collect()
    }

    fn cell(&self, case: Case, question: &Question) -> &[Outcome] {
        &self.cells[case as usize][question.number() as usize]
    }

    fn has_lied(&self, case: Case, path: &[Step]) -> bool {
        path.iter().any(|(question, outcome)| !self.cell(case, question).contains(outcome))
    }

    fn shows(&self, case: Case, path: &[Step], question: &Question) -> Vec<Outcome> {
        match (self.forks, path.iter().find(|(asked, _)| asked == question)) {
            (Forks::ByChoice, _) if !self.has_lied(case, path) => (0..OUTCOMES).collect(),
            (Forks::ByChance, Some(&(_, earlier))) => vec![earlier],
            _ => self.cell(case, question).to_vec(),
        }
    }

    fn lives_lost(&self, path: &[Step]) -> usize {
        if self.lives == usize::MAX { 0 } else { path.iter().filter(|step| step.1 == 2).count() }
    }

    fn is_set_up(path: &[Step]) -> bool {
        path.iter().any(|(question, _)| question.number() > 0)
    }

    /// The least worst cost and the least weighted total with at most `steps` more questions, by trying every
    /// question after every path, even one that has been asked.
    pub fn brute_force(&self, cases: &[Case], path: &mut Vec<Step>, steps: u32) -> Option<[Amount; 2]> {
        if cases.iter().map(|&case| self.classes[case as usize]).all_equal() {
            return Some([0, 0]);
        }
        let steps = steps.checked_sub(1).filter(|_| self.lives_lost(path) < self.lives)?;
        let asking = |question: Question| {
            let (cost, mut worst, mut total) = (self.cost(path, &question), 0, 0);
            for outcome in 0..OUTCOMES {
                let shows = |&case: &Case| self.shows(case, path, &question).contains(&outcome);
                let part = cases.iter().copied().filter(shows).collect_vec();
                path.push((question.clone(), outcome));
                let below = self.brute_force(&part, path, steps);
                path.pop();
                (worst, total) = (worst.max(below?[0]), total + below?[1]);
            }
            Some([cost + worst, cost * self.weight(Situation { cases, path }) + total])
        };
        self.questions().into_iter().filter_map(asking).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])])
    }
}

impl Rules for Toy {
    fn cases(&self) -> u32 {
        self.cells.len() as u32
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok(self.questions())
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        for &case in at.cases {
            seen.extend(self.shows(case, at.path, question).into_iter().map(|outcome| (outcome, case)));
        }
        Ok(())
    }

    fn forks(&self) -> Forks {
        self.forks
    }

    fn history(&self, Situation { cases, path }: Situation) -> Option<Vec<u32>> {
        let asked = path.iter().map(|(question, outcome)| question.number() * OUTCOMES + outcome);
        let known = match self.forks {
            Forks::ByChance => asked.sorted_unstable().dedup().collect_vec(),
            _ => cases.iter().map(|&case| self.has_lied(case, path).into()).collect(),
        };
        Some([known, vec![Self::is_set_up(path).into(), self.lives_lost(path) as u32]].concat())
    }

    fn class(&self, case: Case) -> u32 {
        self.classes[case as usize]
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Name(self.class(case).into())
    }

    fn judge(&self, answer: &Answer, case: Case) -> Judgement {
        (answer.number() == self.class(case)).into()
    }

    fn objection(&self, Situation { path, .. }: Situation, _: &Question) -> Option<String> {
        (self.lives_lost(path) >= self.lives).then(|| "no life is left".to_owned())
    }

    fn weight(&self, at: Situation) -> Amount {
        let asked = at.path.iter().map(|(question, _)| question).unique().collect_vec();
        let odds =
            |case| asked.iter().map(|question| self.cell(case, question).len() as Amount).product::<Amount>();
        at.cases.iter().map(|&case| 16 * self.priors[case as usize] / odds(case)).sum()
    }

    fn cost(&self, path: &[Step], question: &Question) -> Amount {
        let sets_up = question.number() > 0 && !Self::is_set_up(path);
        self.costs[question.number() as usize] + if sets_up { self.setup } else { 0 }
    }

    fn cost_unit(&self) -> Option<Amount> {
        Some(1)
    }
}

impl Model for Toy {
    fn laws(&self) -> Laws {
        Laws { always_legal: self.lives == usize::MAX, ..Laws::ALL }
    }

    fn branching(&self) -> u32 {
        OUTCOMES
    }
}
