//! A finding as JSON. Scripts rely on these fields: add, but never rename or remove.

use serde_json::{Value, json};

use super::Diagnostic;

impl Diagnostic {
    #[doc(hidden)]
    pub fn json(&self) -> Value {
        let witnesses = &self.0.witnesses;
        let path = witnesses
            .path
            .iter()
            .map(|(question, outcome)| json!({"question": question, "outcome": outcome}));
        json!({
            "code": self.code().name(),
            "severity": if self.is_error() { "error" } else { "warning" },
            "message": self.sentence(),
            "file": self.file(),
            "line": self.line(),
            "column": self.column(),
            "count": witnesses.count,
            "cases": witnesses.cases,
            "path": path.collect::<Value>(),
        })
    }
}
