//! When a leaf may list several answers, in a table whose cells can show several values.
//!
//! It may if each case that is left could go on to show, in every test, something that fits all the answers left:
//! that is, the same as some case of each. No tests are then sure to shorten the list for it. A test that the
//! rules forbid while all those cases are possible does not count.

use std::collections::BTreeMap;

use itertools::Itertools;
use oddball_rules::{Case, Rules, Situation};
use rustc_hash::FxHashMap;

use super::Table;
use super::known::Known;
use super::reading::Span;

/// The cases left, sorted by class.
struct Leaf<'t> {
    table: &'t Table,
    cases: Vec<Case>,
    answers: usize,
    narrowed: BTreeMap<u32, Known>,
    /// For each column, if any can be.
    blocked: Vec<bool>,
}

impl Table {
    /// For cases that have several answers.
    pub(super) fn may_be_listed(&self, at: Situation) -> bool {
        let fewest = at.cases.iter().map(|&case| self.ties.lookalikes[case as usize].at_most()).min();
        let Some(fewest) = fewest.filter(|&fewest| fewest > 0) else { return false };
        let cases = at.cases.iter().copied().sorted_by_key(|&case| self.class(case)).collect_vec();
        let answers = cases.iter().map(|&case| self.class(case)).dedup().count();
        let blocked = if self.needs.can_forbid() { self.blocked(at) } else { Vec::new() };
        fewest >= answers - 1
            && Leaf { table: self, cases, answers, narrowed: self.narrowed(at.path), blocked }.is_right()
    }
}

impl Leaf<'_> {
    fn is_right(&self) -> bool {
        if self.agree(self.cases[0], &self.cases[1..]) {
            return true;
        }
        if self.cases.len() == self.answers {
            return false;
        }
        let mut doubtful = self.cases.clone();
        while let Some(case) = doubtful.pop() {
            let Some(company) = self.company(case) else { return false };
            doubtful.retain(|&other| !self.agree(other, &company));
        }
        true
    }

    /// Whether `case` and `others` can all show the same in every test. Ranges that meet each other and the band
    /// that the path has left also meet inside it, so only values need the path.
    fn agree(&self, case: Case, others: &[Case]) -> bool {
        let nothing = Known::NOTHING;
        self.table.columns.iter().zip(0..).all(|(column, number)| match &column.reading {
            _ if self.blocked.get(number as usize) == Some(&true) => true,
            Some(reading) => {
                let spans = others.iter().map(|&other| reading.spans[other as usize]);
                let shared = spans.fold(reading.spans[case as usize], Span::and);
                shared.low < shared.high
            }
            None => {
                let mut values = self.narrowed.get(&number).unwrap_or(&nothing).among(column.shows(case));
                values.any(|value| {
                    others.iter().all(|&other| column.shows(other).binary_search(&value).is_ok())
                })
            }
        })
    }

    /// One case of each answer, `case` among them, that all agree. It backtracks, and chooses next for the answer
    /// that has the fewest cases left for the dead ends that it has led to.
    fn company(&self, case: Case) -> Option<Vec<Case>> {
        let class = |case: Case| self.table.class(case);
        let without = |cases: &[Case], own: Case| {
            cases.iter().copied().filter(|&other| class(other) != class(own)).collect_vec()
        };
        let (mut chosen, mut dead_ends) = (Vec::new(), FxHashMap::<u32, u64>::default());
        // For each choice: the cases still to try, and those of the answers to choose for after it.
        let mut choices = vec![(vec![case], without(&self.cases, case))];
        while let Some((mut untried, later)) = choices.pop() {
            let Some(next) = untried.pop() else { continue };
            chosen.truncate(choices.len());
            chosen.push(next);
            let fitting = later.iter().copied().filter(|&other| self.agree(other, &chosen)).collect_vec();
            choices.push((untried, later));
            let by_answer = fitting.chunk_by(|&a, &b| class(a) == class(b));
            if chosen.len() + by_answer.clone().count() < self.answers {
                *dead_ends.entry(class(next)).or_default() += 1;
                continue;
            }
            let ease = |cases: &&[Case]| {
                ((cases.len() as u64) << 32) / (1 + dead_ends.get(&class(cases[0])).unwrap_or(&0))
            };
            let Some(hardest) = by_answer.min_by_key(ease) else { return Some(chosen) };
            choices.push((hardest.to_vec(), without(&fitting, hardest[0])));
        }
        None
    }
}
