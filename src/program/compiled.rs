//! The operations of a program, for any kind.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::Operations;
use super::alternatives::{Breed, Campaign};
use super::file::File;
use super::loader::Parsed;
use super::solution::{Solution, SolveOptions, Watcher};
use crate::compile::compile;
use crate::dag::{Dag, Sharing};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::Value;
use crate::explain::{self, Evidence, Trace};
use crate::fuzz::Summary;
use crate::import::{PassedOver, import};
use crate::kinds::Kind;
use crate::play::{Game, Guide, Hunt, Mode};
use crate::puzzle::Case;
use crate::render::RenderOptions;
use crate::report::{Checked, Report};
use crate::search;
use crate::source::{ReadFile, Source, Stop};
use crate::strategy::Strategy;
use crate::verify::Run;
use crate::write;

pub struct Compiled<K: Kind> {
    pub file: File,
    pub puzzle: K,
    pub strategy: Strategy<K>,
    /// What reading the puzzle found, and what compiling the strategy did.
    pub findings: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// What was left out of the strategy, as the puzzle no longer has it.
    pub pruned: Vec<Diagnostic>,
}

impl<K: Kind> Compiled<K> {
    pub fn new(mut parsed: Parsed, read_file: &ReadFile, stop: &Stop) -> Result<Self, Error> {
        let mut settings = parsed.settings(K::SETTINGS, read_file);
        settings.stop = stop;
        let puzzle = K::read(&mut settings);
        let (findings, paths) = (settings.findings, settings.files);
        let puzzle = puzzle.map_err(|error| parsed.failing(error))?;
        let encodings =
            parsed.other.iter().chain([&parsed.own]).filter_map(|file| file.source.encoding_warning());
        let findings = findings.into_iter().map(|finding| finding.within(&parsed.holder().source));
        let findings = encodings.chain(findings).collect_vec();
        let settings = parsed.holder().puzzle.clone().unwrap_or_else(|| Value::typed(""));

        let named_puzzle = parsed
            .own
            .puzzle
            .as_ref()
            .and_then(|value| Some((value.span, parsed.own.folder.join(value.as_text()?))));
        let own_paths =
            (!parsed.imposed).then(|| named_puzzle.map_or_else(|| paths.clone(), |path| vec![path]));
        let own = parsed.own;
        let place = own.puzzle.as_ref().map(|puzzle| puzzle.span).unwrap_or_default();
        let root = own.strategy.unwrap_or_else(|| Value { span: place, ..Value::typed(K::STRATEGY) });
        let (strategy, warnings) = match compile(&puzzle, &root, own.nodes.as_ref(), parsed.prunes) {
            Ok(compiled) => Error::unless(parsed.errors, compiled),
            Err(error) => Err(Error([parsed.errors, error.0].concat())),
        }
        .map_err(|error| error.within(&own.source))?;

        let (pruned, warnings): (Vec<_>, Vec<_>) = warnings
            .into_iter()
            .map(|warning| warning.within(&own.source))
            .partition(|warning| warning.code() == Code::Pruned);

        let (limit, default_limit) = (parsed.limit.unwrap_or(K::LIMIT), K::LIMIT);
        let file = File {
            source: own.source,
            title: own.title,
            note: own.note,
            limit,
            default_limit,
            settings,
            paths,
            own_paths,
        };
        Ok(Self { file, puzzle, strategy, findings, warnings, pruned })
    }

    pub fn run(&self, strategy: &Strategy<K>) -> Result<Run<K>, Error> {
        search::run(&self.puzzle, strategy, &|| false).map_err(|error| error.within(&self.file.source).into())
    }

    /// Checks a strategy for this puzzle that was compiled from `source` with these warnings. With
    /// `rescue`, a short search looks for the fix of a gap.
    pub fn report(
        &self,
        strategy: &Strategy<K>,
        warnings: &[Diagnostic],
        source: &Arc<Source>,
        rescue: bool,
    ) -> Result<Report, Error> {
        let run = search::run(&self.puzzle, strategy, &|| false).map_err(|error| error.within(source))?;
        let evidence = Evidence { strategy, ..self.evidence(&run) };
        let mut failures = explain::failures(&evidence);
        if rescue {
            explain::rescue(&evidence, &mut failures);
        }
        let findings = failures
            .into_iter()
            .map(|(finding, _)| finding)
            .chain(self.findings.iter().chain(warnings).cloned());
        let findings = findings.chain(explain::warnings(&evidence)).map(|finding| finding.within(source));
        let findings = findings.sorted_by_key(|finding| !finding.is_error()).collect();
        let checked = Checked { works_if: self.works_if(strategy, &run), ..self.checked(&run) };
        Ok(Report { file: source.name.clone(), findings, checked: Some(checked) })
    }

    pub fn evidence<'a>(&'a self, run: &'a Run<K>) -> Evidence<'a, K> {
        Evidence { puzzle: &self.puzzle, strategy: &self.strategy, run, limit: self.file.limit }
    }

    pub fn case(&self, name: &str) -> Result<Case, Error> {
        let name = Source::new("", name);
        self.puzzle.case(name.text.trim()).map_err(|why| Diagnostic::new(Code::BadAnswer, why).into())
    }

    fn drawn(&self, seed: u64) -> Option<Case> {
        fastrand::Rng::with_seed(seed).choice(0..self.puzzle.cases())
    }

    pub fn checked(&self, run: &Run<K>) -> Checked {
        Checked {
            title: self.file.title.clone(),
            puzzle: self.puzzle.describe(),
            step: K::STEP,
            limit: self.file.limit,
            figures: explain::figures(&self.puzzle, run, self.file.limit),
            bound: explain::counting_bound(&self.puzzle, run),
            works_if: Vec::new(),
        }
    }

    /// The easier puzzles that the strategy solves, where finding out is quick.
    fn works_if(&self, strategy: &Strategy<K>, run: &Run<K>) -> Vec<String> {
        const QUICK: u64 = 5_000_000;
        let solves = |puzzle: &K| {
            search::run(puzzle, strategy, &|| false).is_ok_and(|run| run.proves(self.file.limit))
        };
        let easier =
            if run.work < QUICK && !run.proves(self.file.limit) { self.puzzle.easier() } else { Vec::new() };
        easier
            .into_iter()
            .filter(|(_, puzzle)| solves(puzzle))
            .map(|(condition, _)| condition.to_owned())
            .collect()
    }
}

impl<K: Kind> Operations for Compiled<K> {
    fn file(&self) -> &File {
        &self.file
    }

    fn check(&self) -> Result<Report, Error> {
        self.report(&self.strategy, &self.warnings, &self.file.source, true)
    }

    fn solve(&self, options: &SolveOptions, watcher: &Watcher) -> Result<Solution, Error> {
        super::solve::solve(self, options, watcher)
    }

    fn campaign(&self, campaign: &Campaign) -> Result<Summary, Error> {
        self.campaign(campaign)
    }

    fn breed(&self) -> Result<Breed<'_>, Error> {
        self.breed()
    }

    fn trace(&self, case: &str) -> Result<Trace, Error> {
        let case = self.case(case)?;
        Ok(explain::trace(&self.evidence(&self.run(&self.strategy)?), case))
    }

    fn random_case(&self, seed: u64) -> Option<String> {
        self.drawn(seed).map(|case| self.puzzle.show_case(case))
    }

    fn dag(&self) -> Result<Dag, Error> {
        Ok(Dag::of(
            &self.puzzle,
            &self.strategy,
            &self.run(&self.strategy)?,
            self.file.limit,
            Sharing::Merged,
        ))
    }

    fn render(&self, options: &RenderOptions) -> Result<String, Error> {
        self.draw(options)
    }

    fn game(&self, mode: Mode) -> Result<Option<Box<dyn Game + '_>>, Error> {
        let (puzzle, limit) = (&self.puzzle, self.file.limit);
        Ok(Some(match mode {
            _ if puzzle.cases() == 0 => return Ok(None),
            Mode::Guide => Box::new(Guide::new(puzzle, &self.strategy, self.run(&self.strategy)?)),
            Mode::Hide(seed) => Box::new(Hunt::new(puzzle, limit, self.drawn(seed))),
            Mode::Adversary => Box::new(Hunt::new(puzzle, limit, None)),
        }))
    }

    fn import(
        &self,
        tree: &Arc<Source>,
        folder: &Path,
        in_place: bool,
    ) -> Result<(String, PassedOver), Error> {
        let (strategy, passed_over) = import(&self.puzzle, tree).map_err(|error| error.within(tree))?;
        let dag = Dag::of_guesses(&self.puzzle, &strategy);
        Ok((self.rewritten(&self.run(&strategy)?, &dag, folder, in_place)?, passed_over))
    }

    fn to_yaml(&self, folder: &Path, in_place: bool) -> Result<String, Error> {
        let run = self.run(&self.strategy)?;
        let dag = Dag::of(&self.puzzle, &self.strategy, &run, self.file.limit, Sharing::Merged);
        self.rewritten(&run, &dag, folder, in_place)
    }

    fn confirm(&self, text: &str, folder: &Path, report: &Report) -> Result<(), Error> {
        self.read_back("the result", text, folder, &report.figures().cloned().unwrap_or_default()).map(drop)
    }

    fn paths(&self) -> Result<String, Error> {
        let run = self.run(&self.strategy)?;
        let ends =
            run.ids().flat_map(|id| run.slice(&run[id].solved_range()).iter().map(move |&case| (case, id)));
        let line = |(_, end)| {
            let questions = run.lineage(end).into_iter().filter_map(|id| run[id].question.as_ref());
            questions.map(|question| self.puzzle.show_question(question)).collect_vec()
        };
        Ok(write::csv(ends.sorted().map(line)))
    }
}
