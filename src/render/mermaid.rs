//! A flowchart for READMEs and wikis.

use std::fmt::Write;

use itertools::Itertools;

use super::look::{HIGHLIGHT, Look, paint};
use super::{Direction, View};

pub fn draw(view: &View) -> String {
    let mut out = format!(
        "flowchart {}\n  accTitle: {}\n",
        if view.direction == Direction::Down { "TD" } else { "LR" },
        escape(&view.caption.title)
    );
    for item in view.distinct() {
        let (open, close) = match item.look {
            Look::Question | Look::Reference => ("[", "]"),
            Look::Solved | Look::Blank => ("([", "])"),
            Look::Gap => ("[/", "/]"),
            Look::Fault => ("{{", "}}"),
            Look::Folded => ("[[", "]]"),
        };
        let label = item.lines().map(|line| escape(&line)).join("<br>");
        let _ = writeln!(out, "  n{}{open}\"{label}\"{close}:::{}", item.node.index(), paint(item.look).name);
    }
    for (parent, child) in view.branches() {
        let arrow = if child.entered { "==>" } else { "-->" };
        let _ = writeln!(
            out,
            "  n{} {arrow}|\"{}\"| n{}",
            parent.node.index(),
            escape(&child.outcome),
            child.node.index()
        );
    }
    for paint in view.distinct().map(|item| paint(item.look)).unique_by(|paint| paint.name) {
        let _ = writeln!(
            out,
            "  classDef {} fill:{},stroke:{},color:#1c2430",
            paint.name, paint.light.0, paint.light.1
        );
    }
    for item in view.items.iter().filter(|item| item.lit) {
        let _ = writeln!(out, "  style n{} stroke:{HIGHLIGHT},stroke-width:3px", item.node.index());
    }
    out
}

/// Mermaid reads HTML and Markdown inside labels, so all but plain characters become numbered entities.
fn escape(text: &str) -> String {
    let is_plain = |at: usize, c: char| {
        !c.is_ascii() || c.is_alphanumeric() || " ,?/()'".contains(c) || c == '-' && at > 0
    };
    text.char_indices()
        .map(|(at, c)| if is_plain(at, c) { c.to_string() } else { format!("#{};", u32::from(c)) })
        .collect()
}
