//! Short searches that judge a position of a game.

use crate::puzzle::{Case, Ending, Outcome, Path, Puzzle, Situation, partition};
use crate::search::{Clock, Room, SMALL_MEMORY, Searchable, Searcher, Stopped};

/// About a second of thought for each reply.
const ALLOWANCE: u64 = 1_000_000_000;

pub struct Coach<'a, P: Puzzle> {
    puzzle: &'a P,
    searcher: Box<dyn Searcher<P> + 'a>,
}

pub fn fresh_clock() -> Clock<'static> {
    Clock::of_work(ALLOWANCE)
}

impl<'a, P: Searchable> Coach<'a, P> {
    pub fn new(puzzle: &'a P) -> Self {
        Self { puzzle, searcher: puzzle.searcher(SMALL_MEMORY) }
    }

    /// The fewest steps that are sure to finish, and a question that starts them. Nothing finishes cases
    /// that cannot be separated, which counts as `u32::MAX`.
    pub fn best(
        &self,
        situation: Situation<P>,
        clock: &Clock,
    ) -> Result<(u32, Option<P::Question>), Stopped> {
        if self.puzzle.settled(situation.cases) {
            return Ok(match self.puzzle.ending(situation.cases[0]) {
                Ending::Guess(guess) => (1, Some(guess)),
                Ending::Name(_) => (0, None),
            });
        }
        for steps in 1..=situation.cases.len() as u32 {
            clock.tick(1000)?;
            if let Some(question) = self.searcher.way(situation, Room::within(Some(steps), 0), clock)? {
                return Ok((steps, Some(question)));
            }
        }
        Ok((u32::MAX, None))
    }

    /// A good question, for when the best takes too long to find.
    pub fn good(&self, situation: Situation<P>) -> Option<P::Question> {
        self.searcher.hunch(situation, Room::ANY, &fresh_clock()).ok().flatten()
    }

    /// A question that shows the notation without giving the best one away.
    pub fn example(&self, situation: Situation<P>) -> Option<P::Question> {
        let is_open = !self.puzzle.settled(situation.cases);
        is_open.then(|| self.searcher.openings(situation, 100, &fresh_clock()).pop()).flatten()
    }

    /// The steps that each outcome of `question`, other than the hit, would leave to be taken.
    pub fn consequences(
        &self,
        cases: &[Case],
        path: &Path<P>,
        question: &P::Question,
        clock: &Clock,
    ) -> Vec<(Outcome, usize, Option<u32>)> {
        let parts = partition(self.puzzle, question, cases)
            .into_iter()
            .filter(|(outcome, _)| Some(*outcome) != self.puzzle.hit());
        let judge = |(outcome, cases): (Outcome, Vec<Case>)| {
            let path = [path, &[(question.clone(), outcome)]].concat();
            let steps =
                self.best(Situation { cases: &cases, path: &path }, clock).ok().map(|(steps, _)| steps);
            (outcome, self.puzzle.answers(&cases), steps)
        };
        parts.map(judge).collect()
    }

    /// Whether the situation can surely be finished in `steps`, and if a question is needed, which.
    pub fn within(
        &self,
        situation: Situation<P>,
        steps: u32,
        clock: &Clock,
    ) -> Result<Option<Option<P::Question>>, Stopped> {
        if self.puzzle.settled(situation.cases) {
            return self.best(situation, clock).map(|(least, question)| (least <= steps).then_some(question));
        }
        Ok(self.searcher.way(situation, Room::within(Some(steps), 0), clock)?.map(Some))
    }
}
