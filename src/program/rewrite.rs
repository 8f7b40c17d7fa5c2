//! Turns filled gaps into a file that has been read back and proved.

use std::path::Path;

use petgraph::graph::NodeIndex;

use super::compiled::Compiled;
use super::outline::Outline;
use super::solution::SolveOptions;
use crate::compile::compile;
use crate::dag::{Dag, Sharing};
use crate::diagnostic::{Code, Diagnostic, Error, Verdict};
use crate::document::Value;
use crate::kinds::Kind;
use crate::report::{Figures, Report};
use crate::search::Forest;
use crate::source::Source;
use crate::strategy::Strategy;
use crate::verify::{Run, VisitId};
use crate::{explain, write, yaml};

pub struct Filled<'a, K: Kind> {
    program: &'a Compiled<K>,
    written: &'a Strategy<K>,
    run: &'a Run<K>,
    is_gap: Vec<bool>,
    /// The whole strategy as a tree, and the node of it that each visit of `run` became.
    dag: Dag,
    finished: Vec<NodeIndex>,
    figures: Figures,
}

impl<'a, K: Kind> Filled<'a, K> {
    /// `run` is that of the `written` strategy, and `forest` has a tree for each of its visits `gaps`.
    pub fn new(
        program: &'a Compiled<K>,
        written: &'a Strategy<K>,
        run: &'a Run<K>,
        gaps: &[VisitId],
        forest: &Forest<K>,
    ) -> Result<Self, Error> {
        let mut whole = run.unfolded(written);
        let mut is_gap = vec![false; run.visits.len()];
        for (gap, &visit) in gaps.iter().enumerate() {
            forest.transplant(gap, &mut whole, NodeIndex::new(visit as usize));
            is_gap[visit as usize] = true;
        }
        let (puzzle, limit) = (&program.puzzle, program.file.limit);
        let proof = program.run(&whole)?;
        let mut finished = vec![NodeIndex::end(); run.visits.len()];
        for (id, visit) in
            proof.visits.iter().enumerate().filter(|(_, visit)| visit.node.index() < run.visits.len())
        {
            finished[visit.node.index()] = NodeIndex::new(id);
        }
        let (dag, figures) =
            (Dag::of(puzzle, &whole, &proof, limit, Sharing::Tree), explain::figures(puzzle, &proof, limit));
        Ok(Self { program, written, run, is_gap, dag, finished, figures })
    }

    /// The text that keeps the most of the user's own and still proves, with its check.
    pub fn write(&self, options: &SolveOptions) -> Result<(String, Report), Error> {
        let folder = options.output.as_deref().map(super::folder_of).unwrap_or_default();
        let name = options
            .output
            .as_ref()
            .map_or(self.program.file.source.name.clone(), |path| path.display().to_string());
        let file = &self.program.file;
        let attempts: [&dyn Fn() -> Option<String>; 3] = [
            &|| self.edited(&folder, true).filter(|_| !options.fresh),
            &|| self.edited(&folder, false),
            &|| Some(file.with_comments(file.header(&folder) + &write::strategy(&self.dag))),
        ];
        let mut refusal = None;
        for text in attempts.iter().filter_map(|attempt| attempt()) {
            match self.program.check_text(&name, &text, &folder) {
                Ok(Some(report))
                    if report.verdict() == Verdict::Proved
                        && report.checked.as_ref().is_some_and(|checked| checked.figures == self.figures) =>
                {
                    return Ok((text, report));
                }
                result => refusal = result.err(),
            }
        }
        Err(refusal.unwrap_or_else(|| {
            let error =
                Diagnostic::new(Code::BadNode, "the strategy that was found does not pass its own check");
            error
                .hint("nothing was written; this is a fault in oddball, so please report it with the file")
                .into()
        }))
    }

    /// The user's text with only the gaps rewritten, or else with the whole strategy rewritten.
    fn edited(&self, folder: &Path, only_gaps: bool) -> Option<String> {
        let document = yaml::read(&self.program.file.source).ok()?;
        let mut edits = self.program.file.edit_header(&document, folder)?;
        match (document.entry("strategy"), document.entry("nodes")) {
            (Some(root), nodes) if only_gaps => {
                let original = write::Original {
                    puzzle: &self.program.puzzle,
                    strategy: self.written,
                    run: self.run,
                    is_gap: &self.is_gap,
                    finished: &self.finished,
                };
                write::fill_in(
                    &mut edits,
                    &original,
                    &self.dag,
                    root,
                    nodes.and_then(|nodes| nodes.value.as_map()).unwrap_or_default(),
                );
            }
            (Some(root), nodes) => {
                edits.replace(root, &edits.level_with(root, &write::strategy(&self.dag)));
                nodes.inspect(|nodes| edits.replace(nodes, ""));
            }
            (None, _) => {
                let last = document.as_map()?.last()?;
                edits.insert_after(last, &edits.level_with(last, &write::strategy(&self.dag)));
            }
        }
        edits.apply()
    }
}

impl<K: Kind> Compiled<K> {
    /// Checks `text`, a file to be saved in `folder`. `None` if it poses another puzzle than this one.
    fn check_text(&self, name: &str, text: &str, folder: &Path) -> Result<Option<Report>, Error> {
        let source = Source::from_bytes(name, text.as_bytes()).map_err(|_| {
            let what = "the strategy that was found would make a file of more than 32 MB";
            Diagnostic::too_large(what, "make the puzzle smaller, or let a `rule` stand for the tree")
        })?;
        let mut errors = Vec::new();
        let outline = Outline::read(source.clone(), Path::new(name), &mut errors)?;
        Error::unless(errors, ())?;
        if !self.file.is_posed_by(&outline, folder) {
            return Ok(None);
        }
        let root = outline.strategy.unwrap_or_else(|| Value::typed(K::STRATEGY));
        let (strategy, warnings) =
            compile(&self.puzzle, &root, outline.nodes.as_ref()).map_err(|error| error.within(&source))?;
        self.report(&strategy, &warnings, &source, false).map(Some)
    }
}
