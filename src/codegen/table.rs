//! The strategy as numbered nodes and terms, in no language.

use std::collections::BTreeMap;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::number::{self, Number};
use oddball_base::text::{Names, quote};
use oddball_rules::{Band, Cut, Gauge, Notation, Question};
use petgraph::graph::NodeIndex;

use crate::dag::Dag;
use crate::verify::Run;

pub struct Table {
    pub start: Target,
    pub nodes: Vec<Node>,
    pub questions: Names,
    pub readings: Names,
    pub outcomes: Names,
    pub answers: Names,
    /// Only if the tree measures.
    pub rows: Vec<Row>,
    /// What whoever implements a question should know: its unit, its prompt and its set-ups.
    pub notes: Vec<String>,
}

/// A case, as far as the questions on its paths go. Replies that lead off those paths differ from it in one of them.
pub struct Row {
    pub answer: u32,
    /// Each question with each outcome that it can have.
    pub outcomes: Vec<(u32, u32)>,
    /// Each reading that it limits, with the least and the greatest number.
    pub ranges: Vec<(u32, [f64; 2])>,
}

/// Where a branch leads.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Node(u32),
    Answer(u32),
}

pub enum Node {
    /// A question, and the outcomes that some case gives.
    Ask(u32, Vec<(u32, Target)>),
    /// A reading, and comparisons of which the first that holds decides. For NaN, none holds.
    Measure(u32, Vec<Comparison>),
}

pub struct Comparison {
    pub sign: Sign,
    pub bound: f64,
    /// Absent for a gap, in which no case lies.
    pub target: Option<Target>,
}

#[derive(Clone, Copy)]
pub enum Sign {
    Below,
    AtMost,
    AtLeast,
    Above,
}

impl Sign {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
            Self::Above => ">",
        }
    }
}

/// What the run knows of a node of the DAG, which itself holds only text.
#[derive(Clone, Copy, Default)]
struct Asked<'r> {
    question: Option<&'r Question>,
    can_hit: bool,
}

impl Table {
    /// With no `rows` yet, and with the place in it of each visit of `run`.
    pub(super) fn of_tree(
        puzzle: &dyn Notation,
        run: &Run,
        dag: &Dag,
    ) -> Result<(Self, Vec<Target>), Diagnostic> {
        let nodes = nodes(run, dag);
        let asked = asked(run, dag, &nodes);
        let mut table = Self {
            start: Target::Node(0),
            nodes: Vec::new(),
            questions: Names::default(),
            readings: Names::default(),
            outcomes: Names::default(),
            answers: Names::default(),
            rows: Vec::new(),
            notes: Vec::new(),
        };
        // Numbered depth first, so that a subtree reads as one stretch of the table.
        let (mut targets, mut order, mut pending) = (vec![None; asked.len()], Vec::new(), vec![dag.root()]);
        while let Some(id) = pending.pop() {
            targets[id.index()].get_or_insert_with(|| match asked[id.index()].question {
                Some(question) => {
                    order.push((id, question));
                    pending.extend(dag.branches(id).into_iter().rev().map(|(_, child)| child));
                    Target::Node(order.len() as u32 - 1)
                }
                None => Target::Answer(table.answers.intern(&dag.graph[id].text())),
            });
        }
        let target = |id: NodeIndex| targets[id.index()].expect("the walk above met every node");
        table.start = target(dag.root());
        for (id, question) in order {
            let (text, branches) = (dag.graph[id].text(), dag.branches(id).into_iter());
            let gauge = puzzle.gauge(question);
            let known = table.questions.len() + table.readings.len();
            let node = if let Some(gauge) = gauge {
                let bands = branches.map(|(edge, child)| (puzzle.band(question, edge.number), target(child)));
                let comparisons = comparisons(gauge, puzzle.landmarks(question), bands.collect())?;
                Node::Measure(table.readings.intern(gauge.name), comparisons)
            } else {
                let branches =
                    branches.map(|(edge, child)| (table.outcomes.intern(&edge.outcome), target(child)));
                let mut branches = branches.collect_vec();
                if let Some(hit) = puzzle.hit().filter(|_| asked[id.index()].can_hit) {
                    let hit = table.outcomes.intern(&puzzle.show_outcome(question, hit));
                    branches.push((hit, Target::Answer(table.answers.intern(&text))));
                }
                Node::Ask(table.questions.intern(&text), branches)
            };
            table.nodes.push(node);
            if table.questions.len() + table.readings.len() > known {
                table.notes.extend(note(puzzle, question, gauge, &text));
            }
        }
        Ok((table, nodes.into_iter().map(target).collect()))
    }

    pub fn measures(&self) -> bool {
        self.readings.len() > 0
    }
}

/// The node of each visit, found by following the run and the DAG side by side.
fn nodes(run: &Run, dag: &Dag) -> Vec<NodeIndex> {
    let edges = dag.graph.raw_edges().iter();
    let next: BTreeMap<_, _> =
        edges.map(|edge| ((edge.source(), edge.weight.number), edge.target())).collect();
    let mut nodes = vec![dag.root()];
    for visit in &run.visits[1..] {
        nodes.push(next[&(nodes[visit.parent as usize], visit.outcome)]);
    }
    nodes
}

fn asked<'r>(run: &'r Run, dag: &Dag, nodes: &[NodeIndex]) -> Vec<Asked<'r>> {
    let mut asked = vec![Asked::default(); dag.graph.node_count()];
    for (visit, node) in run.visits.iter().zip(nodes) {
        let asked = &mut asked[node.index()];
        *asked =
            Asked { question: visit.question.as_ref(), can_hit: asked.can_hit || !visit.solved.is_empty() };
    }
    asked
}

fn note(puzzle: &dyn Notation, question: &Question, gauge: Option<Gauge>, text: &str) -> Option<String> {
    let number = gauge.map(|gauge| match gauge.unit {
        "" => "a number".to_owned(),
        unit => format!("a number, in {unit}"),
    });
    let setups = puzzle.setups(&[], question).into_iter().map(|setup| format!("needs \"{setup}\""));
    let prompt = puzzle.prompt(question).map(|prompt| format!("\"{prompt}\""));
    let repair =
        puzzle.is_repair(question).then(|| "a repair: make it, and say whether it worked".to_owned());
    let note = number.into_iter().chain(repair).chain(prompt).chain(setups).join("; ");
    (!note.is_empty()).then(|| format!("{}: {note}", gauge.map_or(text, |gauge| gauge.name)))
}

/// Goes up the number line, with one comparison for each stretch that leads to one place.
fn comparisons(
    gauge: Gauge,
    landmarks: &[Number],
    mut bands: Vec<(Band, Target)>,
) -> Result<Vec<Comparison>, Diagnostic> {
    bands.sort_by_key(|&(band, _)| band);
    let mut ends: Vec<(Cut, Option<Target>)> = Vec::new();
    for (band, target) in bands {
        if ends.last().map_or(Cut::Bottom, |end| end.0) < band.low {
            ends.push((band.low, None));
        }
        ends.pop_if(|end| end.1 == Some(target));
        ends.push((band.high, Some(target)));
    }
    if let [(Cut::Top, target)] = ends[..] {
        // Any number will do, but it must be one.
        ends.insert(0, (Cut::Below(0.into()), target));
    }
    let starts = [Cut::Bottom].into_iter().chain(ends.iter().map(|end| end.0));
    let compare = |(start, &(end, target)): (Cut, &(Cut, Option<Target>))| {
        let (sign, cut) = match (start, end) {
            (_, Cut::Below(_)) => (Sign::Below, end),
            (_, Cut::Above(_)) => (Sign::AtMost, end),
            (Cut::Below(_), _) => (Sign::AtLeast, start),
            _ => (Sign::Above, start),
        };
        Ok(Comparison { sign, bound: bound(gauge, landmarks, cut)?, target })
    };
    starts.zip(&ends).map(compare).collect()
}

/// The double that stands for a cut. Rounding to the nearest keeps numbers in order, so a reading falls on the
/// side that `check` put it, unless it rounds to this very double from beyond the cut. That is refused.
fn bound(gauge: Gauge, landmarks: &[Number], cut: Cut) -> Result<f64, Diagnostic> {
    let threshold = cut.number().unwrap_or_default();
    let below = landmarks.partition_point(|&landmark| Cut::Above(landmark) <= cut);
    let beyond = if cut == Cut::Above(threshold) { Some(below) } else { below.checked_sub(1) };
    match beyond.and_then(|index| landmarks.get(index)) {
        Some(&landmark) if double(landmark) == double(threshold) => Err(Diagnostic::too_large(
            format!(
                "{} has more digits than code can compare: {} and the threshold {} are one floating-point number",
                quote(gauge.name),
                number::show(landmark),
                number::show(threshold)
            ),
            "round the column to 15 digits, or move the threshold",
        )),
        _ => Ok(double(threshold)),
    }
}

/// The nearest, as every language reads the decimal. Dividing two doubles would round three times.
pub fn double(number: Number) -> f64 {
    number::show(number).parse().unwrap_or_else(|_| number::float(number))
}
