//! From the compiled settings to the puzzle.

use std::sync::{Mutex, OnceLock};

use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::lock;
use oddball_base::number::{Number, scaled};
use oddball_base::source::Span;
use oddball_base::text::quote;
use oddball_expr::{Evaluated, Machine};
use oddball_rules::{Amount, Outcome, Settings, whole_number};
use oddball_search::Meter;

use super::Custom;
use super::cases::Cases;
use super::lives::Life;
use super::notation::term;
use super::questions::Family;
use super::settings::{self, Compiled};
use super::spelling::Spelling;
use crate::priors;

pub fn custom(settings: &mut Settings) -> Result<Custom, Error> {
    let Compiled { mut machine, literals, hidden, answer, any_answer, weight, mut families } =
        settings::compile(settings)?;
    let (spelling, meter) = (Spelling { names: literals }, Meter::new(settings.stop, 1));

    let hit = settings.read("hit", |value| {
        let found = outcome(
            &term(value, Code::BadPuzzle, "an outcome")?,
            value.span,
            &families,
            &mut machine,
            &spelling,
        )?;
        families.iter_mut().zip(found).for_each(|(family, outcome)| family.outcomes.make_hit(outcome));
        Ok(value.span)
    });
    let mut idle = Vec::new();
    let lives = settings.read("lives", |value| {
        let life = |entry: &oddball_base::document::Entry| {
            let found = outcome(entry.key.trim(), entry.key_span, &families, &mut machine, &spelling)?;
            let objections = families.iter().zip(&found).filter(|(_, outcome)| outcome.is_some());
            let objections = objections.map(|(family, _)| family.outcomes.rules_out(&entry.key));
            if let Some([hint, ..]) = objections.collect::<Option<Vec<_>>>().as_deref() {
                let message = format!("no question has the outcome {}", quote(entry.key.trim()));
                idle.push(entry.error(Code::BadPuzzle, message).hint(hint));
            }
            families.iter_mut().zip(found).for_each(|(family, outcome)| family.fatal.push(outcome));
            let count = whole_number(&entry.value, 1)?.try_into().unwrap_or(u32::MAX);
            Ok(Life { name: entry.key.trim().to_owned(), count, span: entry.key_span })
        };
        settings::entries(value, "breaks: 2")?.iter().map(life).collect()
    });
    for other in ["answer", "hit"].into_iter().filter(|_| any_answer.is_some()) {
        let error = settings.error("any answer", format!("`any answer` cannot be combined with `{other}`"));
        settings.findings.extend(settings.get(other).map(|_| error.hint("drop one of the two")));
    }
    let penalty = settings.read("penalty", priors::cost);
    let (has_odds, moves) = (
        families.iter().any(|family| family.outcomes.are_by_chance()),
        families.iter().any(|family| !family.then.is_empty()),
    );
    let clash = [("hit", hit.is_some()), ("then", moves)]
        .into_iter()
        .find(|clash| clash.1 && (has_odds || penalty.is_some()));
    let clash = clash.map(|(key, _)| {
        let error = settings.error(
            if has_odds { "questions" } else { "penalty" },
            format!("odds and penalties cannot be combined with `{key}`"),
        );
        error.hint("drop one of the two")
    });
    settings.findings.extend(clash);
    settings.check()?;

    let place = settings.get("hidden").map_or(settings.span, |hidden| hidden.span);
    let mut cases = Cases::list(hidden, &mut machine, &spelling, &meter).map_err(|error| error.at(place))?;
    if cases.all.len() == 0 {
        let error = settings.error(
            if settings.get("where").is_some() { "where" } else { "hidden" },
            "the puzzle has no case",
        );
        return Err(error.hint("a domain is empty, or no combination meets `where`").into());
    }
    weight.map(|weight| cases.weigh_by(&weight, &mut machine, &spelling, &meter)).transpose()?;

    for family in families.iter().filter(|family| family.parameters.count(machine.start()) == Some(0)) {
        let message = format!("{} stands for no question, as a domain is empty", quote(&family.name));
        let error = Diagnostic::new(Code::BadPuzzle, message).at(family.span);
        settings.doubt(error.hint("write a range from its lower end, as in `1..3`; or remove the question"));
    }

    let mut puzzle = Custom {
        cost_unit: cost_unit(&families, &mut machine, &spelling, &meter)?,
        names: families.iter().map(|family| &family.name).collect(),
        machine: Mutex::new(machine),
        lives: lives.unwrap_or_default(),
        endings: Vec::new(),
        hits_are_apart: false,
        moves: None,
        known_odds: Mutex::default(),
        has_odds,
        penalty,
        table: OnceLock::new(),
        tabulator: Default::default(),
        spelling,
        cases,
        families,
        hit,
    };
    if moves {
        puzzle.moves = Some(puzzle.find_moves(&meter)?);
    }
    let Custom { cases, machine, spelling, .. } = &mut puzzle;
    answer.map(|answer| cases.answer_by(&answer, &mut lock(machine), spelling, &meter)).transpose()?;
    any_answer.map(|any| cases.answer_by_any(&any, &mut lock(machine), spelling, &meter)).transpose()?;
    if let Some(hit) = hit.filter(|_| puzzle.moves.is_none()) {
        puzzle.endings = puzzle.find_endings(&meter).map_err(|error| error.at(hit))?;
        puzzle.hits_are_apart = puzzle.are_hits_soon_seen_apart(&meter).map_err(|error| error.at(hit))?;
    }
    if idle.is_empty() {
        idle = puzzle.idle_lives(&meter)?;
    }
    idle.into_iter().for_each(|error| settings.doubt(error));
    Ok(puzzle)
}

/// For each family, the outcome that `text` names. Some family must have it.
fn outcome(
    text: &str,
    span: Span,
    families: &[Family],
    machine: &mut Machine,
    spelling: &Spelling,
) -> Evaluated<Vec<Option<Outcome>>> {
    let read: Vec<_> = families.iter().map(|family| family.outcomes.read(text, machine, spelling)).collect();
    match read.first() {
        Some(Err(hint)) if read.iter().all(Result::is_err) => {
            Err(Diagnostic::new(Code::BadPuzzle, format!("no question has the outcome {}", quote(text)))
                .at(span)
                .hint(hint))
        }
        _ => Ok(read.into_iter().map(Result::ok).collect()),
    }
}

/// The common denominator of the costs, if any is given.
fn cost_unit(
    families: &[Family],
    machine: &mut Machine,
    spelling: &Spelling,
    meter: &Meter,
) -> Evaluated<Option<Amount>> {
    const QUICK: usize = 1 << 16;
    /// For costs that are not listed: it serves six decimals, and fractions down to sixteenths.
    const FINE: i128 = 9009 * 1_000_000;
    let mut costs = Vec::new();
    for family in families.iter().filter(|family| family.cost.is_some()) {
        match family.choices(QUICK, machine, spelling, meter) {
            Ok(choices) => costs.extend(choices.into_iter().map(|(_, cost)| cost).chain([1.into()])),
            Err(stopped) if stopped.code() == Code::Stopped => return Err(stopped),
            Err(_) => costs.push(Number::new(1, FINE)),
        }
    }
    // If there is none, the first cost that does not fit is refused when it is needed.
    Ok((!costs.is_empty()).then(|| scaled(&costs).map_or(FINE as Amount, |(_, unit)| unit)))
}
