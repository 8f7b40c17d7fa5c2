//! A picture that needs no other program. It paints its own background, so it suits any page.

use std::fmt::Write;

use itertools::Itertools;

use super::layout::{Layout, PADDING, Place};
use super::look::{HIGHLIGHT, Look, paint};
use super::typeset::{self, LINE, SMALL, TEXT};
use super::view::Item;
use super::{Caption, View, escape, marks};

const MARGIN: f64 = 28.0;
const TITLE: f64 = 22.0;
const NARROWEST: f64 = 720.0;

pub fn draw(view: &View) -> String {
    let layout = Layout::of(view);
    let mut body = branches(view, &layout);
    view.items.iter().zip(&layout.places).for_each(|(item, place)| body += &node(item, place));
    let mut size = (layout.width, layout.height);
    if let Some(grid) = &view.grid {
        let x = layout.width + 2.0 * MARGIN;
        let _ = writeln!(body, r#"<g transform="translate({x} 0)">{}</g>"#, grid.draw());
        size = (x + grid.size().0, size.1.max(grid.size().1));
    }
    page(&view.caption, &body, size)
}

/// A whole document: the caption, and below it `body`, which is drawn from 0, 0 and has this size.
pub fn page(caption: &Caption, body: &str, (width, height): (f64, f64)) -> String {
    let room = width.max(NARROWEST);
    // Bold type runs wider.
    let title = typeset::wrap(&caption.title, TITLE * 1.15, room, 2)
        .into_iter()
        .map(|line| ("title", TITLE * 1.15, line));
    let lines = caption
        .lines
        .iter()
        .flat_map(|line| typeset::wrap(line, 13.0, room, 3))
        .map(|line| ("caption", 13.0, line));
    let (mut heading, mut width, mut y) = (String::new(), width, MARGIN);
    for (class, size, line) in title.chain(lines) {
        width = width.max(typeset::width(&line, size));
        let _ = writeln!(
            heading,
            r#"<text class="{class}" x="{MARGIN}" y="{}">{}</text>"#,
            (y + size * 0.8).round(),
            escape(&line)
        );
        y += size.round() + 6.0;
    }
    let (top, width) = (y + 16.0, width + 2.0 * MARGIN);
    let (height, title, style) = ((top + height + MARGIN).ceil(), escape(&caption.title), style());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<style>
{style}</style>
<rect class="page" width="{width}" height="{height}" rx="10"/>
{heading}<g transform="translate({MARGIN} {top})">
{body}</g>
</svg>
"#
    )
}

/// Plain classes only: slide programs know no CSS variables.
fn style() -> String {
    let paints =
        [Look::Question, Look::Solved, Look::Gap, Look::Fault, Look::Folded, Look::Reference].map(paint);
    let rule = |name: &str, (fill, stroke)| format!(".{name}{{fill:{fill};stroke:{stroke}}}");
    let light = paints.iter().map(|paint| rule(paint.name, paint.light)).join("\n");
    let dark = paints.iter().map(|paint| rule(paint.name, paint.dark)).join("");
    format!(
        "{light}\n{}@media (prefers-color-scheme:dark){{{dark}}}\n.lit{{stroke:{HIGHLIGHT};stroke-width:3.5}}\n",
        include_str!("svg.css")
    )
}

/// Elbow lines, the highlighted ones last so that they lie on top.
fn branches(view: &View, layout: &Layout) -> String {
    let (mut plain, mut lit) = (String::new(), String::new());
    for (item, from) in view.items.iter().zip(&layout.places) {
        let fork = layout.forks[item.depth as usize];
        for (child, to) in item.children.clone().map(|index| (&view.items[index], &layout.places[index])) {
            let (out, class) = if child.entered { (&mut lit, "branch lit") } else { (&mut plain, "branch") };
            let _ = writeln!(
                out,
                r#"<path class="{class}" d="M{} {}H{fork}V{}H{}"/>{}"#,
                from.x + from.width,
                from.y,
                to.y,
                to.x,
                marks::draw(child, fork + 8.0, to.y - 5.0),
            );
        }
    }
    plain + &lit
}

fn node(item: &Item, place: &Place) -> String {
    let Place { x, width, height, .. } = *place;
    let top = place.y - height / 2.0;
    let radius = match item.look {
        Look::Solved | Look::Reference => 12,
        Look::Fault => 0,
        _ => 5,
    };
    let class = format!("{}{}", paint(item.look).name, if item.lit { " lit" } else { "" });
    let mut out = format!(
        r#"<g><rect class="{class}" x="{x}" y="{top}" width="{width}" height="{height}" rx="{radius}"/>"#
    );
    if place.lines.last().is_some_and(|line| line.ends_with('…')) {
        let _ = write!(out, "<title>{}</title>", escape(&item.text));
    }
    let beside = !place.stacked && !item.detail.is_empty();
    let (class, text_x) = if beside { ("label", x + PADDING) } else { ("label middle", x + width / 2.0) };
    let mut baseline = top + TEXT + if place.stacked { 4.0 } else { 2.0 };
    for line in &place.lines {
        let _ = write!(out, r#"<text class="{class}" x="{text_x}" y="{baseline}">{}</text>"#, escape(line));
        baseline += LINE;
    }
    if !item.detail.is_empty() {
        let (class, x, y) = if beside {
            ("end", x + width - PADDING, baseline - LINE)
        } else {
            ("middle", text_x, baseline - LINE + SMALL + 3.0)
        };
        let _ =
            write!(out, r#"<text class="detail {class}" x="{x}" y="{y}">{}</text>"#, escape(&item.detail));
    }
    out + "</g>\n"
}
