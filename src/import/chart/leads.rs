//! Gives each couplet the question that its leads are about, and each lead its outcomes.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::Span;
use oddball_base::text::quote;
use oddball_rules::strategy::Strategy;
use oddball_rules::{Notation, Question, Situation, partition};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use super::drawing::{Drawing, Label, Remark};
use crate::import::MOST_ERRORS;
use crate::verify::Run;

/// What the leads of a key say, or leave unsaid, that its strategy does not hold.
#[derive(Default)]
pub struct Unasked {
    /// By where a two-way couplet starts, a question about the values that neither lead has.
    unnamed: FxHashMap<u32, Question>,
    /// By the starts of the two boxes, each lead between them that goes on to further characters.
    further: FxHashMap<[u32; 2], Option<(Span, String)>>,
}

impl Unasked {
    /// Refuses a key whose strategy could be proved, though the key misleads.
    pub fn check(&self, puzzle: &dyn Notation, strategy: &Strategy, run: &Run) -> Result<(), Error> {
        // A case that a couplet has no lead for would go with its `no`.
        let stray = |id| {
            let span = strategy.graph[run[id].node].span;
            let question =
                self.unnamed.get(&span.start).filter(|_| run[id].question.is_some() && !run[id].stranded)?;
            let parts =
                partition(puzzle, Situation { cases: run.cases(id), path: &run.path(id) }, question).ok()?;
            let (_, cases) = parts.into_iter().find(|part| part.0 == 0)?;
            let message = format!("this couplet has no lead for {}", puzzle.show_cases(&cases));
            let hint = format!(
                "add a value to one of its leads: they leave out {}",
                quote(puzzle.show_question(question))
            );
            Some(Diagnostic::new(Code::MissingBranch, message).at(span).hint(hint))
        };
        // Where the first characters go wrong, `check` has more to say.
        let is_proved = run.proves(None);
        let belied = |id| {
            let ends = [run[id].parent, id].map(|end| strategy.graph[run[end].node].span.start);
            // A couplet starts where its first lead does, and may have become several thresholds.
            let is_beyond = ends[0] != ends[1] || run[id].question.is_none();
            let (span, lead) = self.further.get(&ends).filter(|_| is_proved && is_beyond)?.as_ref()?;
            let (clause, cases) = puzzle.characters()?.belied(lead, run.cases(id))?;
            let message = format!(
                "this lead is for {}, of which the table denies {}",
                puzzle.show_cases(&cases),
                quote(clause)
            );
            Some(Diagnostic::new(Code::WrongAnswer, message).at(*span).hint("correct the lead, or the table"))
        };
        Error::unless(
            run.ids().filter_map(|id| stray(id).or_else(|| belied(id))).take(MOST_ERRORS).collect(),
            (),
        )
    }
}

pub fn resolve(puzzle: &dyn Notation, drawing: &mut Drawing) -> Result<Unasked, Error> {
    let characters = puzzle.characters().ok_or_else(|| {
        let error = Diagnostic::new(Code::BadPuzzle, "this is a key of couplets, which needs a table")
            .at(Span::default());
        error.hint("give `--puzzle` the matrix, or leave it out")
    })?;
    let (mut unasked, mut errors) = (Unasked::default(), Vec::new());
    for node in drawing.graph.node_indices() {
        let arrows = drawing.graph.edges(node).map(|arrow| arrow.id()).sorted_unstable().collect_vec();
        if arrows.is_empty() || errors.len() == MOST_ERRORS {
            continue;
        }
        let leads = arrows.iter().map(|&arrow| drawing.graph[arrow].text()).collect_vec();
        match characters.couplet(&leads.iter().map(String::as_str).collect_vec()) {
            Ok(couplet) => {
                let span = drawing.graph[node].span;
                drawing.graph[node] = Label::new([couplet.question], span);
                unasked.unnamed.extend(couplet.unnamed.map(|question| (span.start, question)));
                for ((&arrow, keys), says_more) in arrows.iter().zip(couplet.keys).zip(couplet.says_more) {
                    let span = drawing.graph[arrow].span;
                    drawing.remarks.extend(says_more.then_some((Remark::FurtherCharacters, span)));
                    if let Some((_, to)) = drawing.graph.edge_endpoints(arrow) {
                        let lead = says_more.then(|| (span, drawing.graph[arrow].text()));
                        // Of two leads to one place, a case need fit only one.
                        let ends = [node, to].map(|end| drawing.graph[end].span.start);
                        unasked.further.entry(ends).and_modify(|both| *both = None).or_insert(lead);
                    }
                    // An arrow for each, as the lines of one label might read as another value.
                    let (mut labels, ends) =
                        (keys.iter().map(|key| Label::new([key], span)), drawing.graph.edge_endpoints(arrow));
                    drawing.graph[arrow] = labels.next().unwrap_or(Label::new(["else"], span));
                    labels.for_each(|label| {
                        ends.into_iter()
                            .for_each(|(_, to)| _ = drawing.graph.add_edge(node, to, label.clone()))
                    });
                }
            }
            Err((place, message, hint)) => {
                errors.push(drawing.graph[arrows[place]].error(Code::BadQuestion, message).hint(hint))
            }
        }
    }
    Error::unless(errors, unasked)
}
