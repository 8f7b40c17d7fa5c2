//! Where sets of states go, as bits, in a puzzle whose path changes nothing.
//!
//! Most questions move the states alike, and most looks rule out one. So the image of a whole set is made once, and a
//! look takes from it what only that one state leads to.

use crate::set;
use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Amount, Case, Model, Question, Situation};
use smallvec::{SmallVec, smallvec};

use crate::Meter;

pub type Bits = SmallVec<[u64; 4]>;

pub struct Flow {
    words: usize,
    ways: Vec<Way>,
}

/// One way to move the states, and the questions that do so.
struct Way {
    /// For each state in turn, the bits of those that follow. It has none if each of the questions hits it.
    next: Vec<u64>,
    /// Each question that only hits or misses, with the one state that it hits. The cheapest come first.
    looks: Vec<(u32, usize)>,
    /// Each other, with the states that show each outcome but the hit.
    others: Vec<(u32, Vec<Bits>)>,
}

pub fn members(bits: &[u64]) -> impl Iterator<Item = usize> {
    set::from(bits, 0)
}

impl Flow {
    /// `None` if the bits would take too much room.
    pub fn of(
        puzzle: &dyn Model,
        questions: &[(Question, Amount)],
        meter: &Meter,
    ) -> Result<Option<Self>, Diagnostic> {
        let all = Vec::from_iter(0..puzzle.states());
        let mut flow = Self { words: all.len().div_ceil(64), ways: Vec::new() };
        if all.len() > 1024 || all.len() * flow.words * questions.len() > 1 << 24 {
            return Ok(None);
        }
        for ((question, _), index) in questions.iter().zip(0..).sorted_by_key(|((_, cost), _)| *cost) {
            meter.tick(100 * all.len() as u64).map_err(|_| Diagnostic::stopped())?;
            let (mut seen, mut next, words) = (Vec::new(), vec![0; all.len() * flow.words], flow.words);
            puzzle.observe(Situation { cases: &all, path: &[] }, question, &mut seen)?;
            if seen.len() > all.len() {
                return Ok(None);
            }
            let (hit, missed): (Vec<_>, Vec<_>) =
                seen.into_iter().partition(|shown| Some(shown.0) == puzzle.hit());
            for &(outcome, state) in &missed {
                let mut own = Vec::new();
                puzzle.step_on(state, &(question.clone(), outcome), &mut own)?;
                next[state as usize * words..][..words].copy_from_slice(&flow.bits(own));
            }
            let parts = missed.into_iter().into_group_map().into_iter().sorted_unstable();
            let parts = parts.map(|(_, states)| flow.bits(states)).collect_vec();
            let way = flow.way_with(next);
            match (&hit[..], parts.len()) {
                (&[(_, state)], 1) => way.looks.push((index, state as usize)),
                _ => way.others.push((index, parts)),
            }
        }
        Ok(Some(flow))
    }

    /// The latest way, if it agrees wherever both have a state go on; or else a new one.
    fn way_with(&mut self, next: Vec<u64>) -> &mut Way {
        let agree =
            |(a, b): (&[u64], &[u64])| a == b || [a, b].iter().any(|bits| members(bits).next().is_none());
        match self
            .ways
            .last_mut()
            .filter(|way| way.next.chunks(self.words).zip(next.chunks(self.words)).all(agree))
        {
            Some(way) => way.next.iter_mut().zip(next).for_each(|(own, other)| *own |= other),
            None => self.ways.push(Way { next, looks: Vec::new(), others: Vec::new() }),
        }
        let last = self.ways.len() - 1;
        &mut self.ways[last]
    }

    pub fn bits(&self, states: impl IntoIterator<Item = Case>) -> Bits {
        let mut bits = smallvec![0; self.words];
        states.into_iter().for_each(|state| set::insert(&mut bits, state as usize));
        bits
    }

    /// Shows `visit` questions with the parts that they leave. Of the looks that change nothing, only the first.
    pub fn expand(&self, set: &[u64], mut visit: impl FnMut(u32, &[Bits])) {
        let words = self.words;
        for way in &self.ways {
            let next = |state: usize| &way.next[state * words..][..words];
            // The states that follow any of some states, and those that follow just one.
            let image = |states: &[u64]| {
                let (mut once, mut twice): (Bits, Bits) = (smallvec![0; words], smallvec![0; words]);
                let (all, several) = (&mut once[..], &mut twice[..]);
                for state in members(states) {
                    for ((all, several), next) in all.iter_mut().zip(&mut *several).zip(next(state)) {
                        (*all, *several) = (*all | next, *several | *all & next);
                    }
                }
                several.iter_mut().zip(&*all).for_each(|(several, all)| *several ^= all);
                (once, twice)
            };
            let (whole, lone) = if way.looks.is_empty() { Default::default() } else { image(set) };
            let (lone, mut has_waited) = (&lone[..], false);
            for &(question, state) in &way.looks {
                let lost = || next(state).iter().zip(lone).map(|(next, lone)| next & lone);
                if set::has(set, state) && lost().fold(0, |any, word| any | word) != 0 {
                    visit(question, &[whole.iter().zip(lost()).map(|(whole, lost)| whole & !lost).collect()]);
                } else if !std::mem::replace(&mut has_waited, true) {
                    visit(question, std::slice::from_ref(&whole));
                }
            }
            for (question, parts) in &way.others {
                let moved = |part: &Bits| {
                    image(&set.iter().zip(part).map(|(set, part)| set & part).collect::<Bits>()).0
                };
                visit(*question, &parts.iter().map(moved).collect::<SmallVec<[_; 4]>>());
            }
        }
    }
}
