//! The user asks; oddball holds a secret, or commits to none for as long as it can.

use oddball_base::diagnostic::Diagnostic;
use oddball_base::document::{Shape, Value};
use oddball_base::text::{counted, keyword, quote, setting_up};
use oddball_rules::{Answer, Case, Judgement, Question, Situation, Step, is_ending, is_named, partition};
use oddball_search::{Objective, Searchable, Stopped, confined};

use super::coach::{Coach, fresh_meter};
use super::{Game, Turn};

pub struct Hunt<'a> {
    puzzle: &'a dyn Searchable,
    coach: Coach<'a>,
    limit: Option<u32>,
    /// As it is at the start and after each step. The adversary has none.
    secrets: Vec<Case>,
    seed: u64,
    path: Vec<Step>,
    /// The cases possible at the start and after each step.
    history: Vec<Vec<Case>>,
    /// How it ended, and whether that was right.
    ending: Option<(String, bool)>,
}

impl<'a> Hunt<'a> {
    /// The seed draws the secret; without one, there is none.
    pub fn new(
        puzzle: &'a dyn Searchable,
        limit: Option<u32>,
        seed: Option<u64>,
    ) -> Result<Self, Diagnostic> {
        let secret = seed.and_then(|seed| fastrand::Rng::with_seed(seed).choice(0..puzzle.cases()));
        let (coach, seed) = (Coach::new(puzzle)?, seed.unwrap_or_default());
        let history = vec![(0..puzzle.cases()).collect()];
        Ok(Self {
            puzzle,
            coach,
            limit,
            secrets: secret.into_iter().collect(),
            seed,
            path: Vec::new(),
            history,
            ending: None,
        })
    }

    /// The position after this many steps.
    fn after(&self, steps: usize) -> Situation<'_> {
        Situation { cases: &self.history[steps], path: &self.path[..steps] }
    }

    fn now(&self) -> Situation<'_> {
        self.after(self.path.len())
    }

    fn ask(&mut self, question: Question) -> Vec<String> {
        let (puzzle, path) = (self.puzzle, &self.path[..]);
        if let Some(objection) = puzzle.objection(self.now(), &question) {
            return vec![format!("That is not allowed: {objection}.")];
        }
        let parts = match partition(puzzle, self.now(), &question) {
            Ok(parts) => parts,
            Err(error) => return vec![error.sentence()],
        };
        let outcome = match self.secrets.last() {
            Some(&secret) => {
                // Where the secret can show several outcomes, or move in several ways, the seed chooses.
                let rng = &mut fastrand::Rng::with_seed(self.seed.wrapping_add(path.len() as u64));
                let own =
                    partition(puzzle, Situation { cases: &[secret], path }, &question).unwrap_or_default();
                let shown = rng.choice(own);
                self.secrets.extend(shown.as_ref().and_then(|(_, next)| rng.choice(next)));
                shown.map(|part| part.0)
            }
            None => {
                let options = self.coach.consequences(&parts, path, &question, &fresh_meter());
                // Where the search ran out of time, the number of answers left decides alone.
                let all_known = options.iter().all(|(.., steps)| steps.is_some());
                let harm =
                    |&(_, answers, steps): &(_, usize, Option<u32>)| (steps.filter(|_| all_known), answers);
                options.into_iter().rev().max_by_key(harm).map(|(outcome, ..)| outcome).or(puzzle.hit())
            }
        };
        let Some((outcome, left)) = parts.into_iter().find(|part| Some(part.0) == outcome) else {
            return Vec::new();
        };
        let mut line = puzzle.show_step(&question, outcome);
        if Some(outcome) == puzzle.hit() {
            self.ending = Some((
                format!(
                    "{} in {}",
                    if puzzle.is_repair(&question) { "Fixed" } else { "Found" },
                    counted(path.len() + 1, self.puzzle.step())
                ),
                true,
            ));
        } else {
            line += &format!("  ({} left)", counted(left.len(), "case"));
        }
        let setup = Some(setting_up(&puzzle.setups(path, &question))).filter(|words| !words.is_empty());
        self.path.push((question, outcome));
        self.history.push(left);
        setup.into_iter().chain([line]).collect()
    }

    /// A list is typed as it is shown, with `or`.
    fn read_answer(&self, typed: &Value) -> Result<Answer, Diagnostic> {
        self.puzzle.answer(typed).or_else(|error| {
            let items = typed.as_untrimmed_text().split(" or ").map(Value::typed);
            let list = self.puzzle.answer(&Value { shape: Shape::List(items.collect()), ..typed.clone() });
            list.ok().filter(|list| self.puzzle.answer_text(list).contains(" or ")).ok_or(error)
        })
    }

    fn answer(&mut self, answer: &Answer) {
        let (puzzle, cases) = (self.puzzle, self.now().cases);
        let is_exact = is_ending(puzzle, self.now(), answer);
        let is_right = |&case: &Case| match puzzle.judge(answer, case) {
            Judgement::True => true,
            Judgement::TrueIfExact => is_exact,
            Judgement::Vague | Judgement::False => false,
        };
        let doubter = cases.iter().copied().find(|case| !is_right(case));
        let (secret, steps) = (
            self.secrets.last().copied().or(doubter).unwrap_or(cases[0]),
            counted(self.path.len(), self.puzzle.step()),
        );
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
        let (puzzle, ranking) = (self.puzzle, self.coach.hint(self.now(), self.limit));
        let line = ranking.lines.first();
        let Some(question) = line.map_or(&ranking.hunch, |line| &line.first) else {
            return match ranking.is_exact {
                true if is_named(puzzle, self.now()) => "You know enough: type the answer.",
                true => "No questions are sure to separate what is left.",
                false => "That takes too long to work out.",
            }
            .to_owned();
        };
        let (scope, has_costs) = (confined(puzzle.scope()), puzzle.cost_unit().is_some());
        let claim = line.map_or("it splits well".to_owned(), |line| {
            let more = if self.path.is_empty() { "" } else { " more" };
            format!("that is sure to finish in {}{more}", counted(line.steps, puzzle.step()))
        });
        let proof = match (ranking.objective, has_costs) {
            _ if line.is_none() || !ranking.is_proved => {
                "though proving it best would take too long".to_owned()
            }
            (Objective::Worst, false) => format!("and nothing is sure to in fewer{scope}"),
            (objective, _) => {
                let is_kept = self.limit.is_some() && ranking.within_limit == Some(true);
                let kept = if is_kept { " within the limit" } else { "" };
                format!("and nothing has a lower {}{kept}{scope}", objective.in_words(has_costs))
            }
        };
        let is_lost = self.limit.is_some() && ranking.within_limit == Some(false);
        let late = if is_lost { " Keeping to the limit will now take luck." } else { "" };
        format!("Try {}: {claim}, {proof}.{late}", quote(puzzle.show_question(question)))
    }

    /// The first step after which some outcome would have made the limit impossible to keep. Without a
    /// limit, the mark is the fewest steps that are sure to do.
    fn review(&self) -> Result<String, Stopped> {
        let (puzzle, meter, scope) = (self.puzzle, fresh_meter(), confined(self.puzzle.scope()));
        let mark = self.limit.map_or_else(|| self.coach.fewest_steps(self.after(0), &meter), Ok)?;
        if mark == u32::MAX || self.coach.within(self.after(0), mark, &meter)?.is_none() {
            return Ok(format!("No strategy is sure to win this puzzle within its limit{scope}."));
        }
        let win = format!("a sure win in {}", counted(mark, self.puzzle.step()));
        for (taken, (question, _)) in self.path.iter().enumerate() {
            let (before, left) = (self.after(taken), mark - taken as u32);
            for (outcome, cases) in partition(puzzle, before, question).unwrap_or_default() {
                let path = [before.path, &[(question.clone(), outcome)]].concat();
                if left > 0
                    && (Some(outcome) == puzzle.hit()
                        || self
                            .coach
                            .within(Situation { cases: &cases, path: &path }, left - 1, &meter)?
                            .is_some())
                {
                    continue;
                }
                let better = self
                    .coach
                    .within(before, left, &meter)?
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
        Ok(format!("Every {} kept {win}.", self.puzzle.step()))
    }
}

impl Game for Hunt<'_> {
    fn introduction(&self) -> Vec<String> {
        let example = self
            .coach
            .example(self.after(0))
            .map(|question| format!(", such as {}", quote(self.puzzle.show_question(&question))))
            .unwrap_or_default();
        let answering = if !self.puzzle.names() { "" } else { ", or `answer` and your answer" };
        let limit = self
            .limit
            .map(|limit| format!(" The limit is {}.", counted(limit, self.puzzle.step())))
            .unwrap_or_default();
        vec![
            self.puzzle.describe(),
            format!(
                "Type a {}{example}{answering}; or `hint`, `undo`, `cases` or `quit`.{limit}",
                self.puzzle.step()
            ),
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
            .or_else(|_| self.puzzle.question(&typed(word == self.puzzle.verb() || word == "ask")));
        match (question, &*word, self.read_answer(&typed(word == "answer"))) {
            (Ok(question), ..) => return self.ask(question),
            (_, "hint", _) => return vec![self.hint()],
            (_, "cases", _) => {
                return vec![format!("Still possible: {}", self.puzzle.show_cases(self.now().cases))];
            }
            (_, "help" | "?", _) => return self.introduction(),
            (_, "undo", _) if self.path.pop().is_some() => drop((self.history.pop(), self.secrets.pop())),
            (_, "undo", _) => return vec!["There is nothing to undo.".to_owned()],
            // A lone ball would be an answer too, but is more likely a slip.
            (_, word, Ok(answer))
                if word == "answer" || self.puzzle.settled(self.now()) || self.puzzle.case(line).is_ok() =>
            {
                self.answer(&answer)
            }
            (_, "answer", Err(error)) | (Err(error), ..) => return vec![error.sentence()],
        }
        Vec::new()
    }
}
