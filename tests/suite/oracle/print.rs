//! The model as YAML.

use std::fmt::{Display, Formatter, Result};

use itertools::Itertools;

use super::model::{File, Node, Puzzle, Question};

fn direction(heavy: bool) -> &'static str {
    if heavy { "heavy" } else { "light" }
}

impl Display for File {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let limit = self.limit.map_or("none".into(), |limit| limit.to_string());
        let nodes = self.nodes.iter().enumerate().map(|(index, node)| format!("n{index}: {node}")).join(", ");
        writeln!(f, "puzzle: {{{}}}\nlimit: {limit}", self.puzzle)?;
        writeln!(f, "strategy: {}\nnodes: {{{nodes}}}", self.strategy)
    }
}

impl Display for Puzzle {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match *self {
            Self::Weighing { balls, spares, heavy, count, maybe_none, identify } => {
                let odd = heavy.map_or("either", direction);
                write!(f, "kind: weighing, balls: {balls}, spares: {spares}, odd: {odd}, count: {count}, ")?;
                write!(f, "maybe_none: {maybe_none}, identify: {identify}")
            }
            Self::Hurkle { width, height, first, north_is_up } => {
                let origin = if north_is_up { "southwest" } else { "northwest" };
                write!(f, "kind: hurkle, size: {width}x{height}, first: {first}, origin: {origin}")
            }
        }
    }
}

impl Display for Question {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Weigh(left, right) => write!(f, "{} vs {}", left.iter().join(" "), right.iter().join(" ")),
            Self::Guess(x, y) => write!(f, "'{x},{y}'"),
        }
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Ask(guess @ Question::Guess(..), branches) if branches.is_empty() => write!(f, "{guess}"),
            Self::Ask(question, branches) => {
                let branches = branches.iter().map(|(keys, node)| format!(", {}: {node}", keys.join(" | ")));
                write!(f, "{{ask: {question}{}}}", branches.format(""))
            }
            Self::Answer(balls, _) if balls.is_empty() => f.write_str("none"),
            Self::Answer(balls, None) => write!(f, "{}", balls.iter().join(" ")),
            Self::Answer(balls, Some(heavy)) => {
                write!(f, "'{}'", balls.iter().map(|ball| format!("{ball} {}", direction(*heavy))).join(", "))
            }
            Self::Direction(heavy) => f.write_str(direction(*heavy)),
            Self::Plan(questions, None) => write!(f, "{{plan: [{}]}}", questions.iter().join(", ")),
            Self::Plan(questions, Some(answers)) => {
                let answers = answers.iter().map(|(keys, node)| format!("{}: {node}", keys.join(" ")));
                write!(
                    f,
                    "{{plan: [{}], answers: {{{}}}}}",
                    questions.iter().join(", "),
                    answers.format(", ")
                )
            }
            Self::Goto(index) => write!(f, "goto n{index}"),
            Self::Deduce => f.write_str("deduce"),
            Self::Halve => f.write_str("rule halve"),
            Self::Mirror => f.write_str("mirror"),
            Self::Todo => f.write_str("todo"),
            Self::Impossible => f.write_str("impossible"),
        }
    }
}
