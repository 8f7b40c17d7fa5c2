//! Bounds and menus of a guessing game.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use oddball_rules::{Case, Outcome, Question, Situation};
use smallvec::SmallVec;

use super::kernels::Lane;
use super::panel::Panel;
use super::rating::{Rater, Rating, USELESS};
use super::state::{Family, State};
use super::{Guessable, legal_after};
use crate::gates::{COMPACTED_FROM, REMEMBERED_FROM, THINNED_FROM};
use crate::{Candidate, Candidates, Limits, Meter, NEVER, Probe, Space, Split, Total, bounds};

pub struct Guessing<'p, L> {
    puzzle: &'p dyn Guessable,
    guesses: u32,
    pub rater: Rater,
    as_bits: bool,
    /// The table of all cases, made when first needed; absent if it would be too large.
    whole: Option<OnceLock<Arc<Panel<L>>>>,
}

impl<'p, L: Lane> Guessing<'p, L> {
    pub fn new(puzzle: &'p dyn Guessable, most_cases: usize) -> Self {
        let whole = (puzzle.cases() as usize <= most_cases).then(OnceLock::new);
        let outcomes = puzzle.hit().unwrap_or(0) as usize + 1;
        let as_bits = outcomes <= 16 && size_of::<L>() == 2 && !puzzle.has_priors();
        Self {
            puzzle,
            guesses: puzzle.guesses(),
            rater: Rater { outcomes, branching: puzzle.branching() },
            as_bits,
            whole,
        }
    }

    fn legal<'s>(&self, state: &'s State<L>) -> Option<&'s Arc<[u64]>> {
        let (before, guess) = state.family.legal.as_ref()?;
        let Some(guess) = *guess else { return Some(before) };
        Some(state.legal.get_or_init(|| {
            let mut legal = before.to_vec();
            self.puzzle.narrow(guess, state.outcome, &mut legal);
            legal.into()
        }))
    }

    /// Calls `look` with a panel that holds only legal guesses, and the state's rows in it.
    pub fn with_legal<T>(&self, state: &State<L>, look: impl FnOnce(&Panel<L>, &[u32]) -> T) -> T {
        let Some(legal) = self.legal(state) else { return look(&state.family.panel, state.rows()) };
        let mut columns = Vec::new();
        for (mut bits, base) in legal.iter().copied().zip((0..).step_by(64)) {
            while bits != 0 {
                columns.push(base + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
        look(&state.family.panel.select(state.rows(), &columns), &(0..state.rows.len() as u32).collect_vec())
    }

    /// Drops the columns that repeat an earlier one's outcomes. Where those are at least half of all the
    /// columns, it returns a panel without them for the states below.
    pub fn drop_repeats(&self, panel: &Panel<L>, rows: &[u32], columns: &mut Vec<u32>) -> Option<Panel<L>> {
        let has_few_outcomes = self.rater.outcomes <= 64;
        // Guesses with the same outcomes can still leave different guesses legal.
        if !self.puzzle.laws().always_legal
            || columns.len() < THINNED_FROM
            || !has_few_outcomes && rows.len() > 30
        {
            return None;
        }
        if !has_few_outcomes || columns.len() < COMPACTED_FROM.0 || rows.len() < COMPACTED_FROM.1 {
            panel.drop_repeats(rows, columns);
            return None;
        }
        let mut kept = (0..panel.guesses.len() as u32).collect_vec();
        panel.drop_repeats(rows, &mut kept);
        let mut rest = kept.iter().peekable();
        columns.retain(|column| {
            while rest.next_if(|&kept| kept < column).is_some() {}
            rest.peek() == Some(&column)
        });
        (2 * kept.len() <= panel.guesses.len()).then(|| panel.select(rows, &kept))
    }

    /// The state again, with what listing its moves has shown.
    pub fn prepared(&self, state: &State<L>, branching: u32, compact: Option<Panel<L>>) -> State<L> {
        let (panel, rows) = match compact {
            Some(panel) => (Arc::new(panel), (0..state.rows.len() as u32).collect()),
            None => (state.family.panel.clone(), state.rows().to_vec()),
        };
        State::new(Family {
            panel,
            rows,
            branching,
            legal: self.legal(state).map(|legal| (legal.clone(), None)),
        })
    }

    /// `weight` is that of a row.
    pub fn split_by_weight(
        &self,
        state: &State<L>,
        guess: u32,
        limits: Limits,
        weight: impl Fn(u32) -> Total,
    ) -> Split<State<L>> {
        let (panel, steps) = (&state.family.panel, limits.after(1).steps);
        let column = panel.column_of(guess);
        let mut shown: SmallVec<[u64; 64]> = state
            .rows()
            .iter()
            .map(|&row| u64::from(panel.outcome(row, column)) << 32 | u64::from(row))
            .collect();
        shown.sort_unstable();
        let legal = self.legal(state).map(|legal| (legal.clone(), Some(guess)));
        let rows = shown.iter().map(|&both| both as u32).collect();
        let family =
            Arc::new(Family { panel: panel.clone(), rows, branching: state.family.branching, legal });
        let paid = state.rows().iter().map(|&row| weight(row)).sum();
        let (mut split, mut end) = (Split { cost: 1, paid, parts: Vec::with_capacity(16) }, 0);
        for part in shown.chunk_by(|a, b| a >> 32 == b >> 32) {
            let (outcome, size) = ((part[0] >> 32) as Outcome, part.len() as u32);
            end += size;
            match size {
                _ if outcome as usize + 1 == self.rater.outcomes => {}
                1 | 2 if size > steps => split.paid += NEVER,
                1 => split.paid += weight(part[0] as u32),
                2 => {
                    let [a, b] = [0, 1].map(|index| weight(part[index] as u32));
                    split.paid += a + b + a.min(b);
                }
                _ => split.parts.push((
                    outcome,
                    State { family: family.clone(), rows: end - size..end, outcome, legal: OnceLock::new() },
                )),
            }
        }
        // Small parts are the cheapest to bound closely, and that is often enough.
        split.parts.sort_by_key(|(_, part)| part.rows.len());
        split
    }
}

impl<L: Lane> Space for Guessing<'_, L> {
    type State = State<L>;
    type Move = u32;
    type Key = (SmallVec<[Case; 6]>, Option<Arc<[u64]>>);

    fn state(&self, situation: Situation) -> State<L> {
        let cases = situation.cases.iter().copied().sorted_unstable().collect_vec();
        let (panel, rows) = match &self.whole {
            Some(whole) => (
                whole
                    .get_or_init(|| {
                        Arc::new(Panel::new(self.puzzle, (0..self.puzzle.cases()).collect(), self.as_bits))
                    })
                    .clone(),
                cases,
            ),
            None => (
                Arc::new(Panel::new(self.puzzle, cases, self.as_bits)),
                (0..situation.cases.len() as u32).collect(),
            ),
        };
        let legal = legal_after(self.puzzle, situation.path).map(|legal| (legal.into(), None));
        State::new(Family { panel, rows, branching: self.puzzle.branching(), legal })
    }

    fn question(&self, _: Situation, &guess: &u32) -> Question {
        guess.into()
    }

    fn size(&self, state: &State<L>) -> usize {
        state.rows.len()
    }

    fn effort(&self, state: &State<L>) -> u64 {
        (500 + state.rows.len() * (20 + state.family.panel.guesses.len() / 40)) as u64
    }

    /// A small state is probed sooner than it is looked up.
    fn key(&self, state: &State<L>) -> Option<(Self::Key, usize)> {
        let size = state.rows.len();
        ((size as u64).pow(2) * u64::from(self.guesses) >= REMEMBERED_FROM).then(|| {
            let legal = self.legal(state).cloned();
            let bytes = 4 * size + legal.as_deref().map_or(0, size_of_val) + 32;
            ((state.cases().collect(), legal), bytes)
        })
    }

    /// By counting; and `2n - 1` is out of reach unless some guess both hits and leaves every case alone.
    fn bound(&self, state: &State<L>, limits: Limits) -> Total {
        let (panel, rows) = (&state.family.panel, state.rows());
        let by_counting = bounds::hitting(rows.len() as u64, state.family.branching, limits.steps);
        let is_perfect = |&row: &u32| panel.parts(rows, panel.hits[row as usize], 0) == rows.len();
        by_counting + Total::from(by_counting < 2 * rows.len() as Total && !rows.iter().any(is_perfect))
    }

    /// Bounds the state by its own best split. `2n - 1` takes a guess that hits and leaves every case alone;
    /// `2n` takes one that does either, the first leaving one pair.
    fn probe(&self, state: &State<L>, limits: Limits, budget: Total) -> Probe<u32> {
        let size = state.rows.len();
        let twice = 2 * size as Total;
        if limits.steps < 2 {
            return Probe::AtLeast(NEVER);
        }
        if !self.rater.is_small(size) {
            let Rating { bounds, parts } = self.with_legal(state, |panel, rows| self.rater.rate(panel, rows));
            let least = bounds.into_iter().min().unwrap_or(0);
            return Probe::AtLeast(bounds::hitting(size as u64, parts, limits.steps).max(least.into()));
        }
        let (hit, hit_parts) = self.rater.best_hit(&state.family.panel, state.rows());
        match size - hit_parts {
            0 => return Probe::Exact(twice - 1, hit),
            1 if limits.steps > 2 => return Probe::Exact(twice, hit),
            _ if budget <= twice => return Probe::AtLeast(twice),
            _ => {}
        }
        self.with_legal(state, |panel, rows| {
            let enough = state.family.branching.saturating_add(1).min(size as u32);
            let (parts, counts) = panel.count_parts(rows, enough);
            let perfect =
                || counts.as_flattened().iter().position(|&count| count.into() == parts).unwrap_or(0);
            match parts as usize {
                parts if parts == size => Probe::Exact(twice, panel.guesses[perfect()]),
                _ if limits.steps == 2 => Probe::AtLeast(NEVER),
                most => Probe::AtLeast(
                    bounds::hitting(size as u64, parts, limits.steps)
                        .max((3 * size - most.max(hit_parts + 1)) as Total),
                ),
            }
        })
    }

    fn candidates<'a>(
        &'a self,
        state: &State<L>,
        limits: Limits,
        budget: Total,
        _: &'a Meter,
    ) -> Candidates<'a, Self> {
        if limits.steps < 2 {
            return Candidates::of(std::iter::empty());
        }
        let (ranked, omitted, branching, compact) = self.with_legal(state, |panel, rows| {
            let Rating { bounds, parts } = self.rater.rate(panel, rows);
            let cutoff = budget.min(USELESS.into()) as u32;
            let omitted = bounds.iter().map(|&bound| if bound >= cutoff { bound } else { USELESS }).min();
            let mut columns =
                bounds.iter().positions(|&bound| bound < cutoff).map(|column| column as u32).collect();
            let compact = self.drop_repeats(panel, rows, &mut columns);
            let mut guesses = columns.iter().map(|&column| panel.guesses[column as usize]).collect_vec();
            if guesses.len() >= THINNED_FROM {
                self.puzzle.drop_symmetric(&state.cases().collect_vec(), &mut guesses);
            }
            let ranked = guesses
                .into_iter()
                .map(|guess| u64::from(bounds[panel.column_of(guess) as usize]) << 32 | u64::from(guess));
            (
                ranked.sorted_unstable(),
                omitted.filter(|&bound| bound < USELESS).map_or(NEVER, Total::from),
                parts,
                compact,
            )
        });
        let prepared = self.prepared(state, branching, compact);
        let moves = ranked.map(|both| Candidate {
            chosen: both as u32,
            bound: (both >> 32).into(),
            bound_of_rest: (both >> 32).into(),
        });
        Candidates { prepared: Some(prepared), moves: Box::new(moves), omitted }
    }

    fn split(&self, state: &State<L>, &guess: &u32, limits: Limits) -> Split<State<L>> {
        self.split_by_weight(state, guess, limits, |_| 1)
    }

    /// The first candidate, without the work of thinning the others.
    fn greedy(&self, state: &State<L>, limits: Limits, _: &Meter) -> Option<u32> {
        let limits = if limits.steps < 2 { Limits::ANY } else { limits };
        if self.rater.is_small(state.rows.len())
            && let Probe::Exact(_, guess) = self.probe(state, limits, NEVER)
        {
            return Some(guess);
        }
        self.with_legal(state, |panel, rows| {
            let bounds = self.rater.rate(panel, rows).bounds;
            let least = bounds.iter().copied().min().filter(|&least| least < USELESS)?;
            bounds.iter().position(|&bound| bound == least).map(|column| panel.guesses[column])
        })
    }
}
