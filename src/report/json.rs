//! A report as JSON. Scripts rely on these fields: add, but never rename or remove.

use std::borrow::Cow;

use oddball_base::diagnostic::Diagnostic;
use serde_json::{Map, Value, json};

use super::Report;

/// JSON with the same meaning, that a terminal shows and does not obey. JSON itself escapes only the controls
/// below the space; the others, and the marks that turn text round, can stand only inside its strings.
pub fn inert(json: &str) -> Cow<'_, str> {
    let is_active = |c| matches!(c, '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !json.contains(is_active) {
        return json.into();
    }
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if is_active(c) { escaped += &format!("\\u{:04x}", u32::from(c)) } else { escaped.push(c) }
    }
    escaped.into()
}

impl Report {
    /// The one-line object that `oddball check --json` prints.
    pub fn to_json(&self) -> String {
        inert(&self.json().to_string()).into_owned()
    }

    #[doc(hidden)]
    pub fn json(&self) -> Value {
        let mut object = json!({"file": self.file, "verdict": self.verdict().to_string()});
        if let Some(checked) = &self.checked {
            let figures = &checked.figures;
            let histogram: Map<_, _> =
                figures.histogram.iter().map(|(steps, n)| (steps.to_string(), json!(n))).collect();
            object["puzzle"] = json!(checked.puzzle);
            checked.caveat.inspect(|words| object["caveat"] = json!(words));
            if !checked.read.is_empty() {
                object["read"] = json!(checked.read);
            }
            object["limit"] = json!(checked.limit);
            object["cases"] = json!(figures.cases);
            object["failed"] = json!(figures.failed);
            object["worst"] = json!(figures.worst());
            object["total"] = json!(figures.total());
            object["mean"] = json!(figures.mean);
            object["histogram"] = Value::Object(histogram);
            if figures.worst_cost.is_some() {
                object["worst_cost"] = json!(figures.worst_cost);
                object["mean_cost"] = json!(figures.mean_cost);
            }
            if let Some(risks) = &figures.risks {
                object["errors"] = json!(checked.errors);
                risks.add_to(&mut object);
            }
            if !checked.works_if.is_empty() {
                object["works_if"] = json!(checked.works_if);
            }
        }
        object["findings"] = self.findings.iter().map(Diagnostic::json).collect();
        object
    }
}
