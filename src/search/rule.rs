//! The rules: each asks whichever question scores best on the cases left, looking no further.

use super::Searchable;
use super::tally::{Tally, entropy};
use crate::diagnostic::{Diagnostic, too_much_work};
use crate::limits;
use crate::puzzle::{Amount, Puzzle, Situation};
use crate::source::Stop;
use crate::strategy::{Rule, Strategy};
use crate::verify::{Run, verify};

const ENTROPY_TOLERANCE: f64 = 1e-9;

/// Verifies a strategy, with the rules in it worked out unless `stop` says to give up.
pub fn run<P: Searchable>(puzzle: &P, strategy: &Strategy<P>, stop: &Stop) -> Result<Run<P>, Diagnostic> {
    verify(puzzle, strategy, &|puzzle, rule, situation, work| advise(puzzle, rule, situation, work, stop))
}

pub fn advise<P: Searchable>(
    puzzle: &P,
    rule: Rule,
    situation: Situation<P>,
    work: &mut u64,
    stop: &Stop,
) -> Result<Option<P::Question>, Diagnostic> {
    if stop() {
        return Err(Diagnostic::stopped());
    }
    if rule == Rule::Halve {
        return Ok(puzzle.halve(situation.cases));
    }
    let mut ballot = Ballot { puzzle, rule, situation, work, stop, leader: None };
    puzzle.nominate(&mut ballot)?;
    Ok(ballot.leader.map(|leader| leader.question))
}

/// Keeps the best of the questions offered to it.
pub struct Ballot<'a, P: Puzzle> {
    puzzle: &'a P,
    rule: Rule,
    pub situation: Situation<'a, P>,
    work: &'a mut u64,
    pub stop: &'a Stop<'a>,
    leader: Option<Leader<P>>,
}

struct Leader<P: Puzzle> {
    question: P::Question,
    /// Lower is better. Counts are far below 2^53, so they are exact.
    score: f64,
    /// Settles a tie: lower is better.
    rank: u32,
}

impl<P: Puzzle> Ballot<'_, P> {
    /// Books the outcomes that are about to be worked out, so that too many are refused beforehand.
    pub fn book(&mut self, outcomes: u64) -> Result<(), Diagnostic> {
        self.foresee(outcomes).map(|()| *self.work += outcomes)
    }

    /// Refuses now if that many more outcomes would pass the limit.
    pub fn foresee(&self, outcomes: u64) -> Result<(), Diagnostic> {
        if self.work.saturating_add(outcomes) > limits::OUTCOMES { Err(too_much_work()) } else { Ok(()) }
    }

    /// Tries each of `questions` on every case.
    pub fn try_all(
        &mut self,
        questions: impl ExactSizeIterator<Item = P::Question>,
    ) -> Result<(), Diagnostic> {
        let Situation { cases, path } = self.situation;
        self.book((questions.len() as u64).saturating_mul(cases.len() as u64))?;
        let (puzzle, mut tally) = (self.puzzle, Tally::default());
        for question in questions.filter(|question| puzzle.objection(path, question).is_none()) {
            if (self.stop)() {
                return Err(Diagnostic::stopped());
            }
            let parts = tally.parts(puzzle, &question, cases);
            let hits = parts.iter().any(|part| Some(part.outcome) == puzzle.hit());
            if hits || parts.len() > 1 {
                self.weigh(
                    parts.iter().map(|part| (part.size, part.weight)),
                    u32::from(!hits),
                    puzzle.cost(&question),
                    || question,
                );
            }
            // No question beats one that can hit and leaves every case alone.
            if hits && parts.len() == cases.len() {
                break;
            }
        }
        Ok(())
    }

    /// Offers a useful question whose parts are known without trying it, in a puzzle without priors or
    /// costs. A tie goes to the lower `rank`, and then to the earlier offer.
    pub fn offer(&mut self, sizes: &[u32], rank: u32, question: impl FnOnce() -> P::Question) {
        self.weigh(
            sizes.iter().filter(|&&size| size > 0).map(|&size| (size.into(), size.into())),
            rank,
            1,
            question,
        );
    }

    /// `parts` are sizes and weights.
    fn weigh(
        &mut self,
        parts: impl Iterator<Item = (u64, Amount)> + Clone,
        rank: u32,
        cost: Amount,
        question: impl FnOnce() -> P::Question,
    ) {
        let sizes = parts.clone().map(|(size, _)| size);
        let (score, tolerance) = match self.rule {
            Rule::Parts => (-(sizes.count() as f64), 0.0),
            Rule::Expected => (sizes.map(|size| size * size).sum::<u64>() as f64, 0.0),
            Rule::Entropy => {
                let cost = cost as f64 / self.puzzle.cost_unit().unwrap_or(1) as f64;
                (-entropy(parts.map(|(_, weight)| weight)) / cost, ENTROPY_TOLERANCE)
            }
            Rule::Minimax | Rule::Halve => (sizes.max().unwrap_or(0) as f64, 0.0),
        };
        let wins = |leader: &Leader<P>| {
            score < leader.score - tolerance || score <= leader.score + tolerance && rank < leader.rank
        };
        if self.leader.as_ref().is_none_or(wins) {
            self.leader = Some(Leader { question: question(), score, rank });
        }
    }
}
