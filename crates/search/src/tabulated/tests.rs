//! Each shortcut against a search that has none, on small random puzzles.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{Amount, Case, Ending, Model, Rules, Situation, Step};
use petgraph::graph::NodeIndex;

use super::sample::{HIT, Sample};
use super::survey::Survey;
use super::{Tabulable, Tabulator};
use crate::{FillResult, Gap, Meter, Objective, SMALL_MEMORY, Task, fill};

const SEEDS: u64 = 400;

type Known = HashMap<(Vec<Case>, Vec<u32>, u32), Option<[Amount; 2]>>;

impl Sample {
    /// The least worst cost and the least total, trying every question at every step.
    fn unpruned(&self, cases: &[Case], lives: &[u32], steps: u32, known: &mut Known) -> Option<[Amount; 2]> {
        if cases.is_empty() || !self.is_game && self.settled(Situation { cases, path: &[] }) {
            return Some([0, 0]);
        }
        let key = (cases.to_vec(), lives.to_vec(), steps);
        if steps == 0 || lives.contains(&0) || known.contains_key(&key) {
            return known.get(&key).copied().flatten();
        }
        let weight = self.weight(Situation { cases, path: &[] });
        let values = self.questions.iter().filter_map(|(cost, outcomes)| {
            let mut value = [*cost, cost * weight];
            for (outcome, part) in cases.iter().copied().into_group_map_by(|&case| outcomes[case as usize]) {
                let left =
                    lives.iter().zip(&self.lives).map(|(left, own)| left - u32::from(own.0 == outcome));
                let part = if outcome == HIT { &[] } else { &part[..] };
                let [worst, total] = self.unpruned(part, &left.collect_vec(), steps - 1, known)?;
                value = [value[0].max(cost + worst), value[1] + total];
            }
            Some(value)
        });
        let best = values.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]);
        *known.entry(key).or_insert(best)
    }

    /// The worst cost and the total of a tree, which must solve every case within the rules and the limit.
    fn paid(
        &self,
        tree: &Strategy,
        node: NodeIndex,
        cases: &[Case],
        path: &[Step],
        limit: Option<u32>,
    ) -> [Amount; 2] {
        let at = Situation { cases, path };
        let question = match (&tree.graph[node].action, self.ending(cases[0])) {
            (Action::Ask(question), _) => question.clone(),
            (Action::Deduce, Ending::Guess(guess)) if self.settled(at) => guess,
            (Action::Deduce, Ending::Name(_)) if self.settled(at) => return [0, 0],
            _ => panic!("the tree is unfinished"),
        };
        assert!(
            self.objection(Situation { cases: &[], path }, &question).is_none()
                && limit.is_none_or(|limit| path.len() < limit as usize)
        );
        let (cost, outcomes) = &self.questions[question.number() as usize];
        let parts = cases.iter().copied().into_group_map_by(|&case| outcomes[case as usize]);
        let below = parts.into_iter().filter(|part| part.0 != HIT).map(|(outcome, part)| {
            let branch = tree.branches(node).into_iter().find(|branch| branch.0 == On::Outcome(outcome));
            self.paid(tree, branch.unwrap().2, &part, &[path, &[(question.clone(), outcome)]].concat(), limit)
        });
        below.fold([*cost, cost * self.weight(at)], |[worst, total], own| {
            [worst.max(cost + own[0]), total + own[1]]
        })
    }

    /// What the search's tree really comes to, the bound that it claims, and whether it claims to be optimal.
    fn solve(
        &self,
        objective: Objective,
        limit: Option<u32>,
        meter: &Meter,
    ) -> Option<(Amount, Amount, bool)> {
        let (strategy, tabulator) = (Strategy::of(Action::Todo), Tabulator::default());
        let gaps = [Gap { node: strategy.root, cases: (0..self.cases()).collect(), path: Vec::new() }];
        let searcher = &*tabulator.searcher(self, SMALL_MEMORY, meter).unwrap();
        let task = Task { limit, objective, ..Task::new(self, searcher, &gaps, meter) };
        let (FillResult::Found { strategy, optimal }, bounds) = fill(&task, strategy) else { return None };
        let [worst, total] = self.paid(&strategy, strategy.root, &gaps[0].cases, &[], limit);
        let value = if objective == Objective::Worst { worst } else { total };
        Some((value, bounds.lower_bound, optimal))
    }
}

#[test]
fn the_optimum_is_that_of_unpruned_search() {
    let mut solved = 0;
    for seed in 0..SEEDS {
        let (sample, known) = (Sample::random(&mut Rng::with_seed(seed)), &mut Known::new());
        let (cases, lives) = (Vec::from_iter(0..sample.cases()), sample.lives());
        // No path needs a question twice, or more of them than there are cases.
        let enough = sample.cases().min(sample.questions.len() as u32);
        let limits = [None, Some(2 + seed as u32 % 4)];
        for (limit, (place, objective)) in iproduct!(limits, [(0, Objective::Worst), (1, Objective::Mean)]) {
            let best =
                sample.unpruned(&cases, &lives, limit.unwrap_or(enough), known).map(|best| best[place]);
            let found = sample.solve(objective, limit, &Meter::of_work(u64::MAX));
            assert_eq!(found, best.map(|best| (best, best, true)), "{seed} {limit:?} {objective:?}");
            solved += usize::from(best.is_some());
        }
    }
    assert!((700..1500).contains(&solved), "{solved}");
}

/// The sizes of the families, the mirrors and the classes.
fn found(sample: &Sample) -> (Vec<usize>, usize, usize) {
    let meter = Meter::of_work(u64::MAX);
    let matrix = super::tabulate(sample, &meter).unwrap().unwrap().matrix;
    let found = super::guesswork::find(sample, &matrix, &meter);
    let families = found.families.iter().map(|family| family.len() + 1).collect();
    (families, found.mirrors.len(), matrix.classes.iter().unique().count())
}

#[test]
fn symmetries_are_found_where_they_hold() {
    assert_eq!(found(&Sample::sorting(5)), (vec![5], 1, 120));
    assert_eq!(found(&Sample::codes(3, 4)), (vec![3, 4], 0, 64));
    // The median is known only with the two items below it, and the second with the first.
    assert_eq!(found(&Sample::selecting(5, 2)), (vec![5], 1, 30));
    assert_eq!(found(&Sample::selecting(5, 1)), (vec![5], 0, 20));
    let mut pools = Sample::pools(6, (0..6).combinations(2));
    assert_eq!(found(&pools), (vec![6], 0, 15));
    pools.weights[0] = 2;
    assert_eq!(found(&pools), (vec![2, 4], 0, 15));
}

#[test]
fn relabelled_states_have_one_form() {
    let sample = Sample::sorting(5);
    let made = super::tabulate(&sample, &Meter::of_work(u64::MAX)).unwrap().unwrap();
    let (mut pending, mut forms) = (vec![Vec::from_iter(0..120)], HashSet::new());
    while let Some(cases) = pending.pop() {
        if forms.insert(made.group.form(&cases).items) {
            for (_, outcomes) in &sample.questions {
                pending.extend(
                    cases.iter().copied().into_group_map_by(|&case| outcomes[case as usize]).into_values(),
                );
            }
        }
    }
    // Five items have 63 partial orders, or 39 if an order and its reverse count as one.
    assert_eq!(forms.len(), 39);
}

#[test]
fn known_optima_are_proved_with_little_work() {
    let mut eggs =
        Sample::new((0..=36).map(|safe| vec![safe]).collect(), 1..=36, |&at, safe| (at > safe[0]).into());
    eggs.lives = vec![(2, 2)];
    let numbers = || (1..=100).map(|number| vec![number]).collect();
    let mut priced = Sample::new(numbers(), 1..=100, |guess, x| (x[0].cmp(guess) as i8 + 1) as usize);
    priced.questions.iter_mut().zip(1..).for_each(|(question, guess)| question.0 = guess);
    let by_threes = Sample::new(numbers(), 1..=100, |first, x| (*first..first + 3).contains(&x[0]).into());
    for (sample, objective, optimum, work) in [
        (priced, Objective::Worst, 400, 60),
        (by_threes, Objective::Worst, 34, 60),
        (Sample::sorting(6), Objective::Mean, 6896, 12),
        (Sample::selecting(6, 2), Objective::Worst, 8, 12),
        (Sample::pools(10, (0..10).combinations(2)), Objective::Worst, 6, 2),
        (eggs, Objective::Worst, 8, 40),
    ] {
        let found = sample.solve(objective, None, &Meter::of_work(work * 1_000_000));
        assert_eq!(found, Some((optimum, optimum, true)));
    }
}

#[test]
fn a_search_that_is_stopped_at_any_point_gives_a_tree_and_a_true_bound() {
    let sample = Sample::selecting(5, 2);
    for work in (0..12).map(|doublings| 10_000 << doublings) {
        let (value, bound, optimal) = sample.solve(Objective::Worst, None, &Meter::of_work(work)).unwrap();
        assert!((3..=6).contains(&bound) && value >= 6 && optimal == (value == bound), "{work}");
    }
}

#[test]
fn a_census_counts_what_the_columns_do() {
    let (sample, meter) = (Sample::selecting(7, 0), Meter::of_work(u64::MAX));
    let made = super::tabulate(&sample, &meter).unwrap().unwrap();
    let (cases, columns) = (Vec::from_iter(100..1500), Vec::from_iter(0..21));
    let census =
        Survey::by_census(&made.matrix, made.group.facts.as_ref().unwrap(), cases.chunks(600), &columns);
    let plain = Survey::of(&made.matrix, &cases, &columns, &meter);
    assert_eq!((census.columns, census.sizes), (plain.columns, plain.sizes));
}

/// Otherwise the comparison with unpruned search would say nothing of them.
#[test]
fn the_random_puzzles_reach_every_shortcut() {
    let mut uses = [0; 9];
    for seed in 0..SEEDS {
        let sample = Sample::random(&mut Rng::with_seed(seed));
        let made = super::tabulate(&sample, &Meter::of_work(u64::MAX)).unwrap().unwrap();
        let (is_relabelled, has_facts) = (!made.group.is_trivial(), made.group.facts.is_some());
        let used = [
            is_relabelled && has_facts,
            is_relabelled && !sample.lives.is_empty(),
            is_relabelled && sample.is_game && !made.is_guessing_game(),
            !is_relabelled,
            made.is_guessing_game(),
            made.line.is_some(),
            made.line.is_some() && sample.is_game,
            made.matrix.most_peeled < sample.cases() / 2,
            made.matrix.classes.iter().unique().count() > sample.answers(&Vec::from_iter(0..sample.cases())),
        ];
        uses.iter_mut().zip(used).for_each(|(count, is_used)| *count += u32::from(is_used));
    }
    assert!(uses.iter().all(|&count| count >= 5), "{uses:?}");
}
