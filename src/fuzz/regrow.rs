//! Replaces a subtree by a random one that can still meet the limit.

use fastrand::Rng;
use petgraph::graph::NodeIndex;

use super::edits::Edited;
use super::{Breeder, Variant, Vary};
use crate::puzzle::Ending;
use crate::search::{Clock, Forest, Gap, Objective, Room, Task, first_fit};
use crate::source::Span;
use crate::strategy::{Action, Node, On, Strategy};
use crate::text::quote;
use crate::verify::VisitId;

/// The work allowed for proving that the questions of one subtree can meet the limit. After that they are
/// taken on trust, and the verifier has the last word.
const ALLOWANCE: u64 = 5_000_000;

impl<P: Vary> Breeder<'_, P> {
    /// `None` if nothing at this visit can meet the limit.
    pub fn regrow(&self, variant: &Variant<P>, id: VisitId, rng: &mut Rng) -> Option<Edited<P>> {
        let (puzzle, run) = (self.puzzle, &variant.run);
        let gaps = [Gap { cases: run.sorted_cases(id), path: run.path(id) }];
        let (mut forest, clock, mut first) =
            (Forest::new(puzzle, &gaps), Clock::new(self.stop, 1).rationed(ALLOWANCE), None);
        let grown = forest.grow(0, |situation| {
            let question = self
                .searcher
                .sample(situation, Room::within(self.limit, situation.path.len() as u32), rng, &clock)
                .ok_or(())?;
            let question = puzzle.reversed(&question).filter(|_| rng.bool()).unwrap_or(question);
            first.get_or_insert_with(|| format!("regrown from {}", quote(puzzle.show_question(&question))));
            Ok::<_, ()>(question)
        });
        grown
            .ok()
            .filter(|()| self.limit.is_none_or(|limit| run[id].steps + forest.measure(0).steps <= limit))?;

        let mut strategy = variant.strategy.clone();
        let node = self.unshare(&mut strategy, variant, id);
        let before = strategy.graph.node_count();
        forest.transplant(0, &mut strategy, node);
        let words = first.unwrap_or_else(|| match puzzle.ending(gaps[0].cases[0]) {
            Ending::Name(answer) => format!("answer {}", quote(puzzle.answer_text(&answer))),
            Ending::Guess(guess) => format!("guess {}", quote(puzzle.show_question(&guess))),
        });
        let on = run
            .last_step(id)
            .filter(|_| run[id].stranded)
            .map(|(question, outcome)| format!("on {}, ", quote(puzzle.show_outcome(question, outcome))));
        let extent = strategy.graph.node_count() - before + 1;
        Some((
            strategy,
            format!(
                "{}: {}{words}",
                self.place_on_path(variant, if run[id].stranded { run[id].parent } else { id }),
                on.unwrap_or_default()
            ),
            extent,
        ))
    }

    /// A whole strategy that meets the limit, by a short search, for when random questions give none.
    pub fn grow_soundly(&self) -> Option<Strategy<P>> {
        const PATIENCE: u64 = 5_000_000_000;
        let gaps = [Gap { cases: (0..self.puzzle.cases()).collect(), path: Vec::new() }];
        let clock = Clock::new(self.stop, 1).rationed(PATIENCE);
        let task = Task {
            puzzle: self.puzzle,
            searcher: &*self.searcher,
            gaps: &gaps,
            limit: self.limit,
            objective: Objective::Worst,
            kept: 0,
            clock: &clock,
            report: &|_| {},
        };
        let mut strategy = Strategy::of(Action::Todo);
        let root = strategy.root;
        first_fit(&task)?.transplant(0, &mut strategy, root);
        Some(strategy)
    }

    /// Copies the path to a visit, so that its last node, which is returned blank, serves no other path.
    fn unshare(
        &self,
        strategy: &mut Strategy<P>,
        Variant { run, .. }: &Variant<P>,
        id: VisitId,
    ) -> NodeIndex {
        let blank = |strategy: &mut Strategy<P>| {
            strategy.graph.add_node(Node { action: Action::Todo, span: Span::default() })
        };
        let mut node = blank(strategy);
        strategy.root = node;
        for pair in run.lineage(id).windows(2) {
            let (visit, taken) = (&run[pair[0]], On::Outcome(run[pair[1]].outcome));
            let original = &strategy.graph[visit.node];
            let (is_rule, span) = (matches!(original.action, Action::Rule(_)), original.span);
            strategy.graph[node] =
                Node { action: visit.question.clone().map_or(Action::Todo, Action::Ask), span };
            let others = strategy.branches(visit.node).into_iter().map(|(on, _, child)| (on, child));
            for (on, child) in
                others.chain(is_rule.then_some((On::Else, visit.node))).filter(|&(on, _)| on != taken)
            {
                strategy.graph.add_edge(node, child, on.into());
            }
            node = strategy.grow(node, taken, Action::Todo);
        }
        node
    }
}
