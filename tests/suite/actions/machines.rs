//! Random `custom` puzzles with `then`, shared hits and `any answer`, against a search that prunes nothing.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use itertools::Itertools;

use super::{Optimum, compare};

const STATES: usize = 5;
const QUESTIONS: usize = 4;
const HIT: u8 = 2;

/// Each state that is possible, with the weight that has come to it.
type Belief = BTreeMap<usize, u32>;

struct Machine {
    /// Of the starting states, which are the first few.
    weights: Vec<u32>,
    /// For each question and state.
    outcomes: Vec<Vec<u8>>,
    next: Option<Vec<Vec<Vec<usize>>>>,
    costs: Option<Vec<u32>>,
    /// For each state, unless it is a game.
    answers: Option<Vec<Vec<u8>>>,
    /// How often the outcome 1 may come up.
    lives: Option<u32>,
}

impl Machine {
    fn random(rng: &mut Rng) -> Self {
        let (is_game, ways) = (rng.bool(), rng.usize(..3));
        let mut table = |cell: &mut dyn FnMut(&mut Rng, usize, usize) -> Vec<usize>| {
            (0..QUESTIONS)
                .map(|question| (0..STATES).map(|state| cell(rng, question, state)).collect_vec())
                .collect_vec()
        };
        // What stays must have a question that hits it, and `lives` an outcome that comes up.
        let outcomes = table(&mut |rng, question, state| match () {
            () if is_game
                && (ways == 0 && question == state % QUESTIONS || state > 0 && rng.u8(..4) == 0) =>
            {
                vec![HIT.into()]
            }
            () => vec![if state == 0 { question % 2 } else { rng.usize(..2) }],
        });
        let next = table(&mut |rng, _, state| {
            (0..ways).map(|_| if rng.bool() { state } else { rng.usize(..STATES) }).unique().collect()
        });
        Self {
            weights: (0..rng.usize(2..=STATES)).map(|_| rng.u32(1..4)).collect(),
            outcomes: outcomes.iter().map(|row| row.iter().map(|cell| cell[0] as u8).collect()).collect(),
            next: (ways > 0).then_some(next),
            costs: rng.bool().then(|| (0..QUESTIONS).map(|_| rng.u32(1..5)).collect()),
            answers: (!is_game)
                .then(|| (0..STATES).map(|_| (0..rng.u8(1..3)).map(|_| rng.u8(..4)).collect()).collect()),
            lives: (rng.u8(..4) == 0).then(|| rng.u32(1..3)),
        }
    }

    fn file(&self) -> String {
        let part = |key: &str, value: Option<String>| {
            value.map(|value| format!(", {key}: {value}")).unwrap_or_default()
        };
        let cost = part("cost", self.costs.as_ref().map(|costs| format!("\"{costs:?}[q]\"")));
        let then = part("then", self.next.as_ref().map(|next| format!("{{s: \"{next:?}[q][s]\"}}")));
        let end = part("any answer", self.answers.as_ref().map(|answers| format!("\"{answers:?}[s]\"")));
        let end = if end.is_empty() { format!(", hit: {HIT}") } else { end };
        let lives = part("lives", self.lives.map(|lives| format!("{{1: {lives}}}")));
        let Self { weights, outcomes, .. } = self;
        format!(
            "puzzle: {{kind: custom, hidden: {{s: range({STATES})}}, where: s < {}, weight: \"{weights:?}[s]\"{end}{lives},\n  \
             questions: {{try: {{with: {{q: range({QUESTIONS})}}, outcome: \"{outcomes:?}[q][s]\"{cost}{then}}}}}}}\n",
            weights.len()
        )
    }

    fn after(&self, belief: &Belief, question: usize, outcome: u8) -> Belief {
        let mut after = Belief::new();
        for (&state, weight) in belief.iter().filter(|(state, _)| self.outcomes[question][**state] == outcome)
        {
            let next = self.next.as_ref().map_or(vec![state], |next| next[question][state].clone());
            let is_chosen = self.next.iter().flatten().flatten().any(|ways| ways.len() > 1);
            for state in next {
                let sum = after.entry(state).or_default();
                *sum = if is_chosen { 1 } else { *sum + weight };
            }
        }
        after
    }

    fn optimum(
        &self,
        belief: Belief,
        lost: u32,
        steps: u32,
        known: &mut HashMap<(Belief, u32, u32), Optimum>,
    ) -> Optimum {
        let is_named = |answers: &Vec<Vec<u8>>| {
            (0..4).any(|answer| belief.keys().all(|&state| answers[state].contains(&answer)))
        };
        if belief.is_empty() || self.answers.as_ref().is_some_and(is_named) {
            return [0.0; 2];
        } else if steps == 0 || Some(lost) == self.lives {
            return [f64::INFINITY; 2];
        } else if let Some(&known) = known.get(&(belief.clone(), lost, steps)) {
            return known;
        }
        let (weight, mut best) = (f64::from(belief.values().sum::<u32>()), [f64::INFINITY; 2]);
        for question in 0..QUESTIONS {
            let cost = f64::from(self.costs.as_ref().map_or(1, |costs| costs[question]));
            let [a, b] = [0, 1].map(|outcome| {
                let lost = lost + u32::from(outcome == 1 && self.lives.is_some());
                self.optimum(self.after(&belief, question, outcome), lost, steps - 1, known)
            });
            best = [best[0].min(cost + a[0].max(b[0])), best[1].min(cost * weight + a[1] + b[1])];
        }
        known.insert((belief, lost, steps), best);
        best
    }
}

#[test]
fn solve_next_and_certificates_agree_with_brute_force() {
    let solved = super::seeds(500).filter(|&seed| {
        let rng = &mut Rng::with_seed(seed);
        let (machine, limit) = (Machine::random(rng), rng.bool().then(|| rng.u32(1..6)));
        let start = machine.weights.iter().copied().enumerate().collect();
        let [worst, total] = machine.optimum(start, 0, limit.unwrap_or(40), &mut HashMap::new());
        let has_mean = machine.next.iter().flatten().flatten().all(|ways| ways.len() == 1);
        compare(
            &machine.file(),
            limit,
            Some([worst, total / f64::from(machine.weights.iter().sum::<u32>())]),
            has_mean,
        )
    });
    assert!((200..).contains(&solved.count()));
}
