//! The best trees so far, one for each gap, in a form whose subtrees can be replaced.

use petgraph::graph::NodeIndex;

use super::{Gap, Room, Value};
use crate::puzzle::{Amount, Case, Outcome, Puzzle, Situation, partition};
use crate::strategy::{Action, On, Strategy};

pub struct Forest<'a, P: Puzzle> {
    puzzle: &'a P,
    gaps: &'a [Gap<P>],
    /// The first nodes are the roots, one for each gap. Replaced subtrees stay behind, unreachable.
    nodes: Vec<Node<P>>,
}

struct Node<P: Puzzle> {
    cases: Vec<Case>,
    /// The parent, and the outcome that leads here.
    from: Option<(usize, Outcome)>,
    /// `None` where the cases are settled.
    question: Option<P::Question>,
    children: Vec<usize>,
}

/// The figures of a subtree.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub value: Value,
    pub steps: u32,
    pub cost: Amount,
}

impl Measure {
    pub fn fits(self, room: Room) -> bool {
        self.steps <= room.steps && self.cost <= room.cost
    }
}

impl<'a, P: Puzzle> Forest<'a, P> {
    pub fn new(puzzle: &'a P, gaps: &'a [Gap<P>]) -> Self {
        let root = |gap: &Gap<P>| Node {
            cases: gap.cases.clone(),
            from: None,
            question: None,
            children: Vec::new(),
        };
        Self { puzzle, gaps, nodes: gaps.iter().map(root).collect() }
    }

    pub fn cases(&self, node: usize) -> &[Case] {
        &self.nodes[node].cases
    }

    /// The whole path to a node, from before its gap.
    pub fn path(&self, mut node: usize) -> Vec<(P::Question, Outcome)> {
        let mut steps = Vec::new();
        while let Some((parent, outcome)) = self.nodes[node].from {
            steps.extend(self.nodes[parent].question.clone().map(|question| (question, outcome)));
            node = parent;
        }
        self.gaps[node].path.iter().cloned().chain(steps.into_iter().rev()).collect()
    }

    /// Replaces the subtree at `top` by asking `next` for each question, in the order of a search's tree.
    pub fn grow<E>(
        &mut self,
        top: usize,
        mut next: impl FnMut(Situation<P>) -> Result<P::Question, E>,
    ) -> Result<(), E> {
        let mut path = self.path(top);
        let mut pending = vec![(top, path.len(), None)];
        while let Some((node, before, step)) = pending.pop() {
            if self.puzzle.settled(self.cases(node)) {
                continue;
            }
            path.truncate(before);
            path.extend(step);
            let question = next(Situation { cases: self.cases(node), path: &path })?;
            let first = self.nodes.len();
            let mut parts = partition(self.puzzle, &question, self.cases(node));
            parts.retain(|(outcome, _)| Some(*outcome) != self.puzzle.hit());
            let steps = parts
                .iter()
                .enumerate()
                .map(|(index, part)| (first + index, path.len(), Some((question.clone(), part.0))));
            pending.extend(steps.rev());
            let child = |(outcome, cases)| Node {
                cases,
                from: Some((node, outcome)),
                question: None,
                children: Vec::new(),
            };
            self.nodes.extend(parts.into_iter().map(child));
            (self.nodes[node].question, self.nodes[node].children) =
                (Some(question), (first..self.nodes.len()).collect());
        }
        Ok(())
    }

    pub fn replace(&mut self, top: usize, questions: Vec<P::Question>) {
        let mut questions = questions.into_iter();
        // Too few questions would leave a `deduce` that fails, for the verifier to find.
        let _ = self.grow(top, |_| questions.next().ok_or(()));
    }

    /// The nodes of a subtree that ask something, each after its parent.
    pub fn questions_below(&self, top: usize) -> Vec<usize> {
        self.descend(top).map(|(node, _)| node).filter(|&node| self.nodes[node].question.is_some()).collect()
    }

    /// Each node of a subtree, with the steps and the cost from `top` to just after it.
    fn descend(&self, top: usize) -> impl Iterator<Item = (usize, (u32, Amount))> {
        let mut pending = vec![(top, (0, 0))];
        std::iter::from_fn(move || {
            let (node, (steps, cost)) = pending.pop()?;
            let after = self.cost(node).map_or((steps, cost), |own| (steps + 1, cost + own));
            pending.extend(self.nodes[node].children.iter().map(|&child| (child, after)));
            Some((node, after))
        })
    }

    /// What a node's question costs. Where a puzzle ends by hitting, even a settled case takes a guess.
    fn cost(&self, node: usize) -> Option<Amount> {
        self.nodes[node]
            .question
            .as_ref()
            .map(|question| self.puzzle.cost(question))
            .or(self.puzzle.hit().map(|_| 1))
    }

    pub fn measure(&self, top: usize) -> Measure {
        self.descend(top).fold(Measure::default(), |most, (node, (steps, cost))| {
            let weight: Amount = self.cases(node).iter().map(|&case| self.puzzle.weight(case)).sum();
            Measure {
                value: most.value + weight * self.cost(node).unwrap_or(0),
                steps: most.steps.max(steps),
                cost: most.cost.max(cost),
            }
        })
    }

    /// Copies the tree of a gap into a strategy, in place of the node `at`.
    pub fn transplant(&self, gap: usize, strategy: &mut Strategy<P>, at: NodeIndex) {
        let mut pending = vec![(gap, at)];
        while let Some((node, at)) = pending.pop() {
            strategy.graph[at].action = self.nodes[node].question.clone().map_or(Action::Deduce, Action::Ask);
            for &child in &self.nodes[node].children {
                let outcome = self.nodes[child].from.map_or(0, |(_, outcome)| outcome);
                pending.push((child, strategy.grow(at, On::Outcome(outcome), Action::Todo)));
            }
        }
    }
}
