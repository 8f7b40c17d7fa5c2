//! Puts the symmetries to use: to try only one of the questions that are alike, and to give states that differ
//! only by their labels one canonical form.
//!
//! A state is a set of *items*: its cases, or its facts if those are fewer. Each item gives some labels a *role*,
//! as `a < b` does to `a` and `b`. Color refinement tells the labels apart by their roles, and they are renamed in
//! order of color. That may miss a likeness, but never invents one: a form is always the image of the state
//! under confirmed symmetries.

use std::ops::Range;

use itertools::Itertools;
use oddball_rules::Case;
use petgraph::unionfind::UnionFind;
use smallvec::SmallVec;

use super::facts::Facts;
use super::guesswork::Symmetries;
use crate::matrix::{Matrix, mix};
use crate::symmetry::Symmetry;

/// Roles take a step for each item and each two labels. Families that would pass this many go unused.
const MOST_STEPS: usize = 1 << 25;

/// The numbers of some symmetries, to be applied in turn. Reversed, it undoes itself.
pub type Word = SmallVec<[u16; 24]>;
/// Two labels of one family.
pub type Exchange = (u16, u16);
type Labels<T> = SmallVec<[T; 32]>;

pub struct Form {
    /// In order.
    pub items: Vec<u32>,
    /// What turns the state into them.
    pub word: Word,
}

#[derive(Default)]
pub struct Group {
    pub facts: Option<Facts>,
    /// The exchanges of each family in turn, and then the mirrors.
    pub symmetries: Vec<Symmetry>,
    /// What each symmetry does to the facts, where those are the items.
    moved_facts: Vec<Vec<u32>>,
    mirrors: Range<u16>,
    /// For each label: the first of its family, and the symmetry that exchanges the two.
    labels: Vec<(u16, Option<u16>)>,
    /// For each item: labels and their roles, without the commonest role of each family.
    roles: Vec<Box<[(u16, u32)]>>,
}

impl Group {
    pub fn new(matrix: &Matrix, found: Symmetries) -> Self {
        let mut group = Self { facts: Facts::of(matrix), ..Self::default() };
        let items = if group.facts.is_some() { matrix.effects.len() } else { matrix.cases() };
        for family in found.families {
            let head = group.labels.len();
            if head + family.len() < (MOST_STEPS / items).isqrt() {
                let exchanges = (group.symmetries.len() as u16..).take(family.len()).map(Some);
                group.labels.extend([None].into_iter().chain(exchanges).map(|own| (head as u16, own)));
                group.symmetries.extend(family);
            }
        }
        // Mirrors alone would save less than relabelling costs.
        if !group.is_trivial() {
            let first = group.symmetries.len() as u16;
            group.symmetries.extend(found.mirrors);
            group.mirrors = first..group.symmetries.len() as u16;
            if group.facts.is_some() {
                group.moved_facts = group.symmetries.iter().map(|own| moved_facts(matrix, own)).collect();
            }
            group.roles = group.find_roles(items);
        }
        group
    }

    pub fn is_trivial(&self) -> bool {
        self.labels.is_empty()
    }

    /// The roles are the orbits of the pairs of an item and a label.
    fn find_roles(&self, items: usize) -> Vec<Box<[(u16, u32)]>> {
        let labels = self.labels.len();
        let pair = |item: usize, label: usize| (item * labels + label) as u32;
        let mut orbits = UnionFind::<u32>::new(items * labels);
        for (own, &(head, symmetry)) in self.labels.iter().enumerate() {
            let (Some(symmetry), head) = (symmetry, usize::from(head)) else { continue };
            for ((item, &image), label) in
                self.moved(symmetry).iter().enumerate().cartesian_product(0..labels)
            {
                let moved = if label == own || label == head { own + head - label } else { label };
                orbits.union(pair(item, label), pair(image as usize, moved));
            }
        }
        let orbits = orbits.into_labeling();
        let telling = |roles: &[u32]| {
            let (mut kept, mut head) = (Vec::new(), 0);
            for family in self.labels.chunk_by(|a, b| a.0 == b.0) {
                let own = &roles[head..][..family.len()];
                let commonest = own.iter().sorted_unstable().dedup_with_count().max().map(|most| *most.1);
                kept.extend(
                    (head as u16..).zip(own.iter().copied()).filter(|pair| Some(pair.1) != commonest),
                );
                head += family.len();
            }
            kept.into()
        };
        orbits.chunks(labels).map(telling).collect()
    }

    /// What a symmetry does to the items.
    fn moved(&self, symmetry: u16) -> &[u32] {
        self.moved_facts.get(usize::from(symmetry)).unwrap_or(&self.symmetries[usize::from(symmetry)].cases)
    }

    /// The items, in order, of the cases that some path leaves.
    pub fn items(&self, cases: &[Case]) -> Vec<u32> {
        match &self.facts {
            Some(facts) => facts.shared(cases),
            None => cases.iter().copied().sorted_unstable().collect(),
        }
    }

    pub fn move_cases(&self, word: &[u16], cases: &mut [Case]) {
        word.iter().for_each(|&symmetry| apply(&self.symmetries[usize::from(symmetry)].cases, cases));
    }

    /// The column that `word` turns into `column`.
    pub fn column_before(&self, word: &[u16], column: u32) -> u32 {
        word.iter().rfold(column, |column, &own| self.symmetries[usize::from(own)].columns[column as usize])
    }

    /// Any two labels change places by way of the first of their family.
    fn word(&self, (a, b): Exchange) -> Word {
        match (self.labels[usize::from(a)].1, self.labels[usize::from(b)].1) {
            (Some(a), Some(b)) => Word::from_slice(&[a, b, a]),
            (a, b) => a.or(b).into_iter().collect(),
        }
    }

    /// Drops the columns that one of the exchanges turns into an earlier column.
    pub fn thin(&self, exchanges: &[Exchange], columns: &mut Vec<u32>) {
        for word in exchanges.iter().map(|&exchange| self.word(exchange)) {
            columns.retain(|&column| self.column_before(&word, column) >= column);
        }
    }

    /// Exchanges that leave `items` as they are. Labels that are alike in this way are *twins*.
    pub fn twins(&self, items: &[u32]) -> Vec<Exchange> {
        self.twins_among(items, &self.refined(items, &self.first_colors()))
    }

    /// Pairs each label with its last twin before it, in order of label.
    fn twins_among(&self, items: &[u32], colors: &[u64]) -> Vec<Exchange> {
        let (mut exchanges, mut lasts) = (Vec::new(), Labels::<u16>::new());
        for label in 0..self.labels.len() as u16 {
            let is_twin = |&other: &u16| {
                let mark = |label| (colors[usize::from(label)], self.labels[usize::from(label)].0);
                mark(other) == mark(label) && {
                    let word = self.word((other, label));
                    let image = |item| word.iter().fold(item, |item, &own| self.moved(own)[item as usize]);
                    items.iter().all(|&item| image(item) == item || items.binary_search(&image(item)).is_ok())
                }
            };
            match lasts.iter().position(is_twin) {
                Some(place) => exchanges.push((std::mem::replace(&mut lasts[place], label), label)),
                None => lasts.push(label),
            }
        }
        exchanges
    }

    fn first_colors(&self) -> Labels<u64> {
        self.labels.iter().map(|&(head, _)| head.into()).collect()
    }

    /// Gives each label a new color, from its roles and the colors of the labels that share an item with it.
    fn refined(&self, items: &[u32], colors: &[u64]) -> Labels<u64> {
        let mut refined: Labels<u64> = colors.iter().map(|&color| mix(color)).collect();
        for roles in items.iter().filter_map(|&item| self.roles.get(item as usize)) {
            let seen = |&(label, role): &(u16, u32)| mix(colors[usize::from(label)] ^ u64::from(role) << 32);
            let whole = roles.iter().map(seen).fold(0, u64::wrapping_add);
            for &(label, role) in roles {
                let color = &mut refined[usize::from(label)];
                *color = color.wrapping_add(mix(whole ^ u64::from(role)));
            }
        }
        refined
    }

    pub fn form(&self, cases: &[Case]) -> Form {
        let plain = Form { items: self.items(cases), word: Word::new() };
        if self.is_trivial() {
            return plain;
        }
        let mut forms = vec![plain];
        for mirror in self.mirrors.clone() {
            forms.extend(forms.iter().map(|form| self.continued(form, &[mirror])).collect_vec());
        }
        let renamed = forms.iter().map(|form| self.continued(form, &self.renaming(&form.items)));
        renamed.min_by(|a, b| a.items.cmp(&b.items)).unwrap_or_else(|| forms.swap_remove(0))
    }

    fn continued(&self, form: &Form, word: &[u16]) -> Form {
        let mut items = form.items.clone();
        word.iter().for_each(|&symmetry| apply(self.moved(symmetry), &mut items));
        items.sort_unstable();
        Form { items, word: form.word.iter().chain(word).copied().collect() }
    }

    /// The labels in order of family and color, once only twins share a color.
    fn order(&self, items: &[u32]) -> Labels<usize> {
        let mut colors = self.refined(items, &self.first_colors());
        let mut order: Labels<usize> = (0..self.labels.len()).collect();
        let mut eldest = order.clone();
        for (twin, label) in self.twins_among(items, &colors) {
            eldest[usize::from(label)] = eldest[usize::from(twin)];
        }
        let mut ties_before = usize::MAX;
        for _ in 0..2 * self.labels.len() {
            order.sort_unstable_by_key(|&label| (self.labels[label].0, colors[label], eldest[label], label));
            let is_tie =
                |pair: &&[usize]| colors[pair[0]] == colors[pair[1]] && eldest[pair[0]] != eldest[pair[1]];
            let ties: Labels<usize> = order.windows(2).filter(is_tie).map(|pair| eldest[pair[0]]).collect();
            let Some(&first) = ties.first() else { break };
            // When refining no longer helps, one of the tied labels is singled out, with its twins.
            if std::mem::replace(&mut ties_before, ties.len()) == ties.len() {
                eldest.iter().positions(|&own| own == first).for_each(|label| colors[label] ^= 1);
            }
            colors = self.refined(items, &colors);
        }
        order
    }

    /// The word that renames the labels in their [order](Self::order).
    fn renaming(&self, items: &[u32]) -> Word {
        let order = self.order(items);
        // Where the label that stands at each place is to go.
        let mut goals = order.clone();
        order.iter().enumerate().for_each(|(goal, &label)| goals[label] = goal);
        let mut word = Word::new();
        for (place, &(head, _)) in self.labels.iter().enumerate() {
            let head = usize::from(head);
            while goals[place] != place {
                let other = if goals[head] == head { place } else { goals[head] };
                goals.swap(head, other);
                word.extend(self.labels[other].1);
            }
        }
        word
    }
}

fn apply(images: &[u32], numbers: &mut [u32]) {
    numbers.iter_mut().for_each(|number| *number = images[*number as usize]);
}

fn moved_facts(matrix: &Matrix, symmetry: &Symmetry) -> Vec<u32> {
    let fact = |column: u32, case: Case| {
        matrix.columns[column as usize].facts.start + u32::from(matrix.codes(column)[case as usize])
    };
    let mut moved = vec![0; matrix.effects.len()];
    for (&image, column) in symmetry.columns.iter().zip(0..) {
        for (&other, case) in symmetry.cases.iter().zip(0..) {
            moved[fact(column, case) as usize] = fact(image, other);
        }
    }
    moved
}
