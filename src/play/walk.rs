//! A strategy, followed one outcome at a time.

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::explain::{self, Evidence};
use crate::puzzle::{Ending, Notation, Question};
use crate::strategy::{Action, Strategy};
use crate::text::{quote, some_of};
use crate::verify::{Run, VisitId};

/// A place in a strategy, from [`Program::walk`](crate::Program::walk). At each place there is exactly one of
/// a [`question`](Self::question), an [`answer`](Self::answer) and a [`failure`](Self::failure).
pub struct Walk<'a> {
    pub(super) puzzle: &'a dyn Notation,
    strategy: &'a Strategy,
    run: Run,
    here: VisitId,
    /// Whether the guess made here has hit.
    hit: bool,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(puzzle: &'a dyn Notation, strategy: &'a Strategy, run: Run) -> Result<Self, Error> {
        if puzzle.cases() == 0 {
            return Err(Diagnostic::new(Code::Contradiction, "the puzzle has no case").into());
        }
        Ok(Self { puzzle, strategy, run, here: 0, hit: false })
    }

    /// What to ask next. A guess that is sure to hit is no question, but the answer.
    pub fn question(&self) -> Option<String> {
        self.asking().map(|question| self.puzzle.show_question(question))
    }

    /// The outcomes of that question which some case can still show.
    pub fn outcomes(&self) -> Vec<String> {
        let (Some(question), visit) = (self.asking(), &self.run[self.here]) else { return Vec::new() };
        let hit = self.puzzle.hit().filter(|_| !visit.solved.is_empty());
        let outcomes = visit.children.clone().map(|child| self.run[child].outcome).chain(hit);
        outcomes.map(|outcome| self.puzzle.show_outcome(question, outcome)).collect()
    }

    /// Goes on by an outcome, in any spelling that a file may use. If it is none of
    /// [`outcomes`](Self::outcomes), the walk stays where it is.
    pub fn follow(&mut self, outcome: &str) -> Result<(), Error> {
        let refuse =
            |message: String, hint: String| Err(Diagnostic::new(Code::BadOutcome, message).hint(hint).into());
        let Some(question) = self.asking() else {
            return refuse("nothing is asked here".into(), "go back".into());
        };
        let (visit, possible) = (&self.run[self.here], format!("it can be {}", some_of(self.outcomes(), 9)));
        let shown = match self.puzzle.outcomes(Some(question), outcome.trim()).as_deref() {
            Ok(&[shown]) => shown,
            Ok(_) => return refuse(format!("{} could be several outcomes", quote(outcome)), possible),
            Err(_) => return refuse(format!("{} is not an outcome", quote(outcome)), possible),
        };
        match visit.children.clone().find(|&child| self.run[child].outcome == shown) {
            Some(child) => self.here = child,
            None if Some(shown) == self.puzzle.hit() && !visit.solved.is_empty() => self.hit = true,
            None => {
                let shown = quote(self.puzzle.show_outcome(question, shown));
                return refuse(format!("no case that fits the outcomes so far gives {shown}"), possible);
            }
        }
        Ok(())
    }

    /// Takes back the last outcome, and says whether there was one.
    pub fn back(&mut self) -> bool {
        let can = self.hit || self.here != 0;
        if !std::mem::take(&mut self.hit) {
            self.here = self.run[self.here].parent;
        }
        can
    }

    /// What the strategy ends with here, if that is right for every case that is left.
    pub fn answer(&self) -> Option<String> {
        let (puzzle, visit) = (self.puzzle, &self.run[self.here]);
        let solved = *self.run.slice(&visit.solved).first()?;
        if self.asking().is_some() || self.run.failures.iter().any(|failure| failure.visit == self.here) {
            return None;
        }
        Some(match (&visit.question, &self.strategy.graph[visit.node].action, puzzle.ending(solved)) {
            (Some(guess), ..) => puzzle.show_question(guess),
            (_, Action::Answer(answer), _) => puzzle.answer_text(answer),
            (.., Ending::Name(answer)) => puzzle.answer_text(&answer),
            (.., Ending::Guess(guess)) => puzzle.show_question(&guess),
        })
    }

    /// Why the strategy fails here, if it does. The limit is not looked at.
    pub fn failure(&self) -> Option<Diagnostic> {
        let failure = self.run.failures.iter().find(|failure| failure.visit == self.here)?;
        let evidence = Evidence { puzzle: self.puzzle, strategy: self.strategy, run: &self.run, limit: None };
        Some(explain::failure(&evidence, failure))
    }

    /// The names of the cases that are still possible.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = String> {
        self.left().into_iter().map(|case| self.puzzle.show_case(case))
    }

    pub(super) fn left(&self) -> Vec<u32> {
        if self.hit {
            self.run.slice(&self.run[self.here].solved).to_vec()
        } else {
            self.run.sorted_cases(self.here)
        }
    }

    /// The steps taken, with the one that is made here.
    pub(super) fn steps(&self) -> u32 {
        self.run[self.here].steps_at_end()
    }

    fn asking(&self) -> Option<&Question> {
        let visit = &self.run[self.here];
        visit.question.as_ref().filter(|_| !self.hit && !visit.children.is_empty())
    }
}

impl std::fmt::Debug for Walk<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Walk").field("question", &self.question()).finish_non_exhaustive()
    }
}
