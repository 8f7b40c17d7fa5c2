//! A numbered key to print and follow.

use std::fmt::Write;

use itertools::Itertools;
use oddball_base::text::{NOTE, capitalised};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

use super::View;
use super::look::Look;
use super::view::{Item, preorder};

pub fn draw(view: &View) -> String {
    let lines = view.caption.lines.iter().map(|line| escape(line)).join("  \n");
    let mut out =
        if view.bare { String::new() } else { format!("# {}\n\n{lines}\n\n", escape(&view.caption.title)) };
    let (steps, numbers) = steps(view);
    let target = |item: &Item| match (numbers.get(&item.node), item.look) {
        (Some(number), _) => format!("go to {number}"),
        (_, Look::Solved) if view.hitting => format!("guess **{}**{}", escape(&item.text), aside(item)),
        (_, Look::Solved) => format!("**{}**{}", escape(&item.text), aside(item)),
        _ => format!("{}{}{}", item.look.sign(), escape(&item.text), aside(item)),
    };
    if steps.is_empty() {
        let _ = writeln!(out, "{}", target(&view.items[0]));
    }
    for (step, number) in steps.iter().zip(1usize..) {
        let (heading, lead) = (escape(&heading(view, step)), after_step(view, step));
        let setup = if step.setup.is_empty() { String::new() } else { format!("*{}* ", escape(&step.setup)) };
        let _ = writeln!(out, "{number}. {setup}**{heading}**{}{lead}", aside(step));
        for branch in &view.items[step.children.clone()] {
            let _ = writeln!(
                out,
                "{:indent$}- {}: {}",
                "",
                outcome(&branch.outcome),
                target(branch),
                indent = number.ilog10() as usize + 3
            );
        }
    }
    for comment in steps.iter().zip(1usize..).filter_map(|(step, number)| step.comment(number)) {
        let _ = write!(out, "\n<!-- {comment} -->\n");
    }
    out
}

/// The items that ask, in order, and the number of each by its node.
pub fn steps(view: &View) -> (Vec<&Item>, FxHashMap<NodeIndex, usize>) {
    let steps = preorder(&view.items).filter(|item| !item.children.is_empty()).collect_vec();
    let numbers = steps.iter().map(|item| item.node).zip(1..).collect();
    (steps, numbers)
}

pub fn heading(view: &View, step: &Item) -> String {
    let question = step.text.trim_end_matches('?');
    match view.verb {
        _ if step.is_prompt || step.is_repair => step.text.clone(),
        "ask" => format!("{question}?"),
        verb => format!("{} {question}.", capitalised(verb)),
    }
}

pub fn after_step(view: &View, step: &Item) -> &'static str {
    match () {
        () if step.is_repair => " If that fixes it, stop.",
        () if view.hitting => " If it misses:",
        () => "",
    }
}

/// The detail in brackets, and then the notes in italics.
fn aside(item: &Item) -> String {
    let detail = Some(format!(" ({})", escape(&item.detail))).filter(|_| !item.detail.is_empty());
    detail
        .into_iter()
        .chain(item.notes.iter().map(|note| format!(" *{NOTE}{}*", escape(note.trim()))))
        .collect()
}

/// A plain colon ends the outcome, unless it is within a time or a ratio.
fn outcome(text: &str) -> String {
    let escaped = escape(text);
    let ends = |at: usize| {
        !escaped[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && !escaped[at..].starts_with("://")
    };
    escaped
        .char_indices()
        .flat_map(|(at, c)| (c == ':' && ends(at)).then_some('\\').into_iter().chain([c]))
        .collect()
}

/// Backslashes whatever could start markup, a link or, at the start of a line, a list.
pub fn escape(text: &str) -> String {
    let after_digits = text.len() - text.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let starts_list = |at: usize, c: char| {
        at == 0 && "+-=".contains(c)
            || at == after_digits && ".)".contains(c) && text[at + 1..].starts_with(' ')
    };
    let is_special = |at, c| {
        "\\`*_[]<>&#|~$!@".contains(c) || c == ':' && text[at..].starts_with("://") || starts_list(at, c)
    };
    text.char_indices().flat_map(|(at, c)| is_special(at, c).then_some('\\').into_iter().chain([c])).collect()
}
