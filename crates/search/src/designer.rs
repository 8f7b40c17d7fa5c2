//! Questions made to measure, for the searches with lies and for fixed plans, where they are too many to list.

use itertools::Itertools;
use oddball_rules::{Model, Question};

use crate::Meter;
use crate::volume::{Suspect, VolumeBound, Volumes, truths};

/// Makes questions to measure, for a kind that has too many to list. They cost 1, are always allowed, and have
/// the outcomes from 0 up to the kind's branching.
pub trait Designer: Sync {
    /// The questions to put to all of `groups` at once, the most even first. It may leave out only those that a
    /// symmetry turns into another, and those with a part that `room` does not admit.
    fn design<'a>(&'a self, groups: &[Vec<Suspect>], room: VolumeBound, meter: &'a Meter) -> Questions<'a>;
}

pub type Questions<'a> = Box<dyn Iterator<Item = Question> + Send + 'a>;

/// A designer's questions, less those that tell nothing and so could be asked for ever.
pub fn telling<'a>(
    designer: &'a dyn Designer,
    truthful: &'a dyn Model,
    groups: Vec<Vec<Suspect>>,
    room: VolumeBound,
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
