//! The settings that name columns: what each is for, and what it costs.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Value};
use oddball_base::number::{Number, written};
use oddball_base::text::{Names, fold, quote, suggest};
use oddball_rules::Settings;
use oddball_sheet::sheet::Sheet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::amounts;

/// What the columns are for.
pub struct Roles {
    pub name: u32,
    pub answer: u32,
    pub weight: Option<u32>,
    pub questions: Vec<u32>,
    pub ignored: Vec<u32>,
    /// Those of the ignored that are shown with the answer.
    pub shown: Vec<u32>,
}

/// What the settings say of that.
pub struct Given {
    pub name: Option<u32>,
    pub answer: Option<u32>,
    pub weight: Option<u32>,
    pub repair: Option<u32>,
    pub repair_cost: Option<u32>,
    /// With those that are `shown`, and those of the repairs.
    pub ignored: Vec<u32>,
    pub shown: Vec<u32>,
    /// Those that a setting speaks of as tests.
    pub tests: FxHashSet<u32>,
    pub literal: Columns,
    pub sure: Columns,
    pub odds: Columns,
    /// If the penalties are a column.
    pub penalty: Option<u32>,
}

pub enum Columns {
    All,
    Listed(Vec<u32>),
}

impl Columns {
    pub fn have(&self, column: u32) -> bool {
        match self {
            Self::All => true,
            Self::Listed(columns) => columns.contains(&column),
        }
    }

    fn read(settings: &mut Settings, key: &str, sheet: &Sheet) -> Self {
        if is_all(settings, key) { Self::All } else { Self::Listed(columns(settings, key, sheet)) }
    }
}

/// A column that is headed `all` is written `[all]`.
pub fn is_all(settings: &Settings, key: &str) -> bool {
    settings.get(key).and_then(Value::as_text).is_some_and(|word| fold(word) == "all")
}

fn column(value: &Value, sheet: &Sheet) -> Result<u32, Diagnostic> {
    sheet.column(value.text(Code::BadPuzzle, "a column")?).map_err(|(message, hint)| {
        let error = value.error(Code::BadPuzzle, message).hint(hint);
        sheet.origin.other_sheets().into_iter().fold(error, Diagnostic::hint)
    })
}

fn columns(settings: &mut Settings, key: &str, sheet: &Sheet) -> Vec<u32> {
    // The characters of a matrix have numbers, and `#78-86` is a run of them.
    let run = |item: &Value| {
        let (first, last) = item.as_text()?.strip_prefix('#')?.split_once('-')?;
        let [first, last] =
            [first, last].map(|number| sheet.columns.find(&format!("#{}", number.trim_start_matches('#'))));
        Some(first?..=last?).filter(|run| !run.is_empty())
    };
    let some =
        |item: &Value| column(item, sheet).map(|own| own..=own).or_else(|error| run(item).ok_or(error));
    settings.read(key, |value| value.items().iter().map(some).flatten_ok().collect()).unwrap_or_default()
}

impl Given {
    pub fn read(settings: &mut Settings, sheet: &Sheet) -> Self {
        let [name, answer, weight, repair, repair_cost] =
            ["name", "answer", "weight", "repair", "repair cost"]
                .map(|key| settings.read(key, |value| column(value, sheet)));
        let [ignored, shown] = ["ignore", "show"].map(|key| columns(settings, key, sheet));
        let is_column =
            settings.get("penalty").and_then(Value::as_text).is_some_and(|text| written(text, '.').is_none());
        let penalty = is_column.then(|| settings.read("penalty", |value| column(value, sheet))).flatten();
        let [literal, sure, odds] =
            ["literal", "sure", "odds"].map(|key| Columns::read(settings, key, sheet));
        Self {
            name,
            answer,
            weight,
            repair,
            repair_cost,
            // Where the rows are parts to swap, their names are their repairs.
            ignored: ignored
                .iter()
                .chain(&shown)
                .copied()
                .chain(repair.filter(|&column| column > 0))
                .chain(repair_cost)
                .chain(penalty)
                .unique()
                .collect(),
            shown,
            tests: spoken_of(settings).filter_map(|name| sheet.columns.find(name.trim())).collect(),
            literal: if sheet.layout.is_literal { Columns::All } else { literal },
            sure,
            odds,
            penalty,
        }
    }

    /// Whether no setting names the column.
    pub fn is_free(&self, column: u32) -> bool {
        ![self.name, self.answer, self.weight].contains(&Some(column))
            && !self.ignored.contains(&column)
            && !self.tests.contains(&column)
    }
}

/// The names in the settings that are about tests. What is wrong with them is said when they are read.
fn spoken_of<'a>(settings: &Settings<'a>) -> impl Iterator<Item = &'a str> {
    let entries = |key| settings.get(key).and_then(Value::as_map).unwrap_or_default();
    let lists = ["readings", "literal", "sure", "odds"].into_iter().filter_map(|key| settings.get(key));
    let needs = entries("setups").iter().filter_map(|setup| Some(&setup.value.entry("for")?.value));
    let needs = needs.chain(entries("needs").iter().map(|entry| &entry.value));
    let keys = ["costs", "tolerance", "prompts", "needs", "repeat"]
        .into_iter()
        .flat_map(entries)
        .map(|entry| &*entry.key);
    lists.chain(needs).flat_map(Value::items).filter_map(Value::as_text).chain(keys).collect_vec().into_iter()
}

impl Roles {
    /// Every column that has no other role is a test.
    pub fn new(
        sheet: &Sheet,
        [name, answer]: [u32; 2],
        weight: Option<u32>,
        ignored: Vec<u32>,
        shown: Vec<u32>,
    ) -> Self {
        let idle: FxHashSet<u32> = [name, answer].iter().chain(&weight).chain(&ignored).copied().collect();
        let questions = sheet.written_columns().filter(|column| !idle.contains(column)).collect();
        Self { name, answer, weight, questions, ignored, shown }
    }
}

/// The costs of columns, by their numbers.
pub type Costs = FxHashMap<u32, Number>;

/// It is offered each entry first, and says whether that is the price of one of the `repairs`.
type Pricer<'a> = &'a mut dyn FnMut(&Entry) -> Result<bool, Diagnostic>;

pub fn costs(value: &Value, sheet: &Sheet, repairs: &Names, price: Pricer) -> Result<Costs, Diagnostic> {
    let entries = value.as_map().ok_or_else(|| {
        value.error(Code::BadPuzzle, "`costs` is not a mapping").hint("write `{COLUMN: cost, ...}`")
    })?;
    let (mut costs, mut given) = (Costs::default(), FxHashMap::default());
    for entry in entries {
        if price(entry)? {
            continue;
        }
        let column = sheet.column(entry.key.trim()).map_err(|(message, hint)| match repairs.len() {
            0 => entry.error(Code::BadPuzzle, message).hint(hint),
            _ => entry
                .error(Code::BadPuzzle, format!("{} is neither a column nor a repair", quote(&entry.key)))
                .hint(suggest(&entry.key, sheet.columns.iter().chain(repairs.iter()))),
        })?;
        if let Some(first) = given.insert(column, entry.key_span) {
            return Err(entry.repeats(first));
        }
        costs.insert(column, amounts::cost(&entry.value)?);
    }
    Ok(costs)
}
