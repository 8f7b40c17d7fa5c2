//! The setting `amounts`.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::text::{counted, fold, quote};

use super::grid::{Category, Grid};
use super::measure::{measure, of_one_unit};

/// Gives the categories that `setting` names their amounts.
pub fn read(grid: &mut Grid, setting: &Value) -> Result<(), Diagnostic> {
    let entries = setting.as_map().ok_or_else(|| {
        setting
            .error(Code::BadPuzzle, "`amounts` is not a mapping")
            .hint("write it as `{CATEGORY: [3, 5, 7]}`")
    })?;
    for (index, entry) in entries.iter().enumerate() {
        if let Some(first) = entries[..index].iter().find(|earlier| fold(&earlier.key) == fold(&entry.key)) {
            return Err(entry.repeats(first.key_span));
        }
        let category = grid.category_named(&entry.key, entry.key_span)?;
        assign(&mut grid.categories[category], &entry.value)?;
    }
    Ok(())
}

/// `list` has a number for each value. A value that repeats has one number, or the same at each place.
fn assign(category: &mut Category, list: &Value) -> Result<(), Diagnostic> {
    let bad = |message: String, hint: &str| list.error(Code::BadPuzzle, message).hint(hint);
    let (name, hint) = (quote(&category.name), "list one number for each value, in the same order");
    let items = list.as_list().ok_or_else(|| bad(format!("the amounts of {name} are not a list"), hint))?;
    let places = if items.len() == category.listed.len() {
        category.listed.clone()
    } else {
        category.items.clone().collect()
    };
    if items.len() != places.len() {
        let (values, amounts) = (counted(places.len(), "value"), counted(items.len(), "amount"));
        return Err(bad(format!("{name} has {values}, but {amounts}"), hint));
    }
    let texts: Vec<&str> = items.iter().map(number_text).try_collect()?;
    let (numbers, unit) = of_one_unit(texts.into_iter()).ok_or_else(|| {
        bad(format!("the amounts of {name} differ in their unit"), "convert them to one unit")
    })?;
    let amounts =
        places.into_iter().zip(numbers).sorted_unstable().dedup().map(|(_, amount)| amount).collect_vec();
    if amounts.len() != category.items.len() {
        return Err(bad(
            format!("a value of {name} has two amounts"),
            "give a value that repeats the same number each time",
        ));
    }
    (category.amounts, category.unit) = (amounts, Some(unit));
    Ok(())
}

fn number_text(item: &Value) -> Result<&str, Diagnostic> {
    let text = item.text(Code::BadPuzzle, "a number")?;
    measure(text).map(|_| text).ok_or_else(|| {
        item.error(Code::BadPuzzle, format!("{} is not a number", quote(text)))
            .hint("write one such as `9.5`")
    })
}
