//! The space for several odd balls, in which a state is a list of cases.
//!
//! Their direction is known, so `identify: direction` asks only whether any ball is odd. A tip settles that,
//! and only the cases that balance need more weighings.

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Question, Rules, Situation, partition};
use oddball_search::{Candidate, Candidates, Limits, Meter, NEVER, Scorer, Space, Split, Total, bounds};

use super::loads::Loads;
use super::twins::Twins;
use super::{Identify, Pans, Weighing, largest_part};

pub struct SeveralOdd<'p>(pub &'p Weighing);

impl SeveralOdd<'_> {
    /// A lower bound for so many cases that need more weighings.
    fn least(&self, cases: u32, limits: Limits) -> Total {
        match self.0.identify {
            Identify::Direction if cases > 1 => {
                if limits.steps > 0 {
                    cases.into()
                } else {
                    NEVER
                }
            }
            _ => bounds::naming(cases.into(), 3, limits.steps),
        }
    }

    /// The weighings in tiers, those that leave least first. Each tier is twice as wide as the last.
    pub fn weighings<'a>(
        twins: Arc<Twins<'a>>,
        limits: Limits,
        patience: u64,
        meter: &'a Meter,
    ) -> impl Iterator<Item = ([u32; 3], Pans)> {
        let (least, largest) = match twins.puzzle.identify {
            Identify::Direction => (1, if limits.steps > 1 { twins.cases - 1 } else { limits.steps }),
            _ => (twins.cases.div_ceil(3), largest_part(twins.cases, limits.steps)),
        };
        let tiers =
            (0..=24).map(move |tier| least + (1 << tier) / 2..=(least + (1 << tier) - 1).min(largest));
        tiers
            .take_while(|tier| !tier.is_empty() && !meter.has_run_out())
            .flat_map(move |tier| Loads::new(&twins, tier, patience, meter))
    }

    pub fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        let meter = Meter::new(scorer.stop, 1);
        let Ok(twins) = Twins::of(self.0, scorer.situation.cases, &meter).map(Arc::new) else {
            return Err(Diagnostic::stopped());
        };
        let ways = twins.sets.iter().map(|set| (set.len() as u64 + 1) * (set.len() as u64 + 2) / 2);
        scorer.book(ways.fold(twins.cases.into(), u64::saturating_mul) / 2)?;
        for (sizes, pans) in Loads::new(&twins, 0..=twins.cases - 1, u64::MAX, &meter) {
            scorer.offer(&sizes, pans.0.left.len() as u32, || Question::new(pans.clone()));
        }
        if meter.has_run_out() { Err(Diagnostic::stopped()) } else { Ok(()) }
    }
}

impl Space for SeveralOdd<'_> {
    type State = Vec<Case>;
    type Move = Pans;
    type Key = Vec<Case>;

    fn state(&self, situation: Situation) -> Vec<Case> {
        situation.cases.iter().copied().sorted_unstable().collect()
    }

    fn question(&self, _: Situation, pans: &Pans) -> Question {
        Question::new(pans.clone())
    }

    fn size(&self, cases: &Vec<Case>) -> usize {
        cases.len()
    }

    fn effort(&self, cases: &Vec<Case>) -> u64 {
        2000 + 500 * cases.len() as u64
    }

    fn key(&self, cases: &Vec<Case>) -> Option<(Vec<Case>, usize)> {
        Some((cases.clone(), 16 + size_of_val(&cases[..])))
    }

    fn bound(&self, cases: &Vec<Case>, limits: Limits) -> Total {
        self.least(cases.len() as u32, limits)
    }

    fn candidates<'a>(
        &'a self,
        cases: &Vec<Case>,
        limits: Limits,
        _: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self> {
        let (bound_of_rest, paid) = (self.bound(cases, limits), cases.len() as Total);
        let twins = Twins::of(self.0, cases, meter).into_iter();
        let weighings =
            twins.flat_map(move |twins| Self::weighings(Arc::new(twins), limits, u64::MAX, meter));
        Candidates::of(weighings.map(move |(sizes, chosen)| {
            let open = if self.0.identify == Identify::Direction { [0, sizes[1], 0] } else { sizes };
            let parts = open.map(|size| self.least(size, limits.after(1)));
            Candidate { chosen, bound: (paid + parts.iter().sum::<Total>()).min(NEVER), bound_of_rest }
        }))
    }

    fn split(&self, cases: &Vec<Case>, pans: &Pans, _: Limits) -> Split<Vec<Case>> {
        let mut parts = partition(self.0, Situation { cases, path: &[] }, &Question::new(pans.clone()))
            .unwrap_or_default();
        parts.retain(|(_, cases)| !self.0.settled(Situation { cases, path: &[] }));
        parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.len()));
        Split { cost: 1, paid: cases.len() as Total, parts }
    }

    /// An even split can take for ever to find, so each tier gets only so many tries.
    fn greedy(&self, cases: &Vec<Case>, _: Limits, meter: &Meter) -> Option<Pans> {
        let twins = Arc::new(Twins::of(self.0, cases, meter).ok()?);
        let first = |patience| Self::weighings(twins.clone(), Limits::ANY, patience, meter).next();
        first(500 + 2 * cases.len() as u64).or_else(|| first(u64::MAX)).map(|(_, pans)| pans)
    }
}
