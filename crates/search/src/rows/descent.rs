//! The branch and bound over sets of rows.

use std::ops::Range;
use std::sync::Arc;

use itertools::Either;
use oddball_rules::{Amount, Outcome};
use smallvec::SmallVec;

use super::grid::{Fees, Form, Grid, Move, NO, Test, YES};
use super::last;
use super::lists::Lists;
use super::rank::{self, Lead};
use super::reading::Reading;
use crate::branch::Known;
use crate::memo::SharedMemo;
use crate::set::{self, Set};
use crate::tree::MoveTree;
use crate::{Limits, Meter, NEVER, Stopped, Total, bounds};

/// What the value of a tree is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Aim {
    /// Always 0: any tree that fits the limits will do.
    Fit,
    /// How many questions it has.
    Small,
    /// What the rows pay, times their weights. No row may be in two parts.
    Cheap,
}

/// A set of rows with the fees paid and the steps left; and what is known of it within some cost.
pub type Memory = SharedMemo<(Box<Set>, Fees, u32, Aim), (Amount, Known<Move>)>;

type Scratch = SmallVec<[u64; 16]>;

pub struct Descent<'a> {
    pub grid: &'a Grid,
    pub lists: Option<Lists<'a>>,
    pub aim: Aim,
    /// For each row.
    pub weights: &'a [Amount],
    pub memory: &'a Memory,
    pub meter: &'a Meter<'a>,
}

/// A set of rows that is being searched.
pub struct Node<'a> {
    rows: &'a Set,
    paid: Fees,
    limits: Limits,
    weight: Amount,
    /// No tree has a lower value.
    floor: Total,
    /// What a tree must come under. It falls to the value of each that does.
    pub budget: Total,
    pub best: Option<Arc<MoveTree<Move>>>,
}

impl Node<'_> {
    pub fn is_open(&self) -> bool {
        self.floor < self.budget
    }

    fn take(&mut self, value: Total, first: Move, parts: impl IntoIterator<Item = (Outcome, Known<Move>)>) {
        let rest = parts.into_iter().filter_map(|(outcome, known)| match known {
            Known::Exact(_, tree) => Some((outcome, tree?)),
            Known::AtLeast(_) => None,
        });
        (self.budget, self.best) = (value, Some(Arc::new(MoveTree { first, rest: rest.collect() })));
    }
}

/// Asking a question on some column: its own value, and what it leaves for its parts.
#[derive(Clone, Copy)]
struct Asking {
    value: Total,
    paid: Fees,
    limits: Limits,
}

impl Descent<'_> {
    pub fn node<'r>(&self, rows: &'r Set, paid: Fees, mut limits: Limits, budget: Total) -> Node<'r> {
        if self.aim == Aim::Small {
            limits.steps = budget.saturating_sub(1).min(limits.steps.into()) as u32;
        }
        let weight = if self.aim == Aim::Cheap { self.weight(rows, 0..self.weights.len()) } else { 0 };
        Node { rows, paid, limits, weight, floor: self.floor(rows, paid, limits), budget, best: None }
    }

    fn weight(&self, rows: &Set, range: Range<usize>) -> Amount {
        set::from(rows, range.start).take_while(|&row| row < range.end).map(|row| self.weights[row]).sum()
    }

    /// A lower bound, by counting the answers.
    fn floor(&self, rows: &Set, paid: Fees, limits: Limits) -> Total {
        let grid = self.grid;
        let answers = match &self.lists {
            Some(lists) => lists.leaves(grid, rows),
            None => grid.answers_in(rows).count() as u64,
        };
        let depth = bounds::depth(answers, grid.branching).unwrap_or(u32::MAX);
        match self.aim {
            _ if depth == 0 => 0,
            _ if depth > limits.steps || grid.least_cost * Amount::from(depth) > limits.cost => NEVER,
            Aim::Fit => 0,
            Aim::Small => (answers - 1).div_ceil(u64::from(grid.branching) - 1).into(),
            Aim::Cheap => {
                let weights = grid.answers_in(rows).map(|(start, end)| self.weight(rows, start..end));
                let mut weights: SmallVec<[Amount; 16]> = weights.collect();
                let first = (0..grid.prices.len() as u32).map(|column| grid.cost(column, paid).0).min();
                let costs = bounds::first_then(first.unwrap_or(0), grid.least_cost);
                bounds::Shape::naming(grid.branching).least(&mut weights, costs, Limits::ANY)
            }
        }
    }

    /// The best tree under `budget`, or a lower bound that is not under it.
    fn solve(&self, rows: &Set, asking: Asking, budget: Total) -> Result<Known<Move>, Stopped> {
        if self.grid.rivals(rows, rows).is_none()
            || self.lists.is_some_and(|lists| lists.leaves(self.grid, rows) == 1)
        {
            return Ok(Known::Exact(0, None));
        }
        let mut node = self.node(rows, asking.paid, asking.limits, budget);
        let Limits { steps, cost } = node.limits;
        let key = (steps > 1 && node.is_open()).then(|| (Box::from(rows), node.paid, steps, self.aim));
        match key.as_ref().and_then(|key| self.memory.get(key)) {
            Some((within, Known::Exact(value, tree))) if within == cost || within < cost && value == 0 => {
                return Ok(if value < budget { Known::Exact(value, tree) } else { Known::AtLeast(budget) });
            }
            Some((within, known)) if within >= cost => node.floor = node.floor.max(known.value()),
            _ => {}
        }
        if !node.is_open() {
            return Ok(Known::AtLeast(budget));
        }
        self.expand(&mut node)?;
        let known = node.best.map_or(Known::AtLeast(budget), |tree| Known::Exact(node.budget, Some(tree)));
        if let Some(key) = key {
            let tree_bytes = if node.budget < budget { 400 } else { 0 };
            self.memory.insert(key, (cost, known.clone()), 16 + size_of_val(rows) + tree_bytes);
        }
        Ok(known)
    }

    fn asking(&self, node: &Node, column: u32) -> Option<Asking> {
        let (cost, paid) = self.grid.cost(column, node.paid);
        let value = node.weight * cost + Total::from(self.aim == Aim::Small);
        let limits = node.limits.after(cost);
        (node.limits.allows(cost) && value < node.budget).then_some(Asking { value, paid, limits })
    }

    /// Leaves the best tree in `node`, or if it is stopped, the best so far.
    fn expand(&self, node: &mut Node) -> Result<(), Stopped> {
        let mut leads = self.leads(node)?;
        // The path can be as long as the table has rows, so the stack grows on the heap.
        stacker::maybe_grow(64 << 10, 1 << 20, || leads.try_for_each(|lead| self.follow(node, lead)))
    }

    /// Takes any question that settles the rows at once, and gives those that are still to be followed.
    pub fn leads(&self, node: &mut Node) -> Result<impl Iterator<Item = Lead> + use<>, Stopped> {
        let none = || Ok(Either::Right(Vec::new().into_iter()));
        if !node.is_open() {
            return none();
        }
        last::settling(self.grid, node.rows, |chosen| {
            if let Some(asking) = self.asking(node, chosen.column) {
                node.take(asking.value, chosen, []);
            }
            !node.is_open()
        });
        if node.limits.steps <= 1 && self.lists.is_none() || !node.is_open() {
            return none();
        }
        let (grid, words) = (self.grid, node.rows.len() as u64);
        let (tests, readings) = (grid.tests.len() as u64, grid.readings.len() as u64);
        if self.lists.is_some() {
            let rows = set::count(node.rows, node.rows, 0, self.weights.len());
            self.meter.tick((tests + 8 * readings) * (100 + 10 * u64::from(rows)))?;
        }
        if node.limits.steps <= 2 {
            self.meter.tick((tests + 8 * readings) * (60 + words))?;
            return Ok(Either::Left(rank::unranked(grid)));
        }
        self.meter.tick((tests + 16 * readings) * (100 + 8 * words))?;
        let mut leads = rank::ranked(grid, node.rows, node.paid);
        if let Some(&free) = leads.iter().find(|&&lead| !grid.may_unsettle && self.is_free(node, lead)) {
            leads = vec![free];
        }
        Ok(Either::Right(leads.into_iter()))
    }

    /// Whether a question takes nothing from the limits or the budget. Then no other need be tried, as the best
    /// tree can follow it on every branch.
    fn is_free(&self, node: &Node, lead: Lead) -> bool {
        let asking = self.asking(node, lead.asked(self.grid).column);
        asking.is_some_and(|asking| asking.value == 0 && asking.limits == node.limits)
    }

    pub fn follow(&self, node: &mut Node, lead: Lead) -> Result<(), Stopped> {
        let column = lead.asked(self.grid).column;
        let Some(asking) = self.asking(node, column).filter(|_| node.is_open()) else { return Ok(()) };
        match lead {
            Lead::Test(index) if self.aim == Aim::Fit && asking.limits.steps == 1 && self.lists.is_none() => {
                self.try_last_but_one(node, &self.grid.tests[index], asking);
                Ok(())
            }
            Lead::Test(index) => self.try_test(node, &self.grid.tests[index], asking),
            Lead::Reading(index, first) => {
                self.try_cuts(node, column, &self.grid.readings[index].1, first, asking)
            }
        }
    }

    /// Most of the search is here, and most of it fails at the first part.
    fn try_last_but_one(&self, node: &mut Node, test: &Test, asking: Asking) {
        let (mut part, mut lasts) = (Scratch::from_slice(node.rows), Vec::new());
        for (outcome, shown) in
            test.parts.iter().filter(|(_, shown)| self.grid.rivals(node.rows, shown).is_some())
        {
            set::intersect(&mut part, node.rows, shown);
            let is_allowed =
                |chosen: Move| asking.limits.allows(self.grid.cost(chosen.column, asking.paid).0);
            let Some(first) = last::settling(self.grid, &part, is_allowed) else { return };
            lasts.push((*outcome, Known::Exact(0, Some(Arc::new(MoveTree { first, rest: Vec::new() })))));
        }
        node.take(0, test.chosen, lasts);
    }

    fn try_test(&self, node: &mut Node, test: &Test, asking: Asking) -> Result<(), Stopped> {
        let mut part = Scratch::from_slice(node.rows);
        let mut parts = SmallVec::<[_; 2]>::new();
        let mut total = asking.value;
        for (outcome, shown) in &test.parts {
            set::intersect(&mut part, node.rows, shown);
            let floor = self.floor(&part, asking.paid, asking.limits);
            total += floor;
            if total >= node.budget || *part == *node.rows {
                return Ok(());
            }
            parts.push((*outcome, Known::AtLeast(floor)));
        }
        for ((_, shown), (_, known)) in test.parts.iter().zip(&mut parts) {
            set::intersect(&mut part, node.rows, shown);
            total -= known.value();
            *known = self.solve(&part, asking, node.budget - total)?;
            total += known.value();
            if total >= node.budget {
                return Ok(());
            }
        }
        node.take(total, test.chosen, parts);
        Ok(())
    }

    /// As the threshold rises, the lower side only gains rows and the upper only loses them. So the lower side
    /// of one cut bounds those of all higher cuts, and its upper side those of all lower cuts.
    fn try_cuts(
        &self,
        node: &mut Node,
        column: u32,
        reading: &Reading,
        first: usize,
        asking: Asking,
    ) -> Result<(), Stopped> {
        let mut sides = [(); 2].map(|()| Scratch::from_slice(node.rows));
        let mut pending = SmallVec::<[_; 8]>::new();
        pending.push((0..reading.cuts.len(), first, [0, 0]));
        while let Some((Range { start, end }, middle, floors)) = pending.pop() {
            if start >= end || asking.value + floors[0] + floors[1] >= node.budget || !node.is_open() {
                continue;
            }
            let mut later = |range: Range<usize>, floors| {
                pending.push((range.clone(), range.start.midpoint(range.end), floors));
            };
            let is_present = |&position: &usize| set::has(node.rows, reading.by_low.rows[position] as usize);
            let Some(position) = (middle..end).find(is_present) else {
                later(start..middle, floors);
                continue;
            };
            let cut = reading.cuts[position];
            let [lower, upper] = &mut sides;
            reading.split(node.rows, cut, lower, upper);
            let mut known = floors.map(Known::AtLeast);
            if **upper == *node.rows {
                known[1] = Known::AtLeast(NEVER);
            } else {
                let budget = node.budget - asking.value;
                known[0] = self.solve(lower, asking, budget - floors[1])?;
                known[1] = self.solve(upper, asking, budget - floors[0])?;
            }
            let values = [known[0].value(), known[1].value()];
            if asking.value + values[0] + values[1] < node.budget {
                let chosen = Move { column, form: Form::Below(cut.place) };
                node.take(asking.value + values[0] + values[1], chosen, [YES, NO].into_iter().zip(known));
            }
            // If further thresholds will be free, it does not matter which comes first.
            let again = self.grid.prices[column as usize].each_time;
            if self.aim != Aim::Small
                && node.weight * again == 0
                && asking.limits.after(again) == asking.limits
            {
                break;
            }
            let ties = reading.cuts[position..end].partition_point(|other| other.place == cut.place);
            later(position + ties..end, [values[0], floors[1]]);
            later(start..middle.min(cut.started as usize), [floors[0], values[1]]);
        }
        Ok(())
    }
}
