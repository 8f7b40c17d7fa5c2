//! A compiled strategy: a DAG of questions and endings that knows nothing of cases.

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};

use crate::puzzle::{Outcome, Puzzle};
use crate::source::Span;

pub struct Strategy<P: Puzzle> {
    pub graph: DiGraph<Node<P>, Branch>,
    pub root: NodeIndex,
}

pub struct Node<P: Puzzle> {
    pub action: Action<P>,
    /// Where the question, the answer or the keyword is written.
    pub span: Span,
}

pub enum Action<P: Puzzle> {
    Ask(P::Question),
    Answer(P::Answer),
    Deduce,
    Rule(Rule),
    Impossible,
    Todo,
}

#[derive(Clone, Copy, Debug)]
pub struct Branch {
    pub on: On,
    /// Where its key is written, if it has one.
    pub key: Option<Span>,
    /// Where `mirror` is written, if the branch is one.
    pub mirror: Option<Span>,
    /// Whether it leads from one question of a `plan` to the next.
    pub in_plan: bool,
}

/// Which outcomes take a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum On {
    Outcome(Outcome),
    SameWay,
    OtherWay,
    Else,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Minimax,
    Parts,
    Expected,
    Entropy,
    Halve,
}

impl Rule {
    /// `halve` is last, as only one kind has it.
    pub const NAMED: [(&str, Self); 5] = [
        ("minimax", Self::Minimax),
        ("parts", Self::Parts),
        ("expected", Self::Expected),
        ("entropy", Self::Entropy),
        ("halve", Self::Halve),
    ];
}

impl From<On> for Branch {
    fn from(on: On) -> Self {
        Self { on, key: None, mirror: None, in_plan: false }
    }
}

impl<P: Puzzle> Clone for Action<P> {
    fn clone(&self) -> Self {
        match self {
            Self::Ask(question) => Self::Ask(question.clone()),
            Self::Answer(answer) => Self::Answer(answer.clone()),
            Self::Deduce => Self::Deduce,
            Self::Rule(rule) => Self::Rule(*rule),
            Self::Impossible => Self::Impossible,
            Self::Todo => Self::Todo,
        }
    }
}

impl<P: Puzzle> Clone for Strategy<P> {
    fn clone(&self) -> Self {
        let graph = self
            .graph
            .map(|_, node| Node { action: node.action.clone(), span: node.span }, |_, branch| *branch);
        Self { graph, root: self.root }
    }
}

impl<P: Puzzle> Strategy<P> {
    /// A strategy of one node, to be grown.
    pub fn of(action: Action<P>) -> Self {
        let mut graph = DiGraph::new();
        let root = graph.add_node(Node { action, span: Span::default() });
        Self { graph, root }
    }

    /// Adds a node that no file holds, below `parent`.
    pub fn grow(&mut self, parent: NodeIndex, on: On, action: Action<P>) -> NodeIndex {
        let child = self.graph.add_node(Node { action, span: Span::default() });
        self.graph.add_edge(parent, child, on.into());
        child
    }

    /// The branches of `node`, sorted.
    pub fn branches(&self, node: NodeIndex) -> Vec<(On, EdgeIndex, NodeIndex)> {
        use petgraph::visit::EdgeRef;
        let mut branches: Vec<_> =
            self.graph.edges(node).map(|edge| (edge.weight().on, edge.id(), edge.target())).collect();
        branches.sort_unstable();
        branches
    }
}
