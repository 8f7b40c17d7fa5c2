//! A lower bound for puzzles in which a hit may end several answers, or only some cases end by a hit.
//!
//! Each case pays for a *cure*, a question that hits it, so the cheapest of those gives a floor. Beyond that, cases
//! that no cure joins must be told apart, and Huffman's tree says what that takes. But a cure is a test too, and one that
//! is free to those whom it cures, so each group gets back the most that this can save.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Amount, Case, Ending, Forks, Model, Question, Situation};
use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;

use super::Live;
use crate::bounds::{Shape, depth};
use crate::{Limits, Meter, NEVER, Total};

pub struct Cures {
    cases: Vec<Cured>,
    /// The least price of a question that hits every case. It joins no groups, or there would be only one.
    last_resort: Option<Amount>,
    /// Whether a question with a hit can also split the rest.
    splits_rest: bool,
}

#[derive(Clone, Copy)]
struct Cured {
    /// Cases of different groups never end together, but for the last resort.
    group: u32,
    is_named: bool,
    /// The least that ending it costs; and the least and the most that its own cures do, if it has any.
    floor: Amount,
    prices: Option<(Amount, Amount)>,
}

impl Cures {
    /// Each question comes with the least that it costs.
    pub fn new(
        puzzle: &dyn Model,
        questions: &[(Question, Amount)],
        meter: &Meter,
    ) -> Result<Self, Diagnostic> {
        let all = Vec::from_iter(0..puzzle.cases());
        let (mut groups, mut prices) = (UnionFind::new(all.len()), vec![None; all.len()]);
        let (mut last_resort, mut splits_rest, mut seen) = (None, false, Vec::new());
        for (question, price) in questions {
            meter.tick(10 * all.len() as u64).map_err(|_| Diagnostic::stopped())?;
            seen.clear();
            puzzle.observe(Situation { cases: &all, path: &[] }, question, &mut seen)?;
            let (hit, rest): (Vec<_>, Vec<_>) =
                seen.iter().copied().partition(|shown| Some(shown.0) == puzzle.hit());
            splits_rest |= !hit.is_empty() && !rest.iter().map(|shown| shown.0).all_equal();
            if rest.is_empty() {
                last_resort = last_resort.into_iter().chain([*price]).min();
                continue;
            }
            for &(_, case) in &hit {
                let (least, most) = prices[case as usize].unwrap_or((*price, *price));
                prices[case as usize] = Some((least.min(*price), most.max(*price)));
                groups.union(case, hit[0].1);
            }
        }
        let is_named = |&case: &Case| matches!(puzzle.ending(case), Ending::Name(_));
        let answer = |&case: &Case| if puzzle.shares_answers() { 0 } else { puzzle.class(case) };
        for alike in all.iter().copied().filter(is_named).into_group_map_by(answer).values() {
            alike.iter().for_each(|&case| _ = groups.union(case, alike[0]));
        }
        let cured = |(case, prices): (&Case, Option<(Amount, Amount)>)| {
            let cheapest = prices.map(|prices| prices.0).into_iter().chain(last_resort).min();
            let is_named = is_named(case);
            Cured {
                group: groups.find(*case),
                is_named,
                floor: cheapest.filter(|_| !is_named).unwrap_or(0),
                prices,
            }
        };
        Ok(Self { cases: all.iter().zip(prices).map(cured).collect(), last_resort, splits_rest })
    }

    /// No path pays less than `prices`, one by one.
    pub fn bound(
        &self,
        puzzle: &dyn Model,
        at: Situation,
        live: &Live,
        prices: impl Iterator<Item = Amount> + Clone,
        limits: Limits,
    ) -> Total {
        let weighed =
            |cases: &[Case]| (self.cases[cases[0] as usize], puzzle.weight(Situation { cases, ..at }));
        let mut cases: SmallVec<[_; 16]> = at.cases.chunks(1).map(weighed).collect();
        let unnamed = cases.iter().filter(|case| !case.0.is_named).count();
        let deeper = |room: usize, _| room.saturating_mul(live.branching as usize).saturating_add(live.hits);
        let room = (0..limits.steps.min(unnamed as u32)).fold(0, deeper);
        if room < unnamed || cases.iter().any(|case| case.0.floor > limits.cost) {
            return NEVER;
        }
        let floor: Total = cases.iter().map(|(case, weight)| case.floor * weight).sum();

        cases.sort_unstable_by_key(|case| case.0.group);
        let groups = cases.chunk_by(|a, b| a.0.group == b.0.group);
        let mut weights: SmallVec<[Amount; 16]> =
            groups.map(|group| group.iter().map(|case| case.1).sum()).collect();
        let shape = Shape::naming(live.branching.max(2).saturating_add(self.splits_rest.into()));
        let levels = depth(weights.len() as u64, shape.branching).unwrap_or(0);
        // Dearer questions count as this price, so that a cure saves little.
        let Some(cap) = prices.clone().take(levels as usize).last() else { return floor };
        let apart = shape.least(
            &mut weights,
            prices.take(levels as usize).chain(std::iter::repeat(cap)),
            Limits::ANY,
        );

        // A cure that tells anything fails for some case, which pays its whole price.
        let is_whole = puzzle.forks() == Forks::Never;
        let lightest = cases.iter().map(|case| case.1).min().filter(|_| is_whole).unwrap_or(0);
        let saved = cases.chunk_by(|a, b| a.0.group == b.0.group).map(|group| {
            let prices = group.iter().filter_map(|(case, weight)| Some((case.prices?, weight)));
            let gained: Total = prices.clone().map(|((_, most), weight)| most.min(cap) * weight).sum();
            let least = prices.map(|((least, _), _)| least).min().unwrap_or(0);
            gained.saturating_sub(least.saturating_sub(cap) * lightest)
        });
        let spared = self.last_resort.map_or(0, |price| {
            let each = |(case, weight): &(Cured, Amount)| {
                (cap * Amount::from(levels)).saturating_sub(price - case.floor) * weight
            };
            cases.iter().map(each).sum()
        });
        floor + apart.saturating_sub(saved.sum::<Total>() + spared)
    }
}
