//! What each column looks like, beside what the settings say of it. The warnings are judged on this.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::document::Value;
use crate::kinds::table::column::Column;
use crate::kinds::table::meaning::Meaning;
use crate::kinds::table::quantity::{self, Marks};
use crate::kinds::table::roles::Roles;
use crate::kinds::table::spreadsheet::remedy::Remedy;
use crate::kinds::table::spreadsheet::sheet::Sheet;
use crate::number::Number;
use crate::puzzle::Settings;
use crate::text::{fold, uncurled};

pub struct Survey<'a> {
    pub sheet: &'a Sheet,
    pub roles: &'a Roles,
    pub meaning: &'a Meaning<'a>,
    settings: &'a Settings<'a>,
    profiles: Vec<Profile<'a>>,
}

#[derive(Default)]
pub struct Profile<'a> {
    /// Whether the column was read as measurements.
    pub is_reading: bool,
    /// The distinct cells that say something, and how many rows hold one.
    pub values: Vec<Cell<'a>>,
    pub known: usize,
    /// The distinct cells that look like "not recorded", but are not listed as `unknown`.
    pub marks: Vec<Cell<'a>>,
}

pub struct Cell<'a> {
    pub text: &'a str,
    /// The first that holds it.
    pub row: usize,
    pub shape: Shape,
    /// Empty if there is none.
    pub unit: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Words,
    Number(Number),
    Range,
}

impl<'a> Survey<'a> {
    pub fn new(
        settings: &'a Settings<'a>,
        sheet: &'a Sheet,
        roles: &'a Roles,
        meaning: &'a Meaning<'a>,
        tests: &[Column],
    ) -> Self {
        // A reading holds no surprise further down, and may have millions of numbers.
        const SAMPLE: usize = 500;
        let profile = |column| match roles.questions.binary_search(&column) {
            Ok(test) if tests[test].reading.is_some() => {
                Profile { is_reading: true, ..Profile::of(sheet, column, sheet.rows().min(SAMPLE), meaning) }
            }
            Err(_) if column > 0 => Profile::default(),
            _ => Profile::of(sheet, column, sheet.rows(), meaning),
        };
        Self { sheet, roles, meaning, settings, profiles: (0..sheet.columns.len()).map(profile).collect() }
    }

    pub fn is_set(&self, setting: &str) -> bool {
        self.settings.get(setting).is_some()
    }

    pub fn listed(&self, setting: &str) -> Vec<&'a str> {
        let items = self.settings.get(setting).map_or(&[][..], Value::items);
        items.iter().filter_map(Value::as_text).map(uncurled).collect()
    }

    pub fn heading(&self, column: u32) -> &'a str {
        self.sheet.columns.name(column)
    }

    pub fn profile(&self, column: u32) -> &Profile<'a> {
        &self.profiles[column as usize]
    }

    /// Whether a word of the heading is among `words`, which spaces part.
    pub fn is_headed(&self, column: u32, words: &str) -> bool {
        let heading = fold(self.heading(column));
        heading.split(|c: char| !c.is_alphanumeric()).any(|word| words.split(' ').contains(&word))
    }

    pub fn ignoring(&self, column: u32) -> Remedy {
        self.roles.ignoring(self.sheet, column)
    }
}

impl<'a> Cell<'a> {
    fn new(text: &'a str, row: usize) -> Self {
        let (shape, unit) =
            quantity::read(text, Marks::Either).map_or((Shape::Words, String::new()), |quantity| {
                let ends = [quantity.band.low, quantity.band.high].map(|cut| cut.number());
                (ends[0].filter(|_| ends[0] == ends[1]).map_or(Shape::Range, Shape::Number), quantity.unit)
            });
        Self { text, row, shape, unit }
    }

    pub fn is_numeric(&self) -> bool {
        self.shape != Shape::Words
    }
}

impl<'a> Profile<'a> {
    fn of(sheet: &'a Sheet, column: u32, rows: usize, meaning: &Meaning) -> Self {
        let mut profile = Self::default();
        let mut is_known = FxHashMap::default();
        for row in 0..rows {
            let text = sheet.cell(row, column);
            profile.known += *is_known.entry(text).or_insert_with(|| {
                if text.is_empty() || meaning.is_unknown(text) {
                    return 0;
                }
                let is_mark = is_mark(text);
                let list = if is_mark { &mut profile.marks } else { &mut profile.values };
                list.push(Cell::new(text, row));
                usize::from(!is_mark)
            });
        }
        // Among several numbers a dash is a gap, where among signs it is an outcome.
        let is_dash = |cell: &Cell| ["-", "--", "–", "—", "."].contains(&cell.text);
        let others = profile.values.iter().filter(|cell| !is_dash(cell));
        if others.clone().count() > 2 && others.clone().all(Cell::is_numeric) {
            profile.marks.extend(profile.values.extract_if(.., |cell| is_dash(cell)));
        }
        profile
    }

    /// Whether it could be a reading.
    pub fn is_numeric(&self) -> bool {
        !self.values.is_empty() && self.values.iter().all(Cell::is_numeric) && self.units().all_equal()
    }

    pub fn units(&self) -> impl Iterator<Item = &str> {
        self.values.iter().map(|cell| &*cell.unit).filter(|unit| !unit.is_empty())
    }

    /// The distinct values, if all are numbers.
    pub fn numbers(&self) -> Option<Vec<Number>> {
        let number = |cell: &Cell| if let Shape::Number(value) = cell.shape { Some(value) } else { None };
        self.values.iter().map(number).collect::<Option<Vec<_>>>().filter(|numbers| !numbers.is_empty())
    }

    pub fn has_decimals(&self) -> bool {
        self.numbers().is_some() && self.values.iter().any(|cell| cell.text.contains(['.', ',']))
    }

    pub fn is_all_different(&self) -> bool {
        self.values.len() == self.known
    }

    /// Whether the cells count the rows, as `0, 1, 2` or `r1, r2, r3` do.
    pub fn counts_rows(&self) -> bool {
        let parts = |cell: &Cell<'a>| {
            let stem = cell.text.trim_end_matches(|c: char| c.is_ascii_digit());
            Some((stem, cell.text[stem.len()..].parse::<u64>().ok()?))
        };
        let follows = |(a, b): (&Cell<'a>, &Cell<'a>)| {
            parts(a).zip(parts(b)).is_some_and(|((stem, number), next)| {
                stem == next.0 && !stem.ends_with(['.', ',']) && next.1.checked_sub(number) == Some(1)
            })
        };
        self.known > 1 && self.is_all_different() && self.values.iter().tuple_windows().all(follows)
    }
}

/// `missing` and `none` are not here, as a part can be seen to be so. Nor is `Na`, which is sodium.
fn is_mark(cell: &str) -> bool {
    const WORDS: [&str; 20] = [
        "n/a",
        "k.a.",
        "n.a.",
        "n.a",
        "<na>",
        "nan",
        "null",
        "n/d",
        "n.d.",
        "unknown",
        "unk",
        "not known",
        "not recorded",
        "not measured",
        "no data",
        "tbd",
        "variable",
        "varies",
        "#n/a",
        "#spill!",
    ];
    let is_formula_error = cell.starts_with('#') && cell.ends_with(['!', '?']) || cell.starts_with("Err:5");
    // Either of two states, as a matrix of characters writes it.
    let is_set = cell.len() > 3 && cell.starts_with('{') && cell.ends_with('}');
    matches!(cell, "NA" | "na")
        || cell.bytes().all(|byte| byte == b'?')
        || WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
        || is_formula_error
        || is_set
}
