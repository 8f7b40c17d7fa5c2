//! How each edit is made to a strategy.

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::source::Span;
use oddball_base::text::quote;
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{Ending, Question, Situation};
use petgraph::graph::NodeIndex;

use super::edits::{Change, Edited};
use super::{Breeder, Variant};
use crate::verify::VisitId;

impl Breeder<'_> {
    /// `None` if the strategy offers no place for the change, or the kind lacks it.
    pub fn change(&self, variant: &Variant, change: Change, rng: &mut Rng) -> Option<Edited> {
        let Variant { strategy, run, .. } = variant;
        let action = |id: VisitId| Some(&strategy.graph[run[id].node].action).filter(|_| !run[id].stranded);
        // The branches of a plan are not in the file, so no slip can be made in them.
        let is_written = |id: VisitId| {
            run[id]
                .branch
                .is_some_and(|edge| !strategy.graph[edge].in_plan && strategy.graph[edge].key.is_some())
        };
        let mut choose =
            |suits: &dyn Fn(VisitId) -> bool| rng.choice(run.ids().filter(|&id| suits(id)).collect_vec());
        match change {
            Change::Relabel => self.relabel(variant, rng),
            Change::Reverse => self.reverse(variant, choose(&|id| run[id].question.is_some())?),
            Change::Nudge => {
                let id = choose(&|id| matches!(action(id), Some(Action::Ask(_))))?;
                let question = self.puzzle.nudge(run[id].question.as_ref()?, rng)?;
                Some(self.rephrase(variant, id, question))
            }
            Change::Answer => {
                let id = choose(&|id| {
                    is_written(id) && matches!(action(id), Some(Action::Answer(_) | Action::Deduce))
                })?;
                // A slip names a case that was nearly the right one.
                let near =
                    run.cases(run[run[id].parent].parent).iter().filter(|case| !run.cases(id).contains(case));
                let Ending::Name(answer) = self.puzzle.ending(*rng.choice(near.collect_vec())?) else {
                    return None;
                };
                let words = format!(
                    "{}: the answer becomes {}",
                    self.place(variant, id),
                    quote(self.puzzle.answer_text(&answer))
                );
                let mut changed = strategy.clone();
                changed.graph[run[id].node].action = Action::Answer(answer);
                Some((changed, words, 1))
            }
            Change::Exchange => {
                let one = choose(&is_written)?;
                let is_other =
                    |id| is_written(id) && run[id].parent == run[one].parent && run[id].node != run[one].node;
                self.exchange(variant, [one, choose(&is_other)?])
            }
            Change::Draw => self.redraw(variant, 0, rng),
            Change::Drop => {
                let id = choose(&is_written)?;
                let (place, key) = (self.place(variant, run[id].parent), self.key(variant, id)?);
                let mut changed = strategy.clone();
                changed.graph.remove_edge(run[id].branch?)?;
                Some((changed, format!("{place}: the branch for {key} is dropped"), 1))
            }
            Change::Regrow => {
                // The path seldom matters, and finding that of every visit would be slow.
                let id = choose(&|id| !self.puzzle.settled(Situation { cases: run.states(id), path: &[] }))?;
                self.regrow(variant, id, rng)
            }
            Change::Mend => {
                let failure = run.first_failure(self.limit)?;
                run.lineage(failure).into_iter().rev().find_map(|id| self.regrow(variant, id, rng))
            }
        }
    }

    /// The key of the branch that leads to a visit.
    fn key(&self, Variant { strategy, run, .. }: &Variant, id: VisitId) -> Option<String> {
        let (question, outcome) = run.last_step(id)?;
        Some(match strategy.graph[run[id].branch?].on {
            On::Outcome(_) => quote(self.puzzle.show_outcome(question, outcome)),
            On::Relative(key) => quote(self.puzzle.relative_keys()[key as usize].name),
            On::Else => quote("else"),
        })
    }

    fn exchange(&self, variant: &Variant, [one, other]: [VisitId; 2]) -> Option<Edited> {
        let (mut changed, run) = (variant.strategy.clone(), &variant.run);
        let (first, second) = changed.graph.index_twice_mut(run[one].branch?, run[other].branch?);
        std::mem::swap(&mut first.on, &mut second.on);
        let (place, one, other) =
            (self.place(variant, run[one].parent), self.key(variant, one)?, self.key(variant, other)?);
        Some((changed, format!("{place}: the branches for {one} and {other} change places"), 2))
    }

    pub fn rephrase(&self, variant: &Variant, id: VisitId, question: Question) -> Edited {
        let new = quote(self.puzzle.show_question(&question));
        let words = format!("{}: {} becomes {new}", self.place(variant, id), self.asked(variant, id));
        (rephrased(&variant.strategy, variant.run[id].node, question), words, 1)
    }

    /// Works on the unfolded tree, as rules and relative keys do not follow a symmetry.
    fn relabel(&self, variant: &Variant, rng: &mut Rng) -> Option<Edited> {
        let relabelling = self.puzzle.relabelling(rng)?;
        let mut tree = variant.run.unfolded(&variant.strategy);
        for node in tree.graph.node_weights_mut() {
            match &mut node.action {
                Action::Ask(question) => *question = (relabelling.question)(question),
                Action::Answer(answer) => *answer = (relabelling.answer)(answer),
                _ => {}
            }
        }
        for branch in tree.graph.edge_weights_mut() {
            if let On::Outcome(outcome) = &mut branch.on {
                *outcome = (relabelling.outcome)(outcome);
            }
        }
        let extent = tree.graph.node_count();
        Some((tree, format!("throughout: {}", relabelling.description), extent))
    }

    fn reverse(&self, variant: &Variant, id: VisitId) -> Option<Edited> {
        let (question, swap) = self.puzzle.reversed(variant.run[id].question.as_ref()?)?;
        let (mut tree, node) = (variant.run.unfolded(&variant.strategy), NodeIndex::new(id as usize));
        tree.graph[node].action = Action::Ask(question);
        for (on, edge, _) in tree.branches(node) {
            if let On::Outcome(outcome) = on {
                tree.graph[edge].on = On::Outcome(swap(outcome));
            }
        }
        Some((
            tree,
            format!("{}: the sides of {} are swapped", self.place(variant, id), self.asked(variant, id)),
            1,
        ))
    }
}

/// The strategy with another question at `node`, and at every other node that the same text stands for.
pub fn rephrased(strategy: &Strategy, node: NodeIndex, question: Question) -> Strategy {
    let (mut changed, old) = (strategy.clone(), &strategy.graph[node]);
    for other in
        changed.graph.node_weights_mut().filter(|other| other.span == old.span && old.span != Span::default())
    {
        if matches!((&other.action, &old.action), (Action::Ask(a), Action::Ask(b)) if a == b) {
            other.action = Action::Ask(question.clone());
        }
    }
    changed.graph[node].action = Action::Ask(question);
    changed
}
