//! The table that a chart implies: a row for each way to an end, and a column for each question.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::Value;
use oddball_base::source::Span;
use oddball_base::text::{fold, printable};
use oddball_base::yaml::print::text_entry;
use oddball_base::yaml::scalar;
use oddball_rules::Notation;
use oddball_rules::strategy::{Action, Node, On, Strategy};
use petgraph::graph::NodeIndex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::drawing::{Drawing, Label, Remark, too_large};
use super::ours::{is_figures, is_gap, unsigned};
use super::shape::Shape;
use super::words::{plain, unremarked, yes_or_no};
use crate::import::{Imported, MOST_ERRORS, PassedOver};

const MOST_CELLS: usize = 4_000_000;
const UNKNOWN: &str = "?";

#[derive(Default)]
pub struct Implied {
    title: Option<String>,
    /// The first is the start.
    steps: Vec<Step>,
    /// The first is that of the endings.
    headings: Vec<String>,
    /// For each way, its ending, and then the outcome in each column that it asks.
    rows: Vec<Vec<(usize, String)>>,
    unreached: Vec<String>,
    remarks: Vec<(Remark, Span)>,
}

struct Step {
    text: String,
    note: String,
    span: Span,
    /// None at an ending.
    branches: Vec<(String, usize)>,
    is_dead_end: bool,
    is_wordless: bool,
    column: usize,
    is_taken: bool,
}

impl Implied {
    pub fn of(drawing: &Drawing, order: &[NodeIndex], unreached: &[NodeIndex]) -> Result<Self, Error> {
        let shape = Shape::of(drawing, None, order);
        let unreached = unreached.iter().map(|&node| &drawing.graph[node]).filter(|label| !label.is_blank());
        let mut implied = Self {
            title: shape.title.map(words),
            steps: steps(&shape)?,
            unreached: unreached.map(words).unique_by(|text| fold(text)).collect(),
            remarks: drawing.remarks.clone(),
            ..Self::default()
        };
        implied.choose_columns()?;
        implied.list_ways()?;
        Ok(implied)
    }

    /// Boxes with the same words are one column, unless an instruction between them may have changed the reply.
    fn choose_columns(&mut self) -> Result<(), Diagnostic> {
        let texts = self.steps.iter().map(|step| fold(&step.text)).collect_vec();
        let mut is_afresh = vec![false; texts.len()];
        self.walk(|path, at| {
            let instructed = path.iter().rposition(|&(step, _)| !self.steps[step].note.is_empty());
            let before = if self.steps[at].note.is_empty() { instructed.unwrap_or(0) } else { path.len() };
            is_afresh[at] |= path[..before].iter().any(|&(step, _)| texts[step] == texts[at]);
            true
        })?;
        let (mut columns, mut taken) = (FxHashMap::default(), FxHashSet::default());
        let mut heading = |text: &str| {
            let names =
                (1..).map(|count| if count == 1 { text.to_owned() } else { format!("{text} #{count}") });
            self.headings.extend(names.into_iter().find(|name| taken.insert(fold(name))));
            self.headings.len() - 1
        };
        heading("ending");
        for (number, step) in self.steps.iter_mut().enumerate().filter(|(_, step)| !step.branches.is_empty())
        {
            let key = (&texts[number], (is_afresh[number] || step.is_wordless).then_some(number));
            step.column = *columns.entry(key).or_insert_with(|| heading(&step.text));
        }
        Ok(())
    }

    /// A way on which one column has two outcomes is none.
    fn list_ways(&mut self) -> Result<(), Diagnostic> {
        let (mut rows, mut is_taken) = (Vec::new(), vec![false; self.steps.len()]);
        let cell = |&(step, branch): &(usize, usize)| {
            (self.steps[step].column, &self.steps[step].branches[branch].0)
        };
        self.walk(|path, at| {
            let contradicts = |(column, outcome): (usize, &String)| {
                path.iter().map(cell).any(|other| other.0 == column && fold(other.1) != fold(outcome))
            };
            let is_way = !path.last().map(cell).is_some_and(contradicts);
            is_taken[at] |= is_way;
            if is_way && self.steps[at].branches.is_empty() {
                rows.push(
                    [(0, &self.steps[at].text)]
                        .into_iter()
                        .chain(path.iter().map(cell))
                        .map(|(column, text)| (column, text.clone()))
                        .collect(),
                );
            }
            is_way
        })?;
        if rows.len() * self.headings.len() > MOST_CELLS {
            return Err(too_large("4,000,000 cells in the table that it implies").at(self.steps[0].span));
        }
        self.rows = rows;
        self.steps.iter_mut().zip(is_taken).for_each(|(step, is_taken)| step.is_taken = is_taken);
        Ok(())
    }

    /// Shows `enter` each arrival at a step, with the steps and branches before it. It says whether to go on.
    fn walk(&self, mut enter: impl FnMut(&[(usize, usize)], usize) -> bool) -> Result<(), Diagnostic> {
        let (mut path, mut pending, mut work) = (Vec::new(), vec![(0, None, 0)], 0);
        while let Some((depth, last, at)) = pending.pop() {
            path.truncate(depth);
            path.extend(last);
            work += path.len();
            if work > MOST_CELLS {
                return Err(too_large("4,000,000 steps on all its ways together").at(self.steps[0].span));
            }
            let branches = self.steps[at].branches.iter().enumerate().rev();
            if enter(&path, at) {
                pending.extend(branches.map(|(branch, &(_, next))| (path.len(), Some((at, branch)), next)));
            }
        }
        Ok(())
    }

    /// A file with the table, and no strategy.
    pub fn puzzle(&self) -> String {
        let line = |cells: &[&str]| {
            let is_plain = |cell: &str| !cell.contains([',', ';', '|', '"']) && !cell.starts_with('#');
            cells
                .iter()
                .map(|&cell| {
                    if is_plain(cell) {
                        cell.to_owned()
                    } else {
                        format!("\"{}\"", cell.replace('"', "\"\""))
                    }
                })
                .join(",")
                + "\n"
        };
        let asked: FxHashSet<_> = self.rows.iter().flatten().map(|cell| cell.0).collect();
        let asked = asked.into_iter().sorted_unstable().collect_vec();
        let mut csv = line(&asked.iter().map(|&column| &*self.headings[column]).collect_vec());
        for row in &self.rows {
            let cells: FxHashMap<_, _> = row.iter().map(|(column, text)| (column, &**text)).collect();
            csv += &line(
                &asked.iter().map(|column| cells.get(column).copied().unwrap_or(UNKNOWN)).collect_vec(),
            );
        }
        let settings = format!(
            "kind: table\nfrom chart: true\nliteral: all\nunknown: \"{UNKNOWN}\"\n{}",
            text_entry("csv", &csv)
        );
        let title = self.title.as_ref().map(|title| text_entry("title", title)).unwrap_or_default();
        format!("{title}puzzle:\n{}", settings.lines().map(|line| format!("  {line}\n")).format(""))
    }

    /// As entries of `nodes`, of which `check` warns.
    pub fn unreached(&self) -> String {
        self.unreached
            .iter()
            .map(|text| format!("  {} todo\n", scalar::key(&format!("the box “{text}”"), 2)))
            .collect()
    }

    /// For the [`puzzle`](Self::puzzle).
    pub fn strategy(&self, puzzle: &dyn Notation) -> Result<Imported, Diagnostic> {
        let (mut strategy, mut notes, mut remarks) =
            (Strategy::of(Action::Todo), Vec::new(), self.remarks.clone());
        strategy.graph.clear();
        for step in &self.steps {
            let action = match &step.branches[..] {
                _ if !step.is_taken || step.is_dead_end => Ok(Action::Todo),
                [] => puzzle.answer(&Value::typed(&step.text)).map(Action::Answer),
                _ => puzzle.question(&Value::typed(&self.headings[step.column])).map(Action::Ask),
            };
            let action = action.map_err(|error| error.at(step.span))?;
            let lost = matches!(action, Action::Todo).then(|| format!("In the chart: {}", step.text));
            notes.push([Some(step.note.clone()), lost].into_iter().flatten().join("\n").trim().to_owned());
            remarks.extend((!step.is_taken).then_some((Remark::Contradicted, step.span)));
            strategy.graph.add_node(Node { action, span: step.span });
        }
        for (step, node) in self.steps.iter().zip(strategy.graph.node_indices()) {
            let Action::Ask(question) = strategy.graph[node].action.clone() else { continue };
            for (outcome, next) in &step.branches {
                for outcome in puzzle.outcomes(Some(&question), outcome).unwrap_or_default() {
                    strategy.graph.add_edge(node, NodeIndex::new(*next), On::Outcome(outcome).into());
                }
            }
        }
        remarks.sort_unstable();
        Ok(Imported { strategy, notes, passed_over: PassedOver { remarks, ..PassedOver::default() } })
    }
}

/// The text of a box or an arrow, as a cell.
fn words(label: &Label) -> String {
    let lines = label.lines.iter().enumerate().filter(|(place, line)| *place == 0 || !is_figures(line));
    let text = printable(&plain(unsigned(&lines.map(|(_, line)| line).join(" ")))).into_owned();
    if text == UNKNOWN { "unknown".to_owned() } else { text }
}

fn steps(shape: &Shape) -> Result<Vec<Step>, Error> {
    let (mut boxes, mut numbers) = (vec![shape.first], FxHashMap::from_iter([(shape.first, 0)]));
    let (mut steps, mut errors, mut arrows) = (Vec::new(), Vec::new(), 0);
    let ids = shape.drawing.ids();
    while let Some(&node) = boxes.get(steps.len()) {
        let (shown, label) = (shape.shown(node), shape.label(shape.shown(node)));
        let branches = if shape.ends(shown) { Vec::new() } else { branches(shape, shown, &mut errors) };
        arrows += branches.len();
        if arrows > MOST_CELLS {
            return Err(too_large("4,000,000 branches").at(label.span).into());
        }
        let mut number = |to| *numbers.entry(to).or_insert_with(|| (boxes.push(to), boxes.len() - 1).1);
        let is_dead_end = shape.is_last(shown) && (label.asks() || is_gap(&label.text()));
        let text = match (label.is_blank(), branches.is_empty()) {
            (true, true) => "End".to_owned(),
            (true, false) => format!(
                "{} {}",
                if shape.drawing.has_leads { "couplet" } else { "step" },
                ids.get(&shown).unwrap_or(&"")
            )
            .trim()
            .to_owned(),
            _ if is_dead_end => format!("a dead end at {}", words(label)),
            _ => words(label),
        };
        steps.push(Step {
            is_dead_end,
            branches: branches.into_iter().map(|(outcome, to)| (outcome, number(to))).collect(),
            is_wordless: label.is_blank(),
            note: shape.note(node).to_owned(),
            span: label.span,
            text,
            column: 0,
            is_taken: false,
        });
    }
    if steps[0].branches.is_empty() {
        let error = Diagnostic::new(Code::BadNode, "the chart asks nothing").at(steps[0].span);
        errors.push(error.hint("draw an arrow from a question for each of its answers"));
    }
    errors.truncate(MOST_ERRORS);
    Error::unless(errors, steps)
}

/// Where an arrow has no label, the box that it leads to is the reply.
fn branches(shape: &Shape, from: NodeIndex, errors: &mut Vec<Diagnostic>) -> Vec<(String, NodeIndex)> {
    let arrows = shape.arrows(from);
    let branch = |&(label, to): &(&Label, NodeIndex)| match label.is_blank() {
        false => (words(label), to, label.span),
        true if arrows.len() == 1 || shape.label(to).is_blank() => ("any answer".to_owned(), to, label.span),
        true => (
            words(shape.label(to)),
            shape.sequel(to).filter(|_| shape.shown(to) != to).unwrap_or(to),
            label.span,
        ),
    };
    let branches = arrows.iter().map(branch).collect_vec();
    // Any other reply keeps its brackets, which may hold what it means.
    let plainly = |outcome: &str| yes_or_no(outcome).map_or(outcome, |_| unremarked(outcome)).to_owned();
    let is_remark = branches.iter().map(|branch| fold(&plainly(&branch.0))).all_unique();
    let mut firsts = FxHashMap::default();
    let mut kept = Vec::new();
    for (outcome, to, span) in branches {
        match firsts.insert(fold(&outcome), (to, span)) {
            None => kept.push((if is_remark { plainly(&outcome) } else { outcome }, to)),
            Some((other, _)) if other == to => {}
            Some((_, first)) => {
                let message = format!("two arrows from {} say the same", shape.label(from).name());
                let error = Diagnostic::new(Code::DuplicateKey, message).at(span).also(first, "the other");
                errors.push(error.hint("give each its own label, or put the two boxes one after the other"));
            }
        }
    }
    kept
}
