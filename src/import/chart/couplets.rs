//! A key as floras print it. Each couplet is a box without words, and each of its leads an arrow.
//!
//! Opposing leads are marked `1a` and `1b`, `1.` and `1'`, `1.` and `-`, or with the same number. A lead that ends
//! in nothing goes on to the couplet below it.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::Span;
use oddball_base::text::uncurled;
use petgraph::graph::NodeIndex;

use super::drawing::{Drawing, Label, Remark};
use super::key;
use super::markup::without_emphasis;
use super::page::shown_lines;

pub struct Lead {
    /// That of its couplet.
    pub number: String,
    pub statement: String,
    pub target: Option<String>,
    /// Whether it is marked as the first of its couplet, as `2a` is.
    pub is_first: bool,
    pub span: Span,
}

/// The number of a lead's couplet, which is empty for the same as the last; and the rest of the line.
fn labelled(line: &str, is_due: bool) -> Option<(&str, &str)> {
    let unbulleted =
        line.strip_prefix(['-', '–', '—', '+']).filter(|rest| rest.starts_with([' ', '\t', '.']));
    let line = unbulleted.map_or(line, |rest| rest.trim_start_matches([' ', '\t', '.']));
    let (number, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    let unreferred = |text: &'_ str| {
        let inside = text.trim_start().strip_prefix('(')?.split_once(')')?;
        inside
            .0
            .split(',')
            .all(|from| from.trim().starts_with(|c: char| c.is_ascii_digit()) && from.len() < 7)
            .then_some(text.len() - inside.1.len())
    };
    let rest = &rest[unreferred(rest).unwrap_or(0)..];
    let is_marked = !number.is_empty() && rest.get(1..).is_some_and(|rest| rest.starts_with(['.', ')', ' ']));
    let letters = rest
        .chars()
        .next()
        .filter(|c| c.is_ascii_lowercase() || c.is_ascii_uppercase() && is_marked || "'’′\"″".contains(*c));
    let after = letters.map_or(rest, |letter| rest.trim_start_matches(letter));
    let after = &after[unreferred(after).unwrap_or(0)..];
    let text = match after.strip_prefix(['.', ')', ':']) {
        Some(text) if !text.starts_with(|c: char| c.is_ascii_digit() || c == '.') => Some(text),
        None if after.starts_with([' ', '\t']) && is_due && !number.is_empty() => Some(after),
        _ => None,
    };
    match (text, unbulleted) {
        (Some(text), _)
            if !number.is_empty() || is_due && letters.is_some() && rest.len() - after.len() == 1 =>
        {
            Some((number, text.trim()))
        }
        (_, Some(_)) if is_due => Some(("", line)),
        _ => None,
    }
}

/// A lead's statement, and what stands after its row of dots or its arrow.
fn led(text: &str) -> Option<(&str, &str)> {
    let last = |leader: &&str| text.rfind(leader).map(|at| (at, at + leader.len()));
    let leaders = ["..", ". . .", "…", "→", "->", "\t", " go to ", " Go to "];
    let (start, end) =
        leaders.iter().filter_map(last).max_by_key(|found| found.1).or_else(|| last(&"   "))?;
    let (statement, target) = (
        text[..start].trim_end_matches(['.', ' ', '…', '\t', '-', ',', ':', '→']),
        text[end..].trim_start_matches(['.', ' ']),
    );
    // `3..6` is a range.
    let is_range = text[..start].ends_with(|c: char| c.is_ascii_digit())
        && text[end..].starts_with(|c: char| c.is_ascii_digit());
    (!is_range && !target.is_empty()).then_some((statement, target))
}

/// The leads, and the other lines after the first of them.
fn leads<'s>(page: &'s str, span: &dyn Fn(&str) -> Span) -> (Vec<Lead>, Vec<&'s str>) {
    let (mut leads, mut others) = (Vec::<Lead>::new(), Vec::new());
    let lines = [""].into_iter().chain(shown_lines(page)).tuple_windows();
    for (before, whole) in lines.filter(|(_, line)| !line.trim().is_empty()) {
        let line = whole.trim();
        let (plain, is_open) =
            (without_emphasis(line), leads.last().is_some_and(|last| last.target.is_none()));
        let text = match labelled(&plain, !is_open)
            .filter(|(number, _)| !number.is_empty() || !leads.is_empty())
        {
            Some((number, text)) => {
                let number =
                    leads.last().filter(|_| number.is_empty()).map_or(number, |last| &last.number).to_owned();
                let letter = plain.strip_prefix(&number).and_then(|rest| rest.strip_prefix(['a', 'A']));
                let is_first = letter.is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
                leads.push(Lead {
                    number,
                    statement: String::new(),
                    target: None,
                    is_first,
                    span: span(line),
                });
                text
            }
            None if is_open => &plain,
            // A name may run on to a line that is indented further than its lead.
            None if let Some(name) = leads.last_mut().and_then(|lead| lead.target.as_mut())
                && led(before).is_some()
                && whole.len() - whole.trim_start().len() > before.len() - before.trim_start().len()
                && couplet_named(name).is_none() =>
            {
                name.extend([" ", &plain]);
                continue;
            }
            None => {
                others.extend((!leads.is_empty()).then_some(line));
                continue;
            }
        };
        let (Some(lead), (more, target)) =
            (leads.last_mut(), led(text).map_or((text, None), |(more, to)| (more, Some(to))))
        else {
            continue;
        };
        lead.statement.extend([
            if lead.statement.is_empty() || lead.statement.ends_with('-') { "" } else { " " },
            more,
        ]);
        lead.target = target.map(str::to_owned);
    }
    (leads, others)
}

/// Whether the first couplet has a second lead, or the page is our key that asks nothing.
pub fn are_in(page: &str) -> bool {
    // A step has branches below it, where a first lead that a dash opposes has led somewhere by then.
    if key::first_step(page)
        .is_some_and(|lines| lines[0].starts_with("**") || !lines.iter().any(|line| led(line).is_some()))
    {
        return false;
    }
    let leads = leads(page, &|_| Span::default()).0;
    let [first, rest @ ..] = &leads[..] else { return false };
    let is_opposed =
        rest.iter().any(|other| other.number == first.number) && !first.statement.trim_end().ends_with('?');
    is_opposed || first.statement.is_empty() && first.target.is_some()
}

pub fn read<'s>(page: &'s str, drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    let (leads, others) = leads(page, &|line| drawing.span(line));
    let remarks = others.into_iter().map(|line| (Remark::Prose, drawing.span(line))).collect_vec();
    drawing.remarks.extend(remarks);
    draw(&leads, drawing)
}

pub fn draw(leads: &[Lead], drawing: &mut Drawing) -> Result<(), Diagnostic> {
    drawing.has_leads = true;
    let ending = |name: &str, span| Label::new([unnumbered(name).split(", ").map(uncurled).join(", ")], span);
    if let [Lead { statement, target: Some(name), span, .. }] = leads
        && statement.is_empty()
    {
        return drawing.add_box(ending(name, *span)).map(drop);
    }
    let mut couplets: Vec<NodeIndex> = Vec::new();
    for (place, Lead { number, is_first, span, .. }) in leads.iter().enumerate() {
        // In an indented key, each branch may count afresh.
        let is_nested = place.checked_sub(1).is_some_and(|before| leads[before].target.is_none());
        let known = drawing.find(number).filter(|_| !is_nested);
        if let Some(first) = known.filter(|_| *is_first) {
            let error = Diagnostic::new(Code::DuplicateKey, format!("two couplets have the number {number}"))
                .at(*span);
            return Err(error
                .also(drawing.graph[first].span, "the first")
                .hint("give each key a file of its own"));
        }
        couplets.push(known.map_or_else(|| drawing.add_named_box(number, Label::blank(*span)), Ok)?);
    }
    for (place, Lead { statement, target, span, .. }) in leads.iter().enumerate() {
        let lost = |message: String, hint| Diagnostic::new(Code::UnknownNode, message).at(*span).hint(hint);
        let to = match target.as_deref().map(|target| (target, couplet_named(target))) {
            Some((_, Some(number))) => drawing.find(number).ok_or_else(|| {
                lost(format!("no couplet has the number {number}"), "add the couplet, or correct the number")
            })?,
            Some((name, None)) => drawing.add_box(ending(name, *span))?,
            None => {
                let next = couplets.get(place + 1).filter(|_| leads[place + 1].number != leads[place].number);
                *next.ok_or_else(|| {
                    lost("this lead goes nowhere".into(), "end it with dots, and then a number or a name")
                })?
            }
        };
        drawing.add_arrow(couplets[place], to, Label::new([statement], *span))?;
    }
    Ok(())
}

/// The number in `2`, `(2)`, `2.`, `2a` or `couplet 2`.
fn couplet_named(target: &str) -> Option<&str> {
    let number = ["go to", "Go to", "couplet", "Couplet"]
        .iter()
        .fold(target, |rest, word| rest.strip_prefix(word).unwrap_or(rest).trim());
    Some(number.trim_matches(['(', ')', '.']).trim_end_matches(['a', 'A']))
        .filter(|number| number.parse::<u64>().is_ok())
}

/// Without the number that a flora gives to a species, as in `4. F. repens`.
fn unnumbered(name: &str) -> &str {
    name.split_once(". ")
        .filter(|(number, _)| number.parse::<u32>().is_ok())
        .map_or(name, |(_, name)| name.trim())
}
