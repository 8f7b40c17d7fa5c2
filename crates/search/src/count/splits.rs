//! The different ways in which the questions split some cases.

use fastrand::Rng;
use itertools::Itertools;
use num_bigint::BigUint;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Partition, Question, Situation};
use rustc_hash::FxHashSet;

use crate::{Meter, Searchable};

/// A split, in the terms of whoever made it.
pub type Pattern = Vec<u32>;
/// Books work, and says whether to go on.
type Tick<'a> = &'a mut dyn FnMut(usize) -> bool;

/// A kind whose questions are too many to list, but whose items can be exchanged at will. Cases come sorted.
pub trait Interchangeable: Sync {
    /// Equal for sets of cases that exchanging items turns into each other.
    fn form(&self, cases: &[Case]) -> Vec<u32>;

    /// One of each sort of split that tells something, with how many different splits are of that sort. It may leave
    /// out those with a part of more than `most` answers.
    fn patterns(&self, cases: &[Case], most: u64, tick: Tick) -> Vec<(Pattern, BigUint)>;

    /// A question that splits so: the first, or with `rng`, each split of the sort with the same chance.
    fn question(&self, cases: &[Case], pattern: &[u32], rng: Option<&mut Rng>) -> Question;
}

pub enum Splits<'p> {
    /// A pattern is the place of a question in the list.
    Listed(&'p dyn Searchable, Vec<Question>),
    Interchangeable(&'p dyn Searchable, &'p dyn Interchangeable),
}

/// The groups of a split, whatever its outcomes are: those that go on, and those that are hit.
type Groups = (Vec<Vec<Case>>, Vec<Case>);

impl<'p> Splits<'p> {
    pub fn of(puzzle: &'p dyn Searchable, meter: &Meter) -> Result<Self, Diagnostic> {
        Ok(match puzzle.interchangeable() {
            Some(items) => Self::Interchangeable(puzzle, items),
            None => Self::Listed(puzzle, puzzle.list_questions(meter)?),
        })
    }

    fn puzzle(&self) -> &'p dyn Searchable {
        let (Self::Listed(puzzle, _) | Self::Interchangeable(puzzle, _)) = self;
        *puzzle
    }

    pub fn form(&self, cases: &[Case]) -> Vec<u32> {
        match self {
            Self::Listed(..) => cases.to_vec(),
            Self::Interchangeable(_, items) => items.form(cases),
        }
    }

    pub fn question(&self, cases: &[Case], pattern: &[u32], rng: Option<&mut Rng>) -> Question {
        match self {
            Self::Listed(_, questions) => questions[pattern[0] as usize].clone(),
            Self::Interchangeable(_, items) => items.question(cases, pattern, rng),
        }
    }

    /// See [`Interchangeable::patterns`].
    pub fn patterns(
        &self,
        cases: &[Case],
        most: u64,
        tick: Tick,
    ) -> Result<Vec<(Pattern, BigUint)>, Diagnostic> {
        let (puzzle, questions) = match self {
            Self::Listed(puzzle, questions) => (*puzzle, questions),
            Self::Interchangeable(_, items) => return Ok(items.patterns(cases, most, tick)),
        };
        let (mut partition, mut seen, mut found) = (Partition::default(), FxHashSet::default(), Vec::new());
        let is_too_many =
            |part: &[Case]| part.len() as u64 > most && puzzle.answers_apart(part) as u64 > most;
        for (question, place) in questions.iter().zip(0..).take_while(|_| tick(100 + 20 * cases.len())) {
            partition.split(puzzle, Situation { cases, path: &[] }, question)?;
            let mut rest = partition.parts().filter(|part| Some(part.0) != puzzle.hit()).map(|part| part.1);
            let largest = rest.clone().map(<[_]>::len).max().unwrap_or(0);
            if largest < cases.len() && !rest.any(is_too_many) && seen.insert(self.groups(&partition)) {
                found.push((largest, place));
            }
        }
        // The most even first, so that a count which is stopped has found some.
        Ok(found.into_iter().sorted_unstable().map(|(_, place)| (vec![place], 1u32.into())).collect())
    }

    fn groups(&self, partition: &Partition) -> Groups {
        let (hit, rest): (Vec<_>, Vec<_>) =
            partition.parts().partition(|part| Some(part.0) == self.puzzle().hit());
        let rest = rest.into_iter().map(|part| part.1.to_vec()).sorted_unstable();
        (rest.collect(), hit.into_iter().flat_map(|part| part.1).copied().collect())
    }

    /// Keeps the first of the questions that the puzzle's symmetries turn into each other.
    pub fn unlike<T>(
        &self,
        cases: &[Case],
        mut questions: Vec<(Question, T)>,
        meter: &Meter,
    ) -> Vec<(Question, T)> {
        let Self::Listed(puzzle, _) = self else { return questions };
        let (exchanges, mut met, mut partition) =
            (puzzle.exchanges(meter), FxHashSet::default(), Partition::default());
        questions.retain(|(question, _)| {
            let _ = partition.split(*puzzle, Situation { cases, path: &[] }, question);
            let mut pending = vec![self.groups(&partition)];
            let is_new = met.insert(pending[0].clone());
            while let Some((rest, hit)) = pending.pop().filter(|_| is_new && meter.tick(0).is_ok()) {
                for images in &exchanges {
                    let image = |group: &Vec<Case>| {
                        group.iter().map(|&case| images[case as usize]).sorted_unstable().collect_vec()
                    };
                    let groups = (rest.iter().map(image).sorted_unstable().collect(), image(&hit));
                    pending.extend(met.insert(groups.clone()).then_some(groups));
                }
            }
            is_new
        });
        questions
    }
}
