//! Where every question cuts the row of the cases into stretches, as "higher or lower" does, every state is a stretch.
//! Those are few enough to solve them all, the shortest first. Lives and the limit on steps are left out, so the
//! values are lower bounds, and often exact.

use itertools::Itertools;
use oddball_rules::{Amount, Case};

use crate::matrix::{Effect, Matrix};
use crate::{Limits, Meter, NEVER, Total};

/// The most times that a cut may be looked at: a second or two.
const MOST_LOOKS: u64 = 400_000_000;
const MOST_CASES: usize = 2000;
const HOPELESS: u64 = 1 << 62;

/// The least worst cost, and the least weighted total.
type Best = [u64; 2];
/// The first case, and the one after the last.
pub type Stretch = (usize, usize);

pub struct Line {
    cutters: Vec<Cutter>,
    /// The weight of the cases before each.
    weights: Vec<u64>,
    /// By a stretch's two ends, either way round, so that both are read along a row.
    best: Vec<Best>,
}

/// A column.
struct Cutter {
    cost: u64,
    /// Where each part ends, and whether it is the hit.
    parts: Vec<(usize, bool)>,
}

impl Line {
    /// `None` if the matrix is not of this form, is too large, or `meter` runs out.
    pub fn of(matrix: &Matrix, meter: &Meter) -> Option<Self> {
        let count = Some(matrix.cases()).filter(|&count| count <= MOST_CASES)?;
        let cutter = |column: u32| {
            let (codes, effects) = (matrix.codes(column), matrix.effects(column));
            let ends = (1..=count).filter(|&end| codes.get(end) != Some(&codes[end - 1]));
            let part = |end: usize| (end, effects[usize::from(codes[end - 1])] == Effect::Hit);
            let parts = ends.take(effects.len() + 1).map(part).collect_vec();
            let cost = matrix.columns[column as usize].cost.try_into().ok()?;
            (parts.len() == effects.len()).then_some(Cutter { cost, parts })
        };
        let cutters: Vec<Cutter> = (0..matrix.columns.len() as u32).map(cutter).collect::<Option<_>>()?;
        let costs = matrix.columns.iter().map(|column| column.cost).chain(matrix.finishes.iter().copied());
        let weight = matrix.weights.iter().sum::<Amount>().max(1);
        let looks = (count * count / 6) as u64 * matrix.effects.len().saturating_sub(cutters.len()) as u64;
        if looks > MOST_LOOKS || costs.fold(1, Amount::saturating_add).checked_mul(weight)? >= HOPELESS.into()
        {
            return None;
        }
        let sums = matrix
            .weights
            .iter()
            .scan(0, |sum, &weight| Some(*sum + weight as u64).inspect(|own| *sum = *own));
        let weights = [0].into_iter().chain(sums).collect();
        let mut line = Self { cutters, weights, best: vec![[0; 2]; (count + 1).pow(2)] };
        line.solve(matrix, meter).map(|()| line)
    }

    fn solve(&mut self, matrix: &Matrix, meter: &Meter) -> Option<()> {
        let ends = self.weights.len();
        // The columns whose first cut after the start of the stretch is at each place, with the part that ends there.
        let mut first_cuts: Vec<Vec<(usize, usize)>> = vec![Vec::new(); ends];
        for start in (0..ends - 1).rev() {
            meter.tick(0).ok()?;
            first_cuts.iter_mut().for_each(Vec::clear);
            for (column, cutter) in self.cutters.iter().enumerate() {
                let part = cutter.parts.partition_point(|part| part.0 <= start);
                first_cuts[cutter.parts[part].0].push((column, part));
            }
            let (mut cutting, mut is_settled) = (Vec::new(), true);
            for (end, cut_there) in first_cuts.iter().enumerate().skip(start + 1) {
                is_settled &= matrix.classes[end - 1] == matrix.classes[start];
                let best = if is_settled {
                    let finish = matrix.finishes.get(start).map_or(0, |&cost| cost as u64);
                    [finish, finish * (self.weights[end] - self.weights[start])]
                } else {
                    let each = cutting.iter().map(|&(column, part)| self.after(column, part, (start, end)));
                    each.fold([HOPELESS; 2], |best, own| [best[0].min(own[0]), best[1].min(own[1])])
                };
                (self.best[start * ends + end], self.best[end * ends + start]) = (best, best);
                cutting.extend(cut_there);
            }
        }
        Some(())
    }

    /// The best after a column, whose first part in the stretch is given.
    #[inline]
    fn after(&self, column: usize, part: usize, (start, end): Stretch) -> Best {
        let (Cutter { cost, parts }, ends) = (&self.cutters[column], self.weights.len());
        let (mut worst, mut total, mut from) = (0, cost * (self.weights[end] - self.weights[start]), start);
        for &(to, is_hit) in &parts[part..] {
            let own = self.best[if to < end { from * ends + to } else { end * ends + from }];
            if !is_hit {
                (worst, total) = (own[0].max(worst), HOPELESS.min(total + own[1]));
            }
            if to >= end {
                break;
            }
            from = to;
        }
        [cost + worst, total]
    }

    pub fn stretch(cases: &[Case]) -> Option<Stretch> {
        let (&first, &last) = cases.iter().minmax().into_option()?;
        Some((first as usize, last as usize + 1)).filter(|(start, end)| end - start == cases.len())
    }

    /// A lower bound for the stretch; with a column that cuts it, for the trees that start so.
    pub fn bound(&self, (start, end): Stretch, column: Option<u32>, limits: Limits) -> Total {
        let first = |column: usize| self.cutters[column].parts.partition_point(|part| part.0 <= start);
        let [worst, total] = match column.map(|column| column as usize) {
            Some(column) => self.after(column, first(column), (start, end)),
            None => self.best[start * self.weights.len() + end],
        };
        if worst >= HOPELESS || limits.cost < worst.into() { NEVER } else { total.into() }
    }
}
