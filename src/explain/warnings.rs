//! What is written but does no work. A piece of text may stand for several nodes, through an image, a plan
//! or an alias, so all of this goes by place in the text.

use std::collections::BTreeMap;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::Span;
use oddball_base::text::quote;
use oddball_rules::strategy::{Action, Branch, On};
use oddball_rules::{Notation, Situation};
use rustc_hash::FxHashSet;

use super::Evidence;
use crate::verify::{Run, VisitId};

pub fn warnings(evidence: &Evidence) -> Vec<Diagnostic> {
    let mut warnings = unreachable(evidence);
    warnings.extend(useless(evidence));
    warnings
}

fn unreachable(Evidence { strategy, run, .. }: &Evidence) -> Vec<Diagnostic> {
    let graph = &strategy.graph;
    let (mut taken, mut asked) = (vec![false; graph.edge_count()], vec![false; graph.node_count()]);
    for visit in &run.visits {
        asked[visit.node.index()] |= !visit.solved.is_empty() || !visit.children.is_empty();
        if let Some(edge) = visit.branch {
            taken[edge.index()] = true;
        }
    }
    let edges = || graph.raw_edges().iter().zip(&taken);
    let is_idle = |edge: &petgraph::graph::Edge<Branch>| match graph[edge.target()].action {
        Action::Impossible => false,
        Action::Deduce | Action::Rule(_) | Action::Todo if edge.weight.on == On::Else => false,
        _ => asked[edge.source().index()],
    };
    let idle = edges().filter(|(edge, taken)| !**taken && is_idle(edge));
    let mut keys: FxHashSet<Span> = idle.filter_map(|(edge, _)| edge.weight.key).collect();
    for key in edges().filter(|(_, taken)| **taken).filter_map(|(edge, _)| edge.weight.key) {
        keys.remove(&key);
    }
    let warning = |key| {
        Diagnostic::new(Code::Unreachable, "no case takes this branch")
            .at(key)
            .hint("remove it, or write `impossible`")
    };
    itertools::sorted(keys).map(warning).collect()
}

/// Whether the step that leads to a visit changes anything, as one that is needed later does.
fn has_effect(puzzle: &dyn Notation, run: &Run, id: VisitId) -> bool {
    let state = |id| {
        let cases = run.sorted_cases(id);
        (puzzle.history(Situation { cases: &cases, path: &run.path(id) }), cases)
    };
    state(id) != state(run[id].parent)
}

fn useless(Evidence { puzzle, strategy, run, .. }: &Evidence) -> Vec<Diagnostic> {
    let written = || {
        let asks = run.visits.iter().map(|visit| (visit, &strategy.graph[visit.node]));
        asks.filter(|(visit, node)| visit.question.is_some() && matches!(node.action, Action::Ask(_)))
    };
    // A guess that can only miss is reported as an error already.
    let idle = written().filter(|(visit, _)| {
        visit.solved.is_empty() && visit.children.len() == 1 && !run[visit.children.start].stranded
    });
    let idle =
        idle.filter(|(visit, _)| puzzle.laws().must_tell || !has_effect(*puzzle, run, visit.children.start));
    let mut places: BTreeMap<Span, _> = idle.map(|(visit, node)| (node.span, visit.children.start)).collect();
    for (_, node) in written().filter(|(visit, _)| !visit.solved.is_empty() || visit.children.len() > 1) {
        places.remove(&node.span);
    }
    let warning = |(span, child)| {
        let (question, outcome) = run.last_step(child)?;
        let warning =
            Diagnostic::new(Code::UselessQuestion, format!("this {} tells nothing new", puzzle.step()))
                .at(span);
        let label = format!(
            "its outcome is known beforehand, such as {}",
            quote(puzzle.show_outcome(question, outcome))
        );
        Some(warning.label(label).hint("drop it, or ask something that splits the cases left"))
    };
    places.into_iter().filter_map(warning).collect()
}
