//! From a drawing to a strategy: a box that arrows leave is a question, and any other is an ending.

use std::collections::BTreeMap;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::limits;
use oddball_base::source::Span;
use oddball_base::text::{quote, unadvised};
use oddball_rules::strategy::{Action, Branch, Node, On, Strategy};
use oddball_rules::{Notation, Question, Steps};
use oddball_sheet::units;
use petgraph::graph::{DiGraph, NodeIndex};

use super::asides;
use super::bands::Bands;
use super::drawing::{Drawing, Label, Remark, too_large};
use super::ours::{NO_BRANCH, is_figures};
use super::shape::{Arrow, ENDS, Shape};
use super::terms::Terms;
use super::words::{bare, unremarked};
use crate::import::{Imported, MOST_ERRORS, PassedOver};

/// `order` has each box after all that it leads to.
pub fn strategy(
    puzzle: &dyn Notation,
    terms: Terms,
    mut drawing: Drawing,
    order: &[NodeIndex],
) -> Result<Imported, Error> {
    asides::remove(puzzle, &terms, &mut drawing);
    let shape = &Shape::of(&drawing, Some(&terms), order);
    let mut reader = Reader {
        puzzle,
        terms: &terms,
        shape,
        nodes: vec![None; drawing.graph.node_count()],
        pending: Vec::new(),
        graph: DiGraph::new(),
        notes: Vec::new(),
        remarks: drawing
            .remarks
            .iter()
            .copied()
            .chain(shape.title.map(|title| (Remark::Title, title.span)))
            .collect(),
        errors: Vec::new(),
    };
    let root = reader.node(shape.first);
    while let Some((from, node)) = reader.pending.pop().filter(|_| reader.errors.len() < MOST_ERRORS) {
        // What follows an instruction is read once for each.
        if reader.graph.edge_count() > 5 * limits::CHART_ARROWS {
            return Err(too_large("1,000,000 branches").at(shape.label(from).span).into());
        }
        reader.graph[node].action = reader.action(from, node).unwrap_or_else(|error| {
            reader.errors.push(error);
            Action::Todo
        });
    }
    let Reader { graph, notes, mut remarks, errors, .. } = reader;
    remarks.sort_unstable();
    let errors = errors.into_iter().unique_by(|error| (error.0.span, error.message().to_owned())).collect();
    let strategy = Strategy { graph, root, notes: Default::default() };
    Error::unless(
        errors,
        Imported { strategy, notes, passed_over: PassedOver { remarks, ..PassedOver::default() } },
    )
}

struct Reader<'d> {
    puzzle: &'d dyn Notation,
    terms: &'d Terms<'d>,
    shape: &'d Shape<'d>,
    /// The node of each box that has been reached, and those among them that are still to be read.
    nodes: Vec<Option<NodeIndex>>,
    pending: Vec<(NodeIndex, NodeIndex)>,
    graph: DiGraph<Node, Branch>,
    notes: Vec<String>,
    remarks: Vec<(Remark, Span)>,
    errors: Vec<Diagnostic>,
}

impl<'d> Reader<'d> {
    fn label(&self, of: NodeIndex) -> &'d Label {
        self.shape.label(of)
    }

    fn node(&mut self, of: NodeIndex) -> NodeIndex {
        let (shape, shown) = (self.shape, self.shape.shown(of));
        *self.nodes[of.index()].get_or_insert_with(|| {
            let node = self.graph.add_node(Node { action: Action::Todo, span: shape.label(shown).span });
            self.notes.resize(node.index(), String::new());
            self.notes.push(shape.note(of).to_owned());
            self.remarks.extend((shown != of).then(|| (Remark::Instruction, shape.label(of).span)));
            self.pending.push((shown, node));
            node
        })
    }

    fn action(&mut self, of: NodeIndex, node: NodeIndex) -> Result<Action, Diagnostic> {
        let label = self.label(of);
        let (action, lines) = if self.shape.ends(of) {
            let gap = self.shape.drawing.loops.contains_key(&of).then_some((Action::Todo, label.lines.len()));
            self.terms.ending(label).or(gap).ok_or_else(|| self.terms.complaint(label, true))?
        } else {
            let is_drawn =
                |&(_, to): &Arrow| self.label(to).lines.first().is_none_or(|line| line != NO_BRANCH);
            let arrows = self.shape.arrows(of).into_iter().filter(is_drawn).collect_vec();
            let found = self.terms.questions(label);
            let Some((question, lines)) =
                found.and_then(|(found, lines)| Some((found.into_iter().exactly_one().ok()?, lines)))
            else {
                // The boxes below may have mistakes of their own.
                let below =
                    arrows.iter().filter(|&&(_, to)| self.puzzle.hit().is_none() || !self.shape.is_last(to));
                for &(_, to) in below.collect_vec() {
                    self.node(to);
                }
                return Err(self.terms.complaint(label, false));
            };
            self.refuse_other_unit(label, &question)?;
            let (question, branches) = self.branches(question, &arrows);
            (Action::Ask(self.attach(of, node, question, &branches)), lines)
        };
        if !label.lines[lines..].iter().all(|line| is_figures(line)) {
            self.remarks.push((Remark::FurtherLines, label.span));
        }
        Ok(action)
    }

    /// In `volts (mV)` the brackets hold no mere remark, if the reading is in another unit.
    fn refuse_other_unit(&self, label: &Label, question: &Question) -> Result<(), Diagnostic> {
        let Some(gauge) = self.puzzle.gauge(question) else { return Ok(()) };
        let own = Some(gauge.unit).filter(|unit| !unit.is_empty()).or(units::in_heading(gauge.name));
        let bracketed = label.lines.iter().map(|line| bare(line)).filter(|line| unremarked(line) != *line);
        let is_other = |&(written, own): &(&str, &str)| {
            units::factor(written, own).is_some_and(|factor| factor != 1.into())
                && !self
                    .puzzle
                    .prompts()
                    .iter()
                    .any(|(words, _)| units::in_heading(bare(words)) == Some(written))
        };
        match bracketed.filter_map(units::in_heading).next().zip(own).filter(is_other) {
            Some((written, own)) => Err(label
                .error(
                    Code::BadQuestion,
                    format!("this box is in {}, and the table in {}", quote(written), quote(own)),
                )
                .hint(format!(
                    "take the unit out of the box, and write it after each number, as in `< 3 {written}`"
                ))),
            None => Ok(()),
        }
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
            let recorded = self.shape.drawing.steps.get(&of).and_then(|(steps, place)| {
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
            let asked = self.terms.questions(self.label(to)).filter(|_| !self.shape.says(to, &ENDS));
            if !self.shape.ends(to) || asked.is_some_and(|(questions, _)| !questions.contains(question)) {
                let error = label.error(Code::BadNode, "nothing follows a hit");
                return Err(error.hint("remove this arrow, or lead it to a box that says `Done`"));
            }
        }
        Ok(branches)
    }
}
