//! The space of a puzzle in which some outcomes may be false.
//!
//! A state is the cases still possible, each with the lies that it has left. An outcome costs one lie to every
//! case that would have shown another, and rules out those that have none. A question may be asked again, yet the
//! search ends: if two of the cases differ in it, every outcome costs a lie to one of them, and if none do, the
//! opponent tells the truth and nothing has changed. The bound, and the order of the questions, is by `volume`.

use itertools::Itertools;
use oddball_base::diagnostic::Diagnostic;
use oddball_base::limits;
use oddball_rules::{Amount, Model, Outcome, Question, Situation, Step};

use crate::designer::{Designer, even_question, telling};
use crate::volume::{Suspect, Volumes, after, is_settled, truths};
use crate::{Candidate, Candidates, Limits, Matrix, Meter, NEVER, Space, Split, Total};

/// The cases of a situation, in its order, with what each has left of `lies`.
pub fn suspects(truthful: &dyn Model, lies: u32, at: Situation) -> Result<Vec<Suspect>, Diagnostic> {
    let mut suspects =
        at.cases.iter().map(|&case| Suspect { class: truthful.class(case), case, lies }).collect_vec();
    for (question, shown) in at.path {
        let truths = truths(truthful, &suspects, question)?;
        for (suspect, truth) in suspects.iter_mut().zip(truths) {
            suspect.lies = suspect.lies.saturating_sub(u32::from(truth != *shown));
        }
    }
    Ok(suspects)
}

/// Refuses to start on a tree that could never be finished. It has an end for each answer and each way to place
/// its lies, or not many times fewer.
pub fn refuse_if_too_large(truthful: &dyn Model, lies: u32, at: Situation) -> Result<(), Diagnostic> {
    let suspects = suspects(truthful, lies, at)?.into_iter().sorted_unstable().collect_vec();
    // Where a few questions have many outcomes, the tree may ask others.
    let volumes = Volumes::new(truthful.branching().min(3), lies);
    let steps = Volumes::new(truthful.branching(), lies).least_steps(&suspects);
    let (room, answers) = (volumes.room(steps, steps), suspects.iter().dedup_by(|a, b| a.class == b.class));
    if answers.map(|suspect| room.volumes[suspect.lies as usize]).sum::<u128>() > limits::NODES as u128 / 2 {
        let what = "with these lies the strategy would have millions of nodes";
        return Err(Diagnostic::too_large(what, "lower `lies`, or make the puzzle smaller"));
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub enum Source<'p> {
    Listed(&'p Matrix),
    Designed(&'p dyn Designer),
}

pub struct Lies<'p> {
    truthful: &'p dyn Model,
    lies: u32,
    source: Source<'p>,
    volumes: Volumes,
    /// Whether the path can change what a question costs, or forbid it.
    paths_matter: bool,
    /// No question ever costs less.
    cheapest: Amount,
    /// If the questions are [comparisons]: the column that parts each case from those before it.
    cuts: Option<Vec<u32>>,
}

pub struct State {
    suspects: Vec<Suspect>,
    /// Kept only where it matters.
    path: Vec<Step>,
}

#[derive(Clone)]
pub struct Move {
    question: Question,
    /// Its column in the matrix, if there is one. For a comparison, the place of the first suspect past the cut.
    column: u32,
}

/// Whether the questions cut a row of like cases in two, at any place and for one price. Then only the order of the
/// suspects matters, and not which they are.
fn comparisons(matrix: &Matrix) -> Option<Vec<u32>> {
    let (mut cuts, mut model) = (vec![None; matrix.cases()], None);
    for column in (0..matrix.columns.len() as u32).filter(|&column| matrix.outcomes(column).len() > 1) {
        let (codes, outcomes) = (matrix.codes(column), matrix.outcomes(column));
        let place = (1..codes.len()).filter(|&case| codes[case] != codes[case - 1]).exactly_one().ok()?;
        let form = (matrix.columns[column as usize].cost, outcomes, codes[0]);
        let model = *model.get_or_insert(form);
        if outcomes.len() != 2 || form.0 != model.0 {
            return None;
        }
        cuts[place] = cuts[place].or((form == model).then_some(column));
    }
    *cuts.first_mut()? = Some(0);
    let are_alike = matrix.classes.is_sorted_by(|a, b| a < b) && matrix.weights.iter().all_equal();
    cuts.into_iter().collect::<Option<_>>().filter(|_| are_alike)
}

impl<'p> Lies<'p> {
    pub fn new(truthful: &'p dyn Model, lies: u32, source: Source<'p>) -> Self {
        let paths_matter = truthful.history(Situation { cases: &[], path: &[] }).is_some();
        let (branching, cheapest) = match source {
            Source::Listed(matrix) => {
                (matrix.branching(|_| true), matrix.columns.iter().map(|column| column.cost).min())
            }
            Source::Designed(_) => (truthful.branching(), Some(1)),
        };
        let may_fall = paths_matter && truthful.cost_unit().is_some();
        let cheapest = cheapest.filter(|_| !may_fall).unwrap_or(0);
        let cuts = if let (Source::Listed(matrix), false) = (source, paths_matter) {
            comparisons(matrix)
        } else {
            None
        };
        Self { truthful, lies, source, volumes: Volumes::new(branching, lies), paths_matter, cheapest, cuts }
    }

    /// The question and the column that a move stands for among these suspects.
    fn meaning(&self, suspects: &[Suspect], chosen: &Move) -> Move {
        let (Source::Listed(matrix), Some(cuts)) = (self.source, &self.cuts) else { return chosen.clone() };
        let column = cuts[suspects[chosen.column as usize].case as usize];
        Move { question: matrix.columns[column as usize].question.clone(), column }
    }

    /// The most questions that the limits can pay for.
    fn steps(&self, limits: Limits) -> u32 {
        limits
            .cost
            .checked_div(self.cheapest)
            .map_or(limits.steps, |most| most.min(limits.steps.into()) as u32)
    }

    fn weight(&self, state: &State) -> Amount {
        let cases = state.suspects.iter().map(|suspect| suspect.case).collect_vec();
        self.truthful.weight(Situation { cases: &cases, path: &[] })
    }

    /// The columns worth trying, each with its cost: first those whose largest part is least for the cost.
    fn ranked(&self, matrix: &Matrix, state: &State, limits: Limits, meter: &Meter) -> Vec<(u32, Amount)> {
        let suspects = &state.suspects;
        let room =
            self.volumes.room(self.steps(limits).saturating_sub(1), self.volumes.least_steps(suspects));
        let if_false =
            |suspect: &Suspect| suspect.lies.checked_sub(1).map_or(0, |j| room.volumes[j as usize]);
        // Every part holds each suspect as a liar, and its own suspects by so much more.
        let base: u128 = suspects.iter().map(if_false).sum();
        let extra = suspects.iter().map(|one| room.volumes[one.lies as usize] - if_false(one)).collect_vec();
        let whole = (base + extra.iter().sum::<u128>()) as f64;
        // Cases of one answer may overlap, so their volumes do not add up.
        let adds_up = suspects.is_sorted_by(|a, b| a.class < b.class);

        if let Some(cuts) = &self.cuts {
            let (cost, all) = (matrix.columns[cuts[1] as usize].cost, extra.iter().sum::<u128>());
            let mut before = 0;
            let largest = extra[..extra.len() - 1].iter().map(|extra| {
                before += extra;
                base + before.max(all - before)
            });
            let fitting = largest.zip(1..).filter(|own| own.0 <= room.capacity && limits.allows(cost));
            return fitting.sorted_unstable().map(|(_, place)| (place, cost)).collect();
        }
        let (mut ranked, mut parts) = (Vec::new(), Vec::new());
        for (own, index) in matrix.columns.iter().zip(0..) {
            if index % 64 == 0 && meter.tick(64 * (20 + 3 * suspects.len() as u64)).is_err() {
                break;
            }
            let codes = matrix.codes(index);
            let truths = suspects.iter().map(|suspect| codes[suspect.case as usize]);
            if truths.clone().all_equal() {
                continue;
            }
            parts.clear();
            parts.resize(matrix.outcomes(index).len(), base);
            truths.zip(&extra).for_each(|(truth, extra)| parts[truth as usize] += extra);
            let largest = parts.iter().copied().max().unwrap_or(0);
            if adds_up && largest > room.capacity {
                continue;
            }
            let cost = self.truthful.cost(&state.path, &own.question);
            if limits.allows(cost)
                && self
                    .truthful
                    .objection(Situation { cases: &[], path: &state.path }, &own.question)
                    .is_none()
            {
                ranked.push(((largest as f64 / whole).ln() / (cost as f64).max(1e-9), index, cost));
            }
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().map(|(_, index, cost)| (index, cost)).collect()
    }
}

impl Space for Lies<'_> {
    type State = State;
    type Move = Move;
    /// Each case with its lies, and the history of the puzzle without lies.
    type Key = (Box<[u32]>, Box<[u32]>);

    fn state(&self, at: Situation) -> State {
        // The questions of the path have been worked out before, so they cannot fail.
        let mut suspects = suspects(self.truthful, self.lies, at).unwrap_or_default();
        suspects.sort_unstable();
        State { suspects, path: if self.paths_matter { at.path.to_vec() } else { Vec::new() } }
    }

    fn question(&self, at: Situation, chosen: &Move) -> Question {
        if self.cuts.is_some() {
            self.meaning(&self.state(at).suspects, chosen).question
        } else {
            chosen.question.clone()
        }
    }

    fn size(&self, state: &State) -> usize {
        state.suspects.len()
    }

    fn key(&self, state: &State) -> Option<(Self::Key, usize)> {
        let cases = state.suspects.iter().map(|suspect| suspect.case).collect_vec();
        let history =
            self.truthful.history(Situation { cases: &cases, path: &state.path }).unwrap_or_default();
        let bytes = 32 + 4 * (cases.len() + history.len());
        // A case has 24 bits, and `limits::LIES` fits in the rest.
        let suspects = state.suspects.iter().map(|suspect| suspect.case << 8 | suspect.lies);
        let suspects = suspects.map(|both| if self.cuts.is_some() { both & 0xff } else { both });
        Some(((suspects.collect(), history.into()), bytes))
    }

    /// Only the worst case is minimised, so all that matters is whether the limits can be kept.
    fn bound(&self, state: &State, limits: Limits) -> Total {
        if self.volumes.admits(&state.suspects, self.steps(limits)) { 0 } else { NEVER }
    }

    fn candidates<'a>(
        &'a self,
        state: &State,
        limits: Limits,
        _: Total,
        meter: &'a Meter,
    ) -> Candidates<'a, Self> {
        let candidate =
            |question, column| Candidate { chosen: Move { question, column }, bound: 0, bound_of_rest: 0 };
        match self.source {
            Source::Listed(matrix) if self.cuts.is_some() => {
                let ranked = self.ranked(matrix, state, limits, meter).into_iter();
                Candidates::of(ranked.map(move |(place, _)| candidate(Question::None, place)))
            }
            Source::Listed(matrix) => {
                let cases = state.suspects.iter().map(|suspect| suspect.case as usize).collect_vec();
                let paths_matter = self.paths_matter;
                // Of questions that differ only in cases which are ruled out, one is enough.
                let effect = move |&(index, cost): &(u32, Amount)| {
                    let codes = matrix.codes(index);
                    let truths = cases.iter().map(|&case| codes[case]).collect_vec();
                    (truths, matrix.outcomes(index).len(), cost, paths_matter.then_some(index))
                };
                let columns = self.ranked(matrix, state, limits, meter).into_iter().unique_by(effect);
                Candidates::of(columns.map(move |(column, _)| {
                    candidate(matrix.columns[column as usize].question.clone(), column)
                }))
            }
            Source::Designed(_) if self.steps(limits) == 0 => Candidates::of(std::iter::empty()),
            Source::Designed(designer) => {
                let room =
                    self.volumes.room(self.steps(limits) - 1, self.volumes.least_steps(&state.suspects));
                let questions = telling(designer, self.truthful, vec![state.suspects.clone()], room, meter);
                Candidates::of(questions.map(move |question| candidate(question, 0)))
            }
        }
    }

    fn split(&self, state: &State, chosen: &Move, _: Limits) -> Split<State> {
        let Move { question, column } = &self.meaning(&state.suspects, chosen);
        let (truths, outcomes): (Vec<Outcome>, Vec<Outcome>) = match self.source {
            Source::Listed(matrix) => {
                let (codes, outcomes) = (matrix.codes(*column), matrix.outcomes(*column));
                let truth = |suspect: &Suspect| outcomes[codes[suspect.case as usize] as usize];
                (state.suspects.iter().map(truth).collect(), outcomes.to_vec())
            }
            Source::Designed(_) => (
                truths(self.truthful, &state.suspects, question).unwrap_or_default(),
                (0..self.truthful.branching()).collect(),
            ),
        };
        let part = |shown| {
            let suspects = after(&state.suspects, &truths, shown);
            let step = self.paths_matter.then(|| (question.clone(), shown));
            let path = state.path.iter().cloned().chain(step).collect();
            (!is_settled(&suspects)).then_some((shown, State { suspects, path }))
        };
        let mut parts = outcomes.into_iter().filter_map(part).collect_vec();
        // The part that is likeliest to fail goes first.
        parts.sort_by_cached_key(|(_, part)| {
            std::cmp::Reverse(
                part.suspects.iter().map(|suspect| 1 + 8 * u64::from(suspect.lies)).sum::<u64>(),
            )
        });
        let cost = self.truthful.cost(&state.path, question);
        Split { cost, paid: cost * self.weight(state), parts }
    }

    fn greedy(&self, state: &State, _: Limits, meter: &Meter) -> Option<Move> {
        match self.source {
            Source::Listed(_) => {
                // With the fewest steps that counting allows, the volumes are those of a tree that wastes none.
                let tight = Limits { steps: self.volumes.least_steps(&state.suspects), ..Limits::ANY };
                let first = |limits| self.candidates(state, limits, NEVER, meter).moves.next();
                first(tight).or_else(|| first(Limits::ANY)).map(|candidate| candidate.chosen)
            }
            Source::Designed(designer) => {
                let groups = std::slice::from_ref(&state.suspects);
                even_question(designer, self.truthful, groups, &self.volumes, meter)
                    .map(|question| Move { question, column: 0 })
            }
        }
    }
}
