//! The statistics of a run.

use itertools::Itertools;
use oddball_base::text::percent;
use oddball_rules::{Amount, Case, Forks, Model, Notation, Situation, Step, weight_of};

use crate::report::{CountingBound, Figures, Risks};
use crate::verify::{Missed, Run, Visit, VisitId};

pub fn figures(puzzle: &dyn Notation, run: &Run, limit: Option<u32>) -> Figures {
    let mut figures = steps_and_costs(puzzle, run, limit);
    if let Some(risks) = run.risks.as_ref().filter(|_| run.unended().next().is_none() && figures.cases > 0) {
        let [steps, cost, penalty] = risks.means;
        (figures.mean, figures.mean_cost) = (Some(steps), puzzle.cost_unit().map(|_| cost));
        let missed = |Missed { answer, rate, taken_for }: &Missed| {
            (
                puzzle.answer_text(answer),
                *rate,
                taken_for.iter().map(|(said, rate)| (puzzle.answer_text(said), *rate)).collect(),
            )
        };
        figures.risks = Some(Risks {
            error_rate: risks.rate,
            missed: risks.missed.iter().map(missed).collect(),
            penalty: puzzle.has_penalties().then_some([penalty, penalty + cost]),
            has_priors: puzzle.has_priors(),
        });
    }
    figures
}

/// Where answers may be wrong, the means are left out.
pub fn steps_and_costs(puzzle: &dyn Model, run: &Run, limit: Option<u32>) -> Figures {
    let longest = run.longest_paths();
    let mut figures = Figures { cases: puzzle.cases().into(), ..Figures::default() };
    for alike in longest.chunk_by(|a, b| a == b) {
        alike[0].inspect(|&steps| *figures.histogram.entry(steps).or_default() += alike.len() as u64);
    }
    figures.failed = run.failed(limit);

    // The weight, and the steps and the cost that it pays, over all ends of paths or else over all cases.
    let (mut sums, mut worst_cost) = ([0; 3], 0);
    let mut add = |weight: Amount, steps: u32, cost: Amount| {
        sums = [sums[0] + weight, sums[1] + weight * Amount::from(steps), sums[2] + weight * cost];
    };
    let has_odds = puzzle.forks() != Forks::ByChoice;
    let mut dearest = vec![0; if has_odds { 0 } else { longest.len() }];
    let mut look = |visit: &Visit, path: &[Step], spent: Amount| {
        let cases = run.slice(&visit.solved);
        if cases.iter().any(|&case| longest[case as usize].is_some()) {
            worst_cost = worst_cost.max(spent);
        }
        match has_odds {
            true if cases.is_empty() || run.risks.is_some() => {}
            true => add(weight_of(puzzle, cases, path), visit.steps_at_end(), spent),
            false => {
                cases.iter().for_each(|&case| dearest[case as usize] = spent.max(dearest[case as usize]))
            }
        }
    };
    // Following the paths takes far longer than reading the visits in a row.
    if puzzle.forks() == Forks::Never && puzzle.cost_unit().is_none() {
        run.visits.iter().for_each(|visit| look(visit, &[], 0));
    } else {
        run.for_each_visit(puzzle, &mut look);
    }
    for (case, (&cost, steps)) in dearest.iter().zip(&longest).enumerate() {
        add(puzzle.weight(Situation { cases: &[case as Case], path: &[] }), steps.unwrap_or(0), cost);
    }

    let [weight, steps, cost] = sums;
    let complete = run.failures.is_empty() && weight > 0;
    figures.mean = complete.then(|| steps as f64 / weight as f64);
    if let Some(unit) = puzzle.cost_unit() {
        figures.worst_cost = Some(worst_cost as f64 / unit as f64);
        figures.mean_cost = complete.then(|| cost as f64 / (weight * unit) as f64);
    }
    figures
}

/// How many tests a path takes, where all the thresholds on one reading are one.
pub fn tests_on(puzzle: &dyn Notation, path: &[Step]) -> u32 {
    let gauges = path.iter().filter_map(|(question, _)| Some(puzzle.gauge(question)?.name));
    (path.len() - gauges.clone().count() + gauges.unique().count()) as u32
}

/// The `figures` of a run, counted in such tests; `None` if they are the same.
pub fn as_tests(puzzle: &dyn Notation, run: &Run, figures: &Figures) -> Option<Figures> {
    run.visits
        .iter()
        .filter_map(|visit| visit.question.as_ref())
        .find_map(|question| puzzle.gauge(question))?;
    let (mut most, mut sums) =
        (run.longest_paths().iter().map(|steps| steps.map(|_| 0)).collect_vec(), [0; 2]);
    run.for_each_visit(puzzle, &mut |visit, path, _| {
        let cases = run.slice(&visit.solved);
        if !cases.is_empty() {
            // A last repair is a step too.
            let tests = tests_on(puzzle, path) + u32::from(visit.question.is_some());
            let weight = weight_of(puzzle, cases, path);
            cases
                .iter()
                .for_each(|&case| most[case as usize] = most[case as usize].map(|most| tests.max(most)));
            sums = [sums[0] + weight, sums[1] + weight * Amount::from(tests)];
        }
    });
    let histogram =
        most.into_iter().flatten().counts().into_iter().map(|(tests, cases)| (tests, cases as u64)).collect();
    let mean = figures.mean.map(|_| sums[1] as f64 / sums[0] as f64);
    Some(Figures { histogram, mean, ..figures.clone() }).filter(|tests| tests != figures)
}

pub fn counting_bound(puzzle: &dyn Model, run: &Run) -> CountingBound {
    // A tree that may be wrong need not tell them all apart.
    let answers = if run.risks.is_some() { 1 } else { puzzle.answers_apart(run.cases(0)) as u64 };
    // A puzzle whose questions split nothing has no such bound.
    let steps = (0..64).find(|&steps| puzzle.capacity(steps) >= answers).unwrap_or(0);
    CountingBound { answers, steps, with_fewer: puzzle.capacity(steps.saturating_sub(1)) }
}

/// How likely the answer at a visit is to be right, and what else it may be.
pub fn certainty(puzzle: &dyn Notation, run: &Run, id: VisitId) -> Option<String> {
    let leaf = run.leaf(id)?;
    let other = leaf
        .runner_up
        .as_ref()
        .map(|(answer, chance)| format!("; or {}, {}", puzzle.answer_text(answer), percent(*chance)));
    Some(format!("{} right{}", percent(leaf.right), other.unwrap_or_default()))
}
