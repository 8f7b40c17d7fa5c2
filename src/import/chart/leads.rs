//! Gives each couplet the question that its leads are about, and each lead its outcomes.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::Span;
use oddball_rules::{Notation, Question};
use petgraph::visit::EdgeRef;

use super::drawing::{Drawing, Label, Remark};
use crate::import::MOST_ERRORS;

/// Returns, for the couplets in which `no` stands for values that no lead names, the question about those.
pub fn resolve(puzzle: &dyn Notation, drawing: &mut Drawing) -> Result<Vec<(Span, Question)>, Error> {
    let characters = puzzle.characters().ok_or_else(|| {
        let error = Diagnostic::new(Code::BadPuzzle, "this is a key of couplets, which needs a table")
            .at(Span::default());
        error.hint("give `--puzzle` the matrix, or leave it out")
    })?;
    let (mut unnamed, mut errors) = (Vec::new(), Vec::new());
    for node in drawing.graph.node_indices() {
        let arrows = drawing.graph.edges(node).map(|arrow| arrow.id()).sorted_unstable().collect_vec();
        if arrows.is_empty() || errors.len() == MOST_ERRORS {
            continue;
        }
        let leads = arrows.iter().map(|&arrow| drawing.graph[arrow].text()).collect_vec();
        match characters.couplet(&leads.iter().map(String::as_str).collect_vec()) {
            Ok(couplet) => {
                let span = drawing.graph[node].span;
                drawing.graph[node] = Label::new([couplet.question], span);
                unnamed.extend(couplet.unnamed.map(|question| (span, question)));
                for ((&arrow, keys), says_more) in arrows.iter().zip(couplet.keys).zip(couplet.says_more) {
                    let span = drawing.graph[arrow].span;
                    drawing.remarks.extend(says_more.then_some((Remark::FurtherCharacters, span)));
                    // An arrow for each, as the lines of one label might read as another value.
                    let (mut labels, ends) =
                        (keys.iter().map(|key| Label::new([key], span)), drawing.graph.edge_endpoints(arrow));
                    drawing.graph[arrow] = labels.next().unwrap_or(Label::new(["else"], span));
                    labels.for_each(|label| {
                        ends.into_iter()
                            .for_each(|(_, to)| _ = drawing.graph.add_edge(node, to, label.clone()))
                    });
                }
            }
            Err((place, message, hint)) => {
                errors.push(drawing.graph[arrows[place]].error(Code::BadQuestion, message).hint(hint))
            }
        }
    }
    Error::unless(errors, unnamed)
}
