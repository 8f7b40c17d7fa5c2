//! Help from any situation: its best questions, and what one that was asked gave away.
//!
//! - `line` follows a strategy from the situation on, and gives its figures.
//! - `judge` finds the best line, after a given question or after any.
//! - `standings` keeps the best few questions, and settles no more than it must.

mod judge;
mod line;
mod standings;

use oddball_rules::{Amount, Forks, Question, Situation};

use self::judge::Judge;
pub use self::line::Line;
use self::standings::Standings;
use super::{Limits, Meter, NEVER, Objective, Searchable, Searcher, Stopped};

/// The work allowed for a first line once time has run out: about a second.
const OVERTIME: u64 = 1_000_000_000;

#[derive(Clone, Copy)]
pub struct Ranker<'a> {
    pub puzzle: &'a dyn Searchable,
    pub searcher: &'a dyn Searcher,
    /// The most steps from the start of the puzzle.
    pub limit: Option<u32>,
    pub objective: Objective,
    /// The questions that cannot be asked. The searcher leaves them out too.
    pub skipped: &'a [Question],
}

pub struct Ranking {
    /// The best first: those that keep the limit, and then those that do not. None if no strategy is known, or
    /// if the answer can be named.
    pub lines: Vec<Line>,
    /// A question that splits well, if time ran out before any strategy was found.
    pub hunch: Option<Question>,
    /// What they were ranked by.
    pub objective: Objective,
    /// Whether they are surely the best, in the right order.
    pub is_exact: bool,
    /// Whether no question surely beats the first.
    pub is_proved: bool,
    /// `None` if that is not known.
    pub within_limit: Option<bool>,
}

/// A question that was asked, beside the best that there was.
pub struct Comparison {
    /// Absent if no strategy follows the question, or time ran out before its best was found.
    pub asked: Option<Line>,
    /// The best that was found of the situation.
    pub best: Option<Line>,
    /// Whether the limit could be kept before the question and cannot after it.
    pub loses_limit: bool,
    pub is_exact: bool,
}

impl Ranker<'_> {
    fn judge<'a>(&'a self, at: Situation<'a>, meter: &'a Meter) -> Judge<'a> {
        let Self { puzzle, searcher, limit, objective, skipped } = *self;
        Judge {
            puzzle,
            searcher,
            skipped,
            objective,
            meter,
            at,
            limits: Limits::within(limit, at.path.len() as u32),
        }
    }

    /// The `top` best questions, of which there is at least one. The cases must be sorted.
    pub fn rank(&self, at: Situation, top: usize, meter: &Meter) -> Ranking {
        let puzzle = self.puzzle;
        // Where no case that is left has any weight, every mean is the same.
        let objective = if puzzle.weight(at) == 0 { Objective::Worst } else { self.objective };
        let judge = Judge { objective, ..self.judge(at, meter) };
        let mut ranking = Ranking {
            lines: Vec::new(),
            hunch: None,
            objective,
            is_exact: true,
            is_proved: true,
            within_limit: Some(false),
        };
        let overtime = |Stopped| Judge { meter: &Meter::of_work(OVERTIME), ..judge }.greedy(None);
        let greedy = match judge.greedy(None).or_else(overtime) {
            Ok(Some(Line { first: None, .. })) => {
                let within_limit = Some(self.limit.is_none_or(|limit| at.path.len() <= limit as usize));
                return Ranking { within_limit, ..ranking };
            }
            // Only where questions can be illegal may another path to the same cases do better.
            Ok(None) if puzzle.laws().are_timeless() => return ranking,
            greedy => greedy.ok().flatten(),
        };
        for limits in attempts(judge.limits) {
            let best = greedy.clone().filter(|line| line.fits(limits));
            let mut standings = Standings::new(top - ranking.lines.len(), best);
            ranking.is_exact = standings.fill(&Judge { limits, ..judge }, &ranking.lines).is_ok();
            if ranking.lines.is_empty() {
                ranking.is_proved = ranking.is_exact || standings.is_proved;
            } else {
                standings.best = None;
            }
            ranking.lines.extend(standings.lines(objective));
            if limits == judge.limits {
                let is_kept = !ranking.lines.is_empty();
                ranking.within_limit = (is_kept || ranking.is_exact).then_some(is_kept);
            }
            if !ranking.is_exact || ranking.lines.len() == top {
                break;
            }
        }
        if ranking.lines.is_empty() && !ranking.is_exact {
            let hunch = || self.searcher.greedy(at, judge.limits, &Meter::of_work(OVERTIME)).ok().flatten();
            ranking.hunch = greedy.is_none().then(hunch).flatten();
            ranking.lines.extend(greedy);
        }
        ranking
    }

    /// Breaks ties in the worst case by the mean, as far as a short search can lower that.
    pub fn polish(&self, at: Situation, ranking: &mut Ranking, meter: &Meter) {
        // What the threads left in the memo would change how far that search gets.
        self.searcher.forget();
        let judge = Judge { objective: ranking.objective, ..self.judge(at, meter) };
        for line in &mut ranking.lines {
            if let Some(better) = judge.polished(line, line.first.as_ref()) {
                *line = better;
            }
        }
        // Very many questions can share the least worst case, and the earliest of them may be a poor one to play.
        let (top, best) =
            (ranking.lines.len(), ranking.lines.first().and_then(|line| judge.polished(line, None)));
        if let Some(best) = best {
            ranking.lines.retain(|line| line.first != best.first);
            ranking.lines.insert(0, best);
        }
        if ranking.objective == Objective::Worst && self.puzzle.forks() != Forks::ByChoice {
            ranking.lines.sort_by_key(|line| (!line.fits(judge.limits), line.cost, line.value));
        }
        ranking.lines.truncate(top);
    }

    /// Compares the best line after a question with the best of the situation.
    pub fn compare(&self, at: Situation, question: &Question, meter: &Meter) -> Comparison {
        let (judge, mut asked) = (self.judge(at, meter), None);
        let is_known = self.settle(judge, Some(question), &mut asked).is_ok();
        let asked = asked.filter(|_| is_known);
        let mut best = asked.clone();
        let is_exact = is_known && self.settle(judge, None, &mut best).is_ok();
        let keeps = |line: &Option<Line>| line.as_ref().is_some_and(|line| line.fits(judge.limits));
        Comparison { loses_limit: keeps(&best) && !keeps(&asked), asked, best, is_exact }
    }

    /// Improves on `line`, within the limit if that can be done.
    fn settle(&self, judge: Judge, first: Option<&Question>, line: &mut Option<Line>) -> Result<(), Stopped> {
        let greedy = judge.greedy(first)?;
        if greedy.is_none() && self.puzzle.laws().are_timeless() {
            return Ok(());
        }
        for limits in attempts(judge.limits) {
            let known = line.iter().chain(&greedy).filter(|line| line.fits(limits));
            let mut best = known.min_by_key(|line| line.score(self.objective)).cloned();
            let ending = Judge { limits, ..judge }.improve(first, 0, NEVER, &mut best);
            if best.is_some() {
                *line = best;
                return ending;
            }
            ending?;
        }
        Ok(())
    }

    /// A score in the objective's own unit: steps or cost, for a case.
    pub fn in_units(&self, at: Situation, score: Amount) -> f64 {
        let cases = if self.objective == Objective::Mean { self.puzzle.weight(at).max(1) } else { 1 };
        score as f64 / (cases * self.puzzle.cost_unit().unwrap_or(1)) as f64
    }
}

/// The limits, and then none.
fn attempts(limits: Limits) -> impl Iterator<Item = Limits> {
    [limits].into_iter().chain((limits != Limits::ANY).then_some(Limits::ANY))
}
