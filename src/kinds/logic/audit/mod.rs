//! What a setter wants to know of the clues: the solutions, what is forced, and what is missing or too much.

mod chart;
mod report;
mod suggest;

use std::sync::Arc;

use batsat::Lit;
use itertools::Itertools;

use super::census::Census;
use super::grid::Item;
use super::sat::Sat;
use super::{Clues, parse};
use crate::diagnostic::{Code, Diagnostic, Error};
use crate::document::Value;
use crate::source::Source;

/// Counting stops here.
const MOST_COUNTED: usize = 20_000;

pub struct Audit {
    clues: Clues,
    /// The file that holds the clues.
    source: Arc<Source>,
    warnings: Vec<Diagnostic>,
    solutions: Vec<Vec<u16>>,
    complete: bool,
    /// For each two items, whether some entity can have both, and whether it can be that none has.
    possible: Vec<Vec<[bool; 2]>>,
    /// Clues by their index.
    redundant: Vec<usize>,
    conflict: Vec<usize>,
    suggestion: suggest::Suggestion,
    why: Option<(String, Why)>,
}

enum Why {
    ForcedBy(Vec<usize>),
    /// A solution in which the statement is false.
    FalseIn(Vec<u16>),
}

/// What the clues say of two items.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Certain,
    Excluded,
    Open,
}

impl Audit {
    /// `why` is a statement to find the reasons for.
    pub fn new(
        clues: Clues,
        warnings: Vec<Diagnostic>,
        source: Arc<Source>,
        why: Option<&str>,
    ) -> Result<Self, Error> {
        let asked = why.map(|text| {
            let typed = Source::new("--why", text);
            let value = Value { span: (0..typed.text.len()).into(), ..Value::typed(&typed.text) };
            parse::statement(&clues.grid, &value, Code::BadClue).map_err(|error| error.within(&typed))
        });
        let asked = asked.transpose()?;
        let census = Census::take(&clues, MOST_COUNTED as u64);
        let solutions: Vec<_> = census.solutions().take(MOST_COUNTED).try_collect()?;
        let complete = census.complete;

        let (mut sat, literals) = clues.encode();
        let adds_nothing = |&index: &usize| {
            let others_without_it =
                literals.iter().enumerate().map(|(other, &lit)| if other == index { !lit } else { lit });
            sat.solve(&others_without_it.collect_vec()).is_none()
        };
        let redundant = (0..literals.len()).filter(adds_nothing).collect();
        let conflict =
            if solutions.is_empty() { minimal_conflict(&mut sat, &literals, &[]) } else { Vec::new() };
        let why = why.zip(asked).map(|(text, statement)| {
            let denial = !sat.encode(&statement);
            let counterexample = sat.solve(&[&literals[..], &[denial]].concat());
            (
                text.to_owned(),
                counterexample.map_or_else(
                    || Why::ForcedBy(minimal_conflict(&mut sat, &literals, &[denial])),
                    Why::FalseIn,
                ),
            )
        });
        literals.iter().for_each(|&clue| sat.require([clue]));
        let possible = possibilities(&clues, &solutions, (!complete).then_some(&mut sat))?;
        let suggestion = suggest::suggest(&clues.grid, &mut sat, &solutions, complete);
        let warnings = warnings.into_iter().map(|warning| warning.within(&source)).collect();
        Ok(Self {
            clues,
            source,
            warnings,
            solutions,
            complete,
            possible,
            redundant,
            conflict,
            suggestion,
            why,
        })
    }

    pub fn has_one_solution(&self) -> bool {
        self.solutions.len() == 1
    }

    fn mark(&self, a: Item, b: Item) -> Mark {
        match self.possible[a.min(b)][a.max(b)] {
            [true, false] => Mark::Certain,
            [false, true] => Mark::Excluded,
            _ => Mark::Open,
        }
    }
}

/// From the solutions in hand; if there are more, the solver is asked about whatever they leave unseen.
fn possibilities(
    clues: &Clues,
    solutions: &[Vec<u16>],
    sat: Option<&mut Sat>,
) -> Result<Vec<Vec<[bool; 2]>>, Diagnostic> {
    let (grid, items) = (&clues.grid, clues.grid.items.len());
    // For each two items: in how many of the solutions seen some entity has both, and the latest such.
    let (mut together, mut seen) = (vec![vec![(0, usize::MAX); items]; items], 0);
    let see = |together: &mut Vec<Vec<(usize, usize)>>, seen: &mut usize, solution: &[u16]| {
        for [&a, &b] in solution.chunks(grid.categories.len()).flat_map(|row| row.iter().array_combinations())
        {
            let (count, latest) = &mut together[usize::from(a)][usize::from(b)];
            (*count, *latest) = (*count + usize::from(*latest != *seen), *seen);
        }
        *seen += 1;
    };
    solutions.iter().for_each(|solution| see(&mut together, &mut seen, solution));
    if let Some(sat) = sat {
        for [a, b] in
            (0..items).array_combinations().filter(|&[a, b]| grid.items[a].category != grid.items[b].category)
        {
            let count = together[a][b].0;
            let unseen = (count == 0 || count == seen)
                .then(|| if count == 0 { sat.both(a, b) } else { !sat.both(a, b) });
            if let Some(solution) = unseen.and_then(|unseen| sat.solve(&[unseen])) {
                clues.confirm(&solution)?;
                see(&mut together, &mut seen, &solution);
            }
        }
    }
    Ok(together.iter().map(|row| row.iter().map(|&(count, _)| [count > 0, count < seen]).collect()).collect())
}

/// Clues that cannot hold together with `given`, though any fewer of them can.
fn minimal_conflict(sat: &mut Sat, clues: &[Lit], given: &[Lit]) -> Vec<usize> {
    let mut kept = (0..clues.len()).collect_vec();
    for candidate in (0..clues.len()).rev() {
        let others = kept.iter().filter(|&&index| index != candidate).map(|&index| clues[index]);
        if sat.solve(&others.chain(given.iter().copied()).collect_vec()).is_none() {
            kept.retain(|&index| index != candidate);
        }
    }
    kept
}

/// The finding for clues that have no solution.
pub fn contradiction(clues: &Clues) -> Diagnostic {
    let (mut sat, literals) = clues.encode();
    conflict_finding(clues, &minimal_conflict(&mut sat, &literals, &[]))
}

fn conflict_finding(clues: &Clues, conflict: &[usize]) -> Diagnostic {
    let numbers = conflict.iter().map(|index| index + 1).join(", ");
    let (message, hint) = match conflict {
        [_] => (format!("clue {numbers} can never hold"), "check it against the categories"),
        _ => {
            (format!("clues {numbers} cannot all hold"), "any fewer of these can, so one of them is mistaken")
        }
    };
    let mut places = conflict.iter().map(|&index| (clues.list[index].span, format!("clue {}", index + 1)));
    let (span, label) = places.next().unwrap_or_default();
    places
        .fold(
            Diagnostic::new(Code::Contradiction, message).at(span).label(label),
            |finding, (span, label)| finding.also(span, label),
        )
        .hint(hint)
}
