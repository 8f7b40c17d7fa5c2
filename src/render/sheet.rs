//! The numbered key on pages, for the bench.

use itertools::Itertools;
use oddball_base::text::NOTE;

use super::couplets::paper::{GAP, lead, paged};
use super::drawing::{Drawing, MARGIN};
use super::look::Look;
use super::markdown::{after_step, heading, steps};
use super::typeset::{SMALL, TEXT, width, wrap};
use super::view::Item;
use super::{View, escape};

/// Each at most this wide and high.
pub fn pages(view: &View, size: (f64, f64)) -> Vec<Drawing> {
    let (room, (steps, numbers)) = (size.0 - 2.0 * MARGIN, steps(view));
    let indent = width(&format!("{}.", steps.len()), TEXT) + GAP;
    let lines = |class: &str, left: f64, text: &str| {
        // Bold type runs wider.
        let wrapped =
            wrap(text, if class == "detail" { SMALL } else { 1.15 * TEXT }, room - left, usize::MAX);
        let weight = if class == "detail" { "" } else { r#" font-weight="bold""# };
        let line =
            |words: &String| format!(r#"<text class="{class}" x="{left}"{weight}>{}</text>"#, escape(words));
        wrapped.iter().filter(|_| !text.is_empty()).map(line).collect_vec()
    };
    let asides = |item: &Item, left| {
        let notes = item.notes.iter().map(|note| format!("{NOTE}{note}"));
        notes.flat_map(|note| lines("detail", left, &note)).collect_vec()
    };
    let branch = |item: &Item| {
        let (target, left) = (numbers.get(&item.node), indent + 1.5 * GAP);
        let ending = match item.look {
            Look::Solved => item.text.clone(),
            look => format!("{}{}", look.sign(), item.text),
        };
        let to = target.map_or(ending, |number| format!("go to {number}"));
        let mut own = lead("", &item.outcome, (&to, false), left, room);
        own.extend(asides(item, left + 1.5 * GAP).into_iter().filter(|_| target.is_none()));
        own
    };
    let step = |(step, number): (&&Item, usize)| {
        let mut block = lines("detail", indent, &step.setup);
        block.extend(asides(step, indent));
        let detail = if step.detail.is_empty() { String::new() } else { format!(" ({})", step.detail) };
        block.extend(lines(
            "label",
            indent,
            &format!("{}{detail}{}", heading(view, step), after_step(view, step)),
        ));
        block
            .first_mut()
            .into_iter()
            .for_each(|line| *line += &lines("label", 0.0, &format!("{number}.")).concat());
        block.extend(view.items[step.children.clone()].iter().flat_map(branch));
        block
    };
    let lone = steps.is_empty().then(|| branch(&view.items[0]));
    paged(&view.shown_caption(), steps.iter().zip(1..).map(step).chain(lone), size)
}
