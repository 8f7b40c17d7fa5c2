//! Grows trees in the gaps of a strategy, and replaces their subtrees as better ones are found.

use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{
    Amount, Case, Ending, Model, Outcome, Question, Situation, Step, is_finished, partition,
};
use petgraph::graph::NodeIndex;

use crate::{Limits, Total};

/// A node without branches that only one path reaches.
pub struct Gap {
    pub node: NodeIndex,
    pub cases: Vec<Case>,
    pub path: Vec<Step>,
}

#[derive(Clone)]
pub struct Grower<'a> {
    puzzle: &'a dyn Model,
    gaps: &'a [Gap],
    /// Replaced subtrees stay behind in it, unreachable.
    pub strategy: Strategy,
    /// For each node. Those outside the gaps mean nothing.
    arrivals: Vec<Arrival>,
}

/// The cases at a node, and what they pay there.
#[derive(Clone, Default)]
struct Arrival {
    cases: Vec<Case>,
    gap: usize,
    /// The parent, and the outcome that leads here.
    from: Option<(NodeIndex, Outcome)>,
    weight: Amount,
    /// `None` where an answer is named. In a game, even a settled case takes a guess.
    cost: Option<Amount>,
    stuck: bool,
}

/// The figures of a subtree.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub value: Total,
    pub steps: u32,
    pub cost: Amount,
    /// Whether some cases are left with no legal way on.
    pub stuck: bool,
}

impl Measure {
    pub fn fits(self, limits: Limits) -> bool {
        !self.stuck && self.steps <= limits.steps && self.cost <= limits.cost
    }
}

impl<'a> Grower<'a> {
    pub fn new(puzzle: &'a dyn Model, strategy: Strategy, gaps: &'a [Gap]) -> Self {
        let arrivals = vec![Arrival::default(); strategy.graph.node_count()];
        let mut grower = Self { puzzle, gaps, strategy, arrivals };
        for (gap, Gap { node, cases, path }) in gaps.iter().enumerate() {
            grower.arrivals[node.index()] = Arrival { cases: cases.clone(), gap, ..Arrival::default() };
            grower.end(*node, path);
        }
        grower
    }

    pub fn cases(&self, node: NodeIndex) -> &[Case] {
        &self.arrivals[node.index()].cases
    }

    /// The number of the gap that a node is, if it is one.
    pub fn gap(&self, node: NodeIndex) -> Option<usize> {
        let arrival = &self.arrivals[node.index()];
        arrival.from.is_none().then_some(arrival.gap)
    }

    fn question(&self, node: NodeIndex) -> Option<&Question> {
        match &self.strategy.graph[node].action {
            Action::Ask(question) => Some(question),
            _ => None,
        }
    }

    /// The whole path to a node, from before its gap.
    pub fn path(&self, mut node: NodeIndex) -> Vec<Step> {
        let mut steps = Vec::new();
        while let Some((parent, outcome)) = self.arrivals[node.index()].from {
            steps.extend(self.question(parent).map(|question| (question.clone(), outcome)));
            node = parent;
        }
        let before = &self.gaps[self.arrivals[node.index()].gap].path;
        before.iter().cloned().chain(steps.into_iter().rev()).collect()
    }

    /// Makes a node an ending if its cases are settled, which it says, and otherwise a `todo`.
    fn end(&mut self, node: NodeIndex, path: &[Step]) -> bool {
        let (puzzle, arrival) = (self.puzzle, &mut self.arrivals[node.index()]);
        let at = Situation { cases: &arrival.cases, path };
        let is_settled = is_finished(puzzle, at);
        arrival.weight = puzzle.weight(at);
        (arrival.cost, arrival.stuck) =
            match puzzle.hit().filter(|_| is_settled).map(|_| puzzle.ending_of(&arrival.cases)) {
                Some(Ending::Guess(guess)) => {
                    (Some(puzzle.cost(path, &guess)), puzzle.objection(at, &guess).is_some())
                }
                _ => (None, !is_settled),
            };
        self.strategy.graph[node].action = if is_settled { Action::Deduce } else { Action::Todo };
        is_settled
    }

    /// Replaces the subtree at `top` by asking `next` for each question: a node's before its children's, and
    /// those in order of outcome. Where it gives none, the cases are stuck.
    pub fn grow<E>(
        &mut self,
        top: NodeIndex,
        next: &mut dyn FnMut(Situation) -> Result<Option<Question>, E>,
    ) -> Result<(), E> {
        while let Some(edge) = self.strategy.graph.first_edge(top, petgraph::Outgoing) {
            self.strategy.graph.remove_edge(edge);
        }
        let mut path = self.path(top);
        let mut pending = vec![(top, path.len(), None)];
        while let Some((node, before, step)) = pending.pop() {
            path.truncate(before);
            path.extend(step);
            if !self.end(node, &path)
                && let Some(question) = next(Situation { cases: self.cases(node), path: &path })?
            {
                let children = self.ask(node, &path, &question).into_iter().rev();
                pending.extend(
                    children.map(|(child, outcome)| (child, path.len(), Some((question.clone(), outcome)))),
                );
            }
        }
        Ok(())
    }

    fn ask(&mut self, node: NodeIndex, path: &[Step], question: &Question) -> Vec<(NodeIndex, Outcome)> {
        // If the outcomes cannot be worked out, the verifier will say why.
        let mut parts =
            partition(self.puzzle, Situation { cases: self.cases(node), path }, question).unwrap_or_default();
        parts.retain(|(outcome, _)| Some(*outcome) != self.puzzle.hit());
        let arrival = &mut self.arrivals[node.index()];
        (arrival.cost, arrival.stuck) = (Some(self.puzzle.cost(path, question)), false);
        self.strategy.graph[node].action = Action::Ask(question.clone());
        let child = |(outcome, cases)| {
            self.arrivals.push(Arrival { cases, from: Some((node, outcome)), ..Arrival::default() });
            (self.strategy.grow(node, On::Outcome(outcome), Action::Todo), outcome)
        };
        parts.into_iter().map(child).collect()
    }

    pub fn replace(&mut self, top: NodeIndex, questions: Vec<Question>) {
        let mut questions = questions.into_iter();
        // Too few questions would leave a `todo`, for the verifier to find.
        let _ = self.grow(top, &mut |_| Ok::<_, ()>(questions.next()));
    }

    /// The questions of a subtree, as [`replace`](Self::replace) takes them.
    pub fn questions(&self, top: NodeIndex) -> Vec<Question> {
        self.descend(top).filter_map(|(node, _)| self.question(node).cloned()).collect()
    }

    /// The nodes of a subtree that ask something, each after its parent.
    pub fn questions_below(&self, top: NodeIndex) -> Vec<NodeIndex> {
        self.descend(top).map(|(node, _)| node).filter(|&node| self.question(node).is_some()).collect()
    }

    /// Each node of a subtree, with the steps and the cost from `top` to just after it.
    fn descend(&self, top: NodeIndex) -> impl Iterator<Item = (NodeIndex, (u32, Amount))> {
        let mut pending = vec![(top, (0, 0))];
        std::iter::from_fn(move || {
            let (node, (steps, cost)) = pending.pop()?;
            let after = self.arrivals[node.index()].cost.map_or((steps, cost), |own| (steps + 1, cost + own));
            pending.extend(self.strategy.graph.neighbors(node).map(|child| (child, after)));
            Some((node, after))
        })
    }

    pub fn measure(&self, top: NodeIndex) -> Measure {
        self.descend(top).fold(Measure::default(), |most, (node, (steps, cost))| {
            let arrival = &self.arrivals[node.index()];
            Measure {
                value: most.value + arrival.weight * arrival.cost.unwrap_or(0),
                steps: most.steps.max(steps),
                cost: most.cost.max(cost),
                stuck: most.stuck || arrival.stuck,
            }
        })
    }
}
