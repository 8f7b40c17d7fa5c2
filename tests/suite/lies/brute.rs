//! Puzzles as bare tables of outcomes, and their optima by trying everything: no bound, no symmetry, and also the
//! questions that tell nothing.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::{Itertools, repeat_n};

pub struct Game {
    pub questions: Vec<Question>,
    /// For each case.
    pub answers: Vec<usize>,
    pub lies: i8,
    /// How often outcome 0 may come up before nothing more may be asked.
    pub lives: Option<usize>,
}

pub struct Question {
    pub truths: Vec<u8>,
    pub outcomes: Vec<u8>,
    pub cost: u32,
}

/// For each case the lies left, which are negative once it is ruled out; and the lives lost.
type Position = (Vec<i8>, usize);

impl Game {
    pub fn random(rng: &mut Rng, lies: i8, has_costs: bool) -> Self {
        let (cases, is_grouped) = (rng.usize(2..=6), rng.bool());
        let question = |_| {
            let (width, cost) = (rng.u8(2..=4), if has_costs { rng.u32(..5) } else { 1 });
            let truths = (0..cases).map(|_| rng.u8(..width)).collect_vec();
            Question { outcomes: truths.iter().copied().unique().collect(), truths, cost }
        };
        let questions = (0..4).map(question).collect();
        let answers = (0..cases).map(|case| if is_grouped { rng.usize(..3) } else { case }).collect();
        Self { questions, answers, lies, lives: None }
    }

    /// `settings` are the balls, the odd ones, the spares, `odd`, `identify` and `maybe_none`.
    pub fn weighing(settings: (usize, usize, usize, &str, &str, bool), lies: i8) -> Self {
        let (balls, count, spares, odd, identify, maybe_none) = settings;
        let signs = [("heavy", 1), ("light", -1)].into_iter().filter(|sign| odd == "either" || odd == sign.0);
        let mut cases =
            (0..balls).combinations(count).cartesian_product(signs.map(|sign| sign.1)).collect_vec();
        cases.extend(maybe_none.then_some((Vec::new(), 0)));
        let pans = repeat_n(-1..=1, balls + spares).multi_cartesian_product();
        let question = |sides: Vec<i32>| {
            let tip =
                |(odd, sign): &(Vec<usize>, i32)| sign * odd.iter().map(|&ball| sides[ball]).sum::<i32>();
            let truths = cases.iter().map(|case| (tip(case).signum() + 1) as u8).collect();
            Question { truths, outcomes: vec![0, 1, 2], cost: 1 }
        };
        let questions =
            pans.filter(|sides| sides.iter().sum::<i32>() == 0 && sides.contains(&1)).map(question);
        let is_alike = |a: &(Vec<usize>, i32), b: &(Vec<usize>, i32)| {
            (identify == "direction" || a.0 == b.0) && (identify == "ball" || a.1 == b.1)
        };
        let answers = cases.iter().filter_map(|case| cases.iter().position(|other| is_alike(case, other)));
        Self { questions: questions.collect(), answers: answers.collect(), lies, lives: None }
    }

    pub fn as_custom(&self) -> String {
        let question = |(number, Question { truths, cost, .. }): (usize, &Question)| {
            let cost = if self.has_costs() { format!(", cost: {cost}") } else { String::new() };
            format!("q{number}: {{outcome: \"{truths:?}[x]\"{cost}}}")
        };
        let (answers, questions) =
            (&self.answers, self.questions.iter().enumerate().map(question).join(", "));
        let lives = self.lives.map(|lives| format!(", lives: {{0: {lives}}}")).unwrap_or_default();
        format!(
            "kind: custom, hidden: {{x: range({})}}, answer: \"{answers:?}[x]\", questions: {{{questions}}}, lies: {}{lives}",
            answers.len(),
            self.lies
        )
    }

    pub fn as_table(&self) -> String {
        let row = |(case, answer)| {
            format!(
                "r{case},a{answer},{}",
                self.questions.iter().map(|all| all.truths[case] as usize).join(",")
            )
        };
        let rows =
            self.answers.iter().enumerate().map(|(case, answer): (usize, _)| row((case, answer))).join("\\n");
        let costs =
            self.questions.iter().zip(0..).map(|(question, n)| format!("q{n}: {}", question.cost)).join(", ");
        let costs = if self.has_costs() { format!(", costs: {{{costs}}}") } else { String::new() };
        format!("kind: table, csv: \"n,a,q0,q1,q2,q3\\n{rows}\", answer: a, lies: {}{costs}", self.lies)
    }

    fn has_costs(&self) -> bool {
        self.questions.iter().any(|question| question.cost != 1)
    }

    fn start(&self) -> Position {
        (vec![self.lies; self.answers.len()], 0)
    }

    fn is_settled(&self, (left, _): &Position) -> bool {
        self.answers.iter().zip(left).filter(|pair| *pair.1 >= 0).map(|pair| pair.0).all_equal()
    }

    /// Where a question can lead; `None` if it may not be asked.
    fn after(&self, (left, lost): &Position, question: &Question) -> Option<Vec<Position>> {
        let position = |&shown: &u8| {
            let left = left
                .iter()
                .zip(&question.truths)
                .map(|(left, &truth)| (left - i8::from(truth != shown)).max(-1));
            (left.collect_vec(), lost + usize::from(shown == 0 && self.lives.is_some()))
        };
        let positions =
            question.outcomes.iter().map(position).filter(|(left, _)| left.iter().any(|&left| left >= 0));
        self.lives.is_none_or(|lives| *lost < lives).then(|| positions.collect())
    }

    /// The least worst cost of a tree of at most `steps`.
    pub fn best_tree(&self, steps: u32) -> Option<u32> {
        self.tree(self.start(), steps, &mut HashMap::new())
    }

    /// After some questions and their outcomes: the cases left, and for each question the least worst cost of a
    /// tree of at most `steps` that starts with it. One that may tell nothing has none.
    pub fn best_trees(&self, path: &[(usize, u8)], steps: u32) -> (usize, Vec<Option<u32>>) {
        let (mut at, known) = (self.start(), &mut HashMap::new());
        for &(question, shown) in path {
            let lies = at.0.iter_mut().zip(&self.questions[question].truths);
            lies.for_each(|(left, &truth)| *left = (*left - i8::from(truth != shown)).max(-1));
            at.1 += usize::from(shown == 0 && self.lives.is_some());
        }
        let worst = |question: &Question| {
            let parts = self.after(&at, question).filter(|parts| parts.iter().all(|part| part.0 != at.0))?;
            parts.into_iter().try_fold(0, |worst, part| {
                Some(worst.max(question.cost + self.tree(part, steps - 1, known)?))
            })
        };
        let trees = self.questions.iter().filter(|_| !self.is_settled(&at)).map(worst).collect();
        (at.0.iter().filter(|&&left| left >= 0).count(), trees)
    }

    fn tree(
        &self,
        at: Position,
        steps: u32,
        known: &mut HashMap<(Position, u32), Option<u32>>,
    ) -> Option<u32> {
        if self.is_settled(&at) {
            return Some(0);
        }
        let key = (at, steps.checked_sub(1)?);
        if let Some(&best) = known.get(&key) {
            return best;
        }
        let worst = |question: &Question| {
            let mut parts = self.after(&key.0, question)?.into_iter();
            parts.try_fold(0, |worst, part| Some(worst.max(question.cost + self.tree(part, key.1, known)?)))
        };
        let best = self.questions.iter().filter_map(worst).min();
        known.insert(key, best);
        best
    }

    /// The least cost of a plan of at most `steps`, in any order if that can matter.
    pub fn best_plan(&self, steps: u32) -> Option<u32> {
        self.plan(vec![self.start()], 0, steps)
    }

    fn plan(&self, positions: Vec<Position>, first: usize, steps: u32) -> Option<u32> {
        if positions.iter().all(|at| self.is_settled(at)) {
            return Some(0);
        }
        let steps = steps.checked_sub(1)?;
        let with = |(index, question): (usize, &Question)| {
            let parts: Option<Vec<_>> = positions.iter().map(|at| self.after(at, question)).collect();
            let first = if self.lives.is_some() { 0 } else { index };
            Some(
                question.cost
                    + self.plan(parts?.concat().into_iter().sorted().dedup().collect(), first, steps)?,
            )
        };
        self.questions.iter().enumerate().skip(first).filter_map(with).min()
    }
}
