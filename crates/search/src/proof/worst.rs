//! For the worst case, each question needs one outcome that defeats it.

use std::cmp::Reverse;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_certify::{NEVER, Rule, State, Survey};
use oddball_rules::Amount;

use super::{Live, Prover, live};

const KILLERS: usize = 24;

impl Prover<'_> {
    /// Establishes `target` for the state, if it holds.
    pub(super) fn defeat_all(
        &mut self,
        state: &State,
        survey: &Survey,
        target: Amount,
    ) -> Result<(), Diagnostic> {
        let ((symmetries, unlike), live, mut grounds) =
            (self.unlike(state, survey), live(survey), Vec::new());
        // The most even are the likeliest to succeed, which would end the attempt.
        let unevenness = |&&split: &&usize| {
            survey.splits[split].parts.iter().map(|part| part.1.len().pow(2)).sum::<usize>()
        };
        for split in unlike.iter().sorted_by_key(unevenness).map(|&split| &survey.splits[split]) {
            let rest = if target == NEVER { NEVER } else { target.saturating_sub(split.cost) };
            let game = &self.proof.game;
            let parts =
                game.parts(state, split).sorted_by_key(|part| Reverse(part.cases.len())).collect_vec();
            if rest == 0 || parts.iter().any(|part| survey.counter.bound(game, part) >= rest) {
                continue;
            }
            let Some(part) = self.too_much(&parts, rest, live.as_deref())? else { return Ok(()) };
            if target == NEVER && self.is_hopeless(state, part, live.as_deref())? {
                return Ok(());
            }
            grounds.extend(self.proof.known(part).1);
        }
        let symmetries = if grounds.is_empty() { Vec::new() } else { symmetries };
        self.establish(state, target, Rule::Questions(symmetries), grounds);
        Ok(())
    }

    /// A part that now has a lemma of at least `target`.
    fn too_much<'a>(
        &mut self,
        parts: &'a [State],
        target: Amount,
        live: Live,
    ) -> Result<Option<&'a State>, Diagnostic> {
        if let Some(part) = parts.iter().find(|part| self.proof.known(part).0 >= target) {
            return Ok(Some(part));
        }
        let is_within = |&(part, killer): &(&State, usize)| {
            let lemma = &self.proof.lemmas[killer];
            lemma.at_least >= target && self.proof.contains(part, &lemma.state)
        };
        if let Some((part, killer)) = parts.iter().cartesian_product(self.killers.clone()).find(is_within) {
            self.establish(part, target, Rule::Subset(killer), vec![killer]);
            return Ok(Some(part));
        }
        for part in parts {
            if self.raise(part, target, live)? >= target {
                self.killers.truncate(KILLERS);
                self.killers.splice(..0, self.proof.known(part).1);
                return Ok(Some(part));
            }
        }
        Ok(None)
    }
}
