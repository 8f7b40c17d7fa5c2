//! How often a strategy is wrong, and for whom. The chances are exact fractions, however long a path is.

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use oddball_base::diagnostic::{Code, Diagnostic, broken_law};
use oddball_base::number::Number;
use oddball_rules::strategy::{Action, Strategy};
use oddball_rules::{Answer, Case, Ending, Forks, Judgement, Rules, Situation, Step, Tolerance};
use rustc_hash::FxHashMap;

use super::run::{Failure, Leaf, Missed, Risks, Run, VisitId};

/// The chance of each of some cases, which rise, over one denominator.
struct Shares {
    cases: Vec<Case>,
    above: Vec<BigInt>,
    below: BigInt,
}

fn exact(number: Number) -> BigRational {
    BigRational::new_raw((*number.numer()).into(), (*number.denom()).into())
}

fn float(number: &BigRational) -> f64 {
    number.to_f64().unwrap_or(0.0)
}

fn ratio(above: &BigInt, below: &BigInt) -> f64 {
    if below.is_zero() { 0.0 } else { float(&BigRational::new_raw(above.clone(), below.clone())) }
}

/// Reducing each sum would take most of the time, and one denominator nearly always divides the other.
fn add(sum: &mut BigRational, above: &BigInt, below: &BigInt) {
    let (own, common) = std::mem::take(sum).into_raw();
    *sum = match () {
        () if (&common % below).is_zero() => BigRational::new_raw(own + above * (&common / below), common),
        () if (below % &common).is_zero() => {
            BigRational::new_raw(own * (below / common) + above, below.clone())
        }
        () => BigRational::new_raw(own, common) + BigRational::new_raw(above.clone(), below.clone()),
    };
}

impl Shares {
    fn sum(&self, above: impl Iterator<Item = BigInt>) -> BigRational {
        BigRational::new(above.sum(), self.below.clone())
    }

    /// Those of the `cases` that take a step.
    fn after(&self, puzzle: &dyn Rules, cases: Vec<Case>, path: &[Step]) -> Result<Self, Diagnostic> {
        let mut above = cases
            .iter()
            .map(|case| self.above[self.cases.partition_point(|other| other < case)].clone())
            .collect_vec();
        let mut below = self.below.clone();
        if let Some((step, path)) = path.split_last().filter(|_| puzzle.forks() == Forks::ByChance) {
            let chances = puzzle.chances(Situation { cases: &cases, path }, step)?;
            let denominators = chances.iter().map(|chance| BigInt::from(*chance.denom())).unique();
            let common = denominators
                .fold(BigInt::one(), |common, own| BigRational::new(common.clone(), own).denom() * common);
            for (above, chance) in above.iter_mut().zip(chances) {
                *above *= &common / *chance.denom() * *chance.numer();
            }
            below *= common;
        }
        Ok(Self { cases, above, below })
    }
}

struct Weigher<'a> {
    puzzle: &'a dyn Rules,
    /// The true answers in order, and the place of each case's among them.
    truths: Vec<Answer>,
    truth_of: Vec<Option<usize>>,
    /// Each answer that is said, with its number.
    said: FxHashMap<Answer, usize>,
    /// For each true answer, the chance of it together with each wrong one, by that number.
    wrong: Vec<BTreeMap<usize, BigRational>>,
    penalty: BigRational,
}

impl Weigher<'_> {
    fn is_wrong(&self, answer: &Answer, case: Case) -> bool {
        self.puzzle.judge(answer, case) == Judgement::False
    }

    fn loss(&self, answer: &Answer, shares: &Shares) -> BigRational {
        let wrong = shares.cases.iter().zip(&shares.above).filter(|(case, _)| self.is_wrong(answer, **case));
        let by_price = wrong.into_group_map_by(|(case, _)| self.puzzle.penalty(answer, **case));
        by_price
            .into_iter()
            .map(|(price, wrong)| exact(price) * shares.sum(wrong.into_iter().map(|own| own.1.clone())))
            .sum()
    }

    /// The answer of least penalty, which without penalties is the likeliest. Of equals, one that may be right.
    fn guess(&self, shares: &Shares) -> Option<Answer> {
        let is_futile = |answer: &Answer| shares.cases.iter().all(|&case| self.is_wrong(answer, case));
        let answers = self.puzzle.list_answers().into_iter();
        answers
            .filter(|answer| self.puzzle.has_penalties() || !is_futile(answer))
            .min_by_key(|answer| (self.loss(answer, shares), is_futile(answer)))
    }

    fn leaf(&mut self, answer: Answer, shares: &Shares) -> Leaf {
        let mut missed = BTreeMap::<usize, BigInt>::new();
        for (&case, above) in
            shares.cases.iter().zip(&shares.above).filter(|(case, _)| self.is_wrong(&answer, **case))
        {
            self.truth_of[case as usize]
                .into_iter()
                .for_each(|truth| *missed.entry(truth).or_default() += above);
        }
        let next = self.said.len();
        let number = *self.said.entry(answer.clone()).or_insert(next);
        for (&truth, above) in &missed {
            add(self.wrong[truth].entry(number).or_default(), above, &shares.below);
        }
        self.penalty += self.loss(&answer, shares);
        let whole = shares.above.iter().sum();
        let likeliest = missed.iter().rev().max_by_key(|missed| missed.1);
        let runner_up = likeliest.map(|(&truth, above)| (self.truths[truth].clone(), ratio(above, &whole)));
        Leaf { answer, right: 1.0 - ratio(&missed.values().sum(), &whole), runner_up }
    }
}

impl Run {
    /// Works out the [`Risks`]. A `deduce` that is in doubt then guesses, and wrong answers within the `tolerance` are no failures.
    pub fn weigh(
        &mut self,
        puzzle: &dyn Rules,
        strategy: &Strategy,
        tolerance: &Tolerance,
    ) -> Result<(), Diagnostic> {
        let (cases, mut places) = (Vec::from_iter(0..puzzle.cases()), FxHashMap::default());
        let mut place = |answer| {
            let next = places.len();
            *places.entry(answer).or_insert(next)
        };
        let truth_of = cases.iter().map(|&case| puzzle.true_answer(case).map(&mut place)).collect_vec();
        let truths = places.into_iter().sorted_by_key(|place| place.1).map(|place| place.0).collect_vec();
        let above =
            cases.chunks(1).map(|cases| puzzle.weight(Situation { cases, path: &[] }).into()).collect_vec();
        let start = Shares { cases, below: above.iter().sum::<BigInt>().max(BigInt::one()), above };
        let mut priors = vec![BigInt::zero(); truths.len()];
        truth_of
            .iter()
            .zip(&start.above)
            .for_each(|(truth, above)| truth.iter().for_each(|&truth| priors[truth] += above));
        let priors =
            priors.into_iter().map(|above| BigRational::new(above, start.below.clone())).collect_vec();
        let mut weigher = Weigher {
            puzzle,
            said: FxHashMap::default(),
            wrong: vec![BTreeMap::new(); truths.len()],
            truths,
            truth_of,
            penalty: Zero::zero(),
        };

        let (paid, leaves) = self.pour(&mut weigher, strategy, start)?;
        let Weigher { truths, truth_of, said, wrong, penalty, .. } = &weigher;
        let answers = said.iter().sorted_by_key(|said| said.1).map(|said| said.0).collect_vec();
        let mut wrongly = vec![BigRational::zero(); truths.len()];
        for (sum, said) in wrongly.iter_mut().zip(wrong) {
            said.values().for_each(|chance| add(sum, chance.numer(), chance.denom()));
        }
        let rate: BigRational = wrongly.iter().sum();
        let is_excused = |truth: usize| {
            tolerance.bound(&truths[truth]).is_some_and(|(_, bound)| match tolerance {
                Tolerance::Overall(_) => rate <= exact(bound),
                Tolerance::Each(_) => wrongly[truth] <= exact(bound) * &priors[truth],
            })
        };
        let excused = (0..truths.len()).map(is_excused).collect_vec();
        self.failures.retain(|failure| !leaves.contains_key(&failure.visit));
        for (&id, leaf) in &leaves {
            let fails = |case: &Case| {
                weigher.is_wrong(&leaf.answer, *case)
                    && truth_of[*case as usize].is_none_or(|truth| !excused[truth])
            };
            let (range, failing) =
                (self[id].cases.clone(), self.cases(id).iter().filter(|case| fails(case)).count() as u32);
            self.order[range.start as usize..range.end as usize].sort_by_key(fails);
            self.failures.extend((failing > 0).then_some(Failure {
                visit: id,
                code: Code::WrongAnswer,
                cases: range.end - failing..range.end,
            }));
            self.visits[id as usize].solved = range;
        }
        let missed = (0..truths.len()).filter(|&truth| !priors[truth].is_zero()).map(|truth| {
            let prior = &priors[truth];
            let given = |chance: &BigRational| {
                ratio(&(chance.numer() * prior.denom()), &(chance.denom() * prior.numer()))
            };
            let said = wrong[truth].iter().map(|(&said, chance)| (answers[said].clone(), given(chance)));
            let taken_for = said.sorted_by(|a, b| b.1.total_cmp(&a.1)).collect();
            Missed { answer: truths[truth].clone(), rate: given(&wrongly[truth]), taken_for }
        });
        let means =
            [float(&paid[0]), float(&paid[1]) / puzzle.cost_unit().unwrap_or(1) as f64, float(penalty)];
        self.risks = Some(Risks {
            rate: float(&rate),
            // A bound of 0 would not excuse a wrong answer for a case of no weight.
            rate_rounded_up: match rate.is_zero() && wrong.iter().any(|said| !said.is_empty()) {
                true => Number::new(1, 1_000_000),
                false => rounded_up(&rate),
            },
            missed: missed.collect(),
            means,
            leaves,
        });
        Ok(())
    }

    /// Sends the chances down the tree. Returns the expected steps and cost, and the visits that answer.
    fn pour(
        &self,
        weigher: &mut Weigher,
        strategy: &Strategy,
        start: Shares,
    ) -> Result<([BigRational; 2], BTreeMap<VisitId, Leaf>), Diagnostic> {
        let (puzzle, failures) = (
            weigher.puzzle,
            self.failures.iter().map(|failure| (failure.visit, failure.code)).into_group_map(),
        );
        let (mut paid, mut leaves) = ([BigRational::zero(), BigRational::zero()], BTreeMap::new());
        let (mut path, mut pending) = (Vec::new(), vec![(0, start)]);
        while let Some((id, shares)) = pending.pop().filter(|_| puzzle.cases() > 0) {
            self.step_to(id, &mut path);
            let (visit, codes) = (&self[id], failures.get(&id).map_or(&[][..], Vec::as_slice));
            if let Some(question) = &visit.question {
                let chance = shares.sum(shares.above.iter().cloned());
                paid[1] += &chance * BigInt::from(puzzle.cost(&path, question));
                paid[0] += &chance;
                let mut gone_on = BigRational::zero();
                for child in visit.children.clone() {
                    self.step_to(child, &mut path);
                    let own = shares.after(puzzle, self.sorted_cases(child), &path)?;
                    gone_on += own.sum(own.above.iter().cloned());
                    pending.push((child, own));
                }
                if gone_on != chance && visit.solved.is_empty() && codes.is_empty() {
                    return Err(broken_law("the chances of a question's outcomes do not add up"));
                }
                continue;
            }
            // A row that has a repair is never solved by an answer.
            let are_named = shares.cases.iter().all(|&case| weigher.truth_of[case as usize].is_some());
            let answer = match (&strategy.graph[visit.node].action, codes) {
                _ if visit.stranded || !are_named => None,
                (Action::Answer(answer), [] | [Code::WrongAnswer]) => Some(answer.clone()),
                (Action::Deduce | Action::Rule(_), [Code::Undetermined]) => weigher.guess(&shares),
                (Action::Deduce | Action::Rule(_), []) => match puzzle.ending_of(&shares.cases) {
                    Ending::Name(answer) => Some(answer),
                    Ending::Guess(_) => None,
                },
                _ => None,
            };
            leaves.extend(answer.map(|answer| (id, weigher.leaf(answer, &shares))));
        }
        Ok((paid, leaves))
    }
}

fn rounded_up(rate: &BigRational) -> Number {
    let scaled = |unit: i128| (rate * BigInt::from(unit)).ceil().to_integer().to_i128().unwrap_or(unit);
    let mut units = std::iter::successors(Some(10i128), |unit| Some(10 * unit)).take(30);
    let unit = units.find(|&unit| scaled(unit) > 10).unwrap_or(10i128.pow(30));
    Number::new(scaled(unit), unit)
}
