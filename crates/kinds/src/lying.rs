//! `lies`: any puzzle that ends by naming, with up to so many false outcomes on each path.
//!
//! The hidden cases stay as they are. One that has lies left on a path can show every outcome of the next
//! question, and one that has none shows its own. All else is the truthful puzzle's.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use fastrand::Rng;
use oddball_base::diagnostic::{Diagnostic, Error};
use oddball_base::document::Value;
use oddball_base::limits;
use oddball_base::number::Number;
use oddball_base::text::counted;
use oddball_rules::{
    Amount, Answer, Band, Board, Case, Cut, Ending, Forks, Form, Gauge, Image, Judgement, Laws, Mark, Model,
    Notation, Outcome, Piece, Question, RelativeKey, Rules, Seen, Setting, Settings, Situation, Step,
    Vocabulary, whole_number,
};
use oddball_search::{
    AnyPuzzle, Choices, Designer, Lies, Limits, Matrix, Meter, Questions, Relabelling, Scorer, Searchable,
    Searcher, Source, Space, Stopped, Swap, Vary, Volumes, listed_choices, refuse_if_too_large, searcher,
    suspects, telling,
};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A kind that lists this among its settings can lie.
pub const LIES: Setting =
    Setting { spellings: &["lies"], form: Form::Scalar, help: "How many outcomes on a path may be false." };

/// The search under lies counts answers, and takes any question to be worth just what it tells.
const NO_LIES: [&str; 6] = ["penalty", "repair", "last resort", "needs", "inapplicable", "any answer"];

struct Lying {
    truthful: Box<dyn AnyPuzzle>,
    lies: u32,
    /// Those of the questions lately asked, as finding them takes a pass over all the cases.
    outcomes: Mutex<FxHashMap<Question, Arc<[Outcome]>>>,
    matrix: OnceLock<Matrix>,
}

pub fn lies(settings: &Settings) -> Result<u64, Diagnostic> {
    settings.get("lies").map_or(Ok(0), |value| whole_number(value, 0))
}

/// The puzzle with the lies that its settings allow, if any.
pub fn with_lies(truthful: Box<dyn AnyPuzzle>, settings: &mut Settings) -> Result<Arc<dyn AnyPuzzle>, Error> {
    let lies = lies(settings)?;
    let refusal = match () {
        () if lies == 0 => return Ok(truthful.into()),
        () if let Some(key) = NO_LIES
            .into_iter()
            .find(|&key| settings.get(key).is_some())
            .or(truthful.moves().then_some("then")) =>
        {
            settings
                .error("lies", format!("`lies` cannot be combined with `{key}`"))
                .hint("drop one of the two")
        }
        () if truthful.hit().is_some() => settings
            .error("lies", "`lies` cannot be combined with `hit`")
            .hint("drop `hit`, so that the puzzle ends by naming the answer"),
        () if truthful.forks() != Forks::Never => settings
            .error("lies", "`lies` needs cases that have one true outcome for each question")
            .hint("drop `lies`, or give each cell one value"),
        () if lies > limits::LIES => {
            settings.too_large("lies", "more than 100 outcomes may be false", "lower `lies`")
        }
        () => return Ok(Arc::new(Lying::new(truthful, lies as u32))),
    };
    Err(refusal.into())
}

impl Lying {
    fn new(truthful: Box<dyn AnyPuzzle>, lies: u32) -> Self {
        Self { truthful, lies, outcomes: Mutex::default(), matrix: OnceLock::new() }
    }

    /// What a liar can show.
    fn any_outcome(&self, question: &Question) -> Result<Arc<[Outcome]>, Diagnostic> {
        let mut known = self.outcomes.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(outcomes) = known.get(question) {
            return Ok(outcomes.clone());
        }
        let (cases, mut seen) = (Vec::from_iter(0..self.cases()), Vec::new());
        self.truthful.observe(Situation { cases: &cases, path: &[] }, question, &mut seen)?;
        let outcomes: Arc<[Outcome]> = self.outcomes_of(question, &seen).into();
        if known.len() * cases.len() > 1 << 24 {
            known.clear();
        }
        known.insert(question.clone(), outcomes.clone());
        Ok(outcomes)
    }

    fn space(&self, meter: &Meter) -> Result<Lies<'_>, Diagnostic> {
        let source = match (self.designer(), self.matrix.get()) {
            (Some(designer), _) => Source::Designed(designer),
            (_, Some(matrix)) => Source::Listed(matrix),
            (None, None) => {
                let matrix = Matrix::whole(&*self.truthful, self.list_questions(meter)?, meter)?;
                meter.tick(0).map_err(|_| Diagnostic::stopped())?;
                let matrix = matrix.ok_or_else(|| {
                    let what = "the questions are too many to try on every case";
                    Diagnostic::too_large(what, "allow fewer questions, or make the puzzle smaller")
                })?;
                Source::Listed(self.matrix.get_or_init(|| matrix))
            }
        };
        Ok(Lies::new(&*self.truthful, self.lies, source))
    }
}

/// Methods that the truthful puzzle answers. Clippy names any that a trait gains and that is not listed.
macro_rules! truthfully {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {
        $(fn $name(&self, $($argument: $type),*) -> $result {
            self.truthful.$name($($argument),*)
        })*
    };
}

#[deny(clippy::missing_trait_methods)]
impl Rules for Lying {
    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let (any, mut truths) = (self.any_outcome(question)?, Vec::new());
        self.truthful.observe(Situation { path: &[], ..at }, question, &mut truths)?;
        for (suspect, truth) in suspects(&*self.truthful, self.lies, at)?.into_iter().zip(truths) {
            match suspect.lies {
                0 => seen.push(truth),
                _ if seen.len() > limits::ARRIVALS / 4 => {
                    let what = "the cases can show more than 2^25 outcomes of one question between them";
                    return Err(Diagnostic::too_large(what, "make the puzzle smaller"));
                }
                _ => seen.extend(any.iter().map(|&outcome| (outcome, suspect.case))),
            }
        }
        Ok(())
    }

    fn forks(&self) -> Forks {
        Forks::ByChoice
    }

    fn history(&self, at: Situation) -> Option<Vec<u32>> {
        Some([self.lies_left(at), self.truthful.history(at).unwrap_or_default()].concat())
    }

    fn lies_left(&self, at: Situation) -> Vec<u32> {
        suspects(&*self.truthful, self.lies, at)
            .unwrap_or_default()
            .iter()
            .map(|suspect| suspect.lies)
            .collect()
    }

    truthfully! {
            fn cases() -> u32;
            fn list_questions(meter: &Meter) -> Result<Vec<Question>, Diagnostic>;
            fn list_unlike(cases: &[Case], labels: &[u32]) -> Option<Result<Vec<Question>, Diagnostic>>;
            fn shares_answers() -> bool;
            fn states() -> u32;
    fn names() -> bool;
    fn has_penalties() -> bool;
    fn objection(at: Situation, question: &Question) -> Option<String>;
            fn cost(path: &[Step], question: &Question) -> Amount;
            fn cost_unit() -> Option<Amount>;
            fn moves() -> bool;
            fn step_on(case: Case, step: &Step, next: &mut Vec<Case>) -> Result<(), Diagnostic>;
            fn weight(at: Situation) -> Amount;
            fn has_priors() -> bool;
            fn hit() -> Option<Outcome>;
            fn judge(answer: &Answer, case: Case) -> Judgement;
            fn penalty(answer: &Answer, case: Case) -> Number;
        fn true_answer(case: Case) -> Option<Answer>;
        fn list_answers() -> Vec<Answer>;
        fn has_odds() -> bool;
        fn chances(at: Situation, step: &Step) -> Result<Vec<Number>, Diagnostic>;
            fn class(case: Case) -> u32;
            fn ending(case: Case) -> Ending;
            fn settled(at: Situation) -> bool;
            fn ending_of(cases: &[Case]) -> Ending;
            fn relative_keys() -> &'static [RelativeKey];
        }
}

#[deny(clippy::missing_trait_methods)]
impl Model for Lying {
    fn capacity(&self, steps: u32) -> u64 {
        Volumes::new(self.branching(), self.lies).capacity(steps)
    }

    truthfully! {
                fn laws() -> Laws;
                fn branching() -> u32;
    fn has_no_end() -> bool;
    fn test_of(question: &Question) -> Option<u32>;
    fn is_independent(question: &Question) -> bool;
        fn least_cost(question: &Question) -> Amount;
                fn outcomes_of(question: &Question, seen: &Seen) -> Vec<Outcome>;
                fn weights_by_answer(at: Situation, weights: &mut SmallVec<[Amount; 32]>) -> ();
                fn answers(cases: &[Case]) -> usize;
                fn answers_apart(cases: &[Case]) -> usize;
            }
}

#[deny(clippy::missing_trait_methods)]
impl Notation for Lying {
    fn describe(&self) -> String {
        format!("{}; up to {} may be false", self.truthful.describe(), counted(self.lies, "outcome"))
    }

    fn show_step_of(&self, case: Case, question: &Question, outcome: Outcome) -> String {
        let mut seen = Vec::new();
        let observed = self.truthful.observe(Situation { cases: &[case], path: &[] }, question, &mut seen);
        let is_false = observed.is_ok() && seen != [(outcome, case)];
        self.show_step(question, outcome) + if is_false { " (a lie)" } else { "" }
    }

    /// Each question measures afresh, so no one number settles several.
    fn gauge(&self, _: &Question) -> Option<Gauge<'_>> {
        None
    }

    fn characters(&self) -> Option<&dyn oddball_rules::characters::Characters> {
        None
    }

    fn test_names(&self) -> Option<&oddball_base::text::Names> {
        None
    }

    fn why_capacity(&self, _: u32) -> Option<String> {
        None
    }

    fn parting(&self, _: &str, _: &[Cut]) -> Option<(Question, Vec<Outcome>)> {
        None
    }

    fn prompt(&self, question: &Question) -> Option<String> {
        self.truthful.prompt(question).filter(|_| self.truthful.gauge(question).is_none())
    }

    truthfully! {
        fn setups(path: &[Step], question: &Question) -> Vec<String>;
        fn prompts() -> Vec<(String, String)>;
        fn landmarks(question: &Question) -> &[Number];
        fn units(question: &Question) -> Vec<(String, i32)>;
        fn expected(question: &Question, case: Case) -> Band;
        fn band(question: &Question, outcome: Outcome) -> Band;
        fn measured(question: &Question, text: &str) -> Result<Number, String>;
        fn hopeless() -> Option<String>;
        fn repair(value: &Value) -> Result<Question, Diagnostic>;
        fn is_repair(question: &Question) -> bool;
        fn caveat() -> Option<&'static str>;
        fn unit_of_costs() -> &str;
        fn vocabulary() -> &'static Vocabulary;
        fn verb() -> &'static str;
        fn step() -> &'static str;
        fn question(value: &Value) -> Result<Question, Diagnostic>;
        fn outcomes(question: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String>;
        fn answer(value: &Value) -> Result<Answer, Diagnostic>;
        fn case(text: &str) -> Result<Case, String>;
        fn owns(word: &str) -> bool;
        fn image() -> Option<Image>;
        fn show_question(question: &Question) -> String;
        fn show_outcome(question: &Question, outcome: Outcome) -> String;
        fn show_answer(answer: &Answer) -> Vec<String>;
        fn show_case(case: Case) -> String;
        fn show_step(question: &Question, outcome: Outcome) -> String;
        fn show_cases(cases: &[Case]) -> String;
        fn list_cases(cases: &[Case]) -> String;
        fn show_ending(cases: &[Case]) -> Option<String>;
        fn remarks(cases: &[Case]) -> Vec<String>;
        fn label_question(question: &Question) -> String;
        fn label_cases(cases: &[Case]) -> Option<String>;
        fn board() -> Board;
        fn question_piece(question: &Question) -> Option<Piece>;
        fn case_piece(case: Case) -> Option<Piece>;
        fn marks(outcome: Outcome) -> Vec<Mark>;
        fn bearing(outcome: Outcome) -> Option<[i8; 2]>;
        fn keyed(question: Question, keys: &[&str]) -> Question;
        fn answer_text(answer: &Answer) -> String;
    }
}

impl Searchable for Lying {
    /// The sizes of the parts say little while every case is in all of them, so each rule goes by volume.
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        let (at, meter) = (scorer.situation, Meter::new(scorer.stop, 1));
        let space = self.space(&meter)?;
        refuse_if_too_large(&*self.truthful, self.lies, at)?;
        scorer.book(at.cases.len() as u64 * self.matrix.get().map_or(100, |all| all.columns.len() as u64))?;
        if let Some(chosen) = space.greedy(&space.state(at), Limits::ANY, &meter) {
            scorer.offer(&[1, 1], 0, || space.question(at, &chosen));
        }
        meter.tick(0).map_err(|_| Diagnostic::stopped())
    }

    fn tabular(&self) -> Option<&dyn oddball_search::rows::Tabular> {
        None
    }

    fn truthful(&self) -> Option<(&dyn Searchable, u32)> {
        Some((&*self.truthful, self.lies))
    }

    fn searcher(&self, memory: usize, meter: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        Ok(searcher(self, self.space(meter)?, memory))
    }

    truthfully! {
        fn designer() -> Option<&dyn Designer>;
        fn prepare(meter: &Meter) -> Result<(), Diagnostic>;
        fn scope() -> Option<&'static str>;
    }
}

impl Choices for Lying {
    /// Cases that are alike to the truthful puzzle may differ in their lies, so its symmetries are of no use.
    fn choices<'a>(&'a self, at: Situation, meter: &'a Meter) -> Result<Questions<'a>, Stopped> {
        let Some(designer) = self.designer() else { return listed_choices(self, meter) };
        let mut suspects = suspects(&*self.truthful, self.lies, at).map_err(|_| Stopped)?;
        suspects.sort_unstable();
        let volumes = Volumes::new(self.branching(), self.lies);
        let room = volumes.room(u32::MAX, volumes.least_steps(&suspects));
        Ok(telling(designer, &*self.truthful, vec![suspects], room, meter))
    }
}

impl Vary for Lying {
    fn easier(&self) -> Vec<(&'static str, Box<dyn AnyPuzzle>)> {
        let lying =
            |(condition, easier)| (condition, Box::new(Self::new(easier, self.lies)) as Box<dyn AnyPuzzle>);
        self.truthful.easier().into_iter().map(lying).collect()
    }

    truthfully! {
        fn nudge(question: &Question, rng: &mut Rng) -> Option<Question>;
        fn reversed(question: &Question) -> Option<(Question, Swap)>;
        fn relabelling(rng: &mut Rng) -> Option<Relabelling<'_>>;
    }
}
