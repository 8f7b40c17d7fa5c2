//! A column as measurements on one scale. `judging` says whether it holds any.

mod judging;

use std::borrow::Cow;

use itertools::Itertools;
pub use judging::Holds;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number::{self, Number};
use oddball_base::text::quote;
use oddball_rules::Band;
use oddball_sheet::quantity::{self, Marks, Problem, Quantity, Tolerance};
use oddball_sheet::units;

use super::cells::{Cell, Cells, Rule};
use super::log::{Log, Way};
use super::vocabulary::SENTINELS;
use crate::table::meaning::Tolerated;
use crate::table::reading::Reading;

/// Beside one of these, a bare number may well be on another scale, or mean something else.
const DOUBTFUL_UNITS: &str = "% k K M G m u µ μ n p max min more less plus ish thousand million billion bn";
/// In a column that is listed as a reading, a bare number beside one of these is in that unit.
const EVERYDAY_UNITS: &str = "mm cm km mg kg ml mL";

/// The cells of a column, each as a number or a range if it is one.
pub struct Numbers<'c, 'a> {
    cells: &'c Cells<'a>,
    marks: Marks,
    /// Without the gaps and the dashes, each with its place among the cells.
    read: Vec<(usize, Result<Quantity, Problem>)>,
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
        let unread = |cell: &Cell, problem: &Problem| match refuse(cell, problem.words().0, problem.words().1)
        {
            error if is_listed && *problem == Problem::TooManyDigits => error.coded(Code::TooLarge),
            error => error,
        };
        if let Some((cell, Err(problem))) = self.all().find(|(_, read)| read.is_err()) {
            return Err(unread(cell, problem));
        }
        if let Some(cell) = self.sentinel().filter(|_| !is_sure && !cells.is_literal) {
            let sure = log.adding("sure", &heading).after("if it was measured, ");
            let doubt =
                cells.doubt(cell, "lies far from the other measurements, and may stand for a missing one");
            return Err(doubt.hint(log.hint(&[&Way::unknown(cell)])).hint(sure));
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
            bands[index] = band.ok_or_else(|| unread(&cells.list[index], &Problem::TooManyDigits))?;
        }
        Ok(Reading::new(&bands, &cells.of_row, unit.to_owned(), self.marks))
    }

    /// Such as `-999`, where no other number comes near it.
    fn sentinel(&self) -> Option<&'c Cell<'a>> {
        let size =
            |quantity: &Quantity| ends(quantity.band).map(|end| number::float(end).abs()).fold(0.0, f64::max);
        let is_sentinel = |cell: &Cell| SENTINELS.have(cell.text.trim_end_matches(".0"));
        let (cell, own) = self.quantities().find(|(cell, _)| is_sentinel(cell))?;
        let mut others = self.quantities().filter(|(cell, _)| !is_sentinel(cell));
        let is_far = |other: &Quantity| {
            10.0 * size(other) < size(own)
                || cell.text.starts_with("-999") && ends(other.band).all(|end| end >= 0.into())
        };
        (others.clone().count() > 1 && others.all(|(_, other)| is_far(other))).then_some(cell)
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

fn ends(band: Band) -> impl Iterator<Item = Number> {
    band.low.number().into_iter().chain(band.high.number())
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
