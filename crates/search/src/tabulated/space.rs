//! The states and moves of a matrix. A move is a column, and applies to the canonical form of its state.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;
use oddball_rules::{Case, Outcome, Question, Situation};

use super::counting::QuestionsLeft;
use super::game::Tabulation;
use super::group::{Exchange, Form, Group, Word};
use super::rating::{Position, Rater, Rating};
use super::source::Tabulable;
use super::survey::Survey;
use crate::matrix::{Code, Effect, Lives, Matrix};
use crate::memo::SharedMemo;
use crate::tree::MoveTree;
use crate::{Candidate, Candidates, Limits, Meter, NEVER, Space, Split, Total};

/// The bytes for lists of columns that twins have thinned.
const THINNED_BYTES: usize = 64 << 20;

pub struct Tabulated<'p> {
    puzzle: &'p dyn Tabulable,
    matrix: &'p Matrix,
    group: &'p Group,
    rater: Rater<'p>,
    all: Arc<[u32]>,
    remaining: Arc<QuestionsLeft>,
    thinned: SharedMemo<Vec<Exchange>, Arc<[u32]>>,
}

pub struct State {
    at: Position,
    /// The columns that may still split the cases. Relabelling would muddle a shorter list, so with
    /// symmetries it is all of them.
    columns: Arc<[u32]>,
    form: OnceLock<Form>,
}

impl<'p> Tabulated<'p> {
    pub fn new(puzzle: &'p dyn Tabulable, Tabulation { matrix, group, line, .. }: &'p Tabulation) -> Self {
        let (all, branching) = (0..matrix.columns.len() as u32, matrix.branching(|own| own != Effect::Hit));
        let rater = Rater::new(matrix, line.as_ref(), &puzzle.lives().into());
        let remaining = Arc::new(QuestionsLeft::new(matrix, all.clone(), branching));
        Self {
            puzzle,
            matrix,
            group,
            rater,
            all: all.collect(),
            remaining,
            thinned: SharedMemo::new(THINNED_BYTES),
        }
    }

    fn form<'s>(&self, state: &'s State) -> &'s Form {
        state.form.get_or_init(|| self.group.form(&state.at.cases))
    }

    fn asked(&self, column: u32) -> Question {
        self.matrix.columns[column as usize].question.clone()
    }

    /// The canonical form of a state, with what its own questions show of its parts, and those questions.
    fn prepare(&self, state: &State, meter: &Meter) -> (State, Survey) {
        let mut at = state.at.clone();
        let columns = if self.group.is_trivial() {
            state.columns.clone()
        } else {
            let form = self.form(state);
            self.group.move_cases(&form.word, &mut at.cases);
            self.unlike_columns(self.group.twins(&form.items))
        };
        let survey = self.rater.survey(&at.cases, self.group.facts.as_ref(), &columns, meter);
        let columns = if self.group.is_trivial() { survey.columns[..].into() } else { self.all.clone() };
        at.remaining = Arc::new(QuestionsLeft::new(self.matrix, columns.iter().copied(), survey.branching));
        (State { at, columns, form: OnceLock::new() }, survey)
    }

    fn unlike_columns(&self, twins: Vec<Exchange>) -> Arc<[u32]> {
        self.thinned.get(&twins).unwrap_or_else(|| {
            let mut columns = self.all.to_vec();
            self.group.thin(&twins, &mut columns);
            let (bytes, columns) = (4 * (columns.len() + twins.len()), Arc::<[u32]>::from(columns));
            self.thinned.insert(twins, columns.clone(), bytes);
            columns
        })
    }

    /// Lower is more promising. Where only the depth is tight, an even split says more than the bound.
    fn rank(&self, rating: &Rating, limits: Limits) -> (Total, u64, u64, u32) {
        let by_bound = limits == Limits::ANY || self.rater.has_priors || self.rater.has_costs;
        (if by_bound { rating.bound } else { 0 }, rating.spread, rating.case_spread, rating.column)
    }

    /// The places in `cases` of each code's part.
    fn places(&self, column: u32, cases: &[Case]) -> Vec<Vec<usize>> {
        let codes = self.matrix.codes(column);
        let mut parts = vec![Vec::new(); self.matrix.effects(column).len()];
        cases
            .iter()
            .enumerate()
            .for_each(|(place, &case)| parts[usize::from(codes[case as usize])].push(place));
        parts
    }

    /// The value of cases that share their answer: nothing, or in a game, that of the guess which hits them.
    fn finish(&self, cases: &[Case], lives: &Lives, limits: Limits) -> Total {
        match self.matrix.finishes.get(cases[0] as usize) {
            Some(&cost) if limits.allows(cost) && !lives.contains(&0) => cost * self.rater.weight(cases),
            Some(_) => NEVER,
            None => 0,
        }
    }
}

/// The cases that have each of `count` codes.
fn parted(cases: &[Case], codes: &[Code], count: usize) -> Vec<Vec<Case>> {
    if count == 2 {
        // Writing each case to both sides is far quicker than a branch that goes either way.
        let (mut zeros, mut ones, mut seen) = (vec![0; cases.len()], vec![0; cases.len()], 0);
        for (place, &case) in cases.iter().enumerate() {
            (zeros[place - seen], ones[seen]) = (case, case);
            seen += usize::from(codes[case as usize]);
        }
        zeros.truncate(cases.len() - seen);
        ones.truncate(seen);
        return vec![zeros, ones];
    }
    let mut parts = (0..count).map(|_| Vec::with_capacity(2 * cases.len() / count)).collect_vec();
    cases.iter().for_each(|&case| parts[usize::from(codes[case as usize])].push(case));
    parts
}

impl Space for Tabulated<'_> {
    type State = State;
    type Move = u32;
    /// The canonical form, and then the lives.
    type Key = Box<[u32]>;

    /// Enough to finish a small puzzle. On a large one, more would gain little and take longer than the proof.
    const POLISH: u64 = 25_000_000;

    fn state(&self, situation: Situation) -> State {
        let left = |(sort, count): (usize, u32)| {
            let lost = situation.path.iter().filter(|step| self.puzzle.takes_life(sort, &step.0, step.1));
            count.saturating_sub(lost.count() as u32)
        };
        let mut cases = situation.cases.to_vec();
        cases.sort_unstable_by_key(|&case| (self.matrix.classes[case as usize], case));
        let at = Position {
            cases,
            lives: self.puzzle.lives().into_iter().enumerate().map(left).collect(),
            remaining: self.remaining.clone(),
        };
        State { at, columns: self.all.clone(), form: OnceLock::new() }
    }

    fn question(&self, situation: Situation, &column: &u32) -> Question {
        self.asked(self.group.column_before(&self.group.form(situation.cases).word, column))
    }

    fn size(&self, state: &State) -> usize {
        state.at.cases.len()
    }

    fn effort(&self, state: &State) -> u64 {
        4000 + 15 * self.size(state) as u64
    }

    fn key(&self, state: &State) -> Option<(Self::Key, usize)> {
        let key: Self::Key = [&self.form(state).items[..], &state.at.lives].concat().into();
        let bytes = 16 + size_of_val(&*key);
        Some((key, bytes))
    }

    fn bound(&self, state: &State, limits: Limits) -> Total {
        self.rater.bound(&state.at, limits)
    }

    fn candidates<'a>(
        &'a self,
        state: &State,
        limits: Limits,
        _: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self> {
        if state.at.lives.contains(&0) {
            return Candidates::of(std::iter::empty());
        }
        let (prepared, survey) = self.prepare(state, meter);
        let mut ratings = self.rater.rate(&prepared.at, &survey, limits, meter);
        ratings.sort_unstable_by_key(|rating| self.rank(rating, limits));
        let mut bound_of_rest = NEVER;
        let backwards = ratings.iter().rev().map(|&Rating { column, bound, .. }| {
            bound_of_rest = bound_of_rest.min(bound);
            Candidate { chosen: column, bound, bound_of_rest }
        });
        Candidates { prepared: Some(prepared), ..Candidates::of(backwards.collect_vec().into_iter().rev()) }
    }

    fn split(&self, state: &State, &column: &u32, limits: Limits) -> Split<State> {
        let (at, cost) = (&state.at, self.matrix.columns[column as usize].cost);
        let (codes, effects) = (self.matrix.codes(column), self.matrix.effects(column));
        let parts = parted(&at.cases, codes, effects.len());
        let mut split = Split { cost, paid: self.rater.weight(&at.cases) * cost, parts: Vec::new() };
        for ((cases, &effect), code) in parts.into_iter().zip(effects).zip(0..) {
            if cases.is_empty() || effect == Effect::Hit {
                continue;
            }
            let lives: Lives =
                at.lives.iter().enumerate().map(|(sort, left)| left - effect.takes(sort)).collect();
            let class = |place: usize| self.matrix.classes[cases[place] as usize];
            if class(0) == class(cases.len() - 1) {
                split.paid += self.finish(&cases, &lives, limits.after(cost));
            } else {
                let at = Position { cases, lives, remaining: at.remaining.clone() };
                split.parts.push((code, State { at, columns: state.columns.clone(), form: OnceLock::new() }));
            }
        }
        // The largest part is the likeliest to fail.
        split.parts.sort_by_key(|(_, part)| Reverse(part.at.cases.len()));
        split
    }

    fn greedy(&self, state: &State, limits: Limits, meter: &Meter) -> Option<u32> {
        if state.at.lives.contains(&0) {
            return None;
        }
        let (prepared, survey) = self.prepare(state, meter);
        [limits, Limits::ANY].into_iter().find_map(|limits| {
            let is_better = |a: &Rating, b: &Rating| {
                b.thrift.total_cmp(&a.thrift).then(self.rank(a, limits).cmp(&self.rank(b, limits)))
            };
            let best = self.rater.rate(&prepared.at, &survey, limits, meter).into_iter().min_by(is_better);
            best.map(|rating| rating.column)
        })
    }

    /// Follows the real cases down the tree beside their images, which each step relabels further.
    fn spell_out(&self, start: Situation, moves: &MoveTree<u32>) -> Option<Vec<Question>> {
        let mut questions = Vec::new();
        let mut pending = vec![(start.cases.to_vec(), start.cases.to_vec(), Word::new(), moves)];
        while let Some((cases, mut images, mut word, moves)) = pending.pop() {
            let further = self.group.form(&images).word;
            self.group.move_cases(&further, &mut images);
            word.extend(further);
            let column = self.group.column_before(&word, moves.first);
            questions.push(self.asked(column));
            for places in self.places(column, &cases).into_iter().rev().filter(|places| !places.is_empty()) {
                let code = self.matrix.codes(moves.first)[images[places[0]] as usize];
                if let Some((_, below)) = moves.rest.iter().find(|branch| branch.0 == Outcome::from(code)) {
                    let pick = |all: &[Case]| places.iter().map(|&place| all[place]).collect();
                    pending.push((pick(&cases), pick(&images), word.clone(), below));
                }
            }
        }
        Some(questions)
    }
}
