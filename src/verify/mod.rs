//! Runs every case through a strategy. Every verdict comes from here, so it is kept plain and shares no
//! shortcut with the search.
//!
//! All cases start at the root. A question sorts the cases that arrive by their outcome, in place, and sends
//! each group down its branch. So a shared node is judged afresh on each path, and the work is cases times
//! depth however many paths the DAG has. A `rule` only proposes questions, which are then treated as written.

mod run;
#[cfg(test)]
mod tests;

use std::ops::Range;

use petgraph::graph::{EdgeIndex, NodeIndex};
pub use run::{Failure, Run, Visit, VisitId};

use crate::diagnostic::{Code, Diagnostic, path_too_long, too_much_work};
use crate::limits;
use crate::puzzle::{Case, Ending, Judgement, Outcome, Puzzle, Situation};
use crate::strategy::{Action, On, Rule, Strategy};

/// Chooses a rule's next question, if there is a useful one, and adds the outcomes that took to the count.
pub type Adviser<'a, P> =
    &'a dyn Fn(&P, Rule, Situation<P>, &mut u64) -> Result<Option<<P as Puzzle>::Question>, Diagnostic>;

/// The only errors are that the job is too large, or that a rule was stopped.
pub fn verify<P: Puzzle>(
    puzzle: &P,
    strategy: &Strategy<P>,
    advise: Adviser<P>,
) -> Result<Run<P>, Diagnostic> {
    let limits = Limits { steps: limits::PATH_STEPS, outcomes: limits::OUTCOMES, nodes: limits::NODES };
    verify_within(puzzle, strategy, advise, limits)
}

/// The most that a verification may take. Tests set small ones.
#[derive(Clone, Copy)]
struct Limits {
    steps: u32,
    outcomes: u64,
    nodes: usize,
}

fn verify_within<P: Puzzle>(
    puzzle: &P,
    strategy: &Strategy<P>,
    advise: Adviser<P>,
    limits: Limits,
) -> Result<Run<P>, Diagnostic> {
    let run = Run::start(puzzle.cases(), strategy.root);
    let mut walk = Walk { puzzle, strategy, advise, limits, run, path: Vec::new(), shown: Vec::new() };
    let mut pending = if puzzle.cases() == 0 { vec![] } else { vec![0] };
    while let Some(visit) = pending.pop() {
        walk.arrive(visit).map_err(|error| error.at(strategy.graph[walk.run[visit].node].span))?;
        pending.extend(walk.run[visit].children.clone().rev());
    }
    Ok(walk.run)
}

struct Walk<'a, P: Puzzle> {
    puzzle: &'a P,
    strategy: &'a Strategy<P>,
    advise: Adviser<'a, P>,
    limits: Limits,
    run: Run<P>,
    /// The way to the visit in hand.
    path: Vec<(P::Question, Outcome)>,
    /// Scratch space for sorting cases.
    shown: Vec<(u32, Case)>,
}

impl<P: Puzzle> Walk<'_, P> {
    fn arrive(&mut self, id: VisitId) -> Result<(), Diagnostic> {
        let visit = &self.run[id];
        // Visits are taken depth first, so the path to the parent is already in place.
        if let Some(step) = self.run.last_step(id) {
            self.path.truncate(visit.steps as usize - 1);
            self.path.push((step.0.clone(), step.1));
        }
        let (node, cases) = (visit.node, self.run.cases(id));
        match &self.strategy.graph[node].action {
            _ if visit.stranded => self.fail(id, Code::MissingBranch),
            Action::Todo => self.fail(id, Code::Unfinished),
            Action::Impossible => self.fail(id, Code::NotImpossible),
            Action::Answer(answer) => self.judge(id, answer),
            Action::Ask(question) => return self.ask(id, question.clone()),
            Action::Deduce | Action::Rule(_) if self.puzzle.settled(cases) => {
                match self.puzzle.ending(cases[0]) {
                    Ending::Name(answer) => self.judge(id, &answer),
                    Ending::Guess(question) => return self.ask(id, question),
                }
            }
            Action::Deduce => self.fail(id, Code::Undetermined),
            // Each answer will need a node, so there is no point in starting.
            Action::Rule(_) if self.puzzle.has_more_answers(cases, self.limits.nodes) => {
                return Err(too_many_nodes());
            }
            &Action::Rule(rule) => {
                let situation = Situation { cases: &self.run.order[range(&visit.cases)], path: &self.path };
                let mut work = self.run.work;
                let question = (self.advise)(self.puzzle, rule, situation, &mut work)?;
                self.run.work = work;
                match question {
                    Some(question) => return self.ask(id, question),
                    None => self.fail(id, Code::Undetermined),
                }
            }
        }
        Ok(())
    }

    fn fail(&mut self, visit: VisitId, code: Code) {
        self.run.failures.push(Failure { visit, code, cases: self.run[visit].cases.clone() });
    }

    fn judge(&mut self, id: VisitId, answer: &P::Answer) {
        const FAULTS: [Option<Code>; 3] = [None, Some(Code::Undetermined), Some(Code::WrongAnswer)];
        let puzzle = self.puzzle;
        let alone = puzzle.settled(self.run.cases(id));
        let groups = self.sort(id, |case| match puzzle.judge(answer, case) {
            Judgement::True => 0,
            Judgement::TrueIfAlone if alone => 0,
            Judgement::TrueIfAlone | Judgement::Vague => 1,
            Judgement::False => 2,
        });
        for (rank, cases) in groups {
            match FAULTS[rank as usize] {
                None => self.run.visits[id as usize].solved = cases.len() as u32,
                Some(code) => self.run.failures.push(Failure { visit: id, code, cases }),
            }
        }
    }

    fn ask(&mut self, id: VisitId, question: P::Question) -> Result<(), Diagnostic> {
        let (puzzle, node, steps) = (self.puzzle, self.run[id].node, self.run[id].steps + 1);
        self.run.visits[id as usize].question = Some(question.clone());
        if puzzle.objection(&self.path, &question).is_some() {
            self.fail(id, Code::IllegalMove);
            return Ok(());
        }
        self.run.work += self.run[id].cases.len() as u64;
        if steps > self.limits.steps {
            return Err(path_too_long());
        }
        if self.run.work > self.limits.outcomes {
            return Err(too_much_work());
        }

        // The hit ranks first, as the cases solved at a visit lead its range.
        let groups = self.sort(id, |case| match puzzle.outcome(&question, case) {
            outcome if Some(outcome) == puzzle.hit() => 0,
            outcome => outcome + 1,
        });
        let branches = self.strategy.branches(node);
        let is_rule = matches!(self.strategy.graph[node].action, Action::Rule(_));
        let first_child = self.run.visits.len() as VisitId;
        for (rank, cases) in groups {
            let Some(outcome) = rank.checked_sub(1) else {
                self.run.visits[id as usize].solved = cases.len() as u32;
                continue;
            };
            let taken = self.follow(&branches, outcome);
            self.run.visits.push(Visit {
                parent: id,
                outcome,
                branch: taken.map(|(edge, _)| edge),
                stranded: taken.is_none() && !is_rule,
                steps,
                ..Visit::at(taken.map_or(node, |(_, child)| child), cases)
            });
        }
        self.run.visits[id as usize].children = first_child..self.run.visits.len() as VisitId;
        if self.run.visits.len() > self.limits.nodes { Err(too_many_nodes()) } else { Ok(()) }
    }

    fn follow(
        &self,
        branches: &[(On, EdgeIndex, NodeIndex)],
        outcome: Outcome,
    ) -> Option<(EdgeIndex, NodeIndex)> {
        let find =
            |on: On| branches.binary_search_by_key(&on, |branch| branch.0).ok().map(|index| branches[index]);
        let by_way = || {
            self.puzzle.opposite(outcome)?;
            let (_, earlier) =
                self.path.iter().rfind(|(_, earlier)| self.puzzle.opposite(*earlier).is_some())?;
            find(if *earlier == outcome { On::SameWay } else { On::OtherWay })
        };
        find(On::Outcome(outcome))
            .or_else(by_way)
            .or_else(|| find(On::Else))
            .map(|(_, edge, child)| (edge, child))
    }

    /// Sorts the cases of a visit by `rank`, and returns each rank with its range.
    fn sort(&mut self, id: VisitId, rank: impl Fn(Case) -> u32) -> Vec<(u32, Range<u32>)> {
        let span = self.run[id].cases.clone();
        let cases = &mut self.run.order[range(&span)];
        self.shown.clear();
        self.shown.extend(cases.iter().map(|&case| (rank(case), case)));
        self.shown.sort_by_key(|&(rank, _)| rank);
        cases.iter_mut().zip(&self.shown).for_each(|(slot, &(_, case))| *slot = case);
        let mut end = span.start;
        let groups = self.shown.chunk_by(|a, b| a.0 == b.0).map(|group| {
            end += group.len() as u32;
            (group[0].0, end - group.len() as u32..end)
        });
        groups.collect()
    }
}

fn too_many_nodes() -> Diagnostic {
    Diagnostic::too_large(
        "the strategy has more than 5 million nodes once it is worked out for every path",
        "make the puzzle smaller, or drop questions that tell nothing",
    )
}

fn range(cases: &Range<u32>) -> Range<usize> {
    cases.start as usize..cases.end as usize
}
