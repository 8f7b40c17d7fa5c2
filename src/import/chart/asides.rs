//! The lines of a box that are no part of its term: notes, and the set-ups that the puzzle knows.

use oddball_base::text::{NOTE, SET_UP, fold};
use oddball_rules::Notation;
use rustc_hash::FxHashSet;

use super::drawing::{Drawing, Label};
use super::terms::Terms;
use super::words::bare;

/// Any other set-up stays, as a line that matches nothing.
pub fn remove(puzzle: &dyn Notation, terms: &Terms, drawing: &mut Drawing) {
    let is_setup = |line: &str| setups(line).is_some();
    let labels = || drawing.graph.node_weights();
    let mut known = FxHashSet::default();
    if labels().any(|label| label.lines.iter().any(|line| is_setup(line))) {
        let asked = labels().filter_map(|label| terms.questions(&without(label, &is_setup)));
        for question in asked.flat_map(|(questions, _)| questions) {
            known.extend(puzzle.setups(&[], &question).iter().flat_map(|name| names(name)));
        }
    }
    let is_known =
        |line: &str| setups(line).is_some_and(|text| names(text).all(|name| known.contains(&name)));
    drawing.graph.node_weights_mut().for_each(|label| *label = without(label, &is_known));
}

/// What a line says must be done before a question.
fn setups(line: &str) -> Option<&str> {
    line.strip_prefix(SET_UP)?.strip_suffix('.')
}

fn names(setups: &str) -> impl Iterator<Item = String> {
    setups.split(';').map(|name| fold(bare(name.trim())))
}

/// Without its notes too.
fn without(label: &Label, is_aside: &dyn Fn(&str) -> bool) -> Label {
    let lines = label.lines.iter().enumerate();
    let kept = lines.filter(|&(index, line)| !(is_aside(line) || index > 0 && line.starts_with(NOTE)));
    Label::new(kept.map(|(_, line)| line), label.span)
}
