//! Changes to a YAML text that leave the rest of it as it was.

use std::ops::Range;

use super::comments::{comments, rescued};
use super::{Context, entry_line, scalar};
use crate::document::{Entry, Value};
use crate::source::{Source, Span};
use crate::text::keyword;
use crate::yaml::scan;

/// Changes to a text, which do not overlap.
pub struct Edits<'s> {
    source: &'s Source,
    changes: Vec<(Range<usize>, String)>,
}

impl<'s> Edits<'s> {
    pub fn new(source: &'s Source) -> Self {
        Self { source, changes: Vec::new() }
    }

    /// Replaces a scalar, with its quotes if it has them.
    pub fn replace_scalar(&mut self, span: Span, text: &str) {
        let quoted = usize::from(self.start_of(span) < span.start as usize);
        self.changes.push((
            span.start as usize - quoted..span.end as usize + quoted,
            scalar(text, Context::Flow).into(),
        ));
    }

    /// Replaces an entry of a block mapping by `lines`. A comment on its first line stays there, and the
    /// others move above it, with any `note` that would be lost.
    pub fn replace(&mut self, entry: &Entry, lines: &str) {
        let (extent, indent, lines) = (self.block_extent(entry), self.indent(entry), lines.trim());
        let mut old = comments(&self.source.text[self.source.line_range(extent.start).start..extent.end]);
        let beside = old.next().unwrap_or_default();
        let above: String = rescued(old, &entry.value, lines)
            .iter()
            .map(|comment| format!("{comment}\n{:indent$}", ""))
            .collect();
        if lines.is_empty() && beside.is_empty() && above.is_empty() {
            let line = self.source.line_range(extent.start).start;
            return self.changes.push((line.saturating_sub(1)..extent.end, String::new()));
        }
        let (first, rest) = lines.split_at(lines.find('\n').unwrap_or(lines.len()));
        self.changes.push((extent, format!("{above}{first}{beside}{rest}")));
    }

    pub fn insert_before(&mut self, entry: &Entry, lines: &str) {
        let start = self.source.line_range(entry.key_span.start as usize).start;
        self.changes.push((start..start, lines.to_owned()));
    }

    pub fn insert_after(&mut self, entry: &Entry, lines: &str) {
        let end = self.block_extent(entry).end;
        self.changes.push((end..end, format!("\n{}", lines.trim_end())));
    }

    /// Gives the mapping under `entry` these entries, each one line of YAML, in place of any with the same keys.
    /// A key without a colon only takes the old one out. A mapping in braces becomes a block.
    pub fn set(&mut self, entry: &Entry, lines: &[String]) -> Option<()> {
        let entries = entry.value.as_map()?;
        let key = |line: &str| keyword(line.split(':').next().unwrap_or_default()).into_owned();
        let is_entry = |line: &&String| line.contains(':');
        if self.is_flow(&entry.value) {
            let kept = entries.iter().filter(|old| lines.iter().all(|line| key(line) != keyword(&old.key)));
            let all =
                kept.map(|old| self.flow_text(old)).chain(lines.iter().filter(is_entry).map(String::as_str));
            let block = all.fold(format!("{}:\n", entry.key), |block, line| block + "  " + line + "\n");
            self.replace(entry, &self.level_with(entry, &block));
            return Some(());
        }
        for line in lines {
            match entry.value.entry(&key(line)) {
                Some(old) => self.replace(old, if is_entry(&line) { line } else { "" }),
                None if !is_entry(&line) => {}
                None => self.insert_after(entries.last()?, &self.level_with(entries.last()?, line)),
            }
        }
        Some(())
    }

    /// Adds entries at the end of a mapping.
    pub fn append(&mut self, mapping: &Value, entries: &[Entry]) {
        let Some(last) = mapping.as_map().and_then(<[Entry]>::last) else { return };
        for line in entries.iter().map(entry_line) {
            if self.is_flow(mapping) {
                let end = self.start_of(last.key_span) + self.flow_text(last).len();
                self.changes.push((end..end, format!(", {line}")));
            } else {
                self.insert_after(last, &self.level_with(last, &line));
            }
        }
    }

    /// `None` if changes overlap after all, as they can through aliases.
    pub fn apply(mut self) -> Option<String> {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut out, mut done) = (String::new(), 0);
        for (range, text) in &self.changes {
            out += self.source.text.get(done..range.start)?;
            out += text;
            done = range.end;
        }
        let text = format!("{}\n", (out + self.source.text.get(done..)?).trim_end());
        Some(if self.source.crlf { text.replace('\n', "\r\n") } else { text })
    }

    fn start_of(&self, scalar: Span) -> usize {
        scalar.start as usize - usize::from(self.source.text[..scalar.start as usize].ends_with(['"', '\'']))
    }

    /// Where an entry starts, with the `?` that may announce its key.
    fn start_of_entry(&self, key: Span) -> usize {
        let before = &self.source.text[..self.start_of(key)];
        before.trim_end_matches(' ').strip_suffix('?').unwrap_or(before).len()
    }

    /// `lines` moved right to stand level with `entry`.
    pub fn level_with(&self, entry: &Entry, lines: &str) -> String {
        let margin = " ".repeat(self.indent(entry));
        let indented = |line: &str| if line == "\n" { line.to_owned() } else { format!("{margin}{line}") };
        lines.split_inclusive('\n').map(indented).collect()
    }

    pub fn indent(&self, entry: &Entry) -> usize {
        self.source.column(self.start_of_entry(entry.key_span)) - 1
    }

    /// From the key to the end of the last line of its value.
    fn block_extent(&self, entry: &Entry) -> Range<usize> {
        let (start, indent) = (self.start_of_entry(entry.key_span), self.indent(entry));
        let mut end = self.source.line_range(start).end;
        for line in self.source.text[end..].lines() {
            let (content, depth) = (line.trim_start(), line.len() - line.trim_start().len());
            if content.is_empty() || content.starts_with('#') {
                continue;
            }
            let goes_on =
                content.starts_with(['}', ']']) || matches!(content.split(' ').next(), Some("-" | ":"));
            if depth < indent || depth == indent && !goes_on {
                break;
            }
            end = self.source.span_of(line).map_or(end, |span| span.end as usize);
        }
        start..end
    }

    /// The text of an entry inside `{}`.
    pub fn flow_text(&self, entry: &Entry) -> &'s str {
        let text = &self.source.text[self.start_of(entry.key_span)..];
        let end = scan::marks(text, 1).find(|mark| mark.depth == 0 || mark.depth == 1 && mark.symbol == b',');
        text[..end.map_or(text.len(), |mark| mark.at)].trim_end()
    }

    /// Whether a mapping is written in braces.
    pub fn is_flow(&self, mapping: &Value) -> bool {
        let before = self.source.text[..self.start_of_entry(mapping.span)].lines().rev();
        let mut code =
            before.map(|line| line[..line.len() - comments(line).next().map_or(0, str::len)].trim());
        code.find(|line| !line.is_empty()).is_some_and(|line| line.ends_with('{'))
    }
}
