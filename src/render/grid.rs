//! A map of a puzzle whose cases are cells, each shaded by the steps that it takes.

use std::fmt::Write;

use oddball_rules::Case;

use super::drawing::Drawing;
use super::look::HIGHLIGHT;

const AXIS: f64 = 30.0;
const HEADING: f64 = 24.0;

pub struct Grid {
    /// The coordinates as printed, from the left and from the top.
    pub columns: Vec<i64>,
    pub rows: Vec<i64>,
    /// Row by row: each cell's steps, `None` if it fails.
    pub steps: Vec<Option<u32>>,
    pub lit: Option<usize>,
}

impl Grid {
    /// Above this the cells would be specks, and the file huge.
    pub const MOST_CELLS: u32 = 128 * 128;

    /// `cell` gives the case at a column and a row.
    pub fn new(
        (columns, rows): (Vec<i64>, Vec<i64>),
        cell: impl Fn(usize, usize) -> Case,
        steps: &[Option<u32>],
        lit: Option<Case>,
    ) -> Self {
        let cases =
            itertools::iproduct!(0..rows.len(), 0..columns.len()).map(|(row, column)| cell(column, row));
        Self {
            steps: cases.clone().map(|case| steps[case as usize]).collect(),
            lit: cases.clone().position(|case| Some(case) == lit),
            columns: columns.clone(),
            rows: rows.clone(),
        }
    }

    fn cell_size(&self) -> f64 {
        (640.0 / self.columns.len().max(self.rows.len()) as f64).floor().clamp(4.0, 26.0)
    }

    pub(super) fn draw(&self) -> Drawing {
        let size = self.cell_size();
        let corner = |index: usize| {
            let (column, row) = (index % self.columns.len(), index / self.columns.len());
            (AXIS + column as f64 * size, HEADING + AXIS - 8.0 + row as f64 * size)
        };
        let mut out = format!(
            r#"<text class="caption" x="{AXIS}" y="14">Guesses for each cell: darker is more; north is up</text>"#
        );
        let every = (26.0 / size).ceil() as usize;
        for (index, column) in self.columns.iter().enumerate().step_by(every) {
            let (x, y) = corner(index);
            let _ = write!(
                out,
                r#"<text class="detail middle" x="{}" y="{}">{column}</text>"#,
                x + size / 2.0,
                y - 6.0
            );
        }
        for (index, row) in self.rows.iter().enumerate().step_by(every) {
            let (x, y) = corner(index * self.columns.len());
            let _ = write!(
                out,
                r#"<text class="detail end" x="{}" y="{}">{row}</text>"#,
                x - 6.0,
                y + size / 2.0 + 4.0
            );
        }
        let worst = self.steps.iter().flatten().max().copied().unwrap_or(1).max(2);
        for (index, steps) in self.steps.iter().enumerate() {
            let ((x, y), side) = (corner(index), size - 1.0);
            let (fill, ink, mark) = match *steps {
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
            if size >= 14.0 {
                let _ = write!(
                    out,
                    r#"<text class="{ink} middle" x="{}" y="{}">{mark}</text>"#,
                    x + side / 2.0,
                    y + side / 2.0 + 4.0
                );
            }
        }
        if let Some((x, y)) = self.lit.map(corner) {
            let _ = write!(
                out,
                r#"<rect x="{x}" y="{y}" width="{0}" height="{0}" fill="none" stroke="{HIGHLIGHT}" stroke-width="3.5"/>"#,
                size - 1.0
            );
        }
        let side = |cells: &[i64]| AXIS + cells.len() as f64 * size;
        Drawing { markup: out, width: side(&self.columns).max(380.0), height: HEADING + side(&self.rows) }
    }
}

/// From deep blue at 0 to pale blue at 1.
fn blend(pale: f64) -> String {
    let channel = |deep: f64, light: f64| (deep + (light - deep) * pale).round() as u8;
    format!("#{:02x}{:02x}{:02x}", channel(47.0, 232.0), channel(96.0, 240.0), channel(176.0, 254.0))
}
