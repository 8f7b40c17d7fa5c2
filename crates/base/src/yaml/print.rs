//! Writes back part of a document, such as the puzzle. This recurses no deeper than the document nests.

use std::borrow::Cow;

use itertools::Itertools;

use super::scalar::{self, Context, is_invisible_control, scalar};
use crate::document::{Entry, Shape, Value};
use crate::source::{Source, Span};

const LINE: usize = 100;

/// `key: text` as whole lines.
pub fn text_entry(key: &str, text: &str) -> String {
    Printer { changes: &[], quotes: None }.block(&scalar::key(key, 0), &Value::typed(text), 0)
}

/// An entry on one line, without its line break.
pub fn entry_line(entry: &Entry) -> String {
    format!("{}: {}", entry.key, Printer { changes: &[], quotes: None }.flow(&entry.value))
}

/// The `puzzle` key as whole lines. `changes` gives new text for the scalars at some places. Given `quotes`, an item
/// of a list is quoted only if it is so in that text.
pub fn puzzle(settings: &Value, changes: &[(Span, String)], quotes: Option<&Source>) -> String {
    Printer { changes, quotes }.block("puzzle:", settings, 0)
}

struct Printer<'a> {
    changes: &'a [(Span, String)],
    quotes: Option<&'a Source>,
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
            _ if indent + lead.len() + flow.len() < LINE && !flow.contains("\\n") && self.can_flow(value) => {
                return format!("{margin}{lead} {flow}\n");
            }
            Shape::List(items) => {
                let line = |item| match self.as_written(item) {
                    Some(text) => format!("{margin}  - {text}\n"),
                    None => self.block("-", item, indent + 2),
                };
                items.iter().map(line).collect()
            }
            Shape::Map(entries) => {
                let key = |key| scalar::key(key, indent + 2);
                entries.iter().map(|entry| self.block(&key(&entry.key), &entry.value, indent + 2)).collect()
            }
        };
        format!("{margin}{lead}\n{lines}")
    }

    /// An item of a list with its own quotes, or its own lack of them.
    fn as_written(&self, item: &Value) -> Option<String> {
        let (source, Shape::Text(text)) = (self.quotes?, &item.shape) else { return None };
        // It is going to be written with an escape, and then its quotes mean nothing.
        if text.contains(is_invisible_control) {
            return None;
        }
        let mark = if text.contains(['"', '\\']) { '\'' } else { '"' };
        let bare = || can_be_bare(text).then(|| text.to_string());
        item.is_quoted(source).then(|| format!("{mark}{text}{mark}")).or_else(bare)
    }

    /// Not if an item has to stay bare, and brackets would cut it.
    fn can_flow(&self, value: &Value) -> bool {
        let is_cut = |text: String| {
            !text.starts_with(['"', '\'']) && text.contains([',', '[', ']', '{', '}', ':', '?'])
        };
        match &value.shape {
            Shape::Text(_) => true,
            Shape::List(items) => {
                items.iter().all(|item| !self.as_written(item).is_some_and(is_cut) && self.can_flow(item))
            }
            Shape::Map(entries) => entries.iter().all(|entry| self.can_flow(&entry.value)),
        }
    }

    fn flow(&self, value: &Value) -> String {
        match &value.shape {
            Shape::Text(text) => setting(self.text(value, text), Context::Flow).into_owned(),
            Shape::List(items) => {
                let item = |item| self.as_written(item).unwrap_or_else(|| self.flow(item));
                format!("[{}]", items.iter().map(item).join(", "))
            }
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
pub fn setting(text: &str, context: Context) -> Cow<'_, str> {
    let is_decimal = text.contains('.') && text.parse::<f64>().is_ok_and(|number| number.to_string() == text);
    if is_decimal || matches!(text, "true" | "false") { text.into() } else { scalar(text, context) }
}

/// Whether `text` is a plain scalar after the `-` of a list.
fn can_be_bare(text: &str) -> bool {
    let rest = text.strip_prefix('-').unwrap_or(text);
    rest.starts_with(|c| !" ?:,[]{}#&*!|>'\"%@`".contains(c))
        && !text.ends_with([' ', ':'])
        && ![": ", " #"].iter().any(|mark| text.contains(mark))
        && !text.contains(char::is_control)
        && Source::new("", text).text == text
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
