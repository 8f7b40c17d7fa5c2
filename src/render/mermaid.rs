//! A flowchart for READMEs and wikis.

use std::fmt::Write;

use itertools::Itertools;
use oddball_base::text::{counted, grouped};

use super::look::{HIGHLIGHT, Look};
use super::{Direction, View};

pub fn draw(view: &View) -> String {
    let direction = if view.direction == Direction::Down { "TD" } else { "LR" };
    let mut out = format!("flowchart {direction}\n{}", title(&view.caption.title));
    for item in view.distinct() {
        let (open, close) = match item.look {
            Look::Question | Look::Reference => ("[", "]"),
            Look::Solved | Look::Blank => ("([", "])"),
            Look::Gap => ("[/", "/]"),
            Look::Fault => ("{{", "}}"),
            Look::Folded => ("[[", "]]"),
        };
        let label = item.lines().map(|line| escape(&line)).join("<br>");
        let _ = writeln!(out, "  n{}{open}\"{label}\"{close}:::{}", item.node.index(), item.paint().name);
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
    for paint in view.distinct().map(|item| item.paint()).unique_by(|paint| paint.name) {
        let _ = writeln!(
            out,
            "  classDef {} fill:{},stroke:{},color:#1c2430",
            paint.name, paint.light.0, paint.light.1
        );
    }
    for item in view.items.iter().filter(|item| item.lit) {
        let _ = writeln!(out, "  style n{} stroke:{HIGHLIGHT},stroke-width:3px", item.node.index());
    }
    for comment in view.distinct().filter_map(|item| item.comment(format_args!("n{}", item.node.index()))) {
        let _ = writeln!(out, "  %% {comment}");
    }
    out
}

/// Why Mermaid, as it is usually set up, will refuse a chart that `draw` has made.
pub fn excess(chart: &str) -> Option<String> {
    const MOST_ARROWS: usize = 500;
    const MOST_CHARACTERS: usize = 50_000;
    let arrows = chart.lines().filter(|line| line.contains(">|")).count();
    let limits =
        [(arrows, MOST_ARROWS, "arrow"), (chart.encode_utf16().count(), MOST_CHARACTERS, "character")];
    let (count, most, noun) = limits.into_iter().find(|(count, most, _)| count > most)?;
    Some(format!(
        "the chart has {}, and Mermaid draws at most {}",
        counted(count, noun),
        grouped(most as u64)
    ))
}

/// A title is not decoded, so whatever Mermaid would take for a tag, an entity or a comment gets a look-alike.
/// Were it indented, Mermaid would look for a `direction` in it.
fn title(text: &str) -> String {
    let text = text.replace('<', "‹").replace('>', "›").replace("%%", "％％");
    let text = if text.contains('#') { text.replace(';', "；") } else { text };
    if text.trim().is_empty() { String::new() } else { format!("accTitle: {text}\n") }
}

/// Mermaid reads HTML and Markdown inside labels, so all but plain characters become numbered entities.
fn escape(text: &str) -> String {
    // In a label of several lines it decodes the entities first, and would then find a line break, a formula, an
    // icon, or an entity as it spells one inside. A word joiner, which is not seen, keeps the halves apart.
    const HALVES: [(char, &str); 5] = [('\\', "n"), ('$', "$"), (':', "fa-"), ('ﬂ', "°"), ('¶', "ß")];
    let is_plain = |at: usize, c: char| {
        // Mermaid takes any line that holds `direction LR` for that statement, even in quotes.
        let is_command = c.is_whitespace() && text[..at].ends_with("direction");
        !is_command && (!c.is_ascii() || c.is_alphanumeric() || " ,?/()'".contains(c) || c == '-' && at > 0)
    };
    let spell = |(at, c): (usize, char)| {
        let is_half =
            HALVES.iter().any(|&(first, rest)| c == first && text[at + c.len_utf8()..].starts_with(rest));
        let own = if is_plain(at, c) { c.to_string() } else { format!("#{};", u32::from(c)) };
        own + if is_half { "#8288;" } else { "" }
    };
    text.char_indices().map(spell).collect()
}
