//! Priors and costs: numbers as people write them, made into exact integers.

use itertools::Itertools;
use num_traits::CheckedDiv;

use super::sheet::Sheet;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Value;
use crate::number::{self, Number, is_grouped_by, scaled, without_gaps};
use crate::puzzle::{Amount, sums_fit};
use crate::text::{plain_dashes, quote};

/// The mark in `text` that can only be a decimal point, if there is one.
pub fn sure_point(text: &str) -> Option<char> {
    let last = text.chars().rfind(|c| matches!(c, '.' | ','))?;
    let other = if last == '.' { ',' } else { '.' };
    match () {
        () if text.contains(other) || !is_grouped_by(text, last) => Some(last),
        () => (text.matches(last).count() > 1).then_some(other),
    }
}

/// `point` says what a mark means where the text alone does not, as in `1,250`.
pub fn read(text: &str, point: char) -> Option<Number> {
    let text = without_gaps(&plain_dashes(text))?;
    if let Some((above, below)) = text.split_once('/') {
        return number::decimal(above)?.checked_div(&number::decimal(below)?);
    }
    let (digits, percent) = text.strip_suffix('%').map_or((&*text, 1), |digits| (digits, 100));
    let point = sure_point(digits).unwrap_or(point);
    let thousands = if point == '.' { ',' } else { '.' };
    let well_grouped = !digits.contains(thousands) || is_grouped_by(digits, thousands);
    number::decimal(&digits.replace(thousands, "").replace(point, "."))
        .filter(|_| well_grouped)?
        .checked_div(&percent.into())
}

/// The cost of a test or a set-up.
pub fn cost(value: &Value) -> Result<Number, Diagnostic> {
    let text = value.text(Code::BadPuzzle, "a cost")?;
    let is_clear =
        |&cost: &Number| cost >= 0.into() && (!text.contains(',') || read(text, ',') == Some(cost));
    read(text, '.').filter(is_clear).ok_or_else(|| {
        let error = value.error(Code::BadPuzzle, format!("{} is not a cost", quote(text)));
        error.hint("write a number, 0 or more, such as `2.5` or `1200`")
    })
}

/// A column of priors.
pub fn priors(sheet: &Sheet, column: u32) -> Result<Vec<Number>, Vec<Diagnostic>> {
    let cells = (0..sheet.rows()).map(|row| sheet.cell(row, column)).collect_vec();
    let has_mark = |cell: &&str| cell.contains(['.', ',']);
    let point = match cells.iter().filter_map(|cell| sure_point(cell)).unique().collect_vec()[..] {
        [point] => Some(point),
        // Read one way or the other, every prior would change by the same factor.
        [] if cells.iter().all(has_mark) && cells.iter().map(|cell| cell.contains(',')).all_equal() => {
            Some(if cells[0].contains(',') { ',' } else { '.' })
        }
        [] if sheet.delimiter != ';' && !cells.iter().any(|cell| cell.contains(',')) => Some('.'),
        _ => None,
    };
    let has_percent = cells.iter().any(|cell| cell.ends_with('%'));
    let prior = |(row, &cell): (usize, &&str)| {
        let bad = |problem: &str, hint| {
            let message = if cell.is_empty() {
                "this row has no prior".to_owned()
            } else {
                format!("the prior {} {problem}", quote(cell))
            };
            sheet.error(Code::BadPuzzle, Some(row), column, message).hint(hint)
        };
        if point.is_none() && has_mark(&cell) && sure_point(cell).is_none() {
            return Err(bad(
                "could hold a decimal point or a thousands mark",
                "drop the thousands mark, or add a last decimal 0",
            ));
        }
        match read(cell, point.unwrap_or('.')) {
            Some(prior) if prior < 0.into() => Err(bad("is negative", "write 0 or more")),
            Some(prior) if has_percent && !cell.ends_with('%') && prior >= 1.into() => {
                Err(bad("lacks the `%` that others have", "give every prior a `%`, or none"))
            }
            Some(prior) => Ok(prior),
            None => Err(bad("is not a number", "write one such as `0.25`, `25%` or `3`")),
        }
    };
    let (priors, errors): (Vec<_>, Vec<_>) = cells.iter().enumerate().map(prior).partition_result();
    match () {
        () if !errors.is_empty() => Err(errors),
        () if priors.iter().all(|prior| *prior == 0.into()) => Err(vec![
            sheet
                .error(Code::BadPuzzle, None, column, "every prior is 0")
                .hint("give some row a weight, or drop `weight`"),
        ]),
        () => Ok(priors),
    }
}

/// Weights and costs as integers.
pub struct Exact {
    /// For each row, the weight of each of its cases.
    pub shares: Vec<Amount>,
    pub prices: Vec<Amount>,
    /// What stands for a cost of 1.
    pub unit: Amount,
}

impl Exact {
    /// `sizes` counts the cases of each row. `None` if a sum of weights times costs could overflow.
    ///
    /// If cells have odds, a weight is to be divided into as many `parts`. Where that is too many, it is made
    /// so large that rounding does no harm.
    pub fn of(shares: &[Number], sizes: &[u64], prices: &[Number], parts: Option<Amount>) -> Option<Self> {
        const FINE: Amount = 1 << 60;
        let ((mut shares, _), (prices, unit)) = (scaled(shares)?, scaled(prices)?);
        let add_row =
            |sum: Amount, (share, &size): (&Amount, &u64)| sum.checked_add(share.checked_mul(size.into())?);
        let weight = shares.iter().zip(sizes).try_fold(0, add_row)?;
        let mut scale = parts.filter(|parts| parts.saturating_mul(weight) <= FINE).unwrap_or(1);
        // The powers of ten also serve thresholds with more decimals than the cells.
        while parts.is_some() && (scale * weight).saturating_mul(10) <= FINE {
            scale *= 10;
        }
        shares.iter_mut().for_each(|share| *share *= scale);
        let weight = weight * scale;
        let cost = prices.iter().try_fold(unit, |sum, &price| sum.checked_add(price))?;
        sums_fit(weight, cost).then_some(Self { shares, prices, unit })
    }
}
