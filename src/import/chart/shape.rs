//! Sets aside the boxes that neither ask nor end: `Start` and `End`, a title, junctions, set-ups and instructions.

use itertools::Itertools;
use oddball_base::text::{keyword, shorten};
use petgraph::graph::NodeIndex;

use super::drawing::{Drawing, Label};
use super::terms::Terms;
use super::words::{bare, plain};

/// The boxes with which a flowchart opens and closes. An empty one may do either.
const STARTS: [&str; 4] = ["", "start", "begin", "start here"];
pub const ENDS: [&str; 6] = ["", "end", "stop", "done", "finish", "finished"];
/// In characters. Each box of a chain of instructions has the rest of the chain as its note.
const LONGEST_NOTE: usize = 2000;

pub type Arrow<'d> = (&'d Label, NodeIndex);

pub struct Shape<'d> {
    pub drawing: &'d Drawing<'d>,
    /// Without a puzzle, only a question mark says that a box asks.
    terms: Option<&'d Terms<'d>>,
    /// For each box, where an arrow to it comes out: past the boxes that only lead on.
    landing: Vec<NodeIndex>,
    /// For each box, that which it stands for. An instruction stands for what follows it, with a note.
    shown: Vec<NodeIndex>,
    notes: Vec<String>,
    /// Whether it is the answer, though a close such as `Return the unit` follows it.
    is_ending: Vec<bool>,
    pub first: NodeIndex,
    /// The box before it that names the problem.
    pub title: Option<&'d Label>,
}

impl<'d> Shape<'d> {
    /// `order` has each box after all that it leads to.
    pub fn of(drawing: &'d Drawing, terms: Option<&'d Terms>, order: &[NodeIndex]) -> Self {
        let own = drawing.graph.node_indices().collect_vec();
        let notes = own.iter().map(|node| drawing.loops.get(node).cloned().unwrap_or_default()).collect();
        let is_ending = vec![false; own.len()];
        let first = order.last().copied().unwrap_or_default();
        let mut shape =
            Self { drawing, terms, landing: own.clone(), shown: own, notes, is_ending, first, title: None };
        for &node in order {
            if let Some(next) = shape.sequel(node).filter(|&next| shape.only_leads_to(node, next)) {
                shape.landing[node.index()] = next;
            }
        }
        shape.pass_the_start();
        for &node in order {
            if let Some(next) = shape.sequel(node).filter(|_| !shape.ends(node) && !shape.is_term(node)) {
                if terms.is_none() && shape.is_common_close(next) && !shape.label(node).is_blank() {
                    let last = plain(&shape.label(shape.shown(next)).text());
                    let after = format!("Then: {}", [shape.note(next), &last].join("\n").trim());
                    shape.notes[node.index()] = shorten(&after, LONGEST_NOTE).into_owned();
                    shape.is_ending[node.index()] = true;
                    continue;
                }
                let note = format!("{}\n{}", plain(&shape.label(node).text()), shape.note(next));
                let note = if shape.label(node).is_blank() { shape.note(next) } else { note.trim() };
                shape.notes[node.index()] = shorten(note, LONGEST_NOTE).into_owned();
                shape.shown[node.index()] = shape.shown(next);
            }
        }
        shape
    }

    pub fn shown(&self, node: NodeIndex) -> NodeIndex {
        self.shown[node.index()]
    }

    pub fn note(&self, node: NodeIndex) -> &str {
        &self.notes[node.index()]
    }

    pub fn label(&self, of: NodeIndex) -> &'d Label {
        &self.drawing.graph[of]
    }

    pub fn says(&self, node: NodeIndex, words: &[&str]) -> bool {
        words.contains(&&*keyword(bare(&plain(&self.label(node).text()))))
    }

    pub fn is_last(&self, node: NodeIndex) -> bool {
        self.drawing.graph.neighbors(node).next().is_none()
    }

    /// An arrow that is drawn twice counts once.
    pub fn arrows(&self, from: NodeIndex) -> Vec<Arrow<'d>> {
        let arrows =
            self.drawing.arrows(from).into_iter().map(|(label, to)| (label, self.landing[to.index()]));
        arrows.unique_by(|&(label, to)| (&label.lines, to)).collect()
    }

    /// The box that follows this one whatever happens.
    pub fn sequel(&self, from: NodeIndex) -> Option<NodeIndex> {
        let only = self.arrows(from).into_iter().exactly_one().ok();
        only.filter(|(label, _)| label.is_blank()).map(|(_, to)| to)
    }

    /// Whether nothing follows a box, or only one that says `End`.
    pub fn ends(&self, from: NodeIndex) -> bool {
        let is_answer = |to| self.terms.is_some_and(|terms| terms.ending(self.label(to)).is_some());
        let is_end = |to| self.is_last(to) && self.says(to, &ENDS) && !is_answer(to);
        self.is_last(from) || self.is_ending[from.index()] || self.sequel(from).is_some_and(is_end)
    }

    /// Whether several ways meet at a box, after which nothing more is asked.
    fn is_common_close(&self, node: NodeIndex) -> bool {
        let is_shared = self.drawing.graph.neighbors_directed(node, petgraph::Incoming).nth(1).is_some();
        is_shared && self.ends(self.shown(node)) && !self.label(self.shown(node)).asks()
    }

    fn is_term(&self, node: NodeIndex) -> bool {
        let label = self.label(node);
        label.asks()
            || self
                .terms
                .is_some_and(|terms| terms.questions(label).is_some() || terms.ending(label).is_some())
    }

    /// Whether a box is an empty one where arrows meet, or names a set-up of the question after it.
    fn only_leads_to(&self, node: NodeIndex, next: NodeIndex) -> bool {
        self.label(node).is_blank()
            || self.terms.is_some_and(|terms| terms.sets_up(self.label(node), self.label(next)))
    }

    /// A chart may open with `Start`, and with a box that names the problem.
    fn pass_the_start(&mut self) {
        while let Some(next) = self.sequel(self.first).filter(|_| !self.ends(self.first)) {
            let label = self.label(self.first);
            let is_start = self.says(self.first, &STARTS) || self.landing[self.first.index()] == next;
            let is_question = self.terms.is_some_and(|terms| terms.questions(label).is_some());
            // The first step of a key is an instruction.
            let is_title = self.title.is_none() && !self.drawing.has_steps && !self.is_term(self.first);
            if is_question || !(is_start || is_title) {
                break;
            }
            (self.first, self.title) = (next, if is_start { self.title } else { Some(label) });
        }
    }
}
