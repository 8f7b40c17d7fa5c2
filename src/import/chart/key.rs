//! The numbered key that `render` writes, also once a person has edited it.
//!
//! A step is `1. **Question?**`, and each of its branches `- outcome: go to 2` or `- outcome: **answer**`.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::Span;
use petgraph::graph::NodeIndex;

use super::drawing::{Drawing, Label, Remark};
use super::markup::without_emphasis as plain;
use super::ours::{SIGNS, unsigned};
use super::page::shown_lines;

/// Whether a step has a branch, or else the page ends as the key of a strategy that asks nothing does.
pub fn is_in(page: &str) -> bool {
    let mut lines = shown_lines(page).skip_while(|line| step(line).is_none());
    lines.any(|line| branch(line).is_some()) || lone_ending(page).is_some()
}

/// The lines of the first step up to its first branch, if it has one.
pub fn first_step(page: &str) -> Option<Vec<&str>> {
    let mut lines = shown_lines(page).skip_while(|line| step(line).is_none());
    let mut text = vec![step(lines.next()?)?.1];
    for line in lines.take_while(|line| step(line).is_none()) {
        if branch(line).is_some() {
            return Some(text);
        }
        text.push(line);
    }
    None
}

fn lone_ending(page: &str) -> Option<&str> {
    let mut lines = page.lines().filter(|line| !line.trim().is_empty());
    let last = lines.next_back().filter(|line| is_ending(line))?;
    lines.next().is_none_or(|title| title.starts_with("# ")).then_some(last)
}

fn is_ending(text: &str) -> bool {
    text.starts_with("**") || text.starts_with("guess **") || SIGNS.iter().any(|sign| text.starts_with(sign))
}

/// Its number and its text.
fn step(line: &str) -> Option<(&str, &str)> {
    let (number, rest) = digits(line.trim_start())?;
    rest.strip_prefix(['.', ')'])
        .filter(|rest| rest.starts_with([' ', '\t']))
        .map(|rest| (number, rest.trim()))
}

fn digits(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

fn branch(line: &str) -> Option<&str> {
    line.trim().strip_prefix(['-', '*', '+', '•']).filter(|rest| rest.starts_with([' ', '\t'])).map(str::trim)
}

/// The number in `go to 2`, and the text after it.
fn reference(text: &str) -> Option<(&str, &str)> {
    let after = |text, word: &str| {
        str::split_at_checked(text, word.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(word))
            .map(|(_, rest)| rest.trim_start())
    };
    let rest = after(text, "go to").or_else(|| after(text, "goto"))?;
    digits(after(rest, "step").unwrap_or(rest))
}

pub fn read<'s>(page: &'s str, drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    // A branch may lead to a step further down.
    for (number, text) in shown_lines(page).filter_map(step) {
        if let Some(first) = drawing.find(number) {
            let error =
                drawing.error(Code::DuplicateKey, format!("two steps have the number {number}"), number);
            return Err(error
                .also(drawing.graph[first].span, "the first")
                .hint("give each step its own number"));
        }
        drawing.add_named_box(number, boxed(text, drawing.span(text)))?;
    }
    if let Some(ending) = lone_ending(page).filter(|_| drawing.graph.node_count() == 0) {
        return drawing.add_box(boxed(ending, drawing.span(ending))).map(drop);
    }
    let (mut current, mut indent) = (None, None);
    for line in shown_lines(page).filter(|line| !line.trim().is_empty()) {
        match (step(line), branch(line), current) {
            (Some((number, _)), ..) => (current, indent) = (drawing.find(number), None),
            (_, Some(text), Some(from)) => {
                let own = line.replace('\t', "    ").find(|c| c != ' ').unwrap_or(0);
                if own > *indent.get_or_insert(own) + 1 {
                    let error = drawing.error(Code::Syntax, "this branch is indented below another", text);
                    return Err(error.hint("make each question a numbered step, and lead there with `go to`"));
                }
                add_branch(drawing, from, text)?
            }
            (.., Some(_)) => drawing.remarks.push((Remark::Prose, drawing.span(line))),
            _ => {}
        }
    }
    Ok(())
}

fn add_branch(drawing: &mut Drawing, from: NodeIndex, text: &str) -> Result<(), Diagnostic> {
    // An outcome and an answer may hold colons of their own.
    let colons = runs(text, ":")
        .into_iter()
        .scan(0, |start, run| Some(std::mem::replace(start, *start + run.len() + 1) + run.len()));
    let colons = colons.filter(|&at| at < text.len()).collect_vec();
    let splits = || colons.iter().map(|&at| (text[..at].trim_end(), text[at + 1..].trim_start()));
    let leads_on = |target| reference(target).is_some_and(|(_, rest)| !rest.starts_with(':'));
    let split = splits().find(|(_, target)| is_ending(target) || leads_on(target));
    let (outcome, target) = split.or_else(|| splits().next()).ok_or_else(|| {
        let error =
            Diagnostic::new(Code::Syntax, "this branch does not say where it leads").at(drawing.span(text));
        error.hint("write `- yes: go to 2` or `- no: **answer**`")
    })?;
    let to = match reference(target) {
        Some((number, rest)) => {
            if rest.contains(char::is_alphanumeric) {
                drawing.remarks.push((Remark::FurtherLines, drawing.span(rest)));
            }
            drawing.find(number).ok_or_else(|| {
                let error =
                    drawing.error(Code::UnknownNode, format!("no step has the number {number}"), number);
                error.hint("add the step, or correct the number")
            })?
        }
        None => drawing.add_box(boxed(target, drawing.span(target)))?,
    };
    drawing.add_arrow(from, to, Label::new([plain(outcome)], drawing.span(outcome)))
}

/// As the lines of a box: first what is bold, or else what comes before the last brackets; then the rest.
fn boxed(text: &str, span: Span) -> Label {
    let (before, main, after) = match runs(text, "**")[..] {
        [before, bold, ..] => (before, bold, text.get(before.len() + bold.len() + 4..).unwrap_or_default()),
        _ => {
            let unnoted = runs(text, "*")[0].trim_end();
            let end = unnoted.rfind(" (").filter(|_| unnoted.ends_with(')')).unwrap_or(unnoted.len());
            let end = if end == 0 { text.len() } else { end };
            ("", &text[..end], &text[end..])
        }
    };
    let asides = [
        before.trim().trim_end_matches("guess"),
        after.trim_end_matches("If it misses:").trim_end_matches("If that fixes it, stop."),
    ];
    let asides = asides.into_iter().flat_map(|aside| runs(aside, "*"));
    // A sign in bold is part of the term, so it gets one before it to lose.
    let sign = if text.contains("**") && unsigned(&plain(main)) != plain(main) { SIGNS[0] } else { "" };
    Label::new([sign.to_owned() + &plain(main)].into_iter().chain(asides.map(plain)), span)
}

/// `text`, split at each `mark` that no backslash escapes.
fn runs<'t>(text: &'t str, mark: &str) -> Vec<&'t str> {
    let (mut runs, mut start, mut escaped) = (Vec::new(), 0, false);
    for (at, c) in text.char_indices() {
        if at >= start && !escaped && text[at..].starts_with(mark) {
            runs.push(&text[start..at]);
            start = at + mark.len();
        }
        escaped = c == '\\' && !escaped;
    }
    runs.push(&text[start..]);
    runs
}
