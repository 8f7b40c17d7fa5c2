//! Each shortcut against a search that has none, on small random puzzles.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{Atom, Tabulable, Tabulator};
use crate::diagnostic::Diagnostic;
use crate::puzzle::{
    Amount, Answer, Case, Ending, Judgement, Model, Outcome, Question, Seen, Situation, Step, observe_each,
};
use crate::search::{Filling, Gap, Meter, Objective, SMALL_MEMORY, Task, fill};
use crate::strategy::{Action, Strategy};
use crate::verify::verify;

const HIT: Outcome = 1;

#[derive(Default)]
struct Sample {
    hidden: Vec<Vec<i64>>,
    /// For each question: its cost, and the outcome of each case.
    questions: Vec<(Amount, Vec<Outcome>)>,
    classes: Vec<u32>,
    weights: Vec<Amount>,
    is_game: bool,
    lives: Vec<(Outcome, u32)>,
}

impl Sample {
    /// Outcomes are made even, so that none is the hit.
    fn new<Q>(
        hidden: Vec<Vec<i64>>,
        asks: impl Iterator<Item = Q>,
        outcome: impl Fn(&Q, &[i64]) -> usize,
    ) -> Self {
        let column = |ask| (1, hidden.iter().map(|case| 2 * outcome(&ask, case) as Outcome).collect());
        let (questions, count) = (asks.map(column).collect(), hidden.len());
        Self {
            questions,
            classes: (0..count as u32).collect(),
            weights: vec![1; count],
            hidden,
            ..Self::default()
        }
    }

    fn sorting(items: usize) -> Self {
        let ranks = (0..items as i64).permutations(items).collect();
        Self::new(ranks, (0..items).combinations(2), |pair, rank| (rank[pair[0]] < rank[pair[1]]).into())
    }

    fn pools(people: i64, sick: impl Iterator<Item = Vec<i64>>) -> Self {
        Self::new(sick.collect(), (0..people).powerset(), |pool, sick| {
            sick.iter().any(|x| pool.contains(x)).into()
        })
    }

    fn codes(pegs: usize, colors: i64) -> Self {
        let codes = (0..pegs).map(|_| 0..colors).multi_cartesian_product().collect_vec();
        let placed = |guess: &Vec<i64>, code: &[i64]| guess.iter().zip(code).filter(|(a, b)| a == b).count();
        let mut game = Self { is_game: true, ..Self::new(codes.clone(), codes.into_iter(), placed) };
        game.questions.iter_mut().enumerate().for_each(|(case, question)| question.1[case] = HIT);
        game
    }

    fn answering(mut self, answer: impl Fn(&[i64]) -> u32) -> Self {
        self.classes = self.hidden.iter().map(|case| answer(case)).collect();
        self
    }

    fn selecting(items: usize, rank: i64) -> Self {
        Self::sorting(items).answering(|ranks| ranks.iter().position(|&own| own == rank).unwrap() as u32)
    }

    /// A puzzle with symmetries or without, and then changes that keep all of them, or some, or none.
    fn random(rng: &mut Rng) -> Self {
        let mut sample = match rng.u32(..9) {
            0 => Self::sorting(rng.usize(3..=4)),
            1 => Self::selecting(4, rng.i64(0..4)),
            2 => Self::pools(4, (0..4).combinations(2)),
            3 => Self::pools(3, (0..3).powerset()),
            4 => Self::codes(2, 3),
            5 => Self::codes(3, 2),
            6 => {
                let bits = (0..4).map(|_| 0..2).multi_cartesian_product().collect();
                let ones = rng.i64(1..4);
                Self::new(bits, 0..4, |&place, bits| bits[place] as usize)
                    .answering(|bits| (bits.iter().sum::<i64>() >= ones).into())
            }
            _ => {
                let (cases, outcomes) = (rng.usize(3..12), rng.usize(2..4));
                let column = |_| (0..cases).map(|_| rng.usize(..outcomes)).collect_vec();
                let columns = (0..5).map(column).collect_vec();
                Self::new((0..cases as i64).map(|case| vec![case]).collect(), columns.iter(), |own, case| {
                    own[case[0] as usize]
                })
            }
        };
        let (cases, questions) = (sample.hidden.len(), sample.questions.len());
        match rng.u32(..6) {
            0 => sample.weights = sample.hidden.iter().map(|case| 1 << case.len()).collect(),
            1 => sample.weights[rng.usize(..cases)] = 9,
            2 => sample.weights.fill_with(|| rng.u128(0..5)),
            _ => {}
        }
        match rng.u32(..6) {
            0 => sample
                .questions
                .iter_mut()
                .for_each(|own| own.0 = own.1.iter().filter(|&&x| x == 0).count() as Amount),
            1 => sample.questions[rng.usize(..questions)].0 = 5,
            2 => sample.questions.iter_mut().for_each(|own| own.0 = rng.u128(0..4)),
            _ => {}
        }
        match rng.u32(..8) {
            0 if !sample.is_game => sample.classes.fill_with(|| rng.u32(..3)),
            1 if !sample.is_game => sample.classes[0] = sample.classes[cases - 1],
            2 if !sample.is_game => sample.questions[0].1[rng.usize(..cases)] = 4,
            3 | 4 if sample.classes.iter().all_unique() && cases < 12 => {
                let cost = rng.u128(1..3);
                let guess = |hit| (cost, (0..cases).map(|case| Outcome::from(case == hit)).collect());
                sample.questions.extend((0..cases).map(guess));
                sample.is_game = true;
            }
            _ => {}
        }
        sample.lives = [0, 2]
            .into_iter()
            .filter_map(|fatal| (rng.u32(..5) == 0).then(|| (fatal, rng.u32(1..4))))
            .collect();
        sample
    }

    /// The least worst cost and the least total, trying every question at every step.
    fn unpruned(&self, cases: &[Case], lives: &[u32], steps: u32, known: &mut Known) -> Option<[Amount; 2]> {
        if cases.is_empty() || !self.is_game && self.settled(cases) {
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
        let task =
            Task { puzzle: self, searcher, gaps: &gaps, limit, objective, kept: 0, meter, report: &|_| {} };
        let (Filling::Found { strategy, optimal }, bounds) = fill(&task, strategy) else { return None };
        let run = verify(self, &strategy, &|_, _, _| Ok(None)).unwrap();
        assert!(run.proves(limit));
        let (mut worst, mut total) = (0, 0);
        run.for_each_visit(self, &mut |visit, path, spent| {
            let cost = visit.question.as_ref().map_or(0, |question| self.cost(path, question));
            worst = worst.max(spent);
            total += cost * self.weight(Situation { cases: run.slice(&visit.cases), path });
        });
        let value = if objective == Objective::Worst { worst } else { total };
        Some((value, bounds.lower_bound, optimal))
    }
}

type Known = HashMap<(Vec<Case>, Vec<u32>, u32), Option<[Amount; 2]>>;

impl Model for Sample {
    fn cases(&self) -> u32 {
        self.hidden.len() as u32
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        observe_each(at, seen, |case| self.questions[question.number() as usize].1[case as usize])
    }

    fn hit(&self) -> Option<Outcome> {
        self.is_game.then_some(HIT)
    }

    fn class(&self, case: Case) -> u32 {
        self.classes[case as usize]
    }

    fn ending(&self, case: Case) -> Ending {
        let hits = self.questions.iter().zip(0u32..).filter(|(own, _)| own.1[case as usize] == HIT);
        match hits.min_by_key(|(own, _)| own.0) {
            Some((_, guess)) => Ending::Guess(guess.into()),
            None => Ending::Name(self.class(case).into()),
        }
    }

    fn judge(&self, answer: &Answer, case: Case) -> Judgement {
        (answer.number() == self.class(case)).into()
    }

    fn restricts(&self) -> bool {
        !self.lives.is_empty()
    }

    fn objection(&self, path: &[Step], _: &Question) -> Option<String> {
        let is_spent =
            |&(fatal, count): &_| path.iter().filter(|step| step.1 == fatal).count() >= count as usize;
        self.lives.iter().any(is_spent).then(String::new)
    }

    fn weight(&self, at: Situation) -> Amount {
        at.cases.iter().map(|&case| self.weights[case as usize]).sum()
    }

    fn cost(&self, _: &[Step], question: &Question) -> Amount {
        self.questions[question.number() as usize].0
    }

    fn cost_unit(&self) -> Option<Amount> {
        self.questions.iter().any(|own| own.0 != 1).then_some(1)
    }

    fn branching(&self) -> u32 {
        self.questions.iter().map(|own| own.1.iter().unique().count() as u32).max().unwrap()
    }
}

impl Tabulable for Sample {
    fn questions(&self) -> Vec<Question> {
        (0..self.questions.len() as u32).map(Question::from).collect()
    }

    fn hidden(&self, case: Case, atoms: &mut Vec<Atom>) {
        let values = self.hidden[case as usize].iter().zip(0..);
        atoms.extend(values.map(|(&value, position)| Atom { variable: 0, position, value }));
    }

    fn lives(&self) -> Vec<u32> {
        self.lives.iter().map(|own| own.1).collect()
    }

    fn takes_life(&self, sort: usize, _: &Question, outcome: Outcome) -> bool {
        self.lives[sort].0 == outcome
    }
}

#[test]
fn the_optimum_is_that_of_unpruned_search() {
    let mut solved = 0;
    for seed in 0..250 {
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
    assert!((400..900).contains(&solved), "{solved}");
}

/// The sizes of the families, the mirrors and the classes.
fn found(sample: &Sample) -> (Vec<usize>, usize, usize) {
    let meter = Meter::of_work(u64::MAX);
    let table = super::tabulate(sample, &meter).unwrap().unwrap().table;
    let found = super::symmetry::find(sample, &table, &meter);
    let families = found.families.iter().map(|family| family.len() + 1).collect();
    (families, found.mirrors.len(), table.classes.iter().unique().count())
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
    let (mut pending, mut forms) = (vec![Vec::from_iter(0..120)], std::collections::HashSet::new());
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
    for (sample, objective, optimum, work) in [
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
