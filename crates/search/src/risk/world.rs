//! The rules in floating point: what each question is likely to show, and what each answer loses.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::number::float;
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{
    Amount, Answer, Case, Ending, Forks, Judgement, Laws, Model, Outcome, Question, Situation, Step,
    is_named, is_skipped,
};
use petgraph::graph::NodeIndex;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Problem;
use crate::{Meter, Objective};

/// Questions times cases. Beyond it only some of the questions are tried.
const MOST_CHANCES: usize = 1 << 22;
/// Answers times cases.
const MOST_LOSSES: usize = 1 << 27;

pub struct World<'p> {
    pub puzzle: &'p dyn Model,
    laws: Laws,
    /// Those that may be chosen come first, and then those that are only written.
    pub tests: Vec<Test>,
    pub free: usize,
    pub is_sampled: bool,
    written: &'p Strategy,
    places: FxHashMap<Question, usize>,
    pub answers: Vec<Answer>,
    /// By the numbers of the cases.
    pub stakes: Vec<Stake>,
    /// For each bound on errors, the most weight that may be wrong. All the cases together weigh 1.
    pub bounds: Vec<f64>,
    /// Whether each case has one right answer and one price for the others, and none must be right.
    pub is_plain: bool,
    /// What an amount of cost adds to a value.
    pub rate: f64,
    pub start: State,
    /// A chance of 1 for each case.
    pub ones: Vec<f64>,
    is_timeless: bool,
    has_fixed_prices: bool,
}

pub struct Test {
    pub question: Question,
    subject: Option<u32>,
    is_independent: bool,
    /// Whether asking it again can show something else.
    pub may_repeat: bool,
    pub least_cost: Amount,
    /// Each outcome but the hit, with its chance for each case at the start.
    pub chances: Chances,
}

type Chances = Vec<(Outcome, Box<[f64]>)>;

#[derive(Clone, Default)]
pub struct Stake {
    /// The place of its answer among all, by which the cases of a state are sorted.
    pub truth: u32,
    /// The most that an answer loses for it, and each answer that loses less, with how much less.
    pub most: f64,
    pub savings: SmallVec<[(u32, f64); 1]>,
    pub right: SmallVec<[u32; 1]>,
    /// The bound that its errors come under, if any does; and whether it may not be wrong at all.
    pub bound: Option<usize>,
    pub is_strict: bool,
}

#[derive(Clone, Default)]
pub struct State {
    pub cases: Vec<Case>,
    pub weights: Vec<f64>,
    pub path: Vec<Step>,
    /// The steps since the start, sorted, as the places of their tests and their outcomes.
    taken: SmallVec<[u64; 8]>,
    /// The written question that must be asked here.
    pub node: Option<NodeIndex>,
}

impl State {
    pub fn at(&self) -> Situation<'_> {
        Situation { cases: &self.cases, path: &self.path }
    }
}

pub type Key = Box<[u32]>;

impl<'p> World<'p> {
    pub fn new(problem: &Problem<'p>, meter: &Meter) -> Result<Self, Diagnostic> {
        let (puzzle, at) = (problem.puzzle, problem.at);
        let mut listed = puzzle.list_questions(meter)?;
        listed.retain(|question| !is_skipped(puzzle, problem.skipped, question));
        let stride = (listed.len() * puzzle.cases() as usize).div_ceil(MOST_CHANCES).max(1);
        let mut questions = listed.into_iter().step_by(stride).collect_vec();
        let (free, asked) =
            (
                questions.len(),
                |action: &Action| {
                    if let Action::Ask(question) = action { Some(question.clone()) } else { None }
                },
            );
        questions
            .extend(problem.written.graph.node_weights().filter_map(|node| asked(&node.action)).unique());
        let answers = puzzle.list_answers();
        let mut world = Self {
            puzzle,
            laws: puzzle.laws(),
            tests: Vec::new(),
            free,
            is_sampled: stride > 1,
            written: problem.written,
            places: questions.iter().cloned().zip(0..questions.len()).rev().collect(),
            stakes: stakes(problem, &answers, meter)?,
            answers,
            bounds: Vec::new(),
            is_plain: false,
            rate: if problem.objective == Objective::Errors {
                0.0
            } else {
                1.0 / puzzle.cost_unit().unwrap_or(1) as f64
            },
            start: State::default(),
            ones: vec![1.0; puzzle.cases() as usize],
            is_timeless: puzzle.history(at).is_none() && puzzle.forks() == Forks::Never,
            has_fixed_prices: questions
                .iter()
                .all(|question| puzzle.least_cost(question) == puzzle.cost(at.path, question)),
        };
        for question in questions {
            meter.tick(50 * at.cases.len() as u64).map_err(|_| Diagnostic::stopped())?;
            let (subject, is_independent) = (puzzle.test_of(&question), puzzle.is_independent(&question));
            let (least_cost, chances) = (puzzle.least_cost(&question), world.chances(at, &question)?);
            let is_open = |(outcome, own): &(Outcome, Box<[f64]>)| {
                let (cases, mut seen) = (
                    &at.cases.iter().copied().filter(|&case| own[case as usize] > 0.0).collect_vec(),
                    Vec::new(),
                );
                let path = &[at.path, &[(question.clone(), *outcome)]].concat();
                puzzle.observe(Situation { cases, path }, &question, &mut seen).is_ok()
                    && seen.len() > cases.len()
            };
            let may_repeat = puzzle.has_odds() && chances.iter().any(is_open);
            world.tests.push(Test { question, subject, is_independent, may_repeat, least_cost, chances });
        }
        let cases =
            at.cases.iter().copied().sorted_by_key(|&case| world.stakes[case as usize].truth).collect_vec();
        let weights =
            cases.chunks(1).map(|cases| puzzle.weight(Situation { cases, ..at }) as f64).collect_vec();
        let whole = weights.iter().sum::<f64>().max(1.0);
        let weights = weights.into_iter().map(|weight| weight / whole).collect_vec();
        for (&case, weight) in cases.iter().zip(&weights) {
            let bound = problem
                .tolerance
                .zip(puzzle.true_answer(case))
                .and_then(|(tolerance, truth)| tolerance.bound(&truth));
            if let Some((place, bound)) = bound {
                world.bounds.resize(world.bounds.len().max(place + 1), 0.0);
                world.bounds[place] += float(bound) * weight;
            }
        }
        if let Some(oddball_rules::Tolerance::Overall(bound)) = problem.tolerance {
            world.bounds.fill(float(*bound));
        }
        let is_plain = |stake: &Stake| {
            !stake.is_strict
                && stake.right[..] == [stake.truth]
                && stake.savings.iter().all(|saving| *saving == (stake.truth, stake.most))
        };
        world.is_plain = !puzzle.shares_answers() && world.stakes.iter().all(is_plain);
        let node = world.asking(problem.written.root);
        world.start = State { cases, weights, path: at.path.to_vec(), taken: SmallVec::new(), node };
        Ok(world)
    }

    fn asking(&self, node: NodeIndex) -> Option<NodeIndex> {
        matches!(self.written.graph[node].action, Action::Ask(_)).then_some(node)
    }

    fn chances(&self, at: Situation, question: &Question) -> Result<Chances, Diagnostic> {
        let (puzzle, mut seen) = (self.puzzle, Vec::new());
        puzzle.observe(at, question, &mut seen)?;
        let parts = seen
            .into_iter()
            .filter(|shown| Some(shown.0) != puzzle.hit())
            .into_group_map()
            .into_iter()
            .sorted_unstable();
        let part = |(outcome, cases): (Outcome, Vec<Case>)| {
            let mut all = vec![0.0; puzzle.cases() as usize];
            let chances = puzzle.chances(Situation { cases: &cases, ..at }, &(question.clone(), outcome))?;
            // An outcome that can be shown is never lost, though its chance be 0.
            cases
                .iter()
                .zip(chances)
                .for_each(|(&case, chance)| all[case as usize] = float(chance).max(1e-100));
            Ok((outcome, all.into()))
        };
        parts.map(part).collect()
    }

    pub fn key(&self, state: &State) -> Key {
        match self.is_timeless {
            true => state.cases[..].into(),
            false => state.taken.iter().flat_map(|&step| [(step >> 32) as u32, step as u32]).collect(),
        }
    }

    /// The places of the tests that may be made next, with their costs.
    pub fn options(&self, state: &State) -> impl Iterator<Item = (usize, Amount)> {
        let written = state.node.and_then(|node| match &self.written.graph[node].action {
            Action::Ask(question) => self.places.get(question).map(|&place| place..place + 1),
            _ => None,
        });
        let is_open = move |&place: &usize| {
            let test = &self.tests[place];
            let is_spent =
                || state.taken.iter().any(|step| (step >> 32) as usize == place) && !test.may_repeat;
            (state.node.is_some() || !is_spent())
                && (self.laws.always_legal || self.puzzle.objection(state.at(), &test.question).is_none())
        };
        let cost = |test: &Test| {
            if self.has_fixed_prices {
                test.least_cost
            } else {
                self.puzzle.cost(&state.path, &test.question)
            }
        };
        written.unwrap_or(0..self.free).filter(is_open).map(move |place| (place, cost(&self.tests[place])))
    }

    /// Shows `look` the chances of a test's outcomes in a state.
    pub fn with_chances<T>(
        &self,
        state: &State,
        place: usize,
        look: impl FnOnce(&Chances) -> T,
    ) -> Result<T, Diagnostic> {
        let test = &self.tests[place];
        let is_touched = |step: &u64| self.tests[(step >> 32) as usize].subject == test.subject;
        if test.is_independent || !state.taken.iter().any(is_touched) {
            return Ok(look(&test.chances));
        }
        Ok(look(&self.chances(state.at(), &test.question)?))
    }

    /// What each outcome but the hit leaves; `None` if the test is of no use.
    pub fn split(&self, state: &State, place: usize) -> Result<Option<Vec<(Outcome, State)>>, Diagnostic> {
        let part = |(outcome, chances): &(Outcome, Box<[f64]>)| {
            let mut part = State {
                cases: Vec::with_capacity(state.cases.len()),
                weights: Vec::with_capacity(state.cases.len()),
                ..State::default()
            };
            for (&case, weight) in
                state.cases.iter().zip(&state.weights).filter(|(case, _)| chances[**case as usize] > 0.0)
            {
                part.cases.push(case);
                part.weights.push(weight * chances[case as usize]);
            }
            let step = (place as u64) << 32 | u64::from(*outcome);
            (!part.cases.is_empty()).then(|| {
                part.path = [&state.path[..], &[(self.tests[place].question.clone(), *outcome)]].concat();
                part.taken.clone_from(&state.taken);
                part.taken.insert(state.taken.partition_point(|&other| other < step), step);
                let branches = state.node.map(|node| self.written.branches(node)).unwrap_or_default();
                part.node = branches
                    .iter()
                    .find(|branch| branch.0 == On::Outcome(*outcome))
                    .and_then(|branch| self.asking(branch.2));
                (*outcome, part)
            })
        };
        let parts =
            self.with_chances(state, place, |chances| chances.iter().filter_map(part).collect_vec())?;
        let is_idle = matches!(&parts[..], [(_, only)] if only.cases.len() == state.cases.len() && only.weights == state.weights);
        let is_new = || state.taken.iter().all(|step| (step >> 32) as usize != place);
        Ok((!is_idle || state.node.is_some() || !self.laws.must_tell && is_new()).then_some(parts))
    }

    /// The answer that is right for all the cases, if it may be one that is not listed.
    pub fn shared_answer(&self, state: &State) -> Option<Answer> {
        match (!self.is_plain && is_named(self.puzzle, state.at()))
            .then(|| self.puzzle.ending_of(&state.cases))?
        {
            Ending::Name(answer) => Some(answer),
            Ending::Guess(_) => None,
        }
    }

    /// The answers that may be given in a state and are of some use, each with what it loses.
    pub fn leaves(&self, state: &State) -> Vec<(u32, f64)> {
        let stakes = || {
            state
                .cases
                .iter()
                .zip(&state.weights)
                .map(|(&case, weight)| (&self.stakes[case as usize], weight))
        };
        let mut saved = Vec::new();
        for (stake, weight) in stakes() {
            saved.extend(stake.savings.iter().map(|&(answer, saving)| (answer, saving * weight)));
            saved.extend(stake.right.iter().map(|&answer| (answer, 0.0)));
        }
        saved.sort_by_key(|saving| saving.0);
        let most: f64 = stakes().map(|(stake, weight)| stake.most * weight).sum();
        let leaves = saved
            .chunk_by(|a, b| a.0 == b.0)
            .map(|own| (own[0].0, (most - own.iter().map(|saving| saving.1).sum::<f64>()).max(0.0)));
        leaves
            .filter(|(answer, _)| stakes().all(|(stake, _)| !stake.is_strict || stake.right.contains(answer)))
            .collect()
    }

    /// Where the stakes are plain: the least loss of an answer, if the weights are multiplied by some `chances`.
    #[inline]
    pub fn plain_loss(&self, cases: &[Case], stakes: &[(u32, f64)], chances: &[f64]) -> f64 {
        let (mut whole, mut best, mut run, mut truth) = (0.0, 0.0, 0.0, u32::MAX);
        for (&case, &(own, stake)) in cases.iter().zip(stakes) {
            let stake = stake * chances[case as usize];
            (whole, run, truth) = (whole + stake, if own == truth { run + stake } else { stake }, own);
            best = if run > best { run } else { best };
        }
        whole - best
    }
}

fn stakes(problem: &Problem, answers: &[Answer], meter: &Meter) -> Result<Vec<Stake>, Diagnostic> {
    let puzzle = problem.puzzle;
    if answers.len() * puzzle.cases() as usize > MOST_LOSSES {
        return Err(Diagnostic::too_large(
            "the answers times the cases are more than 2^27",
            "make the puzzle smaller",
        ));
    }
    let places: FxHashMap<_, _> = answers.iter().zip(0..).collect();
    let stake = |case| {
        meter.tick(20 * answers.len() as u64).map_err(|_| Diagnostic::stopped())?;
        let Some(truth) = puzzle.true_answer(case) else {
            return Ok(Stake { is_strict: true, ..Stake::default() });
        };
        let right: SmallVec<_> = answers
            .iter()
            .positions(|answer| puzzle.judge(answer, case) == Judgement::True)
            .map(|place| place as u32)
            .collect();
        let loss = |(answer, place): (&Answer, u32)| match problem.objective {
            _ if right.contains(&place) => 0.0,
            Objective::Risk => float(puzzle.penalty(answer, case)),
            objective => f64::from(objective == Objective::Errors),
        };
        let losses = answers.iter().zip(0..).map(loss).collect_vec();
        let (most, bound) = (
            losses.iter().copied().fold(0.0, f64::max),
            problem.tolerance.map(|tolerance| tolerance.bound(&truth)),
        );
        Ok(Stake {
            truth: places.get(&truth).copied().unwrap_or(0),
            savings: (0..)
                .zip(losses)
                .filter(|loss| loss.1 < most)
                .map(|(place, loss)| (place, most - loss))
                .collect(),
            bound: bound.flatten().map(|bound| bound.0),
            is_strict: bound.is_some_and(|bound| bound.is_none()),
            most,
            right,
        })
    };
    (0..puzzle.cases()).map(stake).collect()
}
