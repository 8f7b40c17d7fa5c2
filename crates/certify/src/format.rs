//! The lines of a certificate, as JSON.

use itertools::Itertools;
use num_traits::{CheckedDiv, CheckedMul};
use oddball_base::number::{self, Number};
use oddball_rules::{Amount, Case, Rules, Situation};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Measure, NEVER};

pub const VERSION: u32 = 1;
pub const MOST_BYTES: usize = 1_073_741_824;
/// In all the lines together.
pub const MOST_CASES: usize = 268_435_456;

/// The first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    pub certificate: u32,
    pub objective: Measure,
    pub at_least: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scope: Option<String>,
}

/// Any other.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub cases: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<(String, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<u32>,
    pub at_least: Value,
    pub by: By,
    /// For a subset: its line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub symmetries: Vec<Vec<Case>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum By {
    Counting,
    Subset,
    Questions,
    Closed,
}

/// With its line end.
pub fn line(line: &impl Serialize) -> String {
    serde_json::to_string(line).unwrap_or_default() + "\n"
}

/// Reads `all`, or rising numbers and runs such as `0-3 8`, of so many `states`. `all` are the first few.
pub fn read_cases(text: &str, all: Case, states: Case) -> Result<Vec<Case>, String> {
    if text == "all" {
        return Ok((0..all).collect());
    }
    let mut cases = Vec::new();
    for run in text.split(' ') {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        match first.parse::<Case>().ok().zip(last.parse().ok()) {
            Some((_, last)) if last >= states => return Err(format!("the puzzle has no case {last}")),
            Some((first, last)) if first <= last && cases.last() < Some(&first) => cases.extend(first..=last),
            _ => return Err("its cases are not rising numbers and runs, such as `0-3 8`".to_owned()),
        }
    }
    Ok(cases)
}

pub fn write_cases(cases: &[Case], all: Case) -> String {
    let run = |run: &[Case]| [run[0], run[run.len() - 1]].iter().dedup().join("-");
    if cases.iter().copied().eq(0..all) {
        "all".to_owned()
    } else {
        cases.chunk_by(|a, b| a + 1 == *b).map(run).join(" ")
    }
}

/// Between the whole amounts of the rules, and the figures that a person reads.
#[derive(Clone, Copy)]
pub struct Scale {
    measure: Measure,
    /// The amount that is written as 1.
    unit: i128,
    /// Whether a mean is given as the steps of all cases together, and not as an expectation.
    pub is_total: bool,
}

impl Scale {
    pub fn new(rules: &dyn Rules, measure: Measure) -> Self {
        let weight = rules.weight(Situation { cases: &Vec::from_iter(0..rules.cases()), path: &[] });
        let is_total = !rules.has_priors() && rules.cost_unit().is_none() && weight == rules.cases().into();
        let share = if measure == Measure::Worst || is_total { 1 } else { weight.max(1) };
        Self { measure, unit: (rules.cost_unit().unwrap_or(1) * share) as i128, is_total }
    }

    /// Every value is a whole amount, so a bound may be rounded up to one.
    pub fn read(self, figure: &Value) -> Option<Amount> {
        let text = match figure {
            Value::Null => return Some(NEVER),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let number = match text.split_once('/') {
            Some((above, below)) => {
                let whole = |text: &str| Some(Number::from(i128::try_from(text.parse::<u128>().ok()?).ok()?));
                whole(above)?.checked_div(&whole(below)?)?
            }
            None => number::decimal(&text)?,
        };
        let units = number.checked_mul(&self.unit.into())?;
        Some(Amount::try_from(*units.numer()).ok()?.div_ceil(units.denom().unsigned_abs()))
    }

    pub fn write(self, amount: Amount) -> Value {
        if amount == NEVER {
            return Value::Null;
        }
        let exact = Number::new(amount as i128, self.unit);
        let plain = number::show(exact).parse::<Value>().ok();
        // A number that JSON would round is a string too.
        let is_exact = |plain: &Value| number::decimal(&plain.to_string()) == Some(exact);
        plain
            .filter(|plain| self.measure == Measure::Worst && is_exact(plain))
            .unwrap_or_else(|| exact.to_string().into())
    }

    /// A figure other than [`NEVER`], within a sentence.
    pub fn show(self, amount: Amount) -> String {
        number::show(Number::new(amount as i128, self.unit))
    }
}
