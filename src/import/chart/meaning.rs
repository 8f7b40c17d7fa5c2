//! From a drawing to a strategy: a box that arrows leave is a question, and any other is an ending.

use std::collections::BTreeMap;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::Span;
use oddball_base::text::{fold, keyword, quote, unadvised};
use oddball_rules::strategy::{Action, Branch, Node, On, Strategy};
use oddball_rules::{Notation, Question, Steps};
use petgraph::graph::{DiGraph, NodeIndex};

use super::asides;
use super::bands::Bands;
use super::drawing::{Drawing, Label, Remark};
use super::ours::{NO_BRANCH, is_figures};
use super::terms::{Terms, bare};
use crate::import::MOST_ERRORS;

/// The boxes with which a flowchart opens and closes. An empty one may do either.
const STARTS: [&str; 4] = ["", "start", "begin", "start here"];
const ENDS: [&str; 6] = ["", "end", "stop", "done", "finish", "finished"];

type Arrow<'d> = (&'d Label, NodeIndex);

/// `order` has each box after all that it leads to.
pub fn strategy(
    puzzle: &dyn Notation,
    mut drawing: Drawing,
    order: &[NodeIndex],
) -> Result<(Strategy, Vec<(Remark, Span)>), Error> {
    let terms = Terms::new(puzzle);
    asides::remove(puzzle, &terms, &mut drawing);
    let mut reader = Reader {
        puzzle,
        terms,
        drawing: &drawing,
        landing: drawing.graph.node_indices().collect(),
        nodes: vec![None; drawing.graph.node_count()],
        pending: Vec::new(),
        graph: DiGraph::new(),
        remarks: drawing.remarks.clone(),
        errors: Vec::new(),
    };
    for &node in order {
        if let Some(next) = reader.sequel(node).filter(|&next| reader.only_leads_to(node, next)) {
            reader.landing[node.index()] = next;
        }
    }
    let first = reader.past_the_start(order.last().copied().unwrap_or_default());
    let root = reader.node(first);
    while let Some((from, node)) = reader.pending.pop().filter(|_| reader.errors.len() < MOST_ERRORS) {
        reader.graph[node].action = reader.action(from, node).unwrap_or_else(|error| {
            reader.errors.push(error);
            Action::Todo
        });
    }
    let Reader { graph, remarks, errors, .. } = reader;
    let mut strategy = Strategy::of(Action::Todo);
    (strategy.graph, strategy.root) = (graph, root);
    Error::unless(errors, (strategy, remarks))
}

struct Reader<'d> {
    puzzle: &'d dyn Notation,
    terms: Terms<'d>,
    drawing: &'d Drawing<'d>,
    /// For each box, where an arrow to it comes out: past the boxes that only lead on.
    landing: Vec<NodeIndex>,
    /// The node of each box that has been reached, and those among them that are still to be read.
    nodes: Vec<Option<NodeIndex>>,
    pending: Vec<(NodeIndex, NodeIndex)>,
    graph: DiGraph<Node, Branch>,
    remarks: Vec<(Remark, Span)>,
    errors: Vec<Diagnostic>,
}

impl<'d> Reader<'d> {
    fn label(&self, of: NodeIndex) -> &'d Label {
        &self.drawing.graph[of]
    }

    fn says(&self, node: NodeIndex, words: &[&str]) -> bool {
        words.contains(&&*keyword(bare(&self.label(node).text())))
    }

    fn is_last(&self, node: NodeIndex) -> bool {
        self.drawing.graph.neighbors(node).next().is_none()
    }

    /// An arrow that is drawn twice counts once.
    fn arrows(&self, from: NodeIndex) -> Vec<Arrow<'d>> {
        let arrows =
            self.drawing.arrows(from).into_iter().map(|(label, to)| (label, self.landing[to.index()]));
        arrows.unique_by(|&(label, to)| (&label.lines, to)).collect()
    }

    /// The box that follows this one whatever happens.
    fn sequel(&self, from: NodeIndex) -> Option<NodeIndex> {
        self.arrows(from)
            .into_iter()
            .exactly_one()
            .ok()
            .filter(|(label, _)| label.is_blank())
            .map(|(_, to)| to)
    }

    /// Whether a box is an empty one where arrows meet, or names a set-up of the question after it.
    fn only_leads_to(&self, node: NodeIndex, next: NodeIndex) -> bool {
        let (label, text) = (self.label(node), fold(bare(&self.label(node).text())));
        let questions =
            self.terms.questions(self.label(next)).into_iter().flat_map(|(questions, _)| questions);
        let mut setups = questions.flat_map(|question| self.puzzle.setups(&[], &question));
        label.is_blank()
            || setups.any(|name| fold(bare(&name)) == text) && self.terms.questions(label).is_none()
    }

    /// Whether nothing follows a box, or only one that says `End`.
    fn ends(&self, from: NodeIndex) -> bool {
        let is_end =
            |to| self.is_last(to) && self.says(to, &ENDS) && self.terms.ending(self.label(to)).is_none();
        self.is_last(from) || self.sequel(from).is_some_and(is_end)
    }

    /// A chart may open with `Start`, and with a box that names the problem.
    fn past_the_start(&mut self, mut node: NodeIndex) -> NodeIndex {
        let mut is_first = true;
        while let Some(next) = self.sequel(node) {
            let is_start = self.says(node, &STARTS) || self.landing[node.index()] == next;
            let label = self.label(node);
            let is_title = is_first && !label.text().ends_with('?') && self.terms.ending(label).is_none();
            if self.ends(node) || self.terms.questions(label).is_some() || !(is_start || is_title) {
                break;
            }
            if !is_start {
                self.remarks.push((Remark::Title, self.label(node).span));
            }
            (node, is_first) = (next, is_first && is_start);
        }
        node
    }

    fn node(&mut self, of: NodeIndex) -> NodeIndex {
        let span = self.label(of).span;
        *self.nodes[of.index()].get_or_insert_with(|| {
            let node = self.graph.add_node(Node { action: Action::Todo, span });
            self.pending.push((of, node));
            node
        })
    }

    fn action(&mut self, of: NodeIndex, node: NodeIndex) -> Result<Action, Diagnostic> {
        let label = self.label(of);
        let (action, lines) = if self.ends(of) {
            self.terms.ending(label).ok_or_else(|| self.terms.complaint(label, true))?
        } else {
            let is_drawn =
                |&(_, to): &Arrow| self.label(to).lines.first().is_none_or(|line| line != NO_BRANCH);
            let arrows = self.arrows(of).into_iter().filter(is_drawn).collect_vec();
            let found = self.terms.questions(label);
            let Some((question, lines)) =
                found.and_then(|(found, lines)| Some((found.into_iter().exactly_one().ok()?, lines)))
            else {
                // The boxes below may have mistakes of their own.
                let below =
                    arrows.iter().filter(|&&(_, to)| self.puzzle.hit().is_none() || !self.is_last(to));
                for &(_, to) in below.collect_vec() {
                    self.node(to);
                }
                return Err(self.terms.complaint(label, false));
            };
            let (question, branches) = self.branches(question, &arrows);
            (Action::Ask(self.attach(of, node, question, &branches)), lines)
        };
        if !label.lines[lines..].iter().all(|line| is_figures(line)) {
            self.remarks.push((Remark::FurtherLines, label.span));
        }
        Ok(action)
    }

    /// Gives `node` its branches, and returns what it asks. Bands are one step, unless a comment or the rules
    /// make them several.
    fn attach(
        &mut self,
        of: NodeIndex,
        node: NodeIndex,
        question: Question,
        branches: &[(On, NodeIndex)],
    ) -> Question {
        if let Some(bands) = Bands::of(self.puzzle, &question, branches) {
            let mut part = |steps: &Steps| bands.part(steps, &mut self.graph, node);
            let is_allowed = self.terms.is_allowed(&question);
            let recorded = self.drawing.steps.get(&of).and_then(|(steps, place)| {
                let steps =
                    steps.as_ref().filter(|steps| is_allowed || steps.0.iter().all(|cuts| cuts.len() < 2));
                steps.and_then(&mut part).or_else(|| {
                    self.remarks.push((Remark::StaleSteps, *place));
                    None
                })
            });
            if let Some(first) = recorded.or_else(|| (!is_allowed).then(|| part(&bands.halving()))?) {
                return first;
            }
        }
        for &(on, child) in branches {
            self.graph.add_edge(node, child, on.into());
        }
        question
    }

    /// The question as the labels of its arrows shape it, and its branches.
    fn branches(&mut self, question: Question, arrows: &[Arrow<'d>]) -> (Question, Vec<(On, NodeIndex)>) {
        let mut keyed = Vec::new();
        for &(label, to) in arrows {
            let keys = match arrows {
                _ if self.errors.len() >= MOST_ERRORS => break,
                _ if !label.is_blank() => self.terms.keys(&question, label),
                [_] => {
                    self.remarks.push((Remark::AnyOutcome, label.span));
                    Ok(vec!["otherwise".to_owned()])
                }
                _ => Err(label
                    .error(
                        Code::BadOutcome,
                        format!(
                            "this arrow from {} has no label",
                            quote(self.puzzle.show_question(&question))
                        ),
                    )
                    .hint("label it with an outcome, or with `else`")),
            };
            match keys {
                Ok(keys) => keyed.push((label, to, keys)),
                Err(error) => self.errors.push(error),
            }
        }
        let keys = keyed.iter().flat_map(|(.., keys)| keys).map(String::as_str).collect_vec();
        let question = self.puzzle.keyed(question, &keys);
        let (mut covered, mut branches) = (BTreeMap::new(), Vec::new());
        for (label, to, keys) in keyed {
            let selected = keys.iter().map(|key| self.terms.selected(&question, key));
            let Some(selected) = unadvised(|| selected.collect::<Option<Vec<_>>>()) else {
                let error =
                    label.error(Code::BadOutcome, format!("{} does not fit the other labels", label.name()));
                self.errors.push(error.hint("write `else` for all that they leave"));
                break;
            };
            match self.arrow(&question, (label, to), selected.concat(), &mut covered) {
                Ok(found) => branches.extend(found),
                Err(error) => {
                    self.errors.push(error);
                    break;
                }
            }
        }
        (question, branches)
    }

    fn arrow(
        &mut self,
        question: &Question,
        (label, to): Arrow,
        selected: Vec<On>,
        covered: &mut BTreeMap<On, Span>,
    ) -> Result<Vec<(On, NodeIndex)>, Diagnostic> {
        let mut branches = Vec::new();
        for on in selected.into_iter().unique() {
            if let Some(&first) = on.rivals(self.puzzle).iter().find_map(|rival| covered.get(rival)) {
                let error = label.error(
                    Code::DuplicateKey,
                    format!("{} covers an outcome that already has an arrow", label.name()),
                );
                return Err(error.also(first, "covered here").hint("give each outcome one arrow"));
            }
            covered.insert(on, label.span);
            if self.puzzle.hit().map(On::Outcome) != Some(on) {
                branches.push((on, self.node(to)));
                continue;
            }
            // After a hit, a box may say `Won!` or repeat the guess.
            let asked = self.terms.questions(self.label(to)).filter(|_| !self.says(to, &ENDS));
            if !self.ends(to) || asked.is_some_and(|(questions, _)| !questions.contains(question)) {
                let error = label.error(Code::BadNode, "nothing follows a hit");
                return Err(error.hint("remove this arrow, or lead it to a box that says `Done`"));
            }
        }
        Ok(branches)
    }
}
