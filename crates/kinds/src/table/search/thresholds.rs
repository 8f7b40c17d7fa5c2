//! The questions that are worth trying, and where to put a threshold.
//!
//! Moving a threshold changes which rows can lie on each side only as it passes the end of a cell. Between two
//! such ends the odds change in a straight line, so the best place is at one of the two. Where no cell spans the
//! gap, every place in it is as good, and the roundest number near the middle is the safest to measure against.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::number;
use oddball_rules::{Case, Cut, Question, Rules, Situation};
use oddball_search::Scorer;

use super::divisions::MOST_GROUPS;
use crate::table::Table;
use crate::table::known::Known;
use crate::table::reading::{Reading, Span};
use crate::table::test::{Asking, Asks};

/// How to treat the gap from the end of one cell to the start of the next, if a third spans it.
#[derive(Clone, Copy, PartialEq)]
pub enum Spanned {
    /// Try both its ends, as the least mean needs.
    Ends,
    Middle,
}

/// The places worth cutting at, rising, given where the cells start and where they end, both in order. Each is
/// a gap between two numbered cuts, which may be the same one.
pub fn gaps_between(
    lows: impl Iterator<Item = u32>,
    highs: impl Iterator<Item = u32>,
    spanned: Spanned,
) -> Vec<Span> {
    let events = lows.map(|low| 2 * low + 1).merge(highs.map(|high| 2 * high)).collect_vec();
    let (first, last) = (events.first().map(|event| event / 2), events.last().map(|event| event / 2));
    let (mut gaps, mut open, mut after_end) = (Vec::<Span>::new(), 0, false);
    for alike in events.chunk_by(|a, b| a / 2 == b / 2) {
        let (cut, starts) = (alike[0] / 2, alike.iter().filter(|&event| event % 2 == 1).count());
        let ends = alike.len() - starts;
        match gaps.last_mut() {
            Some(gap) if open == 0 || after_end && ends == 0 && spanned == Spanned::Middle => gap.high = cut,
            _ if Some(cut) == first || Some(cut) == last => {}
            _ => gaps.push(Span { low: cut, high: cut }),
        }
        (open, after_end) = (open + starts - ends, starts == 0);
    }
    gaps
}

impl Reading {
    /// [`gaps_between`] the cells of some cases that lie `within` a span.
    pub fn gaps(&self, cases: &[Case], within: Span, spanned: Spanned) -> Vec<Span> {
        let spans = cases.iter().map(|&case| self.spans[case as usize].and(within));
        let lows = spans.clone().map(|span| span.low).sorted_unstable();
        gaps_between(lows, spans.map(|span| span.high).sorted_unstable(), spanned)
    }

    /// The cut at the roundest number near the middle of a gap.
    pub fn middle(&self, gap: Span) -> Cut {
        let (low, high) = (self.cut(gap.low), self.cut(gap.high));
        low.number()
            .zip(high.number())
            .and_then(|(low, high)| number::roundest(low, high))
            .map_or(low, Cut::Above)
    }
}

impl Table {
    /// The questions that may tell something here. With the [`Spanned::Ends`], no other threshold does better.
    pub(in crate::table) fn candidates(&self, at: Situation, spanned: Spanned) -> Vec<Question> {
        let tests =
            (0..self.columns.len() as u32).flat_map(|number| match self.candidates_on(number, at, spanned) {
                none if none.is_empty() && self.needs.is_needed(number) => vec![self.any_question_on(number)],
                some => some,
            });
        let needed =
            (0..self.repairs.names.len()).take_while(|_| self.needs.exist()).map(|repair| self.doing(repair));
        let repairs =
            self.repairs_for(at.cases).chain(needed.filter(|repair| self.needs.is_needed(repair.number())));
        tests.chain(repairs.unique()).collect()
    }

    /// For a test that tells nothing, but is needed.
    fn any_question_on(&self, number: u32) -> Question {
        match &self.columns[number as usize].reading {
            Some(reading) => Asks::Under(Cut::Above(reading.points.last().copied().unwrap_or_default())),
            None => Asks::Is(0),
        }
        .of(number)
    }

    pub(super) fn candidates_on(&self, number: u32, at: Situation, spanned: Spanned) -> Vec<Question> {
        let column = &self.columns[number as usize];
        match &column.reading {
            Some(reading) => {
                let within = reading.around(Known::of(number, at.path).band);
                let gaps = reading.gaps(at.cases, within, spanned).into_iter();
                gaps.map(|gap| Asks::Under(reading.middle(gap)).of(number)).collect()
            }
            None if self.asking == Asking::TwoWay => {
                let known =
                    if column.repeats.is_some() { Known::NOTHING } else { Known::of(number, at.path) };
                self.divisions(number, at.cases, &known, MOST_GROUPS)
                    .into_iter()
                    .map(|asks| asks.of(number))
                    .collect()
            }
            None if self.is_binary() => {
                self.single_values(number, at.cases).into_iter().map(|asks| asks.of(number)).collect()
            }
            None => vec![number.into()],
        }
    }

    /// Where no row can lie on both sides of a threshold, one sweep gives the sides of them all.
    pub(in crate::table) fn offer_candidates(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        let at = scorer.situation;
        if self.has_forks || !self.only_looks() || self.columns.iter().all(|column| column.reading.is_none())
        {
            return scorer.try_all(&mut self.candidates(at, Spanned::Middle).into_iter());
        }
        let (rows, whole) = (at.cases.len() as u64, self.weight(at));
        for (column, number) in self.columns.iter().zip(0..) {
            let Some(reading) = &column.reading else {
                scorer.try_all(&mut self.candidates_on(number, at, Spanned::Middle).into_iter())?;
                continue;
            };
            scorer.book(rows)?;
            let ends = at.cases.iter().map(|&case| (reading.spans[case as usize].high, case));
            let (mut ends, mut below, mut weight) = (ends.sorted_unstable().peekable(), 0, 0);
            let cost = self.price(at.path, number);
            for gap in reading.gaps(at.cases, reading.whole(), Spanned::Middle) {
                for (_, case) in ends.peeking_take_while(|&(end, _)| end <= gap.low) {
                    (below, weight) = (below + 1, weight + self.weights[case as usize]);
                }
                let sides = [(below, weight), (rows - below, whole - weight)];
                scorer.weigh(sides.into_iter(), 1, cost, || Asks::Under(reading.middle(gap)).of(number));
            }
        }
        Ok(())
    }
}
