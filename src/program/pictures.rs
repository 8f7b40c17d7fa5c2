//! Gathers what a picture shows.

use itertools::Itertools;
use oddball_base::diagnostic::Error;
use oddball_base::text::{counted, decimal, rounded};
use oddball_rules::{Board, Case, Model};

use super::Program;
use crate::dag::{Dag, Sharing};
use crate::explain;
use crate::render::{self, Caption, Explorer, Format, Grid, RenderOptions, View};
use crate::verify::Run;

impl Program {
    /// Draws the strategy, with its faults if it has any.
    pub fn render(&self, options: &RenderOptions) -> Result<String, Error> {
        if self.stale.is_some() {
            return self.written().render(options);
        }
        if let Some(draw) = render::drawer(options.format) {
            return Ok(draw(&self.view(options)?));
        }
        let (case, run) = self.lit_run(options)?;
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

    #[doc(hidden)]
    pub fn view(&self, options: &RenderOptions) -> Result<View, Error> {
        if self.stale.is_some() {
            return self.written().view(options);
        }
        let (puzzle, (case, run)) = (&*self.puzzle, self.lit_run(options)?);
        let dag = |sharing| self.dag_of(&self.strategy, &run, sharing);
        let mut caption = self.caption(&run, options.format);
        caption
            .lines
            .extend(case.map(|case| format!("Highlighted: the path of {}.", puzzle.show_case(case))));
        let end = case.map(|case| run.end_of(case).0);
        let (dag, path) = if Dag::needs_words(puzzle, &run) {
            dag(Sharing::Tree).worded(puzzle, &self.strategy, &run, end)
        } else {
            (dag(Sharing::Drawn), end.iter().flat_map(|&end| run.path(end)).map(|step| step.1).collect())
        };
        let view = View::new(puzzle, &dag, caption, options, end.map(|_| &path[..]));
        Ok(View { grid: self.grid(&run, case).filter(|_| !options.bare), ..view })
    }

    /// The case to highlight, and the run.
    fn lit_run(&self, options: &RenderOptions) -> Result<(Option<Case>, Run), Error> {
        Ok((options.case.as_deref().map(|name| self.case(name)).transpose()?, self.run(&self.strategy)?))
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
            verdict += &format!(" Expected cost {}.", decimal(cost));
        }
        let stem = std::path::Path::new(&self.file.source.name).file_stem().unwrap_or_default();
        Caption {
            title: checked.title.unwrap_or_else(|| stem.to_string_lossy().into()),
            lines: vec![checked.puzzle, verdict],
        }
    }

    fn grid(&self, run: &Run, lit: Option<Case>) -> Option<Grid> {
        if self.puzzle.cases() > Grid::MOST_CELLS {
            return None;
        }
        let Board::Grid { width, height, first, north_is_up } = self.puzzle.board() else { return None };
        let in_time = |steps: &u32| self.file.limit.is_none_or(|limit| *steps <= limit);
        let steps = run.longest_paths().into_iter().map(|steps| steps.filter(in_time)).collect_vec();
        let y = |row: u32| if north_is_up { height - 1 - row } else { row };
        let axes = (
            (0..width).map(|x| first + i64::from(x)).collect(),
            (0..height).map(|row| first + i64::from(y(row))).collect(),
        );
        Some(Grid::new(axes, |column, row| column as u32 * height + y(row as u32), &steps, lit))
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
        let texts = [(wide, 700.0), (shared, 420.0), (deep, 900.0)];
        for ((text, height), direction) in
            texts.into_iter().cartesian_product([Direction::Right, Direction::Down])
        {
            let options = RenderOptions { direction, ..RenderOptions::default() };
            let view = Program::parse(text).unwrap().view(&options).unwrap();
            let pages = pages(&view, (800.0, height));
            assert!(pages.iter().all(|page| page.width <= 800.0 && page.height <= height), "{text}");
            let pages = pages.iter().map(|page| labels(&page.markup)).collect_vec();

            let answers = |labels: Vec<String>| {
                labels.into_iter().filter(|label| label.starts_with('✓')).sorted_unstable().collect_vec()
            };
            assert_eq!(
                answers(pages.concat()),
                answers(view.items.iter().map(|item| item.heading()).collect())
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
