//! Excel's number formats, such as `0.0" V"` or `"yes";;"no"`.
//!
//! `ssfmt` parses them. It does not write the numbers, as it would round them to the digits that show.

use std::borrow::Cow;

use calamine::{ExcelDateTime, ExcelDateTimeType};
use itertools::Itertools;
use ssfmt::ast::{Condition, DatePart, DigitPlaceholder, ElapsedPart, FormatPart as Part, TimeUnit};
use ssfmt::{DateSystem, FormatOptions, NumberFormat, Section};

use super::shown::{Dress, is_filler, plain};

/// The default is `General`.
#[derive(Default)]
pub struct Format {
    /// A number has the first look whose condition it meets.
    numbers: Vec<(Option<Condition>, Look)>,
    /// What stands before and after a text.
    text: Option<(String, String)>,
}

enum Look {
    /// The dress of a number that is not negative, and of one that is.
    Digits(Dress, Dress),
    /// The word, as in `0" up";0" down"`, stands for the minus.
    Unsigned(Dress),
    Word(String),
    /// A whole date or a time, with the least decimals of its seconds.
    Moment {
        decimals: usize,
        is_duration: bool,
    },
    /// A duration as a number of one unit, and how many of those make a day.
    Elapsed(Dress, f64),
    /// A part of a date, such as the name of its month.
    Calendar(NumberFormat),
}

impl Format {
    /// A code that cannot be read is `General`.
    pub fn parse(code: &str) -> Self {
        const LONGEST: usize = 255;
        if code.eq_ignore_ascii_case("general") {
            return Self::default();
        }
        let mut code: String = code.chars().take(LONGEST).collect();
        // `ssfmt` loses a `General` that ends its section, so each gets an empty text after it.
        for (at, word) in code.to_ascii_lowercase().rmatch_indices("general") {
            code.insert_str(at + word.len(), "\"\"");
        }
        let Ok(parsed) = NumberFormat::parse(&code) else { return Self::default() };
        let (numbers, text) = match parsed.sections() {
            [numbers @ .., last] if numbers.len() == 3 || last.has_text_placeholder() => {
                (numbers, last.parts.split_at_checked(place_of_text(last)))
            }
            numbers => (numbers, None),
        };
        let usual: &[_] = match numbers.len() {
            2 => &[Condition::GreaterOrEqual(0.0)],
            3 => &[Condition::GreaterThan(0.0), Condition::LessThan(0.0)],
            _ => &[],
        };
        let conditions = numbers.iter().enumerate().map(|(at, own)| own.condition.or(usual.get(at).copied()));
        let mut looks = numbers.iter().map(Look::of).collect_vec();
        // `0"°N";0"°S"` tells the sign by a word, whereas `0" V";[Red]0" V"` would lose it.
        if let [Look::Digits(_, positive), Look::Digits(_, negative), ..] = &mut looks[..]
            && numbers.iter().all(|section| section.condition.is_none())
            && !words(&numbers[1].parts).contains(['-', '−', '('])
        {
            let word = |dress: &Dress| format!("{}{}", dress.before, dress.after).replace([' ', '+'], "");
            if ![String::new(), word(positive)].contains(&word(negative)) && !word(positive).is_empty() {
                looks[1] = Look::Unsigned(std::mem::take(negative));
            }
        }
        let text = text.map(|(before, after)| (words(before), words(after)));
        Self { numbers: conditions.zip(looks).collect(), text }
    }

    pub fn is_general(&self) -> bool {
        self.numbers.is_empty() && self.text.is_none()
    }

    pub fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        match &self.text {
            Some((before, after)) if !text.is_empty() => format!("{before}{text}{after}").into(),
            _ => text.into(),
        }
    }

    /// `is_1904` tells from which year the workbook counts its days.
    pub fn number(&self, value: f64, is_1904: bool) -> String {
        const LAST_DAY: f64 = 2_958_465.0;
        let is_day = (0.0..=LAST_DAY).contains(&value);
        match self.look(value) {
            Some(Look::Digits(positive, negative)) => {
                if value < 0.0 { negative } else { positive }.show(value)
            }
            Some(Look::Unsigned(dress)) => dress.show(value.abs()),
            Some(Look::Word(word)) => word.clone(),
            Some(Look::Elapsed(dress, per_day)) => dress.show((value * per_day * 1e9).round() / 1e9),
            Some(&Look::Moment { decimals, is_duration }) if is_day => {
                moment(value, decimals, is_duration, is_1904)
            }
            Some(Look::Calendar(format)) if is_day => {
                let date_system = if is_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
                format.format(value, &FormatOptions { date_system, ..FormatOptions::default() })
            }
            _ => plain(value),
        }
    }

    /// Among numbers, one that is hidden is still a number, and so is a zero that shows as a dash.
    fn look(&self, value: f64) -> Option<&Look> {
        let own = |value| {
            let meets =
                |(condition, _): &&(Option<Condition>, _)| condition.is_none_or(|it| it.evaluate(value));
            self.numbers.iter().find(meets).map(|(_, look)| look)
        };
        let is_hidden = |look: &Look| match look {
            Look::Word(word) => word.is_empty() || value == 0.0 && word.chars().all(is_filler),
            _ => false,
        };
        let look = own(value)?;
        if !is_hidden(look) {
            return Some(look);
        }
        let usual = own(1.0).filter(|usual| !is_hidden(usual))?;
        Some(if matches!(usual, Look::Word(_)) { look } else { usual })
    }
}

impl Look {
    fn of(section: &Section) -> Self {
        let parts = &section.parts[..];
        let is_digit = |part: &Part| {
            matches!(
                part,
                Part::Digit(_) | Part::GeneralNumber | Part::Fraction { .. } | Part::TextPlaceholder
            )
        };
        let Some((first, last)) = parts.iter().positions(is_digit).minmax().into_option() else {
            return if section.has_date_parts() {
                Self::of_time(section)
            } else {
                Self::Word(words(parts).trim().into())
            };
        };
        let first = first - usize::from(parts[..first].ends_with(&[Part::DecimalPoint]));
        let number = &parts[first..=last];
        // What is left of `000-0000` or `0"h"00"m"`, or of a unit that lacks its quotes, would mislead.
        if section.has_date_parts() || !words(number).trim().is_empty() {
            return Self::Digits(Dress::default(), Dress::default());
        }
        let mantissa = number.split(|part| matches!(part, Part::Scientific { .. })).next().unwrap_or(number);
        let count = |parts: &[Part], sought: Part| parts.iter().filter(|part| **part == sought).count();
        let zeros = |parts: &[Part]| count(parts, Part::Digit(DigitPlaceholder::Zero));
        let (whole, decimals) = mantissa
            .split_at(mantissa.iter().position(|part| *part == Part::DecimalPoint).unwrap_or(mantissa.len()));
        // Each comma that ends the whole part or the decimals divides by a thousand.
        let is_comma = |part: &&Part| **part == Part::ThousandsSeparator;
        let commas = whole.iter().rev().take_while(is_comma).count()
            + parts[last + 1..].iter().take_while(is_comma).count();
        let dress = |is_negative| {
            let dress = Dress {
                whole: zeros(whole),
                decimals: zeros(decimals),
                shift: 2 * count(parts, Part::Percent) as i32 - 3 * commas as i32,
                is_scientific: mantissa.len() < number.len(),
                ..Dress::default()
            };
            dress.around(&words(&parts[..first]), &words(&parts[last + 1..]), is_negative)
        };
        // An account shows zero as `"-"??`.
        if number.iter().all(is_blank_digit)
            && words(parts).contains('-')
            && words(parts).chars().all(is_filler)
        {
            return Self::Word("-".into());
        }
        Self::Digits(dress(false), dress(true))
    }

    fn of_time(section: &Section) -> Self {
        use DatePart::*;
        let parts = &section.parts[..];
        let has = |sorts: &[DatePart]| sorts.iter().any(|&sort| parts.contains(&Part::DatePart(sort)));
        let decimals = section.metadata.max_subsecond_precision.unwrap_or(0).into();
        let fields = parts.iter().positions(Part::is_date_part).collect_vec();
        if let [at, ref rest @ ..] = fields[..]
            && let Part::Elapsed(unit) = parts[at]
            && rest.len() == usize::from(decimals > 0)
        {
            let per_day = match unit {
                ElapsedPart::Hours | ElapsedPart::Hours2 => 24.0,
                ElapsedPart::Minutes | ElapsedPart::Minutes2 => 1440.0,
                ElapsedPart::Seconds | ElapsedPart::Seconds2 => 86_400.0,
            };
            let (before, after) = (words(&parts[..at]), words(&parts[*rest.last().unwrap_or(&at)..]));
            return Self::Elapsed(Dress { before, after, decimals, ..Dress::default() }, per_day);
        }
        let is_duration = section.metadata.has_elapsed_time;
        let is_whole = has(&[Year2, Year3, Year4]) && has(&[Day, Day2]);
        if is_whole || is_duration || section.metadata.smallest_time_unit > TimeUnit::None {
            return Self::Moment { decimals, is_duration };
        }
        Self::Calendar(NumberFormat::from_sections(vec![Section { condition: None, ..section.clone() }]))
    }
}

fn is_blank_digit(part: &Part) -> bool {
    *part == Part::Digit(DigitPlaceholder::Question)
}

/// Past the end if the section hides the text, which is then read as it is stored.
fn place_of_text(section: &Section) -> usize {
    section.parts.iter().position(|part| *part == Part::TextPlaceholder).unwrap_or(usize::MAX)
}

/// The text that some parts show whatever the number is.
fn words(parts: &[Part]) -> String {
    let words = parts.iter().map(|part| match part {
        Part::Literal(text) | Part::EscapedLiteral(text) => text,
        Part::Locale(locale) => locale.currency.as_deref().unwrap_or_default(),
        Part::Percent => "%",
        _ => "",
    });
    words.collect()
}

/// A date as `2024-01-31`, with its time if it has one; a time of day or a duration as `7:30:00`.
fn moment(days: f64, decimals: usize, is_duration: bool, is_1904: bool) -> String {
    const DAY: u64 = 86_400_000;
    let clock = |millis: u64| {
        let dress = Dress { whole: 2, decimals: decimals.min(3), shift: -3, ..Dress::default() };
        format!("{}:{:02}:{}", millis / 3_600_000, millis / 60_000 % 60, dress.show((millis % 60_000) as f64))
    };
    let millis = (days * DAY as f64).round() as u64;
    if is_duration || days < 1.0 {
        return clock(millis);
    }
    let date = ExcelDateTime::new((millis / DAY) as f64, ExcelDateTimeType::DateTime, is_1904);
    let (year, month, day, ..) = date.to_ymd_hms_milli();
    match millis % DAY {
        0 => format!("{year}-{month:02}-{day:02}"),
        millis => format!("{year}-{month:02}-{day:02} {}", clock(millis)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shows(cases: &[(f64, &str, &str)]) {
        for &(value, code, shown) in cases {
            assert_eq!(Format::parse(code).number(value, false), shown, "{value} as {code}");
        }
    }

    #[test]
    fn a_number_keeps_its_digits_and_gets_its_unit() {
        shows(&[
            (0.1 + 0.2, "General", "0.3"),
            (-0.0, "General", "0"),
            (1.5e-12, "General", "1.5e-12"),
            (0.5, "0%", "50%"),
            (0.07, "0.00%", "7.00%"),
            (0.1234, "0%", "12.34%"),
            (2.675, "0.00", "2.675"),
            (-0.004, "0.00", "-0.004"),
            (7.0, "000", "007"),
            (0.25, "#.0##", "0.25"),
            (0.25, ".0", "0.25"),
            (4.74, "0.0\" V\"", "4.74 V"),
            (-4.0, "0.0 V", "-4.0 V"),
            (50.0, "0\\%", "50%"),
            (3.0, "[$€-407] #,##0.00", "3.00"),
            (3.0, "\"$\"#,##0", "3"),
            (12345.0, "0.0,\"k\"", "12.345k"),
            (2.5e6, "#,##0,,\" MΩ\"", "2.5 MΩ"),
            (12345.0, "# ##0\" Ω\"", "12345 Ω"),
            (12345.0, "0.0E+00", "1.2345e4"),
            (0.000_047, "##0.0E+0\" F\"", "4.7e-5 F"),
            (1.5, "General\" mV\"", "1.5 mV"),
            (1.5, "[Blue]\"pH \"general", "pH 1.5"),
            (0.75, "# ?/?\" in\"", "0.75 in"),
            (7.0, "\"E-\"00", "E-07"),
            (130.0, "0\"h\"00\"m\"", "130"),
            (5.0, "@", "5"),
            (5.0, "0\"", "5"),
        ]);
    }

    #[test]
    fn a_number_has_the_section_that_it_has_in_the_sheet() {
        shows(&[
            (-1250.5, "#,##0_);[Red](#,##0)", "-1250.5"),
            (-5.0, "0\" V\";[Red]0\" V\"", "-5 V"),
            (-5.0, "0\" V\";\\(0\" V\"\\)", "-5 V"),
            (-5.0, "0;0-", "-5"),
            (-5.0, "0;0\" DR\"", "-5 DR"),
            (-5.0, "0\"°N\";0\"°S\"", "5°S"),
            (-5.0, "General;-General", "-5"),
            (5.0, "+0;-0;0", "+5"),
            (-5.0, "+0;-0;0", "-5"),
            (0.0, "+0;-0;0", "0"),
            (-0.04, "0.0;-0.000", "-0.040"),
            (4.0, "[Red][<5]0.0;0", "4.0"),
            (5.0, "[Red][<5]0.0;0", "5"),
            (0.05, "[<0.1]\"<0.1\";0.0", "<0.1"),
            (7.0, "[<0.1]0.00\" V\"", "7"),
            (2200.0, "[>=1000]0.0,\" kΩ\";0\" Ω\"", "2.2 kΩ"),
            (-40.0, "[>=1000]0.0,\" kΩ\";0\" Ω\"", "-40 Ω"),
            (5.0, "[>100]\"high\";\"negative\";\"low\"", "low"),
            (2.0, "[=1]\"on\";[=0]\"off\"", "2"),
            (2.0, "\"yes\";;\"no\"", "yes"),
            (1.0, "\"✓\";;\"✗\"", "✓"),
            (0.0, "\"✓\";;\"✗\"", "✗"),
            (0.0, "\"✓\";;", ""),
            (0.0, "\"+\";;\"-\"", "-"),
            (0.0, "[=1]\"+\";[=0]\"-\";General", "-"),
            (0.0, "0.0;(0.0);\"-\"??", "0.0"),
            (0.0, "_(* #,##0_);_(* (#,##0);_(* \"-\"_);_(@_)", "0"),
            (0.0, "0\" V\";-0\" V\";;@", "0 V"),
            (0.0, "_-* #,##0 \"€\"_-;-* #,##0 \"€\"_-;_-* \"-\" \"€\"_-", "0"),
            (0.0, "_(\"$\"* 0.00_);_(\"$\"* (0.00);_(\"$\"* \"-\"??_)", "0.00"),
            (3.0, ";;;", "3"),
        ]);
    }

    #[test]
    fn a_date_is_whole_unless_its_format_picks_a_part() {
        shows(&[
            (45_322.0, "m/d/yy", "2024-01-31"),
            (45_322.312_5, "d mmmm yyyy", "2024-01-31 7:30:00"),
            (45_322.0, "mmmm", "January"),
            (45_322.0, "ddd", "Wed"),
            (45_322.0, "yyyy", "2024"),
            (90.1 / 86_400.0, "mm:ss.00", "0:01:30.10"),
            (90.14 / 86_400.0, "mm:ss", "0:01:30.14"),
            (1.5, "[h]:mm", "36:00:00"),
            (90.0 / 1440.0, "[h]\" h\"", "1.5 h"),
            (-1.0, "mmmm", "-1"),
        ]);
        assert_eq!(Format::parse("dddd").number(43_860.0, true), "Wednesday");
    }

    #[test]
    fn a_text_gets_its_unit() {
        let shown =
            ["@\" mV\"", "0;0;0;\"~\"@", "0\" V\"", ";;;"].map(|code| Format::parse(code).text("3-5"));
        assert_eq!(shown, ["3-5 mV", "~3-5", "3-5", "3-5"]);
    }

    #[test]
    fn no_code_panics() {
        const SCRAPS: &str =
            "0 # ? . , ; % @ * _ E+ e / [ ] [h] [<1] [$ - $ \" \\ é ( ) General mmmm ddd yy B2 s h A/P 16";
        let (scraps, mut random) =
            (SCRAPS.split(' ').chain([" "]).collect_vec(), fastrand::Rng::with_seed(1));
        for _ in 0..20_000 {
            let code: String = (0..random.usize(..9)).map(|_| scraps[random.usize(..scraps.len())]).collect();
            let format = Format::parse(&code);
            for value in [0.0, 0.5, -1.0, 60.0, 2_958_465.0, 1e308, f64::NAN] {
                assert!(format.number(value, random.bool()).len() < 100, "{value} as {code}");
            }
        }
    }
}
