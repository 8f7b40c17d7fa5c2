//! Draws a diagnostic around its source lines.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use itertools::Itertools;

use super::Diagnostic;
use crate::source::{Source, Span};
use crate::text::printable;

impl Diagnostic {
    #[doc(hidden)]
    pub fn render(&self, colour: bool) -> String {
        let details = &self.0;
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group =
            Group::with_title(level.primary_title(printable(&details.message)).id(self.code().name()));
        if let Some((source, span)) = self.place() {
            let others =
                details.others.iter().map(|(span, label)| (AnnotationKind::Context, *span, label.as_str()));
            let marks = [(AnnotationKind::Primary, span, details.label.as_str())].into_iter().chain(others);
            group = group.element(excerpt(source, &marks.collect_vec()));
        }
        let lines = |text: &str| text.lines().map(printable).join("\n");
        let group = group
            .elements(details.notes.iter().map(|note| Level::NOTE.message(lines(note))))
            .elements(self.hints().map(|hint| Level::HELP.message(lines(hint))));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

/// Only the lines from the first mark to the last, so that the cost does not grow with the file.
fn excerpt<'a>(
    source: &'a Source,
    marks: &[(AnnotationKind, Span, &'a str)],
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let snap = |offset: u32| source.text.floor_char_boundary(offset as usize);
    let first = marks.iter().map(|(_, span, _)| snap(span.start)).min().unwrap_or_default();
    let last = marks.iter().map(|(_, span, _)| snap(span.end)).max().unwrap_or_default();
    let (start, end) = (source.line_range(first).start, source.line_range(last).end);
    let annotations = marks.iter().map(|&(kind, span, label)| {
        let label = Some(printable(label)).filter(|label| !label.is_empty());
        kind.span(snap(span.start) - start..snap(span.end) - start).label(label)
    });
    Snippet::source(&source.text[start..end])
        .line_start(source.line_number(start))
        .path(printable(&source.name))
        .annotations(annotations)
}

impl super::Verdict {
    #[doc(hidden)]
    pub fn style(self) -> Style {
        let colour = if self == Self::Proved { AnsiColor::Green } else { AnsiColor::Red };
        colour.on_default().bold()
    }
}
