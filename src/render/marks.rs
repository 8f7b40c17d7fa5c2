//! An outcome on a branch: text, or the pegs and tiles of a game. Shapes differ as well as colours.

use itertools::Itertools;

use super::escape;
use super::layout::{self, SMALL};
use crate::puzzle::Board;

const STEP: f64 = 14.0;

pub fn width(board: &Board, outcome: &str) -> f64 {
    match board {
        Board::Tiles => outcome.len() as f64 * STEP,
        Board::Pegs { .. } => layout::width(outcome, SMALL) + pegs(outcome).count() as f64 * 11.0 + 4.0,
        _ => layout::width(outcome, SMALL),
    }
}

/// For each peg of a score such as `1b2w`, whether it is black.
fn pegs(outcome: &str) -> impl Iterator<Item = bool> {
    let counts = outcome.split(['b', 'w']).map(|count| count.parse().unwrap_or(0));
    counts.zip([true, false]).flat_map(|(count, black)| std::iter::repeat_n(black, count))
}

/// `x` and `y` are the start of the baseline.
pub fn draw(board: &Board, outcome: &str, x: f64, y: f64) -> String {
    let text = || format!(r#"<text class="outcome" x="{x}" y="{y}">{}</text>"#, escape(outcome));
    match board {
        Board::Tiles => {
            let tile = |(index, mark): (usize, char)| {
                let (class, inset, radius) = match mark {
                    'G' => ("green", 0.0, 1),
                    'Y' => ("yellow", 0.0, 6),
                    _ => ("grey", 2.0, 1),
                };
                let (x, y, side) = (x + index as f64 * STEP + inset, y - 10.0 + inset, 12.0 - 2.0 * inset);
                format!(
                    r#"<rect class="{class}" x="{x}" y="{y}" width="{side}" height="{side}" rx="{radius}"/>"#
                )
            };
            format!(
                "<g><title>{}</title>{}</g>",
                escape(outcome),
                outcome.chars().enumerate().map(tile).join("")
            )
        }
        Board::Pegs { .. } => {
            let peg = |(index, black): (usize, bool)| {
                let (class, x) = (
                    if black { "black" } else { "white" },
                    x + layout::width(outcome, SMALL) + 6.0 + index as f64 * 11.0,
                );
                format!(r#"<circle class="{class}" cx="{x}" cy="{}" r="4"/>"#, y - 4.0)
            };
            text() + &pegs(outcome).enumerate().map(peg).join("")
        }
        _ => text(),
    }
}
