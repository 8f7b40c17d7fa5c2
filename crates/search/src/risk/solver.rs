//! What the searches for a least value and for a front share: the moves worth trying, and a memory.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Amount, Outcome};

use super::world::{Key, State, World};
use crate::{Limits, Meter};

/// Values that differ by less than this part of them count as equal.
pub const HAIR: f64 = 1e-12;

pub struct Solver<'a> {
    pub world: &'a World<'a>,
    pub meter: &'a Meter<'a>,
    /// How many of the most promising moves are tried in a state.
    pub width: usize,
    /// Whether anything was left untried, so that nothing is proved; and whether the limits forbade any move.
    pub has_cut: bool,
    pub has_met_limits: bool,
    pub memory: usize,
}

pub struct Move {
    pub place: usize,
    /// What it adds to the value, and the limits after it.
    pub paid: f64,
    pub limits: Limits,
    pub parts: Vec<(Outcome, State)>,
}

pub type Memo<T> = crate::memo::Memo<(Key, u32, Amount), T>;

impl Solver<'_> {
    /// What a state is remembered by, unless something is written for it.
    pub fn key(&self, state: &State, limits: Limits) -> Option<(Key, u32, Amount)> {
        state.node.is_none().then(|| (self.world.key(state), limits.steps, limits.cost))
    }

    pub fn tick(&self, state: &State, passes: usize) -> Result<(), Diagnostic> {
        self.meter.tick((200 + 4 * passes * state.cases.len()) as u64).map_err(|_| Diagnostic::stopped())
    }

    /// A narrow search gives no more thought to a state that is seldom reached.
    pub fn gives_up(&mut self, state: &State) -> bool {
        let is_rare =
            self.width != usize::MAX && state.weights.iter().sum::<f64>() < 2e-4 / self.width as f64;
        self.has_cut |= is_rare;
        is_rare
    }

    /// Those that leave the answers least mixed for their cost come first.
    pub fn moves(&mut self, state: &State, limits: Limits) -> Result<Vec<Move>, Diagnostic> {
        // Each state holds its path, so memory grows with the square of the depth.
        if state.path.len() >= 1000 {
            return Err(Diagnostic::too_large(
                "the search goes more than 1,000 tests deep",
                "set a `limit`, or lower `repeat`",
            ));
        }
        let (world, weight) = (self.world, state.weights.iter().sum::<f64>());
        let purity = |chances: &[f64]| {
            let (mut whole, mut squares, mut run, mut truth) = (1e-300, 0.0, 0.0, u32::MAX);
            for (&case, weight) in state.cases.iter().zip(&state.weights) {
                let (own, weight) =
                    (world.stakes[case as usize].truth, weight * chances.get(case as usize).unwrap_or(&1.0));
                let before = if own == truth { run } else { 0.0 };
                (whole, squares, run, truth) =
                    (whole + weight, squares + weight * (weight + 2.0 * before), before + weight, own);
            }
            (whole, squares / whole)
        };
        let (mut rated, mixed) = (Vec::new(), weight - purity(&[]).1);
        for (place, cost) in world.options(state) {
            if !limits.allows(cost) {
                self.has_met_limits = true;
                continue;
            }
            let left = world.with_chances(state, place, |chances| {
                chances.iter().map(|part| purity(&part.1)).map(|(whole, pure)| whole - pure).sum::<f64>()
            })?;
            rated.push(((mixed - left) / (cost as f64 * world.rate).max(1e-9), place, cost));
        }
        self.tick(state, 4 * rated.len())?;
        let mut moves = Vec::new();
        for (_, place, cost) in rated.into_iter().sorted_by(|a, b| b.0.total_cmp(&a.0)) {
            let Some(parts) = world.split(state, place)? else { continue };
            if moves.len() == self.width {
                self.has_cut = true;
                break;
            }
            moves.push(Move {
                place,
                paid: cost as f64 * world.rate * weight,
                limits: limits.after(cost),
                parts,
            });
        }
        Ok(moves)
    }
}
