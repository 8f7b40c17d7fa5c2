//! The space for the least mean, where a row's odds are shared among several branches.
//!
//! There even a question that rules out no row can be worth asking, and what the path has shown matters. But
//! in most tables knowing more never does harm. Then, with no limit on the steps, a free question is asked at
//! once; and of a reading whose further thresholds will be free, any one may come first.

use std::cmp::Reverse;

use itertools::Itertools;
use oddball_rules::{Amount, Case, Model, Question, Rules, Situation, Step, partition};
use oddball_search::{Candidate, Candidates, Limits, Meter, NEVER, Space, Split, Total, bounds};
use smallvec::SmallVec;

use super::rivals::{Columns, Rivals};
use super::thresholds::Spanned;
use crate::table::Table;
use crate::table::known::Known;
use crate::table::test::Test;

pub struct Odds<'t> {
    table: &'t Table,
    rivals: Option<Rivals>,
    /// The most outcomes of any question that is tried, and the least that any ever costs.
    branching: u32,
    least_cost: Amount,
}

pub struct State {
    /// Sorted by class, and then by number.
    cases: Vec<Case>,
    weights: Vec<Amount>,
    path: Vec<Step>,
}

impl State {
    fn at(&self) -> Situation<'_> {
        Situation { cases: &self.cases, path: &self.path }
    }
}

impl<'t> Odds<'t> {
    pub fn new(table: &'t Table) -> Self {
        let values = table.columns.iter().filter(|_| !table.is_binary()).map(|column| column.values.len());
        let least_cost = (0..table.columns.len() as u32).map(|column| table.price_again(column)).min();
        let (branching, least_cost) = (values.fold(2, u32::max), least_cost.unwrap_or(0));
        Self { table, rivals: Rivals::of(table), branching, least_cost }
    }

    fn weighed(&self, cases: Vec<Case>, path: Vec<Step>) -> State {
        let narrowed = self.table.narrowed(&path);
        State { weights: cases.iter().map(|&case| self.table.odds(case, &narrowed)).collect(), cases, path }
    }

    /// Whether the cases differ in what they can still show in a column. If not, it tells nothing of them.
    fn is_live(&self, at: Situation, number: u32) -> bool {
        let (column, known) = (&self.table.columns[number as usize], Known::of(number, at.path));
        match &column.reading {
            Some(reading) => {
                let within = reading.around(known.band);
                !at.cases.iter().map(|&case| reading.spans[case as usize].and(within)).all_equal()
            }
            None => {
                let values = |case| known.among(column.shows(case));
                // Telling nothing of them, it may still show that another test applies.
                self.table.needs.is_control(number) && values(at.cases[0]).count() > 1 || at.cases.iter().any(|&case| values(case).ne(values(at.cases[0])))
            }
        }
    }

    /// The questions that tell something, and that no other is sure to match.
    fn questions(&self, at: Situation, limits: Limits) -> Vec<Question> {
        let mut worth = Vec::new();
        let all = self.table.candidates(at, Spanned::Ends);
        for alike in all.chunk_by(|a, b| Test::of(a).column == Test::of(b).column) {
            let column = Test::of(&alike[0]).column;
            let cost = self.table.price(at.path, column);
            if !limits.allows(cost) || !self.is_live(at, column) || !self.table.applies(column, at) {
                continue;
            }
            let is_reading = self.table.columns[column as usize].reading.is_some();
            let parts = |question| partition(self.table, at, question).unwrap_or_default();
            let telling =
                alike.iter().filter(|&question| is_reading || alike.len() == 1 || parts(question).len() > 1);
            if limits.steps != u32::MAX
                || self.table.price_again(column) > 0
                || !self.table.laws().stays_settled
            {
                worth.extend(telling.cloned());
                continue;
            }
            // Any would do, but one that parts the answers makes for a smaller tree.
            let mixing = |&question: &_| -> usize {
                parts(question).iter().map(|(_, cases)| self.table.answers(cases).pow(2) - 1).sum()
            };
            let first = if alike.len() == 1 { alike.first() } else { telling.min_by_key(mixing) };
            match first {
                Some(free) if cost == 0 => return vec![free.clone()],
                first => worth.extend(first.cloned()),
            }
        }
        worth
    }
}

impl Space for Odds<'_> {
    type State = State;
    type Move = Question;
    /// The cases, and then the history.
    type Key = (Box<[u32]>, usize);

    fn state(&self, at: Situation) -> State {
        let cases = at.cases.iter().copied().sorted_unstable_by_key(|&case| (self.table.class(case), case));
        self.weighed(cases.collect(), at.path.to_vec())
    }

    fn question(&self, _: Situation, question: &Question) -> Question {
        question.clone()
    }

    fn size(&self, state: &State) -> usize {
        state.cases.len()
    }

    fn key(&self, state: &State) -> Option<(Self::Key, usize)> {
        let numbers: Box<[u32]> = [&state.cases[..], &self.table.remembered(state.at())].concat().into();
        let bytes = 128 + size_of_val(&*numbers);
        Some(((numbers, state.cases.len()), bytes))
    }

    fn bound(&self, state: &State, limits: Limits) -> Total {
        let (at, mut weights) = (state.at(), SmallVec::new());
        self.table
            .add_by_answer(state.cases.iter().copied().zip(state.weights.iter().copied()), &mut weights);
        let depth = bounds::depth(weights.len().max(2) as u64, self.branching).unwrap_or(u32::MAX);
        let live =
            (0..self.table.columns.len() as u32).filter(|&column| self.is_live(at, column)).collect_vec();
        let first = live.iter().map(|&column| self.table.price(at.path, column)).min();
        let Some(first) = first.filter(|&first| depth <= limits.steps && first <= limits.cost) else {
            return NEVER;
        };
        let (whole, apart): (Amount, Amount) = (state.weights.iter().sum(), weights.iter().sum());
        let costs = bounds::first_then(first, self.least_cost);
        let parted = bounds::Shape::naming(self.branching).least(&mut weights, costs, Limits::ANY);
        // The first question is paid by all, also by those that need no ending of their own.
        let counted = whole * first + parted.saturating_sub(apart * first);
        self.rivals.as_ref().map_or(counted, |rivals| {
            let live: Columns = live.iter().map(|column| 1 << column).sum();
            counted.max(rivals.bound(self.table, at, &state.weights, live))
        })
    }

    fn candidates<'a>(
        &'a self,
        state: &State,
        limits: Limits,
        _: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self> {
        let effort = 4000 + 40 * (state.cases.len() * self.table.columns.len()) as u64;
        let questions = self.questions(state.at(), limits);
        let is_alone = questions.len() == 1;
        let rated = questions.into_iter().take_while(|_| meter.tick(effort).is_ok()).map(|chosen| {
            if is_alone {
                return Candidate { chosen, bound: 0, bound_of_rest: 0 };
            }
            let Split { cost, paid, parts } = self.split(state, &chosen, limits);
            let rest: Total = parts.iter().map(|(_, part)| self.bound(part, limits.after(cost))).sum();
            let bound = (paid + rest).min(NEVER);
            Candidate { chosen, bound, bound_of_rest: bound }
        });
        Candidates::of(rated.sorted_by_key(|candidate| candidate.bound))
    }

    fn split(&self, state: &State, question: &Question, _: Limits) -> Split<State> {
        let cost = self.table.cost(&state.path, question);
        let parts = partition(self.table, state.at(), question).unwrap_or_default().into_iter();
        let parts =
            parts.filter(|(_, cases)| !self.table.share_a_class(cases)).filter_map(|(outcome, cases)| {
                let path = [&state.path[..], &[(question.clone(), outcome)]].concat();
                let is_open = !self.table.settled(Situation { cases: &cases, path: &path });
                is_open.then(|| (outcome, self.weighed(cases, path)))
            });
        let parts = parts.sorted_by_key(|(_, part)| Reverse(part.cases.len())).collect();
        Split { cost, paid: cost * state.weights.iter().sum::<Amount>(), parts }
    }
}
