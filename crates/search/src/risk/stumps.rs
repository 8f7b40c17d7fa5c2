//! Plain data as bits and sorted lists, and the best *stump*, a tree of one question, on each side of many cuts at once.

use crate::set::{has, insert};
use itertools::Itertools;
use oddball_rules::Case;
use rustc_hash::FxHashMap;

use crate::rows::{Cells, Form, Move};

/// The cuts that are tried together, one in each lane of a vector.
pub const LANES: usize = 16;
type Lanes = [i16; LANES];

/// The rows of each answer start at a whole word.
pub type Set = Box<[u64]>;

#[derive(Clone, Copy)]
pub enum Cut {
    Flag(u32),
    /// A reading, and the least value that is not below the cut.
    Below(u32, u32),
}

pub struct Data {
    places: FxHashMap<Case, usize>,
    /// For each answer, its words; and for each word, its answer.
    ranges: Vec<std::ops::Range<usize>>,
    classes: Vec<usize>,
    /// The questions that are no thresholds, each with the rows on one side.
    flags: Vec<(Move, Set)>,
    /// Each with its column, and its value in each row.
    readings: Vec<(u32, Vec<u32>)>,
}

pub struct Rows {
    set: Set,
    /// For each reading: the rows by rising value, each with whether the next has a higher one.
    pub sorted: Vec<Vec<(u16, bool)>>,
}

impl Data {
    pub const MOST_ANSWERS: usize = 8;
    /// Their counts fit a lane.
    const MOST_ROWS: usize = i16::MAX as usize;

    /// `None` if it is too large, or a question has more than two outcomes.
    pub fn new(cases: &[Case], classes: &[usize], columns: impl Iterator<Item = Cells>) -> Option<Self> {
        let (mut data, mut places) = (
            Self {
                places: FxHashMap::default(),
                ranges: Vec::new(),
                classes: Vec::new(),
                flags: Vec::new(),
                readings: Vec::new(),
            },
            vec![0; cases.len()],
        );
        let answers = classes
            .iter()
            .max()
            .map(|last| last + 1)
            .filter(|&answers| answers <= Self::MOST_ANSWERS && cases.len() <= Self::MOST_ROWS)?;
        for class in 0..answers {
            let (start, rows) =
                (data.classes.len(), classes.iter().positions(|&own| own == class).collect_vec());
            rows.iter().zip(64 * start..).for_each(|(&row, place)| places[row] = place);
            data.classes.resize(start + rows.len().div_ceil(64), class);
            data.ranges.push(start..data.classes.len());
        }
        data.places = cases.iter().copied().zip(places.iter().copied()).collect();
        for (cells, column) in columns.zip(0..) {
            let (seen, is_whole) = match cells {
                Cells::Outcomes(seen) => (seen, true),
                Cells::YesNo(seen) => (seen, false),
                Cells::Spans(spans) => {
                    let mut values = vec![0; 64 * data.classes.len()];
                    spans.iter().zip(&places).for_each(|(span, &place)| values[place] = span[0]);
                    data.readings.push((column, values));
                    continue;
                }
            };
            let parts = seen
                .into_iter()
                .map(|(value, row)| (value, cases[row as usize]))
                .into_group_map()
                .into_iter()
                .sorted_unstable()
                .collect_vec();
            if is_whole && parts.len() > 2 || data.flags.len() + parts.len() > 1 << 14 {
                return None;
            }
            for (value, cases) in &parts[..if parts.len() <= 2 { 1 } else { parts.len() }] {
                data.flags.push((
                    Move { column, form: if is_whole { Form::Whole } else { Form::Is(*value) } },
                    data.set_of(cases),
                ));
            }
        }
        Some(data)
    }

    fn set_with(&self, rows: impl Iterator<Item = usize>) -> Set {
        let mut set = vec![0; self.classes.len()];
        rows.for_each(|row| insert(&mut set, row));
        set.into()
    }

    pub fn set_of(&self, cases: &[Case]) -> Set {
        self.set_with(cases.iter().map(|case| self.places[case]))
    }

    pub fn all(&self) -> Rows {
        let rows = self.places.values().copied().sorted_unstable().collect_vec();
        let sorted = |(_, values): &(u32, Vec<u32>)| {
            rows.iter().sorted_by_key(|&&row| values[row]).map(|&row| (row as u16, true)).collect()
        };
        Rows { set: self.set_with(rows.iter().copied()), sorted: self.readings.iter().map(sorted).collect() }
    }

    pub fn rows(&self, set: Set, parent: &Rows) -> Rows {
        let size = set.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        let among = |(sorted, (_, values)): (&Vec<(u16, _)>, &(_, Vec<u32>))| {
            let (mut own, mut kept) = (vec![(0u16, true); size + 1], 0);
            for &(row, _) in sorted {
                (own[kept].0, kept) = (row, kept + usize::from(has(&set, row.into())));
            }
            own.truncate(size);
            (1..size).for_each(|at| {
                own[at - 1].1 = values[usize::from(own[at - 1].0)] != values[usize::from(own[at].0)]
            });
            own
        };
        Rows { sorted: parent.sorted.iter().zip(&self.readings).map(among).collect(), set }
    }

    /// How many rows of each answer are in both sets.
    #[inline(always)]
    fn counts(&self, set: &[u64], other: &[u64]) -> [u32; Self::MOST_ANSWERS] {
        let mut counts = [0; Self::MOST_ANSWERS];
        for (count, range) in counts.iter_mut().zip(&self.ranges) {
            *count =
                set[range.clone()].iter().zip(&other[range.clone()]).map(|(a, b)| (a & b).count_ones()).sum();
        }
        counts
    }

    pub fn errors(&self, set: &[u64]) -> u32 {
        let counts = self.counts(set, set);
        counts.iter().sum::<u32>() - counts[self.likeliest(set)]
    }

    pub fn likeliest(&self, set: &[u64]) -> usize {
        self.counts(set, set).into_iter().position_min_by_key(|count| !count).unwrap_or(0)
    }

    pub fn chosen(&self, cut: Cut) -> Move {
        match cut {
            Cut::Flag(flag) => self.flags[flag as usize].0,
            Cut::Below(reading, value) => {
                Move { column: self.readings[reading as usize].0, form: Form::Below(value) }
            }
        }
    }

    fn splitting<'a>(&'a self, rows: &'a Rows) -> impl Iterator<Item = (&'a Set, u32)> {
        let has_side =
            |flag: &Set, side: u64| flag.iter().zip(&rows.set).any(|(flag, set)| (flag ^ side) & set != 0);
        self.flags
            .iter()
            .map(|flag| &flag.1)
            .zip(0..)
            .filter(move |(flag, _)| has_side(flag, 0) && has_side(flag, !0))
    }

    pub fn flags(&self, rows: &Rows) -> Vec<Cut> {
        self.splitting(rows).map(|(_, flag)| Cut::Flag(flag)).collect()
    }

    /// Each with the number of rows below it.
    pub fn thresholds<'a>(&'a self, rows: &'a Rows, reading: usize) -> impl Iterator<Item = (Cut, u32)> {
        let gaps = rows.sorted[reading].windows(2).zip(1..).filter(|(pair, _)| pair[0].1);
        gaps.map(move |(pair, below)| {
            (Cut::Below(reading as u32, self.readings[reading].1[usize::from(pair[1].0)]), below)
        })
    }

    pub fn split(&self, rows: &Rows, cut: Cut) -> [Set; 2] {
        let yes: Set = match cut {
            Cut::Flag(flag) => {
                self.flags[flag as usize].1.iter().zip(&rows.set).map(|(flag, set)| flag & set).collect()
            }
            Cut::Below(reading, value) => {
                let (sorted, values) =
                    (rows.sorted[reading as usize].iter(), &self.readings[reading as usize].1);
                self.set_with(sorted.map(|row| usize::from(row.0)).take_while(|&row| values[row] < value))
            }
        };
        let no = rows.set.iter().zip(&yes).map(|(set, yes)| set ^ yes).collect();
        [yes, no]
    }

    /// Roughly the nanoseconds that [`stumps`](Self::stumps) takes.
    pub fn effort(&self, rows: &Rows) -> u64 {
        (500 + LANES * self.flags.len() * rows.set.len()
            + 2 * self.ranges.len() * rows.sorted.iter().map(Vec::len).sum::<usize>()) as u64
    }

    /// The fewest errors of one more question, on each side of each cut.
    pub fn stumps(&self, rows: &Rows, cuts: &[Cut]) -> Vec<[u32; 2]> {
        stumps(self, rows, cuts)
    }
}

fn most(counts: impl Iterator<Item = u32>) -> u32 {
    counts.max().unwrap_or(0)
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt"))]
fn stumps(data: &Data, rows: &Rows, cuts: &[Cut]) -> Vec<[u32; 2]> {
    let (answers, whole) = (data.ranges.len(), data.counts(&rows.set, &rows.set));
    let (mut sets, mut counts, mut right) = (Vec::new(), Vec::new(), Vec::new());
    for &cut in cuts {
        let [yes, _] = data.split(rows, cut);
        let own = data.counts(&yes, &yes);
        counts.push([own, std::array::from_fn(|class| whole[class] - own[class])]);
        right.push(counts[sets.len()].map(|side| most(side.into_iter())));
        sets.push(yes);
    }
    for (flag, _) in data.splitting(rows) {
        let flagged = data.counts(&rows.set, flag);
        for ((set, [yes, no]), right) in sets.iter().zip(&counts).zip(&mut right) {
            let (both, mut best) = (data.counts(set, flag), [0; 4]);
            for class in 0..answers {
                let rest = flagged[class] - both[class];
                let parts = [both[class], yes[class] - both[class], rest, no[class] - rest];
                best = std::array::from_fn(|part| parts[part].max(best[part]));
            }
            *right = [right[0].max(best[0] + best[1]), right[1].max(best[2] + best[3])];
        }
    }
    // A stump that says one answer below a threshold and another above it does best where the lead of the first is greatest.
    let mut steps: Vec<(Lanes, i16)> =
        vec![([0; LANES], 0); if rows.sorted.is_empty() { 0 } else { 64 * rows.set.len() }];
    for [one, other] in (0..answers).array_combinations().filter(|_| !rows.sorted.is_empty()) {
        for &(row, _) in &rows.sorted[0] {
            let (row, class) = (usize::from(row), data.classes[usize::from(row) / 64]);
            let step = i16::from(class == one) - i16::from(class == other);
            steps[row] = ([0; LANES], step);
            steps[row]
                .0
                .iter_mut()
                .zip(&sets)
                .for_each(|(lane, set)| *lane = step * i16::from(has(set, row)));
        }
        let [mut highest, mut lowest]: [[Lanes; 2]; 2] = Default::default();
        for sorted in &rows.sorted {
            let (mut yes, mut both) = ([0i16; LANES], 0);
            for &(row, is_gap) in sorted {
                let (lanes, step) = &steps[usize::from(row)];
                both += step;
                for lane in 0..LANES {
                    yes[lane] += lanes[lane];
                }
                if is_gap {
                    for lane in 0..LANES {
                        let no = both - yes[lane];
                        (highest[0][lane], lowest[0][lane]) =
                            (highest[0][lane].max(yes[lane]), lowest[0][lane].min(yes[lane]));
                        (highest[1][lane], lowest[1][lane]) =
                            (highest[1][lane].max(no), lowest[1][lane].min(no));
                    }
                }
            }
        }
        for (lane, side) in (0..cuts.len()).cartesian_product(0..2) {
            let (own, [high, low]) = (
                counts[lane][side],
                [highest, lowest].map(|lead| u32::from(lead[side][lane].unsigned_abs())),
            );
            right[lane][side] = right[lane][side].max(own[other] + high).max(own[one] + low);
        }
    }
    counts
        .iter()
        .zip(right)
        .map(|(counts, right)| [0, 1].map(|side| counts[side].iter().sum::<u32>() - right[side]))
        .collect()
}
