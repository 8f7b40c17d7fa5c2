//! `next`: reads the steps that were taken, ranks the questions that could follow, and reviews those steps.

use std::cmp::Reverse;

use itertools::Itertools;
use oddball_base::diagnostic::{Code, Diagnostic, Error, path_too_long};
use oddball_base::document::Value;
use oddball_base::limits;
use oddball_base::source::Source;
use oddball_base::text::{counted, quote, setting_up, some_of};
use oddball_rules::{Forks, Situation, is_named};
use oddball_search::{Limits, Line, Meter, Objective, Ranker, USUAL_MEMORY, plain_without};

use super::advice::{Advice, Choice, Reviewed};
use super::searching::on_threads;
use super::{Program, Status};
use crate::play::{Move, Position, Turn, Way};

/// What to ask of [`next`](Program::next).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NextOptions {
    /// How many questions to rank; at least one is.
    pub top: usize,
    /// Also say what each step gave away.
    pub review: bool,
    /// The name of the hidden case. The steps are then only questions, and the outcomes are its own.
    pub secret: Option<String>,
    /// By default the worst case, or the mean where there are priors.
    pub objective: Option<Objective>,
    /// How many threads to use; by default one for each core. The result does not depend on it.
    pub threads: Option<usize>,
    /// The most bytes that the search may remember.
    pub memory: usize,
}

impl Default for NextOptions {
    fn default() -> Self {
        Self { top: 1, review: false, secret: None, objective: None, threads: None, memory: USUAL_MEMORY }
    }
}

impl Program {
    /// The best questions after some steps, whatever the file's strategy says. `steps` holds each question and
    /// then its outcome, in any spelling that a file may use; for a reading, the outcome may be the measured number.
    /// `skip` or `?` says that a test cannot be done.
    ///
    /// The search calls `stop` often, from several threads, and returns the best that it has once that is true.
    ///
    /// ```
    /// use oddball::{NextOptions, Program};
    ///
    /// let program = Program::parse("puzzle: {kind: weighing, balls: 12}")?;
    /// let advice = program.next(&["1-4 vs 5-8", "left"], &NextOptions::default(), || false)?;
    /// assert_eq!((advice.cases(), advice.ranking()[0].worst), (8, 2));
    /// # Ok::<(), oddball::Error>(())
    /// ```
    pub fn next(
        &self,
        steps: &[&str],
        options: &NextOptions,
        stop: impl Fn() -> bool + Sync,
    ) -> Result<Advice, Error> {
        self.refuse_doubts()?;
        let position = self.position(steps, options.secret.as_deref())?;
        let mut advice = on_threads(options.threads, &stop, |meter| self.advise(&position, options, meter))?;
        if advice.cases == 0 && options.secret.is_none() {
            advice.corrections = self.corrections(position, steps);
        }
        Ok(advice)
    }

    /// The steps after the one that no case fits must fit too, as far as they can be read.
    fn corrections(&self, mut position: Position, steps: &[&str]) -> Vec<(usize, String, usize)> {
        let later = steps.chunks_exact(2).skip(position.moves.len() + position.skipped.len());
        let _ = later.into_iter().try_for_each(|step| position.play(step[0].trim(), step[1].trim()));
        position.corrections()
    }

    /// What a short search advises, for one who is playing.
    pub(super) fn way_on(&self, steps: &[String]) -> Result<Way, Error> {
        let position = self.position(&steps.iter().map(String::as_str).collect_vec(), None)?;
        let advice = self.advise(&position, &NextOptions::default(), &Meter::of_work(3_000_000_000))?;
        let over = |line: String, won| {
            Way::Over(Turn::Over { lines: [line].into_iter().chain(advice.likely_in_words()).collect(), won })
        };
        Ok(match (advice.ranking.first(), &advice.answer) {
            _ if advice.cases == 0 => {
                return Err(Diagnostic::new(
                    Code::BadOutcome,
                    "no case that fits the outcomes so far gives that",
                )
                .into());
            }
            (Some(Choice { question, prompt, setups, .. }), _) => {
                let (outcomes, is_measured) = position.prospects(question)?;
                let replies = if is_measured {
                    "a number".to_owned()
                } else {
                    some_of(outcomes.iter().map(|own| &own.0), 9)
                };
                let asked = self.puzzle.question(&Value::typed(question))?;
                let words =
                    prompt.clone().or(self.puzzle.gauge(&asked).map(|gauge| format!("{}?", gauge.name)));
                let words = words.unwrap_or_else(|| {
                    if self.puzzle.is_repair(&asked) {
                        format!("Do: {question}.")
                    } else {
                        format!("{question}?")
                    }
                });
                Way::Ask(
                    question.clone(),
                    format!("{} {words}  [{replies}]", setting_up(setups)).trim_start().to_owned(),
                )
            }
            (None, Some(_)) if position.is_hit() => over("That ends it.".to_owned(), true),
            (None, Some(answer)) => over(format!("The answer is {answer}."), true),
            (None, None) => over(
                format!("No way on is found without that test. Still possible: {}", advice.summary),
                false,
            ),
        })
    }

    /// Stops at the first step that no case fits.
    #[doc(hidden)]
    pub fn position(&self, steps: &[&str], secret: Option<&str>) -> Result<Position<'_>, Error> {
        let secret = secret.map(|name| self.case(name)).transpose()?;
        let steps = steps.iter().map(|text| Source::new("", text).text.trim().to_owned()).collect_vec();
        let width = if secret.is_some() { 1 } else { 2 };
        let (words, steps) = (&steps, steps.chunks(width));
        if steps.len() > limits::PATH_STEPS as usize {
            return Err(path_too_long().into());
        }
        let mut position = Position::new(&*self.puzzle);
        for (step, number) in steps.zip(1..) {
            let played = match (step, secret) {
                _ if position.now().cases.is_empty() => break,
                (_, Some(secret)) => position.play_against(&step[0], secret),
                ([question, outcome], _) => position.play(question, outcome),
                _ => Err(Diagnostic::new(Code::BadOutcome, format!("{} has no outcome", quote(&step[0])))
                    .hint("give each question and then its outcome, in quotes if they hold spaces")),
            };
            played.map_err(|mut error| match error.code() {
                Code::BadQuestion | Code::BadOutcome | Code::IllegalMove => {
                    error.0.message.insert_str(0, &format!("step {number}: "));
                    let split = (error.code() != Code::IllegalMove)
                        .then(|| split_question(&position, &words[(number - 1) * width..]));
                    match split.flatten() {
                        Some(whole) => {
                            error.hint(format!("if {} is one question, put it in quotes", quote(whole)))
                        }
                        None => error,
                    }
                    .into()
                }
                _ => self.placed(error),
            })?;
        }
        Ok(position)
    }

    fn advise(&self, position: &Position, options: &NextOptions, meter: &Meter) -> Result<Advice, Error> {
        let (puzzle, at, limit) = (&*self.puzzle, position.now(), self.file.limit);
        // A tree that states its own errors was grown for the fewest.
        let is_found =
            self.file.errors.as_ref().is_some_and(|errors| errors.is_found) && !puzzle.has_penalties();
        let objective = self.objective(options.objective.or(is_found.then_some(Objective::Errors)))?;
        let mut advice = self.advice_without_search(position, objective);
        if at.cases.is_empty() {
            return Ok(advice);
        }
        if self.is_risked(objective) && !position.is_hit() {
            return self.rank_risks(&mut advice, position, options, meter).map(|()| advice);
        } else if self.puzzle.has_odds() {
            return Ok(advice);
        }
        let reviewed = if options.review { position.moves.len() } else { 0 };
        let earliest = position.after(position.moves.len() - reviewed);
        self.refuse_too_many_answers(earliest.cases)?;
        self.refuse_too_many_lies(earliest)?;
        let skipped = &position.skipped[..];
        let searcher = if skipped.is_empty() {
            puzzle.searcher(options.memory, meter)
        } else {
            plain_without(puzzle, skipped, options.memory, meter)
        };
        let searcher = &*searcher.map_err(|error| self.placed(error))?;
        let ranker = Ranker { puzzle, searcher, limit, objective, skipped };

        let mut ranking = (!position.is_hit()).then(|| ranker.rank(at, options.top.max(1), meter));
        advice.review = options.review.then(|| self.review(position, &ranker, meter));
        let Some(ranking) = &mut ranking else { return Ok(advice) };
        ranker.polish(at, ranking, meter);
        advice.ranking = ranking.lines.iter().filter_map(|line| self.choice(at, line)).collect();
        (advice.objective, advice.within_limit) = (ranking.objective, ranking.within_limit);
        let is_over = is_named(puzzle, at);
        advice.status = match (ranking.is_exact, is_over || !advice.ranking.is_empty()) {
            (true, true) => Status::Optimal,
            (true, false) => Status::Impossible,
            (false, true) => Status::BestFound,
            (false, false) => Status::Unknown,
        };
        advice.reason = match advice.status {
            Status::Impossible => {
                let why = if !puzzle.laws().always_legal { "that the rules still allow " } else { "" };
                let aim = match (puzzle.hit(), puzzle.names()) {
                    (None, _) => "tell the answer",
                    (_, true) => "finish",
                    _ => "hit",
                };
                Some(format!(
                    "no strategy {why}is sure to {aim} from here{}",
                    oddball_search::confined(puzzle.scope())
                ))
            }
            _ => ranking.hunch.as_ref().map(|hunch| {
                format!(
                    "stopped before any strategy was found, but {} splits well",
                    quote(puzzle.show_question(hunch))
                )
            }),
        };
        Ok(advice)
    }

    fn advice_without_search(&self, position: &Position, objective: Objective) -> Advice {
        const SHOWN: usize = 20;
        let (puzzle, cases, taken) = (&*self.puzzle, position.now().cases, position.moves.len());
        let reason = cases.is_empty().then(|| {
            let Some(last) = position.moves.last() else { return "the puzzle has no case".to_owned() };
            let before = position.after(taken - 1).cases;
            format!(
                "no case fits after step {taken}, {} with {}; before it, {} did: {}{}",
                quote(puzzle.show_question(&last.question)),
                quote(&last.outcome),
                counted(before.len(), "case"),
                puzzle.show_cases(before),
                if last.is_measured { "; `tolerance` lets a reading be a little off" } else { "" }
            )
        });
        Advice {
            file: self.name().to_owned(),
            findings: self.findings.clone(),
            step: puzzle.step(),
            has_costs: puzzle.cost_unit().is_some(),
            scope: puzzle.scope(),
            limit: self.file.limit,
            objective,
            taken,
            cases: cases.len() as u64,
            left: cases.iter().take(SHOWN).map(|&case| puzzle.show_case(case)).collect(),
            summary: position.summary(),
            answer: position.answer(),
            status: if cases.is_empty() { Status::Impossible } else { Status::Optimal },
            reason,
            within_limit: Some(
                !cases.is_empty() && self.file.limit.is_none_or(|limit| taken <= limit as usize),
            ),
            ranking: Vec::new(),
            review: None,
            likely: self.likely(position.now()),
            shows_likely: puzzle.has_priors() || self.may_err(),
            is_past_errors: false,
            corrections: Vec::new(),
        }
    }

    /// The likeliest answers, with their chances. Against an opponent there are none.
    fn likely(&self, at: Situation) -> Vec<(String, f64)> {
        const MOST: usize = 20;
        let puzzle = &*self.puzzle;
        let whole = Some(puzzle.weight(at)).filter(|&whole| whole > 0 && puzzle.forks() != Forks::ByChoice);
        let by_answer = at
            .cases
            .iter()
            .copied()
            .take_while(|_| whole.is_some())
            .into_group_map_by(|&case| puzzle.true_answer(case).ok_or(case));
        let weighed = by_answer.into_iter().map(|(answer, cases)| {
            (Reverse(puzzle.weight(Situation { cases: &cases, ..at })), cases[0], answer)
        });
        let named = |(Reverse(weight), _, answer): (Reverse<u128>, _, Result<_, _>)| {
            (
                answer.map_or_else(|case| puzzle.show_case(case), |answer| puzzle.answer_text(&answer)),
                weight as f64 / whole.unwrap_or(1) as f64,
            )
        };
        weighed.k_smallest_by_key(MOST, |own| (own.0, own.1)).map(named).collect()
    }

    fn choice(&self, at: Situation, line: &Line) -> Option<Choice> {
        let (puzzle, question) = (&*self.puzzle, line.first.as_ref()?);
        let tally = line.tally(puzzle, at);
        Some(Choice {
            question: puzzle.show_question(question),
            prompt: puzzle.prompt(question),
            setups: puzzle.setups(at.path, question),
            worst: line.steps,
            total: tally.total,
            mean: tally.mean,
            worst_cost: puzzle.cost_unit().map(|unit| line.cost as f64 / unit as f64),
            mean_cost: tally.mean_cost,
            error_rate: None,
            risk: None,
            within_limit: line.fits(Limits::within(self.file.limit, at.path.len() as u32)),
        })
    }

    /// Goes from the last step to the first, as the earlier take longer and may use up the time.
    fn review(&self, position: &Position, ranker: &Ranker, meter: &Meter) -> Vec<Reviewed> {
        let judge = |(taken, given): (usize, &Move)| {
            let at = position.after(taken);
            let comparison = ranker.compare(at, &given.question, meter);
            let scores = comparison.asked.as_ref().zip(comparison.best.as_ref());
            let loss = scores.map(|(asked, best)| {
                asked.score(ranker.objective).saturating_sub(best.score(ranker.objective))
            });
            let better = comparison.best.and_then(|best| best.first);
            Reviewed {
                question: self.puzzle.show_question(&given.question),
                outcome: given.outcome.clone(),
                cases: position.after(taken + 1).cases.len() as u64,
                loss: loss.map(|loss| ranker.in_units(at, loss)),
                better: better
                    .filter(|_| loss != Some(0) || comparison.loses_limit)
                    .map(|better| self.puzzle.show_question(&better)),
                loses_limit: comparison.loses_limit,
                is_exact: comparison.is_exact,
            }
        };
        let mut review = position.moves.iter().enumerate().rev().map(judge).collect_vec();
        review.reverse();
        review
    }
}

/// The longest question that the first few of these words make together, as when a shell has split it.
fn split_question(position: &Position, words: &[String]) -> Option<String> {
    const MOST_WORDS: usize = 30;
    let mut joined = (2..=words.len().min(MOST_WORDS)).rev().map(|count| words[..count].join(" "));
    joined.find(|question| position.prospects(question).is_ok())
}
