//! A number with all its stored digits, in the dress that its format gives it.

use oddball_base::text::CURRENCIES;
use std::iter::repeat_n;

/// How a number is written. It may be padded with zeros, but is never rounded, and has no thousands marks.
#[derive(Default)]
pub struct Dress {
    pub before: String,
    pub after: String,
    /// The least digits before the point, and after it.
    pub whole: usize,
    pub decimals: usize,
    /// The power of ten by which it is scaled, as 2 for a percentage.
    pub shift: i32,
    pub is_scientific: bool,
}

impl Dress {
    /// Drops currency signs, and the minus or the brackets that mark a negative number.
    pub fn around(mut self, before: &str, after: &str, is_negative: bool) -> Self {
        [self.before, self.after] = [before, after].map(|text| text.replace(CURRENCIES, ""));
        if is_negative {
            if let (Some(open), Some(close)) = (self.before.find('('), self.after.rfind(')')) {
                self.before.remove(open);
                self.after.remove(close);
            }
            for text in [&mut self.before, &mut self.after] {
                *text = if text.chars().all(is_filler) { "" } else { text.trim_matches(DASHES) }.into();
            }
        }
        self
    }

    pub fn show(&self, value: f64) -> String {
        let value = tidy(value * 10f64.powi(self.shift));
        let is_plain = !self.is_scientific && (value == 0.0 || (1e-9..1e21).contains(&value.abs()));
        let digits = if is_plain { value.abs().to_string() } else { format!("{:e}", value.abs()) };
        let (mantissa, exponent) = digits.split_at(digits.find('e').unwrap_or(digits.len()));
        let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // A plus that the format puts before every number gives way to a minus.
        let mut text = self.before.trim_end_matches(|c| c == '+' && value < 0.0).trim_start().to_owned();
        text.extend((value < 0.0).then_some('-'));
        text.extend(repeat_n('0', if is_plain { self.whole.saturating_sub(whole.len()) } else { 0 }));
        text += whole;
        text.extend((self.decimals + decimals.len() > 0).then_some('.'));
        text += decimals;
        text.extend(repeat_n('0', self.decimals.min(DIGITS).saturating_sub(decimals.len())));
        text + exponent + self.after.trim_end()
    }
}

const DASHES: [char; 4] = ['-', '−', '–', '—'];
/// What an account shows for zero, as in `- €`.
pub fn is_filler(c: char) -> bool {
    DASHES.contains(&c) || CURRENCIES.contains(&c) || c.is_whitespace()
}

/// As many as a spreadsheet keeps.
const DIGITS: usize = 15;

/// The workbook holds a binary fraction, in which `0.1 + 0.2` is not `0.3`.
fn tidy(value: f64) -> f64 {
    format!("{value:.*e}", DIGITS - 1).parse().unwrap_or(value)
}

/// A number that has no format.
pub fn plain(value: f64) -> String {
    // Most have few digits.
    let short = (1e-9..1e15).contains(&value.abs()).then(|| value.to_string());
    short.filter(|short| short.len() <= DIGITS).unwrap_or_else(|| Dress::default().show(value))
}
