//! Random tables whose tests err, against a list of all their trees.

use fastrand::Rng;
use itertools::Itertools;
use oddball::{Objective, Status};

use super::solve;
use crate::support::{program, seeds};

const ANSWERS: usize = 3;

struct Row {
    weight: u32,
    answer: usize,
    /// The price of its repair, if it has one.
    repair: Option<u32>,
    /// The percentage of `yes`, unless that is not recorded.
    cells: Vec<Option<u32>>,
}

struct Clinic {
    rows: Vec<Row>,
    costs: Vec<u32>,
    repeats: Vec<Option<u32>>,
    /// By the true answer, and the one that is said.
    penalties: [[u32; ANSWERS]; ANSWERS],
    limit: u32,
}

/// A row with its chance, and what each test has shown for good.
#[derive(Clone)]
struct World {
    row: usize,
    chance: f64,
    shown: Vec<Option<bool>>,
}

#[derive(Clone, Copy, Default)]
struct Tree {
    mean: f64,
    worst: f64,
    penalty: f64,
    /// For each true answer, the chance of missing it, if that can happen at all.
    wrong: [Option<f64>; ANSWERS],
}

impl Tree {
    fn errors(&self) -> f64 {
        self.wrong.iter().flatten().sum()
    }

    fn beside(&self, other: &Self) -> Self {
        Self {
            mean: self.mean + other.mean,
            worst: self.worst.max(other.worst),
            penalty: self.penalty + other.penalty,
            wrong: std::array::from_fn(|truth| {
                [self, other].iter().filter_map(|own| own.wrong[truth]).reduce(|a, b| a + b)
            }),
        }
    }
}

impl Clinic {
    fn random(rng: &mut Rng) -> Self {
        let (limit, is_small) = (rng.u32(1..=3), rng.bool());
        let (rows, columns) = if limit == 3 || is_small { (2, 2) } else { (4, 3) };
        let row = |place: usize| Row {
            weight: rng.u32(u32::from(place == 0)..8),
            answer: place % ANSWERS,
            repair: (place == 3 && rng.u8(..3) == 0).then(|| rng.u32(1..9)),
            cells: (0..columns)
                .map(|_| {
                    rng.choice([None, Some(0), Some(100), Some(10), Some(35), Some(80), Some(95)]).unwrap()
                })
                .collect(),
        };
        let mut rows = (0..rows).map(row).collect_vec();
        // A column is read as odds by its percentages.
        rows[0].cells.iter_mut().for_each(|cell| *cell = cell.or(Some(50)));
        Self {
            rows,
            costs: (0..columns).map(|_| rng.u32(..5)).collect(),
            repeats: (0..columns).map(|_| (rng.u8(..3) == 0).then(|| rng.u32(2..4))).collect(),
            penalties: if rng.bool() {
                [[rng.u32(1..60); ANSWERS]; ANSWERS]
            } else {
                [(); ANSWERS].map(|()| [(); ANSWERS].map(|()| rng.u32(..60)))
            },
            limit,
        }
    }

    fn answers(&self) -> impl Iterator<Item = usize> + Clone {
        0..self.rows.len().min(ANSWERS)
    }

    fn file(&self) -> String {
        let has_repair = self.rows.iter().any(|row| row.repair.is_some());
        let line = |(place, row): (usize, &Row)| {
            let cells =
                row.cells.iter().map(|cell| cell.map_or("?".into(), |share| format!("{share}%"))).join(",");
            let cure = if row.repair.is_some() {
                ",mend"
            } else if has_repair {
                ",none"
            } else {
                ""
            };
            format!("\nr{place},a{},{},{cells}{cure}", row.answer, row.weight)
        };
        let tests = (0..self.costs.len()).map(|test| format!("t{test}")).join(",");
        let csv = format!(
            "name,class,prior,{tests}{}{}",
            if has_repair { ",cure" } else { "" },
            self.rows.iter().enumerate().map(line).join("")
        );
        let mending = self.rows.iter().filter_map(|row| Some(format!("mend: {}", row.repair?)));
        let costs = self
            .costs
            .iter()
            .enumerate()
            .map(|(test, cost)| format!("t{test}: {cost}"))
            .chain(mending)
            .join(", ");
        let repeats = self
            .repeats
            .iter()
            .enumerate()
            .filter_map(|(test, most)| Some(format!("t{test}: {}", (*most)?)))
            .join(", ");
        let said = |truth: usize| {
            self.answers()
                .filter(|&said| said != truth)
                .map(|said| format!("a{said}: {}", self.penalties[truth][said]))
                .join(", ")
        };
        let penalties = self.answers().map(|truth| format!("a{truth}: {{{}}}", said(truth))).join(", ");
        format!(
            "puzzle: {{kind: table, csv: {csv:?}, answer: class, weight: prior, odds: all, {}costs: {{{costs}}}, repeat: {{{repeats}}}, penalty: {{{penalties}}}}}\nlimit: {}\n",
            if has_repair { "repair: cure, " } else { "" },
            self.limit
        )
    }

    fn worlds(&self) -> Vec<World> {
        let whole: u32 = self.rows.iter().map(|row| row.weight).sum();
        let world = |(place, row): (usize, &Row)| World {
            row: place,
            chance: f64::from(row.weight) / f64::from(whole),
            shown: vec![None; self.costs.len()],
        };
        self.rows.iter().enumerate().map(world).collect()
    }

    fn showing(&self, world: &World, test: usize, outcome: bool) -> Option<World> {
        let (cell, mut after) = (self.rows[world.row].cells[test], world.clone());
        let yes = world.shown[test].map_or(cell.unwrap_or(50), |shown| 100 * u32::from(shown));
        let share = if outcome { yes } else { 100 - yes };
        after.chance *= f64::from(share) / 100.0;
        after.shown[test] = (self.repeats[test].is_none() || cell.is_none()).then_some(outcome);
        (share > 0).then_some(after)
    }

    fn trees(&self, worlds: &[World], path: &[usize]) -> Vec<Tree> {
        if worlds.is_empty() {
            return vec![Tree::default()];
        }
        let saying = |said| {
            let wrong = worlds
                .iter()
                .map(|world| (self.rows[world.row].answer, world.chance))
                .filter(|own| own.0 != said);
            wrong.fold(Tree::default(), |tree, (truth, chance)| {
                let wrong = std::array::from_fn(|own| (own == truth).then_some(chance));
                tree.beside(&Tree {
                    wrong,
                    penalty: chance * f64::from(self.penalties[truth][said]),
                    ..Tree::default()
                })
            })
        };
        let repair = worlds.iter().find_map(|world| self.rows[world.row].repair);
        let mut trees = self.answers().filter(|_| repair.is_none()).map(saying).collect_vec();
        let mut moves = Vec::from_iter(repair.map(|price| {
            (
                usize::MAX,
                price,
                [
                    worlds.iter().filter(|world| self.rows[world.row].repair.is_none()).cloned().collect(),
                    Vec::new(),
                ],
            )
        }));
        for (test, &cost) in self.costs.iter().enumerate() {
            if path.iter().filter(|&&made| made == test).count() < self.repeats[test].unwrap_or(1) as usize {
                moves.push((
                    test,
                    cost,
                    [true, false].map(|outcome| {
                        worlds.iter().filter_map(|world| self.showing(world, test, outcome)).collect_vec()
                    }),
                ));
            }
        }
        let chance: f64 = worlds.iter().map(|world| world.chance).sum();
        for (step, cost, parts) in moves.into_iter().filter(|_| path.len() < self.limit as usize) {
            let [ones, others] = parts.map(|part| self.trees(&part, &[path, &[step]].concat()));
            let both = ones.iter().cartesian_product(&others).map(|(one, other)| one.beside(other));
            trees.extend(both.map(|tree| Tree {
                mean: tree.mean + chance * f64::from(cost),
                worst: tree.worst + f64::from(cost),
                ..tree
            }));
        }
        trees
    }
}

#[test]
fn each_objective_and_the_front_are_those_of_brute_force() {
    let mut statuses = Vec::new();
    for seed in seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let clinic = Clinic::random(rng);
        let (worlds, puzzle) = (clinic.worlds(), clinic.file());
        let trees = clinic.trees(&worlds, &[]);
        let bounds = [(); ANSWERS + 1].map(|()| rng.choice([0, 5, 10, 20, 35, 60]).unwrap());
        let keeps = |wrong: Option<f64>, bound: u32, prior: f64| {
            wrong.is_none_or(|wrong| bound > 0 && wrong <= f64::from(bound) / 100.0 * prior + 1e-11)
        };
        let prior = |truth| {
            let named = worlds.iter().filter(|world| {
                clinic.rows[world.row].answer == truth && clinic.rows[world.row].repair.is_none()
            });
            named.map(|world| world.chance).sum()
        };
        let each = clinic.answers().map(|truth| format!("a{truth}: {}%", bounds[truth])).join(", ");
        type Keeps<'a> = &'a dyn Fn(&Tree) -> bool;
        let tolerances: [(String, Keeps); 3] = [
            (String::new(), &|_| true),
            (format!("errors: {}%", bounds[ANSWERS]), &|tree| {
                keeps(tree.wrong.iter().flatten().copied().reduce(|a, b| a + b), bounds[ANSWERS], 1.0)
            }),
            (format!("errors: {{{each}}}"), &|tree| {
                clinic.answers().all(|truth| keeps(tree.wrong[truth], bounds[truth], prior(truth)))
            }),
        ];
        for ((errors, is_kept), objective) in tolerances.iter().cartesian_product([
            Objective::Worst,
            Objective::Mean,
            Objective::Errors,
            Objective::Risk,
        ]) {
            let is_strict = errors.is_empty() && matches!(objective, Objective::Worst | Objective::Mean);
            let value = |tree: &Tree| match objective {
                Objective::Worst => tree.worst,
                Objective::Mean => tree.mean,
                Objective::Errors => tree.errors(),
                _ => tree.mean + tree.penalty,
            };
            let allowed =
                trees.iter().filter(|tree| is_kept(tree) && (!is_strict || tree.wrong == [None; ANSWERS]));
            statuses.push(solve(
                &format!("{puzzle}{errors}"),
                objective,
                allowed.map(value).reduce(f64::min),
            ));
        }

        let front = program(&puzzle).front(|| false).unwrap();
        let is_as_good =
            |[cost, errors]: [f64; 2], other: [f64; 2]| cost <= other[0] + 1e-9 && errors <= other[1] + 1e-9;
        let (all, points) =
            (trees.iter().map(|tree| [tree.mean, tree.errors()]).collect_vec(), front.points());
        assert!(
            front.is_complete()
                && all.iter().all(|&tree| points.iter().any(|&point| is_as_good(point, tree))),
            "{puzzle}"
        );
        assert!(points.iter().all(|&point| all.iter().any(|&tree| is_as_good(tree, point))), "{puzzle}");
        assert!(
            points.iter().tuple_windows().all(|(a, b)| a[0] < b[0] && a[1] > b[1]),
            "{points:?}\n{puzzle}"
        );
        // The bound that is printed beside a point leads to that point.
        for ([_, _, bound], &[cost, _]) in front.listed().1.iter().zip(points).filter(|_| points.len() < 14) {
            solve(&format!("{puzzle}errors: {bound}"), Objective::Mean, Some(cost));
        }
    }
    let counts = statuses.into_iter().counts_by(|status| status == Status::Optimal);
    assert!(counts[&true] > 1000 && counts[&false] > 500, "{counts:?}");
}
