//! Where the searches with lies and for fixed plans get their questions: from a list, or made to measure.

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, broken_law};
use oddball_rules::{Model, Outcome, Question, Situation};

use crate::Meter;
use crate::volume::{Room, Suspect, Volumes, truths};

/// Makes questions to measure, for a kind that has too many to list. They cost 1, are always allowed, and have
/// the outcomes from 0 up to the kind's branching.
pub trait Designer: Sync {
    /// The questions to put to all of `groups` at once, the most even first. It may leave out only those that a
    /// symmetry turns into another, and those with a part that `room` does not admit.
    fn design<'a>(&'a self, groups: &[Vec<Suspect>], room: Room, meter: &'a Meter) -> Questions<'a>;
}

pub type Questions<'a> = Box<dyn Iterator<Item = Question> + Send + 'a>;

/// A designer's questions, less those that tell nothing and so could be asked for ever.
pub fn telling<'a>(
    designer: &'a dyn Designer,
    truthful: &'a dyn Model,
    groups: Vec<Vec<Suspect>>,
    room: Room,
    meter: &'a Meter,
) -> Questions<'a> {
    Box::new(designer.design(&groups, room, meter).filter(move |question| {
        groups.iter().any(|group| truths(truthful, group, question).is_ok_and(|all| !all.iter().all_equal()))
    }))
}

/// An even question, found quickly: one that keeps to the fewest steps that counting allows, or else any.
pub fn even_question(
    designer: &dyn Designer,
    truthful: &dyn Model,
    groups: &[Vec<Suspect>],
    volumes: &Volumes,
    meter: &Meter,
) -> Option<Question> {
    let least = groups.iter().map(|group| volumes.least_steps(group)).max()?;
    let first = |steps, meter: &Meter| {
        telling(designer, truthful, groups.to_vec(), volumes.room(steps, least), meter).next()
    };
    let patience = 200_000 + 5_000 * groups.iter().map(|group| group.len() as u64).sum::<u64>();
    (least.saturating_sub(1)..=least)
        .find_map(|steps| first(steps, &meter.rationed(patience)))
        .or_else(|| first(u32::MAX, meter))
}

/// Listed questions, with the one outcome of each in each case.
pub struct Listing {
    pub rows: Vec<Row>,
    /// The most outcomes that any has.
    pub branching: u32,
}

pub struct Row {
    pub question: Question,
    /// In order.
    pub outcomes: Vec<Outcome>,
    /// For each case, the place of its outcome among them.
    pub cells: Vec<u32>,
}

impl Listing {
    pub fn new(truthful: &dyn Model, questions: Vec<Question>, meter: &Meter) -> Result<Self, Diagnostic> {
        if questions.len() as u64 * u64::from(truthful.cases()) > 1 << 26 {
            let what = "the questions times the cases are more than 2^26";
            return Err(Diagnostic::too_large(what, "allow fewer questions, or make the puzzle smaller"));
        }
        let (cases, mut seen) = (Vec::from_iter(0..truthful.cases()), Vec::new());
        let row = |question| {
            meter.tick(50 * cases.len() as u64).map_err(|_| Diagnostic::stopped())?;
            seen.clear();
            truthful.observe(Situation { cases: &cases, path: &[] }, &question, &mut seen)?;
            if seen.len() != cases.len() {
                return Err(broken_law("a case shows several outcomes"));
            }
            let outcomes = truthful.outcomes_of(&question, &seen);
            let cells =
                seen.iter().map(|(outcome, _)| outcomes.partition_point(|other| other < outcome) as u32);
            Ok(Row { question, cells: cells.collect(), outcomes })
        };
        let rows: Vec<Row> = questions.into_iter().map(row).try_collect()?;
        Ok(Self { branching: rows.iter().map(|row| row.outcomes.len() as u32).max().unwrap_or(1), rows })
    }
}
