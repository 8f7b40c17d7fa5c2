//! Cells that count as plain outcomes, although they look like gaps or measurements.

use itertools::Itertools;
use num_traits::CheckedSub;

use super::survey::{Cell, Shape, Survey};
use crate::diagnostic::{Code, Diagnostic};
use crate::kinds::table::spreadsheet::remedy::Remedy;
use crate::text::{counted, fold, quote, some_of};

/// One warning for all the marks, so that one setting settles it. `unknown: []` says that there are none.
pub fn unknown_marks(survey: &Survey) -> Option<Diagnostic> {
    const MOST: usize = 30;
    let listed = survey.listed("unknown");
    if survey.is_set("unknown") && listed.is_empty() {
        return None;
    }
    let tests = survey.roles.questions.iter();
    let marks = tests.flat_map(|&column| survey.profile(column).marks.iter().map(move |cell| (column, cell)));
    let (column, first) = marks.clone().min_by_key(|(_, cell)| cell.row)?;
    let texts = marks.map(|(_, cell)| cell.text).unique_by(|text| fold(text)).take(MOST).collect_vec();
    let message = match texts[..] {
        [text] => format!("{} counts as an outcome like any other", quote(text)),
        _ => format!("{} count as outcomes like any other", some_of(texts.iter().map(quote), 6)),
    };
    let hint = Remedy::add("unknown", &listed, &texts).after("for \"not recorded\", ");
    Some(survey.sheet.error(Code::UnknownMark, Some(first.row), column, message).hint(hint))
}

/// For the `tests` that look like readings but are none. Each warning has the setting that settles them all.
pub fn readings(survey: &Survey, tests: &[u32]) -> Vec<Diagnostic> {
    let listed = survey.listed("readings");
    let plain = || tests.iter().copied().filter(|&column| !survey.profile(column).is_reading);
    let doubt = |&column: &u32| match survey.profile(column).is_reading {
        true => unsure_scale(survey, column),
        false => spoilt(survey, column),
    };
    let spoilt = tests.iter().filter_map(doubt).take(100);
    if survey.meaning.readings.is_none() {
        return spoilt.collect();
    }
    let is_numeric = |column: &u32| survey.profile(*column).is_numeric();
    let found = plain()
        .filter(is_numeric)
        .filter_map(|column| Some((column, measurements(survey, column)?)))
        .collect_vec();
    // Thresholds can stand for the values of a count or a code too, where those are few among many readings.
    let numeric = survey.roles.questions.iter().copied().filter(is_numeric).count();
    // A first column of decimals is about to become a test.
    let more = usize::from(!survey.is_set("name") && survey.profile(0).has_decimals());
    let is_all = listed.is_empty() && found.len() + more > 1 && (found.len() == numeric || found.len() > 8);
    let remedy = match is_all {
        true => Remedy::set("readings", "all"),
        false => {
            Remedy::add("readings", &listed, &found.iter().map(|found| survey.heading(found.0)).collect_vec())
        }
    };
    let hint = remedy.after("to ask by thresholds, ");
    let warning = |&(column, sort): &(u32, (Code, &str))| {
        let (heading, what) = (quote(survey.heading(column)), sort.1);
        let message = match found.iter().filter(|other| other.1 == sort).count() - 1 {
            0 => format!("{heading} holds {what}, and each counts as an outcome of its own"),
            more => format!(
                "{heading} and {} hold {what}, and each counts as an outcome of its own",
                counted(more, "more test")
            ),
        };
        survey.sheet.error(sort.0, None, column, message).hint(hint.clone())
    };
    found.iter().unique_by(|found| found.1).map(warning).chain(spoilt).collect()
}

/// What a column of numbers holds, if they look measured. Whole numbers may as well be counts or codes, so
/// they need a unit, or many values, or a few that lie far apart.
fn measurements(survey: &Survey, column: u32) -> Option<(Code, &'static str)> {
    const MEASURES: &str = "length width height depth weight mass size temperature temp pressure voltage \
        current resistance speed age volts amps ohms rpm psi hz mm cm km kg mv ma";
    let profile = survey.profile(column);
    let Some(numbers) = profile.numbers() else { return Some((Code::ReadingColumn, "ranges")) };
    if profile.has_decimals() {
        return Some((Code::DecimalColumn, "decimal readings"));
    }
    let spread = numbers.iter().max()?.checked_sub(numbers.iter().min()?)?;
    let least = match () {
        () if survey.is_headed(column, "code codes status id type pin port year") => return None,
        () if profile.units().next().is_some() || survey.is_headed(column, MEASURES) => 3,
        () if spread >= 20.into() => 4,
        () => 10,
    };
    (numbers.len() >= least).then_some((Code::ReadingColumn, "numbers that look like measurements"))
}

/// A few words among many numbers, or a second unit, keep `readings: all` from taking the column.
fn spoilt(survey: &Survey, column: u32) -> Option<Diagnostic> {
    let (profile, heading) = (survey.profile(column), quote(survey.heading(column)));
    let words = profile.values.iter().filter(|cell| !cell.is_numeric()).collect_vec();
    let takes_all = survey.meaning.readings.is_none();
    let has_two_scales = profile.units().map(unscaled).all_equal() && !profile.units().all_equal();
    if words.is_empty() && profile.marks.is_empty() && (takes_all || has_two_scales) {
        let unit = profile.units().next()?;
        let odd = profile.values.iter().find(|cell| cell.unit != unit)?;
        let message = format!("{heading} is no reading, as {} is not in {}", quote(odd.text), quote(unit));
        let warning = survey.sheet.error(Code::ReadingColumn, Some(odd.row), column, message);
        return Some(warning.hint("give the whole column one unit"));
    }
    let starts_as_number = |cell: &Cell| {
        cell.text.trim_start_matches(|c| " <>=≤≥+-−.".contains(c)).starts_with(|c: char| c.is_ascii_digit())
    };
    if let Some(odd) = words.first().filter(|_| takes_all && profile.values.iter().all(starts_as_number)) {
        let message = format!("{heading} is no reading, as {} is not a number or a range", quote(odd.text));
        let hint = "write it with one unit of one word; or list under `readings` the tests that are readings";
        return Some(survey.sheet.error(Code::ReadingColumn, Some(odd.row), column, message).hint(hint));
    }
    let least = if takes_all { 2 * words.len() } else { 4 * words.len() + 2 };
    let first = words.first().filter(|_| words.len() <= 5 && profile.values.len() > least)?;
    let message = format!("{heading} cannot be a reading, as {} is no number", quote(first.text));
    let remedy =
        Remedy::add("unknown", &survey.listed("unknown"), &words.iter().map(|cell| cell.text).collect_vec());
    let warning = survey.sheet.error(Code::ReadingColumn, Some(first.row), column, message);
    Some(warning.hint(remedy.after("write a number or a range there; or, for \"not recorded\", ")))
}

/// Nothing is converted, so a bare number beside `kΩ`, or beside a tolerance in `mV`, is taken to be in that unit.
fn unsure_scale(survey: &Survey, column: u32) -> Option<Diagnostic> {
    let (profile, heading) = (survey.profile(column), survey.heading(column));
    let tolerated = survey.meaning.tolerances.get(&column).map(|tolerance| &*tolerance.unit);
    let unit = profile.units().next().or(tolerated)?;
    let is_bare =
        |cell: &&Cell| cell.unit.is_empty() && cell.is_numeric() && cell.shape != Shape::Number(0.into());
    let is_sure = unscaled(unit) == unit || heading.split(|c: char| !c.is_alphabetic()).contains(&unit);
    let bare = profile.values.iter().find(is_bare).filter(|_| !is_sure)?;
    let message =
        format!("{} in {} has no unit, and counts as {}", quote(bare.text), quote(heading), quote(unit));
    let warning = survey.sheet.error(Code::ReadingColumn, Some(bare.row), column, message);
    Some(warning.hint("if that is right, add the unit to the heading; if not, write all on one scale"))
}

/// Without a prefix such as that of `mV`.
fn unscaled(unit: &str) -> &str {
    const BASES: &str = "V A Ω Ω ohm Ohm W Wh Ah F H Hz m g s l L Pa bar N J B";
    let base = unit.strip_prefix(|c| "pnuµμmckKMG".contains(c));
    base.filter(|base| BASES.split(' ').contains(base)).unwrap_or(unit)
}
