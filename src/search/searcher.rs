//! The branch and bound in terms of cases and questions, with the kind's space hidden.

use std::sync::Arc;

use fastrand::Rng;

use super::branch::{Known, Memory, Plan, Search};
use super::{Clock, NEVER, Probe, Room, Space, Stopped, Value};
use crate::puzzle::{Case, Puzzle, Situation, partition};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Any tree that fits the room.
    Any,
    /// The tree of least value that fits the room.
    Best,
}

pub struct Searched<P: Puzzle> {
    /// The questions of a tree under the budget, each before its parts, and those in order of outcome.
    pub tree: Option<Vec<P::Question>>,
    /// Whether the search ran to its end: the tree is then the one asked for, or there is none.
    pub complete: bool,
}

/// Every situation passed in must have more than one answer left.
pub trait Searcher<P: Puzzle>: Sync {
    /// A lower bound for the best value, without searching.
    fn floor(&self, situation: Situation<P>, room: Room) -> Value;

    /// A good question, found quickly; `None` if no question splits the cases.
    fn hunch(
        &self,
        situation: Situation<P>,
        room: Room,
        clock: &Clock,
    ) -> Result<Option<P::Question>, Stopped>;

    fn search(
        &self,
        situation: Situation<P>,
        room: Room,
        goal: Goal,
        budget: Value,
        clock: &Clock,
    ) -> Searched<P>;

    /// Up to symmetry, the first `most` of the questions that split the cases.
    fn openings(&self, situation: Situation<P>, most: usize, clock: &Clock) -> Vec<P::Question>;

    /// A random one of the more promising questions after which the room can be kept to. Once `clock` has
    /// run out, counting alone decides that.
    fn sample(
        &self,
        situation: Situation<P>,
        room: Room,
        rng: &mut Rng,
        clock: &Clock,
    ) -> Option<P::Question>;

    /// Empties the memo, so that what follows does not depend on what the threads left there.
    fn forget(&self);

    /// The first question of some tree that fits the room, if there is one.
    fn way(
        &self,
        situation: Situation<P>,
        room: Room,
        clock: &Clock,
    ) -> Result<Option<P::Question>, Stopped> {
        match self.search(situation, room, Goal::Any, NEVER, clock) {
            Searched { tree: None, complete: false } => Err(Stopped),
            Searched { tree, .. } => Ok(tree.and_then(|questions| questions.into_iter().next())),
        }
    }
}

pub fn searcher<'p, S: Space + 'p>(
    puzzle: &'p S::Puzzle,
    space: S,
    memory: usize,
) -> Box<dyn Searcher<S::Puzzle> + 'p> {
    Box::new(Over { puzzle, space, memory: Memory::<S>::new(memory) })
}

struct Over<'p, S: Space> {
    puzzle: &'p S::Puzzle,
    space: S,
    memory: Memory<S>,
}

type Question<S> = <<S as Space>::Puzzle as Puzzle>::Question;

impl<S: Space> Searcher<S::Puzzle> for Over<'_, S> {
    fn floor(&self, situation: Situation<S::Puzzle>, room: Room) -> Value {
        let state = self.space.state(situation);
        let (Probe::Exact(probed, _) | Probe::AtLeast(probed)) = self.space.probe(&state, room, NEVER);
        self.space.floor(&state, room).max(probed).min(NEVER)
    }

    fn hunch(
        &self,
        situation: Situation<S::Puzzle>,
        room: Room,
        clock: &Clock,
    ) -> Result<Option<Question<S>>, Stopped> {
        let chosen = self.space.hunch(&self.space.state(situation), room, clock);
        clock.tick(0)?;
        Ok(chosen.map(|chosen| self.space.question(situation.cases, &chosen)))
    }

    fn search(
        &self,
        situation: Situation<S::Puzzle>,
        room: Room,
        goal: Goal,
        budget: Value,
        clock: &Clock,
    ) -> Searched<S::Puzzle> {
        let search = Search { space: &self.space, memory: &self.memory, goal, clock };
        let state = self.space.state(situation);
        let floor = self.space.floor(&state, room);
        let estimate =
            if floor < budget { search.estimate(&state, room, floor, budget) } else { Known::AtLeast(floor) };
        let (known, complete) = match estimate {
            Known::AtLeast(floor) if floor < budget => {
                match search.race(&state, room, floor, budget, &|| false) {
                    race if race.cut_short => (race.leader.map_or(estimate, |(_, best)| best), false),
                    race => (search.conclude(&state, room, race), true),
                }
            }
            known => (known, true),
        };
        let tree = match known {
            Known::Exact(value, plan) if value < budget => Some(self.spell_out(situation, room, plan)),
            _ => None,
        };
        Searched { tree, complete }
    }

    fn openings(&self, situation: Situation<S::Puzzle>, most: usize, clock: &Clock) -> Vec<Question<S>> {
        let menu = self.space.menu(&self.space.state(situation), Room::ANY, NEVER, clock);
        menu.choices.take(most).map(|choice| self.space.question(situation.cases, &choice.chosen)).collect()
    }

    fn sample(
        &self,
        situation: Situation<S::Puzzle>,
        room: Room,
        rng: &mut Rng,
        clock: &Clock,
    ) -> Option<Question<S>> {
        const CANDIDATES: usize = 32;
        let menu_clock = clock.rationed(100_000_000);
        menu_clock.tick(0).ok()?;
        let state = self.space.state(situation);
        let menu = self.space.menu(&state, room, NEVER, &menu_clock);
        let search = Search { space: &self.space, memory: &self.memory, goal: Goal::Any, clock };
        let works = |chosen: &S::Move| {
            let attempt = || {
                search.attempt(menu.prepared.as_ref().unwrap_or(&state), chosen, room, &|| NEVER, &|| false)
            };
            room == Room::ANY || !matches!(attempt(), Ok(Known::AtLeast(_)))
        };
        let mut moves = menu.choices.filter(|choice| choice.floor < NEVER).map(|choice| choice.chosen);
        let mut first: Vec<_> = moves.by_ref().take(CANDIDATES).collect();
        rng.shuffle(&mut first);
        first.into_iter().chain(moves).find(works).map(|chosen| self.space.question(situation.cases, &chosen))
    }

    fn forget(&self) {
        self.memory.clear();
    }
}

impl<S: Space> Over<'_, S> {
    /// Turns moves into questions by following real cases down the plan.
    fn spell_out(
        &self,
        start: Situation<S::Puzzle>,
        room: Room,
        plan: Option<Arc<Plan<S::Move>>>,
    ) -> Vec<Question<S>> {
        let (mut questions, mut path) = (Vec::new(), start.path.to_vec());
        let mut pending: Vec<(Vec<Case>, _, _, _, _)> =
            vec![(start.cases.to_vec(), path.len(), None, room, plan)];
        while let Some((cases, before, step, room, plan)) = pending.pop() {
            path.truncate(before);
            path.extend(step);
            let chosen = plan.as_ref().map(|plan| plan.first.clone()).or_else(|| {
                match self.space.probe(
                    &self.space.state(Situation { cases: &cases, path: &path }),
                    room,
                    NEVER,
                ) {
                    Probe::Exact(_, chosen) => Some(chosen),
                    Probe::AtLeast(_) => None,
                }
            });
            // Only a space that breaks its laws has no move here, and the verifier then finds the gap.
            let Some(chosen) = chosen else { break };
            let question = self.space.question(&cases, &chosen);
            let parts = partition(self.puzzle, &question, &cases).into_iter().rev();
            for (outcome, part) in parts.filter(|(_, part)| !self.puzzle.settled(part)) {
                let below = plan.iter().flat_map(|plan| &plan.rest).find(|(branch, _)| *branch == outcome);
                let step = Some((question.clone(), outcome));
                pending.push((
                    part,
                    path.len(),
                    step,
                    room.after(self.puzzle.cost(&question)),
                    below.map(|(_, plan)| plan.clone()),
                ));
            }
            questions.push(question);
        }
        questions
    }
}
