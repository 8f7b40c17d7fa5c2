//! Exact numbers: decimals as people write them, and counting.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;
use num_traits::{CheckedDiv, CheckedMul};

use crate::text::plain_dashes;

pub type Number = num_rational::Ratio<i128>;

/// Reads `12`, `-0.5`, `.5` or `1.2e-3`, with at most 30 digits and an exponent that keeps it in range.
pub fn decimal(text: &str) -> Option<Number> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = whole.strip_prefix(['-', '+']).unwrap_or(whole).bytes().chain(fraction.bytes());
    if !(1..=30).contains(&digits.clone().count()) || !digits.clone().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let size = digits.fold(0, |size, digit| 10 * size + i128::from(digit - b'0'))
        * if whole.starts_with('-') { -1 } else { 1 };
    let shift = i32::from(exponent.parse::<i8>().ok()?) - fraction.len() as i32;
    let power = 10i128.checked_pow(shift.unsigned_abs())?;
    Some(if shift < 0 { Number::new(size, power) } else { size.checked_mul(power)?.into() })
}

/// The digits of a decimal and the power of ten that they count, without trailing zeros.
fn digits(number: Number) -> Option<(i128, i32)> {
    let places = (0..=38).find(|&places| 10i128.pow(places) % number.denom() == 0)?;
    let mut digits =
        (i128::checked_mul(*number.numer(), 10i128.pow(places) / number.denom())?, -(places as i32));
    while digits.0 != 0 && digits.0 % 10 == 0 {
        digits = (digits.0 / 10, digits.1 + 1);
    }
    Some(digits)
}

/// Whether [`decimal`] reads back what [`show`] writes.
pub fn can_show(number: Number) -> bool {
    digits(number).is_some_and(|(digits, _)| digits.unsigned_abs() < 10u128.pow(30))
}

/// A decimal in full, or with an exponent if that would be long; any other number as a fraction.
pub fn show(number: Number) -> String {
    let Some((digits, power)) = digits(number) else { return number.to_string() };
    let (sign, text) = (if digits < 0 { "-" } else { "" }, digits.unsigned_abs().to_string());
    let places = power.unsigned_abs() as usize;
    match power {
        _ if places > 12 && (power > 0 || places > text.len()) => format!("{digits}e{power}"),
        0.. if text.len() + places > 30 => format!("{digits}e{power}"),
        0.. => format!("{digits}{}", "0".repeat(places)),
        _ if places >= 30 => format!("{digits}e{power}"),
        _ => {
            let text = format!("{text:0>width$}", width = places + 1);
            format!("{sign}{}.{}", &text[..text.len() - places], &text[text.len() - places..])
        }
    }
}

pub fn float(number: Number) -> f64 {
    *number.numer() as f64 / *number.denom() as f64
}

/// As `cmp`, which divides again and again, but with one product each where those fit.
pub fn compare(a: &Number, b: &Number) -> Ordering {
    let product =
        |x: &i128, y: &i128| Some(i128::from(i64::try_from(*x).ok()?) * i128::from(i64::try_from(*y).ok()?));
    product(a.numer(), b.denom())
        .zip(product(b.numer(), a.denom()))
        .map_or_else(|| a.cmp(b), |(a, b)| a.cmp(&b))
}

/// The least one; `None` on overflow.
pub fn common_denominator(numbers: &[Number]) -> Option<i128> {
    numbers.iter().try_fold(1i128, |unit, number| match unit % number.denom() {
        0 => Some(unit),
        _ => unit.checked_mul(*Number::new(unit, *number.denom()).denom()),
    })
}

/// The number with the fewest digits in the middle half of the way from `low` up to `high`. A last 5 counts as
/// half a digit.
pub fn roundest(low: Number, high: Number) -> Option<Number> {
    // Whole numbers of the two's own unit are far quicker than fractions.
    let unit = common_denominator(&[low, high])?;
    let [low, high] = [low, high].map(|end| i128::checked_mul(*end.numer(), unit / end.denom()));
    let (width, sum) = (high?.checked_sub(low?).filter(|&width| width > 0)?, high?.checked_add(low?)?);
    // Only one multiple of so large a step can be within reach, so larger ones need no trying.
    let coarsest = (width as f64 / unit as f64 / 4.0).log10().ceil() as i32 + 1;
    let mut steps = (coarsest - 3..=coarsest).rev().flat_map(|exponent| [(1, exponent), (5, exponent - 1)]);
    steps.find_map(|(digit, exponent): (i128, i32)| {
        let power = 10i128.checked_pow(exponent.unsigned_abs())?;
        let step =
            if exponent < 0 { Number::new_raw(digit, power) } else { power.checked_mul(digit)?.into() };
        let (size, parts) = step.checked_mul(&unit.into())?.into_raw();
        let twice_middle = sum.checked_mul(parts)?;
        let count = twice_middle.checked_add(size)?.div_euclid(size.checked_mul(2)?);
        let twice_off = count.checked_mul(2 * size)?.checked_sub(twice_middle)?.abs();
        let is_near = twice_off <= width.checked_mul(parts)? / 2;
        is_near.then(|| step.checked_mul(&count.into())).flatten().filter(|&nearest| can_show(nearest))
    })
}

/// Whether `mark` stands in `text` only where it could part thousands, as in `12,500`.
pub fn is_grouped_by(text: &str, mark: char) -> bool {
    let whole = text.trim_start_matches(['-', '+']);
    let whole = whole.split(|c: char| c != mark && !c.is_ascii_digit()).next().unwrap_or(whole);
    let mut groups = whole.split(mark);
    let leads = groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && !first.starts_with('0'));
    leads
        && whole.matches(mark).count() == text.matches(mark).count().max(1)
        && groups.all(|group| group.len() == 3)
}

/// Drops spaces and apostrophes. Between digits they may only part thousands, so `1 1/2` is not `11/2`.
pub fn without_gaps(text: &str) -> Option<String> {
    let parts = text.split([' ', '\'', '’']).filter(|part| !part.is_empty());
    let is_sound = |(before, after): (&str, &str)| {
        !before.ends_with(|c: char| c.is_ascii_digit())
            || matches!(after.bytes().take_while(u8::is_ascii_digit).count(), 0 | 3)
    };
    parts.clone().tuple_windows().all(is_sound).then(|| parts.collect())
}

/// The mark in `text` that can only be a decimal point, if there is one.
pub fn sure_point(text: &str) -> Option<char> {
    let last = text.chars().rfind(|c| matches!(c, '.' | ','))?;
    let other = if last == '.' { ',' } else { '.' };
    match () {
        () if text.contains(other) || !is_grouped_by(text, last) => Some(last),
        () => (text.matches(last).count() > 1).then_some(other),
    }
}

/// The same as [`written`], for a number that is too small to have a thousands mark.
pub fn small(text: &str) -> Option<Number> {
    written(text, if text.contains('.') { '.' } else { ',' })
}

/// A number as people write it, with gaps, marks or a `%`. `point` says what a mark means where the
/// text alone does not, as in `1,250`.
pub fn written(text: &str, point: char) -> Option<Number> {
    let text = without_gaps(&plain_dashes(text))?;
    if let Some((above, below)) = text.split_once('/') {
        return decimal(above)?.checked_div(&decimal(below)?);
    }
    let (digits, percent) = text.strip_suffix('%').map_or((&*text, 1), |digits| (digits, 100));
    let point = sure_point(digits).unwrap_or(point);
    let thousands = if point == '.' { ',' } else { '.' };
    let well_grouped = !digits.contains(thousands) || is_grouped_by(digits, thousands);
    decimal(&digits.replace(thousands, "").replace(point, "."))
        .filter(|_| well_grouped)?
        .checked_div(&percent.into())
}

/// The numbers over their least common denominator, and that denominator; `None` on overflow.
pub fn scaled(numbers: &[Number]) -> Option<(Vec<u128>, u128)> {
    let unit = common_denominator(numbers)?;
    let whole = numbers
        .iter()
        .map(|number| i128::checked_mul(*number.numer(), unit / number.denom())?.try_into().ok());
    Some((whole.collect::<Option<_>>()?, unit as u128))
}

/// The ways to choose `k` of `n`, or `u64::MAX` if that is far beyond any limit.
pub fn binomial(n: u64, k: u64) -> u64 {
    (0..k.min(n - k)).try_fold(1u64, |ways, i| Some(ways.checked_mul(n - i)? / (i + 1))).unwrap_or(u64::MAX)
}

/// The first of `numbers` that is not `before`, or their end. Those that are must all come first.
pub fn partition_point(mut numbers: Range<u32>, before: impl Fn(u32) -> bool) -> u32 {
    while !numbers.is_empty() {
        let middle = numbers.start.midpoint(numbers.end);
        if before(middle) { numbers.start = middle + 1 } else { numbers.end = middle }
    }
    numbers.start
}

#[test]
fn decimals_are_exact() {
    assert_eq!(decimal("0.1").zip(decimal("2e-1")).map(|(a, b)| a + b), decimal(".30"));
    assert_eq!([decimal(""), decimal("1.2.3"), decimal("1e99"), decimal("--1")], [None; 4]);
    assert_eq!(
        ["1,250.5", "0,250", "1,25", "1250"].map(|text| is_grouped_by(text, ',')),
        [true, false, false, false]
    );
}

#[test]
fn decimals_are_shown_as_they_are_read() {
    for text in ["0", "-0.05", "4.75", "1200", "1e-30", "25e20", "0.1234567890123456"] {
        assert_eq!(decimal(text).map(show).as_deref(), Some(text));
    }
}

#[test]
fn the_roundest_number_is_near_the_middle() {
    let between = |[low, high]: [&str; 2]| roundest(decimal(low)?, decimal(high)?).map(show);
    let gaps = [["0", "1"], ["1.9", "3"], ["42", "285"], ["-3", "4"], ["0.0101", "0.0104"], ["4.6", "4.9"]];
    assert_eq!(gaps.map(|gap| between(gap).unwrap()), ["0.5", "2.5", "200", "0", "0.0103", "4.8"]);
    assert_eq!(between(["2", "2"]), None);
}
