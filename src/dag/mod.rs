//! The explicit strategy as a graph of text: what cases reach, with everything worked out. Writers and
//! pictures start from here and know no kind of puzzle.
//!
//! Each visit of a run becomes a node. To merge identical subtrees, the nodes are numbered from the leaves up,
//! so that two get one number exactly when their text and their children's numbers agree.

mod argued;
mod build;
mod facts;
mod gloss;
mod merge;
mod worded;

pub use build::Sharing;
pub use facts::{Facts, either};
pub use gloss::Gloss;
use oddball_base::diagnostic::Code;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use serde_json::json;

/// The nodes that cases reach, with rules, plans, `else` and other shorthand worked out, and identical
/// subtrees as one node.
#[derive(Clone, Debug)]
pub struct Dag {
    pub(crate) graph: DiGraph<Node, Edge>,
    /// The key that asks a question.
    pub(crate) verb: &'static str,
    /// Whether a bare value is a last guess rather than an answer.
    pub(crate) hitting: bool,
    /// The keywords that are also words of the puzzle, and so cannot be written bare.
    pub(crate) owned: Vec<&'static str>,
}

/// A question or an ending.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) kind: NodeKind,
    /// One item, except in an answer that lists rows which nothing separates.
    pub(crate) terms: Vec<String>,
    pub(crate) cases: u32,
    /// How many of the cases fail here, by cause.
    pub(crate) faults: Vec<(Code, u32)>,
    /// Only in a graph that is made to be drawn; but one that is imported has its notes.
    pub(crate) facts: Facts,
}

/// What a [`Node`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NodeKind {
    /// Asks a question, or makes a guess.
    Question,
    /// Makes a repair.
    Repair,
    /// Names the answer.
    Answer,
    /// A `deduce` that fails, or a rule that is stuck.
    Deduce,
    /// An `impossible` that cases reach.
    Impossible,
    /// A `todo`.
    Todo,
    /// Stands where an outcome has no branch.
    Missing,
}

/// An outcome.
#[derive(Clone, Debug)]
pub struct Edge {
    pub(crate) outcome: String,
    /// Another spelling, if the outcome would read as one of a node's own keys.
    respelt: Option<Box<str>>,
    /// The puzzle's own number for it, which orders the branches.
    pub(crate) number: u32,
    pub(crate) cases: u32,
    /// As in [`Facts`].
    pub(crate) chance: Option<f64>,
}

impl Dag {
    /// The graph itself.
    pub fn graph(&self) -> &DiGraph<Node, Edge> {
        &self.graph
    }

    /// The node at which every case starts.
    pub fn root(&self) -> NodeIndex {
        NodeIndex::new(0)
    }

    /// The branches of `node` in order of outcome.
    pub(crate) fn branches(&self, node: NodeIndex) -> Vec<(&Edge, NodeIndex)> {
        let mut branches: Vec<_> =
            self.graph.edges(node).map(|edge| (edge.weight(), edge.target())).collect();
        branches.sort_by_key(|(edge, _)| edge.number);
        branches
    }

    /// Whether several branches lead to `node`.
    pub(crate) fn is_shared(&self, node: NodeIndex) -> bool {
        self.graph.edges_directed(node, petgraph::Incoming).nth(1).is_some()
    }

    pub(crate) fn is_leaf(&self, node: NodeIndex) -> bool {
        self.graph.edges(node).next().is_none()
    }

    /// The nodes and edges as one line of JSON.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        let nodes = self.graph.node_indices().map(|id| {
            let node = &self.graph[id];
            let faults = node.faults.iter().map(|(code, count)| json!({"code": code.name(), "count": count}));
            let kind = format!("{:?}", node.kind).to_lowercase();
            json!({"id": id.index(), "kind": kind, "text": node.text(), "cases": node.cases, "faults": faults.collect::<Vec<_>>()})
        });
        let edges = self.graph.node_indices().flat_map(|from| {
            self.branches(from).into_iter().map(move |(edge, to)| {
                json!({"from": from.index(), "to": to.index(), "outcome": edge.outcome, "cases": edge.cases})
            })
        });
        // Joined as text, since a million nodes held as JSON values would take a gigabyte.
        format!(
            r#"{{"root":0,"nodes":[{}],"edges":[{}]}}"#,
            itertools::join(nodes, ","),
            itertools::join(edges, ",")
        )
    }
}

impl Node {
    /// What the node does.
    pub fn kind(&self) -> NodeKind {
        self.kind
    }

    /// The question, the answer or the keyword.
    pub fn text(&self) -> String {
        self.terms.join(" or ")
    }

    /// How many cases arrive, by all paths together.
    pub fn cases(&self) -> u64 {
        self.cases.into()
    }

    fn add_fault(&mut self, code: Code, count: u32) {
        match self.faults.iter_mut().find(|fault| fault.0 == code) {
            Some(fault) => fault.1 += count,
            None => self.faults.push((code, count)),
        }
    }
}

impl Edge {
    fn absorb(&mut self, cases: u32, chance: Option<f64>) {
        (self.cases, self.chance) = (self.cases + cases, either(self.chance, chance));
    }

    /// The outcome, in its first spelling.
    pub fn outcome(&self) -> &str {
        &self.outcome
    }

    pub(crate) fn key(&self) -> &str {
        self.respelt.as_deref().unwrap_or(&self.outcome)
    }

    /// How many cases take this branch.
    pub fn cases(&self) -> u64 {
        self.cases.into()
    }
}
