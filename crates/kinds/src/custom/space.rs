//! The rules and the search, over the outcome table.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::lock;
use oddball_expr::Datum;
use oddball_rules::{Case, Model, Outcome, Question, Rules, Situation};
use oddball_search::{
    Atom, Choices, Drafting, Meter, Pools, Questions, Scorer, Searchable, Searcher, Stopped, Tabulable,
    exchanges, listed_choices, not_with_odds, plain,
};

use super::Custom;
use super::table::{MOST_CELLS, MOST_QUESTIONS};

/// The work allowed for listing the questions where there is no table: about half a second.
const LISTING: u64 = 500_000_000;

impl Searchable for Custom {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        let table = self.table(&Meter::new(scorer.stop, 1))?;
        scorer.try_all(&mut table.questions.iter().cloned())
    }

    fn prepare(&self, meter: &Meter) -> Result<(), Diagnostic> {
        self.hit.map(|_| self.table(meter)).transpose().map(drop)
    }

    fn exchanges(&self, meter: &Meter) -> Vec<Vec<Case>> {
        if self.prepare(meter).is_ok() && self.laws().countable { exchanges(self, meter) } else { Vec::new() }
    }

    fn searcher(&self, memory: usize, meter: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        if self.has_odds {
            return Err(not_with_odds());
        }
        if let Some(pools) = self.pools() {
            return Ok(Box::new(Drafting::among(self, pools)));
        }
        let error = match self.table(meter) {
            Ok(_) if self.laws().countable => return self.tabulator.searcher(self, memory, meter),
            Ok(_) => return plain(self, memory, meter),
            Err(error) if self.moves() => return Err(error),
            Err(error) => error,
        };
        // With no time or no room for the table, a list of the questions still gives a tree.
        let is_late = error.code() == Code::Stopped;
        let listed = (is_late || error.code() == Code::TooLarge)
            .then(|| self.list(|_| true, &mut lock(&self.machine), &Meter::of_work(LISTING)));
        match listed {
            Some(Ok(all)) if is_late || all.len() as u64 * u64::from(self.cases()) > MOST_CELLS => {
                Ok(Box::new(Drafting::new(self, all.into_iter().map(Question::new).collect(), None)))
            }
            _ => Err(error),
        }
    }
}

impl Custom {
    /// Where a question takes any subset of a list, and no table could hold them all.
    fn pools(&self) -> Option<Pools<'_>> {
        let laws = self.laws();
        if self.hit.is_some() || !laws.countable || !laws.are_timeless() {
            return None;
        }
        let (family, items) = self.families.iter().enumerate().find_map(|(number, family)| {
            let [sole] = &family.parameters.variables[..] else { return None };
            let machine = &mut *lock(&self.machine);
            let list = machine.start().superset(&sole.domain)?;
            let Datum::List(items) = machine.heap.export(list).ok()? else { return None };
            let subsets = 2u64.saturating_pow(items.len() as u32);
            // A condition may leave few enough, if they can be listed.
            let is_sifted = family.parameters.condition.is_some() || !sole.domain.is_all_subsets();
            (subsets > MOST_QUESTIONS as u64 || !is_sifted && subsets * u64::from(self.cases()) > MOST_CELLS)
                .then_some((number, items))
        })?;
        Pools::new(self, items.len(), move |places| {
            let pool = [Datum::List(places.iter().map(|&place| items[place].clone()).collect())];
            let machine = &mut *lock(&self.machine);
            let choice = self.families[family].choose(&pool, machine, &self.spelling).ok()?.ok()?;
            self.priced(family, choice, machine).ok().map(Question::new)
        })
    }
}

impl Choices for Custom {
    fn choices<'a>(&'a self, _: Situation, meter: &'a Meter) -> Result<Questions<'a>, Stopped> {
        listed_choices(self, meter)
    }
}

/// Only once the outcome table is made.
impl Tabulable for Custom {
    fn hidden(&self, case: Case, atoms: &mut Vec<Atom>) {
        let whole = self.cases.all.datum(&lock(&self.machine), case);
        let variables = match &whole {
            Datum::List(several) if self.cases.hidden.variables.len() > 1 => several,
            only => std::slice::from_ref(only),
        };
        for (datum, variable) in variables.iter().zip(0..) {
            let (first, mut pending) = (atoms.len(), vec![datum]);
            while let Some(datum) = pending.pop() {
                let value = match datum {
                    Datum::List(items) => {
                        pending.extend(items.iter().rev());
                        continue;
                    }
                    Datum::Int(int) => *int,
                    Datum::Bool(holds) => (*holds).into(),
                    Datum::Ratio(ratio) => ((*ratio.numer() as i64) << 32) ^ *ratio.denom() as i64,
                    Datum::Name(name) => self.spelling.names.find_exact(name).map_or(-1, i64::from),
                };
                atoms.push(Atom { variable, position: (atoms.len() - first) as u32, value });
            }
        }
    }

    fn lives(&self) -> Vec<u32> {
        self.lives.iter().map(|life| life.count).collect()
    }

    fn takes_life(&self, sort: usize, question: &Question, outcome: Outcome) -> bool {
        self.is_fatal(sort, question, outcome)
    }
}
