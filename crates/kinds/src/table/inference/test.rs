//! The cells of one test, as a reading or as values.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::text::quote;
use oddball_rules::Settings;
use oddball_sheet::UNSAVED;
use oddball_sheet::sheet::Sheet;

use super::cells::{Cells, Rule};
use super::log::{Log, are};
use super::numbers::{Holds, Numbers};
use super::odds::Scale;
use super::{Arranged, values};
use crate::table::choices::Choices;
use crate::table::column::Column;
use crate::table::meaning::{Meaning, Readings};
use crate::table::taxa;

#[derive(Default)]
pub struct Test<'a> {
    /// With its values or its reading, but no cases yet.
    pub column: Column,
    /// Unless it is a reading.
    pub choices: Option<Choices>,
    /// Kept only if some cell is not read just as it is written.
    pub(super) cells: Option<Cells<'a>>,
    /// Whether it is a reading that no setting asks for.
    is_inferred: bool,
}

impl Test<'_> {
    /// Whether some cell may show several values, although no setting says so.
    pub fn has_inferred_choices(&self) -> bool {
        let Some((cells, choices)) = self.cells.as_ref().zip(self.choices.as_ref()) else { return false };
        cells.list.iter().any(|cell| cell.rule > Rule::SetList && choices.of(cell.row as usize).len() > 1)
    }
}

/// Each of the columns that are questions. One that is in doubt is left empty.
pub fn all<'a>(
    settings: &mut Settings,
    arranged: &'a Arranged,
    meaning: &'a Meaning,
    log: &mut Log,
) -> Result<Vec<Test<'a>>, Error> {
    let Arranged { sheet, roles, .. } = arranged;
    let (mut tests, mut scale) = (Vec::new(), Scale::of(arranged, meaning, log));
    for &column in &roles.questions {
        if (settings.stop)() {
            return Err(Diagnostic::stopped().into());
        }
        tests.push(read(arranged, column, meaning, &mut scale, log).unwrap_or_else(|error| {
            if error.code() == Code::DoubtfulTable {
                log.doubt(error)
            } else {
                settings.findings.push(error)
            }
            Test::default()
        }));
    }
    scale.report(log);
    let inferred = roles.questions.iter().zip(&tests).filter(|(_, test)| test.is_inferred);
    let headings = inferred.map(|(&column, _)| sheet.columns.name(column)).collect_vec();
    if !headings.is_empty() {
        log.say(format!("{} measured, and asked by thresholds", are(&headings)));
        log.write_list("readings", &headings);
    }
    Ok(tests)
}

/// The first cell of a column that holds a formula with no value.
pub fn unsaved(sheet: &Sheet, column: u32) -> Option<Diagnostic> {
    let row = (0..sheet.rows()).find(|&row| sheet.cell(row, column) == UNSAVED)?;
    let message = format!("a formula in {} has no saved value", quote(sheet.columns.name(column)));
    let doubt = sheet.error(Code::DoubtfulTable, Some(row), column, message);
    Some(doubt.hint("open the workbook in a spreadsheet, recalculate it, and save it"))
}

fn read<'a>(
    arranged: &'a Arranged,
    column: u32,
    meaning: &'a Meaning,
    scale: &mut Scale,
    log: &mut Log,
) -> Result<Test<'a>, Diagnostic> {
    let Arranged { sheet, given, roles, matrix, .. } = arranged;
    if let Some(matrix) = matrix {
        let (column, choices) =
            taxa::test(matrix, column, &roles.questions, meaning.tolerances.get(&column))?;
        return Ok(Test { column, choices, ..Test::default() });
    }
    let mut cells = Cells::of(sheet, column, meaning, given.literal.have(column));
    if let Some((column, choices)) = scale.read(&cells)? {
        return Ok(Test { column, choices: Some(choices), ..Test::default() });
    }
    let (numbers, tolerance) = (Numbers::of(&cells), meaning.tolerances.get(&column));
    let is_listed = match &meaning.readings {
        Readings::All => numbers.are_alike(),
        Readings::Also(listed) => listed.contains(&column),
        Readings::None => false,
    };
    let holds = match meaning.readings {
        _ if is_listed => Holds::Measurements,
        Readings::None => Holds::Words,
        _ if cells.is_literal => Holds::Words,
        _ => numbers.holds(meaning, log),
    };
    let is_reading = matches!(holds, Holds::Measurements | Holds::WholeRanges);
    if let Some(tolerance) = tolerance.filter(|_| !is_reading) {
        let error =
            tolerance.entry.error(Code::BadPuzzle, format!("{} is not a reading", quote(cells.heading())));
        return Err(error.hint("list it under `readings`"));
    }
    let reading = is_reading
        .then(|| numbers.reading(is_listed, given.sure.have(column), tolerance, log))
        .transpose()?;
    if let Some(reading) = reading.as_ref().filter(|_| numbers.has_two_scales()) {
        log.say(format!("{} is in {} throughout", quote(cells.heading()), quote(&reading.unit)));
    }
    if holds != Holds::Words {
        cells.settle_gaps();
    }
    let Some(reading) = reading else {
        if holds == Holds::Doubt {
            return Ok(Test::default());
        }
        let (column, choices) = values::read(&mut cells, meaning, log);
        let is_plain =
            column.spellings.is_empty() && cells.list.iter().all(|cell| cell.rule <= Rule::SetList);
        return Ok(Test {
            column,
            choices: Some(choices),
            cells: (!is_plain).then_some(cells),
            is_inferred: false,
        });
    };

    let span = |row: u32| reading.spans[row as usize];
    for cell in cells.list.iter_mut().filter(|cell| !cell.is_gap()) {
        if holds == Holds::WholeRanges && !span(cell.row).is_point() {
            cell.rule = Rule::WholeRange;
        }
    }
    for cell in cells.list.iter().filter(|cell| cell.rule != Rule::WholeRange) {
        log.count(cell, || format!("is {}", quote(&cell.text)));
    }
    let has_synonyms = || !is_listed && !cells.known().map(|cell| span(cell.row)).all_unique();
    let is_plain = !cells.list.iter().any(|cell| cell.rule.is_likely()) && !has_synonyms();
    let column = Column { reading: Some(reading), ..Column::default() };
    Ok(Test { column, choices: None, cells: (!is_plain).then_some(cells), is_inferred: !is_listed })
}
