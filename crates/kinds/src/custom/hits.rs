//! With `hit`, every answer needs a question that hits it, and no question may hit two.
//!
//! The second rule is tried on every question if that is quick, and otherwise wherever outcomes are evaluated.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_expr::{Datum, Evaluated, Machine};
use oddball_rules::{Case, Outcome, Question, Rules};
use oddball_search::Meter;

use super::Custom;
use super::outcomes::{HIT, locked};
use super::questions::Asked;
use super::table::MOST_CELLS;

const QUICK: u64 = 1 << 15;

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
        let machine = &mut *locked(&self.machine);
        let cases = (0..self.cases()).sorted_by_key(|&case| self.class(case)).collect_vec();
        let mut finder =
            Finder { puzzle: self, machine, meter, listed: None, last: 0, tries: 0, failure: None };
        finder.try_all_if_quick(&cases)?;
        cases.chunk_by(|&a, &b| self.class(a) == self.class(b)).map(|class| finder.ending(class)).collect()
    }

    pub(super) fn check_hits(
        &self,
        asked: &Asked,
        seen: impl Iterator<Item = (Case, Outcome)>,
        machine: &Machine,
    ) -> Evaluated<()> {
        let mut hits = seen.filter(|&(_, outcome)| outcome == HIT).map(|(case, _)| case);
        let Some(first) = hits.next() else { return Ok(()) };
        let Some(other) = hits.find(|&case| self.class(case) != self.class(first)) else { return Ok(()) };
        let [first, other] = [first, other].map(|case| self.quote_case(case, machine));
        let what =
            format!("{} hits both {first} and {other}, whose answers differ", self.quote_question(asked));
        Err(self.bad_hit(
            what,
            "a hit ends the game, so it must settle the answer; change `hit` or `answer`",
            machine,
        ))
    }

    /// The search ends every answer with one question. With costs, another could be cheaper for some of its cases.
    pub(super) fn check_whole_hit(
        &self,
        asked: &Asked,
        mut seen: impl Iterator<Item = (Case, Outcome)> + Clone,
        machine: &Machine,
    ) -> Evaluated<()> {
        let Some((hit, _)) = seen.clone().find(|&(_, outcome)| outcome == HIT) else { return Ok(()) };
        let is_cheaper = asked.cost < self.cost(&[], &self.endings[self.class(hit) as usize]);
        let missed =
            seen.find(|&(case, outcome)| is_cheaper && outcome != HIT && self.class(case) == self.class(hit));
        let Some((missed, _)) = missed else { return Ok(()) };
        let [hit, missed] = [hit, missed].map(|case| self.quote_case(case, machine));
        let what =
            format!("{} hits {hit} but not {missed}, which has the same answer", self.quote_question(asked));
        Err(self.bad_hit(what, "make a hit depend on the answer alone", machine))
    }

    fn bad_hit(&self, what: String, hint: &str, machine: &Machine) -> Diagnostic {
        machine.place(Diagnostic::new(Code::BadPuzzle, what).hint(hint), self.hit.unwrap_or_default())
    }
}

impl Finder<'_> {
    fn try_all_if_quick(&mut self, cases: &[Case]) -> Evaluated<()> {
        let puzzle = self.puzzle;
        let most = (QUICK / cases.len() as u64) as usize;
        for (number, family) in
            puzzle.families.iter().enumerate().filter(|(_, family)| family.outcomes.can_hit())
        {
            for choice in family.choices(most, self.machine, &puzzle.spelling, self.meter).unwrap_or_default()
            {
                let asked = puzzle.priced(number, choice, self.machine)?;
                let seen = self.outcomes(&asked, cases)?;
                puzzle.check_hits(&asked, seen.into_iter(), self.machine)?;
            }
        }
        Ok(())
    }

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
