//! The edits, and how each is made to a strategy.

use fastrand::Rng;
use itertools::Itertools;
use petgraph::graph::NodeIndex;
use proptest::prelude::{Just, Strategy as Generator, any, prop_oneof};

use super::Vary;
use crate::diagnostic::Diagnostic;
use crate::puzzle::Ending;
use crate::search::{SMALL_MEMORY, Searcher, advise};
use crate::source::{Source, Span};
use crate::strategy::{Action, On, Strategy};
use crate::text::quote;
use crate::verify::{Run, VisitId, verify};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Relabel,
    Reverse,
    Nudge,
    Answer,
    Drop,
    Regrow,
    /// Regrows the smallest subtree around the first failure that can be finished.
    Mend,
}

/// `dice` decides where the change is made, and how.
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    pub change: Change,
    pub dice: u64,
}

/// A list shrinks by losing edits. The edits themselves do not shrink, as no dice are simpler than others.
pub fn edits() -> impl Generator<Value = Vec<Edit>> {
    let change = prop_oneof![
        3 => Just(Change::Relabel),
        2 => Just(Change::Reverse),
        3 => Just(Change::Nudge),
        1 => Just(Change::Answer),
        1 => Just(Change::Drop),
        4 => Just(Change::Regrow),
    ];
    let edit = (change, any::<u64>()).prop_map(|(change, dice)| Edit { change, dice });
    proptest::collection::vec(edit.no_shrink(), 1..=3)
}

/// An edited strategy, with its run.
pub struct Variant<P: Vary> {
    pub strategy: Strategy<P>,
    pub run: Run<P>,
    /// The edits in words.
    pub story: Vec<String>,
    /// How many nodes the edits wrote.
    pub extent: usize,
}

/// Makes variants of one strategy.
pub struct Breeder<'a, P: Vary> {
    pub puzzle: &'a P,
    pub limit: Option<u32>,
    pub searcher: Box<dyn Searcher<P> + 'a>,
    pub source: &'a Source,
    pub base: Variant<P>,
    /// Whether the file had no strategy, so that the base was grown at random.
    pub from_nothing: bool,
}

/// A changed strategy, the change in words, and how many nodes it wrote.
pub type Edited<P> = (Strategy<P>, String, usize);

impl<'a, P: Vary> Breeder<'a, P> {
    pub fn new(
        puzzle: &'a P,
        strategy: &Strategy<P>,
        limit: Option<u32>,
        source: &'a Source,
        seed: u64,
    ) -> Result<Self, Diagnostic> {
        // A slow rule is worked out once, and not again for every variant.
        const QUICK: u64 = 20_000;
        let run = verify(puzzle, strategy, advise)?;
        let from_nothing = run[0].question.is_none() && !run.failures.is_empty();
        let base =
            Variant::of(puzzle, if run.work > QUICK { run.unfolded(strategy) } else { strategy.clone() })?;
        let mut breeder =
            Self { puzzle, limit, searcher: puzzle.searcher(SMALL_MEMORY), source, base, from_nothing };
        if from_nothing
            && let Some((strategy, ..)) = breeder.regrow(&breeder.base, 0, &mut Rng::with_seed(seed))
        {
            breeder.base = Variant::of(puzzle, strategy)?;
        }
        Ok(breeder)
    }

    /// The base with `edits` made in turn.
    pub fn breed(&self, edits: &[Edit]) -> Result<Variant<P>, Diagnostic> {
        let mut latest = None;
        for &edit in edits {
            latest = self.apply(latest.as_ref().unwrap_or(&self.base), edit)?.or(latest);
        }
        latest.map_or_else(|| Variant::of(self.puzzle, self.base.strategy.clone()), Ok)
    }

    /// `None` if the strategy offers no place for the edit.
    pub fn apply(&self, before: &Variant<P>, edit: Edit) -> Result<Option<Variant<P>>, Diagnostic> {
        let rng = &mut Rng::with_seed(edit.dice);
        // A kind that lacks a change gets another in its place.
        let fallback = [Change::Regrow].into_iter().filter(|_| edit.change != Change::Mend);
        let Some((strategy, words, extent)) =
            [edit.change].into_iter().chain(fallback).find_map(|change| self.change(before, change, rng))
        else {
            return Ok(None);
        };
        let story = before.story.iter().cloned().chain([words]).collect();
        Ok(Some(Variant { story, extent: before.extent + extent, ..Variant::of(self.puzzle, strategy)? }))
    }

    fn change(&self, variant: &Variant<P>, change: Change, rng: &mut Rng) -> Option<Edited<P>> {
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
                let words = format!(
                    "{}: {} becomes {}",
                    self.place(variant, id),
                    self.asked(variant, id),
                    quote(self.puzzle.show_question(&question))
                );
                Some((rephrased(strategy, run[id].node, question), words, 1))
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
                    On::SameWay => quote("same way"),
                    On::OtherWay => quote("other way"),
                    On::Else => quote("else"),
                };
                Some((changed, format!("{place}: the branch for {key} is dropped"), 1))
            }
            Change::Regrow => {
                let id = choose(&|id| !self.puzzle.settled(run.cases(id)))?;
                self.regrow(variant, id, rng)
            }
            Change::Mend => {
                let late = run.late(self.limit).next().map(|failure| failure.visit);
                let failure = run.failures.first().map(|failure| failure.visit).or(late)?;
                run.lineage(failure).into_iter().rev().find_map(|id| self.regrow(variant, id, rng))
            }
        }
    }

    /// Works on the unfolded tree, as rules and `same way` do not follow a symmetry.
    fn relabel(&self, variant: &Variant<P>, rng: &mut Rng) -> Option<Edited<P>> {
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

    fn reverse(&self, variant: &Variant<P>, id: VisitId) -> Option<Edited<P>> {
        let question = self.puzzle.reversed(variant.run[id].question.as_ref()?)?;
        let (mut tree, node) = (variant.run.unfolded(&variant.strategy), NodeIndex::new(id as usize));
        tree.graph[node].action = Action::Ask(question);
        for (on, edge, _) in tree.branches(node) {
            if let On::Outcome(outcome) = on {
                tree.graph[edge].on = On::Outcome(self.puzzle.opposite(outcome).unwrap_or(outcome));
            }
        }
        Some((
            tree,
            format!("{}: the sides of {} are swapped", self.place(variant, id), self.asked(variant, id)),
            1,
        ))
    }

    fn asked(&self, variant: &Variant<P>, id: VisitId) -> String {
        variant.run[id]
            .question
            .as_ref()
            .map(|question| quote(self.puzzle.show_question(question)))
            .unwrap_or_default()
    }

    /// The line of a written node, or else the outcomes that lead to it.
    pub fn place(&self, variant: &Variant<P>, id: VisitId) -> String {
        let node = &variant.strategy.graph[variant.run[id].node];
        if node.span != Span::default() && !matches!(node.action, Action::Rule(_)) && !self.from_nothing {
            return format!("line {}", self.source.line_number(node.span.start as usize));
        }
        let outcomes = variant
            .run
            .path(id)
            .iter()
            .map(|(question, outcome)| self.puzzle.show_outcome(question, *outcome))
            .join(", ");
        if id == 0 { "at the start".to_owned() } else { format!("after {outcomes}") }
    }
}

impl<P: Vary> Variant<P> {
    pub fn of(puzzle: &P, strategy: Strategy<P>) -> Result<Self, Diagnostic> {
        Ok(Self { run: verify(puzzle, &strategy, advise)?, strategy, story: Vec::new(), extent: 0 })
    }
}

/// The strategy with another question at `node`, and at every other node that the same text stands for.
pub fn rephrased<P: Vary>(strategy: &Strategy<P>, node: NodeIndex, question: P::Question) -> Strategy<P> {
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
