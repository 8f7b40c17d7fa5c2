//! A tree as a picture that needs no other program.

use std::fmt::Write;

use super::boxes::{Content, ROW, SPACE, Table};
use super::drawing::{Drawing, MARGIN, page};
use super::layout::{Layout, Place};
use super::look::{Look, paint, tint};
use super::packing::packed;
use super::view::{Entry, Item, View};
use super::{Direction, escape, marks};

pub fn draw(view: &View) -> String {
    whole(view).markup
}

/// The tree with its caption, on one page.
pub fn whole(view: &View) -> Drawing {
    let mut body = tree(&packed(view), view.direction);
    if let Some(grid) = &view.grid {
        let (x, y) = if view.direction == Direction::Down {
            (0.0, body.height + MARGIN)
        } else {
            (body.width + 2.0 * MARGIN, 0.0)
        };
        body.add(grid.draw(grid.trail.len()), x, y);
    }
    page(&view.shown_caption(), body)
}

pub fn tree(items: &[Item], direction: Direction) -> Drawing {
    let layout = Layout::of(items, direction);
    // The highlighted branches come last, so that they lie on top.
    let (mut markup, mut lit) = (String::new(), String::new());
    for (item, from) in items.iter().zip(&layout.places) {
        for (child, to) in item.children.clone().map(|index| (&items[index], &layout.places[index])) {
            let (out, class) = if child.entered { (&mut lit, "branch lit") } else { (&mut markup, "branch") };
            let (line, label) = branch(from, layout.forks[item.depth as usize], to, child, direction);
            let _ = writeln!(out, r#"<path class="{class}" d="{line}"/>{label}"#);
        }
    }
    markup += &lit;
    markup.extend(items.iter().zip(&layout.places).map(|(item, place)| node(item, place)));
    Drawing { markup, width: layout.width, height: layout.height }
}

/// An elbow line and its label, which stands on the line if that runs sideways and otherwise in a gap of it.
fn branch(from: &Place, fork: f64, to: &Place, child: &Item, direction: Direction) -> (String, String) {
    let (width, height) = marks::size(&child.outcome, &child.marks);
    let label = |x, top, centred| marks::draw(&child.outcome, &child.marks, x, top, centred);
    if direction == Direction::Down {
        let (start, x, top) =
            (from.x + from.content.width / 2.0, to.x + to.content.width / 2.0, to.y - 7.0 - height);
        let line = format!(
            "M{start} {}V{fork}H{x}V{}m0 {}V{}",
            from.y + from.content.height,
            top - 1.0,
            height + 2.0,
            to.y
        );
        (line, label(x - width / 2.0, top, true))
    } else {
        let (start, y) = (from.y + from.content.height / 2.0, to.y + to.content.height / 2.0);
        let line = format!("M{} {start}H{fork}V{y}H{}", from.x + from.content.width, to.x);
        (line, label(fork + 8.0, y - height - 0.5, false))
    }
}

fn rect(class: &str, (x, y): (f64, f64), (width, height): (f64, f64), radius: u32) -> String {
    format!(r#"<rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#)
}

fn node(item: &Item, &Place { x, y, ref content }: &Place) -> String {
    let Content { width, height, lines, table } = content;
    let radius = match item.look {
        Look::Solved | Look::Reference | Look::Blank => 12,
        Look::Fault => 0,
        _ => 5,
    };
    let classes =
        [Some(paint(item.look).name), item.tone.map(|tone| tint(tone).name), item.lit.then_some("lit")];
    let mut out = "<g>".to_owned()
        + &rect(&itertools::join(classes.iter().flatten(), " "), (x, y), (*width, *height), radius);
    if lines.iter().any(|line| line.text.ends_with('…')) {
        let _ = write!(out, "<title>{}</title>", escape(&itertools::join(item.lines(), "\n")));
    }
    for line in lines {
        let (class, x, y) = (line.class, x + line.x, y + line.y);
        let _ = write!(out, r#"<text class="{class} middle" x="{x}" y="{y}">{}</text>"#, escape(&line.text));
    }
    if !item.entries.is_empty() {
        let corner = (x + table.x, y + table.y);
        let ground =
            if item.look == Look::Solved { String::new() } else { rect("solved", corner, table.size(), 4) };
        let _ = write!(out, "<g>{ground}{}</g>", entries(&item.entries, table, corner));
    }
    out + "</g>\n"
}

fn entries(entries: &[Entry], table: &Table, (left, top): (f64, f64)) -> String {
    let mut out = String::new();
    for (index, entry) in entries.iter().enumerate() {
        let (x, y) = (
            left + (index % table.columns) as f64 * table.column,
            top + (index / table.columns) as f64 * ROW,
        );
        out += "<g>";
        out.extend(entry.lit.then(|| rect("solved lit", (x, y), (table.column, ROW), 4)));
        out += &marks::draw(&entry.key, &entry.marks, x + SPACE, y + 1.5, false);
        let (x, y) = (x + table.keys + 2.0 * SPACE, y + 13.5);
        let _ = write!(out, r#"<text class="name" x="{x}" y="{y}">{}</text></g>"#, escape(&entry.text));
    }
    out
}
