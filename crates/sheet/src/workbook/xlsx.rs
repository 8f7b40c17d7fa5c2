//! Excel's format since 2007, which `calamine` reads.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use oddball_base::diagnostic::Diagnostic;
use oddball_base::text::shifted;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::{FxHashMap, FxHashSet};

use super::UNSAVED;
use super::archive::{Archive, MOST_UNPACKED, part};
use super::cells::{Cells, Chosen, choose};
use super::format::Format;
use super::merged::Area;
use super::refusals::{SHRINK, damaged};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// Cell by cell, since `worksheet_range` fills the whole rectangle and drops the number formats.
pub fn read(
    bytes: &[u8],
    archive: &mut Archive,
    wanted: Option<&str>,
) -> Result<(Chosen, Cells), Diagnostic> {
    check_styles(archive)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let (sheet, is_1904) = (sheet(workbook.sheets_metadata(), wanted)?, workbook.has_1904_epoch());
    let unsaved = unsaved(&mut workbook, &sheet.name, awaits_calculation(archive)?)?;
    let (mut cells, powers) = (Cells::default(), powers(archive)?);
    for area in workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)? {
        let (rows, columns) = (area.end.0.saturating_add(1), area.end.1.saturating_add(1));
        cells.merged.push(Area { rows: area.start.0..rows, columns: area.start.1..columns });
    }
    let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
    let mut formats = FxHashMap::default();
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let code = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = formats
            .entry(code.map(|_| style))
            .or_insert_with(|| code.map(|code| Format::parse(&code.format_code)).unwrap_or_default());
        let shown = match cell.get_value() {
            DataRef::SharedString(flat) if powers.contains_key(*flat) => powers[*flat].as_str().into(),
            value => text(value, format, is_1904),
        };
        cells.put(row, column, if unsaved.contains(&(row, column)) { UNSAVED } else { &shown })?;
    }
    Ok((sheet, cells))
}

/// Whether the workbook says that it is still to be calculated, as those do that a library has written.
fn awaits_calculation(archive: &mut Archive) -> Result<bool, Diagnostic> {
    let mut awaits = false;
    each_tag(archive, "workbook.xml", |tag| {
        let says = |name, values: [&str; 2]| {
            tag.try_get_attribute(name).ok().flatten().is_some_and(|flag| values.contains(&&*flag.value))
        };
        awaits |= says("fullCalcOnLoad", ["1", "true"]) || says("calcOnSave", ["0", "false"]);
    })?;
    Ok(awaits)
}

/// For each text such as `10³` with a raised run, the `103` that `calamine` makes of it, and the text as it shows.
fn powers(archive: &mut Archive) -> Result<FxHashMap<String, String>, Diagnostic> {
    let xml = part(archive, "xl/sharedStrings.xml")?.unwrap_or_default();
    let (mut reader, mut powers) = (quick_xml::Reader::from_str(&xml), FxHashMap::default());
    let (mut flat, mut shown, mut is_raised) = (String::new(), String::new(), false);
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) if tag.local_name().as_ref() == "si" => (flat, shown) = Default::default(),
            Event::End(tag) if tag.local_name().as_ref() == "r" => is_raised = false,
            Event::End(tag) if tag.local_name().as_ref() == "si" && flat != shown => {
                drop(powers.insert(flat.clone(), shown.clone()))
            }
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == "vertAlign" => {
                let is_super =
                    tag.try_get_attribute("val").ok().flatten().is_some_and(|it| &*it.value == "superscript");
                is_raised = is_super && flat.ends_with(|c: char| c.is_ascii_digit());
            }
            Event::Start(tag) if tag.local_name().as_ref() == "t" => {
                let text = reader.read_text(tag.name()).map_err(damaged)?;
                let text = html_escape::decode_html_entities(&*text);
                flat += &text;
                shown += &if is_raised { shifted(&text, true) } else { text.into_owned() };
            }
            Event::Eof => return Ok(powers),
            _ => {}
        }
    }
}

/// The places of the formulas that have no value, or only the 0 or the empty text that stands in for one.
fn unsaved(workbook: &mut Workbook, sheet: &str, awaits: bool) -> Result<FxHashSet<(u32, u32)>, Diagnostic> {
    let (mut reader, mut places) =
        (workbook.worksheet_cells_reader(sheet).map_err(damaged)?, FxHashSet::default());
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let is_missing = match cell.value {
            DataRef::Empty => true,
            DataRef::Float(number) => awaits && number == 0.0,
            DataRef::DateTime(moment) => awaits && moment.as_f64() == 0.0,
            DataRef::String(text) => awaits && text.is_empty(),
            _ => false,
        };
        places.extend((is_missing && cell.formula.is_some()).then_some(cell.pos));
    }
    Ok(places)
}

fn sheet(sheets: &[calamine::Sheet], wanted: Option<&str>) -> Result<Chosen, Diagnostic> {
    let shows =
        |sheet: &calamine::Sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible;
    let listed: Vec<_> = sheets.iter().map(|sheet| (sheet.name.clone(), shows(sheet))).collect();
    choose(&listed, wanted)
}

fn text<'a>(value: &'a DataRef, format: &Format, is_1904: bool) -> Cow<'a, str> {
    match value {
        DataRef::Empty => "".into(),
        DataRef::String(text) => format.text(text),
        DataRef::SharedString(text) => format.text(text),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Int(number) => format.number(*number as f64, is_1904).into(),
        DataRef::Float(number) => format.number(*number, is_1904).into(),
        DataRef::Bool(flag) => if *flag { "TRUE" } else { "FALSE" }.into(),
        // The built-in formats of some countries have no code.
        DataRef::DateTime(moment) if format.is_general() => {
            Format::parse("yyyy-mm-dd").number(moment.as_f64(), is_1904).into()
        }
        DataRef::DateTime(moment) => format.number(moment.as_f64(), is_1904).into(),
        DataRef::Error(error) => error.to_string().into(),
    }
}

/// `calamine` gives every style its own copy of its font and its number format, however long those are.
fn check_styles(archive: &mut Archive) -> Result<(), Diagnostic> {
    const STYLE_BYTES: u64 = 256;
    let (mut styles, mut longest) = (0, STYLE_BYTES);
    each_tag(archive, "styles.xml", |tag| match tag.local_name().as_ref() {
        "xf" | "font" | "fill" | "border" => styles += 1,
        "styleSheet" => {}
        _ => longest = longest.max(tag.len() as u64),
    })?;
    if styles * longest > MOST_UNPACKED {
        return Err(Diagnostic::too_large("the workbook's styles take more than 256 MB", SHRINK));
    }
    Ok(())
}

/// Visits the opening tags of the parts whose names have this `ending`.
fn each_tag(
    archive: &mut Archive,
    ending: &str,
    mut visit: impl FnMut(&BytesStart),
) -> Result<(), Diagnostic> {
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?;
        if !String::from_utf8_lossy(part.name_raw()).to_ascii_lowercase().ends_with(ending) {
            continue;
        }
        let mut xml = Vec::new();
        part.read_to_end(&mut xml).map_err(damaged)?;
        let mut reader = quick_xml::Reader::from_reader(&*xml);
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) | Event::Empty(tag) => visit(&tag),
                Event::Eof => break,
                _ => {}
            }
        }
    }
    Ok(())
}
