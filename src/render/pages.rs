//! A tree on sheets of paper, its parts lettered.

use rustc_hash::FxHashMap;

use super::drawing::{self, Drawing, MARGIN};
use super::layout::Layout;
use super::packing::packed;
use super::parts::{Cutter, Medium, Part};
use super::svg;
use super::view::{View, letter};

const GAP: f64 = 24.0;
/// The line above a part that says where it continues from.
const ORIGIN: f64 = 20.0;
const PAPER: Medium = Medium {
    refer: |item, _| item.refer("go to W9, page 99".into()),
    name: |item| item.letter = Some("W9".into()),
    is_filled: true,
};

/// An SVG for each page of this size. One is larger only if a single question cannot be made to fit.
pub fn pages(view: &View, (width, height): (f64, f64)) -> Vec<Drawing> {
    let width = width - 2.0 * MARGIN;
    let caption = |page: usize, of: usize| {
        let mut caption = view.shown_caption();
        caption.lines.truncate(if page == 0 { usize::MAX } else { 0 });
        caption.lines.extend((of > 1).then(|| format!("Page {} of {of}", page + 1)));
        caption
    };
    let [first, later] =
        [0, 1].map(|page| height - drawing::heading(&caption(page, 2), width).height - 2.0 * MARGIN);
    let mut parts = Cutter::new(&packed(view), view.direction, PAPER).parts(width, [first, later - ORIGIN]);

    // Parts are set like words: side by side while they fit, then on the next line, then on the next page.
    let draw = |part: &Part| svg::tree(&part.items, view.direction);
    let grid = view.grid.as_ref().map(|grid| grid.draw(grid.trail.len()));
    let size = |part: &Part| {
        let layout = Layout::of(&part.items, view.direction);
        (layout.width, layout.height + part.origin.map_or(0.0, |_| ORIGIN))
    };
    let (mut spots, (mut page, mut x, mut y, mut bottom)) = (Vec::new(), (0, 0.0, 0.0, 0.0f64));
    for (wide, high) in parts.iter().map(size).chain(grid.iter().map(|grid| (grid.width, grid.height))) {
        if x > 0.0 && x + wide > width {
            (x, y) = (0.0, bottom + GAP);
        }
        if !spots.is_empty() && y + high > if page == 0 { first } else { later } {
            (page, x, y, bottom) = (page + 1, 0.0, 0.0, 0.0);
        }
        spots.push((page, x, y));
        (x, bottom) = (x + wide + GAP, bottom.max(y + high));
    }

    cross_refer(&mut parts, |part| (page > 0).then_some(spots[part].0 + 1));
    let mut bodies: Vec<Drawing> = (0..=page).map(|_| Drawing::default()).collect();
    for (part, &(page, x, y)) in parts.iter().zip(&spots) {
        if let Some(origin) = part.origin {
            bodies[page].add(drawing::remark(&format!("From page {}", spots[origin].0 + 1)), x, y);
        }
        bodies[page].add(draw(part), x, y + part.origin.map_or(0.0, |_| ORIGIN));
    }
    if let Some((grid, &(page, x, y))) = grid.zip(spots.last()) {
        bodies[page].add(grid, x, y);
    }
    bodies
        .into_iter()
        .enumerate()
        .map(|(number, body)| drawing::page(&caption(number, page + 1), body))
        .collect()
}

/// Letters the targets in the order in which they are printed, and has each reference name its own.
fn cross_refer(parts: &mut [Part], page: impl Fn(usize) -> Option<usize>) {
    let mut names = FxHashMap::default();
    for (number, part) in parts.iter_mut().enumerate() {
        for &(index, start) in &part.targets {
            let letter = letter(names.len());
            let page = page(number).map(|page| format!(", page {page}")).unwrap_or_default();
            names.insert(start, format!("go to {letter}{page}"));
            part.items[index].letter = Some(letter);
        }
    }
    for part in parts {
        for (index, start) in &part.references {
            part.items[*index].text.clone_from(&names[start]);
        }
    }
}
