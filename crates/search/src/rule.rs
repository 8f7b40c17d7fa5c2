//! The rules: each asks whichever question scores best on the cases left, looking no further.

use oddball_base::diagnostic::{Diagnostic, too_much_work};
use oddball_base::limits;
use oddball_base::source::Stop;
use oddball_rules::strategy::Rule;
use oddball_rules::{Amount, Forks, Model, Partition, Question, Situation};

const ENTROPY_TOLERANCE: f64 = 1e-9;

/// Keeps the best of the questions offered to it.
pub struct Scorer<'a> {
    puzzle: &'a dyn Model,
    pub rule: Rule,
    pub situation: Situation<'a>,
    work: &'a mut u64,
    pub stop: &'a Stop<'a>,
    leader: Option<Leader>,
}

struct Leader {
    question: Question,
    /// Lower is better. Counts are far below 2^53, so they are exact.
    score: f64,
    /// Settles a tie: lower is better.
    rank: u32,
}

impl<'a> Scorer<'a> {
    pub fn new(
        puzzle: &'a dyn Model,
        rule: Rule,
        situation: Situation<'a>,
        work: &'a mut u64,
        stop: &'a Stop,
    ) -> Self {
        Self { puzzle, rule, situation, work, stop, leader: None }
    }

    pub fn best(self) -> Option<Question> {
        self.leader.map(|leader| leader.question)
    }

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
        questions: &mut dyn ExactSizeIterator<Item = Question>,
    ) -> Result<(), Diagnostic> {
        let (puzzle, at) = (self.puzzle, self.situation);
        self.book((questions.len() as u64).saturating_mul(at.cases.len() as u64))?;
        let (hit, forks) = (puzzle.hit(), puzzle.forks() != Forks::Never || puzzle.moves());
        let (mut partition, mut parts) = (Partition::default(), Vec::new());
        for question in questions.filter(|question| puzzle.objection(at, question).is_none()) {
            if (self.stop)() {
                return Err(Diagnostic::stopped());
            }
            partition.split(puzzle, at, &question)?;
            if !partition.is_telling(puzzle, at, &question) {
                continue;
            }
            parts.clear();
            partition.for_each(at, &question, forks, |_, part| {
                let weight = if self.rule == Rule::Entropy { puzzle.weight(part) } else { 0 };
                parts.push((part.cases.len() as u64, weight));
            });
            let (hits, cost) = (partition.has(hit), puzzle.cost(at.path, &question));
            self.weigh(parts.iter().copied(), u32::from(!hits), cost, || question);
            // At one price, no question beats one that can hit and leaves every case alone.
            if hits && parts.len() == at.cases.len() && !forks && puzzle.cost_unit().is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Offers a useful question whose parts are known without trying it, in a puzzle without priors or
    /// costs. A tie goes to the lower `rank`, and then to the earlier offer.
    pub fn offer(&mut self, sizes: &[u32], rank: u32, question: impl FnOnce() -> Question) {
        let parts = sizes.iter().filter(|&&size| size > 0).map(|&size| (size.into(), size.into()));
        self.weigh(parts, rank, 1, question);
    }

    /// Offers a useful question whose `parts`, as sizes and weights, are known.
    pub fn weigh(
        &mut self,
        parts: impl Iterator<Item = (u64, Amount)> + Clone,
        rank: u32,
        cost: Amount,
        question: impl FnOnce() -> Question,
    ) {
        let sizes = parts.clone().map(|(size, _)| size);
        let (score, tolerance) = match self.rule {
            Rule::Parts => (-(sizes.count() as f64), 0.0),
            Rule::Expected => (sizes.map(|size| size * size).sum::<u64>() as f64, 0.0),
            Rule::Entropy => {
                let cost = cost as f64 / self.puzzle.cost_unit().unwrap_or(1) as f64;
                (-entropy(parts.map(|(_, weight)| weight)) / cost.max(f64::EPSILON), ENTROPY_TOLERANCE)
            }
            Rule::Minimax | Rule::Own(_) => (sizes.max().unwrap_or(0) as f64, 0.0),
        };
        let wins = |leader: &Leader| {
            score < leader.score - tolerance || score <= leader.score + tolerance && rank < leader.rank
        };
        if self.leader.as_ref().is_none_or(wins) {
            self.leader = Some(Leader { question: question(), score, rank });
        }
    }
}

/// In bits.
pub fn entropy(weights: impl Iterator<Item = Amount> + Clone) -> f64 {
    // Converting from 128 bits is slow, and seldom needed.
    let float = |weight: Amount| u64::try_from(weight).map_or_else(|_| weight as f64, |weight| weight as f64);
    let whole = float(weights.clone().sum());
    weights
        .filter(|&weight| weight > 0)
        .map(|weight| float(weight) / whole)
        .map(|share| -share * share.log2())
        .sum()
}
