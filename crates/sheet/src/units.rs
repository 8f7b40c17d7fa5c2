//! Units of measurement. Two are converted only if they differ in nothing but a metric prefix.

use itertools::Itertools;
use num_traits::CheckedMul;
use oddball_base::number::{self, Number};
use oddball_rules::{Band, Cut};

const PREFIXES: [(&str, i32); 10] = [
    ("p", -12),
    ("n", -9),
    ("uµμ", -6),
    ("m", -3),
    ("c", -2),
    ("d", -1),
    ("h", 2),
    ("kK", 3),
    ("M", 6),
    ("G", 9),
];

/// The units that take a prefix, each with its other spellings.
const METRIC: &str =
    "V,v Ω,ohm,Ohm,ohms,Ohms A W Wh Ah VA VDC,Vdc VAC,Vac Vpp F H Hz,hz m g s L,l Pa bar N J S mol eV";

/// Those that take none. Any other word may be a unit too, but alone it does not make a number a measurement.
const OTHERS: &str = "° °C °F ℃ ℉ K % ‰ in inch inches \" ″ ' ′ ft lb lbs oz psi rpm RPM dB dBm ppm mph km/h m/s \
    sec secs seconds min mins minutes h hr hrs hours days weeks months years volts amps watts $ € £ ¥ ₹";

/// The power of ten and the unit without it: -3 and `V` for `mV`.
fn parts(unit: &str) -> Option<(i32, &'static str)> {
    let base = |unit: &str| METRIC.split(' ').find(|spellings| spellings.split(',').any(|it| it == unit));
    base(unit).map(|base| (0, base)).or_else(|| {
        let prefix = unit.chars().next()?;
        let (_, power) = PREFIXES.iter().find(|(spellings, _)| spellings.contains(prefix))?;
        Some((*power, base(&unit[prefix.len_utf8()..])?))
    })
}

pub fn is_known(unit: &str) -> bool {
    parts(unit).is_some() || OTHERS.split(' ').any(|other| other == unit)
}

/// The power of ten of its prefix, if it has one.
pub fn power(unit: &str) -> i32 {
    parts(unit).map_or(0, |(power, _)| power)
}

/// How many of `to` make one of `from`, unless they measure different things.
pub fn factor(from: &str, to: &str) -> Option<Number> {
    let is_plural = |long: &str, short: &str| short.len() > 2 && long.strip_suffix('s') == Some(short);
    if from == to || is_plural(from, to) || is_plural(to, from) {
        return Some(1.into());
    }
    let (from, to) = parts(from).zip(parts(to)).filter(|(from, to)| from.1 == to.1)?;
    Some(Number::from(10).pow(from.0 - to.0))
}

/// Every unit that [`factor`] converts to this one, with the power of ten.
pub fn spellings(unit: &str) -> Vec<(String, i32)> {
    let Some((own, bases)) = parts(unit) else { return vec![(unit.to_owned(), 0)] };
    let prefixes =
        PREFIXES.iter().flat_map(|&(letters, power)| letters.chars().map(move |it| (it.to_string(), power)));
    let prefixes = [(String::new(), 0)].into_iter().chain(prefixes);
    prefixes
        .flat_map(|(prefix, power)| {
            bases.split(',').map(move |base| (format!("{prefix}{base}"), power - own))
        })
        .collect()
}

/// The unit that someone means who types one for a reading in `own`. Letter case is forgiven, unless it tells units
/// apart, as in `mV` and `MV`.
pub fn meant(typed: String, own: &str) -> String {
    let alike = spellings(own).into_iter().filter(|(unit, _)| unit.to_lowercase() == typed.to_lowercase());
    alike.unique_by(|&(_, power)| power).exactly_one().map_or_else(|_| typed.clone(), |(unit, _)| unit)
}

/// `None` if the product has too many digits.
pub fn times(number: Number, factor: Number) -> Option<Number> {
    number.checked_mul(&factor).filter(|&product| number::can_show(product))
}

pub fn band_times(band: Band, factor: Number) -> Option<Band> {
    let scaled = |cut| match cut {
        Cut::Below(number) => times(number, factor).map(Cut::Below),
        Cut::Above(number) => times(number, factor).map(Cut::Above),
        open => Some(open),
    };
    Some(Band { low: scaled(band.low)?, high: scaled(band.high)? })
}

/// The unit at the end of a heading: `length (mm)`, `rail [V]`, `mass_kg`, `coil in Ω`.
pub fn in_heading(heading: &str) -> Option<&str> {
    let inner = heading.trim_end_matches([')', ']']);
    if inner.len() < heading.len() {
        let unit = inner.rsplit(['(', '[']).next()?.trim();
        let unit = unit.strip_prefix("in ").unwrap_or(unit);
        return Some(unit).filter(|unit| is_known(unit) || *unit == "C");
    }
    let (before, unit) = heading.rsplit_once([' ', '_', '/']).unwrap_or(("", heading));
    // A lone letter more often tells tests apart, as in `lamp A`, and some units are words of their own.
    let is_announced = before.ends_with([',', '/']) || before.ends_with(" in");
    let is_plain = unit.len() == 1
        && unit != "%"
        && !(heading.contains('_') && "gms".contains(unit))
        && (unit != "V" || before.is_empty())
        || ["in", "min", "bar", "days", "ms", "us", "pH", "pm"].contains(&unit) && !heading.contains('_');
    Some(unit).filter(|unit| is_known(unit) && *unit != "pH" && (is_announced || !is_plain))
}

#[test]
fn only_a_prefix_is_converted() {
    let factor = |from, to| factor(from, to).map(number::show);
    assert_eq!(factor("kΩ", "ohm").as_deref(), Some("1000"));
    assert_eq!(factor("µF", "nF").as_deref(), Some("1000"));
    assert_eq!(factor("mm", "m").as_deref(), Some("0.001"));
    assert_eq!([factor("mA", "mV"), factor("min", "s"), factor("°C", "°F")], [None, None, None]);
}

#[test]
fn a_heading_may_end_in_a_unit() {
    let found = ["span (mm)", "rail [V]", "mass_kg", "coil in Ω", "temp °C", "current, A"].map(in_heading);
    assert_eq!(found, ["mm", "V", "kg", "Ω", "°C", "A"].map(Some));
    assert_eq!(["lamp A", "plugged in", "lamp (red)", "soil pH", "status bar"].map(in_heading), [None; 5]);
}

#[test]
fn letter_case_is_forgiven_where_it_tells_nothing_apart() {
    let read = [("a", "A"), ("KHZ", "Hz"), ("ma", "A"), ("MA", "A"), ("RPM", "rpm"), ("v", "A")];
    assert_eq!(read.map(|(typed, own)| meant(typed.to_owned(), own)), ["A", "kHz", "ma", "MA", "rpm", "v"]);
}
