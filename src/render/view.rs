//! What every picture shows: the DAG opened into a tree, with each shared node drawn once.

use std::ops::Range;

use itertools::Itertools;
use petgraph::graph::NodeIndex;
use petgraph::visit::DfsPostOrder;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Grid;
use super::look::Look;
use crate::dag::{Dag, Edge, NodeKind};
use crate::diagnostic::Code;
use crate::puzzle::{Mark, Notation, Outcome};
use crate::text::{counted, printable, setting_up};

pub struct Caption {
    pub title: String,
    pub lines: Vec<String>,
}

pub struct View {
    pub caption: Caption,
    /// Level by level; the root is first.
    pub items: Vec<Item>,
    pub grid: Option<Grid>,
    /// As in the [`Dag`].
    pub verb: &'static str,
    pub hitting: bool,
}

pub struct Item {
    /// The node of the DAG. Several items show one node if it is a leaf, or all but one refer to it.
    pub node: NodeIndex,
    pub look: Look,
    pub text: String,
    /// Whether the text is the user's own words, which need no question mark.
    pub is_prompt: bool,
    /// What must be done before the question; empty if nothing.
    pub setup: String,
    /// How many cases arrive, and what goes wrong.
    pub detail: String,
    /// The same for the node as a whole, whichever branch leads to it.
    pub whole_detail: String,
    /// The letter by which references to a shared node call it.
    pub letter: Option<String>,
    /// The outcome that leads here.
    pub outcome: String,
    pub marks: Vec<Mark>,
    pub depth: u32,
    pub children: Range<usize>,
    /// On the path of the highlighted case.
    pub lit: bool,
    /// The branch that leads here is on that path.
    pub entered: bool,
}

impl Item {
    /// The text as a tree shows it, where references need a letter to find it by.
    pub fn heading(&self) -> String {
        let letter = self.letter.as_ref().map(|letter| format!("{letter}: ")).unwrap_or_default();
        format!("{}{letter}{}", self.look.sign(), self.text)
    }
}

impl View {
    /// `path` holds the outcomes of the case to highlight.
    pub fn new(
        puzzle: &dyn Notation,
        dag: &Dag,
        caption: Caption,
        depth: Option<u32>,
        path: Option<&[Outcome]>,
    ) -> Self {
        let (lit_nodes, lit_branches) = highlight(dag, path);
        let faulty = faulty_subtrees(dag);
        let item = |node: NodeIndex, edge: Option<&Edge>, depth, entered| {
            let cases = edge.map_or(dag.graph[node].cases, |edge| edge.cases);
            let (look, text, detail) = describe(dag, node, cases);
            let outcome = edge.map(|edge| printable(&edge.outcome).into_owned()).unwrap_or_default();
            let whole_detail = if dag.is_shared(node) {
                describe(dag, node, dag.graph[node].cases).2
            } else {
                detail.clone()
            };
            Item {
                node,
                look,
                text,
                is_prompt: dag.graph[node].is_prompt,
                setup: printable(&setting_up(&dag.graph[node].setups)).into_owned(),
                detail,
                whole_detail,
                letter: None,
                outcome,
                marks: edge.map(|edge| puzzle.marks(edge.number)).unwrap_or_default(),
                depth,
                children: 0..0,
                lit: entered,
                entered,
            }
        };
        let mut items = vec![item(dag.root(), None, 0, path.is_some())];
        let mut letters = FxHashMap::default();
        let mut next = 0;
        while let Some(&Item { node, depth: level, .. }) = items.get(next) {
            let (end, current) = (items.len(), &mut items[next]);
            next += 1;
            if dag.is_leaf(node) {
                continue;
            }
            if let Some(letter) = letters.get(&node) {
                (current.look, current.text) = (Look::Reference, format!("go to {letter}"));
                current.setup.clear();
                continue;
            }
            current.lit = lit_nodes.contains(&node);
            current.detail = current.whole_detail.clone();
            if dag.is_shared(node) {
                let letter = label(letters.len());
                current.letter = Some(letter.clone());
                letters.insert(node, letter);
            }
            if depth.is_some_and(|depth| level >= depth) {
                current.look = Look::Folded;
                current.detail += if faulty[node.index()] { ", folded; ✗ some fail" } else { ", folded" };
                current.whole_detail = current.detail.clone();
                continue;
            }
            let branches = dag.branches(node);
            current.children = end..end + branches.len();
            items.extend(branches.into_iter().map(|(edge, child)| {
                item(child, Some(edge), level + 1, lit_branches.contains(&(node, edge.number)))
            }));
        }
        let Caption { title, lines } = caption;
        let lines = lines.iter().map(|line| printable(line).into_owned()).collect();
        Self {
            caption: Caption { title: printable(&title).into_owned(), lines },
            items,
            grid: None,
            verb: dag.verb,
            hitting: dag.hitting,
        }
    }

    /// The items in reading order: each before its children.
    pub fn preorder(&self) -> impl Iterator<Item = usize> {
        let mut pending = vec![0];
        std::iter::from_fn(move || {
            pending.pop().inspect(|&index| pending.extend(self.items[index].children.clone().rev()))
        })
    }

    /// The items that show a node first, for formats in which any number of edges can meet at one.
    pub fn distinct(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().unique_by(|item| item.node)
    }

    /// Each branch, as the items at its two ends.
    pub fn branches(&self) -> impl Iterator<Item = (&Item, &Item)> {
        self.items
            .iter()
            .flat_map(|parent| self.items[parent.children.clone()].iter().map(move |child| (parent, child)))
    }
}

/// The look, the text and the detail of a node that this many cases reach.
pub fn describe(dag: &Dag, id: NodeIndex, cases: u32) -> (Look, String, String) {
    let node = &dag.graph[id];
    let look = match node.kind {
        NodeKind::Todo | NodeKind::Missing => Look::Gap,
        _ if !node.faults.is_empty() => Look::Fault,
        _ if dag.is_leaf(id) => Look::Solved,
        _ => Look::Question,
    };
    let faults = node.faults.iter().filter_map(|&(code, count)| {
        let words = match code {
            Code::WrongAnswer => "wrong",
            Code::OverLimit => "over the limit",
            Code::Undetermined => "undetermined",
            Code::IllegalMove => "not allowed",
            _ => return None,
        };
        Some(if count == node.cases { words.to_owned() } else { format!("{words} for {count}") })
    });
    // A lone case that ends well needs no count.
    let count = (look != Look::Solved || cases > 1).then(|| counted(cases, "case"));
    (look, printable(&node.text()).into_owned(), count.into_iter().chain(faults).join(", "))
}

fn highlight(dag: &Dag, path: Option<&[Outcome]>) -> (FxHashSet<NodeIndex>, FxHashSet<(NodeIndex, Outcome)>) {
    let (mut nodes, mut branches) = (FxHashSet::default(), FxHashSet::default());
    let mut node = dag.root();
    nodes.extend(path.map(|_| node));
    for &outcome in path.unwrap_or_default() {
        branches.insert((node, outcome));
        node = dag
            .branches(node)
            .iter()
            .find(|(edge, _)| edge.number == outcome)
            .map_or(node, |&(_, child)| child);
        nodes.insert(node);
    }
    (nodes, branches)
}

fn faulty_subtrees(dag: &Dag) -> Vec<bool> {
    let mut faulty = vec![false; dag.graph.node_count()];
    let mut walk = DfsPostOrder::new(&dag.graph, dag.root());
    while let Some(node) = walk.next(&dag.graph) {
        let below = dag.graph.neighbors(node).any(|child| faulty[child.index()]);
        faulty[node.index()] = below || !dag.graph[node].faults.is_empty();
    }
    faulty
}

/// A, B, ... Z, A2, B2, ...
fn label(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{letter}{}", index / 26 + 1) }
}
