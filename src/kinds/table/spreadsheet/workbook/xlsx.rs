//! Excel's format since 2007, which `calamine` reads.

use std::borrow::Cow;
use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::Event;

use super::archive::{Archive, MOST_UNPACKED};
use super::cells::{Cells, Chosen, SHRINK, choose, damaged};
use super::shown::{self, Format};
use crate::diagnostic::Diagnostic;

/// Cell by cell, since `worksheet_range` fills the whole rectangle and drops the number formats.
pub fn read(
    bytes: &[u8],
    archive: &mut Archive,
    wanted: Option<&str>,
) -> Result<(Chosen, Cells), Diagnostic> {
    check_styles(archive)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheet = sheet(workbook.sheets_metadata(), wanted)?;
    let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
    let codes = reader.styles().iter().map(|style| style.number_format.as_ref());
    let formats: Vec<_> = codes.map(|code| Format::parse(&code?.format_code)).collect();
    let mut cells = Cells::default();
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = cell.get_position();
        let format = formats.get(style).and_then(Option::as_ref);
        match cell.get_value() {
            DataRef::SharedString(shared) => cells.put(row, column, shared)?,
            value => cells.put(row, column, &text(&value.clone().into(), format))?,
        }
    }
    Ok((sheet, cells))
}

fn sheet(sheets: &[calamine::Sheet], wanted: Option<&str>) -> Result<Chosen, Diagnostic> {
    let shows =
        |sheet: &calamine::Sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible;
    let listed: Vec<_> = sheets.iter().map(|sheet| (sheet.name.clone(), shows(sheet))).collect();
    choose(&listed, wanted)
}

fn text<'a>(value: &'a Data, format: Option<&Format>) -> Cow<'a, str> {
    match value {
        Data::Empty => "".into(),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => text.into(),
        Data::Int(number) => shown::number(*number as f64, format).into(),
        Data::Float(number) => shown::number(*number, format).into(),
        Data::Bool(flag) => if *flag { "TRUE" } else { "FALSE" }.into(),
        Data::DateTime(moment) => shown::moment(moment, format).into(),
        Data::Error(error) => error.to_string().into(),
    }
}

/// `calamine` gives every style its own copy of its font and its number format, however long those are.
fn check_styles(archive: &mut Archive) -> Result<(), Diagnostic> {
    const STYLE_BYTES: u64 = 256;
    for index in 0..archive.len() {
        let is_styles = |name: &str| name.to_ascii_lowercase().ends_with("styles.xml");
        let mut part = archive.by_index(index).map_err(damaged)?;
        if !is_styles(&String::from_utf8_lossy(part.name_raw())) {
            continue;
        }
        let mut xml = Vec::new();
        part.read_to_end(&mut xml).map_err(damaged)?;
        let (mut reader, mut styles, mut longest) = (quick_xml::Reader::from_reader(&*xml), 0, STYLE_BYTES);
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) | Event::Empty(tag) => match tag.local_name().as_ref() {
                    "xf" | "font" | "fill" | "border" => styles += 1,
                    "styleSheet" => {}
                    _ => longest = longest.max(tag.len() as u64),
                },
                Event::Eof => break,
                _ => {}
            }
            if styles * longest > MOST_UNPACKED {
                return Err(Diagnostic::too_large("the workbook's styles take more than 256 MB", SHRINK));
            }
        }
    }
    Ok(())
}
