//! Finds symmetries: guessed from the hidden variables, and confirmed on the matrix.
//!
//! The guesses exchange two variables, two positions of a list or two values, or reverse their order.

use std::collections::BTreeSet;

use itertools::Itertools;
use oddball_rules::Case;
use rustc_hash::FxHashMap;

use super::source::{Atom, Tabulable};
use crate::Meter;
use crate::gates::SAMPLED_FROM;
use crate::matrix::{Matrix, mix};
use crate::symmetry::{Symmetry, confirm, distance};

// Past these sizes symmetries go unfound, which only costs time.
/// The numbers that all symmetries together may hold, and that the hidden variables may have.
const MOST_NUMBERS: usize = 1 << 24;
const MOST_LABELS: usize = 256;
/// How many labels are tried as the first of a family.
const MOST_HEADS: usize = 8;
const MOST_MIRRORS: usize = 2;
/// The pairs of cases on which a guess is tried first.
const PAIRS: usize = 8;

#[derive(Default)]
pub struct Symmetries {
    /// A *family* is some labels that may be permuted at will, such as the pegs or the colors of Mastermind.
    /// It is given by the symmetries that exchange its first label with each of the others.
    pub families: Vec<Vec<Symmetry>>,
    /// Symmetries that reverse an order.
    pub mirrors: Vec<Symmetry>,
}

/// Where labels are exchanged: among the variables, or within one. Values may also be exchanged in all.
#[derive(Clone, Copy)]
enum Axis {
    Variables,
    Positions(u32),
    Values(Option<u32>),
}

impl Axis {
    fn label(self, atom: Atom) -> Option<i64> {
        match self {
            Self::Variables => Some(atom.variable.into()),
            Self::Positions(variable) => (atom.variable == variable).then_some(atom.position.into()),
            Self::Values(variable) => variable.is_none_or(|own| own == atom.variable).then_some(atom.value),
        }
    }

    fn relabel(self, atom: Atom, label: i64) -> Atom {
        match self {
            Self::Variables => Atom { variable: label as u32, ..atom },
            Self::Positions(_) => Atom { position: label as u32, ..atom },
            Self::Values(_) => Atom { value: label, ..atom },
        }
    }
}

pub fn find(puzzle: &dyn Tabulable, matrix: &Matrix, meter: &Meter) -> Symmetries {
    let Some(mut finder) = Finder::new(puzzle, matrix, meter) else { return Symmetries::default() };
    let variables: BTreeSet<u32> = finder.atoms.iter().map(|atom| atom.variable).collect();
    let mut moves_values = false;
    for &variable in &variables {
        finder.try_axis(Axis::Positions(variable));
        moves_values |= finder.try_axis(Axis::Values(Some(variable)));
    }
    if variables.len() > 1 {
        finder.try_axis(Axis::Variables);
        if !moves_values {
            finder.try_axis(Axis::Values(None));
        }
    }
    finder.found
}

struct Finder<'a> {
    matrix: &'a Matrix,
    meter: &'a Meter<'a>,
    /// Case by case, with where each case's atoms start.
    atoms: Vec<Atom>,
    starts: Vec<usize>,
    by_hash: FxHashMap<u64, Case>,
    /// How many more symmetries may be held.
    room: usize,
    found: Symmetries,
}

fn hash(atoms: impl Iterator<Item = Atom>) -> u64 {
    let slot = |atom: Atom| mix(u64::from(atom.variable) << 32 | u64::from(atom.position));
    atoms.fold(0, |sum, atom| mix(slot(atom) ^ atom.value as u64).wrapping_add(sum))
}

impl<'a> Finder<'a> {
    fn new(puzzle: &dyn Tabulable, matrix: &'a Matrix, meter: &'a Meter) -> Option<Self> {
        let (mut atoms, mut starts, mut ordered) = (Vec::new(), vec![0], BTreeSet::new());
        for case in 0..puzzle.cases() {
            puzzle.hidden(case, &mut atoms);
            for (a, b) in atoms[starts[case as usize]..].iter().tuple_windows() {
                if a.variable == b.variable && a.value > b.value {
                    ordered.insert(a.variable);
                }
            }
            starts.push(atoms.len());
            if atoms.len() > MOST_NUMBERS / 2 || meter.tick(200).is_err() {
                return None;
            }
        }
        // A list that always rises stands for a set, in which positions mean nothing.
        atoms.iter_mut().filter(|atom| !ordered.contains(&atom.variable)).for_each(|atom| atom.position = 0);
        let hashes = starts.windows(2).map(|ends| hash(atoms[ends[0]..ends[1]].iter().copied()));
        let (by_hash, room) =
            (hashes.zip(0..).collect(), MOST_NUMBERS / (matrix.cases() + matrix.columns.len()));
        Some(Self { matrix, meter, atoms, starts, by_hash, room, found: Symmetries::default() })
    }

    /// Says whether the axis has a family.
    fn try_axis(&mut self, axis: Axis) -> bool {
        let labels = self.atoms.iter().filter_map(|&atom| axis.label(atom)).unique().take(MOST_LABELS + 1);
        let labels = labels.sorted_unstable().collect_vec();
        if labels.len() > MOST_LABELS {
            return false;
        }
        if let Some(family) = self.try_all_alike(axis, &labels) {
            self.found.families.push(family);
            return true;
        }
        let mut families: Vec<(i64, Vec<Symmetry>)> = Vec::new();
        for &label in &labels {
            // Labels that are alike mostly stand together, so the latest heads are the likeliest.
            let joined = families.iter_mut().rev().take(MOST_HEADS).any(|(head, family)| {
                self.try_reversing(axis, &[*head, label]).map(|symmetry| family.push(symmetry)).is_some()
            });
            if !joined {
                families.push((label, Vec::new()));
            }
        }
        if families.len() > 1 && self.found.mirrors.len() < MOST_MIRRORS {
            let mirror = self.try_reversing(axis, &labels);
            self.found.mirrors.extend(mirror);
        }
        let before = self.found.families.len();
        self.found.families.extend(families.into_iter().map(|pair| pair.1).filter(|all| !all.is_empty()));
        self.found.families.len() > before
    }

    /// Three symmetries show that all the labels are one family: reversing two, reversing all, and reversing all but
    /// the first. The last two together turn the labels round by one place.
    fn try_all_alike(&mut self, axis: Axis, labels: &[i64]) -> Option<Vec<Symmetry>> {
        let room = self.room.checked_sub(labels.len()).filter(|_| labels.len() > 4)?;
        let mut reverse = |labels| self.try_reversing(axis, labels).inspect(|_| self.room += 1);
        let (first, all, rest) = (reverse(&labels[..2])?, reverse(labels)?, reverse(&labels[1..])?);
        let (mut neighbours, mut family) = (first.clone(), vec![first]);
        while family.len() + 1 < labels.len() {
            neighbours = neighbours.through(&all).through(&rest);
            family.push(family.last()?.through(&neighbours));
        }
        self.room = room;
        Some(family)
    }

    /// The symmetry that reverses the order of these labels, which rise, if that is one.
    fn try_reversing(&mut self, axis: Axis, labels: &[i64]) -> Option<Symmetry> {
        let (matrix, count) = (self.matrix, self.matrix.cases());
        self.meter.tick(100 * count as u64).ok().filter(|()| self.room > 0)?;
        let moved = |&atom: &Atom| match axis.label(atom).map(|old| labels.binary_search(&old)) {
            Some(Ok(place)) => axis.relabel(atom, labels[labels.len() - 1 - place]),
            _ => atom,
        };
        let image = |case: usize| {
            self.by_hash
                .get(&hash(self.atoms[self.starts[case]..self.starts[case + 1]].iter().map(moved)))
                .copied()
        };
        for pair in (0..PAIRS as u64).filter(|_| count >= SAMPLED_FROM) {
            let [a, b] = [2 * pair, 2 * pair + 1].map(|number| (mix(number) % count as u64) as usize);
            if distance(matrix, [a as Case, b as Case]) != distance(matrix, [image(a)?, image(b)?]) {
                return None;
            }
        }
        let symmetry = confirm(matrix, (0..count).map(image).collect::<Option<_>>()?, self.meter)?;
        self.room -= 1;
        Some(symmetry)
    }
}
