//! One case, replayed step by step.

use std::fmt;

use oddball_base::diagnostic::Code;
use oddball_base::text::{counted, printable};
use oddball_rules::strategy::Action;
use oddball_rules::{Case, Ending, Judgement};
use unicode_width::UnicodeWidthStr;

use super::{Evidence, certainty};

/// The replay of one case. It displays as `oddball trace` prints it.
#[derive(Clone, Debug)]
pub struct Trace {
    case: String,
    /// Each step, and what is still possible after it.
    steps: Vec<(String, String)>,
    closing: Vec<String>,
    failure: Option<Code>,
}

impl Trace {
    /// How many questions the case was asked.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }

    /// Why the case fails, if it does.
    pub fn failure(&self) -> Option<Code> {
        self.failure
    }
}

pub fn trace(evidence: &Evidence, case: Case) -> Trace {
    let Evidence { puzzle, strategy, run, limit } = *evidence;
    let (end, unsolved) = run.end_of(case);
    let path = evidence.steps_of(end, unsolved.is_none());
    let lineage = run.lineage(end);
    let left = |index: usize| match lineage.get(index + 1) {
        Some(&visit) => format!(
            "{} left: {}",
            counted(run.states(visit).len(), "case"),
            puzzle.show_cases(&run.sorted_cases(visit))
        ),
        None => String::new(),
    };
    let steps =
        evidence.replay(case, end, &path).into_iter().enumerate().map(|(index, step)| (step, left(index)));

    let mut closing = Vec::new();
    let answer = match (&strategy.graph[run[end].node].action, puzzle.ending_of(run.states(end))) {
        _ if let Some(leaf) = run.leaf(end) => Some(leaf.answer.clone()),
        (Action::Answer(answer), _) => Some(answer.clone()),
        (_, Ending::Name(answer)) if unsolved.is_none() && run[end].question.is_none() => Some(answer),
        _ => None,
    };
    closing.extend(answer.map(|answer| format!("answer: {}", puzzle.answer_text(&answer))));
    closing.extend(certainty(puzzle, run, end));
    let is_hit = unsolved.is_none() && run[end].question.is_some();
    closing.extend(puzzle.show_ending(&run.sorted_cases(end)).filter(|_| !is_hit || !puzzle.names()));
    let failure = unsolved.or(limit.filter(|&limit| path.len() > limit as usize).map(|_| Code::OverLimit));
    let taken = counted(path.len(), puzzle.step());
    closing.push(match failure {
        None if run.leaf(end).is_some_and(|leaf| puzzle.judge(&leaf.answer, case) == Judgement::False) => {
            format!("wrong after {taken}, which the bound on errors allows")
        }
        None => format!("solved in {taken}"),
        Some(code) => format!("fails after {taken} [{code}]: {}", reason(code)),
    });
    Trace { case: puzzle.show_case(case), steps: steps.collect(), closing, failure }
}

fn reason(code: Code) -> &'static str {
    match code {
        Code::WrongAnswer => "the answer is wrong",
        Code::MissingBranch => "that outcome has no branch",
        Code::OverLimit => "that is more than the limit",
        Code::NotImpossible => "the strategy calls this impossible",
        Code::Undetermined => "another answer is still possible",
        Code::IllegalMove => "the rules forbid the next question",
        _ => "the strategy is unfinished here",
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const WIDEST: usize = 40;
        writeln!(f, "case: {}", printable(&self.case))?;
        let width = self.steps.iter().map(|(step, _)| step.width()).max().unwrap_or(0).min(WIDEST);
        for ((step, left), number) in self.steps.iter().zip(1..) {
            let gap = " ".repeat(width.saturating_sub(step.width()));
            writeln!(
                f,
                "{}",
                format!("  {number}. {}{gap}   {}", printable(step), printable(left)).trim_end()
            )?;
        }
        self.closing.iter().try_for_each(|line| writeln!(f, "{}", printable(line)))
    }
}
