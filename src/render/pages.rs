//! Breaks a tree into parts that each fit a page, with references between them.
//!
//! A part starts at a question and takes in what lies below it, level by level, while there is room. A subtree
//! that could stand whole on a page is never cut: it is taken whole, or becomes a part of its own. A question
//! with too many outcomes for one page goes on in a further part.

use std::collections::VecDeque;
use std::ops::Range;

use petgraph::graph::NodeIndex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::drawing::{self, Caption, Drawing, MARGIN};
use super::layout::Layout;
use super::look::Look;
use super::svg;
use super::view::{Item, View, letter};

/// No page holds more boxes, so no more are measured.
const MOST_ITEMS: usize = 400;
const GAP: f64 = 30.0;
/// The line above a part that says where it continues from.
const ORIGIN: f64 = 20.0;

/// Where a part starts: an item of the view, and the first of its children that the part shows.
type Start = (usize, usize);

#[derive(Default)]
struct Part {
    items: Vec<Item>,
    /// The items that references can lead to.
    targets: Vec<(usize, Start)>,
    references: Vec<(usize, Start)>,
    /// The references that lead to further parts.
    cuts: Vec<Start>,
    /// The part that refers to this one.
    origin: Option<usize>,
}

struct Cutter<'a> {
    view: &'a View,
    /// For each item, how many its subtree has.
    sizes: Vec<usize>,
    /// For each shared node, the item that shows it.
    homes: FxHashMap<NodeIndex, usize>,
}

/// An SVG for each page of this size. One is larger only if a single question cannot be made to fit.
pub fn pages(view: &View, (width, height): (f64, f64)) -> Vec<Drawing> {
    let width = width - 2.0 * MARGIN;
    let caption = |page: usize, of: usize| {
        let mut caption = if view.bare { Caption::default() } else { view.caption.clone() };
        caption.lines.truncate(if page == 0 { usize::MAX } else { 0 });
        caption.lines.extend((of > 1).then(|| format!("Page {} of {of}", page + 1)));
        caption
    };
    let [first, later] =
        [0, 1].map(|page| height - drawing::heading(&caption(page, 2), width).height - 2.0 * MARGIN);
    let mut parts = Cutter::new(view).parts(width, [first, later - ORIGIN]);

    // Parts are set like words: side by side while they fit, then on the next line, then on the next page.
    let draw = |part: &Part| svg::tree(&part.items, view.direction);
    let grid = view.grid.as_ref().map(|grid| grid.draw());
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

impl<'a> Cutter<'a> {
    fn new(view: &'a View) -> Self {
        let mut sizes = vec![1; view.items.len()];
        for (index, item) in view.items.iter().enumerate().rev() {
            sizes[index] += sizes[item.children.clone()].iter().sum::<usize>();
        }
        let homes = view.items.iter().enumerate().filter(|(_, item)| item.letter.is_some());
        Self { view, sizes, homes: homes.map(|(index, item)| (item.node, index)).collect() }
    }

    /// In reading order: a part, then all that it leads to. The first has less height than the others.
    fn parts(&self, width: f64, heights: [f64; 2]) -> Vec<Part> {
        let (mut parts, mut pending) = (Vec::new(), vec![(self.start(0), None)]);
        while let Some((start, origin)) = pending.pop() {
            let part = self.grow(start, (width, heights[parts.len().min(1)]), heights[1]);
            pending.extend(part.cuts.iter().rev().map(|&start| (start, Some(parts.len()))));
            parts.push(Part { origin, ..part });
        }
        parts
    }

    fn start(&self, item: usize) -> Start {
        (item, self.view.items[item].children.start)
    }

    /// The largest part from `start` that fits. A page of its own would be `full` high.
    fn grow(&self, (root, first): Start, (width, height): (f64, f64), full: f64) -> Part {
        let items = &self.view.items;
        let fits = |root, branches: &Range<usize>, open: &FxHashSet<usize>, height| {
            let layout = Layout::of(&self.excerpt(root, branches, open).items, self.view.direction);
            layout.width <= width && layout.height <= height
        };
        let (mut open, end) = (FxHashSet::default(), items[root].children.end);
        let ends: Vec<usize> = (first + 2..=end.min(first + MOST_ITEMS)).collect();
        let more = ends.partition_point(|&end| fits(root, &(first..end), &open, height));
        let branches = first..end.min(first + 1 + more);

        let mut frontier: VecDeque<usize> = branches.clone().collect();
        while let Some(next) = frontier.pop_front() {
            let children = &items[next].children;
            if children.is_empty() || children.len() > MOST_ITEMS {
                continue;
            }
            let whole = (self.sizes[next] <= MOST_ITEMS).then(|| self.questions_from(next));
            let whole = whole.filter(|whole| fits(next, children, whole, full));
            // Opening a question with many subtrees would scatter them, where a part of its own keeps them together.
            if whole.is_none() && children.clone().filter(|&child| self.sizes[child] > 1).count() > 3 {
                continue;
            }
            let wider = &open | whole.as_ref().unwrap_or(&FxHashSet::from_iter([next]));
            if fits(root, &branches, &wider, height) {
                open = wider;
                frontier.extend(children.clone().filter(|_| whole.is_none()));
            }
        }
        self.excerpt(root, &branches, &open)
    }

    /// The items of a subtree that have children.
    fn questions_from(&self, root: usize) -> FxHashSet<usize> {
        let mut found = vec![root];
        let mut next = 0;
        while let Some(&item) = found.get(next) {
            found.extend(self.view.items[item].children.clone().filter(|&child| self.sizes[child] > 1));
            next += 1;
        }
        found.into_iter().collect()
    }

    /// `root` with these of its children, and the children of the `open` items. Letters and page numbers are
    /// not yet known, so the widest stand in for them.
    fn excerpt(&self, root: usize, branches: &Range<usize>, open: &FxHashSet<usize>) -> Part {
        let all = &self.view.items;
        let mut part = Part::default();
        // Each item, with the first of its children that it stands for, and its depth.
        let mut queue = vec![((root, branches.start), 0)];
        while let Some(&(start, depth)) = queue.get(part.items.len()) {
            let (own, place, end) = (&all[start.0], part.items.len(), queue.len());
            let mut item = Item { depth, ..own.clone() };
            if place == 0 {
                (item.outcome, item.marks) = Default::default();
                if branches.start > own.children.start {
                    item.detail = "continued".into();
                }
                queue.extend(branches.clone().map(|child| (self.start(child), 1)));
                queue.extend((branches.end < own.children.end).then_some(((root, branches.end), 1)));
            } else if start.0 == root {
                (item.outcome, item.marks, item.detail) = ("any other".into(), Vec::new(), String::new());
                item.entered = all[start.1..own.children.end].iter().any(|child| child.entered);
            } else if open.contains(&start.0) {
                queue.extend(own.children.clone().map(|child| (self.start(child), depth + 1)));
            }
            item.children = end..queue.len();
            let is_cut = item.children.is_empty() && !own.children.is_empty();
            if is_cut || own.look == Look::Reference {
                item.refer("go to W9, page 99".into());
                part.references.push((place, if is_cut { start } else { self.start(self.homes[&own.node]) }));
                part.cuts.extend(is_cut.then_some(start));
            } else if own.letter.is_some() || place == 0 && start != self.start(0) {
                item.letter = Some("W9".into());
                part.targets.push((place, start));
            }
            part.items.push(item);
        }
        part
    }
}
