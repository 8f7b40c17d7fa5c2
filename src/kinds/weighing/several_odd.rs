//! The space for several odd balls, in which a state is a list of cases.
//!
//! Their direction is known, so `identify: direction` asks only whether any ball is odd. A tip settles that,
//! and only the cases that balance need more weighings.

use std::sync::Arc;

use itertools::Itertools;

use super::loads::Loads;
use super::twins::Twins;
use super::{Identify, Pans, Weighing, largest_part};
use crate::diagnostic::Diagnostic;
use crate::puzzle::{Case, Puzzle, Situation, partition};
use crate::search::{Ballot, Choice, Clock, Menu, NEVER, Room, Space, Split, Value, bounds};

pub struct SeveralOdd<'p>(pub &'p Weighing);

impl SeveralOdd<'_> {
    /// A lower bound for so many cases that need more weighings.
    fn least(&self, cases: u32, room: Room) -> Value {
        match self.0.identify {
            Identify::Direction if cases > 1 => {
                if room.steps > 0 {
                    cases.into()
                } else {
                    NEVER
                }
            }
            _ => bounds::naming(cases.into(), 3, room.steps),
        }
    }

    /// The weighings in tiers, those that leave least first. Each tier is twice as wide as the last.
    fn weighings<'a>(
        twins: Arc<Twins<'a>>,
        room: Room,
        patience: u64,
        clock: &'a Clock,
    ) -> impl Iterator<Item = ([u32; 3], Pans)> {
        let (least, largest) = match twins.puzzle.identify {
            Identify::Direction => (1, if room.steps > 1 { twins.cases - 1 } else { room.steps }),
            _ => (twins.cases.div_ceil(3), largest_part(twins.cases, room.steps)),
        };
        let tiers =
            (0..=24).map(move |tier| least + (1 << tier) / 2..=(least + (1 << tier) - 1).min(largest));
        tiers
            .take_while(|tier| !tier.is_empty() && !clock.has_run_out())
            .flat_map(move |tier| Loads::new(&twins, tier, patience, clock))
    }

    pub fn nominate(&self, ballot: &mut Ballot<Weighing>) -> Result<(), Diagnostic> {
        let endless = Clock::new(&|| false, 1);
        let Ok(twins) = Twins::of(self.0, ballot.situation.cases, &endless).map(Arc::new) else {
            return Ok(());
        };
        let ways = twins.sets.iter().map(|set| (set.len() as u64 + 1) * (set.len() as u64 + 2) / 2);
        ballot.book(ways.fold(twins.cases.into(), u64::saturating_mul) / 2)?;
        for (sizes, pans) in Loads::new(&twins, 0..=twins.cases - 1, u64::MAX, &endless) {
            ballot.offer(&sizes, pans.0.left.len() as u32, || pans.clone());
        }
        Ok(())
    }
}

impl Space for SeveralOdd<'_> {
    type Puzzle = Weighing;
    type State = Vec<Case>;
    type Move = Pans;
    type Key = Vec<Case>;

    fn state(&self, situation: Situation<Weighing>) -> Vec<Case> {
        situation.cases.iter().copied().sorted().collect()
    }

    fn question(&self, _: &[Case], pans: &Pans) -> Pans {
        pans.clone()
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

    fn floor(&self, cases: &Vec<Case>, room: Room) -> Value {
        self.least(cases.len() as u32, room)
    }

    fn menu<'a>(&'a self, cases: &Vec<Case>, room: Room, _: Value, clock: &'a Clock) -> Menu<'a, Self> {
        let (onward, paid) = (self.floor(cases, room), cases.len() as Value);
        let twins = Twins::of(self.0, cases, clock).into_iter();
        let weighings = twins.flat_map(move |twins| Self::weighings(Arc::new(twins), room, u64::MAX, clock));
        Menu::of(weighings.map(move |(sizes, chosen)| {
            let open = if self.0.identify == Identify::Direction { [0, sizes[1], 0] } else { sizes };
            let parts = open.map(|size| self.least(size, room.after(1)));
            Choice { chosen, floor: (paid + parts.iter().sum::<Value>()).min(NEVER), onward }
        }))
    }

    fn split(&self, cases: &Vec<Case>, pans: &Pans, _: Room) -> Split<Vec<Case>> {
        let mut parts = partition(self.0, pans, cases);
        parts.retain(|(_, part)| !self.0.settled(part));
        parts.sort_by_key(|(_, part)| std::cmp::Reverse(part.len()));
        Split { cost: 1, paid: cases.len() as Value, parts }
    }

    /// An even split can take for ever to find, so each tier gets only so many tries.
    fn hunch(&self, cases: &Vec<Case>, _: Room, clock: &Clock) -> Option<Pans> {
        let twins = Arc::new(Twins::of(self.0, cases, clock).ok()?);
        let first = |patience| Self::weighings(twins.clone(), Room::ANY, patience, clock).next();
        first(500 + 2 * cases.len() as u64).or_else(|| first(u64::MAX)).map(|(_, pans)| pans)
    }
}
