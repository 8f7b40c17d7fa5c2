//! The tick-and-cross grid of puzzle books: a staircase with one block for each two categories.

use itertools::Itertools;
use oddball_base::text::{printable, shorten};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{Audit, Mark};
use crate::logic::grid::{Category, Grid};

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
    pub fn grid(&self) -> &Grid {
        &self.clues.grid
    }

    /// Whether the audit got as far as the cells.
    pub fn has_marks(&self) -> bool {
        self.possible.is_some()
    }

    /// Each band of rows, with the categories across it. The first band has them all.
    pub fn bands(&self) -> impl Iterator<Item = (&Category, &[Category])> {
        let all = &self.clues.grid.categories;
        [(&all[0], &all[1..])].into_iter().chain((2..all.len()).rev().map(|band| (&all[band], &all[1..band])))
    }

    pub fn label(&self, item: usize) -> String {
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
}
