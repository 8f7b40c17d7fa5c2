//! OpenDocument spreadsheets, in which each cell holds the text that it shows.
//!
//! `calamine` does not serve here. It drops that text, so `50%` is `0.5`, and it fills the rectangle of every
//! sheet up to a fixed 10^8 cells, so one stray cell can take 3 GB.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use rustc_hash::FxHashSet;

use super::cells::{Cells, Chosen, choose, damaged};
use super::shown;
use crate::diagnostic::Diagnostic;

type Xml<'a> = Reader<&'a [u8]>;

pub fn read(content: &str, wanted: Option<&str>) -> Result<(Chosen, Cells), Diagnostic> {
    let content = content.trim_start_matches('\u{feff}');
    let (mut sheets, mut bodies) = (Vec::new(), Vec::new());
    let (mut xml, mut style, mut hidden) = (reader(content), None, FxHashSet::default());
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "office:text" | "office:presentation" => {
                    return Err(damaged("it is another sort of document"));
                }
                "style:style" => style = attribute(&tag, "style:name")?.map(Cow::into_owned),
                "style:table-properties" if attribute(&tag, "table:display")?.as_deref() == Some("false") => {
                    hidden.extend(style.take());
                }
                "table:table" => {
                    let is_hidden =
                        attribute(&tag, "table:style-name")?.is_some_and(|own| hidden.contains(&*own));
                    sheets
                        .push((attribute(&tag, "table:name")?.unwrap_or_default().into_owned(), !is_hidden));
                    bodies.push(xml.read_to_end(tag.name()).map_err(damaged)?);
                }
                _ => {}
            },
            Event::Eof => break,
            _ => {}
        }
    }
    let sheet = choose(&sheets, wanted)?;
    let body = content.get(bodies[sheet.index].start as usize..bodies[sheet.index].end as usize);
    Ok((sheet, cells(reader(body.unwrap_or_default()))?))
}

fn reader(text: &str) -> Xml<'_> {
    let mut xml = Reader::from_str(text);
    xml.config_mut().expand_empty_elements = true;
    xml
}

fn attribute<'a>(tag: &'a BytesStart, name: &str) -> Result<Option<Cow<'a, str>>, Diagnostic> {
    let found = tag.try_get_attribute(name).map_err(damaged)?;
    found.map(|found| found.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)).transpose()
}

fn repeats(tag: &BytesStart, name: &str) -> Result<u32, Diagnostic> {
    attribute(tag, name)?.map_or(Ok(1), |count| count.parse().map_err(damaged))
}

fn cells(mut xml: Xml) -> Result<Cells, Diagnostic> {
    let after = |end: u32, count| end..end.saturating_add(count);
    let (mut cells, mut rows, mut columns) = (Cells::default(), 0..0, 0..0);
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table-row" => {
                    (rows, columns) = (after(rows.end, repeats(&tag, "table:number-rows-repeated")?), 0..0);
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    columns = after(columns.end, repeats(&tag, "table:number-columns-repeated")?);
                    let text = cell(&tag, paragraphs(&mut xml)?)?;
                    if !text.is_empty() && !columns.is_empty() {
                        for (row, column) in itertools::iproduct!(rows.clone(), columns.clone()) {
                            cells.put(row, column, &text)?;
                        }
                    }
                }
                // A chart or a text box that floats over the sheet.
                "table:shapes" => _ = xml.read_to_end(tag.name()).map_err(damaged)?,
                _ => {}
            },
            Event::Eof => return Ok(cells),
            _ => {}
        }
    }
}

/// The text up to the end of the cell, without that of its comments and drawings.
fn paragraphs(xml: &mut Xml) -> Result<String, Diagnostic> {
    let (mut text, mut depth) = (String::new(), 0);
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.name().as_ref().strip_prefix("text:") {
                Some(name) => {
                    depth += 1;
                    text.extend(["p", "s", "tab", "line-break"].contains(&name).then_some(' '));
                }
                None => _ = xml.read_to_end(tag.name()).map_err(damaged)?,
            },
            Event::Text(part) => text += &part.xml10_content(),
            Event::CData(part) => text += &part.xml10_content(),
            Event::GeneralRef(name) => {
                text += &escape::unescape(&format!("&{};", &*name)).map_err(damaged)?
            }
            Event::End(_) if depth > 0 => depth -= 1,
            Event::End(_) | Event::Eof => return Ok(text.trim().to_owned()),
            _ => {}
        }
    }
}

/// The shown `text`, but a number without the marks of its country. Some programs write only the value.
fn cell(tag: &BytesStart, text: String) -> Result<String, Diagnostic> {
    if let Some(value) = attribute(tag, "office:value")?.and_then(|value| value.parse::<f64>().ok()) {
        let digits = text.replace(['$', '£', '€', '¥'], "");
        let is_bare = digits.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "-.,'’".contains(c));
        let has_digits = digits.contains(|c: char| c.is_ascii_digit());
        return Ok(match () {
            () if text.is_empty()
                && attribute(tag, "office:value-type")?.as_deref() == Some("percentage") =>
            {
                shown::number(100.0 * value, None) + "%"
            }
            () if !is_bare => text,
            () if !has_digits || value.abs() >= 999.5 || digits.len() > 16 => shown::number(value, None),
            () => digits.trim().replace(',', "."),
        });
    }
    if !text.is_empty() {
        return Ok(text);
    }
    for name in ["office:string-value", "office:boolean-value", "office:date-value", "office:time-value"] {
        if let Some(value) = attribute(tag, name)? {
            return Ok(value.into_owned());
        }
    }
    Ok(text)
}
