//! Pieces of SVG, and the captioned page that holds them. It paints its own background, so it suits any site.

use std::fmt::Write;

use itertools::Itertools;
use oddball_base::text::printable;

use super::escape;
use super::look::{HIGHLIGHT, Look, Tone, paint, tint};
use super::typeset;

pub const MARGIN: f64 = 28.0;
const TITLE: f64 = 22.0;
/// A caption may be this wide however narrow the picture is.
const NARROWEST: f64 = 720.0;

#[derive(Clone, Default)]
pub struct Caption {
    pub title: String,
    pub lines: Vec<String>,
}

/// Drawn from 0, 0.
#[derive(Default)]
#[doc(hidden)]
pub struct Drawing {
    pub markup: String,
    pub width: f64,
    pub height: f64,
}

impl Drawing {
    pub fn add(&mut self, other: Self, x: f64, y: f64) {
        let _ = writeln!(self.markup, "<g transform=\"translate({x} {y})\">\n{}</g>", other.markup);
        (self.width, self.height) = (self.width.max(x + other.width), self.height.max(y + other.height));
    }

    pub fn scaled(self, factor: f64) -> Self {
        let markup = format!("<g transform=\"scale({factor})\">\n{}</g>\n", self.markup);
        Self { markup, width: self.width * factor, height: self.height * factor }
    }
}

/// A whole document: the caption, and below it `body`.
pub fn page(caption: &Caption, body: Drawing) -> Drawing {
    let (mut content, heading) = (Drawing::default(), heading(caption, body.width));
    let top = MARGIN + heading.height;
    content.add(heading, MARGIN, MARGIN);
    content.add(body, MARGIN, top);
    document(
        &caption.title,
        Drawing { width: content.width + MARGIN, height: content.height + MARGIN, ..content },
    )
}

pub fn document(title: &str, content: Drawing) -> Drawing {
    let (width, height) = (content.width.ceil(), content.height.ceil());
    let (title, style, content) = (escape(&printable(title)), style(), content.markup);
    let markup = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<style>
{style}</style>
<rect class="page" width="{width}" height="{height}" rx="10"/>
{content}</svg>
"#
    );
    Drawing { markup, width, height }
}

/// The caption of a picture that is `width` wide, with the space below it.
pub fn heading(caption: &Caption, width: f64) -> Drawing {
    // Bold type runs wider.
    let title = [("title", TITLE * 1.15, &caption.title, 2)].into_iter().filter(|title| !title.2.is_empty());
    let mut heading = Drawing::default();
    for (class, size, text, most) in title.chain(caption.lines.iter().map(|line| ("caption", 13.0, line, 4)))
    {
        for line in typeset::wrap(&printable(text), size, width.max(NARROWEST), most) {
            let y = (heading.height + size * 0.8).round();
            let _ = writeln!(heading.markup, r#"<text class="{class}" y="{y}">{}</text>"#, escape(&line));
            heading.width = heading.width.max(typeset::width(&line, size));
            heading.height += size.round() + 6.0;
        }
    }
    Drawing { height: heading.height + heading.height.min(16.0), ..heading }
}

/// One line of small print.
pub fn remark(text: &str) -> Drawing {
    use typeset::SMALL;

    let markup = format!(r#"<text class="detail" y="{SMALL}">{}</text>"#, escape(text));
    Drawing { markup, width: typeset::width(text, SMALL), height: typeset::leading(SMALL) }
}

/// Plain classes only: slide programs know no CSS variables. LibreOffice takes the rules inside `@media` to
/// hold always, but passes over those that start with `:root`.
fn style() -> String {
    let paints =
        [Look::Question, Look::Solved, Look::Gap, Look::Fault, Look::Folded, Look::Reference, Look::Blank]
            .map(paint);
    let paints = paints
        .into_iter()
        .chain([Tone::Heavy, Tone::Light, Tone::Repair, Tone::Alarm].map(tint))
        .collect_vec();
    let rule = |name: &str, (fill, stroke)| format!(".{name}{{fill:{fill};stroke:{stroke}}}");
    let light = paints.iter().map(|paint| rule(paint.name, paint.light)).join("\n");
    let dark = paints.iter().map(|paint| format!(":root {}", rule(paint.name, paint.dark))).join("");
    let lit = format!(".lit{{stroke:{HIGHLIGHT};stroke-width:3.5}}");
    format!(
        "{light}\n{}{lit}\n@media (prefers-color-scheme:dark){{{dark}:root {lit}}}\n",
        include_str!("svg.css")
    )
}
