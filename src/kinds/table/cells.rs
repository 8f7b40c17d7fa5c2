//! From the cells of the sheet to the columns of the puzzle.

use itertools::Itertools;

use super::choices::Choices;
use super::column::Column;
use super::meaning::Meaning;
use super::reading::Reading;
use super::spreadsheet::sheet::Sheet;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::puzzle::Settings;
use crate::text::{fold, quote};

/// The most cells once every row is spelt out into its cases.
const MOST_CELLS: u64 = 1 << 27;

/// A column for each of `tests`, without its costs, and how many cases each row makes.
pub fn columns(
    settings: &mut Settings,
    sheet: &Sheet,
    tests: &[u32],
    meaning: &Meaning,
) -> Result<(Vec<Column>, Vec<u64>), Error> {
    let (mut columns, mut choices) = (Vec::new(), Vec::new());
    for &place in tests {
        if (settings.stop)() {
            return Err(Diagnostic::stopped().into());
        }
        let reading = reading(sheet, place, meaning).unwrap_or_else(|error| {
            settings.findings.push(error);
            None
        });
        let (column, its_choices) = match reading {
            Some(_) => (Column { reading, ..Column::default() }, None),
            None => {
                let (column, choices) = Choices::read(sheet, place, meaning);
                (column, Some(choices))
            }
        };
        let prompt = meaning.prompts.get(&place).filter(|words| !words.is_empty());
        let setups = meaning.setups.iter().positions(|setup| setup.columns.contains(&place));
        columns.push(Column {
            prompt: prompt.map(|words| words.split_whitespace().join(" ")),
            setups: setups.map(|setup| setup as u32).collect(),
            ..column
        });
        choices.push(its_choices);
    }
    settings.check()?;
    let prompted =
        tests.iter().zip(&columns).filter_map(|(&place, column)| Some((place, column.prompt.as_ref()?)));
    settings.findings.extend(prompted.duplicates_by(|(_, words)| fold(words)).map(|(place, _)| {
        let message = format!("{} has the prompt of another test", quote(sheet.columns.name(place)));
        sheet
            .error(Code::DuplicateName, None, place, message)
            .hint("a key shows only the prompt, so give each its own")
    }));

    let spelt_out = || choices.iter().flatten().filter(|_| !meaning.by_rows);
    let size = |row| spelt_out().fold(1u64, |size, column| size.saturating_mul(column.of(row).len() as u64));
    let sizes = (0..sheet.rows()).map(size).collect_vec();
    let fewer = "set `cases: rows`, or give fewer cells several values by `either` or `blank: any`";
    let cases =
        settings.case_count("either", sizes.iter().fold(0, |sum, &size| size.saturating_add(sum)), fewer)?;
    if u64::from(cases) * columns.len() as u64 > MOST_CELLS {
        return Err(settings.too_large("either", "the cases have more than 2^27 cells", fewer).into());
    }
    let mut strides = sizes.clone();
    for (column, choices) in columns.iter_mut().zip(&choices) {
        match (&mut column.reading, choices) {
            (Some(Reading { spans, .. }), _) => {
                *spans = spans
                    .iter()
                    .zip(&sizes)
                    .flat_map(|(&span, &size)| std::iter::repeat_n(span, size as usize))
                    .collect()
            }
            (_, Some(choices)) if meaning.by_rows => choices.keep_whole(column),
            (_, choices) => {
                choices.iter().for_each(|choices| choices.spell_out(column, &sizes, &mut strides))
            }
        }
        column.forks = !(0..cases).all(|case| column.is_sure(case));
    }
    Ok((columns, sizes))
}

/// The column as measurements, if the settings make it so.
fn reading(sheet: &Sheet, place: u32, meaning: &Meaning) -> Result<Option<Reading>, Diagnostic> {
    let (tolerance, heading) = (meaning.tolerances.get(&place), quote(sheet.columns.name(place)));
    let is_listed = meaning.readings.as_ref().map(|listed| listed.contains(&place));
    if is_listed == Some(false) {
        return tolerance.map_or(Ok(None), |tolerance| {
            let error = tolerance.entry.error(Code::BadPuzzle, format!("{heading} is not a reading"));
            Err(error.hint("list it under `readings`"))
        });
    }
    let cells = (0..sheet.rows()).map(|row| meaning.known(sheet.cell(row, place))).collect_vec();
    let unknown = meaning.unknown.iter().collect_vec();
    match (Reading::read(sheet, place, &cells, &unknown, tolerance.map(|tolerance| tolerance.by)), tolerance)
    {
        (Err(refusal), None) if refusal.is_words && is_listed.is_none() => Ok(None),
        (Err(refusal), _) => Err(refusal.error),
        (Ok(reading), Some(by))
            if !by.unit.is_empty() && !reading.unit.is_empty() && by.unit != reading.unit =>
        {
            let message = format!("the cells of {heading} are in {}", quote(&reading.unit));
            Err(by.entry.value.error(Code::BadPuzzle, message).hint("give the tolerance in the same unit"))
        }
        (Ok(reading), _) => Ok(Some(reading)),
    }
}
