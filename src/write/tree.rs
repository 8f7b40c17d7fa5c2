//! Writes the nodes of a [`Dag`]. The recursion is bounded, as a deep subtree becomes a named node.

use std::fmt::Write;

use itertools::Itertools;
use oddball_base::text::printable;
use oddball_base::yaml::scalar::{self, Context, is_typed, scalar};
use oddball_rules::keywords::{DO, is_keyword};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use crate::dag::{Dag, NodeKind};

/// Well short of the reader's limit on nesting, and of unreadable indentation.
const DEEPEST: usize = 40;
const LINE: usize = 100;

pub struct TreeWriter<'d> {
    dag: &'d Dag,
    /// The nodes that a `goto` refers to; the first is `n1`.
    named: Vec<NodeIndex>,
    names: FxHashMap<NodeIndex, usize>,
}

impl<'d> TreeWriter<'d> {
    pub fn new(dag: &'d Dag) -> Self {
        Self { dag, named: Vec::new(), names: FxHashMap::default() }
    }

    /// `key: node` as whole lines, indented by `indent` spaces.
    pub fn block_entry(&mut self, key: &str, node: NodeIndex, indent: usize) -> String {
        let mut out = String::new();
        self.block(&mut out, key, node, indent, 0);
        out
    }

    /// The branch that leads to `node` in a tree, as whole lines.
    pub fn block_branch(&mut self, node: NodeIndex, indent: usize) -> String {
        let edge = self.dag.graph.edges_directed(node, petgraph::Incoming).next();
        self.block_entry(edge.map_or("", |edge| edge.weight().key()), node, indent)
    }

    /// The `nodes` key, if anything written so far needs it.
    pub fn named_nodes(&mut self) -> String {
        let mut out = String::new();
        let mut written = 0;
        while let Some(&node) = self.named.get(written) {
            written += 1;
            self.block(&mut out, &format!("n{written}"), node, 2, 0);
        }
        if out.is_empty() { out } else { format!("nodes:\n{out}") }
    }

    /// The branches that are written, each with its key. A missing branch stays missing.
    fn branches(&self, node: NodeIndex) -> Vec<(&'d str, NodeIndex)> {
        let present = self
            .dag
            .branches(node)
            .into_iter()
            .filter(|&(_, child)| self.dag.graph[child].kind != NodeKind::Missing);
        present.map(|(edge, child)| (edge.key(), child)).collect()
    }

    fn block(&mut self, out: &mut String, key: &str, node: NodeIndex, indent: usize, depth: usize) {
        let lead = format!("{:indent$}{}", "", scalar::key(key, indent));
        let branches = self.branches(node);
        let has_comment = |child: NodeIndex| {
            self.dag.graph[child].kind != NodeKind::Answer && !self.dag.graph[child].facts.notes.is_empty()
        };
        let only_leaves = branches.len() <= 4
            && branches.iter().all(|&(_, child)| self.dag.is_leaf(child) && !has_comment(child));
        let one_line = match self.reference(node, depth) {
            Some(goto) => Some(goto),
            None if branches.is_empty() => Some(self.leaf(node, Context::Block)),
            None if only_leaves && indent > 0 => {
                // Text with commas or escapes is easier to read on lines of its own.
                let is_simple = |flow: &str| flow.split('"').skip(1).step_by(2).all(is_typed);
                Some(self.flow(node, 0)).filter(|flow| lead.len() + flow.len() < LINE && is_simple(flow))
            }
            None => None,
        };
        if let Some(value) = one_line {
            let _ = writeln!(out, "{lead} {value}");
            return;
        }
        let question = self.dag.graph[node].text();
        let _ = writeln!(
            out,
            "{lead}\n{:indent$}  {}: {}",
            "",
            self.verb(node),
            scalar(&question, Context::Block)
        );
        out.extend(self.note(node, Context::Block).map(|note| format!("{:indent$}  {note}\n", "")));
        for (key, child) in branches {
            self.block(out, key, child, indent + 2, depth + 1);
        }
    }

    /// A node on one line, for use inside `{}`.
    fn flow(&mut self, node: NodeIndex, depth: usize) -> String {
        if let Some(goto) = self.reference(node, depth) {
            return goto;
        }
        let branches = self.branches(node);
        if branches.is_empty() {
            return self.leaf(node, Context::Flow);
        }
        let mut pairs = branches
            .iter()
            .map(|(key, child)| format!("{}: {}", scalar(key, Context::Flow), self.flow(*child, depth + 1)));
        let pairs = pairs.join(", ");
        let pairs = self.note(node, Context::Flow).into_iter().chain([pairs]).join(", ");
        format!("{{{}: {}, {pairs}}}", self.verb(node), scalar(&self.dag.graph[node].text(), Context::Flow))
    }

    fn note(&self, node: NodeIndex, context: Context) -> Option<String> {
        self.dag.graph[node].facts.notes.first().map(|note| format!("note: {}", scalar(note, context)))
    }

    fn verb(&self, node: NodeIndex) -> &'static str {
        if self.dag.graph[node].kind == NodeKind::Repair { DO } else { self.dag.verb }
    }

    fn reference(&mut self, node: NodeIndex, depth: usize) -> Option<String> {
        let apart = depth > 0 && !self.dag.is_leaf(node) && (depth >= DEEPEST || self.dag.is_shared(node));
        let number = apart.then(|| {
            *self.names.entry(node).or_insert_with(|| {
                self.named.push(node);
                self.named.len()
            })
        });
        number.map(|number| format!("goto n{number}"))
    }

    fn leaf(&self, id: NodeIndex, context: Context) -> String {
        let Some(note) = self.note(id, Context::Flow) else { return self.unnoted(id, context) };
        let (node, text) = (&self.dag.graph[id], self.unnoted(id, Context::Flow));
        match (text.strip_prefix('{'), node.kind) {
            (Some(rest), _) => format!("{{{note}, {rest}"),
            (None, NodeKind::Question) => format!("{{{}: {text}, {note}}}", self.dag.verb),
            (None, NodeKind::Answer) => format!("{{answer: {text}, {note}}}"),
            // A keyword takes no note.
            (None, _) => format!("{text} # {}", printable(&node.facts.notes[0].replace('\n', " "))),
        }
    }

    fn unnoted(&self, id: NodeIndex, context: Context) -> String {
        let node = &self.dag.graph[id];
        let [text] = &node.terms[..] else {
            return format!("[{}]", node.terms.iter().map(|term| scalar(term, Context::Flow)).join(", "));
        };
        let key = match node.kind {
            NodeKind::Question if !self.dag.hitting || is_keyword(text) => self.dag.verb,
            NodeKind::Repair => DO,
            NodeKind::Answer if is_keyword(text) => "answer",
            NodeKind::Todo if self.dag.owned.contains(&"todo") => return "\"\"".to_owned(),
            NodeKind::Deduce if self.dag.owned.contains(&"deduce") => return "{plan: []}".to_owned(),
            _ => return scalar(text, context).into_owned(),
        };
        format!("{{{key}: {}}}", scalar(text, Context::Flow))
    }
}
