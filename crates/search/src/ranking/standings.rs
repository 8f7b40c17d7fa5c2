//! The best few of a situation's questions.
//!
//! Counting rates them in batches, as a kind may have too many to list. A question is then searched only under
//! the cutoff that would bring it into the standings, so most fall to a bound. No question beats the best line of
//! the situation itself, so the rest of the list is not looked at once the standings are full of such.

use itertools::Itertools;
use oddball_rules::{Amount, Forks, Partition, Question, Situation, is_skipped};

use super::judge::{Judge, count};
use super::line::Line;
use crate::{NEVER, Objective, Stopped};

/// The outcomes worked out for one batch: all of Wordle's.
const BATCH: usize = 1 << 25;

pub struct Standings {
    /// How many are wanted.
    top: usize,
    /// Each line with its score and its question's place in the puzzle's order, sorted by those.
    entries: Vec<((Amount, usize), Line)>,
    /// The best that is known of the situation itself, and whether nothing is better.
    pub best: Option<Line>,
    pub is_proved: bool,
}

struct Rated {
    place: usize,
    question: Question,
    /// A lower bound for its score.
    bound: Amount,
    /// Lower is more promising.
    promise: (Amount, u64),
}

impl Standings {
    /// `best` is any line within the limits.
    pub fn new(top: usize, best: Option<Line>) -> Self {
        Self { top, entries: Vec::new(), best, is_proved: false }
    }

    /// The lines, the best first. If the search was stopped, the situation's own may be ahead of them all.
    pub fn lines(self, objective: Objective) -> Vec<Line> {
        let leads =
            |best: &Line| self.entries.first().is_none_or(|((score, _), _)| best.score(objective) < *score);
        let best = self.best.filter(leads);
        let lines = best.into_iter().chain(self.entries.into_iter().map(|(_, line)| line));
        lines.unique_by(|line| line.first.clone()).take(self.top).collect()
    }

    /// Ranks all the questions after which the limits can be kept, but for those `taken`.
    pub fn fill(&mut self, judge: &Judge, taken: &[Line]) -> Result<(), Stopped> {
        let is_free = |question: &Question| taken.iter().all(|line| line.first.as_ref() != Some(question));
        let choices = judge.puzzle.choices(judge.at, judge.meter);
        // Without a list there is still a best line to show.
        let choices = choices.or_else(|Stopped| self.prove(judge).and(Err(Stopped)))?;
        let size = choices.size_hint().0.max(64).min(BATCH / judge.at.cases.len()).max(1);
        let mut choices = choices
            .filter(|question| is_free(question) && !is_skipped(judge.puzzle, judge.skipped, question))
            .enumerate()
            .peekable();

        // Quick lines for the most promising give every later search a cutoff, and a stopped one a ranking.
        let (mut batch, is_alone) = (Vec::new(), self.top == 1 && taken.is_empty());
        if !is_alone {
            batch = self.rate(judge, choices.by_ref().take(size), NEVER)?;
            for Rated { place, question, .. } in batch.iter().take(self.top) {
                let line = judge.greedy(Some(question))?.filter(|line| line.fits(judge.limits));
                self.enter(*place, line, judge.objective);
            }
        }
        // For the mean of questions that are all in hand, what follows is itself the search of the situation.
        let is_needless = judge.objective == Objective::Mean && !is_alone && choices.peek().is_none();
        let floor = if is_needless { 0 } else { self.prove(judge)? };
        let ceiling = if is_alone { floor + 1 } else { NEVER };

        loop {
            for Rated { place, question, bound, .. } in batch {
                let (floor, cutoff) = (floor.max(bound), self.cutoff(place).min(ceiling));
                if floor < cutoff {
                    let entered = self.entries.iter().position(|((_, other), _)| *other == place);
                    let mut line = entered.map(|index| self.entries.remove(index).1);
                    let ending = judge.improve(Some(&question), floor, cutoff, &mut line);
                    self.enter(place, line, judge.objective);
                    ending?;
                }
            }
            if self.cutoff(usize::MAX) <= floor {
                return Ok(());
            } else if choices.peek().is_none() {
                // A list that ran out of time looks like one that ended.
                return if judge.meter.has_run_out() { Err(Stopped) } else { Ok(()) };
            }
            batch = self.rate(judge, choices.by_ref().take(size), ceiling.min(self.cutoff(usize::MAX)))?;
        }
    }

    /// Settles the situation itself, and gives its score.
    fn prove(&mut self, judge: &Judge) -> Result<Amount, Stopped> {
        judge.improve(None, 0, NEVER, &mut self.best)?;
        self.is_proved = true;
        Ok(self.best.as_ref().map_or(NEVER, |best| best.score(judge.objective)))
    }

    /// What the question at `place` must score under to be in the standings.
    fn cutoff(&self, place: usize) -> Amount {
        let last = self.entries.get(self.top - 1);
        last.map_or(NEVER, |&((score, other), _)| score + Amount::from(place <= other))
    }

    fn enter(&mut self, place: usize, line: Option<Line>, objective: Objective) {
        let Some(line) = line else { return };
        let key = (line.score(objective), place);
        self.entries.insert(self.entries.partition_point(|(other, _)| *other < key), (key, line));
        self.entries.truncate(self.top);
    }

    /// The questions that are legal, tell something and may score under `cutoff`, in the order in which to
    /// settle them.
    fn rate(
        &self,
        judge: &Judge,
        questions: impl Iterator<Item = (usize, Question)>,
        cutoff: Amount,
    ) -> Result<Vec<Rated>, Stopped> {
        let (puzzle, mut rated) = (judge.puzzle, Vec::new());
        let questions = questions.filter(|(_, question)| !judge.dismisses(question, cutoff)).collect_vec();
        if questions.is_empty() {
            return judge.meter.tick(1000).map(|()| rated);
        }
        let cases = &judge.at.cases.iter().copied().sorted_by_key(|&case| puzzle.class(case)).collect_vec();
        let at = Situation { cases, ..judge.at };
        let (weight, forks, hit) =
            (puzzle.weight(at), puzzle.forks() != Forks::Never || puzzle.moves(), puzzle.hit());
        let mut partition = Partition::default();
        for (place, question) in questions {
            judge.meter.tick(200 + 30 * cases.len() as u64)?;
            if puzzle.objection(at, &question).is_some() {
                continue;
            }
            partition.split(puzzle, at, &question).map_err(|_| Stopped)?;
            if !partition.has(hit) && !partition.is_telling(puzzle, at, &question) {
                continue;
            }
            let cost = puzzle.cost(at.path, &question);
            let (mut steps, mut total, mut squares) = (1, cost * weight, 0);
            partition.for_each(at, &question, forks, |outcome, part| {
                if Some(outcome) != hit {
                    let (own_steps, own_total) = count(puzzle, part);
                    (steps, total) = (steps.max(1 + own_steps), total + own_total);
                    squares += (part.cases.len() as u64).pow(2);
                }
            });
            let (bound, promise) = match (judge.objective, puzzle.cost_unit()) {
                (Objective::Worst, None) => (steps.into(), 0),
                (Objective::Worst, Some(_)) => (cost, 0),
                (_, None) => (total, total),
                (_, Some(_)) => (total, 0),
            };
            if steps <= judge.limits.steps {
                rated.push(Rated { place, question, bound, promise: (promise, squares) });
            }
        }
        rated.sort_by_key(|rated| rated.promise);
        // Worst cases often tie, and then the earliest win. A few promising ones go first, to set the cutoff.
        if judge.objective == Objective::Worst {
            let leaders = if self.entries.is_empty() { self.top.min(rated.len()) } else { 0 };
            rated[leaders..].sort_by_key(|rated| rated.place);
        }
        Ok(rated)
    }
}
