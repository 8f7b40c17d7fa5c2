//! An outcome on a branch: text, or the pegs and tiles of a game. Shapes differ as well as colours.

use itertools::Itertools;

use super::escape;
use super::typeset::{self, SMALL};
use super::view::Item;
use crate::puzzle::Mark;

const TILE: f64 = 14.0;
const PEG: f64 = 11.0;

/// Tiles say all that the text does, so they stand in its place. Pegs follow it.
fn is_tiled(item: &Item) -> bool {
    matches!(item.marks.first(), Some(Mark::Green | Mark::Yellow | Mark::Grey))
}

/// Of the outcome that leads to `item`.
pub fn width(item: &Item) -> f64 {
    match item.marks.len() as f64 {
        0.0 => typeset::width(&item.outcome, SMALL),
        tiles if is_tiled(item) => tiles * TILE,
        pegs => typeset::width(&item.outcome, SMALL) + pegs * PEG + 4.0,
    }
}

/// `x` and `y` are the start of the baseline.
pub fn draw(item: &Item, x: f64, y: f64) -> String {
    let tile = |index: f64, class: &str, inset: f64, radius: u32| {
        let (x, y, side) = (x + index * TILE + inset, y - 10.0 + inset, 12.0 - 2.0 * inset);
        format!(r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" rx="{radius}"/>"#)
    };
    let peg = |index: f64, class: &str| {
        let x = x + typeset::width(&item.outcome, SMALL) + 6.0 + index * PEG;
        format!(r#"<circle class="{class}" cx="{x}" cy="{}" r="4"/>"#, y - 4.0)
    };
    let shape = |(mark, index): (&Mark, f64)| match mark {
        Mark::Green => tile(index, "green", 0.0, 1),
        Mark::Yellow => tile(index, "yellow", 0.0, 6),
        Mark::Grey => tile(index, "grey", 2.0, 1),
        Mark::Black => peg(index, "black"),
        Mark::White => peg(index, "white"),
    };
    let (text, shapes) =
        (escape(&item.outcome), item.marks.iter().zip((0..).map(f64::from)).map(shape).join(""));
    if is_tiled(item) {
        format!("<g><title>{text}</title>{shapes}</g>")
    } else {
        format!(r#"<text class="outcome" x="{x}" y="{y}">{text}</text>{shapes}"#)
    }
}
