//! A grid with its clues.

use batsat::Lit;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::{Fields, Value};
use oddball_base::source::Span;
use oddball_base::text::quote;
use oddball_rules::Settings;

use super::grid::{Grid, Item};
use super::sat::{Sat, Stop};
use super::statement::Statement;
use super::{amounts, parse, ranks};

#[derive(Clone)]
pub struct Clues {
    pub grid: Grid,
    pub list: Vec<Clue>,
    /// The values whose holders are to be found; none for the whole grid.
    pub find: Vec<Item>,
}

#[derive(Clone)]
pub struct Clue {
    pub statement: Statement,
    pub text: String,
    pub span: Span,
}

impl Clues {
    pub fn read(settings: &mut Settings) -> Result<Self, Error> {
        settings.require("categories", "{name: [Ann, Bo], pet: [cat, dog]}");
        let grid = settings
            .get("categories")
            .map(Grid::read)
            .transpose()
            .map_err(|errors| settings.findings.extend(errors));
        let Ok(Some(mut grid)) = grid else { return Err(Error(std::mem::take(&mut settings.findings))) };
        settings.read("amounts", |value| amounts::read(&mut grid, value));
        // A mistyped `order` is one error, not one more for each clue that needs it.
        grid.order = settings.get("order").map(|_| {
            let category =
                |value: &Value| grid.category_named(value.text(Code::BadPuzzle, "a category")?, value.span);
            settings.read("order", category).unwrap_or(0)
        });
        let items = |name| settings.get(name).map_or(&[][..], Value::items);
        let (list, mut errors): (Vec<_>, Vec<_>) =
            items("clues").iter().map(|value| Clue::read(&grid, value)).partition_result();
        let (find, unknown): (Vec<_>, Vec<_>) =
            items("find").iter().map(|value| sought(&grid, value)).partition_result();
        errors.extend(unknown);
        settings.findings.extend(errors);
        settings.check()?;
        let disorder = settings.get("order").and_then(|order| ranks::disorder(&grid, order.span));
        let miscounts = ranks::miscounts(&grid, list.iter().map(|clue| (&clue.statement, clue.span)));
        disorder.into_iter().chain(miscounts).for_each(|error| settings.doubt(error));
        Ok(Self { grid, list, find })
    }

    /// The solver, and a literal for each clue.
    pub fn encode<'a>(&'a self, stop: Stop<'a>) -> (Sat<'a>, Vec<Lit>) {
        let mut sat = Sat::new(&self.grid, stop);
        let literals = self.list.iter().map(|clue| sat.encode(&clue.statement)).collect();
        (sat, literals)
    }

    pub fn hold_in(&self, solution: &[u16]) -> bool {
        self.list.iter().all(|clue| clue.statement.holds(&self.grid, solution))
    }

    /// Checks a solution of the solver's against the grid and the clues, by the plain evaluator.
    pub fn confirm(&self, solution: &[u16]) -> Result<(), Diagnostic> {
        if self.grid.is_filled_by(solution) && self.hold_in(solution) {
            return Ok(());
        }
        Err(Diagnostic::new(Code::BadClue, "the solver and the evaluator disagree on a solution")
            .hint("this is a fault in oddball; please report it with the file"))
    }
}

impl Clue {
    fn read(grid: &Grid, mut value: &Value) -> Result<Self, Diagnostic> {
        if let Some(entries) = value
            .as_map()
            .filter(|entries| entries.iter().any(|entry| entry.key.eq_ignore_ascii_case("clue")))
        {
            let mut errors = Vec::new();
            value = Fields::read(entries, &[&["clue"], &["note"]], &mut errors).get("clue").unwrap_or(value);
            errors.into_iter().try_for_each(Err)?;
        }
        let statement = parse::statement(grid, value, Code::BadClue)?;
        Ok(Self { statement, text: value.as_text().unwrap_or_default().to_owned(), span: value.span })
    }
}

fn sought(grid: &Grid, value: &Value) -> Result<Item, Diagnostic> {
    let text = value.text(Code::BadPuzzle, "a value")?;
    match grid.item(text) {
        Ok((item, "")) => Ok(item),
        Ok(_) => Err(value
            .error(Code::BadPuzzle, format!("{} is not one value", quote(text)))
            .hint("write a list, such as `[zebra, water]`")),
        Err(miss) => Err(value.error(Code::BadPuzzle, miss.message).hint(miss.hint)),
    }
}
