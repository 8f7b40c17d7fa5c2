//! Merged cells. The first one's value stands for every cell of the table that it covers, and any values that
//! lie hidden under it count for nothing.

use std::ops::Range;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;

use super::refusals::{MOST_CELLS, too_many_cells};

/// A cell's row and column, from 0, and its part of the sheet's text.
pub type Place = (u32, u32, Range<u32>);

pub struct Area {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

/// `places` are sorted, and stay so.
pub fn spread(places: &mut Vec<Place>, areas: &[Area]) -> Result<(), Diagnostic> {
    if areas.is_empty() {
        return Ok(());
    }
    hide(places, areas)?;
    // Cells are also merged just to make room, so a row or a column with no value of its own stays empty.
    let rows = places.iter().map(|place| place.0).dedup().collect_vec();
    let columns = places.iter().map(|place| place.1).sorted_unstable().dedup().collect_vec();
    let filled = areas.iter().filter_map(|area| {
        let corner = (area.rows.start, area.columns.start);
        let first = places.binary_search_by_key(&corner, |place| (place.0, place.1)).ok()?;
        Some((first, within(&rows, &area.rows), within(&columns, &area.columns)))
    });
    let filled = filled.sorted_by_key(|&(first, ..)| first).collect_vec();
    let is_wide = |at: usize| {
        filled.binary_search_by_key(&at, |&(first, ..)| first).is_ok_and(|found| filled[found].2.len() > 1)
    };
    let shares_row = |at: usize, other: usize| places.get(other).is_some_and(|it| it.0 == places[at].0);
    // The headings are the first row of several cells that does not start with a title.
    let starts_headings =
        |&at: &usize| !shares_row(at, at.wrapping_sub(1)) && shares_row(at, at + 1) && !is_wide(at);
    let Some(headings) = (0..places.len()).find(starts_headings) else { return Ok(()) };

    let mut copies = Vec::new();
    for &(first, rows, covered) in filled.iter().filter(|&&(first, ..)| first >= headings) {
        let (row, column, text) = &places[first];
        // A line across the table is a subtitle or a footnote.
        if covered.len() > 1 && *column == columns[0] && !shares_row(first, first + 1) {
            continue;
        }
        // A heading is no value of the row below it.
        let rows = rows.iter().take(if shares_row(first, headings) { 1 } else { rows.len() });
        if (places.len() + copies.len()) as u64 + rows.len() as u64 * covered.len() as u64 > MOST_CELLS as u64
        {
            return Err(too_many_cells());
        }
        let others = rows.cartesian_product(covered).filter(|&place| place != (row, column));
        copies.extend(others.map(|(&row, &column)| (row, column, text.clone())));
    }
    places.extend(copies);
    places.sort_by_key(|&(row, column, _)| (row, column));
    Ok(())
}

/// Drops the cells that an area covers, but for its first.
fn hide(places: &mut Vec<Place>, areas: &[Area]) -> Result<(), Diagnostic> {
    let rows = places.iter().map(|place| place.0).dedup().collect_vec();
    let mut steps = 0;
    for area in areas {
        for &row in within(&rows, &area.rows) {
            let from = |column| places.partition_point(|place| (place.0, place.1) < (row, column));
            let start = from(area.columns.start.saturating_add((row == area.rows.start).into()));
            let covered = start..from(area.columns.end).max(start);
            // Areas may overlap in a damaged file.
            steps += 1 + covered.len();
            if steps > 4 * MOST_CELLS {
                return Err(too_many_cells());
            }
            places[covered].iter_mut().for_each(|place| place.2 = 0..0);
        }
    }
    places.retain(|place| !place.2.is_empty());
    Ok(())
}

fn within<'a>(sorted: &'a [u32], range: &Range<u32>) -> &'a [u32] {
    let rest = &sorted[sorted.partition_point(|&line| line < range.start)..];
    &rest[..rest.partition_point(|&line| line < range.end)]
}
