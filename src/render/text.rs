//! An indented tree for the terminal.

use std::fmt::Write;

use super::view::{View, preorder};

/// Deeper levels are numbered, not indented, so that the output grows with the tree and not its square.
const DEEPEST: usize = 40;

pub fn draw(view: &View) -> String {
    let mut out = if view.bare {
        String::new()
    } else {
        format!("{}\n{}\n\n", view.caption.title, view.caption.lines.join("\n")).trim_start().to_owned()
    };
    // For each level above the item in hand, how many siblings are still to come.
    let mut to_come: Vec<usize> = Vec::new();
    for item in preorder(&view.items) {
        to_come.truncate(item.depth as usize);
        if let Some((own, above)) = to_come.split_last_mut() {
            *own -= 1;
            out.extend(above.iter().take(DEEPEST).map(|&left| if left > 0 { "│  " } else { "   " }));
            let level = if above.len() > DEEPEST { format!("[{}] ", item.depth) } else { String::new() };
            let _ = write!(out, "{}─ {level}{}: ", if *own > 0 { '├' } else { '└' }, item.outcome);
        }
        let detail = if item.detail.is_empty() { String::new() } else { format!("  ({})", item.detail) };
        let notes: String = item.notes.iter().map(|note| format!("  [{note}]")).collect();
        let setup = if item.setup.is_empty() { String::new() } else { format!("[{}] ", item.setup) };
        let _ =
            writeln!(out, "{setup}{}{notes}{detail}{}", item.heading(), if item.lit { "  ◀" } else { "" });
        to_come.push(item.children.len());
    }
    out
}
