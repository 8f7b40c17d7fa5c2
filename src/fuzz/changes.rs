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
                let id = choose(&|id| matches!(action(id), Some(Action::Answer(_) | Action::Deduce)))?;
                let Ending::Name(answer) = self.puzzle.ending(rng.u32(..self.puzzle.cases())) else {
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
            Change::Drop => {
                let id = choose(&|id| run[id].branch.is_some())?;
                let (question, outcome) = run.last_step(id)?;
                let (place, outcome) =
                    (self.place(variant, run[id].parent), quote(self.puzzle.show_outcome(question, outcome)));
                let mut changed = strategy.clone();
                let dropped = changed.graph.remove_edge(run[id].branch?)?;
                let key = match dropped.on {
                    On::Outcome(_) => outcome,
                    On::Relative(key) => quote(self.puzzle.relative_keys()[key as usize].name),
                    On::Else => quote("else"),
                };
                Some((changed, format!("{place}: the branch for {key} is dropped"), 1))
            }
            Change::Regrow => {
                // The path seldom matters, and finding that of every visit would be slow.
                let id = choose(&|id| !self.puzzle.settled(Situation { cases: run.cases(id), path: &[] }))?;
                self.regrow(variant, id, rng)
            }
            Change::Mend => {
                let failure = run.first_failure(self.limit)?;
                run.lineage(failure).into_iter().rev().find_map(|id| self.regrow(variant, id, rng))
            }
        }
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
