//! Laying out source text.

use itertools::Itertools;
use oddball_base::text::printable;

use crate::report::inert;

/// Puts each slot's text where `@name@` stands, in one pass, so that users' text is never taken for a slot.
/// A line that starts with `+` is only for a tree that `measures`, and one with `-` only for one that does not.
pub fn fill(template: &str, measures: bool, slots: &[(&str, &str)]) -> String {
    let (kept, dropped) = if measures { ('+', '-') } else { ('-', '+') };
    let mut out = String::new();
    for line in template.lines().filter(|line| !line.starts_with(dropped)) {
        let mut pieces = line.strip_prefix(kept).unwrap_or(line).split('@');
        out.extend(pieces.next());
        let mut is_open = false;
        for piece in pieces {
            let slot = slots.iter().find(|(name, _)| !is_open && *name == piece);
            // An `@` that opens no slot is the language's own.
            out.extend((slot.is_none() && !is_open).then_some('@'));
            out += slot.map_or(piece, |(_, text)| text);
            is_open = slot.is_some();
        }
        out.push('\n');
    }
    out
}

/// Lines of a list between its brackets, each indented and on a new line.
pub fn block(indent: &str, lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("\n{indent}{line}")).collect()
}

/// An entry of such a list that is a list itself: on one line if it fits, and otherwise an item to a line.
pub fn entry(indent: &str, open: String, items: Vec<String>, close: &str) -> String {
    const WIDTH: usize = 100;
    let line = format!("{open}{}{close}", items.join(", "));
    if indent.len() + line.len() <= WIDTH {
        return line;
    }
    let items = block(&indent.repeat(2), items.into_iter().map(|item| item + ","));
    format!("{open}{items}\n{indent}{close}")
}

/// Each line behind a `mark`, with nothing in it that could end the line.
pub fn comment(mark: &str, lines: &[String]) -> String {
    lines.iter().map(|line| format!("{mark} {}", one_line(line)).trim_end().to_owned()).join("\n")
}

pub fn one_line(text: &str) -> String {
    printable(text).replace(['\u{2028}', '\u{2029}'], " ")
}

/// A string as JSON writes it, which Python and JavaScript read alike.
pub fn quoted(text: &str) -> String {
    inert(&serde_json::Value::from(text).to_string()).into_owned()
}

#[test]
fn a_slot_is_filled_once_and_other_marks_stay() {
    let template = "@a@@b@ /** @param @b@ */\n+measures\n-asks";
    assert_eq!(fill(template, false, &[("a", "@b@"), ("b", "-")]), "@b@- /** @param - */\nasks\n");
}
