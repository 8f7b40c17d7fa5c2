//! Gathers what a picture shows.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::meter::Meter;
use oddball_base::text::{counted, decimal, quote, rounded};
use oddball_rules::characters::Characters;
use oddball_rules::{Case, Model, Piece};

use super::Program;
use crate::dag::{Dag, Facts, Gloss, Sharing};
use crate::explain;
use crate::render::couplets::Key;
use crate::render::{self, Caption, Explorer, Format, Grid, RenderOptions, View};
use crate::verify::{Run, VisitId};

impl Program {
    /// Draws the strategy, with its faults if it has any.
    pub fn render(&self, options: &RenderOptions) -> Result<String, Error> {
        if self.stale.is_some() {
            return self.written().render(options);
        }
        if let Some(draw) = render::drawer(options.format) {
            let view = self.view(options)?;
            if options.format == Format::Tikz {
                render::check_tikz(&view)?;
            }
            return Ok(draw(&view));
        }
        if let Some(write) = render::key_writer(options.format) {
            return Ok(write(&self.couplets(options)?));
        } else if options.format == Format::Matrix {
            self.refuse_doubts()?;
            return Ok(render::matrix::page(
                &self.title(self.file.title.clone()),
                &self.characters(options)?.matrix(),
            ));
        }
        if options.from.is_some() || options.certificate.is_some() {
            let error = Diagnostic::new(Code::Io, "the page for a browser always holds the whole strategy");
            return Err(error.hint("for `--from` or `--certificate`, write an SVG").into());
        }
        let (case, run) = (self.lit_case(options)?, self.run(&self.strategy)?);
        let evidence = self.evidence(&run);
        let mut findings = explain::failures_by_visit(&evidence, Explorer::MOST_FINDINGS);
        explain::rescue(&*self.puzzle, &evidence, &mut findings);
        let explorer = Explorer {
            evidence,
            tree: self.dag_of(&self.strategy, &run, Sharing::Tree),
            findings,
            is_doubted: self.doubts().next().is_some(),
            source: &self.file.source,
            truthful: self.puzzle.truthful().map(|(puzzle, lies)| (puzzle as &dyn Model, lies)),
        };
        Ok(explorer.page(&self.caption(&run, options.format), options.depth, case))
    }

    fn characters(&self, options: &RenderOptions) -> Result<&dyn Characters, Diagnostic> {
        let RenderOptions { depth, case, from, certificate, blank, .. } = options;
        if depth.is_some()
            || case.is_some()
            || from.is_some()
            || certificate.is_some()
            || *blank
            || options.blank_questions
        {
            let error = Diagnostic::new(Code::Io, "couplets and the page of a matrix are always whole");
            return Err(error.hint("drop `--depth`, `--case`, `--from`, `--certificate` and `--blank`"));
        }
        self.puzzle.characters().ok_or_else(|| {
            let error =
                Diagnostic::new(Code::BadPuzzle, "this format is for a table without repairs or lies");
            error.hint("`--format md` writes a numbered key for any puzzle")
        })
    }

    #[doc(hidden)]
    pub fn couplets(&self, options: &RenderOptions) -> Result<Key, Error> {
        if self.stale.is_some() {
            return self.written().couplets(options);
        }
        let (characters, run) = (self.characters(options)?, self.run(&self.strategy)?);
        let caption = if options.bare { Caption::default() } else { self.caption(&run, Format::Markdown) };
        Ok(Key::new(self.evidence(&run), characters, caption, options.confirm))
    }

    #[doc(hidden)]
    pub fn view(&self, options: &RenderOptions) -> Result<View, Error> {
        if let Some(certificate) = &options.certificate {
            return self.argument(certificate, options);
        }
        if self.stale.is_some() {
            return self.written().view(options);
        }
        let (puzzle, case) = (&*self.puzzle, self.lit_case(options)?);
        let (run, start) = match &options.from {
            Some(outcomes) => {
                let mut walk = self.walk()?;
                walk.follow_all(outcomes)?;
                walk.into_place()
            }
            None => (self.run(&self.strategy)?, 0),
        };
        let (evidence, mut caption) = (self.evidence(&run), self.caption(&run, options.format));
        let steps = run.path(start).into_iter().map(|(question, outcome)| {
            format!("{}: {}", puzzle.label_question(&question), puzzle.show_outcome(&question, outcome))
        });
        let route = (start > 0).then(|| format!("After {}.", steps.format("; then ")));
        // Without that line a part would pass for the whole, so it stays in a bare picture.
        if options.bare && start > 0 {
            caption = Caption::default();
        }
        caption.lines.extend(route);
        let is_worksheet = options.blank || options.blank_questions;
        caption
            .lines
            .extend(is_worksheet.then(|| format!("Name: {}   Date: {}", "_".repeat(36), "_".repeat(14))));
        caption
            .lines
            .extend(case.map(|case| format!("Highlighted: the path of {}.", puzzle.show_case(case))));

        let end = case.map(|case| self.end_below(&run, start, case)).transpose()?;
        let lineage = end.map(|end| run.lineage(end)).unwrap_or_default();
        let facts = self.facts(&run, options.format);
        let (dag, path) = if Dag::needs_words(puzzle, &run) {
            self.dag_of(&self.strategy, &run, Sharing::Tree).worded(puzzle, &run, facts, (start, end))
        } else {
            let below = lineage.iter().skip(run[start].steps as usize + 1).map(|&id| run[id].outcome);
            (Dag::below(evidence, start, Sharing::Merged, facts), below.collect())
        };
        let view = View::new(puzzle, &dag, caption, options, end.map(|_| &path[..]));
        let grid = (!options.bare && start == 0).then(|| self.grid(&run, &lineage)).flatten();
        Ok(View { grid, bare: options.bare && start == 0, ..view })
    }

    fn argument(&self, certificate: &str, options: &RenderOptions) -> Result<View, Error> {
        let checked = self.replay("the certificate", certificate, &|| false)?.map_err(|(line, why)| {
            let message = format!("line {line} of the certificate does not hold: {why}");
            Diagnostic::new(Code::BadPuzzle, message)
                .hint("only one that `oddball certify` accepts for this puzzle is drawn")
        })?;
        let dag = Dag::argued(&*self.puzzle, &checked, &Meter::of_work(u64::MAX))?;
        let lines = vec![self.puzzle.describe(), format!("Certified: {}.", self.claim_in_words(&checked))];
        let caption = Caption { title: self.title(self.file.title.clone()), lines };
        // Its boxes have their counts in their text.
        let view = View::new(
            &*self.puzzle,
            &dag,
            caption,
            &RenderOptions { bare: true, blank: false, blank_questions: false, ..options.clone() },
            None,
        );
        Ok(View { bare: options.bare, hitting: false, ..view })
    }

    pub(crate) fn title(&self, written: Option<String>) -> String {
        let stem = std::path::Path::new(&self.file.source.name).file_stem().unwrap_or_default();
        written.unwrap_or_else(|| stem.to_string_lossy().trim_end_matches(" with its flags").into())
    }

    fn lit_case(&self, options: &RenderOptions) -> Result<Option<Case>, Error> {
        options.case.as_deref().map(|name| self.case(name)).transpose()
    }

    /// Where a path of `case` ends that goes by way of `start`.
    fn end_below(&self, run: &Run, start: VisitId, case: Case) -> Result<VisitId, Error> {
        let (end, holds) = (run.end_of(case).0, |id: &VisitId| run.cases(*id).contains(&case));
        if run.lineage(end).contains(&start) {
            return Ok(end);
        }
        let path =
            std::iter::successors(Some(start).filter(holds), |&id| run[id].children.clone().find(holds));
        path.last().ok_or_else(|| {
            let message =
                format!("{} does not show the outcomes of `--from`", quote(self.puzzle.show_case(case)));
            Diagnostic::new(Code::BadOutcome, message).hint("`oddball trace` shows those that it does").into()
        })
    }

    fn facts(&self, run: &Run, format: Format) -> Vec<Facts> {
        /// Each costs a short search.
        const TRACED: usize = 200;
        let (puzzle, limit) = (&*self.puzzle, self.file.limit);
        let mut facts = Facts::of(puzzle, &self.strategy, run);
        if matches!(format, Format::Svg | Format::Tikz) {
            let gaps = run
                .failures
                .iter()
                .filter(|failure| failure.code != Code::WrongAnswer)
                .map(|failure| failure.visit);
            let ends = run.late(limit).map(|late| late.visit).chain(gaps).take(TRACED).collect_vec();
            let lost = if ends.is_empty() {
                Vec::new()
            } else {
                explain::lost_limits(puzzle, &self.evidence(run), ends)
            };
            for (facts, gloss) in facts.iter_mut().zip(Gloss::of(puzzle, run, limit, lost)) {
                facts.gloss = Some(gloss.into());
            }
        }
        facts
    }

    fn caption(&self, run: &Run, format: Format) -> Caption {
        let checked = self.checked(run);
        let figures = checked.as_tests.as_ref().unwrap_or(&checked.figures);
        // A key is for the bench, and a picture may be for comparing strategies.
        let decimal = if format == Format::Markdown { rounded } else { decimal };
        let mut verdict = match self.doubts().next() {
            Some(doubt) => format!("Refuted: {}. Taken as written: {}.", doubt.message(), checked.outcome()),
            None if run.proves(self.file.limit) => format!("Proved. Cases: {}.", checked.outcome()),
            None => format!("Refuted. Cases: {}.", checked.outcome()),
        };
        if let Some(mean) = figures.mean {
            verdict += &format!(" Worst {}, mean {}.", counted(figures.worst(), checked.step), decimal(mean));
        }
        if let Some(cost) = figures.mean_cost {
            verdict += &format!(
                " Expected cost {}.",
                format!("{} {}", decimal(cost), self.puzzle.unit_of_costs()).trim_end()
            );
        }
        verdict.extend(checked.caveat.map(|words| format!(" But {words}.")));
        let table = self
            .file
            .paths
            .first()
            .filter(|_| self.puzzle.test_names().is_some())
            .and_then(|(_, path)| path.file_name());
        let revision = self.file.revision.as_ref().map(|revision| format!("Revision {revision}."));
        let block =
            revision.into_iter().chain(table.map(|name| format!("From {}.", name.display()))).join(" ");
        let lines = [block, checked.puzzle, verdict].into_iter().filter(|line| !line.is_empty());
        Caption { title: self.title(checked.title), lines: lines.collect() }
    }

    /// `lineage` leads to the end of the highlighted case.
    fn grid(&self, run: &Run, lineage: &[VisitId]) -> Option<Grid> {
        if self.puzzle.cases() > Grid::MOST_CELLS {
            return None;
        }
        let in_time = |steps: &u32| self.file.limit.is_none_or(|limit| *steps <= limit);
        let steps = run.longest_paths().into_iter().map(|steps| steps.filter(in_time)).collect();
        let guess = |&id: &VisitId| match self.puzzle.question_piece(run[id].question.as_ref()?)? {
            Piece::Cell(cell) => Some((cell, run.cases(id))),
            _ => None,
        };
        Grid::new(self.puzzle.board(), steps, &lineage.iter().filter_map(guess).collect_vec())
    }
}

#[cfg(all(test, feature = "print"))]
mod tests {
    use itertools::Itertools;

    use super::Program;
    use crate::render::{Direction, RenderOptions, pages};

    /// The text of each box.
    fn labels(svg: &str) -> Vec<String> {
        let svg = roxmltree::Document::parse(svg).unwrap();
        let is_label =
            |node: &roxmltree::Node| node.attribute("class").is_some_and(|class| class.starts_with("label"));
        let label = |group: roxmltree::Node| {
            group.children().filter(is_label).filter_map(|line| line.text()).join(" ")
        };
        svg.descendants().map(label).filter(|label| !label.is_empty()).collect()
    }

    #[test]
    fn pages_fit_lose_nothing_and_refer_to_each_other_truly() {
        let wide = "{puzzle: {kind: custom, hidden: {n: 1..150}, questions: {read: {outcome: n}}}, strategy: rule parts}";
        let shared = "{puzzle: {kind: weighing, balls: 5, spares: 1, identify: ball}, \
                      nodes: {pair: {weigh: 1 vs 3, tips: 1, balance: 2}}, strategy: {weigh: 1 vs 2, \
                      left: goto pair, right: {weigh: 3 vs 4, balance: goto pair}, balance: rule parts}}";
        let deep = "{puzzle: {kind: hurkle, size: 15}, strategy: rule halve}";
        let texts = [(wide, 700.0), (shared, 380.0), (deep, 700.0)];
        for ((text, height), direction) in
            texts.into_iter().cartesian_product([Direction::Right, Direction::Down])
        {
            let options = RenderOptions { direction, format: crate::Format::Svg, ..RenderOptions::default() };
            let view = Program::parse(text).unwrap().view(&options).unwrap();
            let pages = pages(&view, (800.0, height));
            assert!(pages.iter().all(|page| page.width <= 800.0 && page.height <= height), "{text}");
            let pages = pages.iter().map(|page| labels(&page.markup)).collect_vec();

            let answers = |labels: Vec<String>| {
                labels.into_iter().filter(|label| label.starts_with('✓')).sorted_unstable().collect_vec()
            };
            assert_eq!(
                answers(pages.concat()),
                answers(view.items.iter().filter(|_| !view.hitting).map(|item| item.heading()).collect())
            );

            let references =
                pages.iter().flatten().filter_map(|label| label.strip_prefix("→ go to ")).collect_vec();
            assert!(!references.is_empty(), "{text}");
            for reference in references {
                let (letter, page) = reference.split_once(", page ").unwrap_or((reference, "1"));
                let targets = |page: &Vec<String>| {
                    page.iter().filter(|label| label.starts_with(&format!("{letter}: "))).count()
                };
                assert_eq!(
                    (targets(&pages[page.parse::<usize>().unwrap() - 1]), pages.iter().map(targets).sum()),
                    (1, 1),
                    "{reference}"
                );
            }
        }
    }
}
