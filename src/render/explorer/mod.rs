//! One self-contained page in which to walk a strategy. Its script and styles are the files beside this one,
//! and `model.js` describes the data that it is given.

mod steps;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::{Source, Span};
use oddball_base::text::{plural, printable};
use oddball_rules::{Case, Model};
use serde_json::{Value, json};

use super::Caption;
use super::page::{Page, Script};
use crate::dag::Dag;
use crate::explain::{self, Evidence};
use crate::verify::VisitId;

const MODULES: &[&str] = &[
    include_str!("elements.js"),
    include_str!("groups.js"),
    include_str!("model.js"),
    include_str!("words.js"),
    include_str!("readings.js"),
    include_str!("walk.js"),
    include_str!("boards/scales.js"),
    include_str!("boards/grid.js"),
    include_str!("boards/guesses.js"),
    include_str!("boards/chart.js"),
    include_str!("boards/index.js"),
    include_str!("spelling.js"),
    include_str!("panel.js"),
    include_str!("layout.js"),
    include_str!("tree.js"),
    include_str!("main.js"),
];
const STYLE: &str =
    concat!(include_str!("../theme.css"), include_str!("style.css"), include_str!("boards/style.css"));

/// What the page is made from.
pub struct Explorer<'a> {
    pub evidence: Evidence<'a>,
    /// With one node for each visit.
    pub tree: Dag,
    /// Each with the visit that it blames.
    pub findings: Vec<(Diagnostic, VisitId)>,
    /// Whether the puzzle is in doubt, so that the run proves nothing.
    pub is_doubted: bool,
    pub source: &'a Source,
    /// If outcomes may be false: the puzzle without lies, and how many there may be.
    pub truthful: Option<(&'a dyn Model, u32)>,
}

impl Explorer<'_> {
    /// A finding replays a whole path. Beyond this many, a fault has only its name and its cases.
    pub const MOST_FINDINGS: usize = 1000;

    /// The page, unfolded to `depth` and with the path of `lit` shown.
    pub fn page(&self, caption: &Caption, depth: Option<u32>, lit: Option<Case>) -> String {
        let (title, data) = (&caption.title, &self.data(caption, depth, lit));
        let body = &format!(include_str!("body.html"), title = super::escape(&printable(title)));
        Page { title, style: STYLE, body, script: Some(Script { modules: MODULES, data }) }.filled()
    }

    fn data(&self, caption: &Caption, depth: Option<u32>, lit: Option<Case>) -> String {
        let Evidence { puzzle, run, limit, .. } = self.evidence;
        let figures = explain::figures(puzzle, run, limit);
        let tests = explain::as_tests(puzzle, run, &figures);
        let rest = json!({
            "caption": caption.lines.iter().map(|line| printable(line)).collect_vec(),
            "proved": run.proves(limit) && !self.is_doubted,
            "verb": puzzle.verb(),
            "nouns": [puzzle.step(), &plural(puzzle.step())],
            // It counts each threshold, and the page does not.
            "limit": limit.filter(|_| tests.is_none()),
            "lies": self.truthful.map_or(0, |(_, lies)| lies),
            "board": puzzle.board(),
            "hit": puzzle.hit().map(|hit| puzzle.marks(hit)).unwrap_or_default(),
            "findings": self.findings.iter().map(|(finding, _)| self.finding(finding)).collect_vec(),
            "histogram": tests.as_ref().unwrap_or(&figures).histogram.iter().collect_vec(),
            "depth": depth,
            "lit": lit,
        });
        let cases = (0..puzzle.cases()).map(|case| json!(printable(&puzzle.show_case(case))));
        let pieces = (0..puzzle.cases()).map_while(|case| puzzle.case_piece(case)).map(|piece| json!(piece));
        // Joined as text, since a million of each held as JSON values would take a gigabyte.
        format!(
            r#"{{"steps":[{}],"order":[{}],"cases":[{}],"pieces":[{}],"expected":[{}],{}"#,
            steps::steps(self).join(","),
            run.order.iter().format(","),
            cases.format(","),
            pieces.format(","),
            self.expected().format(","),
            &rest.to_string()[1..]
        )
    }

    /// For each gauge that the strategy reads, its name, what each case can give, and its units, as JSON.
    fn expected(&self) -> impl Iterator<Item = String> {
        let Evidence { puzzle, run, .. } = self.evidence;
        let questions = run.visits.iter().filter_map(|visit| visit.question.as_ref());
        let gauges = questions.filter_map(move |question| Some((question, puzzle.gauge(question)?)));
        gauges.unique_by(|(_, gauge)| gauge.name).map(move |(question, gauge)| {
            let bands = (0..puzzle.cases()).map(|case| puzzle.expected(question, case));
            let ranges = bands.map(|band| json!([printable(&gauge.show(band)), steps::ends(band)]));
            format!(
                "[{},[{}],{}]",
                json!(printable(gauge.name)),
                ranges.format(","),
                json!(puzzle.units(question))
            )
        })
    }

    fn finding(&self, finding: &Diagnostic) -> Value {
        let line = |span: Span| self.source.line_number(span.start as usize);
        json!({
            "code": finding.code().name(),
            "message": printable(finding.message()),
            "line": finding.0.span.map(line),
            "others": finding.0.others.iter().map(|(span, label)| (line(*span), label)).collect_vec(),
            "hints": finding.hints().map(printable).collect_vec(),
        })
    }
}
