//! Runs every case through a strategy. Every verdict comes from here, so it is kept plain and shares no
//! shortcut with the search.
//!
//! All cases start at the root. A question sorts the cases that arrive by their outcome, in place, and sends
//! each group down its branch. So a shared node is judged afresh on each path, and the work is cases times
//! depth however many paths the DAG has. A case that can show several outcomes goes down each of their
//! branches. A `rule` only proposes questions, which are then treated as written.
//!
//! Where what is hidden moves, a case is still its starting state, and `moves` follows where it may be now.
//! Where answers may be wrong, `risks` goes over the finished run, and works out exactly how often.

mod moves;
mod risks;
mod run;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;
use std::ops::Range;

use itertools::Itertools;
use moves::Moves;
use oddball_base::diagnostic::{Code, Diagnostic, broken_law, path_too_long, too_much_work};
use oddball_base::limits;
use oddball_rules::strategy::{Action, On, Rule, Strategy};
use oddball_rules::{
    Answer, Ending, Forks, Judgement, Outcome, Question, Rules, Seen, Situation, Step, is_ending,
};
use petgraph::graph::{EdgeIndex, NodeIndex};
pub use run::Missed;
pub use run::{Failure, Run, Visit, VisitId};

/// Chooses a rule's next question, if there is a useful one, and adds the outcomes that took to the count.
pub type Chooser<'a> = &'a dyn Fn(Rule, Situation, &mut u64) -> Result<Option<Question>, Diagnostic>;

/// It fails if the job is too large, a rule is stopped, or an outcome cannot be worked out.
pub fn verify(puzzle: &dyn Rules, strategy: &Strategy, choose: Chooser) -> Result<Run, Diagnostic> {
    let quota = Quota { steps: limits::PATH_STEPS, outcomes: limits::OUTCOMES, nodes: limits::NODES };
    verify_within(puzzle, strategy, choose, quota)
}

/// The most that a verification may take. Tests set small ones.
#[derive(Clone, Copy)]
struct Quota {
    steps: u32,
    outcomes: u64,
    nodes: usize,
}

fn verify_within(
    puzzle: &dyn Rules,
    strategy: &Strategy,
    choose: Chooser,
    quota: Quota,
) -> Result<Run, Diagnostic> {
    let run = Run::start(puzzle.cases(), strategy.root);
    let (path, seen, spare) = Default::default();
    let moves = puzzle.moves().then(|| Moves::start(puzzle.cases()));
    let mut verifier = Verifier { puzzle, strategy, choose, quota, run, moves, path, seen, spare };
    let mut pending = if puzzle.cases() == 0 { vec![] } else { vec![0] };
    while let Some(visit) = pending.pop() {
        verifier.arrive(visit).map_err(|error| error.at(strategy.graph[verifier.run[visit].node].span))?;
        pending.extend(verifier.run[visit].children.clone().rev());
    }
    Ok(verifier.run)
}

struct Verifier<'a> {
    puzzle: &'a dyn Rules,
    strategy: &'a Strategy,
    choose: Chooser<'a>,
    quota: Quota,
    run: Run,
    moves: Option<Moves>,
    /// The way to the visit in hand.
    path: Vec<Step>,
    /// Its cases, each with an outcome or a fault.
    seen: Seen,
    spare: Seen,
}

impl Verifier<'_> {
    fn arrive(&mut self, id: VisitId) -> Result<(), Diagnostic> {
        self.run.step_to(id, &mut self.path);
        if let Some(moves) = &mut self.moves {
            moves.arrive(id, &mut self.run);
        }
        let (visit, cases) = (&self.run[id], self.run.states(id));
        let at = Situation { cases, path: &self.path };
        match &self.strategy.graph[visit.node].action {
            _ if visit.stranded => self.fail(id, Code::MissingBranch),
            Action::Todo => self.fail(id, Code::Unfinished),
            Action::Impossible => self.fail(id, Code::NotImpossible),
            Action::Answer(answer) => self.judge(id, answer),
            Action::Ask(question) => return self.ask(id, question.clone()),
            Action::Deduce | Action::Rule(_) if self.puzzle.settled(at) => {
                match self.puzzle.ending_of(cases) {
                    Ending::Name(answer) => self.judge(id, &answer),
                    Ending::Guess(question) => return self.ask(id, question),
                }
            }
            Action::Deduce => self.fail(id, Code::Undetermined),
            &Action::Rule(rule) => {
                let mut work = self.run.work;
                let question = (self.choose)(rule, at, &mut work)?;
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

    fn judge(&mut self, id: VisitId, answer: &Answer) {
        const FAULTS: [Option<Code>; 3] = [None, Some(Code::Undetermined), Some(Code::WrongAnswer)];
        let (puzzle, cases) = (self.puzzle, self.run.states(id));
        let is_exact = LazyCell::new(|| is_ending(puzzle, Situation { cases, path: &self.path }, answer));
        let fault = |case| match puzzle.judge(answer, case) {
            Judgement::True => 0,
            Judgement::TrueIfExact if *is_exact => 0,
            Judgement::TrueIfExact | Judgement::Vague => 1,
            Judgement::False => 2,
        };
        self.seen.clear();
        self.seen.extend(cases.iter().map(|&case| (fault(case), case)));
        if let Some(moves) = &self.moves {
            self.seen = moves.by_case(&self.seen);
        }
        for (fault, cases) in self.group(id, None) {
            match FAULTS[fault as usize] {
                None => self.run.visits[id as usize].solved = cases,
                Some(code) => self.run.failures.push(Failure { visit: id, code, cases }),
            }
        }
    }

    fn ask(&mut self, id: VisitId, question: Question) -> Result<(), Diagnostic> {
        let (puzzle, node, steps) = (self.puzzle, self.run[id].node, self.run[id].steps + 1);
        self.run.visits[id as usize].question = Some(question.clone());
        if puzzle.objection(Situation { cases: self.run.states(id), path: &self.path }, &question).is_some() {
            self.fail(id, Code::IllegalMove);
            return Ok(());
        }
        self.run.work += self.run[id].cases.len() as u64;
        if steps > self.quota.steps {
            return Err(path_too_long());
        }
        if self.run.work > self.quota.outcomes {
            return Err(too_much_work());
        }
        self.observe(id, &question)?;
        let mut by_state = Seen::new();
        if let Some(moves) = &self.moves {
            by_state = std::mem::take(&mut self.seen);
            self.seen = moves.by_case(&by_state);
        }

        let (branches, hit) = (self.strategy.branches(node), puzzle.hit());
        let is_rule = matches!(self.strategy.graph[node].action, Action::Rule(_));
        let first_child = self.run.visits.len() as VisitId;
        for (outcome, cases) in self.group(id, hit) {
            if Some(outcome) == hit {
                self.run.visits[id as usize].solved = cases;
                continue;
            }
            if let Some(moves) = &mut self.moves {
                let child = self.run.visits.len() as VisitId;
                self.run.work += moves.branch(puzzle, child, &by_state, &(question.clone(), outcome))?;
            }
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
        if self.run.visits.len() > self.quota.nodes { Err(too_many_nodes()) } else { Ok(()) }
    }

    /// A case that showed no outcome would drop out of the proof, so the kind is not taken on trust.
    fn observe(&mut self, id: VisitId, question: &Question) -> Result<(), Diagnostic> {
        let cases = self.run.states(id);
        self.seen.clear();
        self.puzzle.observe(Situation { cases, path: &self.path }, question, &mut self.seen)?;
        let forked = self.seen.len() > cases.len();
        if !self.seen.iter().map(|(_, case)| case).dedup().eq(cases) {
            return Err(broken_law("a case shows no outcome"));
        }
        if self.moves.is_some() && self.puzzle.forks() == Forks::ByChance {
            return Err(broken_law("a case moves by chance"));
        }
        if forked && self.puzzle.forks() == Forks::Never {
            return Err(broken_law("a case shows several outcomes"));
        }
        if forked && self.run.order.len() + self.seen.len() > limits::ARRIVALS {
            return Err(Diagnostic::too_large(
                "the cases that can take several branches arrive at more than 2^27 nodes in all",
                "ask first what every case has one outcome for, or make the puzzle smaller",
            ));
        }
        Ok(())
    }

    fn follow(
        &self,
        branches: &[(On, EdgeIndex, NodeIndex)],
        outcome: Outcome,
    ) -> Option<(EdgeIndex, NodeIndex)> {
        let find =
            |on: On| branches.binary_search_by_key(&on, |branch| branch.0).ok().map(|index| branches[index]);
        let by_relative_key = || {
            let keys = self.puzzle.relative_keys();
            find(On::Relative(keys.iter().position(|key| (key.resolve)(&self.path) == Some(outcome))? as u32))
        };
        find(On::Outcome(outcome))
            .or_else(by_relative_key)
            .or_else(|| find(On::Else))
            .map(|(_, edge, child)| (edge, child))
    }

    /// Arranges the cases that were seen by their number, those with `first` in front, and returns each
    /// number with its range. They stay in the visit's own range unless some were seen twice.
    fn group(&mut self, id: VisitId, first: Option<u32>) -> Vec<(u32, Range<u32>)> {
        sort(&mut self.seen, &mut self.spare);
        let before = self.seen.partition_point(|&(number, _)| Some(number) < first);
        let through = self.seen.partition_point(|&(number, _)| Some(number) <= first);
        self.seen[..through].rotate_left(before);
        let mut end = self.run[id].cases.start;
        if self.seen.len() > self.run[id].cases.len() {
            end = self.run.order.len() as u32;
            self.run.order.resize(end as usize + self.seen.len(), 0);
        }
        self.run.order[end as usize..].iter_mut().zip(&self.seen).for_each(|(slot, &(_, case))| *slot = case);
        let groups = self.seen.chunk_by(|a, b| a.0 == b.0).map(|group| {
            end += group.len() as u32;
            (group[0].0, end - group.len() as u32..end)
        });
        groups.collect()
    }
}

/// By number, keeping the order of the cases. Most questions have few outcomes, and counting those is quickest.
fn sort(seen: &mut Seen, spare: &mut Seen) {
    const FEW: usize = 16;
    if seen.len() < FEW || seen.iter().any(|&(number, _)| number as usize >= FEW) {
        return seen.sort_by_key(|&(number, _)| number);
    }
    let mut places = [0; FEW + 1];
    seen.iter().for_each(|&(number, _)| places[number as usize + 1] += 1);
    (1..FEW).for_each(|number| places[number] += places[number - 1]);
    spare.clone_from(seen);
    for &(number, case) in &*spare {
        seen[places[number as usize]] = (number, case);
        places[number as usize] += 1;
    }
}

pub fn too_many_nodes() -> Diagnostic {
    Diagnostic::too_large(
        "the strategy has more than 5 million nodes once it is worked out for every path",
        "make the puzzle smaller, or drop questions that tell nothing",
    )
}
