//! The table row by row, so that one instruction puts many questions to a row.

use multiversion::multiversion;
use oddball_rules::Outcome;
use smallvec::SmallVec;

use super::reading::Span;
use crate::set::{self, Set};

/// The rows that can show each outcome of a test.
pub type Parts = Vec<(Outcome, Vec<u64>)>;

/// For each row and up to 64 tests, a bit to a test: whether it is in the test's first part, and in its second.
pub struct Verdicts(Vec<[u64; 2]>);

impl Verdicts {
    pub fn of(tests: &[&Parts], rows: usize) -> Vec<Self> {
        let of_some = |tests: &[&Parts]| {
            let mut verdicts = vec![[0; 2]; rows];
            for (bit, parts) in tests.iter().enumerate() {
                for (index, (_, part)) in parts.iter().take(2).enumerate() {
                    set::from(part, 0).for_each(|row| verdicts[row][index] |= 1 << bit);
                }
            }
            Self(verdicts)
        };
        tests.chunks(64).map(of_some).collect()
    }

    /// Tests that cannot tell two rows apart.
    #[inline]
    pub fn confusing(&self, (a, b): (usize, usize)) -> u64 {
        let (a, b) = (self.0[a], self.0[b]);
        a[0] & b[0] | a[1] & b[1]
    }
}

const LANES: usize = 16;

/// The low ends and the high ends in some readings.
type Hull = [[u32; LANES]; 2];

/// Up to [`LANES`] readings, side by side for vector instructions.
pub struct Block {
    columns: Vec<u32>,
    /// For each row. In a spare lane all are equal.
    spans: Vec<Hull>,
}

impl Block {
    pub fn of(readings: &[(u32, &[Span])], rows: usize) -> Vec<Self> {
        let of_some = |readings: &[(u32, &[Span])]| {
            let lanes = |row: usize, end: usize| {
                std::array::from_fn(|lane| readings.get(lane).map_or(0, |(_, spans)| spans[row][end]))
            };
            let spans = (0..rows).map(|row| [lanes(row, 0), lanes(row, 1)]).collect();
            Self { columns: readings.iter().map(|&(column, _)| column).collect(), spans }
        };
        readings.chunks(LANES).map(of_some).collect()
    }

    /// The columns in which a threshold parts the two answers of `rows`, which start at `first` and `second`.
    /// Each comes with the lowest place of the upper answer.
    pub fn parting(&self, rows: &Set, first: usize, second: usize) -> SmallVec<[(u32, u32); 2]> {
        let Some([a, b]) = hulls(&self.spans, rows, first, second) else { return SmallVec::new() };
        let parting = self.columns.iter().enumerate().filter_map(|(lane, &column)| {
            let place = a[0][lane].max(b[0][lane]);
            (a[1][lane].min(b[1][lane]) < place).then_some((column, place))
        });
        parting.collect()
    }
}

/// The hulls of two answers, which start at these rows; `None` as soon as they overlap in every reading.
#[multiversion(targets("x86_64+avx2+bmi1"))]
fn hulls(spans: &[Hull], rows: &Set, first: usize, second: usize) -> Option<[Hull; 2]> {
    let (mut firsts, mut seconds) = (set::from(rows, first), set::from(rows, second));
    let (mut a, mut b) = (spans[first], spans[second]);
    loop {
        let mut is_done = true;
        for _ in 0..4 {
            let (in_a, in_b) = (firsts.next().filter(|&row| row < second), seconds.next());
            is_done = in_a.is_none() && in_b.is_none();
            let (row_a, row_b) = (&spans[in_a.unwrap_or(first)], &spans[in_b.unwrap_or(second)]);
            for lane in 0..LANES {
                (a[0][lane], a[1][lane]) = (a[0][lane].min(row_a[0][lane]), a[1][lane].max(row_a[1][lane]));
                (b[0][lane], b[1][lane]) = (b[0][lane].min(row_b[0][lane]), b[1][lane].max(row_b[1][lane]));
            }
        }
        let is_apart = |lane: usize| a[1][lane].min(b[1][lane]) < a[0][lane].max(b[0][lane]);
        if !(0..LANES).fold(false, |any, lane| any | is_apart(lane)) {
            return None;
        }
        if is_done {
            return Some([a, b]);
        }
    }
}
