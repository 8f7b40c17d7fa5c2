//! OpenDocument spreadsheets, in which each cell holds the text that it shows.
//!
//! `calamine` does not serve here. It drops that text, so `50%` is `0.5`, and it fills the rectangle of every
//! sheet up to a fixed 10^8 cells, so one stray cell can take 3 GB.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};
use rustc_hash::FxHashSet;

use super::cells::{Cells, Chosen, SHRINK, choose, damaged};
use super::shown;
use crate::diagnostic::Diagnostic;

const MOST_SHEETS: usize = 1 << 16;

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
        let is_percentage = attribute(tag, "office:value-type")?.as_deref() == Some("percentage");
        let digits = text.replace(['$', '£', '€', '¥'], "");
        let is_bare = digits.chars().all(|c| is_in_number(c) || "-()".contains(c));
        let value = if is_percentage { 100.0 * value } else { value };
        return Ok(match () {
            () if text.is_empty() && is_percentage => shown::number(value, None) + "%",
            () if !is_bare => neutral(&text, value).unwrap_or(text),
            () => neutral(&digits, value).unwrap_or_else(|| shown::number(value, None)),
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

fn is_in_number(c: char) -> bool {
    c.is_ascii_digit() || c.is_whitespace() || ".,'’".contains(c)
}

/// `text` with a decimal point, a minus and no thousands marks, if it shows `value` in at most 15 digits. The
/// value tells what the last mark is.
fn neutral(text: &str, value: f64) -> Option<String> {
    let first = text.find(|c: char| c.is_ascii_digit())?;
    let (before, rest) = text.split_at(text[..first].trim_end_matches(['.', ',']).len());
    let run = rest.split(|c| !is_in_number(c)).next()?.trim_end_matches(|c: char| !c.is_ascii_digit());
    let digits = |part: &str| part.replace(|c: char| !c.is_ascii_digit(), "");
    let parted = run.rsplit_once(['.', ',']).map(|(whole, decimals)| (digits(whole) + ".", digits(decimals)));
    let (whole, decimals) =
        parted.into_iter().chain([(digits(run), String::new())]).find(|(whole, decimals)| {
            let off = format!("{whole}{decimals}").parse().map(|shown: f64| (shown - value.abs()).abs());
            whole.len() + decimals.len() <= 16
                && off.is_ok_and(|off| off * 10f64.powi(decimals.len() as i32) < 0.6)
        })?;
    // Digits that follow belong to a fraction or an exponent.
    let after = Some(&rest[run.len()..]).filter(|after| {
        !after.starts_with(['/', 'E', 'e']) || !after.ends_with(|c: char| c.is_ascii_digit())
    })?;
    let after = after.trim_end_matches(|c| c == ')' && value < 0.0 && before.contains('('));
    let sign = if value < 0.0 && run.contains(|c| matches!(c, '1'..='9')) { "-" } else { "" };
    let before = before.replace(|c| value < 0.0 && "-−(".contains(c), "");
    Some(format!("{before}{sign}{whole}{decimals}{after}").trim().to_owned())
}

#[test]
fn a_number_loses_the_marks_of_its_country() {
    for (text, value, read) in [
        ("1.250 V", 1250.0, Some("1250 V")),
        ("1,250 V", 1.25, Some("1.250 V")),
        ("1.234,6", 1234.567, Some("1234.6")),
        ("1 234,6", 1234.567, Some("1234.6")),
        ("(1,251)", -1250.5, Some("-1251")),
        ("5.0", -5.0, Some("-5.0")),
        ("-0,00", -0.004, Some("0.00")),
        (",5", 0.5, Some(".5")),
        ("007", 7.0, Some("007")),
        ("1,2E+00", 1.2, None),
        ("12,3k", 12_345.0, None),
    ] {
        assert_eq!(neutral(text, value).as_deref(), read, "{text}");
    }
}
