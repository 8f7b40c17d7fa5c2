//! A key as plain text, Markdown, HTML, and KeyBase's CSV.

use std::fmt::Write;

use itertools::Itertools;
use oddball_base::text::printable;
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::{Key, Lead, Target, reached_from};
use crate::render::markdown::escape as escape_markdown;
use crate::render::page::Page;
use crate::render::{Caption, escape};

const WIDTH: usize = 100;

fn heading(Caption { title, lines }: &Caption) -> impl Iterator<Item = String> {
    [title].into_iter().filter(|title| !title.is_empty()).chain(lines).map(|line| printable(line).into())
}

pub fn plain(key: &Key) -> String {
    let labels =
        key.leads().map(|(_, label, from, _)| format!("{label}{}.", reached_from(from))).collect_vec();
    let indent = labels.iter().map(String::len).filter(|&length| length <= 14).max().unwrap_or(0) + 1;
    let (mut out, mut last) = (heading(&key.caption).map(|line| line + "\n").join(""), 0);
    for ((number, _, _, lead), label) in key.leads().zip(labels) {
        if std::mem::replace(&mut last, number) != number && !out.is_empty() {
            out.push('\n');
        }
        let (mut line, target) = (format!("{label:0$}", indent - 1), lead.to.plain());
        for word in lead.statement.split(' ') {
            // A line that started with a number or a dash would read as a lead.
            if line.width() + word.width() > WIDTH - 24
                && line.len() > indent + 20
                && word.starts_with(char::is_alphabetic)
                && !word.contains(['.', ')'])
            {
                let _ = writeln!(out, "{}", std::mem::replace(&mut line, " ".repeat(indent + 1)));
            }
            line = line + " " + word;
        }
        let dots = WIDTH.saturating_sub(line.width() + target.width() + 2).max(3);
        let _ = writeln!(out, "{line} {} {target}", ".".repeat(dots));
    }
    out
}

pub fn markdown(key: &Key) -> String {
    let mut lines = heading(&key.caption).map(|line| escape_markdown(&line));
    let mut out =
        lines.next().map(|title| format!("# {title}\n\n{}\n", lines.join("  \n"))).unwrap_or_default();
    for (_, leads) in &key.leads().chunk_by(|lead| lead.0) {
        let mut lines = leads.map(|(_, label, from, lead)| {
            let target =
                lead.to.show(|number| format!("**{number}**"), |name| format!("*{}*", escape_markdown(name)));
            format!("**{label}**{}. {} ..... {target}", reached_from(from), escape_markdown(&lead.statement))
        });
        let _ = write!(out, "\n{}\n", lines.join("  \n"));
    }
    out.trim_start().to_owned()
}

pub fn html(key: &Key) -> String {
    let link = |number: usize| format!(r##"<a href="#c{number}">{number}</a>"##);
    let mut lines = heading(&key.caption).map(|line| escape(&line));
    let title = lines.next().unwrap_or_default();
    let mut body = format!("<h1>{title}</h1>\n{}", lines.map(|line| format!("<p>{line}</p>\n")).join(""));
    for (number, leads) in &key.leads().chunk_by(|lead| lead.0) {
        let _ = writeln!(body, r#"<section id="c{number}">"#);
        for (_, label, from, lead) in leads {
            let from = if from.is_empty() {
                String::new()
            } else {
                format!(" ({})", from.iter().copied().map(link).join(", "))
            };
            let (statement, target) =
                (escape(&lead.statement), lead.to.show(link, |name| format!("<i>{}</i>", escape(name))));
            let _ = writeln!(
                body,
                r#"<div><span class="label"><b>{label}</b>{from}.</span> <span class="lead">{statement}</span> <span class="to"><span>{target}</span></span></div>"#
            );
        }
        body += "</section>\n";
    }
    Page { title: &key.caption.title, style: include_str!("style.css"), body: &body, script: None }.filled()
}

impl Key {
    /// For a page that lays the key out itself.
    pub fn json(&self) -> Value {
        let couplets = self.leads().chunk_by(|lead| lead.0);
        let lead = |(_, label, from, lead): (usize, String, &[usize], &Lead)| {
            let (from, to, is_taxon) =
                (reached_from(from), lead.to.plain(), matches!(lead.to, Target::Taxa(..)));
            json!({"label": label, "from": from, "statement": lead.statement, "to": to, "isTaxon": is_taxon})
        };
        let couplets = couplets.into_iter().map(|(_, leads)| leads.map(lead).collect::<Value>());
        json!({"heading": heading(&self.caption).collect_vec(), "couplets": couplets.collect::<Value>()})
    }
}

pub fn keybase(key: &Key) -> String {
    let rows = key
        .leads()
        .map(|(number, _, _, lead)| vec![number.to_string(), lead.statement.clone(), lead.to.plain()]);
    crate::write::csv([["from", "statement", "to"].map(String::from).into()].into_iter().chain(rows))
}
