//! A map of a puzzle whose cases are cells: each shaded by the steps that it takes, or the hunt for one of them.

use std::fmt::Write;

use itertools::Itertools;
use oddball_rules::{Board, Case};

use super::drawing::Drawing;
use super::look::HIGHLIGHT;

const AXIS: f64 = 28.0;
/// The heading and the numbers of the columns.
const TOP: f64 = 40.0;

/// A column and a row, from the top left.
type Cell = (u32, u32);

#[derive(Clone)]
pub struct Grid {
    /// The coordinates as printed, from the left and from the top.
    columns: Vec<i64>,
    rows: Vec<i64>,
    /// Each cell with its steps, `None` if it fails.
    steps: Vec<(Cell, Option<u32>)>,
    /// The guesses for the highlighted case, each with two corners of the cells that were left before it.
    pub trail: Vec<(Cell, [Cell; 2])>,
}

impl Grid {
    /// Above this the cells would be specks, and the file huge.
    pub const MOST_CELLS: u32 = 128 * 128;

    /// `None` unless the board is a grid.
    pub fn new(board: Board, steps: Vec<Option<u32>>, trail: &[(Case, &[Case])]) -> Option<Self> {
        let Board::Grid { width, height, first, north_is_up } = board else { return None };
        let flipped = |y: u32| if north_is_up { height - 1 - y } else { y };
        let cell = |case: Case| (case / height, flipped(case % height));
        let corners = |cases: &[Case]| {
            let ends = |axis: fn(Cell) -> u32| {
                cases.iter().map(|&case| axis(cell(case))).minmax().into_option().unwrap_or_default()
            };
            let (columns, rows) = (ends(|cell| cell.0), ends(|cell| cell.1));
            [(columns.0, rows.0), (columns.1, rows.1)]
        };
        Some(Self {
            columns: (0..width).map(|x| first + i64::from(x)).collect(),
            rows: (0..height).map(|row| first + i64::from(flipped(row))).collect(),
            steps: (0..).map(cell).zip(steps).collect(),
            trail: trail.iter().map(|&(guess, cases)| (cell(guess), corners(cases))).collect(),
        })
    }

    /// With so many guesses of the trail. With none, it shows the steps of every cell.
    pub(super) fn draw(&self, guesses: usize) -> Drawing {
        let size = (310.0 / self.columns.len().max(self.rows.len()) as f64).floor().clamp(4.0, 26.0);
        let corner = |(column, row): Cell| (AXIS + f64::from(column) * size, TOP + f64::from(row) * size);
        let text = |class: &str, x: f64, y: f64, words: &dyn std::fmt::Display| {
            format!(r#"<text class="{class}" x="{x}" y="{y}">{words}</text>"#)
        };
        let within = |ink: &str, (x, y): (f64, f64), words: &dyn std::fmt::Display| {
            text(&format!("{ink} middle"), x + size / 2.0 - 0.5, y + size / 2.0 + 4.0, words)
        };
        let heading = if guesses == 0 {
            "Guesses for each cell; north is up"
        } else {
            "Each guess, and the cells left for it"
        };
        let mut out = text("caption", AXIS, 14.0, &heading);
        let every = (20.0 / size).ceil() as usize;
        for (column, index) in self.columns.iter().zip(0..).step_by(every) {
            out += &text("detail middle", corner((index, 0)).0 + size / 2.0, TOP - 6.0, column);
        }
        for (row, index) in self.rows.iter().zip(0..).step_by(every) {
            out += &text("detail end", AXIS - 6.0, corner((0, index)).1 + size / 2.0 + 4.0, row);
        }
        let worst = self.steps.iter().filter_map(|cell| cell.1).max().unwrap_or(1).max(2);
        for &(cell, steps) in &self.steps {
            let ((x, y), side) = (corner(cell), size - 1.0);
            let (fill, ink, mark) = match steps {
                _ if guesses > 0 => (blend(1.0), "", String::new()),
                Some(steps) => {
                    let pale = f64::from(worst - steps) / f64::from(worst - 1);
                    (blend(pale), if pale < 0.25 { "on-dark" } else { "on-light" }, steps.to_string())
                }
                None => ("#c62828".to_owned(), "on-dark", "✗".to_owned()),
            };
            let _ = write!(
                out,
                "\n<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" fill=\"{fill}\"/>"
            );
            out.extend((size >= 14.0 && !mark.is_empty()).then(|| within(ink, (x, y), &mark)));
        }
        let trail = &self.trail[..guesses.min(self.trail.len())];
        for (_, [from, to]) in trail.iter().skip(1) {
            let ((x, y), (right, bottom)) = (corner(*from), corner(*to));
            let (width, height) = (right + size - 1.0 - x, bottom + size - 1.0 - y);
            let _ = write!(out, r#"<rect class="left" x="{x}" y="{y}" width="{width}" height="{height}"/>"#);
        }
        for ((guess, _), number) in trail.iter().zip(1..) {
            let ((x, y), half) = (corner(*guess), (size - 1.0) / 2.0);
            let _ = write!(out, r#"<circle cx="{}" cy="{}" r="9" fill="{HIGHLIGHT}"/>"#, x + half, y + half);
            out += &within("on-dark", (x, y), &number);
        }
        let (width, height) = corner((self.columns.len() as u32, self.rows.len() as u32));
        Drawing { markup: out, width: width.max(300.0), height }
    }
}

/// From deep blue at 0 to pale blue at 1.
fn blend(pale: f64) -> String {
    let channel = |deep: f64, light: f64| (deep + (light - deep) * pale).round() as u8;
    format!("#{:02x}{:02x}{:02x}", channel(47.0, 232.0), channel(96.0, 240.0), channel(176.0, 254.0))
}
