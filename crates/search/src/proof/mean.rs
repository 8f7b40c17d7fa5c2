//! For the mean, the bounds of each question's parts must add up to enough.

use std::cmp::Reverse;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_certify::{NEVER, Rule, Split, State, Survey};
use oddball_rules::Amount;

use super::{Prover, live};

/// A split, with what counting gives each of its parts.
struct Counted<'a> {
    split: &'a Split,
    bounds: Vec<Amount>,
    value: Amount,
}

impl Prover<'_> {
    /// Establishes `target` for the state, or else its exact value.
    pub(super) fn sum_all(
        &mut self,
        state: &State,
        survey: &Survey,
        target: Amount,
    ) -> Result<(), Diagnostic> {
        let ((symmetries, unlike), live) = (self.unlike(state, survey), live(survey));
        let (game, floor) = (&self.proof.game, self.proof.known(state).0);
        let count = |&split: &usize| {
            let split = &survey.splits[split];
            let bounds = game.parts(state, split).map(|part| survey.counter.bound(game, &part)).collect_vec();
            Counted { value: game.value(state, split.cost, bounds.iter().copied()), split, bounds }
        };
        let unevenness = |split: &Split| split.parts.iter().map(|part| part.1.len().pow(2)).sum::<usize>();
        let questions = unlike
            .iter()
            .map(count)
            .sorted_by_cached_key(|own| (own.value, unevenness(own.split)))
            .collect_vec();

        let mut best = target;
        for question in &questions {
            if question.value >= best || best <= floor {
                break;
            }
            let parts = self.proof.game.parts(state, question.split).collect_vec();
            let mut bounds = parts
                .iter()
                .zip(&question.bounds)
                .map(|(part, &counted)| counted.max(self.proof.known(part).0))
                .collect_vec();
            let value = |prover: &Self, bounds: &[Amount]| {
                prover.proof.game.value(state, question.split.cost, bounds.iter().copied())
            };
            // Small parts are quickly settled, and may spare the large ones.
            for place in (0..parts.len()).sorted_by_key(|&place| parts[place].cases.len()) {
                let sum = value(self, &bounds);
                if sum < best {
                    let needed = if best == NEVER { NEVER } else { bounds[place] + (best - sum) };
                    bounds[place] = self.raise(&parts[place], needed, live.as_deref())?.max(bounds[place]);
                }
            }
            best = best.min(value(self, &bounds));
        }
        if best > floor {
            let grounds =
                questions.iter().flat_map(|question| self.grounds_of(state, question, best)).collect_vec();
            let symmetries = if grounds.is_empty() { Vec::new() } else { symmetries };
            self.establish(state, best, Rule::Questions(symmetries), grounds);
        }
        Ok(())
    }

    /// The fewest lemmas with which a question comes to `target`.
    fn grounds_of(&self, state: &State, question: &Counted, target: Amount) -> Vec<usize> {
        let known = self
            .proof
            .game
            .parts(state, question.split)
            .filter(|_| question.value < target)
            .map(|part| self.proof.known(&part));
        let gains = known.zip(&question.bounds).map(|((bound, lemma), &counted)| {
            (if bound == NEVER { NEVER } else { bound.saturating_sub(counted) }, lemma)
        });
        let mut sum = question.value;
        let is_needed = |&(gain, _): &(Amount, Option<usize>)| {
            let is_short = sum < target;
            sum = sum.saturating_add(gain);
            is_short
        };
        gains.sorted_by_key(|gain| Reverse(gain.0)).take_while(is_needed).filter_map(|gain| gain.1).collect()
    }
}
