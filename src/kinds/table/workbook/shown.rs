//! A number as its cell shows it. The workbook holds a binary fraction, in which `0.1 + 0.2` is not `0.3`.

use calamine::ExcelDateTime;

/// What a format code such as `0.0" V"` does to a number. Thousands marks and currency signs are left out.
#[derive(Default)]
pub struct Format {
    /// The least digits before the point, and the least and the most after it.
    whole: usize,
    decimals: (usize, usize),
    percent: bool,
    before: String,
    after: String,
}

impl Format {
    /// `None` for `General`, and for fractions, exponents, scaling and conditions: those show all their digits.
    pub fn parse(code: &str) -> Option<Self> {
        const LONGEST: usize = 255;
        let (mut format, mut has_digits, mut has_point) = (Self::default(), false, false);
        let mut rest = code.chars().take(LONGEST).peekable();
        while let Some(mark) = rest.next() {
            let text = if has_digits { &mut format.after } else { &mut format.before };
            match mark {
                // The further sections only dress up negative numbers and zero.
                ';' => break,
                '"' => text.extend(rest.by_ref().take_while(|&c| c != '"')),
                '\\' => text.extend(rest.next()),
                '_' | '*' => drop(rest.next()),
                '[' if rest.peek().is_some_and(|c| "<>=".contains(*c)) => return None,
                '[' => drop(rest.find(|&c| c == ']')),
                ',' if rest.peek().is_some_and(|c| "0#?".contains(*c)) => {}
                '0' | '#' | '?' if has_digits && !text.is_empty() => return None,
                '0' | '#' | '?' => {
                    has_digits = true;
                    *if has_point { &mut format.decimals.0 } else { &mut format.whole } +=
                        usize::from(mark == '0');
                    format.decimals.1 += usize::from(has_point);
                }
                '.' => has_point = true,
                ',' | '/' | '@' | 'E' | 'e' => return None,
                _ => {
                    format.percent |= mark == '%';
                    text.push(mark);
                }
            }
        }
        for text in [&mut format.before, &mut format.after] {
            text.retain(|c| !"$£€¥".contains(c));
        }
        has_digits.then_some(format)
    }
}

/// To the 15 digits that a spreadsheet keeps.
fn tidy(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

pub fn number(value: f64, format: Option<&Format>) -> String {
    let Some(format) = format.filter(|format| value.abs() < 1e15 && format.decimals.1 <= 15) else {
        return match tidy(value) {
            0.0 => "0".to_owned(),
            value if (1e-9..1e21).contains(&value.abs()) => value.to_string(),
            value => format!("{value:e}"),
        };
    };
    let Format { whole, decimals: (least, most), percent, before, after } = format;
    let units = tidy(value * 10f64.powi(*most as i32 + if *percent { 2 } else { 0 })).round();
    let digits = format!("{:0>width$}", units.abs(), width = most + whole.max(&1));
    let (digits, decimals) = digits.split_at(digits.len() - most);
    let decimals = &decimals[..decimals.trim_end_matches('0').len().max(*least)];
    let (sign, point) = (if units < 0.0 { "-" } else { "" }, if decimals.is_empty() { "" } else { "." });
    format!("{before}{sign}{digits}{point}{decimals}{after}").trim().to_owned()
}

/// A date as `2024-01-31`, with its time if it has one; a time of day or a duration as `7:30:00`.
pub fn moment(moment: &ExcelDateTime) -> String {
    const LAST_DAY: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..LAST_DAY).contains(&days) {
        return number(days, None);
    }
    let clock = |seconds: u64| format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if moment.is_duration() || days < 1.0 {
        return clock((days * 86_400.0).round() as u64);
    }
    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
    match u64::from(hour) * 3600 + u64::from(minute) * 60 + u64::from(second) {
        0 => format!("{year}-{month:02}-{day:02}"),
        seconds => format!("{year}-{month:02}-{day:02} {}", clock(seconds)),
    }
}

#[test]
fn numbers_are_read_as_shown() {
    for (value, code, shown) in [
        (0.1 + 0.2, "General", "0.3"),
        (-0.0, "General", "0"),
        (1.5e-12, "General", "1.5e-12"),
        (0.5, "0%", "50%"),
        (0.07, "0.00%", "7.00%"),
        (2.675, "0.00", "2.68"),
        (-0.004, "0.00", "0.00"),
        (-1250.5, "#,##0_);[Red](#,##0)", "-1251"),
        (7.0, "000", "007"),
        (0.25, "#.0##", "0.25"),
        (4.74, "0.0\" V\"", "4.7 V"),
        (50.0, "0\\%", "50%"),
        (3.0, "[$€-407] #,##0.00", "3.00"),
        (3.0, "\"$\"#,##0", "3"),
        (12345.0, "0,\"k\"", "12345"),
        (12345.0, "0.0E+00", "12345"),
        (0.75, "# ?/?", "0.75"),
    ] {
        assert_eq!(number(value, Format::parse(code).as_ref()), shown, "{value} as {code}");
    }
}
