//! Simple clues, `A is B` or `A is not B`, that would leave exactly one solution.

use itertools::Itertools;
use oddball_search::Stopped;

use crate::logic::grid::{Grid, Item};
use crate::logic::sat::{Sat, Stop};

/// The exact search is tried up to this many solutions, and gives up after this many steps.
const MOST_SOLUTIONS: usize = 1000;
const PATIENCE: u64 = 2_000_000;

#[derive(Default)]
pub struct Suggestion {
    pub facts: Vec<Fact>,
    /// Whether no fewer would do. Otherwise it is only known that each is needed.
    pub fewest: bool,
}

#[derive(Clone, Copy)]
pub struct Fact {
    pub items: (Item, Item),
    pub together: bool,
}

impl Fact {
    fn holds(self, grid: &Grid, solution: &[u16]) -> bool {
        grid.holders(solution, self.items.0).any(|entity| grid.has(solution, entity, self.items.1))
            == self.together
    }

    pub fn text(self, grid: &Grid) -> String {
        let (a, b) = self.items;
        format!("{} is {}{}", grid.spell(a), if self.together { "" } else { "not " }, grid.spell(b))
    }
}

/// `sat` must already require the clues.
pub fn suggest(
    grid: &Grid,
    sat: &mut Sat,
    solutions: &[Vec<u16>],
    complete: bool,
    stop: Stop,
) -> Result<Suggestion, Stopped> {
    let [target, _, ..] = solutions else { return Ok(Suggestion::default()) };
    let mut best = irredundant(grid, sat, target)?;
    if best.len() > 1 && (!complete || solutions.len() > MOST_SOLUTIONS) {
        return Ok(Suggestion { facts: best, fewest: false });
    }
    // The plainest come first: what entities have, then other pairs, then denials.
    let pairs = (0..grid.items.len()).array_combinations().map(|[a, b]| (a, b));
    let pairs = pairs.filter(|&(a, b)| {
        grid.items[a].category != grid.items[b].category && (grid.is_unique(a) || grid.is_unique(b))
    });
    let facts =
        [true, false].into_iter().cartesian_product(pairs).map(|(together, items)| Fact { items, together });
    let table = facts
        .take_while(|_| best.len() > 1 && !stop())
        .map(|fact| (fact, solutions.iter().map(|solution| fact.holds(grid, solution)).collect_vec()));
    let table = table
        .filter(|(_, holds)| !holds.iter().all_equal())
        .unique_by(|(_, holds)| holds.clone())
        .collect_vec();
    if best.len() > 1 && stop() {
        return Err(Stopped);
    }
    let mut search = Search { table, patience: PATIENCE };
    while best.len() > 1 {
        let rivals = |target| (0..solutions.len()).filter(|&other| other != target).collect_vec();
        match (0..solutions.len()).find_map(|target| search.isolate(target, &rivals(target), best.len() - 1))
        {
            Some(fewer) => best = fewer,
            None => break,
        }
    }
    Ok(Suggestion { fewest: search.patience > 0 || best.len() == 1, facts: best })
}

/// Facts that leave only `target`, none of which can be dropped.
fn irredundant(grid: &Grid, sat: &mut Sat, target: &[u16]) -> Result<Vec<Fact>, Stopped> {
    let cells =
        target.iter().enumerate().map(|(cell, &item)| (cell / grid.categories.len(), usize::from(item)));
    let mut facts = cells.filter(|&(entity, item)| entity != item).collect_vec();
    let differs = sat.fresh();
    sat.require(facts.iter().map(|&(entity, item)| !sat.has(entity, item)).chain([!differs]).collect_vec());
    for index in (0..facts.len()).rev() {
        let dropped = facts.remove(index);
        if sat
            .solve(&facts.iter().map(|&(entity, item)| sat.has(entity, item)).chain([differs]).collect_vec())?
            .is_some()
        {
            facts.insert(index, dropped);
        }
    }
    Ok(facts.into_iter().map(|items| Fact { items, together: true }).collect())
}

struct Search {
    /// Each fact, and in which solutions it holds.
    table: Vec<(Fact, Vec<bool>)>,
    patience: u64,
}

impl Search {
    /// At most `most` facts that hold in `target` and rule out all `rivals`. Some fact must rule out the
    /// first rival, so only those are tried. The recursion is as deep as the facts are many.
    fn isolate(&mut self, target: usize, rivals: &[usize], most: usize) -> Option<Vec<Fact>> {
        let Some(&first) = rivals.first() else { return Some(Vec::new()) };
        let fewer = most.checked_sub(1)?;
        let facts = if self.patience > 0 { self.table.len() } else { 0 };
        (0..facts).find_map(|index| {
            let (fact, holds) = &self.table[index];
            let useful = self.patience > 0 && holds[target] && !holds[first];
            self.patience = self.patience.saturating_sub(if useful { 10 + rivals.len() as u64 } else { 1 });
            let (fact, left) = useful
                .then(|| (*fact, rivals.iter().copied().filter(|&rival| holds[rival]).collect_vec()))?;
            Some([vec![fact], self.isolate(target, &left, fewer)?].concat())
        })
    }
}
