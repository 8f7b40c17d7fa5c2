//! Reads flowcharts, and the trees that solvers' authors publish. `docs/importing.md` shows the formats.

mod chart;
mod json;
mod nested;
mod paths;

pub use chart::count_charts;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::source::{Source, Span};
use oddball_base::text::{counted, quote, some_of};
use oddball_rules::strategy::{Action, Strategy};
use oddball_rules::{Notation, Outcome, Question};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;

const MOST_ERRORS: usize = 100;
const NOTATIONS: &str = "`import` reads plain paths (`salet,crone,cigar`), marked paths (`salet BYBBB1 ...`), \
    nested JSON (`{\"guess\": ..., \"map\": ...}`), a flowchart in Mermaid or DOT, and a numbered key";

pub struct Imported {
    pub strategy: Strategy,
    /// By the number of the node. One that is empty or absent is none.
    pub notes: Vec<String>,
    pub passed_over: PassedOver,
}

/// What a tree holds that is no part of the strategy.
#[derive(Default)]
pub struct PassedOver {
    /// How many lines end in a secret that is no case of the puzzle.
    pub lines: usize,
    /// The keys of JSON that a later one repeats.
    pub keys: Vec<Span>,
    /// What a chart holds besides its questions and answers, sorted.
    pub remarks: Vec<(chart::Remark, Span)>,
    pub unasked: chart::Unasked,
}

impl PassedOver {
    /// In words, with the lines of `tree`.
    pub fn notes(&self, tree: &Source) -> Vec<String> {
        let lines = |places: &mut dyn Iterator<Item = Span>| {
            some_of(places.map(|place| tree.line_number(place.start as usize)).sorted_unstable().dedup(), 8)
        };
        let secrets = (self.lines > 0).then(|| {
            format!(
                "passed over {} whose secret is not among the puzzle's answers",
                counted(self.lines, "line")
            )
        });
        let keys = (!self.keys.is_empty()).then(|| {
            format!(
                "passed over {} that a later one repeats: line {}",
                counted(self.keys.len(), "key"),
                lines(&mut self.keys.iter().copied())
            )
        });
        let remarks = self.remarks.chunk_by(|a, b| a.0 == b.0);
        let remarks = remarks.map(|alike| {
            format!("{}: line {}", alike[0].0.words(), lines(&mut alike.iter().map(|remark| remark.1)))
        });
        secrets.into_iter().chain(keys).chain(remarks).collect()
    }
}

/// What a chart implies, where there is no puzzle.
pub fn alone(source: &Source, chosen: Option<usize>) -> Result<chart::Implied, Error> {
    chart::read_alone(source, chosen)?.ok_or_else(|| no_chart().into())
}

fn no_chart() -> Diagnostic {
    let message = "this is no flowchart or key, and a tree of guesses needs a puzzle that ends with a hit";
    Diagnostic::new(Code::BadPuzzle, message)
        .at(Span::default())
        .hint("start Mermaid with `flowchart TD`, DOT with `digraph {`, and a key's steps with `1.`")
        .hint("for a tree of guesses, give `--puzzle` the file of a guessing game")
}

/// Of several charts, `chosen` says which, from 1.
pub fn import(puzzle: &dyn Notation, source: &Source, chosen: Option<usize>) -> Result<Imported, Error> {
    if let Some(read) = chart::read(puzzle, source, chosen)? {
        return Ok(read);
    }
    if puzzle.names() {
        return Err(no_chart().into());
    }
    let mut tree = Tree {
        puzzle,
        source,
        strategy: Strategy::of(Action::Todo),
        children: FxHashMap::default(),
        passed_over: PassedOver::default(),
    };
    let text = source.text.trim();
    let json = text.strip_prefix("export default").unwrap_or(text).trim().trim_end_matches(';');
    let errors = if json.starts_with('{') { tree.nested(json) } else { tree.paths() };
    // If not even a first guess was read, an error for each line would only hide the cause.
    let is_unread = matches!(tree.strategy.graph[tree.strategy.root].action, Action::Todo);
    if is_unread && errors.len() != 1 {
        let cause = errors.first().map_or("no line leads to a secret of this puzzle", Diagnostic::message);
        let error = Diagnostic::new(Code::Syntax, format!("this is not a tree that `import` reads: {cause}"));
        let place = errors.first().and_then(|first| first.0.span).unwrap_or_default();
        return Err(error.at(place).hint(NOTATIONS).into());
    }
    let errors =
        errors.into_iter().map(|error| if is_unread { error.hint(NOTATIONS) } else { error }).collect();
    Error::unless(
        errors,
        Imported { strategy: tree.strategy, notes: Vec::new(), passed_over: tree.passed_over },
    )
}

struct Tree<'a> {
    puzzle: &'a dyn Notation,
    source: &'a Source,
    strategy: Strategy,
    children: FxHashMap<(NodeIndex, Outcome), NodeIndex>,
    passed_over: PassedOver,
}

impl Tree<'_> {
    fn outcome(&self, guess: &Question, text: &str, span: Span) -> Result<Outcome, Diagnostic> {
        let bad = |hint| {
            Diagnostic::new(Code::BadOutcome, format!("{} is not an outcome", quote(text)))
                .at(span)
                .hint(hint)
        };
        self.puzzle.outcomes(Some(guess), text).map(|outcomes| outcomes[0]).map_err(bad)
    }
}
