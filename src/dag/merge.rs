//! Finds identical subtrees, by numbering them from the leaves up.

use std::hash::Hash;

use petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use petgraph::visit::{DfsPostOrder, EdgeRef};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Edge, Node};

/// Gives equal numbers to nodes with equal keys. `key` sees the numbers of the node's children.
pub fn number_subtrees<N, E, K: Hash + Eq>(
    graph: &DiGraph<N, E>,
    mut key: impl FnMut(NodeIndex, &[Option<u32>]) -> Option<K>,
) -> Vec<Option<u32>> {
    let mut numbers = vec![None; graph.node_count()];
    let mut known = FxHashMap::default();
    let mut walk = DfsPostOrder::empty(graph);
    for start in graph.node_indices() {
        walk.move_to(start);
        while let Some(node) = walk.next(graph) {
            let next = known.len() as u32;
            numbers[node.index()] = key(node, &numbers).map(|key| *known.entry(key).or_insert(next));
        }
    }
    numbers
}

/// The graph with identical subtrees as one node. One where cases fail stays apart from one where none do,
/// so that a picture blames only the first.
pub fn merged(graph: DiGraph<Node, Edge>) -> DiGraph<Node, Edge> {
    let numbers = number_subtrees(&graph, |id, numbers| {
        let mut branches: Vec<_> = graph
            .edges(id)
            .map(|edge| (edge.weight().number, &edge.weight().outcome, numbers[edge.target().index()]))
            .collect();
        branches.sort_unstable();
        Some((
            graph[id].kind,
            &graph[id].terms,
            (&graph[id].facts.notes, &graph[id].facts.setups, &graph[id].facts.steps),
            graph[id].faults.is_empty(),
            branches,
        ))
    });
    if numbers.iter().collect::<FxHashSet<_>>().len() == numbers.len() {
        return graph;
    }
    let (nodes, edges) = graph.into_nodes_edges();
    let mut merged = DiGraph::<Node, Edge>::new();
    let mut homes = FxHashMap::<_, NodeIndex>::default();
    for (node, number) in nodes.into_iter().map(|node| node.weight).zip(&numbers) {
        let Some(&home) = homes.get(number) else {
            homes.insert(number, merged.add_node(node));
            continue;
        };
        merged[home].cases += node.cases;
        merged[home].facts.absorb(&node.facts);
        node.faults.iter().for_each(|&(code, count)| merged[home].add_fault(code, count));
    }
    let mut branches = FxHashMap::<_, EdgeIndex>::default();
    for edge in edges {
        let (from, to) = (homes[&numbers[edge.source().index()]], homes[&numbers[edge.target().index()]]);
        let edge = edge.weight;
        match branches.get(&(from, edge.number)) {
            Some(&home) => merged[home].absorb(edge.cases, edge.chance),
            None => drop(branches.insert((from, edge.number), merged.add_edge(from, to, edge))),
        }
    }
    merged
}
