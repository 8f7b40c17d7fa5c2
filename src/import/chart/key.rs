//! The numbered key that `render` writes, also once a person has edited it.
//!
//! A step is `1. **Question?**`, and each of its branches `- outcome: go to 2` or `- outcome: **answer**`. `steps` knows
//! the other ways to type them.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::{Span, offset_in};
use petgraph::graph::NodeIndex;

use super::drawing::{Drawing, Label, Remark};
use super::markup::without_emphasis as plain;
use super::ours::{SIGNS, unsigned};
use super::page::shown_lines;
use super::steps::{branch, in_prose, is_otherwise, onward, reference, sentences, step};
use super::words::yes_or_no;

/// Whether a step has a branch, or else the page ends as the key of a strategy that asks nothing does.
pub fn is_in(page: &str) -> bool {
    let mut lines = shown_lines(page).skip_while(|line| step(line).is_none());
    lines.any(has_branch) || lone_ending(page).is_some()
}

fn has_branch(line: &str) -> bool {
    step(line).map_or_else(|| branch(line).is_some(), |(_, text)| !parted(text).1.is_empty())
}

/// A step's own words, and the branches on its line. What follows ours in bold is an aside.
fn parted(text: &str) -> (&str, Vec<&str>) {
    if text.contains("*Note: ") { (text, Vec::new()) } else { sentences(text) }
}

/// The lines of the first step up to its first branch, if it has one.
pub fn first_step(page: &str) -> Option<Vec<&str>> {
    let mut lines = shown_lines(page).skip_while(|line| step(line).is_none());
    let (first, branches) = parted(step(lines.next()?)?.1);
    let mut text = vec![first];
    if !branches.is_empty() {
        return Some(text);
    }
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

pub fn read<'s>(page: &'s str, drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    // A branch may lead to a step further down.
    drawing.has_steps = true;
    for (number, text) in shown_lines(page).filter_map(step) {
        if let Some(first) = drawing.find(number) {
            let error =
                drawing.error(Code::DuplicateKey, format!("two steps have the number {number}"), number);
            return Err(error
                .also(drawing.graph[first].span, "the first")
                .hint("give each step its own number"));
        }
        drawing.add_named_box(number, boxed(parted(text).0, drawing.span(text)))?;
    }
    if let Some(ending) = lone_ending(page).filter(|_| drawing.graph.node_count() == 0) {
        return drawing.add_box(boxed(ending, drawing.span(ending))).map(drop);
    }
    let (mut current, mut indent, mut steps) = (None, None, Vec::new());
    for line in shown_lines(page).filter(|line| !line.trim().is_empty()) {
        match (step(line), branch(line), current) {
            (Some((number, text)), ..) => {
                (current, indent) = (drawing.find(number), None);
                steps.extend(current.map(|node| (node, text)));
                for (from, text) in current.into_iter().cartesian_product(parted(text).1) {
                    add_branch(drawing, from, text)?;
                }
            }
            (_, Some(text), Some(from)) => {
                let own = line.replace('\t', "    ").find(|c| c != ' ').unwrap_or(0);
                if own > *indent.get_or_insert(own) + 1 {
                    let error = drawing.error(Code::Syntax, "this branch is indented below another", text);
                    return Err(error.hint("make each question a numbered step, and lead there with `go to`"));
                }
                let (first, further) = if text.contains("**") { (text, Vec::new()) } else { parted(text) };
                [first].into_iter().chain(further).try_for_each(|text| add_branch(drawing, from, text))?
            }
            // A step that is a heading has its question below it.
            (.., Some(node))
                if indent.is_none()
                    && !drawing.graph[node].asks()
                    && plain(line).trim_end().ends_with('?') =>
            {
                let lines = [plain(line)].into_iter().chain(drawing.graph[node].lines.iter().cloned());
                drawing.graph[node] = Label::new(lines, drawing.span(line));
            }
            (.., Some(_)) => drawing.remarks.push((Remark::Prose, drawing.span(line))),
            _ => {}
        }
    }
    go_on(drawing, &steps)
}

/// Adds the arrows that go without saying: from an instruction, and for the reply that `If not` leaves out.
fn go_on(drawing: &mut Drawing, steps: &[(NodeIndex, &str)]) -> Result<(), Diagnostic> {
    for (place, &(node, text)) in steps.iter().enumerate().filter(|(_, step)| !is_ending(step.1)) {
        let (next, span) = (steps.get(place + 1).map(|step| step.0), drawing.graph[node].span);
        let is_unreached =
            |&next: &NodeIndex| drawing.graph.neighbors_directed(next, petgraph::Incoming).next().is_none();
        let (to, outcome) = match (&drawing.arrows(node)[..], onward(text)) {
            ([], Some((words, number))) => {
                drawing.graph[node] = Label::new([plain(words)], span);
                (Some(numbered(drawing, number)?), "")
            }
            ([], None) if !drawing.graph[node].asks() => (next.filter(is_unreached), ""),
            (&[(only, to)], _) if let Some(is_yes) = yes_or_no(&only.text()) => {
                (next.filter(|&next| next != to), if is_yes { "no" } else { "yes" })
            }
            _ => continue,
        };
        to.map_or(Ok(()), |to| drawing.add_arrow(node, to, Label::new([outcome], span)))?;
    }
    Ok(())
}

fn numbered(drawing: &Drawing, number: &str) -> Result<NodeIndex, Diagnostic> {
    drawing.find(number).ok_or_else(|| {
        let error = drawing.error(Code::UnknownNode, format!("no step has the number {number}"), number);
        error.hint("add the step, or correct the number")
    })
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
    // In `**No:** go to 2` the stars after the colon close the outcome.
    let split = split
        .filter(|(outcome, _)| !outcome.starts_with("**") || outcome.len() > 2 && outcome.ends_with("**"));
    let split = split.map(|(outcome, target)| {
        in_prose(text).filter(|_| outcome.starts_with("If ")).unwrap_or((outcome, target))
    });
    let by_colon =
        || splits().next().map(|(outcome, target)| (outcome, target.strip_prefix("** ").unwrap_or(target)));
    let (outcome, target) = split.or_else(|| in_prose(text)).or_else(by_colon).ok_or_else(|| {
        let error =
            Diagnostic::new(Code::Syntax, "this branch does not say where it leads").at(drawing.span(text));
        error.hint("write `- yes: go to 2` or `- no: **answer**`")
    })?;
    let bare_number = Some((target.trim_end_matches('.'), ""))
        .filter(|(number, _)| !text.contains(':') && drawing.find(number).is_some());
    let to = match (reference(target).or(bare_number), onward(target).filter(|_| !is_ending(target))) {
        (Some((number, rest)), _) => {
            if rest.contains(char::is_alphanumeric) {
                drawing.remarks.push((Remark::FurtherLines, drawing.span(rest)));
            }
            numbered(drawing, number)?
        }
        (None, Some((words, number))) => {
            let (span, next) = (drawing.span(words), numbered(drawing, number)?);
            let instruction = drawing.add_box(Label::new([plain(words)], span))?;
            drawing.add_arrow(instruction, next, Label::blank(span)).map(|()| instruction)?
        }
        (None, None) => drawing.add_box(boxed(target, drawing.span(target)))?,
    };
    // The `no` of `If not` has no place of its own.
    let span = drawing.span(if offset_in(text, outcome).is_some() { outcome } else { text });
    let earlier = is_otherwise(text)
        .then(|| drawing.arrows(from).iter().map(|(label, _)| yes_or_no(&label.text())).collect_vec());
    let outcome = match earlier.as_deref() {
        None => outcome,
        Some([Some(false)]) => "yes",
        Some([] | [Some(true)]) => "no",
        Some(_) => "otherwise",
    };
    drawing.add_arrow(from, to, Label::new([plain(outcome)], span))
}

/// As the lines of a box: first what is bold, or else what comes before the last brackets; then the rest.
fn boxed(text: &str, span: Span) -> Label {
    // Bold words within a sentence are only stressed.
    let is_aside = |before: &str| {
        !before.contains(char::is_alphanumeric) || before.starts_with('*') || before == "guess "
    };
    let (before, main, after) = match runs(text, "**")[..] {
        [before, bold, ..] if is_aside(before) => {
            (before, bold, text.get(before.len() + bold.len() + 4..).unwrap_or_default())
        }
        _ => {
            let unnoted = if text.contains("**") { text } else { runs(text, "*")[0].trim_end() };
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
    let sign = if main.len() < text.len() && text.contains("**") && unsigned(&plain(main)) != plain(main) {
        SIGNS[0]
    } else {
        ""
    };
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
