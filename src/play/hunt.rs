//! The user asks; oddball holds a secret, or commits to none for as long as it can.

use super::coach::{Coach, fresh_clock};
use super::{Game, Turn};
use crate::document::Value;
use crate::puzzle::{Case, Judgement, Notation, Outcome, Situation, partition};
use crate::search::{Searchable, Stopped, confined};
use crate::text::{counted, keyword, quote};

pub struct Hunt<'a, P: Notation> {
    puzzle: &'a P,
    coach: Coach<'a, P>,
    limit: Option<u32>,
    /// `None` for the adversary.
    secret: Option<Case>,
    path: Vec<(P::Question, Outcome)>,
    /// The cases possible at the start and after each step.
    history: Vec<Vec<Case>>,
    /// How it ended, and whether that was right.
    ending: Option<(String, bool)>,
}

impl<'a, P: Notation + Searchable> Hunt<'a, P> {
    pub fn new(puzzle: &'a P, limit: Option<u32>, secret: Option<Case>) -> Self {
        let history = vec![(0..puzzle.cases()).collect()];
        Self { puzzle, coach: Coach::new(puzzle), limit, secret, path: Vec::new(), history, ending: None }
    }

    /// The position after this many steps.
    fn after(&self, steps: usize) -> Situation<'_, P> {
        Situation { cases: &self.history[steps], path: &self.path[..steps] }
    }

    fn now(&self) -> Situation<'_, P> {
        self.after(self.path.len())
    }

    fn ask(&mut self, question: P::Question) -> Vec<String> {
        let (puzzle, Situation { cases, path }) = (self.puzzle, self.now());
        if let Some(objection) = puzzle.objection(path, &question) {
            return vec![format!("That is not allowed: {objection}.")];
        }
        let outcome = self.secret.map(|secret| puzzle.outcome(&question, secret)).unwrap_or_else(|| {
            let options = self.coach.consequences(cases, path, &question, &fresh_clock());
            // Where the search ran out of time, the number of answers left decides alone.
            let all_known = options.iter().all(|(.., steps)| steps.is_some());
            let worst = options
                .into_iter()
                .rev()
                .max_by_key(|&(_, answers, steps)| (steps.filter(|_| all_known), answers));
            worst.map_or_else(|| puzzle.outcome(&question, cases[0]), |(outcome, ..)| outcome)
        });
        let left: Vec<Case> =
            cases.iter().copied().filter(|&case| puzzle.outcome(&question, case) == outcome).collect();
        let mut line = puzzle.show_step(&question, outcome);
        if Some(outcome) == puzzle.hit() {
            self.ending = Some((format!("Found in {}", counted(path.len() + 1, P::STEP)), true));
        } else {
            line += &format!("  ({} left)", counted(left.len(), "case"));
        }
        self.path.push((question, outcome));
        self.history.push(left);
        vec![line]
    }

    fn answer(&mut self, answer: &P::Answer) {
        let (puzzle, cases) = (self.puzzle, self.now().cases);
        let is_right = |&case: &Case| match puzzle.judge(answer, case) {
            Judgement::True => true,
            Judgement::TrueIfAlone => puzzle.settled(cases),
            Judgement::Vague | Judgement::False => false,
        };
        let doubter = cases.iter().copied().find(|case| !is_right(case));
        let (secret, steps) =
            (self.secret.or(doubter).unwrap_or(cases[0]), counted(self.path.len(), P::STEP));
        self.ending = Some(match doubter {
            None => (format!("Right, in {steps}"), true),
            Some(other) if is_right(&secret) => (
                format!("Right, in {steps}, but by luck: it could have been {}", puzzle.show_case(other)),
                true,
            ),
            Some(_) => (format!("No: it was {}", puzzle.show_case(secret)), false),
        });
    }

    fn hint(&self) -> String {
        let show = |question: &P::Question| quote(self.puzzle.show_question(question));
        let scope = confined(self.puzzle.scope());
        match self.coach.best(self.now(), &fresh_clock()) {
            Ok((steps, Some(question))) => format!(
                "Try {}: that is sure to finish in {}, and nothing is sure to in fewer{scope}.",
                show(&question),
                counted(steps, P::STEP)
            ),
            Ok((0, None)) => "You know enough: type the answer.".to_owned(),
            Ok(_) => "No questions are sure to separate what is left.".to_owned(),
            Err(Stopped) => self.coach.good(self.now()).map_or(
                "That takes too long to work out.".to_owned(),
                |question| {
                    format!(
                        "Try {}: it splits well, though proving it best would take too long.",
                        show(&question)
                    )
                },
            ),
        }
    }

    /// The first step after which some outcome would have made the limit impossible to keep. Without a
    /// limit, the mark is the fewest steps that are sure to do.
    fn review(&self) -> Result<String, Stopped> {
        let (puzzle, clock, scope) = (self.puzzle, fresh_clock(), confined(self.puzzle.scope()));
        let mark =
            self.limit.map_or_else(|| self.coach.best(self.after(0), &clock).map(|(steps, _)| steps), Ok)?;
        if mark == u32::MAX || self.coach.within(self.after(0), mark, &clock)?.is_none() {
            return Ok(format!("No strategy is sure to win this puzzle within its limit{scope}."));
        }
        let win = format!("a sure win in {}", counted(mark, P::STEP));
        for (taken, (question, _)) in self.path.iter().enumerate() {
            let (before, left) = (self.after(taken), mark - taken as u32);
            for (outcome, cases) in partition(puzzle, question, before.cases) {
                let path = [before.path, &[(question.clone(), outcome)]].concat();
                if left > 0
                    && (Some(outcome) == puzzle.hit()
                        || self
                            .coach
                            .within(Situation { cases: &cases, path: &path }, left - 1, &clock)?
                            .is_some())
                {
                    continue;
                }
                let better = self
                    .coach
                    .within(before, left, &clock)?
                    .flatten()
                    .map_or("answering".to_owned(), |better| quote(puzzle.show_question(&better)));
                let (asked, outcome) =
                    (quote(puzzle.show_question(question)), quote(puzzle.show_outcome(question, outcome)));
                return Ok(format!(
                    "Move {}, {asked}, gave away {win}{scope}: it fails if the outcome is {outcome}. You would have kept it by {better}.",
                    taken + 1
                ));
            }
        }
        Ok(format!("Every {} kept {win}.", P::STEP))
    }
}

impl<P: Notation + Searchable> Game for Hunt<'_, P> {
    fn introduction(&self) -> Vec<String> {
        let example = self
            .coach
            .example(self.after(0))
            .map(|question| format!(", such as {}", quote(self.puzzle.show_question(&question))))
            .unwrap_or_default();
        let answering = if self.puzzle.hit().is_some() { "" } else { ", or `answer` and your answer" };
        let limit =
            self.limit.map(|limit| format!(" The limit is {}.", counted(limit, P::STEP))).unwrap_or_default();
        vec![
            self.puzzle.describe(),
            format!("Type a {}{example}{answering}; or `hint`, `undo`, `cases` or `quit`.{limit}", P::STEP),
        ]
    }

    fn turn(&self) -> Turn {
        let Some((words, right)) = &self.ending else {
            return Turn::Prompt(format!("{}.", self.path.len() + 1));
        };
        let late = self.limit.filter(|&limit| *right && self.path.len() > limit as usize);
        let verdict = format!(
            "{words}{}.",
            late.map(|limit| format!("; that is over the limit of {limit}")).unwrap_or_default()
        );
        let review =
            self.review().unwrap_or_else(|Stopped| "This puzzle is too large to review quickly.".to_owned());
        Turn::Over { lines: vec![verdict, review], won: *right && late.is_none() }
    }

    /// A question wins over a command that is spelt alike.
    fn reply(&mut self, line: &str) -> Vec<String> {
        let (word, rest) = line
            .split_once([' ', ':'])
            .map_or((keyword(line), ""), |(word, rest)| (keyword(word), rest.trim()));
        let typed = |prefixed: bool| Value::typed(if prefixed && !rest.is_empty() { rest } else { line });
        let question = self
            .puzzle
            .question(&typed(false))
            .or_else(|_| self.puzzle.question(&typed(word == P::VERB || word == "ask")));
        match (question, &*word, self.puzzle.answer(&typed(word == "answer"))) {
            (Ok(question), ..) => return self.ask(question),
            (_, "hint", _) => return vec![self.hint()],
            (_, "cases", _) => {
                return vec![format!("Still possible: {}", self.puzzle.show_cases(self.now().cases))];
            }
            (_, "help" | "?", _) => return self.introduction(),
            (_, "undo", _) if self.path.pop().is_some() => drop(self.history.pop()),
            (_, "undo", _) => return vec!["There is nothing to undo.".to_owned()],
            // A lone ball would be an answer too, but is more likely a slip.
            (_, word, Ok(answer))
                if word == "answer"
                    || self.puzzle.settled(self.now().cases)
                    || self.puzzle.case(line).is_ok() =>
            {
                self.answer(&answer)
            }
            (_, "answer", Err(error)) | (Err(error), ..) => return vec![error.sentence()],
        }
        Vec::new()
    }
}
