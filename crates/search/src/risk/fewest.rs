//! The fewest errors within a depth, for plain data: rows of equal weight, with one value in each cell, and questions of two outcomes.
//!
//! The last two levels are solved at once (`stumps`). Above them, a threshold is bounded by its neighbours, as in ConTree: a set
//! has no fewer errors than a subset, and no more than those and the further rows. A search that looks only a few levels
//! ahead comes first, so that there is a tree at every moment.

use itertools::Itertools;
use oddball_rules::strategy::{Action, On, Strategy};
use oddball_rules::{Amount, Answer, Case, Forks, Situation, partition};

use super::stumps::{Cut, Data, LANES, Rows, Set};
use super::{Found, Problem, Tree};
use crate::memo::Memo;
use crate::rows::Tabular;
use crate::{Meter, Objective, Stopped};

struct Search<'a> {
    data: &'a Data,
    meter: &'a Meter<'a>,
    memo: Memo<(Set, u32), Known>,
}

/// A lower bound for the errors, or the fewest with the first cut, if any.
#[derive(Clone, Copy)]
struct Known {
    errors: u32,
    is_exact: bool,
    cut: Option<Cut>,
}

impl Search<'_> {
    /// It is exact if it is under the `budget`.
    fn fewest(&mut self, set: Set, parent: &Rows, depth: u32, budget: u32) -> Result<Known, Stopped> {
        let mut best = Known { errors: self.data.errors(&set), is_exact: true, cut: None };
        if best.errors == 0 || depth == 0 {
            return Ok(best);
        }
        let key = (set, depth);
        let floor = match self.memo.get(&key) {
            Some(known) if known.is_exact || known.errors >= budget => return Ok(known),
            known => known.map_or(0, |known| known.errors),
        };
        let (rows, mut losers) = (self.data.rows(key.0.clone(), parent), u32::MAX);
        let width = if depth == 2 { LANES } else { 1 };
        for cuts in self.data.flags(&rows).chunks(width) {
            if best.errors.min(budget) > floor {
                let sides = self.sides(&rows, cuts, depth, best.errors.min(budget))?;
                cuts.iter()
                    .zip(sides)
                    .for_each(|(&cut, [yes, no])| offer(&mut best, &mut losers, budget, cut, yes + no));
            }
        }
        for reading in 0..rows.sorted.len() {
            // For each threshold: the rows below it, and the least errors on each side.
            let (cuts, below): (Vec<_>, Vec<_>) = self.data.thresholds(&rows, reading).unzip();
            let mut floors = vec![[0u32; 2]; cuts.len()];
            while best.errors.min(budget) > floor {
                let open =
                    floors.iter().positions(|[yes, no]| yes + no < best.errors.min(budget)).collect_vec();
                let spread = (0..width).map(|lane| (2 * lane + 1) * open.len() / (2 * width)).dedup();
                let tried = spread.filter_map(|at| open.get(at).copied()).collect_vec();
                if tried.is_empty() {
                    break;
                }
                let sides = self.sides(
                    &rows,
                    &tried.iter().map(|&at| cuts[at]).collect_vec(),
                    depth,
                    best.errors.min(budget),
                )?;
                for (at, [yes, no]) in tried.into_iter().zip(sides) {
                    offer(&mut best, &mut losers, budget, cuts[at], yes + no);
                    floors[at] = [floors[at][0].max(yes), floors[at][1].max(no)];
                }
                spread_out(&mut floors, &below);
            }
            losers = floors.iter().map(|[yes, no]| yes + no).fold(losers, u32::min);
        }
        if best.errors >= budget {
            best = Known { errors: best.errors.min(losers).max(budget), is_exact: false, cut: None };
        }
        let bytes = size_of_val(&*key.0);
        self.memo.insert(key, best, bytes);
        Ok(best)
    }

    /// Lower bounds for the errors on the two sides of each cut. They are exact if they add up to less than the `budget`.
    fn sides(
        &mut self,
        rows: &Rows,
        cuts: &[Cut],
        depth: u32,
        budget: u32,
    ) -> Result<Vec<[u32; 2]>, Stopped> {
        self.meter.tick(self.data.effort(rows))?;
        if depth == 2 {
            return Ok(self.data.stumps(rows, cuts));
        }
        let [yes, no] = self.data.split(rows, cuts[0]);
        stacker::maybe_grow(64 << 10, 1 << 20, || {
            let yes = self.fewest(yes, rows, depth - 1, budget)?.errors;
            // More than is needed here is worth knowing where it also rules out the neighbours.
            let left = if matches!(cuts[0], Cut::Below(..)) { budget } else { budget.saturating_sub(yes) };
            Ok(vec![[yes, if left == 0 { 0 } else { self.fewest(no, rows, depth - 1, left)?.errors }]])
        })
    }
}

fn offer(best: &mut Known, losers: &mut u32, budget: u32, cut: Cut, errors: u32) {
    *losers = errors.min(*losers);
    if errors < best.errors.min(budget) {
        *best = Known { errors, is_exact: true, cut: Some(cut) };
    }
}

/// Passes what is known of each threshold on to the others.
fn spread_out(floors: &mut [[u32; 2]], below: &[u32]) {
    for at in 1..floors.len() {
        let ([yes, no], moved) = (floors[at - 1], below[at] - below[at - 1]);
        floors[at] = [floors[at][0].max(yes), floors[at][1].max(no.saturating_sub(moved))];
    }
    for at in (1..floors.len()).rev() {
        let ([yes, no], moved) = (floors[at], below[at] - below[at - 1]);
        floors[at - 1] = [floors[at - 1][0].max(yes.saturating_sub(moved)), floors[at - 1][1].max(no)];
    }
}

/// The tree whose every question is the best for the next few levels.
fn grow(
    problem: &Problem,
    table: &dyn Tabular,
    search: &mut Search,
    answers: &[Answer],
    ahead: u32,
    budget: u32,
) -> Result<Tree, Stopped> {
    let (data, whole) = (search.data, problem.at.cases.len() as f64);
    let (all, mut tree) = (
        data.all(),
        Tree {
            strategy: Strategy::of(Action::Todo),
            value: 0.0,
            steps: 0,
            cost: 0,
            total: 0,
            means: [0.0; 3],
        },
    );
    let mut pending: Vec<(_, Vec<Case>, _, Amount)> =
        vec![(tree.strategy.root, problem.at.cases.to_vec(), problem.at.path.to_vec(), 0)];
    while let Some((node, cases, path, spent)) = pending.pop() {
        let (at, set, steps) = (
            Situation { cases: &cases, path: &path },
            data.set_of(&cases),
            (path.len() - problem.at.path.len()) as u32,
        );
        let left = problem.limits.steps - steps;
        let Some(cut) = search
            .fewest(set.clone(), &all, left.min(ahead), if left <= ahead { budget } else { u32::MAX })?
            .cut
        else {
            tree.strategy.graph[node].action = Action::Answer(answers[data.likeliest(&set)].clone());
            (tree.value, tree.steps, tree.cost) =
                (tree.value + f64::from(data.errors(&set)), tree.steps.max(steps), tree.cost.max(spent));
            continue;
        };
        let question = table.question(at, data.chosen(cut));
        let cost = table.cost(&path, &question);
        tree.total += cases.len() as u64;
        tree.means[1] +=
            (cases.len() as Amount * cost) as f64 / table.cost_unit().unwrap_or(1) as f64 / whole;
        for (outcome, part) in partition(table, at, &question).map_err(|_| Stopped)? {
            let child = tree.strategy.grow(node, On::Outcome(outcome), Action::Todo);
            pending.push((child, part, [&path[..], &[(question.clone(), outcome)]].concat(), spent + cost));
        }
        tree.strategy.graph[node].action = Action::Ask(question);
    }
    Ok(Tree {
        value: tree.value / whole,
        means: [tree.total as f64 / whole, tree.means[1], tree.value / whole],
        ..tree
    })
}

/// `None` if the problem is not of this sort.
pub fn solve(problem: &Problem, meter: &Meter, report: &dyn Fn(&Found)) -> Option<Found> {
    const DEEPEST: u32 = 32;
    let Problem { puzzle, at, written, limits, .. } = *problem;
    let mut weights = at.cases.chunks(1).map(|cases| puzzle.weight(Situation { cases, ..at }));
    let is_free = problem.tolerance.is_none()
        && problem.skipped.is_empty()
        && !matches!(written.graph[written.root].action, Action::Ask(_));
    let is_plain = is_free
        && problem.objective == Objective::Errors
        && limits.steps <= DEEPEST
        && puzzle.forks() == Forks::Never;
    let table =
        puzzle.tabular().filter(|_| is_plain && weights.all_equal_value().is_ok_and(|weight| weight > 0))?;
    let truths: Vec<Answer> = at.cases.iter().map(|&case| puzzle.true_answer(case)).collect::<Option<_>>()?;
    let answers = truths.iter().unique().take(Data::MOST_ANSWERS + 1).cloned().collect_vec();
    let classes: Vec<usize> = truths
        .iter()
        .map(|truth| answers.iter().position(|answer| answer == truth))
        .collect::<Option<_>>()?;
    let data = &Data::new(at.cases, &classes, table.columns(at)?.0.into_iter().map(|column| column.1))?;
    let (mut search, mut found) = (Search { data, meter, memo: Memo::new(problem.memory) }, Found::default());
    for ahead in limits.steps.min(2)..=limits.steps {
        let errors = |tree: &Tree| (tree.value * at.cases.len() as f64).round() as u32;
        // Only the last search is sure to do as well as those before it.
        let budget =
            found.tree.as_ref().filter(|_| ahead == limits.steps).map_or(u32::MAX, |tree| errors(tree) + 1);
        let Ok(tree) = grow(problem, table, &mut search, &answers, ahead, budget) else { break };
        found.is_proved = ahead == limits.steps || tree.value == 0.0;
        found.lower_bound = if found.is_proved { tree.value } else { 0.0 };
        found.tree = [tree].into_iter().chain(found.tree).min_by_key(errors);
        report(&found);
        if found.is_proved {
            break;
        }
    }
    Some(found)
}
