//! From the tests as they were read to the columns of the puzzle, with a cell for each case.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Error};
use oddball_base::text::{fold, quote};
use oddball_rules::Settings;
use oddball_sheet::sheet::Sheet;

use super::column::Column;
use super::inference::spelling::plain;
use super::inference::test::Test;
use super::meaning::Meaning;
use super::reading::{Reading, Span};

/// The most cells once every row is spelt out into its cases.
const MOST_CELLS: u64 = 1 << 27;

/// A column for each of the tests at `places`, without its costs, and how many cases each row makes. `by_rows`
/// says that a row is one case, whatever its cells.
pub fn columns(
    settings: &mut Settings,
    sheet: &Sheet,
    places: &[u32],
    tests: Vec<Test>,
    meaning: &Meaning,
    by_rows: bool,
) -> Result<(Vec<Column>, Vec<u64>), Error> {
    let (mut columns, mut choices) = (Vec::new(), Vec::new());
    for (&place, Test { mut column, choices: mut its_choices, .. }) in places.iter().zip(tests) {
        let marked = meaning.inapplicable_rows(sheet, place, plain);
        // Such a cell is never looked at, so any one value will do, and it takes no branch of its own.
        its_choices.iter_mut().for_each(|choices| choices.give_first(&marked));
        for reading in column.reading.iter_mut().filter(|reading| !reading.points.is_empty()) {
            marked.iter().for_each(|&row| reading.spans[row as usize] = Span { low: 1, high: 2 });
        }
        column.inapplicable.extend(marked);
        let prompt = meaning.prompts.get(&place).filter(|words| !words.is_empty());
        let setups = meaning.setups.iter().positions(|setup| setup.columns.contains(&place));
        columns.push(Column {
            prompt: prompt.map(|words| words.split_whitespace().join(" ")),
            repeats: meaning.repeats.get(&place).copied(),
            setups: setups.map(|setup| setup as u32).collect(),
            ..column
        });
        choices.push(its_choices);
    }
    let prompted =
        places.iter().zip(&columns).filter_map(|(&place, column)| Some((place, column.prompt.as_ref()?)));
    settings.findings.extend(prompted.duplicates_by(|(_, words)| fold(words)).map(|(place, _)| {
        let message = format!("{} has the prompt of another test", quote(sheet.columns.name(place)));
        sheet
            .error(Code::DuplicateName, None, place, message)
            .hint("a key shows only the prompt, so give each its own")
    }));

    let spelt_out = || choices.iter().flatten().filter(|_| !by_rows);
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
            (_, Some(choices)) if by_rows => choices.keep_whole(column),
            (_, choices) => {
                choices.iter().for_each(|choices| choices.spell_out(column, &sizes, &mut strides))
            }
        }
        column.forks = !(0..cases).all(|case| column.is_sure(case));
    }
    Ok((columns, sizes))
}
