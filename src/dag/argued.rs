//! The argument of a certificate as a tree, to be drawn as a strategy is.

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::meter::Meter;
use oddball_base::text::{counted, grouped};
use oddball_certify::format::Scale;
use oddball_certify::{Checked, Counter, Measure, NEVER, Rule, State};
use oddball_rules::{Amount, Notation, Outcome};
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashSet;

use super::{Dag, Edge, Facts, Node, NodeKind};
use crate::explain::argument::{Argument, Part, Row};

/// Further steps are only named, by their lines.
const BOXES: usize = 60;
/// The kinds of question that are drawn for one state.
const ROWS: usize = 24;

/// What a branch says.
enum Way {
    Supposing(&'static str),
    Showing(Outcome, String),
}

struct Drawer<'a> {
    puzzle: &'a dyn Notation,
    checked: &'a Checked<'a>,
    scale: Scale,
    graph: DiGraph<Node, Edge>,
}

impl Dag {
    /// A box for each state, with a branch for each kind of question. It leads to the outcome that an opponent would
    /// choose, or for a mean, to all of them.
    pub(crate) fn argued(
        puzzle: &dyn Notation,
        checked: &Checked,
        meter: &Meter,
    ) -> Result<Self, Diagnostic> {
        let (proof, measure) = (&checked.proof, checked.claim.objective);
        let mut drawer =
            Drawer { puzzle, checked, scale: Scale::new(puzzle, measure), graph: DiGraph::new() };
        let start = proof.game.start(checked.claim.limit);
        let root = drawer.state(None, &start, checked.at_least);
        let mut pending = VecDeque::from_iter(proof.known(&start).1.map(|lemma| (root, lemma)));
        let mut drawn = FxHashSet::default();
        while let Some((node, number)) = pending.pop_front() {
            let lemma = &proof.lemmas[number];
            if !drawn.insert(number) {
                drawer.explain(node, format!("as elsewhere, by line {}", checked.lines[number]));
                continue;
            }
            if let Rule::Subset(part) = lemma.rule {
                let among = drawer.state(
                    Some((node, Way::Supposing("among them"))),
                    &proof.lemmas[part].state,
                    lemma.at_least,
                );
                pending.push_front((among, part));
                continue;
            }
            let Argument { rows, counter } =
                Argument::of(puzzle, proof, &lemma.state, lemma.at_least, meter)?;
            match lemma.rule {
                Rule::Counting => {
                    drawer.explain(node, drawer.counting(counter, &lemma.state, lemma.at_least))
                }
                Rule::Closed if node != root => drawer.explain(
                    node,
                    format!("line {} shows that it can go on for ever", checked.lines[number]),
                ),
                _ if rows.is_empty() => drawer.explain(node, format!("no {} helps", puzzle.step())),
                _ if node != root
                    && (measure == Measure::Mean || drawer.graph.node_count() + 2 * rows.len() > BOXES) =>
                {
                    drawer.explain(
                        node,
                        format!("line {} tries every {}", checked.lines[number], puzzle.step()),
                    );
                }
                _ => {
                    for row in rows.iter().take(ROWS) {
                        let asked = drawer.add(
                            Some((node, Way::Supposing("try"))),
                            puzzle.label_question(&row.question),
                            lemma.state.cases.len(),
                        );
                        let parts: Vec<&Part> = match measure {
                            Measure::Worst => row.hardest().into_iter().collect(),
                            Measure::Mean => row.parts.iter().filter(|part| part.at_least > 0).collect(),
                        };
                        drawer.graph[asked].facts.notes = drawer.remarks(&lemma.state, row);
                        for part in parts {
                            let outcome = puzzle.show_outcome(&row.question, part.outcome);
                            let left = drawer.state(
                                Some((asked, Way::Showing(part.outcome, outcome))),
                                &part.state,
                                part.at_least,
                            );
                            match part.lemma {
                                Some(lemma) => pending.push_back((left, lemma)),
                                None => {
                                    drawer.explain(left, drawer.counting(counter, &part.state, part.at_least))
                                }
                            }
                        }
                    }
                    if rows.len() > ROWS {
                        let more = drawer.add(
                            Some((node, Way::Supposing("try"))),
                            format!("{} other kinds", rows.len() - ROWS),
                            0,
                        );
                        drawer.explain(more, format!("line {} has them all", checked.lines[number]));
                    }
                }
            }
        }
        Ok(Self::holding(drawer.graph, puzzle))
    }
}

impl Drawer<'_> {
    fn add(&mut self, from: Option<(NodeIndex, Way)>, text: String, cases: usize) -> NodeIndex {
        let is_supposed = matches!(from, Some((_, Way::Supposing(_))));
        let (cases, facts) = (cases as u32, Facts { is_prompt: true, is_supposed, ..Facts::default() });
        let node = self.graph.add_node(Node {
            kind: NodeKind::Question,
            terms: vec![text],
            cases,
            faults: Vec::new(),
            facts,
        });
        if let Some((parent, way)) = from {
            let (number, outcome) = match way {
                Way::Supposing(words) => (node.index() as u32, words.to_owned()),
                Way::Showing(number, outcome) => (number, outcome),
            };
            self.graph.add_edge(parent, node, Edge { outcome, respelt: None, number, cases, chance: None });
        }
        node
    }

    fn state(&mut self, from: Option<(NodeIndex, Way)>, state: &State, at_least: Amount) -> NodeIndex {
        let text = format!(
            "{}: {}",
            counted(self.puzzle.answers(&state.cases), "answer"),
            self.needs(state, at_least)
        );
        self.add(from, text, state.cases.len())
    }

    /// What the box of a question says below it.
    fn remarks(&self, state: &State, row: &Row) -> Vec<Arc<str>> {
        let like = (row.like > 0).then(|| format!("or {} like it", counted(row.like, "other")));
        let is_mean = self.checked.claim.objective == Measure::Mean;
        let cost = self.puzzle.cost_unit().map(|_| {
            format!(
                "costs {}",
                Scale::new(self.puzzle, Measure::Worst).show(self.puzzle.cost(&state.path, &row.question))
            )
        });
        like.into_iter()
            .chain(cost)
            .chain(is_mean.then(|| self.needs(state, row.at_least)))
            .map_into()
            .collect()
    }

    fn needs(&self, state: &State, at_least: Amount) -> String {
        let (step, figure) = (self.puzzle.step(), self.scale.show(at_least));
        match (self.checked.claim.objective, state.within) {
            (_, Some(within)) if at_least == NEVER => format!("no way in {}", counted(within, step)),
            _ if at_least == NEVER => "no way".to_owned(),
            (Measure::Mean, _) if self.scale.is_total => format!("at least {figure} in all"),
            (Measure::Mean, _) => format!("at least {figure} of the mean"),
            _ if self.puzzle.cost_unit().is_some() => format!("a cost of at least {figure}"),
            _ => format!("at least {}", counted(at_least, step)),
        }
    }

    /// Ends a branch, which is thereby shown to fail.
    fn explain(&mut self, node: NodeIndex, why: String) {
        let node = &mut self.graph[node];
        node.facts.notes.push(why.into());
        node.faults.push((Code::Unfinished, node.cases));
    }

    fn counting(&self, counter: Counter, state: &State, at_least: Amount) -> String {
        let puzzle = self.puzzle;
        let is_in_steps = self.checked.claim.objective == Measure::Worst && puzzle.cost_unit().is_none();
        let too_few = if at_least == NEVER {
            state.within
        } else {
            (at_least as u32).checked_sub(1).filter(|_| is_in_steps)
        };
        let room = |steps| (0..steps).fold(u128::from(puzzle.names()), |room, _| counter.deeper(room));
        match too_few.filter(|&steps| {
            !puzzle.moves() && !puzzle.shares_answers() && room(steps) < puzzle.answers(&state.cases) as u128
        }) {
            Some(steps) => {
                format!("{} can settle at most {}", counted(steps, puzzle.step()), grouped(room(steps)))
            }
            None if at_least == NEVER && state.within.is_none() => {
                format!("no {} separates {}", puzzle.step(), puzzle.list_cases(&state.cases))
            }
            None if puzzle.lies_left(state.at()).is_empty() => "by counting".to_owned(),
            None => "by counting the ways to lie".to_owned(),
        }
    }
}
