//! A grid with its clues.

use batsat::Lit;
use itertools::Itertools;

use super::grid::{Grid, Item};
use super::measure::leading_number;
use super::parse;
use super::sat::Sat;
use super::statement::{Statement, Term};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::{Fields, Value};
use crate::puzzle::Settings;
use crate::source::Span;
use crate::text::{Names, quote, some_of, suggest};

pub struct Clues {
    pub grid: Grid,
    pub list: Vec<Clue>,
    /// The values whose holders are to be found; none for the whole grid.
    pub find: Vec<Item>,
}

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
        let names: Names = grid.categories.iter().map(|category| &category.name).collect();
        // A mistyped `order` is one error, not one more for each clue that needs it.
        grid.order = settings.get("order").map(|_| {
            let order = settings.read("order", |value| {
                let name = value.text(Code::BadPuzzle, "a category")?;
                let unknown = || {
                    value
                        .error(Code::BadPuzzle, format!("there is no category {}", quote(name)))
                        .hint(suggest(name, names.iter()))
                };
                names.find(name).ok_or_else(unknown)
            });
            order.unwrap_or(0) as usize
        });
        let items = |name| settings.get(name).map_or(&[][..], Value::items);
        let (list, mut errors): (Vec<_>, Vec<_>) =
            items("clues").iter().map(|value| Clue::read(&grid, value)).partition_result();
        let (find, unknown): (Vec<_>, Vec<_>) =
            items("find").iter().map(|value| sought(&grid, value)).partition_result();
        errors.extend(unknown);
        settings.findings.extend(errors);
        settings.check()?;
        let clues = Self { grid, list, find };
        settings.findings.extend(clues.doubtful_ranks());
        Ok(clues)
    }

    /// A warning for each category that looks like numbers, yet counts by rank in some clue's arithmetic.
    fn doubtful_ranks(&self) -> impl Iterator<Item = Diagnostic> {
        let uses = self.list.iter().flat_map(|clue| {
            clue.statement.terms().into_iter().filter_map(|term| match *term {
                Term::Of { category, by_rank: false, .. } => Some((category, clue.span)),
                _ => None,
            })
        });
        uses.unique_by(|&(category, _)| category).filter_map(|(category, span)| {
            let category = &self.grid.categories[category];
            let names = category.items.clone().map(|item| &self.grid.items[item].name);
            let numbers: Vec<_> =
                names.clone().map(|name| Some(leading_number(name)?.0)).collect::<Option<_>>()?;
            (numbers != category.amounts).then(|| {
                let ranks =
                    some_of(names.zip(1..).map(|(name, rank)| format!("{} is {rank}", quote(name))), 3);
                let message = format!("the values of {} count by rank here: {ranks}", quote(&category.name));
                let hint = "to count by amount, write every value as a decimal number of one unit";
                Diagnostic::new(Code::CountedByRank, message).at(span).hint(hint)
            })
        })
    }

    /// The solver, and a literal for each clue.
    pub fn encode(&self) -> (Sat<'_>, Vec<Lit>) {
        let mut sat = Sat::new(&self.grid);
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
