//! Random games against brute force, with every [gate](crate::gates) open.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{
    Amount, Case, Ending, Laws, Model, Outcome, Question, Rules, Seen, Situation, Step, observe_each,
};

use super::{Guessable, Lane, Lanes, guesser};
use crate::{Goal, Limits, Meter, NEVER, SMALL_MEMORY, Total};

/// The first guesses hit one case each.
struct Game {
    /// For each guess and case.
    outcomes: Vec<Vec<Outcome>>,
    hit: Outcome,
    weights: Vec<Amount>,
    /// In hard mode, a guess that cannot hit is banned by a step if this number says so.
    bans: Option<u32>,
}

impl Game {
    fn random(rng: &mut Rng) -> Self {
        // Each takes another form of panel.
        let hit = [3, 4, 20, 70, 300][rng.usize(..5)];
        let (cases, shown) = (rng.usize(3..=10), rng.u32(2..=3));
        let guess =
            |guess| (0..cases).map(|case| if case == guess { hit } else { rng.u32(..shown) }).collect();
        let mut outcomes: Vec<Vec<Outcome>> = (0..cases + 3).map(guess).collect();
        // Repeats, so that a smaller panel pays.
        outcomes.extend(vec![outcomes[cases].clone(); rng.usize(..20)]);
        let most = if rng.bool() { 1 } else { 9 };
        let weights = (0..cases).map(|_| rng.u128(1..=most)).collect();
        Self { outcomes, hit, weights, bans: rng.bool().then(|| rng.u32(1..100)) }
    }

    fn bans(&self, asked: u32, shown: Outcome, guess: u32) -> bool {
        let can_hit = self.outcomes[asked as usize].get(guess as usize) == Some(&shown);
        !can_hit && self.bans.is_some_and(|seed| (seed * (asked + 1) + 7 * shown + guess * guess) % 5 < 2)
    }

    fn parts(&self, cases: &[Case], guess: u32) -> impl Iterator<Item = (Outcome, Vec<Case>)> {
        let parts =
            cases.iter().copied().into_group_map_by(|&case| self.outcomes[guess as usize][case as usize]);
        parts.into_iter().sorted().filter(|part| part.0 != self.hit)
    }

    /// The least total, by trying every legal guess that splits the cases or hits.
    fn brute_force(&self, cases: &[Case], path: &[Step], steps: u32) -> Option<Total> {
        let legal = (0..self.guesses())
            .filter(|&guess| self.objection(Situation { cases: &[], path }, &guess.into()).is_none());
        let total = |guess: u32| {
            let below = self.parts(cases, guess).map(|(outcome, part)| {
                let path = [path, &[(guess.into(), outcome)]].concat();
                (part.len() < cases.len()).then(|| self.brute_force(&part, &path, steps - 1))?
            });
            Some(self.weight(Situation { cases, path }) + below.sum::<Option<Total>>()?)
        };
        legal.filter(|_| steps > 0).filter_map(total).min()
    }

    /// The total of a tree as a search gives it, which must keep to the rules and the steps.
    fn total(
        &self,
        tree: &mut impl Iterator<Item = Question>,
        cases: &[Case],
        path: &[Step],
        steps: u32,
    ) -> Total {
        let guess = if let &[case] = cases { case.into() } else { tree.next().unwrap() };
        assert!(steps > 0 && self.objection(Situation { cases: &[], path }, &guess).is_none());
        let below = self.parts(cases, guess.number());
        let below = below.map(|(outcome, part)| {
            self.total(tree, &part, &[path, &[(guess.clone(), outcome)]].concat(), steps - 1)
        });
        self.weight(Situation { cases, path }) + below.sum::<Total>()
    }
}

impl Rules for Game {
    fn cases(&self) -> u32 {
        self.weights.len() as u32
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok((0..self.guesses()).map(Question::from).collect())
    }

    fn objection(&self, Situation { path, .. }: Situation, guess: &Question) -> Option<String> {
        path.iter().any(|(asked, shown)| self.bans(asked.number(), *shown, guess.number())).then(String::new)
    }

    fn observe(&self, at: Situation, guess: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        observe_each(at, seen, |case| self.outcomes[guess.number() as usize][case as usize])
    }

    fn weight(&self, at: Situation) -> Amount {
        at.cases.iter().map(|&case| self.weights[case as usize]).sum()
    }

    fn has_priors(&self) -> bool {
        self.weights.iter().any(|&weight| weight != 1)
    }

    fn history(&self, at: Situation) -> Option<Vec<u32>> {
        self.bans.map(|_| at.path.iter().flat_map(|(guess, outcome)| [guess.number(), *outcome]).collect())
    }

    fn hit(&self) -> Option<Outcome> {
        Some(self.hit)
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Guess(case.into())
    }
}

impl Model for Game {
    fn laws(&self) -> Laws {
        Laws { always_legal: self.bans.is_none(), ..Laws::ALL }
    }

    fn branching(&self) -> u32 {
        3
    }
}

impl Guessable for Game {
    fn guesses(&self) -> u32 {
        self.outcomes.len() as u32
    }

    fn tabulate(&self, case: Case, row: Lanes) {
        let outcomes = self.outcomes.iter().map(|outcomes| outcomes[case as usize]);
        match row {
            Lanes::Bytes(row) => row.iter_mut().zip(outcomes).for_each(|(cell, own)| *cell = Lane::of(own)),
            Lanes::Words(row) => row.iter_mut().zip(outcomes).for_each(|(cell, own)| *cell = Lane::of(own)),
        }
    }

    fn narrow(&self, asked: u32, shown: Outcome, legal: &mut [u64]) {
        (0..self.guesses())
            .filter(|&guess| self.bans(asked, shown, guess))
            .for_each(|guess| legal[0] &= !(1 << guess));
    }
}

#[test]
fn the_least_total_is_that_of_brute_force() {
    let mut solved = 0;
    for seed in 0..120 {
        let game = Game::random(&mut Rng::with_seed(seed));
        let cases = &Vec::from_iter(0..game.cases());
        // One memo serves all, as it does in a real search.
        let searcher = guesser(&game, SMALL_MEMORY).unwrap();
        for (steps, threads) in iproduct!([3, 4], [1, 2]) {
            let (start, limits) = (Situation { cases, path: &[] }, Limits { steps, ..Limits::ANY });
            let meter = &Meter::new(&|| false, threads);
            let total = |goal| {
                let found = searcher.search(start, limits, goal, NEVER, meter);
                assert!(found.complete);
                found.tree.map(|tree| game.total(&mut tree.into_iter(), cases, &[], steps))
            };
            let expected = game.brute_force(cases, &[], steps);
            assert_eq!(
                (total(Goal::Best), total(Goal::Any).is_some()),
                (expected, expected.is_some()),
                "{seed} {steps}"
            );
            assert!(searcher.bound(start, limits) <= expected.unwrap_or(NEVER));
            assert!(searcher.greedy(start, limits, meter).unwrap().is_some());
            solved += usize::from(expected.is_some());
        }
    }
    assert!((240..470).contains(&solved), "{solved}");
}
