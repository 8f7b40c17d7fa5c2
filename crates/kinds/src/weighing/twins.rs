//! The balls that are interchangeable when several are odd.
//!
//! Two balls are twins if exchanging them leaves the list of cases as it is. A weighing then needs only say how
//! many of each set of twins go in each pan.

use itertools::Itertools;
use oddball_base::number::binomial;
use oddball_rules::Case;
use oddball_search::{Meter, Stopped};
use rustc_hash::FxHashSet;

use super::{Ball, Weighing};

/// The suspects of a state, in sets of twins.
pub struct Twins<'p> {
    pub puzzle: &'p Weighing,
    pub sets: Vec<Vec<Ball>>,
    /// For each suspect, its set and its rank in the set.
    pub places: Vec<(u16, u16)>,
    /// For each set, the cases that are decided once it is placed.
    pub decided: Vec<Vec<Case>>,
    pub normal: Vec<Ball>,
    pub cases: u32,
    pub maybe_none: bool,
}

/// Visits each of `cases`, which may be millions, until `meter` runs out.
fn each(cases: &[Case], meter: &Meter, mut visit: impl FnMut(Case)) -> Result<(), Stopped> {
    cases.chunks(4096).try_for_each(|some| meter.tick(0).map(|()| some.iter().copied().for_each(&mut visit)))
}

impl<'p> Twins<'p> {
    pub fn of(puzzle: &'p Weighing, cases: &[Case], meter: &Meter) -> Result<Self, Stopped> {
        let odd = cases.iter().copied().filter(|&case| case != puzzle.odd_cases()).collect_vec();
        let mut degrees = vec![0u32; puzzle.balls.suspects() as usize];
        each(&odd, meter, |case| puzzle.odd_balls(case).for_each(|ball| degrees[ball as usize] += 1))?;
        let is_suspect = |&ball: &Ball| degrees.get(ball as usize).is_some_and(|&cases| cases > 0);
        let suspects = (0..puzzle.balls.suspects()).filter(is_suspect).collect_vec();
        let normal = (0..puzzle.balls.all()).filter(|ball| !is_suspect(ball)).take(suspects.len()).collect();

        // Where every choice of the suspects is a case, as at the start, all are twins.
        let is_whole =
            !odd.is_empty() && binomial(suspects.len() as u64, puzzle.count.into()) == odd.len() as u64;
        let mut sets = if is_whole { vec![suspects] } else { sets_of_twins(puzzle, &odd, &suspects, meter)? };
        // The balls in the most cases go first, so that cases are decided, and a bad split seen, early.
        sets.sort_by_key(|set| std::cmp::Reverse(degrees[set[0] as usize]));
        let mut places = vec![(0, 0); degrees.len()];
        for (set, index) in sets.iter().zip(0..=u16::MAX) {
            set.iter().zip(0..=u16::MAX).for_each(|(&ball, rank)| places[ball as usize] = (index, rank));
        }
        let mut decided = vec![Vec::new(); sets.len()];
        each(&odd, meter, |case| {
            let last = puzzle.odd_balls(case).map(|ball| places[ball as usize].0).max().unwrap_or(0);
            decided[usize::from(last)].push(case);
        })?;
        Ok(Self {
            puzzle,
            sets,
            places,
            decided,
            normal,
            cases: cases.len() as u32,
            maybe_none: odd.len() < cases.len(),
        })
    }
}

fn sets_of_twins(
    puzzle: &Weighing,
    cases: &[Case],
    suspects: &[Ball],
    meter: &Meter,
) -> Result<Vec<Vec<Ball>>, Stopped> {
    let mut known = FxHashSet::with_capacity_and_hasher(cases.len(), Default::default());
    let mut holding = vec![Vec::new(); puzzle.balls.suspects() as usize];
    each(cases, meter, |case| {
        known.insert(puzzle.combination(case));
        puzzle.odd_balls(case).for_each(|ball| holding[ball as usize].push(case));
    })?;
    let mut swapped = Vec::new();
    let mut are_twins = |a: Ball, b: Ball| {
        let (with_a, with_b) = (&holding[a as usize], &holding[b as usize]);
        let mut survives = |&case: &Case| {
            swapped.clear();
            swapped.extend(puzzle.odd_balls(case).map(|ball| if ball == a { b } else { ball } as u16));
            swapped.sort_unstable();
            puzzle.combination(case).contains(&(b as u16)) || known.contains(&swapped[..])
        };
        with_a.len() == with_b.len()
            && with_a.chunks(4096).all(|some| some.iter().all(&mut survives) && meter.tick(0).is_ok())
    };
    let mut sets: Vec<Vec<Ball>> = Vec::new();
    for &ball in suspects {
        match sets.iter_mut().find(|set| are_twins(set[0], ball)) {
            Some(set) => set.push(ball),
            None => sets.push(vec![ball]),
        }
        meter.tick(0)?;
    }
    Ok(sets)
}
