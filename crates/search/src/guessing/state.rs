//! A set of cases, as rows of a panel.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use oddball_rules::{Case, Outcome};

use super::panel::Panel;

/// The parts of one split, which share their memory.
pub struct Family<L> {
    pub panel: Arc<Panel<L>>,
    pub rows: Vec<u32>,
    /// No guess splits any of the rows into more parts than this, besides the hit.
    pub branching: u32,
    /// Where guesses can be illegal: those that were legal, a bit each, and the guess then made.
    pub legal: Option<(Arc<[u64]>, Option<u32>)>,
}

pub struct State<L> {
    pub family: Arc<Family<L>>,
    pub rows: Range<u32>,
    pub outcome: Outcome,
    /// The guesses that are legal now, once that has been worked out.
    pub legal: OnceLock<Arc<[u64]>>,
}

impl<L> State<L> {
    pub fn new(family: Family<L>) -> Self {
        Self {
            rows: 0..family.rows.len() as u32,
            family: Arc::new(family),
            outcome: 0,
            legal: OnceLock::new(),
        }
    }

    pub fn rows(&self) -> &[u32] {
        &self.family.rows[self.rows.start as usize..self.rows.end as usize]
    }

    pub fn cases(&self) -> impl Iterator<Item = Case> {
        self.rows().iter().map(|&row| self.family.panel.cases[row as usize])
    }
}
