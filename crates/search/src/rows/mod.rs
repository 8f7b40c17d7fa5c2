//! The search for tables with many rows and few answers, or with readings.
//!
//! Counting says almost nothing there: two answers might be told apart by one question, or need thirty. So
//! this search leans on another fact. **A subset of the rows is never harder than the whole**, as a tree for
//! the whole solves it too. From that:
//!
//! - A question that can leave every row in is never needed, and so the path matters only by what it has paid.
//!   That holds with unknown cells and ranges too: such a row is simply in several parts.
//! - As a threshold rises, its lower side only gets harder and its upper side only easier. So bisection finds
//!   the best of a reading's thresholds (`descent`).
//! - A question that takes nothing from the limits can be asked at once, and no other need be tried.
//!
//! The rest is making each step cheap. Sets of rows are bits (`set`, `grid`, `reading`); the last level is
//! decided for all questions at once (`last`, `lanes`); and the level above it goes without ranking (`rank`).
//!
//! Where a leaf may list several answers (`lists`), the last level is searched like any other. A subset may then
//! even be harder than the whole; if so, every threshold is tried, and a free question is one among the rest.
//!
//! What it cannot do exactly goes to the general search.

mod descent;
mod grid;
mod lanes;
mod last;
mod lists;
mod rank;
mod reading;

use std::sync::{Arc, Mutex, OnceLock};

use fastrand::Rng;
pub use grid::{Cells, Fees, Form, Move, Price};
use oddball_rules::{Amount, Case, Model, Question, Situation, Step, partition};

use self::descent::{Aim, Descent, Memory, Node};
use self::grid::Grid;
use self::lists::Lists;
use super::searcher::{Request, Searched};
use super::set;
use super::tree::MoveTree;
use super::{Goal, Limits, Meter, NEVER, Opening, OpeningLog, Searcher, Stopped, Total};
use oddball_base::lock;

type PricedColumn = (Price, Cells);

/// A puzzle whose questions are about columns, and whose cases are rows. It ends by naming, no question is
/// forbidden, and a threshold or an `is` has the outcomes 0 for yes and 1 for no.
pub trait Tabular: Model {
    /// Each column's price and what the cases can still show in it, and the fees that are still to pay.
    /// `None` if there are more fees than [`Fees`] has bits.
    fn columns(&self, at: Situation) -> Option<(Vec<PricedColumn>, Vec<Amount>)>;

    /// False only if no leaf can list two answers of these cases, which come sorted by class.
    fn may_list(&self, cases: &[Case]) -> bool;

    fn question(&self, at: Situation, chosen: Move) -> Question;

    /// A good question, found quickly; `None` if none tells anything.
    fn greedy(&self, at: Situation) -> Option<Question>;

    /// The general search.
    fn general(&self, memory: usize) -> Option<Box<dyn Searcher + '_>>;

    /// The search for the least mean where a row's odds are shared among branches.
    fn by_odds(&self, memory: usize) -> Box<dyn Searcher + '_>;
}

pub struct Rows<'p> {
    table: &'p dyn Tabular,
    memory: usize,
    /// The largest situation so far, which is the one that is searched again and again.
    kept: Mutex<Option<Arc<Layout>>>,
    general: OnceLock<Option<Box<dyn Searcher + 'p>>>,
    by_odds: OnceLock<Box<dyn Searcher + 'p>>,
}

/// A situation, ready to be searched.
struct Layout {
    cases: Vec<Case>,
    path: Vec<Step>,
    grid: Grid,
    /// The case of each row, if a leaf may list several answers.
    listed: Option<Vec<Case>>,
    weights: Vec<Amount>,
    memory: Memory,
}

impl<'p> Rows<'p> {
    pub fn new(table: &'p dyn Tabular, memory: usize) -> Self {
        Self { table, memory, kept: Mutex::default(), general: OnceLock::new(), by_odds: OnceLock::new() }
    }

    fn general(&self) -> Option<&dyn Searcher> {
        self.general.get_or_init(|| self.table.general(self.memory / 2)).as_deref()
    }

    fn by_odds(&self) -> &dyn Searcher {
        &**self.by_odds.get_or_init(|| self.table.by_odds(self.memory / 2))
    }

    fn layout(&self, at: Situation) -> Option<Arc<Layout>> {
        let mut kept = lock(&self.kept);
        if let Some(kept) = kept.as_ref().filter(|kept| kept.cases == at.cases && kept.path == at.path) {
            return Some(kept.clone());
        }
        // Within an answer the rows are shuffled, so that the first few are a fair sample.
        let mut rows = at.cases.to_vec();
        rows.sort_by_cached_key(|&case| (self.table.class(case), case.wrapping_mul(0x9e37_79b9)));
        let classes: Vec<u32> = rows.iter().map(|&case| self.table.class(case)).collect();
        let (columns, fees) = self.table.columns(Situation { cases: &rows, ..at })?;
        let is_largest = kept.as_ref().is_none_or(|kept| kept.cases.len() < at.cases.len());
        let may_list = self.table.may_list(&rows);
        let layout = Arc::new(Layout {
            cases: at.cases.to_vec(),
            path: at.path.to_vec(),
            grid: Grid::new(&classes, columns, fees, may_list && !self.table.laws().stays_settled)?,
            weights: rows.chunks(1).map(|cases| self.table.weight(Situation { cases, ..at })).collect(),
            memory: Memory::new(self.memory / if is_largest { 2 } else { 4 }),
            listed: may_list.then_some(rows),
        });
        if is_largest {
            *kept = Some(layout.clone());
        }
        Some(layout)
    }

    /// `None` if it cannot be done exactly.
    fn descend(&self, at: Situation, aim: Aim, request: Request, meter: &Meter) -> Option<Searched> {
        let layout = self.layout(at)?;
        let Layout { grid, listed, weights, memory, .. } = &*layout;
        if aim == Aim::Cheap && (grid.forks || listed.is_some()) {
            return None;
        }
        let lists =
            listed.as_ref().map(|cases| Lists { table: self.table, start: Situation { cases, ..at } });
        let (descent, rows) =
            (Descent { grid, lists, aim, weights, memory, meter }, set::full(weights.len()));
        let mut node = descent.node(&rows, 0, request.limits, request.budget);
        let laying_out = 20 * (weights.len() * grid.prices.len()) as u64;
        let complete = meter.tick(laying_out).and_then(|()| self.open(at, &descent, &mut node, request.log));
        let tree = node.best.map(|tree| self.spell_out(at, &tree));
        Some(Searched { tree, complete: complete.unwrap_or(false) })
    }

    /// Follows each first question that the log leaves open. Says whether none was left to another process.
    fn open(
        &self,
        at: Situation,
        descent: &Descent,
        node: &mut Node,
        log: Option<&dyn OpeningLog>,
    ) -> Result<bool, Stopped> {
        let (leads, mut complete) = (Vec::from_iter(descent.leads(node)?), true);
        for (place, &lead) in leads.iter().enumerate() {
            let Some(log) = log.filter(|_| node.is_open()) else {
                descent.follow(node, lead)?;
                continue;
            };
            let question = self.table.question(at, lead.asked(descent.grid));
            let opening = Opening { question, place, count: Some(leads.len()) };
            let (known, before) = (log.known(&opening), node.budget);
            complete &= known.is_some();
            if known.is_some_and(|known| known < before) {
                descent.follow(node, lead)?;
                let tree = node.best.as_ref().filter(|_| node.budget < before);
                let at_least = if tree.is_none() && descent.aim == Aim::Fit { NEVER } else { node.budget };
                log.settle(&opening, at_least, tree.map(|tree| self.spell_out(at, tree)));
            }
        }
        Ok(complete)
    }

    /// Turns moves into questions by following the cases down the tree.
    fn spell_out(&self, start: Situation, tree: &MoveTree<Move>) -> Vec<Question> {
        let (mut questions, mut path) = (Vec::new(), start.path.to_vec());
        let mut pending = vec![(start.cases.to_vec(), path.len(), None, tree)];
        while let Some((cases, before, step, tree)) = pending.pop() {
            path.truncate(before);
            path.extend(step);
            let at = Situation { cases: &cases, path: &path };
            let question = self.table.question(at, tree.first);
            for (outcome, part) in partition(self.table, at, &question).unwrap_or_default().into_iter().rev()
            {
                if let Some((_, below)) = tree.rest.iter().find(|(branch, _)| *branch == outcome) {
                    pending.push((part, path.len(), Some((question.clone(), outcome)), below));
                }
            }
            questions.push(question);
        }
        questions
    }
}

impl Searcher for Rows<'_> {
    fn bound(&self, at: Situation, limits: Limits) -> Total {
        self.by_odds().bound(at, limits)
    }

    fn greedy(&self, at: Situation, _: Limits, meter: &Meter) -> Result<Option<Question>, Stopped> {
        meter.tick(100 * at.cases.len() as u64).map(|()| self.table.greedy(at))
    }

    fn settle(&self, at: Situation, request: Request, meter: &Meter) -> Searched {
        if request.goal == Goal::Best {
            let own = self.descend(at, Aim::Cheap, request, meter);
            return own.unwrap_or_else(|| self.by_odds().settle(at, request, meter));
        }
        let fitting = || self.descend(at, Aim::Fit, Request { budget: 1, ..request }, meter);
        let own = (request.budget >= NEVER).then(fitting).flatten();
        own.unwrap_or_else(|| self.by_odds().settle(at, request, meter))
    }

    fn counts_little(&self) -> bool {
        true
    }

    fn smaller(
        &self,
        at: Situation,
        limits: Limits,
        questions: usize,
        meter: &Meter,
    ) -> Option<Vec<Question>> {
        let request = Request { limits, goal: Goal::Best, budget: questions as Total, log: None };
        self.descend(at, Aim::Small, request, meter)?.tree
    }

    fn openings(&self, at: Situation, most: usize, meter: &Meter) -> Vec<Question> {
        self.general().map_or_else(Vec::new, |general| general.openings(at, most, meter))
    }

    fn sample(&self, at: Situation, limits: Limits, rng: &mut Rng, meter: &Meter) -> Option<Question> {
        self.general()?.sample(at, limits, rng, meter)
    }

    fn forget(&self) {
        lock(&self.kept).iter().for_each(|kept| kept.memory.clear());
        self.general.get().into_iter().flatten().for_each(|general| general.forget());
        self.by_odds.get().into_iter().for_each(|by_odds| by_odds.forget());
    }
}
