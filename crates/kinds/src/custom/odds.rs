//! Questions whose outcomes come by chance. Each asking is a fresh try.

use std::sync::{Arc, Mutex};

use itertools::Itertools;
use num_traits::{CheckedAdd, CheckedSub};
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::lock;
use oddball_base::number::{self, Number};
use oddball_expr::{Evaluated, Machine};
use oddball_rules::{Case, Outcome, Question, Rules};
use oddball_search::Meter;
use rustc_hash::FxHashMap;

use super::Custom;
use super::cases::amount;
use super::outcomes::Outcomes;
use super::questions::Asked;

/// For each case, the outcomes that it can show, with their chances.
pub type Odds = Arc<[Vec<(Outcome, Number)>]>;
/// Those of the questions lately asked.
pub type KnownOdds = Mutex<FxHashMap<Question, Odds>>;

impl Custom {
    /// `None` for a question that has one outcome in each case.
    pub(super) fn odds(&self, question: &Question) -> Evaluated<Option<Odds>> {
        const MOST_KEPT: usize = 1 << 22;
        let asked: &Asked = question.get();
        let outcomes = &self.families[asked.family].outcomes;
        if !outcomes.are_by_chance() {
            return Ok(None);
        }
        let known = &mut *lock(&self.known_odds);
        if !known.contains_key(question) {
            let (cases, mut odds) = ((0..self.cases()).collect_vec(), Vec::new());
            let (machine, meter) = (&mut *lock(&self.machine), &Meter::of_work(u64::MAX));
            self.in_each_case(asked, &cases, machine.start(), meter, &mut |machine, _| {
                chances(outcomes, machine).map(|own| odds.push(own))
            })?;
            if known.len() * cases.len() > MOST_KEPT {
                known.clear();
            }
            known.insert(question.clone(), odds.into());
        }
        Ok(known.get(question).cloned())
    }
}

pub fn chance(odds: &Odds, case: Case, outcome: Outcome) -> Number {
    odds[case as usize].iter().find(|own| own.0 == outcome).map_or(0.into(), |own| own.1)
}

fn chances(outcomes: &Outcomes, machine: &mut Machine) -> Evaluated<Vec<(Outcome, Number)>> {
    let (mut sum, mut chances) = (Number::from(0), Vec::new());
    let too_fine = || {
        Diagnostic::too_large("the chances are too fine to add up exactly", "round them to a dozen digits")
    };
    for (outcome, expr) in outcomes.chances() {
        let chance = match expr {
            Some(expr) => machine.evaluate(expr).and_then(|value| amount(machine, value, "chance"))?,
            None => Number::from(1).checked_sub(&sum).ok_or_else(too_fine)?.max(0.into()),
        };
        sum = sum.checked_add(&chance).ok_or_else(too_fine)?;
        chances.extend((chance > 0.into()).then_some((outcome, chance)));
    }
    if sum != 1.into() {
        let error =
            Diagnostic::new(Code::BadExpression, format!("the chances add up to {}", number::show(sum)));
        return Err(error.hint("make them add up to 1; the last may be `else`"));
    }
    Ok(chances)
}
