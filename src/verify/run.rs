//! The record of a verification: the tree of every path that some case took.

use std::collections::BTreeMap;
use std::ops::{Index, Range};

use itertools::{Either, Itertools};
use oddball_base::diagnostic::Code;
use oddball_base::number::Number;
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{Amount, Answer, Case, Outcome, Question, Rules, Step, weight_of};
use petgraph::graph::{EdgeIndex, NodeIndex};

/// The root is 0, and a visit comes after its parent.
pub type VisitId = u32;

pub struct Run {
    /// The cases, arranged so that those of each visit are adjacent. Each stands once in the range of the
    /// root, and one that takes several branches stands again further on.
    pub order: Vec<Case>,
    pub visits: Vec<Visit>,
    /// The cases that are not solved at all. Whether the others are within a limit is for the reader to see.
    pub failures: Vec<Failure>,
    /// Once they are [weighed](Self::weigh). A path that ends in a wrong answer then counts among the `solved`, and
    /// is a failure too only if such paths are too likely.
    pub risks: Option<Risks>,
    /// If what is hidden moves: the states that it may be in at each visit.
    pub(super) moved: BTreeMap<VisitId, Vec<Case>>,
    /// How many outcomes were worked out.
    pub work: u64,
}

/// The arrival of some cases at a node, by one path.
pub struct Visit {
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
    pub question: Option<Question>,
    /// Those that end here in a true answer or a hit.
    pub solved: Range<u32>,
    /// In order of outcome.
    pub children: Range<VisitId>,
}

pub struct Failure {
    pub visit: VisitId,
    pub code: Code,
    pub cases: Range<u32>,
}

pub struct Risks {
    /// The chance of a wrong answer, and the least of two digits that is not below it.
    pub rate: f64,
    pub rate_rounded_up: Number,
    /// For each true answer that has any weight, in the puzzle's order.
    pub missed: Vec<Missed>,
    /// The expected steps, cost and penalty.
    pub means: [f64; 3],
    pub leaves: BTreeMap<VisitId, Leaf>,
}

pub struct Missed {
    pub answer: Answer,
    pub rate: f64,
    /// What it is taken for, the likeliest first.
    pub taken_for: Vec<(Answer, f64)>,
}

/// A visit at which an answer is given.
pub struct Leaf {
    pub answer: Answer,
    /// For those who come here: the chance that it is right, and the likeliest truth of those for whom it is not.
    pub right: f64,
    pub runner_up: Option<(Answer, f64)>,
}

impl Visit {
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
            solved: 0..0,
            children: 0..0,
        }
    }

    /// The steps taken by the cases that end here.
    pub fn steps_at_end(&self) -> u32 {
        self.steps + u32::from(self.question.is_some())
    }
}

impl Index<VisitId> for Run {
    type Output = Visit;

    fn index(&self, id: VisitId) -> &Visit {
        &self.visits[id as usize]
    }
}

impl Run {
    pub(super) fn start(cases: u32, root: NodeIndex) -> Self {
        Self {
            order: (0..cases).collect(),
            visits: vec![Visit::at(root, 0..cases)],
            failures: Vec::new(),
            risks: None,
            moved: BTreeMap::new(),
            work: 0,
        }
    }

    pub fn ids(&self) -> Range<VisitId> {
        0..self.visits.len() as VisitId
    }

    pub fn slice(&self, cases: &Range<u32>) -> &[Case] {
        &self.order[cases.start as usize..cases.end as usize]
    }

    pub fn cases(&self, id: VisitId) -> &[Case] {
        self.slice(&self[id].cases)
    }

    /// The same as they are by then, where they move.
    pub fn states(&self, id: VisitId) -> &[Case] {
        self.moved.get(&id).map_or_else(|| self.cases(id), Vec::as_slice)
    }

    /// The [`states`](Self::states), in order.
    pub fn sorted_cases(&self, id: VisitId) -> Vec<Case> {
        let mut cases = self.states(id).to_vec();
        cases.sort_unstable();
        cases
    }

    /// The question and outcome that lead to a visit; `None` at the root.
    pub fn last_step(&self, id: VisitId) -> Option<(&Question, Outcome)> {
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

    pub fn path(&self, id: VisitId) -> Vec<Step> {
        let steps = self.lineage(id).into_iter().filter_map(|id| self.last_step(id));
        steps.map(|(question, outcome)| (question.clone(), outcome)).collect()
    }

    /// Turns the path of the visit before, in depth-first order, into that of `id`.
    pub fn step_to(&self, id: VisitId, path: &mut Vec<Step>) {
        if let Some((question, outcome)) = self.last_step(id) {
            path.truncate(self[id].steps as usize - 1);
            path.push((question.clone(), outcome));
        }
    }

    /// Shows `look` each visit with its path, and the cost of that path and of its own question.
    pub fn for_each_visit(&self, puzzle: &dyn Rules, look: &mut dyn FnMut(&Visit, &[Step], Amount)) {
        let (mut path, mut pending) = (Vec::new(), vec![(0, 0)]);
        while let Some((id, before)) = pending.pop() {
            self.step_to(id, &mut path);
            let spent =
                before + self[id].question.as_ref().map_or(0, |question| puzzle.cost(&path, question));
            look(&self[id], &path, spent);
            pending.extend(self[id].children.clone().map(|child| (child, spent)));
        }
    }

    /// The most that any path costs; and the costs of all, each times its weight.
    pub fn paid(&self, puzzle: &dyn Rules) -> [Amount; 2] {
        let (mut worst, mut total) = (0, 0);
        self.for_each_visit(puzzle, &mut |visit, path, spent| {
            let weight = || weight_of(puzzle, self.slice(&visit.cases), path);
            worst = spent.max(worst);
            total += visit.question.as_ref().map_or(0, |question| puzzle.cost(path, question) * weight());
        });
        [worst, total]
    }

    /// A visit at which `case` fails, and why; or else the end of its longest path.
    pub fn end_of(&self, case: Case) -> (VisitId, Option<Code>) {
        let holds = |cases: &Range<u32>| self.slice(cases).contains(&case);
        if let Some(failure) = self.failures.iter().find(|failure| holds(&failure.cases)) {
            return (failure.visit, Some(failure.code));
        }
        let ends = self.ids().rev().filter(|&id| holds(&self[id].solved));
        (ends.max_by_key(|&id| self[id].steps_at_end()).unwrap_or_default(), None)
    }

    /// The failures whose paths count in no figure.
    pub fn unended(&self) -> impl Iterator<Item = &Failure> {
        self.failures.iter().filter(|failure| self.leaf(failure.visit).is_none())
    }

    pub fn leaf(&self, id: VisitId) -> Option<&Leaf> {
        self.risks.as_ref()?.leaves.get(&id)
    }

    /// For each case, the steps of its longest path; `None` if it is not solved on every path.
    pub fn longest_paths(&self) -> Vec<Option<u32>> {
        let mut longest = vec![None; self[0].cases.len()];
        for visit in &self.visits {
            for &case in self.slice(&visit.solved) {
                longest[case as usize] = longest[case as usize].max(Some(visit.steps_at_end()));
            }
        }
        let unsolved = self.unended().flat_map(|failure| self.slice(&failure.cases));
        unsolved.for_each(|&case| longest[case as usize] = None);
        longest
    }

    /// The cases of some failures, each once though it may fail on several paths.
    pub fn cases_of<'a>(&'a self, failures: impl Iterator<Item = &'a Failure>) -> impl Iterator<Item = Case> {
        let cases = failures.flat_map(|failure| self.slice(&failure.cases)).copied();
        if self.order.len() > self[0].cases.len() {
            Either::Left(cases.unique())
        } else {
            Either::Right(cases)
        }
    }

    /// The cases that are solved in more than `limit` steps.
    pub fn late(&self, limit: Option<u32>) -> impl Iterator<Item = Failure> {
        let is_late = move |visit: &Visit| {
            !visit.solved.is_empty() && limit.is_some_and(|limit| visit.steps_at_end() > limit)
        };
        let late = self.ids().filter(move |&id| is_late(&self[id]));
        late.map(|id| Failure { visit: id, code: Code::OverLimit, cases: self[id].solved.clone() })
    }

    /// How many cases are not solved within `limit`.
    pub fn failed(&self, limit: Option<u32>) -> u64 {
        let late: Vec<_> = self.late(limit).collect();
        self.cases_of(self.failures.iter().chain(&late)).count() as u64
    }

    /// Where a case is first left unsolved, or else first solved late.
    pub fn first_failure(&self, limit: Option<u32>) -> Option<VisitId> {
        let late = || self.late(limit).next().map(|failure| failure.visit);
        self.failures.first().map(|failure| failure.visit).or_else(late)
    }

    /// The strategy as a tree with one node for each visit, and the same number. Rules are worked out, and a
    /// missing branch is a `todo`.
    pub fn unfolded(&self, strategy: &Strategy) -> Strategy {
        let action = |visit: &Visit| match (&visit.question, &strategy.graph[visit.node].action) {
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
