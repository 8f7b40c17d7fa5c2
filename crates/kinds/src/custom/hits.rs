//! With `hit`, every answer needs a question that hits it, unless it moves.
//!
//! Answers can be counted only if no question hits two. That is tried at once if it is quick, and otherwise is not known
//! until the outcome table is made.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::lock;
use oddball_expr::{Datum, Evaluated, Machine};
use oddball_rules::{Case, Outcome, Question, Rules};
use oddball_search::Meter;

use super::Custom;
use super::outcomes::HIT;
use super::questions::Asked;
use super::table::MOST_CELLS;

const QUICK: usize = 1 << 16;

/// The search for each answer's last question.
struct Finder<'a> {
    puzzle: &'a Custom,
    machine: &'a mut Machine,
    meter: &'a Meter<'a>,
    /// The questions that can hit, the cheapest first, once they are needed.
    listed: Option<Vec<Question>>,
    /// The place among them of the last that hit. The next answer's is often just after it.
    last: usize,
    tries: u64,
    /// The first failure of an expression. It matters only if it leaves a case without a hit.
    failure: Option<Diagnostic>,
}

impl Custom {
    /// For each answer, the cheapest question that hits all its cases.
    pub(super) fn find_endings(&self, meter: &Meter) -> Evaluated<Vec<Question>> {
        let machine = &mut *lock(&self.machine);
        let cases = (0..self.cases()).sorted_by_key(|&case| self.class(case)).collect_vec();
        let mut finder =
            Finder { puzzle: self, machine, meter, listed: None, last: 0, tries: 0, failure: None };
        cases.chunk_by(|&a, &b| self.class(a) == self.class(b)).map(|class| finder.ending(class)).collect()
    }

    /// Whether a question hits at most one answer, and no part of it for less than its ending costs. `outcomes` are those
    /// of all the cases.
    pub(super) fn hits_one(&self, asked: &Asked, outcomes: &[Outcome]) -> bool {
        let classes = |is_hit| {
            (0..)
                .zip(outcomes)
                .filter(move |(_, outcome)| (**outcome == HIT) == is_hit)
                .map(|(case, _)| self.class(case))
        };
        let Some(own) = classes(true).next() else { return true };
        let is_cheaper =
            self.endings.get(own as usize).is_some_and(|ending| asked.cost < self.cost(&[], ending));
        classes(true).all(|class| class == own) && !(is_cheaper && classes(false).contains(&own))
    }

    pub(super) fn are_hits_soon_seen_apart(&self, meter: &Meter) -> Evaluated<bool> {
        let (machine, cases) = (&mut *lock(&self.machine), (0..self.cases()).collect_vec());
        let try_all = |machine: &mut Machine| {
            for (number, family) in
                self.families.iter().enumerate().filter(|(_, family)| family.outcomes.can_hit())
            {
                for choice in family.choices(QUICK / cases.len(), machine, &self.spelling, meter)? {
                    let (asked, mut outcomes) = (self.priced(number, choice, machine)?, Vec::new());
                    self.evaluate(&asked, &cases, machine, meter, &mut |_, outcome| outcomes.push(outcome))?;
                    if !self.hits_one(&asked, &outcomes) {
                        return Ok(false);
                    }
                }
            }
            Ok(true)
        };
        // Any other failure is reported by whatever needs that question.
        try_all(machine)
            .or_else(|error: Diagnostic| if error.code() == Code::Stopped { Err(error) } else { Ok(false) })
    }

    fn bad_hit(&self, what: String, hint: &str, machine: &Machine) -> Diagnostic {
        machine.place(Diagnostic::new(Code::BadPuzzle, what).hint(hint), self.hit.unwrap_or_default())
    }
}

impl Finder<'_> {
    /// They end early where an expression fails.
    fn outcomes(&mut self, asked: &Asked, cases: &[Case]) -> Evaluated<Vec<(Case, Outcome)>> {
        let mut seen = Vec::new();
        match self
            .puzzle
            .evaluate(asked, cases, self.machine, self.meter, &mut |case, outcome| seen.push((case, outcome)))
        {
            Err(error) if error.code() == Code::BadExpression => drop(self.failure.get_or_insert(error)),
            result => result?,
        }
        Ok(seen)
    }

    fn hits(&mut self, asked: &Asked, class: &[Case]) -> Evaluated<bool> {
        for cases in [&class[..1], &class[1..]].into_iter().filter(|cases| !cases.is_empty()) {
            if self.outcomes(asked, cases)?.iter().filter(|&&(_, outcome)| outcome == HIT).count()
                < cases.len()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn ending(&mut self, class: &[Case]) -> Evaluated<Question> {
        if let Some(asked) = self.by_name(class)? {
            return Ok(Question::new(asked));
        }
        let puzzle = self.puzzle;
        let listed = self.listed.take().map_or_else(|| self.list(), Ok)?;
        let cheapest =
            listed.partition_point(|question| puzzle.cost(&[], question) == puzzle.cost(&[], &listed[0]));
        let from = self.last.min(cheapest);
        for place in (from..cheapest).chain(0..from).chain(cheapest..listed.len()) {
            self.tries += 1;
            if self.tries > MOST_CELLS / 8 {
                let what = "finding the question that hits each answer takes more than 8 million tries";
                return Err(Diagnostic::too_large(what, "list the questions in the order of the cases"));
            }
            if self.hits(listed[place].get(), class)? {
                let ending = listed[place].clone();
                (self.listed, self.last) = (Some(listed), place);
                return Ok(ending);
            }
        }
        let case = puzzle.quote_case(class[0], self.machine);
        let others = if class.len() > 1 { " and all the others with its answer" } else { "" };
        let hint = "check that `hit` is the outcome of a right guess, and that every answer can be guessed";
        Err(self.failure.take().unwrap_or_else(|| {
            puzzle.bad_hit(format!("no question hits the case {case}{others}"), hint, self.machine)
        }))
    }

    /// Most games are won by naming the answer, and finding that question needs no list.
    fn by_name(&mut self, class: &[Case]) -> Evaluated<Option<Asked>> {
        let puzzle = self.puzzle;
        let answer: Datum = puzzle.cases.answers().datum(self.machine, puzzle.class(class[0]));
        let families = || puzzle.families.iter().enumerate().filter(|(_, family)| family.outcomes.can_hit());
        if families().any(|(_, family)| family.cost.is_some()) {
            return Ok(None);
        }
        for (number, family) in families() {
            if let Ok(Ok(choice)) =
                family.choose(std::slice::from_ref(&answer), self.machine, &puzzle.spelling)
            {
                let asked = puzzle.priced(number, choice, self.machine)?;
                if self.hits(&asked, class)? {
                    return Ok(Some(asked));
                }
            }
        }
        Ok(None)
    }

    fn list(&mut self) -> Evaluated<Vec<Question>> {
        let all = self.puzzle.list(
            |family| self.puzzle.families[family].outcomes.can_hit(),
            self.machine,
            self.meter,
        )?;
        Ok(all.into_iter().sorted_by_key(|asked| asked.cost).map(Question::new).collect())
    }
}
