//! The space for several odd balls, in which a state is a list of cases.

use std::sync::Arc;

use itertools::Itertools;

use super::space::largest_part;
use super::twins::{Loads, Twins};
use super::{Pans, Weighing};
use crate::diagnostic::Diagnostic;
use crate::puzzle::{Case, Puzzle, Situation, partition};
use crate::search::{Ballot, Choice, Clock, Menu, NEVER, Room, Space, Split, Value, bounds};

pub struct SeveralOdd<'p>(pub &'p Weighing);

impl SeveralOdd<'_> {
    /// The weighings in tiers, the most even first. Each tier is twice as wide as the last.
    fn weighings<'a>(
        &self,
        cases: &[Case],
        room: Room,
        patience: u64,
        clock: &'a Clock,
    ) -> impl Iterator<Item = ([u32; 3], Pans)> + use<'a> {
        let twins = Arc::new(Twins::of(self.0, cases));
        let (even, largest) = (twins.cases.div_ceil(3), largest_part(twins.cases, room));
        let tiers = (0..24).map(move |tier| even + (1 << tier) / 2..=(even + (1 << tier) - 1).min(largest));
        tiers
            .take_while(|tier| !tier.is_empty())
            .flat_map(move |tier| Loads::new(&twins, tier, patience, clock))
    }

    pub fn nominate(&self, ballot: &mut Ballot<Weighing>) -> Result<(), Diagnostic> {
        let twins = Arc::new(Twins::of(self.0, ballot.situation.cases));
        let ways = twins.sets.iter().map(|set| (set.len() as u64 + 1) * (set.len() as u64 + 2) / 2);
        ballot.book(ways.fold(twins.cases.into(), u64::saturating_mul) / 2)?;
        for (sizes, pans) in Loads::new(&twins, 0..=twins.cases - 1, u64::MAX, &Clock::new(&|| false, 1)) {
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
        bounds::naming(cases.len() as u64, 3, room.steps)
    }

    fn menu<'a>(&'a self, cases: &Vec<Case>, room: Room, _: Value, clock: &'a Clock) -> Menu<'a, Self> {
        let (onward, paid) = (self.floor(cases, room), cases.len() as Value);
        Menu::of(self.weighings(cases, room, u64::MAX, clock).map(move |(sizes, chosen)| {
            let parts = sizes.map(|size| bounds::naming(size.into(), 3, room.after(1).steps));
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
        let first = |patience| self.weighings(cases, Room::ANY, patience, clock).next();
        first(500 + 2 * cases.len() as u64).or_else(|| first(u64::MAX)).map(|(_, pans)| pans)
    }
}
