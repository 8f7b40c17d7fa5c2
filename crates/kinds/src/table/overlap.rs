//! Cases that can show the same in every test, so that nothing is sure to tell them apart.
//!
//! To spare trying every pair, the cases are parted at a cut in some column, and each part again. A case whose
//! cell spans the cut goes to both sides, so two that overlap always meet in some part.

use itertools::Itertools;
use oddball_base::text::{quote, some_of};
use oddball_rules::{Case, Rules, Situation};
use rustc_hash::FxHashSet;

use super::Table;
use super::column::Column;
use super::reading::Span;

/// Cells looked at: a second or two.
const MOST_WORK: u64 = 400_000_000;
/// One row that is all unknown overlaps every other.
const MOST_PAIRS: usize = 20;

/// The other classes that have a case which overlaps some case.
#[derive(Clone, PartialEq)]
pub enum Lookalikes {
    Few(Vec<u32>),
    /// Too many to keep, so any class may be one.
    Many,
}

impl Lookalikes {
    pub const NONE: Self = Self::Few(Vec::new());
    const MOST: usize = 64;

    fn add(&mut self, class: u32) {
        match self {
            Self::Few(classes) if classes.len() < Self::MOST => classes.push(class),
            _ => *self = Self::Many,
        }
    }

    pub fn may_have(&self, class: u32) -> bool {
        match self {
            Self::Few(classes) => classes.contains(&class),
            Self::Many => true,
        }
    }

    pub fn at_most(&self) -> usize {
        match self {
            Self::Few(classes) => classes.len(),
            Self::Many => usize::MAX,
        }
    }
}

impl Column {
    /// The least span that holds all that a case can show.
    fn hull(&self, case: Case) -> Span {
        match &self.reading {
            Some(reading) => reading.spans[case as usize],
            None => {
                Span { low: self.shows(case)[0], high: self.shows(case).last().map_or(0, |last| last + 1) }
            }
        }
    }

    fn overlap(&self, a: Case, b: Case) -> bool {
        let share_a_value = || {
            let (a, b) = (self.shows(a), self.shows(b));
            let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
            few.iter().any(|value| many.binary_search(value).is_ok())
        };
        self.hull(a).meets(self.hull(b)) && (self.reading.is_some() || share_a_value())
    }

    pub(super) fn is_unknown(&self, case: Case) -> bool {
        let size = self.reading.as_ref().map_or(self.values.len(), |reading| reading.whole().high);
        let is_full = self.reading.is_some() || self.shows(case).len() == size as usize;
        !self.is_sure(case) && is_full && self.hull(case) == Span { low: 0, high: size }
    }

    pub(super) fn cell_text(&self, case: Case) -> String {
        match &self.reading {
            Some(reading) => quote(reading.band(reading.spans[case as usize]).to_string()),
            None => quote(self.shows(case).iter().map(|&value| self.values.name(value)).join(" or ")),
        }
    }
}

struct Finder<'t> {
    table: &'t Table,
    /// Those that can be asked whatever is left.
    columns: Vec<&'t Column>,
    pending: Vec<Vec<Case>>,
    work: u64,
    /// The column to try first.
    turn: usize,
}

impl<'t> Finder<'t> {
    fn new(table: &'t Table) -> Self {
        let columns = table.columns.iter().filter(|column| !column.may_not_apply()).collect();
        Self { table, columns, pending: vec![table.named_cases().collect()], work: 0, turn: 0 }
    }

    /// Whether no test that can always be made tells them apart.
    fn may_overlap(&mut self, a: Case, b: Case) -> bool {
        let apart = self.columns.iter().position(|column| !column.overlap(a, b));
        self.work += 1 + apart.unwrap_or(self.columns.len()) as u64;
        apart.is_none()
    }

    fn overlap(&mut self, a: Case, b: Case) -> bool {
        let table = self.table;
        let is_futile = |(column, number): (&Column, u32)| {
            column.overlap(a, b) || table.may_never_apply(number, Situation { cases: &[a, b], path: &[] })
        };
        self.may_overlap(a, b)
            && (!table.needs.has_inapplicable || table.columns.iter().zip(0..).all(is_futile))
    }

    /// The next part that is not worth parting again, of those that `matter`.
    fn next(&mut self, matter: impl Fn(&[Case]) -> bool) -> Option<Vec<Case>> {
        while let Some(cases) = self.pending.pop_if(|_| self.work < MOST_WORK) {
            if !matter(&cases) {
                continue;
            }
            let Some((column, cut)) = (cases.len() > 16).then(|| self.cut(&cases)).flatten() else {
                return Some(cases);
            };
            self.pending.push(cases.iter().copied().filter(|&case| column.hull(case).high > cut).collect());
            self.pending.push(cases.into_iter().filter(|&case| column.hull(case).low < cut).collect());
        }
        None
    }

    /// A cut that leaves clearly fewer pairs.
    fn cut(&mut self, cases: &[Case]) -> Option<(&'t Column, u32)> {
        let (columns, mut best) = (&self.columns, (0.95, None));
        for _ in 0..columns.len() {
            self.turn = (self.turn + 1) % columns.len();
            self.work += 4 * cases.len() as u64;
            let column = columns[self.turn];
            let (mut lows, mut highs): (Vec<_>, Vec<_>) =
                cases.iter().map(|&case| column.hull(case)).map(|hull| (hull.low, hull.high)).unzip();
            for cut in [&mut lows, &mut highs].map(|ends| *ends.select_nth_unstable(cases.len() / 2).1) {
                let sides = [
                    lows.iter().filter(|&&low| low < cut).count(),
                    highs.iter().filter(|&&high| high > cut).count(),
                ];
                let pairs_left: f64 =
                    sides.iter().map(|&side| (side as f64 / cases.len() as f64).powi(2)).sum();
                if pairs_left < best.0 {
                    best = (pairs_left, Some((column, cut)));
                }
            }
            if best.0 < 0.6 {
                break;
            }
        }
        best.1
    }
}

impl Table {
    /// Some pairs of cases that overlap and have different answers. In a huge table it may miss them.
    pub(super) fn overlaps(&self) -> Vec<Vec<Case>> {
        let (mut finder, mut pairs, mut named) = (Finder::new(self), Vec::new(), FxHashSet::default());
        while let Some(mut cases) =
            finder.next(|cases| pairs.len() < MOST_PAIRS && !self.share_a_class(cases))
        {
            cases.sort_by_key(|&case| self.class(case));
            for &case in &cases {
                if pairs.len() == MOST_PAIRS || finder.work >= MOST_WORK {
                    break;
                }
                let others = &cases[..cases.partition_point(|&other| self.class(other) < self.class(case))];
                let is_news = |other: Case| {
                    [case, other].iter().any(|case| !named.contains(&self.row_of[*case as usize]))
                };
                if let Some(&other) =
                    others.iter().find(|&&other| finder.overlap(case, other) && is_news(other))
                {
                    named.extend([case, other].map(|case| self.row_of[case as usize]));
                    pairs.push(vec![case.min(other), case.max(other)]);
                }
            }
        }
        pairs.sort_unstable();
        pairs
    }

    /// Visits pairs of cases that overlap and have different answers, some of them twice. Of the `ties` of a table
    /// without forks, enough to show every cell in which two of them are spelt apart.
    pub(super) fn each_overlap(&self, ties: &[Vec<Case>], mut visit: impl FnMut(Case, Case)) {
        const MOST_VISITS: usize = 200_000;
        let differ = |&(a, b): &(Case, Case)| self.class(a) != self.class(b);
        for tie in ties {
            let two = tie.iter().copied().unique_by(|&case| self.class(case)).take(2);
            two.cartesian_product(tie.iter().copied()).filter(differ).for_each(|(a, b)| visit(a, b));
        }
        let (mut finder, mut visits) = (Finder::new(self), 0);
        while let Some(cases) =
            finder.next(|cases| self.has_forks && visits < MOST_VISITS && !self.share_a_class(cases))
        {
            for [a, b] in cases.into_iter().array_combinations() {
                finder.work += 1;
                if visits == MOST_VISITS || finder.work >= MOST_WORK {
                    break;
                }
                if differ(&(a, b)) && finder.overlap(a, b) {
                    visit(a, b);
                    visits += 1;
                }
            }
        }
    }

    /// Those of each case; `None` if that is too much work.
    pub(super) fn lookalikes(&self) -> Option<Vec<Lookalikes>> {
        let (mut finder, mut found) = (Finder::new(self), vec![Lookalikes::NONE; self.cases() as usize]);
        while let Some(mut cases) = finder.next(|cases| !self.share_a_class(cases)) {
            cases.sort_by_key(|&case| self.class(case));
            let classes = cases.chunk_by(|&a, &b| self.class(a) == self.class(b)).collect_vec();
            for &case in &cases {
                let own = &mut found[case as usize];
                for others in &classes {
                    if *own == Lookalikes::Many || finder.work >= MOST_WORK {
                        break;
                    }
                    let class = self.class(others[0]);
                    let is_news = class != self.class(case) && !own.may_have(class);
                    if is_news && others.iter().any(|&other| finder.may_overlap(case, other)) {
                        own.add(class);
                    }
                }
            }
        }
        (finder.work < MOST_WORK).then_some(found)
    }

    /// The cells that leave two cases alike by being unknown or overlapping, if any do.
    pub(super) fn doubts(&self, a: Case, b: Case) -> Option<String> {
        let name = |case| quote(self.names.name(self.row(case).name));
        let columns = self.columns.iter().zip(self.questions.iter());
        let applies = |column: &Column, case: Case| {
            column.inapplicable.binary_search(&self.row_of[case as usize]).is_err()
        };
        let columns = columns.filter(|(column, _)| applies(column, a) && applies(column, b));
        let doubtful = columns.filter(|(column, _)| !column.is_sure(a) || !column.is_sure(b));
        let doubts = doubtful.map(|(column, heading)| {
            match (quote(heading), column.is_unknown(a), column.is_unknown(b)) {
                (heading, ..) if !column.odds.is_empty() => format!("{heading} can show the same for both"),
                (heading, true, true) => format!("{heading} is unknown for both"),
                (heading, true, false) => format!("{heading} is unknown for {}", name(a)),
                (heading, false, true) => format!("{heading} is unknown for {}", name(b)),
                (heading, ..) => {
                    format!("{heading} overlaps ({} and {})", column.cell_text(a), column.cell_text(b))
                }
            }
        });
        Some(some_of(doubts, 8)).filter(|doubts| !doubts.is_empty())
    }
}
