//! What a wrong answer costs.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::{Entry, Value};
use oddball_base::number::Number;
use oddball_base::text::{Names, keyword, quote, suggest};
use oddball_sheet::sheet::Sheet;
use rustc_hash::FxHashMap;

use super::amounts::cost;
use crate::priors;

#[derive(Clone)]
pub enum Penalties {
    ByRow(Vec<Number>),
    /// By the true answer and the one that is said. `None` stands for `else`.
    ByPair(FxHashMap<[Option<u32>; 2], Number>),
}

impl Penalties {
    pub fn read(
        value: &Value,
        column: Option<u32>,
        sheet: &Sheet,
        answers: &Names,
    ) -> Result<Self, Diagnostic> {
        match (column, value.as_map()) {
            (Some(column), _) => Self::of_column(sheet, column),
            (_, Some(entries)) => Self::of_pairs(value, entries, answers),
            _ => Ok(Self::ByPair([([None; 2], cost(value)?)].into_iter().collect())),
        }
    }

    fn of_column(sheet: &Sheet, column: u32) -> Result<Self, Diagnostic> {
        sheet.check_points(column, true)?;
        let cells: Vec<_> = (0..sheet.rows()).map(|row| sheet.cell(row, column)).collect();
        let placed = |(row, read): (usize, Result<Number, priors::Complaint>)| {
            read.map_err(|(message, hint)| {
                sheet
                    .error(Code::BadPuzzle, Some(row), column, message.replacen("prior", "penalty", 1))
                    .hint(hint)
            })
        };
        priors::read(&cells, sheet.delimiter)
            .enumerate()
            .map(placed)
            .collect::<Result<_, _>>()
            .map(Self::ByRow)
    }

    fn of_pairs(value: &Value, entries: &[Entry], answers: &Names) -> Result<Self, Diagnostic> {
        let answer = |entry: &Entry| match answers.find(entry.key.trim()) {
            None if keyword(&entry.key) != "else" => Err(entry
                .error(Code::BadPuzzle, format!("no row has the answer {}", quote(&entry.key)))
                .hint(suggest(&entry.key, answers.iter()))),
            found => Ok(found),
        };
        let mut pairs = FxHashMap::default();
        for truth in entries {
            for said in truth.value.as_map().map_or(vec![None], |said| said.iter().map(Some).collect()) {
                let (pair, entry) =
                    ([answer(truth)?, said.map(answer).transpose()?.flatten()], said.unwrap_or(truth));
                let price = cost(&entry.value)?;
                if pair[0].is_some() && pair[0] == pair[1] && price > 0.into() {
                    return Err(entry
                        .error(Code::BadPuzzle, "a right answer costs nothing")
                        .hint("leave this pair out"));
                } else if pairs.insert(pair, price).is_some() {
                    return Err(entry
                        .error(Code::DuplicateKey, "this pair has a penalty already")
                        .hint("keep one of the two"));
                }
            }
        }
        let penalties = Self::ByPair(pairs);
        let mut all = itertools::iproduct!(0..answers.len(), 0..answers.len());
        let has_else = penalties.find(0, [u32::MAX; 2]).is_some();
        match all
            .find(|&(truth, said)| has_else || truth != said && penalties.find(0, [truth, said]).is_none())
            .filter(|_| !has_else)
        {
            None => Ok(penalties),
            Some((truth, said)) => {
                let [truth, said] = [truth, said].map(|answer| quote(answers.name(answer)));
                Err(value
                    .error(
                        Code::BadPuzzle,
                        format!("there is no penalty for saying {said} when it is {truth}"),
                    )
                    .hint("give one, or add `else: COST`"))
            }
        }
    }

    pub fn find(&self, row: u32, [truth, said]: [u32; 2]) -> Option<Number> {
        match self {
            Self::ByRow(prices) => Some(prices[row as usize]),
            Self::ByPair(pairs) => {
                [[Some(truth), Some(said)], [Some(truth), None], [None, Some(said)], [None; 2]]
                    .iter()
                    .find_map(|pair| pairs.get(pair).copied())
            }
        }
    }
}
