//! The cases, with their answers and weights. All are worked out when the file is read.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::number::{Number, scaled};
use oddball_base::text::{grouped, quote};
use oddball_expr::{Columns, Datum, Distinct, Evaluated, Expr, MOST_VALUES, Machine, Value};
use oddball_rules::{Amount, Case, sums_fit};
use oddball_search::Meter;
use rustc_hash::FxHashMap;

use super::domains::{Domains, Variable, during, tick};
use super::spelling::Spelling;

pub const STEPS_EACH: u64 = 20_000;

/// Different values, in order. They stay in the machine's heap for good.
#[derive(Default)]
pub struct Catalogue {
    values: Vec<Value>,
    numbers: Distinct,
}

impl Catalogue {
    pub fn add(&mut self, machine: &mut Machine, value: Value) -> Evaluated<u32> {
        let (number, is_new) = self.numbers.admit(&mut machine.heap, value)?;
        if is_new {
            self.values.push(value);
            machine.preserve();
        }
        Ok(number)
    }

    pub fn len(&self) -> u32 {
        self.values.len() as u32
    }

    pub fn datum(&self, machine: &Machine, number: u32) -> Datum {
        machine.heap.datum(self.values[number as usize])
    }

    pub fn find(&self, machine: &mut Machine, datum: &Datum) -> Option<u32> {
        let value = machine.start().heap.import(datum).ok()?;
        self.numbers.find(&mut machine.heap, value).ok()?
    }
}

pub struct Cases {
    pub hidden: Domains,
    /// A case is the one hidden variable, or the list of them all. One that comes twice counts once. After them
    /// come the states that they can move to.
    pub all: Catalogue,
    pub starts: u32,
    /// The answers and the number of each case's, unless a case is its own answer.
    answers: Option<(Catalogue, Vec<u32>)>,
    /// With `any answer`: for each class, the answers that are right, in order.
    pub choices: Vec<Vec<u32>>,
    /// Empty if there is no `weight`.
    pub weights: Vec<Amount>,
    pub total_weight: Amount,
}

impl Cases {
    pub fn list(
        hidden: Domains,
        machine: &mut Machine,
        spelling: &Spelling,
        meter: &Meter,
    ) -> Evaluated<Self> {
        if hidden.count(machine.start()).is_some_and(|count| count > MOST_VALUES as u64) {
            let what = format!("the puzzle has more than {} cases", grouped(MOST_VALUES as u64));
            return Err(Diagnostic::too_large(what, "narrow the domains"));
        }
        let mut all = Catalogue::default();
        hidden.for_each(machine.start(), spelling, meter, &mut |machine, values| {
            let case = match values {
                &[only] => only,
                _ => Value::List(machine.heap.fill(values.len(), |_, index| values[index])?),
            };
            all.add(machine, case).map(drop)
        })?;
        Ok(Self {
            hidden,
            total_weight: all.len().into(),
            starts: all.len(),
            choices: Vec::new(),
            all,
            answers: None,
            weights: Vec::new(),
        })
    }

    pub fn answer_by(
        &mut self,
        answer: &Expr,
        machine: &mut Machine,
        spelling: &Spelling,
        meter: &Meter,
    ) -> Evaluated<()> {
        let mut answers = Catalogue::default();
        let classes =
            self.map(answer, machine, spelling, meter, |machine, value| answers.add(machine, value))?;
        self.answers = Some((answers, classes));
        Ok(())
    }

    /// Cases with the same list of answers are a class.
    pub fn answer_by_any(
        &mut self,
        any: &Expr,
        machine: &mut Machine,
        spelling: &Spelling,
        meter: &Meter,
    ) -> Evaluated<()> {
        let (mut answers, mut classes) = (Catalogue::default(), FxHashMap::default());
        let class = |machine: &mut Machine, list: Value| {
            if !list.is_list() || list.len()? == 0 {
                let error =
                    Diagnostic::new(Code::BadExpression, "`any answer` gives no list with an answer in it");
                return Err(
                    error.hint("list the answers that are right; leave out by `where` a case that has none")
                );
            }
            let own: Vec<u32> = (0..list.len()?)
                .map(|index| answers.add(machine, machine.heap.item(list, index)))
                .try_collect()?;
            let next = classes.len() as u32;
            Ok(*classes.entry(own.into_iter().sorted_unstable().dedup().collect_vec()).or_insert(next))
        };
        let of_case = self.map(any, machine, spelling, meter, class)?;
        self.choices =
            classes.into_iter().sorted_unstable_by_key(|class| class.1).map(|class| class.0).collect();
        self.answers = Some((answers, of_case));
        Ok(())
    }

    pub fn weigh_by(
        &mut self,
        weight: &Expr,
        machine: &mut Machine,
        spelling: &Spelling,
        meter: &Meter,
    ) -> Evaluated<()> {
        let weights =
            self.map(weight, machine, spelling, meter, |machine, value| amount(machine, value, "weight"))?;
        let exact = scaled(&weights).and_then(|(weights, _)| {
            let total = weights.iter().try_fold(0, |sum: Amount, &weight| sum.checked_add(weight))?;
            sums_fit(total, 1).then_some((weights, total))
        });
        (self.weights, self.total_weight) = exact.ok_or_else(|| {
            let way_round = "round them, as in `(w * 10 ** 12) // 1`";
            Diagnostic::too_large("the weights are too fine to add up exactly", way_round).at(weight.span)
        })?;
        if self.total_weight == 0 {
            let error = Diagnostic::new(Code::BadPuzzle, "every weight is 0").at(weight.span);
            return Err(error.hint("give some case a weight, or drop `weight`"));
        }
        Ok(())
    }

    /// What `take` makes of the value of `expr` in each case.
    fn map<T>(
        &self,
        expr: &Expr,
        machine: &mut Machine,
        spelling: &Spelling,
        meter: &Meter,
        mut take: impl FnMut(&mut Machine, Value) -> Evaluated<T>,
    ) -> Evaluated<Vec<T>> {
        let mark = machine.start().mark();
        let one = |case| {
            if case % 256 == 0 {
                tick(meter, 0)?;
            }
            self.enter(machine, case, mark);
            machine.evaluate(expr).and_then(|value| take(machine, value)).map_err(|error| {
                let case = quote(spelling.show(&self.all.datum(machine, case)));
                during(error.at(expr.span), &format!("in the case {case}"))
            })
        };
        (0..self.all.len()).map(one).collect()
    }

    /// Makes `case` the hidden one, and frees what the last one left above `mark`.
    #[inline]
    pub fn enter(&self, machine: &mut Machine, case: Case, mark: usize) {
        let value = self.all.values[case as usize];
        match &self.hidden.variables[..] {
            [only] => machine.bind(only.slot, value),
            several => {
                for (index, variable) in several.iter().enumerate() {
                    machine.bind(variable.slot, machine.heap.item(value, index));
                }
            }
        }
        machine.release(mark);
        machine.allow(STEPS_EACH);
    }

    /// The hidden variables in all the cases at once.
    pub fn columns(&self, machine: &Machine) -> Columns {
        let is_whole = self.hidden.variables.len() == 1;
        let column = |(index, variable): (usize, &Variable)| {
            let own = |&value| if is_whole { value } else { machine.heap.item(value, index) };
            (variable.slot, self.all.values.iter().map(own).collect())
        };
        Columns::new(machine, self.hidden.variables.iter().enumerate().map(column))
    }

    pub fn answers(&self) -> &Catalogue {
        self.answers.as_ref().map_or(&self.all, |(answers, _)| answers)
    }

    pub fn is_right(&self, answer: u32, case: Case) -> bool {
        let class = self.class(case);
        self.choices.get(class as usize).map_or(answer == class, |right| right.binary_search(&answer).is_ok())
    }

    /// The first answer that is right for all these cases.
    pub fn common_answer(&self, cases: &[Case]) -> Option<u32> {
        let class = self.class(*cases.first()?);
        let right = self.choices.get(class as usize).map_or(std::slice::from_ref(&class), Vec::as_slice);
        right.iter().copied().find(|&answer| cases.iter().all(|&case| self.is_right(answer, case)))
    }

    #[inline]
    pub fn class(&self, case: Case) -> u32 {
        self.answers.as_ref().map_or(case, |(_, classes)| classes[case as usize])
    }
}

/// A weight or a cost.
pub fn amount(machine: &Machine, value: Value, what: &str) -> Evaluated<Number> {
    match machine.heap.number(value)? {
        number if number < 0.into() => {
            Err(Diagnostic::new(Code::BadExpression, format!("the {what} is {number}"))
                .hint("make it 0 or more"))
        }
        number => Ok(number),
    }
}
