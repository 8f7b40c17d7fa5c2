//! The steps of one case in words, with where it goes if it moves.

use oddball_base::text::quote;
use oddball_rules::strategy::Action;
use oddball_rules::{Case, Judgement, Situation, Step, follow};

use super::Evidence;
use crate::verify::VisitId;

impl Evidence<'_> {
    /// `steps` lead to the visit `end`, and may go on to its hit.
    pub(super) fn replay(&self, case: Case, end: VisitId, steps: &[Step]) -> Vec<String> {
        let puzzle = self.puzzle;
        let trail = if puzzle.moves() { self.trail(case, end, steps) } else { Vec::new() };
        let line = |(taken, (question, outcome)): (usize, &Step)| {
            let step = puzzle.show_step_of(case, question, *outcome);
            match trail.get(taken..taken + 2) {
                Some(&[from, to]) if from != to => {
                    format!("{step}; it moves to {}", quote(puzzle.show_case(to)))
                }
                _ => step,
            }
        };
        steps.iter().enumerate().map(line).collect()
    }

    /// One run of states that takes the case there. It is found from the end, where it is one that goes wrong.
    fn trail(&self, case: Case, end: VisitId, steps: &[Step]) -> Vec<Case> {
        let (puzzle, possible) =
            (self.puzzle, follow(self.puzzle, Situation { cases: &[case], path: &[] }, steps));
        let is_wrong = |&state: &Case| match &self.strategy.graph[self.run[end].node].action {
            Action::Answer(answer) => puzzle.judge(answer, state) != Judgement::True,
            _ => false,
        };
        let last = possible[steps.len()].iter().copied();
        let mut trail = Vec::from_iter(last.clone().find(is_wrong).or(last.min()));
        for (taken, states) in possible[..steps.len()].iter().enumerate().rev() {
            let leads_on = |state: &Case| {
                let next = follow(
                    puzzle,
                    Situation { cases: &[*state], path: &steps[..taken] },
                    &steps[taken..=taken],
                );
                trail.last().is_some_and(|later| next[1].contains(later))
            };
            trail.extend(states.iter().copied().find(leads_on));
        }
        trail.reverse();
        trail
    }
}
