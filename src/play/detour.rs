//! Following a strategy, until a test cannot be done. From there on each question is searched for.

use oddball_base::diagnostic::Error;
use oddball_base::text::keyword;

use super::position::is_skip;
use super::{Game, Guide, Turn};

/// What follows some steps.
pub enum Way {
    /// A question, and the words that ask it.
    Ask(String, String),
    Over(Turn),
}

pub type Adviser<'a> = Box<dyn Fn(&[String]) -> Result<Way, Error> + 'a>;

pub struct Detour<'a> {
    guide: Guide<'a>,
    advise: Adviser<'a>,
    /// For the first test that was skipped and each step since: all the steps so far, and what follows.
    ways: Vec<(Vec<String>, Way)>,
}

impl<'a> Detour<'a> {
    pub fn new(guide: Guide<'a>, advise: Adviser<'a>) -> Self {
        Self { guide, advise, ways: Vec::new() }
    }

    fn go_on(&mut self, steps: Vec<String>) -> Vec<String> {
        match (self.advise)(&steps) {
            Ok(way) => self.ways.push((steps, way)),
            Err(error) => {
                return error.0.iter().map(|error| format!("Sorry: {}.", error.sentence())).collect();
            }
        }
        Vec::new()
    }
}

impl Game for Detour<'_> {
    fn introduction(&self) -> Vec<String> {
        self.guide.introduction()
    }

    fn turn(&self) -> Turn {
        match self.ways.last() {
            None => self.guide.turn(),
            Some((steps, Way::Ask(_, words))) => Turn::Prompt(format!("{}. {words}", steps.len() / 2 + 1)),
            Some((_, Way::Over(turn))) => turn.clone(),
        }
    }

    fn reply(&mut self, line: &str) -> Vec<String> {
        let (walk, step) = (&mut self.guide.0, |question: String| vec![question, line.to_owned()]);
        match (self.ways.last(), walk.question()) {
            (Some(_), _) if keyword(line) == "undo" => {
                self.ways.pop().map(|_| Vec::new()).unwrap_or_default()
            }
            (Some((steps, Way::Ask(question, _))), _) => {
                self.go_on([steps.clone(), step(question.clone())].concat())
            }
            (None, Some(question))
                if is_skip(line)
                    && !walk.outcomes().iter().any(|outcome| keyword(outcome) == keyword(line)) =>
            {
                let steps = [walk.transcript(), step(question)].concat();
                self.go_on(steps)
            }
            _ => self.guide.reply(line),
        }
    }
}
