//! A number as its cell shows it. The workbook holds a binary fraction, in which `0.1 + 0.2` is not `0.3`.

use std::cmp::Ordering;
use std::iter::Peekable;

use calamine::{ExcelDateTime, ExcelDateTimeType};

/// A format code such as `0.0" V"` or `"yes";;"no"`: a section for each sort of number.
pub struct Format(Vec<Section>);

/// Thousands marks and currency signs are left out.
#[derive(Default)]
struct Section {
    /// As in `[<5]`: the ways in which a number may compare to the bound.
    condition: Option<(Vec<Ordering>, f64)>,
    has_digits: bool,
    /// The least digits before the point, and the least and the most after it.
    whole: usize,
    decimals: (usize, usize),
    /// The power of ten by which `%` and a last `,` scale the number.
    shift: i32,
    is_scientific: bool,
    /// A fraction, or digits with text among them: it shows all its digits.
    is_unread: bool,
    time: Option<ExcelDateTimeType>,
    before: String,
    after: String,
}

impl Format {
    /// `None` for `General`.
    pub fn parse(code: &str) -> Option<Self> {
        const LONGEST: usize = 255;
        let mut rest = code.chars().take(LONGEST).peekable();
        let sections = std::iter::from_fn(|| rest.peek().is_some().then(|| Section::parse(&mut rest)));
        (!code.eq_ignore_ascii_case("general")).then(|| Self(sections.take(3).collect()))
    }

    /// The sort of date or time that it shows, if any.
    pub fn time(&self) -> Option<ExcelDateTimeType> {
        self.0.first()?.time
    }

    fn section(&self, value: f64) -> Option<&Section> {
        let first = self.0.first()?;
        if first.condition.is_some() {
            let meets = |(orders, bound): &(Vec<_>, f64)| orders.contains(&value.total_cmp(bound));
            return self.0.iter().find(|section| section.condition.as_ref().is_none_or(meets));
        }
        // The sections for negative numbers and zero mostly dress them up, as `(5)` and `-`.
        let own = self.0.get(if value == 0.0 { 2 } else { usize::from(value < 0.0) });
        Some(own.filter(|section| section.word().is_some()).unwrap_or(first))
    }
}

impl Section {
    fn parse(rest: &mut Peekable<impl Iterator<Item = char>>) -> Self {
        let (mut section, mut has_point) = (Self::default(), false);
        let is_digit = |c: &char| "0#?".contains(*c);
        while let Some(mark) = rest.next().filter(|&mark| mark != ';') {
            let text = if section.has_digits { &mut section.after } else { &mut section.before };
            match mark {
                '"' => text.extend(rest.take_while(|&c| c != '"')),
                '\\' => text.extend(rest.next()),
                '_' | '*' => drop(rest.next()),
                '[' => {
                    let inside: String = rest.take_while(|&c| c != ']').collect();
                    section.condition = condition(&inside).or(section.condition);
                    if !inside.is_empty() && inside.chars().all(|c| "hmsHMS".contains(c)) {
                        section.time = Some(ExcelDateTimeType::TimeDelta);
                    }
                }
                ',' if rest.peek().is_some_and(is_digit) => {}
                ',' => section.shift -= 3,
                'E' | 'e' if rest.next_if(|&c| c == '+' || c == '-').is_some() => {
                    section.is_scientific = true;
                    while rest.next_if(is_digit).is_some() {}
                }
                '0' | '#' | '?' => {
                    section.is_unread |= section.has_digits && !text.is_empty();
                    section.has_digits = true;
                    *if has_point { &mut section.decimals.0 } else { &mut section.whole } +=
                        usize::from(mark == '0');
                    section.decimals.1 += usize::from(has_point);
                }
                '.' => has_point = true,
                // The second is in `General`.
                '/' | 'e' | 'E' | '@' => section.is_unread = true,
                _ => {
                    let is_time = "dmyhsDMYHS".contains(mark);
                    section.time = section.time.or(is_time.then_some(ExcelDateTimeType::DateTime));
                    section.shift += if mark == '%' { 2 } else { 0 };
                    text.push(mark);
                }
            }
        }
        for text in [&mut section.before, &mut section.after] {
            text.retain(|c| !"$£€¥".contains(c));
        }
        section
    }

    /// What it shows in place of the number.
    fn word(&self) -> Option<&str> {
        let is_word = !self.has_digits && !self.is_unread && self.before.contains(char::is_alphabetic);
        is_word.then(|| self.before.trim())
    }
}

fn condition(text: &str) -> Option<(Vec<Ordering>, f64)> {
    let (signs, bound) = text.split_at(text.find(|c| !"<=>".contains(c)).filter(|&end| end > 0)?);
    Some((signs.bytes().map(|sign| sign.cmp(&b'=')).collect(), bound.trim().parse().ok()?))
}

/// To the 15 digits that a spreadsheet keeps.
fn tidy(value: f64) -> f64 {
    format!("{value:.14e}").parse().unwrap_or(value)
}

pub fn number(value: f64, format: Option<&Format>) -> String {
    let section = format.and_then(|format| format.section(value));
    // Most numbers have no format, and few digits.
    if let Some(short) = (section.is_none() && (1e-9..1e15).contains(&value.abs()))
        .then(|| value.to_string())
        .filter(|short| short.len() <= 15)
    {
        return short;
    }
    if let Some(word) = section.and_then(Section::word) {
        return word.to_owned();
    }
    let section =
        section.filter(|section| section.has_digits && !section.is_unread && section.decimals.1 <= 15);
    let Some(Section { whole, decimals: (least, most), shift, is_scientific, before, after, .. }) =
        section.filter(|section| section.is_scientific || value.abs() < 1e15)
    else {
        return match tidy(value) {
            0.0 => "0".to_owned(),
            value if (1e-9..1e21).contains(&value.abs()) => value.to_string(),
            value => format!("{value:e}"),
        };
    };
    if *is_scientific {
        return format!("{before}{value:.most$e}{after}").trim().to_owned();
    }
    let units = tidy(value * 10f64.powi(*most as i32 + shift)).round();
    let digits = format!("{:0>width$}", units.abs(), width = most + whole.max(&1));
    let (digits, decimals) = digits.split_at(digits.len() - most);
    let decimals = &decimals[..decimals.trim_end_matches('0').len().max(*least)];
    let (sign, point) = (if units < 0.0 { "-" } else { "" }, if decimals.is_empty() { "" } else { "." });
    format!("{before}{sign}{digits}{point}{decimals}{after}").trim().to_owned()
}

/// A date as `2024-01-31`, with its time if it has one; a time of day or a duration as `7:30:00`.
pub fn moment(moment: &ExcelDateTime, format: Option<&Format>) -> String {
    const LAST_DAY: f64 = 2_958_466.0;
    let days = moment.as_f64();
    if !(0.0..LAST_DAY).contains(&days) {
        return number(days, None);
    }
    let clock = |seconds: u64| format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if moment.is_duration() || days < 1.0 {
        // As in `mm:ss.0`.
        let decimals =
            format.and_then(|format| format.0.first()).map_or(0, |section| section.decimals.1.min(3));
        let (unit, ticks) = (10u64.pow(decimals as u32), days * 86_400.0 * 10f64.powi(decimals as i32));
        let (seconds, rest) = (ticks.round() as u64 / unit, ticks.round() as u64 % unit);
        return clock(seconds) + &if decimals > 0 { format!(".{rest:0decimals$}") } else { String::new() };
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
        (12345.0, "0.0,\"k\"", "12.3k"),
        (12345.0, "0.0E+00", "1.2e4"),
        (4.71, "[Red][<5]0.0;0", "4.7"),
        (5.21, "[Red][<5]0.0;0", "5"),
        (2.0, "\"yes\";;\"no\"", "yes"),
        (0.0, "\"yes\";;\"no\"", "no"),
        (0.0, "0.0;(0.0);\"-\"??", "0.0"),
        (1.5, "General\" V\"", "1.5"),
        (0.75, "# ?/?", "0.75"),
    ] {
        assert_eq!(number(value, Format::parse(code).as_ref()), shown, "{value} as {code}");
    }
}

#[test]
fn a_time_keeps_the_decimals_that_it_shows() {
    let lap = ExcelDateTime::new(90.14 / 86_400.0, ExcelDateTimeType::DateTime, false);
    assert_eq!(
        ["mm:ss.0", "mm:ss"].map(|code| moment(&lap, Format::parse(code).as_ref())),
        ["0:01:30.1", "0:01:30"]
    );
}
