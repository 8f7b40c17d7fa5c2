//! What a picture says about a node besides its text.

use std::sync::Arc;

use oddball_rules::strategy::Strategy;
use oddball_rules::{Case, Forks, Judgement, Notation, Steps, weight_of};
use rustc_hash::FxHashSet;

use super::Gloss;
use crate::explain::certainty;
use crate::verify::{Run, VisitId};

#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// Whether the node's text is the user's own words for the question.
    pub is_prompt: bool,
    /// In an argument, the branch to it is no outcome, but a supposition.
    pub is_supposed: bool,
    /// What must be done before the question.
    pub setups: Vec<String>,
    pub notes: Vec<Arc<str>>,
    /// If several questions on one reading are shown as this one: how they part it.
    pub steps: Option<Arc<Steps>>,
    /// The least and the most that its question costs, by any path, if questions have costs.
    pub cost: Option<(f64, f64)>,
    /// How likely it is to be reached, if cases have priors.
    pub chance: Option<f64>,
    /// The cases that reach it, if one can do so by several paths.
    pub cases: Option<FxHashSet<Case>>,
    /// Only for a drawing.
    pub gloss: Option<Box<Gloss>>,
}

impl Facts {
    /// Those of each visit.
    pub fn of(puzzle: &dyn Notation, strategy: &Strategy, run: &Run) -> Vec<Self> {
        let has_chances = (puzzle.has_priors() || run.risks.is_some()) && puzzle.forks() != Forks::ByChoice;
        let weight = |id, path: &[_]| weight_of(puzzle, run.cases(id), path) as f64;
        let whole = Some(weight(0, &[])).filter(|&whole| has_chances && whole > 0.0);
        let mut facts = vec![Self::default(); run.visits.len()];
        let (mut path, mut pending) = (Vec::new(), vec![0]);
        while let Some(id) = pending.pop() {
            run.step_to(id, &mut path);
            let visit = &run[id];
            let remarks = match &visit.question {
                None if let Some(leaf) = run.leaf(id) => {
                    let is_right = |&case: &Case| puzzle.judge(&leaf.answer, case) != Judgement::False;
                    let right: Vec<_> = run.cases(id).iter().copied().filter(is_right).collect();
                    Some(certainty(puzzle, run, id).into_iter().chain(puzzle.remarks(&right)).collect())
                }
                None => Some(puzzle.remarks(run.cases(id))),
                Some(_) => (!visit.solved.is_empty()).then(|| puzzle.remarks(run.slice(&visit.solved))),
            };
            let cost = visit.question.as_ref().zip(puzzle.cost_unit());
            let cost = cost.map(|(question, unit)| puzzle.cost(&path, question) as f64 / unit as f64);
            facts[id as usize] = Self {
                is_prompt: false,
                is_supposed: false,
                gloss: None,
                steps: None,
                setups: visit.question.iter().flat_map(|question| puzzle.setups(&path, question)).collect(),
                notes: Self::written_notes(strategy, run, id)
                    .chain(remarks.into_iter().flatten().map(Arc::from))
                    .collect(),
                cost: cost.map(|cost| (cost, cost)),
                chance: whole.map(|whole| weight(id, &path) / whole),
                cases: (puzzle.forks() != Forks::Never).then(|| run.cases(id).iter().copied().collect()),
            };
            pending.extend(visit.children.clone());
        }
        facts
    }

    /// Those of the branch that leads to a visit, and of its node.
    pub fn written_notes(strategy: &Strategy, run: &Run, id: VisitId) -> impl Iterator<Item = Arc<str>> {
        // A rule or a plan takes many steps from one place in the text, and its note belongs to the first.
        let place = |id: VisitId| strategy.graph[run[id].node].span;
        let arrives = id == 0 || place(run[id].parent) != place(id);
        let places = [run[id].branch.and_then(|branch| strategy.graph[branch].key), Some(place(id))];
        places.into_iter().filter(move |_| arrives).filter_map(|place| strategy.notes.get(&place?).cloned())
    }

    /// Takes in another way to the same node.
    pub(super) fn absorb(&mut self, other: &Self) {
        self.cost = self.cost.zip(other.cost).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1)));
        self.chance = either(self.chance, other.chance);
        self.cases.iter_mut().zip(&other.cases).for_each(|(own, others)| own.extend(others));
        self.gloss.iter_mut().zip(&other.gloss).for_each(|(own, other)| own.absorb(other));
    }
}

/// The chance of taking either of two ways.
pub fn either(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    Some(a? + b?)
}
