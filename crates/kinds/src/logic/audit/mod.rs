//! What a setter wants to know of the clues: the solutions, what is forced, and what is missing or too much.
//!
//! An audit that is stopped keeps what it has settled, and claims nothing else.

mod chart;
mod conflict;
mod pairs;
mod report;
mod subject;
mod suggest;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use batsat::Lit;
pub(super) use conflict::contradiction;
use conflict::minimal_conflict;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::document::Value;
use oddball_base::source::Source;
use oddball_search::Stopped;
use pairs::Pairs;
pub use subject::Subject;

use super::census::Census;
use super::grid::Item;
use super::sat::{Sat, Stop};
use super::statement::Statement;
use super::{Clues, parse, ranks};

/// Counting stops here.
const MOST_COUNTED: usize = 20_000;

pub struct Audit {
    clues: Clues,
    /// The file that holds the clues.
    source: Arc<Source>,
    warnings: Vec<Diagnostic>,
    solutions: Vec<Vec<u16>>,
    /// Whether those are all.
    complete: bool,
    /// Whether any part of the audit was cut short.
    stopped: bool,
    /// For each two items, whether some entity can have both, and whether it can be that none has.
    possible: Option<Vec<Vec<[bool; 2]>>>,
    /// Clues by their index.
    redundant: Vec<usize>,
    conflict: Vec<usize>,
    suggestion: Option<suggest::Suggestion>,
    why: Option<(String, Why)>,
}

enum Why {
    ForcedBy(Vec<usize>),
    /// A solution in which the statement is false.
    FalseIn(Vec<u16>),
    /// The audit was stopped before it had the reasons, though perhaps not before it knew that there are some.
    Unsettled {
        forced: bool,
    },
}

/// Why an audit ends early.
enum Halt {
    Stopped,
    Fault(Diagnostic),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// What the clues say of two items.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Certain,
    Excluded,
    Open,
}

impl Audit {
    /// `why` is a statement to find the reasons for.
    pub fn new(
        Subject { clues, source, warnings }: Subject,
        why: Option<&str>,
        stop: Stop,
    ) -> Result<Self, Error> {
        let mut asked = None;
        if let Some(text) = why {
            let typed = Source::new("--why", text);
            let value = Value { span: (0..typed.text.len()).into(), ..Value::typed(&typed.text) };
            let statement =
                parse::statement(&clues.grid, &value, Code::BadClue).map_err(|error| error.within(&typed))?;
            Error::unless(ranks::miscounts(&clues.grid, [(&statement, value.span)]), ())
                .map_err(|error| error.within(&typed))?;
            asked = Some(statement);
        }

        let census = Census::take(&clues, MOST_COUNTED as u64, stop);
        // A few are listed even after a stop, as two settle that the solution is not unique.
        let listed =
            census.solutions().take(MOST_COUNTED).enumerate().take_while(|&(index, _)| index < 20 || !stop());
        let solutions: Vec<_> = listed.map(|(_, solution)| solution).try_collect()?;
        let stopped = census.stopped || (solutions.len() as u64) < census.count().min(MOST_COUNTED as u64);
        let complete = census.complete && !stopped;
        let mut audit = Self {
            clues: clues.clone(),
            source,
            warnings,
            solutions,
            complete,
            stopped,
            possible: None,
            redundant: Vec::new(),
            conflict: Vec::new(),
            suggestion: None,
            why: why.map(|text| (text.to_owned(), Why::Unsettled { forced: false })),
        };
        match if stopped { Err(Halt::Stopped) } else { audit.examine(&clues, asked, stop) } {
            Ok(()) => Ok(audit),
            Err(Halt::Stopped) => Ok(Self { stopped: true, ..audit }),
            Err(Halt::Fault(error)) => Err(error.into()),
        }
    }

    /// Settles all but the count, one part after another.
    fn examine(&mut self, clues: &Clues, asked: Option<Statement>, stop: Stop) -> Result<(), Halt> {
        let mut pairs = Pairs::of(&clues.grid, &self.solutions, stop)?;
        self.possible = self.complete.then(|| pairs.possible());
        let (mut sat, literals) = clues.encode(stop);
        self.weigh_clues(&mut sat, &literals, asked)?;
        literals.iter().for_each(|&clue| sat.require([clue]));
        if !self.complete {
            while let Some(solution) = pairs.unseen(&mut sat)? {
                clues.confirm(&solution).map_err(Halt::Fault)?;
                pairs.see(&solution);
            }
            self.possible = Some(pairs.possible());
        }
        self.suggestion =
            Some(suggest::suggest(&clues.grid, &mut sat, &self.solutions, self.complete, stop)?);
        Ok(())
    }

    /// Which clues conflict, which force the statement asked about, and which add nothing.
    fn weigh_clues(
        &mut self,
        sat: &mut Sat,
        literals: &[Lit],
        asked: Option<Statement>,
    ) -> Result<(), Stopped> {
        if self.solutions.is_empty() {
            self.conflict = minimal_conflict(sat, literals, &[])?;
        }
        if let Some(((_, why), statement)) = self.why.as_mut().zip(asked) {
            let denial = !sat.encode(&statement);
            match sat.solve(&[literals, &[denial]].concat())? {
                Some(counterexample) => *why = Why::FalseIn(counterexample),
                None => {
                    *why = Why::Unsettled { forced: true };
                    *why = Why::ForcedBy(minimal_conflict(sat, literals, &[denial])?);
                }
            }
        }
        for index in 0..literals.len() {
            let others_without_it =
                literals.iter().enumerate().map(|(other, &lit)| if other == index { !lit } else { lit });
            if sat.solve(&others_without_it.collect_vec())?.is_none() {
                self.redundant.push(index);
            }
        }
        Ok(())
    }

    /// `None` if the audit was stopped before that was known.
    pub fn has_one_solution(&self) -> Option<bool> {
        (self.complete || self.solutions.len() > 1).then_some(self.solutions.len() == 1)
    }

    pub fn mark(&self, a: Item, b: Item) -> Mark {
        match self.possible.as_ref().map(|possible| possible[a.min(b)][a.max(b)]) {
            Some([true, false]) => Mark::Certain,
            Some([false, true]) => Mark::Excluded,
            _ => Mark::Open,
        }
    }
}
