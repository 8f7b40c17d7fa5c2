//! The tick-and-cross grid of a logic puzzle's clues, as SVG.

use std::fmt::Write;

use oddball_base::text::{printable, shorten};
use oddball_kinds::logic::audit::{Audit, Mark};
use oddball_kinds::logic::grid::Category;

use super::{Caption, Drawing, escape, page, text_width};

/// The picture for `oddball clues -o`.
pub fn clue_grid(audit: &Audit, title: &str) -> Drawing {
    const CELL: f64 = 24.0;
    const GAP: f64 = 6.0;
    let grid = audit.grid();
    let margin =
        (0..grid.items.len()).map(|item| text_width(&audit.label(item), 13.0)).fold(0.0, f64::max) + 34.0;
    let left = |item: usize| {
        margin + (item - grid.size) as f64 * CELL + (grid.items[item].category - 1) as f64 * GAP
    };
    let mut out = String::new();
    let mut text = |class: &str, (x, y): (f64, f64), turn: i32, words: &str| {
        let _ = writeln!(
            out,
            r#"<text class="{class}" transform="translate({x} {y}) rotate({turn})">{}</text>"#,
            escape(words)
        );
    };
    let name =
        |category: &Category| shorten(&printable(&category.name), 3 * category.items.len() + 1).into_owned();
    for category in &grid.categories[1..] {
        text(
            "caption middle",
            (left(category.items.start) + category.items.len() as f64 * CELL / 2.0, 10.0),
            0,
            &name(category),
        );
        category
            .items
            .clone()
            .for_each(|item| text("name", (left(item) + 16.0, margin - 8.0), -90, &audit.label(item)));
    }
    let (mut y, mut cells) = (margin, String::new());
    for (down, across) in audit.bands() {
        text("caption middle", (10.0, y + down.items.len() as f64 * CELL / 2.0), -90, &name(down));
        for row in down.items.clone() {
            text("name end", (margin - 8.0, y + 17.0), 0, &audit.label(row));
            for column in across.iter().flat_map(|category| category.items.clone()) {
                let (x, mark) = (left(column), audit.mark(row, column));
                let (class, strokes) = match mark {
                    Mark::Certain => ("solved", "m6 13l4 5 8-11"),
                    Mark::Excluded => ("empty", "m8 8l8 8m0-8l-8 8"),
                    Mark::Open => ("open", ""),
                };
                let ink = if mark == Mark::Certain { "tick" } else { "branch" };
                let _ = writeln!(
                    cells,
                    r#"<rect class="{class}" x="{x}" y="{y}" width="{CELL}" height="{CELL}"/><path class="{ink}" d="M{x} {y}{strokes}"/>"#
                );
            }
            y += CELL;
        }
        y += GAP;
    }
    let key = if audit.has_marks() {
        "Tick: certain. Cross: excluded. Shaded: open."
    } else {
        "Stopped before any cell was settled."
    };
    let lines = vec![format!("The clues have {}. {key}", audit.count())];
    let body = Drawing { markup: out + &cells, width: left(grid.items.len() - 1) + CELL, height: y };
    page(&Caption { title: printable(title).into(), lines }, body)
}
