//! Checks that a drawing has the form of a strategy: one start, no loop, and no path too long to follow.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error, path_too_long};
use oddball_base::limits;
use oddball_base::text::some_of;
use petgraph::Incoming;
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graph::NodeIndex;

use super::drawing::{Drawing, Remark};
use crate::import::MOST_ERRORS;

/// The boxes, each after all that it leads to, so that the start is last. `text` is the chart's.
pub fn order(drawing: &mut Drawing, text: &str) -> Result<Vec<NodeIndex>, Error> {
    const MOST_LOOPS: usize = 10;
    let graph = &drawing.graph;
    let components = kosaraju_scc(graph);
    let loops = components.iter().filter(|boxes| boxes.len() > 1 || graph.contains_edge(boxes[0], boxes[0]));
    Error::unless(loops.take(MOST_LOOPS).filter_map(|boxes| named_loop(drawing, boxes)).collect(), ())?;

    let is_joined =
        |&node: &NodeIndex| graph.edge_count() == 0 || graph.neighbors_undirected(node).next().is_some();
    let (order, lone): (Vec<_>, Vec<_>) = components.concat().into_iter().partition(is_joined);
    let starts = order.iter().filter(|&&node| graph.neighbors_directed(node, Incoming).next().is_none());
    let starts = starts.sorted_unstable().map(|&node| &graph[node]).collect_vec();
    let Some((first, others)) = starts.split_first() else {
        let error = drawing.error(Code::BadNode, "the chart has no box", text);
        return Err(error.hint("draw a box for each question and each answer").into());
    };
    let errors = others.iter().take(MOST_ERRORS).map(|other| {
        other
            .error(Code::BadNode, format!("no arrow leads to {}, so the chart has two starts", other.name()))
            .also(first.span, "the other start")
            .hint("draw an arrow to one of the two or remove it, and check that its id is spelt the same throughout")
    });
    Error::unless(errors.collect(), ())?;

    let mut depths = vec![0; graph.node_count()];
    for &node in &order {
        depths[node.index()] = graph.neighbors(node).map(|next| depths[next.index()] + 1).max().unwrap_or(0);
        if depths[node.index()] > limits::PATH_STEPS {
            return Err(path_too_long().at(first.span).into());
        }
    }
    drawing.remarks.extend(lone.into_iter().map(|node| (Remark::LoneBox, graph[node].span)));
    Ok(order)
}

/// The error for a loop through the first of `boxes`, all of which lead to each other.
fn named_loop(drawing: &Drawing, boxes: &[NodeIndex]) -> Option<Diagnostic> {
    let (graph, first) = (&drawing.graph, *boxes.iter().min()?);
    let closers: rustc_hash::FxHashSet<_> = graph.neighbors_directed(first, Incoming).collect();
    let (_, path) = astar(graph, first, |node| closers.contains(&node), |_| 1, |_| 0)?;
    let arrow = &graph[graph.find_edge(*path.last()?, first)?];
    let names = some_of(path.iter().map(|&node| graph[node].name()), 8);
    let error = arrow
        .error(Code::Cycle, format!("the chart has a loop: {names} and back to {}", graph[first].name()));
    Some(
        error
            .label("this arrow leads back")
            .hint("a proof needs every path to end: lead this arrow to an answer"),
    )
}
