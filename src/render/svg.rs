//! A tree as a picture that needs no other program.

use std::fmt::Write;

use super::drawing::{Caption, Drawing, MARGIN, page};
use super::layout::{Layout, PADDING, Place};
use super::look::{Look, paint};
use super::typeset::leading;
use super::view::{Item, View};
use super::{Direction, escape, marks};

pub fn draw(view: &View) -> String {
    whole(view).markup
}

pub fn whole(view: &View) -> Drawing {
    let mut body = tree(&view.items, view.direction);
    if let Some(grid) = &view.grid {
        let (x, y) = if view.direction == Direction::Down {
            (0.0, body.height + MARGIN)
        } else {
            (body.width + 2.0 * MARGIN, 0.0)
        };
        body.add(grid.draw(), x, y);
    }
    page(&if view.bare { Caption::default() } else { view.caption.clone() }, body)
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
    let (width, height) = marks::size(child);
    if direction == Direction::Down {
        let (start, x, top) = (from.x + from.width / 2.0, to.x + to.width / 2.0, to.y - 7.0 - height);
        let line =
            format!("M{start} {}V{fork}H{x}V{}m0 {}V{}", from.y + from.height, top - 1.0, height + 2.0, to.y);
        (line, marks::draw(child, x - width / 2.0, top, true))
    } else {
        let (start, y) = (from.y + from.height / 2.0, to.y + to.height / 2.0);
        let line = format!("M{} {start}H{fork}V{y}H{}", from.x + from.width, to.x);
        (line, marks::draw(child, fork + 8.0, y - height - 0.5, false))
    }
}

fn node(item: &Item, place: &Place) -> String {
    let Place { x, y, width, height, beside, .. } = *place;
    let radius = match item.look {
        Look::Solved | Look::Reference | Look::Blank => 12,
        Look::Fault => 0,
        _ => 5,
    };
    let class = format!("{}{}", paint(item.look).name, if item.lit { " lit" } else { "" });
    let mut out = format!(
        r#"<g><rect class="{class}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>"#
    );
    if place.lines.iter().any(|line| line.text.ends_with('…')) {
        let _ = write!(out, "<title>{}</title>", escape(&itertools::join(item.lines(), "\n")));
    }
    let mut baseline = y - if beside || place.lines.len() == 1 { 2.0 } else { 1.0 };
    for (index, line) in place.lines.iter().enumerate() {
        let (anchor, x, advance) = match (beside, index) {
            (true, 0) => ("", x + PADDING, leading(line.size)),
            (true, _) => (" end", x + width - PADDING, 0.0),
            _ => (" middle", x + width / 2.0, leading(line.size)),
        };
        baseline += advance;
        let _ = write!(
            out,
            r#"<text class="{}{anchor}" x="{x}" y="{baseline}">{}</text>"#,
            line.class,
            escape(&line.text)
        );
    }
    out + "</g>\n"
}
