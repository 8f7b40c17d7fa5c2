//! The number of an OpenDocument cell: its stored digits, in the dress that its shown text has.
//!
//! The text is the better witness, as it has been through the cell's conditions and its country's marks. The
//! document's styles settle only what it leaves open.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shown::{Dress, is_filler, plain};

#[derive(Default)]
pub struct Styles {
    /// What is shown in place of a number, such as `<0.1`.
    words: FxHashSet<String>,
    /// The power of ten by which the numbers beside a unit are scaled: `1.250 kΩ` may be 1250.
    shifts: FxHashMap<String, i32>,
}

impl Styles {
    /// A style with this text, and with the `factor` that its number is divided by if it shows one.
    pub fn learn(&mut self, text: &str, factor: Option<f64>) {
        match factor {
            None if !text.chars().all(is_in_number) => _ = self.words.insert(squeezed(text)),
            Some(factor) if factor > 1.0 && !text.is_empty() => {
                self.shifts.insert(squeezed(text), -(factor.log10().round() as i32));
            }
            _ => {}
        }
    }

    pub fn number(&self, text: &str, value: f64, is_percentage: bool) -> String {
        if text.is_empty() && is_percentage {
            return Dress { shift: 2, after: "%".into(), ..Dress::default() }.show(value);
        }
        let Some((before, digits, after)) = split(text) else {
            // An account shows zero as a dash, which beside `+` is a word. Too narrow a column shows `###`.
            let is_zero = value == 0.0 && !(text == "-" && self.words.contains("+"));
            let is_hidden = text.chars().all(|c| c == '#' || is_zero && is_filler(c));
            return if is_hidden { plain(value) } else { text.into() };
        };
        if self.words.contains(&squeezed(text)) {
            return text.into();
        }
        let scaled = self.shifts.get(&squeezed(&format!("{before}{after}")).replace(['-', '(', ')'], ""));
        // In `123-456` the number goes on, and is not scaled.
        let usual: &[_] =
            if after.contains(|c: char| c.is_ascii_digit()) { &[0] } else { &[0, 2, -3, -6, -9] };
        let mut shifts = scaled.into_iter().chain(usual).copied();
        let dress = match digits.split_once(['e', 'E', '/']) {
            Some(_) if digits.contains('/') => Some(Dress::default()),
            Some((mantissa, _)) => {
                let decimals = mantissa.rsplit_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
                Some(Dress { decimals, is_scientific: true, ..Dress::default() })
            }
            None if is_percentage => fitting(digits, value, 2),
            None => shifts.find_map(|shift| fitting(digits, value, shift)),
        };
        match dress {
            Some(dress) => dress.around(before, after, value < 0.0).show(value),
            None if text.chars().all(|c| is_in_number(c) || "-()".contains(c)) => plain(value),
            None => text.into(),
        }
    }
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

fn is_in_number(c: char) -> bool {
    c.is_ascii_digit() || c.is_whitespace() || ".,'’".contains(c)
}

/// What stands before the first number, the number with its exponent or its denominator, and what follows.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let first = text.find(is_digit)?;
    let has_point =
        text[..first].strip_suffix(['.', ',']).is_some_and(|it| !it.ends_with(char::is_alphabetic));
    let (before, rest) = text.split_at(first - usize::from(has_point));
    let run = rest.split(|c| !is_in_number(c)).next()?.trim_end_matches(|c| !is_digit(c));
    let after = &rest[run.len()..];
    let more = after
        .strip_prefix(['e', 'E'])
        .map(|it| it.trim_start_matches(['+', '-']))
        .or(after.strip_prefix('/'));
    let after =
        more.filter(|it| it.starts_with(is_digit)).map_or(after, |it| it.trim_start_matches(is_digit));
    Some((before, &rest[..rest.len() - after.len()], after))
}

/// The dress in which `value`, scaled by `shift`, is rounded to `digits`. The value tells what the last mark is.
fn fitting(digits: &str, value: f64, shift: i32) -> Option<Dress> {
    let bare = |part: &str| part.replace(|c: char| !c.is_ascii_digit(), "");
    let scaled = value.abs() * 10f64.powi(shift);
    digits.rsplit_once(['.', ',']).into_iter().chain([(digits, "")]).find_map(|(whole, decimals)| {
        let (whole, decimals) = (bare(whole), bare(decimals));
        let off = (format!("0{whole}.{decimals}").parse::<f64>().ok()? - scaled).abs();
        let whole = if whole.starts_with('0') { whole.len() } else { 0 };
        (off <= 0.51 / 10f64.powi(decimals.len() as i32) + 1e-14 * scaled).then(|| Dress {
            whole,
            decimals: decimals.len(),
            shift,
            ..Dress::default()
        })
    })
}

#[test]
fn a_number_keeps_its_digits_and_loses_the_marks_of_its_country() {
    let mut styles = Styles::default();
    styles.learn("<0.1", None);
    styles.learn(" kΩ", Some(1000.0));
    for (text, value, read) in [
        ("1.250 V", 1250.0, "1250 V"),
        ("1,250 V", 1.25, "1.250 V"),
        ("1.250 kΩ", 1250.0, "1.250 kΩ"),
        ("1.234,6", 1234.567, "1234.567"),
        ("1 234,6", 1234.567, "1234.567"),
        ("(1,251)", -1250.5, "-1250.5"),
        ("-5,00 €", -5.0, "-5.00"),
        ("5.0", -5.0, "-5.0"),
        ("-0,00", -0.004, "-0.004"),
        (",5", 0.5, "0.5"),
        ("007", 7.0, "007"),
        ("12 %", 0.1234, "12.34 %"),
        ("1,250E+03", 1250.0, "1.250e3"),
        ("47,0E-6 F", 0.000_047, "4.7e-5 F"),
        ("1 3/4 in", 1.75, "1.75 in"),
        ("12,3k", 12_345.0, "12.345k"),
        ("123-456", 123_456.0, "123456"),
        ("<0.1", 0.06, "<0.1"),
        ("✓", 1.0, "✓"),
        ("-", -1.0, "-"),
        ("- €", 0.0, "0"),
        ("###", 1234.5, "1234.5"),
    ] {
        assert_eq!(styles.number(text, value, false), read, "{text}");
    }
}
