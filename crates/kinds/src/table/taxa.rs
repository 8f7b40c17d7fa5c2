//! A character matrix as a table: a taxon is a row, and a character is a test. Its cells say what they mean, so nothing
//! is inferred. The sheet that stands for it lets the settings name its columns.

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::number::{self, Number};
use oddball_base::source::Source;
use oddball_base::text::{fold, quote};
use oddball_rules::{Band, Settings};
use oddball_sheet::open::Opened;
use oddball_sheet::quantity::Marks;
use oddball_sheet::record::Record;
use oddball_sheet::sheet::Sheet;
use oddball_taxa::{Cell, Character, Matrix, Scale, delta, nexus, sdd};
use rustc_hash::FxHashMap;

use super::choices::Choices;
use super::column::{Column, Control};
use super::meaning::Tolerated;
use super::reading::Reading;
use super::roles::{Costs, Given};

pub const DELTA_FILES: [&str; 3] = delta::FILES;

/// The settings that say how to read the cells of a spreadsheet.
const NOT_FOR_MATRICES: [&str; 14] = [
    "sheet",
    "table",
    "header",
    "transposed",
    "literal",
    "either",
    "blank",
    "unknown",
    "readings",
    "inapplicable",
    "odds",
    "repeat",
    "repair",
    "lies",
];

type Reader = fn(&Arc<Source>) -> Result<Matrix, Diagnostic>;

/// What `file` leads to.
enum Named {
    Spreadsheet(Opened),
    Matrix(Opened, Reader),
    Delta([Result<Opened, Diagnostic>; 3]),
}

fn named(settings: &mut Settings, path: &Value) -> Result<Named, Diagnostic> {
    let opened = settings.bytes(path);
    let last_name = path.as_text().and_then(|path| path.rsplit(['/', '\\']).next()).unwrap_or_default();
    match opened {
        Ok(opened) if !DELTA_FILES.contains(&&*fold(last_name)) => {
            let head = &Source::decode("", &opened.1[..opened.1.len().min(4096)]).text;
            Ok(match () {
                () if nexus::is_in(head) => Named::Matrix(opened, nexus::read),
                () if sdd::is_in(head) => Named::Matrix(opened, sdd::read),
                () => Named::Spreadsheet(opened),
            })
        }
        _ => match (DELTA_FILES.map(|name| delta_file(settings, name, opened.is_ok())), opened) {
            ([Err(_), Err(_), Err(_)], Err(error)) => Err(error),
            // A spreadsheet may happen to have one of those names.
            ([Err(_), Err(_), _] | [Err(_), _, Err(_)] | [_, Err(_), Err(_)], Ok(opened))
                if !opened.1.trim_ascii_start().starts_with(b"*") =>
            {
                Ok(Named::Spreadsheet(opened))
            }
            (files, _) => Ok(Named::Delta(files)),
        },
    }
}

/// DOS wrote their names in capitals.
fn delta_file(settings: &Settings, name: &str, is_beside: bool) -> Result<Opened, Diagnostic> {
    let near = |name: &str| settings.bytes_near(name, is_beside);
    near(name).or_else(|error| near(&name.to_uppercase()).map_err(|_| error))
}

/// It reads all the files of the matrix, but makes nothing of them.
pub fn is_matrix(settings: &mut Settings, path: &Value) -> bool {
    matches!(named(settings, path), Ok(Named::Matrix(..) | Named::Delta(_)))
}

/// The matrix that `file` names, or else the file as it was read, if there is one.
pub fn open(settings: &mut Settings) -> Result<Result<Matrix, Option<Opened>>, Diagnostic> {
    let Some(path) = settings.get("file").filter(|_| settings.get("csv").is_none()) else {
        return Ok(Err(None));
    };
    let decode =
        |(name, bytes): Opened| Source::from_bytes(&name, &bytes).map_err(|error| error.at(path.span));
    let matrix = match named(settings, path)? {
        Named::Spreadsheet(opened) => return Ok(Err(Some(opened))),
        Named::Matrix(opened, read) => read(&decode(opened).inspect(|source| settings.take_in(source))?)?,
        Named::Delta(files) => {
            let lacking = |error: Diagnostic| {
                error.at(path.span).note("a DELTA data set has the files `specs`, `chars` and `items`")
            };
            // Windows-1252 is DELTA's own encoding, so that needs no warning.
            let [specs, chars, items] =
                files.map(|file| decode(file.map_err(lacking)?).map(|own| Source::new(&own.name, &own.text)));
            let files = [specs?, chars?, items?];
            files.iter().for_each(|file| settings.take_in(file));
            delta::read(&files)?
        }
    };
    let is_spelt_out = settings.get("cases").is_some() && settings.choice("cases") != "rows";
    match NOT_FOR_MATRICES
        .into_iter()
        .find(|key| settings.get(key).is_some())
        .or(is_spelt_out.then_some("cases"))
    {
        Some(key) => {
            Err(settings.error(key, format!("`{key}` is not for a character matrix")).hint("leave it out"))
        }
        None => Ok(Ok(matrix)),
    }
}

/// The first column has the taxa, so a character's column is its number. Any abundances come last.
pub fn sheet(matrix: &Matrix) -> Sheet {
    let has_abundances = matrix.taxa.iter().any(|taxon| taxon.abundance.is_some());
    let heading = |own: &str| {
        let is_taken = matrix.characters.iter().any(|character| fold(&character.name) == own);
        if is_taken { format!("{own} #0") } else { own.to_owned() }
    };
    let mut header = Record::default();
    header.push(&heading("taxon"), Default::default());
    matrix.characters.iter().for_each(|character| header.push(&character.name, character.place));
    if has_abundances {
        header.push(&heading("abundance"), Default::default());
    }
    let rows = matrix.taxa.iter().map(|taxon| {
        let mut row = Record::default();
        row.push(&taxon.name, taxon.place);
        taxon
            .cells
            .iter()
            .zip(&matrix.characters)
            .for_each(|(cell, own)| row.push(&text(cell, own), taxon.place));
        taxon.abundance.inspect(|&abundance| row.push(&exactly(abundance), taxon.place));
        row
    });
    let mut sheet = Sheet::of(matrix.sources.clone(), header, rows.collect());
    for (character, number) in matrix.characters.iter().zip(1..) {
        let name = &character.name;
        for alias in
            [format!("#{number}"), name.replace('<', "(").replace('>', ")"), name.replace(['<', '>'], "")]
        {
            sheet.columns.alias(&alias, number);
        }
    }
    sheet
}

fn exactly(number: Number) -> String {
    if number::can_show(number) { number::show(number) } else { number.to_string() }
}

fn text(cell: &Cell, character: &Character) -> String {
    match cell {
        Cell::Unknown | Cell::Inapplicable => String::new(),
        Cell::States(states) => {
            oddball_base::text::some_of(states.iter().map(|&own| &character.states()[own as usize]), 4)
        }
        Cell::Range(band) => band.to_string(),
        Cell::Text(text) => text.to_string(),
    }
}

/// What the matrix itself says of its columns, where no setting does.
pub fn add_roles(matrix: &Matrix, sheet: &Sheet, given: &mut Given, costs: &mut Option<Costs>) {
    for (character, column) in matrix.characters.iter().zip(1..) {
        given.ignored.extend(matches!(character.scale, Scale::Text).then_some(column));
        character.cost.inspect(|&cost| _ = costs.get_or_insert_default().entry(column).or_insert(cost));
    }
    let last = matrix.characters.len() as u32 + 1;
    if sheet.written_columns().contains(&last) {
        given.weight = given.weight.or((!given.ignored.contains(&last)).then_some(last));
        given.ignored.extend((given.weight != Some(last)).then_some(last));
    }
}

/// The test of a column, where those that are `asked` are the tests.
pub fn test(
    matrix: &Matrix,
    column: u32,
    asked: &[u32],
    tolerance: Option<&Tolerated>,
) -> Result<(Column, Option<Choices>), Diagnostic> {
    let number = (column as usize).wrapping_sub(1);
    let character = matrix.characters.get(number).ok_or_else(|| {
        Diagnostic::new(Code::BadPuzzle, "the names of the taxa would be a test").hint("leave `name` out")
    })?;
    let cells = || matrix.taxa.iter().map(|taxon| &taxon.cells[number]);
    let mut test =
        Column { subject: matrix.is_prose.then(|| character.subject.clone()), ..Column::default() };
    let mut never = cells().map(|cell| *cell == Cell::Inapplicable).collect_vec();
    for control in &character.controls {
        match asked.binary_search(&(control.character as u32 + 1)) {
            Ok(column) => {
                test.controls.push(Control { column: column as u32, values: control.states.clone() })
            }
            // Nothing can then show that it applies, unless the description does.
            Err(_) => {
                for (never, taxon) in never.iter_mut().zip(&matrix.taxa) {
                    let own = &taxon.cells[control.character];
                    *never |= own.meets(&control.states)
                        || *own == Cell::Unknown && taxon.cells[number] == Cell::Unknown;
                }
            }
        }
    }
    test.inapplicable = never.into_iter().positions(|never| never).map(|row| row as u32).collect();
    let rows = Vec::from_iter(0..matrix.taxa.len() as u32);
    let Scale::Numbers(unit) = &character.scale else {
        if let Some(Tolerated { entry, .. }) = tolerance {
            return Err(entry
                .error(Code::BadPuzzle, format!("{} is not a number", quote(&character.name)))
                .hint("leave it out"));
        }
        test.values = character.states().iter().collect();
        let (mut sets, mut numbers) = (Vec::new(), FxHashMap::default());
        let of_row = cells().map(|cell| {
            let set = if let Cell::States(states) = cell { Some(states.to_vec()) } else { None };
            *numbers.entry(set).or_insert_with_key(|set| {
                sets.push(set.clone());
                sets.len() as u32 - 1
            })
        });
        let of_row = of_row.collect();
        let choices = Choices::new(sets, of_row, test.values.len());
        return Ok((test, Some(choices)));
    };
    let band = |cell: &Cell| match (cell, tolerance) {
        (Cell::Range(band), Some(Tolerated { by, entry, .. })) => by
            .widen(**band)
            .map_err(|problem| entry.error(Code::BadPuzzle, format!("a cell {}", problem.words().0))),
        (Cell::Range(band), None) => Ok(**band),
        _ => Ok(Band::ALL),
    };
    let bands: Vec<Band> = cells().map(band).try_collect()?;
    test.reading = Some(Reading::new(&bands, &rows, unit.clone(), Marks::Plain));
    Ok((test, None))
}
