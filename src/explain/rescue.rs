//! For a gap or a path that is too long: the question at which the limit was lost, and one that keeps it.

use super::Evidence;
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::{Ending, Notation, Situation};
use crate::search::{Clock, Room, SMALL_MEMORY, Searchable, Searcher, Stopped, confined};
use crate::text::{counted, quote};
use crate::verify::VisitId;

/// Well under a second. Work is counted, not timed, so that a file always gets the same report.
const ALLOWANCE: u64 = 400_000_000;
/// Larger puzzles take longer than that merely to set up.
const MOST_CASES: u32 = 100_000;

/// Adds to the first few findings that can use it.
pub fn rescue<P: Notation + Searchable>(evidence: &Evidence<P>, findings: &mut [(Diagnostic, VisitId)]) {
    let wanted = [Code::OverLimit, Code::Unfinished, Code::MissingBranch, Code::Undetermined];
    let mut findings =
        findings.iter_mut().filter(|(finding, _)| wanted.contains(&finding.code())).take(6).peekable();
    let worthwhile = findings.peek().is_some() && evidence.puzzle.cases() <= MOST_CASES;
    let Some(limit) = evidence.limit.filter(|_| worthwhile) else { return };
    let searcher = evidence.puzzle.searcher(SMALL_MEMORY);
    let rescuer = Rescuer { evidence, searcher: &*searcher, clock: Clock::of_work(ALLOWANCE), limit };
    for (finding, visit) in findings {
        if let Ok(better) = rescuer.advise(finding.clone(), *visit) {
            *finding = better;
        }
    }
}

struct Rescuer<'a, P: Notation> {
    evidence: &'a Evidence<'a, P>,
    searcher: &'a dyn Searcher<P>,
    clock: Clock<'a>,
    limit: u32,
}

impl<P: Notation + Searchable> Rescuer<'_, P> {
    /// What to write at a visit so that all its cases can be solved within the limit, if anything.
    fn way(&self, id: VisitId) -> Result<Option<String>, Stopped> {
        let Evidence { puzzle, run, .. } = *self.evidence;
        let (cases, room) = (run.cases(id), Room::within(Some(self.limit), run[id].steps));
        let question = match puzzle.settled(cases).then(|| puzzle.ending(cases[0])) {
            _ if run[id].steps > self.limit => None,
            Some(Ending::Name(answer)) => {
                return Ok(Some(format!("the answer {}", quote(puzzle.answer_text(&answer)))));
            }
            Some(Ending::Guess(guess)) => Some(guess).filter(|_| room.steps > 0),
            None => self.searcher.way(Situation { cases, path: &run.path(id) }, room, &self.clock)?,
        };
        Ok(question.map(|question| quote(puzzle.show_question(&question))))
    }

    fn advise(&self, finding: Diagnostic, end: VisitId) -> Result<Diagnostic, Stopped> {
        let Evidence { puzzle, strategy, run, .. } = *self.evidence;
        let scope = confined(puzzle.scope());
        let is_late = finding.code() == Code::OverLimit;
        // Going down, the first visit that cannot be finished lies just below the question to blame.
        let mut last_chance = None;
        for id in run.lineage(end) {
            match (self.way(id)?, last_chance) {
                (Some(way), _) => last_chance = Some(way),
                (None, None) => {
                    let limit = counted(self.limit, P::STEP);
                    return Ok(finding.hint(format!(
                        "no strategy takes only {limit}{scope}; `oddball solve --fresh` shows why"
                    )));
                }
                (None, Some(way)) => {
                    let (step, number) = (P::STEP, run[id].steps);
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
        Ok(match last_chance {
            Some(way) if !is_late && !puzzle.settled(run.cases(end)) => {
                finding.hint(format!("{way} works here; `oddball solve` fills in the rest"))
            }
            _ => finding,
        })
    }
}
