//! The search for puzzles that declare no symmetry and no bound: both are found in a matrix of their outcomes.
//!
//! - `guesswork` guesses symmetries from the hidden variables, and keeps those that the matrix confirms.
//! - `group` uses them to thin the questions of a state, and to relabel it into a canonical form.
//! - `facts` names a state briefly where the questions are few, and finds answers that count as several.
//! - `survey` finds the questions that split a state; `counting`, `line` and `rating` bound and order them.
//! - `space` is all that as a [`Space`](super::Space); `game` hands a guessing game to the faster one.
//! - `draft` still gives a tree where there is no room or no time for the matrix. Where the questions cannot even
//!   be listed, `pools` makes some, and `tailored` searches among those.

mod counting;
mod draft;
mod facts;
mod game;
mod group;
mod guesswork;
mod line;
mod pools;
mod rating;
#[cfg(test)]
mod sample;
mod source;
mod space;
mod survey;
mod tailored;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, broken_law};
use oddball_rules::{Amount, Case, Question, sums_fit};

pub use self::draft::Drafting;
use self::game::{Renumbered, Tabulation};
use self::group::Group;
use self::line::Line;
pub use self::pools::Pools;
pub use self::source::{Atom, Tabulable};
use self::space::Tabulated;
use super::{Meter, Searcher, guesser, searcher};
use crate::matrix::{Effect, Matrix};

/// Keeps the matrix of one puzzle from search to search.
#[derive(Default)]
pub struct Tabulator(OnceLock<Tabulation>);

impl Tabulator {
    /// See [`Searchable::searcher`](super::Searchable::searcher).
    pub fn searcher<'p>(
        &'p self,
        puzzle: &'p dyn Tabulable,
        memory: usize,
        meter: &Meter,
    ) -> Result<Box<dyn Searcher + 'p>, Diagnostic> {
        if self.0.get().is_none()
            && let Some(made) = tabulate(puzzle, meter)?
        {
            self.0.get_or_init(|| made);
        }
        let exact = |made: &'p Tabulation| -> Result<Box<dyn Searcher>, Diagnostic> {
            Ok(if made.is_guessing_game() {
                Box::new(Renumbered { matrix: &made.matrix, inner: guesser(made, memory)? })
            } else {
                searcher(puzzle, Tabulated::new(puzzle, made), memory)
            })
        };
        Ok(Box::new(Drafting::new(
            puzzle,
            puzzle.list_questions(meter)?,
            self.0.get().map(exact).transpose()?,
        )))
    }
}

/// Every exchange of two labels that is a symmetry, and the mirrors, as permutations of the cases.
pub fn exchanges(puzzle: &dyn Tabulable, meter: &Meter) -> Vec<Vec<Case>> {
    let Ok(Some(matrix)) = matrix_of(puzzle, meter) else { return Vec::new() };
    let found = guesswork::find(puzzle, &matrix, meter);
    // A family holds those of its first label, and any two of them give one that leaves it out.
    let others = found
        .families
        .iter()
        .flat_map(|family| family.iter().array_combinations())
        .map(|[a, b]| a.cases.iter().map(|&case| a.cases[b.cases[case as usize] as usize]).collect());
    let listed = found.families.iter().flatten().chain(&found.mirrors).map(|symmetry| symmetry.cases.clone());
    listed.chain(others).take((1 << 24) / matrix.cases().max(1)).collect()
}

/// `None` if it would be too large, or `meter` runs out.
fn matrix_of(puzzle: &dyn Tabulable, meter: &Meter) -> Result<Option<Matrix>, Diagnostic> {
    let sorts = puzzle.lives().len();
    let takes = |question: &Question, outcome| {
        (0..sorts).filter(|&sort| puzzle.takes_life(sort, question, outcome)).map(|sort| 1 << sort).sum()
    };
    if sorts > u16::BITS as usize {
        Ok(None)
    } else {
        Matrix::folded(puzzle, puzzle.list_questions(meter)?, &takes, meter)
    }
}

/// `None` if the matrix would be too large, or `meter` runs out.
fn tabulate(puzzle: &dyn Tabulable, meter: &Meter) -> Result<Option<Tabulation>, Diagnostic> {
    let Some(mut matrix) = matrix_of(puzzle, meter)? else { return Ok(None) };
    check_laws(&matrix)?;
    let group = Group::new(&matrix, guesswork::find(puzzle, &matrix, meter));
    if !matrix.is_game()
        && !matrix.classes.iter().all_unique()
        && let Some(facts) = &group.facts
        && let Some(classes) = facts.finer_classes(&matrix, &group.symmetries, meter)
    {
        matrix.classes = classes;
    }
    // Where all is equal, counting does nearly as well.
    let line = (!matrix.is_plain()).then(|| Line::of(&matrix, meter)).flatten();
    // Symmetries that went unfound for lack of time must not be missing from a later search.
    Ok((!meter.has_run_out()).then(|| Tabulation::new(matrix, group, line, !puzzle.lives().is_empty())))
}

/// Checks what the bounds assume.
fn check_laws(matrix: &Matrix) -> Result<(), Diagnostic> {
    let costs = matrix.columns.iter().map(|column| column.cost).chain(matrix.finishes.iter().copied().max());
    if !sums_fit(matrix.weights.iter().sum(), costs.fold(0, Amount::saturating_add)) {
        let what = "the weights and costs are too large to add up exactly";
        return Err(Diagnostic::too_large(what, "round them to a dozen digits"));
    }
    let hits_one_class = |column| {
        let is_hit = |&code: &u16| matrix.effects(column)[usize::from(code)] == Effect::Hit;
        matrix.codes(column).iter().positions(is_hit).map(|case| matrix.classes[case]).all_equal()
    };
    if matrix.is_game() && !(0..matrix.columns.len() as u32).all(hits_one_class) {
        return Err(broken_law("a question hits two answers"));
    }
    Ok(())
}
