//! The columns of repairs and of their prices.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Entry;
use oddball_base::number::{self, Number};
use oddball_base::text::{Names, counted, fold, plain_dashes, quote};
use oddball_rules::Settings;
use oddball_rules::keywords::after_do;
use oddball_sheet::quantity::{self, Marks};
use oddball_sheet::sheet::Sheet;

use super::cells::{Rule, mark};
use super::log::Log;
use super::spelling::plain;
use super::vocabulary::{DASHES, DITTOS, LONE_VERBS, NO_REPAIR, SLASHED, VERBS, Words};
use crate::table::amounts;
use crate::table::roles::Given;

/// The repairs as they are written. See [`Repairs`](crate::table::repairs::Repairs).
#[derive(Default)]
pub struct Cures {
    pub names: Names,
    pub prices: Vec<Option<Number>>,
    pub of_row: Vec<Vec<u32>>,
    pub last_resort: Option<u32>,
}

impl Cures {
    pub fn read(settings: &mut Settings, sheet: &Sheet, given: &Given, log: &mut Log) -> Self {
        let mut cures = Self::default();
        match given.repair {
            Some(column) => cures.read_column(sheet, column, given.literal.have(column), log),
            None if given.repair_cost.is_some() => {
                let error = settings.error("repair cost", "`repair cost` is set, but `repair` is not");
                settings.findings.push(error.hint("set `repair` to the column of what cures each row"));
            }
            None => {}
        }
        let last_resort = settings.text("last resort").filter(|name| !name.is_empty());
        cures.last_resort = last_resort.map(|name| sheet.value(&mut cures.names, name));
        cures.prices = vec![None; cures.names.len() as usize];
        if let Some(column) = given.repair_cost.filter(|_| given.repair.is_some()) {
            settings.findings.extend(cures.read_prices(sheet, column).err());
        }
        cures
    }

    fn read_column(&mut self, sheet: &Sheet, column: u32, is_literal: bool, log: &mut Log) {
        for row in 0..sheet.rows() {
            let cell = plain(sheet.cell(row, column));
            let (word, error) = (fold(&cell), |what: &str| {
                sheet.error(Code::DoubtfulTable, Some(row), column, format!("{} {what}", quote(&cell)))
            });
            let has_none = word.is_empty() || NO_REPAIR.have(&word) || DASHES.have(&plain_dashes(&word));
            if !has_none
                && !is_literal
                && (mark(&cell).is_some_and(|rule| rule != Rule::Empty) || DITTOS.have(&word))
            {
                log.doubt(
                    error("names no repair")
                        .hint("write the repair out; or `none`, if the row ends by being named"),
                );
            }
            let names = if is_literal { vec![&*cell] } else { alternatives(&cell) };
            if names.len() > 1 && !cell.contains(" /") && share_words(&names) {
                let doubt = error("may be one repair, or a choice of several")
                    .hint("write each repair in full, with ` / ` between them");
                log.doubt(
                    doubt.hint(
                        log.adding("literal", &[sheet.columns.name(column)])
                            .after("if each cell is one repair, "),
                    ),
                );
            }
            let names = names.into_iter().filter(|name| !has_none && !name.is_empty());
            self.of_row.push(
                names
                    .map(|name| sheet.value(&mut self.names, &name.split_whitespace().join(" ")))
                    .unique()
                    .collect(),
            );
        }
        let rows = |has: fn(usize) -> bool| self.of_row.iter().filter(|own| has(own.len())).count();
        let mut line =
            format!("{} holds {}", quote(sheet.columns.name(column)), counted(self.names.len(), "repair"));
        if let Some(several) = self.of_row.iter().find(|own| own.len() > 1) {
            let names = several.iter().map(|&repair| quote(self.names.name(repair))).join(" or ");
            line +=
                &format!("; there is a choice, such as {names}, in {}", counted(rows(|own| own > 1), "row"));
        }
        if let named @ 1.. = rows(|own| own == 0) {
            line += &format!("; {} without one will be named", counted(named, "row"));
        }
        log.say(line);
    }

    /// A cell has one price for all the row's repairs, or one for each, as in `10/25`.
    fn read_prices(&mut self, sheet: &Sheet, column: u32) -> Result<(), Diagnostic> {
        let cells = (0..sheet.rows()).map(|row| plain(sheet.cell(row, column))).collect_vec();
        let (marks, mut units) =
            (Marks::of(cells.iter().flat_map(|cell| cell.split('/')), sheet.delimiter), None);
        for (row, (cell, own)) in cells
            .iter()
            .zip(&self.of_row)
            .enumerate()
            .filter(|(_, (cell, own))| !cell.is_empty() && !own.is_empty())
        {
            let error =
                |what: String, hint: &str| sheet.error(Code::BadPuzzle, Some(row), column, what).hint(hint);
            let texts = cell.split('/').map(str::trim).collect_vec();
            for (place, &repair) in own.iter().enumerate() {
                let text = if texts.len() == own.len() { texts[place] } else { cell };
                let read = quantity::read_number(text, marks)
                    .ok()
                    .filter(|(price, unit)| *price >= 0.into() && !unit.contains('/'));
                let Some((price, unit)) = read else {
                    return Err(error(
                        format!("{} is not a cost", quote(text)),
                        "write a number, 0 or more; or one for each repair, as in `10/25`",
                    ));
                };
                let unit = unit.trim_end_matches('s').to_owned();
                if !unit.is_empty() && *units.get_or_insert_with(|| unit.clone()) != unit {
                    return Err(error(
                        format!("{} is not in the unit of the costs above it", quote(text)),
                        "give the whole column one unit, that of the tests' costs",
                    ));
                }
                price_once(&mut self.prices[repair as usize], price, self.names.name(repair))
                    .map_err(|what| error(what, ONE_PRICE))?;
            }
        }
        Ok(())
    }

    /// Takes an entry of `costs`, and says whether it is for a repair. A column goes first, unless the key says `do`.
    pub fn price(&mut self, entry: &Entry, sheet: &Sheet) -> Result<bool, Diagnostic> {
        let (key, find) = (entry.key.trim(), |name| self.names.find(name));
        let repair = find(key).or_else(|| find(after_do(key)?)).filter(|_| sheet.columns.find(key).is_none());
        let Some(repair) = repair else { return Ok(false) };
        let once = price_once(
            &mut self.prices[repair as usize],
            amounts::cost(&entry.value)?,
            self.names.name(repair),
        );
        once.map(|()| true).map_err(|what| entry.error(Code::BadPuzzle, what).hint(ONE_PRICE))
    }

    /// A repair that cost 1 by an oversight would be tried before everything else.
    pub fn check_prices(&self, settings: &mut Settings, sheet: &Sheet, given: &Given) {
        let is_unpriced = |repair: &u32| self.prices[*repair as usize].is_none();
        let message = |repair| format!("{} has no cost", quote(self.names.name(repair)));
        if let Some(repair) = self.last_resort.filter(is_unpriced) {
            let error = settings.error("last resort", message(repair));
            settings.findings.push(error.hint("give it one in `costs`"));
        }
        let unpriced = self
            .of_row
            .iter()
            .enumerate()
            .filter_map(|(row, own)| Some((row, own.iter().copied().find(is_unpriced)?)));
        for (column, (row, repair)) in
            given.repair_cost.into_iter().cartesian_product(unpriced.take(20).collect_vec())
        {
            let error = sheet.error(Code::BadPuzzle, Some(row), column, message(repair));
            settings.findings.push(error.hint("write one in this cell, or in `costs`"));
        }
    }
}

const ONE_PRICE: &str = "give a repair one price, or give the two repairs names of their own";

fn price_once(known: &mut Option<Number>, price: Number, name: &str) -> Result<(), String> {
    match known.replace(price).filter(|&first| first != price) {
        Some(first) => {
            Err(format!("{} costs both {} and {}", quote(name), number::show(first), number::show(price)))
        }
        None => Ok(()),
    }
}

/// A slash parts repairs, but not within a word such as `I/O` or `3/4`.
fn alternatives(cell: &str) -> Vec<&str> {
    let is_in_word = |at: usize| {
        let (before, after) = (cell[..at].rsplit([' ', '/']).next(), cell[at + 1..].split([' ', '/']).next());
        let word = format!("{}/{}", before.unwrap_or_default(), after.unwrap_or_default());
        let is_fraction = cell[..at].ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
            && cell[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        cell.contains(' ') && (is_fraction || SLASHED.have(&fold(&word)))
    };
    let cuts = cell.match_indices('/').map(|(at, _)| at).filter(|&at| !is_in_word(at));
    let starts = [0].into_iter().chain(cuts.clone().map(|at| at + 1));
    starts.zip(cuts.chain([cell.len()])).map(|(start, end)| cell[start..end].trim()).collect()
}

/// Whether the slash may part only two words, as in `replace inlet/outlet valve` or `clean/replace filter`.
fn share_words(parts: &[&str]) -> bool {
    let starts = |part: &str, verbs: Words| verbs.have(&fold(part.split(' ').next().unwrap_or_default()));
    let has_verb = |part: &&str| starts(part, VERBS) || starts(part, LONE_VERBS);
    let is_phrase = |part: &&str| part.contains(' ');
    starts(parts[0], VERBS)
        && if is_phrase(&parts[0]) { !parts.iter().all(has_verb) } else { parts.iter().any(is_phrase) }
}

#[test]
fn a_slash_within_a_word_parts_nothing() {
    assert_eq!(alternatives("a/c"), ["a", "c"]);
    assert_eq!(
        alternatives("swap the I/O board / fit a 3/4 valve/reset"),
        ["swap the I/O board", "fit a 3/4 valve", "reset"]
    );
}
