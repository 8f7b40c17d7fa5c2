//! What every format comes down to.

use std::sync::Arc;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number::Number;
use oddball_base::source::{Source, Span};
use oddball_base::text::fold;
use oddball_rules::Band;
use smallvec::SmallVec;

const MOST_CELLS: usize = 1 << 22;
pub const MOST_STATES: usize = 10_000;
/// Counting a state once for each cell that has it.
const MOST_CODED: usize = 1 << 24;
const MOST_BYTES: usize = 1 << 28;

pub struct Matrix {
    pub characters: Vec<Character>,
    pub taxa: Vec<Taxon>,
    /// The files in which the characters and the taxa have their places.
    pub sources: [Arc<Source>; 2],
    /// Whether a character's words and a state's make a sentence, as in `culms` `woody`.
    pub is_prose: bool,
    coded: usize,
    bytes: usize,
}

#[derive(Clone, Default)]
pub struct Character {
    /// No other has this name.
    pub name: String,
    /// Its words without their comments, which others may share.
    pub subject: String,
    pub place: Span,
    pub scale: Scale,
    pub cost: Option<Number>,
    pub controls: Vec<Control>,
}

#[derive(Clone, Default)]
pub enum Scale {
    States(Vec<String>),
    /// With their unit.
    Numbers(String),
    #[default]
    Text,
}

/// A character does not apply to a specimen that shows one of these states of another.
#[derive(Clone, PartialEq)]
pub struct Control {
    pub character: usize,
    pub states: Vec<u32>,
}

#[derive(Default)]
pub struct Taxon {
    pub name: String,
    pub place: Span,
    pub abundance: Option<Number>,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Cell {
    #[default]
    Unknown,
    Inapplicable,
    /// A specimen may show any of them. They rise.
    States(SmallVec<[u32; 4]>),
    Range(Box<Band>),
    Text(Box<str>),
}

impl Cell {
    pub fn of(states: impl IntoIterator<Item = u32>) -> Self {
        let states: SmallVec<_> = states.into_iter().sorted_unstable().dedup().collect();
        if states.is_empty() { Self::Unknown } else { Self::States(states) }
    }

    /// Whether it shows only these states.
    pub fn is_within(&self, states: &[u32]) -> bool {
        matches!(self, Self::States(own) if own.iter().all(|own| states.contains(own)))
    }

    /// Whether it is known to show one of them at times.
    pub fn meets(&self, states: &[u32]) -> bool {
        matches!(self, Self::States(own) if own.iter().any(|own| states.contains(own)))
    }
}

impl Character {
    pub fn states(&self) -> &[String] {
        if let Scale::States(states) = &self.scale { states } else { &[] }
    }
}

impl Matrix {
    pub(crate) fn new(characters: Vec<Character>, sources: [Arc<Source>; 2]) -> Self {
        Self { characters, taxa: Vec::new(), sources, is_prose: false, coded: 0, bytes: 0 }
    }

    pub(crate) fn add(&mut self, taxon: Taxon) -> Result<(), Diagnostic> {
        let coded = taxon.cells.iter().map(|cell| if let Cell::States(own) = cell { own.len() } else { 1 });
        self.coded += coded.sum::<usize>();
        let length = |(cell, character): (&Cell, &Character)| match cell {
            Cell::States(own) => own.iter().map(|&state| character.states()[state as usize].len()).sum(),
            Cell::Text(text) => text.len(),
            _ => 0,
        };
        self.bytes += taxon.cells.iter().zip(&self.characters).map(length).sum::<usize>();
        if self.bytes > MOST_BYTES {
            let error = Diagnostic::too_large(
                "the cells of the matrix hold more than 256 MB of words",
                "shorten the labels",
            );
            return Err(error.at(taxon.place).within(&self.sources[1]));
        }
        check_size(self.taxa.len() + 1, self.characters.len(), self.coded)
            .map_err(|error| error.at(taxon.place).within(&self.sources[1]))?;
        self.taxa.push(taxon);
        Ok(())
    }

    /// Makes the names differ, and works out what follows from the controls.
    pub(crate) fn finish(mut self) -> Result<Self, Diagnostic> {
        if self.taxa.is_empty() || self.characters.is_empty() {
            let error = Diagnostic::new(Code::BadPuzzle, "the matrix has no taxon, or no character")
                .at(Span::default());
            return Err(error.hint("name the file that holds the descriptions").within(&self.sources[1]));
        }
        set_apart(self.characters.iter_mut().map(|character| &mut character.name));
        for character in &mut self.characters {
            if let Scale::States(states) = &mut character.scale {
                set_apart(states.iter_mut());
            }
        }
        self.pass_controls_on()?;
        for taxon in &mut self.taxa {
            for (number, character) in self.characters.iter().enumerate() {
                for Control { character: other, states } in &character.controls {
                    let is_coded = matches!(taxon.cells[number], Cell::States(_) | Cell::Range(_));
                    match &taxon.cells[*other] {
                        Cell::Inapplicable if !is_coded => taxon.cells[number] = Cell::Inapplicable,
                        cell if cell.is_within(states) => taxon.cells[number] = Cell::Inapplicable,
                        _ => {}
                    }
                }
            }
        }
        Ok(self)
    }

    /// What controls a controlling character also controls those that depend on it.
    fn pass_controls_on(&mut self) -> Result<(), Diagnostic> {
        const MOST_CONTROLS: usize = 64;
        let direct = self.characters.iter().map(|character| character.controls.clone()).collect_vec();
        for (number, character) in self.characters.iter_mut().enumerate() {
            let mut next = 0;
            while let Some(control) = character.controls.get(next) {
                let is_new = |own: &&Control| own.character != number && !character.controls.contains(own);
                let further = direct[control.character]
                    .iter()
                    .take(MOST_CONTROLS + 1)
                    .filter(is_new)
                    .cloned()
                    .collect_vec();
                character.controls.extend(further);
                next += 1;
                if character.controls.len() > MOST_CONTROLS {
                    let error =
                        Diagnostic::too_large("this character depends on more than 64 others", "drop some");
                    return Err(error.at(character.place).within(&self.sources[0]));
                }
            }
        }
        Ok(())
    }
}

pub fn check_size(taxa: usize, characters: usize, coded: usize) -> Result<(), Diagnostic> {
    if taxa.max(1).saturating_mul(characters.max(1)) > MOST_CELLS
        || characters > 1 << 16
        || coded > MOST_CODED
    {
        let what = "the matrix has more than 2^22 cells, 2^16 characters, or 2^24 states in its cells";
        return Err(Diagnostic::too_large(what, "make a key to the families, and one for each family"));
    }
    Ok(())
}

/// Adds its number to each name that is empty, or like another.
fn set_apart<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut names = names.collect_vec();
    // A name may come to be like one that had its number from the start. In the end all have their own.
    loop {
        let counts = names.iter().counts_by(|name| fold(name));
        let is_alike = |name: &str| name.is_empty() || counts[&fold(name)] > 1;
        let mut alike = names.iter_mut().zip(1..).filter(|(name, _)| is_alike(name)).peekable();
        if alike.peek().is_none() {
            return;
        }
        alike.for_each(|(name, number)| **name = format!("{name} #{number}").trim().to_owned());
    }
}

/// An error about a slice of the source.
pub fn mistake(source: &Arc<Source>, part: &str, message: impl Into<String>, hint: &str) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message).at(place(source, part)).hint(hint).within(source)
}

/// That of the first line of a slice of the source.
pub fn place(source: &Source, part: &str) -> Span {
    source.span_of(part.trim().lines().next().unwrap_or(part)).unwrap_or_default()
}

/// On one line.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().join(" ")
}
