//! A column of measurements.
//!
//! The ends of its cells, its *points*, are kept once, in order. The cuts just below and just above each point
//! are numbered from the bottom, and so a cell is a [`Span`] of two small numbers however many digits it has.

use itertools::Itertools;
use num_traits::{CheckedDiv, CheckedSub};
use oddball_base::number::{self, Number};
use oddball_rules::{Amount, Band, Cut};
use oddball_sheet::quantity::Marks;

#[derive(Clone)]
pub struct Reading {
    pub points: Vec<Number>,
    /// For each case.
    pub spans: Vec<Span>,
    /// Empty if there is none.
    pub unit: String,
    marks: Marks,
}

/// From one numbered cut to a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub low: u32,
    pub high: u32,
}

impl Span {
    pub fn meets(self, other: Self) -> bool {
        self.low < other.high && other.low < self.high
    }

    /// The part that is in both.
    pub fn and(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// Whether it holds one number only.
    pub fn is_point(self) -> bool {
        self.low % 2 == 1 && self.high == self.low + 1
    }
}

impl Reading {
    /// `bands` are the different cells, and `of_row` says which of them each row holds.
    pub fn new(bands: &[Band], of_row: &[u32], unit: String, marks: Marks) -> Self {
        let (points, spans) = numbered(bands);
        Self { points, spans: of_row.iter().map(|&cell| spans[cell as usize]).collect(), unit, marks }
    }

    /// How to read `text` from outside the table. There `.` is a decimal point, even if it parts thousands in
    /// the cells. But `1.200`, which oddball never writes, is then in doubt, as is `1.125` if it `is_typed`.
    pub fn marks(&self, text: &str, is_typed: bool) -> Marks {
        let is_doubtful = |after: &str| {
            let digits = after.bytes().take_while(u8::is_ascii_digit);
            digits.clone().count() == 3 && (is_typed || digits.last() == Some(b'0'))
        };
        let mut decimals = text.split("..").flat_map(|number| number.split('.').skip(1));
        match self.marks {
            Marks::Comma if decimals.any(is_doubtful) => Marks::Unknown,
            Marks::Comma => Marks::Either,
            Marks::Point => Marks::Point,
            _ => Marks::Plain,
        }
    }

    /// The span of an unknown cell.
    pub fn whole(&self) -> Span {
        Span { low: 0, high: 2 * self.points.len() as u32 + 1 }
    }

    pub fn cut(&self, number: u32) -> Cut {
        match number.checked_sub(1).map(|number| (number % 2, self.points.get(number as usize / 2))) {
            None => Cut::Bottom,
            Some((_, None)) => Cut::Top,
            Some((0, Some(&point))) => Cut::Below(point),
            Some((_, Some(&point))) => Cut::Above(point),
        }
    }

    pub fn band(&self, span: Span) -> Band {
        Band { low: self.cut(span.low), high: self.cut(span.high) }
    }

    /// The least span that holds a band. A cell meets the band just if it meets that.
    pub fn around(&self, band: Band) -> Span {
        let cuts = 1..self.whole().high;
        Span {
            low: number::partition_point(cuts.clone(), |cut| self.cut(cut) <= band.low) - 1,
            high: number::partition_point(cuts, |cut| self.cut(cut) < band.high),
        }
    }

    /// The numbers over which a cell's odds are spread: an open end stops at the column's last point.
    pub fn ends(&self, span: Span) -> [Number; 2] {
        let end = |cut, last: Option<&Number>| self.cut(cut).number().or(last.copied()).unwrap_or_default();
        [end(span.low, self.points.first()), end(span.high, self.points.last())]
    }

    /// The part of a cell's `weight` that lies in `band`, rounded down.
    pub fn share(&self, span: Span, band: Band, weight: Amount) -> Amount {
        let [low, high] = self.ends(span);
        if low == high {
            // All the odds are at that number, or as near to it as the cell comes.
            let cell = self.band(span);
            let (below, above) = (Cut::Below(low), Cut::Above(low));
            let is_inside = match () {
                () if cell.high == below => band.low < below && below <= band.high,
                () if cell.low == above => band.low <= above && above < band.high,
                () => band.holds(Band::point(low)),
            };
            return if is_inside { weight } else { 0 };
        }
        let inside = band.and(Band { low: Cut::Below(low), high: Cut::Above(high) });
        let Some((from, to)) = inside.low.number().zip(inside.high.number()).filter(|_| !inside.is_empty())
        else {
            return 0;
        };
        let exact = || {
            let share = to.checked_sub(&from)?.checked_div(&high.checked_sub(&low)?)?;
            Some(weight.checked_mul(*share.numer() as Amount)? / *share.denom() as Amount)
        };
        exact().unwrap_or_else(|| {
            let width = |a: Number, b: Number| {
                b.checked_sub(&a).map_or(number::float(b) - number::float(a), number::float)
            };
            ((weight as f64 * width(from, to) / width(low, high)) as Amount).min(weight)
        })
    }

    /// A number of equal parts such that every cut of the column parts this cell between two of them.
    pub fn parts(&self, span: Span, denominator: Option<i128>) -> Option<Amount> {
        let [low, high] = self.ends(span);
        let width = high.checked_sub(&low)?;
        Some(width.numer().checked_mul(denominator? / width.denom())?.max(1) as Amount)
    }

    /// That of all the points.
    pub fn denominator(&self) -> Option<i128> {
        number::common_denominator(&self.points)
    }
}

/// The points of some bands in order, and each band as a span.
fn numbered(bands: &[Band]) -> (Vec<Number>, Vec<Span>) {
    let mut ends = Vec::with_capacity(bands.len());
    for (band, row) in bands.iter().zip(0u32..) {
        ends.extend(
            [band.low, band.high].iter().filter_map(|cut| cut.number()).dedup().map(|end| (end, row)),
        );
    }
    ends.sort_unstable_by(|a, b| number::compare(&a.0, &b.0));
    let (mut points, mut spans) = (Vec::new(), vec![Span { low: 0, high: u32::MAX }; bands.len()]);
    // Numbers are in lowest terms, so equal ones have equal parts.
    let same = |a: &Number, b: &Number| a.numer() == b.numer() && a.denom() == b.denom();
    for (end, row) in ends {
        if !points.last().is_some_and(|last| same(last, &end)) {
            points.push(end);
        }
        let (band, span, below) =
            (bands[row as usize], &mut spans[row as usize], 2 * points.len() as u32 - 1);
        for (cut, number) in [(band.low, &mut span.low), (band.high, &mut span.high)] {
            if cut.number().is_some_and(|own| same(&own, &end)) {
                *number = below + u32::from(matches!(cut, Cut::Above(_)));
            }
        }
    }
    spans.iter_mut().for_each(|span| span.high = span.high.min(2 * points.len() as u32 + 1));
    (points, spans)
}
