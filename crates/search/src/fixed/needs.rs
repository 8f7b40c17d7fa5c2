//! What a plan needs: for two cases with different answers, the questions of which it must have enough.
//!
//! The pairs may be billions, and few of them matter. So needs are learnt as the search goes: a plan that meets all
//! those known is put to the puzzle's own rules, and the pairs that it still confuses give new ones.
//!
//! Where answers can end together, some cases are unsettled though no two of them must be told apart. They then make
//! one need between them. If a further question may unsettle cases, it holds only of plans that none would spoil.

use fastrand::Rng;
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use oddball_rules::{Case, Forks, Model, Question, Situation, Step, partition};

use super::planner::Halt;
use crate::{Matrix, Meter};

pub struct Needs<'p> {
    puzzle: &'p dyn Model,
    truthful: &'p dyn Model,
    pub questions: Vec<Question>,
    /// Their outcomes, if each case has one and there is room for them.
    pub matrix: Option<Matrix>,
    /// Each is a set of places in `questions`.
    pub sets: Vec<FixedBitSet>,
    /// How many questions of each set a plan must ask, counting repeats.
    pub demand: u32,
    rng: Rng,
}

impl<'p> Needs<'p> {
    pub fn new(
        puzzle: &'p dyn Model,
        truthful: &'p dyn Model,
        lies: u32,
        questions: Vec<Question>,
        matrix: Option<Matrix>,
    ) -> Self {
        Self {
            puzzle,
            truthful,
            questions,
            matrix,
            sets: Vec::new(),
            demand: 2 * lies + 1,
            rng: Rng::with_seed(0),
        }
    }

    /// How many more questions of a need `plan` must ask.
    pub fn lack(&self, need: usize, plan: &[usize]) -> u32 {
        self.demand.saturating_sub(plan.iter().filter(|&&index| self.sets[need][index]).count() as u32)
    }

    /// Adds some needs that `plan` fails, and says whether there are any.
    pub fn learn(&mut self, plan: &[usize], meter: &Meter) -> Result<bool, Halt> {
        // Each need takes a pass over the questions, so where they are many, fewer are learnt at once.
        let batch =
            ((1 << if self.matrix.is_some() { 21 } else { 17 }) / self.questions.len().max(1)).clamp(16, 256);
        let mut confused = Vec::new();
        self.walk(plan, meter, &mut |at| {
            let may_change = at.path.len() < plan.len() && !self.puzzle.laws().stays_settled;
            let is_open = confused.len() < batch && (may_change || !self.puzzle.settled(at));
            if is_open && at.path.len() == plan.len() {
                confused.push((at.cases.to_vec(), at.path.to_vec()));
            }
            is_open
        })?;
        let mut learnt = Vec::new();
        for (cases, path) in &confused {
            let pairs = self.pairs(cases, batch / confused.len());
            for cases in pairs.iter().map(|pair| &pair[..]).chain(pairs.is_empty().then_some(&cases[..])) {
                let need = self.need(cases, path, meter)?;
                if need.is_clear() {
                    return Err(Halt::Inseparable(cases.iter().copied().sorted_unstable().collect()));
                }
                learnt.push(need);
            }
        }
        self.sets.extend(learnt.into_iter().unique());
        Ok(!confused.is_empty())
    }

    /// The plan in an order that the rules allow on every path. They may only forbid a question for the outcomes
    /// that have come up before it, in whatever order; so all that matters is which question is the last.
    pub fn legal_order(&self, plan: &[usize], meter: &Meter) -> Result<Option<Vec<Question>>, Halt> {
        let mut order = plan.iter().copied().sorted_unstable().collect_vec();
        for _ in 0..plan.len().max(1) {
            let mut is_legal = true;
            self.walk(&order, meter, &mut |at| {
                let next = order.get(at.path.len()).map(|&index| &self.questions[index]);
                is_legal &= next.is_none_or(|next| self.puzzle.objection(at, next).is_none());
                is_legal && !self.puzzle.laws().always_legal
            })?;
            if is_legal {
                return Ok(Some(order.iter().map(|&index| self.questions[index].clone()).collect()));
            }
            order.rotate_right(1);
        }
        Ok(None)
    }

    /// Shows `enter` the situations along every path of a plan, and goes on from those that it accepts.
    fn walk(
        &self,
        plan: &[usize],
        meter: &Meter,
        enter: &mut dyn FnMut(Situation) -> bool,
    ) -> Result<(), Halt> {
        let (mut path, mut pending) = (Vec::new(), vec![(Vec::from_iter(0..self.puzzle.cases()), 0, None)]);
        while let Some((cases, before, step)) = pending.pop() {
            path.truncate(before);
            path.extend(step);
            let at = Situation { cases: &cases, path: &path };
            if enter(at)
                && let Some(question) = plan.get(path.len()).map(|&index| &self.questions[index])
            {
                meter.tick(500 + 50 * cases.len() as u64)?;
                let parts = partition(self.puzzle, at, question)?.into_iter();
                pending.extend(
                    parts.map(|(outcome, part)| (part, path.len(), Some((question.clone(), outcome)))),
                );
            }
        }
        Ok(())
    }

    /// Pairs that must be told apart, among unsettled cases: all if they are few, or else `most` at random.
    fn pairs(&mut self, cases: &[Case], most: usize) -> Vec<[Case; 2]> {
        let puzzle = self.puzzle;
        let differ = |pair: &[Case; 2]| {
            puzzle.class(pair[0]) != puzzle.class(pair[1]) && puzzle.answers_apart(pair) > 1
        };
        if cases.len().saturating_mul(cases.len() - 1) <= 2 * most {
            return cases.iter().copied().array_combinations().filter(differ).collect();
        }
        let pair = |_| {
            let (first, (early, late)) =
                (cases[self.rng.usize(..cases.len())], cases.split_at(self.rng.usize(..cases.len())));
            late.iter().chain(early).map(|&second| [first, second]).find(differ)
        };
        (0..most).filter_map(pair).collect()
    }

    /// The questions in which some cases differ. Cases that can show several outcomes have shown the same along
    /// `path`; they are given one outcome for each other question too, and the same wherever they can be. Any plan
    /// must tell even those apart.
    fn need(&self, cases: &[Case], path: &[Step], meter: &Meter) -> Result<FixedBitSet, Halt> {
        let mut need = FixedBitSet::with_capacity(self.questions.len());
        let each = if self.matrix.is_some() { 5 } else { 50 * cases.len() as u64 };
        meter.tick(self.questions.len() as u64 * each)?;
        if let (Some(matrix), &[a, b]) = (&self.matrix, cases) {
            need.extend(
                (0..matrix.columns.len() as u32)
                    .map(|column| matrix.codes(column))
                    .positions(|codes| codes[a as usize] != codes[b as usize]),
            );
            return Ok(need);
        }
        let path = if self.truthful.forks() == Forks::Never { &[] } else { path };
        let (mut paths, mut seen) = (vec![path.to_vec(); cases.len()], vec![Vec::new(); cases.len()]);
        for (index, question) in self.questions.iter().enumerate() {
            for ((case, path), seen) in cases.iter().zip(&paths).zip(&mut seen) {
                seen.clear();
                self.truthful.observe(Situation { cases: &[*case], path }, question, seen)?;
            }
            let is_shared =
                |outcome| seen[1..].iter().all(|seen| seen.iter().any(|other| other.0 == outcome));
            let shared = seen[0].iter().find(|one| is_shared(one.0));
            need.set(index, shared.is_none());
            for (path, seen) in paths.iter_mut().zip(&seen).filter(|(_, seen)| seen.len() > 1) {
                path.push((question.clone(), shared.unwrap_or(&seen[0]).0));
            }
        }
        Ok(need)
    }
}
