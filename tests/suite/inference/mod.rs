//! How a table is read with no setting.

mod cells;
mod doubts;
mod roles;
mod stored;

use serde_json::Value;

use crate::support::Sandbox;

/// The report of solving `table` with these flags.
fn solved(table: &str, flags: &str) -> Value {
    Sandbox::new().feed(&format!("solve - --json {flags}"), table).json()
}

fn file(table: &str, settings: &str, strategy: &str) -> String {
    format!("puzzle: {{kind: table, csv: {table:?}, {settings}}}\nstrategy: {strategy}\n")
}
