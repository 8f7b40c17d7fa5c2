//! Plans of listed questions, as a set cover by branch and bound.
//!
//! A draft takes the open need with the fewest questions left, and tries each of them. Once a question has failed
//! there, no plan that grows from the draft has it, so it is closed for the rest of that branch. So is any that a
//! symmetry of the draft turns it into, and any that `bounds` shows to leave too much to do.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Amount, Forks, Question, Situation, Step};

use super::bounds::{Bounds, Draft};
use super::needs::Needs;
use super::planner::{Halt, Planner};
use super::swaps::Swaps;
use crate::symmetry::confirm;
use crate::{Limits, Matrix, Meter, Searchable};

/// The most cells that are looked at to confirm symmetries.
const SYMMETRY_WORK: usize = 1 << 29;

pub struct Cover<'p> {
    puzzle: &'p dyn Searchable,
    needs: Needs<'p>,
    bounds: Bounds,
    /// Permutations of the questions.
    symmetries: Vec<Vec<u32>>,
    /// What each question costs by itself, and whether another can lower that.
    costs: Vec<Amount>,
    costs_fall: bool,
    swaps: Swaps,
}

impl<'p> Cover<'p> {
    pub fn new(
        puzzle: &'p dyn Searchable,
        mut questions: Vec<Question>,
        meter: &Meter,
    ) -> Result<Self, Diagnostic> {
        let (truthful, lies) = puzzle.truthful().unwrap_or((puzzle, 0));
        let paths_matter = truthful.history(Situation { cases: &[], path: &[] }).is_some();
        // A matrix only saves time.
        let is_small = questions.len() as u64 * u64::from(truthful.cases()) <= 1 << 25;
        let matrix = match () {
            () if truthful.forks() != Forks::Never || !is_small => None,
            () if paths_matter => Matrix::whole(truthful, questions.clone(), meter)?,
            () => Matrix::folded(truthful, questions.clone(), &|_, _| 0, meter)?,
        };
        meter.tick(0).map_err(|_| Diagnostic::stopped())?;
        let mut symmetries = Vec::new();
        if let Some(matrix) = matrix.as_ref().filter(|_| !paths_matter) {
            // To leave some symmetries unused only costs time.
            let most = SYMMETRY_WORK / (matrix.columns.len() * matrix.cases().max(32)).max(1);
            let proposed = truthful.exchanges(meter).into_iter().take(most);
            symmetries.extend(proposed.filter_map(|cases| Some(confirm(matrix, cases, meter)?.columns)));
            questions = matrix.columns.iter().map(|column| column.question.clone()).collect();
        }
        // No question costs less than it does after all of them.
        let mut paid = Vec::new();
        let costs_fall = paths_matter && puzzle.cost_unit().is_some();
        for question in questions.iter().filter(|_| costs_fall) {
            if puzzle.cost(&paid, question) > 0 {
                paid.push((question.clone(), 0));
            }
        }
        let costs_after =
            |path: &[Step]| questions.iter().map(|question| puzzle.cost(path, question)).collect();
        let (costs, bounds) =
            (costs_after(&[]), Bounds::new(truthful, lies, matrix.as_ref(), costs_after(&paid)));
        let needs = Needs::new(puzzle, truthful, lies, questions, matrix);
        Ok(Self { puzzle, needs, bounds, symmetries, costs, costs_fall, swaps: Swaps::from(Vec::new()) })
    }

    fn empty_draft(&self, limits: Limits) -> Draft {
        let mut allowed = FixedBitSet::with_capacity(self.costs.len());
        allowed.insert_range(..);
        let (symmetries, groups) = ((0..self.symmetries.len()).collect(), self.bounds.first_groups.clone());
        Draft {
            plan: Vec::new(),
            paid: Vec::new(),
            left: limits,
            allowed,
            open: Vec::new(),
            known: 0,
            groups,
            symmetries,
        }
    }

    fn cost(&self, draft: &Draft, index: usize) -> Amount {
        if self.costs_fall {
            self.puzzle.cost(&draft.paid, &self.needs.questions[index])
        } else {
            self.costs[index]
        }
    }

    fn add(&self, draft: &mut Draft, index: usize) {
        let cost = self.cost(draft, index);
        if self.costs_fall && cost > 0 {
            draft.paid.push((self.needs.questions[index].clone(), 0));
        }
        draft.plan.push(index);
        draft.left = draft.left.after(cost);
        draft.open.retain_mut(|(need, lack)| {
            *lack -= u32::from(self.needs.sets[*need][index]);
            *lack > 0
        });
        self.needs.matrix.iter().for_each(|matrix| draft.split(matrix.codes(index as u32)));
        draft.symmetries.retain(|&symmetry| self.symmetries[symmetry][index] as usize == index);
    }

    /// Whether a question that costs nothing can do no harm.
    fn takes_gifts(&self, draft: &Draft) -> bool {
        draft.left.steps == u32::MAX && self.puzzle.laws().always_legal
    }

    /// Brings the open needs up to date. If the draft has none and works, this is its plan without what is spare.
    fn finished(&mut self, draft: &mut Draft, meter: &Meter) -> Result<Option<Vec<usize>>, Halt> {
        loop {
            let new =
                (draft.known..self.needs.sets.len()).map(|need| (need, self.needs.lack(need, &draft.plan)));
            draft.open.extend(new.filter(|&(_, lack)| lack > 0));
            draft.known = self.needs.sets.len();
            if !draft.open.is_empty() {
                return Ok(None);
            }
            meter.tick(10 * (draft.known * draft.plan.len()) as u64)?;
            let plan = self.trimmed(&draft.plan);
            if !self.needs.learn(&plan, meter)? {
                return Ok(Some(plan));
            }
        }
    }

    /// Drops the questions that no known need would miss, the dearest first.
    fn trimmed(&self, plan: &[usize]) -> Vec<usize> {
        let sets = &self.needs.sets;
        let mut met =
            sets.iter().map(|set| plan.iter().filter(|&&index| set[index]).count() as u32).collect_vec();
        let is_needed = |&index: &usize| {
            let is_needed = sets.iter().zip(&met).any(|(set, &met)| set[index] && met == self.needs.demand);
            sets.iter().zip(&mut met).for_each(|(set, met)| *met -= u32::from(!is_needed && set[index]));
            is_needed
        };
        plan.iter()
            .copied()
            .rev()
            .sorted_by_key(|&index| Reverse(self.costs[index]))
            .filter(is_needed)
            .collect()
    }

    /// Some of the questions, first those that meet the most open needs for their cost.
    fn ranked(
        &self,
        draft: &Draft,
        questions: impl Iterator<Item = usize>,
        meter: &Meter,
    ) -> Result<Vec<usize>, Halt> {
        const SAMPLE: usize = 512;
        let open = &draft.open[..draft.open.len().min(SAMPLE)];
        let rate = |index: usize| {
            let gain: u32 =
                open.iter().map(|&(need, lack)| lack * u32::from(self.needs.sets[need][index])).sum();
            (f64::from(gain) / (self.cost(draft, index) as f64).max(1e-9), index)
        };
        let rated = questions.map(rate).sorted_by(|a, b| b.0.total_cmp(&a.0));
        meter.tick(2 * (rated.len() * open.len()) as u64)?;
        Ok(rated.map(|(_, index)| index).collect())
    }

    /// A plan that grows from the draft and keeps to its limits, if there is one.
    fn complete(&mut self, mut draft: Draft, meter: &Meter) -> Result<Option<Vec<Question>>, Halt> {
        for index in draft.allowed.ones().collect_vec() {
            let cost = self.cost(&draft, index);
            let is_gift = cost == 0 && self.takes_gifts(&draft);
            (0..self.needs.demand).filter(|_| is_gift).for_each(|_| self.add(&mut draft, index));
            draft.allowed.set(index, !is_gift && draft.left.allows(cost));
        }
        if !self.puzzle.laws().always_legal && self.needs.legal_order(&draft.plan, meter)?.is_none() {
            return Ok(None);
        }
        if let Some(plan) = self.finished(&mut draft, meter)? {
            return self.needs.legal_order(&plan, meter);
        }
        if !self.bounds.narrow(&mut draft, &self.needs, meter)? {
            return Ok(None);
        }
        let hardest = self.needs.sets[draft.open[0].0].intersection(&draft.allowed);
        for index in self.ranked(&draft, hardest, meter)? {
            if draft.allowed[index] {
                let mut longer = draft.clone();
                self.add(&mut longer, index);
                // A plan can be as long as the puzzle has cases, so the stack grows on the heap.
                if let Some(plan) = stacker::maybe_grow(64 << 10, 1 << 20, || self.complete(longer, meter))? {
                    return Ok(Some(plan));
                }
                self.close(&mut draft, index);
            }
        }
        Ok(None)
    }

    /// Closes a question that has failed, with its images, and with those that would have brought it as a gift.
    fn close(&self, draft: &mut Draft, failed: usize) {
        let mut pending = vec![failed];
        draft.allowed.remove(failed);
        while let Some(index) = pending.pop() {
            for image in draft.symmetries.iter().map(|&symmetry| self.symmetries[symmetry][index] as usize) {
                pending.extend(draft.allowed[image].then_some(image));
                draft.allowed.remove(image);
            }
        }
        if self.costs_fall && self.takes_gifts(draft) {
            for index in draft.allowed.ones().collect_vec() {
                draft.paid.push((self.needs.questions[index].clone(), 0));
                draft.allowed.set(index, self.cost(draft, failed) > 0);
                draft.paid.pop();
            }
        }
    }
}

impl Planner for Cover<'_> {
    fn greedy(&mut self, meter: &Meter) -> Result<Option<Vec<Question>>, Halt> {
        let mut draft = self.empty_draft(Limits::ANY);
        loop {
            if let Some(plan) = self.finished(&mut draft, meter)? {
                self.swaps = Swaps::from(plan.clone());
                return self.needs.legal_order(&plan, meter);
            }
            let best = self.ranked(&draft, 0..self.costs.len(), meter)?[0];
            self.add(&mut draft, best);
        }
    }

    fn within(&mut self, limits: Limits, meter: &Meter) -> Result<Option<Vec<Question>>, Halt> {
        self.complete(self.empty_draft(limits), meter)
    }

    fn come_upon(&mut self, limits: Limits, meter: &Meter) -> Result<Vec<Question>, Halt> {
        let plan = self.swaps.search(&mut self.needs, &self.costs, limits, meter)?.to_vec();
        let plan =
            self.finished(&mut Draft { plan, ..self.empty_draft(limits) }, meter)?.ok_or(Halt::Stopped)?;
        self.needs.legal_order(&plan, meter)?.ok_or(Halt::Stopped)
    }
}
