//! Priors and costs, as people write them.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::number::{Number, sure_point, written};
use oddball_base::text::quote;
use oddball_rules::Amount;

/// What is wrong, and what to do.
pub type Complaint = (String, &'static str);

/// Reads each cell. The other cells, and the `delimiter` of their file, show what a point or a comma means.
pub fn read<'a>(cells: &'a [&str], delimiter: char) -> impl Iterator<Item = Result<Number, Complaint>> + 'a {
    let has_mark = |cell: &&str| cell.contains(['.', ',']);
    let point = match cells.iter().filter_map(|cell| sure_point(cell)).unique().collect_vec()[..] {
        [point] => Some(point),
        // Read one way or the other, every prior would change by the same factor.
        [] if cells.iter().all(has_mark) && cells.iter().map(|cell| cell.contains(',')).all_equal() => {
            Some(if cells.iter().any(|cell| cell.contains(',')) { ',' } else { '.' })
        }
        [] if delimiter != ';' && !cells.iter().any(|cell| cell.contains(',')) => Some('.'),
        _ => None,
    };
    let has_percent = cells.iter().any(|cell| cell.ends_with('%'));
    cells.iter().map(move |cell| {
        let bad = |problem: &str, hint| match cell.is_empty() {
            true => Err(("this row has no prior".to_owned(), hint)),
            false => Err((format!("the prior {} {problem}", quote(cell)), hint)),
        };
        if point.is_none() && has_mark(cell) && sure_point(cell).is_none() {
            return bad(
                "could hold a decimal point or a thousands mark",
                "drop the thousands mark, or add a last decimal 0",
            );
        }
        match written(cell, point.unwrap_or('.')) {
            Some(prior) if prior < 0.into() => bad("is negative", "write 0 or more"),
            Some(prior) if has_percent && !cell.ends_with('%') && prior >= 1.into() => {
                bad("lacks the `%` that others have", "give every prior a `%`, or none")
            }
            Some(prior) => Ok(prior),
            None => bad("is not a number", "write one such as `0.25`, `25%` or `3`"),
        }
    })
}

/// A `share` of a weight. Only the whole is exact.
pub fn part_of(weight: Amount, share: f64) -> Amount {
    if share == 1.0 { weight } else { (weight as f64 * share) as Amount }
}

/// The cost of a test, a set-up or a wrong answer.
pub fn cost(value: &Value) -> Result<Number, Diagnostic> {
    let text = value.text(Code::BadPuzzle, "a cost")?;
    let is_clear =
        |&cost: &Number| cost >= 0.into() && (!text.contains(',') || written(text, ',') == Some(cost));
    written(text, '.').filter(is_clear).ok_or_else(|| {
        let error = value.error(Code::BadPuzzle, format!("{} is not a cost", quote(text)));
        error.hint("write a number, 0 or more, such as `2.5` or `1200`")
    })
}
