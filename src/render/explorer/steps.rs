//! A run as the steps that a person takes: a measurement is made once, and a hit is an outcome like any other.

use std::ops::{Not, Range};

use itertools::Itertools;
use oddball_base::diagnostic::Code;
use oddball_base::number;
use oddball_base::text::{is_affirmative, printable};
use oddball_rules::{Amount, Band, Case, Cut, Gauge, Mark, Piece, Question, Situation, weight_of};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::Explorer;
use crate::dag::{Facts, NodeKind};
use crate::explain::{Evidence, tests_on};
use crate::render::detail::fault_words;
use crate::render::look::{Look, paint};
use crate::verify::{Failure, VisitId};

/// As `model.js` describes it. What is empty is left out, as a page may have a million.
#[derive(Default, Serialize)]
struct Step {
    parent: u32,
    outcome: String,
    look: &'static str,
    text: String,
    taken: u32,
    start: u32,
    end: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Mark>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bearing: Option<[i8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    band: Option<[Option<(String, bool)>; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    liars: Vec<Case>,
    #[serde(skip_serializing_if = "Not::not")]
    planned: bool,
    #[serde(skip_serializing_if = "Not::not")]
    hits: bool,
    #[serde(skip_serializing_if = "Not::not")]
    together: bool,
    #[serde(skip_serializing_if = "Not::not")]
    repairs: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    asks: Option<Asking>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spent: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chances: Vec<f32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<Fault>,
}

#[derive(Serialize)]
struct Asking {
    #[serde(skip_serializing_if = "Not::not")]
    prompted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<Piece>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gauge: Option<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    setups: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<f64>,
}

#[derive(Serialize)]
struct Fault {
    words: Option<&'static str>,
    start: u32,
    end: u32,
    finding: Option<usize>,
}

/// How a visit is reached.
#[derive(Clone, Copy, Default)]
struct Arrival {
    visit: VisitId,
    /// It stands for the hit of the visit's guess.
    hits: bool,
    /// The number of the step before.
    parent: u32,
    band: Option<Band>,
    spent: Amount,
}

struct Stepper<'a> {
    explorer: &'a Explorer<'a>,
    facts: Vec<Facts>,
    failures: FxHashMap<VisitId, Vec<&'a Failure>>,
    findings: FxHashMap<(VisitId, Code), usize>,
    /// The weight of all cases, if they have chances.
    whole: Option<f64>,
    /// The way to the visit in hand.
    path: Vec<oddball_rules::Step>,
}

/// Each step as JSON, in the order in which a tree is read.
pub fn steps(explorer: &Explorer) -> Vec<String> {
    let Evidence { puzzle, run, limit, .. } = explorer.evidence;
    let late = run.late(limit).collect_vec();
    let mut stepper = Stepper::new(explorer, &late);
    let (mut steps, mut pending) = (Vec::new(), vec![Arrival::default()]);
    while let Some(at) = pending.pop() {
        let visit = &run[at.visit];
        run.step_to(at.visit, &mut stepper.path);
        stepper.path.truncate(visit.steps as usize);
        let is_folded = stepper.is_folded(at.visit);
        let parent = if is_folded { at.parent } else { steps.len() as u32 };
        if !is_folded {
            steps.push(serde_json::to_string(&stepper.step(at)).unwrap_or_default());
        }
        let Some(question) = visit.question.as_ref().filter(|_| !at.hits) else { continue };
        let next = Arrival { parent, spent: at.spent + puzzle.cost(&stepper.path, question), ..at };
        if !visit.solved.is_empty() && !visit.children.is_empty() {
            pending.push(Arrival { hits: true, ..next });
        }
        let known = stepper.gauge(at.visit).map(|_| at.band.filter(|_| is_folded).unwrap_or(Band::ALL));
        let children = visit.children.clone().map(|child| {
            let band = known.map(|known| known.and(puzzle.band(question, run[child].outcome)));
            Arrival { visit: child, band, ..next }
        });
        let is_yes =
            |child: &Arrival| is_affirmative(&puzzle.show_outcome(question, run[child.visit].outcome));
        pending.extend(children.sorted_by_cached_key(|child| (child.band, !is_yes(child))).rev());
    }
    steps
}

impl<'a> Stepper<'a> {
    fn new(explorer: &'a Explorer, late: &'a [Failure]) -> Self {
        let Evidence { puzzle, strategy, run, .. } = explorer.evidence;
        let facts = Facts::of(puzzle, strategy, run);
        let whole =
            facts[0].chance.map(|_| puzzle.weight(Situation { cases: run.cases(0), path: &[] }) as f64);
        let mut failures = FxHashMap::<_, Vec<_>>::default();
        for failure in run.failures.iter().chain(late) {
            failures.entry(failure.visit).or_default().push(failure);
        }
        let findings =
            explorer.findings.iter().map(|(finding, visit)| (*visit, finding.code())).zip(0..).collect();
        let mut stepper = Self { explorer, facts, failures, findings, whole, path: Vec::new() };
        for id in run.ids().rev() {
            if stepper.is_folded(id) {
                let notes = std::mem::take(&mut stepper.facts[id as usize].notes);
                stepper.facts[run[id].parent as usize].notes.extend(notes);
            }
        }
        stepper
    }

    fn gauge(&self, id: VisitId) -> Option<Gauge<'a>> {
        let Evidence { puzzle, run, .. } = self.explorer.evidence;
        puzzle.gauge(run[id].question.as_ref().filter(|_| !run[id].children.is_empty())?)
    }

    /// Whether a visit only goes on parting the number that its parent measured.
    fn is_folded(&self, id: VisitId) -> bool {
        id != 0
            && self.gauge(id).is_some()
            && self.gauge(id) == self.gauge(self.explorer.evidence.run[id].parent)
    }

    fn step(&self, at: Arrival) -> Step {
        let Evidence { puzzle, run, .. } = self.explorer.evidence;
        let (visit, node) = (&run[at.visit], &self.explorer.tree.graph[NodeIndex::new(at.visit as usize)]);
        let is_end = at.hits || visit.children.is_empty();
        let question = visit.question.as_ref().filter(|_| !at.hits);
        let cases = if at.hits { &visit.solved } else { &visit.cases };
        let failures = self.failures.get(&at.visit).filter(|_| is_end).into_iter().flatten();
        let faults = failures.map(|failure| self.fault(failure)).collect_vec();
        let look = match node.kind {
            NodeKind::Todo | NodeKind::Missing => Look::Gap,
            _ if cases.is_empty() => Look::Gap,
            _ if !faults.is_empty() => Look::Fault,
            _ if is_end => Look::Solved,
            _ => Look::Question,
        };
        let prompt = question.and_then(|question| puzzle.prompt(question));
        let repair = visit.question.as_ref().filter(|question| puzzle.is_repair(question));
        let name = self.gauge(at.visit).map(|gauge| gauge.name.to_owned());
        let notes = self.facts[at.visit as usize].notes.iter().filter(|_| !at.hits);
        let has_measured = |(asked, _): &oddball_rules::Step| {
            self.gauge(at.visit).is_some_and(|own| puzzle.gauge(asked) == Some(own))
        };
        let repeats = self.path.len() as u32 - tests_on(puzzle, &self.path)
            + u32::from(self.path.iter().any(has_measured));
        Step {
            asks: question.map(|question| self.asking(at.visit, question, prompt.is_some())),
            look: paint(look).name,
            text: shown(
                &prompt
                    .or(name)
                    .or(repair.map(|it| if at.hits { "fixed".to_owned() } else { puzzle.label_question(it) }))
                    .unwrap_or_else(|| node.text()),
            ),
            repairs: repair.is_some(),
            taken: visit.steps_at_end() - repeats,
            start: cases.start,
            end: cases.end,
            together: node.terms.len() > 1,
            notes: notes.unique().map(|note| shown(note)).collect(),
            spent: puzzle.cost_unit().map(|unit| at.spent as f64 / unit as f64),
            chances: self.chances(cases),
            faults,
            ..self.way(at)
        }
    }

    /// The part of a step that says how it is reached.
    fn way(&self, at: Arrival) -> Step {
        let Evidence { puzzle, strategy, run, .. } = self.explorer.evidence;
        let visit = &run[at.visit];
        let last = if at.hits { visit.question.as_ref().zip(puzzle.hit()) } else { run.last_step(at.visit) };
        let Some((question, outcome)) = last else { return Step::default() };
        let text = match at.band.zip(self.gauge(visit.parent)) {
            Some((band, gauge)) => gauge.show(band),
            None => puzzle.show_outcome(question, outcome),
        };
        let mut truths = Vec::new();
        if let Some((truthful, _)) = self.explorer.truthful {
            // The run has worked out these outcomes once already, so this does not fail.
            let _ =
                truthful.observe(Situation { cases: run.cases(at.visit), path: &[] }, question, &mut truths);
        }
        Step {
            parent: at.parent,
            outcome: shown(&text),
            marks: puzzle.marks(outcome),
            bearing: puzzle.bearing(outcome),
            band: at.band.map(ends),
            liars: truths.into_iter().filter(|truth| truth.0 != outcome).map(|truth| truth.1).collect(),
            hits: at.hits,
            planned: !at.hits && visit.branch.is_some_and(|branch| strategy.graph[branch].in_plan),
            ..Step::default()
        }
    }

    fn asking(&self, id: VisitId, question: &Question, prompted: bool) -> Asking {
        let (puzzle, facts) = (self.explorer.evidence.puzzle, &self.facts[id as usize]);
        let is_point = |mark: &char| puzzle.measured(question, &format!("1{mark}250")) == Ok((5, 4).into());
        let gauge = |Gauge { name, unit }| {
            let points = String::from_iter(['.', ','].into_iter().filter(is_point));
            json!({"name": shown(name), "unit": shown(unit), "points": points})
        };
        Asking {
            prompted,
            piece: puzzle.question_piece(question),
            gauge: self.gauge(id).map(gauge),
            setups: facts.setups.iter().map(|setup| shown(setup)).collect(),
            cost: facts.cost.map(|(cost, _)| cost),
        }
    }

    /// For each case, the chance that it is the hidden one and has taken the path.
    fn chances(&self, cases: &Range<u32>) -> Vec<f32> {
        let Evidence { puzzle, run, .. } = self.explorer.evidence;
        let Some(whole) = self.whole else { return Vec::new() };
        let weight = |cases| weight_of(puzzle, cases, &self.path) as f64;
        run.slice(cases).chunks(1).map(|case| (weight(case) / whole) as f32).collect()
    }

    fn fault(&self, failure: &Failure) -> Fault {
        Fault {
            words: fault_words(failure.code),
            start: failure.cases.start,
            end: failure.cases.end,
            finding: self.findings.get(&(self.explorer.evidence.culprit(failure), failure.code)).copied(),
        }
    }
}

/// A band as `model.js` describes it.
pub fn ends(Band { low, high }: Band) -> [Option<(String, bool)>; 2] {
    let end = |cut: Cut, is_in| cut.number().map(|number| (number::show(number), is_in));
    [end(low, matches!(low, Cut::Below(_))), end(high, matches!(high, Cut::Above(_)))]
}

fn shown(text: &str) -> String {
    printable(text).into_owned()
}
