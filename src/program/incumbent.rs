//! The strategy that a file holds already, which a search that was stopped must not replace by a worse one.

use std::path::Path;

use itertools::Itertools;
use oddball_base::source::Source;

use oddball_search::Objective;

use super::Program;
use super::errors::Errors;
use super::options::SolveOptions;
use super::outline::Outline;
use super::paths::folder_of;
use super::solution::{Solution, Status};
use crate::dag::Sharing;
use crate::report::Report;
use crate::verify::Run;
use crate::write;

/// A proved strategy that is better than what the search found.
pub enum Incumbent {
    /// The file is a result of this search as it stands.
    Stands(Solution),
    /// The file poses the puzzle otherwise, so its strategy is written into a new one.
    Rewritten(Solution),
    /// It is not what was asked for: it lacks the written questions, or is no fixed plan.
    Unasked,
}

impl Program {
    /// Looks at `saved`, the text that `found` is about to replace.
    #[doc(hidden)]
    pub fn incumbent(&self, saved: &[u8], found: &Solution, options: &SolveOptions) -> Option<Incumbent> {
        let out = options.output.as_deref().filter(|_| found.status == Status::BestFound)?;
        let name = out.display().to_string();
        let source = Source::from_bytes(&name, saved).ok()?;
        let outline = Outline::read(source.clone(), Path::new(&name), &mut Vec::new()).ok()?;
        // Where the search had no bound on errors, the saved tree is held to its own.
        let own = outline.errors.as_ref().filter(|bound| {
            bound.1
                && found.errors.is_none()
                && matches!(found.objective, Objective::Errors | Objective::Risk)
        });
        let own = own.and_then(|(value, _)| Errors::read(value, true, &*self.puzzle).ok());
        if own.is_some() && own != self.file.errors {
            return self.with_errors(own).incumbent(saved, found, options);
        }
        let (strategy, _) = outline.compile(&*self.puzzle, self.file.default_strategy, false).ok()?;
        let run = self.run(&strategy).ok().filter(|run| run.proves(self.file.limit))?;
        let report = Report { checked: Some(self.checked(&run)), ..found.report.clone() };
        let figures = report.figures().filter(|_| found.is_beaten_by(&report))?;

        let as_it_stands = self.read_back(&name, &source.text, &folder_of(out), figures).ok();
        let is_asked_for = match () {
            () if options.fixed => self.is_plan(&run),
            () if found.kept => keeps(&run, &self.run(&self.strategy).ok()?),
            () => true,
        };
        let solution = |text, report| Solution { text: Some(text), report, ..found.clone() };
        Some(match as_it_stands {
            _ if !is_asked_for => Incumbent::Unasked,
            Some(report) => Incumbent::Stands(solution(source.text.clone(), report)),
            None => {
                let tree = write::strategy(&self.dag_of(&strategy, &run, Sharing::Tree));
                match self.first_proved(self.files_with(&tree, options).into_iter(), options, figures) {
                    Ok((text, report)) => Incumbent::Rewritten(solution(text, report)),
                    Err(_) => Incumbent::Unasked,
                }
            }
        })
    }

    /// Whether every case is asked the same questions, until it is hit.
    fn is_plan(&self, run: &Run) -> bool {
        let (ends, asking): (Vec<_>, Vec<_>) = run.visits.iter().partition(|visit| visit.children.is_empty());
        let rounds = asking.iter().map(|visit| (visit.steps, &visit.question)).into_group_map();
        rounds.values().all(|questions| questions.iter().all_equal())
            && (self.puzzle.hit().is_some() || ends.iter().map(|visit| visit.steps).all_equal())
    }
}

/// Whether `run` asks the `written` questions where they stand.
fn keeps(run: &Run, written: &Run) -> bool {
    let mut pending = vec![(0, 0)];
    while let Some((own, other)) = pending.pop() {
        let (own, other) = (&run[own], &written[other]);
        if other.question.is_some() && own.question != other.question {
            return false;
        }
        pending.extend(own.children.clone().zip(other.children.clone()));
    }
    true
}
