//! A draw.io file: a `diagram` for each page, whose cells are XML, or that XML deflated and in Base64.

use std::io::Read;

use base64::Engine;
use flate2::read::DeflateDecoder;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::limits;
use oddball_base::source::{Source, Span};
use oddball_taxa::xml::{Document, Element};
use percent_encoding::percent_decode;
use rustc_hash::FxHashMap;

use super::drawing::{Drawing, Label, too_large};
use super::markup::{decoded_lines, without_tags};

const EXPORT: &str = "save it again from draw.io, as a `.drawio` file";

pub fn starts(text: &str) -> bool {
    let root = text
        .trim_start()
        .strip_prefix('<')
        .and_then(|tags| tags.split('<').find(|tag| !tag.starts_with(['?', '!'])));
    root.is_some_and(|root| root.starts_with("mxfile") || root.starts_with("mxGraphModel"))
}

pub fn pages(text: &str) -> impl Iterator<Item = &str> {
    const END: &str = "</diagram>";
    let pages = text
        .split_inclusive(END)
        .filter_map(|part| Some(&part[part.rfind("<diagram")?..]).filter(|_| part.ends_with(END)));
    pages.chain((!text.contains(END)).then_some(text))
}

pub fn read<'s>(page: &'s str, drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    let (start, whole) = (drawing.start_of(page), drawing.span(page));
    let damaged = |error: Diagnostic| Diagnostic::new(Code::Syntax, error.message()).at(start).hint(EXPORT);
    let plain = Source::new("", page);
    let document = Document::read(&plain).map_err(damaged)?;
    match document.whole().all("diagram").find(|diagram| diagram.children().next().is_none()) {
        None => draw(document.whole(), drawing, &|name| {
            let within = plain.span_of(name).unwrap_or_default();
            Span { start: whole.start + within.start, end: whole.start + within.end }
        }),
        Some(packed) => {
            let unpacked = Source::new("", &unpack(&packed.text()).map_err(|error| error.at(start))?);
            draw(Document::read(&unpacked).map_err(damaged)?.whole(), drawing, &|_| start)
        }
    }
}

fn unpack(packed: &str) -> Result<String, Diagnostic> {
    let damaged = |why: String| {
        Diagnostic::new(Code::Syntax, format!("this page cannot be unpacked: {why}")).hint(EXPORT)
    };
    let deflated =
        base64::prelude::BASE64_STANDARD.decode(packed).map_err(|error| damaged(error.to_string()))?;
    let (mut bytes, most) = (Vec::new(), limits::FILE_BYTES);
    let inflated = DeflateDecoder::new(&deflated[..]).take(most as u64 + 1).read_to_end(&mut bytes);
    if inflated.map_err(|error| damaged(error.to_string()))? > most {
        return Err(too_large("32 MB when it is unpacked"));
    }
    Ok(percent_decode(&bytes).decode_utf8_lossy().into_owned())
}

/// A cell that has data of its own stands in an `object`, which then holds its id and its text.
struct Cell<'d> {
    id: String,
    label: Label,
    own: Element<'d>,
}

impl Cell<'_> {
    fn has(&self, name: &str) -> bool {
        self.own.attribute(name).is_some_and(|value| value == "1")
    }

    fn style(&self, name: &str) -> Option<String> {
        let style = self.own.attribute("style")?;
        style.split(';').find_map(|setting| Some(setting.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
    }
}

fn cell<'d>(outer: Element<'d>, place: &dyn Fn(&str) -> Span) -> Cell<'d> {
    let (own, span) = (outer.all("mxCell").next().unwrap_or(outer), place(outer.name()));
    let text = outer.attribute("label").or_else(|| own.attribute("value")).unwrap_or_default();
    let cell =
        Cell { id: outer.attribute("id").unwrap_or_default(), label: Label::new(text.lines(), span), own };
    match cell.style("html").as_deref() {
        Some("1") => Cell {
            label: Label::new(decoded_lines(&without_tags(&text).replace("&nbsp;", " ")), span),
            ..cell
        },
        _ => cell,
    }
}

fn draw(whole: Element, drawing: &mut Drawing, place: &dyn Fn(&str) -> Span) -> Result<(), Diagnostic> {
    let top =
        ["mxfile", "diagram"].into_iter().fold(whole, |outer, name| outer.all(name).next().unwrap_or(outer));
    let cells =
        top.all("mxGraphModel").flat_map(|model| model.within("root")).map(|outer| cell(outer, place));
    let (arrows, others): (Vec<_>, Vec<_>) = cells.partition(|cell| cell.has("edge"));
    let mut labels: FxHashMap<_, _> =
        arrows.iter().map(|arrow| (&arrow.id, arrow.label.lines.to_vec())).collect();
    for cell in others.iter().filter(|cell| cell.has("vertex")) {
        match labels.get_mut(&cell.own.attribute("parent").unwrap_or_default()) {
            Some(lines) => lines.extend_from_slice(&cell.label.lines),
            None => _ = drawing.add_named_box(&cell.id, cell.label.clone())?,
        }
    }
    for arrow in &arrows {
        let ends = ["source", "target"].map(|end| drawing.find(&arrow.own.attribute(end)?));
        let is_reversed = arrow.style("endArrow").is_some_and(|head| head == "none")
            && arrow.style("startArrow").is_some_and(|head| head != "none");
        let label = Label::new(&labels[&arrow.id], arrow.label.span);
        match ends {
            [Some(from), Some(to)] if is_reversed => drawing.add_arrow(to, from, label)?,
            [Some(from), Some(to)] => drawing.add_arrow(from, to, label)?,
            [Some(joined), None] | [None, Some(joined)] => {
                let message = format!("an arrow at {} has a loose end", drawing.graph[joined].name());
                return Err(label
                    .error(Code::BadNode, message)
                    .hint("in draw.io, drag that end onto its box until the box lights up"));
            }
            // A rule, or part of a legend.
            [None, None] => {}
        }
    }
    Ok(())
}
