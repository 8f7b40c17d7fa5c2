//! From the settings to the sheet that they name.

use std::sync::Arc;

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::Source;
use oddball_rules::Settings;

use crate::layout::Layout;
use crate::origin::{Holder, Origin};
use crate::sheet::Sheet;
use crate::workbook;

/// The name and the bytes of the file that the settings name.
pub type Opened = (String, Vec<u8>);

/// If it `is_literal`, the rows are taken as they stand.
pub fn sheet(settings: &mut Settings, file: Option<Opened>, is_literal: bool) -> Result<Sheet, Error> {
    let [header, transposed, match_case] =
        ["header", "transposed", "match case"].map(|switch| settings.flag(switch));
    let layout = Layout { header: header != Some(false), transposed: transposed == Some(true), is_literal };
    let table = settings.text("table");
    let origin = origin(settings, file).map_err(|error| vec![error]);
    match origin.and_then(|origin| Sheet::read(origin, layout, table)) {
        Ok(mut sheet) => {
            sheet.match_case = match_case == Some(true);
            Ok(sheet)
        }
        Err(errors) => Err(Error([std::mem::take(&mut settings.findings), errors].concat())),
    }
}

fn origin(settings: &mut Settings, file: Option<Opened>) -> Result<Origin, Diagnostic> {
    let wanted = settings.text("sheet");
    match (settings.get("file"), settings.get("csv")) {
        (Some(path), None) if let Some((name, bytes)) = file => {
            let mut origin = decode(&name, &bytes, wanted).map_err(|error| {
                let is_about_sheet = error.code() == Code::BadPuzzle;
                error.at(settings.get("sheet").filter(|_| is_about_sheet).unwrap_or(path).span)
            })?;
            settings.take_in(&origin.text);
            settings.was_read_otherwise = matches!(origin.holder, Holder::Workbook(_));
            // Only so that a strategy which branches on that 0 can be drawn.
            if settings.is_literal && settings.was_read_otherwise {
                origin.text = Source::new(&name, &origin.text.text.replace(workbook::UNSAVED, "0"));
            }
            Ok(origin)
        }
        (None, Some(_)) if wanted.is_some() => Err(no_sheets().at(settings.place("sheet"))),
        (None, Some(text)) => {
            text.text(Code::BadPuzzle, "the table, in a `|` block")?;
            let holder = Holder::Inline(settings.source.clone(), text.span);
            Ok(Origin { text: Source::new("", text.as_untrimmed_text()), holder })
        }
        _ => Err(settings
            .error("csv", "a table needs either `file` or `csv`")
            .hint("name a CSV file or a workbook, or write the table below `csv: |`")),
    }
}

pub(super) fn decode(name: &str, bytes: &[u8], sheet: Option<&str>) -> Result<Origin, Diagnostic> {
    if workbook::is_workbook(bytes) {
        let (sheet, text) = workbook::read(name, bytes, sheet)?;
        return Ok(Origin { text, holder: Holder::Workbook(sheet) });
    }
    let text = Source::from_bytes(name, bytes)?;
    if is_markup(&text.text) {
        let error = Diagnostic::new(
            Code::Syntax,
            format!("`{name}` is a web page or XML, not a table that can be read"),
        );
        return Err(error.hint("open it in a spreadsheet, and save it as `.xlsx`, `.ods` or `CSV UTF-8`"));
    }
    sheet.map_or(Ok(Origin { text, holder: Holder::Itself }), |_| Err(no_sheets()))
}

/// Many programs export a web page under the name of a workbook.
fn is_markup(text: &str) -> bool {
    let start = text.trim_start().chars().take(20).collect::<String>().to_ascii_lowercase();
    let tag = start.split([' ', '\n', '>']).next().unwrap_or_default();
    ["<?xml", "<!doctype", "<html", "<head", "<meta", "<style", "<table", "mime-version:"].contains(&tag)
}

/// The text of a table that has no file to be named by, to be written below `csv: |`.
pub fn as_text(name: &str, bytes: &[u8], sheet: Option<&str>) -> Result<Arc<Source>, Diagnostic> {
    let Origin { text, holder } = decode(name, bytes, sheet)?;
    Ok(if let Holder::Workbook(_) = holder {
        Source::new(name, &format!("sep=,\n{}", text.text))
    } else {
        text
    })
}

fn no_sheets() -> Diagnostic {
    Diagnostic::new(Code::BadPuzzle, "the table is text, which has no sheets").hint("leave `sheet` out")
}
