//! A puzzle that a user of the library defines. It is tabulated at once, so only that step is generic, and
//! nothing that the user's code does later can shake a proof.

use std::fmt::Display;

use fastrand::Rng;
use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::limits;
use oddball_base::text::{Names, counted, quote, suggest};
use oddball_rules::{
    Amount, Answer, Case, Ending, Judgement, Laws, Model, Notation, Outcome, Question, Rules, Seen,
    Situation, Step, Vocabulary, observe_each, sums_fit,
};
use oddball_search::{
    Atom, Choices, Meter, Questions, Scorer, Searchable, Searcher, Stopped, Tabulable, Tabulator, Vary,
    listed_choices, other_than,
};

/// A puzzle of your own: something is hidden, and questions narrow it down until the answer is known.
///
/// Give it to [`Loader::kind`](crate::Loader::kind), and files of that kind can be checked, solved, fuzzed
/// and drawn. A file spells each term as it displays, so different terms must display differently.
///
/// ```
/// use oddball::{Loader, Puzzle, SolveOptions};
///
/// struct Number(u32);
///
/// impl Puzzle for Number {
///     type Case = u32;
///     type Question = u32;
///     type Outcome = &'static str;
///     type Answer = u32;
///
///     fn cases(&self) -> Vec<u32> { (1..=self.0).collect() }
///     fn questions(&self) -> Vec<u32> { (1..self.0).collect() }
///     fn outcome(&self, mark: &u32, number: &u32) -> &'static str { if number > mark { "above" } else { "not" } }
///     fn answer(&self, number: &u32) -> u32 { *number }
/// }
///
/// let loader = Loader::default().kind("number", &["most"], |settings| Ok(Number(settings.value("most")?.unwrap_or(10))));
/// let solution = loader.parse("puzzle: {kind: number, most: 16}")?.solve(&SolveOptions::default(), || false)?;
/// assert_eq!(solution.report().worst(), 4);
/// # Ok::<(), oddball::Error>(())
/// ```
pub trait Puzzle {
    /// One possibility for what is hidden.
    type Case: Display;
    /// Something that may be asked.
    type Question: Display;
    /// What asking shows.
    type Outcome: Display + PartialEq;
    /// What must be found. Cases with one answer need not be told apart.
    type Answer: Display + PartialEq;

    /// Every case: at most 2^24.
    fn cases(&self) -> Vec<Self::Case>;

    /// Every question, in the order in which ties are broken. With the cases they make at most 2^27 pairs.
    fn questions(&self) -> Vec<Self::Question>;

    /// What `question` shows if `case` is the hidden one.
    fn outcome(&self, question: &Self::Question, case: &Self::Case) -> Self::Outcome;

    /// The answer that is right for `case`.
    fn answer(&self, case: &Self::Case) -> Self::Answer;

    /// How likely `case` is, on any scale. If these differ, `solve` minimises the mean by default.
    fn weight(&self, _case: &Self::Case) -> u64 {
        1
    }

    /// What `question` costs each time that it is asked.
    fn cost(&self, _question: &Self::Question) -> u64 {
        1
    }
}

const MOST_CELLS: u64 = 1 << 27;

#[derive(Default)]
pub struct Defined {
    cases: Names,
    questions: Names,
    answers: Names,
    /// For each case.
    classes: Vec<u32>,
    weights: Vec<Amount>,
    /// For each question: its outcomes, the one that each case shows, and its cost.
    columns: Vec<(Names, Vec<Outcome>, Amount)>,
    tabulator: Tabulator,
}

impl Defined {
    pub fn of(puzzle: &impl Puzzle) -> Result<Self, Diagnostic> {
        let (cases, questions) = (puzzle.cases(), puzzle.questions());
        if cases.len() as u64 > limits::CASES || cases.len() as u64 * questions.len() as u64 > MOST_CELLS {
            let what = "the puzzle has more than 2^24 cases, or 2^27 pairs of a case and a question";
            return Err(Diagnostic::too_large(what, "make the puzzle smaller"));
        }
        let (answers, classes) = numbered(cases.iter().map(|case| puzzle.answer(case)), "answers")?;
        let column = |question| {
            let (names, cells) =
                numbered(cases.iter().map(|case| puzzle.outcome(question, case)), "outcomes")?;
            Ok((names, cells, puzzle.cost(question).into()))
        };
        let defined = Self {
            cases: distinct(&mut cases.iter().map(ToString::to_string), "cases")?,
            questions: distinct(&mut questions.iter().map(ToString::to_string), "questions")?,
            weights: cases.iter().map(|case| puzzle.weight(case).into()).collect(),
            columns: questions.iter().map(column).collect::<Result<_, Diagnostic>>()?,
            answers,
            classes,
            tabulator: Tabulator::default(),
        };
        match (defined.weights.iter().sum(), defined.columns.iter().map(|column| column.2).sum()) {
            (0, _) => Err(Diagnostic::new(Code::BadPuzzle, "the puzzle has no case of any weight")),
            (weight, cost) if sums_fit(weight, cost) => Ok(defined),
            _ => {
                Err(Diagnostic::too_large("the weights and costs are too large to add up", "scale them down"))
            }
        }
    }
}

/// The names of some values, and for each value the number of its name.
fn numbered<T: Display + PartialEq>(
    values: impl Iterator<Item = T>,
    what: &str,
) -> Result<(Names, Vec<u32>), Diagnostic> {
    let (mut names, mut firsts, mut numbers) = (Names::default(), Vec::new(), Vec::new());
    for value in values {
        let number = names.intern(value.to_string().trim());
        match firsts.get(number as usize) {
            Some(first) if *first != value => return Err(alike(what, names.name(number))),
            Some(_) => {}
            None => firsts.push(value),
        }
        numbers.push(number);
    }
    Ok((names, numbers))
}

fn distinct(texts: &mut dyn Iterator<Item = String>, what: &str) -> Result<Names, Diagnostic> {
    let mut names = Names::default();
    match texts.zip(0..).find(|(text, number)| names.intern(text.trim()) != *number) {
        Some((text, _)) => Err(alike(what, &text)),
        None => Ok(names),
    }
}

fn alike(what: &str, text: &str) -> Diagnostic {
    Diagnostic::new(Code::BadPuzzle, format!("two {what} of the puzzle display as {}", quote(text)))
        .hint("list each once, and make their `Display` tell them apart")
}

fn find(names: &Names, value: &Value, code: Code, what: &str) -> Result<Question, Diagnostic> {
    let text = value.text(code, what)?;
    let unknown =
        || value.error(code, format!("{} is not {what}", quote(text))).hint(suggest(text, names.iter()));
    names.find(text).map(Into::into).ok_or_else(unknown)
}

impl Rules for Defined {
    fn cases(&self) -> u32 {
        self.cases.len()
    }

    fn list_questions(&self, _: &Meter) -> Result<Vec<Question>, Diagnostic> {
        Ok((0..self.questions.len()).map(Question::from).collect())
    }

    fn history(&self, _: Situation) -> Option<Vec<u32>> {
        None
    }

    fn observe(&self, at: Situation, question: &Question, seen: &mut Seen) -> Result<(), Diagnostic> {
        let cells = &self.columns[question.number() as usize].1;
        observe_each(at, seen, |case| cells[case as usize])
    }

    fn class(&self, case: Case) -> u32 {
        self.classes[case as usize]
    }

    fn ending(&self, case: Case) -> Ending {
        Ending::Name(self.class(case).into())
    }

    fn judge(&self, answer: &Answer, case: Case) -> Judgement {
        (answer.number() == self.class(case)).into()
    }

    fn weight(&self, at: Situation) -> Amount {
        at.cases.iter().map(|&case| self.weights[case as usize]).sum()
    }

    fn has_priors(&self) -> bool {
        self.weights.iter().any(|&weight| weight != self.weights[0])
    }

    fn cost(&self, _: &[Step], question: &Question) -> Amount {
        self.columns[question.number() as usize].2
    }

    fn cost_unit(&self) -> Option<Amount> {
        self.columns.iter().any(|column| column.2 != 1).then_some(1)
    }
}

impl Model for Defined {
    fn laws(&self) -> Laws {
        Laws::ALL
    }

    fn branching(&self) -> u32 {
        self.columns.iter().map(|column| column.0.len()).max().unwrap_or(1)
    }
}

impl Notation for Defined {
    fn vocabulary(&self) -> &'static Vocabulary {
        &Vocabulary::ASK
    }

    fn describe(&self) -> String {
        let (cases, answers) = (counted(self.cases(), "case"), counted(self.answers.len(), "answer"));
        format!("{cases} with {answers}, and {}", counted(self.questions.len(), "question"))
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        find(&self.questions, value, Code::BadQuestion, "a question")
    }

    fn outcomes(&self, question: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
        let Some(question) = question else { return Ok(Vec::new()) };
        let names = &self.columns[question.number() as usize].0;
        // An outcome that is spelt like a key of a node is written after `is`.
        let after_is = || text.strip_prefix("is ").and_then(|name| names.find(name.trim_matches('\'')));
        names
            .find(text)
            .or_else(after_is)
            .map(|outcome| vec![outcome])
            .ok_or_else(|| suggest(text, names.iter()))
    }

    fn answer(&self, value: &Value) -> Result<Answer, Diagnostic> {
        find(&self.answers, value, Code::BadAnswer, "an answer")
    }

    fn case(&self, text: &str) -> Result<Case, String> {
        self.cases
            .find(text)
            .ok_or_else(|| format!("{} is not a case; {}", quote(text), suggest(text, self.cases.iter())))
    }

    fn owns(&self, word: &str) -> bool {
        self.answers.find(word).is_some()
    }

    fn show_question(&self, question: &Question) -> String {
        self.questions.name(question.number()).to_owned()
    }

    fn show_outcome(&self, question: &Question, outcome: Outcome) -> String {
        self.columns[question.number() as usize].0.name(outcome).to_owned()
    }

    fn show_answer(&self, answer: &Answer) -> Vec<String> {
        vec![self.answers.name(answer.number()).to_owned()]
    }

    fn show_case(&self, case: Case) -> String {
        self.cases.name(case).to_owned()
    }
}

impl Searchable for Defined {
    fn offer_questions(&self, scorer: &mut Scorer) -> Result<(), Diagnostic> {
        scorer.try_all(&mut (0..self.questions.len()).map(Question::from))
    }

    fn searcher(&self, memory: usize, meter: &Meter) -> Result<Box<dyn Searcher + '_>, Diagnostic> {
        self.tabulator.searcher(self, memory, meter)
    }
}

impl Choices for Defined {
    fn choices<'a>(&'a self, _: Situation, meter: &'a Meter) -> Result<Questions<'a>, Stopped> {
        listed_choices(self, meter)
    }
}

impl Tabulable for Defined {
    /// All that is known of a case's shape is how it displays: as words, or as one word of symbols.
    fn hidden(&self, case: Case, atoms: &mut Vec<Atom>) {
        let words =
            |case| self.cases.name(case).split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
        let is_code = |case| words(case).map(str::len).eq([self.cases.name(0).len()]);
        let spelt = |word: &str| word.bytes().fold(0, |value: i64, byte| value << 8 | i64::from(byte));
        let values: Vec<i64> = if is_code(case) && is_code(self.cases.len() - 1) {
            self.cases.name(case).chars().map(|symbol| u32::from(symbol).into()).collect()
        } else {
            words(case).map(|word| word.parse().unwrap_or_else(|_| spelt(word))).collect()
        };
        atoms.extend(values.into_iter().zip(0..).map(|(value, position)| Atom {
            variable: 0,
            position,
            value,
        }));
    }
}

impl Vary for Defined {
    fn nudge(&self, question: &Question, rng: &mut Rng) -> Option<Question> {
        other_than(question.number(), self.questions.len(), rng).map(Question::from)
    }
}
