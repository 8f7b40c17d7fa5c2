//! The strategy asks, and the user reports what happened.

use itertools::Itertools;

use super::{Game, Turn};
use crate::explain::{self, Evidence};
use crate::puzzle::{Ending, Notation};
use crate::strategy::{Action, Strategy};
use crate::text::{counted, keyword, quote, some_of};
use crate::verify::{Run, VisitId};

pub struct Guide<'a, P: Notation> {
    puzzle: &'a P,
    strategy: &'a Strategy<P>,
    run: Run<P>,
    here: VisitId,
    hit: bool,
}

impl<'a, P: Notation> Guide<'a, P> {
    pub fn new(puzzle: &'a P, strategy: &'a Strategy<P>, run: Run<P>) -> Self {
        Self { puzzle, strategy, run, here: 0, hit: false }
    }

    /// The outcomes that some case can still give.
    fn possible(&self, question: &P::Question) -> String {
        let visit = &self.run[self.here];
        let outcomes = visit
            .children
            .clone()
            .map(|child| self.run[child].outcome)
            .chain(self.puzzle.hit().filter(|_| visit.solved > 0));
        some_of(outcomes.map(|outcome| self.puzzle.show_outcome(question, outcome)), 9)
    }

    fn still_possible(&self) -> String {
        format!("Still possible: {}", self.puzzle.show_cases(&self.run.sorted_cases(self.here)))
    }

    fn report(&mut self, question: &P::Question, outcomes: &[u32]) -> Vec<String> {
        let visit = &self.run[self.here];
        let &[outcome] = outcomes else {
            return vec![format!("That could be several outcomes. Type one of: {}", self.possible(question))];
        };
        match visit.children.clone().find(|&child| self.run[child].outcome == outcome) {
            Some(child) => self.here = child,
            None if Some(outcome) == self.puzzle.hit() && visit.solved > 0 => self.hit = true,
            None => {
                let outcome = quote(self.puzzle.show_outcome(question, outcome));
                let advice = format!(
                    "It can only be: {}. If an earlier outcome was mistaken, type `undo`.",
                    self.possible(question)
                );
                return vec![
                    format!("No case that fits the outcomes so far gives {outcome}."),
                    self.still_possible(),
                    advice,
                ];
            }
        }
        Vec::new()
    }
}

impl<P: Notation> Game for Guide<'_, P> {
    fn introduction(&self) -> Vec<String> {
        vec![self.puzzle.describe(), "Type each outcome; or `undo`, `cases` or `quit`.".to_owned()]
    }

    fn turn(&self) -> Turn {
        let (puzzle, visit) = (self.puzzle, &self.run[self.here]);
        if let Some(failure) = self.run.failures.iter().find(|failure| failure.visit == self.here) {
            let finding = explain::failure(
                &Evidence { puzzle, strategy: self.strategy, run: &self.run, limit: None },
                failure,
            );
            let advice = "`oddball check` shows its faults and `oddball solve` fills its gaps; `--hide` needs no strategy.".to_owned();
            return Turn::Over {
                lines: vec![
                    format!("The strategy fails here: {}.", finding.message()),
                    self.still_possible(),
                    advice,
                ],
                won: false,
            };
        }
        let steps = counted(visit.steps_at_end(), P::STEP);
        let answer = match (&visit.question, &self.strategy.graph[visit.node].action) {
            (Some(question), _) if !self.hit && !visit.children.is_empty() => {
                let asking = match (P::VERB, puzzle.show_question(question)) {
                    ("ask", question) => format!("{}?", question.trim_end_matches('?')),
                    (verb, question) => format!("{verb} {question}"),
                };
                return Turn::Prompt(format!("{}. {asking}  [{}]", visit.steps + 1, self.possible(question)));
            }
            (Some(guess), _) => puzzle.show_question(guess),
            (None, Action::Answer(answer)) => puzzle.answer_text(answer),
            (None, _) => match puzzle.ending(self.run.cases(self.here)[0]) {
                Ending::Name(answer) => puzzle.answer_text(&answer),
                Ending::Guess(guess) => puzzle.show_question(&guess),
            },
        };
        Turn::Over { lines: vec![format!("The answer is {answer}, in {steps}.")], won: true }
    }

    /// An outcome wins over a command that is spelt alike.
    fn reply(&mut self, line: &str) -> Vec<String> {
        let Some(question) = self.run[self.here].question.clone() else { return Vec::new() };
        match (self.puzzle.outcomes(Some(&question), line.trim_matches('"')), &*keyword(line)) {
            (Ok(outcomes), _) => self.report(&question, &outcomes),
            (_, "undo") if self.here == 0 => vec!["There is nothing to undo.".to_owned()],
            (_, "undo") => {
                self.here = self.run[self.here].parent;
                Vec::new()
            }
            (_, "cases") => vec![self.still_possible()],
            (_, "help" | "?") => self.introduction().into_iter().skip(1).collect_vec(),
            _ => {
                vec![format!("{} is not an outcome. Type one of: {}", quote(line), self.possible(&question))]
            }
        }
    }
}
