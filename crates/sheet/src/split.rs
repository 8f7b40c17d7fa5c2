//! Cuts text into records: as CSV, at spaces, or as a table drawn with pipes.
//!
//! The `csv` crate does not serve here. It gives no place for a cell, takes no quote after a space, and lets
//! a stray quote swallow rows in silence.

use std::ops::Range;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::offset_in;
use oddball_base::text::counted;

use crate::record::Record;

/// The records of CSV text from the offset `at`. After an error, they go on as if its quote were a letter.
pub fn csv(text: &str, mut at: usize, delimiter: char) -> impl Iterator<Item = (Record, Option<Diagnostic>)> {
    std::iter::from_fn(move || {
        let (mut record, mut stray) = (Record::default(), None);
        while at < text.len() {
            let end_from =
                |from: usize| text[from..].find([delimiter, '\n']).map_or(text.len(), |end| from + end);
            let quoted = quoted(text, at, delimiter).unwrap_or_else(|error| {
                stray.get_or_insert(error.at((at..end_from(at)).into()));
                None
            });
            let end = end_from(quoted.as_ref().map_or(at, |inner| inner.end + 1));
            let place = (at..text[at..end].find('\n').map_or(end, |length| at + length)).into();
            match quoted {
                Some(inner) => record
                    .push(&(text[inner.clone()].replace("\"\"", "\"") + &text[inner.end + 1..end]), place),
                None => record.push(&text[at..end], place),
            }
            at = end + 1;
            if !text[end..].starts_with(delimiter) {
                break;
            }
            if at == text.len() {
                record.push("", (at..at).into());
            }
        }
        (record.len() > 0).then_some((record, stray))
    })
}

/// What lies between the quotes of the cell that starts at `at`, if it is in quotes.
fn quoted(text: &str, at: usize, delimiter: char) -> Result<Option<Range<usize>>, Diagnostic> {
    let Some(rest) = text[at..].trim_start_matches(' ').strip_prefix('"') else { return Ok(None) };
    let start = text.len() - rest.len();
    let is_spaced = start > at + 1;
    let Some(length) = closing_quote(rest) else {
        let error = Diagnostic::new(Code::Syntax, "this quote is never closed");
        return if is_spaced {
            Ok(None)
        } else {
            Err(error.hint("add the closing `\"`, or remove this one"))
        };
    };
    let (inner, after) = (&rest[..length], &rest[length + 1..]);
    let ends_cell = after
        .chars()
        .find(|&c| c == delimiter || c == '\n' || !c.is_whitespace())
        .is_none_or(|c| c == delimiter || c == '\n');
    let found = Some(start..start + length);
    if is_spaced {
        // Spreadsheets take such a quote for a letter, so it must not reach into what could be another row.
        let takes_a_row = inner.split_once('\n').is_some_and(|(_, below)| below.contains(delimiter));
        return Ok(found.filter(|_| ends_cell && !takes_a_row));
    }
    // Text may follow the quotes, as in `"Old" oak`, unless the second one rather opens another cell.
    if ends_cell || !inner.contains('\n') && !inner.trim_end().ends_with(delimiter) {
        return Ok(found);
    }
    let error =
        Diagnostic::new(Code::BadPuzzle, "this stray quote would swallow the cells up to the next one");
    Err(error.hint("remove it, or quote the whole cell and double the quote inside, as in `\"6\"\" nail\"`"))
}

/// The offset of the first quote that is not doubled.
fn closing_quote(text: &str) -> Option<usize> {
    let mut at = text.find('"')?;
    while text[at + 1..].starts_with('"') {
        at += 2 + text[at + 2..].find('"')?;
    }
    Some(at)
}

/// The records of text whose cells are parted by runs of spaces. As no cell can be empty, or hold a space,
/// a row of another length would have its cells in the wrong columns.
pub fn spaced(text: &str) -> Result<Vec<Record>, Diagnostic> {
    let record = |line: &str| {
        let mut record = Record::default();
        for cell in line.split_whitespace() {
            let start = offset_in(text, cell).unwrap_or_default();
            record.push(cell, (start..start + cell.len()).into());
        }
        record
    };
    let records: Vec<Record> = text.lines().map(record).collect();
    let mut rows = records.iter().filter(|record| record.len() > 0);
    let width = rows.find(|row| row.len() > 1).map_or(1, Record::len);
    let Some(odd) = rows.find(|row| row.len() != width) else { return Ok(records) };
    let message =
        format!("spaces part this row into {}, and an earlier one into {width}", counted(odd.len(), "cell"));
    Err(Diagnostic::new(Code::BadPuzzle, message)
        .at(odd.place(0))
        .hint("part the cells by commas, if any is empty or holds a space"))
}

/// Whether a line is a rule of a drawn table, such as `|---|:-:|` or `+---+---+`.
pub fn is_rule(line: &str) -> bool {
    line.contains(['|', '+']) && line.contains(['-', '=']) && line.chars().all(|c| "|+-=: \t".contains(c))
}

/// The records of a table drawn with pipes, as in Markdown. `\|` is a pipe in a cell, and quotes are letters.
pub fn drawn(text: &str, part: Range<usize>) -> Vec<Record> {
    let (mut records, mut at, mut ruled, mut has_ended) = (Vec::new(), part.start, false, false);
    for line in text[part].split('\n') {
        let start = at;
        at += line.len() + 1;
        // An empty line sets the page's prose apart from the rows.
        has_ended = ruled && !line.contains('|') && (has_ended || line.trim().is_empty());
        if has_ended {
            continue;
        }
        // Below the header's rule, `| - | - |` is a row.
        if is_rule(line) && (!ruled || line.contains("---") || line.contains("===")) {
            ruled = true;
            continue;
        }
        // The outer pipes may differ from line to line.
        let mut from = line.trim_start().strip_prefix('|').map_or(0, |rest| line.len() - rest.len());
        let pipes =
            line.match_indices('|').map(|(pipe, _)| pipe).filter(|&pipe| !line[..pipe].ends_with('\\'));
        let mut record = Record::default();
        for end in pipes.skip(usize::from(from > 0)).chain([line.len()]) {
            record.push(&line[from..end].replace("\\|", "|"), (start + from..start + end).into());
            from = end + 1;
        }
        records.push(record);
    }
    records
}
