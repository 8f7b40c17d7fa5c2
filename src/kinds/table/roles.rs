//! The settings that name columns: what each is for, and what it costs.

use rustc_hash::FxHashMap;

use super::amounts;
use super::spreadsheet::remedy::Remedy;
use super::spreadsheet::sheet::Sheet;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Value;
use crate::number::Number;
use crate::puzzle::Settings;

/// What the columns are for.
pub struct Roles {
    pub name: u32,
    pub answer: u32,
    pub weight: Option<u32>,
    pub questions: Vec<u32>,
    pub ignored: Vec<u32>,
}

impl Roles {
    /// How to have one more column ignored.
    pub fn ignoring(&self, sheet: &Sheet, column: u32) -> Remedy {
        let ignored: Vec<_> = self.ignored.iter().map(|&column| sheet.columns.name(column)).collect();
        Remedy::add("ignore", &ignored, &[sheet.columns.name(column)])
    }
}

fn column(value: &Value, sheet: &Sheet) -> Result<u32, Diagnostic> {
    sheet.column(value.text(Code::BadPuzzle, "a column")?).map_err(|(message, hint)| {
        let error = value.error(Code::BadPuzzle, message).hint(hint);
        sheet.origin.other_sheets().into_iter().fold(error, Diagnostic::hint)
    })
}

pub fn roles(settings: &mut Settings, sheet: &Sheet) -> Roles {
    let [name, answer, weight] =
        ["name", "answer", "weight"].map(|key| settings.read(key, |value| column(value, sheet)));
    let ignored: Vec<u32> = settings
        .read("ignore", |value| value.items().iter().map(|item| column(item, sheet)).collect())
        .unwrap_or_default();
    let (name, answer) = (name.unwrap_or(0), answer.or(name).unwrap_or(0));
    if weight == Some(name) || weight == Some(answer) {
        let message = "the column of priors is also the name or the answer";
        settings
            .findings
            .push(settings.error("weight", message).hint("set `name` to the column that names a row"));
    }
    let is_question = |column: &u32| {
        ![Some(name), Some(answer), weight].contains(&Some(*column)) && !ignored.contains(column)
    };
    Roles { name, answer, weight, questions: (0..sheet.columns.len()).filter(is_question).collect(), ignored }
}

/// A cost for every column of the sheet.
pub fn costs(value: &Value, sheet: &Sheet) -> Result<Vec<Number>, Diagnostic> {
    let entries = value.as_map().ok_or_else(|| {
        value.error(Code::BadPuzzle, "`costs` is not a mapping").hint("write `{COLUMN: cost, ...}`")
    })?;
    let (mut costs, mut given) = (vec![Number::from(1); sheet.columns.len() as usize], FxHashMap::default());
    for entry in entries {
        let column = sheet
            .column(entry.key.trim())
            .map_err(|(message, hint)| entry.error(Code::BadPuzzle, message).hint(hint))?;
        if let Some(first) = given.insert(column, entry.key_span) {
            return Err(entry.repeats(first));
        }
        costs[column as usize] = amounts::cost(&entry.value)?;
    }
    Ok(costs)
}
