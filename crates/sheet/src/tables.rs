//! The tables in one file: those on a page of Markdown, or those below one another in a sheet.

use std::ops::Range;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::source::Source;
use oddball_base::text::{fold, is_fence, quote, some_of};
use rustc_hash::FxHashSet;

use crate::layout::{Layout, is_set_apart, used_fields};
use crate::origin::{Holder, Origin};
use crate::record::Record;
use crate::remedy::Remedy;
use crate::{dialect, split};

#[derive(Default)]
struct Found {
    /// The text above it that names it; empty if there is none.
    heading: String,
    /// How many of the records are titles.
    titles: usize,
    records: Vec<Record>,
}

impl Found {
    fn header(&self) -> Option<&Record> {
        self.records.get(self.titles)
    }
}

/// The delimiter, and the records of the table that is `wanted`, or of the only one.
pub fn pick(
    origin: &Origin,
    layout: Layout,
    wanted: Option<&str>,
) -> Result<(char, Vec<Record>), Diagnostic> {
    let (source, is_workbook) = (&*origin.text, matches!(origin.holder, Holder::Workbook(_)));
    let takes_all = layout.is_literal && wanted.is_none();
    let is_page = !is_workbook && !takes_all && dialect::declaration(&source.text).1.is_none();
    let mut tables = if is_page { on_page(&source.text)? } else { Vec::new() };
    let (is_drawn, mut delimiter) = (!tables.is_empty(), '|');
    if !is_drawn {
        let mut records;
        (delimiter, records) = match is_workbook {
            true => dialect::cut(&source.text, 0, ',')?,
            false => dialect::records(&source.text, layout.header)?,
        };
        records.retain(says_something);
        if takes_all {
            return Ok((delimiter, records));
        }
        tables = in_sheet(records, layout, source);
    }
    let index = match wanted.map(fold) {
        None if tables.len() == 1 => Some(0),
        None => None,
        Some(name) => {
            let headed = tables.iter().positions(|table| fold(&table.heading) == name).exactly_one().ok();
            if headed.is_none() && name == "all" {
                return Ok((delimiter, joined(tables, is_drawn)?));
            }
            headed
                .or_else(|| name.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < tables.len()))
        }
    };
    match index {
        Some(index) => Ok((delimiter, tables.swap_remove(index).records)),
        None => Err(which(&tables, wanted, is_drawn)),
    }
}

fn says_something(row: &Record) -> bool {
    row.filled().next().is_some() && !(row.len() == 1 && is_fence(row.cell(0)))
}

fn are_alike(a: &Record, b: &Record) -> bool {
    a.filled().eq(b.filled()) && a.filled().all(|field| a.cell(field).eq_ignore_ascii_case(b.cell(field)))
}

fn has_header_of(table: &Found, first: &Found) -> bool {
    table.header().zip(first.header()).is_some_and(|(own, first)| are_alike(own, first))
}

/// The error that lists the tables.
fn which(tables: &[Found], wanted: Option<&str>, is_drawn: bool) -> Diagnostic {
    const MOST: usize = 12;
    let error = match wanted {
        Some(name) => Diagnostic::new(Code::BadPuzzle, format!("no one table is called {}", quote(name))),
        None => Diagnostic::new(Code::DoubtfulTable, format!("the file holds {} tables", tables.len())),
    };
    let place = tables.iter().take(2).filter_map(Found::header).next_back().map(|header| header.place(0));
    let way = |(table, number): (&Found, usize)| {
        let cells = table.header().into_iter().flat_map(Record::cells).filter(|cell| !cell.is_empty());
        let under = if table.heading.is_empty() {
            String::new()
        } else {
            format!(" under {}", quote(&table.heading))
        };
        let lead = format!("for the one{under} with {}, ", some_of(cells.map(quote), 3));
        Remedy::set("table", &number.to_string()).after(&lead)
    };
    let may_join =
        tables.len() > 1 && (!is_drawn || tables.iter().all(|table| has_header_of(table, &tables[0])));
    let all = may_join.then(|| Remedy::set("table", "all").after("if they are all one table, "));
    let ways = tables.iter().zip(1..).take(MOST).map(way).chain(all);
    ways.fold(error.at(place.unwrap_or_default()), Diagnostic::hint)
}

/// The tables as one, without the headings that are repeated. What only looked like headings is a row.
fn joined(tables: Vec<Found>, is_drawn: bool) -> Result<Vec<Record>, Diagnostic> {
    let mut tables = tables.into_iter();
    let mut first = tables.next().unwrap_or_default();
    for table in tables {
        let is_repeated = has_header_of(&table, &first);
        if let Some(header) = table.header().filter(|_| is_drawn && !is_repeated) {
            let error = Diagnostic::new(Code::BadPuzzle, "this table has other headings than the first");
            return Err(error
                .at(header.place(0))
                .hint("give them the same headings, or set `table` to one of them"));
        }
        first.records.extend(table.records.into_iter().skip(if is_repeated { table.titles + 1 } else { 0 }));
    }
    Ok(first.records)
}

/// Each run of lines with pipes that starts with headings above a rule. A chart and no table is an error.
fn on_page(text: &str) -> Result<Vec<Found>, Diagnostic> {
    let (mut parts, mut heading) = (Vec::<(&str, Range<usize>)>::new(), "");
    let (mut at, mut chart, mut is_inside, mut is_adjacent, mut is_below_rows) =
        (0, None, false, false, false);
    let mut lines = text.split_inclusive('\n').peekable();
    while let Some(whole) = lines.next() {
        let (line, place) = (whole.trim(), at..at + whole.len());
        at = place.end;
        let title =
            line.strip_prefix('#').map(|rest| rest.trim_start_matches('#')).filter(|it| it.starts_with(' '));
        let has_pipe = line.contains('|');
        let is_header = has_pipe && lines.peek().is_some_and(|next| split::is_rule(next.trim()));
        match parts.last_mut() {
            // A rule may also lie among the rows of a table that has none below its headings.
            _ if is_header && !is_inside && !is_below_rows => {
                parts.push((std::mem::take(&mut heading), place));
                (is_inside, is_adjacent) = (true, true);
            }
            _ if line.is_empty() => (is_inside, is_below_rows) = (false, false),
            _ if is_fence(line) || title.is_some() && !has_pipe => {
                heading = title.map_or(heading, |title| title.trim().trim_end_matches([' ', '#']));
                (is_inside, is_adjacent) = (false, false);
                chart = chart.or(is_chart(line).then_some(place));
            }
            Some((_, part)) if is_inside || has_pipe && is_adjacent || line.starts_with('|') => {
                part.end = place.end
            }
            _ => {
                is_adjacent = false;
                let cells = line.split('|').filter(|cell| !cell.trim().is_empty());
                is_below_rows |= cells.count() > 1 && !split::is_rule(line);
                chart = chart.or((place.start == 0 && is_chart(line)).then_some(place));
            }
        }
    }
    if let Some(place) = chart.filter(|_| parts.is_empty()) {
        let error = Diagnostic::new(Code::DoubtfulTable, "this page holds a chart, and no table");
        return Err(error.at((place.start..place.start + 1).into()).hint("`oddball import` reads a chart"));
    }
    let found = |(heading, part): (&str, _)| Found {
        heading: heading.to_owned(),
        titles: 0,
        records: split::drawn(text, part).into_iter().filter(says_something).collect(),
    };
    Ok(parts.into_iter().map(found).collect())
}

/// Whether a line opens a chart in Mermaid or DOT.
fn is_chart(line: &str) -> bool {
    let words = line.trim_start_matches('`').split_whitespace().collect_vec();
    match words[..] {
        ["mermaid" | "dot" | "graphviz"] => line.starts_with('`'),
        ["flowchart" | "graph", "TD" | "TB" | "LR" | "RL" | "BT"] | ["digraph", .., "{"] => true,
        _ => false,
    }
}

/// A table starts where the headings are repeated, or where a row below an empty line looks like headings.
fn in_sheet(mut records: Vec<Record>, layout: Layout, text: &Source) -> Vec<Found> {
    let mut starts = vec![(0, layout.titles(&records, text))];
    let is_lone = |row: &&Record| row.filled().count() == 1;
    let gaps =
        (1..records.len()).filter(|&row| is_set_apart(&records[row - 1], &records[row], text)).collect_vec();
    for row in (starts[0].1 + 2..records.len().saturating_sub(1)).filter(|_| layout.header) {
        let (start, titles) = starts[starts.len() - 1];
        let (above, next_gap) = (&records[start + titles..row], gaps.partition_point(|&gap| gap <= row));
        let is_repeated = are_alike(&records[row], &records[starts[0].1]) && !is_lone(&&records[row]);
        let Some(&gap) = gaps[..next_gap].last().or(is_repeated.then_some(&row)) else { continue };
        let titles = above.iter().rev().take(3).take_while(is_lone).count();
        let block = &records[row..gaps.get(next_gap).copied().unwrap_or(records.len())];
        let is_new =
            || !layout.transposed && is_another_table(&above[..above.len() - titles], block, titles > 0);
        // Only an empty line makes a title of a lone cell, which may otherwise be a case.
        let titles = (0..=titles).rfind(|&titles| gaps.binary_search(&(row - titles)).is_ok());
        if is_repeated || titles.is_some() && gap + 3 >= row && is_new() {
            starts.push((row - titles.unwrap_or(0), titles.unwrap_or(0)));
        }
    }
    let found = |&(start, titles): &(usize, usize)| {
        let records = records.split_off(start);
        let title = records[..titles].last().and_then(|title| title.cells().find(|cell| !cell.is_empty()));
        Found { heading: title.unwrap_or_default().to_owned(), titles, records }
    };
    starts.iter().rev().map(found).collect_vec().into_iter().rev().collect()
}

/// Whether the first row of `block` is headings, and no further row of the table `above`.
fn is_another_table(above: &[Record], block: &[Record], is_titled: bool) -> bool {
    const SAMPLE: usize = 200;
    let (above, block) = (&above[..above.len().min(SAMPLE)], &block[..block.len().min(SAMPLE)]);
    let ([header, _, ..], [first, rest @ ..]) = (above, block) else { return false };
    let cells = |rows: &[Record], field| -> FxHashSet<String> {
        rows.iter().map(|row| fold(row.cell(field))).filter(|cell| !cell.is_empty()).collect()
    };
    let is_heading = |field| {
        let cell = first.cell(field);
        cell.starts_with(char::is_alphabetic)
            && cell.len() > 2
            && ![&above[1..], rest].iter().any(|rows| cells(rows, field).contains(&fold(cell)))
    };
    if rest.is_empty() || first.filled().count() < 2 || !first.filled().all(is_heading) {
        return false;
    }
    let shares_a_heading =
        first.filled().any(|field| first.cell(field).eq_ignore_ascii_case(header.cell(field)));
    let shares_no_value =
        first.filled().skip(1).all(|field| cells(above, field).is_disjoint(&cells(rest, field)));
    let has_digits = first.cells().any(|cell| cell.contains(|c: char| c.is_ascii_digit()));
    shares_a_heading
        || used_fields(above) != used_fields(block) && shares_no_value
        || !has_digits && shares_no_value && (is_titled || above.len() > 2 && rest.len() > 1)
}
