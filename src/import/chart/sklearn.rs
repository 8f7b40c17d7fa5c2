//! The trees that scikit-learn writes, by `export_text` and by `export_graphviz`.

use std::cmp::Ordering;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_rules::Notation;
use petgraph::graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::drawing::{Drawing, Label, Remark};

pub fn starts(text: &str) -> bool {
    text.trim_start().starts_with("|--")
}

/// A line for each branch and each leaf, with a bar before it for each level.
pub fn read<'s>(text: &'s str, drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    // The thresholds above a line, each with whether the line is on its `yes` side.
    let mut above: Vec<(NodeIndex, bool)> = Vec::new();
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        let (span, odd) = (drawing.span(line), || {
            let error = Diagnostic::new(Code::Syntax, "this is no branch or leaf of a whole tree");
            error.hint("give `export_text` a `max_depth` that is no less than the tree's, and keep its lines as they are")
        });
        let (bars, words) = line
            .split_once("- ")
            .filter(|_| !line.contains("truncated branch"))
            .ok_or_else(|| odd().at(span))?;
        let level = bars
            .matches('|')
            .count()
            .checked_sub(1)
            .filter(|&level| level <= above.len())
            .ok_or_else(|| odd().at(span))?;
        let leaf =
            words.split_once("class: ").or_else(|| words.split_once("value: ")).map(|(_, answer)| answer);
        if leaf.is_none() && !words.contains(" <= ") {
            above.truncate(level + 1);
            above
                .get_mut(level)
                .filter(|own| own.1 && words.contains(" > "))
                .ok_or_else(|| odd().at(span))?
                .1 = false;
            continue;
        }
        above.truncate(level);
        let node = drawing.add_box(Label::new([leaf.unwrap_or(words)], span))?;
        if let Some(&(parent, is_yes)) = above.last() {
            drawing.add_arrow(parent, node, Label::new([if is_yes { "yes" } else { "no" }], span))?;
        }
        above.extend(leaf.is_none().then_some((node, true)));
    }
    Ok(())
}

/// In its DOT, a box has figures below its threshold or above its class, and only the first arrows have labels.
pub fn tidy(drawing: &mut Drawing) {
    let field = |label: &Label, name: &str| {
        label.lines.iter().find_map(|line| Some(line.strip_prefix(name)?.to_owned()))
    };
    let graph = &mut drawing.graph;
    if !graph
        .node_weights()
        .all(|label| field(label, "samples = ").is_some() && field(label, "value = ").is_some())
    {
        return;
    }
    for node in graph.node_indices() {
        let (label, arrows) =
            (&graph[node], graph.edges(node).map(|arrow| arrow.id()).sorted_unstable().collect_vec());
        let threshold =
            label.lines.iter().map(|line| line.replace('≤', "<=")).find(|line| line.contains(" <= "));
        let commonest = || {
            let text = label.text();
            let counts = text
                .split_once("value = [")?
                .1
                .split([',', ' ', ']'])
                .filter_map(|count| count.parse::<f64>().ok());
            counts
                .position_min_by(|a, b| b.partial_cmp(a).unwrap_or(Ordering::Equal))
                .map(|class| format!("y[{class}]"))
        };
        let ending = || field(label, "class = ").or_else(commonest).or_else(|| field(label, "value = "));
        graph[node] = Label::new(if arrows.is_empty() { ending() } else { threshold }, label.span);
        arrows
            .into_iter()
            .zip(["yes", "no"])
            .for_each(|(arrow, word)| graph[arrow] = Label::new([word], graph[arrow].span));
    }
}

/// A tree that was given no names calls its columns `x[0]` or `feature_0`.
pub fn name_features(puzzle: &dyn Notation, drawing: &mut Drawing) {
    let Some(tests) = puzzle.test_names() else { return };
    for label in drawing.graph.node_weights_mut() {
        let named = |line: &String| {
            let (feature, cut) =
                line.split_once(" <= ").filter(|(feature, _)| tests.find(feature).is_none())?;
            let number = ["x[", "X[", "feature_"].into_iter().find_map(|lead| feature.strip_prefix(lead))?;
            Some(format!("{} <= {cut}", tests.iter().nth(number.trim_end_matches(']').parse().ok()?)?))
        };
        if let Some(line) = label.lines.first().and_then(named) {
            *label = Label::new([line], label.span);
            drawing.remarks.push((Remark::Features, label.span));
        }
    }
}
