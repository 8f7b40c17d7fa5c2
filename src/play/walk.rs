//! A strategy, followed one outcome at a time.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error};
use oddball_base::number::Number;
use oddball_base::text::{quote, some_of};
use oddball_rules::strategy::{Action, Strategy};
use oddball_rules::{Band, Case, Ending, Gauge, Judgement, Notation, Question};

use crate::explain::{self, Evidence};
use crate::verify::{Run, VisitId};

/// A place in a strategy, from [`Program::walk`](crate::Program::walk). At each place there is exactly one of
/// a [`question`](Self::question), an [`answer`](Self::answer) and a [`failure`](Self::failure).
pub struct Walk<'a> {
    pub(super) puzzle: &'a dyn Notation,
    strategy: &'a Strategy,
    run: Run,
    here: VisitId,
    /// Whether the guess made here has hit.
    hit: bool,
    /// Where each outcome was given, with the number if it was one.
    trail: Vec<(VisitId, Option<Number>)>,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(puzzle: &'a dyn Notation, strategy: &'a Strategy, run: Run) -> Result<Self, Error> {
        if puzzle.cases() == 0 {
            return Err(Diagnostic::new(Code::Contradiction, "the puzzle has no case").into());
        }
        Ok(Self { puzzle, strategy, run, here: 0, hit: false, trail: Vec::new() })
    }

    /// What to ask next. A guess that is sure to hit is no question, but the answer.
    pub fn question(&self) -> Option<String> {
        self.asking().map(|question| self.puzzle.show_question(question))
    }

    /// Whether that question, or else the [`answer`](Self::answer), is a repair to make.
    pub fn is_repair(&self) -> bool {
        self.run[self.here].question.as_ref().is_some_and(|question| self.puzzle.is_repair(question))
    }

    /// Whether it was made, and has fixed the fault.
    pub(super) fn is_hit(&self) -> bool {
        self.hit
    }

    /// The file's own words for that question, if it has any.
    pub fn prompt(&self) -> Option<String> {
        self.puzzle.prompt(self.asking()?)
    }

    /// The set-ups that are needed for that question, and were not for an earlier one.
    pub fn setups(&self) -> Vec<String> {
        self.asking()
            .map(|question| self.puzzle.setups(&self.run.path(self.here), question))
            .unwrap_or_default()
    }

    /// The name of the reading that the question is about, if [`follow`](Self::follow) takes a measured number.
    pub fn reading(&self) -> Option<&str> {
        self.gauge(self.here).map(|gauge| gauge.name)
    }

    /// The outcomes of that question which some case can still show.
    pub fn outcomes(&self) -> Vec<String> {
        let (Some(question), visit) = (self.asking(), &self.run[self.here]) else { return Vec::new() };
        let hit = self.puzzle.hit().filter(|_| !visit.solved.is_empty());
        let children = visit.children.clone().filter(|&child| self.is_possible(child));
        let outcomes = children.map(|child| self.run[child].outcome).chain(hit);
        outcomes.map(|outcome| self.puzzle.show_outcome(question, outcome)).collect()
    }

    /// Goes on by an outcome, in any spelling that a file may use. If it is none of
    /// [`outcomes`](Self::outcomes), the walk stays where it is.
    ///
    /// For a [`reading`](Self::reading) it may be the measured number, which then also settles every later
    /// question on that reading, and rules out the cases that cannot give it. A number that none of the
    /// [`cases`](Self::cases) can give is refused.
    pub fn follow(&mut self, outcome: &str) -> Result<(), Error> {
        let refusal = |message: String, hint: String| Diagnostic::new(Code::BadOutcome, message).hint(hint);
        let Some(question) = self.asking() else {
            return Err(refusal("nothing is asked here".into(), "go back".into()).into());
        };
        let (visit, text) = (&self.run[self.here], outcome.trim());
        let refuse =
            |message| Err(refusal(message, format!("it can be {}", some_of(self.outcomes(), 9))).into());
        let measured = self.gauge(self.here).map(|_| self.puzzle.measured(question, text));
        let (next, number) = match (measured, self.puzzle.outcomes(Some(question), text).as_deref()) {
            (Some(Ok(number)), _) => (self.here, Some(self.admit(question, number)?)),
            (_, Ok(&[shown])) => match visit
                .children
                .clone()
                .find(|&child| self.run[child].outcome == shown && self.is_possible(child))
            {
                Some(child) => (child, None),
                None if Some(shown) == self.puzzle.hit() && !visit.solved.is_empty() => {
                    self.trail.push((self.here, None));
                    self.hit = true;
                    return Ok(());
                }
                None => {
                    let shown = quote(self.puzzle.show_outcome(question, shown));
                    return refuse(format!("no case that fits the outcomes so far gives {shown}"));
                }
            },
            (_, Ok(_)) => return refuse(format!("{} could be several outcomes", quote(outcome))),
            (Some(Err(problem)), _) => return Err(refusal(problem, "give the measured number".into()).into()),
            (None, Err(_)) => return refuse(format!("{} is not an outcome", quote(outcome))),
        };
        self.trail.push((self.here, number));
        self.here = self.past_measured(next);
        Ok(())
    }

    /// The number for the question in hand, if some case that is left can give it. The strategy's bands are
    /// wider than the rows, so they would take a number that is a slip, or of a fault that the table lacks.
    fn admit(&self, question: &Question, number: Number) -> Result<Number, Diagnostic> {
        let (puzzle, point) = (self.puzzle, Band::point(number));
        let Some(gauge) = puzzle.gauge(question) else { return Ok(number) };
        let path = self.run.path(self.here);
        let earlier = path.iter().filter(|(asked, _)| puzzle.gauge(asked) == Some(gauge));
        let known = earlier.fold(Band::ALL, |known, (asked, shown)| known.and(puzzle.band(asked, *shown)));
        let ranges = self.left().into_iter().map(|case| (known.and(puzzle.expected(question, case)), case));
        if ranges.clone().any(|(range, _)| range.holds(point)) {
            return Ok(number);
        }
        let expected = ranges
            .sorted_unstable()
            .map(|(range, case)| format!("{} for {}", gauge.show(range), quote(puzzle.show_cases(&[case]))));
        let message = format!("{} at {} fits no row that is left", quote(gauge.name), gauge.show(point));
        Err(Diagnostic::new(Code::BadOutcome, message)
            .hint(format!("expected {}", some_of(expected.unique(), 8)))
            .hint("measure it again, or add what it shows to the table"))
    }

    /// Passes the questions that the numbers given so far settle.
    fn past_measured(&self, mut id: VisitId) -> VisitId {
        let settled = |id: VisitId| {
            let (question, gauge) = self.run[id].question.as_ref().zip(self.gauge(id))?;
            let number = self
                .trail
                .iter()
                .find_map(|&(at, number)| number.filter(|_| self.gauge(at) == Some(gauge)))?;
            let holds = |&child: &VisitId| {
                self.puzzle.band(question, self.run[child].outcome).holds(Band::point(number))
            };
            self.run[id].children.clone().find(holds)
        };
        while let Some(next) = settled(id) {
            id = next;
        }
        id
    }

    /// Goes on by outcomes that commas part. As one may hold a comma itself, a piece that is none joins the next.
    pub(crate) fn follow_all(&mut self, outcomes: &str) -> Result<(), Error> {
        let (mut start, mut refusal) = (0, None);
        for end in outcomes.match_indices(',').map(|(at, _)| at).chain([outcomes.len()]) {
            match self.follow(&outcomes[start..end]) {
                Ok(()) => (start, refusal) = (end + 1, None),
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        refusal.map_or(Ok(()), Err)
    }

    /// The run, and the visit that has been reached.
    pub(crate) fn into_place(self) -> (Run, VisitId) {
        (self.run, self.here)
    }

    /// Takes back the last outcome, and says whether there was one.
    pub fn back(&mut self) -> bool {
        self.hit = false;
        self.trail.pop().map(|(before, _)| self.here = before).is_some()
    }

    /// What the strategy ends with here, if that is right for every case that is left.
    pub fn answer(&self) -> Option<String> {
        let (puzzle, visit) = (self.puzzle, &self.run[self.here]);
        if visit.solved.is_empty()
            || self.asking().is_some()
            || self.run.failures.iter().any(|failure| failure.visit == self.here)
        {
            return None;
        }
        Some(
            match (
                &visit.question,
                &self.strategy.graph[visit.node].action,
                puzzle.ending_of(self.run.states(self.here)),
            ) {
                _ if let Some(leaf) = self.run.leaf(self.here) => puzzle.answer_text(&leaf.answer),
                (Some(guess), ..) => puzzle.show_question(guess),
                (_, Action::Answer(answer), _) => puzzle.answer_text(answer),
                (.., Ending::Name(answer)) => puzzle.answer_text(&answer),
                (.., Ending::Guess(guess)) => puzzle.show_question(&guess),
            },
        )
    }

    /// How likely that answer is to be right, and what is said with it.
    pub(super) fn remarks(&self) -> Vec<String> {
        let (mut left, leaf) = (self.left(), self.run.leaf(self.here));
        left.retain(|&case| {
            leaf.is_none_or(|leaf| self.puzzle.judge(&leaf.answer, case) != Judgement::False)
        });
        explain::certainty(self.puzzle, &self.run, self.here)
            .into_iter()
            .chain(self.puzzle.remarks(&left))
            .collect()
    }

    /// Each question so far and then its outcome, as `next` takes them.
    pub(super) fn transcript(&self) -> Vec<String> {
        let path = self.run.path(self.here);
        let step = |&(at, number): &(VisitId, Option<Number>)| {
            let (question, outcome) = path.get(self.run[at].steps as usize)?;
            Some([
                self.puzzle.show_question(question),
                number
                    .map_or_else(|| self.puzzle.show_outcome(question, *outcome), oddball_base::number::show),
            ])
        };
        self.trail.iter().filter_map(step).flatten().collect()
    }

    /// Why the strategy fails here, if it does. The limit is not looked at.
    pub fn failure(&self) -> Option<Diagnostic> {
        let failure = self.run.failures.iter().find(|failure| failure.visit == self.here)?;
        let evidence = Evidence { puzzle: self.puzzle, strategy: self.strategy, run: &self.run, limit: None };
        Some(explain::failure(&evidence, failure))
    }

    /// The names of the cases that are still possible.
    pub fn cases(&self) -> impl ExactSizeIterator<Item = String> {
        self.left().into_iter().map(|case| self.puzzle.show_case(case))
    }

    /// As [`steps`](Self::steps), but a measurement counts once.
    pub(super) fn tests(&self) -> u32 {
        let path = self.run.path(self.here);
        self.steps() - (path.len() as u32 - explain::tests_on(self.puzzle, &path))
    }

    pub(super) fn left(&self) -> Vec<Case> {
        if self.hit {
            return self.run.slice(&self.run[self.here].solved).to_vec();
        }
        self.run.sorted_cases(self.here).into_iter().filter(self.fit()).collect()
    }

    /// Whether a case can give every number so far.
    fn fit(&self) -> impl Fn(&Case) -> bool {
        let measured = |&(at, number): &(VisitId, Option<Number>)| self.run[at].question.as_ref().zip(number);
        let numbers = self.trail.iter().filter_map(measured).collect_vec();
        move |&case| {
            numbers
                .iter()
                .all(|&(question, number)| self.puzzle.expected(question, case).holds(Band::point(number)))
        }
    }

    fn is_possible(&self, id: VisitId) -> bool {
        self.run.cases(id).iter().any(self.fit())
    }

    /// For each case that is left, what it gives for the readings on the way here.
    pub(super) fn expectations(&self) -> Vec<String> {
        let path = self.run.path(self.here);
        let gauges = path.iter().filter_map(|(question, _)| Some((question, self.puzzle.gauge(question)?)));
        let gauges = gauges.unique_by(|(_, gauge)| gauge.name).collect_vec();
        let line = |case| {
            let mut ranges = gauges.iter().map(|(question, gauge)| {
                format!("{} {}", gauge.name, gauge.show(self.puzzle.expected(question, case)))
            });
            format!("{}: {}", self.puzzle.show_cases(&[case]), ranges.join(", "))
        };
        self.left().into_iter().filter(|_| !gauges.is_empty()).map(line).unique().collect()
    }

    /// The steps taken, with the one that is made here.
    pub(super) fn steps(&self) -> u32 {
        self.run[self.here].steps_at_end()
    }

    fn gauge(&self, id: VisitId) -> Option<Gauge<'a>> {
        self.puzzle.gauge(self.run[id].question.as_ref().filter(|_| !self.run[id].children.is_empty())?)
    }

    /// The unit of the [`reading`](Self::reading).
    pub(super) fn unit(&self) -> Option<&str> {
        self.gauge(self.here).map(|gauge| gauge.unit).filter(|unit| !unit.is_empty())
    }

    /// How many outcomes have been given.
    pub(super) fn replies(&self) -> usize {
        self.trail.len()
    }

    fn asking(&self) -> Option<&Question> {
        let visit = &self.run[self.here];
        visit.question.as_ref().filter(|_| !self.hit && !visit.children.is_empty())
    }
}

impl std::fmt::Debug for Walk<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Walk").field("question", &self.question()).finish_non_exhaustive()
    }
}
