//! Places the items of a tree. *Along* its direction each level has a stretch of its own, and *across* it
//! each subtree a band, so nothing can cross or overlap.

use super::boxes::{Content, content};
use super::typeset::{SMALL, leading};
use super::view::Item;
use super::{Direction, marks};

/// From the end of a level to the line on which its branches fan out.
const STEM: f64 = 16.0;
const SCREEN: f64 = 1100.0;

pub struct Place {
    /// The top left corner of the box.
    pub x: f64,
    pub y: f64,
    pub content: Content,
}

pub struct Layout {
    pub places: Vec<Place>,
    /// For each level, how far along lies the line on which its branches fan out.
    pub forks: Vec<f64>,
    pub width: f64,
    pub height: f64,
}

impl Layout {
    /// `items` come level by level.
    pub fn of(items: &[Item], direction: Direction) -> Self {
        let down = direction == Direction::Down;
        // From x and y to along and across, and back.
        let turned = |(a, b): (f64, f64)| if down { (b, a) } else { (a, b) };
        let gap = if down { 10.0 } else { 4.0 };
        let mut places: Vec<_> =
            items.iter().map(|item| Place { x: 0.0, y: 0.0, content: content(item, down) }).collect();
        let boxes: Vec<_> =
            places.iter().map(|place| turned((place.content.width, place.content.height))).collect();
        let labels: Vec<_> =
            items.iter().map(|item| turned(marks::size(&item.outcome, &item.marks))).collect();

        let levels = items.last().map_or(0, |item| item.depth as usize) + 1;
        let (mut lengths, mut approaches) = (vec![0.0f64; levels], vec![0.0f64; levels + 1]);
        for (index, item) in items.iter().enumerate() {
            let level = item.depth as usize;
            // A leaf has its band to itself, so it may reach into the next level.
            lengths[level] = lengths[level].max(if item.children.is_empty() { 0.0 } else { boxes[index].0 });
            approaches[level] = approaches[level].max(labels[index].0 + 18.0);
        }
        let (mut starts, mut forks) = (vec![0.0], Vec::new());
        for level in 0..levels {
            forks.push(starts[level] + lengths[level] + STEM);
            starts.push(forks[level] + approaches[level + 1]);
        }

        // Sideways, a label stands above its line, which runs through the middle of the band.
        let label_room = |height| if down || height <= leading(SMALL) { height } else { 2.0 * height };
        let own = |index: usize| boxes[index].1.max(label_room(labels[index].1)) + gap;
        let mut bands = vec![0.0f64; items.len()];
        for (index, item) in items.iter().enumerate().rev() {
            let below: f64 = bands[item.children.clone()].iter().sum();
            bands[index] = own(index).max(below + if item.children.is_empty() { 0.0 } else { gap });
        }
        let mut edges = vec![0.0; items.len()];
        for (index, item) in items.iter().enumerate() {
            let mut edge =
                edges[index] + (bands[index] - bands[item.children.clone()].iter().sum::<f64>()) / 2.0;
            for child in item.children.clone() {
                edges[child] = edge;
                edge += bands[child];
            }
        }
        let mut middles = vec![0.0; items.len()];
        for (index, item) in items.iter().enumerate().rev() {
            let children = &middles[item.children.clone()];
            // Level with the middle branch where there is one, so that it runs straight.
            let middle: f64 = match children.len() {
                0 => edges[index] + bands[index] / 2.0,
                // In the middle of a long band, the question would be screens away from its first branch.
                _ if bands[index] > SCREEN && !down => children[0],
                count => (children[(count - 1) / 2] + children[count / 2]) / 2.0,
            };
            let half = own(index) / 2.0;
            middles[index] = middle.min(edges[index] + bands[index] - half).max(edges[index] + half).round();
            (places[index].x, places[index].y) =
                turned((starts[item.depth as usize], middles[index] - boxes[index].1 / 2.0));
        }
        let ends = items.iter().zip(&boxes).map(|(item, size)| starts[item.depth as usize] + size.0);
        let (width, height) = turned((ends.fold(0.0, f64::max), bands[0]));
        Self { places, forks, width, height }
    }
}
