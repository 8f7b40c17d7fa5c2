//! Columns, values and rows as text.

use itertools::Itertools;

use super::Table;
use crate::diagnostic::{Code, Diagnostic};
use crate::document::Value;
use crate::kinds::Kind;
use crate::puzzle::{Answer, Case, Model, Notation, Outcome, Question, Vocabulary};
use crate::text::{counted, keyword, quote, some_of, suggest};

impl Table {
    /// The cases of the rows with this name.
    fn cases_named(&self, name: u32) -> impl Iterator<Item = Case> {
        let rows = self.rows_named[name as usize].iter();
        rows.flat_map(|&row| {
            self.row_of.partition_point(|&other| other < row) as Case
                ..self.row_of.partition_point(|&other| other <= row) as Case
        })
    }
}

impl Notation for Table {
    fn vocabulary(&self) -> &'static Vocabulary {
        Self::VOCABULARY
    }

    fn describe(&self) -> String {
        let with = [(self.has_priors, "priors"), (self.cost_unit.is_some(), "costs")]
            .iter()
            .filter(|pair| pair.0)
            .map(|pair| pair.1)
            .join(" and ");
        let with = if with.is_empty() { with } else { format!(", with {with}") };
        let sought = if self.sought.is_empty() { "row" } else { &self.sought };
        let ties =
            if self.groups.is_empty() { "" } else { ", answering rows that no test separates together" };
        format!(
            "a table of {} and {}{with}; find the {sought}{ties}",
            counted(self.rows.len(), "row"),
            counted(self.columns.len(), "test")
        )
    }

    fn question(&self, value: &Value) -> Result<Question, Diagnostic> {
        let name = value.text(Code::BadQuestion, "a column")?;
        let heading = self.headings.find(name).map(|column| self.headings.name(column));
        heading.and_then(|heading| self.questions.find_exact(heading)).map(Question::from).ok_or_else(|| {
            let problem = if heading.is_some() {
                "is not a test: it is the name, the answer, the weight or ignored"
            } else {
                "is not a column of the table"
            };
            value
                .error(Code::BadQuestion, format!("{} {problem}", quote(name)))
                .hint(suggest(name, self.questions.iter()))
        })
    }

    fn outcomes(&self, column: Option<&Question>, text: &str) -> Result<Vec<Outcome>, String> {
        let Some(column) = column.map(Question::number) else { return Ok(Vec::new()) };
        let values = &self.columns[column as usize].values;
        let loose = |text: &str| keyword(text).replace(',', ".");
        let find = |text: &str| {
            values.find(text).or_else(|| {
                Some(values.iter().positions(|value| loose(value) == loose(text)).exactly_one().ok()?
                    as Outcome)
            })
        };
        let after_is = || {
            text.split_once(' ')
                .filter(|(word, _)| word.eq_ignore_ascii_case("is"))
                .and_then(|(_, value)| find(value.trim()).or_else(|| find(value.trim().trim_matches('\''))))
        };
        values
            .find(text)
            .or_else(after_is)
            .or_else(|| find(text))
            .map(|outcome| vec![outcome])
            .ok_or_else(|| suggest(text, values.iter()))
    }

    fn answer(&self, value: &Value) -> Result<Answer, Diagnostic> {
        let one = |item: &Value| {
            let name = item.text(Code::BadAnswer, "an answer")?;
            let unknown = || {
                item.error(Code::BadAnswer, format!("no row has the answer {}", quote(name)))
                    .hint(suggest(name, self.answers.iter()))
            };
            self.answers.find(name).ok_or_else(unknown)
        };
        let answers: Vec<u32> = value.items().iter().map(one).try_collect()?;
        if answers.is_empty() {
            return Err(value
                .error(Code::BadAnswer, "the answer is empty")
                .hint("name a row, or write `todo`"));
        }
        Ok(Answer::new(answers.into_iter().sorted_unstable().dedup().collect_vec()))
    }

    /// A row's name; `name #2` for the second of several cases.
    fn case(&self, text: &str) -> Result<Case, String> {
        let numbered = || {
            text.rsplit_once('#').and_then(|(name, number)| {
                Some((self.names.find(name.trim())?, number.parse::<usize>().ok()?.checked_sub(1)?))
            })
        };
        let found = self
            .names
            .find(text)
            .map(|name| (name, 0))
            .or_else(numbered)
            .and_then(|(name, index)| self.cases_named(name).nth(index));
        found.ok_or_else(|| format!("no row is named {}; {}", quote(text), suggest(text, self.names.iter())))
    }

    fn owns(&self, word: &str) -> bool {
        self.answers.find(word).is_some()
    }

    fn show_question(&self, column: &Question) -> String {
        self.questions.name(column.number()).to_owned()
    }

    fn show_outcome(&self, column: &Question, outcome: Outcome) -> String {
        self.columns[column.number() as usize].values.name(outcome).to_owned()
    }

    fn show_answer(&self, answer: &Answer) -> Vec<String> {
        answer.get::<Vec<u32>>().iter().map(|&answer| self.answers.name(answer).to_owned()).collect()
    }

    fn show_case(&self, case: Case) -> String {
        let name = self.row(case).name;
        match self.cases_named(name).nth(1) {
            None => self.names.name(name).to_owned(),
            Some(_) => {
                let first = self.row_of.partition_point(|&row| row < self.row_of[case as usize]) as Case;
                format!("{} #{}", self.names.name(name), self.row(case).namesakes + case - first + 1)
            }
        }
    }

    fn show_cases(&self, cases: &[Case]) -> String {
        some_of(cases.iter().map(|&case| self.row(case).name).unique().map(|name| self.names.name(name)), 8)
    }

    fn show_ending(&self, cases: &[Case]) -> Option<String> {
        (!self.settled(cases)).then(|| format!("still possible: {}", self.show_cases(cases)))
    }
}
