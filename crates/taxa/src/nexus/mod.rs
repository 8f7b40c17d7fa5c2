//! NEXUS, as Maddison, Swofford and Maddison define it (1997): the block `DATA`, or `TAXA` and `CHARACTERS`. The other
//! blocks concern phylogenies.

mod format;
mod tokens;

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::source::Source;
use oddball_base::text::{counted, fold, quote};
use rustc_hash::{FxHashMap, FxHashSet};

use self::format::{Format, options};
use self::tokens::{Token, tokens};
use crate::matrix::{check_size, mistake, place};
use crate::{Cell, Character, Matrix, Scale, Taxon};

/// The commands that change no value.
const LAYOUT: [&str; 6] = ["TITLE", "LINK", "BLOCKID", "IDS", "OPTIONS", "NOTES"];

pub fn is_in(text: &str) -> bool {
    let after_comment = text.trim_start().strip_prefix('[').and_then(|rest| Some(rest.split_once(']')?.1));
    after_comment
        .unwrap_or(text)
        .trim_start()
        .get(..6)
        .is_some_and(|start| start.eq_ignore_ascii_case("#nexus"))
}

pub fn read(source: &Arc<Source>) -> Result<Matrix, Diagnostic> {
    let (tokens, mut block, mut matrix, mut has_taxa) = (tokens(source)?, String::new(), None, false);
    let format = Format::read(&[], source)?;
    let mut reader = Reader { source, format, taxa: None, names: Vec::new(), characters: Vec::new() };
    for command in tokens.get(1..).unwrap_or_default().split(|token| token.is(";")) {
        let [name, rest @ ..] = command else { continue };
        match (&*block, &*name.text.to_uppercase()) {
            (_, "BEGIN") => block = rest.first().map(|name| name.text.to_uppercase()).unwrap_or_default(),
            (_, "END" | "ENDBLOCK") => block.clear(),
            ("DATA" | "CHARACTERS", "DIMENSIONS" | "MATRIX") if matrix.is_some() => {
                return Err(reader.error(
                    *name,
                    "the file holds a second matrix",
                    "join the two, or save each in a file",
                ));
            }
            ("DATA" | "CHARACTERS", "FORMAT") if matrix.is_some() => {
                return Err(reader.error(*name, "this stands after the matrix", "move it before `MATRIX`"));
            }
            ("TAXA", _) if matrix.is_some() => {}
            // Which of two lists is meant is not worked out, so the rows must then have names.
            ("TAXA", "TAXLABELS") if std::mem::replace(&mut has_taxa, true) => reader.names.clear(),
            ("DATA" | "CHARACTERS", "MATRIX") => matrix = Some(reader.rows(*name, rest)?),
            ("DATA" | "CHARACTERS" | "TAXA", word) => reader.command(*name, word, rest)?,
            _ => {}
        }
    }
    let none = || {
        mistake(
            source,
            &source.text,
            "the file has no `MATRIX` in a block `DATA` or `CHARACTERS`",
            "export the characters too",
        )
    };
    reader.finish(matrix.ok_or_else(none)?)
}

struct Reader<'s> {
    source: &'s Arc<Source>,
    format: Format,
    /// How many there are said to be, and their names if those are given before the matrix.
    taxa: Option<usize>,
    names: Vec<Token<'s>>,
    characters: Vec<Character>,
}

impl<'s> Reader<'s> {
    fn error(&self, token: Token, message: impl Into<String>, hint: &str) -> Diagnostic {
        mistake(self.source, token.text, message, hint)
    }

    fn command(&mut self, name: Token, word: &str, rest: &[Token<'s>]) -> Result<(), Diagnostic> {
        let entries = rest.split(|token| token.is(",")).filter_map(<[_]>::split_first);
        match word {
            "DIMENSIONS" => self.dimensions(rest)?,
            "FORMAT" => self.format = Format::read(rest, self.source)?,
            "TAXLABELS" => self.names = rest.to_vec(),
            "CHARLABELS" => rest
                .iter()
                .zip(1..)
                .try_for_each(|(&label, number)| self.label(label, number, &[label], &[]))?,
            "STATELABELS" | "CHARSTATELABELS" => {
                for (&number, words) in entries {
                    let (label, states) = match words.iter().position(|token| token.is("/")) {
                        _ if word == "STATELABELS" => (&[][..], words),
                        Some(slash) => (&words[..slash], &words[slash + 1..]),
                        None => (words, &[][..]),
                    };
                    self.label(number, number.text.parse().unwrap_or(0), label, states)?;
                }
            }
            _ if LAYOUT.contains(&word) => {}
            _ => {
                let message =
                    format!("the command {} is not understood, and may change the meaning", quote(name.text));
                return Err(self.error(name, message, "remove it; `ignore` leaves characters out"));
            }
        }
        Ok(())
    }

    fn dimensions(&mut self, tokens: &[Token]) -> Result<(), Diagnostic> {
        for (key, value) in options(tokens).into_iter().filter(|(key, _)| !key.is("NEWTAXA")) {
            let count =
                value.and_then(|value| value.text.parse().ok()).filter(|_| key.is("NTAX") || key.is("NCHAR"));
            let count =
                count.ok_or_else(|| self.error(key, "this is no dimension", "write `NTAX=5 NCHAR=3`"))?;
            let place = place(self.source, key.text);
            if key.is("NTAX") {
                self.taxa = Some(count);
                continue;
            }
            if !self.characters.is_empty() {
                return Err(self.error(key, "`NCHAR` is given twice", "keep one of the two"));
            }
            check_size(self.taxa.unwrap_or(1), count, 0)
                .map_err(|error| error.at(place).within(self.source))?;
            let unnamed =
                |number| Character { name: format!("character {number}"), place, ..Character::default() };
            self.characters = (1..=count).map(unnamed).collect();
        }
        Ok(())
    }

    /// `number` counts from 1.
    fn label(
        &mut self,
        at: Token,
        number: usize,
        label: &[Token],
        states: &[Token],
    ) -> Result<(), Diagnostic> {
        if let Some(&mark) = states.iter().find(|token| token.is_punctuation()) {
            let hint = "put quotes round a label that holds it, and a comma before the next character";
            return Err(self.error(mark, format!("{} stands among the states", quote(mark.text)), hint));
        }
        let source = self.source;
        let unknown =
            || mistake(source, at.text, "the matrix has no such character", "correct it, or `NCHAR`");
        let character = self.characters.get_mut(number.wrapping_sub(1)).ok_or_else(unknown)?;
        let name = label.iter().map(|token| token.word()).join(" ");
        if !name.trim().is_empty() {
            (character.name, character.place) = (name, place(source, at.text));
        }
        if !states.is_empty() {
            character.scale = Scale::States(states.iter().map(|state| state.word()).collect());
        }
        Ok(())
    }

    fn rows(&self, command: Token, mut rest: &[Token]) -> Result<Vec<Taxon>, Diagnostic> {
        let (width, mut taxa, mut numbers) =
            (self.characters.len(), Vec::<Taxon>::new(), FxHashMap::default());
        let listed: FxHashSet<_> = self.names.iter().map(|name| name.word()).collect();
        for turn in 0.. {
            let Some(&first) = rest.first() else { break };
            let name = match self.format.has_labels {
                true => rest.split_off_first().copied(),
                false => self.names.get(turn % self.names.len().max(1)).copied(),
            };
            let name = name.ok_or_else(|| self.error(first, "this row has no taxon", "give `TAXLABELS`"))?;
            // A row may be headed by the number of its taxon.
            let numbered =
                name.text.parse().ok().and_then(|number: usize| self.names.get(number.checked_sub(1)?));
            let word = numbered.filter(|_| !listed.contains(name.text)).unwrap_or(&name).word();
            let number = *numbers.entry(fold(&word)).or_insert(taxa.len());
            if number == taxa.len() {
                let place = place(self.source, first.text);
                check_size(number + 1, width, 0).map_err(|error| error.at(place).within(self.source))?;
                taxa.push(Taxon { name: word, place, ..Taxon::default() });
            } else if !self.format.is_interleaved {
                return Err(self.error(
                    name,
                    "this taxon has a row already",
                    "rename it, or add `INTERLEAVE` to `FORMAT`",
                ));
            }
            let (mut cells, length) = (std::mem::take(&mut taxa[number].cells), rest.len());
            while let Some(token) = rest.first()
                && if self.format.is_interleaved {
                    !token.starts_line || rest.len() == length
                } else {
                    cells.len() < width
                }
            {
                self.entries(&mut rest, &mut cells, &taxa[0].cells)?;
            }
            taxa[number].cells = cells;
            if rest.len() == length {
                break;
            }
        }
        if let Some(Taxon { name, cells, place, .. }) = taxa.iter().find(|taxon| taxon.cells.len() != width) {
            let message =
                format!("{} has {}, and `NCHAR` is {width}", quote(name), counted(cells.len(), "character"));
            return Err(mistake(
                self.source,
                &self.source.text[place.range()],
                message,
                "correct the row, or `NCHAR`",
            ));
        }
        match self.taxa.filter(|&count| count != taxa.len()) {
            Some(count) => Err(self.error(
                command,
                format!("`NTAX` is {count}, and the matrix has {}", counted(taxa.len(), "row")),
                "correct one of the two",
            )),
            None => Ok(taxa),
        }
    }

    /// Takes the next word, each symbol of which is a cell, or else one cell in brackets.
    fn entries(
        &self,
        rest: &mut &[Token],
        cells: &mut Vec<Cell>,
        first_row: &[Cell],
    ) -> Result<(), Diagnostic> {
        let Some(&token) = rest.split_off_first() else { return Ok(()) };
        let unknown = |entry: &str| {
            let hint = "list its symbol under `SYMBOLS`, `MISSING` or `GAP`; or check the length of the row";
            self.error(token, format!("{} is no state", quote(entry)), hint)
        };
        if token.is("(") || token.is("{") {
            let end = rest.iter().position(|token| token.is(")") || token.is("}"));
            let end = end.ok_or_else(|| self.error(token, "this bracket is never closed", "close it"))?;
            let entry: String = rest[..end].iter().map(|token| token.text).collect();
            cells.push(self.format.cell(&entry).ok_or_else(|| unknown(&entry))?);
            *rest = &rest[end + 1..];
        } else {
            for symbol in token.text.split_inclusive(|_| true).take(self.characters.len() + 1) {
                let is_ditto = self.format.same_as_first.is_some_and(|ditto| symbol.starts_with(ditto));
                let cell =
                    if is_ditto { first_row.get(cells.len()).cloned() } else { self.format.cell(symbol) };
                cells.push(cell.ok_or_else(|| unknown(symbol))?);
            }
        }
        match cells.len() > self.characters.len() {
            true => Err(self.error(
                token,
                "this row has more characters than `NCHAR` says",
                "correct one of the two",
            )),
            false => Ok(()),
        }
    }

    /// A character has the states that are labelled or used. One without a label goes by its symbol.
    fn finish(mut self, mut taxa: Vec<Taxon>) -> Result<Matrix, Diagnostic> {
        for (number, character) in self.characters.iter_mut().enumerate() {
            let label = |state: u32| character.states().get(state as usize).filter(|label| !label.is_empty());
            let used = taxa
                .iter()
                .flat_map(|taxon| if let Cell::States(own) = &taxon.cells[number] { &own[..] } else { &[] });
            let labelled = (0..self.format.symbols.len() as u32).filter(|&state| label(state).is_some());
            let states = used.copied().chain(labelled).unique().sorted_unstable().collect_vec();
            let name =
                |&state: &u32| label(state).cloned().unwrap_or(self.format.symbols[state as usize].into());
            character.scale = if states.is_empty() {
                Scale::Text
            } else {
                Scale::States(states.iter().map(name).collect())
            };
            character.subject = character.name.clone();
            for taxon in &mut taxa {
                if let Cell::States(own) = &mut taxon.cells[number] {
                    own.iter_mut()
                        .for_each(|state| *state = states.partition_point(|other| other < state) as u32);
                }
            }
        }
        let mut matrix = Matrix::new(self.characters, [self.source.clone(), self.source.clone()]);
        taxa.into_iter().try_for_each(|taxon| matrix.add(taxon))?;
        matrix.finish()
    }
}
