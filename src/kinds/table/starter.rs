//! A starter file for a given spreadsheet.

use itertools::Itertools;

use super::amounts;
use super::roles::roles;
use super::spreadsheet::open;
use crate::diagnostic::Error;
use crate::puzzle::Settings;
use crate::text::{counted, fold, printable, shorten, some_of};
use crate::write::{Context, scalar};

const PRIOR_WORDS: [&str; 6] = ["prior", "probability", "chance", "likelihood", "frequency", "weight"];

/// The file of `settings`, which holds nothing else, made into one that is proved as it stands. It lists the
/// columns found, and offers the settings that are not given. With `guesses`, a column that is headed like
/// priors becomes the `weight`, which suits only a user who is about to read the file.
pub fn starter(settings: &mut Settings, guesses: bool) -> Result<String, Error> {
    let sheet = open::sheet(settings)?;
    let roles = roles(settings, &sheet);
    settings.check()?;
    let heading = |column: u32| scalar(sheet.columns.name(column), Context::Flow);
    let describe = |column: u32| {
        let values = (0..sheet.rows())
            .map(|row| sheet.cell(row, column))
            .filter(|cell| !cell.is_empty())
            .unique_by(|cell| if sheet.match_case { (*cell).to_owned() } else { fold(cell) });
        printable(&format!("#   {}: {}", heading(column), some_of(values.map(|value| shorten(value, 24)), 5)))
            .into_owned()
    };
    let is_prior = |&column: &u32| {
        PRIOR_WORDS.contains(&&*fold(sheet.columns.name(column))) && amounts::priors(&sheet, column).is_ok()
    };
    // Where some columns are measurements, `weight` and `frequency` may be among them.
    let may_guess = guesses && settings.get("weight").or(settings.get("readings")).is_none();
    let weight = roles.questions.iter().copied().find(is_prior).filter(|_| may_guess);
    let tests = roles.questions.iter().filter(|&&column| Some(column) != weight);
    let offers = [
        format!("# name: {} # The column that names a row, or `none`.", heading(roles.name)),
        format!("# answer: {} # The column to find out.", heading(roles.answer)),
        weight.map_or("# weight: COLUMN".to_owned(), |column| format!("weight: {}", heading(column)))
            + " # How likely each row is.",
        "# ignore: [] # Further columns that are not tests.".to_owned(),
        "# unknown: [\"?\"] # Marks that mean \"not recorded\".".to_owned(),
        "# readings: all # Columns of measurements, which are asked by thresholds.".to_owned(),
        format!("# costs: {{{}}}", tests.map(|&column| format!("{}: 1", heading(column))).join(", ")),
        "# either: / # A cell `a/b` may show either value.".to_owned(),
        "# blank: any # What an empty cell means.".to_owned(),
        "ties: group # Rows that no test separates are answered together.".to_owned(),
    ];
    let is_open = |offer: &&String| {
        offer.trim_start_matches("# ").split(':').next().and_then(|key| settings.get(key)).is_none()
    };
    Ok(format!(
        "# The table has {rows}, and these columns:
{columns}
version: 1
{given}{offers}# A quick tree. `oddball solve --fresh` finds the best one.
strategy: rule gain
",
        rows = counted(sheet.rows(), "row"),
        columns = sheet.written_columns().map(describe).join("\n"),
        given = settings.source.text,
        offers = offers.iter().filter(is_open).map(|offer| format!("  {offer}\n")).join(""),
    ))
}
