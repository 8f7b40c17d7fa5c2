//! Rates every guess of a state at once.

use super::kernels::{self, BLOCK, Lane};
use super::panel::Panel;

/// The bound of a guess that tells nothing.
pub const USELESS: u32 = u32::MAX;

/// A lower bound for each column, and the most parts that any makes.
pub struct Rating {
    pub bounds: Vec<u32>,
    pub parts: u32,
}

/// What it takes to know of a game to rate its guesses.
pub struct Rater {
    pub outcomes: usize,
    pub branching: u32,
}

impl Rater {
    /// Whether comparing every two rows is quicker than counting every outcome.
    pub fn is_small(&self, size: usize) -> bool {
        size <= (3 * self.outcomes).min(150)
    }

    pub fn rate<L: Lane>(&self, panel: &Panel<L>, rows: &[u32]) -> Rating {
        let mut rating = Rating { bounds: Vec::with_capacity(panel.guesses.len() + BLOCK), parts: 0 };
        if self.is_small(rows.len()) {
            let parts;
            (rating.parts, parts) = panel.count_parts(rows, 0);
            rating.bounds.extend(
                parts.as_flattened().iter().map(|&parts| {
                    if parts.into() > 1 { 3 * rows.len() as u32 - parts.into() } else { USELESS }
                }),
            );
        } else {
            kernels::rate_by_counts(
                &panel.rows(rows),
                self.outcomes,
                panel.as_bits,
                self.branching,
                |parts, bounds| {
                    rating.parts = rating.parts.max(parts.iter().copied().max().unwrap_or(0).into());
                    rating.bounds.extend(
                        bounds
                            .iter()
                            .zip(parts)
                            .map(|(&bound, &parts)| if parts > 1 { bound } else { USELESS }),
                    );
                },
            );
        }
        rating.bounds.truncate(panel.guesses.len());
        rows.iter().for_each(|&row| rating.bounds[panel.hits[row as usize] as usize] -= 1);
        rating
    }

    /// The first of the guesses that can hit to make the most parts, and how many it makes.
    pub fn best_hit<L: Lane>(&self, panel: &Panel<L>, rows: &[u32]) -> (u32, usize) {
        let mut best = (0, 0);
        for column in rows.iter().map(|&row| panel.hits[row as usize]) {
            let parts = panel.parts(rows, column, rows.len() - best.1);
            if parts > best.1 {
                best = (panel.guesses[column as usize], parts);
            }
            if parts == rows.len() {
                break;
            }
        }
        best
    }
}
