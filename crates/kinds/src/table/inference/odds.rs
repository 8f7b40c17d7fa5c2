//! Cells that give chances: that of `yes` in a column of `odds`, or those of several outcomes, as in `F29 (80%)/none (20%)`.

use itertools::Itertools;
use num_traits::{CheckedAdd, CheckedDiv};
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number::{self, Number};
use oddball_base::text::{counted, fold, plain_dashes, quote};
use oddball_rules::Outcome;

use super::Arranged;
use super::cells::{Cell, Cells};
use super::log::Log;
use super::vocabulary::{EITHER, MINUS, NO, PLUS, YES};
use crate::table::choices::Choices;
use crate::table::column::Column;
use crate::table::meaning::{Meaning, Readings};
use crate::table::roles::Columns;

/// Each outcome that a cell can show, with its chance. It is empty where they are all equally likely.
type Odds = Vec<(Outcome, Number)>;

enum Stated {
    Chance(Number),
    /// A fraction or a percentage, as the rest of the table shows.
    Bare(Number),
    Open,
}

/// The columns of `odds`, and what a bare number in them is a part of.
pub struct Scale {
    columns: Vec<u32>,
    whole: Number,
    certain: u32,
}

fn percentage(text: &str) -> Option<Number> {
    number::small(text.trim().strip_suffix('%').unwrap_or(text).trim())?.checked_div(&100.into())
}

/// The two parts of `F29 (80%)`.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    text.trim().strip_suffix(')')?.rsplit_once('(').map(|(before, within)| (before.trim(), within))
}

fn stated(cell: &Cell) -> Option<Stated> {
    let (text, word) = (&*cell.text, fold(&plain_dashes(&cell.text)));
    Some(match bracketed(text) {
        _ if cell.is_gap() || EITHER.have(&word) => Stated::Open,
        _ if PLUS.have(&word) || YES.have(&word) => Stated::Chance(1.into()),
        _ if MINUS.have(&word) || NO.have(&word) => Stated::Chance(0.into()),
        // The brackets then say of how many.
        Some((share, _)) if share.ends_with('%') => Stated::Chance(percentage(share)?),
        Some((share, count)) if count.starts_with(['n', 'N']) => Stated::Bare(percentage(share)? * 100),
        Some((count, share)) if count.starts_with(|c: char| c.is_ascii_digit()) => {
            Stated::Chance(percentage(share)?)
        }
        // `3/5` may be three of five, or a choice.
        _ if text.contains('/') => return None,
        _ if text.ends_with('%') => Stated::Chance(percentage(text)?),
        _ => Stated::Bare(percentage(text)? * 100),
    })
}

impl Scale {
    pub fn of(Arranged { sheet, given, roles, .. }: &Arranged, meaning: &Meaning, log: &mut Log) -> Self {
        let is_reading =
            |column| matches!(&meaning.readings, Readings::Also(listed) if listed.contains(&column));
        let named = roles.questions.iter().filter(|&&column| given.odds.have(column));
        let all = named.map(|&column| Cells::of(sheet, column, meaning, false));
        // `all` leaves alone a column of words.
        let is_numeric = |cell: &Cell| match stated(cell) {
            Some(_) => cell.text.contains(|c: char| c.is_ascii_digit()),
            None => {
                cell.text.starts_with(|c: char| c.is_ascii_digit())
                    && cell.text.contains(['/', '%', '('])
                    && listed(&cell.text).is_none()
            }
        };
        let is_meant = |cells: &Cells| !is_reading(cells.column) && cells.known().any(is_numeric);
        let all = all.filter(|cells| !matches!(given.odds, Columns::All) || is_meant(cells)).collect_vec();
        let bare = all.iter().flat_map(|cells| cells.list.iter().map(move |cell| (cells, cell)));
        let bare = bare.filter_map(|(cells, cell)| {
            if let Stated::Bare(number) = stated(cell)? { Some((cells, cell, number)) } else { None }
        });
        let (above, rest): (Vec<_>, Vec<_>) = bare.partition(|own| own.2 > 1.into());
        let [count, others] = [&above, &rest].map(|cells| cells.iter().map(|own| own.1.count).sum::<u32>());
        if let Some((cells, cell, _)) = above.first().filter(|_| 3 * count < others) {
            let doubt = cells.doubt(
                cell,
                "is above 1, but most of the odds are not, so they may be fractions or percentages",
            );
            log.doubt(doubt.hint("if it is a slip, mend it; if they are percentages, write `%` after each"));
        }
        // Each column is on a scale of its own as easily as all are on one.
        let is_mixed = |(cells, _, number): &&(&Cells, &Cell, Number)| {
            let is_fractional =
                |own: &Cell| matches!(stated(own), Some(Stated::Bare(own)) if own <= 1.into());
            match count {
                0 => *number == 1.into() && cells.known().any(|own| own.text.ends_with('%')),
                _ => !number.is_integer() && *number > Number::new(1, 2) && cells.known().all(is_fractional),
            }
        };
        if let Some((cells, cell, _)) =
            rest.iter().find(is_mixed).filter(|_| count == 0 || 3 * count >= others)
        {
            let doubt = cells.doubt(cell, "may be a fraction, but other odds are percentages");
            log.doubt(doubt.hint("write it as a percentage, with `%`"));
        }
        if count + others > 0 {
            log.say(format!(
                "bare numbers in the odds are {}",
                if count > 0 { "percentages" } else { "fractions" }
            ));
        }
        Self {
            columns: all.iter().map(|cells| cells.column).collect(),
            whole: if count > 0 { 100 } else { 1 }.into(),
            certain: 0,
        }
    }

    /// `None` if the column holds no chances.
    pub fn read(&mut self, cells: &Cells) -> Result<Option<(Column, Choices)>, Diagnostic> {
        let mut column = Column::default();
        let odds: Vec<Odds> = if self.columns.contains(&cells.column) {
            column.values = ["yes", "no"].into_iter().collect();
            column.spellings = [("+", 0), ("positive", 0), ("-", 1), ("negative", 1)]
                .map(|(word, value)| (word.to_owned(), value))
                .into_iter()
                .collect();
            cells.list.iter().map(|cell| self.of_yes(cells, cell)).try_collect()?
        } else if !cells.is_literal
            && cells.known().any(|cell| listed(&cell.text).is_some_and(|listed| listed.len() > 1))
        {
            cells.list.iter().map(|cell| of_each(cells, cell, &mut column)).try_collect()?
        } else {
            return Ok(None);
        };
        let sets = odds
            .iter()
            .map(|odds| (!odds.is_empty()).then(|| odds.iter().map(|own| own.0).collect()))
            .collect();
        column.odds = cells.of_row.iter().map(|&cell| odds[cell as usize].clone()).collect();
        let choices = Choices::new(sets, cells.of_row.clone(), column.values.len());
        Ok(Some((column, choices)))
    }

    fn of_yes(&mut self, cells: &Cells, cell: &Cell) -> Result<Odds, Diagnostic> {
        let chance = match stated(cell) {
            Some(Stated::Open) => return Ok(Vec::new()),
            Some(Stated::Chance(chance)) => Some(chance),
            Some(Stated::Bare(number)) => number.checked_div(&self.whole),
            None => None,
        };
        let Some(chance) = chance.filter(is_chance) else {
            return Err(cells
                .error(Code::BadPuzzle, cell, "is not a chance")
                .hint("write one from 0 to 100%, such as `85%`, `0.85` or `3 (60.0)`"));
        };
        self.certain += if chance.is_integer() { cell.count } else { 0 };
        Ok([(0, chance), (1, Number::from(1) - chance)].into_iter().filter(|own| own.1 > 0.into()).collect())
    }

    pub fn report(&self, log: &mut Log) {
        if self.certain > 0 {
            log.say(format!("0% and 100% are taken as certain, in {}", counted(self.certain, "cell")));
        }
    }
}

/// Finer ones could not be added up exactly.
fn is_chance(chance: &Number) -> bool {
    (0.into()..=1.into()).contains(chance) && 10i128.pow(18) % chance.denom() == 0
}

fn listed(text: &str) -> Option<Vec<(&str, Number)>> {
    let part = |part| {
        let (outcome, share) = bracketed(str::trim_start_matches(part, ['/', ',', ';', '|', ' ']))?;
        Some((outcome, percentage(share).filter(|_| share.ends_with('%') && !outcome.is_empty())?))
    };
    text.split_inclusive("%)").map(part).collect()
}

fn of_each(cells: &Cells, cell: &Cell, column: &mut Column) -> Result<Odds, Diagnostic> {
    let error = |what: &str, hint| Err(cells.error(Code::BadPuzzle, cell, what).hint(hint));
    let listed = match listed(&cell.text) {
        _ if cell.is_gap() => return Ok(Vec::new()),
        Some(listed) => listed,
        None if cell.text.contains(['/', '%']) => {
            return error("does not give each outcome its chance", "write it as in `F29 (80%)/none (20%)`");
        }
        None => vec![(&*cell.text, 1.into())],
    };
    let sum = listed
        .iter()
        .try_fold(Number::from(0), |sum, (_, chance)| sum.checked_add(chance).filter(|_| is_chance(chance)));
    let odds = listed
        .iter()
        .filter(|own| own.1 > 0.into())
        .map(|&(outcome, chance)| (cells.sheet.value(&mut column.values, outcome), chance))
        .collect_vec();
    match (sum, odds.iter().map(|own| own.0).duplicates().next()) {
        (None, _) => error("has a chance outside 0 to 100%", "mend it"),
        (Some(sum), _) if sum != 1.into() => {
            error(&format!("adds up to {}%", number::show(sum * 100)), "make the chances add up to 100%")
        }
        (_, Some(twice)) => error(
            &format!("gives {} twice", quote(column.values.name(twice))),
            "give each outcome one chance",
        ),
        _ => Ok(odds),
    }
}
