//! The branch and bound in terms of cases and questions, with the kind's space hidden.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fastrand::Rng;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::{Case, Model, Question, Situation, is_finished, partition};

use crate::branch::{Goal, Known, Memory, Search, Turn};
use crate::space::POLISH;
use crate::tree::MoveTree;
use crate::{Limits, Meter, NEVER, Opening, OpeningLog, Probe, Space, Stopped, Total};

/// The tree that is sought: one that fits the limits, with a value under the budget.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub limits: Limits,
    pub goal: Goal,
    pub budget: Total,
    pub log: Option<&'a dyn OpeningLog>,
}

pub struct Searched {
    /// The questions of a tree under the budget, each before its parts, and those in order of outcome.
    pub tree: Option<Vec<Question>>,
    /// Whether the search ran to its end: the tree is then the one asked for, or there is none.
    pub complete: bool,
}

/// Every situation passed in must be unsettled.
pub trait Searcher: Send + Sync {
    /// A lower bound for the best value, without searching.
    fn bound(&self, situation: Situation, limits: Limits) -> Total;

    /// A good question, found quickly; `None` if no question splits the cases.
    fn greedy(
        &self,
        situation: Situation,
        limits: Limits,
        meter: &Meter,
    ) -> Result<Option<Question>, Stopped>;

    fn settle(&self, situation: Situation, request: Request, meter: &Meter) -> Searched;

    /// The same without a log.
    fn search(&self, at: Situation, limits: Limits, goal: Goal, budget: Total, meter: &Meter) -> Searched {
        self.settle(at, Request { limits, goal, budget, log: None }, meter)
    }

    /// Whether counting bounds little, so that the least worst case is best approached from below.
    fn counts_little(&self) -> bool {
        false
    }

    /// See [`Space::POLISH`].
    fn polish(&self) -> u64 {
        POLISH
    }

    /// The smallest tree found that fits the limits and has fewer than that many questions.
    fn smaller(&self, _: Situation, _: Limits, _questions: usize, _: &Meter) -> Option<Vec<Question>> {
        None
    }

    /// Up to symmetry, the first `most` of the questions that split the cases.
    fn openings(&self, situation: Situation, most: usize, meter: &Meter) -> Vec<Question>;

    /// A random one of the more promising questions after which the limits can be kept to. Once `meter` has
    /// run out, counting alone decides that.
    fn sample(&self, situation: Situation, limits: Limits, rng: &mut Rng, meter: &Meter) -> Option<Question>;

    /// See [`Space::failure`].
    fn failure(&self) -> Option<&Diagnostic> {
        None
    }

    /// Empties the memo, so that what follows does not depend on what the threads left there.
    fn forget(&self);

    /// The first question of some tree that fits the limits, if there is one.
    fn first_question(
        &self,
        situation: Situation,
        limits: Limits,
        meter: &Meter,
    ) -> Result<Option<Question>, Stopped> {
        match self.search(situation, limits, Goal::Any, NEVER, meter) {
            Searched { tree: None, complete: false } => Err(Stopped),
            Searched { tree, .. } => Ok(tree.and_then(|questions| questions.into_iter().next())),
        }
    }
}

pub fn searcher<'p, S: Space + 'p>(puzzle: &'p dyn Model, space: S, memory: usize) -> Box<dyn Searcher + 'p> {
    Box::new(SpaceSearcher { puzzle, space, memory: Memory::<S>::new(memory) })
}

struct SpaceSearcher<'p, S: Space> {
    puzzle: &'p dyn Model,
    space: S,
    memory: Memory<S>,
}

impl<S: Space> Searcher for SpaceSearcher<'_, S> {
    fn bound(&self, situation: Situation, limits: Limits) -> Total {
        let state = self.space.state(situation);
        let (Probe::Exact(probed, _) | Probe::AtLeast(probed)) = self.space.probe(&state, limits, NEVER);
        self.space.bound(&state, limits).max(probed).min(NEVER)
    }

    fn greedy(
        &self,
        situation: Situation,
        limits: Limits,
        meter: &Meter,
    ) -> Result<Option<Question>, Stopped> {
        let chosen = self.space.greedy(&self.space.state(situation), limits, meter);
        meter.tick(0)?;
        self.failure().map_or(Ok(()), |_| Err(Stopped))?;
        Ok(chosen.map(|chosen| self.space.question(situation, &chosen)))
    }

    fn settle(&self, situation: Situation, request: Request, meter: &Meter) -> Searched {
        let Request { limits, goal, budget, log } = request;
        let search = Search { space: &self.space, memory: &self.memory, goal, meter };
        let state = self.space.state(situation);
        let bound = self.space.bound(&state, limits);
        let estimate = if bound < budget {
            search.estimate(&state, limits, bound, budget)
        } else {
            Known::AtLeast(bound)
        };
        let (known, complete) = match estimate {
            Known::AtLeast(bound) if bound < budget => {
                let is_shared = AtomicBool::new(false);
                let consulting = |turn: Turn<S::Move>| {
                    let Some(log) = log else { return (turn.attempt)() };
                    let question = self.space.question(situation, turn.chosen);
                    let opening = Opening { question, place: turn.place, count: turn.count };
                    let known = log.known(&opening);
                    is_shared.fetch_or(known.is_none(), Relaxed);
                    if let Some(known) = known.or(Some(NEVER)).filter(|&known| known >= turn.budget) {
                        return Ok(Known::AtLeast(known));
                    }
                    (turn.attempt)().inspect(|known| {
                        let tree = match known {
                            Known::Exact(_, moves) => Some(self.spell_out(situation, limits, moves.clone())),
                            Known::AtLeast(_) => None,
                        };
                        log.settle(&opening, known.value(), tree);
                    })
                };
                let expansion = search.expand(&state, limits, bound, budget, &|| false, &consulting);
                if expansion.cut_short || is_shared.into_inner() {
                    (expansion.leader.map_or(estimate, |(_, best)| best), false)
                } else {
                    (search.conclude(&state, limits, expansion), true)
                }
            }
            known => (known, true),
        };
        let tree = match known {
            Known::Exact(value, moves) if value < budget => Some(self.spell_out(situation, limits, moves)),
            _ => None,
        };
        Searched { tree, complete: complete && self.failure().is_none() }
    }

    fn polish(&self) -> u64 {
        S::POLISH
    }

    fn failure(&self) -> Option<&Diagnostic> {
        self.space.failure()
    }

    fn openings(&self, situation: Situation, most: usize, meter: &Meter) -> Vec<Question> {
        let candidates = self.space.candidates(&self.space.state(situation), Limits::ANY, NEVER, meter);
        candidates.moves.take(most).map(|choice| self.space.question(situation, &choice.chosen)).collect()
    }

    fn sample(&self, situation: Situation, limits: Limits, rng: &mut Rng, meter: &Meter) -> Option<Question> {
        const CANDIDATES: usize = 32;
        let own_meter = meter.rationed(100_000_000);
        own_meter.tick(0).ok()?;
        let state = self.space.state(situation);
        let candidates = self.space.candidates(&state, limits, NEVER, &own_meter);
        let search = Search { space: &self.space, memory: &self.memory, goal: Goal::Any, meter };
        let works = |chosen: &S::Move| {
            let attempt = || {
                search.attempt(
                    candidates.prepared.as_ref().unwrap_or(&state),
                    chosen,
                    limits,
                    &|| NEVER,
                    &|| false,
                )
            };
            limits == Limits::ANY || !matches!(attempt(), Ok(Known::AtLeast(_)))
        };
        let mut moves = candidates.moves.filter(|choice| choice.bound < NEVER).map(|choice| choice.chosen);
        let mut first: Vec<_> = moves.by_ref().take(CANDIDATES).collect();
        rng.shuffle(&mut first);
        first.into_iter().chain(moves).find(works).map(|chosen| self.space.question(situation, &chosen))
    }

    fn forget(&self) {
        self.memory.clear();
    }
}

impl<S: Space> SpaceSearcher<'_, S> {
    /// Turns moves into questions by following real cases down the tree.
    fn spell_out(
        &self,
        start: Situation,
        limits: Limits,
        moves: Option<Arc<MoveTree<S::Move>>>,
    ) -> Vec<Question> {
        if let Some(questions) = moves.as_ref().and_then(|moves| self.space.spell_out(start, moves)) {
            return questions;
        }
        let (mut questions, mut path) = (Vec::new(), start.path.to_vec());
        let mut pending: Vec<(Vec<Case>, _, _, _, _)> =
            vec![(start.cases.to_vec(), path.len(), None, limits, moves)];
        while let Some((cases, before, step, limits, moves)) = pending.pop() {
            path.truncate(before);
            path.extend(step);
            let chosen = moves.as_ref().map(|moves| moves.first.clone()).or_else(|| {
                match self.space.probe(
                    &self.space.state(Situation { cases: &cases, path: &path }),
                    limits,
                    NEVER,
                ) {
                    Probe::Exact(_, chosen) => Some(chosen),
                    Probe::AtLeast(_) => None,
                }
            });
            // Only a space that breaks its laws has no move here, and the verifier then finds the gap.
            let Some(chosen) = chosen else { break };
            let at = Situation { cases: &cases, path: &path };
            let question = self.space.question(at, &chosen);
            let parts = partition(self.puzzle, at, &question).unwrap_or_default().into_iter().rev();
            for (outcome, part) in parts.filter(|(outcome, _)| Some(*outcome) != self.puzzle.hit()) {
                path.push((question.clone(), outcome));
                let is_settled = is_finished(self.puzzle, Situation { cases: &part, path: &path });
                let step = path.pop();
                if is_settled {
                    continue;
                }
                let below = moves.iter().flat_map(|moves| &moves.rest).find(|(branch, _)| *branch == outcome);
                pending.push((
                    part,
                    path.len(),
                    step,
                    limits.after(self.puzzle.cost(&path, &question)),
                    below.map(|(_, moves)| moves.clone()),
                ));
            }
            questions.push(question);
        }
        questions
    }
}
