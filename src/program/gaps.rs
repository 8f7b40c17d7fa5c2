//! What of a written strategy is kept, and what is left to be filled in.

use itertools::Itertools;
use oddball_base::diagnostic::Code;
use oddball_base::source::Source;
use oddball_base::text::counted;
use oddball_search::{Gap, Searchable};
use petgraph::graph::NodeIndex;

use crate::explain::{self, Evidence};
use crate::verify::{Failure, Run};

/// As nodes of the [unfolded](Run::unfolded) strategy.
pub fn gaps(run: &Run) -> Vec<Gap> {
    let gap =
        |id: u32| Gap { node: NodeIndex::new(id as usize), cases: run.sorted_cases(id), path: run.path(id) };
    run.failures.iter().map(|failure| failure.visit).dedup().map(gap).collect()
}

/// An ending that merely comes too soon is a gap: questions go before it, and it stays for the cases that it fits.
fn is_gap(run: &Run, failure: &Failure) -> bool {
    match failure.code {
        Code::WrongAnswer => run[failure.visit].cases != failure.cases,
        code => matches!(code, Code::Unfinished | Code::MissingBranch | Code::Undetermined),
    }
}

/// Whether nothing fails that only deleting something written could mend.
pub fn is_keepable(run: &Run, limit: Option<u32>) -> bool {
    let is_open =
        |failure| is_gap(run, failure) && limit.is_none_or(|limit| run[failure.visit].steps <= limit);
    !run.order.is_empty() && run.failures.iter().all(is_open) && run.late(limit).next().is_none()
}

/// Why what is written cannot be kept, if it cannot.
pub fn obstacle(puzzle: &dyn Searchable, evidence: &Evidence, source: &Source) -> Option<String> {
    let Evidence { run, limit, strategy, .. } = *evidence;
    if is_keepable(run, limit) {
        return None;
    }
    if run.order.is_empty() {
        return Some("the puzzle has no case".to_owned());
    }
    let line = |id| source.line_number(strategy.graph[run[id].node].span.start as usize);
    let advice = "write `todo` there, or earlier on that path";
    if let Some(failure) = run.failures.iter().find(|failure| !is_gap(run, failure)) {
        let why = explain::failure(evidence, failure);
        return Some(format!("line {} cannot be kept: {}\n{advice}", line(failure.visit), why.message()));
    }
    let Some(late) = run.late(limit).next() else {
        return Some("what is written already passes the limit".to_owned());
    };
    let (limit, failed) = (counted(limit.unwrap_or(0), puzzle.step()), run.failed(limit));
    let failing =
        format!("{} fail{} as it stands", counted(failed, "case"), if failed == 1 { "s" } else { "" });
    Some(match explain::lost_limits(puzzle, evidence, [late.visit]).pop() {
        Some((id, way)) => {
            format!(
                "line {} cannot be kept: the limit of {limit} is lost there, and {failing}\n{way} works in its place",
                line(id)
            )
        }
        None => format!(
            "line {} cannot be kept: it passes the limit of {limit}, and {failing}\n{advice}",
            line(late.visit)
        ),
    })
}
