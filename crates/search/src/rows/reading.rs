//! The thresholds on one reading, and the two sides of each.

use crate::set::{self, Set};

/// The lowest and the highest place on a column's scale that a row can show.
pub type Span = [u32; 2];

/// Only a threshold just below the low end of some row is worth trying: raising any other that far adds no
/// row to its lower side. So a cut is known by that row's position in the order of low ends.
pub struct Reading {
    pub by_low: Order,
    /// Absent if every cell is a single number, and so the order is the same.
    by_high: Option<Order>,
    pub cuts: Vec<Cut>,
}

#[derive(Clone, Copy)]
pub struct Cut {
    /// The lowest place of the upper side.
    pub place: u32,
    /// How many rows start below it, and how many end below it.
    pub started: u32,
    pub ended: u32,
}

impl Reading {
    pub fn new(spans: &[Span]) -> Self {
        let sorted = |end: usize| {
            let ends = spans.iter().zip(0..).map(|(span, row)| u64::from(span[end]) << 32 | row);
            let mut ends: Vec<u64> = ends.collect();
            ends.sort_unstable();
            Order::new(ends.into_iter().map(|end| end as u32).collect())
        };
        let (by_low, by_high) = (sorted(0), spans.iter().any(|[low, high]| low != high).then(|| sorted(1)));
        let mut highs = by_high.as_ref().unwrap_or(&by_low).rows.iter().peekable();
        let mut cut = Cut { place: 0, started: 0, ended: 0 };
        let cuts = by_low.rows.iter().zip(0..).map(|(&row, position)| {
            let place = spans[row as usize][0];
            if place != cut.place {
                (cut.place, cut.started) = (place, position);
                while highs.next_if(|&&row| spans[row as usize][1] < place).is_some() {
                    cut.ended += 1;
                }
            }
            cut
        });
        Self { cuts: cuts.collect(), by_low, by_high }
    }

    pub fn by_high(&self) -> &Order {
        self.by_high.as_ref().unwrap_or(&self.by_low)
    }

    /// A row whose range holds the threshold is on both sides.
    pub fn split(&self, rows: &Set, cut: Cut, lower: &mut Set, upper: &mut Set) {
        self.by_low.first(cut.started as usize, lower);
        self.by_high().first(cut.ended as usize, upper);
        for ((lower, upper), rows) in lower.iter_mut().zip(upper).zip(rows) {
            (*lower, *upper) = (rows & *lower, rows & !*upper);
        }
    }
}

/// The rows in some order.
pub struct Order {
    pub rows: Vec<u32>,
    /// The sets of the first 0, `words`, 2 × `words`, ... rows. There are at most 65, and any other beginning
    /// is made from one in about the time that copying it takes.
    beginnings: Vec<u64>,
}

impl Order {
    fn new(rows: Vec<u32>) -> Self {
        let mut set = set::empty(rows.len());
        let mut beginnings = set.clone();
        for stretch in rows.chunks(set.len()) {
            stretch.iter().for_each(|&row| set::insert(&mut set, row as usize));
            beginnings.extend(&set);
        }
        Self { rows, beginnings }
    }

    fn first(&self, count: usize, into: &mut Set) {
        let start = count - count % into.len();
        into.copy_from_slice(&self.beginnings[start..][..into.len()]);
        self.rows[start..count].iter().for_each(|&row| set::insert(into, row as usize));
    }
}
