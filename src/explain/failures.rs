//! One finding for each way and place in which cases fail, with a replay and the fix where one is plain.

use std::collections::BTreeMap;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Witnesses};
use oddball_base::number;
use oddball_base::source::Span;
use oddball_base::text::{counted, grouped, percent, quote, some_of, with_more};
use oddball_rules::strategy::Action;
use oddball_rules::{Answer, Ending, Judgement, Situation, Step};
use rustc_hash::FxHashSet;

use super::Evidence;
use crate::verify::{Failure, VisitId};

const EXAMPLES: usize = 3;

/// Each finding comes with the visit at which its first case goes wrong.
pub fn failures(evidence: &Evidence) -> Vec<(Diagnostic, VisitId)> {
    let late = evidence.run.late(evidence.limit).collect_vec();
    let mut groups = BTreeMap::<(Span, Code), Vec<&Failure>>::new();
    for failure in evidence.run.failures.iter().chain(&late) {
        let node = evidence.run[evidence.culprit(failure)].node;
        groups.entry((evidence.strategy.graph[node].span, failure.code)).or_default().push(failure);
    }
    groups.into_iter().map(|((span, _), group)| evidence.finding(span, group)).collect()
}

/// A finding for each visit to blame and each way of failing there, so that its advice is true of that very
/// path. There are at most `most`, and one for each place in the text comes before a second for any.
pub fn failures_by_visit(evidence: &Evidence, most: usize) -> Vec<(Diagnostic, VisitId)> {
    let late = evidence.run.late(evidence.limit).collect_vec();
    let mut places = BTreeMap::<(Span, Code), BTreeMap<VisitId, Vec<&Failure>>>::new();
    for failure in evidence.run.failures.iter().chain(&late) {
        let visit = evidence.culprit(failure);
        let place = (evidence.strategy.graph[evidence.run[visit].node].span, failure.code);
        places.entry(place).or_default().entry(visit).or_default().push(failure);
    }
    let groups = places.into_iter().flat_map(|((span, _), visits)| {
        visits.into_values().enumerate().map(move |(rank, group)| (rank, span, group))
    });
    let first = groups.sorted_by_key(|&(rank, ..)| rank).take(most);
    first.map(|(_, span, group)| evidence.finding(span, group)).collect()
}

/// The finding for one failure alone.
pub fn failure(evidence: &Evidence, failure: &Failure) -> Diagnostic {
    evidence.finding(Span::default(), vec![failure]).0
}

impl Evidence<'_> {
    /// The visit to blame: for a late case, the first question beyond the limit.
    pub fn culprit(&self, failure: &Failure) -> VisitId {
        let mut visit = failure.visit;
        while failure.code == Code::OverLimit && Some(self.run[visit].steps) > self.limit {
            visit = self.run[visit].parent;
        }
        visit
    }

    /// Where the innermost image on the way to a visit is written.
    fn image_above(&self, visit: VisitId) -> Option<Span> {
        self.run.lineage(visit).iter().rev().find_map(|&id| self.strategy.graph[self.run[id].branch?].image)
    }

    fn finding(&self, span: Span, mut group: Vec<&Failure>) -> (Diagnostic, VisitId) {
        // A failure as written is easier to follow than its reflection.
        let as_written = group.iter().position(|failure| self.image_above(failure.visit).is_none());
        group.swap(0, as_written.unwrap_or(0));
        let (first, visit) = (group[0], self.culprit(group[0]));
        let cases = || self.run.cases_of(group.iter().copied());
        let (count, examples) = (cases().count(), cases().take(EXAMPLES).collect_vec());
        let names = examples.iter().map(|&case| self.puzzle.show_case(case)).collect_vec();

        let label =
            format!("fails for {}", with_more(names.iter().map(quote).join(", "), count - names.len()));
        let mut finding = self.describe(&group, visit, &counted(count, "case")).at(span).label(label);
        let word = self.puzzle.image().map_or("", |image| image.keyword);
        if let Some(image) = self.image_above(visit) {
            let hint =
                format!("the branch opposite works, but its {word} image does not: write this one out");
            finding = finding.at(image).also(span, format!("the {word} image of this")).instead(hint);
        }
        let reflected = group.iter().copied().filter(|failure| self.image_above(failure.visit).is_some());
        let reflected = self.run.cases_of(reflected).count();
        if (1..count).contains(&reflected) {
            finding = finding.note(format!(
                "of these, {} here through `{word}`",
                if reflected == 1 { "1 comes".to_owned() } else { format!("{reflected} come") }
            ));
        }
        let steps = self.steps_of(first.visit, first.code == Code::OverLimit);
        if !steps.is_empty() {
            let lines = self
                .replay(examples[0], first.visit, &steps)
                .into_iter()
                .zip(1..)
                .map(|(step, n)| format!("{n}. {step}"));
            finding = finding.note(format!(
                "when the case is {}:\n{}",
                quote(&names[0]),
                abridged(lines.collect())
            ));
        }
        let mut finding = finding
            .note(format!("still possible here: {}", self.puzzle.show_cases(&self.run.sorted_cases(visit))));
        let path = steps.iter().map(|(question, outcome)| {
            (self.puzzle.show_question(question), self.puzzle.show_outcome(question, *outcome))
        });
        finding.0.witnesses = Witnesses { count: count as u64, cases: names, path: path.collect() };
        (finding, visit)
    }

    /// The path to the visit where a case ends, and if it ends in a hit, that too.
    pub(super) fn steps_of(&self, end: VisitId, solved: bool) -> Vec<Step> {
        let mut steps = self.run.path(end);
        let hit = self.run[end].question.as_ref().filter(|_| solved);
        steps.extend(hit.cloned().zip(self.puzzle.hit()));
        steps
    }

    /// The message and the fix. `cases` counts the cases of the whole group, in words.
    fn describe(&self, group: &[&Failure], id: VisitId, cases: &str) -> Diagnostic {
        let (puzzle, visit, code) = (self.puzzle, &self.run[id], group[0].code);
        let action = &self.strategy.graph[visit.node].action;
        let (message, hint) = match (code, action) {
            (Code::WrongAnswer, _)
                if let Some((leaf, risks)) = self.run.leaf(id).zip(self.run.risks.as_ref()) =>
            {
                let (text, share) = (quote(puzzle.answer_text(&leaf.answer)), percent(1.0 - leaf.right));
                let bound = number::show(risks.rate_rounded_up * 100);
                let hint = format!(
                    "ask more, or let `oddball solve` do so; or accept this strategy with `errors: {bound}%`"
                );
                (
                    format!("the answer {text} can be wrong for {cases}, and is so {share} of the time here"),
                    hint,
                )
            }
            (Code::WrongAnswer, Action::Answer(answer))
                if matches!(puzzle.ending(self.run.slice(&group[0].cases)[0]), Ending::Guess(_)) =>
            {
                let text = quote(puzzle.answer_text(answer));
                (format!("the answer {text} leaves {cases} unrepaired"), self.next_move(id))
            }
            (Code::WrongAnswer, Action::Answer(answer)) => {
                let (text, case) = (puzzle.answer_text(answer), self.run.slice(&group[0].cases)[0]);
                let fault = if puzzle.show_case(case).starts_with(&format!("{text} ")) {
                    "says too little"
                } else {
                    "is wrong"
                };
                (format!("the answer {} {fault} for {cases}", quote(text)), self.next_move(id))
            }
            (Code::Undetermined, Action::Answer(answer)) => {
                let (text, hint) = (quote(puzzle.answer_text(answer)), self.next_move(id));
                match &self.ruled_out(answer, id)[..] {
                    [] => (format!("the answer {text} does not settle {cases}"), hint),
                    spare => {
                        let spare = some_of(spare.iter().map(quote), EXAMPLES);
                        (
                            format!("the answer {text} lists {spare}, which the path rules out, for {cases}"),
                            format!("{hint}; `oddball solve` mends such lists"),
                        )
                    }
                }
            }
            (Code::Undetermined, Action::Rule(_)) => (
                format!("the rule has no useful question left for {cases}"),
                "no question separates these cases; the puzzle needs another".to_owned(),
            ),
            (Code::Undetermined, _) => {
                (format!("the answer cannot be deduced for {cases}"), self.next_move(id))
            }
            (Code::NotImpossible, _) => {
                (format!("this is marked impossible, but is reached by {cases}"), self.next_move(id))
            }
            (Code::MissingBranch, _) => self.missing_branch(group, cases),
            (Code::OverLimit, _) => {
                let limit = counted(self.limit.unwrap_or_default(), self.puzzle.step());
                let worst = group
                    .iter()
                    .map(|failure| self.run[failure.visit].steps_at_end())
                    .max()
                    .unwrap_or_default();
                (
                    format!("the limit of {limit} is passed here, for {cases}"),
                    format!(
                        "they take up to {}: split the cases more evenly earlier, or raise `limit`",
                        grouped(worst)
                    ),
                )
            }
            (Code::IllegalMove, _) => {
                let objection = visit.question.as_ref().and_then(|question| {
                    puzzle.objection(
                        Situation { cases: self.run.states(id), path: &self.run.path(id) },
                        question,
                    )
                });
                (
                    format!("this {} is not allowed here, for {cases}", self.puzzle.step()),
                    objection.unwrap_or_default(),
                )
            }
            _ => (format!("the strategy is unfinished for {cases}"), self.next_move(id)),
        };
        Diagnostic::new(code, message).hint(hint)
    }

    /// The items of a list of answers that no case at a visit has.
    fn ruled_out(&self, answer: &Answer, id: VisitId) -> Vec<String> {
        let (puzzle, cases) = (self.puzzle, self.run.states(id));
        if cases.iter().all(|&case| puzzle.judge(answer, case) != Judgement::TrueIfExact) {
            return Vec::new();
        }
        let items = |&case| match puzzle.ending(case) {
            Ending::Name(own) => puzzle.show_answer(&own),
            Ending::Guess(_) => Vec::new(),
        };
        let left: FxHashSet<_> =
            cases.iter().unique_by(|&&case| puzzle.class(case)).flat_map(items).collect();
        puzzle.show_answer(answer).into_iter().filter(|item| !left.contains(item)).collect()
    }

    fn missing_branch(&self, group: &[&Failure], cases: &str) -> (String, String) {
        let outcome = |failure: &&Failure| {
            self.run
                .last_step(failure.visit)
                .map(|(question, outcome)| quote(self.puzzle.show_outcome(question, outcome)))
        };
        let outcomes = group.iter().filter_map(outcome).unique().collect_vec();
        let (id, visit) = (group[0].visit, &self.run[group[0].visit]);
        let branches = self.strategy.branches(visit.node);
        if self.run[visit.parent].question.as_ref().is_some_and(|it| self.puzzle.is_repair(it)) {
            let hint = format!("add a branch for `not fixed`: {}", self.next_move(id));
            return (format!("this repair leaves {cases} unrepaired"), hint);
        }
        if !self.puzzle.names() && branches.is_empty() && (visit.parent != 0 || self.run[0].cases.len() == 1)
        {
            let instead = if self.run[visit.parent].cases.len() == 1 { visit.parent } else { id };
            let lead =
                if instead == id { format!("add a branch for {}: ", outcomes[0]) } else { String::new() };
            return (format!("this last guess misses for {cases}"), lead + &self.next_move(instead));
        }

        let in_plan =
            |&id: &VisitId| self.run[id].branch.is_some_and(|edge| self.strategy.graph[edge].in_plan);
        let links = self.run.lineage(visit.parent).iter().rev().take_while(|id| in_plan(id)).count();
        if links > 0 {
            let path = self.run.path(id);
            let sequence = path[path.len() - links - 1..]
                .iter()
                .map(|(question, outcome)| self.puzzle.show_outcome(question, *outcome))
                .join(", ");
            return (
                format!("`answers` has no entry for {cases}"),
                format!("add {}: {}", quote(sequence), self.next_move(id)),
            );
        }
        let message =
            format!("there is no branch for {}, which leaves out {cases}", some_of(&outcomes, EXAMPLES));
        let relative = self.strategy.relative_key(visit.node).map(|key| &self.puzzle.relative_keys()[key]);
        if let Some(key) = relative.filter(|key| (key.resolve)(&self.run.path(visit.parent)).is_none()) {
            return (message, key.unresolved.to_owned());
        }
        (message, format!("add a branch for {}: {}", outcomes[0], self.next_move(id)))
    }

    /// What should stand at a visit: the ending if the cases are settled, or else how much is left to do.
    fn next_move(&self, id: VisitId) -> String {
        let (puzzle, cases) = (self.puzzle, self.run.states(id));
        if puzzle.settled(Situation { cases, path: &self.run.path(id) }) {
            return match puzzle.ending_of(cases) {
                Ending::Name(answer) => format!("the answer here is {}", quote(puzzle.answer_text(&answer))),
                Ending::Guess(guess) => {
                    let what = if puzzle.is_repair(&guess) { "repair" } else { "guess" };
                    format!("the {what} here is {}", quote(puzzle.show_question(&guess)))
                }
            };
        }
        if !puzzle.laws().countable {
            let left = counted(cases.len(), "case");
            return format!("no one ending suits the {left} that can be here; `oddball solve` fills a gap");
        }
        let answers = counted(puzzle.answers(cases), "answer");
        match self.limit.map(|limit| limit.saturating_sub(self.run[id].steps)) {
            Some(0) => {
                format!("{answers} are left and no {} is: an earlier one must tell more", self.puzzle.step())
            }
            Some(left) => {
                format!("{answers} are left, and {} to tell them apart", counted(left, self.puzzle.step()))
            }
            None => format!("{answers} are left: another {} must tell them apart", self.puzzle.step()),
        }
    }
}

/// The start and the end of a long replay.
fn abridged(mut lines: Vec<String>) -> String {
    const KEPT: usize = 8;
    if lines.len() > 2 * KEPT + 1 {
        lines.splice(KEPT..lines.len() - KEPT, ["...".to_owned()]);
    }
    lines.join("\n")
}
