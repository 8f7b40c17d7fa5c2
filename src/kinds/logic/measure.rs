//! Values that are numbers, perhaps with a currency sign or a unit.

use crate::number::{self, Number};
use crate::text::{Names, fold, plain_dashes, plural};

pub const CURRENCIES: [char; 5] = ['$', '£', '€', '¥', '₹'];

/// What each value of a category is worth in arithmetic, and the unit that they share if they are numbers.
pub fn amounts(names: &Names) -> (Vec<Number>, Option<String>) {
    let as_numbers = || {
        let (numbers, units): (Vec<_>, Vec<_>) = names.iter().map(measure).collect::<Option<_>>()?;
        let fits_all = |stem: &&str| {
            units.iter().all(|unit| unit.trim_end_matches('s') == *stem || spellings(stem).contains(unit))
        };
        let unit = units.iter().map(|unit| unit.trim_end_matches('s')).find(fits_all)?;
        Some((numbers, Some(unit.to_owned())))
    };
    as_numbers().unwrap_or_else(|| ((1..=i128::from(names.len())).map(Number::from).collect(), None))
}

/// The forms that a unit may take after a number, the plurals first.
pub fn spellings(unit: &str) -> [String; 4] {
    let irregular = if unit == "foot" { "feet".to_owned() } else { plural(unit) };
    [irregular, format!("{unit}es"), format!("{unit}s"), unit.to_owned()]
}

/// `$4` or `1 200 lb` as a number and its unit.
pub fn measure(name: &str) -> Option<(Number, String)> {
    let (number, unit) = leading_number(name)?;
    (!unit.contains(|c: char| c.is_ascii_digit())).then_some((number, unit))
}

/// The number that starts a name, and what follows it.
pub fn leading_number(name: &str) -> Option<(Number, String)> {
    let name = plain_dashes(name).replace(CURRENCIES, "");
    let (digits, rest) =
        name.split_at(name.find(|c: char| !"0123456789-+., ".contains(c)).unwrap_or(name.len()));
    let digits = number::without_gaps(digits)?;
    let digits = digits.replace(',', if number::is_grouped_by(&digits, ',') { "" } else { "." });
    Some((number::decimal(&digits)?, fold(rest)))
}
