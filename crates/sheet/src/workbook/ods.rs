//! OpenDocument spreadsheets, in which each cell holds the text that it shows beside its value.
//!
//! `calamine` does not serve here. It drops that text, so `50%` is `0.5`, and it fills the rectangle of every
//! sheet up to a fixed 10^8 cells, so one stray cell can take 3 GB.

use std::borrow::Cow;

use oddball_base::diagnostic::Diagnostic;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use rustc_hash::FxHashSet;

use super::UNSAVED;
use super::cells::{Cells, Chosen, choose};
use super::merged::Area;
use super::ods_numbers::Styles;
use super::refusals::{SHRINK, damaged};

const MOST_SHEETS: usize = 1 << 16;

type Xml<'a> = Reader<&'a [u8]>;

pub fn read(content: &str, styles: &str, wanted: Option<&str>) -> Result<(Chosen, Cells), Diagnostic> {
    let content = content.trim_start_matches('\u{feff}');
    let (mut sheets, mut bodies, mut numbers) = (Vec::new(), Vec::new(), Styles::default());
    learn_styles(reader(styles), &mut numbers)?;
    learn_styles(reader(content), &mut numbers)?;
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
                "table:table" if sheets.len() == MOST_SHEETS => {
                    return Err(Diagnostic::too_large("the workbook has more than 65,536 sheets", SHRINK));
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
    Ok((sheet, cells(reader(body.unwrap_or_default()), &numbers)?))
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

/// The number styles, all of which come before the first sheet.
fn learn_styles(mut xml: Xml, styles: &mut Styles) -> Result<(), Diagnostic> {
    // The text of the style so far, and what its number is divided by, if it has one.
    let (mut words, mut factor) = (String::new(), None);
    loop {
        match xml.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => return Ok(()),
                "number:number-style" => (words, factor) = (String::new(), None),
                "number:text" => words.extend(paragraphs(&mut xml)?),
                "number:number" | "number:scientific-number" | "number:fraction" => {
                    let own = attribute(&tag, "number:display-factor")?;
                    factor = own.and_then(|own| own.parse().ok()).or(Some(1.0));
                }
                _ => {}
            },
            Event::End(tag) if tag.name().as_ref() == "number:number-style" => {
                styles.learn(&std::mem::take(&mut words), factor);
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

fn cells(mut xml: Xml, styles: &Styles) -> Result<Cells, Diagnostic> {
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
                    let text = cell(&tag, paragraphs(&mut xml)?, styles)?;
                    if text.is_empty() || columns.is_empty() || tag.name().as_ref() != "table:table-cell" {
                        continue;
                    }
                    let high = repeats(&tag, "table:number-rows-spanned")?;
                    let wide = repeats(&tag, "table:number-columns-spanned")?;
                    for (row, column) in itertools::iproduct!(rows.clone(), columns.clone()) {
                        cells.put(row, column, &text)?;
                        let area = Area { rows: after(row, high), columns: after(column, wide) };
                        cells.merged.extend((high > 1 || wide > 1).then_some(area));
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

/// The text up to the end of the cell, without that of its comments and drawings. `None` if it has not
/// even an empty paragraph.
fn paragraphs(xml: &mut Xml) -> Result<Option<String>, Diagnostic> {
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
            Event::End(_) | Event::Eof => return Ok((!text.is_empty()).then(|| text.trim().to_owned())),
            _ => {}
        }
    }
}

/// The shown `text`, but a number with all its digits. Some programs write only the value.
fn cell(tag: &BytesStart, text: Option<String>, styles: &Styles) -> Result<String, Diagnostic> {
    let value = attribute(tag, "office:value")?.and_then(|value| value.parse::<f64>().ok());
    let is_uncalculated = text.is_none() && attribute(tag, "table:formula")?.is_some();
    let text = text.unwrap_or_default();
    if let Some(value) = value.filter(|&value| value != 0.0 || !is_uncalculated) {
        let is_percentage = attribute(tag, "office:value-type")?.as_deref() == Some("percentage");
        return Ok(styles.number(&text, value, is_percentage));
    }
    if !text.is_empty() {
        return Ok(text);
    }
    for name in ["office:string-value", "office:boolean-value", "office:date-value", "office:time-value"] {
        if let Some(value) = attribute(tag, name)? {
            return Ok(value.into_owned());
        }
    }
    Ok(if is_uncalculated { UNSAVED.into() } else { text })
}
