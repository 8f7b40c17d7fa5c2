//! Decimal numbers, exactly.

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

#[test]
fn decimals_are_exact() {
    assert_eq!(decimal("0.1").zip(decimal("2e-1")).map(|(a, b)| a + b), decimal(".30"));
    assert_eq!([decimal(""), decimal("1.2.3"), decimal("1e99"), decimal("--1")], [None; 4]);
    assert_eq!(
        ["1,250.5", "0,250", "1,25", "1250"].map(|text| is_grouped_by(text, ',')),
        [true, false, false, false]
    );
}
