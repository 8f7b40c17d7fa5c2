//! What stands where within a box.

use itertools::Itertools;

use super::marks;
use super::typeset::{SMALL, TEXT, leading, width, wrap};
use super::view::{Entry, Item};

const PADDING: f64 = 11.0;
/// Between the key of an entry and its text, and between two entries.
pub const SPACE: f64 = 5.0;
pub const ROW: f64 = 18.0;
/// The type of an entry.
const ENTRY: f64 = 13.0;

/// Places count from the top left corner of the box.
pub struct Content {
    pub width: f64,
    pub height: f64,
    pub lines: Vec<Line>,
    pub table: Table,
}

pub struct Line {
    pub class: &'static str,
    pub size: f64,
    pub text: String,
    /// Its middle, and its baseline.
    pub x: f64,
    pub y: f64,
}

/// The entries, row by row.
#[derive(Default)]
pub struct Table {
    pub x: f64,
    pub y: f64,
    pub columns: usize,
    pub rows: usize,
    /// The width of a column, and of the keys in it.
    pub column: f64,
    pub keys: f64,
}

impl Table {
    fn of(entries: &[Entry], widest: f64) -> Self {
        const MOST_COLUMNS: usize = 4;
        if entries.is_empty() {
            return Self::default();
        }
        let most = |width: &dyn Fn(&Entry) -> f64| entries.iter().map(width).fold(0.0, f64::max);
        let keys = most(&|entry| marks::size(&entry.key, &entry.marks).0);
        let column = keys + most(&|entry| width(&entry.text, ENTRY)) + 3.0 * SPACE;
        let rows = entries.len().div_ceil(((widest / column) as usize).clamp(1, MOST_COLUMNS));
        Self { x: 0.0, y: 0.0, columns: entries.len().div_ceil(rows), rows, column, keys }
    }

    pub fn size(&self) -> (f64, f64) {
        (self.columns as f64 * self.column, self.rows as f64 * ROW)
    }
}

/// `is_narrow` if the tree grows downward, where width is dear; otherwise height is.
pub fn content(item: &Item, is_narrow: bool) -> Content {
    const INSET: f64 = 3.0;
    let widest = if is_narrow || item.is_on_slide { 220.0 } else { 340.0 };
    let is_flat = !is_narrow && item.children.is_empty();
    let mut lines = lines(item, widest);
    let mut table = Table::of(&item.entries, if is_flat { 310.0 } else { 200.0 });
    let widths = lines.iter().map(|line| width(&line.text, line.size)).collect_vec();
    // A question, a label and this box must fit a slide side by side.
    let has_room =
        !item.is_on_slide || widths.iter().sum::<f64>() + marks::size(&item.outcome, &item.marks).0 <= 470.0;
    let is_one_row = lines.len() == 1
        || is_flat
            && has_room
            && table.rows <= 1
            && matches!(&lines[..], [_, last] if last.class == "detail");
    let (text_width, text_height) = match is_one_row {
        true => (widths.iter().map(|width| width + PADDING).sum::<f64>() + PADDING, leading(TEXT) + 5.0),
        false => (
            widths.iter().copied().fold(0.0, f64::max) + 2.0 * PADDING,
            lines.iter().map(|line| leading(line.size)).sum::<f64>() + 7.0,
        ),
    };
    let (table_width, table_height) = table.size();
    let is_beside = is_flat && table.rows > 0 && text_width <= 150.0;
    let (width, height) = match table.rows {
        0 => (text_width, text_height),
        _ if is_beside => (text_width + table_width + INSET, text_height.max(table_height + 2.0 * INSET)),
        _ => (text_width.max(table_width + 2.0 * INSET), text_height + table_height + INSET),
    };
    let (mut x, mut y) =
        if is_beside { (0.0, (height - text_height) / 2.0) } else { ((width - text_width) / 2.0, 0.0) };
    (table.x, table.y) = if is_beside {
        (text_width, (height - table_height) / 2.0)
    } else {
        ((width - table_width) / 2.0, text_height)
    };
    for (line, own) in lines.iter_mut().zip(widths) {
        if is_one_row {
            (line.x, line.y) = (x + PADDING + own / 2.0, y + leading(TEXT) - 2.0);
            x += PADDING + own;
        } else {
            y += leading(line.size);
            (line.x, line.y) = (x + text_width / 2.0, y - 1.0);
        }
    }
    Content { width, height, lines, table }
}

fn lines(item: &Item, widest: f64) -> Vec<Line> {
    // A pan that was broken would read as two, so it may run wide.
    let (most, widest_pan) = if item.is_on_slide { (6, 270.0) } else { (24, 700.0) };
    let heading = item.heading();
    let notes =
        item.notes.iter().take(if item.is_on_slide { 2 } else { most }).map(|note| ("note", SMALL, note));
    let warnings = item.warnings.iter().map(|warning| ("warning", SMALL, warning));
    let paragraphs = [("setup", SMALL, &item.setup), ("label", TEXT, &heading)].into_iter().chain(notes);
    paragraphs
        .chain([("suspects", SMALL, &item.suspects), ("detail", SMALL, &item.detail)])
        .chain(warnings)
        .filter(|(class, _, text)| *class == "label" || !text.is_empty())
        .flat_map(|(class, size, text)| {
            let pans = text.split_once(" vs ").filter(|_| class == "label" && width(text, size) > widest);
            let broken = match pans {
                Some((left, right)) => {
                    [left, &format!("vs {right}")].map(|pan| wrap(pan, size, widest_pan, most)).concat()
                }
                None => wrap(text, size, widest, most),
            };
            broken.into_iter().map(move |text| Line { class, size, text, x: 0.0, y: 0.0 })
        })
        .collect()
}
