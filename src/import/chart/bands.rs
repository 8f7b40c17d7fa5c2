//! Turns a box that measures something, with bands on its arrows, into several steps.

use itertools::Itertools;
use oddball_rules::strategy::{Action, Branch, Node, On};
use oddball_rules::{Band, Cut, Notation, Question, Steps};
use petgraph::graph::{DiGraph, NodeIndex};

type Graph = DiGraph<Node, Branch>;

/// Where the arrows of a box send each number.
pub struct Bands<'p> {
    puzzle: &'p dyn Notation,
    gauge: &'p str,
    /// Rising. The rest of the numbers go to `otherwise`.
    arrows: Vec<(Band, NodeIndex)>,
    otherwise: Option<NodeIndex>,
}

impl<'p> Bands<'p> {
    /// `None` unless `question` names a gauge and no more.
    pub fn of(puzzle: &'p dyn Notation, question: &Question, branches: &[(On, NodeIndex)]) -> Option<Self> {
        let gauge = puzzle.gauge(question)?.name;
        let arrows = branches.iter().filter_map(|&(on, to)| match on {
            On::Outcome(outcome) => Some((puzzle.band(question, outcome), to)),
            _ => None,
        });
        let otherwise = branches.iter().find(|(on, _)| *on == On::Else).map(|&(_, to)| to);
        (puzzle.show_question(question) == gauge).then(|| Self {
            puzzle,
            gauge,
            arrows: arrows.sorted_unstable().collect(),
            otherwise,
        })
    }

    /// For a puzzle that allows only thresholds. With no cut to ask about, any one will do.
    pub fn halving(&self) -> Steps {
        let cuts = self.arrows.iter().flat_map(|(band, _)| [band.low, band.high]);
        let cuts = cuts.filter(|cut| cut.number().is_some()).dedup().pad_using(1, |_| Cut::Above(0.into()));
        Steps::halving(&cuts.collect_vec())
    }

    /// The arrow, if any, that all of `band` takes. `Err` if its numbers part ways.
    fn taken_by(&self, band: Band) -> Result<Option<NodeIndex>, ()> {
        match self.arrows.get(self.arrows.partition_point(|(arrow, _)| arrow.high <= band.low)) {
            _ if band.is_empty() => Ok(None),
            Some(&(arrow, to)) if arrow.holds(band) => Ok(Some(to)),
            Some((arrow, _)) if arrow.low < band.high => Err(()),
            _ => Ok(self.otherwise),
        }
    }

    /// Gives `node` these steps, and returns its question. Only the arrows say where a number goes: if the steps
    /// do not fit them, as when a label has been edited, it changes nothing and returns `None`.
    pub fn part(&self, steps: &Steps, graph: &mut Graph, node: NodeIndex) -> Option<Question> {
        // Each question, and each branch as its question's number, its outcome and where it leads.
        let (mut questions, mut branches) = (Vec::new(), Vec::new());
        let mut pending = vec![(Band::ALL, None)];
        for cuts in &steps.0 {
            let (band, branch) = pending.pop()?;
            if cuts.is_empty() {
                let (from, outcome) = branch?;
                branches.extend(self.taken_by(band).ok()?.map(|to| (from, outcome, Ok(to))));
                continue;
            }
            let (question, outcomes) = self.puzzle.parting(self.gauge, cuts)?;
            let narrowed =
                |outcome| (band.and(self.puzzle.band(&question, outcome)), Some((questions.len(), outcome)));
            pending.extend(outcomes.into_iter().rev().map(narrowed));
            branches.extend(branch.map(|(from, outcome)| (from, outcome, Err(questions.len()))));
            questions.push(question);
        }
        let (first, later) = questions.split_first().filter(|_| pending.is_empty())?;
        let span = graph[node].span;
        let added =
            later.iter().map(|question| graph.add_node(Node { action: Action::Ask(question.clone()), span }));
        let nodes = [node].into_iter().chain(added).collect_vec();
        for (from, outcome, to) in branches {
            graph.add_edge(nodes[from], to.unwrap_or_else(|step| nodes[step]), On::Outcome(outcome).into());
        }
        Some(first.clone())
    }
}
