//! Writes a fixed `plan`, with its `answers`.

use std::fmt::Write;

use itertools::Itertools;
use oddball_base::yaml::scalar::{Context, key, scalar};
use oddball_rules::keywords::is_keyword;
use oddball_rules::{Ending, Notation, Question};

use crate::verify::Run;

/// The `strategy` key of a plan whose answers are left to be deduced.
pub fn plan(puzzle: &dyn Notation, questions: &[Question]) -> String {
    let line = |question| format!("\n    - {}", scalar(&puzzle.show_question(question), Context::Block));
    let lines = if questions.is_empty() { " []".to_owned() } else { questions.iter().map(line).join("") };
    format!("strategy:\n  plan:{lines}\n")
}

/// The `answers` key that goes below it, from its run, with `separator` between the outcomes of a sequence.
pub fn answers(puzzle: &dyn Notation, steps: usize, run: &Run, separator: &str) -> String {
    let mut out = "  answers:\n".to_owned();
    let ends = run.ids().filter(|&id| run[id].steps as usize == steps).map(|id| (run.path(id), id));
    for (path, id) in ends {
        let sequence = path.iter().map(|(question, outcome)| puzzle.show_outcome(question, *outcome));
        let (verb, terms) = match puzzle.ending_of(run.cases(id)) {
            Ending::Name(answer) => ("answer", puzzle.show_answer(&answer)),
            Ending::Guess(guess) => (puzzle.verb(), vec![puzzle.show_question(&guess)]),
        };
        let leaf = match &terms[..] {
            [term] if is_keyword(term) => format!("{{{verb}: {}}}", scalar(term, Context::Flow)),
            [term] => scalar(term, Context::Block).into_owned(),
            terms => format!("[{}]", terms.iter().map(|term| scalar(term, Context::Flow)).join(", ")),
        };
        let _ = writeln!(out, "    {} {leaf}", key(&sequence.collect_vec().join(separator), 4));
    }
    out
}
