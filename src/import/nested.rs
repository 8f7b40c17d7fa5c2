//! A tree as JSON, in which a node is a `guess` with a `map` from outcomes to nodes.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Value};
use oddball_base::text::quote;
use oddball_rules::strategy::{Action, On};
use petgraph::graph::NodeIndex;

use super::{MOST_ERRORS, Tree, json};

impl Tree<'_> {
    pub(super) fn nested(&mut self, text: &str) -> Vec<Diagnostic> {
        let root = match json::read(self.source, text) {
            Ok(root) => root,
            Err(error) => return vec![error],
        };
        let (mut errors, mut pending) = (Vec::new(), vec![(&root, self.strategy.root)]);
        while let Some((value, node)) = pending.pop().filter(|_| errors.len() < MOST_ERRORS) {
            match self.node(value, node, &mut errors) {
                Ok(children) => pending.extend(children),
                Err(error) => errors.push(error),
            }
        }
        errors
    }

    /// Reads one node, and returns its children with the blank nodes that await them.
    fn node<'v>(
        &mut self,
        value: &'v Value,
        node: NodeIndex,
        errors: &mut Vec<Diagnostic>,
    ) -> Result<Vec<(&'v Value, NodeIndex)>, Diagnostic> {
        let fields = self.entries(value);
        let field = |name| fields.iter().find(|entry| &*entry.key == name).map(|entry| &entry.value);
        let word = Some(field("guess").unwrap_or(value)).filter(|word| word.as_text().is_some());
        let guess = self.puzzle.question(word.ok_or_else(|| {
            let error = value.error(Code::BadNode, "a node has no `guess`");
            error.hint("write `{\"guess\": WORD, \"map\": {...}}`, or a word")
        })?)?;
        let mut children = Vec::new();
        for entry in field("map").map(|map| self.entries(map)).unwrap_or_default() {
            match self.outcome(&guess, &entry.key, entry.key_span) {
                Ok(outcome) if Some(outcome) == self.puzzle.hit() => {}
                Ok(outcome) => {
                    let child = self.strategy.grow(node, On::Outcome(outcome), Action::Todo);
                    children.push((&entry.value, child));
                    if self.children.insert((node, outcome), child).is_some() {
                        let message =
                            format!("{} is an outcome that this map already has", quote(&entry.key));
                        errors.push(entry.error(Code::DuplicateKey, message).hint("keep one of the two"));
                    }
                }
                Err(error) => errors.push(error),
            }
        }
        self.strategy.graph[node].action = Action::Ask(guess);
        Ok(children)
    }

    /// The entries of an object. Of those with one key the last counts, as in the programs that write such trees.
    fn entries<'v>(&mut self, object: &'v Value) -> Vec<&'v Entry> {
        let all = object.as_map().unwrap_or_default();
        let latest_first = || all.iter().rev();
        self.passed_over
            .keys
            .extend(latest_first().duplicates_by(|entry| &entry.key).map(|entry| entry.key_span));
        latest_first().unique_by(|entry| &entry.key).collect_vec().into_iter().rev().collect()
    }
}
