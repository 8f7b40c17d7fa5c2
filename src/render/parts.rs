//! Breaks a tree into parts that each fit a page, with references between them.
//!
//! A part starts at a question and takes in what lies below it, level by level, while there is room. A subtree
//! that could stand whole on a page is never cut: it is taken whole, or becomes a part of its own. A question
//! with too many outcomes for one page goes on in a further part.

use std::collections::VecDeque;
use std::ops::Range;

use petgraph::graph::NodeIndex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Direction;
use super::layout::Layout;
use super::look::Look;
use super::view::Item;

/// No page holds more boxes, so no more are measured.
const MOST_ITEMS: usize = 400;

/// Where a part starts: an item, and the first of its children that the part shows.
pub type Start = (usize, usize);

#[derive(Default)]
pub struct Part {
    pub items: Vec<Item>,
    pub start: Start,
    /// The items that references can lead to.
    pub targets: Vec<(usize, Start)>,
    pub references: Vec<(usize, Start)>,
    /// The references that lead to further parts.
    cuts: Vec<Start>,
    /// The part that refers to this one.
    pub origin: Option<usize>,
}

/// What the parts are set on.
pub struct Medium {
    /// Makes an item, one of so many siblings, a reference; and makes one its target. The pages are not yet known, so the widest words stand in.
    pub refer: fn(&mut Item, usize),
    pub name: fn(&mut Item),
    /// Whether a page is to hold all that it can. If not, a subtree that fits a page gets one, unless it is tiny.
    pub is_filled: bool,
}

pub struct Cutter<'a> {
    items: &'a [Item],
    direction: Direction,
    medium: Medium,
    /// For each item, how many its subtree has.
    sizes: Vec<usize>,
    /// For each shared node, the item that shows it.
    homes: FxHashMap<NodeIndex, usize>,
}

impl<'a> Cutter<'a> {
    pub fn new(items: &'a [Item], direction: Direction, medium: Medium) -> Self {
        let mut sizes = vec![1; items.len()];
        for (index, item) in items.iter().enumerate().rev() {
            sizes[index] += sizes[item.children.clone()].iter().sum::<usize>();
        }
        let homes = items.iter().enumerate().filter(|(_, item)| item.letter.is_some());
        Self {
            items,
            direction,
            medium,
            sizes,
            homes: homes.map(|(index, item)| (item.node, index)).collect(),
        }
    }

    /// In reading order: a part, then all that it leads to. The first has less height than the others.
    pub fn parts(&self, width: f64, heights: [f64; 2]) -> Vec<Part> {
        let (mut parts, mut pending) = (Vec::new(), vec![(self.start(0), None)]);
        while let Some((start, origin)) = pending.pop() {
            let part = self.grow(start, (width, heights[parts.len().min(1)]), heights[1]);
            pending.extend(part.cuts.iter().rev().map(|&start| (start, Some(parts.len()))));
            parts.push(Part { start, origin, ..part });
        }
        parts
    }

    fn start(&self, item: usize) -> Start {
        (item, self.items[item].children.start)
    }

    /// The largest part from `start` that fits. A page of its own would be `full` high.
    fn grow(&self, (root, first): Start, (width, height): (f64, f64), full: f64) -> Part {
        let items = self.items;
        let fits = |root, branches: &Range<usize>, open: &FxHashSet<usize>, height| {
            let layout = Layout::of(&self.excerpt(root, branches, open).items, self.direction);
            layout.width <= width && layout.height <= height
        };
        let (mut open, end) = (FxHashSet::default(), items[root].children.end);
        let ends: Vec<usize> = (first + 2..=end.min(first + MOST_ITEMS)).collect();
        let more = ends.partition_point(|&end| fits(root, &(first..end), &open, height));
        let branches = first..end.min(first + 1 + more);
        let all = (self.sizes[root] <= MOST_ITEMS).then(|| self.questions_from(root));
        if let Some(all) = all.filter(|all| fits(root, &branches, all, height)) {
            return self.excerpt(root, &branches, &all);
        }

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
            if whole.is_some() && !self.medium.is_filled && (root == 0 || self.sizes[next] > 4) {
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
            found.extend(self.items[item].children.clone().filter(|&child| self.sizes[child] > 1));
            next += 1;
        }
        found.into_iter().collect()
    }

    /// `root` with these of its children, and the children of the `open` items.
    fn excerpt(&self, root: usize, branches: &Range<usize>, open: &FxHashSet<usize>) -> Part {
        let all = self.items;
        let mut part = Part::default();
        // Each item, with the first of its children that it stands for, its depth, and how many siblings it is one of.
        let mut queue = vec![((root, branches.start), 0, 1)];
        while let Some(&(start, depth, siblings)) = queue.get(part.items.len()) {
            let (own, place, end) = (&all[start.0], part.items.len(), queue.len());
            let mut item = Item { depth, ..own.clone() };
            if place == 0 {
                (item.outcome, item.marks) = Default::default();
                if branches.start > own.children.start {
                    (item.detail, item.entries) = ("continued".into(), Vec::new());
                }
                queue.extend(branches.clone().map(|child| (self.start(child), 1, branches.len())));
                queue.extend((branches.end < own.children.end).then_some((
                    (root, branches.end),
                    1,
                    branches.len(),
                )));
            } else if start.0 == root {
                (item.outcome, item.marks, item.detail) = ("any other".into(), Vec::new(), String::new());
                item.entered = all[start.1..own.children.end].iter().any(|child| child.entered);
            } else if open.contains(&start.0) {
                queue.extend(
                    own.children.clone().map(|child| (self.start(child), depth + 1, own.children.len())),
                );
            }
            item.children = end..queue.len();
            let is_cut = item.children.is_empty() && !own.children.is_empty();
            if is_cut || own.look == Look::Reference {
                (self.medium.refer)(&mut item, siblings);
                part.references.push((place, if is_cut { start } else { self.start(self.homes[&own.node]) }));
                part.cuts.extend(is_cut.then_some(start));
            } else if own.letter.is_some() || place == 0 && start != self.start(0) {
                (self.medium.name)(&mut item);
                part.targets.push((place, start));
            }
            part.items.push(item);
        }
        part
    }
}
