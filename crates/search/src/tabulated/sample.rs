//! Small puzzles for the tests, with symmetries and without.

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::meter::Meter;
use oddball_rules::{
    Amount, Answer, Case, Ending, Judgement, Laws, Model, Outcome, Question, Rules, Seen, Situation, Step,
    observe_each,
};

use super::source::{Atom, Tabulable};

pub const HIT: Outcome = 1;

#[derive(Default)]
pub struct Sample {
    hidden: Vec<Vec<i64>>,
    /// For each question: its cost, and the outcome of each case.
    pub questions: Vec<(Amount, Vec<Outcome>)>,
    classes: Vec<u32>,
    pub weights: Vec<Amount>,
    pub is_game: bool,
    pub lives: Vec<(Outcome, u32)>,
}

impl Sample {
    /// Outcomes are made even, so that none is the hit.
    pub fn new<Q>(
        hidden: Vec<Vec<i64>>,
        asks: impl Iterator<Item = Q>,
        outcome: impl Fn(&Q, &[i64]) -> usize,
    ) -> Self {
        let column = |ask| (1, hidden.iter().map(|case| 2 * outcome(&ask, case) as Outcome).collect());
        let (questions, count) = (asks.map(column).collect(), hidden.len());
        Self {
            questions,
            classes: (0..count as u32).collect(),
            weights: vec![1; count],
            hidden,
            ..Self::default()
        }
    }

    pub fn sorting(items: usize) -> Self {
        let ranks = (0..items as i64).permutations(items).collect();
        Self::new(ranks, (0..items).combinations(2), |pair, rank| (rank[pair[0]] < rank[pair[1]]).into())
    }

    pub fn pools(people: i64, sick: impl Iterator<Item = Vec<i64>>) -> Self {
        Self::new(sick.collect(), (0..people).powerset(), |pool, sick| {
            sick.iter().any(|x| pool.contains(x)).into()
        })
    }

    pub fn codes(pegs: usize, colors: i64) -> Self {
        let codes = (0..pegs).map(|_| 0..colors).multi_cartesian_product().collect_vec();
        let placed = |guess: &Vec<i64>, code: &[i64]| guess.iter().zip(code).filter(|(a, b)| a == b).count();
        let mut game = Self { is_game: true, ..Self::new(codes.clone(), codes.into_iter(), placed) };
        game.questions.iter_mut().enumerate().for_each(|(case, question)| question.1[case] = HIT);
        game
    }

    fn answering(mut self, answer: impl Fn(&[i64]) -> u32) -> Self {
        self.classes = self.hidden.iter().map(|case| answer(case)).collect();
        self
    }

    pub fn selecting(items: usize, rank: i64) -> Self {
        Self::sorting(items).answering(|ranks| ranks.iter().position(|&own| own == rank).unwrap() as u32)
    }

    /// A puzzle with symmetries or without, and then changes that keep all of them, or some, or none.
    pub fn random(rng: &mut Rng) -> Self {
        let mut sample = match rng.u32(..13) {
            0 => Self::sorting(rng.usize(3..=4)),
            1 => Self::selecting(4, rng.i64(0..4)),
            2 => Self::pools(4, (0..4).combinations(2)),
            3 => Self::pools(3, (0..3).powerset()),
            4 => Self::codes(2, 3),
            5 => Self::codes(3, 2),
            6 => {
                let bits = (0..4).map(|_| 0..2).multi_cartesian_product().collect();
                let ones = rng.i64(1..4);
                Self::new(bits, 0..4, |&place, bits| bits[place] as usize)
                    .answering(|bits| (bits.iter().sum::<i64>() >= ones).into())
            }
            7..=9 => {
                let (cases, ways) = (rng.i64(3..9), rng.i64(1..3));
                let guesses = (0..cases).filter(|&guess| guess == 1 || rng.u32(..16) > 0);
                let compare = |guess: &i64, x: &[i64]| (x[0].cmp(guess) as i64 + 1).min(ways) as usize;
                Self::new((0..cases).map(|case| vec![case]).collect(), guesses, compare)
            }
            10 => {
                let most = rng.usize(1..3);
                let pools = (1..=most).flat_map(|size| (0..6).combinations(size));
                Self::new((0..6).map(|case| vec![case]).collect(), pools, |pool, x| {
                    pool.contains(&x[0]).into()
                })
            }
            _ => {
                let (cases, outcomes) = (rng.usize(3..12), rng.usize(2..4));
                let column = |_| (0..cases).map(|_| rng.usize(..outcomes)).collect_vec();
                let columns = (0..5).map(column).collect_vec();
                Self::new((0..cases as i64).map(|case| vec![case]).collect(), columns.iter(), |own, case| {
                    own[case[0] as usize]
                })
            }
        };
        let (cases, questions) = (sample.hidden.len(), sample.questions.len());
        match rng.u32(..6) {
            0 => sample.weights = sample.hidden.iter().map(|case| 1 << case.len()).collect(),
            1 => sample.weights[rng.usize(..cases)] = 9,
            2 => sample.weights.fill_with(|| rng.u128(0..5)),
            _ => {}
        }
        match rng.u32(..6) {
            0 => sample
                .questions
                .iter_mut()
                .for_each(|own| own.0 = own.1.iter().filter(|&&x| x == 0).count() as Amount),
            1 => sample.questions[rng.usize(..questions)].0 = 5,
            2 => sample.questions.iter_mut().for_each(|own| own.0 = rng.u128(0..4)),
            _ => {}
        }
        match rng.u32(..8) {
            0 if !sample.is_game => sample.classes.fill_with(|| rng.u32(..3)),
            1 if !sample.is_game => sample.classes[0] = sample.classes[cases - 1],
            2 if !sample.is_game => sample.questions[0].1[rng.usize(..cases)] = 4,
            3 | 4 if sample.classes.iter().all_unique() && cases < 12 => {
                let cost = rng.u128(1..3);
                let guess = |hit| (cost, (0..cases).map(|case| Outcome::from(case == hit)).collect());
                sample.questions.extend((0..cases).map(guess));
                sample.is_game = true;
            }
            _ => {}
        }
        if !sample.is_game && sample.questions.len() == cases && sample.classes.iter().all_unique() {
            // Higher or lower, as a game.
            let is_guess =
                |(own, case): (&(_, Vec<Outcome>), usize)| own.1.iter().positions(|&x| x == 2).eq([case]);
            sample.is_game = sample.questions.iter().zip(0..).all(is_guess);
            for (question, case) in sample.questions.iter_mut().zip(0..).filter(|_| sample.is_game) {
                // With one price for all, the line is not used.
                (question.0, question.1[case]) = (question.0 + Amount::from(case == 0 && rng.bool()), HIT);
            }
        }
        let mut life = |fatal| (rng.u32(..5) == 0).then(|| (fatal, rng.u32(1..4)));
        sample.lives = [life(0), life(2)].into_iter().flatten().collect();
        sample
    }
}

impl Rules for Sample {
    fn cases(&self) -> u32 {
        self.hidden.len() as u32
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok((0..self.questions.len() as u32).map(Question::from).collect())
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        observe_each(at, seen, |case| self.questions[question.number() as usize].1[case as usize])
    }

    fn history(&self, at: Situation) -> Option<Vec<u32>> {
        Some(
            self.lives
                .iter()
                .map(|life| at.path.iter().filter(|step| step.1 == life.0).count() as u32)
                .collect(),
        )
    }

    fn hit(&self) -> Option<Outcome> {
        self.is_game.then_some(HIT)
    }

    fn class(&self, case: Case) -> u32 {
        self.classes[case as usize]
    }

    fn ending(&self, case: Case) -> Ending {
        let hits = self.questions.iter().zip(0u32..).filter(|(own, _)| own.1[case as usize] == HIT);
        match hits.min_by_key(|(own, _)| own.0) {
            Some((_, guess)) => Ending::Guess(guess.into()),
            None => Ending::Name(self.class(case).into()),
        }
    }

    fn judge(&self, answer: &Answer, case: Case) -> Judgement {
        (answer.number() == self.class(case)).into()
    }

    fn objection(&self, Situation { path, .. }: Situation, _: &Question) -> Option<String> {
        let is_spent =
            |&(fatal, count): &_| path.iter().filter(|step| step.1 == fatal).count() >= count as usize;
        self.lives.iter().any(is_spent).then(String::new)
    }

    fn weight(&self, at: Situation) -> Amount {
        at.cases.iter().map(|&case| self.weights[case as usize]).sum()
    }

    fn cost(&self, _: &[Step], question: &Question) -> Amount {
        self.questions[question.number() as usize].0
    }

    fn cost_unit(&self) -> Option<Amount> {
        self.questions.iter().any(|own| own.0 != 1).then_some(1)
    }
}

impl Model for Sample {
    fn laws(&self) -> Laws {
        Laws { always_legal: self.lives.is_empty(), ..Laws::ALL }
    }

    fn branching(&self) -> u32 {
        self.questions.iter().map(|own| own.1.iter().unique().count() as u32).max().unwrap()
    }
}

impl Tabulable for Sample {
    fn hidden(&self, case: Case, atoms: &mut Vec<Atom>) {
        let values = self.hidden[case as usize].iter().zip(0..);
        atoms.extend(values.map(|(&value, position)| Atom { variable: 0, position, value }));
    }

    fn lives(&self) -> Vec<u32> {
        self.lives.iter().map(|own| own.1).collect()
    }

    fn takes_life(&self, sort: usize, _: &Question, outcome: Outcome) -> bool {
        self.lives[sort].0 == outcome
    }
}
