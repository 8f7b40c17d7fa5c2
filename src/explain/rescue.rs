//! For a gap or a path that is too long: the question at which the limit was lost, and one that keeps it.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::text::{counted, quote};
use oddball_rules::{Ending, Situation};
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
    let worthwhile = findings.peek().is_some() && evidence.puzzle.cases() <= MOST_CASES;
    let Some(limit) = evidence.limit.filter(|_| worthwhile) else { return };
    let meter = Meter::of_work(ALLOWANCE);
    let Ok(searcher) = puzzle.searcher(SMALL_MEMORY, &meter) else { return };
    let rescuer = Rescuer { evidence, searcher: &*searcher, scope: confined(puzzle.scope()), meter, limit };
    for (finding, visit) in findings {
        if let Ok(better) = rescuer.improve(finding.clone(), *visit) {
            *finding = better;
        }
    }
}

struct Rescuer<'a> {
    evidence: &'a Evidence<'a>,
    scope: String,
    searcher: &'a dyn Searcher,
    meter: Meter<'a>,
    limit: u32,
}

impl Rescuer<'_> {
    /// What to write at a visit so that all its cases can be solved within the limit, if anything.
    fn way(&self, id: VisitId) -> Result<Option<String>, Stopped> {
        let Evidence { puzzle, run, .. } = *self.evidence;
        let at = Situation { cases: run.cases(id), path: &run.path(id) };
        let limits = Limits::within(Some(self.limit), run[id].steps);
        let question = match puzzle.settled(at).then(|| puzzle.ending_of(at.cases)) {
            _ if run[id].steps > self.limit => None,
            Some(Ending::Name(answer)) => {
                return Ok(Some(format!("the answer {}", quote(puzzle.answer_text(&answer)))));
            }
            Some(Ending::Guess(guess)) => Some(guess).filter(|_| limits.steps > 0),
            None => self.searcher.first_question(at, limits, &self.meter)?,
        };
        Ok(question.map(|question| quote(puzzle.show_question(&question))))
    }

    fn improve(&self, finding: Diagnostic, end: VisitId) -> Result<Diagnostic, Stopped> {
        let Evidence { puzzle, strategy, run, .. } = *self.evidence;
        let scope = &self.scope;
        let is_late = finding.code() == Code::OverLimit;
        // Going down, the first visit that cannot be finished lies just below the question to blame.
        let mut last_chance = None;
        for id in run.lineage(end) {
            match (self.way(id)?, last_chance) {
                (Some(way), _) => last_chance = Some(way),
                (None, None) => {
                    let limit = counted(self.limit, puzzle.step());
                    return Ok(finding.hint(format!(
                        "no strategy takes only {limit}{scope}; `oddball solve --fresh` shows why"
                    )));
                }
                (None, Some(way)) => {
                    let (step, number) = (puzzle.step(), run[id].steps);
                    let (answers, left) = (
                        counted(puzzle.answers(run.cases(id)), "answer"),
                        counted(self.limit.saturating_sub(number), step),
                    );

                    return Ok(finding
                        .also(strategy.graph[run[run[id].parent].node].span, format!("the limit is lost here, with {step} {number}"))
                        .instead(format!("{step} {number} can leave {answers} with {left} to go, which is too few{scope}; {way} works in its place")));
                }
            }
        }
        let at = Situation { cases: run.cases(end), path: &run.path(end) };
        Ok(match last_chance {
            Some(way) if !is_late && !puzzle.settled(at) => {
                finding.hint(format!("{way} works here; `oddball solve` fills in the rest"))
            }
            _ => finding,
        })
    }
}
