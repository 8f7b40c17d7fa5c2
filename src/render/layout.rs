//! Places a [`View`] from left to right. Each level has a column and each subtree a band of its own, so
//! nothing can cross or overlap. Top to bottom, a wide tree would be a ribbon too long to read.

use super::typeset::{LINE, SMALL, TEXT, width, wrap};
use super::view::Item;
use super::{View, marks};

pub const PADDING: f64 = 11.0;
/// From a column's right edge to the line on which its branches fan out.
pub const STEM: f64 = 16.0;
const GAP: f64 = 6.0;
const SCREEN: f64 = 1100.0;
const WIDEST_TEXT: f64 = 340.0;

pub struct Place {
    pub x: f64,
    /// The middle of the box.
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub lines: Vec<String>,
    /// Whether the detail has a line of its own, or follows the text.
    pub stacked: bool,
}

pub struct Layout {
    pub places: Vec<Place>,
    /// For each level, the x of the line on which its branches fan out.
    pub forks: Vec<f64>,
    pub width: f64,
    pub height: f64,
}

impl Layout {
    pub fn of(view: &View) -> Self {
        let items = &view.items;
        let mut places: Vec<Place> = items.iter().map(measure).collect();

        let levels = items.last().map_or(0, |item| item.depth as usize) + 1;
        let (mut widths, mut labels) = (vec![0.0f64; levels], vec![0.0f64; levels + 1]);
        for (item, place) in items.iter().zip(&places) {
            let level = item.depth as usize;
            // A leaf has its band to itself, so it may reach into the next column.
            widths[level] = widths[level].max(if item.children.is_empty() { 0.0 } else { place.width });
            labels[level] = labels[level].max(marks::width(item) + 18.0);
        }
        let (mut columns, mut forks) = (vec![0.0], Vec::new());
        for level in 0..levels {
            forks.push(columns[level] + widths[level] + STEM);
            columns.push(forks[level] + labels[level + 1]);
        }

        let mut bands = vec![0.0f64; items.len()];
        for (index, item) in items.iter().enumerate().rev() {
            let below: f64 = bands[item.children.clone()].iter().sum();
            bands[index] =
                (places[index].height + GAP).max(below + if item.children.is_empty() { 0.0 } else { GAP });
        }
        let mut tops = vec![0.0; items.len()];
        for (index, item) in items.iter().enumerate() {
            let mut top =
                tops[index] + (bands[index] - bands[item.children.clone()].iter().sum::<f64>()) / 2.0;
            for child in item.children.clone() {
                tops[child] = top;
                top += bands[child];
            }
        }
        for (index, item) in items.iter().enumerate().rev() {
            let children = &places[item.children.clone()];
            // Level with the middle branch where there is one, so that it runs straight.
            let middle = match children.len() {
                0 => tops[index] + bands[index] / 2.0,
                // In the middle of a long band, the question would be screens away from its first branch.
                _ if bands[index] > SCREEN => children[0].y,
                count => (children[(count - 1) / 2].y + children[count / 2].y) / 2.0,
            };
            let half = (places[index].height + GAP) / 2.0;
            places[index].y = middle.min(tops[index] + bands[index] - half).max(tops[index] + half).round();
            places[index].x = columns[item.depth as usize];
        }
        let width = places.iter().map(|place| place.x + place.width).fold(0.0, f64::max);
        Self { places, forks, width, height: bands[0] }
    }
}

fn measure(item: &Item) -> Place {
    let mut lines = if item.setup.is_empty() { Vec::new() } else { wrap(&item.setup, TEXT, WIDEST_TEXT, 4) };
    lines.extend(wrap(&item.heading(), TEXT, WIDEST_TEXT, 4));
    let text = lines.iter().map(|line| width(line, TEXT)).fold(0.0, f64::max);
    let detail = width(&item.detail, SMALL);
    let stacked = !item.detail.is_empty() && (!item.children.is_empty() || lines.len() > 1);
    let inner = if stacked || item.detail.is_empty() { text.max(detail) } else { text + PADDING + detail };
    let height = lines.len() as f64 * LINE + if stacked { 23.0 } else { 5.0 };
    Place { x: 0.0, y: 0.0, width: inner + 2.0 * PADDING, height, lines, stacked }
}
