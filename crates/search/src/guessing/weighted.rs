//! The same games with priors.
//!
//! After a guess, only one case of each part can be hit next, and at best it is the likeliest. So with the cases
//! in falling order of weight, the first to show an outcome takes at least two guesses, and the others three.

use itertools::Itertools;
use oddball_rules::{Amount, Question, Situation};
use smallvec::SmallVec;

use super::kernels::{self, Lane};
use super::panel::Panel;
use super::rating::{Rating, USELESS};
use super::space::Guessing;
use super::state::State;
use crate::{Candidate, Candidates, Limits, Meter, NEVER, Probe, Space, Split, Total, bounds};

/// The most cases for which trying each guess that can hit counts as cheap.
const FEW: usize = 12;

pub struct Weighted<'p, L> {
    pub plain: Guessing<'p, L>,
    /// For each case.
    pub weights: Vec<Amount>,
}

/// Rows with their weights, the heaviest first.
type Likeliest = SmallVec<[(Amount, u32); 16]>;

/// A guess, and a lower bound for the trees that start with it.
struct Rated {
    bound: Total,
    column: u32,
    /// The size of its largest part. With one or two, a tree reaches the bound.
    largest: usize,
}

impl<L: Lane> Weighted<'_, L> {
    fn likeliest(&self, panel: &Panel<L>, rows: &[u32]) -> Likeliest {
        let weighed = |&row: &u32| (self.weights[panel.cases[row as usize] as usize], row);
        let mut rows: Likeliest = rows.iter().map(weighed).collect();
        rows.sort_unstable_by(|a, b| b.cmp(a));
        rows
    }

    fn rate_one(panel: &Panel<L>, rows: &Likeliest, column: u32) -> Rated {
        let (mut rated, mut shown) = (Rated { bound: 0, column, largest: 1 }, SmallVec::<[L; 32]>::new());
        for &(weight, row) in rows {
            let cell = panel.cell(row, column);
            let before = shown.iter().filter(|&&other| other == cell).count();
            let steps = if panel.hits[row as usize] == column { 1 } else { 2 + Total::from(before > 0) };
            (rated.bound, rated.largest) = (rated.bound + steps * weight, rated.largest.max(before + 1));
            shown.push(cell);
        }
        rated
    }

    /// Of the guesses that can hit. Any other makes each case pay twice at the least.
    fn best_hit(panel: &Panel<L>, rows: &Likeliest) -> Option<Rated> {
        let rated = rows.iter().map(|&(_, row)| Self::rate_one(panel, rows, panel.hits[row as usize]));
        (rows.len() <= FEW).then(|| rated.min_by_key(|rated| (rated.bound, rated.largest)))?
    }

    /// A lower bound for each column, and the power of two that they count. Weights are rounded down to fit.
    fn rate(&self, panel: &Panel<L>, rows: &Likeliest, branching: u32) -> (Vec<u64>, u32) {
        let shift = weight(rows).checked_ilog2().unwrap_or(0).saturating_sub(60);
        let (weights, rows): (Vec<_>, Vec<_>) =
            rows.iter().map(|&(weight, row)| ((weight >> shift) as u64, row)).unzip();
        let mut bounds = if self.plain.rater.is_small(rows.len()) {
            kernels::weigh_by_pairs(&panel.rows(&rows), &weights)
        } else {
            kernels::weigh_by_counts(&panel.rows(&rows), &weights, self.plain.rater.outcomes, branching)
        }
        .into_flattened();
        bounds.truncate(panel.guesses.len());
        rows.iter()
            .zip(weights)
            .for_each(|(&row, weight)| bounds[panel.hits[row as usize] as usize] -= weight);
        (bounds, shift)
    }
}

fn weight(rows: &Likeliest) -> Amount {
    rows.iter().map(|(weight, _)| weight).sum()
}

impl<'p, L: Lane> Space for Weighted<'p, L> {
    type State = State<L>;
    type Move = u32;
    type Key = <Guessing<'p, L> as Space>::Key;

    fn state(&self, situation: Situation) -> State<L> {
        self.plain.state(situation)
    }

    fn question(&self, _: Situation, &guess: &u32) -> Question {
        guess.into()
    }

    fn size(&self, state: &State<L>) -> usize {
        state.rows.len()
    }

    fn effort(&self, state: &State<L>) -> u64 {
        3 * self.plain.effort(state)
    }

    fn key(&self, state: &State<L>) -> Option<(Self::Key, usize)> {
        self.plain.key(state)
    }

    fn bound(&self, state: &State<L>, limits: Limits) -> Total {
        let rows = self.likeliest(&state.family.panel, state.rows());
        let mut weights: SmallVec<[Amount; 16]> = rows.iter().map(|&(weight, _)| weight).collect();
        let (steps, by_counting) = bounds::weighted_hitting(&mut weights, state.family.branching);
        let by_hits = Self::best_hit(&state.family.panel, &rows).map(|hit| hit.bound.min(2 * weight(&rows)));
        if steps > limits.steps { NEVER } else { by_counting.max(by_hits.unwrap_or(0)) }
    }

    /// It ignores the budget, so that its move does not depend on what the memo holds.
    fn probe(&self, state: &State<L>, limits: Limits, _: Total) -> Probe<u32> {
        let is_reached = |rated: &Rated| rated.largest <= 2 && rated.largest < limits.steps as usize;
        let (panel, rows) = (&state.family.panel, self.likeliest(&state.family.panel, state.rows()));
        if let Some(hit) =
            Self::best_hit(panel, &rows).filter(|hit| is_reached(hit) && hit.bound <= 2 * weight(&rows))
        {
            return Probe::Exact(hit.bound, panel.guesses[hit.column as usize]);
        }
        // What cannot be done does not depend on the priors.
        if limits.steps <= 2 && matches!(self.plain.probe(state, limits, NEVER), Probe::AtLeast(NEVER..)) {
            return Probe::AtLeast(NEVER);
        }
        self.plain.with_legal(state, |panel, rows| {
            let rows = self.likeliest(panel, rows);
            let (bounds, shift) = self.rate(panel, &rows, state.family.branching);
            let least = bounds.iter().copied().min().unwrap_or(0);
            let column = bounds.iter().position(|&bound| bound == least).unwrap_or(0);
            let least = Total::from(least) << shift;
            // A guess that leaves two cases together tells nothing if they are all that there is.
            let best =
                self.plain.rater.is_small(rows.len()).then(|| Self::rate_one(panel, &rows, column as u32));
            match best.filter(|best| is_reached(best) && best.bound == least && best.largest < rows.len()) {
                Some(_) => Probe::Exact(least, panel.guesses[column]),
                None => Probe::AtLeast(least),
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
        let (ranked, omitted, branching) = self.plain.with_legal(state, |panel, rows| {
            let Rating { bounds: unweighted, parts } = self.plain.rater.rate(panel, rows);
            let (bounds, shift) = self.rate(panel, &self.likeliest(panel, rows), parts);
            let bound = |column: u32| Total::from(bounds[column as usize]) << shift;
            let telling = (0..bounds.len() as u32).filter(|&column| unweighted[column as usize] != USELESS);
            let omitted = telling.clone().map(bound).filter(|&bound| bound >= budget).min();
            let mut columns = telling.filter(|&column| bound(column) < budget).collect();
            self.plain.drop_repeats(panel, rows, &mut columns);
            // Where the priors tie, as those of 0 do, the cases go by their number.
            let rank = |column| (bound(column), unweighted[column as usize], panel.guesses[column as usize]);
            (columns.into_iter().map(rank).sorted_unstable(), omitted.unwrap_or(NEVER), parts)
        });
        let prepared = self.plain.prepared(state, branching, None);
        let moves = ranked.map(|(bound, _, chosen)| Candidate { chosen, bound, bound_of_rest: bound });
        Candidates { prepared: Some(prepared), moves: Box::new(moves), omitted }
    }

    fn split(&self, state: &State<L>, &guess: &u32, limits: Limits) -> Split<State<L>> {
        let cases = &state.family.panel.cases;
        self.plain.split_by_weight(state, guess, limits, |row| self.weights[cases[row as usize] as usize])
    }
}
