//! Puzzles that are written only as rules, and declare nothing: each is solved by the plain search and verified.

use fastrand::Rng;
use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{
    Amount, Answer, Case, Ending, Forks, Judgement, Model, Outcome, Question, Rules, Seen, Situation, Step,
    observe_each,
};
use oddball_search::{FillResult, Gap, Meter, Objective, SMALL_MEMORY, Task, fill, plain};

use crate::verify::{Run, verify};

type Listed = Result<Vec<Question>, Diagnostic>;

const HIT: Outcome = 9;

fn numbers(count: usize) -> Listed {
    Ok((0..count as u32).map(Question::from).collect())
}

fn search(puzzle: &dyn Model, objective: Objective, limit: Option<u32>) -> (FillResult, Amount) {
    let (strategy, meter) = (Strategy::of(Action::Todo), &Meter::of_work(u64::MAX));
    let gaps = [Gap { node: strategy.root, cases: (0..puzzle.cases()).collect(), path: Vec::new() }];
    let searcher = &*plain(puzzle, SMALL_MEMORY, meter).unwrap();
    let (result, bounds) =
        fill(&Task { limit, objective, ..Task::new(puzzle, searcher, &gaps, meter) }, strategy);
    (result, bounds.lower_bound)
}

fn run(rules: &dyn Rules, strategy: &Strategy) -> Run {
    verify(rules, strategy, &|_, _, _| Ok(None)).unwrap()
}

/// The least value, on which the search and the verifier agree, and the run; `None` if there is no strategy.
fn optimum(puzzle: &dyn Model, objective: Objective, limit: Option<u32>) -> Option<(Amount, Run)> {
    match search(puzzle, objective, limit) {
        (FillResult::Found { strategy, optimal: true }, claimed) => {
            let run = run(puzzle, &strategy);
            assert_eq!(run.paid(puzzle)[usize::from(objective == Objective::Mean)], claimed);
            Some((claimed, run))
        }
        (FillResult::OverLimit(_), _) => None,
        _ => panic!("the search is undecided"),
    }
}

fn proved(puzzle: &dyn Model, objective: Objective, limit: Option<u32>) -> Option<Amount> {
    optimum(puzzle, objective, limit).inspect(|(_, run)| assert!(run.proves(limit))).map(|(value, _)| value)
}

/// A fox is in one of some holes, and after each look moves to a neighbouring one.
struct Fox {
    holes: u32,
    is_ring: bool,
}

impl Model for Fox {}

impl Rules for Fox {
    fn cases(&self) -> u32 {
        self.holes
    }

    fn list_questions(&self, _: &Meter) -> Listed {
        numbers(self.holes as usize)
    }

    fn observe(&self, at: Situation, look: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        observe_each(at, seen, |hole| if hole == look.number() { HIT } else { 0 })
    }

    fn moves(&self) -> bool {
        true
    }

    fn step_on(&self, hole: Case, _: &Step, next: &mut Vec<Case>) -> Result<(), Diagnostic> {
        let is_next = |&other: &Case| {
            hole.abs_diff(other) == 1 || self.is_ring && hole.abs_diff(other) == self.holes - 1
        };
        next.extend((0..self.holes).filter(is_next));
        Ok(())
    }

    fn forks(&self) -> Forks {
        Forks::ByChoice
    }

    fn history(&self, _: Situation) -> Option<Vec<u32>> {
        None
    }

    fn hit(&self) -> Option<Outcome> {
        Some(HIT)
    }

    fn ending(&self, hole: Case) -> Ending {
        Ending::Guess(hole.into())
    }
}

#[test]
fn a_fox_among_five_holes_takes_six_looks() {
    let least = |holes, is_ring, limit| proved(&Fox { holes, is_ring }, Objective::Worst, limit);
    assert_eq!(
        [None, Some(9), Some(6), Some(5)].map(|limit| least(5, false, limit)),
        [Some(6), Some(6), Some(6), None]
    );
    assert_eq!(least(12, false, None), Some(20));
    assert_eq!(least(5, true, None), None);
}

#[test]
fn the_verifier_names_the_holes_from_which_a_fox_escapes() {
    let escapes = |looks: &[u32]| {
        let mut strategy = Strategy::of(Action::Ask(looks[0].into()));
        looks[1..]
            .iter()
            .fold(strategy.root, |node, &look| strategy.grow(node, On::Else, Action::Ask(look.into())));
        let run = run(&Fox { holes: 5, is_ring: false }, &strategy);
        run.cases_of(run.failures.iter()).sorted().collect_vec()
    };
    assert_eq!(escapes(&[1, 2, 3, 3, 2, 1]), [0; 0]);
    // One sweep catches just the foxes that start an even way from its first hole.
    assert_eq!(escapes(&[1, 2, 3]), [0, 2, 4]);
}

/// Faults with their chances, and repairs with their minutes and the faults that they cure. No test tells anything.
struct Workshop {
    chances: Vec<Amount>,
    repairs: Vec<(Amount, Vec<Case>)>,
}

impl Model for Workshop {}

impl Rules for Workshop {
    fn cases(&self) -> u32 {
        self.chances.len() as u32
    }

    fn list_questions(&self, _: &Meter) -> Listed {
        numbers(self.repairs.len())
    }

    fn cost(&self, _: &[Step], repair: &Question) -> Amount {
        self.repairs[repair.number() as usize].0
    }

    fn cost_unit(&self) -> Option<Amount> {
        Some(1)
    }

    fn observe(&self, at: Situation, repair: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let cured = &self.repairs[repair.number() as usize].1;
        observe_each(at, seen, |fault| if cured.contains(&fault) { HIT } else { 0 })
    }

    fn weight(&self, at: Situation) -> Amount {
        at.cases.iter().map(|&fault| self.chances[fault as usize]).sum()
    }

    fn history(&self, _: Situation) -> Option<Vec<u32>> {
        None
    }

    fn hit(&self) -> Option<Outcome> {
        Some(HIT)
    }

    fn ending(&self, fault: Case) -> Ending {
        Ending::Guess(fault.into())
    }
}

#[test]
fn two_faults_that_only_their_repairs_separate_take_53_and_a_half_minutes() {
    let mut workshop = Workshop { chances: vec![10, 90], repairs: vec![(35, vec![0]), (50, vec![1])] };
    assert_eq!(proved(&workshop, Objective::Mean, None), Some(5350));
    // Counting would say that two faults need two repairs.
    workshop.repairs.push((52, vec![0, 1]));
    assert_eq!(proved(&workshop, Objective::Mean, Some(1)), Some(5200));
    // Nor need a fault's own repair be its cheapest.
    workshop.repairs[2].0 = 5;
    workshop.chances.truncate(1);
    assert_eq!(proved(&workshop, Objective::Mean, None), Some(50));
}

/// What a state shows, and the states that can follow.
type Effect = (Outcome, Vec<Case>);

/// Each question has a cost, and an effect on each state. One question needs another before it.
struct Machine {
    questions: Vec<(Amount, Vec<Effect>)>,
    is_game: bool,
    /// A question whose outcomes cannot be worked out.
    broken: Option<u32>,
}

impl Machine {
    const STATES: u32 = 4;

    fn random(rng: &mut Rng) -> Self {
        let (is_game, moves) = (rng.bool(), rng.bool());
        let question = |_| {
            let mut effect = |state| {
                let outcome = if is_game && rng.u8(..3) == 0 { HIT } else { rng.u32(..2) };
                let stays = !moves || rng.bool();
                (
                    outcome,
                    if stays { vec![state] } else { vec![rng.u32(..Self::STATES), rng.u32(..Self::STATES)] },
                )
            };
            let effects = (0..Self::STATES).map(&mut effect).collect();
            (rng.u128(..4), effects)
        };
        Self { questions: (0..4).map(question).collect(), is_game, broken: None }
    }

    /// The least worst cost, by trying every question at every step.
    fn brute_force(&self, states: &[Case], is_open: bool, steps: u32) -> Option<Amount> {
        if states.is_empty() || !self.is_game && states.iter().map(|state| state / 2).all_equal() {
            return Some(0);
        }
        let steps = steps.checked_sub(1)?;
        let legal = self.questions.iter().enumerate().filter(|&(number, _)| number != 1 || is_open);
        let costs = legal.filter_map(|(number, (cost, effects))| {
            let worst = [0, 1].map(|shown| {
                let effects =
                    states.iter().map(|&state| &effects[state as usize]).filter(|effect| effect.0 == shown);
                let next = effects.flat_map(|effect| effect.1.clone()).unique().collect_vec();
                self.brute_force(&next, is_open || number == 0, steps)
            });
            Some(cost + worst[0]?.max(worst[1]?))
        });
        costs.min()
    }

    fn is_open(path: &[Step]) -> bool {
        path.iter().any(|step| step.0.number() == 0)
    }
}

impl Model for Machine {}

impl Rules for Machine {
    fn cases(&self) -> u32 {
        Self::STATES
    }

    fn list_questions(&self, _: &Meter) -> Listed {
        numbers(self.questions.len())
    }

    fn objection(&self, Situation { path, .. }: Situation, question: &Question) -> Option<String> {
        (question.number() == 1 && !Self::is_open(path)).then(|| "it needs question 0".to_owned())
    }

    fn cost(&self, _: &[Step], question: &Question) -> Amount {
        self.questions[question.number() as usize].0
    }

    fn cost_unit(&self) -> Option<Amount> {
        Some(1)
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        if self.broken == Some(question.number()) {
            return Err(Diagnostic::new(Code::BadExpression, "division by zero"));
        }
        observe_each(at, seen, |state| self.questions[question.number() as usize].1[state as usize].0)
    }

    fn moves(&self) -> bool {
        self.questions.iter().any(|(_, effects)| effects.iter().any(|(_, next)| next.len() > 1))
    }

    fn step_on(&self, state: Case, step: &Step, next: &mut Vec<Case>) -> Result<(), Diagnostic> {
        next.extend(&self.questions[step.0.number() as usize].1[state as usize].1);
        Ok(())
    }

    fn forks(&self) -> Forks {
        Forks::ByChoice
    }

    fn history(&self, at: Situation) -> Option<Vec<u32>> {
        Some(vec![Self::is_open(at.path).into()])
    }

    fn hit(&self) -> Option<Outcome> {
        self.is_game.then_some(HIT)
    }

    fn judge(&self, answer: &Answer, state: Case) -> Judgement {
        (answer.number() == state / 2).into()
    }

    fn class(&self, state: Case) -> u32 {
        state / 2
    }

    fn ending(&self, state: Case) -> Ending {
        if self.is_game { Ending::Guess(0.into()) } else { Ending::Name((state / 2).into()) }
    }
}

#[test]
fn with_moves_needs_and_shared_hits_the_optimum_is_that_of_brute_force() {
    let mut solved = [0; 2];
    for seed in 0..400 {
        let machine = Machine::random(&mut Rng::with_seed(seed));
        let expected = |steps| machine.brute_force(&Vec::from_iter(0..Machine::STATES), false, steps);
        for limit in [2, 4] {
            assert_eq!(proved(&machine, Objective::Worst, Some(limit)), expected(limit), "{seed} {limit}");
        }
        // With no limit a longer tree may be cheaper, but one of five steps or fewer is the brute force's too.
        let free = optimum(&machine, Objective::Worst, None);
        match free {
            Some((cost, run)) if run.proves(Some(5)) => assert_eq!(Some(cost), expected(5), "{seed}"),
            Some((cost, run)) => {
                assert!(run.proves(None) && expected(5).is_none_or(|short| cost <= short), "{seed}")
            }
            None => assert_eq!(expected(5), None, "{seed}"),
        }
        solved[usize::from(machine.moves())] += usize::from(expected(4).is_some());
    }
    assert!(solved.iter().all(|solved| (40..190).contains(solved)), "{solved:?}");
}

#[test]
fn an_outcome_that_cannot_be_worked_out_ends_the_search_with_its_error() {
    let effects = (0..Machine::STATES).map(|state| (state / 2, vec![state])).collect_vec();
    let machine = Machine { questions: vec![(1, effects); 3], is_game: false, broken: Some(2) };
    let (result, _) = search(&machine, Objective::Worst, None);
    assert!(matches!(result, FillResult::Failed(error) if error.message() == "division by zero"));
}
