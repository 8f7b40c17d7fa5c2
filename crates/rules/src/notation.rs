//! How a kind's terms are read and printed.

use oddball_base::diagnostic::{Code, Diagnostic};
use oddball_base::document::Value;
use oddball_base::number::Number;
use oddball_base::text::{Names, with_more};

use crate::characters::Characters;
use crate::{Answer, Band, Board, Case, Cut, Mark, Model, Outcome, Piece, Question, Step};

/// The law, tested for every kind: whatever is shown reads back as the same thing.
pub trait Notation: Model {
    fn vocabulary(&self) -> &'static Vocabulary;

    fn verb(&self) -> &'static str {
        self.vocabulary().verb
    }

    fn step(&self) -> &'static str {
        self.vocabulary().step
    }

    /// The puzzle in one line, with every convention that a proof depends on.
    fn describe(&self) -> String;

    /// What must be said along with any verdict.
    fn caveat(&self) -> Option<&'static str> {
        None
    }

    /// Empty if the user has not said.
    fn unit_of_costs(&self) -> &str {
        ""
    }

    /// Those of a table, in the order of [`Model::test_of`].
    fn test_names(&self) -> Option<&Names> {
        None
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic>;

    /// What follows `do`.
    fn repair(&self, value: &Value) -> Result<Question, Diagnostic> {
        let error = value.error(Code::BadQuestion, "this puzzle has no repairs");
        Err(error
            .hint(format!("write `{}:`; or in a table, set `repair` to the column of cures", self.verb())))
    }

    fn is_repair(&self, _question: &Question) -> bool {
        false
    }

    /// The question as the keys of its branches shape it, where they say what its outcomes are: the bands
    /// of a measurement, say. Some of `keys` may be no outcomes at all.
    fn keyed(&self, question: Question, _keys: &[&str]) -> Question {
        question
    }

    /// The outcomes that one spelling stands for, or a hint. The question is absent if it was unreadable.
    fn outcomes(&self, question: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String>;

    fn answer(&self, value: &Value) -> Result<Answer, Diagnostic> {
        Err(value.error(Code::BadNode, "this puzzle ends with a guess, not an answer").hint("write `guess:`"))
    }

    /// The case that `text` names, or what is wrong with it.
    fn case(&self, text: &str) -> Result<Case, String>;

    /// Whether `word` is one of the puzzle's own answers or guesses, so that it cannot be a bare keyword.
    fn owns(&self, _word: &str) -> bool {
        false
    }

    /// A keyword that spares the user writing a branch which is the image of its sibling.
    fn image(&self) -> Option<Image> {
        None
    }

    fn show_question(&self, question: &Question) -> String;

    fn show_outcome(&self, question: &Question, outcome: Outcome) -> String;

    /// The user's own words for a question. With a [`gauge`](Self::gauge), they ask for the number.
    fn prompt(&self, _question: &Question) -> Option<String> {
        None
    }

    /// Every prompt, with the term of the question that it stands for.
    fn prompts(&self) -> Vec<(String, String)> {
        Vec::new()
    }

    /// What must be done before `question` can be asked, and has not been on `path`.
    fn setups(&self, _path: &[Step], _question: &Question) -> Vec<String> {
        Vec::new()
    }

    /// What a question measures, if its outcome follows from a number that is measured once on a path.
    fn gauge(&self, _question: &Question) -> Option<Gauge<'_>> {
        None
    }

    /// The numbers that give an outcome of a question with a gauge.
    fn band(&self, _question: &Question, _outcome: Outcome) -> Band {
        Band::ALL
    }

    /// Each unit in which a question's gauge can be read, with the power of ten that leads to its own.
    fn units(&self, _question: &Question) -> Vec<(String, i32)> {
        Vec::new()
    }

    /// The numbers that a case can give for a question's gauge.
    fn expected(&self, _question: &Question, _case: Case) -> Band {
        Band::ALL
    }

    /// The numbers, rising, that the cases give for a question's gauge, or at which their ranges end.
    fn landmarks(&self, _question: &Question) -> &[Number] {
        &[]
    }

    /// The question that parts the gauge of this name at `cuts`, with its outcomes in rising order. Without
    /// cuts it is for [`keyed`](Self::keyed) to shape. The rules may allow only one cut at a time.
    fn parting(&self, _gauge: &str, _cuts: &[Cut]) -> Option<(Question, Vec<Outcome>)> {
        None
    }

    /// If it is a table whose rows are named.
    fn characters(&self) -> Option<&dyn Characters> {
        None
    }

    /// The number that a person has read off a question's gauge, or what is wrong with the text.
    fn measured(&self, _question: &Question, _text: &str) -> Result<Number, String> {
        Err(String::new())
    }

    /// How [`Model::capacity`] comes about, unless that is plain from the number of outcomes.
    fn why_capacity(&self, _steps: u32) -> Option<String> {
        None
    }

    /// Why no strategy can exist, if that is plain without a search.
    fn hopeless(&self) -> Option<String> {
        None
    }

    /// An answer is a list only where it names several rows that nothing separates.
    fn show_answer(&self, _answer: &Answer) -> Vec<String> {
        Vec::new()
    }

    fn show_case(&self, case: Case) -> String;

    /// A question with its outcome, as one step of a replay.
    fn show_step(&self, question: &Question, outcome: Outcome) -> String {
        format!("{}: {}", self.show_question(question), self.show_outcome(question, outcome))
    }

    /// The same in the replay of one case, for which the outcome may be a lie.
    fn show_step_of(&self, _case: Case, question: &Question, outcome: Outcome) -> String {
        self.show_step(question, outcome)
    }

    /// The cases still possible, briefly. They come sorted.
    fn show_cases(&self, cases: &[Case]) -> String {
        self.list_cases(cases)
    }

    fn list_cases(&self, cases: &[Case]) -> String {
        let names: Vec<String> = cases.iter().take(8).map(|&case| self.show_case(case)).collect();
        let separator = if names.iter().any(|name| name.contains(',')) { "; " } else { ", " };
        with_more(names.join(separator), cases.len() - names.len())
    }

    /// A closing line for a replay that ends with `cases` still possible.
    fn show_ending(&self, _cases: &[Case]) -> Option<String> {
        None
    }

    /// What a person is told along with the answer, such as a remedy, when `cases` are left.
    fn remarks(&self, _cases: &[Case]) -> Vec<String> {
        Vec::new()
    }

    /// The question in a box of a picture. It reads back too.
    fn label_question(&self, question: &Question) -> String {
        self.show_question(question)
    }

    /// The cases, which come sorted, in a box of a picture; `None` unless a few words name them all.
    fn label_cases(&self, cases: &[Case]) -> Option<String> {
        (cases.len() <= 6).then(|| self.show_cases(cases))
    }

    fn board(&self) -> Board {
        Board::List
    }

    fn question_piece(&self, _question: &Question) -> Option<Piece> {
        None
    }

    /// Only where the board shows the cases that are left.
    fn case_piece(&self, _case: Case) -> Option<Piece> {
        None
    }

    fn marks(&self, _outcome: Outcome) -> Vec<Mark> {
        Vec::new()
    }

    /// Which way an outcome points on the board, as -1, 0 or 1 to the right and upward. On scales, it points
    /// to the pan that sinks.
    fn bearing(&self, _outcome: Outcome) -> Option<[i8; 2]> {
        None
    }

    /// An answer on one line.
    fn answer_text(&self, answer: &Answer) -> String {
        self.show_answer(answer).join(" or ")
    }
}

/// Something that is measured. Questions with equal gauges are settled by one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gauge<'p> {
    pub name: &'p str,
    /// Empty if there is none.
    pub unit: &'p str,
}

impl Gauge<'_> {
    /// A band with the unit.
    pub fn show(self, band: Band) -> String {
        if self.unit.is_empty() || band == Band::ALL {
            band.to_string()
        } else {
            format!("{band} {}", self.unit)
        }
    }
}

/// The words of a kind that do not depend on its settings.
pub struct Vocabulary {
    /// The key that asks a question, though `ask` always works; and for editors, what its value is.
    pub verb: &'static str,
    pub help: &'static str,
    /// What one step is called.
    pub step: &'static str,
    /// The names that `rule` accepts beyond those that every kind has.
    pub rules: &'static [&'static str],
}

impl Vocabulary {
    pub const ASK: Self = Self {
        verb: "ask",
        help: "A column, a statement, or any other question.",
        step: "question",
        rules: &[],
    };
    pub const GUESS: Self =
        Self { verb: "guess", help: "A cell, a code or a word.", step: "guess", rules: &[] };
}

/// A symmetry of the puzzle that is its own inverse and leaves the questions as they are. As the value of a
/// branch, its keyword stands for the branch of the opposite outcome with the symmetry applied throughout.
#[derive(Clone, Copy)]
pub struct Image {
    pub keyword: &'static str,
    pub outcome: fn(Outcome) -> Outcome,
    pub answer: fn(&Answer) -> Answer,
    /// The branches whose outcome has an opposite, in words.
    pub branches: &'static str,
    /// What the puzzle would have to be, if with its settings the symmetry does not hold.
    pub needs: Option<&'static str>,
}
