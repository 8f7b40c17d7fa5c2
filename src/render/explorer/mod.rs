//! One self-contained page in which to walk a strategy. Its script and styles are the files beside this one.

use itertools::Itertools;
use petgraph::graph::NodeIndex;
use serde_json::json;

use super::look::paint;
use super::{Caption, RenderOptions, detail, escape};
use crate::dag::Dag;
use crate::puzzle::Notation;
use crate::report::Figures;
use crate::text::{plural, printable};
use crate::verify::Run;

/// In order of dependence. They share one scope in the page, so their imports are dropped.
const MODULES: [&str; 4] =
    [include_str!("model.js"), include_str!("boards.js"), include_str!("tree.js"), include_str!("main.js")];

/// `tree` has one node for each visit of `run`. In `options`, the case is spelt as the puzzle shows it.
pub fn explorer(
    puzzle: &dyn Notation,
    run: &Run,
    tree: &Dag,
    figures: &Figures,
    caption: &Caption,
    options: &RenderOptions,
) -> String {
    let step = |id: u32| {
        let (visit, node) = (&run[id], NodeIndex::new(id as usize));
        let (look, text, detail) =
            detail::describe(tree, node, (visit.cases.len() as u32, None), &RenderOptions::default());
        json!({
            "parent": visit.parent,
            "outcome": run.last_step(id).map(|(question, outcome)| puzzle.show_outcome(question, outcome)).unwrap_or_default(),
            "marks": run.last_step(id).map(|(_, outcome)| puzzle.marks(outcome)).unwrap_or_default(),
            "piece": visit.question.as_ref().and_then(|question| puzzle.question_piece(question)),
            "look": paint(look).name,
            "text": text,
            "detail": detail,
            "asks": visit.question.is_some(),
            "start": visit.cases.start,
            "end": visit.cases.end,
            "solved": visit.solved.len(),
        })
    };
    let rest = json!({
        "caption": caption.lines,
        "verb": puzzle.verb(),
        "unit": plural(puzzle.step()),
        "board": puzzle.board(),
        "cases": run.order.iter().map(|&case| puzzle.show_case(case)).collect_vec(),
        "pieces": run.order.iter().filter_map(|&case| puzzle.case_piece(case)).collect_vec(),
        "histogram": figures.histogram.iter().collect_vec(),
        "depth": options.depth,
        "case": options.case,
    });
    // With no `<` in it, the data cannot end its element.
    let data = format!(r#"{{"steps":[{}],{}"#, run.ids().map(step).join(","), &rest.to_string()[1..]);
    let data = crate::report::inert(&data).replace('<', "\\u003c");
    let script = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "))
        .join("\n");
    let title = escape(&printable(&caption.title));
    let filled = include_str!("page.html").split('@').map(|piece| match piece {
        "title" => &title,
        "style" => include_str!("style.css"),
        "data" => &data,
        "script" => &script,
        markup => markup,
    });
    filled.collect()
}
