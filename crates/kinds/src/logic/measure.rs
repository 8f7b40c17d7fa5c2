//! Values that are numbers, perhaps with a currency sign or a unit.

use itertools::Itertools;
use oddball_base::number::{self, Number};
use oddball_base::text::CURRENCIES;
use oddball_base::text::{fold, plain_dashes, plural};

/// What stands around a number. Both parts may be absent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Unit {
    pub currency: Option<char>,
    pub name: String,
}

impl Unit {
    /// Whether both state a currency, or both a name, and it is not the same.
    pub fn differs_from(&self, other: &Self) -> bool {
        self.currency.zip(other.currency).is_some_and(|(one, other)| one != other)
            || !self.name.is_empty() && !other.name.is_empty() && self.name != other.name
    }
}

/// The numbers in `names`, if all are numbers of one unit. A currency sign may be left off some.
pub fn of_one_unit<'n>(names: impl Iterator<Item = &'n str>) -> Option<(Vec<Number>, Unit)> {
    let (numbers, units): (Vec<_>, Vec<_>) = names.map(measure).collect::<Option<_>>()?;
    let currency = units.iter().filter_map(|unit| unit.currency).dedup().at_most_one().ok()?;
    // `m` is a metre, milli or mega, so `m` and `ms`, or `mW` and `MW`, are two units.
    let with_m = units.iter().map(|unit| &unit.name).filter(|name| name.starts_with(['m', 'M']));
    let is_clear = with_m
        .clone()
        .filter(|name| name.chars().count() == 2)
        .all(|name| with_m.clone().all(|other| other.starts_with(&name[..1]) && other.len() > 1));
    let names = units.iter().map(|unit| fold(&unit.name)).collect_vec();
    let fits_all = |stem: &&str| {
        names.iter().all(|name| name.trim_end_matches('s') == *stem || spellings(stem).contains(name))
    };
    let name = names.iter().map(|name| name.trim_end_matches('s')).find(fits_all).filter(|_| is_clear)?;
    (!are_clock_times(&numbers, name)).then(|| (numbers, Unit { currency, name: name.to_owned() }))
}

/// Whether these are times that their numbers would misplace: `9.30 am`, or `1 pm` after `12 pm`.
fn are_clock_times(numbers: &[Number], unit: &str) -> bool {
    let passes_twelve = |(&one, &next): (&Number, &Number)| one == 12.into() && next < 6.into();
    ["am", "pm", "o'clock"].contains(&&*unit.replace('.', ""))
        && (numbers.iter().tuple_windows().any(passes_twelve) || !numbers.iter().all(Number::is_integer))
}

/// The forms that a unit may take after a number, the plurals first.
pub fn spellings(unit: &str) -> [String; 4] {
    let irregular = if unit == "foot" { "feet".to_owned() } else { plural(unit) };
    [irregular, format!("{unit}es"), format!("{unit}s"), unit.to_owned()]
}

/// `$4` or `1 200 lb` as a number and its unit.
pub fn measure(text: &str) -> Option<(Number, Unit)> {
    let currency = text.chars().find(|c| CURRENCIES.contains(c));
    let text = plain_dashes(text).replace(CURRENCIES, "");
    let (digits, name) =
        text.split_at(text.find(|c: char| !"0123456789-+., ".contains(c)).unwrap_or(text.len()));
    let digits = number::without_gaps(digits)?;
    let digits = digits.replace(',', if number::is_grouped_by(&digits, ',') { "" } else { "." });
    let unit = Unit { currency, name: name.trim().to_owned() };
    number::decimal(&digits).zip((!name.contains(|c: char| c.is_ascii_digit())).then_some(unit))
}
