//! A starter file for a given spreadsheet.

use itertools::Itertools;
use oddball_base::diagnostic::Error;
use oddball_base::text::{counted, fold, printable, shorten, some_of};
use oddball_base::yaml::{Context, entry_line, scalar};
use oddball_rules::Settings;

use super::inference::{self, Arranged, Log};
use super::read;

/// The file of `settings`, which holds nothing else, made into the start of one that lacks only a strategy.
/// It lists the columns found, states the roles that were inferred, and offers the other settings.
pub fn starter(settings: &mut Settings) -> Result<String, Error> {
    let Arranged { sheet, roles, .. } = inference::arrange(settings, &mut Log::new(settings))?;
    settings.check()?;
    // Whatever is wrong with the cells is said when the starter is checked.
    let table = read::table(settings).ok();
    let has_odds =
        table.as_ref().is_some_and(|table| table.columns.iter().any(|column| !column.odds.is_empty()));
    let may_err = has_odds || ["odds", "penalty"].iter().any(|key| settings.get(key).is_some());
    let inferred = table.and(settings.inferred.take()).unwrap_or_default().settings;
    settings.findings.clear();
    let heading = |column: u32| scalar(sheet.columns.name(column), Context::Flow);
    let describe = |column: u32| {
        let values = (0..sheet.rows())
            .map(|row| sheet.cell(row, column))
            .filter(|cell| !cell.is_empty())
            .unique_by(|cell| if sheet.match_case { (*cell).to_owned() } else { fold(cell) });
        printable(&format!("#   {}: {}", heading(column), some_of(values.map(|value| shorten(value, 24)), 5)))
            .into_owned()
    };
    let offers = [
        format!("# name: {} # The column that names a row, or `none`.", heading(roles.name)),
        format!("# answer: {} # The column to find out.", heading(roles.answer)),
        "# weight: COLUMN # How likely each row is.".to_owned(),
        "# ignore: [] # Further columns that are not tests.".to_owned(),
        "# unknown: [MARK] # Further marks that mean \"not recorded\".".to_owned(),
        "# readings: all # Columns of measurements, which are asked by thresholds.".to_owned(),
        "# literal: [] # Tests whose cells are outcomes just as they are written.".to_owned(),
        format!(
            "# costs: {{{}}}",
            roles.questions.iter().map(|&column| format!("{}: 1", heading(column))).join(", ")
        ),
        "# blank: any # What an empty cell means.".to_owned(),
        "ties: group # Rows that no test separates are answered together.".to_owned(),
    ];
    let is_open = |offer: &&String| {
        let key = offer.trim_start_matches("# ").split(':').next().unwrap_or_default();
        settings.get(key).is_none()
            && inferred.iter().all(|entry| *entry.key != *key)
            && !(may_err && key == "ties")
    };
    let lines = inferred.iter().map(entry_line).chain(offers.iter().filter(is_open).cloned());
    Ok(format!(
        "# The table has {rows}, and these columns:
{columns}
version: 1
{given}{offers}",
        rows = counted(sheet.rows(), "row"),
        columns = sheet.written_columns().map(describe).join("\n"),
        given = settings.source.text,
        offers = lines.map(|line| format!("  {line}\n")).join(""),
    ))
}

/// The columns that a setting could name.
pub fn headings(settings: &mut Settings) -> Result<Vec<String>, Error> {
    let Arranged { sheet, roles, matrix, .. } = inference::arrange(settings, &mut Log::new(settings))?;
    settings.findings.clear();
    let is_free = |column: &u32| matrix.is_none() && ![roles.name, roles.answer].contains(column);
    Ok(sheet.written_columns().filter(is_free).map(|column| sheet.columns.name(column).to_owned()).collect())
}
