//! Mends a refuted strategy one failure after another, as random edits seldom hit several at once.

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_rules::strategy::Action;
use oddball_rules::{Ending, Question, Situation};
use oddball_search::{Limits, Meter};

use super::edits::{Change, Edit};
use super::{Breeder, Variant};
use crate::verify::VisitId;

const MOST_EDITS: u64 = 200;
/// The outcomes that may be worked out in looking for slips of the pen.
const ALLOWANCE: u64 = 50_000_000;

/// The smaller of two repairs: one that first looks for slips, and one that only regrows subtrees.
pub fn repair(breeder: &Breeder, seed: u64) -> Result<Option<Variant>, Diagnostic> {
    let repairs = [mend(breeder, seed, ALLOWANCE)?, mend(breeder, seed, 0)?];
    Ok(repairs.into_iter().flatten().min_by_key(|repair| repair.extent))
}

fn mend(breeder: &Breeder, seed: u64, mut allowance: u64) -> Result<Option<Variant>, Diagnostic> {
    let mut latest = None;
    for seed in (0..MOST_EDITS).map(|round| seed.wrapping_add(round)).take_while(|_| !(breeder.stop)()) {
        let before = latest.as_ref().unwrap_or(&breeder.base);
        latest = match without_slip(breeder, before, &mut Rng::with_seed(seed), &mut allowance)? {
            None => breeder.apply(before, Edit { change: Change::Mend, seed })?,
            mended => mended,
        };
        if latest.as_ref().is_none_or(|variant| variant.run.proves(breeder.limit)) {
            return Ok(latest);
        }
    }
    Ok(None)
}

/// The small change to one question on the way to the first failure that leaves the fewest cases failing,
/// if any leaves fewer than now.
fn without_slip(
    breeder: &Breeder,
    before: &Variant,
    rng: &mut Rng,
    allowance: &mut u64,
) -> Result<Option<Variant>, Diagnostic> {
    let (run, limit) = (&before.run, breeder.limit);
    let Some(failure) = run.first_failure(limit) else { return Ok(None) };
    let (mut best, mut fewest) = (None, run.failed(limit));
    for id in run.lineage(failure).into_iter().rev() {
        for question in neighbours(breeder, before, id, rng).into_iter().take_while(|_| !(breeder.stop)()) {
            let Some(left) = allowance.checked_sub(run.work + 20 * run.visits.len() as u64) else {
                return Ok(best);
            };
            *allowance = left;
            let variant = before.edited(breeder.puzzle, breeder.rephrase(before, id, question))?;
            if variant.run.failed(limit) < fewest {
                (fewest, best) = (variant.run.failed(limit), Some(variant));
            }
        }
    }
    Ok(best)
}

/// What may have been meant by a written question: a nudge away, the guess that hits one of a few cases, or one that
/// can keep the limit.
fn neighbours(breeder: &Breeder, variant: &Variant, id: VisitId, rng: &mut Rng) -> Vec<Question> {
    const HITS: usize = 20;
    const NUDGES: usize = 400;
    const SEARCH: u64 = 20_000_000;
    let (puzzle, visit) = (breeder.puzzle, &variant.run[id]);
    let (Action::Ask(_), Some(question)) = (&variant.strategy.graph[visit.node].action, &visit.question)
    else {
        return Vec::new();
    };
    let hits = variant.run.states(id).iter().take(HITS).filter_map(|&case| match puzzle.ending(case) {
        Ending::Guess(guess) => Some(guess).filter(|guess| *guess != Question::None),
        Ending::Name(_) => None,
    });
    let at = Situation { cases: variant.run.states(id), path: &variant.run.path(id) };
    let (limits, meter) =
        (Limits::within(breeder.limit, visit.steps), Meter::new(breeder.stop, 1).rationed(SEARCH));
    let sound =
        (!puzzle.settled(at)).then(|| breeder.searcher.first_question(at, limits, &meter).ok().flatten());
    let nudges = (0..NUDGES).filter_map(|_| puzzle.nudge(question, rng));
    hits.chain(nudges).chain(sound.flatten()).unique().collect()
}
