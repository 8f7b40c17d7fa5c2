//! The strategy asks, and the user reports what happened.

use oddball_base::text::{counted, keyword, setting_up, some_of};

use super::walk::Walk;
use super::{Game, Turn};

const MOST_ROWS: usize = 8;

pub struct Guide<'a>(pub Walk<'a>);

impl Guide<'_> {
    fn still_possible(&self) -> String {
        format!("Still possible: {}", self.0.puzzle.show_cases(&self.0.left()))
    }
}

impl Game for Guide<'_> {
    fn introduction(&self) -> Vec<String> {
        vec![
            self.0.puzzle.describe(),
            "Type each outcome; `?` if you cannot do the test; or `undo`, `cases` or `quit`.".to_owned(),
        ]
    }

    fn turn(&self) -> Turn {
        let (walk, puzzle) = (&self.0, self.0.puzzle);
        if let Some(question) = walk.question() {
            let subject = walk.reading().unwrap_or(&question);
            let asking = walk.prompt().unwrap_or_else(|| match puzzle.verb() {
                _ if walk.is_repair() => format!("Do: {subject}."),
                "ask" => format!("{}?", subject.trim_end_matches('?')),
                verb => format!("{verb} {subject}"),
            });
            let replies = match (walk.reading(), walk.unit()) {
                (None, _) => some_of(walk.outcomes(), 9),
                (_, Some(unit)) => format!("a number, in {unit}"),
                (_, None) => "a number".to_owned(),
            };
            let words = format!("{} {asking}", setting_up(&walk.setups()));
            return Turn::Prompt(format!("{}. {}  [{replies}]", walk.replies() + 1, words.trim_start()));
        }
        if let Some(answer) = walk.answer() {
            let steps = counted(walk.tests(), puzzle.step());
            let verdict = match (walk.is_repair(), walk.is_hit()) {
                (true, true) => format!("Fixed, in {steps}."),
                (true, false) => format!("Do: {answer}. That fixes it, in {steps}."),
                (false, _) => format!("The answer is {answer}, in {steps}."),
            };
            let (mut lines, expected) = (vec![verdict], walk.expectations());
            lines.extend(expected.iter().take(MOST_ROWS).map(|line| format!("Expected for {line}")));
            if expected.len() > MOST_ROWS {
                lines.push(format!("And {}.", counted(expected.len() - MOST_ROWS, "more row")));
            }
            lines.extend(walk.remarks());
            return Turn::Over { lines, won: true };
        }
        let fault = walk.failure().map(|finding| format!("The strategy fails here: {}.", finding.message()));
        let advice = "`oddball check` shows its faults and `oddball solve` fills its gaps; `--hide` needs no strategy.";
        Turn::Over {
            lines: fault.into_iter().chain([self.still_possible(), advice.to_owned()]).collect(),
            won: false,
        }
    }

    /// An outcome wins over a command that is spelt alike.
    fn reply(&mut self, line: &str) -> Vec<String> {
        match (self.0.follow(line.trim_matches('"')), &*keyword(line)) {
            (Ok(()), _) => Vec::new(),
            (_, "undo") if self.0.back() => Vec::new(),
            (_, "undo") => vec!["There is nothing to undo.".to_owned()],
            (_, "cases") => vec![self.still_possible()],
            (_, "help") => self.introduction().split_off(1),
            (Err(error), _) => {
                let advice = "If an earlier outcome was mistaken, type `undo`.".to_owned();
                error
                    .0
                    .iter()
                    .map(|error| format!("Sorry: {}.", error.sentence()))
                    .chain([self.still_possible(), advice])
                    .collect()
            }
        }
    }
}
