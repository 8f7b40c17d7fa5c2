//! Exact numbers: decimals as people write them, and counting.

use std::ops::Range;

use itertools::Itertools;

pub type Number = num_rational::Ratio<i128>;

/// Reads `12`, `-0.5`, `.5` or `1.2e-3`, with at most 30 digits and an exponent that keeps it in range.
pub fn decimal(text: &str) -> Option<Number> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = format!("{}{fraction}", whole.strip_prefix(['-', '+']).unwrap_or(whole));
    if digits.is_empty() || digits.len() > 30 || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let size = digits.parse::<i128>().ok()? * if whole.starts_with('-') { -1 } else { 1 };
    let shift = i32::from(exponent.parse::<i8>().ok()?) - fraction.len() as i32;
    let power = 10i128.checked_pow(shift.unsigned_abs())?;
    Some(if shift < 0 { Number::new(size, power) } else { size.checked_mul(power)?.into() })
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
