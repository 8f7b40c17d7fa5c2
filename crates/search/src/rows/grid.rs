//! The rows of one situation, laid out for the search.

use itertools::Itertools;
use oddball_rules::{Amount, Outcome};

use super::lanes::{Block, Parts, Verdicts};
use super::reading::{Reading, Span};
use crate::set::{self, Set};

/// The most bytes for the sets of rows that show each outcome.
const MOST_BYTES: usize = 128 << 20;

/// Which fees, a bit to each.
pub type Fees = u128;

/// What a question on a column costs.
#[derive(Clone, Copy, Default)]
pub struct Price {
    pub each_time: Amount,
    /// What is paid only once on a path: a set-up, or the measuring of a reading.
    pub fees: Fees,
}

pub enum Cells {
    /// Each row, in order, with each outcome that it can show. The column is asked as a whole.
    Outcomes(Vec<(Outcome, u32)>),
    /// The same, but it is asked whether the outcome is a certain one.
    YesNo(Vec<(Outcome, u32)>),
    /// For each row. It is asked whether the reading is below a threshold.
    Spans(Vec<Span>),
}

/// A question on a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Whole,
    Is(Outcome),
    /// Whether the reading is below this place.
    Below(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Move {
    pub column: u32,
    pub form: Form,
}

/// The outcomes of a [`Form`] other than `Whole`.
pub const YES: Outcome = 0;
pub const NO: Outcome = 1;

/// Any question but the thresholds that are bisected.
pub struct Test {
    pub chosen: Move,
    /// The largest is first, as it is the likeliest not to fit.
    pub parts: Parts,
}

/// The rows of an answer are neighbours, so a set is settled if its first and last rows agree.
pub struct Grid {
    /// The answer of each row, counted from 0, and the row at which each answer ends.
    pub answers: Vec<u32>,
    pub answer_ends: Vec<usize>,
    pub prices: Vec<Price>,
    fees: Vec<Amount>,
    pub tests: Vec<Test>,
    /// Each with its column.
    pub readings: Vec<(u32, Reading)>,
    /// The tests and the readings again, row by row.
    pub verdicts: Vec<Verdicts>,
    pub blocks: Vec<Block>,
    /// The most outcomes of any question, and the least that any costs.
    pub branching: u32,
    pub least_cost: Amount,
    /// Whether some row can show several outcomes.
    pub forks: bool,
    /// Whether a subset of the rows can be harder than the whole. Each threshold is then a test of its own.
    pub may_unsettle: bool,
}

impl Grid {
    /// `classes` has the rows' answers, which come together. `None` if the search does not suit the columns.
    pub fn new(
        classes: &[u32],
        columns: Vec<(Price, Cells)>,
        fees: Vec<Amount>,
        may_unsettle: bool,
    ) -> Option<Self> {
        let (rows, mut answers, mut answer_ends) = (classes.len(), Vec::new(), Vec::new());
        for (class, answer) in classes.chunk_by(|a, b| a == b).zip(0..) {
            answers.extend(class.iter().map(|_| answer));
            answer_ends.push(answers.len());
        }
        let (mut tests, mut spans, mut room) = (Vec::new(), Vec::new(), MOST_BYTES / (rows / 4 + 64));
        for ((_, cells), column) in columns.iter().zip(0..) {
            match cells {
                Cells::Outcomes(seen) => {
                    let parts = parts(seen, rows, &mut room)?;
                    tests.push(Test { chosen: Move { column, form: Form::Whole }, parts });
                }
                Cells::YesNo(seen) => tests.extend(yes_or_no(column, seen, rows, &mut room)?),
                Cells::Spans(cells) if may_unsettle => tests.extend(thresholds(column, cells, &mut room)?),
                Cells::Spans(cells) => spans.push((column, &cells[..])),
            }
        }
        let all = set::full(rows);
        tests.retain(|test| test.parts.iter().all(|(_, part)| *part != all));
        for test in &mut tests {
            test.parts.sort_by_cached_key(|(_, part)| std::cmp::Reverse(set::count(part, part, 0, rows)));
        }
        Some(Self {
            answers,
            answer_ends,
            prices: columns.iter().map(|(price, _)| *price).collect(),
            fees,
            readings: spans.iter().map(|&(column, spans)| (column, Reading::new(spans))).collect(),
            verdicts: Verdicts::of(&Vec::from_iter(tests.iter().map(|test| &test.parts)), rows),
            blocks: Block::of(&spans, rows),
            branching: tests.iter().map(|test| test.parts.len() as u32).fold(2, u32::max),
            least_cost: columns.iter().map(|(price, _)| price.each_time).min().unwrap_or(0),
            forks: columns.iter().any(|(_, cells)| match cells {
                Cells::Outcomes(seen) | Cells::YesNo(seen) => seen.len() > rows,
                Cells::Spans(spans) => spans.iter().any(|[low, high]| low < high),
            }),
            may_unsettle,
            tests,
        })
    }

    /// What a question on `column` costs once `paid` are, and what is paid after it.
    #[inline]
    pub fn cost(&self, column: u32, paid: Fees) -> (Amount, Fees) {
        let Price { each_time: mut cost, fees } = self.prices[column as usize];
        let mut due = fees & !paid;
        while due != 0 {
            cost += self.fees[due.trailing_zeros() as usize];
            due &= due - 1;
        }
        (cost, paid | fees)
    }

    /// Two rows with different answers that are in both sets, if there are any.
    #[inline]
    pub fn rivals(&self, a: &Set, b: &Set) -> Option<(usize, usize)> {
        set::ends(a, b).filter(|&(first, last)| self.answers[first] != self.answers[last])
    }

    /// For each answer among `rows`, its first row there and the row at which it ends.
    #[inline]
    pub fn answers_in(&self, rows: &Set) -> impl Iterator<Item = (usize, usize)> {
        let at = |start| {
            set::from(rows, start).next().map(|row| (row, self.answer_ends[self.answers[row] as usize]))
        };
        std::iter::successors(at(0), move |&(_, end)| at(end))
    }
}

/// The rows that can show each outcome, if there is `room` for that many sets.
fn parts(seen: &[(Outcome, u32)], rows: usize, room: &mut usize) -> Option<Parts> {
    let mut parts = rustc_hash::FxHashMap::default();
    for &(outcome, row) in seen {
        set::insert(parts.entry(outcome).or_insert_with(|| set::empty(rows)), row as usize);
        if parts.len() > *room {
            return None;
        }
    }
    *room -= parts.len();
    let mut parts = Vec::from_iter(parts);
    parts.sort_unstable_by_key(|&(outcome, _)| outcome);
    Some(parts)
}

/// A test for each way in which a threshold can part the rows, if there is `room` for their sets.
fn thresholds(column: u32, spans: &[Span], room: &mut usize) -> Option<Vec<Test>> {
    let places = spans.iter().flatten().map(|end| end + 1).sorted_unstable().dedup().collect_vec();
    *room = room.checked_sub(2 * places.len())?;
    let side = |is_on: &dyn Fn(&Span) -> bool| {
        let mut side = set::empty(spans.len());
        spans.iter().positions(is_on).for_each(|row| set::insert(&mut side, row));
        side
    };
    let test = |place| Test {
        chosen: Move { column, form: Form::Below(place) },
        parts: vec![(YES, side(&|span| span[0] < place)), (NO, side(&|span| span[1] >= place))],
    };
    Some(places.into_iter().map(test).collect())
}

/// `None` if a cell can show several values but not all: whether a `no` rules it out depends on earlier ones.
fn yes_or_no(column: u32, seen: &[(Outcome, u32)], rows: usize, room: &mut usize) -> Option<Vec<Test>> {
    let (mut parts, mut unknown, all) = (parts(seen, rows, room)?, set::empty(rows), set::full(rows));
    for cell in seen.chunk_by(|a, b| a.1 == b.1).filter(|cell| cell.len() > 1) {
        (cell.len() == parts.len()).then(|| set::insert(&mut unknown, cell[0].1 as usize))?;
    }
    // Of two values, either says as much as the other.
    if parts.len() == 2 {
        parts.pop();
    }
    let test = |(value, yes): (Outcome, Vec<u64>)| {
        let no =
            itertools::izip!(&all, &yes, &unknown).map(|(all, yes, unknown)| all & !yes | unknown).collect();
        Test { chosen: Move { column, form: Form::Is(value) }, parts: vec![(YES, yes), (NO, no)] }
    };
    Some(parts.into_iter().map(test).collect())
}
