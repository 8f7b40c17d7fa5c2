//! Numbers and ranges as people write them: `4,7 V`, `3-6`, `< 3`, `5 ± 4%`, `6+ g`, `(15-)20-30 mm`.

use itertools::Itertools;
use num_traits::{CheckedAdd, CheckedMul, CheckedSub, Signed};
use oddball_base::number::{self, Number};
use oddball_base::text::CURRENCIES;
use oddball_base::text::plain_dashes;
use oddball_rules::{Band, Cut};

use crate::units;

#[derive(Debug, PartialEq)]
pub struct Quantity {
    pub band: Band,
    /// Empty if there is none.
    pub unit: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Problem {
    NoNumber,
    /// As in `1,250`.
    DoubtfulMark,
    Backwards,
    TooManyDigits,
}

impl Problem {
    /// What is wrong with a text, and what to do.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NoNumber => {
                ("is not a number or a range", "write one such as `4.7`, `3..6`, `< 3` or `5 +- 0.2`")
            }
            Self::DoubtfulMark => (
                "could hold a decimal point or a thousands mark",
                "drop the thousands mark, or add a last decimal 0",
            ),
            Self::Backwards => ("holds no number", "write the lower end first"),
            Self::TooManyDigits => {
                ("has too many digits to work with exactly", "round it, or use another unit")
            }
        }
    }
}

/// How far a number may be off, either way.
#[derive(Clone, Copy)]
pub enum Tolerance {
    Amount(Number),
    /// Of the number itself: at most 1.
    Share(Number),
}

impl Tolerance {
    /// `None` for a percentage above 100, or anything below 0.
    pub fn new(size: Number, is_percentage: bool) -> Option<Self> {
        match is_percentage {
            _ if size.is_negative() => None,
            true => size.checked_mul(&Number::new(1, 100)).filter(|_| size <= 100.into()).map(Self::Share),
            false => Some(Self::Amount(size)),
        }
    }

    pub fn widen(self, band: Band) -> Result<Band, Problem> {
        let shift = |cut, apply: fn(&Number, &Number) -> Option<Number>| {
            let shifted = |number: Number| {
                let by = match self {
                    Self::Amount(amount) => amount,
                    Self::Share(share) => number.abs().checked_mul(&share)?,
                };
                apply(&number, &by).filter(|&end| number::can_show(end))
            };
            match cut {
                Cut::Below(number) => shifted(number).map(Cut::Below),
                Cut::Above(number) => shifted(number).map(Cut::Above),
                open => Some(open),
            }
        };
        let ends = shift(band.low, CheckedSub::checked_sub).zip(shift(band.high, CheckedAdd::checked_add));
        ends.map(|(low, high)| Band { low, high }).ok_or(Problem::TooManyDigits)
    }
}

/// The marks that are decimal points where a number alone does not say, as in `1,250`.
#[derive(Clone, Copy, PartialEq)]
pub enum Marks {
    /// `.` is one, and `,` parts thousands.
    Point,
    /// `,` is one, and `.` parts thousands.
    Comma,
    /// `.` is one, and nothing is known of `,`.
    Plain,
    Either,
    Unknown,
}

impl Marks {
    /// What the numbers of one column show. A file parted by `;` may come from where `.` parts thousands.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str> + Clone, delimiter: char) -> Self {
        if delimiter != ';' && !cells.clone().any(|cell| cell.contains(',')) {
            return Self::Plain;
        }
        let parts = cells.flat_map(|cell| cell.split(".."));
        let numbers = parts.flat_map(|part| part.split(|c: char| !matches!(c, '0'..='9' | '.' | ',')));
        let numbers = numbers.map(|number| number.trim_end_matches(['.', ',']));
        match numbers.filter_map(number::sure_point).unique().collect_vec()[..] {
            ['.'] => Self::Point,
            [','] => Self::Comma,
            _ => Self::Unknown,
        }
    }

    fn point(self, digits: &str) -> Option<char> {
        let own = if digits.contains(',') { ',' } else { '.' };
        match self {
            Self::Point => Some('.'),
            Self::Comma => Some(','),
            Self::Either => Some(own),
            Self::Plain if own == '.' => Some(own),
            _ if !digits.contains(own) => Some(own),
            _ => number::sure_point(digits.trim_start_matches(['-', '+'])),
        }
    }
}

pub fn read(text: &str, marks: Marks) -> Result<Quantity, Problem> {
    let mut text = plain_dashes(text);
    if text.contains(['¼', '½', '¾']) {
        let point = if marks == Marks::Comma { "," } else { "." };
        let decimals = [('¼', "25"), ('½', "5"), ('¾', "75")];
        let replace = |text: String, (sign, digits)| text.replace(sign, &format!("{point}{digits}"));
        text =
            decimals.into_iter().fold(text.into_owned(), replace).replace(&format!(" {point}"), point).into();
    }
    let mut scanner = Scanner { rest: &text, marks, unit: "" };
    let band = scanner.band()?;
    match () {
        () if !scanner.rest.trim().is_empty() => Err(Problem::NoNumber),
        () if band.is_empty() => Err(Problem::Backwards),
        () => Ok(Quantity { band, unit: scanner.unit.to_owned() }),
    }
}

/// One number and its unit.
pub fn read_number(text: &str, marks: Marks) -> Result<(Number, String), Problem> {
    let text = plain_dashes(text);
    let mut scanner = Scanner { rest: &text, marks, unit: "" };
    let number = scanner.measure()?;
    scanner.rest.trim().is_empty().then(|| (number, scanner.unit.to_owned())).ok_or(Problem::NoNumber)
}

struct Scanner<'a> {
    rest: &'a str,
    marks: Marks,
    unit: &'a str,
}

impl<'a> Scanner<'a> {
    fn band(&mut self) -> Result<Band, Problem> {
        if let Some(high) = self.upper_sign() {
            return Ok(Band { low: Cut::Bottom, high: high(self.measure()?) });
        }
        let (sign, least) = (self.lower_sign(), self.extreme()?);
        let first = self.measure()?;
        if sign.is_none() && least.is_none() {
            if self.take(&["±", "+-", "+/-"]) {
                return self.tolerance()?.widen(Band::point(first));
            }
            if self.take(&["+", "or more", "or over", "or above", "and over", "and above", "and up"]) {
                return self.last_unit(Band { low: Cut::Below(first), high: Cut::Top });
            }
            if self.take(&["or less", "or fewer", "or under", "or below", "and under", "and below"]) {
                return self.last_unit(Band { low: Cut::Bottom, high: Cut::Above(first) });
            }
        }
        let low = sign.unwrap_or(Cut::Below)(first);
        let high = match sign {
            _ if self.take(&["...", "..", "to", "-"]) => {
                self.upper_sign().unwrap_or(Cut::Above)(self.measure()?)
            }
            Some(_) if self.take(&["and", ","]) => {
                self.upper_sign().ok_or(Problem::NoNumber)?(self.measure()?)
            }
            Some(_) => Cut::Top,
            None => Cut::Above(first),
        };
        // In `3 (60)`, the bracket holds no end of a range.
        let may_end = high != Cut::Above(first) || self.rest.trim_start().starts_with("(-");
        let most = if may_end { self.extreme()? } else { None };
        let outer = Band { low: least.map_or(low, Cut::Below), high: most.map_or(high, Cut::Above) };
        if outer.low > low || outer.high < high { Err(Problem::NoNumber) } else { self.last_unit(outer) }
    }

    /// A rare end in brackets, as floras write it: `(15-)` or `(-35)`.
    fn extreme(&mut self) -> Result<Option<Number>, Problem> {
        if !self.take(&["(-", "("]) {
            return Ok(None);
        }
        let number = self.number()?;
        if self.take(&["-)", ")"]) { Ok(Some(number)) } else { Err(Problem::NoNumber) }
    }

    /// `band`, after which its unit may still follow.
    fn last_unit(&mut self, band: Band) -> Result<Band, Problem> {
        if self.unit.is_empty() { self.in_unit(1.into()).map(|_| band) } else { Ok(band) }
    }

    fn upper_sign(&mut self) -> Option<fn(Number) -> Cut> {
        match self.take(&["<=", "≤", "up to ", "to ", "at most "]) {
            true => Some(Cut::Above),
            false => self.take(&["<", "under ", "below ", "less than ", "fewer than "]).then_some(Cut::Below),
        }
    }

    fn lower_sign(&mut self) -> Option<fn(Number) -> Cut> {
        match self.take(&[">=", "≥", "at least "]) {
            true => Some(Cut::Below),
            false => {
                self.take(&[">", "over ", "above ", "more than ", "greater than "]).then_some(Cut::Above)
            }
        }
    }

    /// After `50% ±`, a percentage counts points, as it does in print.
    fn tolerance(&mut self) -> Result<Tolerance, Problem> {
        let size = self.number()?;
        let is_percentage = self.unit != "%" && self.take(&["%"]);
        Tolerance::new(self.in_unit(size)?, is_percentage).ok_or(Problem::NoNumber)
    }

    fn take(&mut self, words: &[&str]) -> bool {
        let text = self.rest.trim_start();
        let is_next = |word: &&&str| text.get(..word.len()).is_some_and(|own| own.eq_ignore_ascii_case(word));
        words.iter().find(is_next).map(|word| self.rest = &text[word.len()..]).is_some()
    }

    fn measure(&mut self) -> Result<Number, Problem> {
        let is_debt =
            self.rest.trim_start().strip_prefix('-').is_some_and(|rest| rest.starts_with(CURRENCIES));
        let is_debt = is_debt && self.take(&["-"]);
        let start = self.rest.trim_start();
        if let Some(rest) = start.strip_prefix(CURRENCIES) {
            self.rest = rest;
            self.note(&start[..start.len() - rest.len()], 1.into())?;
        }
        let number = self.number()?;
        self.in_unit(if is_debt { -number } else { number })
    }

    fn number(&mut self) -> Result<Number, Problem> {
        let text = self.rest.trim_start();
        let digits = |from: usize| text.bytes().skip(from).take_while(u8::is_ascii_digit).count();
        let sign = |at: usize| usize::from(text[at..].starts_with(['-', '+']));
        let (mut end, mut is_plain) = (sign(0) + digits(sign(0)), self.marks == Marks::Plain);
        while let Some(mark) = text[end..].chars().next() {
            let after = digits(end + mark.len_utf8());
            match mark {
                '.' if after > 0 => is_plain &= !text[..end].contains('.'),
                ',' if after > 0 && end > sign(0) => is_plain = false,
                ' ' | '\'' | '’' | '\u{a0}' | '\u{202f}' if after == 3 && end > sign(0) => is_plain = false,
                _ => break,
            }
            end += mark.len_utf8() + after;
        }
        if end == sign(0) {
            return Err(Problem::NoNumber);
        }
        let mantissa = &text[..end];
        if text[end..].starts_with(['e', 'E']) && digits(end + 1 + sign(end + 1)) > 0 {
            end += 1 + sign(end + 1) + digits(end + 1 + sign(end + 1));
        }
        self.rest = &text[end..];
        if is_plain {
            return number::decimal(&text[..end]).ok_or(Problem::TooManyDigits);
        }
        let point = self.marks.point(mantissa).ok_or(Problem::DoubtfulMark)?;
        number::written(&text[..end].replace(['\u{a0}', '\u{202f}'], " "), point).ok_or(Problem::NoNumber)
    }

    /// Takes the unit of `number`, if one follows: one word at most.
    fn in_unit(&mut self, number: Number) -> Result<Number, Problem> {
        let text = self.rest.trim_start();
        let is_sign = |c: char| c.is_alphabetic() || "%‰°℃℉\"'′″".contains(c) || CURRENCIES.contains(&c);
        let mut end = text.find(|c| !is_sign(c) && !"/·^²³".contains(c)).unwrap_or(text.len());
        if !text.starts_with(is_sign)
            || ["to", "and", "or"].iter().any(|word| text[..end].eq_ignore_ascii_case(word))
        {
            return Ok(number);
        }
        end += usize::from(
            end > 0 && text[..end].ends_with(['m', 's', '^']) && text[end..].starts_with(['2', '3']),
        );
        self.rest = &text[end..];
        self.note(&text[..end], number)
    }

    /// `number`, which is in `unit`, in the first unit of the text.
    fn note(&mut self, unit: &'a str, number: Number) -> Result<Number, Problem> {
        if self.unit.is_empty() {
            self.unit = unit;
            return Ok(number);
        }
        units::times(number, units::factor(unit, self.unit).ok_or(Problem::NoNumber)?)
            .ok_or(Problem::TooManyDigits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str, marks: Marks) -> Result<String, Problem> {
        read(text, marks).map(|Quantity { band, unit }| format!("{band} {unit}").trim().to_owned())
    }

    #[test]
    fn every_spelling_is_read() {
        let spellings = [
            ("12", "12.0|+12|1.2e1|012|12,0"),
            ("4.7 V", "4.7V|4,7 V"),
            ("3..6", "3..6|3-6|3 – 6|3 to 6|3to6|3…6|>= 3 and <= 6|4.5 ± 1.5"),
            ("3..6 mm", "3-6 mm|3 mm to 6 mm|3mm..6mm"),
            ("-5..-2", "-5--2|−5 to −2|-5..-2"),
            ("4.8..5.2", "5 ± 0.2|5 +- 4%|5+/-0,2"),
            ("48..52 %", "50% ± 2%"),
            ("< 3", "<3"),
            (">= 0.5", "≥ .5"),
            ("> 3 to 6", "> 3 to 6|>3..6|> 3, <= 6"),
            ("3 to < 6", "3 to < 6|3..<6"),
            ("1250.5 $", "$1,250.50|$1 250.5"),
            ("9.81 m/s2", "9.81 m/s2"),
            (">= 6 g", "6+ g|6g+|6 g or more|6 or more g|At least 6 g"),
            ("<= 5", "up to 5|5 or less"),
            ("15..35 mm", "(15-)20-30(-35) mm|(15–) 20–35 mm|15(-35) mm|(15)20-30(35)mm"),
            ("-5 $", "-$5.00|$-5"),
            ("900..1100 Ω", "900 Ω-1.1 kΩ|1000 Ω ± 0.1 kΩ"),
        ];
        for (meaning, texts) in spellings {
            texts
                .split('|')
                .for_each(|text| assert_eq!(shown(text, Marks::Plain).as_deref(), Ok(meaning), "{text}"));
        }
    }

    #[test]
    fn what_is_doubtful_is_refused() {
        for text in
            "|V|5 or 6|2020-01-05|1/2|3 mA..6 V|1.2.3|5 ± -1|1 2|3-|3 (60.0)|2-9(-5)|(5)|1+2".split('|')
        {
            assert_eq!(shown(text, Marks::Plain), Err(Problem::NoNumber), "{text}");
        }
        assert_eq!(shown("6-3", Marks::Plain), Err(Problem::Backwards));
        assert_eq!(shown("1e99", Marks::Plain), Err(Problem::TooManyDigits));
        assert_eq!(shown("1,250", Marks::Plain), Err(Problem::DoubtfulMark));
    }

    #[test]
    fn a_column_says_what_its_marks_mean() {
        let first = |cells: [&str; 2], delimiter| shown(cells[0], Marks::of(cells.into_iter(), delimiter));
        assert_eq!(first(["1,250", "0,5..2"], ';').as_deref(), Ok("1.25"));
        assert_eq!(first(["1,250", "0.5"], ',').as_deref(), Ok("1250"));
        assert_eq!(first(["1.250", "7"], ',').as_deref(), Ok("1.25"));
        assert_eq!(first(["1.250", "7"], ';'), Err(Problem::DoubtfulMark));
    }
}
