//! The search for trees that may be wrong: the least risk, the fewest errors, or the least cost within a bound on errors.
//!
//! It works in floating point, on a `world` made from the rules, and the verifier then works the figures out exactly. Without
//! a bound a state has one value (`least`); with one, a `front`. Either is first searched narrowly, trying only the most
//! promising questions, and then ever more widely, so that there is a good tree at every moment. `fewest` is a faster
//! search for plain data.

mod fewest;
mod front;
mod least;
mod solver;
mod stumps;
mod world;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, broken_law};
use oddball_base::limits::NODES;
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{Amount, Answer, Outcome, Question, Situation, Tolerance};
use rustc_hash::FxHashMap;

use self::front::Fronts;
use self::least::Least;
use self::solver::Solver;
use self::world::{State, World};
use crate::{Limits, Meter, Objective, Searchable};

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub puzzle: &'a dyn Searchable,
    /// Its cases are sorted. A bound on errors is for those who are here.
    pub at: Situation<'a>,
    /// A tree whose questions are kept. Its endings are not.
    pub written: &'a Strategy,
    pub skipped: &'a [Question],
    pub limits: Limits,
    pub objective: Objective,
    /// Without one, any answer may be wrong.
    pub tolerance: Option<&'a Tolerance>,
    pub memory: usize,
}

#[derive(Default)]
pub struct Found {
    pub tree: Option<Tree>,
    /// Whether nothing is better, or without a tree, that there is none.
    pub is_proved: bool,
    pub lower_bound: f64,
}

pub struct Tree {
    pub strategy: Strategy,
    /// That of the objective.
    pub value: f64,
    /// The most of any path, and the steps of each case's longest together.
    pub steps: u32,
    pub cost: Amount,
    pub total: u64,
    /// The expected steps and cost, and the chance of a wrong answer.
    pub means: [f64; 3],
}

enum Choice<Aim> {
    Answer(Option<Answer>),
    /// The place of a test, and what each of its parts is to achieve.
    Ask(usize, Vec<(Outcome, State, Aim)>),
}

/// A search that has ended, from which a tree can be read.
trait Planner {
    type Aim;

    fn choose(
        &mut self,
        state: &State,
        limits: Limits,
        aim: Self::Aim,
    ) -> Result<Choice<Self::Aim>, Diagnostic>;
}

fn grow<P: Planner>(
    world: &World,
    planner: &mut P,
    limits: Limits,
    aim: P::Aim,
    value: f64,
) -> Result<Tree, Diagnostic> {
    let (puzzle, mut longest) = (world.puzzle, FxHashMap::default());
    let mut tree =
        Tree { strategy: Strategy::of(Action::Todo), value, steps: 0, cost: 0, total: 0, means: [0.0; 3] };
    let mut pending = vec![(tree.strategy.root, world.start.clone(), limits, aim, 0)];
    while let Some((node, state, limits, aim, spent)) = pending.pop() {
        let weighed = || state.cases.iter().zip(&state.weights);
        tree.strategy.graph[node].action = match planner.choose(&state, limits, aim)? {
            Choice::Answer(answer) => {
                let answer = answer.ok_or_else(|| broken_law("a tree ends without an answer"))?;
                let is_wrong = |case| puzzle.judge(&answer, case) == oddball_rules::Judgement::False;
                tree.means[2] += weighed().filter(|own| is_wrong(*own.0)).map(|own| own.1).sum::<f64>();
                Action::Answer(answer)
            }
            Choice::Ask(place, parts) => {
                let (question, weight) = (&world.tests[place].question, state.weights.iter().sum::<f64>());
                let (cost, steps) = (
                    puzzle.cost(&state.path, question),
                    (1 + state.path.len() - world.start.path.len()) as u32,
                );
                (tree.steps, tree.cost) = (tree.steps.max(steps), tree.cost.max(spent + cost));
                tree.means[0] += weight;
                tree.means[1] += weight * cost as f64 / puzzle.cost_unit().unwrap_or(1) as f64;
                state.cases.iter().for_each(|&case| {
                    _ = longest.entry(case).and_modify(|most| *most = steps.max(*most)).or_insert(steps)
                });
                for (outcome, part, aim) in parts {
                    let child = tree.strategy.grow(node, On::Outcome(outcome), Action::Todo);
                    pending.push((child, part, limits.after(cost), aim, spent + cost));
                }
                Action::Ask(question.clone())
            }
        };
        if tree.strategy.graph.node_count() > NODES / 10 {
            return Err(Diagnostic::too_large(
                "the best tree has more than 500,000 nodes",
                "set a lower `limit`",
            ));
        }
    }
    Ok(Tree { total: longest.into_values().map(u64::from).sum(), ..tree })
}

/// One pass, at one width.
struct Pass<'a> {
    problem: &'a Problem<'a>,
    world: &'a World<'a>,
    meter: &'a Meter<'a>,
    width: usize,
    has_cut: bool,
    has_met_limits: bool,
}

impl<'a> Pass<'a> {
    fn solver(&self) -> Solver<'a> {
        let Self { world, meter, width, .. } = *self;
        Solver {
            world,
            meter,
            width,
            has_cut: world.is_sampled,
            has_met_limits: false,
            memory: self.problem.memory,
        }
    }

    fn note(&mut self, solver: &Solver) {
        (self.has_cut, self.has_met_limits) = (self.has_cut || solver.has_cut, solver.has_met_limits);
    }

    /// The tree of least value within some limits.
    fn best(&mut self, limits: Limits) -> Result<Option<Tree>, Diagnostic> {
        if self.world.bounds.is_empty() {
            let mut least = Least::new(self.solver());
            let value = least.value(limits)?;
            self.note(&least.solver);
            return value.is_finite().then(|| grow(self.world, &mut least, limits, (), value)).transpose();
        }
        let mut fronts = Fronts::new(self.solver());
        let first = fronts.points(limits)?.into_iter().next();
        self.note(&fronts.solver);
        first.map(|point| grow(self.world, &mut fronts, limits, point.clone(), point.value)).transpose()
    }

    /// The least cap that some tree keeps to is approached from below, as a search takes longer the more it is allowed.
    fn lower_worst(&mut self, found: &mut Found) -> Result<(), Diagnostic> {
        let (limits, unit) = (self.problem.limits, self.problem.puzzle.cost_unit());
        let (mut low, mut cap): (Amount, Amount) = (0, 0);
        while found.tree.as_ref().is_none_or(|tree| low < tree.cost) {
            cap = found.tree.as_ref().map_or(cap, |tree| cap.min(low.midpoint(tree.cost - 1)));
            let capped = unit.map_or(Limits { steps: limits.steps.min(cap as u32), ..limits }, |_| Limits {
                cost: cap,
                ..limits
            });
            match self.best(capped)? {
                Some(tree) => {
                    found.tree = Some(Tree { value: tree.cost as f64 / unit.unwrap_or(1) as f64, ..tree })
                }
                None => {
                    let dearest = || {
                        self.world
                            .tests
                            .iter()
                            .map(|test| self.problem.puzzle.cost(&[], &test.question))
                            .max()
                            .unwrap_or(0)
                    };
                    if !self.has_met_limits || cap >= Amount::from(limits.steps).saturating_mul(dearest()) {
                        break;
                    }
                    (low, cap) = (cap + 1, cap + 1 + unit.map_or(0, |_| cap / 2));
                    if !self.has_cut {
                        found.lower_bound = low as f64 / unit.unwrap_or(1) as f64;
                    }
                }
            }
        }
        Ok(())
    }
}

fn widths(world: &World) -> impl Iterator<Item = usize> {
    let narrow = std::iter::successors(Some(1), |width| Some(2 * width))
        .take_while(|&width| width == 1 || 4 * width < world.free);
    narrow.chain([usize::MAX])
}

fn unless_stopped(result: Result<(), Diagnostic>) -> Result<bool, Diagnostic> {
    result.map(|()| true).or_else(|error| if error.code() == Code::Stopped { Ok(false) } else { Err(error) })
}

/// `report` hears of each better tree.
pub fn solve(problem: &Problem, meter: &Meter, report: &dyn Fn(&Found)) -> Result<Found, Diagnostic> {
    if let Some(found) = fewest::solve(problem, meter, report) {
        return Ok(found);
    }
    let (world, mut found) = (&World::new(problem, meter)?, Found::default());
    for width in widths(world) {
        let mut pass = Pass { problem, world, meter, width, has_cut: false, has_met_limits: false };
        let ending = if problem.objective == Objective::Worst {
            pass.lower_worst(&mut found)
        } else {
            found.lower_bound = Some(Least::new(pass.solver()).bound(problem.limits))
                .filter(|bound| bound.is_finite())
                .unwrap_or(0.0);
            pass.best(problem.limits).map(|tree| {
                found.tree =
                    found.tree.take().into_iter().chain(tree).min_by(|a, b| a.value.total_cmp(&b.value))
            })
        };
        if !unless_stopped(ending)? {
            break;
        }
        found.is_proved = !pass.has_cut;
        found.lower_bound =
            found.tree.as_ref().filter(|_| found.is_proved).map_or(found.lower_bound, |tree| tree.value);
        report(&found);
        if found.is_proved {
            break;
        }
    }
    Ok(found)
}

/// The expected cost and the error rate of each tree that no other beats in both, the cheapest first; and whether those
/// are surely all.
pub fn front(problem: &Problem, meter: &Meter) -> Result<(Vec<[f64; 2]>, bool), Diagnostic> {
    let problem =
        &Problem { objective: Objective::Mean, tolerance: Some(&Tolerance::Overall(1.into())), ..*problem };
    let (world, mut points) = (&World::new(problem, meter)?, Vec::new());
    for width in widths(world) {
        let mut fronts = Fronts::new(
            Pass { problem, world, meter, width, has_cut: false, has_met_limits: false }.solver(),
        );
        let figures = |point: &front::Point| [point.value, point.errors.first().copied().unwrap_or(0.0)];
        if !unless_stopped(
            fronts.points(problem.limits).map(|all| points = all.iter().map(figures).collect_vec()),
        )? {
            break;
        } else if !fronts.solver.has_cut {
            return Ok((points, true));
        }
    }
    Ok((points, false))
}
