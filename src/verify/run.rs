//! The record of a verification: the tree of every path that some case took.

use std::ops::{Index, Range};

use petgraph::graph::{EdgeIndex, NodeIndex};

use super::range;
use crate::diagnostic::Code;
use crate::puzzle::{Amount, Case, Outcome, Puzzle};
use crate::strategy::{Action, On, Strategy};

/// The root is 0, and a visit comes after its parent.
pub type VisitId = u32;

pub struct Run<P: Puzzle> {
    /// All the cases, arranged so that those of each visit are adjacent.
    pub order: Vec<Case>,
    pub visits: Vec<Visit<P>>,
    /// The cases that are not solved at all. Whether the others are within a limit is for the reader to see.
    pub failures: Vec<Failure>,
    /// How many outcomes were worked out.
    pub work: u64,
}

/// The arrival of some cases at a node, by one path.
pub struct Visit<P: Puzzle> {
    pub node: NodeIndex,
    pub parent: VisitId,
    /// The outcome of the parent's question that leads here.
    pub outcome: Outcome,
    pub branch: Option<EdgeIndex>,
    /// The outcome has no branch; `node` is then the parent's.
    pub stranded: bool,
    /// The questions asked before arriving.
    pub steps: u32,
    pub cases: Range<u32>,
    pub question: Option<P::Question>,
    /// How many of the cases, from the first, end here in a true answer or a hit.
    pub solved: u32,
    /// In order of outcome.
    pub children: Range<VisitId>,
}

pub struct Failure {
    pub visit: VisitId,
    pub code: Code,
    pub cases: Range<u32>,
}

impl<P: Puzzle> Visit<P> {
    pub(super) fn at(node: NodeIndex, cases: Range<u32>) -> Self {
        Self {
            node,
            parent: 0,
            outcome: 0,
            branch: None,
            stranded: false,
            steps: 0,
            cases,
            question: None,
            solved: 0,
            children: 0..0,
        }
    }

    /// The steps taken by the cases that end here.
    pub fn steps_at_end(&self) -> u32 {
        self.steps + u32::from(self.question.is_some())
    }

    pub fn solved_range(&self) -> Range<u32> {
        self.cases.start..self.cases.start + self.solved
    }
}

impl<P: Puzzle> Index<VisitId> for Run<P> {
    type Output = Visit<P>;

    fn index(&self, id: VisitId) -> &Visit<P> {
        &self.visits[id as usize]
    }
}

impl<P: Puzzle> Run<P> {
    pub(super) fn start(cases: u32, root: NodeIndex) -> Self {
        Self {
            order: (0..cases).collect(),
            visits: vec![Visit::at(root, 0..cases)],
            failures: Vec::new(),
            work: 0,
        }
    }

    pub fn ids(&self) -> Range<VisitId> {
        0..self.visits.len() as VisitId
    }

    pub fn slice(&self, cases: &Range<u32>) -> &[Case] {
        &self.order[range(cases)]
    }

    pub fn cases(&self, id: VisitId) -> &[Case] {
        self.slice(&self[id].cases)
    }

    pub fn sorted_cases(&self, id: VisitId) -> Vec<Case> {
        let mut cases = self.cases(id).to_vec();
        cases.sort_unstable();
        cases
    }

    /// The question and outcome that lead to a visit; `None` at the root.
    pub fn last_step(&self, id: VisitId) -> Option<(&P::Question, Outcome)> {
        let visit = &self[id];
        self[visit.parent].question.as_ref().filter(|_| id != 0).map(|question| (question, visit.outcome))
    }

    /// The visits from the root to `id`.
    pub fn lineage(&self, id: VisitId) -> Vec<VisitId> {
        let mut lineage: Vec<_> =
            std::iter::successors(Some(id), |&id| (id != 0).then(|| self[id].parent)).collect();
        lineage.reverse();
        lineage
    }

    pub fn path(&self, id: VisitId) -> Vec<(P::Question, Outcome)> {
        let steps = self.lineage(id).into_iter().filter_map(|id| self.last_step(id));
        steps.map(|(question, outcome)| (question.clone(), outcome)).collect()
    }

    /// The visit at which `case` ends, and why it is not solved, if it is not.
    pub fn end_of(&self, case: Case) -> (VisitId, Option<Code>) {
        let place = self.order.iter().position(|&other| other == case).unwrap_or_default() as u32;
        let holder =
            |&id: &VisitId| self[id].children.clone().find(|&child| self[child].cases.contains(&place));
        let end = std::iter::successors(Some(0), holder).last().unwrap_or_default();
        (end, self.failures.iter().find(|failure| failure.cases.contains(&place)).map(|failure| failure.code))
    }

    /// For each visit, the cost of the questions on its path, its own included.
    pub fn spent(&self, puzzle: &P) -> Vec<Amount> {
        let mut spent: Vec<Amount> = Vec::with_capacity(self.visits.len());
        for visit in &self.visits {
            let before = spent.get(visit.parent as usize).copied().unwrap_or(0);
            spent.push(before + visit.question.as_ref().map_or(0, |question| puzzle.cost(question)));
        }
        spent
    }

    /// The cases that are solved in more than `limit` steps.
    pub fn late(&self, limit: Option<u32>) -> impl Iterator<Item = Failure> {
        let is_late = move |visit: &Visit<P>| {
            visit.solved > 0 && limit.is_some_and(|limit| visit.steps_at_end() > limit)
        };
        let late = self.ids().filter(move |&id| is_late(&self[id]));
        late.map(|id| Failure { visit: id, code: Code::OverLimit, cases: self[id].solved_range() })
    }

    /// How many cases are not solved within `limit`.
    pub fn failed(&self, limit: Option<u32>) -> u64 {
        let unsolved = self.failures.iter().map(|failure| failure.cases.len() as u64);
        unsolved.chain(self.late(limit).map(|failure| failure.cases.len() as u64)).sum()
    }

    /// Where a case is first left unsolved, or else first solved late.
    pub fn first_failure(&self, limit: Option<u32>) -> Option<VisitId> {
        let late = || self.late(limit).next().map(|failure| failure.visit);
        self.failures.first().map(|failure| failure.visit).or_else(late)
    }

    /// The strategy as a tree with one node for each visit, and the same number. Rules are worked out, and a
    /// missing branch is a `todo`.
    pub fn unfolded(&self, strategy: &Strategy<P>) -> Strategy<P> {
        let action = |visit: &Visit<P>| match (&visit.question, &strategy.graph[visit.node].action) {
            _ if visit.stranded => Action::Todo,
            (Some(question), _) => Action::Ask(question.clone()),
            (None, Action::Rule(_)) => Action::Deduce,
            (None, action) => action.clone(),
        };
        let mut tree = Strategy::of(action(&self[0]));
        for visit in &self.visits[1..] {
            tree.grow(NodeIndex::new(visit.parent as usize), On::Outcome(visit.outcome), action(visit));
        }
        for (node, visit) in tree.graph.node_weights_mut().zip(&self.visits) {
            let written = &strategy.graph[visit.node];
            node.span = if matches!(written.action, Action::Rule(_)) { node.span } else { written.span };
        }
        tree
    }

    /// Whether every case is solved within `limit`. A puzzle without cases proves nothing.
    pub fn proves(&self, limit: Option<u32>) -> bool {
        !self.order.is_empty() && self.failures.is_empty() && self.late(limit).next().is_none()
    }
}
