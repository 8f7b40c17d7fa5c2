//! Works out how a text parts its cells.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};

use crate::record::Record;
use crate::split;

/// How many lines the choice rests on.
const SAMPLE: usize = 50;

/// The delimiter of `text`, and its records. Spaces part the cells only where nothing else does and no
/// headings can hold them, as in many published `.data` files.
pub fn records(text: &str, has_header: bool) -> Result<(char, Vec<Record>), Diagnostic> {
    let (start, declared) = declaration(text);
    let delimiter = match declared {
        Some(delimiter) => delimiter,
        None if is_drawn(text) => return Ok(('|', split::drawn(text, 0..text.len()))),
        None if !has_header && !text.contains([',', ';', '\t', '|']) => {
            return Ok((' ', split::spaced(text)?));
        }
        None => delimiter(text, start)?,
    };
    cut(text, start, delimiter)
}

/// The end of a first line such as `sep=;`, and the delimiter that it names, if it names one.
pub fn declaration(text: &str) -> (usize, Option<char>) {
    let line = text.split_inclusive('\n').next().unwrap_or_default();
    let unquoted = line.strip_prefix('"').unwrap_or(line);
    let Some((_, rest)) = unquoted.split_at_checked(4).filter(|(key, _)| key.eq_ignore_ascii_case("sep="))
    else {
        return (0, None);
    };
    let declared = if rest.starts_with("\\t") { Some('\t') } else { rest.chars().next() };
    (line.len(), declared.filter(|&mark| mark == '\t' || mark.is_ascii_punctuation() && mark != '"'))
}

/// The records for a known delimiter, from the offset `start`.
pub fn cut(text: &str, start: usize, delimiter: char) -> Result<(char, Vec<Record>), Diagnostic> {
    let records = split::csv(text, start, delimiter).map(|(record, stray)| stray.map_or(Ok(record), Err));
    Ok((delimiter, records.filter_ok(|record| record.filled().next().is_some()).try_collect()?))
}

/// A rule lies under the first line that has a pipe, or every line has pipes at both ends.
fn is_drawn(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(SAMPLE);
    let second = lines.clone().skip_while(|line| !line.contains('|')).nth(1);
    second.is_some_and(|second| {
        split::is_rule(second) || lines.clone().all(|line| line.starts_with('|') && line.ends_with('|'))
    })
}

/// How a delimiter fares on the first lines.
#[derive(Clone, Copy)]
struct Cut {
    delimiter: char,
    /// The most lines that it cuts into one number of fields, and that number.
    lines: usize,
    width: usize,
}

impl Cut {
    fn by(delimiter: char, text: &str, start: usize) -> Self {
        let records = split::csv(text, start, delimiter).map(|(record, _)| record);
        let is_line = |record: &Record| record.len() > 1 || !record.cell(0).is_empty();
        let widths =
            records.filter(is_line).take(SAMPLE).map(|record| record.len()).filter(|&width| width > 1);
        let (lines, width) =
            widths.counts().into_iter().map(|(width, lines)| (lines, width)).max().unwrap_or_default();
        Self { delimiter, lines, width }
    }
}

/// The one that cuts the most lines into one number of fields, and then the one that cuts more. Where two
/// cut as many lines, marks that read as punctuation give way.
fn delimiter(text: &str, start: usize) -> Result<char, Diagnostic> {
    let [tab, semicolon, comma, pipe] =
        ['\t', ';', ',', '|'].map(|delimiter| Cut::by(delimiter, text, start));
    let best = [tab, semicolon, comma].into_iter().max_by_key(|cut| (cut.lines, cut.width)).unwrap_or(comma);
    let sample = text[start..].lines().filter(|line| !line.trim().is_empty()).take(SAMPLE).join("\n");
    if pipe.lines > best.lines && 2 * pipe.lines > sample.lines().count() {
        return Ok('|');
    }
    let sides = |mark: char| sample.chars().tuple_windows().filter(move |&(_, c, _)| c == mark);
    let is_decimal =
        |(before, _, after): (char, char, char)| before.is_ascii_digit() && after.is_ascii_digit();
    let is_prose = |mark| sides(mark).all(|around| around.2 == ' ' || mark == ',' && is_decimal(around));
    let has_decimals = best.delimiter == ',' && sides(',').any(is_decimal);
    // A comma in a title would give decimal commas a line more than the delimiter has.
    let cuts_all_but_titles =
        |cut: &Cut| cut.lines == sample.lines().skip_while(|line| !line.contains(cut.delimiter)).count();
    let is_rival = |cut: &Cut| cut.lines == best.lines || has_decimals && cuts_all_but_titles(cut);
    let mut others =
        [tab, semicolon, pipe].into_iter().filter(|cut| cut.delimiter != best.delimiter && cut.lines > 1);
    let Some(rival) = others.find(is_rival) else { return Ok(best.delimiter) };
    // A pipe more often parts the values of one cell, so it needs decimal commas to win.
    let is_level = (rival.lines, rival.width) == (best.lines, best.width) && rival.delimiter != '|';
    // Tabs beside another mark only line the columns up.
    let is_padding =
        sides(rival.delimiter).all(|(before, _, after)| [before, after].contains(&best.delimiter));
    match (is_prose(best.delimiter), is_prose(rival.delimiter)) {
        _ if is_padding || !is_level && !has_decimals => Ok(best.delimiter),
        (true, _) if has_decimals => Ok(rival.delimiter),
        _ if !is_level => Ok(best.delimiter),
        _ if rival.delimiter == '\t' => Ok('\t'),
        (true, false) => Ok(rival.delimiter),
        (false, true) => Ok(best.delimiter),
        _ => Err(Diagnostic::new(
            Code::BadPuzzle,
            "the delimiter could be `,` or `;`, as each cuts every line alike",
        )
        .at((start..text[start..].find('\n').map_or(text.len(), |end| start + end)).into())
        .hint("add the first line `sep=,` or `sep=;`, or put quotes around the cells that hold the other")),
    }
}
