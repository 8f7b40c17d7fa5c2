//! The searches of a report, which share its time.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::text::quote;
use oddball_rules::Question;
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_search::Objective;

use super::{Addition, Tally};
use crate::program::key::Clock;
use crate::program::{Program, SolveOptions, Status};

/// How the searches are to run.
#[doc(hidden)]
pub struct Terms<'a> {
    pub options: SolveOptions,
    pub clock: Clock<'a>,
    /// When, by that clock, the last must end.
    pub end: f64,
    /// Is told what each is for.
    pub progress: &'a dyn Fn(&str),
}

pub struct Searches<'a> {
    pub objective: Objective,
    pub are_settled: bool,
    /// The strategies that were tried, if any search tried fewer than a check accepts.
    pub scope: Option<String>,
    terms: Terms<'a>,
}

pub struct Best {
    pub status: Status,
    pub value: Option<f64>,
    pub tree: Option<Program>,
    claim: String,
}

impl Best {
    pub(super) fn tally(&self) -> Result<Tally, Error> {
        self.tree.as_ref().map_or(Ok(Tally::default()), |tree| Ok(tree.tally(&tree.run(&tree.strategy)?)))
    }

    pub fn refusal(&self) -> Error {
        let error =
            Diagnostic::new(Code::BadPuzzle, format!("there is no tree to report on: {}", self.claim));
        error.hint("`oddball solve` on the same file says more").into()
    }
}

impl<'a> Searches<'a> {
    pub fn new(objective: Objective, terms: Terms<'a>) -> Self {
        Self { objective, are_settled: true, scope: None, terms }
    }

    /// It may take one of so many `shares` of the time that is left.
    pub fn best(
        &mut self,
        program: &Program,
        fresh: bool,
        shares: usize,
        purpose: &str,
    ) -> Result<Best, Error> {
        let Terms { options, clock, end, progress, .. } = &self.terms;
        progress(purpose);
        let now = (clock.seconds)();
        let (own_end, options) = (
            now + (end - now) / shares as f64,
            SolveOptions { objective: Some(self.objective), fresh, ..options.clone() },
        );
        let solution = program.solve(&options, || (clock.stop)() || (clock.seconds)() > own_end)?;
        self.are_settled &= matches!(solution.status, Status::Optimal | Status::Impossible);
        self.scope = self.scope.take().or_else(|| solution.scope.clone());
        let tree = program.following(&solution)?;
        let value = solution.report.value(self.objective).filter(|_| tree.is_some());
        Ok(Best { status: solution.status, value, tree, claim: solution.claim() })
    }

    /// The same from nothing, for a puzzle that is made only if there is time left: a wide table has thousands.
    pub fn best_of(
        &mut self,
        program: impl FnOnce() -> Program,
        shares: usize,
        purpose: &str,
    ) -> Result<Best, Error> {
        let Terms { clock, end, .. } = &self.terms;
        if !(clock.stop)() && (clock.seconds)() <= *end {
            return self.best(&program(), true, shares, purpose);
        }
        self.are_settled = false;
        Ok(Best { status: Status::Unknown, value: None, tree: None, claim: String::new() })
    }

    /// What each test that only `wider` has would save by itself.
    pub(super) fn additions(
        &mut self,
        own: &Program,
        wider: &Program,
        best: &Best,
        groups_ties: bool,
    ) -> Result<Vec<Addition>, Error> {
        let misfit = |message: String| {
            Diagnostic::new(Code::BadPuzzle, message).hint("give the same table, with further columns")
        };
        let ((table, names), known) =
            (wider.puzzle.equipment().zip(wider.puzzle.test_names()).zip(own.puzzle.test_names()))
                .ok_or_else(|| misfit("columns can be added only to a table without lies".into()))?;
        let further = names.iter().zip(0..).filter(|(name, _)| known.find(name).is_none()).collect_vec();
        for (name, test) in known.iter().zip(0..) {
            let other = names
                .find(name)
                .ok_or_else(|| misfit(format!("the wider table lacks the column {}", quote(name))))?;
            if own.puzzle.equipment().is_none_or(|own| {
                own.cells(test) != table.cells(other) || own.price(test) != table.price(other)
            }) {
                return Err(misfit(format!(
                    "the wider table differs in the cells or the cost of {}",
                    quote(name)
                ))
                .into());
            }
        }
        if further.is_empty() {
            return Err(misfit("the wider table has no further column".into()).into());
        }
        let vagueness = best.tally()?.vagueness;
        let addition = |(done, &(name, test)): (usize, &(&str, u32))| {
            let gone = || further.iter().map(|other| other.1).filter(|&other| other != test).collect_vec();
            let with = || wider.with_puzzle(Some(table.changed(&gone(), groups_ties)));
            let with = self.best_of(with, further.len() - done + 1, &format!("with {name}"))?;
            let saves = best.value.zip(with.value).map(|(before, after)| before - after);
            let sharpens = with.tree.is_some() && with.tally()?.vagueness < vagueness - 1e-9;
            Ok(Addition { name: name.to_owned(), cost: table.price(test), with: with.value, saves, sharpens })
        };
        further.iter().enumerate().map(addition).collect()
    }

    /// The costs of `test`, to a hundredth, at which some best tree starts with `question`; `None` if that is not
    /// so at its own `cost`, or is not settled.
    pub fn range(
        &mut self,
        own: &Program,
        best: &Best,
        question: &Question,
        test: u32,
        cost: f64,
    ) -> Result<Option<(f64, Option<f64>)>, Error> {
        /// In times the optimum. A test that is still the first at this price is taken always to be.
        const DEAREST: f64 = 1000.0;
        let (Some(table), Some(value), Status::Optimal) = (own.puzzle.equipment(), best.value, best.status)
        else {
            return Ok(None);
        };
        let mut opening = Strategy::of(Action::Ask(question.clone()));
        opening.grow(opening.root, On::Else, Action::Todo);
        let (opened, objective) = (Program { strategy: opening, ..own.with_puzzle(None) }, self.objective);
        let mut is_best_at = |hundredths: u128| -> Result<Option<bool>, Error> {
            let Some(priced) = table.priced(test, hundredths) else { return Ok(None) };
            let priced = opened.with_puzzle(Some(priced));
            let [free, kept] =
                [true, false].map(|fresh| self.best(&priced, fresh, 2, "the price of the first test"));
            let values = [free?, kept?].map(|best| best.value.filter(|_| best.status == Status::Optimal));
            Ok(values[0].zip(values[1]).map(|(free, kept)| kept <= free * (1.0 + 1e-12)))
        };
        let own_price = (cost * 100.0).round() as u128;
        if objective == Objective::Errors || is_best_at(own_price)? != Some(true) {
            return Ok(None);
        }
        // Every path pays for the first test, so no other tree gains more as it gets cheaper.
        let (mut good, mut bad) = (own_price, own_price + (100.0 * DEAREST * value.max(1.0)) as u128);
        match is_best_at(bad)? {
            Some(false) => {}
            is_always => return Ok(is_always.map(|_| (0.0, None))),
        }
        while good + 1 < bad {
            let middle = good.midpoint(bad).min(2 * good + 100);
            let Some(is_best) = is_best_at(middle)? else { return Ok(None) };
            *if is_best { &mut good } else { &mut bad } = middle;
        }
        Ok(Some((0.0, Some(good as f64 / 100.0))))
    }
}
