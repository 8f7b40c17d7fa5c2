//! Strategies back to YAML text.
//!
//! `tree` writes a whole strategy, naming each subtree that is shared. `splice` keeps a person's file as it is,
//! and only replaces the text of each gap with the tree that fills it. Either way the caller reads the result
//! back before anyone sees it.

mod plan;
mod splice;
mod tree;

use oddball_base::text::printable;
pub use plan::{answers, plan};
pub use splice::{Original, fill_in};
pub use tree::TreeWriter;

use crate::dag::Dag;

/// The format version that this release reads and writes.
pub const VERSION: u64 = 1;

/// The `strategy` key, and `nodes` if any subtree is shared or lies deep.
pub fn strategy(dag: &Dag) -> String {
    let mut writer = TreeWriter::new(dag);
    let strategy = writer.block_entry("strategy", dag.root(), 0);
    strategy + &writer.named_nodes()
}

/// Rows of any length as CSV. A cell that a spreadsheet would run as a formula is marked as text.
pub fn csv(rows: impl Iterator<Item = Vec<String>>) -> String {
    let is_formula = |cell: &str| {
        cell.starts_with(['=', '+', '-', '@']) && cell.contains(|c: char| !"-0123456789,".contains(c))
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        let cells =
            row.iter().map(|cell| format!("{}{}", if is_formula(cell) { "'" } else { "" }, printable(cell)));
        // Writing to memory cannot fail.
        let _ = writer.write_record(cells);
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}
