//! One weighing of each class that some cases respect. Certificates rest on this list, so it is kept plain, and shares
//! nothing with the search.
//!
//! Two balls are of one *sort* if exchanging them turns the cases into themselves. What a weighing does then depends
//! only on how many balls of each sort lie in each pan.

use itertools::{Itertools, iproduct};
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Question};

use super::{Ball, Pans, Weighing};

/// Of the balls in all the weighings together.
const MOST_BALLS: usize = 1 << 25;

struct Sort {
    balls: Vec<Ball>,
    is_normal: bool,
}

impl Sort {
    /// Whether so many may lie in the left pan and the right. Normal balls in both would only cancel.
    fn allows(&self, (left, right): (usize, usize)) -> bool {
        left + right <= self.balls.len() && !(self.is_normal && left > 0 && right > 0)
    }
}

impl Weighing {
    fn sorts(&self, cases: &[Case], labels: &[u32]) -> Vec<Sort> {
        let mut accusing = vec![Vec::new(); self.balls.all() as usize];
        for (place, &case) in cases.iter().enumerate() {
            self.odd_balls(case).for_each(|ball| accusing[ball as usize].push((case, labels.get(place))));
        }
        // The cases in which `ball` is odd and `other` is not, with `ball` left out.
        let rest = |ball: Ball, other: Ball| {
            let own =
                accusing[ball as usize].iter().filter(|(case, _)| !self.odd_balls(*case).contains(&other));
            let without = |case| self.odd_balls(case).filter(|&odd| odd != ball).collect_vec();
            own.map(|&(case, label)| (without(case), self.direction(case), label)).sorted().collect_vec()
        };
        let mut sorts: Vec<Sort> = Vec::new();
        for ball in 0..self.balls.all() {
            match sorts.iter_mut().find(|sort| rest(sort.balls[0], ball) == rest(ball, sort.balls[0])) {
                Some(sort) => sort.balls.push(ball),
                None => sorts.push(Sort { balls: vec![ball], is_normal: accusing[ball as usize].is_empty() }),
            }
        }
        sorts
    }

    /// Those with the fewest balls first. Of a weighing and its mirror image, one is enough.
    pub(super) fn unlike_weighings(
        &self,
        cases: &[Case],
        labels: &[u32],
    ) -> Result<Vec<Question>, Diagnostic> {
        let too_many =
            || Diagnostic::too_large("there are too many different weighings to list", "use fewer balls");
        let mut sorts = self.sorts(cases, labels);
        // The largest sort comes last, and evens the pans.
        sorts.sort_by_key(|sort| sort.balls.len());
        let Some((last, others)) = sorts.split_last() else { return Ok(Vec::new()) };
        if others
            .iter()
            .try_fold(1usize, |ways, sort| ways.checked_mul(sort.balls.len() + 1))
            .is_none_or(|ways| ways > 1 << 14)
        {
            return Err(too_many());
        }
        let shares = |sort: &Sort| {
            iproduct!(0..=sort.balls.len(), 0..=sort.balls.len())
                .filter(|&share| sort.allows(share))
                .collect_vec()
        };
        let (mut weighings, mut size) = (Vec::new(), 0);
        for before in others.iter().map(shares).multi_cartesian_product() {
            let (left, right) = before.iter().fold((0, 0), |sum, share| (sum.0 + share.0, sum.1 + share.1));
            let evening = (left.max(right).max(1)..).map(|pan| (pan - left, pan - right));
            for share in evening.take_while(|&share| last.allows(share)) {
                let load = before.iter().copied().chain([share]).collect_vec();
                if load.iter().copied().lt(load.iter().map(|&(left, right)| (right, left))) {
                    continue;
                }
                let taken = sorts
                    .iter()
                    .zip(&load)
                    .map(|(sort, &(left, right))| sort.balls[..left + right].split_at(left));
                let pans = [
                    taken.clone().flat_map(|pans| pans.0).copied().sorted().collect_vec(),
                    taken.flat_map(|pans| pans.1).copied().sorted().collect(),
                ];
                size += 2 * pans[0].len();
                weighings.push(pans.into_iter().sorted().collect_vec());
                if size > MOST_BALLS {
                    return Err(too_many());
                }
            }
        }
        weighings.sort_by(|a, b| (a[0].len(), a).cmp(&(b[0].len(), b)));
        Ok(weighings
            .into_iter()
            .map(|pans| Question::new(Pans::new(pans[0].clone(), pans[1].clone())))
            .collect())
    }
}
