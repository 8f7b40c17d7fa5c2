//! A game whose table of outcomes would be too large: it is tabulated where few cases are left, and elsewhere
//! outcomes are worked out on demand.

use fastrand::Rng;
use oddball_rules::strategy::Rule;
use oddball_rules::{Case, Ending, Question, Situation, partition};

use super::Guessable;
use crate::gates::DRAFTED_FROM;
use crate::searcher::{Request, Searched};
use crate::{Limits, Meter, Scorer, Searcher, Stopped, Total};

/// How many of the guesses that can hit are tried for a greedy tree, where the puzzle is large.
const HITS: usize = 64;

pub struct BySize<'p> {
    pub puzzle: &'p dyn Guessable,
    /// With the most cases that it can take. Absent if the outcomes are too many to tabulate.
    pub fast: Option<(Box<dyn Searcher + 'p>, usize)>,
    pub slow: Box<dyn Searcher + 'p>,
}

impl BySize<'_> {
    fn suited(&self, situation: Situation) -> &dyn Searcher {
        match &self.fast {
            Some((fast, most_cases)) if situation.cases.len() <= *most_cases => &**fast,
            _ => &*self.slow,
        }
    }

    fn best_hit(&self, at: Situation, meter: &Meter) -> Result<Option<Question>, Stopped> {
        let hit = |case| if let Ending::Guess(guess) = self.puzzle.ending(case) { Some(guess) } else { None };
        let hits = Vec::from_iter(spread(at.cases, HITS).into_iter().filter_map(hit));
        let (mut work, stop) = (0, || meter.tick(30 * at.cases.len() as u64).is_err());
        let mut scorer = Scorer::new(self.puzzle, Rule::Entropy, at, &mut work, &stop);
        scorer.try_all(&mut hits.into_iter()).map_err(|_| Stopped)?;
        Ok(scorer.best())
    }

    /// Whether a guess that can hit leaves every case alone, or all but one pair. No other guess does better.
    fn is_unbeatable(&self, at: Situation, hit: &Question, limits: Limits) -> bool {
        let pairs = usize::from(limits.steps > 2);
        partition(self.puzzle, at, hit).is_ok_and(|parts| parts.len() + pairs >= at.cases.len())
    }
}

/// A fair sample of at most so many cases.
fn spread(cases: &[Case], most: usize) -> Vec<Case> {
    let mut sample = Rng::with_seed(0).choose_multiple(cases.iter().copied(), most);
    sample.sort_unstable();
    sample
}

impl Searcher for BySize<'_> {
    fn bound(&self, situation: Situation, limits: Limits) -> Total {
        self.suited(situation).bound(situation, limits)
    }

    fn greedy(&self, at: Situation, limits: Limits, meter: &Meter) -> Result<Option<Question>, Stopped> {
        let is_large = u64::from(self.puzzle.cases()) * u64::from(self.puzzle.guesses()) > DRAFTED_FROM;
        // Most nodes are small, and a row for each of their cases would be most of the work.
        if is_large
            && at.cases.len() <= HITS
            && let Some(hit) = self.best_hit(at, meter)?.filter(|hit| self.is_unbeatable(at, hit, limits))
        {
            return Ok(Some(hit));
        }
        match &self.fast {
            // A guess that splits a sample well splits the whole well.
            Some((fast, most_cases @ 2..)) => {
                fast.greedy(Situation { cases: &spread(at.cases, *most_cases), ..at }, limits, meter)
            }
            // With so many outcomes, a guess that can hit splits nearly as well as any.
            _ if is_large => self.best_hit(at, meter),
            _ => self.slow.greedy(at, limits, meter),
        }
    }

    fn settle(&self, situation: Situation, request: Request, meter: &Meter) -> Searched {
        self.suited(situation).settle(situation, request, meter)
    }

    fn openings(&self, situation: Situation, most: usize, meter: &Meter) -> Vec<Question> {
        self.suited(situation).openings(situation, most, meter)
    }

    fn sample(&self, situation: Situation, limits: Limits, rng: &mut Rng, meter: &Meter) -> Option<Question> {
        self.suited(situation).sample(situation, limits, rng, meter)
    }

    fn forget(&self) {
        self.fast.iter().for_each(|(fast, _)| fast.forget());
        self.slow.forget();
    }
}
