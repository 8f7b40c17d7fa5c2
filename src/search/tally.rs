//! Counts the parts that a question makes, without sorting the cases.

use rustc_hash::FxHashMap;

use crate::puzzle::{Amount, Case, Outcome, Puzzle};

#[derive(Clone, Copy)]
pub struct Part {
    pub outcome: Outcome,
    pub size: u64,
    pub weight: Amount,
}

/// Keeps its memory from one question to the next.
#[derive(Default)]
pub struct Tally {
    parts: Vec<Part>,
    /// Where each outcome's part may be. An entry left by an earlier question points at another outcome.
    places: Vec<u32>,
    far_places: FxHashMap<Outcome, u32>,
}

impl Tally {
    pub fn parts<P: Puzzle>(&mut self, puzzle: &P, question: &P::Question, cases: &[Case]) -> &[Part] {
        const NEAR: usize = 1 << 16;
        self.parts.clear();
        self.far_places.clear();
        for &case in cases {
            let outcome = puzzle.outcome(question, case);
            if (self.places.len()..NEAR).contains(&(outcome as usize)) {
                self.places.resize(outcome as usize + 1, 0);
            }
            let place = self
                .places
                .get_mut(outcome as usize)
                .unwrap_or_else(|| self.far_places.entry(outcome).or_default());
            match self.parts.get_mut(*place as usize).filter(|part| part.outcome == outcome) {
                Some(part) => (part.size, part.weight) = (part.size + 1, part.weight + puzzle.weight(case)),
                None => {
                    *place = self.parts.len() as u32;
                    self.parts.push(Part { outcome, size: 1, weight: puzzle.weight(case) });
                }
            }
        }
        &self.parts
    }
}

/// In bits.
pub fn entropy(weights: impl Iterator<Item = Amount> + Clone) -> f64 {
    // Converting from 128 bits is slow, and seldom needed.
    let float = |weight: Amount| u64::try_from(weight).map_or_else(|_| weight as f64, |weight| weight as f64);
    let whole = float(weights.clone().sum());
    weights
        .filter(|&weight| weight > 0)
        .map(|weight| float(weight) / whole)
        .map(|share| -share * share.log2())
        .sum()
}
