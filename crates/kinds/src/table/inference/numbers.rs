//! Whether a column holds measurements, and if so, on what scale.

use std::borrow::Cow;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number::{self, Number};
use oddball_base::text::{fold, plain_dashes, quote};
use oddball_rules::Band;
use oddball_sheet::quantity::{self, Marks, Problem, Quantity, Tolerance};
use oddball_sheet::units;

use super::cells::{Cell, Cells, Rule};
use super::log::{Log, Way};
use super::scales::is_date;
use super::spelling::{hedged, listed, remarked};
use super::vocabulary::{APPROXIMATELY, CODES};
use crate::table::meaning::{Meaning, Tolerated};
use crate::table::reading::Reading;

/// Beside one of these, a bare number may well be on another scale, or mean something else.
const DOUBTFUL_UNITS: &str = "% k K M G m u µ μ n p max min more less plus ish thousand million billion bn";
/// In a column that is listed as a reading, a bare number beside one of these is in that unit.
const EVERYDAY_UNITS: &str = "mm cm km mg kg ml mL";
/// Whole numbers up to this are taken for counts.
const LARGEST_COUNT: i128 = 20;

/// The cells of a column, each as a number or a range if it is one.
pub struct Numbers<'c, 'a> {
    cells: &'c Cells<'a>,
    marks: Marks,
    /// Without the gaps and the dashes, each with its place among the cells.
    read: Vec<(usize, Result<Quantity, Problem>)>,
}

/// What a column that no setting speaks of turns out to hold.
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
    pub fn of(cells: &'c Cells<'a>) -> Self {
        let known = cells.list.iter().enumerate();
        let known = known.filter(|(_, cell)| !cell.is_gap() && (!cells.has_usual_marks || !cell.is_dash()));
        // Among whole numbers, `[1, 2]` lists two.
        let has_ranges = known.clone().all(|(_, cell)| interval(&cell.text).is_some())
            || known.clone().any(|(_, cell)| cell.text.contains('.'));
        let text = |cell: &'c Cell| match () {
            () if cells.is_literal => Cow::from(&*cell.text),
            () => (has_ranges.then(|| interval(&cell.text)).flatten())
                .map_or(cell.text.trim_end_matches('*').into(), Cow::from),
        };
        let texts = known.map(|(index, cell)| (index, text(cell))).collect_vec();
        let marks = Marks::of(texts.iter().map(|(_, text)| &**text), cells.sheet.delimiter);
        let read = texts.iter().map(|(index, text)| (*index, quantity::read(text, marks))).collect();
        Self { cells, marks, read }
    }

    fn all(&self) -> impl Iterator<Item = (&'c Cell<'a>, &Result<Quantity, Problem>)> + Clone {
        self.read.iter().map(|(index, read)| (&self.cells.list[*index], read))
    }

    fn quantities(&self) -> impl Iterator<Item = (&'c Cell<'a>, &Quantity)> + Clone {
        self.all().filter_map(|(cell, read)| Some((cell, read.as_ref().ok()?)))
    }

    fn words(&self) -> impl Iterator<Item = &'c Cell<'a>> + Clone {
        self.all().filter(|(_, read)| **read == Err(Problem::NoNumber)).map(|(cell, _)| cell)
    }

    fn units(&self) -> impl Iterator<Item = &str> + Clone {
        self.quantities().map(|(_, quantity)| &*quantity.unit).filter(|unit| !unit.is_empty()).dedup()
    }

    /// Whether all are numbers or ranges, on one scale.
    pub fn are_alike(&self) -> bool {
        let is_all_dashes = self.read.is_empty() && self.cells.known().next().is_some();
        !is_all_dashes
            && self.words().next().is_none()
            && self.second_unit().is_none()
            && self.unscaled(is_doubtful).is_none()
    }

    fn second_unit(&self) -> Option<(&'c Cell<'a>, &str)> {
        let first = self.units().next()?;
        let is_other = |unit: &str| !unit.is_empty() && units::factor(unit, first).is_none();
        self.quantities().find(|(_, quantity)| is_other(&quantity.unit)).map(|(cell, _)| (cell, first))
    }

    /// A bare number beside a unit that `leaves_open` its scale, with that unit.
    fn unscaled(&self, leaves_open: impl Fn(&str) -> bool) -> Option<(&'c Cell<'a>, &str)> {
        let unit = self.units().find(|unit| leaves_open(unit))?;
        let is_headed =
            units::in_heading(self.cells.heading()).is_some_and(|own| units::factor(own, unit).is_some());
        self.bare().filter(|_| !is_headed).map(|cell| (cell, unit))
    }

    fn bare(&self) -> Option<&'c Cell<'a>> {
        let is_bare =
            |quantity: &Quantity| quantity.unit.is_empty() && quantity.band != Band::point(0.into());
        self.quantities().find(|(_, quantity)| is_bare(quantity)).map(|(cell, _)| cell)
    }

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
        match large.filter(|_| !is_code && whole.unique_by(|(_, it)| it.band).nth(2).is_some()) {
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

    /// The column as a reading. What is wrong with it is an error if it `is_listed` as one, and else a doubt.
    pub fn reading(
        &self,
        is_listed: bool,
        is_sure: bool,
        tolerance: Option<&Tolerated>,
        log: &Log,
    ) -> Result<Reading, Diagnostic> {
        let (cells, heading) = (self.cells, [self.cells.heading()]);
        let refuse = |cell: &Cell, what: &str, hint: &str| match is_listed {
            true => cells.error(Code::BadPuzzle, cell, what).hint(hint),
            false => cells.doubt(cell, what).hint(hint).hint(log.hint(&[&Way::literal(cells)])),
        };
        cells.sheet.check_points(cells.column, is_listed)?;
        if let Some(word) = self.words().next() {
            let (what, hint) = Problem::NoNumber.words();
            return Err(refuse(word, what, hint).hint(log.hint(&[&Way::unknown(word)])));
        }
        if let Some((cell, unit)) = self.second_unit() {
            let what = format!("is not in {}, as an earlier cell is", quote(unit));
            return Err(refuse(cell, &what, "give the whole column one unit"));
        }
        if let Some((cell, Err(problem))) = self.all().find(|(_, read)| read.is_err()) {
            return Err(refuse(cell, problem.words().0, problem.words().1));
        }
        if let Some((cell, unit)) = self.unscaled(is_doubtful) {
            return Err(refuse(
                cell,
                &format!("lacks the {} that others have", quote(unit)),
                "write every cell on one scale",
            ));
        }

        let unit = self.unit();
        let scale = if unit.is_empty() { units::in_heading(heading[0]).unwrap_or("") } else { unit };
        let tolerated =
            tolerance.map(|by| &*by.unit).filter(|unit| scale.is_empty() && units::power(unit) != 0);
        let is_scaled = |unit: &str| {
            units::power(unit) != 0 && !(is_listed && EVERYDAY_UNITS.split(' ').any(|it| it == unit))
        };
        let open = self.unscaled(is_scaled).or(self.bare().zip(tolerated));
        if let Some((cell, beside)) = open.filter(|_| !is_sure && !cells.is_literal) {
            let taken = quote(if unit.is_empty() { beside } else { unit });
            let doubt = cells
                .doubt(cell, &format!("has no unit, and may be on another scale than {}", quote(beside)));
            let sure = log.adding("sure", &heading).after(&format!("if it is in {taken}, "));
            return Err(doubt.hint("write its unit in the cell, or in the heading").hint(sure));
        }
        let tolerance = tolerance.map(|tolerance| rescaled(tolerance, scale, heading[0])).transpose()?;

        let mut bands = vec![Band::ALL; cells.list.len()];
        for (index, quantity) in
            self.read.iter().filter_map(|(index, read)| Some((*index, read.as_ref().ok()?)))
        {
            let band = match quantity.unit.is_empty() || quantity.unit == unit {
                true => Some(quantity.band),
                false => {
                    units::factor(&quantity.unit, unit).and_then(|by| units::band_times(quantity.band, by))
                }
            };
            let band = band.and_then(|band| tolerance.map_or(Ok(band), |by| by.widen(band)).ok());
            let (what, hint) = Problem::TooManyDigits.words();
            bands[index] = band.ok_or_else(|| refuse(&cells.list[index], what, hint))?;
        }
        Ok(Reading::new(&bands, &cells.of_row, unit.to_owned(), self.marks))
    }

    /// The heading's if the cells are on its scale, or else the one without a prefix, or else the smallest. It
    /// does not depend on the order of the rows, as a strategy's thresholds are in it.
    fn unit(&self) -> &str {
        let rank = |unit: &&str| (units::power(unit) != 0, units::power(unit), std::cmp::Reverse(unit.len()));
        let Some(own) = self.units().min_by_key(rank) else { return "" };
        let headed =
            units::in_heading(self.cells.heading()).filter(|unit| units::factor(unit, own).is_some());
        headed.filter(|_| self.bare().is_some() || !self.units().all_equal()).unwrap_or(own)
    }

    pub fn has_two_scales(&self) -> bool {
        !self.units().map(units::power).all_equal()
    }
}

impl Cells<'_> {
    /// Among numbers, a dash and any mark are surely gaps.
    pub fn settle_gaps(&mut self) {
        for cell in &mut self.list {
            if cell.rule == Rule::LikelyNotRecorded
                || self.has_usual_marks && !cell.is_gap() && cell.is_dash()
            {
                cell.rule = Rule::NotRecorded;
            }
        }
    }
}

/// The tolerance in the `unit` of its column.
fn rescaled(tolerance: &Tolerated, unit: &str, heading: &str) -> Result<Tolerance, Diagnostic> {
    let Tolerance::Amount(amount) = tolerance.by else { return Ok(tolerance.by) };
    let factor = if unit.is_empty() || tolerance.unit.is_empty() {
        Some(1.into())
    } else {
        units::factor(&tolerance.unit, unit)
    };
    factor.and_then(|factor| units::times(amount, factor)).map(Tolerance::Amount).ok_or_else(|| {
        let message = format!("the cells of {} are in {}", quote(heading), quote(unit));
        tolerance.entry.value.error(Code::BadPuzzle, message).hint("give the tolerance in the same unit")
    })
}

fn is_doubtful(unit: &str) -> bool {
    DOUBTFUL_UNITS.split(' ').contains(&unit)
}

fn is_point(band: Band) -> bool {
    band.low.number().is_some_and(|number| band == Band::point(number))
}

fn ends(band: Band) -> impl Iterator<Item = Number> {
    band.low.number().into_iter().chain(band.high.number())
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

/// `[1, 2]` or `(1, 2]` as a range.
fn interval(text: &str) -> Option<String> {
    let inner = text.strip_prefix(['[', '('])?.strip_suffix([']', ')'])?;
    let (low, high) = inner.split_once(';').or(inner.split_once(", ")).or(inner.split_once(','))?;
    let is_number = |end: &str| quantity::read_number(end, Marks::Either).is_ok();
    let (above, below) =
        (if text.starts_with('(') { ">" } else { "" }, if text.ends_with(')') { "<" } else { "" });
    (is_number(low) && is_number(high) && !high.contains(", ") && inner.matches(',').count() != 2)
        .then(|| format!("{above}{low} to {below}{high}"))
}
