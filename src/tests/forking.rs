//! The search and the verifier on a toy kind whose cases fork and whose costs depend on the path.

use fastrand::Rng;
use itertools::iproduct;
use oddball_base::diagnostic::Code;
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{Amount, Forks, Rules, Situation};
use oddball_search::{FillResult, Gap, Meter, Objective, SMALL_MEMORY, Task, fill, plain};

use crate::explain::steps_and_costs;
use crate::tests::toy::Toy;
use crate::verify::verify;

/// The value that the search claims, once the verifier has found the same in its tree.
fn optimum(toy: &Toy, objective: Objective, limit: u32) -> Option<Amount> {
    let strategy = Strategy::of(Action::Todo);
    let gaps = [Gap { node: strategy.root, cases: (0..toy.cases()).collect(), path: Vec::new() }];
    let meter = Meter::of_work(u64::MAX);
    let searcher = &*plain(toy, SMALL_MEMORY, &meter).unwrap();
    let limit = Some(limit);
    let task = Task { limit, objective, ..Task::new(toy, searcher, &gaps, &meter) };
    let (FillResult::Found { strategy, optimal: true }, bounds) = fill(&task, strategy) else { return None };

    let run = verify(toy, &strategy, &|_, _, _| Ok(None)).unwrap();
    let (figures, weight) =
        (steps_and_costs(toy, &run, limit), toy.weight(Situation { cases: &gaps[0].cases, path: &[] }));
    assert!(run.proves(limit) && figures.histogram.values().sum::<u64>() == figures.cases);
    let verified = match objective {
        Objective::Worst => figures.worst_cost.unwrap(),
        _ => figures.mean_cost.unwrap() * weight as f64,
    };
    assert!((verified - bounds.lower_bound as f64).abs() < 1e-6);
    Some(bounds.lower_bound)
}

#[test]
fn the_optimum_is_that_of_brute_force() {
    for forks in [Forks::Never, Forks::ByChance, Forks::ByChoice] {
        let mut solved = 0;
        for (seed, limit) in iproduct!(0..120, [2, 4]) {
            let toy = Toy::random(&mut Rng::with_seed(seed), forks);
            let expected = toy.brute_force(&Vec::from_iter(0..toy.cases()), &mut Vec::new(), limit);
            assert_eq!(
                optimum(&toy, Objective::Worst, limit),
                expected.map(|best| best[0]),
                "{forks:?} {seed}"
            );
            if forks != Forks::ByChoice {
                assert_eq!(
                    optimum(&toy, Objective::Mean, limit),
                    expected.map(|best| best[1]),
                    "{forks:?} {seed}"
                );
            }
            solved += usize::from(expected.is_some_and(|best| best[0] > 0));
        }
        assert!((15..230).contains(&solved), "{forks:?}: {solved}");
    }
}

#[test]
fn sums_that_could_pass_for_impossible_are_refused() {
    let toy = Toy { setup: 1 << 95, ..Toy::random(&mut Rng::with_seed(1), Forks::Never) };
    assert!(
        plain(&toy, SMALL_MEMORY, &Meter::of_work(u64::MAX))
            .is_err_and(|error| error.message().contains("too large"))
    );
}

#[test]
fn a_case_that_forks_is_one_case_which_fails_if_any_path_does() {
    let cells = vec![vec![vec![0, 1, 2], vec![0]], vec![vec![1], vec![1]]];
    let (classes, priors, costs) = (vec![0, 1], vec![1, 1], vec![1, 1]);
    let toy = Toy { cells, classes, priors, costs, setup: 0, lives: usize::MAX, forks: Forks::ByChance };
    let mut strategy = Strategy::of(Action::Ask(0.into()));
    let second = strategy.grow(strategy.root, On::Outcome(1), Action::Ask(1.into()));
    strategy.grow(second, On::Else, Action::Deduce);
    let run = |strategy: &Strategy| verify(&toy, strategy, &|_, _, _| Ok(None)).unwrap();

    let stranded = run(&strategy);
    assert_eq!((stranded.failures.len(), stranded.failed(None)), (2, 1));
    assert_eq!(
        (stranded.longest_paths(), stranded.end_of(0).1),
        (vec![None, Some(2)], Some(Code::MissingBranch))
    );
    strategy.grow(strategy.root, On::Else, Action::Deduce);
    let whole = run(&strategy);
    assert_eq!((whole.longest_paths(), whole[whole.end_of(0).0].steps), (vec![Some(2); 2], 2));
    assert_eq!((whole.proves(Some(2)), whole.failed(Some(1))), (true, 2));
}
