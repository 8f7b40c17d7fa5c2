//! KeyBase's CSV, which has a row for each lead: its couplet, its statement, and where it goes.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::Span;
use oddball_base::text::fold;

use super::couplets::{Lead, draw};
use super::drawing::Drawing;

const HEADINGS: [&str; 3] = ["from", "statement", "to"];

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new();
    let reader = reader.has_headers(false).flexible(true).trim(csv::Trim::All).delimiter(delimiter);
    reader
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
        .filter(|row| row.iter().any(|cell| !cell.is_empty()))
}

/// The delimiter, and the places of the three columns if a header gives them. KeyBase itself writes none.
fn layout(text: &str) -> Option<(u8, Option<[usize; 3]>)> {
    b",;\t".iter().find_map(|&delimiter| {
        let first = rows(text, delimiter).take(2).collect_vec();
        let headings = first.first()?.iter().map(fold).collect_vec();
        if let [Some(from), Some(statement), Some(to)] =
            HEADINGS.map(|name| headings.iter().position(|own| own == name))
        {
            return Some((delimiter, Some([from, statement, to])));
        }
        let is_lead = |row: &csv::StringRecord| {
            row.len() == 3 && row[0].parse::<u32>().is_ok() && row[1].contains([' ', ':'])
        };
        (first.len() == 2 && first.iter().all(is_lead)).then_some((delimiter, None))
    })
}

pub fn is_in(text: &str) -> bool {
    layout(text).is_some()
}

pub fn read<'s>(text: &'s str, drawing: &mut Drawing<'s>) -> Result<(), Diagnostic> {
    let (delimiter, places) = layout(text).unwrap_or((b',', None));
    let lead = |row: csv::StringRecord| {
        let line =
            text[row.position().map_or(0, |place| place.byte() as usize)..].trim_start().lines().next();
        let span = line.map_or(Span::default(), |line| drawing.span(line));
        // The mark that keeps a spreadsheet from running a cell.
        let unmarked = |cell: &str| {
            cell.strip_prefix('\'')
                .filter(|rest| rest.starts_with(['=', '+', '-', '@']))
                .unwrap_or(cell)
                .to_owned()
        };
        let [number, statement, target] =
            places.unwrap_or([0, 1, 2]).map(|place| unmarked(row.get(place).unwrap_or_default()));
        if number.is_empty()
            || target.is_empty()
            || places.is_none() && row.iter().skip(3).any(|cell| !cell.is_empty())
        {
            let error = Diagnostic::new(
                Code::Syntax,
                "this row is not a couplet's number, a statement and where that leads",
            );
            return Err(error.at(span).hint("fill in all three, and quote a statement that holds a comma"));
        }
        Ok(Lead { number, statement, target: Some(target), is_first: false, span })
    };
    let leads: Vec<Lead> = rows(text, delimiter).skip(places.is_some().into()).map(lead).try_collect()?;
    draw(&leads, drawing)
}
