//! An outcome on a branch: text, or the pegs and tiles of a game. Shapes differ as well as colours.

use itertools::Itertools;
use oddball_rules::Mark;

use super::escape;
use super::typeset::{self, SMALL, leading};

const TILE: f64 = 14.0;
const PEG: f64 = 11.0;

/// Tiles say all that the text does, so they stand in its place. Pegs follow it.
fn is_tiled(marks: &[Mark]) -> bool {
    matches!(marks.first(), Some(Mark::Green | Mark::Yellow | Mark::Grey))
}

fn lines(outcome: &str) -> Vec<String> {
    typeset::wrap(outcome, SMALL, 190.0, 40)
}

/// Its width and height.
pub fn size(outcome: &str, marks: &[Mark]) -> (f64, f64) {
    let lines = lines(outcome);
    let text = lines.iter().map(|line| typeset::width(line, SMALL)).fold(0.0, f64::max);
    let width = match marks.len() as f64 {
        0.0 => text,
        tiles if is_tiled(marks) => tiles * TILE,
        pegs => text + pegs * PEG + 4.0,
    };
    (width, lines.len() as f64 * leading(SMALL))
}

/// `x` and `top` are the top left corner. If `centred`, each line of text stands in the middle.
pub fn draw(outcome: &str, marks: &[Mark], x: f64, top: f64, centred: bool) -> String {
    let y = top + SMALL;
    let tile = |index: f64, class: &str, inset: f64, radius: u32| {
        let (x, y, side) = (x + index * TILE + inset, y - 10.0 + inset, 12.0 - 2.0 * inset);
        format!(r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" rx="{radius}"/>"#)
    };
    let peg = |index: f64, class: &str| {
        let x = x + typeset::width(outcome, SMALL) + 6.0 + index * PEG;
        format!(r#"<circle class="{class}" cx="{x}" cy="{}" r="4"/>"#, y - 4.0)
    };
    let shape = |(mark, index): (&Mark, f64)| match mark {
        Mark::Green => tile(index, "green", 0.0, 1),
        Mark::Yellow => tile(index, "yellow", 0.0, 6),
        Mark::Grey => tile(index, "grey", 2.0, 1),
        Mark::Black => peg(index, "black"),
        Mark::White => peg(index, "white"),
    };
    let shapes = marks.iter().zip((0..).map(f64::from)).map(shape).join("");
    if is_tiled(marks) {
        return format!("<g><title>{}</title>{shapes}</g>", escape(outcome));
    }
    let (class, x) = if centred && shapes.is_empty() {
        ("outcome middle", x + size(outcome, marks).0 / 2.0)
    } else {
        ("outcome", x)
    };
    let line = |(line, row): (String, u32)| {
        format!(
            r#"<text class="{class}" x="{x}" y="{}">{}</text>"#,
            y + f64::from(row) * leading(SMALL),
            escape(&line)
        )
    };
    lines(outcome).into_iter().zip(0..).map(line).join("") + &shapes
}
