//! For a gap or a path that is too long: the question at which the limit was lost, and one that keeps it.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::text::{counted, quote};
use oddball_rules::{Ending, Situation, is_finished};
use oddball_search::{Limits, Meter, SMALL_MEMORY, Searchable, Searcher, Stopped, confined};

use super::Evidence;
use crate::verify::VisitId;

/// Well under a second. Work is counted, not timed, so that a file always gets the same report.
const ALLOWANCE: u64 = 400_000_000;
/// Larger puzzles take longer than that merely to set up.
const MOST_CASES: u32 = 100_000;

/// Adds to the first few findings that can use it.
pub fn rescue(puzzle: &dyn Searchable, evidence: &Evidence, findings: &mut [(Diagnostic, VisitId)]) {
    let wanted = [Code::OverLimit, Code::Unfinished, Code::MissingBranch, Code::Undetermined];
    let mut findings =
        findings.iter_mut().filter(|(finding, _)| wanted.contains(&finding.code())).take(6).peekable();
    if findings.peek().is_none() {
        return;
    }
    let Some(rescuer) = Rescuer::new(puzzle, evidence) else { return };
    for (finding, visit) in findings {
        if let Ok(better) = rescuer.improve(finding.clone(), *visit) {
            *finding = better;
        }
    }
}

/// On the way to each of some failures, the question at which the limit was lost, and what would have kept it.
pub fn lost_limits(
    puzzle: &dyn Searchable,
    evidence: &Evidence,
    ends: impl IntoIterator<Item = VisitId>,
) -> Vec<(VisitId, String)> {
    let Some(rescuer) = Rescuer::new(puzzle, evidence) else { return Vec::new() };
    let lost =
        ends.into_iter().map_while(|end| rescuer.follow(end).ok()).filter_map(|(lost, way)| lost.zip(way));
    lost.map(|(below, way)| (evidence.run[below].parent, way)).unique().collect()
}

struct Rescuer<'a> {
    evidence: &'a Evidence<'a>,
    scope: String,
    searcher: Box<dyn Searcher + 'a>,
    meter: Meter<'a>,
    limit: u32,
}

impl<'a> Rescuer<'a> {
    fn new(puzzle: &'a dyn Searchable, evidence: &'a Evidence<'a>) -> Option<Self> {
        let (limit, meter) =
            (evidence.limit.filter(|_| puzzle.cases() <= MOST_CASES)?, Meter::of_work(ALLOWANCE));
        let searcher = puzzle.searcher(SMALL_MEMORY, &meter).ok()?;
        Some(Self { evidence, searcher, scope: confined(puzzle.scope()), meter, limit })
    }

    /// What to write at a visit so that all its cases can be solved within the limit, if anything.
    fn way(&self, id: VisitId) -> Result<Option<String>, Stopped> {
        let Evidence { puzzle, run, .. } = *self.evidence;
        let at = Situation { cases: &run.sorted_cases(id), path: &run.path(id) };
        let limits = Limits::within(Some(self.limit), run[id].steps);
        let question = match is_finished(puzzle, at).then(|| puzzle.ending_of(at.cases)) {
            _ if run[id].steps > self.limit => None,
            Some(Ending::Name(answer)) => {
                return Ok(Some(format!("the answer {}", quote(puzzle.answer_text(&answer)))));
            }
            Some(Ending::Guess(guess)) => Some(guess).filter(|_| limits.steps > 0),
            None => self.searcher.first_question(at, limits, &self.meter)?,
        };
        Ok(question.map(|question| quote(puzzle.show_question(&question))))
    }

    /// The first visit on the way to `end` that cannot be finished, which lies just below the question to blame; and
    /// what works at the last one that can.
    fn follow(&self, end: VisitId) -> Result<(Option<VisitId>, Option<String>), Stopped> {
        let mut last_chance = None;
        for id in self.evidence.run.lineage(end) {
            match self.way(id)? {
                None => return Ok((Some(id), last_chance)),
                way => last_chance = way,
            }
        }
        Ok((None, last_chance))
    }

    fn improve(&self, finding: Diagnostic, end: VisitId) -> Result<Diagnostic, Stopped> {
        let Evidence { puzzle, strategy, run, .. } = *self.evidence;
        let (scope, step) = (&self.scope, puzzle.step());
        let at = Situation { cases: run.states(end), path: &run.path(end) };
        Ok(match self.follow(end)? {
            (Some(_), None) => {
                let limit = counted(self.limit, step);
                finding
                    .hint(format!("no strategy takes only {limit}{scope}; `oddball solve --fresh` shows why"))
            }
            (Some(id), Some(way)) => {
                let (number, answers) = (run[id].steps, counted(puzzle.answers(run.states(id)), "answer"));
                let (place, left) = (
                    strategy.graph[run[run[id].parent].node].span,
                    counted(self.limit.saturating_sub(number), step),
                );
                finding.also(place, format!("the limit is lost here, with {step} {number}")).instead(format!(
                    "{step} {number} can leave {answers} with {left} to go, which is too few{scope}; {way} works in its place"
                ))
            }
            (None, Some(way)) if finding.code() != Code::OverLimit && !puzzle.settled(at) => {
                finding.hint(format!("{way} works here; `oddball solve` fills in the rest"))
            }
            (None, _) => finding,
        })
    }
}
