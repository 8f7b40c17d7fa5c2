//! Reports and findings in pieces, for the page to lay out.

use oddball::front::diagnostic::Hint;
use oddball::front::diagnostic::suggestion::{edit, suggestion};
use oddball::front::source::{Source, Span};
use oddball::front::text::printable;
use oddball::{Diagnostic, Report};
use serde_json::{Value, json};

/// More would bury the first ones, and slow the page.
const MOST: usize = 100;

/// `figures` is what `oddball check --json` prints, but with the findings only counted.
pub fn report(report: &Report) -> Value {
    let mut rows = report.checked.as_ref().map(|checked| checked.rows()).unwrap_or_default();
    // The page draws the histogram from the figures.
    let mut above = "";
    rows.retain(|&(label, _)| {
        above = if label.is_empty() { above } else { label };
        !label.is_empty() || above != "steps"
    });
    let mut figures = report.json();
    figures["findings"] = report.findings.len().into();
    json!({"figures": figures, "rows": rows, "findings": list(&report.findings)})
}

pub fn list(findings: &[Diagnostic]) -> Value {
    findings.iter().take(MOST).map(finding).collect()
}

fn place(source: &Source, span: Span) -> Value {
    let point = |at: u32| [source.line_number(at as usize), source.column(at as usize)];
    json!({"file": source.name, "from": point(span.start), "to": point(span.end)})
}

fn finding(finding: &Diagnostic) -> Value {
    json!({
        "code": finding.code().name(),
        "severity": if finding.is_error() { "error" } else { "warning" },
        "message": printable(finding.message()),
        "label": finding.0.label,
        "place": finding.place().map(|(source, span)| place(source, span)),
        "notes": finding.0.notes,
        "hints": finding.0.hints.iter().map(|hint| pieces(hint, finding)).collect::<Value>(),
    })
}

/// A hint as text, with a list of settings in the place of each fix, or an edit in that of a suggested name.
fn pieces(hint: &Hint, finding: &Diagnostic) -> Value {
    if let Some(([before, name, after], (source, span))) = suggestion(&hint.text).zip(finding.place())
        && let Some((span, text)) = edit(source, span, name)
    {
        return json!([before, {"name": name, "place": place(source, span), "text": text}, after]);
    }
    let (mut pieces, mut rest) = (Vec::new(), &*hint.text);
    for fix in &hint.fixes {
        let (before, after) = rest.split_once(&fix.words).unwrap_or((rest, ""));
        pieces.extend([json!(before), json!(fix.settings)]);
        rest = after;
    }
    pieces.into_iter().chain([json!(rest)]).collect()
}

/// Without the terminal's styles. The user's own control characters have been made printable by now.
pub fn uncoloured(text: &str) -> String {
    let mut pieces = text.split('\x1b');
    pieces.next().into_iter().chain(pieces.filter_map(|piece| Some(piece.split_once('m')?.1))).collect()
}
