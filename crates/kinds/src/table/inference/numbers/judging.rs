//! Whether a column that no setting speaks of holds measurements.

use itertools::Itertools;
use oddball_base::number;
use oddball_base::text::{fold, plain_dashes};
use oddball_rules::Band;
use oddball_sheet::quantity::{self, Marks, Problem, Quantity};
use oddball_sheet::units;

use super::{Numbers, ends};
use crate::table::inference::cells::Cell;
use crate::table::inference::log::{Log, Way};
use crate::table::inference::scales::is_date;
use crate::table::inference::spelling::{hedged, listed, remarked};
use crate::table::inference::vocabulary::{APPROXIMATELY, CODES};
use crate::table::meaning::Meaning;

/// Whole numbers up to this are taken for counts.
const LARGEST_COUNT: i128 = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Words,
    /// Whole numbers, each an outcome.
    Counts,
    Measurements,
    /// Such as `1-3`, which may be a blink code.
    WholeRanges,
    /// Something that is in doubt.
    Doubt,
}

impl<'c, 'a> Numbers<'c, 'a> {
    /// Judges by the cells and the heading alone, and logs any doubt.
    pub fn holds(&self, meaning: &Meaning, log: &mut Log) -> Holds {
        let (cells, heading) = (self.cells, self.cells.heading());
        let (headed, words) = (units::in_heading(heading), self.words().count());
        let is_code = CODES.iter().any(|word| fold(heading).contains(word));
        let is_measured = |cell: &Cell, read: &Result<Quantity, Problem>| match read {
            Err(Problem::NoNumber) => false,
            Err(_) => cell.text.contains(['.', ',']),
            Ok(quantity) => headed.is_some() || is_measurement(&cell.text, quantity, is_code),
        };
        let measured = self.all().filter(|(cell, read)| is_measured(cell, read)).count();
        let is_mostly = |count: usize| count > 0 && 2 * count >= self.read.len();
        let has_odds = log.is_set("odds");
        let mut doubt = |cell: &Cell, what: &str, ways: &[Way]| {
            log.doubt_cell(cells, cell, what, ways);
            Holds::Doubt
        };
        let as_reading = [Way::new("if they are measurements", "readings", heading)];
        let as_odds = [Way::new("if they are the chances of `yes`", "odds", heading)];
        let as_either = [as_reading[0].clone(), as_odds[0].clone()];

        // The slash of `m/s` parts nothing.
        let is_cut = |separator: &str| {
            let is_in_unit = |it: &Quantity| it.unit.contains(separator);
            self.all()
                .any(|(cell, read)| cell.text.contains(separator) && !read.as_ref().is_ok_and(is_in_unit))
        };
        if meaning.either.is_some_and(is_cut) {
            return Holds::Words;
        }
        let shares = self.quantities().filter(|(_, it)| it.unit == "%" || headed == Some("%")).map(|it| it.0);
        if let Some(share) = shares.clone().next().filter(|_| is_mostly(shares.count())) {
            return doubt(
                share,
                "is a percentage, which may be a measurement or the odds of an outcome",
                &as_either,
            );
        }
        let counted = self.words().filter(|cell| is_count_with_share(&cell.text));
        if let Some(count) = counted.clone().next().filter(|_| is_mostly(counted.count())) {
            return doubt(count, "looks like the odds of an outcome", &as_odds);
        }
        if let Some(pair) = self.pair_or_decimal() {
            return doubt(pair, "may be a decimal, or a list of two numbers", &as_reading);
        }
        let ranges = self.quantities().filter(|(_, quantity)| !is_point(quantity.band));
        // Blink codes, and grades or charges such as `2+` and `3+`.
        let are_codes = self.all().any(|(cell, read)| read.is_err() && is_dashed_digits(&cell.text))
            || ranges.clone().filter(|(cell, _)| cell.text.ends_with('+')).count() > 1;
        let has_ranges = !are_codes && ranges.count() > 0;
        if let Some(word) = self.words().find_or_first(|cell| is_nearly_measurement(&cell.text)) {
            let nearly = self.words().filter(|cell| is_nearly_measurement(&cell.text)).count();
            let has_any = measured + nearly > 0 || has_ranges;
            // Among words, `2M` and `1A` are names.
            let spaced = self.all().filter(|(cell, read)| {
                is_measured(cell, read) && !cell.text.chars().all(char::is_alphanumeric)
            });
            if spaced.count() > 1 || has_any && is_mostly(self.read.len() - words + nearly) {
                let what = "stands among measurements, but is not a number or a range, such as `4.7 V`, `3-6` or `> 5`";
                return doubt(word, what, &[Way::unknown(word)]);
            }
        } else if measured > 0
            || !is_code && self.units().next().is_some() && self.units().all_equal() && !are_codes
        {
            return Holds::Measurements;
        } else if has_ranges && self.units().next().is_none() {
            return Holds::WholeRanges;
        }
        if let Some(date) =
            self.words().find(|cell| is_date(&cell.text)).filter(|_| is_mostly(self.read.len() - words))
        {
            return doubt(
                date,
                "is a date among numbers, as a spreadsheet makes of `5-6`; write it again",
                &[],
            );
        }
        if let Some(range) = self.range_among_words().filter(|_| !are_codes) {
            let what = "holds a range that overlaps another cell, but not every cell is a number or a range";
            return doubt(range, what, &[]);
        }
        let whole = self.quantities().filter(|(_, it)| it.unit.is_empty() && is_point(it.band));
        let large = whole.clone().find(|(_, quantity)| is_large(quantity.band));
        let values = whole.filter_map(|(_, it)| it.band.low.number()).unique().take(3).collect_vec();
        // Two values are most often two outcomes; but not 10 and 90, nor beside columns of odds.
        let are_percents = values.iter().all(|value| (0.into()..=100.into()).contains(value))
            && (has_odds || matches!(values[..], [a, b] if a + b == 100.into() && a * b > 0.into()));
        match large.filter(|_| !is_code && (values.len() > 2 || are_percents && words == 0)) {
            Some((cell, _)) => doubt(cell, "may be a measurement, a percentage or a code", &as_either),
            None if words == 0 && !self.read.is_empty() && self.units().next().is_none() => Holds::Counts,
            None => Holds::Words,
        }
    }

    /// As an outcome of its own, `5-8 (in adults)` would be told apart from `6`.
    fn range_among_words(&self) -> Option<&'c Cell<'a>> {
        const MOST: usize = 300;
        let quantities = |cell: &'c Cell<'a>| {
            let stem = |part| hedged(part).or(remarked(part).map(|(value, _)| value)).unwrap_or(part);
            let read = listed(&cell.text)
                .into_iter()
                .filter_map(move |part| quantity::read(stem(part), Marks::Either).ok());
            quantity::read(&cell.text, Marks::Either)
                .into_iter()
                .chain(read)
                .map(move |quantity| (cell, quantity))
        };
        let numeric = self.all().map(|(cell, _)| cell).filter(|cell| cell.text.contains(char::is_numeric));
        let all = numeric.flat_map(quantities).take(MOST).collect_vec();
        let overlaps = |(cell, own): &&(&Cell, Quantity)| {
            let is_met = |(other, its): &(&Cell, Quantity)| {
                other.row != cell.row && its.unit == own.unit && !its.band.and(own.band).is_empty()
            };
            !is_point(own.band) && all.iter().any(is_met)
        };
        all.iter().find(overlaps).map(|&(cell, _)| cell)
    }

    /// `1,2` among `1` and `2`, where no other number has a decimal comma.
    fn pair_or_decimal(&self) -> Option<&'c Cell<'a>> {
        const MOST: usize = 100;
        let is_cell = |part| self.cells.list.iter().take(MOST).any(|cell| cell.text == part);
        let mut commas = self.quantities().map(|(cell, _)| cell).filter(|cell| cell.text.contains(','));
        let first = commas.clone().next().filter(|_| self.cells.sheet.delimiter == ',');
        first.filter(|_| commas.all(|cell| cell.text.split(',').all(is_cell)))
    }
}

fn is_point(band: Band) -> bool {
    band.low.number().is_some_and(|number| band == Band::point(number))
}

fn is_large(band: Band) -> bool {
    ends(band).any(|end| end.numer().abs() > LARGEST_COUNT)
}

/// Anything but whole numbers, their bare ranges, and small counts of things such as `2 beeps`.
fn is_measurement(text: &str, quantity: &Quantity, is_code: bool) -> bool {
    let Quantity { band, unit } = quantity;
    let is_bare = || plain_dashes(text).chars().all(|c| c.is_ascii_digit() || "+- ".contains(c));
    match () {
        () if text.contains(['.', ',', '¼', '½', '¾']) => true,
        // `1A` and `2E-1` are codes there.
        () if is_code && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') => false,
        () if !unit.is_empty() => units::is_known(unit) || !is_point(*band) || is_large(*band),
        () if is_point(*band) => ends(*band).any(|end| !end.is_integer()),
        () => !is_bare(),
    }
}

/// Such as `~3.3`, `5 V DC`, `4.7 (typical)` or `10 x 5 mm`.
fn is_nearly_measurement(text: &str) -> bool {
    let about =
        |word: &str| text.get(..word.len()).filter(|own| own.eq_ignore_ascii_case(word)).map(str::len);
    let (is_about, rest) =
        APPROXIMATELY.iter().find_map(about).map_or((false, text), |at| (true, text[at..].trim()));
    let ends = rest.match_indices([' ', '(']).map(|(at, _)| at).take(3).chain([rest.len()]);
    let after_digits =
        rest.rfind(|c: char| c.is_ascii_digit()).map(|at| rest[at + 1..].trim_start_matches(')'));
    let ends_in_unit = after_digits.is_some_and(|unit| unit.len() > 1 && units::is_known(unit.trim()));
    ends_in_unit && rest.starts_with(|c: char| c.is_ascii_digit() || c == '(')
        || ends.map(|end| &rest[..end]).any(|start| {
            let is_sure = |it: Quantity| is_about || start.contains('.') || units::is_known(&it.unit);
            quantity::read(start, Marks::Either).is_ok_and(is_sure)
        })
}

/// `3 (60.0)`, `3/5 (60%)`.
fn is_count_with_share(text: &str) -> bool {
    let parts = remarked(text).or_else(|| text.strip_suffix(')')?.split_once('('));
    parts.is_some_and(|(count, share)| {
        count.split('/').all(|part| part.trim().parse::<u32>().is_ok())
            && number::written(share.trim_end_matches('%'), '.').is_some_and(|share| share <= 100.into())
    })
}

fn is_dashed_digits(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && plain_dashes(text).chars().all(|c| c.is_ascii_digit() || c == '-')
}
