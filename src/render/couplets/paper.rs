//! A key on pages. A couplet is kept on one page, if it fits on one.

use itertools::Itertools;

use super::{Key, Lead, Target, reached_from};
use crate::render::drawing::{Caption, Drawing, MARGIN, document, heading, remark};
use crate::render::escape;
use crate::render::typeset::{TEXT, leading, width, wrap};

pub const GAP: f64 = 9.0;

/// Each at most this wide and high.
pub fn pages(key: &Key, size: (f64, f64)) -> Vec<Drawing> {
    let room = size.0 - 2.0 * MARGIN;
    let label = |label: &str, from| format!("{label}{}.", reached_from(from));
    let widths = key.leads().map(|(_, own, from, _)| width(&label(&own, from), TEXT));
    let indent = widths.fold(0.0, f64::max).min(room / 6.0) + GAP;
    let lines = |(_, own, from, Lead { statement, to }): (_, String, _, &Lead)| {
        lead(&label(&own, from), statement, (&to.plain(), matches!(to, Target::Taxa(..))), indent, room)
    };
    let couplets = key.leads().chunk_by(|lead| lead.0);
    paged(&key.caption, couplets.into_iter().map(|(_, leads)| leads.flat_map(lines).collect()), size)
}

/// Each block is the markup of some lines that belong together.
pub fn paged(
    caption: &Caption,
    blocks: impl Iterator<Item = Vec<String>>,
    (wide, high): (f64, f64),
) -> Vec<Drawing> {
    let (room, bottom) = (wide - 2.0 * MARGIN, high - 2.0 * MARGIN);
    let (mut pages, mut page, heading) = (Vec::new(), Drawing::default(), heading(caption, 0.0));
    let mut top = MARGIN + heading.height;
    page.add(heading, MARGIN, MARGIN);
    for lines in blocks {
        for (place, markup) in lines.iter().enumerate() {
            let needed = leading(TEXT) * if place == 0 { lines.len().min(20) as f64 } else { 1.0 };
            if top + needed > bottom {
                pages.push(std::mem::take(&mut page));
                top = MARGIN;
            }
            page.add(Drawing { markup: markup.clone(), width: room, height: 0.0 }, MARGIN, top + TEXT);
            top += leading(TEXT);
        }
        top += GAP;
    }
    pages.push(page);
    let count = pages.len();
    let finish = |(mut page, number): (Drawing, usize)| {
        let folio = remark(&format!("{number} of {count}"));
        let left = (wide - folio.width) / 2.0;
        page.add(folio, left, high - 1.5 * MARGIN);
        document(&caption.title, Drawing { width: wide, height: high, ..page })
    };
    pages.into_iter().zip(1..).map(finish).collect()
}

/// The markup of each line of a lead, on a baseline at 0.
pub fn lead(
    label: &str,
    statement: &str,
    (to, is_italic): (&str, bool),
    indent: f64,
    room: f64,
) -> Vec<String> {
    let text = |x: f64, text: &str| format!(r#"<text class="label" x="{x}">{}</text>"#, escape(text));
    let mut lines = wrap(label, TEXT, indent, usize::MAX).iter().map(|label| text(0.0, label)).collect_vec();
    let mut line = |place: usize, markup: String| {
        lines.resize(lines.len().max(place + 1), String::new());
        lines[place] += &markup;
    };
    let statement = wrap(statement, TEXT, room - indent - 3.0 * TEXT, usize::MAX);
    statement.iter().enumerate().for_each(|(place, words)| line(place, text(indent, words)));
    let (targets, mut place) = (wrap(to, TEXT, (room - indent) * 0.8, usize::MAX), statement.len() - 1);
    let (mut start, end) =
        (indent + width(&statement[place], TEXT) + GAP / 2.0, room - width(&targets[0], TEXT) - GAP / 2.0);
    if start + GAP > end {
        (place, start) = (place + 1, indent + TEXT);
    }
    line(place, format!(r#"<path class="branch" stroke-dasharray="1.3 4" d="M{start} 0H{end}"/>"#));
    for (words, place) in targets.iter().zip(place..) {
        // The italic of our font is its upright, slanted.
        let slant = if is_italic { r#" transform="skewX(-11)""# } else { "" };
        line(place, format!(r#"<text class="label end" x="{room}"{slant}>{}</text>"#, escape(words)));
    }
    lines
}
