//! Document to DAG, without looking at any case.
//!
//! Reading makes a *draft*, which mirrors the text: `goto` and images are still links, and named nodes
//! stand alone. Linking checks it for cycles and follows the links to make the strategy.

mod branches;
mod link;
mod nodes;
mod plan;

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::{Entry, Value};
use oddball_base::source::Span;
use oddball_base::text::{Names, quote};
use oddball_rules::Notation;
use oddball_rules::strategy::{Action, Branch, Notes, On, Strategy};
use petgraph::graph::{DiGraph, NodeIndex};

/// Reading stops after this many errors, as finding the advice for each can take a while.
const MOST_ERRORS: usize = 200;

/// Compiles the `strategy` and `nodes` of a file. Returns the warnings too. With `prunes`, whatever names
/// something that the puzzle lacks is left out with a warning.
pub fn compile(
    puzzle: &dyn Notation,
    strategy: &Value,
    nodes: Option<&Value>,
    prunes: bool,
) -> Result<(Strategy, Vec<Diagnostic>), Error> {
    let mut reader = Reader {
        puzzle,
        draft: Draft::new(),
        names: Names::default(),
        notes: Notes::default(),
        errors: Vec::new(),
        pruned: prunes.then(Vec::new),
    };
    let named = nodes.map_or_else(Vec::new, |nodes| reader.declare(nodes));
    for (index, entry) in named.iter().enumerate() {
        let body = reader.node(&entry.value);
        reader.jump(NodeIndex::new(index), body);
    }
    let root = reader.node(strategy);

    let Reader { draft, notes, mut errors, pruned, .. } = reader;
    let order = link::children_first(&draft, &mut errors);
    Error::unless(errors, ())?;
    link::check_depth(puzzle, &draft, &order, root)?;
    let warnings = [pruned.unwrap_or_default(), link::unused(&draft, root, &named)].concat();
    Ok((link::link(puzzle, &draft, &order, root, notes), warnings))
}

/// Its first nodes are the labels of the entries of `nodes`, in order.
type Draft = DiGraph<DraftNode, Branch>;

struct DraftNode {
    /// `None` for a `goto` or a label, whose one edge leads on.
    action: Option<Action>,
    span: Span,
}

struct Reader<'p> {
    puzzle: &'p dyn Notation,
    draft: Draft,
    names: Names,
    notes: Notes,
    errors: Vec<Diagnostic>,
    pruned: Option<Vec<Diagnostic>>,
}

impl Reader<'_> {
    /// Gives each entry of `nodes` a label, so that a `goto` can come before its target.
    fn declare<'d>(&mut self, nodes: &'d Value) -> Vec<&'d Entry> {
        if nodes.as_map().is_none() && !nodes.is_empty() {
            let error = nodes.error(Code::BadNode, "`nodes` is not a mapping");
            self.errors.push(error.hint("write each as `NAME: node`, indented below `nodes:`"));
        }
        let mut named: Vec<&Entry> = Vec::new();
        for entry in nodes.as_map().unwrap_or_default() {
            match named.get(self.names.intern(entry.key.trim()) as usize) {
                Some(first) => self.errors.push(entry.repeats(first.key_span)),
                None => {
                    self.draft.add_node(DraftNode { action: None, span: entry.key_span });
                    named.push(entry);
                }
            }
        }
        named
    }

    fn has_given_up(&self) -> bool {
        self.errors.len() >= MOST_ERRORS
    }

    fn add(&mut self, action: Action, span: Span) -> NodeIndex {
        self.draft.add_node(DraftNode { action: Some(action), span })
    }

    fn jump(&mut self, from: NodeIndex, to: NodeIndex) {
        self.draft.add_edge(from, to, On::Else.into());
    }

    /// Records an error about a term, or if it may be pruned, that it was.
    fn object(&mut self, error: Diagnostic) {
        match &mut self.pruned {
            Some(pruned) if is_prunable(&error) => {
                let note = Diagnostic::new(Code::Pruned, format!("deleted, as {}", error.message()));
                pruned.push(note.at(error.0.span.unwrap_or_default()));
            }
            _ => self.errors.push(error),
        }
    }

    /// Records an error, and stands in for the node so that reading can go on.
    fn reject(&mut self, error: Diagnostic) -> NodeIndex {
        let span = error.0.span.unwrap_or_default();
        self.object(error);
        self.add(Action::Todo, span)
    }

    /// Adds what `read` makes of `value`, or rejects it.
    fn add_read(&mut self, value: &Value, read: Result<Action, Diagnostic>) -> NodeIndex {
        match read {
            Ok(action) => self.add(action, value.span),
            Err(error) => self.reject(about_quotes(error, value.as_text().unwrap_or_default())),
        }
    }
}

/// Whether an error is that a term names nothing in the puzzle.
pub fn is_prunable(error: &Diagnostic) -> bool {
    matches!(error.code(), Code::BadQuestion | Code::BadOutcome | Code::BadAnswer)
}

/// Word processors curl quotes, and YAML then takes them for part of the text.
fn about_quotes(error: Diagnostic, text: &str) -> Diagnostic {
    if !text.starts_with(['“', '‘']) {
        return error;
    }
    let inner = text.trim_matches(['“', '”', '‘', '’']);
    error.hint(format!("curly quotes do not quote in YAML; type {}", quote(format!("\"{inner}\""))))
}
