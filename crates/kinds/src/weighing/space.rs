//! Weighings for the rules and the search. There are far too many to list, so the spaces make them lazily,
//! up to balls that are interchangeable.

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Question, Rules, Situation};
use oddball_search::count::Interchangeable;
use oddball_search::{
    Choices, Designer, Limits, Meter, Questions, Scorer, Searchable, Searcher, Space, Stopped, searcher,
};
use rustc_hash::FxHashMap;

use super::direction::Direction;
use super::one_odd::{OneOdd, all_loads};
use super::several_odd::SeveralOdd;
use super::twins::Twins;
use super::vary::exchange;
use super::{Ball, Identify, Pans, Weighing};

impl Weighing {
    /// Each weighing once, with its first ball on the left, and those with the fewest balls first.
    pub(super) fn weighings(&self) -> Result<Vec<Question>, Diagnostic> {
        const MOST_BALLS: u32 = 13;
        let balls = self.balls.all();
        if balls > MOST_BALLS {
            let what = "this needs a list of every weighing, which is made for at most 13 balls";
            return Err(Diagnostic::too_large(what, "use fewer balls; a plain `solve` needs no such list"));
        }
        let lefts = (1..=balls as usize / 2).flat_map(|size| (0..balls).combinations(size));
        let weighings = lefts.flat_map(|left| {
            let others = (left[0]..balls).filter(|ball| !left.contains(ball)).collect_vec();
            others
                .into_iter()
                .combinations(left.len())
                .map(move |right| Question::new(Pans::new(left.clone(), right)))
        });
        Ok(weighings.collect())
    }
}

impl Searchable for Weighing {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        if self.count == 1 {
            OneOdd(self).offer_questions(scorer)
        } else {
            SeveralOdd(self).offer_questions(scorer)
        }
    }

    /// Those that come from exchanging two balls.
    fn exchanges(&self, _: &Meter) -> Vec<Vec<Case>> {
        let balls_of = |case, rename: &dyn Fn(Ball) -> Ball| {
            (self.odd_balls(case).map(rename).sorted_unstable().collect_vec(), self.direction(case))
        };
        let cases: FxHashMap<_, _> =
            (0..self.cases()).map(|case| (balls_of(case, &|ball| ball), case)).collect();
        let images = |[a, b]: [Ball; 2]| {
            (0..self.cases()).map(|case| cases[&balls_of(case, &exchange(a, b))]).collect()
        };
        (0..self.balls.suspects()).array_combinations().map(images).collect()
    }

    fn interchangeable(&self) -> Option<&dyn Interchangeable> {
        (self.count == 1).then_some(self)
    }

    fn designer(&self) -> Option<&dyn Designer> {
        (self.count == 1).then_some(self)
    }

    fn searcher(&self, memory: usize, _: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        Ok(match (self.count, self.identify) {
            (1, Identify::Direction) => searcher(self, Direction(OneOdd(self)), memory),
            (1, _) => searcher(self, OneOdd(self), memory),
            _ => searcher(self, SeveralOdd(self), memory),
        })
    }
}

impl Choices for Weighing {
    /// Those with the fewest balls first. Where there are too many to sort, that holds among the most even, and
    /// the others follow.
    fn choices<'a>(&'a self, at: Situation, meter: &'a Meter) -> Result<Questions<'a>, Stopped> {
        const SORTED: usize = 1 << 21;
        let mut weighings: Questions = if self.count == 1 {
            let (space, cases) = (OneOdd(self), at.cases.to_vec());
            let loads = all_loads(space.state(at), meter);
            Box::new(loads.map(move |load| space.question(Situation { cases: &cases, path: &[] }, &load)))
        } else {
            let twins = Arc::new(Twins::of(self, at.cases, meter)?);
            Box::new(
                SeveralOdd::weighings(twins, Limits::ANY, u64::MAX, meter)
                    .map(|(_, pans)| Question::new(pans)),
            )
        };
        let first = weighings.by_ref().take(SORTED / at.cases.len());
        let first = first.sorted_by_cached_key(|weighing| {
            let pans = &weighing.get::<Pans>().0;
            (pans.left.len(), pans.left.clone(), pans.right.clone())
        });
        Ok(Box::new(first.chain(weighings)))
    }
}
