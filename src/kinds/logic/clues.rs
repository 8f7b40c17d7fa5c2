//! A grid with its clues, and their solutions.

use batsat::Lit;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::grid::{Grid, Item};
use super::parse;
use super::sat::Sat;
use super::statement::Statement;
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::{Fields, Value};
use crate::puzzle::Settings;
use crate::source::Span;
use crate::text::{Names, quote, suggest};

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
        Ok(Self { grid, list, find })
    }

    /// The solver, and a literal for each clue.
    pub fn encode(&self) -> (Sat<'_>, Vec<Lit>) {
        let mut sat = Sat::new(&self.grid);
        let literals = self.list.iter().map(|clue| sat.encode(&clue.statement)).collect();
        (sat, literals)
    }

    /// Checks a solution of the solver's against the grid and the clues, by the plain evaluator.
    pub fn confirm(&self, solution: &[u16]) -> Result<(), Diagnostic> {
        let grid = &self.grid;
        let fills_grid = solution.len() == grid.size * grid.categories.len()
            && grid.attributes().all(|item| grid.holders(solution, item).count() == grid.items[item].count);
        if fills_grid && self.list.iter().all(|clue| clue.statement.holds(grid, solution)) {
            return Ok(());
        }
        Err(Diagnostic::new(Code::BadClue, "the solver and the evaluator disagree on a solution")
            .hint("this is a fault in oddball; please report it with the file"))
    }

    /// Solutions that exchanges of two values lead to from `first`, stopping after `most`. Where clues are
    /// too few, this shows it a hundred times sooner than the solver.
    fn reachable(&self, first: Vec<u16>, most: usize) -> Vec<Vec<u16>> {
        let width = self.grid.categories.len();
        let (mut seen, mut found, mut next) = (FxHashSet::from_iter([first.clone()]), vec![first], 0);
        while let Some(mut solution) = found.get(next).filter(|_| found.len() <= most).cloned() {
            for (category, [a, b]) in (1..width).cartesian_product(self.grid.entities().array_combinations())
            {
                solution.swap(a * width + category, b * width + category);
                if self.list.iter().all(|clue| clue.statement.holds(&self.grid, &solution))
                    && seen.insert(solution.clone())
                {
                    found.push(solution.clone());
                }
                solution.swap(a * width + category, b * width + category);
            }
            next += 1;
        }
        found.sort_unstable();
        found
    }

    /// The solutions in order, or more than `most` of them if there are that many.
    ///
    /// Each solution is ruled out by a clause once found, and those clauses slow the solver. So when a
    /// region of the solutions has yielded a batch, it is halved, and the other half's clauses are retired.
    pub fn solutions(&self, most: usize) -> Result<Vec<Vec<u16>>, Diagnostic> {
        const BATCH: usize = 128;
        let (mut sat, clues) = self.encode();
        clues.into_iter().for_each(|clue| sat.require([clue]));
        if let Some(many) =
            sat.solve(&[]).map(|first| self.reachable(first, most)).filter(|found| found.len() > most)
        {
            return many.iter().try_for_each(|solution| self.confirm(solution)).map(|()| many);
        }
        let width = self.grid.categories.len();
        let cell = |sat: &Sat, solution: &[u16], index: usize| sat.has(index / width, solution[index].into());
        let (mut done, mut count, mut regions) = (Vec::new(), 0, vec![(Vec::new(), Vec::<Vec<u16>>::new())]);
        while let Some((mut assumed, mut found)) = regions.pop() {
            let active = sat.fresh();
            let rule_out = |sat: &mut Sat, solution: &[u16]| {
                let differs = (0..solution.len()).map(|index| !cell(sat, solution, index)).collect_vec();
                sat.require(differs.into_iter().chain([!active]));
            };
            found.iter().for_each(|solution| rule_out(&mut sat, solution));
            assumed.push(active);
            while found.len() < BATCH
                && count <= most
                && let Some(solution) = sat.solve(&assumed)
            {
                self.confirm(&solution)?;
                rule_out(&mut sat, &solution);
                found.push(solution);
                count += 1;
            }
            sat.require(assumed.pop().map(|active| !active));
            if found.len() < BATCH || count > most {
                done.extend(found);
                continue;
            }
            let sharing =
                |&index: &usize| found.iter().filter(|solution| solution[index] == found[0][index]).count();
            let index =
                (0..found[0].len()).min_by_key(|index| sharing(index).abs_diff(BATCH / 2)).unwrap_or(0);
            let (pivot, value) = (cell(&sat, &found[0], index), found[0][index]);
            let (with, without) = found.into_iter().partition(|solution| solution[index] == value);
            regions.extend(
                [(!pivot, without), (pivot, with)]
                    .map(|(side, found)| ([&assumed[..], &[side]].concat(), found)),
            );
        }
        done.sort_unstable();
        Ok(done)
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
