//! The few clues that are to blame for a contradiction, or that force a statement.

use batsat::Lit;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_search::Stopped;

use crate::logic::Clues;
use crate::logic::sat::{Sat, Stop};

/// Clues that cannot hold together with `given`, though any fewer of them can.
pub fn minimal_conflict(sat: &mut Sat, clues: &[Lit], given: &[Lit]) -> Result<Vec<usize>, Stopped> {
    let mut kept = (0..clues.len()).collect_vec();
    for candidate in (0..clues.len()).rev() {
        let others = kept.iter().filter(|&&index| index != candidate).map(|&index| clues[index]);
        if sat.solve(&others.chain(given.iter().copied()).collect_vec())?.is_none() {
            kept.retain(|&index| index != candidate);
        }
    }
    Ok(kept)
}

/// The finding for clues that have no solution.
pub fn contradiction(clues: &Clues, stop: Stop) -> Result<Diagnostic, Stopped> {
    let (mut sat, literals) = clues.encode(stop);
    Ok(conflict_finding(clues, &minimal_conflict(&mut sat, &literals, &[])?))
}

pub fn conflict_finding(clues: &Clues, conflict: &[usize]) -> Diagnostic {
    let numbers = conflict.iter().map(|index| index + 1).join(", ");
    let (message, hint) = match conflict {
        [_] => (format!("clue {numbers} can never hold"), "check it against the categories"),
        _ => {
            (format!("clues {numbers} cannot all hold"), "any fewer of these can, so one of them is mistaken")
        }
    };
    let mut places = conflict.iter().map(|&index| (clues.list[index].span, format!("clue {}", index + 1)));
    let (span, label) = places.next().unwrap_or_default();
    places
        .fold(
            Diagnostic::new(Code::Contradiction, message).at(span).label(label),
            |finding, (span, label)| finding.also(span, label),
        )
        .hint(hint)
}
