//! The column that says how likely each row is.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number;
use oddball_base::text::quote;
use oddball_sheet::remedy::Remedy;
use oddball_sheet::units;

use crate::table::amounts;
use crate::table::inference::log::{Log, Way};
use crate::table::inference::probe::{Probe, is_gap};
use crate::table::inference::vocabulary::{
    ODDS_IN_WORDS, PERHAPS_PRIORS, PERHAPS_SHARES, PERHAPS_TALLIES, PRIORS,
};
use crate::table::roles::Given;

#[derive(PartialEq)]
enum Priors {
    Surely,
    Perhaps,
    InWords,
}

/// Takes it, and any column that may be it, out of those that are `open`.
pub fn infer(open: &mut Vec<Probe>, given: &Given, log: &mut Log) -> Option<u32> {
    let free = open.iter().filter(|probe| given.is_free(probe.column) && open.len() > 1);
    let is_headed = free.clone().any(|&probe| priors(probe, true) == Some(Priors::Surely));
    // The odds of a test may well add up to 100%, and a doubt about percentages is raised anyway.
    let is_odds = |probe: Probe| {
        given.odds.have(probe.column)
            || probe.known().all(|cell| cell.ends_with('%')) && !PERHAPS_PRIORS.are_in(probe.heading())
    };
    let is_weight = |probe: Probe| given.weight.is_some() || is_headed && is_odds(probe);
    let found = free.filter_map(|&probe| Some((probe, priors(probe, is_weight(probe))?))).collect_vec();
    open.retain(|probe| found.iter().all(|(other, _)| other.column != probe.column));
    let sure = found.iter().filter(|(_, priors)| *priors == Priors::Surely).map(|found| found.0);
    let chosen = sure.exactly_one().ok().filter(|_| given.weight.is_none());

    for (probe, priors) in &found {
        let heading = probe.heading();
        let ways = vec![
            Way::new("to leave it out", "ignore", heading),
            Way::new("if it is a test", "sure", heading),
        ];
        let doubt = match priors {
            _ if chosen.is_some_and(|chosen| chosen.column == probe.column) => {
                let gap = probe.cells().position(|cell| is_gap(&cell));
                let gap = gap.map(|row| {
                    probe.doubt(Some(row), "holds priors, but none for this row").hint("write a number there")
                });
                let flaw = || amounts::priors(probe.sheet, probe.column).err()?.into_iter().next();
                let Some(doubt) = gap.or_else(flaw).or_else(|| off_the_scale(*probe)) else { continue };
                doubt.coded(Code::DoubtfulTable)
            }
            Priors::InWords => {
                probe.doubt(None, "seems to say in words how likely each row is").hint("write numbers")
            }
            _ => probe
                .doubt(None, "may say how likely each row is, or be a test")
                .hint(Remedy::set("weight", heading).after("if it holds the priors, ")),
        };
        log.doubt_column(doubt, heading, heading, ways);
    }
    if let Some(probe) = chosen {
        log.say(format!("{} says how likely each row is", quote(probe.heading())));
        log.write("weight", probe.heading());
    }
    given.weight.or(chosen.map(|probe| probe.column))
}

/// A prior that reads well by itself, but hardly beside the others.
fn off_the_scale(probe: Probe) -> Option<Diagnostic> {
    let (cells, priors) = (probe.cells().collect_vec(), amounts::priors(probe.sheet, probe.column).ok()?);
    let sum: f64 = priors.into_iter().map(number::float).sum();
    let has_percent = cells.iter().any(|cell| cell.ends_with('%'));
    let lacks_percent =
        |cell: &str| has_percent && !cell.ends_with('%') && cell != "0" && (sum - 1.0).abs() > 0.011;
    let is_large = |cell: &str| cell.len() > 2 && cell.parse::<u64>().is_ok();
    let is_unsure = |cell: &str| cell.contains('.') && number::sure_point(cell).is_none();
    let may_be_grouped = cells.iter().any(|cell| is_large(cell))
        && cells.iter().all(|cell| is_unsure(cell) || !cell.contains('.'));
    let (row, what, hint) = match cells.iter().position(|cell| lacks_percent(cell)) {
        Some(row) => {
            (row, "has a prior that lacks the `%` that others have", "give every prior a `%`, or none")
        }
        None => (
            cells.iter().position(|cell| may_be_grouped && is_unsure(cell))?,
            "has a prior whose point may be a thousands mark",
            "drop the thousands mark, or add a last decimal 0",
        ),
    };
    Some(probe.doubt(Some(row), what).hint(hint))
}

/// Whether a column holds priors. Where another `is_weight` already, only its heading can say so.
fn priors(probe: Probe, is_weight: bool) -> Option<Priors> {
    let (label, heading) = (probe.label(), probe.heading());
    if PRIORS.have(&label) && probe.is_mostly_numeric() {
        return Some(Priors::Surely);
    }
    if PRIORS.have(&label) || label == "frequency" {
        let is_odds = |cell: &str| ODDS_IN_WORDS.are_in(cell);
        // A frequency that is `high` or `low` may be a pitch.
        let is_pitch = label == "frequency"
            && !probe.known().any(|cell| cell.contains("common") || cell.contains("rare"));
        if !is_pitch && probe.known().any(|cell| is_odds(&cell)) {
            return Some(Priors::InWords);
        }
    }
    let has_unit = units::in_heading(heading).is_some_and(|unit| unit != "%");
    let is_bare = |cell: &str| number::written(cell, '.').is_some();
    if is_weight || has_unit || probe.known().next().is_none() || !probe.known().all(|cell| is_bare(&cell)) {
        return None;
    }
    let is_headed = PERHAPS_PRIORS.are_in(heading) || label == "frequency" || PERHAPS_TALLIES.have(&label);
    let floats = |priors: Vec<_>| priors.into_iter().map(number::float).collect_vec();
    // A few cells rule most columns out, at less cost than all.
    let is_too_much =
        probe.known().filter_map(|cell| number::written(&cell, '.')).map(number::float).sum::<f64>() > 102.0;
    let priors = (!is_too_much)
        .then(|| amounts::priors(probe.sheet, probe.column).ok())
        .flatten()
        .map(floats)
        .unwrap_or_default();
    let adds_up_to = |whole: f64| (priors.iter().sum::<f64>() / whole - 1.0).abs() < 0.011;
    let are_shares = priors.len() > 2 && adds_up_to(1.0) && priors.iter().any(|prior| prior.fract() > 0.0);
    match () {
        () if label == "frequency" && (adds_up_to(1.0) || adds_up_to(100.0)) => Some(Priors::Surely),
        () if is_headed || are_shares || PERHAPS_SHARES.are_in(heading) && adds_up_to(100.0) => {
            Some(Priors::Perhaps)
        }
        () => None,
    }
}
