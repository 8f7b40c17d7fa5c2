//! Turns a strategy into a file. Nothing is written that has not been read back.

use std::iter::once_with;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error, Verdict};
use oddball_base::source::Source;
use oddball_base::yaml;
use oddball_rules::strategy::Strategy;
use petgraph::graph::NodeIndex;

use super::Program;
use super::errors::Errors;
use super::options::SolveOptions;
use super::outline::Outline;
use super::paths::folder_of;
use super::solution::Solution;
use crate::dag::{Dag, Sharing};
use crate::report::{Figures, Report};
use crate::verify::{Run, VisitId};
use crate::{explain, write};

pub struct Filled<'a> {
    program: &'a Program,
    written: &'a Strategy,
    run: &'a Run,
    is_gap: Vec<bool>,
    /// The whole strategy as a tree, and the node of it that each visit of `run` became.
    dag: Dag,
    finished: Vec<NodeIndex>,
    figures: Figures,
}

impl<'a> Filled<'a> {
    /// `run` is that of the `written` strategy, and `whole` is its unfolding with the visits `gaps` filled.
    pub fn new(
        program: &'a Program,
        written: &'a Strategy,
        run: &'a Run,
        gaps: &[VisitId],
        whole: &Strategy,
    ) -> Result<Self, Error> {
        let mut is_gap = vec![false; run.visits.len()];
        gaps.iter().for_each(|&visit| is_gap[visit as usize] = true);
        let (puzzle, limit) = (&*program.puzzle, program.file.limit);
        let proof = program.run(whole)?;
        let mut finished = vec![NodeIndex::end(); run.visits.len()];
        for (id, visit) in
            proof.visits.iter().enumerate().filter(|(_, visit)| visit.node.index() < run.visits.len())
        {
            finished[visit.node.index()] = NodeIndex::new(id);
        }
        let (dag, figures) =
            (Dag::of(puzzle, whole, &proof, limit, Sharing::Tree), explain::figures(puzzle, &proof, limit));
        Ok(Self { program, written, run, is_gap, dag, finished, figures })
    }

    /// `run` is that of the program's own strategy. Wherever `variant` does something else, that is a gap.
    pub fn varied(program: &'a Program, run: &'a Run, variant: &Strategy, proof: &Run) -> Self {
        let (written, puzzle) = (&program.strategy, &*program.puzzle);
        let [before, dag] = [(written, run), (variant, proof)]
            .map(|(strategy, run)| program.dag_of(strategy, run, Sharing::Tree));
        let (mut is_gap, mut finished) =
            (vec![false; run.visits.len()], vec![NodeIndex::end(); run.visits.len()]);
        let mut pending = vec![(0, 0)];
        while let Some((own, other)) = pending.pop() {
            finished[own as usize] = NodeIndex::new(other as usize);
            let (old, new) =
                (&before.graph[NodeIndex::new(own as usize)], &dag.graph[finished[own as usize]]);
            is_gap[own as usize] = (old.kind, &old.terms) != (new.kind, &new.terms);
            if !is_gap[own as usize] {
                pending.extend(run[own].children.clone().zip(proof[other].children.clone()));
            }
        }
        let figures = explain::figures(puzzle, proof, program.file.limit);
        Self { program, written, run, is_gap, dag, finished, figures }
    }

    /// The user's text with all of its strategy replaced, and the check of that.
    pub fn whole(
        program: &Program,
        tree: &Strategy,
        proof: &Run,
        options: &SolveOptions,
    ) -> Result<(String, Report), Error> {
        let texts =
            program.files_with(&write::strategy(&program.dag_of(tree, proof, Sharing::Tree)), options);
        program.first_proved(
            texts.into_iter(),
            options,
            &explain::figures(&*program.puzzle, proof, program.file.limit),
        )
    }

    /// The text that keeps the most of the user's own, whether or not it proves.
    pub fn write_as_it_is(&self, folder: &Path) -> Option<String> {
        let options = SolveOptions { output: Some(folder.join("result")), ..SolveOptions::default() };
        let whole = once_with(|| write::strategy(&self.dag))
            .flat_map(|whole| self.program.files_with(&whole, &options));
        let mut texts =
            self.edited(folder).into_iter().chain(whole).filter_map(|text| yaml::escape_controls(&text));
        texts.find(|text| self.program.read_back("the result", text, folder, &self.figures).is_ok())
    }

    /// The text that keeps the most of the user's own and still proves, with its check.
    pub fn write(&self, options: &SolveOptions) -> Result<(String, Report), Error> {
        let edited = if options.fresh { None } else { self.edited(&folder(options)) };
        let whole = once_with(|| write::strategy(&self.dag))
            .flat_map(|whole| self.program.files_with(&whole, options));
        self.program.first_proved(edited.into_iter().chain(whole), options, &self.figures)
    }

    /// The user's text with only the gaps rewritten.
    fn edited(&self, folder: &Path) -> Option<String> {
        let document = yaml::read(&self.program.file.source).ok()?;
        let mut edits = self.program.file.edit_header(&document, folder)?;
        let pruned = self.program.pruned.iter().filter_map(|note| note.0.span);
        let original = write::Original {
            puzzle: &*self.program.puzzle,
            strategy: self.written,
            run: self.run,
            is_gap: &self.is_gap,
            finished: &self.finished,
            pruned: &pruned.sorted_unstable().collect_vec(),
        };
        let nodes = document.entry("nodes").and_then(|nodes| nodes.value.as_map()).unwrap_or_default();
        write::fill_in(&mut edits, &original, &self.dag, document.entry("strategy")?, nodes);
        edits.apply()
    }
}

fn folder(options: &SolveOptions) -> PathBuf {
    options.output.as_deref().map(folder_of).unwrap_or_default()
}

impl Program {
    /// The user's text with `strategy` in place of its own, and then a file written afresh around it.
    pub(super) fn files_with(&self, strategy: &str, options: &SolveOptions) -> Vec<String> {
        let (file, folder) = (&self.file, folder(options));
        let edited = || {
            let document = yaml::read(&file.source).ok()?;
            let mut edits = file.edit_header(&document, &folder)?;
            if let Some(root) = document.entry("strategy") {
                edits.replace(root, &edits.level_with(root, strategy));
                document.entry("nodes").inspect(|nodes| edits.replace(nodes, ""));
            } else {
                let last = document.as_map()?.last()?;
                edits.insert_after(last, &edits.level_with(last, strategy));
            }
            edits.apply()
        };
        edited().into_iter().chain([file.with_comments(file.header(&folder) + strategy)]).collect()
    }

    /// The first of `texts` that reads back as proved with these figures, and its check.
    pub(super) fn first_proved(
        &self,
        texts: impl Iterator<Item = String>,
        options: &SolveOptions,
        figures: &Figures,
    ) -> Result<(String, Report), Error> {
        let name =
            options.output.as_ref().map_or(self.file.source.name.clone(), |path| path.display().to_string());
        let mut refusal = None;
        for text in texts.filter_map(|text| yaml::escape_controls(&text)) {
            match self.read_back(&name, &text, &folder(options), figures) {
                Ok(report) if report.verdict() == Verdict::Proved => return Ok((text, report)),
                result => refusal = result.err(),
            }
        }
        Err(refusal.unwrap_or_else(misread))
    }

    /// The same puzzle with the strategy of a solution for it, if that has one.
    #[doc(hidden)]
    pub fn following(&self, solution: &Solution) -> Result<Option<Self>, Error> {
        let Some(text) = solution.yaml() else { return Ok(None) };
        let outline =
            Outline::read(Source::from_bytes(self.name(), text.as_bytes())?, Path::new(""), &mut Vec::new())?;
        let errors =
            outline.errors.as_ref().map(|(value, is_found)| Errors::read(value, *is_found, &*self.puzzle));
        let (strategy, _) = outline.compile(&*self.puzzle, self.file.default_strategy, false)?;
        Ok(Some(Self { strategy, ..self.with_errors(errors.transpose()?) }))
    }

    /// The explicit strategy as a complete file, to be saved in `folder`: paths in it lead from there.
    pub fn to_yaml(&self, folder: impl AsRef<Path>) -> Result<String, Error> {
        self.explicit(folder.as_ref(), false)
    }

    /// The file as it is written, but for its paths, which lead from `folder`.
    #[doc(hidden)]
    pub fn moved(&self, folder: &Path) -> Result<String, Error> {
        let text = &self.file.source.text;
        let edited = || self.file.edit_header(&yaml::read(&self.file.source).ok()?, folder)?.apply();
        match self.file.own_paths.as_deref() {
            Some([]) => Ok(text.clone()),
            _ => edited().map_or_else(|| self.explicit(folder, true), Ok),
        }
    }

    /// With `in_place`, it is to replace this file, whose comments and notes then lead it.
    #[doc(hidden)]
    pub fn explicit(&self, folder: &Path, in_place: bool) -> Result<String, Error> {
        let written = self.written();
        let run = written.run(&written.strategy)?;
        written.rewritten(&run, &written.dag_of(&written.strategy, &run, Sharing::Merged), folder, in_place)
    }

    /// Checks `text`, a file to be saved in `folder`, and refuses it unless it poses this puzzle and gives
    /// these figures. No strategy is written that has not passed here.
    #[doc(hidden)]
    pub fn read_back(
        &self,
        name: &str,
        text: &str,
        folder: &Path,
        figures: &Figures,
    ) -> Result<Report, Error> {
        let source = Source::from_bytes(name, text.as_bytes()).map_err(|_| {
            let what = "the strategy would make a file of more than 32 MB, which could not be read back";
            Diagnostic::too_large(what, "make the puzzle smaller, or let a `rule` stand for the tree")
        })?;
        let mut errors = Vec::new();
        let outline = Outline::read(source.clone(), Path::new(name), &mut errors)?;
        Error::unless(errors, ())?;
        let bound = outline
            .errors
            .as_ref()
            .and_then(|(value, is_found)| Errors::read(value, *is_found, &*self.puzzle).ok());
        if !self.file.is_posed_by(&outline, folder) || bound != self.file.errors {
            return Err(misread());
        }
        let compiled = outline.compile(&*self.puzzle, self.file.default_strategy, false);
        let (strategy, warnings) = compiled.map_err(|error| error.within(&source))?;
        let report = self.report(&strategy, &warnings, &source, false)?;
        if report.figures() == Some(figures) { Ok(report) } else { Err(misread()) }
    }

    /// A whole file for `dag`, whose cases go as in `run`.
    pub(super) fn rewritten(
        &self,
        run: &Run,
        dag: &Dag,
        folder: &Path,
        in_place: bool,
    ) -> Result<String, Error> {
        let text = self.file.header(folder) + &write::strategy(dag);
        let text = if in_place { self.file.with_comments(text) } else { text };
        let text = yaml::escape_controls(&text).ok_or_else(misread)?;
        let figures = explain::figures(&*self.puzzle, run, self.file.limit);
        self.read_back("the result", &text, folder, &figures).map(|_| text)
    }
}

fn misread() -> Error {
    Diagnostic::new(Code::BadNode, "the strategy does not read back as it was meant")
        .hint("nothing was written; this is a fault in oddball, so please report it with the file")
        .into()
}
