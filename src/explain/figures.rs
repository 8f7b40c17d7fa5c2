//! The statistics of a run.

use crate::puzzle::{Amount, Puzzle};
use crate::report::{CountingBound, Figures};
use crate::verify::Run;

pub fn figures<P: Puzzle>(puzzle: &P, run: &Run<P>, limit: Option<u32>) -> Figures {
    let mut figures = Figures { cases: puzzle.cases().into(), ..Figures::default() };
    let (mut weight, mut steps, mut cost, mut worst_cost): (Amount, Amount, Amount, Amount) = (0, 0, 0, 0);
    for (visit, spent) in run.visits.iter().zip(run.spent(puzzle)).filter(|(visit, _)| visit.solved > 0) {
        let solved: Amount = run.slice(&visit.solved_range()).iter().map(|&case| puzzle.weight(case)).sum();
        *figures.histogram.entry(visit.steps_at_end()).or_default() += u64::from(visit.solved);
        weight += solved;
        steps += solved * Amount::from(visit.steps_at_end());
        cost += solved * spent;
        worst_cost = worst_cost.max(spent);
    }
    figures.failed = run.failed(limit);
    let complete = run.failures.is_empty() && weight > 0;
    figures.mean = complete.then(|| steps as f64 / weight as f64);
    if let Some(unit) = puzzle.cost_unit() {
        figures.worst_cost = Some(worst_cost as f64 / unit as f64);
        figures.mean_cost = complete.then(|| cost as f64 / (weight * unit) as f64);
    }
    figures
}

pub fn counting_bound<P: Puzzle>(puzzle: &P, run: &Run<P>) -> CountingBound {
    let answers = puzzle.answers(&run.order) as u64;
    // A puzzle whose questions split nothing has no such bound.
    let steps = (0..64).find(|&steps| puzzle.capacity(steps) >= answers).unwrap_or(0);
    CountingBound { answers, steps, with_fewer: puzzle.capacity(steps.saturating_sub(1)) }
}
