//! Plans of designed questions, one round at a time.
//!
//! The outcomes so far sort the cases into groups, and the next question goes to all of them at once. For a
//! balance, this gives each ball its code of left, right and off the scales, one place at a time.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Model, Question};

use super::planner::{Halt, Planner};
use crate::designer::{Designer, even_question, telling};
use crate::volume::{Suspect, Volumes, after, is_settled, truths};
use crate::{Limits, Meter};

pub struct Rounds<'p> {
    truthful: &'p dyn Model,
    designer: &'p dyn Designer,
    volumes: Volumes,
    start: Groups,
}

/// Only those that are not settled.
type Groups = Vec<Vec<Suspect>>;

impl<'p> Rounds<'p> {
    pub fn new(truthful: &'p dyn Model, lies: u32, designer: &'p dyn Designer) -> Self {
        let all = (0..truthful.cases()).map(|case| Suspect { class: truthful.class(case), case, lies });
        let start = Some(all.sorted_unstable().collect_vec()).filter(|all| !is_settled(all));
        Self {
            truthful,
            designer,
            volumes: Volumes::new(truthful.branching(), lies),
            start: Vec::from_iter(start),
        }
    }

    fn split(&self, groups: &Groups, question: &Question, meter: &Meter) -> Result<Groups, Halt> {
        const MOST_SUSPECTS: usize = 1 << 23;
        let (mut parts, mut suspects) = (Vec::new(), 0);
        for group in groups {
            meter.tick(500 + 200 * group.len() as u64)?;
            let truths = truths(self.truthful, group, question)?;
            let all = (0..self.truthful.branching()).map(|shown| after(group, &truths, shown));
            parts.extend(all.filter(|part| !is_settled(part)).inspect(|part| suspects += part.len()));
            if suspects > MOST_SUSPECTS {
                let what = "the plan would have millions of sequences of outcomes";
                return Err(Diagnostic::too_large(what, "make the puzzle smaller").into());
            }
        }
        parts.sort_unstable();
        parts.dedup();
        Ok(parts)
    }

    /// The questions that settle `groups` in at most `steps`, the last first.
    fn finish(&self, groups: &Groups, steps: u32, meter: &Meter) -> Result<Option<Vec<Question>>, Halt> {
        let Some(least) = groups.iter().map(|group| self.volumes.least_steps(group)).max() else {
            return Ok(Some(Vec::new()));
        };
        if least > steps {
            return Ok(None);
        }
        let room = self.volumes.room(steps - 1, least);
        for question in telling(self.designer, self.truthful, groups.clone(), room, meter) {
            if let Some(mut plan) = self.finish(&self.split(groups, &question, meter)?, steps - 1, meter)? {
                plan.push(question);
                return Ok(Some(plan));
            }
        }
        Ok(meter.tick(0).map(|()| None)?)
    }
}

impl Planner for Rounds<'_> {
    fn greedy(&mut self, meter: &Meter) -> Result<Option<Vec<Question>>, Halt> {
        let (mut groups, mut plan) = (self.start.clone(), Vec::new());
        while let Some(first) = groups.first() {
            let question = even_question(self.designer, self.truthful, &groups, &self.volumes, meter);
            meter.tick(0)?;
            let question =
                question.ok_or_else(|| Halt::Inseparable(first.iter().map(|one| one.case).collect()))?;
            groups = self.split(&groups, &question, meter)?;
            plan.push(question);
        }
        Ok(Some(plan))
    }

    fn within(&mut self, limits: Limits, meter: &Meter) -> Result<Option<Vec<Question>>, Halt> {
        Ok(self.finish(&self.start, limits.steps, meter)?.map(|plan| plan.into_iter().rev().collect()))
    }
}
