//! The strategy as a person follows it: with prompts and set-ups, and each measurement made once.

use itertools::Itertools;
use oddball_rules::{Band, Cut, Notation, Outcome, Steps};
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Dag, Edge, Facts, Node, NodeKind, either, merge};
use crate::verify::{Run, VisitId};

/// Visits that one branch leads to. They are several where bands side by side end in the same answer.
struct Branch {
    band: Option<Band>,
    visits: Vec<VisitId>,
}

impl Dag {
    /// Whether a person would be told anything but the questions themselves.
    pub(crate) fn needs_words(puzzle: &dyn Notation, run: &Run) -> bool {
        run.visits.iter().filter_map(|visit| visit.question.as_ref()).any(|question| {
            puzzle.gauge(question).is_some()
                || puzzle.prompt(question).is_some()
                || !puzzle.setups(&[], question).is_empty()
        })
    }

    /// What lies below the visit `start`, from a tree with one node for each visit. Successive thresholds on one
    /// reading become one question, whose bands rise. Also gives the numbers of the branches that lead to the visit `lit`.
    pub(crate) fn worded(
        self,
        puzzle: &dyn Notation,
        run: &Run,
        facts: Vec<Facts>,
        (start, lit): (VisitId, Option<VisitId>),
    ) -> (Self, Vec<Outcome>) {
        let node = |id: VisitId, cases: u32, chance| {
            let (plain, question) = (&self.graph[NodeIndex::new(id as usize)], run[id].question.as_ref());
            let prompt = question.and_then(|question| puzzle.prompt(question));
            let name =
                question.and_then(|question| puzzle.gauge(question)).map(|gauge| gauge.name.to_owned());
            Node {
                facts: Facts { is_prompt: prompt.is_some(), chance, ..facts[id as usize].clone() },
                terms: prompt
                    .or(name)
                    .or(question.map(|question| puzzle.label_question(question)))
                    .map_or_else(|| plain.terms.clone(), |words| vec![words]),
                cases,
                ..plain.clone()
            }
        };

        let (mut graph, mut numbers) = (DiGraph::new(), vec![None; run.visits.len()]);
        let mut pending = vec![(
            start,
            graph.add_node(node(start, run[start].cases.len() as u32, facts[start as usize].chance)),
        )];
        while let Some((id, parent)) = pending.pop() {
            let Some(question) = &run[id].question else { continue };
            let unit = puzzle.gauge(question).map_or("", |gauge| gauge.unit);
            let (branches, folded) = self.branches_at(puzzle, run, id);
            graph[parent].facts.steps = (folded.len() > 1).then(|| steps(puzzle, run, id).into());
            let notes = folded.into_iter().flat_map(|visit| &facts[visit as usize].notes);
            graph[parent].facts.notes = notes.unique().cloned().collect();
            for (Branch { band, visits }, number) in branches.into_iter().zip(0..) {
                let chance =
                    visits.iter().map(|&visit| facts[visit as usize].chance).reduce(either).flatten();
                let cases = visits.iter().flat_map(|&visit| run.cases(visit)).unique().count() as u32;
                let outcome = match band {
                    Some(band) if unit.is_empty() || band == Band::ALL => band.to_string(),
                    Some(band) => format!("{band} {unit}"),
                    None => puzzle.show_outcome(question, run[visits[0]].outcome),
                };
                let number = if band.is_some() { number } else { run[visits[0]].outcome };
                let child = graph.add_node(node(visits[0], cases, chance));
                if let Some(cases) = &mut graph[child].facts.cases {
                    cases.extend(visits.iter().flat_map(|&visit| run.cases(visit)));
                }
                graph.add_edge(parent, child, Edge { outcome, respelt: None, number, cases, chance });
                visits.iter().for_each(|&visit| numbers[visit as usize] = Some(number));
                pending.push((visits[0], child));
            }
        }
        let lit =
            lit.into_iter().flat_map(|end| run.lineage(end)).filter_map(|visit| numbers[visit as usize]);
        (Self { graph: merge::merged(graph), ..self }, lit.collect())
    }

    /// Also gives the visits whose questions become the one at `id`.
    fn branches_at(&self, puzzle: &dyn Notation, run: &Run, id: VisitId) -> (Vec<Branch>, Vec<VisitId>) {
        let gauge = |id: VisitId| run[id].question.as_ref().and_then(|question| puzzle.gauge(question));
        let Some(measured) = gauge(id) else {
            let branches = run[id].children.clone().map(|child| Branch { band: None, visits: vec![child] });
            return (branches.collect(), vec![id]);
        };
        let (mut ends, mut folded, mut pending) = (Vec::new(), Vec::new(), vec![(Band::ALL, id)]);
        while let Some((band, id)) = pending.pop() {
            match &run[id].question {
                Some(question) if gauge(id) == Some(measured) && !run[id].children.is_empty() => {
                    let narrowed =
                        |child: VisitId| (band.and(puzzle.band(question, run[child].outcome)), child);
                    folded.push(id);
                    pending.extend(run[id].children.clone().map(narrowed));
                }
                _ => ends.push((band, id)),
            }
        }
        let answer = |id: VisitId| {
            let node = &self.graph[NodeIndex::new(id as usize)];
            (node.kind == NodeKind::Answer && node.faults.is_empty()).then_some(&node.terms)
        };
        let mut branches = Vec::<Branch>::new();
        for (next, id) in ends.into_iter().sorted_unstable() {
            match branches.last_mut() {
                Some(Branch { band: Some(band), visits })
                    if band.high == next.low && answer(id).is_some() && answer(id) == answer(visits[0]) =>
                {
                    band.high = next.high;
                    visits.push(id);
                }
                _ => branches.push(Branch { band: Some(next), visits: vec![id] }),
            }
        }
        (branches, folded)
    }
}

/// The successive questions on one gauge that start at the visit `first`.
fn steps(puzzle: &dyn Notation, run: &Run, first: VisitId) -> Steps {
    let gauge = |id: VisitId| run[id].question.as_ref().and_then(|question| puzzle.gauge(question));
    let (mut steps, mut pending) = (Vec::new(), vec![Some(first)]);
    while let Some(visit) = pending.pop() {
        let asking = visit.filter(|&id| gauge(id) == gauge(first)).map(|id| &run[id]);
        let bands = asking.into_iter().flat_map(|visit| {
            visit
                .children
                .clone()
                .filter_map(|id| Some((puzzle.band(visit.question.as_ref()?, run[id].outcome), id)))
        });
        let bands = bands.sorted_unstable().collect_vec();
        let cuts =
            bands.iter().flat_map(|(band, _)| [band.low, band.high]).filter(|cut| cut.number().is_some());
        let cuts = cuts.dedup().collect_vec();
        let starting_at =
            |low| bands.binary_search_by_key(&low, |(band, _)| band.low).ok().map(|at| bands[at].1);
        if !cuts.is_empty() {
            pending.extend(cuts.iter().rev().chain([&Cut::Bottom]).map(|&low| starting_at(low)));
        }
        steps.push(cuts);
    }
    Steps(steps)
}
