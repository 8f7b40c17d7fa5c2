//! Outcomes are evaluated here. A check needs only those of the questions that it asks. A rule or a search needs
//! all, so for them every question is listed and the outcome table is filled, once.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::lock;
use oddball_base::number::Number;
use oddball_base::text::{counted, quote};
use oddball_expr::{Evaluated, Machine, Value};
use oddball_rules::{Case, Outcome, Question, Rules, sums_fit};
use oddball_search::Meter;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Custom;
use super::cases::STEPS_EACH;
use super::domains::{during, tick};
use super::outcomes::HIT;
use super::questions::{Asked, Choice};

pub const MOST_QUESTIONS: usize = 1 << 19;
/// 256 MB.
pub const MOST_CELLS: u64 = 1 << 26;
/// A few minutes. The first questions show whether all will take more.
const MOST_STEPS: u64 = 20_000_000_000;
/// The cases between two looks at the meter, and roughly the nanoseconds that each takes.
const BATCH: usize = 256;
const EFFORT: u64 = 200;

pub struct OutcomeTable {
    /// In the puzzle's order, each once.
    pub questions: Vec<Question>,
    /// The most outcomes, besides the hit, that one of them shows.
    pub branching: u32,
    pub hits_are_apart: bool,
    cases: usize,
    cells: Vec<Outcome>,
}

impl OutcomeTable {
    /// The outcome in each case, for the question at this place.
    #[inline]
    pub fn column(&self, place: usize) -> &[Outcome] {
        &self.cells[place * self.cases..][..self.cases]
    }
}

impl Custom {
    /// It is made on the first call, unless `meter` runs out.
    pub fn table(&self, meter: &Meter) -> Result<&OutcomeTable, Diagnostic> {
        if self.table.get().is_none() {
            let machine = &mut lock(&self.machine);
            // Another thread may have made it meanwhile.
            if self.table.get().is_none() {
                match self.tabulate(machine, meter) {
                    Err(stopped) if stopped.code() == Code::Stopped => return Err(stopped),
                    table => drop(self.table.set(table)),
                }
            }
        }
        self.table.wait().as_ref().map_err(Clone::clone)
    }

    fn tabulate(&self, machine: &mut Machine, meter: &Meter) -> Evaluated<OutcomeTable> {
        let (cases, mut hits_are_apart) = ((0..self.states()).collect_vec(), true);
        let listed = self.list(|_| true, machine, meter).and_then(|questions| {
            if questions.len() as u64 * cases.len() as u64 <= MOST_CELLS {
                return Ok(questions);
            }
            let (questions, cases) = (counted(questions.len(), "question"), counted(cases.len(), "case"));
            let what = format!("{questions} and {cases} make more than 2^26 outcomes");
            Err(machine.place(Diagnostic::too_large(what, "make the puzzle smaller"), self.families[0].span))
        });
        let listed = listed.map_err(|error| match error.code() {
            Code::TooLarge => {
                error.note("a search or a `rule` needs every question; checking a written tree does not")
            }
            _ => error,
        })?;
        let (mut cells, mut branching) = (Vec::with_capacity(listed.len() * cases.len()), 1);
        let mut columns = self.cases.columns(machine.start());
        // For each family, how many more times its questions may fail to be evaluated as columns.
        let mut patience = vec![8u32; self.families.len()];
        for asked in &listed {
            let (start, patience) = (cells.len(), &mut patience[asked.family]);
            let outcomes = &self.families[asked.family].outcomes;
            tick(meter, 500 + 5 * cases.len() as u64)?;
            self.bind(asked, machine)?;
            machine.allow(STEPS_EACH * cases.len() as u64);
            let shown = (*patience > 0)
                .then(|| outcomes.observe_all(&mut columns, machine, &self.spelling, &mut cells));
            if let Some(shown) = shown.flatten() {
                (branching, *patience) = (branching.max(shown), *patience + 1);
            } else {
                *patience = patience.saturating_sub(1);
                cells.truncate(start);
                machine.allow(u64::MAX);
                self.evaluate(asked, &cases, machine, meter, &mut |_, outcome| cells.push(outcome))?;
                cells.resize(start + cases.len(), Outcome::MAX);
                if outcomes.branching().is_none_or(|most| most > branching) {
                    let shown: FxHashSet<_> =
                        cells[start..].iter().filter(|&&outcome| outcome != HIT).collect();
                    branching = branching.max(shown.len() as u32);
                }
            }
            let foreseen =
                (machine.spent() / (cells.len() / cases.len()) as u64).saturating_mul(listed.len() as u64);
            if machine.spent() > MOST_STEPS / 400 && foreseen > MOST_STEPS {
                let what = "evaluating every question in every case would take more than 2 × 10^10 steps";
                let error = Diagnostic::too_large(what, "loop over less, or make the puzzle smaller");
                return Err(machine.place(error, self.families[asked.family].outcomes.span));
            }
            hits_are_apart = hits_are_apart && (self.hit.is_none() || self.hits_one(asked, &cells[start..]));
        }
        let placed = |(asked, place)| Question::new(Asked { place: Some(place), ..asked });
        let questions = listed.into_iter().zip(0..).map(placed).collect();
        Ok(OutcomeTable { questions, branching, hits_are_apart, cases: cases.len(), cells })
    }

    /// The questions of the families that are `wanted`.
    pub(super) fn list(
        &self,
        wanted: impl Fn(usize) -> bool,
        machine: &mut Machine,
        meter: &Meter,
    ) -> Evaluated<Vec<Asked>> {
        let mut all = Vec::new();
        for (number, family) in self.families.iter().enumerate().filter(|&(number, _)| wanted(number)) {
            for choice in family.choices(MOST_QUESTIONS, machine, &self.spelling, meter)? {
                all.push(self.priced(number, choice, machine)?);
            }
            if all.len() > MOST_QUESTIONS {
                let error =
                    Diagnostic::too_large("there are more than 524,288 questions", "narrow the domains");
                return Err(machine.place(error, family.span));
            }
        }
        let mut seen = FxHashSet::with_capacity_and_hasher(all.len(), Default::default());
        let mut is_first = all.iter().map(|asked| seen.insert(asked)).collect_vec().into_iter();
        all.retain(|_| is_first.next() == Some(true));
        Ok(all)
    }

    pub(super) fn priced(
        &self,
        family: usize,
        (arguments, cost): Choice,
        machine: &Machine,
    ) -> Evaluated<Asked> {
        let unit = self.cost_unit.unwrap_or(1);
        let units = num_traits::CheckedMul::checked_mul(&cost, &Number::from(unit as i128));
        match units.filter(Number::is_integer).map(|units| units.to_integer().unsigned_abs()) {
            Some(cost) if sums_fit(self.cases.total_weight, cost.max(unit)) => {
                Ok(Asked { family, arguments, cost, place: None, written: None })
            }
            _ => {
                let question = quote(self.families[family].show(&arguments, &self.spelling));
                let what =
                    format!("the cost of {question}, {cost}, is too large or too fine to add up exactly");
                let error = Diagnostic::too_large(what, "round the costs and the weights to a few digits");
                Err(machine.place(error, self.families[family].span))
            }
        }
    }

    /// Gives `take` the outcome in each of `cases`, on what the machine has left of its allowance. A question with odds
    /// gives none.
    pub(super) fn evaluate(
        &self,
        asked: &Asked,
        cases: &[Case],
        machine: &mut Machine,
        meter: &Meter,
        take: &mut impl FnMut(Case, Outcome),
    ) -> Evaluated<()> {
        let outcomes = &self.families[asked.family].outcomes;
        if outcomes.are_by_chance() {
            return Ok(());
        }
        let mut observe = outcomes.observer(&self.spelling);
        self.in_each_case(asked, cases, machine, meter, &mut |machine, case| {
            observe(machine).map(|outcome| take(case, outcome))
        })
    }

    fn bind(&self, asked: &Asked, machine: &mut Machine) -> Evaluated<()> {
        machine.clear();
        let arguments: SmallVec<[Value; 4]> =
            asked.arguments.iter().map(|datum| machine.heap.import(datum)).try_collect()?;
        self.families[asked.family].parameters.bind(machine, &arguments);
        Ok(())
    }

    /// Calls `work` with the arguments and each case bound.
    #[inline]
    pub(super) fn in_each_case(
        &self,
        asked: &Asked,
        cases: &[Case],
        machine: &mut Machine,
        meter: &Meter,
        work: &mut impl FnMut(&mut Machine, Case) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let family = &self.families[asked.family];
        self.bind(asked, machine)?;
        let mark = machine.mark();
        for batch in cases.chunks(BATCH) {
            tick(meter, EFFORT * batch.len() as u64)?;
            for &case in batch {
                self.cases.enter(machine, case, mark);
                work(machine, case).map_err(|error| {
                    let (case, question) = (self.quote_case(case, machine), self.quote_question(asked));
                    let error = machine.place(error, family.outcomes.span);
                    during(error, &format!("for the question {question} in the case {case}"))
                })?;
            }
        }
        Ok(())
    }

    pub(super) fn quote_case(&self, case: Case, machine: &Machine) -> String {
        quote(self.spelling.show(&self.cases.all.datum(machine, case)))
    }

    pub(super) fn quote_question(&self, asked: &Asked) -> String {
        quote(self.families[asked.family].show(&asked.arguments, &self.spelling))
    }
}
