//! The grid and its statements as clauses. Every statement gets a literal that is true exactly when it
//! holds, so that any set of clues, or their negations, can be assumed.

mod count;

use std::collections::BTreeMap;

use batsat::{Callbacks, Lit, Solver, SolverInterface, lbool};
use itertools::Itertools;
use num_traits::Signed;
use oddball_base::number::Number;
use oddball_search::Stopped;
use rustc_hash::FxHashMap;

use super::grid::{Grid, Item};
use super::statement::{Statement, Term};

/// Says when to give up.
pub type Stop<'a> = &'a dyn Fn() -> bool;

struct Interrupt<'a>(Stop<'a>);

impl Callbacks for Interrupt<'_> {
    fn stop(&self) -> bool {
        self.0()
    }
}

pub struct Sat<'g> {
    grid: &'g Grid,
    solver: Solver<Interrupt<'g>>,
    /// Whether a clause was left out after a stop, so that no answer can be trusted.
    stopped: bool,
    truth: Lit,
    /// For each entity, a literal for each item.
    has: Vec<Vec<Lit>>,
    pairs: FxHashMap<(Item, Item), Lit>,
}

/// A literal for each value that something can have; exactly one is true.
type OneOf<T> = BTreeMap<T, Lit>;

impl<'g> Sat<'g> {
    pub fn new(grid: &'g Grid, stop: Stop<'g>) -> Self {
        let mut solver = Solver::new(Default::default(), Interrupt(stop));
        let truth = Lit::new(solver.new_var_default(), true);
        let mut sat =
            Self { grid, solver, stopped: false, truth, has: Vec::new(), pairs: FxHashMap::default() };
        sat.require([truth]);
        for entity in grid.entities() {
            let own_name = grid.entities().map(|item| if item == entity { truth } else { !truth });
            let row = own_name.chain(grid.attributes().map(|_| sat.fresh())).collect_vec();
            grid.categories[1..]
                .iter()
                .for_each(|category| sat.require_exactly(1, &row[category.items.clone()]));
            sat.has.push(row);
        }
        for item in grid.attributes() {
            sat.require_exactly(grid.items[item].count, &sat.has.iter().map(|row| row[item]).collect_vec());
        }
        sat
    }

    pub fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    /// Requires one of `literals` to be true from now on.
    pub fn require(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.stopped = self.stopped || self.solver.cb().stop();
        if !self.stopped {
            self.solver.add_clause_reuse(&mut literals.into_iter().collect());
        }
    }

    pub fn has(&self, entity: Item, item: Item) -> Lit {
        self.has[entity][item]
    }

    /// A way to fill the grid in which all of `assumed` hold.
    pub fn solve(&mut self, assumed: &[Lit]) -> Result<Option<Vec<u16>>, Stopped> {
        let result = if self.stopped { lbool::UNDEF } else { self.solver.solve_limited(assumed) };
        if result == lbool::UNDEF {
            return Err(Stopped);
        }
        Ok((result == lbool::TRUE).then(|| {
            let held = |row: &Vec<Lit>| {
                row.iter().positions(|&lit| self.solver.value_lit(lit) == lbool::TRUE).collect_vec()
            };
            self.has.iter().flat_map(held).map(|item| item as u16).collect()
        }))
    }

    pub fn encode(&mut self, statement: &Statement) -> Lit {
        match statement {
            _ if self.stopped => self.truth,
            &Statement::Both(a, b) => self.both(a, b),
            Statement::Count { subject, object, allowed } => {
                let with_both = self
                    .grid
                    .entities()
                    .map(|entity| self.holds_both(entity, *subject, *object))
                    .collect_vec();
                self.between(allowed.clone(), &with_both)
            }
            Statement::Tally(allowed, parts) => {
                let parts = parts.iter().map(|part| self.encode(part)).collect_vec();
                self.between(allowed.clone(), &parts)
            }
            Statement::Not(inner) => !self.encode(inner),
            Statement::Different { category, items } => {
                let unshared = self.grid.categories[*category].items.clone().map(|shared| {
                    let holders = self
                        .grid
                        .entities()
                        .cartesian_product(items)
                        .map(|(entity, &item)| self.holds_both(entity, item, shared))
                        .collect_vec();
                    self.between(0..=1, &holders)
                });
                let unshared = unshared.collect_vec();
                self.all(&unshared)
            }
            Statement::Compare(left, comparison, right) => {
                let (left, right) = (self.term(left), self.term(right));
                self.combine(&left, &right, |a, b| comparison.holds(a, b))
                    .get(&true)
                    .copied()
                    .unwrap_or(!self.truth)
            }
        }
    }

    fn term(&mut self, term: &Term) -> OneOf<Number> {
        let zero = OneOf::from([(0.into(), self.truth)]);
        match term {
            Term::Constant(number) | Term::Measure(number, _) => [(*number, self.truth)].into(),
            &Term::Of { category, item, by_rank } => {
                let values = Term::scale(self.grid, category, by_rank)
                    .into_iter()
                    .zip(self.grid.categories[category].items.clone());
                let by_amount = values
                    .map(|(amount, value)| (amount, self.both(item, value)))
                    .sorted_unstable()
                    .collect_vec();
                by_amount
                    .chunk_by(|a, b| a.0 == b.0)
                    .map(|alike| (alike[0].0, self.any(&alike.iter().map(|pair| pair.1).collect_vec())))
                    .collect()
            }
            Term::Abs(inner) => {
                let inner = self.term(inner);
                self.combine(&inner, &zero, |value, _| value.abs())
            }
            Term::Apply(left, operator, right) => {
                let (left, right) = (self.term(left), self.term(right));
                self.combine(&left, &right, |a, b| operator.apply(a, b))
            }
        }
    }

    /// The result of `function`. The clauses also run backward, from a result and one side to the other.
    fn combine<T: Ord + Copy>(
        &mut self,
        left: &OneOf<Number>,
        right: &OneOf<Number>,
        function: impl Fn(Number, Number) -> T,
    ) -> OneOf<T> {
        let mut ways = BTreeMap::<T, Vec<[Lit; 2]>>::new();
        for ((&a, &a_holds), (&b, &b_holds)) in left.iter().cartesian_product(right) {
            ways.entry(function(a, b)).or_default().push([a_holds, b_holds]);
        }
        let result = |(value, mut pairs): (T, Vec<[Lit; 2]>)| {
            let result = self.fresh();
            pairs.iter().for_each(|&[a, b]| self.require([!a, !b, result]));
            for side in [0, 1] {
                pairs.sort_by_key(|pair| pair[side]);
                self.require(pairs.iter().map(|pair| pair[side]).chain([!result]));
                for group in pairs.chunk_by(|a, b| a[side] == b[side]) {
                    self.require(group.iter().map(|pair| pair[1 - side]).chain([!result, !group[0][side]]));
                }
            }
            (value, result)
        };
        ways.into_iter().map(result).collect()
    }

    /// Some entity has both items.
    pub fn both(&mut self, a: Item, b: Item) -> Lit {
        let (a, b) = (a.min(b), a.max(b));
        if a < self.grid.size {
            return self.has[a][b];
        }
        if let Some(&known) = self.pairs.get(&(a, b)) {
            return known;
        }
        let both = if self.grid.is_unique(a) || self.grid.is_unique(b) {
            // The holder of a unique item has the other: that propagates better than a choice of entities.
            let both = self.fresh();
            for entity in self.grid.entities() {
                self.require([!self.has[entity][a], !self.has[entity][b], both]);
                for (one, other) in [(a, b), (b, a)].into_iter().filter(|&(one, _)| self.grid.is_unique(one))
                {
                    self.require([!both, !self.has[entity][one], self.has[entity][other]]);
                }
            }
            both
        } else {
            let with_both = self.grid.entities().map(|entity| self.holds_both(entity, a, b)).collect_vec();
            self.any(&with_both)
        };
        self.pairs.insert((a, b), both);
        both
    }

    fn holds_both(&mut self, entity: Item, a: Item, b: Item) -> Lit {
        self.all(&[self.has[entity][a], self.has[entity][b]])
    }
}
