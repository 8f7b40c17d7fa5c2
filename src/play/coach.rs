//! Short searches that judge a position of a game.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::limits;
use oddball_rules::{Case, Ending, Forks, Outcome, Question, Situation, Step, is_finished};
use oddball_search::{
    Limits, Meter, Objective, Ranker, Ranking, SMALL_MEMORY, Searchable, Searcher, Stopped,
};

/// About a second of thought for each reply.
const ALLOWANCE: u64 = 1_000_000_000;

pub struct Coach<'a> {
    puzzle: &'a dyn Searchable,
    searcher: Box<dyn Searcher + 'a>,
}

pub fn fresh_meter() -> Meter<'static> {
    Meter::of_work(ALLOWANCE)
}

impl<'a> Coach<'a> {
    pub fn new(puzzle: &'a dyn Searchable) -> Result<Self, Diagnostic> {
        Ok(Self { puzzle, searcher: puzzle.searcher(SMALL_MEMORY, &Meter::of_work(u64::MAX))? })
    }

    /// What `next` would advise, as far as a short search can tell.
    pub fn hint(&self, situation: Situation, limit: Option<u32>) -> Ranking {
        let (puzzle, searcher) = (self.puzzle, &*self.searcher);
        let (ranker, meter) = (
            Ranker { puzzle, searcher, limit, objective: Objective::usual(puzzle), skipped: &[] },
            fresh_meter(),
        );
        let mut ranking = ranker.rank(situation, 1, &meter);
        ranker.polish(situation, &mut ranking, &meter);
        ranking
    }

    /// The fewest steps that are sure to finish. Nothing finishes cases that cannot be separated, which
    /// counts as `u32::MAX`.
    pub fn fewest_steps(&self, situation: Situation, meter: &Meter) -> Result<u32, Stopped> {
        // Unless cases can fork, each step rules one out.
        let most = if self.puzzle.forks() == Forks::Never && self.puzzle.laws().must_tell {
            situation.cases.len() as u32
        } else {
            limits::PATH_STEPS
        };
        for steps in 0..=most {
            meter.tick(1000)?;
            if self.within(situation, steps, meter)?.is_some() {
                return Ok(steps);
            }
        }
        Ok(u32::MAX)
    }

    /// A question that shows the notation without giving the best one away.
    pub fn example(&self, situation: Situation) -> Option<Question> {
        let is_open = !self.puzzle.settled(situation);
        is_open.then(|| self.searcher.openings(situation, 100, &fresh_meter()).pop()).flatten()
    }

    /// The steps that each outcome of `question`, other than the hit, would leave to be taken.
    pub fn consequences(
        &self,
        parts: &[(Outcome, Vec<Case>)],
        path: &[Step],
        question: &Question,
        meter: &Meter,
    ) -> Vec<(Outcome, usize, Option<u32>)> {
        let parts = parts.iter().filter(|(outcome, _)| Some(*outcome) != self.puzzle.hit());
        let judge = |&(outcome, ref cases): &(Outcome, Vec<Case>)| {
            let path = [path, &[(question.clone(), outcome)]].concat();
            let steps = self.fewest_steps(Situation { cases, path: &path }, meter).ok();
            (outcome, self.puzzle.answers(cases), steps)
        };
        parts.map(judge).collect()
    }

    /// Whether the situation can surely be finished in `steps`, and if a question is needed, which.
    pub fn within(
        &self,
        situation: Situation,
        steps: u32,
        meter: &Meter,
    ) -> Result<Option<Option<Question>>, Stopped> {
        if is_finished(self.puzzle, situation) {
            return Ok(match self.puzzle.ending_of(situation.cases) {
                Ending::Guess(guess) => (steps > 0).then_some(Some(guess)),
                Ending::Name(_) => Some(None),
            });
        }
        Ok(self.searcher.first_question(situation, Limits::within(Some(steps), 0), meter)?.map(Some))
    }
}
