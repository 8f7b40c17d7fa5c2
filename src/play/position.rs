//! The steps that someone has really taken, read as they typed them.

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::number::Number;
use oddball_base::text::{keyword, quote, some_of};
use oddball_rules::{
    Band, Board, Case, Cut, Ending, Model, Outcome, Question, Situation, Step, follow, is_named, partition,
};
use oddball_search::Searchable;

pub struct Position<'a> {
    puzzle: &'a dyn Searchable,
    /// What is known. A measured number says more than the outcome of the question that it was given for.
    path: Vec<Step>,
    pub moves: Vec<Move>,
    /// The tests that could not be done.
    pub skipped: Vec<Question>,
    /// The cases possible at the start and after each step.
    history: Vec<Vec<Case>>,
}

/// A step as it was given.
pub struct Move {
    pub question: Question,
    /// An outcome or a measured number, in its usual spelling.
    pub outcome: String,
    pub is_measured: bool,
    /// Counting from 1, and with the tests that were skipped.
    pub number: usize,
}

/// "I cannot do this test."
pub fn is_skip(outcome: &str) -> bool {
    matches!(&*keyword(outcome), "?" | "skip")
}

impl<'a> Position<'a> {
    pub fn new(puzzle: &'a dyn Searchable) -> Self {
        Self {
            puzzle,
            path: Vec::new(),
            moves: Vec::new(),
            skipped: Vec::new(),
            history: vec![(0..puzzle.cases()).collect()],
        }
    }

    /// The situation after this many steps. Its cases are sorted, and there may be none.
    pub fn after(&self, steps: usize) -> Situation<'_> {
        Situation { cases: &self.history[steps], path: &self.path[..steps] }
    }

    pub fn now(&self) -> Situation<'_> {
        self.after(self.path.len())
    }

    pub fn is_hit(&self) -> bool {
        self.path.last().is_some_and(|step| Some(step.1) == self.puzzle.hit())
    }

    /// Whether there is nothing more to ask.
    pub fn is_over(&self) -> bool {
        let cases = self.now().cases;
        cases.is_empty() || self.is_hit() || is_named(self.puzzle, self.now())
    }

    /// The cases still possible, briefly.
    pub fn summary(&self) -> String {
        let cases = self.now().cases;
        if cases.is_empty() { String::new() } else { self.puzzle.show_cases(cases) }
    }

    /// The answer, if those cases are settled.
    pub fn answer(&self) -> Option<String> {
        let (puzzle, cases) = (self.puzzle, self.now().cases);
        if let Some((last, _)) =
            self.path.last().filter(|_| self.is_hit() && !cases.is_empty() && !puzzle.laws().countable)
        {
            return Some(puzzle.show_question(last));
        }
        (!cases.is_empty() && puzzle.settled(self.now())).then(|| match puzzle.ending_of(cases) {
            Ending::Name(answer) => puzzle.answer_text(&answer),
            Ending::Guess(guess) => puzzle.show_question(&guess),
        })
    }

    /// How many coloured tiles make an outcome, in a game that is played with them.
    pub fn tiles(&self) -> Option<usize> {
        let hit = self.puzzle.hit().filter(|_| matches!(self.puzzle.board(), Board::Tiles));
        hit.map(|hit| self.puzzle.marks(hit).len())
    }

    /// The outcomes that a question could have now, each with how many cases it leaves; and whether a measured
    /// number may be given instead.
    pub fn prospects(&self, question: &str) -> Result<(Vec<(String, usize)>, bool), Diagnostic> {
        let (puzzle, question) = (self.puzzle, self.question(question)?);
        let parts = partition(puzzle, self.now(), &question)?;
        let shown =
            parts.iter().map(|(outcome, cases)| (puzzle.show_outcome(&question, *outcome), cases.len()));
        Ok((shown.collect(), puzzle.gauge(&question).is_some()))
    }

    /// Takes a step whose outcome is in any spelling that a file may use, or is a measured number.
    pub fn play(&mut self, question: &str, outcome: &str) -> Result<(), Diagnostic> {
        let puzzle = self.puzzle;
        let question = self.question(question)?;
        let refusal = |problem: String, hint: String| Diagnostic::new(Code::BadOutcome, problem).hint(hint);
        let measured = puzzle.measured(&question, outcome);
        if let Ok(number) = measured {
            return self.measure(question, number);
        }
        if is_skip(outcome) && puzzle.outcomes(Some(&question), outcome).is_err() {
            self.skipped.push(question);
            return Ok(());
        }
        let question = puzzle.keyed(question, &[outcome]);
        let relative = puzzle.relative_keys().iter().find(|key| key.name == keyword(outcome));
        let outcomes = match relative {
            Some(key) => {
                (key.resolve)(&self.path).map(|own| vec![own]).ok_or_else(|| key.unresolved.to_owned())
            }
            None => puzzle.outcomes(Some(&question), outcome),
        };
        match (outcomes.as_deref(), measured) {
            (Ok(&[shown]), _) => self.take(question, shown),
            (Ok(several), _) => {
                let hint = format!("say which: {}", self.show_outcomes(&question, several));
                Err(refusal(format!("{} could be several outcomes", quote(outcome)), hint))
            }
            (_, Err(problem)) if !problem.is_empty() && puzzle.gauge(&question).is_some() => {
                Err(refusal(problem, "give the measured number".into()))
            }
            (Err(hint), _) => Err(refusal(format!("{} is not an outcome", quote(outcome)), hint.clone())),
        }
    }

    /// Takes a step with the outcome that `secret` truly shows.
    pub fn play_against(&mut self, question: &str, secret: Case) -> Result<(), Diagnostic> {
        let question = self.question(question)?;
        let truthful: &dyn Model = self.puzzle.truthful().map_or(self.puzzle, |(truthful, _)| truthful);
        let moved = truthful
            .moves()
            .then(|| follow(truthful, Situation { cases: &[secret], path: &[] }, &self.path).pop());
        let cases = &moved.flatten().unwrap_or(vec![secret]);
        let parts = partition(truthful, Situation { cases, path: &self.path }, &question)?;
        match parts.into_iter().map(|(outcome, _)| outcome).collect_vec()[..] {
            [shown] => self.take(question, shown),
            ref several => {
                let (case, outcomes) =
                    (self.puzzle.show_case(secret), self.show_outcomes(&question, several));
                let error = Diagnostic::new(Code::BadOutcome, format!("{} can show {outcomes}", quote(case)));
                Err(error.hint("give each question with its outcome, in place of the secret"))
            }
        }
    }

    fn question(&self, text: &str) -> Result<Question, Diagnostic> {
        let read = |text| self.puzzle.question(&Value::typed(text));
        let is_verb = |(word, _): &(&str, &str)| [self.puzzle.verb(), "ask"].contains(&&*keyword(word));
        let question = read(text).or_else(|error| {
            text.split_once([' ', ':']).filter(is_verb).map_or(Err(error), |(_, rest)| read(rest))
        })?;
        let refusal = |why: String| {
            Diagnostic::new(Code::IllegalMove, format!("{} is not allowed: {why}", quote(text)))
                .hint("check the steps before it, and the settings of the puzzle")
        };
        match self.puzzle.objection(self.now(), &question) {
            _ if self.is_hit() => Err(refusal("the step before it ended the game".into())),
            Some(objection) => Err(refusal(objection)),
            None => Ok(question),
        }
    }

    fn show_outcomes(&self, question: &Question, outcomes: &[Outcome]) -> String {
        some_of(outcomes.iter().map(|&outcome| quote(self.puzzle.show_outcome(question, outcome))), 9)
    }

    fn left(&self, (question, outcome): &Step) -> Result<Vec<Case>, Diagnostic> {
        let parts = partition(self.puzzle, self.now(), question)?;
        Ok(parts.into_iter().find(|part| part.0 == *outcome).map(|part| part.1).unwrap_or_default())
    }

    fn next_number(&self) -> usize {
        self.moves.len() + self.skipped.len() + 1
    }

    /// Each step and other outcome for it that would leave some cases, with how many.
    pub fn corrections(&self) -> Vec<(usize, String, usize)> {
        let (puzzle, mut found) = (self.puzzle, Vec::new());
        for (taken, given) in self.moves.iter().enumerate() {
            let (before, (asked, shown)) = (self.after(taken), &self.path[taken]);
            let question = if given.is_measured { &given.question } else { asked };
            for (outcome, cases) in partition(puzzle, before, question).unwrap_or_default() {
                let (path, rest) =
                    (&[before.path, &[(question.clone(), outcome)]].concat(), &self.path[taken + 1..]);
                let is_other = (question, outcome) != (asked, *shown)
                    && (rest.is_empty() || Some(outcome) != puzzle.hit());
                let left =
                    is_other.then(|| follow(puzzle, Situation { cases: &cases, path }, rest).pop()).flatten();
                found.extend(
                    left.filter(|left| !left.is_empty())
                        .map(|left| (given.number, puzzle.show_outcome(question, outcome), left.len())),
                );
            }
        }
        found
    }

    fn record(&mut self, given: Move, step: Step) -> Result<(), Diagnostic> {
        self.history.push(if self.now().cases.is_empty() { Vec::new() } else { self.left(&step)? });
        self.path.push(step);
        self.moves.push(given);
        Ok(())
    }

    fn take(&mut self, question: Question, shown: Outcome) -> Result<(), Diagnostic> {
        let outcome = self.puzzle.show_outcome(&question, shown);
        self.record(
            Move { question: question.clone(), outcome, is_measured: false, number: self.next_number() },
            (question, shown),
        )
    }

    fn measure(&mut self, question: Question, number: Number) -> Result<(), Diagnostic> {
        let (puzzle, point) = (self.puzzle, Band::point(number));
        let within = |low: Cut, high: Cut| {
            let cuts = [low, high].into_iter().filter(|cut| cut.number().is_some()).collect_vec();
            let (question, outcomes) = puzzle.parting(puzzle.gauge(&question)?.name, &cuts)?;
            Some((question, outcomes[usize::from(low != Cut::Bottom)]))
        };
        let Some(mut step) = within(point.low, point.high) else {
            // Where each question measures afresh, the number only chooses among its outcomes.
            let holds = |&outcome: &Outcome| puzzle.band(&question, outcome).holds(point);
            let shown = (0..=puzzle.branching()).find(holds).unwrap_or_default();
            return self.take(question, shown);
        };
        // In a range, one number has no odds. The stretch beside it has the right ones, if the same cases fill it.
        let (marks, cases) = (puzzle.landmarks(&question), self.left(&step)?);
        let above = marks.iter().find(|&&mark| mark > number).map_or(Cut::Top, |&mark| Cut::Below(mark));
        let below = marks.iter().rfind(|&&mark| mark < number).map_or(Cut::Bottom, |&mark| Cut::Above(mark));
        let stretches = [
            (within(point.high, above), within(point.low, above)),
            (within(below, point.low), within(below, point.high)),
        ];
        for (beside, joined) in stretches.into_iter().filter_map(|(beside, joined)| beside.zip(joined)) {
            let weight = |step: &Step| {
                puzzle.weight(Situation {
                    cases: &cases,
                    path: &[&self.path[..], std::slice::from_ref(step)].concat(),
                })
            };
            if self.left(&beside)? == cases && weight(&joined) > weight(&step) {
                step = joined;
                break;
            }
        }
        self.record(
            Move {
                question,
                outcome: oddball_base::number::show(number),
                is_measured: true,
                number: self.next_number(),
            },
            step,
        )
    }
}
