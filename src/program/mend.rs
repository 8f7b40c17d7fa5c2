//! Clears a strategy of what has gone wrong or idle since its puzzle changed, so that `solve` fills it in anew.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::Span;
use oddball_rules::strategy::Action;
use rustc_hash::FxHashSet;

use super::Program;

impl Program {
    /// The findings about text that mending would delete.
    pub(crate) fn spoilt(&self) -> Vec<Diagnostic> {
        use Code::{NotImpossible, Unreachable, UselessQuestion, WrongAnswer};
        let graph = &self.strategy.graph;
        let keys = graph.edge_weights().filter_map(|branch| branch.key);
        let places: FxHashSet<Span> = graph.node_weights().map(|node| node.span).chain(keys).collect();
        let is_spoilt = |finding: &Diagnostic| {
            [WrongAnswer, NotImpossible, Unreachable, UselessQuestion].contains(&finding.code())
                && finding
                    .place()
                    .is_some_and(|(source, span)| source.name == self.name() && places.contains(&span))
        };
        let report = self.report(&self.strategy, &[], &self.file.source, false);
        report.into_iter().flat_map(|report| report.findings).filter(is_spoilt).collect()
    }

    /// With a gap in the place of each of those, and without the branches that no case takes.
    pub(crate) fn cleared(mut self) -> Self {
        let spoilt = self.spoilt().iter().filter_map(|finding| finding.0.span).collect_vec();
        let (places, graph) = (FxHashSet::from_iter(&spoilt), &mut self.strategy.graph);
        graph.retain_edges(|graph, edge| {
            let is_below_gap =
                graph.edge_endpoints(edge).is_some_and(|(from, _)| places.contains(&graph[from].span));
            !is_below_gap && graph[edge].key.is_none_or(|key| !places.contains(&key))
        });
        for node in graph.node_weights_mut().filter(|node| places.contains(&node.span)) {
            node.action = Action::Todo;
        }
        self.pruned.extend(spoilt.iter().map(|&span| Diagnostic::new(Code::Pruned, "deleted").at(span)));
        self
    }

    /// The names of the cases that fail, each once.
    pub(crate) fn failing(&self) -> Vec<String> {
        let Ok(run) = self.run(&self.strategy) else { return Vec::new() };
        let late = run.late(self.file.limit).collect_vec();
        let cases = run.failures.iter().chain(&late).flat_map(|failure| run.slice(&failure.cases));
        cases.sorted_unstable().dedup().map(|&case| self.puzzle.show_case(case)).collect()
    }

    pub(crate) fn is_pruned(&self) -> bool {
        !self.pruned.is_empty()
    }
}
