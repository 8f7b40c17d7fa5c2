//! Writes back part of a document, such as the puzzle. This recurses no deeper than the document nests.

use std::borrow::Cow;

use itertools::Itertools;

use super::scalar::{self, Context, scalar};
use crate::document::{Shape, Value};
use crate::source::{Source, Span};

const LINE: usize = 100;

/// `key: value` as whole lines. `changes` gives new text for the scalars at some places.
pub fn entry(key: &str, value: &Value, changes: &[(Span, String)]) -> String {
    Printer { changes }.block(&scalar::key(key, 0), value, 0)
}

struct Printer<'a> {
    changes: &'a [(Span, String)],
}

impl Printer<'_> {
    fn text<'v>(&'v self, value: &Value, text: &'v str) -> &'v str {
        self.changes.iter().find(|(span, _)| *span == value.span).map_or(text, |(_, changed)| changed)
    }

    fn block(&self, lead: &str, value: &Value, indent: usize) -> String {
        let (margin, flow) = (" ".repeat(indent), self.flow(value));
        let lines: String = match &value.shape {
            Shape::Text(text) if suits_a_block(text) => {
                let lines = text
                    .lines()
                    .map(|line| if line.is_empty() { "\n".into() } else { format!("{margin}  {line}\n") });
                return format!("{margin}{lead} |\n{}", lines.collect::<String>());
            }
            Shape::Text(text) => {
                return format!("{margin}{lead} {}\n", setting(self.text(value, text), Context::Block));
            }
            _ if indent + lead.len() + flow.len() < LINE && !flow.contains("\\n") => {
                return format!("{margin}{lead} {flow}\n");
            }
            Shape::List(items) => items.iter().map(|item| self.block("-", item, indent + 2)).collect(),
            Shape::Map(entries) => {
                let key = |key| scalar::key(key, indent + 2);
                entries.iter().map(|entry| self.block(&key(&entry.key), &entry.value, indent + 2)).collect()
            }
        };
        format!("{margin}{lead}\n{lines}")
    }

    fn flow(&self, value: &Value) -> String {
        match &value.shape {
            Shape::Text(text) => setting(self.text(value, text), Context::Flow).into_owned(),
            Shape::List(items) => format!("[{}]", items.iter().map(|item| self.flow(item)).join(", ")),
            Shape::Map(entries) => {
                let mut pairs = entries.iter().map(|entry| {
                    format!("{}: {}", scalar(&entry.key, Context::Flow), self.flow(&entry.value))
                });
                format!("{{{}}}", pairs.join(", "))
            }
        }
    }
}

/// A switch or a decimal is meant as one here, and stays bare if any reader would give it back as it is.
fn setting(text: &str, context: Context) -> Cow<'_, str> {
    let is_decimal = text.contains('.') && text.parse::<f64>().is_ok_and(|number| number.to_string() == text);
    if is_decimal || matches!(text, "true" | "false") { text.into() } else { scalar(text, context) }
}

/// Whether a `|` block would read back as exactly `text`.
fn suits_a_block(text: &str) -> bool {
    let plain = |c: char| !c.is_control() && !c.is_whitespace() || " \t\n".contains(c);
    text.ends_with('\n')
        && !text.ends_with("\n\n")
        && !text.starts_with(char::is_whitespace)
        && text.chars().all(plain)
        && Source::new("", text).text == text
}
