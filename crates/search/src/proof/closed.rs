//! Where what is hidden moves, an argument could go round in a circle.

use oddball_base::diagnostic::{Code, Diagnostic, broken_law};
use oddball_certify::{NEVER, Rule, State};
use oddball_rules::Amount;

use super::Prover;
use crate::{Limits, SMALL_MEMORY};

impl Prover<'_> {
    /// The bound of a state, if trying its questions in turn might never end.
    pub(super) fn without_circling(
        &mut self,
        state: &State,
        target: Amount,
    ) -> Result<Option<Amount>, Diagnostic> {
        if state.within.is_none() && target == NEVER {
            if self.is_lost(state)? {
                self.close(state)?;
            }
            return Ok(Some(self.proof.known(state).0));
        }
        if self.under_way.insert((self.proof.game.key(state), target)) {
            return Ok(None);
        }
        let error = Diagnostic::new(Code::Stopped, "questions that cost nothing can lead round in a circle");
        Err(error.hint("give every question a cost above 0"))
    }

    /// The search is only asked the way. The checker does not take its word.
    fn is_lost(&mut self, state: &State) -> Result<bool, Diagnostic> {
        let searcher = match &mut self.searcher {
            Some(searcher) => searcher,
            none => none.insert(self.puzzle.searcher(SMALL_MEMORY, self.meter)?),
        };
        Ok(!self.proof.game.is_over(state) && searcher.bound(state.at(), Limits::ANY) >= crate::NEVER)
    }

    /// Establishes a set of states, this one among them, that an opponent need never leave.
    fn close(&mut self, state: &State) -> Result<(), Diagnostic> {
        let mut next = self.proof.lemmas.len();
        self.establish(state, NEVER, Rule::Closed, Vec::new());
        while let Some(state) = self.proof.lemmas.get(next).map(|lemma| lemma.state.clone()) {
            next += 1;
            for split in self.proof.game.survey(&state, self.meter)?.splits {
                let mut parts: Vec<_> = self.proof.game.parts(&state, &split).collect();
                while parts.iter().all(|part| self.proof.known(part).0 < NEVER) {
                    let part = parts.pop().ok_or_else(|| broken_law("a state that is lost has a way out"))?;
                    if self.is_lost(&part)? {
                        self.establish(&part, NEVER, Rule::Closed, Vec::new());
                        break;
                    }
                }
            }
        }
        Ok(())
    }
}
