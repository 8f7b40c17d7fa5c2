//! Questions that are the same to a plan, and symmetries that turn one plan into another.

use itertools::Itertools;
use oddball_rules::{Amount, Case, Model};
use rustc_hash::FxHashMap;

use crate::Meter;
use crate::repertoire::{Listing, Row};

/// How a row splits these cases: its outcomes, renumbered in the order in which they first come.
fn split(row: &Row, cases: impl Iterator<Item = Case>) -> Vec<u32> {
    let (mut numbers, mut next) = (vec![None; row.outcomes.len()], 0..);
    cases
        .filter_map(|case| {
            let number = &mut numbers[row.cells[case as usize] as usize];
            *number = number.or_else(|| next.next());
            *number
        })
        .collect()
}

/// Keeps the cheapest of the rows that split the cases alike, in a puzzle whose paths do not matter. Returns the
/// permutations of those rows that come from such of `exchanges`, permutations of the cases, as are symmetries.
pub fn fold(
    puzzle: &dyn Model,
    listing: &mut Listing,
    exchanges: &[Vec<Case>],
    meter: &Meter,
) -> Vec<Vec<u32>> {
    const MOST_WORK: usize = 1 << 29;
    let cost = |row: &Row| -> Amount { puzzle.cost(&[], &row.question) };
    listing.rows.sort_by_cached_key(cost);
    let mut places = FxHashMap::default();
    listing.rows.retain(|row| {
        let next = places.len() as u32;
        *places.entry(split(row, 0..puzzle.cases())).or_insert(next) == next
    });

    let confirm = |images: &Vec<Case>| {
        let classes = (0..).zip(images).map(|(case, &image)| (puzzle.class(case), puzzle.class(image)));
        let (from, to): (Vec<u32>, Vec<u32>) = classes.unique().unzip();
        let keeps_answers = images.iter().all_unique() && from.iter().all_unique() && to.iter().all_unique();
        let image = |row: &Row| {
            meter.tick(10 * images.len() as u64).ok()?;
            let place = *places.get(&split(row, images.iter().copied()))?;
            (cost(&listing.rows[place as usize]) == cost(row)).then_some(place)
        };
        keeps_answers.then(|| listing.rows.iter().map(image).collect::<Option<Vec<u32>>>()).flatten()
    };
    // To leave some symmetries unused only costs time.
    let most = MOST_WORK / (listing.rows.len() * (puzzle.cases() as usize).max(32)).max(1);
    exchanges.iter().take(most).filter_map(confirm).collect()
}
