//! Priors and costs: numbers as people write them, made into exact integers.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number::{Number, scaled};
use oddball_rules::{Amount, sums_fit};
use oddball_sheet::sheet::Sheet;

use crate::priors;
pub use crate::priors::cost;

/// A column of priors.
pub fn priors(sheet: &Sheet, column: u32) -> Result<Vec<Number>, Vec<Diagnostic>> {
    sheet.check_points(column, true).map_err(|error| vec![error])?;
    let cells = (0..sheet.rows()).map(|row| sheet.cell(row, column)).collect_vec();
    let placed = |(row, prior): (usize, Result<Number, priors::Complaint>)| {
        prior.map_err(|(message, hint)| sheet.error(Code::BadPuzzle, Some(row), column, message).hint(hint))
    };
    let (priors, errors): (Vec<_>, Vec<_>) =
        priors::read(&cells, sheet.delimiter).enumerate().map(placed).partition_result();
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
