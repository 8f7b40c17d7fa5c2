//! The settings that say what the cells mean, and what a test needs and is called.

use std::borrow::Cow;

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Fields, Value};
use oddball_base::number::Number;
use oddball_base::text::{Names, fold, plain_dashes, quote, uncurled};
use oddball_rules::{Settings, whole_number};
use oddball_sheet::quantity::{self, Marks, Tolerance};
use oddball_sheet::sheet::Sheet;
use rustc_hash::FxHashMap;

use super::amounts;
use super::roles::Roles;

/// Columns go by their numbers in the sheet.
pub struct Meaning<'a> {
    pub either: Option<&'a str>,
    /// Whether that separator also cuts inside a word, as a stored strategy may expect.
    pub cuts_words: bool,
    pub blank: Option<&'a str>,
    pub unknown: Names,
    /// The marks of a test that cannot be made. Such a cell says nothing of its column, so it is read as a gap.
    inapplicable: Names,
    /// Whether `?` and the like mean "not recorded". `unknown: []` says that they do not.
    pub has_usual_marks: bool,
    match_case: bool,
    pub readings: Readings,
    pub tolerances: FxHashMap<u32, Tolerated<'a>>,
    pub setups: Vec<Needed>,
    pub prompts: FxHashMap<u32, &'a str>,
    pub repeats: FxHashMap<u32, u64>,
}

pub enum Readings {
    /// Every column of numbers.
    All,
    /// These, and any other that holds measurements.
    Also(Vec<u32>),
    None,
}

pub struct Tolerated<'a> {
    pub by: Tolerance,
    /// Empty if none is given.
    pub unit: String,
    pub entry: &'a Entry,
}

pub struct Needed {
    pub name: String,
    pub cost: Number,
    pub columns: Vec<u32>,
}

impl<'a> Meaning<'a> {
    pub fn read(settings: &mut Settings<'a>, sheet: &Sheet, roles: &Roles) -> Self {
        let tests = Tests { sheet, roles };
        let readings = settings.read("readings", |value| match value.as_text().map(fold) {
            Some(word) if word == "all" && tests.find("all").is_err() => Ok(Readings::All),
            _ => {
                tests.listed(value).map(|it| if it.is_empty() { Readings::None } else { Readings::Also(it) })
            }
        });
        let unknown = settings.read("unknown", marks);
        let prompt = |entry: &'a Entry| entry.value.text(Code::BadPuzzle, "the words to show").map(uncurled);
        Self {
            either: settings.text("either").filter(|separator| !separator.is_empty()),
            blank: settings.text("blank").filter(|meaning| !meaning.is_empty()),
            cuts_words: settings.is_literal,
            has_usual_marks: unknown.as_ref().is_none_or(|marks| marks.len() > 0),
            unknown: unknown.unwrap_or_default(),
            inapplicable: settings.read("inapplicable", marks).unwrap_or_default(),
            match_case: sheet.match_case,
            readings: readings.unwrap_or(Readings::Also(Vec::new())),
            tolerances: (settings.read("tolerance", |value| tests.mapped(value, "5%", tolerance)))
                .unwrap_or_default(),
            repeats: (settings
                .read("repeat", |value| tests.mapped(value, "3", |entry| whole_number(&entry.value, 1))))
            .unwrap_or_default(),
            setups: settings.read("setups", |value| setups(value, &tests)).unwrap_or_default(),
            prompts: settings
                .read("prompts", |value| tests.mapped(value, "words", prompt))
                .unwrap_or_default(),
        }
    }

    /// Whether `text` is a mark for a cell that holds no value.
    pub fn is_unknown(&self, text: &str) -> bool {
        self.is_among(&self.unknown, text) || self.is_among(&self.inapplicable, text)
    }

    /// The rows on which the test of a column cannot be made. `plain` takes the markup from a cell.
    pub fn inapplicable_rows(&self, sheet: &Sheet, column: u32, plain: fn(&str) -> Cow<str>) -> Vec<u32> {
        let rows = (0..sheet.rows()).take_while(|_| self.inapplicable.len() > 0);
        let is_marked =
            |cell| [cell, &*plain(cell)].iter().any(|text| self.is_among(&self.inapplicable, text));
        rows.filter(|&row| is_marked(sheet.cell(row, column))).map(|row| row as u32).collect()
    }

    fn is_among(&self, marks: &Names, text: &str) -> bool {
        // A number has no other letter case, and there may be millions.
        let is_loose = !self.match_case && !text.starts_with(|c: char| c.is_ascii_digit());
        let has = |text: &str| marks.find_exact(text).is_some() || is_loose && marks.find(text).is_some();
        marks.len() > 0 && (has(text) || has(&plain_dashes(text)))
    }

    /// A cell, or for an empty one what `blank` says it means; `None` if it may show anything.
    pub fn known<'c>(&'c self, cell: &'c str) -> Option<&'c str> {
        match self.blank.filter(|_| cell.is_empty()) {
            _ if self.is_unknown(cell) => None,
            Some(meaning) => (fold(meaning) != "any" && !self.is_unknown(meaning)).then_some(meaning),
            None => Some(cell),
        }
    }
}

/// A lone `""` is the empty cell, as it is in a list.
fn marks(value: &Value) -> Result<Names, Diagnostic> {
    let items = value.as_list().unwrap_or(std::slice::from_ref(value));
    items.iter().map(|item| item.text(Code::BadPuzzle, "a mark such as `\"?\"`").map(uncurled)).collect()
}

fn tolerance(entry: &Entry) -> Result<Tolerated<'_>, Diagnostic> {
    let text = entry.value.text(Code::BadPuzzle, "an amount or a percentage")?;
    let size = ["±", "+-", "+/-"].iter().find_map(|sign| text.strip_prefix(sign)).unwrap_or(text);
    let read = quantity::read_number(size, Marks::Plain).ok().and_then(|(size, unit)| {
        let by = Tolerance::new(size, unit == "%")?;
        Some(Tolerated { by, unit: unit.replace('%', ""), entry })
    });
    read.ok_or_else(|| {
        let error = entry.value.error(Code::BadPuzzle, format!("{} is not a tolerance", quote(text)));
        error.hint("write an amount such as `0.1`, or a percentage up to `100%`")
    })
}

fn setups(value: &Value, tests: &Tests) -> Result<Vec<Needed>, Diagnostic> {
    const HINT: &str = "write `setups: {NAME: {cost: 10, for: [TEST, ...]}}`";
    let shapeless = |value: &Value| value.error(Code::BadPuzzle, "this is not a mapping").hint(HINT);
    let mut given = FxHashMap::default();
    let setup = |entry: &Entry| {
        if let Some(first) = given.insert(fold(&entry.key), entry.key_span) {
            return Err(entry.repeats(first));
        }
        let mut errors = Vec::new();
        let entries = entry.value.as_map().ok_or_else(|| shapeless(&entry.value))?;
        let fields = Fields::read(entries, &[&["cost"], &["for"]], &mut errors);
        errors.into_iter().next().map_or(Ok(()), Err)?;
        let field = |name| {
            let message = format!("the set-up {} lacks `{name}`", quote(&entry.key));
            fields.get(name).ok_or_else(|| entry.error(Code::BadPuzzle, message).hint(HINT))
        };
        let (cost, columns) = (amounts::cost(field("cost")?)?, tests.listed(field("for")?)?);
        Ok(Needed { name: entry.key.trim().to_owned(), cost, columns })
    };
    value.as_map().ok_or_else(|| shapeless(value))?.iter().map(setup).collect()
}

/// Finds the columns that a setting names. One that is ignored may keep its settings.
struct Tests<'s> {
    sheet: &'s Sheet,
    roles: &'s Roles,
}

impl Tests<'_> {
    fn find(&self, name: &str) -> Result<u32, (String, String)> {
        let column = self.sheet.column(name.trim())?;
        let is_test =
            self.roles.questions.binary_search(&column).is_ok() || self.roles.ignored.contains(&column);
        is_test.then_some(column).ok_or_else(|| {
            let message = format!("{} is not a test: it is the name, the answer or the weight", quote(name));
            (
                message,
                "leave it out here; if it is a test, set `name` to the column that names a row".to_owned(),
            )
        })
    }

    fn listed(&self, value: &Value) -> Result<Vec<u32>, Diagnostic> {
        let one = |item: &Value| {
            let found = self.find(item.text(Code::BadPuzzle, "a column")?);
            found.map_err(|(message, hint)| item.error(Code::BadPuzzle, message).hint(hint))
        };
        value.items().iter().map(one).collect()
    }

    fn mapped<'v, T>(
        &self,
        value: &'v Value,
        example: &str,
        read: impl Fn(&'v Entry) -> Result<T, Diagnostic>,
    ) -> Result<FxHashMap<u32, T>, Diagnostic> {
        let entries = value.as_map().ok_or_else(|| {
            value
                .error(Code::BadPuzzle, "this is not a mapping")
                .hint(format!("write `{{COLUMN: {example}, ...}}`"))
        })?;
        let (mut given, mut mapped) = (FxHashMap::default(), FxHashMap::default());
        for entry in entries {
            let column = self
                .find(&entry.key)
                .map_err(|(message, hint)| entry.error(Code::BadPuzzle, message).hint(hint))?;
            if let Some(first) = given.insert(column, entry.key_span) {
                return Err(entry.repeats(first));
            }
            mapped.insert(column, read(entry)?);
        }
        Ok(mapped)
    }
}
