//! From a run to a [`Dag`].

use oddball_base::text::keyword;
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{Ending, Notation, Outcome, Question};
use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use rustc_hash::FxHashMap;

use super::{Dag, Edge, Facts, Node, NodeKind, merge};
use crate::explain::Evidence;
use crate::verify::{Run, VisitId};

#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// One node for each visit, with the same number.
    Tree,
    /// Identical subtrees become one node.
    Merged,
}

impl Dag {
    /// An imported strategy just as it stands, with the parts that no case reaches. Its root is its first node.
    pub(crate) fn as_written(puzzle: &dyn Notation, tree: &Strategy, notes: &[String]) -> Self {
        let graph = tree.graph.filter_map(
            |id, node| {
                let (kind, terms) = written(puzzle, &node.action);
                let notes = notes.get(id.index()).filter(|note| !note.is_empty()).map(|note| (**note).into());
                let facts = Facts { notes: Vec::from_iter(notes), ..Facts::default() };
                Some(Node { kind, terms, cases: 0, faults: Vec::new(), facts })
            },
            |edge, branch| {
                let Action::Ask(question) = &tree.graph[tree.graph.edge_endpoints(edge)?.0].action else {
                    return None;
                };
                let keyed = |key: &str, number| Edge {
                    outcome: key.to_owned(),
                    respelt: None,
                    number,
                    cases: 0,
                    chance: None,
                };
                Some(match branch.on {
                    On::Outcome(number) => Edge::of(puzzle, question, number, 0),
                    On::Relative(key) => keyed(puzzle.relative_keys()[key as usize].name, u32::MAX - 1 - key),
                    On::Else => keyed("else", u32::MAX),
                })
            },
        );
        Self::holding(graph, puzzle)
    }

    pub(super) fn holding(graph: DiGraph<Node, Edge>, puzzle: &dyn Notation) -> Self {
        let owned = ["todo", "deduce"].into_iter().filter(|word| puzzle.owns(word)).collect();
        Self { graph, verb: puzzle.verb(), hitting: !puzzle.names(), owned }
    }

    pub(crate) fn of(
        puzzle: &dyn Notation,
        strategy: &Strategy,
        run: &Run,
        limit: Option<u32>,
        sharing: Sharing,
    ) -> Self {
        Self::below(Evidence { puzzle, strategy, run, limit }, 0, sharing, Vec::new())
    }

    /// What lies below the visit `start`. With the `facts` of each visit it is for a picture, in which subtrees with
    /// different notes stay apart.
    pub(crate) fn below(evidence: Evidence, start: VisitId, sharing: Sharing, facts: Vec<Facts>) -> Self {
        let (Evidence { puzzle, strategy, run, limit }, drawn) = (evidence, !facts.is_empty());
        // How sure an answer is depends on the whole path.
        let literal = if sharing == Sharing::Tree || drawn && run.risks.is_some() {
            Vec::new()
        } else {
            literal_subtrees(strategy, drawn)
        };
        let (mut facts, node) = (facts.into_iter(), |id| node(evidence, id, drawn));
        let mut graph = DiGraph::<Node, Edge>::new();
        let mut by_subtree = FxHashMap::default();
        let mut by_outcome = FxHashMap::<_, (EdgeIndex, NodeIndex)>::default();
        let mut nodes: Vec<Option<NodeIndex>> = vec![None; run.visits.len()];
        for (id, visit) in run.ids().zip(&run.visits) {
            let (cases, facts, count) =
                (visit.cases.len() as u32, facts.next().unwrap_or_default(), graph.node_count());
            let chance = facts.chance;
            let subtree = |id: VisitId| {
                run[id].question.as_ref().and(literal.get(run[id].node.index()).copied().flatten())
            };
            let step = run
                .last_step(id)
                .and_then(|(question, outcome)| Some((nodes[visit.parent as usize]?, question, outcome)));
            if step.is_none() && id != start {
                continue;
            }
            let known_edge =
                step.and_then(|(parent, _, outcome)| by_outcome.get(&(parent, outcome)).copied());
            let node = match (known_edge, subtree(id)) {
                (Some((_, node)), _) => node,
                (None, Some(subtree)) => *by_subtree
                    .entry((subtree, facts.notes.clone()))
                    .or_insert_with(|| graph.add_node(node(id))),
                (None, None) => graph.add_node(node(id)),
            };
            graph[node].cases += cases;
            if node.index() == count {
                graph[node].facts = facts;
            } else {
                graph[node].facts.absorb(&facts);
            }
            nodes[id as usize] = Some(node);
            match (known_edge, step) {
                (Some((edge, _)), _) => graph[edge].absorb(cases, chance),
                (None, Some((parent, question, number))) => {
                    let edge = graph.add_edge(
                        parent,
                        node,
                        Edge { chance, ..Edge::of(puzzle, question, number, cases) },
                    );
                    if subtree(visit.parent).is_some() {
                        by_outcome.insert((parent, number), (edge, node));
                    }
                }
                (None, None) => {}
            }
        }
        let late: Vec<_> = run.late(limit).collect();
        for failure in run.failures.iter().chain(&late) {
            if let Some(node) = nodes[failure.visit as usize] {
                graph[node].add_fault(failure.code, failure.cases.len() as u32);
            }
        }
        let graph = if sharing == Sharing::Tree { graph } else { merge::merged(graph) };
        Self::holding(graph, puzzle)
    }
}

impl Edge {
    fn of(puzzle: &dyn Notation, question: &Question, number: Outcome, cases: u32) -> Self {
        let outcome = puzzle.show_outcome(question, number);
        // A table can have both `note` and `is note`.
        let respelt = matches!(&*keyword(&outcome), "else" | "note" | "ask").then(|| {
            let plain = format!("is {outcome}");
            let reads_back = puzzle.outcomes(Some(question), &plain).is_ok_and(|read| read == [number]);
            if reads_back { plain } else { format!("is '{outcome}'") }.into()
        });
        Self { outcome, respelt, number, cases, chance: None }
    }
}

fn asking(puzzle: &dyn Notation, question: &Question) -> NodeKind {
    if puzzle.is_repair(question) { NodeKind::Repair } else { NodeKind::Question }
}

fn written(puzzle: &dyn Notation, action: &Action) -> (NodeKind, Vec<String>) {
    let word = |kind, word: &str| (kind, vec![word.to_owned()]);
    match action {
        Action::Ask(question) => (asking(puzzle, question), vec![puzzle.show_question(question)]),
        Action::Answer(answer) => (NodeKind::Answer, puzzle.show_answer(answer)),
        Action::Impossible => word(NodeKind::Impossible, "impossible"),
        Action::Todo => word(NodeKind::Todo, "todo"),
        Action::Deduce | Action::Rule(_) => word(NodeKind::Deduce, "deduce"),
    }
}

fn node(Evidence { puzzle, strategy, run, .. }: Evidence, id: VisitId, drawn: bool) -> Node {
    let visit = &run[id];
    let deduced =
        (!visit.solved.is_empty() && visit.question.is_none()).then(|| puzzle.ending_of(run.states(id)));
    let (kind, terms) = match (&visit.question, &strategy.graph[visit.node].action, deduced) {
        _ if visit.stranded => (NodeKind::Missing, vec!["no branch".to_owned()]),
        (Some(question), ..) if drawn => (asking(puzzle, question), vec![puzzle.label_question(question)]),
        (Some(question), ..) => (asking(puzzle, question), vec![puzzle.show_question(question)]),
        _ if let Some(leaf) = run.leaf(id) => (NodeKind::Answer, puzzle.show_answer(&leaf.answer)),
        (_, Action::Deduce | Action::Rule(_), Some(Ending::Name(answer))) => {
            (NodeKind::Answer, puzzle.show_answer(&answer))
        }
        (_, action, _) => written(puzzle, action),
    };
    Node { kind, terms, cases: 0, faults: Vec::new(), facts: Facts::default() }
}

/// Numbers the written subtrees that mean the same on every path, giving identical ones one number.
///
/// Different paths bring different cases, which take different branches of such a subtree. Laying those
/// visits over each other keeps it one node, where comparing them afterwards would find them unlike.
fn literal_subtrees(strategy: &Strategy, by_notes: bool) -> Vec<Option<u32>> {
    let note = |place| strategy.notes.get(&place).filter(|_| by_notes);
    merge::number_subtrees(&strategy.graph, |node, numbers| {
        let branches = strategy.branches(node).into_iter().map(|(on, edge, child)| match on {
            On::Relative(_) => None,
            _ => Some((on, strategy.graph[edge].key.and_then(note), numbers[child.index()]?)),
        });
        let branches: Vec<_> = branches.collect::<Option<_>>()?;
        let action = &strategy.graph[node].action;
        let terms = match action {
            Action::Ask(question) => (Some(question), None),
            Action::Answer(answer) => (None, Some(answer)),
            Action::Impossible | Action::Todo => (None, None),
            Action::Deduce | Action::Rule(_) => return None,
        };
        Some((std::mem::discriminant(action), terms, note(strategy.graph[node].span), branches))
    })
}
