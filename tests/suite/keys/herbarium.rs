//! Random DELTA matrices, against a search that lists every specimen that there could be.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;
use oddball::{Format, Objective, RenderOptions, SolveOptions, Status, Verdict};

use super::{delta, load};
use crate::support::seeds;

struct Herbarium {
    states: Vec<usize>,
    /// For each character: an earlier one, and its state with which this does not apply.
    controls: Vec<Option<(usize, usize)>>,
    /// For each taxon and character, the states that it may show. None means that it does not apply.
    cells: Vec<Vec<Vec<usize>>>,
    is_two_way: bool,
}

struct Specimen {
    taxon: usize,
    chance: f64,
    shows: Vec<Option<usize>>,
}

impl Herbarium {
    fn random(rng: &mut Rng) -> Self {
        let states = (0..rng.usize(3..5)).map(|_| rng.usize(2..5)).collect_vec();
        let control =
            |number| (number > 0 && rng.u8(..3) == 0).then(|| (rng.usize(..number), rng.usize(..2)));
        let controls = (0..states.len()).map(control).collect();
        let taxa = rng.usize(2..6);
        let mut cell = |&count: &usize| match rng.u8(..14) {
            0 => Vec::new(),
            1 => (0..count).collect(),
            2..=4 => [rng.usize(..count), rng.usize(..count)].into_iter().sorted().dedup().collect(),
            _ => vec![rng.usize(..count)],
        };
        let cells = (0..taxa).map(|_| states.iter().map(&mut cell).collect()).collect();
        Self { states, controls, cells, is_two_way: rng.bool() }
    }

    fn files(&self) -> [String; 3] {
        let counts = self.states.iter().zip(1..).map(|(count, number)| format!("{number},{count}")).join(" ");
        let rule = |(control, number): (&Option<(usize, usize)>, usize)| {
            control.map(|(other, state)| format!("{},{}:{number}", other + 1, state + 1))
        };
        let rules = self.controls.iter().zip(1..).filter_map(rule).join(" ");
        let character = |(&count, number): (&usize, usize)| {
            format!(
                "#{number}. part {number}/\n{}",
                (1..=count).map(|state| format!(" {state}. form {state}/\n")).join("")
            )
        };
        let attribute = |(cell, number): (&Vec<usize>, usize)| match &cell[..] {
            [] => format!("{number},-"),
            states => format!("{number},{}", states.iter().map(|state| state + 1).join("/")),
        };
        let item = |(taxon, cells): (usize, &Vec<_>)| {
            format!("# T{taxon}/ {}\n", cells.iter().zip(1..).map(attribute).join(" "))
        };
        [
            format!(
                "*NUMBER OF CHARACTERS {}\n*NUMBERS OF STATES {counts}\n*DEPENDENT CHARACTERS {rules}",
                self.states.len()
            ),
            format!("*CHARACTER LIST\n{}", self.states.iter().zip(1..).map(character).join("")),
            format!("*ITEM DESCRIPTIONS\n{}", self.cells.iter().enumerate().map(item).join("")),
        ]
    }

    fn specimens(&self) -> Vec<Specimen> {
        let of_taxon = |(taxon, cells): (usize, &Vec<Vec<usize>>)| {
            let choices = |cell: &Vec<usize>| {
                if cell.is_empty() { vec![None] } else { cell.iter().copied().map(Some).collect() }
            };
            let all = cells.iter().map(choices).multi_cartesian_product().collect_vec();
            let chance = 1.0 / (all.len() * self.cells.len()) as f64;
            all.into_iter().map(move |mut shows| {
                for (number, (other, state)) in
                    self.controls.iter().enumerate().filter_map(|(number, own)| Some((number, (*own)?)))
                {
                    shows[number] = shows[number].filter(|_| shows[other].is_some_and(|own| own != state));
                }
                Specimen { taxon, chance, shows }
            })
        };
        self.cells.iter().enumerate().flat_map(of_taxon).collect()
    }

    /// The least worst case, and the least mean.
    fn best(
        &self,
        all: &[Specimen],
        left: Vec<usize>,
        known: &mut HashMap<Vec<usize>, [f64; 2]>,
    ) -> [f64; 2] {
        if left.iter().map(|&own| all[own].taxon).all_equal() || known.contains_key(&left) {
            return known.get(&left).copied().unwrap_or([0.0; 2]);
        }
        let mut best = [f64::INFINITY; 2];
        for number in
            (0..self.states.len()).filter(|&number| left.iter().all(|&own| all[own].shows[number].is_some()))
        {
            for division in 0..if self.is_two_way { 1 << self.states[number] } else { 1 } {
                let outcome = |&own: &usize| {
                    all[own].shows[number]
                        .map(|state| if self.is_two_way { division >> state & 1 } else { state })
                };
                let parts = left.iter().copied().into_group_map_by(outcome);
                if parts.len() > 1 {
                    let start = [1.0, left.iter().map(|&own| all[own].chance).sum()];
                    let below = parts.into_values().map(|part| self.best(all, part, known));
                    let [worst, mean] = below
                        .fold(start, |[worst, mean], own| [f64::max(worst, 1.0 + own[0]), mean + own[1]]);
                    best = [best[0].min(worst), best[1].min(mean)];
                }
            }
        }
        *known.entry(left).or_insert(best)
    }
}

#[test]
fn the_best_key_is_that_of_brute_force_and_its_couplets_read_back() {
    let mut solved = 0;
    for seed in seeds(400) {
        let herbarium = Herbarium::random(&mut Rng::with_seed(seed));
        let (files, specimens) = (herbarium.files(), herbarium.specimens());
        let best = herbarium.best(&specimens, (0..specimens.len()).collect(), &mut HashMap::new());
        let settings =
            format!("file: d, questions: {}", if herbarium.is_two_way { "two-way" } else { "any" });
        let (context, files) =
            (format!("{seed} {settings}\n{}", files.join("\n")), delta(files.each_ref().map(String::as_str)));
        for (objective, best) in [Objective::Worst, Objective::Mean].into_iter().zip(best) {
            let mut options = SolveOptions::default();
            (options.objective, options.threads) = (Some(objective), Some(1));
            let solve = |settings: &str| {
                let solution =
                    load(settings, "todo", &files).and_then(|program| program.solve(&options, || false));
                solution.unwrap_or_else(|error| panic!("{error}\n{context}"))
            };
            let solution = solve(&settings);
            let found = solution.lower_bound().filter(|_| solution.status() == Status::Optimal);
            assert!(
                found.map_or(best.is_infinite() && solution.status() == Status::Impossible, |found| (found
                    - best)
                    .abs()
                    < 1e-9),
                "{found:?} {best} {context}"
            );
            solved += usize::from(found.is_some());

            let settings = format!("{settings}, ties: group");
            let grouped = solve(&settings);
            assert_eq!(grouped.status(), Status::Optimal, "{context}");
            let tree = grouped.yaml().unwrap().split_once("strategy:").unwrap().1;
            let program = load(&settings, tree, &files).unwrap();
            for format in [Format::Couplets, Format::CoupletsMarkdown, Format::KeyBase] {
                let mut options = RenderOptions::default();
                (options.format, options.confirm) = (format, 2);
                let key = program.render(&options).unwrap();
                let (text, _) = program
                    .import("key", key.as_bytes(), "")
                    .unwrap_or_else(|error| panic!("{error}\n{key}\n{context}"));
                let again = load(&settings, text.split_once("strategy:").unwrap().1, &files).unwrap().check();
                assert_eq!(again.verdict(), Verdict::Proved, "{key}\n{context}");
                assert!(again.mean().unwrap() <= grouped.report().mean().unwrap() + 1e-9, "{key}\n{context}");
            }
        }
    }
    assert!((250..700).contains(&solved), "{solved}");
}
