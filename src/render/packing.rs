//! In a game most boxes are last guesses. Those that follow one guess become a small table in its box.

use std::borrow::Cow;

use itertools::Itertools;
use oddball_rules::Mark;

use super::look::Look;
use super::typeset::{SMALL, width};
use super::view::{Entry, Item, View};

/// More, or wider ones, would make a box that fits no page.
const MOST_ENTRIES: usize = 24;
const WIDEST: f64 = 150.0;

fn entry(item: &Item) -> Entry {
    const ARROWS: [[&str; 3]; 3] = [["↙", "↓", "↘"], ["←", "·", "→"], ["↖", "↑", "↗"]];
    let key = item.bearing.map_or(&*item.outcome, |[x, y]| ARROWS[(y + 1) as usize][(x + 1) as usize]);
    let text = match item.look {
        Look::Blank => "_".repeat(6),
        _ if item.detail.is_empty() => item.text.clone(),
        _ => format!("{} ({})", item.text, item.detail),
    };
    // Pegs only repeat the key, where tiles stand in its place.
    let marks =
        item.marks.iter().copied().filter(|mark| !matches!(mark, Mark::Black | Mark::White)).collect();
    Entry { key: key.to_owned(), marks, text, lit: item.entered }
}

fn is_last_guess(item: &Item) -> bool {
    let is_narrow = |text: &String| width(text, SMALL) <= WIDEST;
    matches!(item.look, Look::Solved | Look::Blank)
        && item.notes.is_empty()
        && [&item.outcome, &item.text].into_iter().all(is_narrow)
}

/// The items of a drawing, level by level.
pub fn packed(view: &View) -> Cow<'_, [Item]> {
    if !view.hitting {
        return Cow::Borrowed(&view.items);
    }
    let (mut items, mut next) = (vec![view.items[0].clone()], 0);
    while next < items.len() {
        let (end, item) = (items.len(), &mut items[next]);
        let children = &view.items[item.children.clone()];
        let has_room = children.iter().filter(|child| is_last_guess(child)).count() <= MOST_ENTRIES;
        let (last, others): (Vec<_>, Vec<_>) =
            children.iter().partition(|child| has_room && is_last_guess(child));
        item.entries.extend(last.iter().map(|&child| entry(child)));
        item.children = end..end + others.len();
        // The table shows how many they are.
        if others.is_empty() && !last.is_empty() {
            item.detail = item.detail.split(", ").filter(|part| !part.ends_with(" cases")).join(", ");
        }
        items.extend(others.into_iter().cloned());
        next += 1;
    }
    Cow::Owned(items)
}
