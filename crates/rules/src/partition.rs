//! The parts into which a question splits some cases. The verifier has a plainer way of its own.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;

use crate::{Case, Laws, Model, Outcome, Question, Seen, Situation, Step};

/// The cases that can show each outcome, in order of outcome.
pub fn partition(
    puzzle: &dyn Model,
    at: Situation,
    question: &Question,
) -> Result<Vec<(Outcome, Vec<Case>)>, Diagnostic> {
    let mut partition = Partition::default();
    partition.split(puzzle, at, question)?;
    Ok(partition.parts().map(|(outcome, cases)| (outcome, cases.to_vec())).collect())
}

/// What is left of some cases after each of the `steps` that follow, in the states that they have come to.
pub fn follow(puzzle: &dyn Model, start: Situation, steps: &[Step]) -> Vec<Vec<Case>> {
    let (mut left, mut path) = (vec![start.cases.to_vec()], start.path.to_vec());
    for step in steps {
        let parts = partition(puzzle, Situation { cases: &left[left.len() - 1], path: &path }, &step.0);
        let shown = parts.unwrap_or_default().into_iter().find(|part| part.0 == step.1);
        left.push(shown.map(|part| part.1).unwrap_or_default());
        path.push(step.clone());
    }
    left
}

/// Keeps its memory from one question to the next. Within a part, the cases keep their order.
#[derive(Default)]
pub struct Partition {
    seen: Seen,
    cases: Vec<Case>,
    /// Each outcome, and where its part starts and ends in `cases`.
    parts: Vec<(Outcome, u32, u32)>,
    places: Vec<u32>,
}

impl Partition {
    /// If it fails, there are no parts.
    pub fn split(
        &mut self,
        puzzle: &dyn Model,
        at: Situation,
        question: &Question,
    ) -> Result<(), Diagnostic> {
        self.seen.clear();
        self.cases.clear();
        self.parts.clear();
        puzzle.observe(at, question, &mut self.seen)?;
        match self.seen.iter().map(|&(outcome, _)| outcome as usize).max() {
            Some(last) if last < 4 * self.seen.len() => self.by_counting(last),
            _ => self.by_sorting(),
        }
        if puzzle.moves() {
            self.move_on(puzzle, question).inspect_err(|_| self.parts.clear())
        } else {
            Ok(())
        }
    }

    /// Puts in the place of each part the states that it can come to, in order.
    fn move_on(&mut self, puzzle: &dyn Model, question: &Question) -> Result<(), Diagnostic> {
        let before = std::mem::take(&mut self.cases);
        for (outcome, start, end) in &mut self.parts {
            let (cases, mut next) = (&before[*start as usize..*end as usize], Vec::new());
            if Some(*outcome) == puzzle.hit() {
                next.extend(cases);
            } else {
                let step = (question.clone(), *outcome);
                cases.iter().try_for_each(|&case| puzzle.step_on(case, &step, &mut next))?;
            }
            *start = self.cases.len() as u32;
            self.cases.extend(next.into_iter().sorted_unstable().dedup());
            *end = self.cases.len() as u32;
        }
        Ok(())
    }

    fn by_counting(&mut self, last: usize) {
        self.places.clear();
        self.places.resize(last + 1, 0);
        self.seen.iter().for_each(|&(outcome, _)| self.places[outcome as usize] += 1);
        let mut start = 0;
        for (place, outcome) in self.places.iter_mut().zip(0..).filter(|(size, _)| **size > 0) {
            self.parts.push((outcome, start, start + *place));
            (*place, start) = (start, start + *place);
        }
        self.cases.resize(self.seen.len(), 0);
        for &(outcome, case) in &self.seen {
            let place = &mut self.places[outcome as usize];
            self.cases[*place as usize] = case;
            *place += 1;
        }
    }

    fn by_sorting(&mut self) {
        self.seen.sort_by_key(|&(outcome, _)| outcome);
        for part in self.seen.chunk_by(|a, b| a.0 == b.0) {
            let start = self.cases.len() as u32;
            self.cases.extend(part.iter().map(|&(_, case)| case));
            self.parts.push((part[0].0, start, self.cases.len() as u32));
        }
    }

    #[inline]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (Outcome, &[Case])> + Clone {
        self.parts.iter().map(|&(outcome, start, end)| (outcome, &self.cases[start as usize..end as usize]))
    }

    #[inline]
    pub fn has(&self, outcome: Option<Outcome>) -> bool {
        outcome.is_some_and(|outcome| self.parts.iter().any(|part| part.0 == outcome))
    }

    /// Whether the question that was split by is worth asking. One that can leave everything as it was could be
    /// asked for ever.
    #[inline]
    pub fn is_telling(&self, puzzle: &dyn Model, at: Situation, question: &Question) -> bool {
        let changes_nothing = |(outcome, cases): (Outcome, &[Case])| {
            cases.len() == at.cases.len()
                && Some(outcome) != puzzle.hit()
                && (!puzzle.moves() || at.cases.iter().sorted_unstable().eq(cases))
                && {
                    let path: Vec<Step> = [at.path, &[(question.clone(), outcome)]].concat();
                    puzzle.history(Situation { cases, path: &path }) == puzzle.history(at)
                }
        };
        let may_have_one_part = || {
            let Laws { must_tell, countable, .. } = puzzle.laws();
            // Unless a game is countable, its last guess is a question like any other.
            !must_tell || puzzle.moves() || !countable && self.has(puzzle.hit())
        };
        (self.parts.len() > 1 || may_have_one_part()) && !self.parts().any(changes_nothing)
    }

    /// Calls `look` on each part, with the path that leads to it if paths matter.
    pub fn for_each(
        &self,
        at: Situation,
        question: &Question,
        paths_matter: bool,
        mut look: impl FnMut(Outcome, Situation),
    ) {
        let mut path = if paths_matter { [at.path, &[(question.clone(), 0)]].concat() } else { Vec::new() };
        for (outcome, cases) in self.parts() {
            if let Some(step) = path.last_mut() {
                step.1 = outcome;
            }
            look(outcome, Situation { cases, path: &path });
        }
    }
}
