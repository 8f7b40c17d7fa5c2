//! The tick-and-cross grid of puzzle books: a staircase with one block for each two categories.

use std::fmt::Write;

use itertools::Itertools;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Audit, Mark};
use crate::kinds::logic::grid::Category;
use crate::render::{self, Caption, escape, text_width};
use crate::text::{printable, shorten};

impl Mark {
    fn sign(self) -> char {
        match self {
            Self::Certain => '✓',
            Self::Excluded => '✗',
            Self::Open => '·',
        }
    }
}

impl Audit {
    /// Each band of rows, with the categories across it. The first band has them all.
    fn bands(&self) -> impl Iterator<Item = (&Category, &[Category])> {
        let all = &self.clues.grid.categories;
        [(&all[0], &all[1..])].into_iter().chain((2..all.len()).rev().map(|band| (&all[band], &all[1..band])))
    }

    fn label(&self, item: usize) -> String {
        shorten(&printable(&self.clues.grid.items[item].name), 16).into_owned()
    }

    pub(super) fn chart_text(&self) -> Vec<String> {
        let grid = &self.clues.grid;
        let margin = (0..grid.items.len()).map(|item| self.label(item).width()).max().unwrap_or(0);
        let line = |label: &str, across: &[Category], cell: &dyn Fn(usize) -> char| {
            let padded = |c: char| if c.width() == Some(2) { c.to_string() } else { format!("{c} ") };
            let blocks = across
                .iter()
                .map(|category| format!("│ {}", category.items.clone().map(cell).map(padded).join("")));
            format!("{}{label} {}│", " ".repeat(margin - label.width()), blocks.collect::<String>())
        };
        // Column headings read downward, and end on the last line.
        let height = grid.attributes().map(|item| self.label(item).chars().count()).max().unwrap_or(0);
        let heading = |level| {
            line("", &grid.categories[1..], &|item| self.label(item).chars().nth_back(level).unwrap_or(' '))
        };
        let mut lines = (0..height).rev().map(heading).collect_vec();
        for (down, across) in self.bands() {
            let rules =
                across.iter().map(|category| format!("┼{}", "─".repeat(2 * category.items.len() + 1)));
            lines.push(format!("{}{}┤", "─".repeat(margin + 1), rules.collect::<String>()));
            lines.extend(
                down.items
                    .clone()
                    .map(|row| line(&self.label(row), across, &|column| self.mark(row, column).sign())),
            );
        }
        lines
    }

    pub fn chart_svg(&self, title: &str) -> String {
        const CELL: f64 = 24.0;
        const GAP: f64 = 6.0;
        let grid = &self.clues.grid;
        let margin =
            (0..grid.items.len()).map(|item| text_width(&self.label(item), 13.0)).fold(0.0, f64::max) + 34.0;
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
        let name = |category: &Category| {
            shorten(&printable(&category.name), 3 * category.items.len() + 1).into_owned()
        };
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
                .for_each(|item| text("name", (left(item) + 16.0, margin - 8.0), -90, &self.label(item)));
        }
        let (mut y, mut cells) = (margin, String::new());
        for (down, across) in self.bands() {
            text("caption middle", (10.0, y + down.items.len() as f64 * CELL / 2.0), -90, &name(down));
            for row in down.items.clone() {
                text("name end", (margin - 8.0, y + 17.0), 0, &self.label(row));
                for column in across.iter().flat_map(|category| category.items.clone()) {
                    let (x, mark) = (left(column), self.mark(row, column));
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
        let key = if self.possible.is_some() {
            "Tick: certain. Cross: excluded. Shaded: open."
        } else {
            "Stopped before any cell was settled."
        };
        let lines = vec![format!("The clues have {}. {key}", self.count())];
        let body =
            render::Drawing { markup: out + &cells, width: left(grid.items.len() - 1) + CELL, height: y };
        render::page(&Caption { title: printable(title).into(), lines }, body).markup
    }
}
