//! The `FORMAT` command, which says how to read the entries of a matrix.

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Source;
use oddball_base::text::quote;
use rustc_hash::FxHashMap;

use super::tokens::Token;
use crate::Cell;
use crate::matrix::mistake;

pub struct Format {
    /// One for each state. Many files use all the digits without saying so.
    pub symbols: Vec<char>,
    missing: char,
    gap: Option<char>,
    pub same_as_first: Option<char>,
    equates: FxHashMap<char, Vec<char>>,
    heeds_case: bool,
    pub has_labels: bool,
    pub is_interleaved: bool,
}

/// Each `KEY` or `KEY=VALUE` of a command.
pub fn options<'s>(tokens: &[Token<'s>]) -> Vec<(Token<'s>, Option<Token<'s>>)> {
    let (mut options, mut rest) = (Vec::new(), tokens);
    loop {
        match rest {
            [key, sign, value, after @ ..] if sign.is("=") => {
                (_, rest) = (options.push((*key, Some(*value))), after)
            }
            [key, after @ ..] => (_, rest) = (options.push((*key, None)), after),
            [] => return options,
        }
    }
}

/// With each range such as `0~4` written out.
fn spelt_out(symbols: &str) -> Vec<char> {
    let (mut all, mut symbols) = (Vec::new(), symbols.chars().filter(|c| !c.is_whitespace() && *c != ','));
    while let Some(symbol) = symbols.next() {
        match (symbol, all.last()) {
            ('~', Some(&first)) => all.extend((first..=symbols.next().unwrap_or(first)).skip(1).take(64)),
            _ => all.push(symbol),
        }
    }
    all
}

impl Format {
    pub fn read(tokens: &[Token], source: &Arc<Source>) -> Result<Self, Diagnostic> {
        let mut format = Self {
            symbols: ('0'..='9').collect(),
            missing: '?',
            gap: None,
            same_as_first: None,
            equates: FxHashMap::default(),
            heeds_case: false,
            has_labels: true,
            is_interleaved: false,
        };
        for (key, value) in options(tokens) {
            let text = value.map_or("", |value| value.text.trim_matches(['"', '\'', '“', '”', '‘', '’']));
            let (symbol, word) = (text.chars().exactly_one().ok(), text.to_uppercase());
            match (&*key.text.to_uppercase(), &*word, symbol) {
                ("DATATYPE", "STANDARD", _)
                | ("ITEMS", "STATES", _)
                | ("STATESFORMAT", "STATESPRESENT", _) => {}
                ("NOTOKENS", ..) | ("TOKENS" | "TRANSPOSE", "NO", _) => {}
                ("MISSING", _, Some(symbol)) => format.missing = symbol,
                ("GAP", _, Some(_)) => format.gap = symbol,
                ("MATCHCHAR", _, Some(_)) => format.same_as_first = symbol,
                ("SYMBOLS", ..) => format.symbols = spelt_out(text).into_iter().unique().take(256).collect(),
                ("RESPECTCASE", "" | "YES", _) => format.heeds_case = true,
                ("LABELS", "" | "YES" | "LEFT", _) => format.has_labels = true,
                ("NOLABELS", ..) | ("LABELS", "NO", _) => format.has_labels = false,
                ("INTERLEAVE", "" | "YES" | "NO", _) => format.is_interleaved = word != "NO",
                ("EQUATE", ..) => {
                    for (before, after) in text.split('=').tuple_windows() {
                        let end = after.find([')', '}']).map(|end| end + 1);
                        let meaning = end
                            .map_or(after.split_whitespace().next().unwrap_or(""), |end| after[..end].trim());
                        let meaning = spelt_out(meaning.trim_matches(['(', ')', '{', '}']))
                            .into_iter()
                            .unique()
                            .take(300);
                        format
                            .equates
                            .extend(before.trim().chars().last().map(|symbol| (symbol, meaning.collect())));
                    }
                }
                _ => {
                    let named = quote([key.text].into_iter().chain(value.map(|value| value.text)).join("="));
                    let message =
                        format!("the format {named} is not understood, and would change the meaning");
                    return Err(mistake(
                        source,
                        key.text,
                        message,
                        "export a matrix of standard characters, with a row for each taxon",
                    ));
                }
            }
        }
        Ok(format)
    }

    /// One symbol, or several without their brackets. A gap is a character that does not apply.
    pub fn cell(&self, entry: &str) -> Option<Cell> {
        let equated = entry.chars().exactly_one().ok().and_then(|symbol| self.equates.get(&symbol));
        let symbols = equated.cloned().unwrap_or_else(|| spelt_out(entry));
        if symbols.len() > 2 && symbols[1..symbols.len() - 1].contains(&'-') {
            // It may be meant as a range.
            return None;
        } else if symbols.iter().any(|&symbol| Some(symbol) == self.gap) {
            return Some(Cell::Inapplicable);
        } else if symbols.contains(&self.missing) {
            return Some(Cell::Unknown);
        }
        let state = |symbol: &char| {
            let is_it = |own: &char| own == symbol || !self.heeds_case && own.eq_ignore_ascii_case(symbol);
            self.symbols.iter().position(is_it).map(|state| state as u32)
        };
        symbols
            .iter()
            .map(state)
            .collect::<Option<Vec<_>>>()
            .filter(|states| !states.is_empty())
            .map(Cell::of)
    }
}
