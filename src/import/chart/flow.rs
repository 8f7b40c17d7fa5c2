//! Gives a drawing the form of a strategy: one start, no loop, and no path too long to follow.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Error, path_too_long};
use oddball_base::limits;
use petgraph::Incoming;
use petgraph::graph::{EdgeIndex, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::drawing::{Drawing, Label, Remark};
use super::words::plain;
use crate::import::MOST_ERRORS;

/// The boxes that the start reaches, each after all that it leads to; and the others. `text` is the chart's.
pub fn order(drawing: &mut Drawing, text: &str) -> Result<(Vec<NodeIndex>, Vec<NodeIndex>), Error> {
    let start = start(drawing).ok_or_else(|| {
        let error = drawing.error(Code::BadNode, "the chart has no box", text);
        error.hint("draw a box for each question and each answer")
    })?;
    let loops = descend(drawing, start).1;
    cut(drawing, &loops)?;
    let (graph, order) = (&drawing.graph, descend(drawing, start).0);
    let mut depths = vec![None; graph.node_count()];
    for &node in &order {
        let depth =
            graph.neighbors(node).filter_map(|next| depths[next.index()]).max().map_or(0, |most| most + 1);
        if depth > limits::PATH_STEPS {
            return Err(path_too_long().at(graph[start].span).into());
        }
        depths[node.index()] = Some(depth);
    }
    Ok((order, graph.node_indices().filter(|node| depths[node.index()].is_none()).collect()))
}

/// In the largest part of the drawing, the first box that no arrow leads to; or else its first box.
fn start(Drawing { graph, .. }: &Drawing) -> Option<NodeIndex> {
    let mut parts = UnionFind::new(graph.node_count());
    graph.edge_references().for_each(|arrow| _ = parts.union(arrow.source().index(), arrow.target().index()));
    let parts = parts.into_labeling();
    let sizes = parts.iter().counts();
    let is_open = |node| graph.neighbors_directed(node, Incoming).next().is_none();
    graph.node_indices().rev().max_by_key(|&node| (sizes[&parts[node.index()]], is_open(node)))
}

/// The boxes in the order in which a walk in depth leaves them, and the arrows that lead back onto its path.
fn descend(drawing: &Drawing, start: NodeIndex) -> (Vec<NodeIndex>, Vec<EdgeIndex>) {
    let graph = &drawing.graph;
    let arrows = |node| graph.edges(node).sorted_by_key(EdgeRef::id);
    let (mut order, mut loops, mut path) = (Vec::new(), Vec::new(), vec![(start, arrows(start))]);
    let mut is_on_path = FxHashMap::from_iter([(start, true)]);
    while let Some((node, rest)) = path.last_mut() {
        match rest.next().map(|arrow| (arrow, is_on_path.get(&arrow.target()))) {
            Some((arrow, Some(true))) => loops.push(arrow.id()),
            Some((_, Some(false))) => {}
            Some((arrow, None)) => {
                is_on_path.insert(arrow.target(), true);
                path.push((arrow.target(), arrows(arrow.target())));
            }
            None => {
                is_on_path.insert(*node, false);
                order.extend(path.pop().map(|(node, _)| node));
            }
        }
    }
    (order, loops)
}

/// A proof needs every path to end. So the way back ends, at the instruction that it leaves or at a box of its own.
fn cut(drawing: &mut Drawing, loops: &[EdgeIndex]) -> Result<(), Error> {
    let mut ends = FxHashMap::default();
    for &arrow in loops {
        let Some((from, to)) = drawing.graph.edge_endpoints(arrow) else { continue };
        let (graph, span) = (&drawing.graph, drawing.graph[arrow].span);
        let target =
            graph[to].lines.first().map_or("an earlier step".into(), |line| format!("“{}”", plain(line)));
        let is_instruction = graph[arrow].is_blank() && graph.edges(from).nth(1).is_none();
        let end = match is_instruction && !graph[from].is_blank() && !graph[from].asks() {
            true => None,
            false => Some(drawing.add_box(Label::new(["Try again"], span))?),
        };
        drawing.loops.insert(end.unwrap_or(from), format!("Go back to {target}"));
        drawing.remarks.push((Remark::Loop, span));
        ends.insert(arrow, end);
    }
    drawing.redirect(|arrow, to| ends.get(&arrow).copied().unwrap_or(Some(to)));
    Ok(())
}

/// Against a puzzle, what the start does not reach may only be boxes that no arrow touches.
pub fn refuse_other_starts(
    drawing: &mut Drawing,
    order: &[NodeIndex],
    unreached: &[NodeIndex],
) -> Result<(), Error> {
    let graph = &drawing.graph;
    let first = &graph[order.last().copied().unwrap_or_default()];
    let is_joined =
        |&node: &NodeIndex| graph.edge_count() == 0 || graph.neighbors_undirected(node).next().is_some();
    let (joined, lone): (Vec<_>, Vec<_>) = unreached.iter().copied().partition(is_joined);
    let starts = joined.iter().filter(|&&node| graph.neighbors_directed(node, Incoming).next().is_none());
    let errors = starts.chain(joined.first()).unique().take(MOST_ERRORS).map(|&other| {
        graph[other]
            .error(Code::BadNode, format!("no arrow leads to {}, so the chart has two starts", graph[other].name()))
            .also(first.span, "the other start")
            .hint("draw an arrow to one of the two or remove it, and check that its id is spelt the same throughout")
    });
    Error::unless(errors.collect(), ())?;
    let lone = lone.into_iter().filter(|&node| !graph[node].is_blank());
    drawing.remarks.extend(lone.map(|node| (Remark::LoneBox, graph[node].span)));
    Ok(())
}
