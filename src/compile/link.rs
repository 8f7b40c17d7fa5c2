//! From the draft to the strategy. Nothing here recurses, as `goto` can chain nodes without end.

use oddball_base::diagnostic::{Code, Diagnostic, path_too_long, too_much_work};
use oddball_base::document::Entry;
use oddball_base::limits;
use oddball_base::text::quote;
use oddball_rules::Notation;
use oddball_rules::strategy::{Action, Branch, Node, Notes, On, Strategy};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, EdgeRef};

use super::Draft;

/// The nodes with every child before its parents, and an error for each cycle.
pub fn children_first(draft: &Draft, errors: &mut Vec<Diagnostic>) -> Vec<NodeIndex> {
    let components = kosaraju_scc(draft);
    for cycle in components.iter().filter(|component| component.len() > 1) {
        let jumps = cycle.iter().map(|&node| &draft[node]).filter(|node| node.action.is_none());
        let mut spans: Vec<_> = jumps.map(|node| node.span).collect();
        spans.sort_unstable();
        if let [first, .., last] = spans[..] {
            let error = Diagnostic::new(Code::Cycle, "this `goto` leads back to itself").at(last);
            errors.push(
                error.also(first, "the loop starts here").hint("end every path with an answer or `deduce`"),
            );
        }
    }
    components.concat()
}

/// Refuses at once a strategy whose paths are too long, or so long that walking them would never end.
pub fn check_depth(
    puzzle: &dyn Notation,
    draft: &Draft,
    order: &[NodeIndex],
    root: NodeIndex,
) -> Result<(), Diagnostic> {
    // For each node, the steps on its longest path, and those that every case must take.
    let mut depths = vec![(0u32, 0u32); draft.node_count()];
    for &node in order {
        let step = u32::from(matches!(draft[node].action, Some(Action::Ask(_))));
        let below = || draft.neighbors(node).map(|child| depths[child.index()]);
        let all_go_on = draft.edges(node).any(|edge| edge.weight().on == On::Else);
        let least = below().map(|(_, least)| least).min().filter(|_| all_go_on).unwrap_or(0);
        depths[node.index()] = (step + below().map(|(most, _)| most).max().unwrap_or(0), step + least);
    }
    let (most, least) = depths[root.index()];
    // Where a guess can hit, each step may end one case early.
    let walkers = if !puzzle.names() { puzzle.cases() / 2 } else { puzzle.cases() };
    match () {
        () if most > limits::PATH_STEPS => Err(path_too_long().at(draft[root].span)),
        () if u64::from(least) * u64::from(walkers) > limits::OUTCOMES => {
            Err(too_much_work().at(draft[root].span))
        }
        () => Ok(()),
    }
}

/// Copies what the root reaches, following each `goto`. Below an image a node is copied reflected, so a
/// node of the draft has at most two copies however many images nest.
pub fn link(
    puzzle: &dyn Notation,
    draft: &Draft,
    order: &[NodeIndex],
    root: NodeIndex,
    mut notes: Notes,
) -> Strategy {
    let mut landing: Vec<NodeIndex> = draft.node_indices().collect();
    for &jump in order.iter().filter(|&&node| draft[node].action.is_none()) {
        if let Some(next) = draft.neighbors(jump).next() {
            landing[jump.index()] = landing[next.index()];
        }
    }

    let mut graph = DiGraph::with_capacity(draft.node_count(), draft.edge_count());
    let mut copies = vec![[None; 2]; draft.node_count()];
    let (image, mut pending) = (puzzle.image(), Vec::new());
    let mut copy = |graph: &mut DiGraph<_, _>, pending: &mut Vec<_>, node: NodeIndex, reflected: bool| {
        let node = landing[node.index()];
        *copies[node.index()][usize::from(reflected)].get_or_insert_with(|| {
            let action = match (&draft[node].action, image) {
                (Some(Action::Answer(answer)), Some(image)) if reflected => {
                    Action::Answer((image.answer)(answer))
                }
                (action, _) => action.clone().unwrap_or(Action::Todo),
            };
            let made = graph.add_node(Node { action, span: draft[node].span });
            pending.push((node, reflected, made));
            made
        })
    };
    let root = copy(&mut graph, &mut pending, root, false);
    while let Some((node, reflected, parent)) = pending.pop() {
        for edge in draft.edges(node) {
            let branch = *edge.weight();
            let jump = Some(&draft[edge.target()]).filter(|target| target.action.is_none());
            notes.extend(branch.key.zip(jump.and_then(|jump| notes.get(&jump.span).cloned())));
            let child = copy(&mut graph, &mut pending, edge.target(), reflected != branch.image.is_some());
            let on = match (branch.on, image) {
                (On::Outcome(outcome), Some(image)) if reflected => On::Outcome((image.outcome)(outcome)),
                (on, _) => on,
            };
            graph.add_edge(parent, child, Branch { on, ..branch });
        }
    }
    Strategy { graph, root, notes }
}

pub fn unused(draft: &Draft, root: NodeIndex, named: &[&Entry]) -> Vec<Diagnostic> {
    let mut search = Dfs::new(draft, root);
    while !named.is_empty() && search.next(draft).is_some() {}
    let unreached = named.iter().enumerate().filter(|(label, _)| !search.discovered.contains(*label));
    let warning = |entry: &Entry| {
        entry
            .error(Code::UnusedNode, format!("the strategy never goes to {}", quote(&entry.key)))
            .hint(format!("reach it with `goto {}`, or remove it", entry.key))
    };
    unreached.map(|(_, entry)| warning(entry)).collect()
}
