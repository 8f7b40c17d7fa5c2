//! Replaces a subtree by a random one that can still meet the limit.

use fastrand::Rng;
use oddball_base::source::Span;
use oddball_base::text::quote;
use oddball_rules::strategy::{Action, Node, On, Strategy};
use oddball_rules::{Ending, Question, Situation};
use oddball_search::{Gap, Grower, Limits, Meter, Task, first_fit};
use petgraph::graph::NodeIndex;

use super::edits::Edited;
use super::{Breeder, Variant};
use crate::verify::VisitId;

/// The work allowed for proving that the questions of one subtree can meet the limit. After that they are
/// taken on trust, and the verifier has the last word.
const ALLOWANCE: u64 = 5_000_000;

type Choose<'a> = &'a dyn Fn(Situation, &mut Rng) -> Option<Question>;

impl Breeder<'_> {
    /// `None` if nothing at this visit can meet the limit.
    pub fn regrow(&self, variant: &Variant, id: VisitId, rng: &mut Rng) -> Option<Edited> {
        let meter = Meter::new(self.stop, 1).rationed(ALLOWANCE);
        let sample = &|at: Situation, rng: &mut Rng| {
            self.searcher.sample(at, Limits::within(self.limit, at.path.len() as u32), rng, &meter)
        };
        self.replace(variant, id, ("regrown", sample), rng)
    }

    /// The same with each subtree that can meet the limit as likely as any other, if they have been counted.
    pub fn redraw(&self, variant: &Variant, id: VisitId, rng: &mut Rng) -> Option<Edited> {
        let census = self.census.as_ref()?;
        self.replace(variant, id, ("drawn anew", &|at, rng| census.draw(at, rng)), rng)
    }

    fn replace(
        &self,
        variant: &Variant,
        id: VisitId,
        (how, choose): (&str, Choose),
        rng: &mut Rng,
    ) -> Option<Edited> {
        let (puzzle, run) = (self.puzzle, &variant.run);
        let mut strategy = variant.strategy.clone();
        let node = self.unshare(&mut strategy, variant, id);
        let (before, gaps) =
            (strategy.graph.node_count(), [Gap { node, cases: run.sorted_cases(id), path: run.path(id) }]);
        let mut grower = Grower::new(puzzle, strategy, &gaps);
        let mut first = None;
        let grown = grower.grow(node, &mut |situation| {
            let question = choose(situation, rng).ok_or(())?;
            let question =
                puzzle.reversed(&question).filter(|_| rng.bool()).map_or(question, |(other, _)| other);
            first.get_or_insert_with(|| format!("{how} from {}", quote(puzzle.show_question(&question))));
            Ok::<_, ()>(Some(question))
        });
        let measure = grown.ok().map(|()| grower.measure(node))?;
        if measure.stuck || self.limit.is_some_and(|limit| run[id].steps + measure.steps > limit) {
            return None;
        }

        let strategy = grower.strategy;
        let words = first.unwrap_or_else(|| match puzzle.ending_of(&gaps[0].cases) {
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
    pub fn grow_soundly(&self) -> Option<Strategy> {
        const PATIENCE: u64 = 5_000_000_000;
        let strategy = Strategy::of(Action::Todo);
        let gaps = [Gap { node: strategy.root, cases: (0..self.puzzle.cases()).collect(), path: Vec::new() }];
        let meter = Meter::new(self.stop, 1).rationed(PATIENCE);
        let task = Task { limit: self.limit, ..Task::new(self.puzzle, &*self.searcher, &gaps, &meter) };
        first_fit(&task, strategy)
    }

    /// Copies the path to a visit, so that its last node, which is returned blank, serves no other path.
    fn unshare(&self, strategy: &mut Strategy, Variant { run, .. }: &Variant, id: VisitId) -> NodeIndex {
        let blank = |strategy: &mut Strategy| {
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
