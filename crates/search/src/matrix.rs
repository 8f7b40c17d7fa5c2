//! Every outcome of a puzzle, worked out once: a column for each question, with a code for each case.

use std::ops::Range;

use itertools::Itertools;
use oddball_base::diagnostic::{Diagnostic, broken_law};
use oddball_rules::{Amount, Case, Ending, Model, Outcome, Question, Seen, Situation};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::Meter;

/// An outcome within its column. Codes count from 0 in the order of the outcomes.
pub type Code = u16;

/// What an outcome does besides ruling cases out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    None,
    Hit,
    /// It takes lives: a bit for each sort.
    Lives(u16),
}

impl Effect {
    /// The lives of one sort that it takes.
    pub fn takes(self, sort: usize) -> u32 {
        if let Self::Lives(sorts) = self { u32::from(sorts >> sort & 1) } else { 0 }
    }
}

/// The lives left, of each sort.
pub type Lives = SmallVec<[u32; 2]>;

const MOST_CELLS: u64 = 1 << 27;
const MOST_FACTS: usize = 1 << 25;
const MOST_COLUMNS: usize = 1 << 21;

pub struct Matrix {
    pub columns: Vec<Column>,
    /// Column by column.
    cells: Vec<Code>,
    /// For each *fact*: an outcome of a column.
    outcomes: Vec<Outcome>,
    pub effects: Vec<Effect>,
    /// If it is folded: the column that has each fingerprint.
    pub index: FxHashMap<u64, u32>,
    /// If it is folded: the most cases that a column has outside its largest part.
    pub most_peeled: u32,
    /// For each case. No leaf of any tree has cases of two classes.
    pub classes: Vec<u32>,
    pub weights: Vec<Amount>,
    /// In a game, for each case: the cost of the guess that hits it. Otherwise empty.
    pub finishes: Vec<Amount>,
}

pub struct Column {
    pub question: Question,
    pub cost: Amount,
    /// Its facts, in order of code.
    pub facts: Range<u32>,
}

impl Matrix {
    /// A column for each question, in their order. `None` if it would be too large, or `meter` runs out.
    pub fn whole(
        puzzle: &dyn Model,
        questions: Vec<Question>,
        meter: &Meter,
    ) -> Result<Option<Self>, Diagnostic> {
        Self::new(puzzle, questions, &|_, _| 0, false, meter)
    }

    /// The same with the cheapest first, and only the first of those that split the cases alike. The path may
    /// matter only through the lives that an outcome `takes`: a bit for each sort.
    pub fn folded(
        puzzle: &dyn Model,
        mut questions: Vec<Question>,
        takes: &dyn Fn(&Question, Outcome) -> u16,
        meter: &Meter,
    ) -> Result<Option<Self>, Diagnostic> {
        questions.sort_by_cached_key(|question| puzzle.cost(&[], question));
        Self::new(puzzle, questions, takes, true, meter)
    }

    fn new(
        puzzle: &dyn Model,
        questions: Vec<Question>,
        takes: &dyn Fn(&Question, Outcome) -> u16,
        folds: bool,
        meter: &Meter,
    ) -> Result<Option<Self>, Diagnostic> {
        let cases = Vec::from_iter(0..puzzle.cases());
        if questions.len() as u64 * cases.len() as u64 > MOST_CELLS || questions.len() > MOST_COLUMNS {
            return Ok(None);
        }
        let mut matrix = Self::without_columns(puzzle, &cases);
        matrix.cells.reserve(questions.len() * cases.len());
        matrix.index.reserve(if folds { questions.len() } else { 0 });
        let (mut seen, tally) = (Vec::new(), &mut Tally::new(&cases));
        for question in questions {
            seen.clear();
            for cases in cases.chunks(4096) {
                if meter.tick(200 * cases.len() as u64).is_err() {
                    return Ok(None);
                }
                puzzle.observe(Situation { cases, path: &[] }, &question, &mut seen)?;
            }
            if seen.len() != cases.len() {
                return Err(broken_law("a case shows several outcomes"));
            }
            let start = matrix.cells.len();
            let firsts = number_as_met(&seen, &mut matrix.cells);
            let outcomes = puzzle.outcomes_of(&question, &firsts);
            if outcomes.len() > usize::from(Code::MAX) || matrix.effects.len() > MOST_FACTS {
                return Ok(None);
            }
            let code =
                |&(outcome, _): &(Outcome, Case)| outcomes.partition_point(|&low| low < outcome) as Code;
            let codes: SmallVec<[Code; 32]> = firsts.iter().map(code).collect();
            matrix.cells[start..].iter_mut().for_each(|cell| *cell = codes[usize::from(*cell)]);
            let effect = |&outcome: &Outcome| match takes(&question, outcome) {
                _ if puzzle.hit() == Some(outcome) => Effect::Hit,
                0 => Effect::None,
                sorts => Effect::Lives(sorts),
            };
            let first = matrix.effects.len() as u32;
            matrix.effects.extend(outcomes.iter().map(effect));
            matrix.outcomes.extend(outcomes);
            let (cost, facts) = (puzzle.cost(&[], &question), first..matrix.effects.len() as u32);
            matrix.columns.push(Column { question, cost, facts });
            if folds {
                matrix.drop_if_needless(&cases, tally);
            }
        }
        Ok(Some(matrix))
    }

    fn without_columns(puzzle: &dyn Model, cases: &[Case]) -> Self {
        let finish = |&case: &Case| match puzzle.ending(case) {
            Ending::Guess(guess) => puzzle.cost(&[], &guess),
            Ending::Name(_) => 0,
        };
        Self {
            columns: Vec::new(),
            cells: Vec::new(),
            outcomes: Vec::new(),
            effects: Vec::new(),
            index: FxHashMap::default(),
            most_peeled: 0,
            classes: cases.iter().map(|&case| puzzle.class(case)).collect(),
            weights: cases.chunks(1).map(|cases| puzzle.weight(Situation { cases, path: &[] })).collect(),
            finishes: cases.iter().filter(|_| puzzle.hit().is_some()).map(finish).collect(),
        }
    }

    /// Takes the last column back if it splits nothing, or splits like an earlier one.
    fn drop_if_needless(&mut self, cases: &[Case], tally: &mut Tally) {
        let last = self.columns.len() as u32 - 1;
        if self.effects(last).len() > 1 {
            tally.count(self, last, cases);
            self.most_peeled = self.most_peeled.max(cases.len() as u32 - tally.sizes().max().unwrap_or(0));
            let first = *self.index.entry(tally.fingerprint(self.effects(last))).or_insert(last);
            if first == last || !self.split_alike((first, cases), (last, cases)) {
                return;
            }
        }
        self.effects.truncate(self.columns[last as usize].facts.start as usize);
        self.outcomes.truncate(self.effects.len());
        self.cells.truncate(self.cells.len() - cases.len());
        self.columns.pop();
    }

    pub fn cases(&self) -> usize {
        self.classes.len()
    }

    pub fn is_game(&self) -> bool {
        !self.finishes.is_empty()
    }

    /// Whether each case has an answer of its own, and every weight and cost is 1.
    pub fn is_plain(&self) -> bool {
        let costs = self.columns.iter().map(|column| &column.cost).chain(&self.finishes);
        costs.chain(&self.weights).all(|&amount| amount == 1) && self.classes.iter().all_unique()
    }

    /// The code of each case.
    pub fn codes(&self, column: u32) -> &[Code] {
        &self.cells[column as usize * self.cases()..][..self.cases()]
    }

    /// The outcome of each code.
    pub fn outcomes(&self, column: u32) -> &[Outcome] {
        &self.outcomes[self.facts(column)]
    }

    /// The effect of each code.
    pub fn effects(&self, column: u32) -> &[Effect] {
        &self.effects[self.facts(column)]
    }

    pub fn facts(&self, column: u32) -> Range<usize> {
        let facts = &self.columns[column as usize].facts;
        facts.start as usize..facts.end as usize
    }

    /// The most outcomes of any column that have an effect which `counts`.
    pub fn branching(&self, counts: impl Fn(Effect) -> bool) -> u32 {
        let outcomes = |column| self.effects(column).iter().filter(|&&effect| counts(effect)).count() as u32;
        (0..self.columns.len() as u32).map(outcomes).max().unwrap_or(0)
    }

    /// Whether one column splits its cases just as another splits its own, with the same effects.
    pub fn split_alike(&self, (one, ones): (u32, &[Case]), (other, others): (u32, &[Case])) -> bool {
        let (effects, other_effects) = (self.effects(one), self.effects(other));
        let (codes, other_codes) = (self.codes(one), self.codes(other));
        let mut forth: SmallVec<[Code; 32]> = smallvec![Code::MAX; effects.len()];
        let mut back: SmallVec<[Code; 32]> = smallvec![Code::MAX; other_effects.len()];
        ones.iter().zip(others).all(|(&case, &other_case)| {
            let (a, b) = (codes[case as usize], other_codes[other_case as usize]);
            forth[usize::from(a)] == b || {
                let was = [forth[usize::from(a)], back[usize::from(b)]];
                (forth[usize::from(a)], back[usize::from(b)]) = (b, a);
                was == [Code::MAX; 2] && effects[usize::from(a)] == other_effects[usize::from(b)]
            }
        })
    }
}

/// Adds the number of each outcome, in the order in which they are met, and gives the first sighting of each.
fn number_as_met(seen: &Seen, cells: &mut Vec<Code>) -> Seen {
    let (mut firsts, mut numbers) = (Seen::new(), FxHashMap::default());
    // Most questions have a few outcomes, which then never leave this cache.
    let mut recent = [(u64::MAX, 0); 64];
    cells.extend(seen.iter().map(|&(outcome, case)| {
        let slot = &mut recent[(outcome.wrapping_mul(0x9e37_79b9) >> 26) as usize];
        if slot.0 != u64::from(outcome) {
            let number = numbers.entry(outcome).or_insert_with(|| {
                firsts.push((outcome, case));
                (firsts.len() - 1) as Code
            });
            *slot = (outcome.into(), *number);
        }
        slot.1
    }));
    firsts
}

/// Counts and hashes the parts of a split in one pass, with a sum for each code: the size of its part in the
/// low bits, and a hash of the part above them.
pub struct Tally {
    terms: Vec<u64>,
    sums: Vec<u64>,
}

const SIZE_BITS: u32 = 25;

impl Tally {
    /// For lists of cases that are hashed as if they were `names`.
    pub fn new(names: &[Case]) -> Self {
        Self {
            terms: names.iter().map(|&name| mix(name.into()) << SIZE_BITS | 1).collect(),
            sums: Vec::new(),
        }
    }

    pub fn count(&mut self, matrix: &Matrix, column: u32, cases: &[Case]) {
        let codes = matrix.codes(column);
        self.sums.clear();
        self.sums.resize(matrix.effects(column).len(), 0);
        for (&case, &term) in cases.iter().zip(&self.terms) {
            let sum = &mut self.sums[usize::from(codes[case as usize])];
            *sum = sum.wrapping_add(term);
        }
    }

    /// The size of each code's part.
    pub fn sizes(&self) -> impl Iterator<Item = u32> {
        self.sums.iter().map(|&sum| sum as u32 & ((1 << SIZE_BITS) - 1))
    }

    /// Equal for splits that are alike, whatever their codes.
    pub fn fingerprint(&self, effects: &[Effect]) -> u64 {
        let tag = |effect| match effect {
            Effect::None => 0,
            Effect::Hit => 1 << 63,
            Effect::Lives(sorts) => u64::from(sorts) << 40,
        };
        let parts = self.sums.iter().zip(effects).filter(|(sum, _)| **sum != 0);
        parts.fold(0, |print, (&sum, &effect)| mix(sum ^ tag(effect)).wrapping_add(print))
    }
}

/// Scrambles a number, so that a sum of such is a good hash of a set. It is the last step of SplitMix64.
#[inline]
pub fn mix(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}
