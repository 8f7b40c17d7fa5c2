//! The space for the least mean, where a row's odds are shared among several branches.
//!
//! There even a question that rules out no row can be worth asking, and what the path has shown matters. But
//! in most tables knowing more never does harm. Then, with no limit on the steps, a free question is asked at
//! once; and of a reading whose further thresholds will be free, any one may come first.

use std::cmp::Reverse;
use std::sync::Arc;

use itertools::Itertools;
use oddball_rules::{Amount, Case, Model, Question, Rules, Situation, Step, partition};
use oddball_search::{Candidate, Candidates, Limits, Meter, NEVER, Probe, Space, Split, Total, bounds};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::rating::{Rater, Rating};
use super::rivals::{Columns, Rivals};
use crate::table::Table;
use crate::table::known::Known;

/// With more cases, a look at each question takes too long to pay.
const MOST_PROBED: usize = 64;

pub struct Odds<'t> {
    table: &'t Table,
    rivals: Option<Rivals>,
    /// The most outcomes of any question that is tried, and the least that any ever costs.
    branching: u32,
    least_cost: Amount,
}

#[derive(Clone)]
pub struct State {
    /// Sorted by class, and then by number.
    cases: Vec<Case>,
    weights: Vec<Amount>,
    path: Vec<Step>,
    /// No other can tell anything.
    columns: Arc<[u32]>,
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

    fn weighed(&self, cases: Vec<Case>, path: Vec<Step>, columns: Arc<[u32]>) -> State {
        let narrowed = self.table.narrowed(&path);
        State {
            weights: cases.iter().map(|&case| self.table.odds(case, &narrowed)).collect(),
            cases,
            path,
            columns,
        }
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
                self.table.needs.is_control(number) && values(at.cases[0]).count() > 1
                    || at.cases.iter().any(|&case| values(case).ne(values(at.cases[0])))
            }
        }
    }

    /// The questions that tell something and that no other is sure to match, the most promising first.
    fn ratings(&self, state: &State, limits: Limits) -> Vec<Rating> {
        let (&Self { table, branching, least_cost, .. }, at) = (self, state.at());
        let rater = Rater { table, at, weights: &state.weights, limits, branching, least_cost };
        let (mut ratings, mut parts) = (Vec::<Rating>::new(), Vec::new());
        for &column in &*state.columns {
            let (cost, first) = (table.price(at.path, column), ratings.len());
            if !limits.allows(cost) || !self.is_live(at, column) || !table.applies(column, at) {
                continue;
            }
            rater.rate(column, &mut parts, &mut ratings);
            if let Some(last) = ratings[first..].iter().find(|own| own.settles && cost == least_cost) {
                return vec![last.clone()];
            } else if limits.steps == u32::MAX && table.price_again(column) == 0 && table.laws().stays_settled
            {
                // Any would do, but one that parts the answers makes for a smaller tree.
                let best = ratings.drain(first..).min_by(|a, b| a.doubt.total_cmp(&b.doubt));
                match best {
                    Some(free) if cost == 0 => return vec![free],
                    best => ratings.extend(best),
                }
            }
        }
        ratings
    }
}

impl Space for Odds<'_> {
    type State = State;
    type Move = Question;
    /// The cases, and then the history.
    type Key = (Box<[u32]>, usize);

    fn state(&self, at: Situation) -> State {
        let cases = at.cases.iter().copied().sorted_unstable_by_key(|&case| (self.table.class(case), case));
        self.weighed(cases.collect(), at.path.to_vec(), (0..self.table.columns.len() as u32).collect())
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
        let live = state.columns.iter().copied().filter(|&column| self.is_live(at, column));
        let mut prices = live.clone().map(|column| self.table.price(at.path, column));
        let first = if self.table.cost_unit.is_some() { prices.min() } else { prices.next() };
        let Some(first) = first.filter(|&first| depth <= limits.steps && first <= limits.cost) else {
            return NEVER;
        };
        let (whole, apart): (Amount, Amount) = (state.weights.iter().sum(), weights.iter().sum());
        let costs = bounds::first_then(first, self.least_cost);
        let parted = bounds::Shape::naming(self.branching).least(&mut weights, costs, Limits::ANY);
        // The first question is paid by all, also by those that need no ending of their own.
        let counted = whole * first + parted.saturating_sub(apart * first);
        self.rivals.as_ref().map_or(counted, |rivals| {
            let live: Columns = live.map(|column| 1 << column).sum();
            counted.max(rivals.bound(self.table, at, &state.weights, live))
        })
    }

    /// With many outcomes to some question, counting says little, and a look at each question far more.
    fn probe(&self, state: &State, limits: Limits, _: Total) -> Probe<Question> {
        if self.branching == 2 || self.least_cost == 0 || state.cases.len() > MOST_PROBED {
            return Probe::AtLeast(0);
        }
        Probe::AtLeast(self.ratings(state, limits).iter().map(|rating| rating.bound).min().unwrap_or(NEVER))
    }

    fn candidates<'a>(
        &'a self,
        state: &State,
        limits: Limits,
        budget: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self> {
        let table = self.table;
        if meter.tick(4000 + 100 * (state.cases.len() * state.columns.len()) as u64).is_err() {
            return Candidates::of(std::iter::empty());
        }
        let columns =
            state.columns.iter().copied().filter(|&column| self.is_live(state.at(), column)).collect();
        let prepared = State { columns, ..state.clone() };
        let (mut ratings, mut patterns) = (self.ratings(&prepared, limits), FxHashSet::default());
        // Questions that part the cases alike differ only in what they pay for beforehand.
        ratings.retain(|own| {
            table.pays_once || own.pattern.is_none_or(|pattern| patterns.insert((pattern, own.cost)))
        });
        let omitted =
            ratings.extract_if(.., |own| own.bound >= budget).map(|own| own.bound).min().unwrap_or(NEVER);
        let question = move |rating: Rating| rating.choice.question(table, rating.column);
        if table.cost_unit.is_some() && ratings.len() > 1 {
            let effort = 4000 + 40 * (state.cases.len() * state.columns.len()) as u64;
            for rating in ratings.iter_mut().take_while(|_| meter.tick(effort).is_ok()) {
                let Split { cost, paid, parts } = self.split(&prepared, &question(rating.clone()), limits);
                let rest: Total = parts.iter().map(|(_, part)| self.bound(part, limits.after(cost))).sum();
                rating.bound = rating.bound.max((paid + rest).min(NEVER));
            }
        }
        // Without costs and priors the bounds tie too often to order them.
        let is_weighed = table.cost_unit.is_some() || table.has_priors;
        ratings.sort_by(|a, b| if is_weighed { a.bound.cmp(&b.bound) } else { a.doubt.total_cmp(&b.doubt) });
        let lowered =
            |least: &mut Total, rating: &Rating| Some(rating.bound.min(*least)).inspect(|&own| *least = own);
        let of_rest = ratings.iter().rev().scan(NEVER, lowered).collect_vec();
        let moves = ratings.into_iter().zip(of_rest.into_iter().rev());
        let moves = moves.map(move |(rating, bound_of_rest)| Candidate {
            bound: rating.bound,
            chosen: question(rating),
            bound_of_rest,
        });
        Candidates { prepared: Some(prepared), omitted, ..Candidates::of(moves) }
    }

    fn split(&self, state: &State, question: &Question, _: Limits) -> Split<State> {
        let cost = self.table.cost(&state.path, question);
        let parts = partition(self.table, state.at(), question).unwrap_or_default().into_iter();
        let parts =
            parts.filter(|(_, cases)| !self.table.share_a_class(cases)).filter_map(|(outcome, cases)| {
                let path = [&state.path[..], &[(question.clone(), outcome)]].concat();
                let is_open = !self.table.settled(Situation { cases: &cases, path: &path });
                is_open.then(|| (outcome, self.weighed(cases, path, state.columns.clone())))
            });
        let parts = parts.sorted_by_key(|(_, part)| Reverse(part.cases.len())).collect();
        Split { cost, paid: cost * state.weights.iter().sum::<Amount>(), parts }
    }
}
