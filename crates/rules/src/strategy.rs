//! A compiled strategy: a DAG of questions and endings that knows nothing of cases.

use std::sync::Arc;

use oddball_base::source::Span;
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use rustc_hash::FxHashMap;

use crate::{Answer, Model, Outcome, Question};

#[derive(Clone)]
pub struct Strategy {
    pub graph: DiGraph<Node, Branch>,
    pub root: NodeIndex,
    /// Each `note`, by the place of its node; that of a `goto`, by the key of its branch.
    pub notes: Notes,
}

pub type Notes = FxHashMap<Span, Arc<str>>;

#[derive(Clone)]
pub struct Node {
    pub action: Action,
    /// Where the question, the answer or the keyword is written.
    pub span: Span,
}

#[derive(Clone)]
pub enum Action {
    Ask(Question),
    Answer(Answer),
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
    /// Where the keyword is written, if the branch is the [`Image`](crate::Image) of its sibling.
    pub image: Option<Span>,
    /// Whether it leads from one question of a `plan` to the next.
    pub in_plan: bool,
}

/// Which outcomes take a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum On {
    Outcome(Outcome),
    /// By its number among the puzzle's [`RelativeKey`](crate::RelativeKey)s.
    Relative(u32),
    Else,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rule {
    Minimax,
    Parts,
    Expected,
    Entropy,
    /// One that only this kind has.
    Own(&'static str),
}

impl Rule {
    pub const NAMED: [(&str, Self); 4] = [
        ("minimax", Self::Minimax),
        ("parts", Self::Parts),
        ("expected", Self::Expected),
        ("entropy", Self::Entropy),
    ];
}

impl On {
    /// The keys that can match an outcome which this one does, as a relative key can on some path.
    pub fn rivals(self, puzzle: &dyn Model) -> Vec<Self> {
        let pairs = puzzle.relative_keys().iter().zip(0..).flat_map(|(key, number)| {
            key.outcomes.iter().map(move |&outcome| [Self::Relative(number), Self::Outcome(outcome)])
        });
        [self].into_iter().chain(pairs.filter(|pair| pair.contains(&self)).flatten()).collect()
    }
}

impl From<On> for Branch {
    fn from(on: On) -> Self {
        Self { on, key: None, image: None, in_plan: false }
    }
}

impl Strategy {
    /// A strategy of one node, to be grown.
    pub fn of(action: Action) -> Self {
        let mut graph = DiGraph::new();
        let root = graph.add_node(Node { action, span: Span::default() });
        Self { graph, root, notes: Notes::default() }
    }

    /// Adds a node that no file holds, below `parent`.
    pub fn grow(&mut self, parent: NodeIndex, on: On, action: Action) -> NodeIndex {
        let child = self.graph.add_node(Node { action, span: Span::default() });
        self.graph.add_edge(parent, child, on.into());
        child
    }

    /// The first key of `node` whose outcome depends on the path, if it has one.
    pub fn relative_key(&self, node: NodeIndex) -> Option<usize> {
        let key = |branch: &Branch| if let On::Relative(key) = branch.on { Some(key as usize) } else { None };
        self.graph.edges(node).filter_map(|edge| key(edge.weight())).min()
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
